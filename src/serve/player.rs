//! The thread that plays whatever rules are on the desk, and posts what they show.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Condvar, Mutex, PoisonError},
    thread,
    time::{Duration, Instant},
};

use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use super::{desk::Desk, locked, routes::message};
use crate::{
    batch::{self, Progress, on_pool},
    error::{Error, Result},
    jobs::live::{Look, Version, Watch},
};

/// The games of the first look take this long. Those of each later look take half as long again, up to a limit.
const FIRST_ROUND: Duration = Duration::from_millis(200);
const LONGEST_ROUND: Duration = Duration::from_millis(1500);

#[derive(Default)]
pub struct Player {
    state: Mutex<State>,
    changed: Condvar,
}

/// A tab that has seen these has seen everything.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Revisions {
    rules: u64,
    results: u64,
}

#[derive(Default)]
struct State {
    revisions: Revisions,
    task: Option<Arc<Task>>,
    /// The last look at the task, or why its games failed. `None` until there is one.
    posted: Option<std::result::Result<Arc<Look>, String>>,
}

struct Task {
    current: Arc<Version>,
    pinned: Arc<Version>,
    progress: Progress,
}

impl Player {
    pub fn start(threads: Option<usize>) -> Result<Arc<Self>> {
        let (pool, player) = (batch::pool(threads)?, Arc::<Self>::default());
        let own = Arc::clone(&player);
        thread::spawn(move || own.work(&pool));
        Ok(player)
    }

    /// If the desk's rules have changed, cancels the games under way and starts again.
    pub fn follow(&self, desk: &Desk) {
        let state = &mut *locked(&self.state);
        if state.revisions.rules == desk.revision {
            return;
        }
        state.revisions.rules = desk.revision;
        let is_known = |task: &Arc<Task>| {
            Arc::ptr_eq(&task.current, &desk.current) && Arc::ptr_eq(&task.pinned, &desk.pinned)
        };
        if !state.task.as_ref().is_some_and(is_known) {
            let task = Task {
                current: desk.current.clone(),
                pinned: desk.pinned.clone(),
                progress: Progress::hidden(),
            };
            state.task.replace(task.into()).inspect(|old| old.progress.cancel());
            state.posted = None;
        }
        state.revisions.results += 1;
        self.changed.notify_all();
    }

    pub fn posted(&self) -> Option<std::result::Result<Arc<Look>, String>> {
        locked(&self.state).posted.clone()
    }

    pub fn wait_for_news(&self, seen: Revisions, most: Duration) -> Revisions {
        let waited =
            self.changed.wait_timeout_while(locked(&self.state), most, |state| state.revisions == seen);
        waited.unwrap_or_else(PoisonError::into_inner).0.revisions
    }

    fn work(&self, pool: &ThreadPool) {
        loop {
            let is_idle = |state: &mut State| state.task.is_none() || state.posted.is_some();
            let waited = self.changed.wait_while(locked(&self.state), is_idle);
            let Some(task) = waited.unwrap_or_else(PoisonError::into_inner).task.clone() else { continue };
            match catch_unwind(AssertUnwindSafe(|| self.watch(&task, pool))) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => drop(self.post(&task, Err(message(&error)))),
                Err(_) => {
                    drop(self.post(&task, Err("candlesim has a fault; the terminal has the details".into())))
                }
            }
        }
    }

    fn watch(&self, task: &Arc<Task>, pool: &ThreadPool) -> Result<()> {
        let (mut watch, mut round) = (Watch::new(task.current.clone(), task.pinned.clone()), FIRST_ROUND);
        loop {
            let began = Instant::now();
            on_pool(pool, || watch.play(&|| began.elapsed() > round, &task.progress))?;
            crate::interrupt::check()?;
            if task.current.games() == 0 {
                continue;
            }
            let look = Arc::new(watch.look()?);
            let is_over = look.games >= task.current.goal();
            self.post(task, Ok(look))?;
            if is_over {
                return Ok(());
            }
            round = (round * 3 / 2).min(LONGEST_ROUND);
        }
    }

    /// Fails if the task has been replaced.
    fn post(&self, task: &Arc<Task>, news: std::result::Result<Arc<Look>, String>) -> Result<()> {
        let state = &mut *locked(&self.state);
        state.task.as_ref().filter(|own| Arc::ptr_eq(own, task)).ok_or(Error::Interrupted)?;
        state.posted = Some(news);
        state.revisions.results += 1;
        self.changed.notify_all();
        Ok(())
    }
}
