//! Cuts a model with mistakes down to one that expands cleanly, so that the user's own code still resolves.

use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{Expr, ExprKind, Model, NodeKind, Tree};
use bracetree_compiler::names::usable;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::types::Type;
use std::collections::HashSet;

/// The names taken in one Rust scope. Of two things with one name, the first is kept.
#[derive(Default)]
struct Taken(HashSet<String>);

impl Taken {
    fn claim(&mut self, name: &str) -> bool {
        self.0.insert(usable(name))
    }
}

pub fn repair(model: &mut Model) {
    let (mut types, mut methods) = (Taken::default(), Taken::default());
    types.claim(model.api.trait_name());
    model.enums.retain(|known| types.claim(&known.name.text) && !known.variants.is_empty());
    for known in &mut model.enums {
        let mut variants = Taken::default();
        known.variants.retain(|variant| variants.claim(&variant.name.text));
    }
    model.declarations.retain(|node| {
        methods.claim(&node.method_name())
            && (node.returns != Returns::Status || methods.claim(&node.halt_method_name()))
            && (!node.takes_ports() || types.claim(&node.ports_name()))
    });
    for node in &mut model.declarations {
        let mut fields = Taken::default();
        node.ports.retain(|port| fields.claim(&port.name.text));
        for port in &mut node.ports {
            port.default.take_if(|default| is_error(default));
        }
    }
    for tree in &mut model.trees {
        tree.exported = tree.exported
            && ["", "State", "Blackboard"].iter().all(|end| types.claim(&(tree.type_name() + end)));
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
