//! A range of numbers, and the values within it that are worth typing.

use crate::{scenario::tidy, wording::quoted};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub low: f64,
    pub high: f64,
    pub whole: bool,
}

impl Span {
    /// The ends of `LOW..HIGH`. The error is the cause alone.
    pub fn ends(text: &str) -> Result<(f64, f64), String> {
        let number = |part: &str| {
            let number = part.trim().parse::<f64>().ok().filter(|number| number.is_finite());
            number.ok_or_else(|| format!("{} is not a finite number; write a range as 0..0.5", quoted(part)))
        };
        match text.split_once("..") {
            None => Err("write a range as LOW..HIGH, such as 0..0.5".into()),
            Some((_, high)) if high.starts_with('.') => Err("a range has two dots, as in 0..0.5".into()),
            Some((_, high)) if high.contains(':') => Err("this range takes no step: write LOW..HIGH".into()),
            Some((low, high)) => match (number(low)?, number(high)?) {
                (low, high) if low >= high => Err("a range runs from low to high".into()),
                (low, high) if !(high - low).is_finite() => Err("that range is too wide".into()),
                ends => Ok(ends),
            },
        }
    }

    pub fn width(&self) -> f64 {
        self.high - self.low
    }

    /// The value at `place`, from 0 to 1. Whole numbers get equal shares of the way.
    pub fn at(&self, place: f64) -> f64 {
        if self.whole {
            return (self.low + place * (self.width() + 1.0)).floor().clamp(self.low, self.high);
        }
        self.round(self.low + place * self.width(), 4)
    }

    /// How far `value` is from the low end to the high one.
    pub fn place(&self, value: f64) -> f64 {
        (value - self.low) / self.width()
    }

    /// The nearest value of the span that has no more decimals than `digits` digits of its width.
    pub fn round(&self, value: f64, digits: i32) -> f64 {
        if value <= self.low || value >= self.high {
            return value.clamp(self.low, self.high);
        }
        let step = self.step(digits);
        tidy((value / step).round() * step).clamp(self.low, self.high)
    }

    /// The gap between the values that [`Span::round`] gives.
    pub fn step(&self, digits: i32) -> f64 {
        let step = libm::exp10(libm::log10(self.width()).floor() - f64::from(digits));
        step.max(if self.whole { 1.0 } else { f64::MIN_POSITIVE })
    }

    pub fn contains(&self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The part that lies within `radius` widths of `centre`. Of whole numbers it keeps a neighbour each way.
    pub fn near(&self, centre: f64, radius: f64) -> Self {
        let reach = if self.whole { (radius * self.width()).ceil() } else { radius * self.width() };
        Self { low: self.round(centre - reach, 4), high: self.round(centre + reach, 4), whole: self.whole }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn whole_numbers_get_equal_shares() {
        let span = Span { low: 1.0, high: 3.0, whole: true };
        assert_eq!(
            [0.0, 0.33, 0.34, 0.66, 0.67, 1.0].map(|place| span.at(place)),
            [1.0, 1.0, 2.0, 2.0, 3.0, 3.0]
        );
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_value_lies_in_its_span_and_near_its_place(low in -1e3..1e3, power in -4..9, place in 0.0..=1.0) {
            let span = Span { low, high: low + 3.0 * 10f64.powi(power), whole: false };
            prop_assert!((span.low..=span.high).contains(&span.at(place)));
            prop_assert!((span.place(span.at(place)) - place).abs() < 1e-4);
        }

        #[test]
        fn any_text_is_a_rising_range_or_is_refused(text in "[-0-9.:e ]{0,9}") {
            prop_assert!(Span::ends(&text).ok().is_none_or(|(low, high)| low < high));
        }
    }
}
