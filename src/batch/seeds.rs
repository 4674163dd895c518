//! Random streams that depend on nothing but their key, so any game replays alone and variants share their luck.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::models::GameKey;

/// The stream of one game for one purpose, such as a turn, a faction and a mechanic.
#[inline]
pub fn stream(key: GameKey, parts: [u64; 3]) -> Xoshiro256PlusPlus {
    let words = [key.seed, key.game, parts[0], parts[1], parts[2]];
    Xoshiro256PlusPlus::seed_from_u64(words.into_iter().fold(0, |hash, word| scramble(hash ^ word)))
}

/// One step of SplitMix64: a bijection in which each input bit reaches every output bit.
#[inline]
fn scramble(word: u64) -> u64 {
    use rand::Rng;
    rand_xoshiro::SplitMix64::seed_from_u64(word).next_u64()
}
