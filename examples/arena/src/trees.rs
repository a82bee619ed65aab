//! The trees as Rust.

use crate::map::Cell;
use bracetree::behavior_tree;

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Arena;

    #[derive(Serialize, Deserialize)]
    include "trees/arena.btc";
}
