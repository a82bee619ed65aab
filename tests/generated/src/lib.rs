//! The environment of the random trees: leaves that answer by chance, and log all that they are given.

mod values;

use bracetree::{Children, Clock, Random, Status};
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

pub use values::{Job, Point, Pose, Trouble};

bracetree::behavior_tree! {
    #[dynamic(clock, random, serde)]
    pub trait Nodes;
    include "nodes.btc";
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot(i32);

pub const HOME: Spot = Spot(-5);
pub const LIMIT: i32 = 3;

thread_local! {
    static STATES: Cell<usize> = const { Cell::new(0) };
}

/// How many values of [`Run`] this thread has made and not dropped.
pub fn live_states() -> usize {
    STATES.get()
}

/// A node's state.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Run {
    /// 0 until its first tick.
    serial: u32,
    #[serde(skip)]
    _counted: Counted,
}

#[derive(Debug)]
struct Counted;

impl Default for Counted {
    fn default() -> Self {
        STATES.set(STATES.get() + 1);
        Counted
    }
}

impl Clone for Counted {
    fn clone(&self) -> Self {
        Default::default()
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        STATES.set(STATES.get().checked_sub(1).expect("a state is dropped twice"));
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct World {
    /// Every call and halt.
    pub log: Vec<String>,
    /// The serials of the runs that have started, and neither ended nor been halted.
    pub running: BTreeSet<u32>,
    /// Those that have been halted and still wind down, and whether each has had its step in this call.
    pub stopping: BTreeMap<u32, bool>,
    /// The queries since the last call of a leaf or the host.
    asked: RefCell<Vec<String>>,
    stance: Pose,
    serials: u32,
    chance: u64,
    now: Duration,
}

impl World {
    pub fn new(seed: u64) -> World {
        World { chance: seed, ..World::default() }
    }

    /// A number below `limit`.
    pub fn draw(&mut self, limit: u32) -> u32 {
        self.next_u32() % limit
    }

    /// Moves the clock: mostly on, but it may stand still or step back.
    pub fn pass_time(&mut self) {
        let step = Duration::from_millis(self.draw(20).into());
        self.now = if self.draw(10) == 0 { self.now.saturating_sub(step) } else { self.now + step };
    }

    /// Logs a query, and gives a number that changes with each draw.
    fn ask(&self, query: String) -> u32 {
        self.asked.borrow_mut().push(query);
        (self.chance >> 40) as u32
    }

    fn trouble(&mut self) -> Result<(), Trouble> {
        match self.draw(12) {
            0 => Err(Trouble::Lost),
            1 => Err(Trouble::Undeclared),
            number @ 2..5 => Err(Trouble::Blocked(number as i32 - 2)),
            _ => Ok(()),
        }
    }

    fn answer(&mut self, state: &mut Run, call: String) -> Status {
        self.log.append(self.asked.get_mut());
        if state.serial == 0 {
            self.serials += 1;
            state.serial = self.serials;
        } else {
            assert!(self.running.remove(&state.serial), "{call} resumes a run that has ended");
        }
        let status = [Status::Success, Status::Failure, Status::Running, Status::Success, Status::Running]
            [self.draw(5) as usize];
        self.running.extend(status.is_running().then_some(state.serial));
        self.log.push(format!("{call} run {} {status}", state.serial));
        status
    }

    fn halted(&mut self, state: &Run, memory: u32) {
        assert!(self.running.remove(&state.serial), "run {} is halted, but is not running", state.serial);
        self.log.push(format!("halt run {} {memory}", state.serial));
    }

    fn wind_down(&mut self, state: &Run) -> Status {
        let has_stepped = self.stopping.remove(&state.serial);
        assert_eq!(has_stepped, Some(false), "run {} is not stopping, or has had its step", state.serial);
        let status = match self.draw(12) {
            0 => Status::Failure,
            1..5 => Status::Success,
            _ => Status::Running,
        };
        self.stopping.extend(status.is_running().then_some((state.serial, true)));
        self.log.push(format!("wind down run {} {status}", state.serial));
        status
    }

    /// Ends a call of the host, in which each run that is stopping must have had its step.
    pub fn end_call(&mut self) {
        self.log.append(self.asked.get_mut());
        for (serial, has_stepped) in &mut self.stopping {
            assert!(std::mem::take(has_stepped), "run {serial} had no step");
        }
    }

    /// Ticks and halts children by chance, and gives what they answer.
    fn stir(&mut self, children: &mut impl Children<Self>) -> Vec<(Status, bool)> {
        let mut statuses = Vec::new();
        for _ in 0..=self.draw(3) {
            // One index in a few is out of range.
            let index = self.draw(children.len() as u32 + 1) as usize;
            if self.draw(4) == 0 {
                children.halt(index, self)
            } else {
                statuses.push((children.tick(index, self), children.is_stopping(index)))
            }
        }
        statuses
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.now
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        self.chance =
            self.chance.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.chance >> 32) as u32
    }
}

impl Nodes for World {
    fn level(&self, id: i32) -> i32 {
        (self.ask(format!("level {id}")) % 5) as i32 - 1
    }

    fn nearest(&self, from: &Point) -> Option<i32> {
        Some((self.ask(format!("nearest {from:?}")) % 4) as i32).filter(|&number| number < 3)
    }

    fn order(&self) -> Job {
        Job::numbered(self.ask("order".into()))
    }

    fn stance(&self) -> &Pose {
        self.ask("stance".into());
        &self.stance
    }

