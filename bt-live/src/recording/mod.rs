//! Writing recordings and reading them back.

mod ending;
mod error;
mod log;
mod read;
mod recorder;
mod views;

pub use ending::Ending;
pub use error::RecordingError;
pub use read::Recording;
pub use recorder::{RecordOptions, Recorder, Track};
pub use views::{RecordedAgent, RecordedTick, RecordedVariable};
