//! The exact distribution of a handful of d20s, so that one random number does for them all.

pub const MOST_DICE: u32 = 16;

const ODDS: f64 = (1u32 << 31) as f64;

/// For each count of hits, the greatest 31-bit number that stands for no more than so many. One cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Limits([i32; MOST_DICE as usize]);

/// By the faces that hit, and then by the dice less one.
static LIMITS: [[Limits; MOST_DICE as usize]; 21] = {
    let mut table = [[Limits([i32::MAX; MOST_DICE as usize]); MOST_DICE as usize]; 21];
    let mut faces = 0;
    while faces <= 20 {
        let hit = faces as f64 / 20.0;
        let (mut at_most, mut die) = ([1.0; MOST_DICE as usize], 0);
        while die < MOST_DICE as usize {
            // With one more die, at most k hit if it misses and at most k did, or if it hits and fewer did.
            let (mut fewer, mut hits) = (0.0, 0);
            while hits <= die {
                (at_most[hits], fewer) = ((1.0 - hit) * at_most[hits] + hit * fewer, at_most[hits]);
                table[faces][die].0[hits] = ((at_most[hits] * ODDS + 0.5) as i64 - 1) as i32;
                hits += 1;
            }
            die += 1;
        }
        faces += 1;
    }
    table
};

/// The hits that some random bits stand for. More dice or more faces never give fewer, which helps to pair games.
#[inline]
pub fn quantile(dice: u32, faces: u32, bits: u64) -> u32 {
    let roll = (bits >> 33) as i32;
    LIMITS[faces as usize][dice as usize - 1].0.iter().map(|&limit| u32::from(roll > limit)).sum()
}

#[cfg(test)]
#[test]
fn each_count_of_hits_has_its_binomial_share_of_the_rolls() {
    use statrs::distribution::{Binomial, DiscreteCDF};

    for (dice, faces) in (1..=MOST_DICE).flat_map(|dice| (0..=20).map(move |faces| (dice, faces))) {
        let exact = Binomial::new(f64::from(faces) / 20.0, dice.into()).unwrap();
        for share in (0..200).map(|step| (f64::from(step) + 0.5) / 200.0).chain([1e-8, 1.0 - 1e-8]) {
            let hits = u64::from(quantile(dice, faces, (share * 2f64.powi(64)) as u64));
            let below = hits.checked_sub(1).map_or(0.0, |fewer| exact.cdf(fewer));
            assert!(below - 1e-9 <= share && share <= exact.cdf(hits) + 1e-9, "{hits} of {dice} on {faces}");
        }
    }
}
