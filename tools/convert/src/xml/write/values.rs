//! Values as attributes and expressions as scripts.

use super::Writer;
use super::markup::is_writable;
use crate::report::quoted;

use bracetree_compiler::model::{Expr, ExprKind, Intrinsic, Tree};
use bracetree_syntax::ast::{BitOperator, Infix, Operator};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type, Value};

impl Writer<'_> {
    pub fn text(&mut self, text: &str, span: Span) -> String {
        if let Some(c) = text.chars().find(|&c| !is_writable(c)) {
            self.report.error(span, format!("XML cannot hold the character {c:?}"));
        }
        text.to_owned()
    }

    fn plain(&mut self, value: &Value, ty: &Type, span: Span) -> String {
        match value {
            Value::String(text) => self.text(text, span),

            Value::Duration(time) => {
                if time.subsec_nanos() % 1_000_000 != 0 {
                    self.refuse(span, "a time that is not whole milliseconds");
                }
                time.as_millis().to_string()
            }
            Value::Variant(variant) => {
                let (of, name) = (&variant.of, &variant.name);
                self.report.warn(span, format!("the variants of `{of}` are written as strings"));
                name.clone()
            }
            Value::Array(values) => {
                let element = ty.element().unwrap_or(ty);
                let parts: Vec<_> = values.iter().map(|value| self.plain(value, element, span)).collect();
                if parts.iter().any(|part| part.contains(';')) {
                    self.refuse(span, "an array of arrays, or of strings with `;`");
                }
                parts.join(";")
            }
            Value::Bool(_) | Value::Signed(_) | Value::Unsigned(_) | Value::F32(_) | Value::Float(_) => {
                value.to_string()
            }
        }
    }

    /// The attribute for a literal or a variable. Anything else needs a script.
    pub fn attribute(&mut self, tree: &Tree, expr: &Expr) -> Option<String> {
        match &expr.kind {
            ExprKind::Variable(variable) => Some(format!("{{{}}}", tree.variables[*variable].name.text)),
            ExprKind::Milliseconds(count) => self.attribute(tree, count),
            // A text such as `{x}` would be read as a variable.
            ExprKind::Value(value) => Some(self.plain(value, &expr.ty, expr.span))
                .filter(|text| !(text.trim().ends_with('}') || text == "=")),
            ExprKind::Constant(_)
            | ExprKind::Not(_)
            | ExprKind::Negate(_)
            | ExprKind::Binary(..)
            | ExprKind::Associated(_)
            | ExprKind::Field(..)
            | ExprKind::Apply(..)
            | ExprKind::Intrinsic(..)
            | ExprKind::Error => None,
        }
    }

    pub fn script(&mut self, tree: &Tree, expr: &Expr) -> String {
        let span = expr.span;
        match &expr.kind {
            ExprKind::Variable(variable) => self.script_name(tree, *variable, span),
            ExprKind::Milliseconds(count) => self.script(tree, count),
            _ if expr.ty == Type::Duration => self.refuse(span, "a `Duration` in an expression"),
            ExprKind::Value(value @ (Value::String(_) | Value::Variant { .. } | Value::Array(_))) => {
                let text = self.plain(value, &expr.ty, span);
                if !text.is_ascii() || text.contains(char::is_control) {
                    self.report
                        .warn(span, "BehaviorTree.CPP 4.8 reads only printable ASCII in a script's strings");
                }
                match ['\'', '"'].into_iter().find(|&quote| !text.contains(quote)) {
                    Some(quote) => {
                        if quote == '"' {
                            self.report
                                .warn(span, "BehaviorTree.CPP 4.10 reads no string with a `'` in a script");
                        }
                        format!("{quote}{text}{quote}")
                    }
                    None => self.refuse(span, "a string with both kinds of quote in an expression"),
                }
            }
            ExprKind::Value(value) => self.plain(value, &expr.ty, span),
            ExprKind::Constant(id) => {
                let name = quoted(&self.model.constants[*id].name.text);
                self.refuse(span, &format!("the Rust constant {name}"))
            }
            ExprKind::Not(inner) => format!("!{}", self.operand(tree, inner)),
            ExprKind::Negate(inner) => format!("-{}", self.operand(tree, inner)),
            ExprKind::Binary(Operator::Remainder, ..) => self.refuse(span, "`%`"),
            ExprKind::Binary(operator, left, right) => {
                let is_order =
                    operator.is_comparison() && !matches!(operator, Operator::Equal | Operator::NotEqual);
                if matches!(left.ty, Type::Enum(_)) && is_order {
                    self.refuse(span, "the order of an enum's variants");
                } else if matches!(left.ty, Type::Int(_)) && *operator == Operator::Divide {
                    self.refuse(span, "division of whole numbers, which drops the fraction,");
                } else if matches!(left.ty, Type::F32 | Type::F64) && operator.is_comparison() && !is_order {
                    self.report.warn(span, "BehaviorTree.CPP allows a small error when it compares floats");
                }
                let is_chain = matches!(left.kind, ExprKind::Binary(same, ..) if same == *operator && !same.is_comparison());
                let left = if is_chain { self.script(tree, left) } else { self.side(tree, left, *operator) };
                format!("{left} {} {}", operator.symbol(), self.side(tree, right, *operator))
            }
            ExprKind::Intrinsic(intrinsic, operands) => self.intrinsic(tree, expr, *intrinsic, operands),
            ExprKind::Associated(_) | ExprKind::Field(..) | ExprKind::Apply(..) => {
                self.refuse(span, &quoted(&self.model.expression_text(tree, expr)))
            }
            ExprKind::Error => String::new(),
        }
    }

    fn intrinsic(&mut self, tree: &Tree, expr: &Expr, intrinsic: Intrinsic, operands: &[Expr]) -> String {
        let mut joined = |symbol: &str| {
            let sides: Vec<_> = operands.iter().map(|side| self.operand(tree, side)).collect();
            format!("({})", sides.join(&format!(" {symbol} ")))
        };
        // A script computes with doubles, so only a cast to one changes nothing.
        let is_widening = |from: &Type| {
            expr.ty == Type::F64 || expr.ty == Type::Int(IntType::I64) && matches!(from, Type::Int(_))
        };
        match (intrinsic, operands) {
            (Intrinsic::Bits(operator @ (BitOperator::And | BitOperator::Or | BitOperator::Xor)), _) => {
                joined(Infix::Bits(operator).symbol())
            }
            (Intrinsic::Join, _) => joined(".."),
            (Intrinsic::Cast, [inner]) if is_widening(&inner.ty) => self.operand(tree, inner),
            _ => self.refuse(expr.span, &quoted(&self.model.expression_text(tree, expr))),
        }
    }

    pub fn script_name(&mut self, tree: &Tree, variable: usize, span: Span) -> String {
        match tree.variables[variable].name.text.as_str() {
            name @ ("true" | "false") => self.refuse(span, &format!("a variable named `{name}`")),
            name => {
                self.unreadable.extend((!name.is_ascii()).then_some((self.tree, variable)));
                name.to_owned()
            }
        }
    }

    /// Versions of BehaviorTree.CPP disagree on how `&&`, `||` and `!` bind, so those get parentheses.
    fn side(&mut self, tree: &Tree, side: &Expr, outer: Operator) -> String {
        let ExprKind::Binary(inner, ..) = side.kind else { return self.script(tree, side) };
        let is_clear = inner != Operator::And && inner.precedence() > outer.precedence();
        if is_clear { self.script(tree, side) } else { self.operand(tree, side) }
    }

    fn operand(&mut self, tree: &Tree, expr: &Expr) -> String {
        let text = self.script(tree, expr);
        let is_atom =
            matches!(expr.kind, ExprKind::Variable(_) | ExprKind::Value(_) | ExprKind::Intrinsic(..))
                && !text.starts_with('-');
        if is_atom { text } else { format!("({text})") }
    }
}
