//! Operators: the language's own, and those that a type lists.

use super::Checker;
use super::literals::{is_millisecond, signed};
use super::scope::Scope;
use crate::model::{Expr, ExprKind, Intrinsic, OperationId, OperationKind};
use bracetree_syntax::ast::{self, Infix, Operator};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

fn intrinsic(intrinsic: Intrinsic, operands: impl Into<Box<[Expr]>>, ty: Type, span: Span) -> Expr {
    Expr { kind: ExprKind::Intrinsic(intrinsic, operands.into()), ty, span }
}

impl Checker<'_> {
    fn applied(&self, id: OperationId, operands: Vec<Expr>, span: Span) -> Expr {
        Expr {
            kind: ExprKind::Apply(id, operands.into()),
            ty: self.model.operations[id].result.ty.clone(),
            span,
        }
    }

    pub(super) fn negation(&mut self, scope: Scope, inner: &ast::Expr, wanted: &Type, span: Span) -> Expr {
        let inner = self.expression(scope, inner.ungrouped(), wanted);
        let ty = &inner.ty;
        if let Some(id) = self.catalog.prefix(ty, OperationKind::Negate) {
            return self.applied(id, vec![inner], span);
        }
        let has_sign =
            if let Type::Int(int) = ty { int.is_signed() } else { ty.is_number() || *ty == Type::Unknown };
        if !has_sign {
            let mut error = Diagnostic::error(span, format!("a value of type `{ty}` cannot be negated"));
            error.help = self.how_to_list("Neg", ty);
            return self.refuse(error);
        }
        Expr { ty: inner.ty.clone(), kind: ExprKind::Negate(Box::new(inner)), span }
    }

    pub(super) fn not(&mut self, scope: Scope, inner: &ast::Expr, wanted: &Type, span: Span) -> Expr {
        let inner = self.expression(scope, inner.ungrouped(), wanted);
        if *wanted != Type::Bool && matches!(inner.ty, Type::Int(_)) {
            let ty = inner.ty.clone();
            return intrinsic(Intrinsic::BitNot, [inner], ty, span);
        }
        if let Some(id) = self.catalog.prefix(&inner.ty, OperationKind::Not) {
            return self.applied(id, vec![inner], span);
        }
        let inner = if inner.ty.agrees_with(&Type::Bool) {
            inner
        } else {
            self.mismatch(scope, &inner, &Type::Bool, None)
        };
        Expr { kind: ExprKind::Not(Box::new(inner)), ty: Type::Bool, span }
    }

    pub(super) fn cast(&mut self, scope: Scope, inner: &ast::Expr, ty: &Type, span: Span) -> Expr {
        let inner = self.typed(scope, inner, &Type::Unknown);
        if ty.is_number() && (inner.ty.is_number() || inner.ty == Type::Unknown) {
            return intrinsic(Intrinsic::Cast, [inner], ty.clone(), span);
        }
        let error = Diagnostic::error(
            span,
            format!("`as` converts between numbers, not from `{}` to `{ty}`", inner.ty),
        );
        self.refuse(error.help("declare a method that converts it, or have a node do so"))
    }

    pub(super) fn operation(
        &mut self,
        scope: Scope,
        infix: Infix,
        sides: [&ast::Expr; 2],
        expr: &ast::Expr,
        wanted: &Type,
    ) -> Expr {
        let span = expr.span;
        if let Infix::Plain(operator @ (Operator::Equal | Operator::NotEqual)) = infix
            && let Some(none) = sides.iter().position(|side| self.is_none(scope, side))
        {
            let is_set = self.is_set(scope, sides[1 - none], span);
            return if operator == Operator::NotEqual {
                is_set
            } else {
                Expr { kind: ExprKind::Not(Box::new(is_set)), ty: Type::Bool, span }
            };
        }
        let is_logical = matches!(infix, Infix::Plain(operator) if operator.is_logical());
        let types = if is_logical { [Type::Bool, Type::Bool] } else { self.inferred(scope, expr, wanted) };
        if let Some(id) = self.listed_operator(infix, &types) {
            let parameters = self.model.operations[id].parameters.clone();
            let operands = sides
                .iter()
                .zip(parameters)
                .map(|(side, parameter)| self.typed(scope, side, &parameter.ty))
                .collect();
            return self.applied(id, operands, span);
        }
        let [ty, right_type] = &types;
        match infix {
            Infix::Plain(operator)
                if self.applies(operator, ty)
                    && (ty.is_scalar() == right_type.is_scalar() || !operator.may_scale()) =>
            {
                self.binary(scope, operator, sides, types, span)
            }
            Infix::Bits(operator) if matches!(ty, Type::Int(_) | Type::Unknown) => {
                let places = if matches!(right_type, Type::Int(_)) {
                    right_type.clone()
                } else {
                    Type::Int(IntType::U32)
                };
                let operands = [
                    self.typed(scope, sides[0], ty),
                    self.typed(scope, sides[1], if operator.is_shift() { &places } else { ty }),
                ];
                intrinsic(Intrinsic::Bits(operator), operands, ty.clone(), span)
            }
            Infix::Plain(_) | Infix::Bits(_) => {
                // A side with a mistake of its own explains this.
                let reported = self.report.count();
                sides
                    .into_iter()
                    .filter(|side| signed(side).is_none())
                    .for_each(|side| drop(self.typed(scope, side, &Type::Unknown)));
                if self.report.count() > reported {
                    Expr::error(span)
                } else {
                    self.refuse(self.unlisted(infix, &types, span))
                }
            }
        }
    }

    /// With one candidate, a right side of another type is blamed for the mismatch.
    fn listed_operator(&self, infix: Infix, [left, right]: &[Type; 2]) -> Option<OperationId> {
        match self.catalog.with_left(infix, left) {
            [] => None,
            &[only]
                if !left.is_scalar()
                    && (right.is_number() == self.model.operations[only].parameters[1].ty.is_number()
                        || !right.is_known()) =>
            {
                Some(only)
            }
            _ => self.catalog.infix(infix, left, right),
        }
    }

    /// `value != None`
    fn is_set(&mut self, scope: Scope, value: &ast::Expr, span: Span) -> Expr {
        let value = self.typed(scope, value, &Type::Unknown);
        let test = if self.model.option_of(&value.ty).is_some() {
            Intrinsic::IsSome
        } else if value.variable().is_some() || value.ty == Type::Unknown {
            Intrinsic::IsSet
        } else {
            return self.refuse(never_none(&value));
        };
        intrinsic(test, [value], Type::Bool, span)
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
        if scales && (right_type == Type::F32 || right_type == Type::F64) {
            return intrinsic(
                Intrinsic::Scale(operator),
                [left, self.typed(scope, sides[1], &right_type)],
                ty,
                span,
            );
        }
        let right = self.typed(scope, sides[1], if scales { &Type::Int(IntType::U32) } else { &ty });
        if ty == Type::String && operator == Operator::Add {
            return intrinsic(Intrinsic::Join, [left, right], ty, span);
        }
        let ty = if operator.is_arithmetic() { ty } else { Type::Bool };
        Expr { kind: ExprKind::Binary(operator, Box::new(left), Box::new(right)), ty, span }
    }

    /// Whether an operator of the language takes a left side of this type.
    fn applies(&self, operator: Operator, ty: &Type) -> bool {
        if !operator.is_arithmetic() {
            return self.is_comparable(ty);
        }
        ty.is_number()
            || *ty == Type::Unknown
            || *ty == Type::Duration && operator != Operator::Remainder
            || *ty == Type::String && operator == Operator::Add
    }

    fn unlisted(&self, infix: Infix, [left, right]: &[Type; 2], span: Span) -> Diagnostic {
        let (symbol, name) = (infix.symbol(), infix.rust_trait().unwrap_or_default());
        if left == right || !right.is_known() || infix.is_comparison() {
            let mut error = inapplicable(symbol, left, span);
            if self.model.option_of(left).is_some() {
                error.help =
                    Some("compare it with `None`, or take its value with `if let Some(x) = ...`".to_owned());
            } else if let Some(help) = self.how_to_list(name, left) {
                error.help = Some(help);
            }
            return error;
        }
        let output = if left.is_scalar() { format!(", Output = {right}") } else { String::new() };
        let error = Diagnostic::error(span, format!("`{symbol}` does not apply to `{left}` and `{right}`"));
        error.help(format!("if Rust has it, list it: `{}: {name}<{right}{output}>;`", self.use_line(left)))
    }

    /// The help for a trait that a type of Rust's does not list.
    pub(super) fn how_to_list(&self, bound: &str, ty: &Type) -> Option<String> {
        matches!(ty, Type::Opaque { .. })
            .then(|| format!("if Rust has it, list it: `{}: {bound};`", self.use_line(ty)))
    }

    /// `use struct Vec3`
    pub(super) fn use_line(&self, ty: &Type) -> String {
        let is_enum = self.catalog.rust_type(ty).is_some_and(|id| self.model.rust_types[id].is_enum);
        format!("use {} {ty}", if is_enum { "enum" } else { "struct" })
    }
}

pub(super) fn never_none(value: &Expr) -> Diagnostic {
    let error = Diagnostic::error(value.span, format!("this is `{}`, which is never `None`", value.ty));
    error.help("only an `Option`, or a variable that may be unset, is `None` or `Some`")
}

pub(super) fn inapplicable(symbol: &str, ty: &Type, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("`{symbol}` does not apply to `{ty}`"))
        .help("numbers and durations have arithmetic, and integers have bits; those, bools, strings and declared enums compare")
}
