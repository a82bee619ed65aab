//! The trees as Rust.

use crate::world::{Role, Unit};
use bracetree::behavior_tree;

behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Arena;
    use trait movement::Movement;

    #[derive(Serialize, Deserialize)]
    include "trees/arena.btc";
}
