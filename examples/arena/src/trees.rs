//! The trees as Rust, and the types that they hold.

use crate::map::Cell;
use bracetree::behavior_tree;
use serde::{Deserialize, Serialize};

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Arena;

    #[derive(Serialize, Deserialize)]
    include "trees/arena.btc";
}

/// The state of `Mine`.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dig {
    pub claim: Option<Cell>,
    pub ticks: u32,
}
