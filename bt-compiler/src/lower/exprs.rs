//! Expressions, with the frame's variables and the constants' values filled in.

use super::Frame;
use crate::ir::{Applied, Expr, ExprKind, Place};
use crate::model::{self, Intrinsic, OperationId};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

impl<'m> Frame<'m> {
    pub fn expr(&self, expr: &'m model::Expr) -> Expr<'m> {
        let inner = |inner| Box::new(self.expr(inner));
        let kind = match &expr.kind {
            model::ExprKind::Value(value) => ExprKind::Value(value),
            model::ExprKind::Constant(constant) => self.model.constants[*constant]
                .value
                .as_ref()
                .map_or(ExprKind::Constant(*constant), ExprKind::Value),
            model::ExprKind::Variable(variable) => match self.variables[*variable].place() {
                Some(place) => ExprKind::Variable(Place { span: expr.span, ..place }),
                None => return self.variables[*variable].clone(),
            },
            model::ExprKind::Not(operand) => ExprKind::Not(inner(operand)),
            model::ExprKind::Negate(operand) => ExprKind::Negate(inner(operand)),
            model::ExprKind::Milliseconds(count) => ExprKind::Milliseconds(inner(count)),
            model::ExprKind::Binary(operator, left, right) => {
                ExprKind::Binary(*operator, inner(left), inner(right))
            }
            model::ExprKind::Associated(id) => self.applied(*id, &[], expr.span),
            model::ExprKind::Field(id, of) => self.applied(*id, std::slice::from_ref(of), expr.span),
            model::ExprKind::Apply(id, operands) => self.applied(*id, operands, expr.span),
            model::ExprKind::Intrinsic(Intrinsic::IsSet, operands) => return is_set(self.expr(&operands[0])),
            model::ExprKind::Intrinsic(intrinsic, operands) => {
                ExprKind::Intrinsic(*intrinsic, self.exprs(operands))
            }
            model::ExprKind::Error => unreachable!("a model with errors is not lowered"),
        };
        Expr { kind, ty: &expr.ty }
    }

    fn exprs(&self, exprs: &'m [model::Expr]) -> Box<[Expr<'m>]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn applied(&self, id: OperationId, operands: &'m [model::Expr], span: Span) -> ExprKind<'m> {
        ExprKind::Apply(Box::new(Applied {
            id,
            operation: &self.model.operations[id],
            operands: self.exprs(operands),
            span,
        }))
    }
}

/// A parameter may stand for a literal, which is always set.
pub(super) fn is_set(variable: Expr<'_>) -> Expr<'_> {
    let kind = match variable.place() {
        Some(_) => ExprKind::Intrinsic(Intrinsic::IsSet, Box::new([variable])),
        None => ExprKind::Value(&Value::Bool(true)),
    };
    Expr { kind, ty: &Type::Bool }
}
