//! Where the trees meet the game. The one `impl Arena` serves the compiled and the interpreted trees.

use crate::map::{Cell, Tile};
use crate::trees::*;
use crate::world::{Bullet, FULL_HEALTH, Role, TICK, Team, Unit, World};
use bracetree::{Clock, Random, Status};
use movement::{Ground, Walker};
use std::time::Duration;

const TICKS_A_LOAD: u32 = 16;
const TICKS_AN_ALARM: u32 = 30;

/// What a tree is lent for one tick: the whole world, and whose turn it is.
pub struct Turn<'w> {
    pub world: &'w mut World,
    pub id: usize,
}

impl Turn<'_> {
    fn body(&mut self) -> &mut Unit {
        &mut self.world.units[self.id]
    }

    fn team(&mut self) -> &mut Team {
        &mut self.world.teams[self.world.units[self.id].team]
    }
}

// This gives it every leaf of the set `Movement`.
impl Walker for Turn<'_> {
    fn at(&self) -> Cell {
        self.me().at
    }

    fn ground(&self, cell: Cell) -> Ground {
        match self.world.map.get(cell) {
            Tile::Floor => Ground::Free,
            Tile::Unit(_) => Ground::Agent,
            Tile::Wall | Tile::Crystal { .. } => Ground::Solid,
        }
    }

    fn move_to(&mut self, cell: Cell) {
        self.world.move_to(self.id, cell);
    }
}

impl Arena for Turn<'_> {
    fn me(&self) -> Unit {
        self.world.units[self.id]
    }

    fn home(&self) -> Cell {
        self.world.units[self.me().team].at
    }

    fn enemy_base(&self) -> Cell {
        self.world.units[1 - self.me().team].at
    }

    fn enemy_within(&self, range: i32) -> Option<Cell> {
        let (Unit { at: eye, team, .. }, world) = (self.me(), &*self.world);
        let is_visible = |at| eye.line(at).all(|cell| world.map.get(cell) != Tile::Wall);
        let mut near = world.map.around(eye, range);
        near.find(|&(at, tile)| world.enemy(team, tile).is_some() && is_visible(at)).map(|(at, _)| at)
    }

    fn alarm_within(&self, range: i32) -> Option<Cell> {
        let (at, tick) = self.world.teams[self.me().team].alarm?;
        (self.world.tick - tick < TICKS_AN_ALARM && self.at().distance(at) <= range).then_some(at)
    }

    fn free_crystal(&self) -> Option<Cell> {
        let mut near = self.world.map.around(self.at(), i32::MAX);
        near.find(|(_, tile)| matches!(tile, Tile::Crystal { claimed: false, .. })).map(|(at, _)| at)
    }

    fn count(&self, role: &Role) -> u32 {
        self.world.count(self.me().team, *role)
    }

    fn fallen(&self) -> u32 {
        self.world.units.iter().filter(|unit| unit.team == self.me().team && !unit.alive).count() as u32
    }

    fn claim(&mut self, p: ClaimPorts) -> bool {
        let Tile::Crystal { loads, claimed: false } = self.world.map.get(*p.at) else { return false };
        self.world.map.set(*p.at, Tile::Crystal { loads, claimed: true });
        true
    }

    fn mine(&mut self, p: MinePorts) -> Status {
        let Tile::Crystal { loads, claimed } = self.world.map.get(*p.at) else { return Status::Failure };
        *p.state += 1;
        if *p.state < TICKS_A_LOAD {
            return Status::Running;
        }
        self.body().cargo += 1;
        if loads > 1 {
            self.world.map.set(*p.at, Tile::Crystal { loads: loads - 1, claimed });
        } else {
            self.world.map.set(*p.at, Tile::Floor);
            self.world.grow_crystal();
        }
        Status::Success
    }

    fn release(&mut self, p: ReleasePorts) {
        if let Tile::Crystal { loads, .. } = self.world.map.get(*p.at) {
            self.world.map.set(*p.at, Tile::Crystal { loads, claimed: false });
        }
    }

    fn unload(&mut self) {
        let cargo = std::mem::take(&mut self.body().cargo);
        self.team().ore += cargo;
        self.team().delivered += cargo;
    }

    fn heal(&mut self) -> Status {
        let me = self.body();
        me.hp = FULL_HEALTH.min(me.hp + 2);
        if me.hp < FULL_HEALTH { Status::Running } else { Status::Success }
    }

    fn shoot(&mut self, p: ShootPorts) {
        let Unit { team, at, .. } = self.me();
        // It flies on as far again, so it may hit someone else.
        let end = Cell(2 * p.at.0 - at.0, 2 * p.at.1 - at.1);
        self.world.bullets.push(Bullet { team, at, ahead: at.line(end).rev().collect() });
        *p.ammo = p.ammo.saturating_sub(1);
    }

    fn raise_alarm(&mut self, p: RaiseAlarmPorts) {
        self.team().alarm = Some((*p.at, self.world.tick));
    }

    fn recruit(&mut self, p: RecruitPorts) -> bool {
        let Unit { team, at: base, .. } = self.me();
        let fallen = self.world.units.iter().position(|unit| unit.team == team && !unit.alive);
        let door = self.world.map.around(base, 4).find(|&(_, tile)| tile == Tile::Floor);
        let (Some(id), Some((at, _)), Some(ore)) = (fallen, door, self.team().ore.checked_sub(p.cost)) else {
            return false;
        };
        self.team().ore = ore;
        self.world.spawn(id, team, *p.role, at);
        true
    }
}

// Time and chance come from the world, so a run repeats exactly, and a save holds both.
impl Clock for Turn<'_> {
    fn now(&self) -> Duration {
        TICK * self.world.tick
    }
}

impl Random for Turn<'_> {
    fn next_u32(&mut self) -> u32 {
        self.world.roll(|rng| rng.u32(..))
    }
}
