//! A number, or a run of numbers, as typed on the command line.

use crate::wording::quoted;

/// Reads `5`, `0..10` (in steps of 1) or `0..1:0.1`. Both ends count. The error is the cause alone.
pub fn steps(text: &str, most: usize) -> Result<Vec<f64>, String> {
    let number = |part: &str| {
        let number = part.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        number.ok_or_else(|| format!("{} is not a finite number; write 0.5, 0..10 or 0..1:0.1", quoted(part)))
    };
    let Some((low, rest)) = text.split_once("..") else { return Ok(vec![number(text)?]) };
    if rest.starts_with('.') {
        return Err("a range has two dots, as in 0..10 or 0..0.5".into());
    }
    let (high, step) = rest.split_once(':').unwrap_or((rest, "1"));
    let (low, high, step) = (number(low)?, number(high)?, number(step)?);
    if low > high {
        return Err("a range runs from low to high".into());
    }
    if step <= 0.0 {
        return Err("the step must be above 0".into());
    }
    let count = tidy((high - low) / step).floor() + 1.0;
    if count > most as f64 {
        return Err(format!("that is more than the limit of {most} values"));
    }
    // Rounded against the larger end, so that -0.3 + 3 * 0.1 is 0.
    let places = (14 - libm::log10(low.abs().max(high.abs()).max(step)).ceil() as i32).max(0) as usize;
    let value = |index: usize| format!("{:.places$}", low + index as f64 * step).parse().unwrap_or(low) + 0.0;
    let values: Vec<f64> = [low + 0.0].into_iter().chain((1..count as usize).map(value)).collect();
    if !values.is_sorted_by(|a, b| a < b && b.is_finite()) {
        return Err("the step is too small to tell numbers of that size apart".into());
    }
    Ok(values)
}

/// Rounds a fraction to twelve digits, so that 0.1 + 0.2 shows as 0.3.
pub fn tidy(number: f64) -> f64 {
    if number.fract() == 0.0 { number + 0.0 } else { format!("{number:.11e}").parse().unwrap_or(number) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_includes_both_ends_and_has_no_rounding_dust() {
        assert_eq!(steps("-2..2", 9).unwrap(), [-2.0, -1.0, 0.0, 1.0, 2.0]);
        assert_eq!(steps("-0.3..0.3:0.1", 9).unwrap(), [-0.3, -0.2, -0.1, 0.0, 0.1, 0.2, 0.3]);
        assert_eq!(steps("0..1:0.4", 9).unwrap(), [0.0, 0.4, 0.8]);
        assert_eq!(steps("7.5", 9).unwrap(), [7.5]);
    }

    #[test]
    fn a_range_that_is_empty_endless_or_misspelt_is_refused() {
        for text in ["3..1", "0..1:0", "0..1:-1", "0..9", "-1e308..1e308", "0..inf", "0...5", "1,5", "..", ""]
        {
            assert!(steps(text, 9).is_err(), "{text}");
        }
    }
}
