//! Declarations with a port of every kind, and an environment that logs its calls.

use bracetree::dynamic::{Agent, Error};
use bracetree::{Children, Clock, Status, behavior_tree};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot(pub i32);

/// Neither `Clone` nor `Debug`.
pub struct Key(pub u8);

/// Aliases of a primitive, of another declared type, and of an array.
pub type Id = u32;
pub type Place = Spot;
pub type Pair = [f64; 2];

const HOME: Spot = Spot(7);
const FIRST: Id = 1;
const TITLE: &str = "sir";
const START: Gear = Gear::Backward;
const ROUTE: [Spot; 2] = [Spot(1), Spot(2)];

behavior_tree! {
    #[dynamic(clock)]
    pub trait Guard;

    enum Gear { Forward, Backward }
    const HOME: Spot;
    const FIRST: Id;
    const TITLE: String;
    const START: Gear;
    const ROUTE: [Spot; 2];

    node See { out at: Spot } -> bool
    node Walk { in to: Spot, in speed: i32 = 1, state: u32 }
    node Patrol
    node Rest { state: u32, memory: u32 }
    node Say { in text: String = "a \"word\"", in value?: dyn Debug } -> ()
    node Shift { in gear: Gear = Gear::Forward, in pause?: Duration } -> ()
    node Push { in step: i32, inout count: i32, inout path?: Vec<Spot> } -> ()
    node Aliases { in id: Id, in place?: Place, in pair?: Pair, in array?: [f64; 2] } -> ()
    node Forge { out key: Key, out keys: Vec<Key> } -> ()
    node Unlock { in key: Key } -> ()
    node Sum { in a: u8, in b: u8, in c: u8, in d: u8, in e: u8, in f: u8, in g: u8, out sum: u8 } -> ()
    node Twice { in label: String, in about?: dyn Debug, out rounds: u32, state: u32, memory: u32, children: 1 }
}

#[derive(Default)]
pub struct World {
    pub log: Vec<String>,
    pub enemy: Option<Spot>,
    pub now: Duration,
}

impl World {
    /// The calls since this was last asked.
    pub fn calls(&mut self) -> String {
        std::mem::take(&mut self.log).join("; ")
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Guard for World {
    fn see(&mut self, p: SeePorts) -> bool {
        self.enemy.map(|at| p.at.set(at)).is_some()
    }

    fn walk(&mut self, p: WalkPorts) -> Status {
        *p.state += 1;
        self.log.push(format!("walk to {} at {} step {}", p.to.0, p.speed, p.state));
        if *p.state < 2 { Status::Running } else { Status::Success }
    }

    fn halt_walk(&mut self, state: &mut u32) {
        self.log.push(format!("halt walk after {state}"));
    }

    fn patrol(&mut self) -> Status {
        self.log.push("patrol".into());
        Status::Running
    }

    fn halt_patrol(&mut self) {
        self.log.push("halt patrol".into());
    }

    fn rest(&mut self, p: RestPorts) -> Status {
        (*p.state, *p.memory) = (*p.state + 1, *p.memory + 1);
        self.log.push(format!("rest {} of {}", p.state, p.memory));
        Status::Running
    }

    fn halt_rest(&mut self, state: &mut u32, memory: &mut u32) {
        self.log.push(format!("halt rest {state} of {memory}"));
    }

    fn say(&mut self, p: SayPorts) {
        self.log.push(p.value.map_or(p.text.to_owned(), |value| format!("{value:?}")));
    }

    fn shift(&mut self, p: ShiftPorts) {
        self.log.push(format!("{:?} {:?}", p.gear, p.pause));
    }

    fn push(&mut self, p: PushPorts) {
        *p.count += p.step;
        if let Some(path) = p.path {
            path.push(Spot(*p.count));
        }
    }

    fn aliases(&mut self, p: AliasesPorts) {
        self.log.push(format!("{} {:?} {:?} {:?}", p.id, p.place, p.pair, p.array));
    }

    fn forge(&mut self, p: ForgePorts) {
        p.key.set(Key(9));
        p.keys.set(Vec::new());
    }

    fn unlock(&mut self, p: UnlockPorts) {
        self.log.push(format!("unlock {}", p.key.0));
    }

    fn sum(&mut self, p: SumPorts) {
        p.sum.set(p.a + p.b + p.c + p.d + p.e + p.f + p.g);
    }

    fn twice(&mut self, p: TwicePorts, children: &mut impl Children<Self>) -> Status {
        let status = children.tick(0, self);
        self.log.push(format!("{} {:?}", p.label, p.about));
        *p.state += 1;
        *p.memory += 1;
        p.rounds.set(*p.memory);
        if *p.state < 2 { Status::Running } else { Status::from(!status.is_failure()) }
    }
}

pub fn load(text: &str) -> Agent<GuardProgram> {
    GuardProgram::parse(text).unwrap().instantiate("main").unwrap()
}

/// The calls of each of a new agent's first ticks.
pub fn calls(text: &str, ticks: usize) -> Vec<String> {
    let (mut agent, mut world) = (load(text), World::default());
    let tick = |_| {
        agent.tick(&mut world);
        world.calls()
    };
    (0..ticks).map(tick).collect()
}

/// Each error as `line:column: message`.
pub fn errors(error: &Error) -> Vec<String> {
    let errors = error.diagnostics().iter().filter(|found| found.is_error());
    errors
        .map(|found| format!("{}:{}: {}", found.position().line, found.position().column, found.message()))
        .collect()
}
