//! Runs the IR from one state to each of the next, wherever the world has a choice.
//!
//! The nodes' rules are the runtime's functions, which call their children and cannot be paused. So a frame keeps
//! the answers that it has had, and is run from its start again when the next one comes. Its writes to its own
//! region wait until it ends, and its other effects happen only past its last answer.

mod activities;
mod answers;
mod choices;
mod controls;
mod evaluate;
mod leaves;
pub mod log;
mod monitor;
mod operators;
mod ops;
mod stops;
mod variables;

use crate::claims::Claims;
use crate::precision::{Detail, Precision};
use crate::state::{Cell, Frame, Kind, State, Task};
use crate::value::Slot;
use crate::world::World;
use bracetree_compiler::ir::{Edge, Life, PointId, RegionId, RegisterId, Target, Unit, VariableId};
use bracetree_runtime::Status;
use bracetree_runtime::engine::{Order, Request};
use choices::Choices;
use log::{Entry, Guess, Log, Told};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

/// What a run costs, so that the cheapest is the shortest and then the plainest.
pub mod cost {
    pub const TICK: u64 = 1 << 40;
    pub const GUESS: u64 = 1 << 24;
    /// The host's stop, or a fault.
    pub const UPSET: u64 = 1 << 12;
    pub const EVENT: u64 = 1;
}

/// What an endless run must respect: it cannot wait for a thing for ever unless that is renewed for ever.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Patience {
    Waits(Cell),
    Renews(Cell),
}

/// What is searched.
#[derive(Clone, Copy)]
pub struct Setting<'a, 'm> {
    pub world: &'a World<'m>,
    pub claims: &'a Claims<'m>,
    pub precision: &'a Precision,
    /// Whether a timer may run out in the very step that starts it.
    pub clock_jumps: bool,
    /// If given, only runs that take these turns are made.
    pub guide: Option<&'a [u64]>,
}

/// What one stretch of a run, from a state to the next, has cost and met.
#[derive(Default)]
pub struct Stretch {
    pub cost: u64,
    pub steps: u64,
    pub patience: Vec<Patience>,
    /// Whether it broke an assumption or left its guide.
    pub is_void: bool,
}

/// How a frame's turn ends, unless it has asked a child.
#[derive(Clone, Copy)]
enum Flow {
    Go(Edge),
    Give(Status),
    /// Its answers have been rewritten.
    Again,
}

pub struct Machine<'a, 'm> {
    pub setting: Setting<'a, 'm>,
    unit: &'a Unit<'m>,
    pub state: State,
    pub choices: Choices,
    pub stretch: Stretch,
    pub log: Option<Log<'m>>,
    slots: Vec<Slot<'m>>,
    slot_numbers: FxHashMap<Slot<'m>, u32>,
    /// The next answer of the top frame.
    cursor: usize,
    pending: Vec<(Cell, u32)>,
    asked: Option<(RegionId, Request)>,
    /// What this turn has found out about variables that are not followed.
    glimpsed: Vec<(VariableId, Slot<'m>)>,
    /// The node whose expressions are being read, unless they are a rule's.
    reader: Option<u32>,
    subject: Option<evaluate::Operand<'m>>,
    /// The register that the last op counted or stamped.
    stepped: Option<RegisterId>,
    /// The node whose wind-down has failed in this turn.
    stuck: Option<u32>,
    events: Vec<monitor::Seen>,
}

const STATUSES: [Status; 3] = [Status::Success, Status::Failure, Status::Running];

fn number(status: Status) -> u32 {
    match status {
        Status::Success => 0,
        Status::Failure => 1,
        Status::Running => 2,
    }
}

impl<'a, 'm> Machine<'a, 'm> {
    pub fn new(setting: Setting<'a, 'm>) -> Self {
        Machine {
            setting,
            unit: setting.world.unit(),
            state: State::default(),
            choices: Choices::default(),
            stretch: Stretch::default(),
            log: None,
            slots: Vec::new(),
            slot_numbers: FxHashMap::default(),
            cursor: 0,
            pending: Vec::new(),
            asked: None,
            glimpsed: Vec::new(),
            reader: None,
            subject: None,
            stepped: None,
            stuck: None,
            events: Vec::new(),
        }
    }

    /// The bytes that the values of variables take.
    pub fn memory(&self) -> u64 {
        self.slots.len() as u64 * 192
    }

