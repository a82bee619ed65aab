//! The habits of each node of a tree, with its subtrees expanded.

use super::manner::{Calls, Manner};
use super::watches::Watches;
use crate::model::{Expr, ExprKind, Model, Node, NodeIndex, OperationKind, Skipping, Tree, TreeId};
use bracetree_runtime::engine::{Habits, Scope};
use bracetree_syntax::ast::ArmKind;
use std::ops::Range;

pub(super) struct Survey {
    /// By id.
    pub habits: Vec<Habits>,
    /// By the id that notes know a node by, the flags of all such nodes together.
    pub flags_in_units: Vec<u32>,
    pub can_sleep: bool,
}

pub(super) fn survey(model: &Model, root: TreeId, shared: &[TreeId]) -> Survey {
    let tree = &model.trees[root];
    let size = tree.nodes[0].size as usize;
    let survey =
        Survey { habits: vec![Habits::default(); size], flags_in_units: vec![0; size], can_sleep: false };
    let mut surveyor = Surveyor {
        model,
        shared,
        skipping: Skipping::new(model, [root]),
        survey,
        watches: Watches::default(),
    };
    let variables = tree.variables.iter().map(|_| surveyor.watches.add_variable()).collect();
    surveyor.node(&Frame { id: root, tree, base: 0, unit_base: 0, variables }, 0, &Above::default());
    surveyor.watches.mark(&mut surveyor.survey.habits);
    surveyor.survey
}

struct Surveyor<'m> {
    model: &'m Model,
    shared: &'m [TreeId],
    skipping: Skipping,
    survey: Survey,
    watches: Watches,
}

/// One expansion of a tree.
struct Frame<'m> {
    id: TreeId,
    tree: &'m Tree,
    /// The id of its root, and that of the shared subtree which it lies in.
    base: u32,
    unit_base: u32,
    /// The variable of the whole tree that each of its own is.
    variables: Vec<usize>,
}

/// What a node's ancestors make of it.
#[derive(Clone, Copy, Default)]
struct Above {
    repeats: Scope,
    /// Whether its parent itself starts it again.
    restarts: bool,
    awake: Option<u32>,
    /// The nodes that a tick may reach after it while it is running: those with higher ids, and with lower.
    beside: Scope,
    before: Scope,
}

impl<'m> Surveyor<'m> {
    /// Gives a node that stirs whenever this one starts, if there plainly is one.
    fn node(&mut self, frame: &Frame<'m>, index: NodeIndex, above: &Above) -> Option<u32> {
        let node = &frame.tree.nodes[index];
        let has_skips = node.children.iter().any(|&child| self.skipping.has(frame.id, child));
        let (manner, ids) = (Manner::of(self.model, node, has_skips), frame.ids(node));
        let awake = self.own_habits(frame, node, manner, above);
        let plain = Above { restarts: false, awake, ..*above };
        let mut stirs =
            (self.survey.habits[ids.start as usize].flags & Habits::STIRS != 0).then_some(ids.start);
        if let Some(callee) = node.callee() {
            let inner = self.callee_frame(frame, node, callee);
            return stirs.or(self.node(&inner, 0, &plain));
        }
        // From this id on, every tick starts that node again.
        let mut guarded: Option<(u32, u32)> = None;
        let mut arms = node.select_arms().filter(|arm| arm.guard.is_some()).peekable();
        for (position, &child) in node.children.iter().enumerate() {
            let (own, mut above) = (frame.ids(&frame.tree.nodes[child]), plain);
            let repeats_from = match manner.calls {
                Calls::Earlier => Some(own.end),
                Calls::First => (position == 0).then_some(own.end),
                Calls::Guards => arms.next_if(|arm| arm.guard == Some(child)).map(|arm| {
                    if arm.kind == ArmKind::If { frame.ids(&frame.tree.nodes[arm.body]).end } else { own.end }
                }),
                Calls::Any => Some(ids.start),
                Calls::One | Calls::Remembered | Calls::Running => None,
            };
            if let Some(start) = repeats_from.filter(|&start| start < ids.end) {
                (above.repeats, above.restarts) = (above.repeats.hull(Scope { start, end: ids.end }), true);
            }
            match manner.calls {
                Calls::Remembered => above.repeats = Scope::default(),
                Calls::Running => above.beside = above.beside.hull(scope(own.end..ids.end)),
                Calls::Any => above.before = above.before.hull(scope(ids.start..own.start)),
                Calls::One | Calls::Earlier | Calls::First | Calls::Guards => {}
            }
            above.awake = awake.or(guarded.filter(|&(from, _)| from <= own.start).map(|(_, guard)| guard));
            let inner = self.node(frame, child, &above);
            guarded = guarded.or(repeats_from.filter(|&from| from >= own.end).zip(inner));
            stirs = stirs.or(inner.filter(|_| position == 0 && manner.starts_first_child));
        }
        stirs
    }

