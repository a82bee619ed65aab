//! What stands inside each form. Code that only looks through a tree uses these, and names no forms.

use super::expr::{Expr, ExprKind, Pattern};
use super::ids::VariableId;
use super::node::{Node, NodeKind, Update};
use super::program::Model;
use bracetree_syntax::ast::Direction;
use bracetree_syntax::source::Span;

impl Node {
    /// Its rating, and the expressions that its kind holds.
    pub fn own_expressions(&self) -> impl Iterator<Item = &Expr> {
        let (first, second): (Option<&Expr>, Option<&Expr>) = match &self.kind {
            NodeKind::Condition(value)
            | NodeKind::Assign(_, value)
            | NodeKind::For(_, value)
            | NodeKind::Match(value, _)
            | NodeKind::Let(value, _) => (Some(value), None),
            NodeKind::Update(update) => match &**update {
                Update::Unset(_) => (None, None),
                Update::Optional(_, value) => (Some(value), None),
                Update::Field(place, value) => (Some(place), Some(value)),
            },
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::Select(_)
            | NodeKind::Do(_)
            | NodeKind::Error => (None, None),
        };
        self.rating
            .as_deref()
            .into_iter()
            .chain(first)
            .chain(second)
            .chain(self.patterns().iter().flat_map(Pattern::values))
    }

    /// The patterns of a `match`'s arms, or that of a `let`.
    pub fn patterns(&self) -> &[Pattern] {
        match &self.kind {
            NodeKind::Match(_, patterns) => patterns,
            NodeKind::Let(_, pattern) => std::slice::from_ref(pattern),
            NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Update(_)
            | NodeKind::Do(_)
            | NodeKind::Error => &[],
        }
    }

    /// Its own expressions, and then what is bound to its ports.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        self.own_expressions().chain(self.arguments.iter().map(|argument| &argument.value))
    }

    /// The variable that it sets other than through a port, and the expression that the value comes from.
    pub fn assignment(&self) -> Option<(VariableId, &Expr)> {
        match &self.kind {
            NodeKind::Assign(variable, value) | NodeKind::For(variable, value) => Some((*variable, value)),
            NodeKind::Update(update) => match &**update {
                Update::Optional(variable, value) => Some((*variable, value)),
                Update::Unset(_) | Update::Field(..) => None,
            },
            NodeKind::Let(..)
            | NodeKind::Declared(_)
            | NodeKind::Builtin(_)
            | NodeKind::Call(_)
            | NodeKind::If
            | NodeKind::While
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Condition(_)
            | NodeKind::Do(_)
            | NodeKind::Error => None,
        }
    }
}

impl Model {
    /// What a node has bound to ports of these directions.
    pub fn bound<'n>(&self, node: &'n Node, directions: &[Direction]) -> impl Iterator<Item = &'n Expr> {
        (node.arguments.iter())
            .filter(|argument| {
                self.port_of(node, argument.port).is_some_and(|(_, way)| directions.contains(&way))
            })
            .map(|argument| &argument.value)
    }

    /// The expressions that a node itself reads.
    pub fn reads<'n>(&self, node: &'n Node) -> impl Iterator<Item = &'n Expr> {
        node.own_expressions().chain(self.bound(node, &[Direction::In, Direction::InOut]))
    }

    /// The variables that a node itself may write, and where.
    pub fn writes(&self, node: &Node) -> impl Iterator<Item = (VariableId, Span)> {
        let bound = self.bound(node, &[Direction::Out, Direction::InOut]);
        let updated = if let NodeKind::Update(update) = &node.kind {
            update.variable()
        } else {
            node.assignment().map(|(variable, _)| variable)
        };
        let own = updated
            .into_iter()
            .chain(node.patterns().iter().flat_map(Pattern::bound))
            .map(|variable| (variable, node.head));
        bound.filter_map(|value| Some((value.place()?, value.span))).chain(own)
    }
}

