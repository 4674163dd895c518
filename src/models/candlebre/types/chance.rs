//! Chances, and the streams of random numbers that decide them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::binomial;
use crate::{
    error::Result,
    scenario::{Rule, Scope},
};

/// A percentage, clamped once, after all its modifiers.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Chance(f64);

impl Chance {
    pub const NEVER: Self = Self(0.0);
    pub const SURE: Self = Self(100.0);

    pub fn percent(points: f64) -> Self {
        Self(points.clamp(0.0, 100.0))
    }

    pub fn fraction(self) -> f64 {
        self.0 / 100.0
    }

    pub fn and(self, other: Self) -> Self {
        Self(self.0 * other.fraction())
    }
}

/// A roll of a whole number between two bounds, both included.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    low: u32,
    high: u32,
}

impl Span {
    pub fn from(low: u32, spread: u32) -> Self {
        Self { low, high: low + spread }
    }

    pub fn bounds(self) -> [u32; 2] {
        [self.low, self.high]
    }

    pub fn mean(self) -> f64 {
        f64::from(self.low + self.high) / 2.0
    }
}

impl Rule for Span {
    fn read(scope: &Scope) -> Result<Self> {
        match Vec::<f64>::read(scope)?[..] {
            [low, high] if low <= high && low.fract() == 0.0 && high.fract() == 0.0 => {
                Ok(Self { low: low as u32, high: high as u32 })
            }
            _ => Err(scope.invalid("", "needs two whole numbers, the lower first, such as [2, 5]")),
        }
    }
}

/// Most give only a number or two, so what matters is that one is quick to open.
#[derive(Clone, Debug)]
pub struct Stream(pub SplitMix64);

impl Stream {
    /// `seed` must be random already.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// In 0..1.
    pub fn unit(&mut self) -> f64 {
        unit_of(self.bits())
    }

    /// In 0..count.
    pub fn below(&mut self, count: u32) -> u32 {
        (((self.bits() >> 32) * u64::from(count)) >> 32) as u32
    }

    pub fn hits(&mut self, chance: Chance) -> bool {
        self.unit() < chance.fraction()
    }

    pub fn d6(&mut self) -> f64 {
        f64::from(1 + self.below(6))
    }

    pub fn d20_at_most(&mut self, target: f64) -> bool {
        f64::from(1 + self.below(20)) <= target
    }

    /// How many of `count` d20s show `target` or less.
    #[inline]
    pub fn d20s_at_most(&mut self, count: u32, target: f64) -> u32 {
        if count == 0 { 0 } else { self.d20s_on(count, target as u32) }
    }

    /// How many of `count` d20s show one of so many faces.
    #[inline]
    pub fn d20s_on(&mut self, mut count: u32, faces: u32) -> u32 {
        let mut hits = 0;
        while count > 0 {
            let handful = count.min(binomial::MOST_DICE);
            hits += binomial::quantile(handful, faces.min(20), self.bits());
            count -= handful;
        }
        hits
    }

    pub fn span(&mut self, span: Span) -> u32 {
        span.low + self.below(span.high - span.low + 1)
    }
}

/// In 0..1.
pub fn unit_of(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}
