//! What is known of a node from its name alone, since the model has nothing on unconnected ones.

use crate::shape::{Entry, Slot};
use bracetree_compiler::builtin::{Builtin, BuiltinInfo, BuiltinPort, PortKind};
use bracetree_compiler::model::{Declaration, Model};
use bracetree_syntax::ast::NodeKind;

#[derive(Clone, Copy)]
pub enum Known<'a> {
    Declared(&'a Declaration),
    Builtin(&'static BuiltinInfo),
    /// A subtree, one of the language's forms, or an unknown node.
    Other,
}

impl<'a> Known<'a> {
    pub fn of(entry: &Entry, model: &'a Model) -> Self {
        let Some(NodeKind::Use(used)) = entry.kind() else { return Known::Other };
        let name = used.path.text();
        let declared = model.declarations.iter().find(|node| node.name.text == name && !node.inferred);
        match (declared, Builtin::named(&name)) {
            (Some(node), _) => Known::Declared(node),
            (None, Some(builtin)) if model.tree_named(&name).is_none() => Known::Builtin(builtin.info()),
            _ => Known::Other,
        }
    }

    pub fn builtin(self) -> Option<&'static BuiltinInfo> {
        if let Known::Builtin(info) = self { Some(info) } else { None }
    }

    /// Whether it is certain to have no such port.
    pub fn lacks(self, name: &str) -> bool {
        match self {
            Known::Declared(node) => node.ports.iter().all(|port| port.name.text != name),
            Known::Builtin(info) => {
                info.ports.iter().all(|port| port.name != name && port.alias != Some(name))
            }
            Known::Other => false,
        }
    }
}

/// The most children that a pin takes, if there is a limit.
pub fn capacity(entry: &Entry, slot: Slot, model: &Model) -> Option<usize> {
    match (slot, entry.kind()) {
        (Slot::Root(_) | Slot::Operand(_), _) => Some(1),
        (_, Some(NodeKind::BareIf(_))) => Some(3),
        (_, Some(NodeKind::Use(used))) => match Known::of(entry, model) {
            Known::Declared(node) => node.children.map_or(Some(0), |arity| arity.max),
            Known::Builtin(info) => info.children.max,
            Known::Other => used.block.is_none().then_some(0),
        },
        _ => None,
    }
}

/// A value for a port that needs one, so that a new node is valid at once.
pub fn starting_value(port: &BuiltinPort) -> Option<&'static str> {
    match port.kind {
        _ if port.default.is_some() => None,
        PortKind::Time => Some("1s"),
        PortKind::Rounds | PortKind::Ticks => Some("3"),
        PortKind::Flag => Some("true"),
        PortKind::Position => Some("step"),
        PortKind::Threshold
        | PortKind::Number
        | PortKind::Rate
        | PortKind::FlagOutput
        | PortKind::Comparable => None,
    }
}
