//! One tree as the engine runs it: the IR in flat tables, with every name resolved to a number.
//!
//! An agent has slots for values and words for everything else. Its slots are the variables, then the
//! host's values that ports borrow, then the nodes' states, then their memories. Words are counted from
//! the start of their region, and an activity's words come before those of its child regions, so that a
//! control node and its children can borrow theirs at once.

use crate::error::{Error, ErrorKind};
use crate::holdings::Holding;
use crate::reload::Identity;
use crate::value::{Plain, Scalar};
use bracetree_compiler::ir::{self, NoteTable};
use bracetree_compiler::outline::Outline;
use bracetree_runtime::Description;
use bracetree_syntax::ast::{Direction, Operator};
use bracetree_syntax::types::Type;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

/// The point of a region in which nothing runs. The others are numbered in order of node id.
pub(crate) const IDLE: u32 = 0;
/// The callee of an op that is no user's node.
pub(crate) const BUILT_IN: u32 = u32::MAX;
/// The type of a value that is always [`Plain`].
pub(crate) const PLAIN: u32 = u32::MAX;
/// The slot of a port that is left out. It names the first literal, which is unset.
pub(crate) const UNBOUND: u32 = !0;
/// How many ports an [`Op`] has room for.
pub(crate) const NEAR_PORTS: usize = 4;
/// The action of an op that only jumps.
pub(crate) const NO_ACTION: u32 = u32::MAX;

pub(crate) struct Code {
    /// The serial number of the program that it is part of.
    pub program: u64,
    /// The tree's name, with its namespaces.
    pub tree: String,
    /// Not shrunk to fit, which for an aligned type is a copy.
    pub ops: Vec<Op>,
    /// The first is [`IDLE`], whose entry starts the tree.
    pub points: Box<[Point]>,
    pub literals: Box<[Plain]>,
    /// The rest of each op.
    pub actions: Box<[Action]>,
    pub names: Box<[Box<str>]>,
    pub enums: Box<[Enum]>,
    pub types: Box<[Type]>,
    /// The root's, and then those of each call in order of id. Variable `i` has slot `i`.
    pub variables: Box<[Variable]>,
    /// The slots that do not start unset.
    pub initial: Box<[(Operand, Source)]>,
    pub slots: usize,
    pub words: usize,
    pub registers: Box<[Register]>,
    pub notes: NoteTable,
    /// Made when it is first wanted: it is a quarter of the work of a load, and a plain tick has no use for it.
    pub outline: LazyLock<Outline, Box<dyn FnOnce() -> Outline + Send>>,
    /// Each variable's slot, for a reload.
    pub identities: OnceLock<HashMap<Identity, u32>>,
    pub holdings: OnceLock<Box<[Holding]>>,
}

impl Code {
    pub fn description(&self) -> Description<'_> {
        let Outline { rows, text, fingerprint, revision } = &*self.outline;
        Description::from_outline(rows, text, *fingerprint, *revision)
    }

    pub fn name(&self, name: u32) -> &str {
        &self.names[name as usize]
    }

    pub fn enum_named(&self, name: &str) -> Option<usize> {
        self.enums.iter().position(|known| known.name == name)
    }

    pub fn root_variables(&self) -> impl Iterator<Item = (&str, &Variable)> + Clone {
        let own = self.variables.iter().take_while(|variable| variable.call.is_none());
        own.map(|variable| (self.name(variable.operand.name), variable))
    }

    pub fn root_variable(&self, name: &str) -> Result<&Variable, Error> {
        let found = self.root_variables().find(|(known, _)| *known == name);
        found.map(|(_, variable)| variable).ok_or_else(|| {
            let message = format!("the tree `{}` has no variable `{name}`", self.tree);
            Error::unknown(
                ErrorKind::UnknownVariable,
                message,
                name,
                self.root_variables().map(|(name, _)| name),
            )
        })
    }

    #[inline]
    pub fn action(&self, op: &Op) -> Option<&Action> {
        self.actions.get(op.action as usize)
    }

    /// The ports and children of an op that runs an activity.
    #[inline]
    pub fn activity(&self, op: &Op) -> &Activity {
        match self.action(op) {
            Some(Action::Run(activity)) => activity,
            _ => unreachable!("only an activity has ports, children or a callee"),
        }
    }
}

pub(crate) struct Enum {
    pub name: String,
    pub variants: Vec<String>,
}

pub(crate) struct Variable {
    pub operand: Operand,
    pub call: Option<u32>,
    /// An index into [`Code::types`].
    pub ty: u32,
    pub is_always_set: bool,
}

/// A jump to an op, or out of the region.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub to: u32,
    pub notes: u32,
}

impl Edge {
    pub const SUCCESS: u32 = u32::MAX - 3;
    pub const FAILURE: u32 = u32::MAX - 2;
    pub const RUNNING: u32 = u32::MAX - 1;

    #[inline]
    pub fn to(to: u32) -> Edge {
        Edge { to, notes: 0 }
    }
}

