//! What a running node relies on, and what may be tuned beneath it.

use super::facts::Facts;
use crate::builtin::{Builtin, Class, Holds, Pace};
use crate::ir::{Ending, Holding};
use crate::model::{Expr, Model, Node, NodeIndex, NodeKind, Tree, VariableId};
use bracetree_runtime::engine::controls::Progress;
use bracetree_runtime::engine::outline::Trait;
use bracetree_syntax::ast::{ArmKind, Direction, Returns};
use bracetree_syntax::types::Value;
use std::collections::{BTreeSet, HashMap};

/// How a parent comes to start a child.
#[derive(Clone, Default)]
pub(super) struct Approach {
    /// How many of its first children have ended before, and are not ticked again.
    pub after: usize,
    /// How they have ended.
    pub role: &'static str,
    /// For the body of an arm of a `select`, its kind.
    pub arm: Option<ArmKind>,
}

pub(super) fn approaches(tree: &Tree) -> Vec<Approach> {
    let mut all = vec![Approach::default(); tree.nodes.len()];
    for parent in &tree.nodes {
        for (position, &child) in parent.children.iter().enumerate().skip(1) {
            (all[child].after, all[child].role) = steps_before(parent, position);
        }
        parent.select_arms().for_each(|arm| all[arm.body].arm = Some(arm.kind));
    }
    all
}

fn steps_before(parent: &Node, position: usize) -> (usize, &'static str) {
    use Builtin::*;
    match parent.kind {
        NodeKind::If | NodeKind::While | NodeKind::Builtin(IfThenElse) => {
            (1, if position == 1 { "success" } else { "failure" })
        }
        NodeKind::Builtin(TryCatch) if position + 1 == parent.children.len() => (position, "catch"),
        NodeKind::Builtin(Sequence | TryCatch) => (position, "success"),
        NodeKind::Builtin(Fallback) => (position, "failure"),
        NodeKind::Builtin(
            ReactiveSequence | ReactiveFallback | WhileDoElse | Parallel | ParallelAll | Race
            | RandomSequence | RandomFallback | Utility | Finally | NonblockingSequence,
        )
        | NodeKind::Match(..)
        | NodeKind::Select(_) => (0, ""),
        // Any other node is taken to rely on all its earlier children.
        NodeKind::Builtin(builtin) => (position, builtin.name()),
        NodeKind::Declared(_)
        | NodeKind::Call(_)
        | NodeKind::For(..)
        | NodeKind::Condition(_)
        | NodeKind::Assign(..)
        | NodeKind::Let(..)
        | NodeKind::Update(_)
        | NodeKind::Do(_)
        | NodeKind::Error => (position, "child"),
    }
}

/// For each variable from `first` on that a pattern binds, its `let`, or its arm of a `match`.
pub(super) fn binders(tree: &Tree, first: VariableId) -> HashMap<VariableId, NodeIndex> {
    let mut binders = HashMap::new();
    for (index, node) in tree.nodes.iter().enumerate() {
        for (arm, pattern) in node.patterns().iter().enumerate() {
            let binder = node.children.get(arm).copied().unwrap_or(index);
            binders.extend(
                pattern.bound().into_iter().filter(|&bound| bound >= first).map(|bound| (bound, binder)),
            );
        }
    }
    binders
}

pub(super) struct Described {
    pub name: String,
    pub traits: String,
    /// What it relies on while it runs, and what follows it relies on afterwards.
    pub bindings: String,
    /// What may change beneath it.
    pub tuning: String,
}

pub(super) fn describe(
    model: &Model,
    tree: &Tree,
    node: &Node,
    approach: &Approach,
    facts: &Facts<'_>,
    id: u32,
) -> Described {
    let (title, mut ports) = (model.title(tree, node), model.bindings_text(tree, node));
    ports.sort_unstable();
    let typed = |text: String| with_types(model, tree, node, text);
    let (name, mut bindings, mut tuning) = match &node.kind {
        NodeKind::Builtin(builtin) if is_tuned(*builtin) => (title, String::new(), ports.join(", ")),
        NodeKind::Builtin(_) | NodeKind::Declared(_) | NodeKind::Call(_) => {
            (title, typed(ports.join(", ")), String::new())
        }
        NodeKind::For(..) => ("for".to_owned(), typed(title), String::new()),
        NodeKind::Assign(..) | NodeKind::Update(_) => ("assignment".to_owned(), typed(title), String::new()),
        NodeKind::Condition(_) => ("condition".to_owned(), String::new(), title),
        NodeKind::Let(_, pattern) => ("let".to_owned(), variables_text(tree, pattern.bound()), title),
        NodeKind::Match(..) => {
            ("match".to_owned(), String::new(), title + &model.child_roles(tree, node).join(", "))
        }
        NodeKind::If | NodeKind::While | NodeKind::Select(_) | NodeKind::Do(_) | NodeKind::Error => {
            (title, String::new(), String::new())
        }
    };
    tuning.extend(node.rating.iter().map(|rating| format!(" #{}", model.expression_text(tree, rating))));
    // It then counts its children in another way.
    if progress(facts, id) == Some(Progress::ParallelWithSkips) {
        bindings.push_str("skips");
    }
    Described { name, traits: traits(model, tree, node, approach, facts, id), bindings, tuning }
}

