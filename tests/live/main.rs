//! Recordings and the live view, as a program and a client of the view's server meet them.

mod client;
#[cfg(feature = "dynamic")]
mod control;
mod damage;
mod fixture;
#[cfg(feature = "dynamic")]
mod interpreted;
mod limits;
mod news;
mod recording;
mod sleeping;
mod trees;
mod view;
