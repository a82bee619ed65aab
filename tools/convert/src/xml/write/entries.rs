//! The C++ type of each variable's blackboard entry.
//!
//! The first port that names a variable fixes that type, and the tree is refused if another port has a different
//! one. Built-in nodes have `int`, `unsigned` and `std::string` ports where ours take any number.

use bracetree_compiler::builtin::{Builtin, PortKind};
use bracetree_compiler::model::{Node, NodeKind, Tree, VariableId};
use bracetree_syntax::types::{IntType, Type};
use std::collections::HashMap;

/// The twin of the C++ type of a built-in's port.
pub fn port_type(builtin: Builtin, port: usize) -> Type {
    let kind = builtin.info().ports[port].kind;
    let known = [
        (PortKind::Time, Type::Int(IntType::U32)),
        (PortKind::Flag, Type::Bool),
        (PortKind::Number, Type::F64),
        (PortKind::Rate, Type::F64),
        (PortKind::Comparable, Type::String),
    ];
    known.into_iter().find(|(known, _)| *known == kind).map_or(Type::Int(IntType::I32), |(_, ty)| ty)
}

#[derive(Default)]
pub struct Entries(HashMap<VariableId, Type>);

impl Entries {
    /// A variable that a user's node or another tree sees keeps its own type.
    pub fn new(tree: &Tree, is_called: bool) -> Entries {
        let is_outside = |node: &&Node| matches!(node.kind, NodeKind::Declared(_) | NodeKind::Call(_));
        let arguments = tree.nodes.iter().filter(is_outside).flat_map(|node| &node.arguments);
        let parameters = 0..if is_called { tree.parameters.len() } else { 0 };
        let seen = arguments.filter_map(|argument| argument.value.variable()).chain(parameters);
        Entries(seen.map(|variable| (variable, tree.variables[variable].ty.clone())).collect())
    }

    /// Whether a variable may stand on a port of this type, which is then its entry's.
    pub fn claim(&mut self, variable: VariableId, ty: &Type) -> bool {
        self.0.entry(variable).or_insert_with(|| ty.clone()) == ty
    }
}
