//! The game's state, and what happens in it without anyone deciding.

use crate::map::{Cell, Map, Tile};
use serde::{Deserialize, Serialize};
use std::time::Duration;

pub const TICK: Duration = Duration::from_millis(50);
pub const FULL_HEALTH: i32 = 100;
pub const RED: usize = 0;
pub const BLUE: usize = 1;
const DAMAGE: i32 = 25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Base,
    Worker,
    Soldier,
}

/// An agent or a base.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Unit {
    pub team: usize,
    pub role: Role,
    pub at: Cell,
    pub hp: i32,
    pub cargo: u32,
    /// Whether it is on the map. A recruit takes the place of one that is not.
    pub alive: bool,
    /// The tick of the last hit that it took.
    pub hit: Option<u32>,
}

impl Unit {
    pub fn team_name(&self) -> &'static str {
        ["red", "blue"][self.team]
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Team {
    pub ore: u32,
    pub delivered: u32,
    pub kills: u32,
    /// Where an enemy was last seen, and on which tick.
    pub alarm: Option<(Cell, u32)>,
}

#[derive(Serialize, Deserialize)]
pub struct Bullet {
    pub team: usize,
    pub at: Cell,
    /// The rest of its flight, last cell first.
    pub ahead: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
pub struct World {
    pub tick: u32,
    pub map: Map,
    /// The two bases, each at its team's number, and then the agents.
    pub units: Vec<Unit>,
    pub teams: [Team; 2],
    pub bullets: Vec<Bullet>,
    seed: u64,
}

impl World {
    /// A world with this many agents in each team, on a map that is large enough for them.
    pub fn new(seed: u64, agents: u32) -> World {
        let scale = (agents / 25).isqrt() as i32 + 1;
        let mut rng = fastrand::Rng::with_seed(seed);
        let map = Map::new(40 * scale, 20 * scale, &mut rng);
        let (base, third) = (Cell(2, map.height / 2), map.width / 3);
        let bases = [base, map.opposite(base)];
        let (units, teams, bullets) = Default::default();
        let mut world = World { tick: 0, map, units, teams, bullets, seed: rng.u64(..) };
        for team in [RED, BLUE] {
            world.spawn(world.units.len(), team, Role::Base, bases[team]);
        }
        for i in 0..agents {
            let role = if i % 2 == 0 { Role::Worker } else { Role::Soldier };
            for (team, left) in [(RED, 0), (BLUE, world.map.width - third)] {
                let at = world.free_cell(left, third);
                world.spawn(world.units.len(), team, role, at);
            }
        }
        (0..agents + 4).for_each(|_| world.grow_crystal());
        world
    }

    /// Lends the random source, whose state is part of the world so that it is saved.
    pub fn roll<T>(&mut self, draw: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut rng = fastrand::Rng::with_seed(self.seed);
        let drawn = draw(&mut rng);
        self.seed = rng.get_seed();
        drawn
    }

    /// Puts a unit on the map: a new one, or in the place of a fallen one.
    pub fn spawn(&mut self, id: usize, team: usize, role: Role, at: Cell) {
        let unit = Unit { team, role, at, hp: FULL_HEALTH, cargo: 0, alive: true, hit: None };
        match self.units.get_mut(id) {
            Some(fallen) => *fallen = unit,
            None => self.units.push(unit),
        }
        self.map.set(at, Tile::Unit(id));
    }

    pub fn remove(&mut self, id: usize) {
        let unit = &mut self.units[id];
        unit.alive = false;
        self.map.set(unit.at, Tile::Floor);
        self.teams[1 - unit.team].kills += 1;
    }

    pub fn move_to(&mut self, id: usize, to: Cell) {
        self.map.set(std::mem::replace(&mut self.units[id].at, to), Tile::Floor);
        self.map.set(to, Tile::Unit(id));
    }

    pub fn grow_crystal(&mut self) {
        let at = self.free_cell(self.map.width / 4, self.map.width / 2);
        self.map.set(at, Tile::Crystal { loads: 4, claimed: false });
    }

    /// The agent on this tile, if it is an enemy of the team. Bases cannot be hurt.
    pub fn enemy(&self, team: usize, tile: Tile) -> Option<usize> {
        let Tile::Unit(id) = tile else { return None };
        (self.units[id].team != team && self.units[id].role != Role::Base).then_some(id)
    }

    pub fn count(&self, team: usize, role: Role) -> u32 {
        self.units.iter().filter(|unit| unit.alive && unit.team == team && unit.role == role).count() as u32
    }

    /// Starts the next tick, in which each bullet flies one cell.
    pub fn advance(&mut self) {
        self.tick += 1;
        for mut bullet in std::mem::take(&mut self.bullets) {
            let Some(at) = bullet.ahead.pop() else { continue };
            let tile = self.map.get(at);
            if let Some(id) = self.enemy(bullet.team, tile) {
                self.units[id].hp -= DAMAGE;
                self.units[id].hit = Some(self.tick);
            } else if tile != Tile::Wall {
                self.bullets.push(Bullet { at, ..bullet });
            }
        }
    }

    /// A free cell in a band of columns. The map has many more cells than units, so this ends.
    fn free_cell(&mut self, left: i32, columns: i32) -> Cell {
        let rows = self.map.height;
        loop {
            let cell = self.roll(|rng| Cell(left + rng.i32(0..columns), rng.i32(0..rows)));
            if self.map.get(cell) == Tile::Floor {
                return cell;
            }
        }
    }
}
