//! Applies the runtime's rule for edits to each place where the old tree can be left running.

use super::record::Effect;
use crate::failure::Failure;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Declaration, TreeId};
use bracetree_compiler::outline::{Outline, outline};
use bracetree_runtime::edit::engine::{Matching, Position, Route, Shape};
use bracetree_runtime::edit::{Loss, Lost, Reason, Report};
use bracetree_runtime::engine::outline::Trait;
use bracetree_runtime::{Description, Node, NodeId};
use bracetree_syntax::ast::Returns;
use std::collections::BTreeMap;
use std::sync::Arc;

/// One tree of one file.
pub struct Version<'a> {
    program: &'a Checked,
    shape: Arc<Shape>,
    described: Outline,
}

impl<'a> Version<'a> {
    pub fn of(program: &'a Checked, root: TreeId) -> Result<Self, Failure> {
        let Checked { model, sources, .. } = program;
        let too_large =
            |_| Failure::Fault(format!("`{}` is too large to be outlined", model.trees[root].path));
        let shape = Arc::new(Shape::parse(&crate::outline::text(model, root)).map_err(too_large)?);
        let described =
            outline(model, root, |span| (sources[span.file].name().to_owned(), sources.position(span)));
        Ok(Version { program, shape, described })
    }

    fn node(&self, id: NodeId) -> Node<'_> {
        let Outline { rows, text, fingerprint, revision } = &self.described;
        Description::from_outline(rows, text, *fingerprint, *revision)
            .node(id)
            .expect("an outline has its tree's ids")
    }

    /// Whether a halt can reach a node of this name with a state of this type.
    fn declares(&self, name: &str, state: Option<&str>) -> bool {
        let is_it = |node: &Declaration| {
            node.name.text == name
                && node.returns == Returns::Status
                && node.state.as_ref().map(ToString::to_string).as_deref() == state
        };
        self.program.model.declarations.iter().any(is_it)
    }
}

/// How many running places the old tree has, and the effects.
pub fn of(old: &Version<'_>, new: &Version<'_>) -> (usize, Vec<Effect>) {
    let (matching, shape) = (Matching::new(old.shape.clone(), new.shape.clone()), &*old.shape);
    let is_place = |&node: &u32| {
        shape.is(node, Trait::Point) && (!shape.is(node, Trait::Regions) || shape.is(node, Trait::Users))
    };
    let places: Vec<_> = (0..shape.node_count()).filter(is_place).collect();
    let (mut effects, mut losses) = (Vec::new(), BTreeMap::new());
    let mut note = |report: &Report| {
        losses
            .extend(report.lost().iter().map(|lost| ((lost.node(), lost.to_string()), loss(old, lost, ""))));
    };
    note(&matching.report(&Route::default()));
    for &node in &places {
        let from = Position { innermost: vec![node], starting: Vec::new() };
        let route = matching.route(&from);
        let mut report = matching.report_of_run(&route);
        let in_save = route.stops_all.then(|| matching.route_for_halt(&from));
        for halted in in_save.as_ref().unwrap_or(&route).halted(shape) {
            let state = shape.value_named(Some(halted), "state").map(|state| state.ty());
            match (shape.is(halted, Trait::Told), shape.is(halted, Trait::Slow)) {
                (true, _) if !new.declares(shape.name_of(halted), state) => {
                    report.add_lost(shape, Some(halted), Loss::Halt, "")
                }
                (true, true) => report.add_lost(shape, Some(halted), Loss::WindDown, ""),
                (false, true) => report.add_lost(shape, Some(halted), Loss::Cleanup, ""),
                (_, false) => {}
            }
        }
        note(&report);
        effects.extend(interruption(old, new, &report, route.stops_all));
    }
    effects.extend(losses.into_values());
    for (held, heir) in shape.values().filter_map(|held| Some((held, matching.heir(held)?))) {
        let gone: Vec<_> =
            held.variants().filter(|&variant| heir.variants().all(|kept| kept != variant)).collect();
        if !gone.is_empty() {
            let mut report = Report::default();
            report.add_lost_value(shape, held);
            effects.push(loss(old, &report.lost()[0], &format!(", if it is {}", gone.join(" or "))));
        }
    }
    (places.len(), effects)
}

/// What happens at one place, whose node is the first to be halted.
fn interruption(old: &Version<'_>, new: &Version<'_>, report: &Report, stops_all: bool) -> Option<Effect> {
    let halted = report.halted().first()?;
    let cause = report
        .halted()
        .iter()
        .find(|cause| !matches!(cause.reason(), Reason::Branch | Reason::Stop))
        .unwrap_or(halted);
    let (node, restarts) = (old.node(halted.node()), report.restarted().next().map(|id| new.node(id)));
    let why = if cause == halted { format!(": {}", cause.reason()) } else { format!(" with {cause}") };
    let then = match restarts {
        _ if stops_all => "; the whole tree stops, and starts again".to_owned(),
        Some(restarts) => format!("; {restarts} at {} starts again", restarts.position()),
        None => String::new(),
    };
    let reason = match cause.reason() {
        Reason::Gone => "gone",
        Reason::Changed => "changed",
        Reason::Steps => "steps",
        _ => "branch",
    };
    let (message, cause) = (format!("{node} is halted{why}{then}"), old.node(cause.node()).into());
    Some(Effect::Interrupted {
        node: node.into(),
        reason,
        cause,
        restarts: restarts.map(Into::into),
        stops_all,
        message,
    })
}

fn loss(old: &Version<'_>, lost: &Lost, condition: &str) -> Effect {
    let (kind, condition) = match lost.kind() {
        Loss::Variable => ("variable", condition),
        Loss::Memory => ("memory", ""),
        Loss::Halt => ("halt", " in a save"),
        Loss::WindDown => ("wind_down", " in a save, after one step"),
        Loss::Cleanup => ("cleanup", " in a save"),
        _ => ("progress", ""),
    };
    let (name, node) = (lost.name().to_owned(), lost.node().map(|id| old.node(id).into()));
    Effect::Lost { kind, name, node, message: format!("{lost} is lost{condition}") }
}
