//! Making typed expressions from what was inferred, and reporting what does not fit.

use super::Checker;
use super::literals::{self, natural_type, signed};
use super::scope::{Scope, ValueName};
use crate::model::{Expr, ExprKind, Intrinsic, OperationKind, Symbol};
use bracetree_syntax::ast::{self, Infix, Literal, Name, VariantShape};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};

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

    pub(super) fn mismatch(&mut self, scope: Scope, found: &Expr, wanted: &Type, port: Option<&str>) -> Expr {
        let expected =
            port.map_or_else(|| format!("expected `{wanted}`"), |port| format!("`{port}` takes `{wanted}`"));
        let mut diagnostic =
            Diagnostic::error(found.span, format!("mismatched types: {expected}, found `{}`", found.ty));
        if let (Some(tree), Some(variable)) = (scope, found.variable()) {
            let name = self.model.trees[tree].variables[variable].written_name();
            diagnostic.message = format!("mismatched types: {expected}, but `{name}` is `{}`", found.ty);
            if let Some(span) = self.trees[tree].typed_at[variable].filter(|span| *span != found.span) {
                diagnostic = diagnostic.related(span, format!("`{name}` gets its type here"));
            }
            self.trees[tree].maybe_written.push(variable);
        }
        if self.model.option_of(&found.ty) == Some(wanted) {
            diagnostic = diagnostic.help("take its value with `if let Some(x) = ...`");
        } else if self.model.option_of(wanted) == Some(&found.ty) {
            diagnostic = diagnostic.help("write `Some(...)` around it");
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

    pub(super) fn refuse(&mut self, diagnostic: Diagnostic) -> Expr {
        let span = diagnostic.span;
        self.report.push(diagnostic);
        Expr::error(span)
    }

    /// `wanted` guides the literals; the caller compares it with the result.
    pub(super) fn expression(&mut self, scope: Scope, expr: &ast::Expr, wanted: &Type) -> Expr {
        let span = expr.span;
        if let Some((literal, negative)) = signed(expr) {
            let ty = if wanted.is_known() { wanted.clone() } else { natural_type(literal) };
            let value = literals::exactly(literal, negative, &ty, span)
                .map_err(|error| self.unquoted(error, literal, &ty));
            return self.value(value, &ty, span);
        }
        match &expr.kind {
            ast::ExprKind::Path(_) if self.is_none(scope, expr) => match self.model.option_of(wanted) {
                Some(_) => Expr {
                    kind: ExprKind::Intrinsic(Intrinsic::None, Box::default()),
                    ty: wanted.clone(),
                    span,
                },
                None => self.no_option(wanted, "None", span),
            },
            ast::ExprKind::Path(path) => self.path(scope, path),
            ast::ExprKind::Array(elements) => {
                let own = (*wanted == Type::Unknown).then(|| self.inferred(scope, expr, wanted));
                self.array(scope, elements, own.as_ref().map_or(wanted, |[own, _]| own), span)
            }
            ast::ExprKind::Not(inner) => self.not(scope, inner, wanted, span),
            ast::ExprKind::Negate(inner) => self.negation(scope, inner, wanted, span),
            ast::ExprKind::Binary(operator, left, right) => {
                self.operation(scope, Infix::Plain(*operator), [left, right], expr, wanted)
            }
            ast::ExprKind::Bits(operator, left, right) => {
                self.operation(scope, Infix::Bits(*operator), [left, right], expr, wanted)
            }
            ast::ExprKind::Access(access) => self.access(scope, access, expr, wanted),
            ast::ExprKind::Call(call) => self.call(scope, call, wanted, span),
            ast::ExprKind::Index(list, index) => self.indexed(scope, list, index, expr, wanted),
            ast::ExprKind::Cast(inner, ty) => self.cast(scope, inner, ty, span),
            ast::ExprKind::Group(inner) => self.expression(scope, inner, wanted),
            // A literal was taken above, with its sign, and a `let` is a node.
            ast::ExprKind::Literal(_) | ast::ExprKind::Let(..) | ast::ExprKind::Error => Expr::error(span),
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
            ValueName::Associated(id) => {
                if ![OperationKind::Const, OperationKind::Variant(VariantShape::Unit)]
                    .contains(&self.model.operations[id].kind)
                {
                    self.refer(path.last().span, Symbol::Operation(id));
                    return self.refuse(self.miswritten(id, path));
                }
                (Symbol::Operation(id), ExprKind::Associated(id))
            }
            ValueName::Variant(id, index) => {
                self.refer(path.segments[0].span, Symbol::Enum(id));
                let (of, name) = (self.model.enums[id].name.text.clone(), path.last().text.clone());
                (Symbol::Variant(id, index), ExprKind::Value(Value::variant(of, name, index)))
            }
        };
        self.refer(path.last().span, symbol);
        Expr { kind, ty: self.type_of_value(value), span: path.span }
    }

    fn array(&mut self, scope: Scope, elements: &[ast::Expr], wanted: &Type, span: Span) -> Expr {
        let Some(element_type) =
            wanted.element().filter(|_| wanted.is_vec() || matches!(wanted, Type::Array(..)))
        else {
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
            ty: if wanted.is_vec() {
                wanted.clone()
            } else {
                Type::Array(Box::new(element_type.clone()), values.len())
            },
            kind: ExprKind::Value(Value::Array(values)),
            span,
        }
    }
}
