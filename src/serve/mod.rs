//! The workbench: a page, served to this machine alone, on which a designer changes keys and watches the games.
//!
//! `desk` holds the rules, `player` plays them, and `api` answers the page from both. Every tab shows the same desk.

mod api;
mod desk;
mod errands;
mod guard;
mod knobs;
mod page;
mod player;
mod routes;
mod source;

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, RwLock},
    thread,
    time::{Duration, Instant},
};

use desk::Desk;
use errands::Errands;
use guard::Guard;
use player::Player;
pub use source::Source;

use crate::{
    error::{Error, Result},
    interrupt,
    jobs::Context,
    model::Compiler,
};

/// How often it looks for Ctrl-C, and at the files.
const TICK: Duration = Duration::from_millis(50);
/// How long a file that is being written gets to be finished, after Ctrl-C.
const GRACE: Duration = Duration::from_millis(500);

struct Workbench {
    /// Its threads are for errands, so that those never hold up the live games.
    context: Context<'static>,
    guard: Guard,
    desk: Mutex<Desk>,
    player: Arc<Player>,
    errands: Errands,
    /// The folder of results that was written last, and its files.
    downloads: Mutex<(PathBuf, Vec<String>)>,
    /// Shared while a file is written.
    writing: RwLock<()>,
}

pub struct Server {
    http: tiny_http::Server,
    bench: Arc<Workbench>,
}

impl Server {
    /// Each of `sets` is a first change. Port 0 is any free one.
    pub fn start(
        compiler: Compiler,
        source: Source,
        sets: &[String],
        port: u16,
        threads: Option<usize>,
    ) -> Result<Self> {
        let desk = Desk::open(compiler.clone(), source, sets)?;
        let cannot_listen = |error: io::Error| match error.kind() {
            io::ErrorKind::AddrInUse => {
                Error::Input(format!("port {port} is in use; choose another, or leave out --port"))
            }
            _ => Error::io("listen on", format!("port {port}"))(error),
        };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
        let guard = Guard::new(listener.local_addr().map_err(cannot_listen)?.port())?;
        let http = tiny_http::Server::from_listener(listener, None)
            .map_err(io::Error::other)
            .map_err(cannot_listen)?;
        let player = Player::start(threads)?;
        player.follow(&desk);
        let context = Context::new(compiler, threads, false, &|_, _| {})?;
        let (errands, downloads, writing) = Default::default();
        let bench = Workbench { context, guard, desk: desk.into(), player, errands, downloads, writing };
        Ok(Self { http, bench: bench.into() })
    }

    pub fn address(&self) -> String {
        self.bench.guard.address()
    }

    /// Returns the command that plays the changes that were never saved, if there are any.
    pub fn run_until_interrupted(self) -> Option<String> {
        let Self { http, bench } = self;
        let serving = Arc::clone(&bench);
        thread::spawn(move || {
            for request in http.incoming_requests() {
                let bench = Arc::clone(&serving);
                // Without a thread the request is dropped, which answers it with an error.
                drop(thread::Builder::new().spawn(move || routes::answer(&bench, request)));
            }
        });
        while interrupt::check().is_ok() {
            thread::sleep(TICK);
            bench.with_desk(Desk::follow_files);
        }
        let began = Instant::now();
        while bench.writing.try_write().is_err() && began.elapsed() < GRACE {
            thread::sleep(TICK / 5);
        }
        let desk = locked(&bench.desk);
        desk.has_unsaved().then(|| desk.command("run", &[]))
    }
}

impl Workbench {
    /// Whatever `work` does to the rules, the player and every tab then hear of.
    fn with_desk<T>(&self, work: impl FnOnce(&mut Desk) -> T) -> T {
        let mut desk = locked(&self.desk);
        let result = work(&mut desk);
        self.player.follow(&desk);
        result
    }
}

/// A request that panicked must not take the others with it.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
