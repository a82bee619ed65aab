//! A checked model to the [`ir`](crate::ir) that both engines run.
//!
//! A node is lowered knowing where its success and failure lead, so children are lowered last to
//! first. It gives the edge that starts it, and leaves its ways to resume on a stack of arms. Most nodes
//! leave their children's arms there, so that a tick resumes at the leaf. A node that must act on every
//! tick is a barrier: it takes its children's arms into a `Dispatch` of its own, and leaves one arm.

mod activities;
mod builder;
mod calls;
mod choices;
mod lists;
mod loops;
mod plan;
mod timers;

use crate::builtin::Builtin;
use crate::ir::{Edge, Expr, Note, NoteTable, Notes, Program, Test, Unit, UnitId};
use crate::model::{Model, Node, NodeIndex, NodeKind, Tree, TreeId};
use builder::Open;
use std::collections::HashMap;
use std::ops::Range;

/// Which engine will run the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Engine {
    /// The macro, for which code costs build time: subtrees with several calls are shared, and large trees split.
    Compiled,
    /// The interpreter, which gets one unit with no groups.
    Interpreted,
}

/// Lowers one tree of a model that has no errors.
pub fn lower(model: &Model, root: TreeId, engine: Engine) -> Program<'_> {
    let mut lowerer = Lowerer {
        model,
        plan: plan::Plan::new(model, root, engine),
        units: Vec::new(),
        shared: HashMap::new(),
        notes: NoteTable::default(),
        unit: Unit::default(),
        open: Open::default(),
    };
    lowerer.unit(root, &[]);
    Program { units: lowerer.units, notes: lowerer.notes }
}

struct Lowerer<'m> {
    model: &'m Model,
    plan: plan::Plan,
    units: Vec<Unit<'m>>,
    shared: HashMap<(TreeId, Vec<calls::Loan>), UnitId>,
    notes: NoteTable,
    /// The unit being built.
    unit: Unit<'m>,
    /// The region being built.
    open: Open<'m>,
}

/// One expansion of a tree.
struct Frame<'m> {
    id: TreeId,
    tree: &'m Tree,
    /// The id of its root.
    base: u32,
    /// What each of its variables stands for: a variable of the unit, a literal or a constant.
    variables: Vec<Expr<'m>>,
}

/// Where a node's results lead.
#[derive(Clone, Copy)]
struct Exits {
    success: Edge,
    failure: Edge,
    /// The notes of a running result, and how many nodes they name.
    path: Notes,
    depth: u32,
    /// Whether a later point of the region may still be running.
    preempts: bool,
}

impl Exits {
    fn to(self, success: Edge, failure: Edge) -> Exits {
        Exits { success, failure, ..self }
    }

    fn inverted(self) -> Exits {
        self.to(self.failure, self.success)
    }
}

/// The node being lowered. Its exits tell of its own results.
struct Site<'f, 'm> {
    frame: &'f Frame<'m>,
    node: &'m Node,
    id: u32,
    exits: Exits,
    /// The height of the stack of arms before this node added any.
    arms: usize,
}

impl<'m> Site<'_, 'm> {
    /// Its id and those beneath it.
    fn ids(&self) -> Range<u32> {
        self.id..self.id + self.node.size
    }

    /// The value on a port that a built-in node always has.
    fn input(&self, port: usize) -> Expr<'m> {
        self.frame.expr(self.node.argument(port).expect("the checker binds every input of a built-in node"))
    }
}

impl<'m> Lowerer<'m> {
    /// Returns the edge that starts the node.
    fn node(&mut self, frame: &Frame<'m>, index: NodeIndex, exits: &Exits) -> Edge {
        let site = self.site(frame, index, exits);
        let start = Self::rule(&site.node.kind)(self, &site);
        self.noted(Note::Start(site.id), start)
    }

    fn site<'f>(&mut self, frame: &'f Frame<'m>, index: NodeIndex, exits: &Exits) -> Site<'f, 'm> {
        let node = &frame.tree.nodes[index];
        let id = frame.base + node.id;
        let own = Exits {
            success: self.noted(Note::Success(id), exits.success),
            failure: self.noted(Note::Failure(id), exits.failure),
            path: self.notes.prepend(Note::Running(id), exits.path),
            depth: exits.depth + 1,
            preempts: exits.preempts,
        };
        Site { frame, node, id, exits: own, arms: self.open.arms.len() }
    }

    /// A table of functions, which keeps the frames of the recursion small.
    fn rule(kind: &NodeKind) -> fn(&mut Self, &Site<'_, 'm>) -> Edge {
        use Builtin::*;
        match kind {
            NodeKind::Declared(_) | NodeKind::Do(_) => Self::activity,
            NodeKind::Call(_) => Self::call,
            NodeKind::If => Self::branch,
            NodeKind::While => Self::while_loop,
            NodeKind::For(..) => Self::for_loop,
            NodeKind::Match(..) => Self::match_arms,
            NodeKind::Condition(_) | NodeKind::Assign(..) => Self::expression,
            NodeKind::Error => |_, site| site.exits.failure,
            NodeKind::Builtin(builtin) => match builtin {
                Sequence | Fallback | ReactiveSequence | ReactiveFallback => Self::list,
                SequenceWithMemory => Self::sequence_with_memory,
                Parallel | ParallelAll | Race | TryCatch | RandomSequence | RandomFallback | Utility => {
                    Self::activity
                }
                IfThenElse => Self::branch,
                WhileDoElse => Self::while_do_else,
                Inverter => |this, site| this.child(site, 0, &site.exits.inverted()),
                ForceSuccess => {
                    |this, site| this.child(site, 0, &site.exits.to(site.exits.success, site.exits.success))
                }
                ForceFailure => {
                    |this, site| this.child(site, 0, &site.exits.to(site.exits.failure, site.exits.failure))
                }
                Repeat | Retry => Self::repeat,
                KeepRunningUntilFailure => Self::keep_running,
                RunOnce => Self::run_once,
                Timeout => Self::timeout,
                Delay | Wait => Self::wait,
                Cooldown => Self::cooldown,
                WaitTicks => Self::wait_ticks,
                AlwaysRunning => Self::always_running,
                IsTrue | SetBool => Self::expression,
                AlwaysSuccess => |_, site| site.exits.success,
                // The checker turns a Switch into a `match`.
                AlwaysFailure | Switch => |_, site| site.exits.failure,
            },
        }
    }

    fn expression(&mut self, site: &Site<'_, 'm>) -> Edge {
        let frame = site.frame;
        let test = match &site.node.kind {
            NodeKind::Condition(condition) => Test::Holds(frame.expr(condition)),
            NodeKind::Assign(variable, value) => Test::Assign(frame.place(*variable), frame.expr(value)),
            NodeKind::Builtin(Builtin::IsTrue) => Test::Holds(site.input(0)),
            _ => match site.node.argument(1).and_then(|output| output.variable()) {
                Some(output) => Test::Assign(frame.place(output), site.input(0)),
                None => Test::Evaluate(site.input(0)),
            },
        };
        self.test(site, test, site.exits.success, site.exits.failure)
    }
}
