//! A library of skills, which `tests/outside/run.sh` puts in a repository of its own.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub x: i32,
}

impl std::ops::Add for Spot {
    type Output = Spot;
    fn add(self, other: Spot) -> Spot {
        Spot { x: self.x + other.x }
    }
}

impl Spot {
    fn at(x: i32) -> Spot {
        Spot { x }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Stuck {
    At(Spot),
}

bracetree::behavior_tree! {
    pub trait Movement;
    include "./movement.btc";
}
