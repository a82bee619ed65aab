//! The grid.

pub use movement::Cell;
use serde::{Deserialize, Serialize};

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
        centre.around(range.min(self.width + self.height)).map(|cell| (cell, self.get(cell)))
    }
}
