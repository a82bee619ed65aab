//! The ports of built-in nodes.

use bracetree_syntax::ast::Direction;

/// A port of a built-in node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BuiltinPort {
    /// Its name.
    pub name: &'static str,
    /// Its name in BehaviorTree.CPP, where that differs. A time under this name is whole milliseconds.
    pub alias: Option<&'static str>,
    /// What it takes.
    pub kind: PortKind,
    /// Its default, as a literal.
    pub default: Option<&'static str>,
    /// Whether it is newer than its node. A use that leaves it out then gets no argument for it, and so
    /// keeps its fingerprint, its description and its code.
    pub is_addition: bool,
}

/// What a [`BuiltinPort`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PortKind {
    /// Any integer type: a number of rounds, or -1 for ever.
    Rounds,
    /// Any integer type: a number of ticks or of retries.
    Ticks,
    /// Any integer type: a number of children, counted back from all of them if negative.
    Threshold,
    /// Any number type.
    Number,
    /// An `f64` above zero: so many times a second.
    Rate,
    /// An `i32` variable to read and write: the position of a child.
    Position,
    /// A `Duration`.
    Time,
    /// A `bool`.
    Flag,
    /// A `bool` variable to write.
    FlagOutput,
    /// Any type that `==` compares.
    Comparable,
}

impl BuiltinPort {
    /// Whether every use must bind it. Which cases a `Switch` needs depends on its name.
    pub fn is_required(&self) -> bool {
        self.default.is_none() && self.direction() != Direction::Out && !self.name.starts_with("case_")
    }

    /// Its direction.
    pub fn direction(&self) -> Direction {
        if self.kind == PortKind::FlagOutput {
            Direction::Out
        } else if self.kind == PortKind::Position {
            Direction::InOut
        } else {
            Direction::In
        }
    }
}

pub(super) const fn port(name: &'static str, alias: Option<&'static str>, kind: PortKind) -> BuiltinPort {
    BuiltinPort { name, alias, kind, default: None, is_addition: false }
}

pub(super) const fn preset(name: &'static str, kind: PortKind, default: &'static str) -> BuiltinPort {
    BuiltinPort { name, alias: None, kind, default: Some(default), is_addition: false }
}

pub(super) const fn addition(name: &'static str, kind: PortKind, default: &'static str) -> BuiltinPort {
    BuiltinPort { is_addition: true, ..preset(name, kind, default) }
}
