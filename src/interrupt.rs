//! Turns Ctrl-C into an error, so that a command unwinds and saves its work instead of dying halfway.

use std::{
    io::Write,
    panic, process,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::{Error, Result};

/// How long the games under way get to finish.
const GRACE: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(50);

static RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C and SIGTERM only make [`check`] fail.
pub fn defer() -> Result<()> {
    let listen =
        |signal, flag| signal_hook::flag::register(signal, flag).map_err(Error::io("listen for", "signals"));
    for signal in [SIGINT, SIGTERM] {
        listen(signal, Arc::clone(&RECEIVED))?;
    }
    // Past a limit on file size, a write then fails as on a full disk, and does not kill the process.
    #[cfg(unix)]
    listen(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}

pub fn check() -> Result<()> {
    if RECEIVED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}

/// Does `work` on another thread, and calls `tick` now and then. If either fails, `wind_up` has the last word.
///
/// A game cannot be stopped halfway. If one outlasts the grace, `wind_up` is called while it is still
/// being played, and the process exits here.
pub fn watch<T: Send>(
    work: impl FnOnce() -> Result<T> + Send,
    mut tick: impl FnMut() -> Result<()>,
    wind_up: impl FnOnce(Error) -> Error,
) -> Result<T> {
    thread::scope(|scope| {
        let (alive, ended) = mpsc::channel::<()>();
        let worker = scope.spawn(move || {
            let _alive = alive;
            work()
        });
        let (mut failure, mut stopping_since) = (None, None);
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            if check().is_ok() {
                failure = tick().inspect_err(|_| RECEIVED.store(true, Ordering::Relaxed)).err();
            } else if stopping_since.get_or_insert_with(Instant::now).elapsed() >= GRACE {
                let error = wind_up(failure.unwrap_or(Error::Interrupted));
                let _ = writeln!(anstream::stderr(), "{}", error.report());
                process::exit(error.exit_status().into());
            }
        }
        let outcome = worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
        failure.map_or(outcome, Err).map_err(wind_up)
    })
}
