//! How many children fit on a pin.

use crate::shape::{Entry, Slot};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::Model;
use bracetree_syntax::ast::NodeKind;

/// The most children that a pin takes, if there is a limit.
pub fn capacity(entry: &Entry, slot: Slot, model: &Model) -> Option<usize> {
    match (slot, entry.kind()) {
        (Slot::Root(_) | Slot::Operand(_), _) => Some(1),
        (_, Some(NodeKind::BareIf(_))) => Some(3),
        (_, Some(NodeKind::Use(used))) => {
            let name = used.path.text();
            let declared = model.declarations.iter().find(|node| node.name.text == name && !node.inferred);
            match (declared, Builtin::named(&name)) {
                (Some(node), _) => node.children.map_or(Some(0), |arity| arity.max),
                (None, Some(builtin)) if model.tree_named(&name).is_none() => builtin.info().children.max,
                _ => used.block.is_none().then_some(0),
            }
        }
        _ => None,
    }
}
