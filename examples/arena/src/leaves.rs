//! Where the trees meet the game. The one `impl Arena` serves the compiled and the interpreted trees.

use crate::map::{Cell, Tile};
use crate::trees::*;
use crate::world::{Bullet, FULL_HEALTH, TICK, Team, Unit, World};
use bracetree::{Clock, Random, Status};
use std::time::Duration;

const TICKS_A_LOAD: u32 = 16;
const TICKS_AN_ALARM: u32 = 30;

/// What a tree is lent for one tick: the whole world, and whose turn it is.
pub struct Turn<'w> {
    pub world: &'w mut World,
    pub id: usize,
}

impl Turn<'_> {
    pub fn me(&mut self) -> &mut Unit {
        &mut self.world.units[self.id]
    }

    fn team(&mut self) -> &mut Team {
        &mut self.world.teams[self.world.units[self.id].team]
    }
}

impl Arena for Turn<'_> {
    fn sense(&mut self, p: SensePorts) {
        p.role.set(self.me().role);
        p.hp.set(self.me().hp);
        p.cargo.set(self.me().cargo);
    }

    fn see_enemy(&mut self, p: SeeEnemyPorts) -> bool {
        let (Unit { at: eye, team, .. }, world) = (&self.world.units[self.id], &*self.world);
        let is_visible = |at| eye.line(at).all(|cell| world.map.get(cell) != Tile::Wall);
        let mut near = world.map.around(*eye, p.range);
        let Some((at, _)) = near.find(|&(at, tile)| world.enemy(*team, tile).is_some() && is_visible(at))
        else {
            return false;
        };
        p.at.set(at);
        p.distance.set(eye.distance(at));
        true
    }

    fn find_crystal(&mut self, p: FindCrystalPorts) -> bool {
        let from = self.me().at;
        let mut near = self.world.map.around(from, i32::MAX);
        let found = near.find(|(_, tile)| matches!(tile, Tile::Crystal { claimed: false, .. }));
        found.map(|(at, _)| p.at.set(at)).is_some()
    }

    fn bases(&mut self, p: BasesPorts) {
        let team = self.me().team;
        p.ours.set(self.world.units[team].at);
        p.theirs.set(self.world.units[1 - team].at);
    }

    fn pick_spot(&mut self, p: PickSpotPorts) -> bool {
        let near = self.world.map.around(*p.around, p.radius);
        let free: Vec<_> = near.filter(|&(_, tile)| tile == Tile::Floor).collect();
        self.world.roll(|rng| rng.choice(free)).map(|(at, _)| p.at.set(at)).is_some()
    }

    fn near(&mut self, p: NearPorts) -> bool {
        self.me().at.distance(*p.to) <= p.within
    }

    fn find_path(&mut self, p: FindPathPorts) -> bool {
        let from = self.me().at;
        self.world.map.route(from, *p.to).map(|route| p.route.set(route)).is_some()
    }

    fn step(&mut self, p: StepPorts) -> Status {
        *p.state += 1;
        if *p.state <= p.pace { Status::Running } else { self.world.step(self.id, *p.to).into() }
    }

    fn back_out(&mut self) -> bool {
        let mut ways: Vec<_> = self.me().at.ring(1).collect();
        self.world.roll(|rng| rng.shuffle(&mut ways));
        ways.into_iter().any(|to| self.world.step(self.id, to))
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
        self.me().cargo += 1;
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
        let cargo = std::mem::take(&mut self.me().cargo);
        self.team().ore += cargo;
        self.team().delivered += cargo;
    }

    fn heal(&mut self) -> Status {
        let me = self.me();
        me.hp = FULL_HEALTH.min(me.hp + 2);
        if me.hp < FULL_HEALTH { Status::Running } else { Status::Success }
    }

    fn shoot(&mut self, p: ShootPorts) {
        let Unit { team, at, .. } = *self.me();
        // It flies on as far again, so it may hit someone else.
        let end = Cell(2 * p.at.0 - at.0, 2 * p.at.1 - at.1);
        self.world.bullets.push(Bullet { team, at, ahead: at.line(end).rev().collect() });
        *p.ammo = p.ammo.saturating_sub(1);
    }

    fn raise_alarm(&mut self, p: RaiseAlarmPorts) {
        self.team().alarm = Some((*p.at, self.world.tick));
    }

    fn hear_alarm(&mut self, p: HearAlarmPorts) -> bool {
        let (ear, now) = (self.me().at, self.world.tick);
        let is_heard = |&(at, tick): &(Cell, u32)| now - tick < TICKS_AN_ALARM && ear.distance(at) <= p.range;
        self.team().alarm.filter(is_heard).map(|(at, _)| p.at.set(at)).is_some()
    }

    fn census(&mut self, p: CensusPorts) {
        let team = self.me().team;
        p.workers.set(self.world.count(team, Role::Worker));
        p.soldiers.set(self.world.count(team, Role::Soldier));
        p.fallen.set(self.world.units.iter().filter(|unit| unit.team == team && !unit.alive).count() as u32);
    }

    fn recruit(&mut self, p: RecruitPorts) -> bool {
        let Unit { team, at: base, .. } = *self.me();
        let fallen = self.world.units.iter().position(|unit| unit.team == team && !unit.alive);
        let door = self.world.map.around(base, 4).find(|&(_, tile)| tile == Tile::Floor);
        let (Some(id), Some((at, _)), Some(ore)) = (fallen, door, self.team().ore.checked_sub(p.cost)) else {
            return false;
        };
        self.team().ore = ore;
        self.world.spawn(id, team, p.role, at);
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
