//! The workload with vector arithmetic, queries and a `match` on data: its leaves, and a machine written for it.

use crate::contest::{Contender, solo_in};
use crate::world::{Failure, Running, Status, Success, World};
use std::ops::{Add, Mul, Sub};

bracetree::behavior_tree! {
    #[dynamic]
    pub trait Colony;
    include "./colony.btc";
}

pub fn contenders() -> Vec<Contender> {
    let entry = |engine, start| Contender { workload: "colony", engine, start };
    vec![
        entry("hand", |_| {
            let machine = Machine { home: Vec2::ZERO, doing: Doing::Nothing };
            solo_in(Colonist::new(), machine, |machine, colonist| machine.tick(colonist.next_frame()))
        }),
        entry("macro", |_| {
            solo_in(Colonist::new(), Main::new(), |tree, colonist| tree.tick(colonist.next_frame()))
        }),
        entry("interpreter", |_| {
            let tree = ColonyProgram::parse(include_str!("colony.btc")).unwrap().instantiate("main").unwrap();
            solo_in(Colonist::new(), tree, |tree, colonist| tree.tick(colonist.next_frame()))
        }),
    ]
}

#[derive(Clone, Copy)]
pub struct Vec2 {
    x: f32,
    y: f32,
}

impl Vec2 {
    const ZERO: Vec2 = Vec2::new(0.0, 0.0);

    const fn new(x: f32, y: f32) -> Vec2 {
        Vec2 { x, y }
    }

    fn length_squared(self) -> f32 {
        self.x * self.x + self.y * self.y
    }
}

impl Add for Vec2 {
    type Output = Vec2;
    fn add(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Vec2;
    fn sub(self, other: Vec2) -> Vec2 {
        Vec2::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Vec2;
    fn mul(self, factor: f32) -> Vec2 {
        Vec2::new(self.x * factor, self.y * factor)
    }
}

#[derive(Clone, Copy)]
pub enum Job {
    Idle,
    Haul(u32),
    Build { at: Vec2 },
}

pub struct Colonist {
    world: World,
    hp: i32,
    position: Vec2,
    enemy: Vec2,
    job: Job,
}

impl Colonist {
    fn new() -> Colonist {
        let enemy = Vec2::new(99.0, 99.0);
        Colonist { world: World::new(0), hp: 100, position: Vec2::ZERO, enemy, job: Job::Idle }
    }

    /// One frame in eight brings news.
    fn next_frame(&mut self) -> &mut Colonist {
        let draw = self.world.draw();
        if draw & 7 == 0 {
            let place = |shift: u64, size: u64| {
                Vec2::new((draw >> shift & (size - 1)) as f32, (draw >> (shift + 8) & (size - 1)) as f32)
            };
            self.hp = (draw >> 8 & 127) as i32;
            self.enemy = place(16, 64);
            self.job = match draw >> 3 & 7 {
                0 => Job::Idle,
                1 | 2 => Job::Haul((draw >> 56) as u32),
                _ => Job::Build { at: place(32, 16) },
            };
        }
        self
    }

    #[inline(always)]
    fn act(&mut self, mark: u64) -> Status {
        self.world.mix(mark);
        match self.world.draw() & 7 {
            0 => Failure,
            1 | 2 => Success,
            _ => Running,
        }
    }

    #[inline(always)]
    fn go(&mut self, to: Vec2) -> Status {
        self.position = self.position + (to - self.position) * 0.5;
        self.act(self.position.x.to_bits().into())
    }
}

impl AsRef<World> for Colonist {
    fn as_ref(&self) -> &World {
        &self.world
    }
}

impl AsMut<World> for Colonist {
    fn as_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

impl Colony for Colonist {
    fn hp(&self) -> i32 {
        self.hp
    }
    fn position(&self) -> Vec2 {
        self.position
    }
    fn nearest(&self, range: f32) -> Option<u32> {
        ((self.enemy - self.position).length_squared() < range * range).then_some(self.enemy.x.to_bits())
    }
    fn job(&self) -> Job {
        self.job
    }
    /// Its deepest call looks cold to the optimiser.
    #[inline(always)]
    fn walk(&mut self, p: WalkPorts) -> Status {
        self.go(*p.to)
    }
    fn halt_walk(&mut self) {
        self.world.mix(11);
    }
    fn attack(&mut self, p: AttackPorts) -> Status {
        self.act(p.who.into())
    }
    fn halt_attack(&mut self) {
        self.world.mix(12);
    }
    fn haul(&mut self, p: HaulPorts) -> Status {
        self.act(p.item.into())
    }
    fn halt_haul(&mut self) {
        self.world.mix(13);
    }
    fn build(&mut self) -> Status {
        self.act(4)
    }
    fn halt_build(&mut self) {
        self.world.mix(14);
    }
    fn rest(&mut self) {
        self.world.mix(5);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Doing {
    Nothing,
    Fleeing,
    Attacking,
    Hauling,
    Approaching,
    Building,
}

struct Machine {
    home: Vec2,
    doing: Doing,
}

impl Machine {
    #[inline]
    fn tick(&mut self, colonist: &mut Colonist) -> Status {
        if colonist.hp() < 20 {
            self.turn_to(Doing::Fleeing, colonist);
            return self.settle(colonist.go(self.home + Vec2::new(0.0, 2.0)));
        }
        if let Some(enemy) = colonist.nearest(12.0) {
            self.turn_to(Doing::Attacking, colonist);
            return self.settle(colonist.act(enemy.into()));
        }
        match colonist.job() {
            Job::Haul(item) => {
                self.turn_to(Doing::Hauling, colonist);
                self.settle(colonist.act(item.into()))
            }
            Job::Build { at } => self.build(at, colonist),
            Job::Idle => {
                self.turn_to(Doing::Nothing, colonist);
                colonist.rest();
                Success
            }
        }
    }

    #[inline(always)]
    fn build(&mut self, at: Vec2, colonist: &mut Colonist) -> Status {
        if self.doing != Doing::Building {
            let way = at - colonist.position();
            if self.doing == Doing::Approaching || way.length_squared() >= 16.0 {
                self.turn_to(Doing::Approaching, colonist);
                let status = colonist.go(at - way * 0.25);
                if status != Success {
                    return self.settle(status);
                }
            } else {
                self.turn_to(Doing::Building, colonist);
            }
            self.doing = Doing::Building;
        }
        self.settle(colonist.build())
    }

    #[inline(always)]
    fn turn_to(&mut self, next: Doing, colonist: &mut Colonist) {
        if self.doing != next {
            match self.doing {
                Doing::Nothing => {}
                Doing::Fleeing | Doing::Approaching => colonist.halt_walk(),
                Doing::Attacking => colonist.halt_attack(),
                Doing::Hauling => colonist.halt_haul(),
                Doing::Building => colonist.halt_build(),
            }
            self.doing = next;
        }
    }

    #[inline(always)]
    fn settle(&mut self, status: Status) -> Status {
        if status != Running {
            self.doing = Doing::Nothing;
        }
        status
    }
}
