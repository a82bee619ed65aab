//! The views that pages have open, and the thread that keeps them filled.

use super::history::History;
use super::source::Feed;
use crate::lock;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

pub(super) const INTERVAL: Duration = Duration::from_millis(50);
/// A browser may let a hidden tab ask only once a minute.
const PATIENCE: Duration = Duration::from_secs(150);
/// Time for a page that has been closed to come back, as it does if it was reloaded.
const GRACE: Duration = Duration::from_secs(3);
/// A hidden tab usually asks once a second.
const FAREWELL: Duration = Duration::from_millis(1200);
const MOST_VIEWS: usize = 256;

pub(super) struct View {
    pub history: History,
    pub feed: Box<dyn Feed>,
    /// Whether more ticks may come.
    pub open: bool,
    /// When its page last asked for the latest pictures.
    pub asked: Option<Instant>,
    /// How often it has done so since the last tick came. The second time shows that it has them all.
    pub asked_since_end: u32,
    expires: Instant,
}

impl View {
    pub fn pour(&mut self) {
        self.open = self.open && self.feed.pour(&mut self.history);
    }

    pub fn renew(&mut self) {
        self.expires = Instant::now() + PATIENCE;
    }

    pub fn close_soon(&mut self) {
        self.expires = Instant::now() + GRACE;
    }
}

/// By the numbers that their pages quote.
#[derive(Default)]
pub(crate) struct Views(Mutex<HashMap<u64, Arc<Mutex<View>>>>);

impl Views {
    pub fn start() -> io::Result<Arc<Views>> {
        let views = Arc::new(Views::default());
        let weak = Arc::downgrade(&views);
        thread::Builder::new().name("bracetree-views".to_owned()).spawn(move || {
            while weak.upgrade().map(|views| views.tend()).is_some() {
                thread::sleep(INTERVAL);
            }
        })?;
        Ok(views)
    }

    /// Gives the pages a moment to fetch the last ticks of a program that is ending, as after a panic.
    pub fn wait_for_pages(&self) {
        let waits =
            |view: &View| view.asked_since_end < 2 && view.asked.is_some_and(|at| at.elapsed() < FAREWELL);
        let deadline = Instant::now() + FAREWELL;
        while Instant::now() < deadline && self.all().iter().any(|(_, view)| waits(&lock(view))) {
            thread::sleep(INTERVAL / 5);
        }
    }

    pub(super) fn open(&self, feed: Box<dyn Feed>) -> (u64, Arc<Mutex<View>>) {
        let (history, expires) = (History::default(), Instant::now() + PATIENCE);
        let view = Arc::new(Mutex::new(View {
            history,
            feed,
            open: true,
            asked: None,
            asked_since_end: 0,
            expires,
        }));
        // Random, so that a page left from an earlier run of the program never gets another page's view.
        let id = RandomState::new().hash_one(0);
        let all = self.all();
        if all.len() >= MOST_VIEWS
            && let Some((stalest, _)) = all.iter().min_by_key(|(_, view)| lock(view).expires)
        {
            self.close(*stalest);
        }
        lock(&self.0).insert(id, Arc::clone(&view));
        (id, view)
    }

    pub(super) fn get(&self, id: u64) -> Option<Arc<Mutex<View>>> {
        lock(&self.0).get(&id).cloned()
    }

    pub(super) fn close(&self, id: u64) {
        lock(&self.0).remove(&id);
    }

    fn all(&self) -> Vec<(u64, Arc<Mutex<View>>)> {
        lock(&self.0).iter().map(|(&id, view)| (id, Arc::clone(view))).collect()
    }

    fn tend(&self) {
        for (id, view) in self.all() {
            let mut view = lock(&view);
            if view.expires < Instant::now() { self.close(id) } else { view.pour() }
        }
    }
}
