//! Checking the arms of a `match`.

use super::expr;
use super::levels::Lint;
use super::{Checker, literals};
use crate::model::{Expr, NodeKind, Pattern, TreeId};
use bracetree_syntax::ast;
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::print::inner_name;
use bracetree_syntax::types::Type;
use std::collections::HashSet;

impl Checker<'_> {
    pub(super) fn choice(&mut self, tree: TreeId, choice: &ast::Match) -> NodeKind {
        let mut scrutinee = self.typed(Some(tree), &choice.scrutinee, &Type::Unknown);
        if !self.is_comparable(&scrutinee.ty) {
            self.report.push(expr::inapplicable("match", &scrutinee.ty, scrutinee.span));
            scrutinee = Expr::error(scrutinee.span);
        }
        let mut covered = HashSet::new();
        let mut has_wildcard = false;
        let mut has_error = !scrutinee.ty.is_known()
            || self.may_be_lost_enum(&scrutinee.ty)
            || self.trees[tree].syntax.damaged;
        let mut arms = Vec::new();
        for arm in &choice.arms {
            let pattern = self.pattern(&arm.pattern, &scrutinee.ty);
            let values = pattern.values();
            has_error |= values.iter().any(|value| value.is_error());
            let repeats = values
                .iter()
                .filter(|value| value.value().is_some_and(|value| !covered.insert(value.to_string())));
            let all_repeat = repeats.count() == values.len() && !pattern.is_irrefutable();
            if (has_wildcard || all_repeat) && !has_error {
                let warning = Diagnostic::warning(
                    arm.pattern.span,
                    "this arm is never reached: earlier arms match all its values",
                );
                self.trees[tree].levels.raise(Lint::Unreachable, warning, &mut self.report);
            }
            has_wildcard |= pattern.is_irrefutable();
            arms.push(pattern);
        }
        if !has_wildcard && (!has_error || arms.is_empty()) {
            self.check_coverage(&scrutinee, &covered);
        }
        NodeKind::Match(scrutinee.into(), arms)
    }

    fn pattern(&mut self, pattern: &ast::Pattern, ty: &Type) -> Pattern {
        match &pattern.kind {
            ast::PatternKind::Any => Pattern::Any,
            ast::PatternKind::Value(value) => Pattern::Value(self.value_pattern(value, ty)),
            ast::PatternKind::Or(alternatives) => {
                Pattern::Or(alternatives.iter().map(|one| self.pattern(one, ty)).collect())
            }
        }
    }

    fn value_pattern(&mut self, pattern: &ast::Expr, ty: &Type) -> Expr {
        if let ast::ExprKind::Path(path) = &pattern.kind
            && let Some(name) =
                path.single().filter(|name| self.constant_named(&name.text, name.span).is_none())
        {
            let variant = literals::fit(&self.model, pattern, ty).ok().map(|value| value.to_string());
            let error = Diagnostic::error(
                name.span,
                format!("`{}` is not a literal, a variant with its enum, or a constant", name.text),
            );
            self.report.push(error.suggest(variant).help("write `_` to match any value"));
            return Expr::error(name.span);
        }
        let value = self.typed(None, pattern, ty);
        self.fixed(value, "a pattern")
    }

    fn check_coverage(&mut self, scrutinee: &Expr, covered: &HashSet<String>) {
        let all: Vec<String> = match self.enum_of(&scrutinee.ty) {
            Some(known) => known
                .variants
                .iter()
                .map(|variant| {
                    format!("{}::{}", inner_name(&known.name.text), inner_name(&variant.name.text))
                })
                .collect(),
            None if scrutinee.ty == Type::Bool => vec!["true".to_owned(), "false".to_owned()],
            None => {
                let error = Diagnostic::error(
                    scrutinee.span,
                    format!("this `match` misses some values of `{}`", scrutinee.ty),
                );
                return self.report.push(error.help("add an arm `_ => ...`"));
            }
        };
        let missing = listed(all.iter().filter(|value| !covered.contains(*value)).map(String::as_str));
        if !missing.is_empty() {
            let error = Diagnostic::error(scrutinee.span, format!("this `match` misses {missing}"));
            self.report.push(error.help("add an arm for each, or `_ => ...`"));
        }
    }
}
