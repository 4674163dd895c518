//! The progress bar on stderr.

use std::{
    fmt::Write,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressState, ProgressStyle};

use super::forecast::Pace;
use crate::error::{Error, Result};

/// Counts games. It draws only on a terminal, and erases itself when dropped.
pub struct Progress {
    bar: ProgressBar,
    began: OnceLock<Instant>,
    /// By this invocation.
    played: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn shown(games: u64) -> Self {
        let rate = |state: &ProgressState, line: &mut dyn Write| {
            let _ = write!(line, "{}", HumanCount(state.per_sec() as u64));
        };
        let style = ProgressStyle::with_template(
            "{wide_bar} {msg}{human_pos}/{human_len} games, {rate}/s, {eta} left",
        )
        .expect("the template is a constant")
        .with_key("rate", rate);
        Self::on(ProgressBar::new(games).with_style(style).with_finish(ProgressFinish::AndClear))
    }

    pub fn hidden() -> Self {
        Self::on(ProgressBar::hidden())
    }

    fn on(bar: ProgressBar) -> Self {
        Self { bar, began: OnceLock::new(), played: AtomicU64::new(0), is_cancelled: false.into() }
    }

    /// Makes every batch that reports here fail as interrupted, once the games under way are over.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub(super) fn proceed(&self) -> Result<()> {
        if self.is_cancelled.load(Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// The games played, and the games expected.
    pub fn position(&self) -> (u64, u64) {
        (self.bar.position(), self.bar.length().unwrap_or(0))
    }

    /// A batch begins. The pace is taken from the first.
    pub fn begin(&self) {
        self.began.get_or_init(Instant::now);
    }

    pub fn pace(&self, threads: usize) -> Pace {
        Pace {
            games: self.played.load(Relaxed),
            time: self.began.get().map(Instant::elapsed).unwrap_or_default(),
            threads,
        }
    }

    /// For printing a line that stays.
    pub fn above(&self, print: impl FnOnce()) {
        self.bar.suspend(print);
    }

    /// Shown before the count of games.
    pub fn note(&self, text: &str) {
        self.bar.set_message(text.to_owned());
    }

    /// For work whose size shows only as it goes.
    pub fn expect(&self, games: u64) {
        self.bar.set_length(games);
    }

    /// For games that an earlier invocation played, which say nothing of the pace.
    pub fn skip(&self, games: u64) {
        self.bar.inc(games);
        self.bar.reset_eta();
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    pub fn advance(&self, games: u64) {
        self.played.fetch_add(games, Relaxed);
        self.bar.inc(games);
    }
}
