//! Formulas that are well formed, but almost never mean what they say.

use std::ops::Range;

use super::{
    expr::{Binary, Expr},
    parse::SyntaxError,
};
use crate::wording::number_text;

/// A comma of a call that is probably part of a number. `commas` are their places in `text`.
pub fn stray_comma(text: &str, commas: &[usize], takes_any_number: bool) -> Option<SyntaxError> {
    let has_spaced_comma = commas.iter().any(|&comma| text[comma + 1..].starts_with(' '));
    commas.iter().find_map(|&comma| {
        let Range { start, end } = digits_around(text, comma)?;
        let after = &text[comma + 1..end];
        let are_whole_values = text[..start].trim_end().ends_with(['(', ','])
            && text[end..].trim_start().starts_with([')', ',']);
        let could_be_one = takes_any_number && commas.len() > 1;
        let is_stray = after.len() > 1 && after.starts_with('0')
            || could_be_one && (after.len() == 3 || are_whole_values || has_spaced_comma);
        is_stray.then(|| SyntaxError { span: start..end, message: comma_in_number(&text[start..end]) })
    })
}

/// The digits on both sides of a comma, if it stands between two whole numbers with no space.
pub fn digits_around(text: &str, comma: usize) -> Option<Range<usize>> {
    let is_digit = |c: char| c.is_ascii_digit();
    let before = text[..comma].trim_end_matches(is_digit);
    let end = text.len() - text[comma + 1..].trim_start_matches(is_digit).len();
    let starts_a_number =
        before.ends_with("..") || !before.ends_with(|c: char| c.is_alphabetic() || c == '_' || c == '.');
    (starts_a_number && before.len() < comma && end > comma + 1).then_some(before.len()..end)
}

/// The cause for refusing `digits`, such as `1,000`.
pub fn comma_in_number(digits: &str) -> String {
    let is_thousands = digits.split_once(',').is_some_and(|(high, low)| high != "0" && low.len() == 3);
    let number = digits.replace(',', if is_thousands { "" } else { "." });
    format!(
        "the comma in `{digits}` divides two values; write {number} for one number, or put a space after the comma"
    )
}

/// `10-50`, which is -40.
pub fn range_with_a_dash(text: &str) -> Option<SyntaxError> {
    let (low, high) = text.trim().rsplit_once('-')?;
    let number = |part: &str| part.parse::<f64>().ok().filter(|number| number.is_finite());
    let (first, last) = (number(low)?, number(high)?);
    let message = format!(
        "`{low}-{high}` is a subtraction, not a range; --vary takes {low}..{high}, and a difference is `{low} - {high}`"
    );
    (first < last).then_some(SyntaxError { span: 0..text.len(), message })
}

/// The cause, if some bounds in `expr` leave no room between them. `constant` works out a part without inputs.
pub fn swapped_bounds(expr: &Expr, constant: &dyn Fn(&Expr) -> Option<f64>) -> Option<String> {
    let own = match expr {
        Expr::Chain(x, rest) if let [(Binary::Max, low), (Binary::Min, high)] = &rest[..] => {
            match (constant(x), constant(low), constant(high)) {
                (_, Some(low), Some(high)) => crossed(low, high),
                (Some(_), Some(_), None) if x.as_number().is_some() => {
                    Some("`clamp` takes the value first, then its bounds: clamp(x, low, high)".into())
                }
                _ => None,
            }
        }
        _ => written_limit(expr).and_then(|(outer, limit, inner)| match (outer, written_limit(inner)?) {
            (Binary::Min, (Binary::Max, low, _)) => crossed(low, limit),
            (Binary::Max, (Binary::Min, high, _)) => crossed(limit, high),
            _ => None,
        }),
    };
    own.or_else(|| expr.parts().into_iter().find_map(|part| swapped_bounds(part, constant)))
}

fn crossed(low: f64, high: f64) -> Option<String> {
    (low > high).then(|| {
        let [low, high] = [low, high].map(number_text);
        format!("its lower bound {low} is above its upper bound {high}, so the value between them never counts; swap them")
    })
}

/// Reads `min(5, x)` or `max(x, -5)` as the operator, the number and the rest.
fn written_limit(expr: &Expr) -> Option<(Binary, f64, &Expr)> {
    let Expr::Chain(first, rest) = expr else { return None };
    let [(op @ (Binary::Min | Binary::Max), second)] = &rest[..] else { return None };
    let written = |x: &Expr| x.fold(&Expr::Variable).as_number();
    written(first).map(|limit| (*op, limit, second)).or_else(|| Some((*op, written(second)?, &**first)))
}