/// All that the call of a leaf reads, in one cache line. The same op starts and resumes it.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Op {
    /// The node's declaration, or [`BUILT_IN`].
    pub callee: u32,
    pub yes: Edge,
    pub no: Edge,
    /// Where it is left running.
    pub point: u32,
    pub state: u32,
    pub memory: u32,
    /// The [`Operand::slot`] of its first ports.
    pub ports: [u32; NEAR_PORTS],
    /// An op that is no user's node takes `no`, and does nothing else, unless one of these is running.
    pub guard: Points,
    pub node: u32,
    /// An index into [`Code::actions`], or [`NO_ACTION`].
    pub action: u32,
}

/// Some consecutive points. The default is all of them, and [`IDLE`] too.
#[derive(Clone, Copy)]
pub(crate) struct Points {
    pub first: u32,
    pub count: u32,
}

impl Points {
    pub const RUNNING: Points = Points { first: IDLE + 1, count: u32::MAX - 1 };

    #[inline]
    pub fn contains(self, point: u32) -> bool {
        point.wrapping_sub(self.first) < self.count
    }
}

impl Default for Points {
    fn default() -> Self {
        Points { first: IDLE, count: u32::MAX }
    }
}

#[derive(Default)]
pub(crate) struct Point {
    /// Where a tick of its region goes first while it is running.
    pub entry: Edge,
    pub node: u32,
    /// The op of its activity.
    pub op: Option<u32>,
    pub path: u32,
    /// The notes before and after the halt of a point that it displaces.
    pub notes: [u32; 2],
    /// The place of its region's words among all. The word before them holds a child region's running point.
    pub base: u32,
}

/// A counter or a timer of a built-in node.
pub(crate) struct Register {
    pub node: u32,
    pub name: &'static str,
    pub kind: ir::RegisterKind,
    pub life: ir::Life,
    /// Its place among all the words.
    pub at: u32,
    /// The points of its region that keep it.
    pub points: Range<u32>,
}

/// A value to read or a variable to write.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    /// A slot, or the complement of a literal's index. The check of a slot's bounds tells them apart.
    pub slot: u32,
    /// An index into the host's types, or [`PLAIN`].
    pub ty: u32,
    /// What the node calls it.
    pub name: u32,
}

/// A tag of its own is quicker to test than one folded into a field.
#[repr(u8)]
pub(crate) enum Expr {
    Scalar(Scalar),
    Read(Operand),
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Milliseconds(Box<Expr>),
    /// `&&`, or `||` if a true left side decides it.
    Logic(bool, Box<[Expr; 2]>),
    Compare(Operator, Box<[Expr; 2]>),
    /// A comparison of what may be strings.
    CompareText(Operator, Operand, Operand),
    Calculate(Operator, Box<[Expr; 2]>),
}

/// Where a value to store comes from.
pub(crate) enum Source {
    Compute(Expr),
    Copy(Operand),
    Constant(usize),
    Default,
}

/// What an op does. A number that is not a point is the place of a register.
pub(crate) enum Action {
    Run(Box<Activity>),
    /// Computes the inputs of the op that it leads to.
    Prepare,
    /// The edge of the points that hold the running one, or else no.
    Dispatch(Box<[(Points, Edge)]>),
    Select(u32, Box<[Edge]>),
    Suspend,
    Leave,
    /// With the lowest id that is told of it.
    Halt(u32),
    Set(u32, u32),
    Count(u32),
    Stamp(u32),
    Mark(u32, Points),
    Flag(u32),
    /// With the edge of a fault.
    Test(Box<Test>, Edge),
}

#[repr(u8)]
pub(crate) enum Test {
    Holds(Expr),
    Evaluate(Expr),
    Assign(Operand, Source),
    Bind(Operand, Expr),
    ReadRounds(u32, Expr),
    HasRounds(u32, u32),
    HasTicks(u32, Expr),
    HasElement(u32, Operand, Option<Operand>),
    HasPassed(u32, Expr),
    HasCooled(u32, Expr),
}

pub(crate) struct Activity {
    /// Unless it is a user's node.
    pub control: Option<Control>,
    pub arguments: Box<[Argument]>,
    pub children: Box<[Child]>,
    /// Its own words, which those of its children follow.
    pub words: Range<u32>,
    /// The host's types of its state and its memory.
    pub state: Option<u32>,
    pub memory: Option<u32>,
}

pub(crate) struct Argument {
    pub operand: Operand,
    pub direction: Direction,
    pub is_required: bool,
    /// What [`Action::Prepare`] puts in the operand.
    pub computed: Option<Expr>,
}

/// A region that an activity runs.
pub(crate) struct Child {
    pub start: Edge,
    /// The word that holds its running point, counted from the end of the activity's own. Its words follow.
    pub at: u32,
}

#[repr(u8)]
pub(crate) enum Control {
    Parallel(Expr, Expr),
    ParallelAll(Expr),
    Race,
    TryCatch(Expr),
    Random { is_sequence: bool, weights: Box<[Expr]> },
    Utility(Expr, Box<[Expr]>),
}
