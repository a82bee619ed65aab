//! Cells, and ways between them.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub i32, pub i32);

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    /// Nothing.
    Free,
    /// Somebody, who may move on.
    Agent,
    /// Something that stays.
    Solid,
}

impl Cell {
    /// The steps to another cell, were nothing in the way.
    pub fn distance(self, to: Cell) -> i32 {
        (self.0 - to.0).abs() + (self.1 - to.1).abs()
    }

    /// The other cells within a range, nearest first.
    pub fn around(self, range: i32) -> impl Iterator<Item = Cell> {
        (1..=range).flat_map(move |distance| self.ring(distance))
    }

    /// The cells at exactly this distance.
    fn ring(self, distance: i32) -> impl Iterator<Item = Cell> {
        let Cell(x, y) = self;
        (0..distance).flat_map(move |a| {
            let b = distance - a;
            [Cell(x + b, y + a), Cell(x - b, y - a), Cell(x - a, y + b), Cell(x + a, y - b)]
        })
    }

    /// The cells of a straight line, without this one.
    pub fn line(self, to: Cell) -> impl DoubleEndedIterator<Item = Cell> {
        let (dx, dy) = (to.0 - self.0, to.1 - self.1);
        let length = dx.abs().max(dy.abs());
        let part = move |whole: i32, i: i32| (2 * whole * i + whole.signum() * length) / (2 * length);
        (1..=length).map(move |i| Cell(self.0 + part(dx, i), self.1 + part(dy, i)))
    }

    /// A shortest route, by A*. Agents that are not close by will have moved, so they are ignored.
    pub fn route(self, to: Cell, ground: impl Fn(Cell) -> Ground) -> Option<Vec<Cell>> {
        let is_open = |cell| match ground(cell) {
            Ground::Free => true,
            Ground::Agent if self.distance(cell) > 3 => true,
            _ => cell == to,
        };
        let mut previous = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0, self, self))]);
        while let Some(Reverse((_, _, steps, cell, before))) = queue.pop() {
            if previous.contains_key(&cell) {
                continue;
            }
            previous.insert(cell, before);
            if cell == to {
                let back = std::iter::successors(Some(to), |cell| Some(previous[cell]));
                let mut route: Vec<_> = back.take(steps as usize).collect();
                route.reverse();
                return Some(route);
            }
            for next in cell.ring(1).filter(|&next| is_open(next)) {
                // Among equally short routes, this prefers the one that heads straight for the goal.
                let beeline = (next.0 - to.0).pow(2) + (next.1 - to.1).pow(2);
                queue.push(Reverse((steps + 1 + next.distance(to), beeline, steps + 1, next, cell)));
            }
        }
        None
    }
}
