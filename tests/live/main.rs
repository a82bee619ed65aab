//! Recordings and the live view, as a program and a client of the view's server meet them.

mod client;
mod damage;
mod fixture;
#[cfg(feature = "dynamic")]
mod interpreted;
mod limits;
mod recording;
mod trees;
mod view;