    /// Runs on from a state, with the present choices, to where other runs may join this one.
    pub fn run_from(&mut self, state: &State) {
        /// Runs that meet without a choice part no longer than this.
        const STRIDE: u32 = 16;
        /// A loop may go round within a tick, and the budget is looked at only between stretches.
        const LONGEST: u64 = 1000;
        self.state.copy(state);
        self.stretch.patience.clear();
        (self.stretch.cost, self.stretch.steps, self.stretch.is_void, self.stepped) = (0, 0, false, None);
        self.choices.rewind();
        if self.state.is_between_ticks() {
            self.stretch.cost += cost::TICK;
            self.state.frames.push(Frame { region: self.unit.top(), task: Task::Call, first_answer: 0 });
        }
        loop {
            self.take_turn();
            let Some(frame) = self.state.frames.last().filter(|_| !self.stretch.is_void) else { break };
            let is_milestone = matches!(frame.task, Task::Op(op) if op.raw() % STRIDE == STRIDE - 1);
            let is_long = self.stretch.steps > LONGEST;
            if self.stepped.is_none() && (self.choices.has_chosen() || is_milestone || is_long) {
                break;
            }
        }
        self.drop_dead_registers();
    }

    fn drop_dead_registers(&mut self) {
        let (world, mut place) = (self.setting.world, 0);
        while let Some(&(cell, _)) = self.state.cells.get(place) {
            let is_live = cell.of(Kind::Register).map(RegisterId::from_raw).is_none_or(|register| {
                let home = world.homes[register];
                let is_read = |frame: &Frame| matches!(frame.task, Task::Op(op) if frame.region == home && world.live[home][op].contains(&register));
                let running = self.state.get(Cell::running(home)).checked_sub(1).map(PointId::from_raw);
                self.unit.registers[register].life == Life::Tree
                    || running.is_some_and(|point| self.unit.regions[home].points[point].registers.contains(&register))
                    || self.state.frames.iter().any(is_read)
            });
            if is_live { place += 1 } else { _ = self.state.cells.remove(place) }
        }
    }

    fn take_turn(&mut self) {
        let Frame { region, task, first_answer } = self.state.frames[self.state.frames.len() - 1];
        self.stretch.steps += 1 + (self.state.answers.len() - first_answer) as u64 / 2;
        (self.cursor, self.stuck) = (first_answer, None);
        self.pending.clear();
        self.glimpsed.clear();
        let stepped = self.stepped.take();
        let flow = match task {
            Task::Call => Flow::Give(self.call(region)),
            Task::Op(op) => self.op(region, op, stepped),
            Task::Halt => {
                self.halt(region, 0);
                Flow::Give(Status::Failure)
            }
            Task::Stop(order) => Flow::Give(self.stop(region, order)),
        };
        if let Some((child, request)) = self.asked.take() {
            self.enter(child, request);
            return self.witness([0, child.raw(), u32::from(request == Request::Tick)]);
        }
        for &(cell, value) in &self.pending {
            self.state.set(cell, value);
        }
        match flow {
            Flow::Go(edge) => {
                self.follow(edge);
                let to = if let Target::Op(op) = edge.to {
                    2 + op.raw()
                } else {
                    u32::from(edge.to == Target::Failure)
                };
                self.witness([1, to, edge.notes.0]);
            }
            Flow::Give(status) => {
                self.leave(status);
                self.witness([2, number(status), 0]);
            }
            Flow::Again => self.witness([3, 0, 0]),
        }
    }

    fn enter(&mut self, region: RegionId, request: Request) {
        let task = if let Request::Stop(order) = request { Task::Stop(order) } else { Task::Halt };
        self.state.frames.push(Frame { region, task, first_answer: self.state.answers.len() });
        if request == Request::Tick {
            self.follow(self.unit.regions[region].entry);
        }
    }

    fn follow(&mut self, edge: Edge) {
        self.cursor = self.state.answers.len();
        self.tell(Told::Notes(edge.notes));
        match (edge.to, self.state.frames.last_mut()) {
            (Target::Op(op), Some(frame)) => {
                frame.task = Task::Op(op);
                self.state.answers.truncate(frame.first_answer);
            }
            (to, _) => self.leave((to == Target::Success).into()),
        }
    }

    fn leave(&mut self, status: Status) {
        let first_answer = self.state.frames.pop().map_or(0, |frame| frame.first_answer);
        self.state.answers.truncate(first_answer);
        if self.state.is_between_ticks() {
            self.end_call(status);
        } else {
            self.state.answers.push(number(status));
        }
    }

