//! Turns Ctrl-C into an error, so that a command unwinds and cleans up instead of dying halfway.

use std::sync::{
    Arc, LazyLock,
    atomic::{AtomicBool, Ordering},
};

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::{Error, Result};

static RECEIVED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, Ctrl-C and SIGTERM only make [`check`] fail.
pub fn defer() -> Result<()> {
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, Arc::clone(&RECEIVED))
            .map_err(Error::io("listen for", "Ctrl-C"))?;
    }
    Ok(())
}

pub fn check() -> Result<()> {
    if RECEIVED.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
