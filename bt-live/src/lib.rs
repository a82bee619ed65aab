//! Recordings and the live view.

pub mod http;
