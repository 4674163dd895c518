//! Random streams that depend only on their key, so any game replays alone and variants share their luck.

use rand::{Rng, SeedableRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};

use crate::model::GameKey;

/// All the chance in one game.
#[derive(Clone, Copy)]
pub struct Luck(u64);

impl Luck {
    #[inline]
    pub fn of(key: GameKey) -> Self {
        Self(scramble(scramble(key.seed) ^ key.game))
    }

    /// The stream for one purpose, such as a turn, a faction and a mechanic.
    #[inline]
    pub fn stream(self, parts: [u64; 3]) -> Xoshiro256PlusPlus {
        let mut source = SplitMix64::seed_from_u64(self.draw(parts));
        let mut seed = [0; 32];
        // The same as `seed_from_u64`, which is not inlined and costs three times as much.
        seed.chunks_exact_mut(8).for_each(|word| word.copy_from_slice(&source.next_u64().to_le_bytes()));
        Xoshiro256PlusPlus::from_seed(seed)
    }

    /// One random word for a purpose that needs no more, or that seeds a quicker stream.
    #[inline]
    pub fn draw<const N: usize>(self, parts: [u64; N]) -> u64 {
        parts.into_iter().fold(self.0, |hash, word| scramble(hash ^ word))
    }
}

/// The stream of one game for one purpose.
#[inline]
pub fn stream(key: GameKey, parts: [u64; 3]) -> Xoshiro256PlusPlus {
    Luck::of(key).stream(parts)
}

/// A bijection in which each input bit reaches every output bit.
#[inline]
fn scramble(word: u64) -> u64 {
    SplitMix64::seed_from_u64(word).next_u64()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::stats::chi_square_uniform_p;

    #[test]
    fn neighbouring_keys_give_distinct_and_even_streams() {
        let first_draw = |digits: u64| {
            let [seed, game, turn, faction, mechanic] = [0, 3, 6, 9, 12].map(|shift| (digits >> shift) & 7);
            stream(GameKey { seed, game }, [turn, faction, mechanic]).next_u64()
        };
        let draws: HashSet<u64> = (0..1 << 15).map(first_draw).collect();
        assert_eq!(draws.len(), 1 << 15);
        for shift in [0, 58] {
            let mut counts = [0; 64];
            draws.iter().for_each(|draw| counts[(draw >> shift) as usize % 64] += 1);
            assert!(chi_square_uniform_p(&counts) > 0.001);
        }
    }
}
