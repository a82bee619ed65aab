//! Making typed expressions from what was inferred, and reporting what does not fit.

use super::Checker;
use super::literals::{self, is_millisecond, natural_type, signed};
use super::scope::{Scope, ValueName};
use crate::model::{Expr, ExprKind, Symbol};
use bracetree_syntax::ast::{self, Literal, Name, Operator};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type, Value};

impl Checker<'_> {
    /// Types the value on a port, where a string is converted to a number, a bool or a variant.
    pub(super) fn port_value(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type, port: &str) -> Expr {
        if let ast::ExprKind::Literal(Literal::String(text)) = &expr.kind {
            if wanted.is_scalar() {
                let value = literals::convert(text, wanted, self.enum_of(wanted), expr.span);
                return self.value(value, wanted, expr.span);
            } else if self.may_be_lost_enum(wanted) {
                return Expr::error(expr.span);
            }
        }
        self.typed_for(scope, expr, wanted, Some(port))
    }

    pub(super) fn default_value(&mut self, expr: &ast::Expr, ty: &Type, port: &Name) -> Expr {
        let value = self.port_value(None, expr, ty, &port.text);
        self.fixed(value, "a default")
    }

    pub(super) fn fixed(&mut self, value: Expr, what: &str) -> Expr {
        if value.is_fixed() || value.is_error() {
            return value;
        }
        self.report.error(value.span, format!("{what} must be a literal or a constant"));
        Expr::error(value.span)
    }

    pub(super) fn typed(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type) -> Expr {
        self.typed_for(scope, expr, wanted, None)
    }

    fn typed_for(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type, port: Option<&str>) -> Expr {
        let wanted = if *wanted == Type::DynDebug { &Type::Unknown } else { wanted };
        let typed = self.expression(scope, expr.ungrouped(), wanted);
        if typed.ty.agrees_with(wanted) { typed } else { self.mismatch(scope, &typed, wanted, port) }
    }

    fn mismatch(&mut self, scope: Scope, found: &Expr, wanted: &Type, port: Option<&str>) -> Expr {
        let expected =
            port.map_or_else(|| format!("expected `{wanted}`"), |port| format!("`{port}` takes `{wanted}`"));
        let mut diagnostic =
            Diagnostic::error(found.span, format!("mismatched types: {expected}, found `{}`", found.ty));
        if let (Some(tree), Some(variable)) = (scope, found.variable()) {
            let name = &self.model.trees[tree].variables[variable].name.text;
            diagnostic.message = format!("mismatched types: {expected}, but `{name}` is `{}`", found.ty);
            if let Some(span) = self.trees[tree].typed_at[variable].filter(|span| *span != found.span) {
                diagnostic = diagnostic.related(span, format!("`{name}` gets its type here"));
            }
            self.trees[tree].maybe_written.push(variable);
        }
        self.report.push(diagnostic);
        Expr::error(found.span)
    }

    fn value(&mut self, value: Result<Value, Diagnostic>, ty: &Type, span: Span) -> Expr {
        match value {
            Ok(value) => Expr { kind: ExprKind::Value(value), ty: ty.clone(), span },
            Err(diagnostic) => self.refuse(diagnostic),
        }
    }

    fn refuse(&mut self, diagnostic: Diagnostic) -> Expr {
        let span = diagnostic.span;
        self.report.push(diagnostic);
        Expr::error(span)
    }

    /// `wanted` guides the literals; the caller compares it with the result.
    fn expression(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type) -> Expr {
        let span = expr.span;
        if let Some((literal, negative)) = signed(expr) {
            let ty = if wanted.is_known() { wanted.clone() } else { natural_type(literal) };
            let value = literals::exactly(literal, negative, &ty, span)
                .map_err(|error| self.unquoted(error, literal, &ty));
            return self.value(value, &ty, span);
        }
        match &expr.kind {
            ast::ExprKind::Path(path) => self.path(scope, path),
            ast::ExprKind::Array(elements) => {
                let own = (*wanted == Type::Unknown).then(|| self.inferred(scope, expr, wanted));
                self.array(scope, elements, own.as_ref().map_or(wanted, |[own, _]| own), span)
            }
            ast::ExprKind::Not(inner) => Expr {
                kind: ExprKind::Not(Box::new(self.typed(scope, inner, &Type::Bool))),
                ty: Type::Bool,
                span,
            },
            ast::ExprKind::Negate(inner) => self.negation(scope, inner, wanted, span),
            ast::ExprKind::Binary(operator, left, right) => {
                let types = if operator.is_logical() {
                    [Type::Bool, Type::Bool]
                } else {
                    self.inferred(scope, expr, wanted)
                };
                self.binary(scope, *operator, [left, right], types, span)
            }
            ast::ExprKind::Group(inner) => self.expression(scope, inner, wanted),
            // A literal was taken above, with its sign.
            ast::ExprKind::Literal(_) | ast::ExprKind::Error => Expr::error(span),
        }
    }

    /// Offers the literal that a string would have been converted to on a port.
    fn unquoted(&self, mut error: Diagnostic, literal: &Literal, ty: &Type) -> Diagnostic {
        if let Literal::String(text) = literal
            && let Ok(value) = literals::convert(text, ty, self.enum_of(ty), error.span)
        {
            error.help = Some(format!("a string is converted only on a port; write `{value}`"));
            error.replacement = Some(value.to_string());
        }
        error
    }

    fn path(&mut self, scope: Scope, path: &ast::Path) -> Expr {
        let Some(value) = self.value_named(scope, path) else {
            self.unknown_value(path);
            return Expr::error(path.span);
        };
        let (symbol, kind) = match value {
            ValueName::Variable(tree, id) => (Symbol::Variable(tree, id), ExprKind::Variable(id)),
            ValueName::Constant(id) => (Symbol::Constant(id), ExprKind::Constant(id)),
            ValueName::Variant(id, index) => {
                self.refer(path.segments[0].span, Symbol::Enum(id));
                let (of, name) = (self.model.enums[id].name.text.clone(), path.last().text.clone());
                (Symbol::Variant(id, index), ExprKind::Value(Value::Variant { of, name, index }))
            }
        };
        self.refer(path.last().span, symbol);
        Expr { kind, ty: self.type_of_value(value), span: path.span }
    }

    fn array(&mut self, scope: Scope, elements: &[ast::Expr], wanted: &Type, span: Span) -> Expr {
        let Type::Array(element_type, _) = wanted else {
            let message = format!("mismatched types: expected `{wanted}`, found an array");
            return if wanted.is_known() {
                self.refuse(literals::advise(Diagnostic::error(span, message), wanted))
            } else {
                Expr::error(span)
            };
        };
        let mut values = Vec::new();
        for element in elements {
            let typed = self.typed(scope, element, element_type);
            if let ExprKind::Value(value) = typed.kind {
                values.push(value);
            } else if !typed.is_error() {
                self.report.error(element.span, "an array holds only literals");
            }
        }
        if values.len() < elements.len() {
            return Expr::error(span);
        }
        Expr {
            ty: Type::Array(element_type.clone(), values.len()),
            kind: ExprKind::Value(Value::Array(values)),
            span,
        }
    }

    fn negation(&mut self, scope: Scope, inner: &ast::Expr, wanted: &Type, span: Span) -> Expr {
        let inner = self.expression(scope, inner.ungrouped(), wanted);
        let ty = &inner.ty;
        let has_sign =
            if let Type::Int(int) = ty { int.is_signed() } else { ty.is_number() || *ty == Type::Unknown };
        if !has_sign {
            return self.refuse(Diagnostic::error(span, format!("a value of type `{ty}` cannot be negated")));
        }
        Expr { ty: inner.ty.clone(), kind: ExprKind::Negate(Box::new(inner)), span }
    }

    fn binary(
        &mut self,
        scope: Scope,
        operator: Operator,
        mut sides: [&ast::Expr; 2],
        mut types: [Type; 2],
        span: Span,
    ) -> Expr {
        let counts_milliseconds = operator == Operator::Multiply && is_millisecond(sides[0]);
        if operator == Operator::Multiply && types[0] != Type::Duration && types[1] == Type::Duration {
            sides.reverse();
            types.reverse();
        }
        let [ty, right_type] = types;
        if !self.applies(operator, &ty) {
            return self.refuse(inapplicable(operator.symbol(), &ty, span));
        }
        if counts_milliseconds && matches!(right_type, Type::Int(int) if int != IntType::U32) {
            return Expr {
                kind: ExprKind::Milliseconds(Box::new(self.typed(scope, sides[1], &right_type))),
                ty,
                span,
            };
        }
        let left = self.typed(scope, sides[0], &ty);
        if left.is_error() && sides.iter().all(|side| signed(side).is_some()) {
            return Expr::error(span);
        }
        let scales = ty == Type::Duration && operator.may_scale();
        let right = self.typed(scope, sides[1], if scales { &Type::Int(IntType::U32) } else { &ty });
        let ty = if operator.is_arithmetic() { ty } else { Type::Bool };
        Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), ty, span }
    }

    /// Whether an operator takes a left side of this type.
    fn applies(&self, operator: Operator, ty: &Type) -> bool {
        if !operator.is_arithmetic() {
            return self.is_comparable(ty);
        }
        ty.is_number() || *ty == Type::Unknown || *ty == Type::Duration && operator != Operator::Remainder
    }
}

pub(super) fn inapplicable(symbol: &str, ty: &Type, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{symbol}` does not apply to `{ty}`"))
        .help("numbers and durations have arithmetic; those, bools, strings and declared enums compare; for anything else write a node")
}
