//! A sweep on many machines. Its games are laid end to end, point after point, and each shard takes a stretch,
//! so that a few large points spread as evenly as many small ones.

use std::ops::Range;

use super::{Sums, Sweep};
use crate::{batch::Shard, error::Result, stats::Merge, studies::study::Findings};

impl Sweep {
    /// Only this shard's part of it, if there is one.
    pub fn sharded(self, shard: Option<Shard>) -> Self {
        Self { shard, ..self }
    }

    /// The games of a point that fall to a shard.
    pub(super) fn share(&self, point: usize, shard: Shard) -> Range<u64> {
        let (share, own) = (shard.share(self.games), &self.stretches[point]);
        let within = |game: u64| game.clamp(own.start, own.end) - own.start;
        within(share.start)..within(share.end)
    }

    /// The findings of all `shards` together. `next` gives a shard's next sums, of so many games.
    pub fn join(
        &self,
        shards: &[Shard],
        mut next: impl FnMut(Shard, &Sums, u64) -> Result<Sums>,
    ) -> Result<Findings> {
        let mut results = Vec::new();
        for point in 0..self.points.len() {
            let (model, _) = self.compiled(point)?;
            let (empty, mut sums) = (self.no_sums(&*model), self.no_sums(&*model));
            for &shard in shards {
                let share = self.share(point, shard);
                if !share.is_empty() {
                    sums.merge(next(shard, &empty, share.end - share.start)?);
                }
            }
            results.push(self.results(&*model, &sums));
        }
        Ok(self.findings(results))
    }
}
