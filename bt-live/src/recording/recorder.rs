//! What a program holds to record its agents.

use super::Ending;
use super::log::{Log, Member};
use crate::format::capture::Capture;
use crate::lock;
use crate::tap::{Tap, Tapped};
use bracetree_runtime::{Due, Inspect, Observer, Status, Tree};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::Waker;
use std::time::{Duration, Instant};
use std::{io, thread};

/// The longest that a tick waits in memory, and so the most that a crash loses.
const FLUSH_INTERVAL: Duration = Duration::from_millis(100);

/// How a [`Recorder`] records.
#[derive(Clone, Debug)]
#[must_use]
pub struct RecordOptions {
    limit: u64,
    rotate: bool,
    values: bool,
}

impl RecordOptions {
    /// The most bytes in the file: 64 MiB unless set.
    pub fn limit(self, bytes: u64) -> Self {
        RecordOptions { limit: bytes, ..self }
    }

    /// Whether to keep the latest ticks instead of the first. A full file is then renamed with `.old`
    /// added, in place of the last such file, and a new one is started.
    pub fn rotate(self, rotate: bool) -> Self {
        RecordOptions { rotate, ..self }
    }

    /// Whether to record the values of variables, as it does unless told not to. Each is formatted
    /// after every tick, which can cost more than the events do.
    pub fn values(self, values: bool) -> Self {
        RecordOptions { values, ..self }
    }

    /// Starts a recording at `path`, in place of any file there.
    ///
    /// # Errors
    /// If the file cannot be written, or the limit is under 64 bytes.
    pub fn create(self, path: impl AsRef<Path>) -> io::Result<Recorder> {
        let RecordOptions { limit, rotate, values } = self;
        let log = Arc::new(Mutex::new(Log::create(path.as_ref(), limit, rotate)?));
        let flushed = Arc::clone(&log);
        thread::Builder::new().name("bracetree-recorder".to_owned()).spawn(move || {
            while lock(&flushed).is_open() {
                thread::sleep(FLUSH_INTERVAL);
                lock(&flushed).flush();
            }
        })?;
        Ok(Recorder(Arc::new(Shared { log, open: AtomicBool::new(true), started: Instant::now(), values })))
    }
}

/// Writes the ticks of any number of agents, on any threads, to one file.
///
/// The file is finished when the last clone and the last [`Track`] are dropped.
#[derive(Clone, Debug)]
pub struct Recorder(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    log: Arc<Mutex<Log>>,
    /// Spares agents the lock and the capture once the recording has ended.
    open: AtomicBool,
    started: Instant,
    values: bool,
}

impl Drop for Shared {
    fn drop(&mut self) {
        lock(&self.log).close(Ending::Finished);
    }
}

impl Recorder {
    /// Starts a recording at `path`, in place of any file there. It stops at 64 MiB.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Recorder> {
        Recorder::options().create(path)
    }

    /// The options of [`Recorder::create`], to change.
    pub fn options() -> RecordOptions {
        RecordOptions { limit: 64 << 20, rotate: false, values: true }
    }

    /// Adds an agent.
    #[must_use]
    pub fn agent(&self, name: impl Into<String>) -> Track {
        let member = Member::new(name.into().into());
        Track { shared: Arc::clone(&self.0), member, capture: Capture::new(self.0.values), ticks: 0 }
    }

    /// False once the file is full or finished, or writing has failed. Ticks then go on unrecorded.
    #[must_use]
    pub fn is_recording(&self) -> bool {
        lock(&self.0.log).is_open()
    }

    /// Hands every tick so far to the operating system, as happens by itself ten times a second.
    ///
    /// # Errors
    /// If this or any earlier write has failed.
    pub fn flush(&self) -> io::Result<()> {
        let mut log = lock(&self.0.log);
        log.flush();
        log.outcome()
    }

    /// Ends the recording now, for its clones and tracks too.
    ///
    /// # Errors
    /// If this or any earlier write has failed.
    pub fn finish(self) -> io::Result<()> {
        let mut log = lock(&self.0.log);
        log.close(Ending::Finished);
        log.outcome()
    }
}

/// One agent's way into a recording. It is kept beside the agent's tree, and ticks it.
#[derive(Debug)]
pub struct Track {
    shared: Arc<Shared>,
    member: Member,
    capture: Capture,
    ticks: u64,
}

impl Track {
    /// Ticks a tree and records the tick.
    #[inline]
    pub fn tick<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) -> Status {
        self.on(tree).tick(env)
    }

    /// Halts a tree and records the halt.
    pub fn halt<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) {
        self.on(tree).halt(env);
    }

    /// Gives a tree a step of its [stop](Tree::stop), and records that as a halt.
    pub fn stop<E: ?Sized>(&mut self, tree: &mut (impl Tree<E> + ?Sized), env: &mut E) -> Status {
        self.on(tree).stop(env)
    }

    /// [Polls](Tree::poll) a tree, and records the tick and when the next is due.
    #[inline]
    pub fn poll<E: ?Sized>(
        &mut self,
        tree: &mut (impl Tree<E> + ?Sized),
        env: &mut E,
        waker: &Waker,
    ) -> (Status, Due) {
        self.on(tree).poll(env, waker)
    }

    /// The same for a [stop](Tree::poll_stop).
    pub fn poll_stop<E: ?Sized>(
        &mut self,
        tree: &mut (impl Tree<E> + ?Sized),
        env: &mut E,
        waker: &Waker,
    ) -> (Status, Due) {
        self.on(tree).poll_stop(env, waker)
    }

    /// Lends a tree and an observer to a call of `update_with` or `reload_with`, and records what that halts.
    #[inline]
    pub fn change<T: Inspect + ?Sized, R>(
        &mut self,
        tree: &mut T,
        change: impl FnOnce(&mut T, &mut dyn Observer) -> R,
    ) -> R {
        Tapped { tap: self, tree }.changing(change)
    }

    /// The tree, with all that is done to it recorded: for an observer of your own, or to watch it as well.
    #[inline]
    pub fn on<'a, E: ?Sized, T: Tree<E> + ?Sized>(
        &'a mut self,
        tree: &'a mut T,
    ) -> impl Tree<E> + use<'a, E, T> {
        Tapped { tap: self, tree }
    }
}

impl Tap for Track {
    #[inline]
    fn begin(&mut self) -> Option<&mut Capture> {
        self.shared.open.load(Ordering::Relaxed).then(|| {
            self.capture.begin(self.ticks, self.shared.started.elapsed());
            &mut self.capture
        })
    }

    #[inline]
    fn end(&mut self, tree: &mut (impl Inspect + ?Sized), status: Option<Status>, captured: bool) {
        // What it wraps is an agent that the live view has paused.
        if captured && status == Some(Status::Running) && !self.capture.has_events() {
            return;
        }
        self.ticks += u64::from(status.is_some());
        if captured {
            let key = self.capture.end(tree, status);
            let mut log = lock(&self.shared.log);
            log.append(&mut self.member, tree, key, &self.capture);
            if !log.is_open() {
                self.shared.open.store(false, Ordering::Relaxed);
            }
        }
    }
}
