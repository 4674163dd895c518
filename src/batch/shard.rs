//! One machine's part of a job.

use std::{fmt, ops::Range, str::FromStr};

use serde::{Deserialize, Serialize};

pub const MOST_SHARDS: u64 = 10_000;

/// `I/N`, with I from 1 to N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn count(self) -> u64 {
        self.count
    }

    /// This shard and its fellows, in order.
    pub fn all(self) -> impl Iterator<Item = Self> {
        (1..=self.count).map(move |number| Self { number, ..self })
    }

    /// Its games, of `total`. Shares follow one another and differ by one game at most; some may be empty.
    pub fn share(self, total: u64) -> Range<u64> {
        (self.number - 1) * total / self.count..self.number * total / self.count
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let whole = |part: &str| part.trim().parse::<u64>().ok();
        match text.split_once('/').and_then(|(number, count)| whole(number).zip(whole(count))) {
            None => Err("expected I/N, such as 2/8 for the second of eight shards".into()),
            Some((_, count)) if !(1..=MOST_SHARDS).contains(&count) => {
                Err(format!("the number of shards must be from 1 to {MOST_SHARDS}"))
            }
            Some((number, count)) if !(1..=count).contains(&number) => {
                Err(format!("shards are numbered from 1/{count} to {count}/{count}"))
            }
            Some((number, count)) => Ok(Self { number, count }),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_text_is_a_valid_shard_or_is_refused(text in "[-+ ]?[0-9]{0,3}[/ .:é]{0,2}[0-9]{0,22}|\\PC*") {
            if let Ok(shard) = text.parse::<Shard>() {
                prop_assert!(1 <= shard.number && shard.number <= shard.count && shard.count <= MOST_SHARDS);
                prop_assert_eq!(shard.to_string().parse(), Ok(shard));
            }
        }

        #[test]
        fn shares_cover_the_games_once_and_evenly(count in 1..=MOST_SHARDS, total in prop_oneof![0..50u64, 0..=1_000_000_000u64]) {
            let mut next = 0;
            for share in (Shard { number: 1, count }).all().map(|shard| shard.share(total)) {
                prop_assert!(share.start == next && (share.end - share.start).abs_diff(total / count) <= 1);
                next = share.end;
            }
            prop_assert_eq!(next, total);
        }
    }
}
