//! The nodes that write a variable: assignments, `var` and `for`.

use super::Checker;
use crate::builtin::Builtin;
use crate::model::{NodeKind, Symbol, TreeId, Update, VariableId};
use bracetree_syntax::ast::{self, Direction};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

/// The `x` of `Some(x)`, or else the value itself.
fn without_some(value: &ast::Expr) -> &ast::Expr {
    if let ast::ExprKind::Call(call) = &value.ungrouped().kind
        && let (Some(_), [held]) = (call.path.single(), &call.arguments[..])
    {
        held
    } else {
        value
    }
}

impl Checker<'_> {
    /// The variable that `name` writes, unless it may not be written.
    pub(super) fn writable(&mut self, tree: TreeId, name: &ast::Name) -> Option<VariableId> {
        let Some(variable) = self.variable_named(tree, &name.text, name.span) else {
            let message = if name.text == "self" {
                "cannot write to `self`: a node changes the environment".to_owned()
            } else {
                format!("cannot write to the constant `{}`", name.text)
            };
            self.report.error(name.span, message);
            return None;
        };
        self.refer(name.span, Symbol::Variable(tree, variable));
        if self.model.trees[tree].variables[variable].shown.is_some() {
            let error = Diagnostic::error(
                name.span,
                format!("cannot write to `{}`, which a pattern binds", name.text),
            );
            self.report.push(
                error.help(
                    "it is set each time that its pattern matches; copy it to a variable of another name",
                ),
            );
        }
        if let Some(parameter) = self.model.trees[tree].parameters.get(variable)
            && parameter.direction == Direction::In
            // One whose direction was left out starts at its name.
            && self.trees[tree].syntax.parameters.iter().all(|written| written.span.start != parameter.name.span.start)
        {
            let error =
                Diagnostic::error(name.span, format!("cannot write to `{}`, an `in` parameter", name.text));
            self.report.push(
                error
                    .related(parameter.name.span, "it is declared here")
                    .help(format!("declare it as `inout {}`", name.text)),
            );
        }
        Some(variable)
    }

    pub(super) fn assign(&mut self, tree: TreeId, assign: &ast::Assign) -> NodeKind {
        if assign.fields.is_empty() {
            return self.assignment(tree, &assign.name, &assign.new_value());
        }
        if self.writable(tree, &assign.name).is_none() {
            return NodeKind::Error;
        }
        let place = self.typed(Some(tree), &assign.target(), &Type::Unknown);
        let value = self.typed(Some(tree), &assign.new_value(), &place.ty);
        if place.is_error() {
            NodeKind::Error
        } else {
            NodeKind::Update(Box::new(Update::Field(place, value)))
        }
    }

    fn assignment(&mut self, tree: TreeId, name: &ast::Name, value: &ast::Expr) -> NodeKind {
        let Some(variable) = self.writable(tree, name) else { return NodeKind::Error };
        let ty = self.model.trees[tree].variables[variable].ty.clone();
        let reported = self.report.count();
        let is_plain = self.model.option_of(&ty).is_none();
        if is_plain && self.is_none(Some(tree), value) {
            return NodeKind::Update(Box::new(Update::Unset(variable)));
        }
        let value = if is_plain { without_some(value) } else { value };
        let mut value = self.expression(Some(tree), value.ungrouped(), &ty);
        if self.model.option_of(&value.ty) == Some(&ty) {
            return NodeKind::Update(Box::new(Update::Optional(variable, value)));
        } else if !value.ty.agrees_with(&ty) {
            value = self.mismatch(Some(tree), &value, &ty, None);
        }
        let typed_elsewhere = |span: &Span| *span != name.span && !value.span.contains(*span);
        if let Some(span) = self.trees[tree].typed_at[variable].filter(typed_elsewhere) {
            self.report.explain(reported, value.span, span, || format!("`{}` gets its type here", name.text));
        }
        NodeKind::Assign(variable, value.into())
    }

    pub(super) fn var(&mut self, tree: TreeId, var: &ast::Var) -> NodeKind {
        let variable = self.trees[tree].variables[&var.name.text];
        if self.variable_named(tree, &var.name.text, var.name.span) != Some(variable) {
            self.writable(tree, &var.name);
            return NodeKind::Error;
        }
        if let Some(parameter) = self.model.trees[tree].parameters.get(variable) {
            self.duplicate("a parameter", &var.name, parameter.name.span);
            return NodeKind::Error;
        }
        let ty = var.ty.as_ref().map_or(Type::Unknown, |ty| self.stored_type(ty));
        self.typed(Some(tree), &(&var.name).into(), &ty);
        let Some(value) = &var.value else { return NodeKind::Builtin(Builtin::Sequence) };
        let kind = self.assignment(tree, &var.name, value);
        if let NodeKind::Assign(_, value) = &kind
            && (value.is_fixed() || value.is_error())
        {
            self.model.trees[tree].variables[variable].initial.get_or_insert_with(|| (**value).clone());
        }
        kind
    }

    pub(super) fn for_loop(&mut self, tree: TreeId, each: &ast::For) -> NodeKind {
        let Some(variable) = self.writable(tree, &each.variable) else { return NodeKind::Error };
        let wanted = match (&each.list.ungrouped().kind, &self.model.trees[tree].variables[variable].ty) {
            (ast::ExprKind::Array(elements), ty) if ty.is_known() => {
                Type::Array(Box::new(ty.clone()), elements.len())
            }
            _ => Type::Unknown,
        };
        let list = self.typed(Some(tree), &each.list, &wanted);
        match list.ty.element() {
            Some(element) => drop(self.typed(Some(tree), &(&each.variable).into(), element)),
            None if list.ty == Type::Unknown => {}
            None => self
                .report
                .error(list.span, format!("`for` takes a `Vec` or an array, but this is `{}`", list.ty)),
        }
        NodeKind::For(variable, list.into())
    }
}