/// Whether its ports are counts, times and the like, which it reads anew when it needs them.
fn is_tuned(builtin: Builtin) -> bool {
    let info = builtin.info();
    info.class != Class::Assignment && info.ports.iter().all(|port| port.direction() == Direction::In)
}

/// What a call has written in its parentheses. The variables that its children name come after those.
fn written_ports(model: &Model, node: &Node) -> usize {
    let template = node.callee().and_then(|callee| model.trees[callee].instance_of);
    template.map_or(usize::MAX, |template| model.trees[template].parameters.len())
}

/// A variable that gets another type loses its value, so a node that names it has changed.
fn with_types(model: &Model, tree: &Tree, node: &Node, text: String) -> String {
    let written = node.arguments.iter().filter(|argument| argument.port < written_ports(model, node));
    let own = node.own_expressions().skip(node.rating.iter().count());
    let mut named: Vec<_> = node.assignment().map(|(variable, _)| variable).into_iter().collect();
    for expr in written.map(|argument| &argument.value).chain(own) {
        expr.variables(|variable, _| named.push(variable));
    }
    if named.is_empty() { text } else { format!("{text}; {}", variables_text(tree, named)) }
}

fn variables_text(tree: &Tree, variables: Vec<VariableId>) -> String {
    let text = |id: VariableId| format!("{}: {}", tree.variables[id].written_name(), tree.variables[id].ty);
    Vec::from_iter(variables.into_iter().map(text).collect::<BTreeSet<_>>()).join(", ")
}

fn progress(facts: &Facts<'_>, id: u32) -> Option<Progress> {
    let of = |holding: &Holding<'_>| {
        if let Holding::Progress(progress, _) = *holding { Some(progress) } else { None }
    };
    facts.activity(id)?.holdings.iter().find_map(of)
}

/// Whether a call only moves text: the subtree has no variable of its own, and knows its caller's by their names.
fn is_seam(model: &Model, tree: &Tree, node: &Node) -> bool {
    let Some(callee) = node.callee().map(|callee| &model.trees[callee]) else { return false };
    callee.variables.iter().enumerate().all(|(position, parameter)| {
        let passed = node.argument(position).and_then(Expr::variable);
        passed.is_some_and(|passed| tree.variables[passed].written_name() == parameter.written_name())
    })
}

fn traits(
    model: &Model,
    tree: &Tree,
    node: &Node,
    approach: &Approach,
    facts: &Facts<'_>,
    id: u32,
) -> String {
    let (activity, info) = (facts.activity(id), node.builtin().map(Builtin::info));
    let (progress, ending) = (progress(facts, id), activity.and_then(|activity| activity.ending));
    let declaration = node.declaration().map(|id| &model.declarations[id]);
    let has_regions = activity.is_some_and(|activity| !activity.children.is_empty());
    let (is_call, is_for) = (node.callee().is_some(), matches!(node.kind, NodeKind::For(..)));
    // A reactive node has regions only while something beneath it lingers.
    let is_plain =
        (is_call || !node.children.is_empty()) && (!has_regions || progress == Some(Progress::Reactive));
    let is_bystander = is_plain && info.is_none_or(|info| info.holds != Holds::History);
    let is_removable = is_plain && !is_for && (!is_call || is_seam(model, tree, node));
    let catches = node.argument(0).and_then(Expr::value) != Some(&Value::Bool(false));
    let is_each = matches!(
        progress,
        Some(Progress::Parallel | Progress::ParallelWithSkips | Progress::Race | Progress::Reactive)
    );
    let is_loop =
        is_for || matches!(node.kind, NodeKind::While) || info.is_some_and(|info| info.pace == Pace::Pauses);
    let is_slow = matches!(ending, Some(Ending::WindDown | Ending::Cleanup))
        || progress == Some(Progress::TryCatch) && catches;
    let all = [
        (Trait::Regions, has_regions),
        (Trait::Call, is_call),
        (Trait::Guarded, approach.arm.is_some_and(ArmKind::has_guard)),
        (Trait::Each, is_each),
        (Trait::Finally, progress == Some(Progress::Finally)),
        (Trait::Latched, approach.arm == Some(ArmKind::If)),
        (Trait::Bystander, is_bystander),
        (
            Trait::Insertable,
            is_removable && is_bystander && !node.builtin().is_some_and(Builtin::needs_clock),
        ),
        (Trait::Lingers, ending.is_some()),
        (Trait::Loops, is_loop),
        (Trait::Point, facts.has_point(id) || matches!(node.kind, NodeKind::Do(_))),
        (Trait::Removable, is_removable),
        (Trait::Slow, is_slow),
        (Trait::Threshold, facts.has_threshold(id)),
        (Trait::Users, declaration.is_some()),
        (Trait::Told, declaration.is_some_and(|declaration| declaration.returns == Returns::Status)),
    ];
    all.into_iter().filter(|(_, holds)| *holds).map(|(fact, _)| char::from(fact as u8)).collect()
}
