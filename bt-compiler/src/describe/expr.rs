//! Expressions, with only the parentheses and suffixes that they need.

use crate::model::{Expr, ExprKind, Model, Tree};
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::{IntType, Type, Value};

/// Whether what stands around an expression gives it its type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Typed,
    Untyped,
}

impl Model {
    /// An expression, as it is written where its type is known.
    pub fn expression_text(&self, tree: &Tree, expr: &Expr) -> String {
        self.text_in(tree, expr, Context::Typed)
    }

    pub(super) fn text_in(&self, tree: &Tree, expr: &Expr, context: Context) -> String {
        const UNARY: u8 = u8::MAX;
        let operand = |inner: &Expr, needed: u8, context| {
            let text = self.text_in(tree, inner, context);
            let is_looser =
                matches!(inner.kind, ExprKind::Binary(operator, ..) if operator.precedence() < needed);
            if is_looser { format!("({text})") } else { text }
        };
        match &expr.kind {
            ExprKind::Value(value) if context == Context::Typed => value.to_string(),
            ExprKind::Value(value) => suffixed(value, &expr.ty),
            ExprKind::Variable(variable) => inner_name(&tree.variables[*variable].name.text),
            ExprKind::Constant(constant) => inner_name(&self.constants[*constant].name.text),
            ExprKind::Not(inner) => format!("!{}", operand(inner, UNARY, context)),
            ExprKind::Negate(inner) => format!("-{}", operand(inner, UNARY, context)),
            ExprKind::Milliseconds(count) => format!("1ms * {}", operand(count, UNARY, Context::Untyped)),
            ExprKind::Binary(operator, left, right) => {
                let is_typed = operator.is_arithmetic() && context == Context::Typed || has_name(right);
                let (level, context) =
                    (operator.precedence(), if is_typed { Context::Typed } else { Context::Untyped });
                let left = operand(left, level + u8::from(operator.is_comparison()), context);
                format!("{left} {} {}", operator.symbol(), operand(right, level + 1, Context::Typed))
            }
            ExprKind::Error => "?".to_owned(),
        }
    }
}

/// Whether a variable or a constant gives an expression its type.
fn has_name(expr: &Expr) -> bool {
    expr.variable().is_some() || expr.is_fixed() && expr.value().is_none() || expr.operands().any(has_name)
}

/// A literal that has its type where no port gives it one.
fn suffixed(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Array(values), Type::Array(element, _)) => {
            let texts: Vec<_> = values.iter().map(|value| suffixed(value, element)).collect();
            format!("[{}]", texts.join(", "))
        }
        (_, Type::Int(IntType::I32)) => value.to_string(),
        (_, Type::Int(_) | Type::F32) => format!("{value}{ty}"),
        _ => value.to_string(),
    }
}
