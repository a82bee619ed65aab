//! Writing recordings and reading them back.

mod error;
mod log;
mod read;
mod recorder;
mod views;

pub use error::RecordingError;
pub use read::{Ending, Recording};
pub use recorder::{RecordOptions, Recorder, Track};
pub use views::{RecordedAgent, RecordedTick, RecordedVariable};
