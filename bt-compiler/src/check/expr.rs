//! Typing expressions, once the variables' types are known.

use super::Checker;
use super::literals::{self, natural_type, signed};
use crate::model::{Expr, ExprKind, Symbol, TreeId};
use bracetree_syntax::ast::{self, Literal, Name, Operator};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type, Value};

/// The tree whose variables an expression may name, if any.
pub(super) type Scope = Option<TreeId>;

pub(super) fn error(span: Span) -> Expr {
    Expr { kind: ExprKind::Error, ty: Type::Unknown, span }
}

impl Checker<'_> {
    /// The type that an expression has whatever its surroundings want.
    fn firm_type(&self, scope: Scope, expr: &ast::Expr) -> Option<Type> {
        match &expr.kind {
            ast::ExprKind::Literal(
                Literal::Integer(_, None) | Literal::Float(_, None) | Literal::String(_),
            )
            | ast::ExprKind::Array(_) => None,
            ast::ExprKind::Literal(literal) => Some(natural_type(literal)),
            ast::ExprKind::Path(path) => match self.value_symbol(scope, path) {
                Some(Symbol::Variable(tree, id)) => Some(self.model.trees[tree].variables[id].ty.clone()),
                Some(Symbol::Constant(id)) => Some(self.model.constants[id].ty.clone()),
                Some(Symbol::Variant(id, _)) => Some(Type::Enum(self.model.enums[id].name.text.clone())),
                _ => Some(Type::Unknown),
            },
            ast::ExprKind::Group(inner) | ast::ExprKind::Negate(inner) => self.firm_type(scope, inner),
            ast::ExprKind::Binary(operator, left, right) if operator.is_arithmetic() => {
                match (self.firm_type(scope, left), self.firm_type(scope, right)) {
                    (_, right @ Some(Type::Duration)) if *operator == Operator::Multiply => right,
                    (left, right) => left.or(right),
                }
            }
            ast::ExprKind::Not(_) | ast::ExprKind::Binary(..) => Some(Type::Bool),
            ast::ExprKind::Error => Some(Type::Unknown),
        }
    }

    /// The type shared by expressions that nothing around them types.
    pub(super) fn own_type(&self, scope: Scope, exprs: &[&ast::Expr]) -> Type {
        if let Some(firm) = exprs.iter().find_map(|expr| self.firm_type(scope, expr)) {
            return firm;
        }
        let types: Vec<_> = (exprs.iter())
            .map(|expr| match &expr.kind {
                ast::ExprKind::Literal(literal) => natural_type(literal),
                ast::ExprKind::Group(inner) | ast::ExprKind::Negate(inner) => self.own_type(scope, &[inner]),
                ast::ExprKind::Binary(_, left, right) => self.own_type(scope, &[left, right]),
                ast::ExprKind::Array(elements) => Type::Array(
                    Box::new(self.own_type(scope, &elements.iter().collect::<Vec<_>>())),
                    elements.len(),
                ),
                _ => Type::Unknown,
            })
            .collect();
        let first = types.first().cloned().unwrap_or(Type::Int(IntType::I32));
        if first.is_number() && types.contains(&Type::F64) { Type::F64 } else { first }
    }

    /// Types the value on a port, where a string is converted to a number, a bool or a variant.
    pub(super) fn port_value(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type, port: &str) -> Expr {
        match &expr.kind {
            ast::ExprKind::Literal(Literal::String(text)) if wanted.is_scalar() => {
                let value = literals::convert(text, wanted, self.enum_of(wanted), expr.span);
                self.value(value, wanted, expr.span)
            }
            ast::ExprKind::Literal(Literal::String(_)) if self.may_be_lost_enum(wanted) => error(expr.span),
            _ => self.typed_for(scope, expr, wanted, Some(port)),
        }
    }

    pub(super) fn default_value(&mut self, expr: &ast::Expr, ty: &Type, port: &Name) -> Expr {
        let value = self.port_value(None, expr, ty, &port.text);
        self.fixed(value, "a default")
    }

    pub(super) fn fixed(&mut self, value: Expr, what: &str) -> Expr {
        if value.is_fixed() || matches!(value.kind, ExprKind::Error) {
            return value;
        }
        self.report.error(value.span, format!("{what} must be a literal or a constant"));
        error(value.span)
    }

    pub(super) fn typed(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type) -> Expr {
        self.typed_for(scope, expr, wanted, None)
    }

    fn typed_for(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type, port: Option<&str>) -> Expr {
        let own;
        let wanted = if matches!(wanted, Type::Unknown | Type::DynDebug) {
            own = self.own_type(scope, &[expr]);
            &own
        } else {
            wanted
        };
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
        error(found.span)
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
        error(span)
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
            ast::ExprKind::Array(elements) => self.array(scope, elements, wanted, span),
            ast::ExprKind::Not(inner) => Expr {
                kind: ExprKind::Not(Box::new(self.typed(scope, inner, &Type::Bool))),
                ty: Type::Bool,
                span,
            },
            ast::ExprKind::Negate(inner) => self.negation(scope, inner, wanted, span),
            ast::ExprKind::Binary(operator, left, right) => {
                let ty = match self.firm_type(scope, expr) {
                    _ if matches!(operator, Operator::And | Operator::Or) => Type::Bool,
                    _ if operator.is_comparison() => self.own_type(scope, &[left, right]),
                    None if wanted.is_number() => wanted.clone(),
                    _ => self.own_type(scope, &[expr]),
                };
                self.binary(scope, *operator, [left, right], ty, span)
            }
            _ => error(span),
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
        let Some(symbol) = self.value_symbol(scope, path) else {
            self.unknown_value(path);
            return error(path.span);
        };
        self.refer(path.last().span, symbol);
        let (kind, ty) = match symbol {
            Symbol::Variable(tree, id) => {
                (ExprKind::Variable(id), self.model.trees[tree].variables[id].ty.clone())
            }
            Symbol::Constant(id) => (ExprKind::Constant(id), self.model.constants[id].ty.clone()),
            Symbol::Variant(id, index) => {
                self.refer(path.segments[0].span, Symbol::Enum(id));
                let of = self.model.enums[id].name.text.clone();
                (
                    ExprKind::Value(Value::Variant { of: of.clone(), name: path.last().text.clone(), index }),
                    Type::Enum(of),
                )
            }
            _ => return error(path.span),
        };
        Expr { kind, ty, span: path.span }
    }

    fn array(&mut self, scope: Scope, elements: &[ast::Expr], wanted: &Type, span: Span) -> Expr {
        let Type::Array(element_type, _) = wanted else {
            let message = format!("mismatched types: expected `{wanted}`, found an array");
            return if wanted.is_known() {
                self.refuse(literals::advise(Diagnostic::error(span, message), wanted))
            } else {
                error(span)
            };
        };
        let mut values = Vec::new();
        for element in elements {
            match self.typed(scope, element, element_type).kind {
                ExprKind::Value(value) => values.push(value),
                ExprKind::Error => {}
                _ => self.report.error(element.span, "an array holds only literals"),
            }
        }
        if values.len() < elements.len() {
            return error(span);
        }
        Expr {
            ty: Type::Array(element_type.clone(), values.len()),
            kind: ExprKind::Value(Value::Array(values)),
            span,
        }
    }

    fn negation(&mut self, scope: Scope, inner: &ast::Expr, wanted: &Type, span: Span) -> Expr {
        let inner = self.expression(scope, inner.ungrouped(), wanted);
        match &inner.ty {
            Type::Int(int) if int.is_signed() => {}
            Type::F32 | Type::F64 | Type::Unknown => {}
            ty => {
                return self
                    .refuse(Diagnostic::error(span, format!("a value of type `{ty}` cannot be negated")));
            }
        }
        Expr { ty: inner.ty.clone(), kind: ExprKind::Negate(Box::new(inner)), span }
    }

    /// `ty` is the type of the left side.
    fn binary(
        &mut self,
        scope: Scope,
        operator: Operator,
        mut sides: [&ast::Expr; 2],
        ty: Type,
        span: Span,
    ) -> Expr {
        let scales = ty == Type::Duration && matches!(operator, Operator::Multiply | Operator::Divide);
        if scales && operator == Operator::Multiply && self.firm_type(scope, sides[0]) != Some(Type::Duration)
        {
            sides.reverse();
        }
        let applies = match ty {
            Type::Unknown => true,
            Type::Duration => operator != Operator::Remainder,
            _ if operator.is_arithmetic() => ty.is_number(),
            _ => self.is_comparable(&ty),
        };
        if !applies {
            return self.refuse(inapplicable(operator.symbol(), &ty, span));
        }
        let left = self.typed(scope, sides[0], &ty);
        let is_millisecond = left.value() == Some(&Value::Duration(std::time::Duration::from_millis(1)));
        if let Some(count @ Type::Int(_)) = self.firm_type(scope, sides[1])
            && is_millisecond
            && operator == Operator::Multiply
            && count != Type::Int(IntType::U32)
        {
            return Expr {
                kind: ExprKind::Milliseconds(Box::new(self.typed(scope, sides[1], &count))),
                ty,
                span,
            };
        }
        let right = self.typed(scope, sides[1], if scales { &Type::Int(IntType::U32) } else { &ty });
        let ty = if operator.is_arithmetic() { ty } else { Type::Bool };
        Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), ty, span }
    }
}

pub(super) fn inapplicable(symbol: &str, ty: &Type, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{symbol}` does not apply to `{ty}`"))
        .help("numbers and durations have arithmetic; those, bools, strings and declared enums compare; for anything else write a node")
}
