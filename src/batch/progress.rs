//! The progress bar on stderr.

use std::fmt::Write;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

/// Counts games. It draws only on a terminal, and erases itself when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn shown(games: u64) -> Self {
        let rate = |state: &ProgressState, line: &mut dyn Write| {
            let _ = write!(line, "{}", HumanCount(state.per_sec() as u64));
        };
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} games, {rate}/s, {eta} left")
                .expect("the template is a constant")
                .with_key("rate", rate);
        Self(ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn hidden() -> Self {
        Self(ProgressBar::hidden())
    }

    /// For work whose size shows only as it goes.
    pub fn expect(&self, games: u64) {
        self.0.set_length(games);
    }

    /// For games that an earlier invocation played, which say nothing of the pace.
    pub fn skip(&self, games: u64) {
        self.0.inc(games);
        self.0.reset_eta();
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    pub fn advance(&self, games: u64) {
        self.0.inc(games);
    }
}
