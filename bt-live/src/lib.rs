//! Recordings and the live view.
//!
//! Programs depend on the `bracetree` crate, which has these as `bracetree::live` under its feature `live`.

mod format;
pub mod http;
mod live;
mod recording;
mod replay;
mod tap;
mod view;

pub use format::tick::RecordedValue;
pub use live::{Live, LiveAgent};
pub use recording::{
    Ending, RecordOptions, RecordedAgent, RecordedTick, RecordedVariable, Recorder, Recording,
    RecordingError, Track,
};
pub use replay::replay;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic on one thread is no reason to stop the agents of the others.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