    /// Notes a node's habits and its variables. Gives what keeps the tree awake while it is running.
    #[inline(never)]
    fn own_habits(
        &mut self,
        frame: &Frame<'m>,
        node: &'m Node,
        manner: Manner,
        above: &Above,
    ) -> Option<u32> {
        let (model, ids, repeats) = (self.model, frame.ids(node), !above.repeats.is_empty());
        let (mut read, mut is_restless) = (Vec::new(), manner.is_restless);
        for value in frame.reads(model, node) {
            value.variables(|variable, _| read.push(frame.variables[variable]));
            value.walk(&mut |part| is_restless |= is_restless_query(model, part));
        }
        // A call's ports are the variables themselves, which its nodes write.
        let writes = model.writes(node).filter(|_| node.callee().is_none());
        let written: Vec<_> = writes.map(|(variable, _)| frame.variables[variable]).collect();
        let own_end = if manner.rereads { ids.end } else { 0 };
        let later = [
            ids.start + 1..own_end,
            ids.start + 1..above.repeats.end,
            above.beside.start..above.beside.end,
            above.before.start..above.before.end,
        ];
        let later = if repeats || manner.rereads { &later[..] } else { &[] };
        read.iter().for_each(|&variable| self.watches.read(variable, later));
        written.iter().for_each(|&variable| self.watches.write(variable, ids.start, later));

        // A user's node that sleeps gives its word for what it both reads and writes.
        let feeds_itself =
            node.declaration().is_none() && written.iter().any(|variable| read.contains(variable));
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let flags = manner.flags
            | flag(is_restless || feeds_itself, Habits::STIRS)
            | flag(above.restarts, Habits::RESTARTS);
        let flags = flags & !flag(!repeats, Habits::STIRS | Habits::STIRS_AFTER_SUCCESS);
        let awake = (is_restless && manner.rereads).then_some(ids.start).or(above.awake);
        self.survey.can_sleep |= manner.sleeps && (awake.is_none() || node.declaration().is_some());
        self.survey.flags_in_units[(ids.start - frame.unit_base) as usize] |= flags;
        self.survey.habits[ids.start as usize] =
            Habits { flags, end: ids.end, repeats: above.repeats, awake, claims: 0, contests: 0 };
        awake
    }

    fn callee_frame(&mut self, frame: &Frame<'m>, call: &Node, callee: TreeId) -> Frame<'m> {
        let (tree, base) = (&self.model.trees[callee], frame.base + call.id + 1);
        let mut variables = vec![None; tree.variables.len()];
        for argument in &call.arguments {
            variables[argument.port] = argument.value.variable().map(|variable| frame.variables[variable]);
        }
        let variables =
            variables.into_iter().map(|lent| lent.unwrap_or_else(|| self.watches.add_variable())).collect();
        Frame {
            id: callee,
            tree,
            base,
            unit_base: if self.shared.contains(&callee) { base } else { frame.unit_base },
            variables,
        }
    }
}

impl<'m> Frame<'m> {
    fn ids(&self, node: &Node) -> Range<u32> {
        self.base + node.id..self.base + node.id + node.size
    }

    /// What a node evaluates. Its rating is its parent's to read, and a call only lends a variable.
    fn reads(&self, model: &'m Model, node: &'m Node) -> impl Iterator<Item = &'m Expr> {
        let own = model.reads(node).skip(node.rating.is_some().into());
        let ratings = node.children.iter().filter_map(|&child| self.tree.nodes[child].rating.as_deref());
        own.filter(|value| node.callee().is_none() || value.variable().is_none()).chain(ratings)
    }
}

fn is_restless_query(model: &Model, value: &Expr) -> bool {
    let ExprKind::Apply(operation, _) = value.kind else { return false };
    model.operations[operation].kind == OperationKind::Query && !model.operations[operation].sleeps
}

fn scope(ids: Range<u32>) -> Scope {
    if ids.is_empty() { Scope::default() } else { Scope { start: ids.start, end: ids.end } }
}
