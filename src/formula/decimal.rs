//! Comparing and rounding as decimal arithmetic would. In binary 100 * 1.15 falls just short of 115, which
//! matters only where a result jumps.

/// 2^-50: a few roundings' worth, and less than the gap between any two numbers of 15 digits.
const NOISE: f64 = 4.0 * f64::EPSILON;

#[inline(always)]
pub fn equal(a: f64, b: f64) -> bool {
    let smaller = if a.abs() < b.abs() { a.abs() } else { b.abs() };
    a == b || (a - b).abs() <= NOISE * smaller && smaller.is_finite()
}

#[inline(always)]
pub fn less(a: f64, b: f64) -> bool {
    a < b && !equal(a, b)
}

#[inline(always)]
pub fn floor(x: f64) -> f64 {
    let below = x.floor();
    if x != below && equal(x, below + 1.0) { below + 1.0 } else { below }
}

#[inline(always)]
pub fn ceil(x: f64) -> f64 {
    -floor(-x)
}

/// Halves go away from zero.
#[inline(always)]
pub fn round(x: f64) -> f64 {
    let (size, below) = (x.abs(), x.abs().floor());
    (if size == below || less(size, below + 0.5) { below } else { below + 1.0 }).copysign(x)
}

/// `a + b`, without the noise that would otherwise stand out of a small difference, as in 100.1 - 100.
#[inline(always)]
pub fn sum(a: f64, b: f64) -> f64 {
    let sum = a + b;
    if f64::from(sum as i32) == sum { sum } else { nearest_short(sum, a.abs().max(b.abs())) }
}

/// `x`, or the decimal of up to nine places that it stands for.
pub fn settled(x: f64) -> f64 {
    nearest_short(x, x.abs())
}

/// `size` is that of the largest number that went into `x`.
fn nearest_short(x: f64, size: f64) -> f64 {
    let decimals = [1.0, 1e9].into_iter().map(|scale| (x * scale).round() / scale);
    decimals.into_iter().find(|decimal| (decimal - x).abs() <= NOISE * size).unwrap_or(x)
}
