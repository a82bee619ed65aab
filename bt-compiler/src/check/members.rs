//! Fields, methods, queries, functions, variants and indices in expressions.

use super::Checker;
use super::link::Kind;
use super::scope::Scope;
use crate::model::{Expr, ExprKind, Intrinsic, Operation, OperationId, OperationKind, Symbol, unqualified};
use bracetree_syntax::ast::{self, Infix, Name, Operator, VariantShape};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};

impl Checker<'_> {
    pub(super) fn access(
        &mut self,
        scope: Scope,
        access: &ast::Access,
        expr: &ast::Expr,
        wanted: &Type,
    ) -> Expr {
        let (name, span) = (&access.name, expr.span);
        if self.is_environment(scope, &access.receiver) {
            return self.query(scope, access, span);
        }
        let is_call = access.arguments.is_some();
        let inferred = if is_call { self.inferred(scope, expr, wanted)[0].clone() } else { Type::Unknown };
        let receiver = self.typed(
            scope,
            &access.receiver,
            if inferred.is_number() { &inferred } else { &Type::Unknown },
        );
        let (ty, arguments) = (receiver.ty.clone(), access.arguments.as_deref().unwrap_or_default());
        let is_member = |&id: &OperationId| {
            [OperationKind::Field, OperationKind::Method].contains(&self.model.operations[id].kind)
        };
        if let Some(id) = self.catalog.member(&ty, &name.text, is_call).filter(is_member) {
            self.refer(name.span, Symbol::Operation(id));
            let ty = self.model.operations[id].result.ty.clone();
            return if is_call {
                self.apply(scope, id, name, Some(receiver), arguments, span)
            } else {
                Expr { kind: ExprKind::Field(id, Box::new(receiver)), ty, span }
            };
        }
        if let Some(method) = Intrinsic::method(&name.text, &ty).filter(|_| is_call) {
            return self.intrinsic_method(scope, method, name, receiver, arguments, span);
        }
        self.model.unknown_members.push((name.span, ty.clone()));
        if ty != Type::Unknown && !self.incomplete {
            let error = self.unknown_member(&ty, name, is_call);
            self.report.push(error);
        } else if !receiver.is_error() {
            self.untyped.push((receiver.span, name.span));
        }
        Expr::error(span)
    }

    fn unknown_member(&self, ty: &Type, name: &Name, is_call: bool) -> Diagnostic {
        let (what, text) = (if is_call { "method" } else { "field" }, &name.text);
        let error = Diagnostic::error(name.span, format!("no {what} `{text}` is declared for `{ty}`"));
        let other = self
            .catalog
            .member(ty, text, true)
            .or(self.catalog.member(ty, text, false))
            .map(|id| &self.model.operations[id]);
        let help = match other {
            Some(other) if other.kind == OperationKind::Field => format!("it is a field: write `.{text}`"),
            Some(other) if other.kind != OperationKind::Method => {
                format!("write `{}::{text}`", other.owner_path())
            }
            Some(_) => format!("it is a method: write `.{text}()`"),
            None if Intrinsic::method(text, ty).is_some() => format!("it is a method: write `.{text}()`"),
            None if self.model.option_of(ty).is_some() => {
                "compare it with `None`, or take its value with `if let Some(x) = ...`".to_owned()
            }
            None if matches!(ty, Type::Enum(_)) => {
                "an enum that is declared here has only its variants; compare it, or `match` it".to_owned()
            }
            None => {
                let kind = if is_call { OperationKind::Method } else { OperationKind::Field };
                let line =
                    if is_call { format!("fn {text}(&self) -> Type;") } else { format!("{text}: Type") };
                let nearest = self.report.nearest(
                    text,
                    self.members_of(ty)
                        .filter(|member| member.kind == kind)
                        .map(|member| member.name.text.as_str()),
                );
                return error
                    .suggest(nearest)
                    .help(format!("if Rust has it, add `{} {{ {line} }}`", self.use_line(ty)));
            }
        };
        error.help(help)
    }

    pub(super) fn members_of(&self, ty: &Type) -> impl Iterator<Item = &Operation> {
        let ids = self.catalog.rust_type(ty).map_or(&[][..], |id| &self.model.rust_types[id].operations);
        ids.iter().map(|&id| &self.model.operations[id])
    }

    fn query(&mut self, scope: Scope, access: &ast::Access, span: Span) -> Expr {
        let name = &access.name;
        let (Some(id), Some(arguments)) = (self.query_named(name), &access.arguments) else {
            return self.unknown_query(name, span);
        };
        self.refer(name.span, Symbol::Operation(id));
        self.apply(scope, id, name, None, arguments, span)
    }

    fn unknown_query(&mut self, name: &Name, span: Span) -> Expr {
        let error = match self.query_named(name) {
            Some(_) => Diagnostic::error(name.span, format!("the query `{}` is not called", name.text)).help(format!("write `self.{}()`", name.text)),
            None if self.incomplete => return Expr::error(span),
            None => self.link.ambiguity(Kind::Query, &name.text, name.span).unwrap_or_else(|| {
                let queries = self.model.operations.iter().filter(|operation| operation.kind == OperationKind::Query);
                Diagnostic::error(name.span, format!("no query `{}` is declared", name.text))
                    .suggest(self.report.nearest(&name.text, queries.map(|query| unqualified(&query.name.text))))
                    .help(format!("add `fn {0}() -> Type;`, which becomes a method of the trait, and call it as `self.{0}()`", name.text))
            }),
        };
        self.refuse(error)
    }

    fn has_arity(&mut self, name: &Name, takes: usize, given: usize, declared: Option<String>) -> bool {
        if takes != given {
            let arguments = if takes == 1 { "argument" } else { "arguments" };
            let mut error = Diagnostic::error(
                name.span,
                format!("`{}` takes {takes} {arguments}, but has {given}", name.text),
            );
            error.help =
                declared.map(|text| format!("it is declared as `{}`", text.trim_end_matches([';', ','])));
            self.report.push(error);
        }
        takes == given
    }

    fn apply<'e>(
        &mut self,
        scope: Scope,
        id: OperationId,
        name: &Name,
        receiver: Option<Expr>,
        arguments: impl IntoIterator<Item = &'e ast::Expr>,
        span: Span,
    ) -> Expr {
        let (operation, arguments) = (&self.model.operations[id], Vec::from_iter(arguments));
        let (ty, parameters) =
            (operation.result.ty.clone(), operation.parameters[usize::from(receiver.is_some())..].to_vec());
        let declared = (parameters.len() != arguments.len()).then(|| operation.text());
        if !self.has_arity(name, parameters.len(), arguments.len(), declared) {
            return Expr::error(span);
        }
        let mut operands = Vec::from_iter(receiver);
        for (argument, parameter) in arguments.into_iter().zip(&parameters) {
            operands.push(self.typed(scope, argument, &parameter.ty));
        }
        Expr { kind: ExprKind::Apply(id, operands.into()), ty, span }
    }

    fn intrinsic_method(
        &mut self,
        scope: Scope,
        method: Intrinsic,
        name: &Name,
        receiver: Expr,
        arguments: &[ast::Expr],
        span: Span,
    ) -> Expr {
        if !self.has_arity(name, method.arity() - 1, arguments.len(), None) {
            return Expr::error(span);
        }
        let (taken, ty) = match receiver.ty.element() {
            Some(element) => (
                element.clone(),
                if method == Intrinsic::Len { Type::Int(IntType::USIZE) } else { Type::Bool },
            ),
            None => (receiver.ty.clone(), receiver.ty.clone()),
        };
        let has_equality = self.is_comparable(&taken)
            || self.catalog.infix(Infix::Plain(Operator::Equal), &taken, &taken).is_some();
        if method == Intrinsic::Contains && !has_equality {
            let mut error = Diagnostic::error(
                name.span,
                format!("`contains` needs `==`, which does not apply to `{taken}`"),
            );
            error.help = self.how_to_list("PartialEq", &taken);
            return self.refuse(error);
        }
        let arguments = arguments.iter().map(|argument| self.typed(scope, argument, &taken));
        Expr {
            kind: ExprKind::Intrinsic(method, [receiver].into_iter().chain(arguments).collect()),
            ty,
            span,
        }
    }

    pub(super) fn indexed(
        &mut self,
        scope: Scope,
        list: &ast::Expr,
        index: &ast::Expr,
        expr: &ast::Expr,
        wanted: &Type,
    ) -> Expr {
        let [list_type, index_type] = self.inferred(scope, expr, wanted);
        let list = self.typed(scope, list, &list_type);
        let index = self.typed(
            scope,
            index,
            &if matches!(index_type, Type::Int(_)) { index_type } else { Type::Int(IntType::USIZE) },
        );
        let ty = match list.ty.element() {
            Some(element) => element.clone(),
            None if list.ty == Type::Unknown => Type::Unknown,
            None => {
                return self.refuse(Diagnostic::error(
                    list.span,
                    format!("only a `Vec` or an array has an index, but this is `{}`", list.ty),
                ));
            }
        };
        Expr { kind: ExprKind::Intrinsic(Intrinsic::Index, [list, index].into()), ty, span: expr.span }
    }

    pub(super) fn call(&mut self, scope: Scope, call: &ast::Call, wanted: &Type, span: Span) -> Expr {
        let name = call.path.last();
        if call.path.single().is_some() {
            return self.some(scope, call, wanted, span);
        }
        let Some(id) = self.callable(&call.path, call.fields.is_some()) else { return Expr::error(span) };
        let Some(fields) = &call.fields else {
            return self.apply(scope, id, name, None, &call.arguments, span);
        };
        match self.positions_of(id, name, fields, false) {
            Some(positions) => self.apply(
                scope,
                id,
                name,
                None,
                positions.into_iter().flatten().map(|position| &call.arguments[position]),
                span,
            ),
            None => Expr::error(span),
        }
    }

    fn some(&mut self, scope: Scope, call: &ast::Call, wanted: &Type, span: Span) -> Expr {
        if !self.has_arity(call.path.last(), 1, call.arguments.len(), None) {
            return Expr::error(span);
        }
        let Some(held) = self.model.option_of(wanted).cloned() else {
            return self.no_option(wanted, "Some", span);
        };
        let value = self.typed(scope, &call.arguments[0], &held);
        Expr { kind: ExprKind::Intrinsic(Intrinsic::Some, [value].into()), ty: wanted.clone(), span }
    }

    pub(super) fn no_option(&mut self, wanted: &Type, word: &str, span: Span) -> Expr {
        let message = if wanted.is_known() {
            format!("mismatched types: expected `{wanted}`, found `{word}`")
        } else {
            format!("nothing gives this `{word}` a type")
        };
        let help = "it is a value only where an `Option` is declared; a variable is unset with `x = None`, and tested with `x == None` or `if let Some(y) = x`";
        self.refuse(Diagnostic::error(span, message).help(help))
    }

    /// The function or variant that a path with parentheses, or with braces, names.
    pub(super) fn callable(&mut self, path: &ast::Path, has_braces: bool) -> Option<OperationId> {
        let Some(id) = self.associated_named(path) else {
            if self.value_named(None, path).is_some() {
                self.report.error(path.span, format!("`{}` takes no data", path.text()));
            } else {
                self.unknown_value(path);
            }
            return None;
        };
        self.refer(path.last().span, Symbol::Operation(id));
        let kind = self.model.operations[id].kind;
        let fits = if has_braces {
            kind == OperationKind::Variant(VariantShape::Named)
        } else {
            [OperationKind::Function, OperationKind::Method, OperationKind::Variant(VariantShape::Tuple)]
                .contains(&kind)
        };
        if !fits {
            let error = self.miswritten(id, path);
            self.report.push(error);
        }
        fits.then_some(id)
    }

    /// The error for a path that has other brackets than its declaration, or none.
    pub(super) fn miswritten(&self, id: OperationId, path: &ast::Path) -> Diagnostic {
        let (operation, text) = (&self.model.operations[id], path.text());
        let declared = operation.text();
        let error = Diagnostic::error(
            path.span,
            format!("`{text}` is not written as it is declared: `{}`", declared.trim_end_matches([';', ','])),
        );
        error.help(match operation.kind {
            OperationKind::Variant(VariantShape::Named) => {
                format!("write `{text} {{ ... }}`, in parentheses if it is in a condition")
            }
            OperationKind::Function | OperationKind::Method | OperationKind::Variant(VariantShape::Tuple) => {
                format!("write `{text}(...)`")
            }
            OperationKind::Variant(VariantShape::Unit)
            | OperationKind::Const
            | OperationKind::Field
            | OperationKind::Query
            | OperationKind::Infix(_)
            | OperationKind::Negate
            | OperationKind::Not => format!("write `{text}` alone"),
        })
    }

    /// For each field of a variant, its place among those that are written.
    pub(super) fn positions_of(
        &mut self,
        id: OperationId,
        variant: &Name,
        written: &[Name],
        has_rest: bool,
    ) -> Option<Vec<Option<usize>>> {
        let fields: Vec<_> =
            self.model.operations[id].parameters.iter().map(|field| field.name.clone()).collect();
        let names = || fields.iter().map(String::as_str);
        let mut positions = vec![None; fields.len()];
        for (position, name) in written.iter().enumerate() {
            let error = match names().position(|field| field == name.text) {
                Some(field) if positions[field].replace(position).is_none() => continue,
                Some(_) => Diagnostic::error(name.span, format!("`{}` is given twice", name.text)),
                None => Diagnostic::error(
                    name.span,
                    format!("no field `{}` is declared for `{}`", name.text, variant.text),
                )
                .suggest(self.report.nearest(&name.text, names()))
                .help(format!("its fields are {}", listed(names()))),
            };
            self.report.push(error);
            return None;
        }
        let missing =
            listed(names().zip(&positions).filter(|(_, position)| position.is_none()).map(|(name, _)| name));
        if !missing.is_empty() && !has_rest {
            self.report.push(
                Diagnostic::error(variant.span, format!("`{}` is missing {missing}", variant.text))
                    .help("give every field; a pattern may end in `..`"),
            );
            return None;
        }
        Some(positions)
    }
}
