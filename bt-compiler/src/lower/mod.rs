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
mod exprs;
mod flags;
mod guards;
mod leaves;
mod lists;
mod loops;
mod nav2;
mod patterns;
mod plan;
mod skips;
mod stops;
mod thresholds;
mod timers;

use crate::builtin::Builtin;
use crate::ir::{Control, Edge, Expr, IndexVec, Note, NoteTable, Notes, Plan, Program, Test, Unit, UnitId};
use crate::model::{Model, Node, NodeIndex, NodeKind, Skipping, Tree, TreeId};
use builder::Open;
use std::collections::HashMap;
use std::ops::Range;
use thresholds::Thresholds;

pub use calls::expression;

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
    lower_with(model, root, engine, Thresholds::default())
}

/// The same, for a tree that may have to go on from the state of another. It has [`Unit::thresholds`].
pub fn lower_editable(model: &Model, root: TreeId, engine: Engine) -> Program<'_> {
    lower_with(model, root, engine, Thresholds::new(model, root))
}

fn lower_with(model: &Model, root: TreeId, engine: Engine, thresholds: Thresholds) -> Program<'_> {
    let mut lowerer = Lowerer {
        model,
        thresholds,
        plan: plan::Plan::new(model, root, engine),
        lingering: stops::Lingering::new(model, root),
        skipping: Skipping::new(model, [root]),
        units: IndexVec::new(),
        shared: HashMap::new(),
        notes: NoteTable::default(),
        unit: Unit::default(),
        open: Open::default(),
    };
    lowerer.unit(root, &[], false);
    Program { units: lowerer.units, notes: lowerer.notes }
}

struct Lowerer<'m> {
    model: &'m Model,
    plan: plan::Plan,
    lingering: stops::Lingering,
    skipping: Skipping,
    thresholds: Thresholds,
    units: IndexVec<UnitId, Unit<'m>>,
    /// By tree, loans, and whether the call is beneath a guard.
    shared: HashMap<(TreeId, Vec<calls::Loan>, bool), UnitId>,
    notes: NoteTable,
    /// The unit being built.
    unit: Unit<'m>,
    /// The region being built.
    open: Open<'m>,
}

/// One expansion of a tree.
struct Frame<'m> {
    model: &'m Model,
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
    /// Where a skip leads. A node passes on its child's, unless its rule says otherwise.
    skip: Edge,
    /// Where a fault leads, beneath a `select`'s guard. Elsewhere it is a failure.
    fault: Option<Edge>,
    /// The notes of a running result, and how many nodes they name.
    path: Notes,
    depth: u16,
    /// Whether a later point of the region may still be running.
    preempts: bool,
}

impl Exits {
    fn to(self, success: Edge, failure: Edge) -> Exits {
        Exits { success, failure, ..self }
    }

    /// For a child whose skip counts as a failure, as that of a condition does.
    fn deciding(self, success: Edge, failure: Edge) -> Exits {
        Exits { success, failure, skip: failure, ..self }
    }

    /// For the body of a loop, whose skip ends a round as its success does.
    fn looping(self, round_ended: Edge) -> Exits {
        Exits { success: round_ended, skip: round_ended, ..self }
    }

    /// Where a node goes that has this result.
    fn of(&self, result: Plan) -> Edge {
        if result == Plan::Succeed { self.success } else { self.failure }
    }

    fn fault(&self) -> Edge {
        self.fault.unwrap_or(self.failure)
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
    /// Whether it lingers, and whether a child that it may halt does.
    lingers: bool,
    waits: bool,
    /// Whether it can be skipped.
    skips: bool,
}

impl<'m> Site<'_, 'm> {
    /// Its id and those beneath it.
    fn ids(&self) -> Range<u32> {
        self.id..self.id + self.node.size
    }

    /// Those of one child.
    fn child_ids(&self, position: usize) -> Range<u32> {
        let child = &self.frame.tree.nodes[self.node.children[position]];
        self.frame.base + child.id..self.frame.base + child.id + child.size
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
        let points = self.points();
        let start = self.rule(&site);
        self.threshold(&site, index, points, start);
        self.noted(Note::Start(site.id), start)
    }

