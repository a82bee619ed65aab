//! The nodes that write a variable: assignments, `var` and `for`.

use super::Checker;
use crate::builtin::Builtin;
use crate::model::{NodeKind, Symbol, TreeId, VariableId};
use bracetree_syntax::ast::{self, Direction};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

impl Checker<'_> {
    /// The variable that `name` writes, unless it may not be written.
    pub(super) fn writable(&mut self, tree: TreeId, name: &ast::Name) -> Option<VariableId> {
        let Some(&variable) = self.trees[tree].variables.get(&name.text) else {
            self.report.error(name.span, format!("cannot write to the constant `{}`", name.text));
            return None;
        };
        self.refer(name.span, Symbol::Variable(tree, variable));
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

    pub(super) fn assignment(&mut self, tree: TreeId, name: &ast::Name, value: &ast::Expr) -> NodeKind {
        let Some(variable) = self.writable(tree, name) else { return NodeKind::Error };
        let ty = self.model.trees[tree].variables[variable].ty.clone();
        let reported = self.report.count();
        let value = self.typed(Some(tree), value, &ty);
        let typed_elsewhere = |span: &Span| *span != name.span && !value.span.contains(*span);
        if let Some(span) = self.trees[tree].typed_at[variable].filter(typed_elsewhere) {
            self.report.explain(reported, value.span, span, || format!("`{}` gets its type here", name.text));
        }
        NodeKind::Assign(variable, value.into())
    }

    pub(super) fn var(&mut self, tree: TreeId, var: &ast::Var) -> NodeKind {
        let variable = self.trees[tree].variables[&var.name.text];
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