impl Expr {
    /// The expressions directly inside this one, in order.
    pub fn operands(&self) -> impl Iterator<Item = &Expr> {
        let (first, rest): (Option<&Expr>, &[Expr]) = match &self.kind {
            ExprKind::Not(inner)
            | ExprKind::Negate(inner)
            | ExprKind::Milliseconds(inner)
            | ExprKind::Field(_, inner) => (Some(inner), &[]),
            ExprKind::Binary(_, left, right) => (Some(left), std::slice::from_ref(right)),
            ExprKind::Apply(_, operands) | ExprKind::Intrinsic(_, operands) => (None, operands),
            ExprKind::Value(_)
            | ExprKind::Variable(_)
            | ExprKind::Constant(_)
            | ExprKind::Associated(_)
            | ExprKind::Error => (None, &[]),
        };
        first.into_iter().chain(rest)
    }

    /// Calls `visit` on this expression and each one inside it.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.operands().for_each(|operand| operand.walk(visit));
    }

    /// Calls `visit` on each variable in the expression, and its place.
    pub fn variables(&self, mut visit: impl FnMut(VariableId, Span)) {
        self.walk(&mut |part| part.variable().into_iter().for_each(|variable| visit(variable, part.span)));
    }
}

impl Update {
    /// The variable that it changes.
    pub fn variable(&self) -> Option<VariableId> {
        match self {
            Update::Unset(variable) | Update::Optional(variable, _) => Some(*variable),
            Update::Field(place, _) => place.place(),
        }
    }
}

impl Pattern {
    /// The patterns directly inside this one.
    pub fn parts(&self) -> &[Pattern] {
        match self {
            Pattern::Or(parts) | Pattern::Variant(_, parts) => parts,
            Pattern::Some(inner) | Pattern::Set(inner) => std::slice::from_ref(inner),
            Pattern::Any
            | Pattern::Value(_)
            | Pattern::Range(_)
            | Pattern::Bind(_)
            | Pattern::None
            | Pattern::Unset => &[],
        }
    }

    /// What `|` joins, or else the pattern alone.
    pub fn alternatives(&self) -> &[Pattern] {
        if let Pattern::Or(alternatives) = self { alternatives } else { std::slice::from_ref(self) }
    }

    /// The values that it compares with, in order.
    pub fn values(&self) -> Vec<&Expr> {
        match self {
            Pattern::Value(value) => vec![value],
            Pattern::Range(range) => range.low.iter().chain(&range.high).collect(),
            Pattern::Any
            | Pattern::Or(_)
            | Pattern::Bind(_)
            | Pattern::Variant(..)
            | Pattern::Some(_)
            | Pattern::None
            | Pattern::Set(_)
            | Pattern::Unset => self.parts().iter().flat_map(Pattern::values).collect(),
        }
    }

    /// The variables that it sets, once for each place that names one.
    pub fn bound(&self) -> Vec<VariableId> {
        if let Pattern::Bind(variable) = self {
            vec![*variable]
        } else {
            self.parts().iter().flat_map(Pattern::bound).collect()
        }
    }

    /// Whether it matches every value.
    pub fn is_irrefutable(&self) -> bool {
        match self {
            Pattern::Any | Pattern::Bind(_) => true,
            Pattern::Or(alternatives) => alternatives.iter().any(Pattern::is_irrefutable),
            Pattern::Value(_)
            | Pattern::Range(_)
            | Pattern::Variant(..)
            | Pattern::Some(_)
            | Pattern::None
            | Pattern::Set(_)
            | Pattern::Unset => false,
        }
    }

    /// Whether it asks if a variable is set.
    pub fn tests_for_unset(&self) -> bool {
        self.alternatives().iter().any(|one| matches!(one, Pattern::Set(_) | Pattern::Unset))
    }

    /// Whether it is `_`, or values joined by `|`, so that `==` decides it.
    pub fn is_plain(&self) -> bool {
        self.alternatives().iter().all(|one| matches!(one, Pattern::Any | Pattern::Value(_)))
    }
}
