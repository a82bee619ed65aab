//! One tree as the engine runs it: the IR in flat tables, with every name resolved to a number.
//!
//! An agent has slots for values and words for everything else. Its slots are the variables, then the
//! host's values that ports borrow, then the nodes' states, then their memories. Words are counted from
//! the start of their region, and an activity's words come before those of its child regions, so that a
//! control node and its children can borrow theirs at once.

mod activity;
pub(crate) mod arrivals;
mod check;
mod holding;
mod op;
mod operand;
mod point;
mod sleep;
mod twin;

use crate::error::{Error, ErrorKind};
use crate::value::{Enum, Plain};
use arrivals::Arrivals;
use bracetree_compiler::ir::NoteTable;
use bracetree_compiler::outline::Outline;
use bracetree_runtime::Description;
use bracetree_runtime::edit::engine::Shape;
use bracetree_syntax::types::Type;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

pub(crate) use activity::{Activity, Argument, Child, Control};
pub(crate) use check::{Check, Match, Pattern, RichTest, Test, Touched};
pub(crate) use holding::{Holding, PROGRESS, Place};
pub(crate) use op::{Action, Callee, NEAR_PORTS, Op, STOP_WORDS, Stopping, Timer};
pub(crate) use operand::{Address, Expr, Initial, Intrinsic, Operand, Rich, Source};
pub(crate) use point::{Edge, IDLE, Point, Points, Target, dispatch, entry};
pub(crate) use sleep::Sleep;
pub(crate) use twin::Twin;

/// What a variable is known by from one program to the next. Node ids shift with every edit, so a
/// subtree's variable goes by the subtree, and by how many calls of it come before this one.
pub(crate) type Identity = (Option<(String, u32)>, String);

pub(crate) struct Code {
    /// The serial number of the program that it is part of.
    pub program: u64,
    /// The tree's name, with its namespaces.
    pub tree: String,
    /// It begins with an op for each point, where a tick that nobody observes goes while that is running. It is not
    /// shrunk to fit, which for an aligned type is a copy.
    pub ops: Vec<Op>,
    /// The first is [`IDLE`], whose entry starts the tree.
    pub points: Box<[Point]>,
    pub literals: Box<[Plain]>,
    pub names: Box<[Box<str>]>,
    pub enums: Box<[Enum]>,
    pub types: Box<[Type]>,
    /// The root's, and then those of each call in order of id. Variable `i` has slot `i`.
    pub variables: Box<[Variable]>,
    /// The slots that do not start unset.
    pub initial: Box<[(Operand, Initial)]>,
    pub slots: usize,
    pub words: usize,
    /// Whether a halt may take time. The first words are then the root's stop.
    pub lingers: bool,
    /// All that an agent can hold between ticks, in order of node and then of name.
    pub holdings: Box<[Holding]>,
    pub notes: Arc<NoteTable>,
    pub sleep: Sleep,
    /// Made when it is first wanted: it is a quarter of the work of a load, and a plain tick has no use for it.
    pub outline: LazyLock<Outline, Box<dyn FnOnce() -> Outline + Send>>,
    /// The text of its `Outline`, which is made when it is first wanted too.
    pub outline_text: LazyLock<String, Box<dyn FnOnce() -> String + Send>>,
    pub shape: OnceLock<Arc<Shape>>,
    pub arrivals: Arrivals,
    /// Unless it is that itself.
    pub twin: Option<Twin>,
    /// Each variable's slot, for a reload.
    pub identities: OnceLock<HashMap<Identity, u32>>,
    /// The code that agents go over to once they are quiet. It is listed here so that no agent needs room for it.
    pub successors: Mutex<Vec<Arc<Code>>>,
}

impl Code {
    pub fn description(&self) -> Description<'_> {
        let Outline { rows, text, fingerprint, revision } = &*self.outline;
        Description::from_outline(rows, text, *fingerprint, *revision)
    }

    pub fn outline_text(&self) -> &str {
        &self.outline_text
    }

    pub fn shape(&self) -> &Arc<Shape> {
        let parse =
            || Shape::parse(self.outline_text()).expect("a tree that loads is within an outline's limits");
        self.shape.get_or_init(|| Arc::new(parse()))
    }

    /// The point of a node.
    pub fn point_of(&self, node: u32) -> Option<u32> {
        self.points[1..].binary_search_by_key(&node, |point| point.node).ok().map(|at| at as u32 + 1)
    }

    /// The holding that snapshots know by this node and name.
    pub fn holding(&self, node: Option<u32>, name: &str) -> Option<&Holding> {
        let at = self.holdings.binary_search_by_key(&(node, name), |holding| self.key_of(holding));
        at.ok().map(|at| &self.holdings[at])
    }

    /// The progress or the stop of a node. A variable of a subtree may have the same name.
    pub fn progress_of(&self, node: u32) -> Option<Place> {
        let place = &self.holding(Some(node), PROGRESS)?.place;
        place.slot().is_none().then(|| place.clone())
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

    /// The node and the name by which snapshots know a holding.
    pub fn key_of(&self, holding: &Holding) -> (Option<u32>, &str) {
        (holding.node, self.name(holding.name))
    }
}

pub(crate) struct Variable {
    pub operand: Operand,
    pub call: Option<u32>,
    /// An index into [`Code::types`].
    pub ty: u32,
    pub is_always_set: bool,
    /// Whether it is a subtree's argument, which the call computes each time that it starts.
    pub is_argument: bool,
}