    fn site<'f>(&mut self, frame: &'f Frame<'m>, index: NodeIndex, exits: &Exits) -> Site<'f, 'm> {
        let node = &frame.tree.nodes[index];
        let id = frame.base + node.id;
        let skips = self.skipping.has(frame.id, index);
        let own = Exits {
            success: self.noted(Note::Success(id), exits.success),
            failure: self.noted(Note::Failure(id), exits.failure),
            skip: if skips { self.noted(Note::Skipped(id), exits.skip) } else { exits.skip },
            fault: exits.fault.map(|fault| self.noted(Note::Failure(id), fault)),
            path: self.notes.prepend(Note::Running(id), exits.path),
            depth: exits.depth + 1,
            preempts: exits.preempts,
        };
        let (lingers, waits) =
            (self.lingering.has(frame.id, index), self.lingering.makes_wait(self.model, frame.id, index));
        Site { frame, node, id, exits: own, arms: self.open.arms.len(), lingers, waits, skips }
    }

    fn rule(&mut self, site: &Site<'_, 'm>) -> Edge {
        match &site.node.kind {
            NodeKind::Declared(id) => self.declared(site, *id),
            NodeKind::Builtin(builtin) => Self::builtin_rule(*builtin)(self, site),
            NodeKind::Do(leaf) => self.inline_leaf(site, leaf),
            NodeKind::Call(callee) => self.call(site, *callee),
            NodeKind::If => self.branch(site),
            NodeKind::While => self.while_loop(site),
            NodeKind::For(variable, list) => self.for_loop(site, *variable, list),
            NodeKind::Match(..) => self.match_arms(site),
            NodeKind::Condition(condition) => self.condition(site, condition),
            NodeKind::Assign(variable, value) => self.assignment(site, *variable, value),
            NodeKind::Select(_) => self.select(site),
            NodeKind::Let(value, pattern) => self.let_condition(site, value, pattern),
            NodeKind::Update(update) => self.update(site, update),
            NodeKind::Error => site.exits.failure,
        }
    }

    /// A table of functions, which keeps the frames of the recursion small.
    fn builtin_rule(builtin: Builtin) -> fn(&mut Self, &Site<'_, 'm>) -> Edge {
        use Builtin::*;
        match builtin {
            Sequence | Fallback | ReactiveSequence | ReactiveFallback => Self::list,
            SequenceWithMemory => Self::sequence_with_memory,
            Parallel | ParallelAll | Race => |this, site| {
                let has_skips = this.has_skips(site);
                this.control(site, || site.parallel(has_skips))
            },
            PipelineSequence => |this, site| this.control(site, || Control::Pipeline),
            NonblockingSequence => |this, site| this.control(site, || Control::Nonblocking),
            RecoveryNode => Self::recovery,
            RoundRobin => Self::round_robin,
            PersistentSequence => Self::persistent_sequence,
            // A parent that keeps it lowers it, in `kept_child`. Any other starts it anew each time.
            RateController => |this, site| this.child(site, 0, &site.exits),
            Skip => Self::skip,
            TryCatch => |this, site| this.control(site, || Control::TryCatch(site.input(0))),
            RandomSequence => |this, site| {
                this.control(site, || Control::Random { is_sequence: true, weights: site.ratings() })
            },
            RandomFallback => |this, site| {
                this.control(site, || Control::Random { is_sequence: false, weights: site.ratings() })
            },
            Utility => |this, site| this.control(site, || site.utility()),
            Finally => |this, site| this.control(site, || Control::Finally),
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
            Every => Self::every,
            WaitTicks => Self::wait_ticks,
            AlwaysRunning => Self::always_running,
            IsTrue => |this, site| this.answer(site, Test::Holds(site.input(0))),
            SetBool => Self::set_bool,
            AlwaysSuccess => |_, site| site.exits.success,
            // The checker turns a Switch into a `match`.
            AlwaysFailure | Switch => |_, site| site.exits.failure,
        }
    }
}
