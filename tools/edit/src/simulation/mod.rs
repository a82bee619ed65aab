//! The runs that the simulation panel shows.

mod board;
mod proof;
mod scripted;

pub use proof::prove;
pub use scripted::{Run, run};
