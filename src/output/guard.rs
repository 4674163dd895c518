//! The leading apostrophe that keeps a spreadsheet from running or converting text.

/// As Excel reads them in English, German, French, Spanish, Italian and Dutch. It takes the first three letters too.
const MONTHS: &str = "january february march april may june july august september october november december \
    januar februar märz mrz mai juni juli oktober dezember janvier février mars avril juin juillet août décembre \
    enero abril agosto diciembre gennaio maggio giugno luglio settembre ottobre mrt mei";
const TRUTH_VALUES: [&str; 10] =
    ["true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero", "onwaar"];

/// Excel shows a longer whole number with an exponent.
const MOST_DIGITS_SHOWN: usize = 11;

/// Text that is one already gets a second apostrophe, so that [`unguarded`] is exact.
pub fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    is_formula(text) || is_constant(text.trim()) || is_number_or_date(text)
}

pub fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(field)
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r'])
}

/// A truth value, or an error such as `#N/A`.
fn is_constant(text: &str) -> bool {
    text.starts_with('#') || TRUTH_VALUES.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Digits with only such signs and words as a number, a date or a time has. What Excel makes of them depends on its
/// region, so all are guarded but a short whole number, which comes through as it is.
fn is_number_or_date(text: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    if text.chars().all(is_digit) {
        return text.len() > MOST_DIGITS_SHOWN || text.len() > 1 && text.starts_with('0');
    }
    let may_be_in_one = |c: char| c.is_alphanumeric() || c.is_whitespace() || ".,/:-+%()$€£¥".contains(c);
    if !text.contains(is_digit) || !text.chars().all(may_be_in_one) || text.contains("..") {
        return false;
    }
    let leads_with_digit = text.trim_start_matches(|c: char| !c.is_alphanumeric()).starts_with(is_digit);
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.all(|word| leads_with_digit && follows_a_number(word) || is_month(word))
}

/// An exponent, or part of a time.
fn follows_a_number(word: &str) -> bool {
    ["e", "a", "p", "am", "pm", "t"].iter().any(|mark| mark.eq_ignore_ascii_case(word))
}

fn is_month(word: &str) -> bool {
    word.len() >= 3 && {
        let word = word.to_lowercase();
        MONTHS.split(' ').any(|month| month.starts_with(&word))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_excel_would_convert_is_guarded() {
        let dates = "3/4|2 / 3|1-2|10-50|1.2.3|2024-01-31|MAR1|Sept2|1-Mar|may 5|Okt-3|1:30|9 pm";
        let numbers = "1e5|2E-3|007|1.50|1,000|50%|$5|(5)| 7|123456789012";
        let others = "TRUE|false|Wahr|#N/A|=1|-x|'=1|'3/4";
        for text in [dates, numbers, others].iter().flat_map(|group| group.split('|')) {
            assert!(needs_guard(text), "{text}");
        }
    }

    #[test]
    fn names_provinces_and_formulas_are_left_alone() {
        let plain =
            "|0|42|fury|Rêve|march|A3|E5|P1|marine2|truer|seat_win_rate.1|0..5|value / 100|2 * 3|[1, 2]|'a";
        for text in plain.split('|') {
            assert!(!needs_guard(text), "{text}");
        }
    }
}