    /// Notes how a turn ended. Searches of any precision have the same turns, so one can guide another.
    fn witness(&mut self, ending: [u32; 3]) {
        if self.log.is_none() && self.setting.guide.is_none() {
            return;
        }
        let turn = FxBuildHasher.hash_one((ending, self.state.get(Cell::FOLLOWED)));
        if let Some(log) = &mut self.log {
            log.turns.push(turn);
        }
        if let Some(guide) = self.setting.guide {
            let kept = self.state.get(Cell::GUIDED);
            self.stretch.is_void |= guide.get(kept as usize) != Some(&turn);
            self.state.set(Cell::GUIDED, kept + u32::from(!self.stretch.is_void));
        }
    }

    /// The host ticks the tree, or stops it if anything runs.
    fn call(&mut self, root: RegionId) -> Status {
        let stops = 1
            == self.once(|this| {
                let stops = this.running(root).is_some() && this.choices.pick(2) == 1;
                this.stretch.cost += if stops { cost::UPSET } else { 0 };
                this.record(Entry::Call { stops });
                stops.into()
            });
        if stops || self.own(Cell::HALTED) == 1 {
            let stopped = self.ask(root, Request::Stop(Order::HOST));
            self.put(Cell::HALTED, stopped.is_running().into());
            if stops || !stopped.is_success() {
                return stopped;
            }
        }
        self.ask(root, Request::Tick)
    }

    /// Whether the top frame is past its last answer and has asked for no more, so that its effects are new.
    fn is_live(&self) -> bool {
        self.asked.is_none() && self.cursor == self.state.answers.len()
    }

    /// What `find` gave when the frame first got here.
    fn once(&mut self, find: impl FnOnce(&mut Self) -> u32) -> u32 {
        if self.asked.is_some() {
            return 0;
        }
        if self.is_live() {
            let answer = find(self);
            self.state.answers.push(answer);
        }
        self.cursor += 1;
        self.state.answers[self.cursor - 1]
    }

    /// The same for any number of words, or none. It comes before the frame asks a child.
    fn recall(&mut self, find: impl FnOnce(&mut Self) -> Option<Vec<u32>>) -> Option<Vec<u32>> {
        if self.is_live() {
            let words = find(self);
            self.state.answers.push(words.as_ref().map_or(0, |words| words.len() as u32 + 1));
            self.state.answers.extend(words.iter().flatten());
            self.cursor = self.state.answers.len();
            return words;
        }
        self.cursor += 1;
        let count = self.state.answers[self.cursor - 1].checked_sub(1)? as usize;
        self.cursor += count;
        Some(self.state.answers[self.cursor - count..self.cursor].to_vec())
    }

    /// Forgets how the frame got here, and has its first `recall` give these words.
    fn start_over(&mut self, words: &[u32]) -> Flow {
        if let Some(frame) = self.state.frames.last().filter(|_| self.asked.is_none()) {
            self.state.answers.truncate(frame.first_answer);
            self.state.answers.push(words.len() as u32 + 1);
            self.state.answers.extend(words);
        }
        Flow::Again
    }

    /// What a child gives. Until that is known this is `Running`, on which every rule soon returns.
    fn ask(&mut self, child: RegionId, request: Request) -> Status {
        if self.is_live() && (request == Request::Tick || self.state.get(Cell::running(child)) != 0) {
            self.asked = Some((child, request));
        }
        if self.asked.is_some() {
            return Status::Running;
        }
        STATUSES[self.once(|_| number(Status::Success)) as usize]
    }

    /// A cell of the top frame's region.
    fn own(&self, cell: Cell) -> u32 {
        self.pending
            .iter()
            .rev()
            .find(|entry| entry.0 == cell)
            .map_or_else(|| self.state.get(cell), |entry| entry.1)
    }

    fn put(&mut self, cell: Cell, value: u32) {
        self.pending.push((cell, value));
    }

    /// One of so many ways, where the model cannot tell which are real.
    fn guess(&mut self, ways: u32, guess: Guess) -> u32 {
        self.stretch.cost += cost::GUESS;
        self.record(Entry::Guess(self.reader, guess));
        self.choices.pick(ways)
    }

    fn record(&mut self, entry: Entry<'m>) {
        if let Some(log) = &mut self.log {
            log.entries.push(entry);
        }
    }

    /// Notes that the run has depended on something that is not followed.
    fn skim(&mut self, detail: Detail) {
        if let Some(log) = &mut self.log {
            log.skimmed.push((log.turns.len(), detail));
        }
    }

    fn mind(&mut self, patience: Patience) {
        if self.setting.claims.is_eventual() {
            self.stretch.patience.push(patience);
        }
    }
}
