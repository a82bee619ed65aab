//! Cuts a model with mistakes down to one that expands cleanly, so that the user's own code still resolves.

use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Expr, ExprKind, Model, NodeKind, OperationKind, Tree, set_of_file};
use bracetree_compiler::names::identity;
use bracetree_syntax::ast::Name;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashSet;

/// The names taken in one Rust scope. Of two things with one name, the first is kept.
#[derive(Default)]
struct Taken(HashSet<String>);

impl Taken {
    fn claim(&mut self, name: &str) -> bool {
        self.0.insert(identity(name))
    }
}

pub fn repair(checked: &mut Checked) {
    let errors: Vec<_> =
        checked.diagnostics.iter().filter(|found| found.is_error()).map(|found| found.span).collect();
    drop_collisions(&mut checked.model);
    drop_refused_rust(&mut checked.model, &errors);
}

/// Leaves out the pieces of Rust that have an error. A type without a place is generated as an unknown one.
fn drop_refused_rust(model: &mut Model, errors: &[Span]) {
    let is_refused = |place: Span| errors.iter().any(|&error| place.contains(error));
    model.written_types.retain(|_, place| !is_refused(*place));
    model.api.visibility.take_if(|place| is_refused(*place));
    model.api.supertraits.take_if(|place| is_refused(*place));
    model.api.reused.take_if(|path| errors.contains(&path.span) && path.single().is_none());
    let of_trees = model.trees.iter_mut().map(|tree| (&mut tree.derives, &mut tree.passed_on));
    let of_enums = model.enums.iter_mut().map(|known| (&mut known.derives, &mut known.passed_on));
    for (derives, passed_on) in of_trees.chain(of_enums) {
        passed_on.retain(|attribute| !is_refused(attribute.tokens));
        // The others may need the one that is refused, or fail as it does.
        if derives.iter().any(|derive| is_refused(derive.path.span)) {
            derives.retain(|derive| matches!(derive.name(), "Clone" | "Debug" | "PartialEq"));
            passed_on.clear();
        }
    }
}

fn drop_collisions(model: &mut Model) {
    let (mut types, mut methods) =
        (Taken(model.foreign_type_names().into_keys().collect()), Taken::default());
    if !types.claim(model.api.trait_name()) && model.api.reused.is_none() {
        model.api.name = None;
    }
    let is_of_set = |name: &Name| set_of_file(&model.sets, name.span.file).is_some();
    model.enums.retain(|known| {
        (is_of_set(&known.name) || types.claim(&known.name.text)) && !known.variants.is_empty()
    });
    for known in &mut model.enums {
        let mut variants = Taken::default();
        known.variants.retain(|variant| variants.claim(&variant.name.text));
    }
    model.declarations.retain(|node| {
        is_of_set(&node.name)
            || node.method_names().iter().all(|name| methods.claim(name))
                && (!node.takes_ports() || types.claim(&node.ports_name()))
    });
    // Operations keep their numbers, so a query whose name is taken only ceases to be one.
    for query in model.operations.iter_mut().filter(|query| query.kind == OperationKind::Query) {
        if !is_of_set(&query.name) && !methods.claim(&query.method_name()) {
            query.kind = OperationKind::Function;
        }
    }
    for node in &mut model.declarations {
        let mut fields = Taken::default();
        fields.claim("__lifetime");
        node.ports.retain(|port| fields.claim(&port.name.text));
        for port in &mut node.ports {
            port.default.take_if(|default| is_error(default));
        }
    }
    for tree in &mut model.trees {
        tree.exported = tree.exported && tree.type_names().iter().all(|name| types.claim(name));
        empty(tree);
    }
}

fn is_error(value: &Expr) -> bool {
    matches!(value.kind, ExprKind::Error) || !value.ty.is_known()
}

/// Leaves a tree its variables, and a root that fails.
fn empty(tree: &mut Tree) {
    let mut fields = Taken::default();
    tree.parameters.clear();
    tree.variables.retain(|variable| fields.claim(&variable.name.text));
    for variable in &mut tree.variables {
        if variable.initial.take_if(|initial| is_error(initial) || initial.ty != variable.ty).is_some() {
            variable.ty = Type::Unknown;
        }
    }
    tree.nodes.truncate(1);
    for root in &mut tree.nodes {
        (root.kind, root.size, root.rating) = (NodeKind::Builtin(Builtin::AlwaysFailure), 1, None);
        root.children.clear();
        root.arguments.clear();
    }
}
