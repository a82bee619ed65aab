//! What the ports of built-in nodes take.

use bracetree_compiler::builtin::{Builtin, BuiltinPort, PortKind};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::types::{IntType, Type};

fn find(node: &str, port: &str) -> Option<&'static BuiltinPort> {
    Builtin::named(node)?.info().ports.iter().find(|known| known.name == port || known.alias == Some(port))
}

/// The type in which a literal is written on a built-in's port.
pub fn builtin_type(node: &str, port: &str) -> Type {
    match find(node, port) {
        Some(known) if known.kind == PortKind::Time && known.name == port => Type::Duration,
        Some(known) if matches!(known.kind, PortKind::Flag | PortKind::FlagOutput) => Type::Bool,
        Some(known) if matches!(known.kind, PortKind::Number | PortKind::Rate) => Type::F64,
        Some(known) if known.kind == PortKind::Position => Type::Int(IntType::I32),
        _ => Type::Int(IntType::I64),
    }
}

/// Whether a variable on the port must have just that type, and not any type of number.
pub fn has_exact_type(node: &str, port: &str) -> bool {
    find(node, port).is_some_and(|known| matches!(known.kind, PortKind::Rate | PortKind::Position))
}

pub fn builtin_direction(node: &str, port: &str) -> Direction {
    find(node, port).map_or(Direction::In, BuiltinPort::direction)
}
