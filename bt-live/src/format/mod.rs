//! Trees and ticks as bytes, as docs/recordings.md gives them. The live view keeps its ticks the same way.
//!
//! A tick needs nothing but its tree to be read, so any tick may be lost or be the first.

pub(crate) mod bytes;
pub(crate) mod capture;
pub(crate) mod outline;
pub(crate) mod record;
pub(crate) mod tick;
