//! Fixed-point arithmetic that neither rounds a total nor overflows.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{FromPrimitive, ToPrimitive};
use serde::{Deserialize, Serialize};

use super::Merge;

/// Fixed-point units in 1.
pub const SCALE: i64 = 1_000_000_000;

/// Below this a number's units fit in an `i64`.
const LARGE: f64 = 9e9;

/// A number, to be counted in whole units. One that is not finite counts as zero.
#[derive(Clone, Copy)]
pub struct Fixed(pub f64);

impl Fixed {
    /// Its units, if they fit.
    #[inline]
    pub fn rounded(self) -> i64 {
        // Adding a half and truncating avoids `round`, which is a library call on plain x86-64.
        (self.0 * SCALE as f64 + 0.5f64.copysign(self.0)) as i64
    }

    #[inline]
    fn small(self) -> Option<i128> {
        (self.0.abs() < LARGE).then(|| self.rounded().into())
    }

    fn big(self) -> BigInt {
        let large = || {
            let whole = BigInt::from_f64(self.0).unwrap_or_default();
            whole * SCALE + Self(self.0.fract()).small().unwrap_or_default()
        };
        self.small().map_or_else(large, BigInt::from)
    }
}

/// An integer total of any size. It stays in machine words until it outgrows them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Total {
    small: i128,
    spilled: Option<Box<BigInt>>,
}

impl Total {
    pub fn of_units(small: i128) -> Self {
        Self { small, spilled: None }
    }

    #[inline]
    pub fn add(&mut self, x: Fixed) {
        match x.small().and_then(|units| self.small.checked_add(units)) {
            Some(sum) => self.small = sum,
            None => self.spill(|| x.big()),
        }
    }

    /// Adds `x * y`, in units of `SCALE` squared.
    #[inline]
    pub fn add_product(&mut self, x: Fixed, y: Fixed) {
        match x.small().zip(y.small()).and_then(|(x, y)| self.small.checked_add(x * y)) {
            Some(sum) => self.small = sum,
            None => self.spill(|| x.big() * y.big()),
        }
    }

    #[cold]
    #[inline(never)]
    fn spill(&mut self, amount: impl FnOnce() -> BigInt) {
        **self.spilled.get_or_insert_default() += amount() + std::mem::take(&mut self.small);
    }

    pub fn units(&self) -> BigInt {
        self.spilled.as_deref().cloned().unwrap_or_default() + self.small
    }

    /// The sum of what [`Total::add`] was given.
    pub fn value(&self) -> f64 {
        // A float holds these units exactly, so one division rounds as the exact fraction would.
        match self.spilled.is_none() && self.small.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS {
            true => self.small as i64 as f64 / SCALE as f64,
            false => ratio(self.units(), SCALE.into()),
        }
    }
}

impl Merge for Total {
    #[inline]
    fn merge(&mut self, other: Self) {
        match self.small.checked_add(other.small) {
            Some(sum) if other.spilled.is_none() => self.small = sum,
            _ => self.spill(|| other.units()),
        }
    }
}

impl PartialEq for Total {
    fn eq(&self, other: &Self) -> bool {
        self.units() == other.units()
    }
}

impl From<Total> for String {
    fn from(total: Total) -> Self {
        if total.spilled.is_none() { total.small.to_string() } else { total.units().to_string() }
    }
}

impl TryFrom<String> for Total {
    type Error = num_bigint::ParseBigIntError;

    fn try_from(digits: String) -> Result<Self, Self::Error> {
        let units: BigInt = digits.parse()?;
        Ok(match units.to_i128() {
            Some(small) => Self::of_units(small),
            None => Self { small: 0, spilled: Some(Box::new(units)) },
        })
    }
}

/// The float nearest to an exact fraction; NaN for 0 / 0.
pub fn ratio(numerator: BigInt, denominator: BigInt) -> f64 {
    BigRational::new_raw(numerator, denominator).to_f64().unwrap_or(f64::NAN)
}
