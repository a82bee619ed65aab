//! Which results each node can give, judged by declarations and rules alone.
//!
//! Every answer errs towards "it can", so a "never" is always true.

use crate::builtin::{Builtin, BuiltinInfo, Gives, Holds, Pace, PortKind};
use crate::model::{Argument, Expr, Model, Node, NodeKind, Tree, TreeId};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::{Type, Value};
use std::time::Duration;

/// The ways in which a node can end.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    pub succeeds: bool,
    pub fails: bool,
}

impl Ends {
    const EITHER: Ends = Ends { succeeds: true, fails: true };
    const NEVER: Ends = Ends { succeeds: false, fails: false };
    const SUCCESS: Ends = Ends { succeeds: true, fails: false };

    fn inverted(self) -> Ends {
        Ends { succeeds: self.fails, fails: self.succeeds }
    }

    fn any(self) -> bool {
        self.succeeds || self.fails
    }

    fn then(self, next: Ends) -> Ends {
        Ends { succeeds: self.succeeds && next.succeeds, fails: self.fails || self.succeeds && next.fails }
    }

    /// Whether a parent with that rule can go on to its next child.
    pub fn lets_go_on(self, parent: Gives) -> bool {
        if parent == Gives::Fallback { self.fails } else { self.succeeds }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Outcomes {
    pub ever: Ends,
    /// In the tick in which it starts.
    pub at_once: Ends,
    /// Whether it, or any node beneath it whose result may pass up, can give `Running`.
    pub runs: bool,
    /// Whether a halt of it may leave a wind-down or a cleanup to run, which may fail.
    pub lingers: bool,
    /// Whether it can be skipped. Its parent may take that for either result.
    skips: bool,
}

impl Outcomes {
    /// Of a node with a mistake, which must cause no more messages.
    const UNKNOWN: Outcomes =
        Outcomes { ever: Ends::EITHER, at_once: Ends::EITHER, runs: false, lingers: false, skips: false };
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    OneTick,
    AnyTime,
}

/// The outcomes of each node of each tree.
pub(super) fn of_program(
    model: &Model,
    callees_first: &[TreeId],
    is_damaged: impl Fn(TreeId) -> bool,
) -> Vec<Vec<Outcomes>> {
    let mut all = vec![Vec::new(); model.trees.len()];
    let mut beneath = Vec::new();
    for &id in callees_first {
        let tree = &model.trees[id];
        let mut outcomes = vec![Outcomes::UNKNOWN; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate().rev().filter(|_| !is_damaged(id)) {
            beneath.clear();
            beneath.extend(node.children.iter().map(|&child| outcomes[child]));
            beneath.extend(node.callee().and_then(|callee| all[callee].first()));
            outcomes[index] = Judged { model, tree, node, beneath: &beneath }.outcomes();
        }
        all[id] = outcomes;
    }
    all
}

/// Whether a node can give `Running` when none of its children does.
pub(super) fn runs_by_itself(model: &Model, node: &Node) -> bool {
    match &node.kind {
        NodeKind::Declared(id) => {
            model.declarations[*id].returns == Returns::Status && !model.declarations[*id].damaged
        }
        NodeKind::Builtin(builtin) => match builtin.info().pace {
            Pace::Pauses | Pace::Waits => true,
            Pace::Follows | Pace::Reacts => false,
        },
        NodeKind::While | NodeKind::For(..) => true,
        NodeKind::Do(leaf) => !model.guards_in_rust.contains(&leaf.body),
        NodeKind::Call(_)
        | NodeKind::If
        | NodeKind::Match(..)
        | NodeKind::Select(_)
        | NodeKind::Condition(_)
        | NodeKind::Assign(..)
        | NodeKind::Let(..)
        | NodeKind::Update(_)
        | NodeKind::Error => false,
    }
}

struct Judged<'a> {
    model: &'a Model,
    tree: &'a Tree,
    node: &'a Node,
    /// Of its children, or of the root of the tree that it calls.
    beneath: &'a [Outcomes],
}

impl Judged<'_> {
    fn outcomes(&self) -> Outcomes {
        let child_runs = self.beneath.iter().any(|child| child.runs);
        let child_lingers = self.beneath.iter().any(|child| child.lingers);
        let declaration = self.node.declaration().map(|id| &self.model.declarations[id]);
        // A user's node ends when it likes and halts its children, so only their stopping outlasts it.
        let passes_on_running = if declaration.is_some() { child_lingers } else { child_runs };
        let lingers_itself = declaration.is_some_and(|declaration| declaration.winds_down)
            || self.node.builtin() == Some(Builtin::Finally) && child_runs;
        let halts =
            declaration.is_some() || self.node.builtin().is_some_and(|own| own.info().pace == Pace::Reacts);
        let may_fault = self.node.arguments.iter().any(|argument| self.may_fault(argument));
        let skips = match self.node.callee() {
            Some(_) => self.beneath.iter().any(|beneath| beneath.skips),
            None => self.node.can_be_skipped(|position| self.beneath[position].skips),
        };
        let [ever, at_once] = [Within::AnyTime, Within::OneTick].map(|within| {
            let ends = if skips { Ends::EITHER } else { self.ends(within) };
            Ends { fails: ends.fails || may_fault || halts && child_lingers, ..ends }
        });
        let waits = self.node.waits_for_skipped() && self.beneath.iter().any(|child| child.skips);
        let runs = passes_on_running || waits || runs_by_itself(self.model, self.node);
        Outcomes { ever, at_once, runs, lingers: lingers_itself || child_lingers, skips }
    }

    fn ends(&self, within: Within) -> Ends {
        match &self.node.kind {
            NodeKind::Call(_) => self.ends_beneath(within).next().unwrap_or(Ends::EITHER),
            NodeKind::Builtin(builtin) => self.builtin_ends(builtin.info(), within),
            NodeKind::Declared(id) => Ends {
                succeeds: true,
                fails: self.model.declarations[*id].returns != Returns::Unit
                    || self.model.declarations[*id].error.is_some(),
            },
            NodeKind::Update(_) => {
                Ends { succeeds: true, fails: self.node.own_expressions().any(|value| self.may_lack(value)) }
            }
            NodeKind::Assign(_, value) => Ends { succeeds: true, fails: self.may_lack(value) },
            NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Let(..)
            | NodeKind::Do(_)
            | NodeKind::Error => Ends::EITHER,
        }
    }

    fn ends_beneath(&self, within: Within) -> impl Iterator<Item = Ends> {
        self.beneath
            .iter()
            .map(move |child| if within == Within::OneTick { child.at_once } else { child.ever })
    }

    fn builtin_ends(&self, info: &BuiltinInfo, within: Within) -> Ends {
        // What an earlier run left may end this one at once.
        let within = if info.holds == Holds::History { Within::AnyTime } else { within };
        let amount = self.node.argument(0).and_then(Expr::value);
        let count = amount.and_then(Value::as_i64);
        let is_zero = count == Some(0) || amount == Some(&Value::Duration(Duration::ZERO));
        if within == Within::OneTick && info.pace == Pace::Waits && !is_zero {
            return Ends::NEVER;
        }
        let has_last_round =
            count.is_none_or(|count| count != -1 && (within == Within::AnyTime || count < 2));
        let mut children = self.ends_beneath(within);
        let first = self.ends_beneath(within).next().unwrap_or(Ends::EITHER);
        match info.gives {
            Gives::Sequence => children.fold(Ends::SUCCESS, Ends::then),
            Gives::Fallback => children.map(Ends::inverted).fold(Ends::SUCCESS, Ends::then).inverted(),
            Gives::Child => first,
            Gives::Opposite => first.inverted(),
            Gives::ChildOrFailure => Ends { fails: first.fails || within == Within::AnyTime, ..first },
            Gives::Repeated => Ends { succeeds: has_last_round, fails: has_last_round || first.fails },
            Gives::Retried => Ends { succeeds: has_last_round || first.succeeds, fails: has_last_round },
            Gives::ChildsFailure => Ends { succeeds: false, ..first },
            Gives::CleanedUp => first.then(children.nth(1).unwrap_or(Ends::EITHER)),
            Gives::Success => Ends { succeeds: first.any(), fails: false },
            Gives::Failure => Ends { succeeds: false, fails: first.any() },
            Gives::Either => Ends::EITHER,
            Gives::Nothing => Ends::NEVER,
        }
    }

    /// Whether the value on a port may be unset, overflow, or be out of the port's range.
    fn may_fault(&self, Argument { port, value }: &Argument) -> bool {
        if matches!(self.model.port_of(self.node, *port), Some((_, Direction::Out))) {
            return value.variable().is_none();
        }
        let has_range = self.node.builtin().is_some_and(|builtin| match builtin.info().ports[*port].kind {
            PortKind::Rounds | PortKind::Ticks => !matches!(value.ty, Type::Int(int) if !int.is_signed() && int.max() <= u32::MAX.into() && int.name() != "usize"),
            PortKind::Threshold | PortKind::Rate | PortKind::Position => true,
            PortKind::Number | PortKind::Time | PortKind::Flag | PortKind::FlagOutput | PortKind::Comparable => false,
        });
        // A literal out of range is an error.
        has_range && value.value().is_none() || self.may_lack(value)
    }

    /// Whether an expression may fail to give a value.
    fn may_lack(&self, value: &Expr) -> bool {
        let may_be_unset = |variable: usize| {
            variable < self.tree.parameters.len() || self.tree.variables[variable].initial.is_none()
        };
        value.variable().map_or(!value.is_fixed(), may_be_unset)
    }
}
