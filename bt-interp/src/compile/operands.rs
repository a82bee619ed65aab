//! Values and expressions.

use super::Compiler;
use crate::code::{Address, Expr, Initial, Operand, Source};
use crate::value::{Plain, Scalar};
use bracetree_compiler::ir::{self, ExprKind};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::{Type, Value};
use std::collections::hash_map::Entry;

/// Tells fixed values apart by where they are written, so that the expansions of a subtree share theirs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Origin {
    Literal(*const Value),
    Constant(usize),
    Operation(usize),
    /// `None`, of this type.
    Nothing(*const Type),
}

impl Origin {
    fn of(expr: &ir::Expr<'_>) -> Option<Origin> {
        match expr.kind {
            ExprKind::Value(value) => Some(Origin::Literal(value)),
            ExprKind::Constant(constant) => Some(Origin::Constant(constant)),
            ExprKind::Apply(ref applied) => expr.is_fixed().then_some(Origin::Operation(applied.id)),
            ExprKind::Intrinsic(..) => expr.is_fixed().then_some(Origin::Nothing(expr.ty)),
            ExprKind::Subject
            | ExprKind::IsVariant(..)
            | ExprKind::Part(..)
            | ExprKind::Variable(_)
            | ExprKind::Not(_)
            | ExprKind::Negate(_)
            | ExprKind::Binary(..)
            | ExprKind::Milliseconds(_) => None,
        }
    }
}

/// The value of a literal. `enum_named` gives an enum's place in the program.
pub(crate) fn plain(value: &Value, ty: &Type, enum_named: &dyn Fn(&str) -> u32) -> Plain {
    match value {
        Value::String(text) => Plain::Text(text.clone()),
        Value::Variant(variant) => {
            Plain::Scalar(Scalar::Variant { of: enum_named(&variant.of), index: variant.index as u32 })
        }
        Value::Array(values) => {
            let element = ty.element().unwrap_or(&Type::Unknown);
            Plain::List(values.iter().map(|value| plain(value, element, enum_named)).collect())
        }
        Value::Bool(_)
        | Value::Signed(_)
        | Value::Unsigned(_)
        | Value::F32(_)
        | Value::Float(_)
        | Value::Duration(_) => Plain::Scalar(Scalar::of(value, ty)),
    }
}

impl<'m> Compiler<'_, 'm> {
    pub(super) fn host_type(&mut self, ty: &'m Type) -> Option<u32> {
        let number = self.types.number(ty) as usize;
        if number == self.host_types.len() {
            self.host_types.push(self.catalog.types.get(ty.to_string().as_str()).copied());
        }
        self.host_types[number]
    }

    pub(super) fn place(&mut self, place: &ir::Place<'m>) -> Operand {
        let variable = self.places[place.variable];
        if self.names.list[variable.name as usize] == place.name {
            return variable;
        }
        Operand { name: self.names.number(place.name), ..variable }
    }

    /// A literal or a constant, unless only the host can make it.
    fn literal(&mut self, expr: &ir::Expr<'m>) -> Option<Operand> {
        let (index, origin) = (self.literals.len() as u32, Origin::of(expr)?);
        let index = match (self.literal_indices.entry(origin), &expr.kind) {
            (Entry::Occupied(known), _) => *known.get(),
            (Entry::Vacant(new), ExprKind::Constant(constant)) => {
                self.literals.push(self.catalog.constants[*constant].clone()?);
                *new.insert(index)
            }
            (Entry::Vacant(new), ExprKind::Apply(applied)) => {
                self.literals.push(self.catalog.associated.get(&applied.id)?.clone());
                *new.insert(index)
            }
            (Entry::Vacant(new), _) => {
                self.literals.push(plain(expr.value()?, expr.ty, &|name| self.enums[name]));
                *new.insert(index)
            }
        };
        Some(Operand { at: Address::of_literal(index), ty: None, name: 0 })
    }

    /// A variable, a literal or a constant, where a port can borrow it.
    pub(super) fn operand(&mut self, expr: &ir::Expr<'m>) -> Operand {
        if let Some(place) = expr.place() {
            return self.place(&place);
        }
        let is_host_array = expr.ty.element().is_some() && self.host_type(expr.ty).is_some();
        if let Some(literal) = self.literal(expr).filter(|_| !is_host_array) {
            return literal;
        }
        let slot = *self.borrowed.entry(Origin::of(expr)).or_insert(self.slots);
        let operand = Operand { at: Address::of_slot(slot), ty: self.host_type(expr.ty), name: 0 };
        if slot == self.slots {
            self.slots += 1;
            let initial = self.initial(expr);
            self.initial.push((operand, initial));
        }
        operand
    }

    /// A literal or a constant as what a slot starts with.
    pub(super) fn initial(&mut self, expr: &ir::Expr<'m>) -> Initial {
        if expr.is_rich() && self.literal(expr).is_none() {
            Initial::Rich(self.rich(expr))
        } else {
            Initial::Value(self.source(expr))
        }
    }

    pub(super) fn source(&mut self, expr: &ir::Expr<'m>) -> Source {
        match (self.literal(expr), &expr.kind) {
            (Some(literal), _) => Source::Copy(literal),
            (_, ExprKind::Constant(constant)) => Source::Constant(*constant),
            (_, ExprKind::Variable(place)) => Source::Copy(self.place(place)),
            _ => Source::Compute(self.expr(expr)),
        }
    }

    pub(super) fn expr(&mut self, expr: &ir::Expr<'m>) -> Expr {
        match &expr.kind {
            ExprKind::Not(inner) => Expr::Not(Box::new(self.expr(inner))),
            ExprKind::Negate(inner) => Expr::Negate(Box::new(self.expr(inner))),
            ExprKind::Milliseconds(inner) => Expr::Milliseconds(Box::new(self.expr(inner))),
            ExprKind::Binary(_, left, _) if *left.ty == Type::String && expr.is_rich() => self.asking(expr),
            ExprKind::Apply(_)
            | ExprKind::Intrinsic(..)
            | ExprKind::Subject
            | ExprKind::IsVariant(..)
            | ExprKind::Part(..) => self.asking(expr),
            ExprKind::Binary(operator, left, right) => self.binary(*operator, left, right),
            ExprKind::Value(_) | ExprKind::Constant(_) | ExprKind::Variable(_) => {
                let operand = self.operand(expr);
                self.read(operand)
            }
        }
    }

    pub(super) fn read(&self, operand: Operand) -> Expr {
        match self.literals.get(operand.at.literal()) {
            Some(Plain::Scalar(scalar)) => Expr::Scalar(*scalar),
            _ => Expr::Read(operand),
        }
    }

    fn asking(&mut self, expr: &ir::Expr<'m>) -> Expr {
        self.asks = true;
        Expr::Rich(Box::new(self.rich(expr)))
    }

    fn binary(&mut self, operator: Operator, left: &ir::Expr<'m>, right: &ir::Expr<'m>) -> Expr {
        match [self.expr(left), self.expr(right)] {
            [Expr::Read(a), Expr::Read(b)]
                if operator.is_comparison() && matches!(left.ty, Type::String | Type::Unknown) =>
            {
                Expr::CompareText(operator, a, b)
            }
            sides => Expr::binary(operator, sides),
        }
    }
}
