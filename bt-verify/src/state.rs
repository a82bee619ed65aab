//! One moment of a run, between ticks or within one.
//!
//! Only what differs from a new tree is stored, so a state's size follows the depth of the tree and not its size.

use bracetree_compiler::ir::{OpId, RegionId, RegisterId, VariableId};
use bracetree_runtime::engine::{Order, Plan};

/// The name of one word of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u32);

/// What a [`Cell`] holds, unless it is one of its constants. Zero is how each starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// For a region, one more than its running point.
    Running = 1,
    /// For a region, two words of its stop.
    Stop,
    /// A word of a built-in node.
    Progress,
    Register,
    /// The number of a variable's slot.
    Variable,
    /// For a node that a rule names, how it stands.
    Standing,
    /// What a rule or an assumption remembers.
    Memory,
    /// Whether an event of a `never` has happened in this tick.
    Happened,
}

impl Cell {
    /// Whether the host waits for a stop.
    pub const HALTED: Cell = Cell(0);
    /// Whether the rule is broken, should the assumptions last to the end of the tick.
    pub const BROKEN: Cell = Cell(1);
    /// For `ends`, one more than the node whose run is being followed.
    pub const FOLLOWED: Cell = Cell(2);
    /// How much of a guide has been kept to.
    pub const GUIDED: Cell = Cell(3);

    const INDEX_BITS: u32 = 28;

    pub fn new(kind: Kind, index: u32) -> Cell {
        Cell((kind as u32) << Cell::INDEX_BITS | index)
    }

    pub fn running(region: RegionId) -> Cell {
        Cell::new(Kind::Running, region.raw())
    }

    pub fn register(register: RegisterId) -> Cell {
        Cell::new(Kind::Register, register.raw())
    }

    pub fn variable(variable: VariableId) -> Cell {
        Cell::new(Kind::Variable, variable.raw())
    }

    /// Its index, if it is of this kind.
    pub fn of(self, kind: Kind) -> Option<u32> {
        (self.0 >> Cell::INDEX_BITS == kind as u32).then_some(self.0 % (1 << Cell::INDEX_BITS))
    }
}

/// What a frame of the stack is doing in its region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// The host's call.
    Call,
    Op(OpId),
    Halt,
    Stop(Order),
}

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub region: RegionId,
    pub task: Task,
    /// Where its answers start.
    pub first_answer: usize,
}

#[derive(Debug, Default)]
pub struct State {
    /// In order, with no zeros.
    pub cells: Vec<(Cell, u32)>,
    /// Empty between ticks.
    pub frames: Vec<Frame>,
    /// What each frame has learnt so far.
    pub answers: Vec<u32>,
}

impl State {
    pub fn get(&self, cell: Cell) -> u32 {
        self.cells.binary_search_by_key(&cell, |entry| entry.0).map_or(0, |at| self.cells[at].1)
    }

    pub fn set(&mut self, cell: Cell, value: u32) {
        match (self.cells.binary_search_by_key(&cell, |entry| entry.0), value) {
            (Ok(at), 0) => drop(self.cells.remove(at)),
            (Ok(at), _) => self.cells[at].1 = value,
            (Err(_), 0) => {}
            (Err(at), _) => self.cells.insert(at, (cell, value)),
        }
    }

    /// The index and value of each cell of a kind.
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = (u32, u32)> {
        self.cells.iter().filter_map(move |&(cell, value)| Some((cell.of(kind)?, value)))
    }

    pub fn is_between_ticks(&self) -> bool {
        self.frames.is_empty()
    }

    pub fn copy(&mut self, other: &State) {
        self.cells.clone_from(&other.cells);
        self.frames.clone_from(&other.frames);
        self.answers.clone_from(&other.answers);
    }

    pub fn pack(&self, bytes: &mut Vec<u8>) {
        bytes.clear();
        let mut put = |mut word: u32| {
            while word >= 0x80 {
                bytes.push(word as u8 | 0x80);
                word >>= 7;
            }
            bytes.push(word as u8);
        };
        put(self.cells.len() as u32);
        for &(cell, value) in &self.cells {
            put(cell.0.rotate_right(Cell::INDEX_BITS));
            put(value);
        }
        put(self.frames.len() as u32);
        for frame in &self.frames {
            put(frame.region.raw());
            put(frame.first_answer as u32);
            match frame.task {
                Task::Call => put(0),
                Task::Halt => put(1),
                Task::Stop(Order { from, plan, steps }) => {
                    [2 + u32::from(steps), from, plan.number()].into_iter().for_each(&mut put)
                }
                Task::Op(op) => put(4 + op.raw()),
            }
        }
        self.answers.iter().copied().for_each(put);
    }

    pub fn unpack(&mut self, mut bytes: &[u8]) {
        let bytes = &mut bytes;
        self.cells.clear();
        for _ in 0..take(bytes) {
            self.cells.push((Cell(take(bytes).rotate_left(Cell::INDEX_BITS)), take(bytes)));
        }
        self.frames.clear();
        for _ in 0..take(bytes) {
            let (region, first_answer) = (RegionId::from_raw(take(bytes)), take(bytes) as usize);
            let task = match take(bytes) {
                0 => Task::Call,
                1 => Task::Halt,
                kind @ (2 | 3) => Task::Stop(Order {
                    from: take(bytes),
                    plan: Plan::numbered(take(bytes)),
                    steps: kind == 3,
                }),
                op => Task::Op(OpId::from_raw(op - 4)),
            };
            self.frames.push(Frame { region, task, first_answer });
        }
        self.answers.clear();
        while !bytes.is_empty() {
            self.answers.push(take(bytes));
        }
    }
}

fn take(bytes: &mut &[u8]) -> u32 {
    let (mut word, mut shift) = (0, 0);
    while let [byte, rest @ ..] = *bytes {
        (*bytes, word, shift) = (rest, word | u32::from(byte & 0x7F) << shift, shift + 7);
        if *byte < 0x80 {
            break;
        }
    }
    word
}
