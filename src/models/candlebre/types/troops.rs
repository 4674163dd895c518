//! Troops, as a count of each kind of unit.

use std::{
    iter::Sum,
    ops::{Add, AddAssign, Index, IndexMut},
};

use enum_map::EnumMap;

use super::Stream;
use crate::named::named;

named! {
    pub enum Unit { Infantry, Archers, Cavalry, Scout }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Troops([u32; 4]);

impl Troops {
    /// No formula can conjure more units at once than this.
    const MOST: f64 = 10_000.0;

    pub fn of(unit: Unit, count: u32) -> Self {
        let mut troops = Self::default();
        troops[unit] = count;
        troops
    }

    /// The nearest whole number of units.
    pub fn whole(count: f64) -> u32 {
        (count + 0.5).min(Self::MOST) as u32
    }

    /// Plain x86-64 turns four numbers into floats at once only if they are signed.
    #[inline(always)]
    pub fn signed(self) -> [i32; 4] {
        self.0.map(|count| count as i32)
    }

    pub fn count(self) -> u32 {
        self.0.iter().sum()
    }

    pub fn is_empty(self) -> bool {
        self.0 == [0; 4]
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self(self.0.map(|count| (f64::from(count) * factor + 0.5) as u32))
    }

    /// The same for a miscount, in which it is no matter which way a half goes.
    #[inline]
    pub fn miscounted(self, factor: f64) -> Self {
        // Past 2^52 a float has no fraction, so its last bits are the nearest whole number.
        const WHOLE: f64 = (1u64 << 52) as f64;
        let factor = super::greater(factor, 0.0);
        Self(self.signed().map(|count| (f64::from(count) * factor + WHOLE).to_bits() as u32))
    }

    pub fn less(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit].saturating_sub(other.0[unit])))
    }

    /// `part` must be among them.
    pub fn without(self, part: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit] - part.0[unit]))
    }

    /// Up to `count` of them, infantry first.
    pub fn first(self, mut count: u32) -> Self {
        Self(self.0.map(|have| {
            let taken = have.min(count);
            count -= taken;
            taken
        }))
    }

    /// The kind of one of them, each as likely as any other.
    pub fn pick(self, dice: &mut Stream) -> Unit {
        let [a, b, c, d] = self.0;
        let place = dice.below(a + b + c + d);
        Unit::ALL[usize::from(place >= a) + usize::from(place >= a + b) + usize::from(place >= a + b + c)]
    }

    /// Those left when each of `hits` falls on a unit drawn by lot, which dies unless a d20 shows its save or less.
    pub fn after_hits(self, hits: u32, saves: EnumMap<Unit, f64>, dice: &mut Stream) -> Self {
        if hits == 0 || self.is_empty() {
            return self;
        }
        let deadly: [u32; 4] = std::array::from_fn(|kind| {
            if self.0[kind] == 0 { 0 } else { 20u32.saturating_sub(saves.as_array()[kind] as u32) }
        });
        // The hits that even the weakest would survive are drawn all at once, whoever they fall on.
        let worst = deadly.into_iter().fold(0, u32::max);
        let hits = dice.d20s_on(hits, worst);
        if self.0.contains(&self.count()) {
            return Self(self.0.map(|count| count.saturating_sub(hits)));
        }
        // Where each kind ends, with all of them in one line.
        let [a, b, c, d] = self.0;
        let mut ends = [a, a + b, a + b + c, a + b + c + d];
        for _ in 0..hits {
            if ends[3] == 0 {
                break;
            }
            let bits = dice.bits();
            let [place, roll] = [(bits >> 32, ends[3]), (bits & 0xffff_ffff, worst)]
                .map(|(bits, count)| ((bits * u64::from(count)) >> 32) as u32);
            let dies = roll < deadly[ends[..3].iter().filter(|&&end| place >= end).count()];
            ends = ends.map(|end| end - u32::from(dies & (place < end)));
        }
        Self([ends[0], ends[1] - ends[0], ends[2] - ends[1], ends[3] - ends[2]])
    }

    /// Those who roll `target` or less on a d20.
    pub fn rolling(self, target: f64, dice: &mut Stream) -> Self {
        Self(self.0.map(|count| dice.d20s_at_most(count, target)))
    }

    pub fn describe(self) -> String {
        let present = Unit::ALL.iter().filter(|&&unit| self[unit] > 0);
        let parts: Vec<String> = present.map(|&unit| format!("{} {}", self[unit], unit.name())).collect();
        if parts.is_empty() { "no troops".to_owned() } else { parts.join(", ") }
    }
}

impl Index<Unit> for Troops {
    type Output = u32;

    fn index(&self, unit: Unit) -> &u32 {
        &self.0[unit as usize]
    }
}

impl IndexMut<Unit> for Troops {
    fn index_mut(&mut self, unit: Unit) -> &mut u32 {
        &mut self.0[unit as usize]
    }
}

impl Add for Troops {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit] + other.0[unit]))
    }
}

impl AddAssign for Troops {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Troops {
    fn sum<I: Iterator<Item = Self>>(stacks: I) -> Self {
        stacks.fold(Self::default(), Add::add)
    }
}

#[cfg(test)]
#[test]
fn hits_fall_as_they_would_die_by_die() {
    use std::collections::HashMap;

    const TRIALS: u64 = 20_000;
    let saves = EnumMap::<Unit, f64>::from_array([4.0, 0.0, 13.5, 18.0]);
    for (troops, hits) in [([3, 0, 2, 1], 7), ([0, 0, 5, 0], 20), ([1, 2, 0, 0], 3)] {
        let mut exact = HashMap::from([(troops, 1.0)]);
        for _ in 0..hits {
            for (left, chance) in std::mem::take(&mut exact) {
                *exact.entry(left).or_default() += chance;
                for kind in (0..4).filter(|&kind| left[kind] > 0) {
                    let kills = 1.0 - f64::floor(saves.as_array()[kind]) / 20.0;
                    let falls = chance * kills * f64::from(left[kind]) / f64::from(Troops(left).count());
                    let mut fewer = left;
                    fewer[kind] -= 1;
                    *exact.entry(fewer).or_default() += falls;
                    *exact.entry(left).or_default() -= falls;
                }
            }
        }
        let (mut seen, mut dice) = (HashMap::<_, f64>::new(), Stream::new(1));
        (0..TRIALS).for_each(|_| {
            *seen.entry(Troops(troops).after_hits(hits, saves, &mut dice).0).or_default() += 1.0
        });
        for (left, chance) in exact {
            let (count, expected) = (seen.remove(&left).unwrap_or(0.0), chance * TRIALS as f64);
            assert!(
                (count - expected).abs() <= 4.0 * expected.abs().sqrt() + 1.0,
                "{left:?}: {count}, not {expected}"
            );
        }
        assert!(seen.is_empty(), "{seen:?}");
    }
}
