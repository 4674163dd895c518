//! Accumulators that are saved, and read back by a later run or on another machine.

use serde::{Serialize, de::DeserializeOwned};

use super::Merge;

/// No honest count comes near this, and the counts of all shards together cannot overflow.
pub const MOST_COUNTED: u64 = 1 << 48;

pub trait Restorable: Merge + Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Whether this many games could have made it of `empty`. If not, it must not be merged or read.
    fn could_come_from(&self, empty: &Self, games: u64) -> bool;
}

impl<A: Restorable, B: Restorable> Restorable for (A, B) {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.0.could_come_from(&empty.0, games) && self.1.could_come_from(&empty.1, games)
    }
}

impl<T: Restorable> Restorable for Vec<T> {
    fn could_come_from(&self, empty: &Self, games: u64) -> bool {
        self.len() == empty.len()
            && self.iter().zip(empty).all(|(part, empty)| part.could_come_from(empty, games))
    }
}
