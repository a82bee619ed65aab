//! The grid, and ways across it.

use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// A column and a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell(pub i32, pub i32);

impl Cell {
    /// The steps to another cell, were nothing in the way.
    pub fn distance(self, to: Cell) -> i32 {
        (self.0 - to.0).abs() + (self.1 - to.1).abs()
    }

    /// The cells at exactly this distance.
    pub fn ring(self, distance: i32) -> impl Iterator<Item = Cell> {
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
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tile {
    Floor,
    Wall,
    Crystal { loads: u32, claimed: bool },
    Unit(usize),
}

#[derive(Serialize, Deserialize)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    tiles: Vec<Tile>,
}

impl Map {
    /// A map with short walls, whose right half is the left half turned round.
    pub fn new(width: i32, height: i32, rng: &mut fastrand::Rng) -> Map {
        let mut map = Map { width, height, tiles: vec![Tile::Floor; (width * height) as usize] };
        // Each wall keeps to a plot with free cells around it, so no part of the map is shut in.
        for left in (7..width / 2 - 3).step_by(6) {
            for top in (1..height - 3).step_by(5) {
                let corner = Cell(left + 3 * rng.i32(0..2), top + 2 * rng.i32(0..2));
                let across = (left..left + 4).map(|x| Cell(x, corner.1));
                let down = (top..top + 3).map(|y| Cell(corner.0, y));
                for cell in across.skip(rng.usize(0..3)).chain(down) {
                    map.set(cell, Tile::Wall);
                    map.set(map.opposite(cell), Tile::Wall);
                }
            }
        }
        map
    }

    pub fn opposite(&self, cell: Cell) -> Cell {
        Cell(self.width - 1 - cell.0, self.height - 1 - cell.1)
    }

    /// Everything outside the map is wall.
    pub fn get(&self, Cell(x, y): Cell) -> Tile {
        let inside = x >= 0 && x < self.width && y >= 0 && y < self.height;
        if inside { self.tiles[(y * self.width + x) as usize] } else { Tile::Wall }
    }

    pub fn set(&mut self, Cell(x, y): Cell, tile: Tile) {
        self.tiles[(y * self.width + x) as usize] = tile;
    }

    /// The cells within a range, nearest first.
    pub fn around(&self, centre: Cell, range: i32) -> impl Iterator<Item = (Cell, Tile)> {
        let distances = 1..=range.min(self.width + self.height);
        distances.flat_map(move |distance| centre.ring(distance)).map(|cell| (cell, self.get(cell)))
    }

    /// A shortest route, by A*. Agents that are not close by will have moved, so they are ignored.
    pub fn route(&self, from: Cell, to: Cell) -> Option<Vec<Cell>> {
        let is_open = |cell| match self.get(cell) {
            Tile::Floor => true,
            Tile::Unit(_) if from.distance(cell) > 3 => true,
            _ => cell == to,
        };
        let mut previous = HashMap::new();
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0, from, from))]);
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