    fn reply(&self, word: &str) -> String {
        ["a", "b"][self.ask(format!("reply {word}")) as usize % 2].to_owned()
    }

    fn survey(&mut self, p: SurveyPorts) {
        self.log.push(format!("Survey {} {:?}", p.id, p.from));
        let number = self.draw(35);
        self.stance = Pose::numbered(number as i32 % 6);
        p.job.set(Job::numbered(number));
        p.found.set((!number.is_multiple_of(3)).then_some(number as i32 % 4));
        if self.draw(3) > 0 {
            p.point.set(Point::new(number as i32 % 4, 1));
            p.pose.set(Pose::numbered(number as i32 % 5));
        }
    }

    fn shift(&mut self, p: ShiftPorts) -> bool {
        self.log.push(format!("Shift {} {:?} {:?} {:?}", p.id, p.point, p.by, p.pose));
        *p.point = *p.point + p.by.copied().unwrap_or(Point::new(1, 0));
        if let Some(pose) = p.pose {
            pose.marks.push(p.point.x);
        }
        self.draw(3) > 0
    }

    fn plan(&mut self, p: PlanPorts) -> Result<Status, Trouble> {
        p.got.set(p.n % 3);
        self.trouble().inspect_err(|_| _ = self.running.remove(&p.state.serial))?;
        Ok(self.answer(p.state, format!("Plan {} {}", p.id, p.n)))
    }

    fn halt_plan(&mut self, state: &mut Run) {
        self.halted(state, 0);
    }

    fn test(&mut self, p: TestPorts) -> Result<bool, Trouble> {
        self.log.push(format!("Test {}", p.id));
        self.trouble().map(|()| self.draw(2) == 0)
    }

    fn act(&mut self, p: ActPorts) -> Status {
        self.answer(p.state, format!("Act {}", p.id))
    }

    fn halt_act(&mut self, state: &mut Run) {
        self.halted(state, 0);
    }

    fn check(&mut self, p: CheckPorts) -> bool {
        self.log.push(format!("Check {}", p.id));
        self.draw(2) == 0
    }

    fn note(&mut self, p: NotePorts) {
        self.log.push(format!("Note {} {:?} {:?}", p.id, p.text, p.any));
    }

    fn read(&mut self, p: ReadPorts) -> Status {
        self.answer(p.state, format!("Read {} {} {:?} {} {:?}", p.id, p.n, p.spot, p.scale, p.pair))
    }

    fn halt_read(&mut self, state: &mut Run) {
        self.halted(state, 0);
    }

    fn write(&mut self, p: WritePorts) -> Status {
        let n = self.draw(6);
        if self.draw(4) > 0 {
            p.n.set(n as i32 - 2);
            p.spot.set(Spot(n as i32));
            p.list.set((0..n as i32 % 4).collect());
            p.text.set(["a", "b", "c"][n as usize % 3].to_owned());
        }
        if self.draw(4) > 0 {
            p.mode.set([Mode::Low, Mode::Mid, Mode::High][self.draw(3) as usize]);
            p.flag.set(n < 3);
            p.x.set(f64::from(n) - 1.5);
            p.time.set(Duration::from_millis(10) * n);
            p.byte.set(n as u8 * 40);
        }
        self.answer(p.state, format!("Write {} {:?}", p.id, p.old))
    }

    fn halt_write(&mut self, state: &mut Run) {
        self.halted(state, 0);
    }

    fn bump(&mut self, p: BumpPorts) -> Status {
        (*p.n, *p.memory) = (p.n.wrapping_add(1) % 5, *p.memory + 1);
        let call = format!("Bump {} {} {:?} {}", p.id, p.n, p.text, p.memory);
        if let Some(text) = p.text {
            *text = if text == "a" { "b" } else { "a" }.to_owned();
        }
        self.answer(p.state, call)
    }

    fn halt_bump(&mut self, state: &mut Run, memory: &mut u32) {
        self.halted(state, *memory);
    }

    fn gate(&mut self, p: GatePorts, children: &mut impl Children<Self>) -> Status {
        let statuses = self.stir(children);
        *p.memory += 1;
        p.n.set(statuses.len() as i32);
        self.answer(p.state, format!("Gate {} {:?} {} {} {statuses:?}", p.id, p.spot, p.text, p.memory))
    }

    fn halt_gate(&mut self, state: &mut Run, memory: &mut u32) {
        self.halted(state, *memory);
    }

    fn slow(&mut self, p: SlowPorts) -> Status {
        self.answer(p.state, format!("Slow {} {:?} {:?}", p.id, p.n, p.spot))
    }

    fn halt_slow(&mut self, state: &mut Run) {
        self.halted(state, 0);
        self.stopping.insert(state.serial, false);
    }

    fn wind_down_slow(&mut self, state: &mut Run) -> Status {
        self.wind_down(state)
    }

    fn helm(&mut self, p: HelmPorts, children: &mut impl Children<Self>) -> Status {
        let statuses = self.stir(children);
        *p.memory += 1;
        self.answer(p.state, format!("Helm {} {} {} {statuses:?}", p.id, p.n, p.memory))
    }

    fn halt_helm(&mut self, state: &mut Run, memory: &mut u32) {
        self.halted(state, *memory);
        self.stopping.insert(state.serial, false);
    }

    fn wind_down_helm(&mut self, state: &mut Run, _: &mut u32) -> Status {
        self.wind_down(state)
    }

    fn probe(&mut self, p: ProbePorts, children: &mut impl Children<Self>) -> bool {
        self.log.push(format!("Probe {}", p.id));
        children.tick(0, self) != Status::Failure
    }
}
