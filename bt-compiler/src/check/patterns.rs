//! `match` and `let`: typing their patterns.

use super::levels::Lint;
use super::operators::{inapplicable, never_none};
use super::{Checker, literals};
use crate::model::{Expr, ExprKind, NodeKind, OperationKind, Pattern, Range, TreeId};
use bracetree_syntax::ast::{self, PatternKind, VariantShape};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};
use std::collections::HashSet;

/// What a pattern is matched against.
#[derive(Clone, Copy)]
struct Matched<'t> {
    tree: TreeId,
    ty: &'t Type,
    /// A whole variable may be unset, which `None` and `Some` test.
    is_variable: bool,
}

fn faulty(span: Span) -> Pattern {
    Pattern::Value(Expr::error(span))
}

impl Checker<'_> {
    pub(super) fn choice(&mut self, tree: TreeId, choice: &ast::Match) -> NodeKind {
        let scrutinee = self.typed(Some(tree), &choice.scrutinee, &Type::Unknown);
        let arms = self.arms(tree, &scrutinee, choice.arms.iter().map(|arm| &arm.pattern));
        let has_error = !scrutinee.ty.is_known()
            || self.may_be_lost_enum(&scrutinee.ty)
            || self.trees[tree].syntax.damaged
            || arms.iter().flat_map(Pattern::values).any(Expr::is_error);
        if !has_error {
            self.lint_covered_arms(tree, choice, &arms);
        }
        if !has_error || arms.is_empty() {
            self.check_coverage(&scrutinee, &arms);
        }
        NodeKind::Match(scrutinee.into(), arms)
    }

    pub(super) fn let_condition(
        &mut self,
        tree: TreeId,
        pattern: &ast::Pattern,
        value: &ast::Expr,
    ) -> NodeKind {
        let value = self.typed(Some(tree), value, &Type::Unknown);
        let pattern = self.arms(tree, &value, [pattern].into_iter()).remove(0);
        NodeKind::Let(value.into(), pattern.into())
    }

    fn arms<'p>(
        &mut self,
        tree: TreeId,
        scrutinee: &Expr,
        written: impl Iterator<Item = &'p ast::Pattern> + Clone,
    ) -> Vec<Pattern> {
        let (ty, is_variable) = (&scrutinee.ty, scrutinee.variable().is_some());
        let has_forms = self.is_comparable(ty)
            || self.model.option_of(ty).is_some()
            || self.catalog.rust_type(ty).is_some_and(|id| self.model.rust_types[id].is_enum);
        let tests_option = written.clone().any(|pattern| self.is_optional(pattern));
        let error = if tests_option && !is_variable && self.model.option_of(ty).is_none() && ty.is_known() {
            Some(never_none(scrutinee))
        } else {
            let mut error = inapplicable("match", ty, scrutinee.span);
            error.help =
                Some(format!("if it is an enum, declare its variants with `use enum {ty} {{ ... }}`"));
            Some(error).filter(|_| !has_forms && !tests_option)
        };
        let is_refused = error.map(|error| self.report.push(error)).is_some();
        let pattern = |pattern: &ast::Pattern| {
            if is_refused {
                self.lose_pattern(tree, pattern)
            } else if tests_option
                && self.model.option_of(ty).is_none()
                && !self.is_optional(pattern)
                && !matches!(pattern.kind, PatternKind::Any)
            {
                self.report.push(
                    Diagnostic::error(pattern.span, "other arms test whether this is set")
                        .help("write this as `Some(...)`"),
                );
                self.lose_pattern(tree, pattern)
            } else {
                let typed = self.pattern(pattern, Matched { tree, ty, is_variable });
                self.check_bound_names(tree, &typed, pattern.span);
                typed
            }
        };
        written.map(pattern).collect()
    }

    fn is_optional(&self, pattern: &ast::Pattern) -> bool {
        match &pattern.kind {
            PatternKind::Value(value) => self.is_none(None, value),
            PatternKind::Variant(variant) => variant.path.single().is_some(),
            PatternKind::Or(alternatives) => alternatives.iter().any(|one| self.is_optional(one)),
            PatternKind::Any | PatternKind::Range(_) => false,
        }
    }

    /// Keeps the names of a pattern with a mistake from causing more messages.
    fn lose_pattern(&mut self, tree: TreeId, pattern: &ast::Pattern) -> Pattern {
        let facts = &mut self.trees[tree];
        let names = pattern.values().into_iter().filter_map(ast::Expr::name);
        facts.maybe_written.extend(names.filter_map(|name| facts.bound.bound_by(name)));
        faulty(pattern.span)
    }

    fn lint_covered_arms(&mut self, tree: TreeId, choice: &ast::Match, arms: &[Pattern]) {
        let (mut covered, mut has_wildcard) = (HashSet::new(), false);
        for (arm, written) in arms.iter().zip(&choice.arms) {
            let mut is_new = false;
            for alternative in arm.alternatives() {
                let form = self.form_of(alternative);
                is_new |= form.as_ref().is_none_or(|(name, _)| !covered.contains(name));
                covered.extend(
                    form.filter(|(_, fields)| fields.iter().all(Pattern::is_irrefutable))
                        .map(|(name, _)| name),
                );
            }
            if has_wildcard || !is_new {
                let warning = Diagnostic::warning(
                    written.pattern.span,
                    "this arm is never reached: earlier arms match all its values",
                );
                self.trees[tree].levels.raise(Lint::Unreachable, warning, &mut self.report);
            }
            has_wildcard |= arm.is_irrefutable();
        }
    }

    fn pattern(&mut self, pattern: &ast::Pattern, matched: Matched<'_>) -> Pattern {
        let typed = match &pattern.kind {
            PatternKind::Any => Some(Pattern::Any),
            PatternKind::Value(value) => self.value_pattern(value, matched),
            PatternKind::Range(range) => self.range(range, matched, pattern.span),
            PatternKind::Variant(variant) if variant.path.single().is_some() => {
                self.some_pattern(variant, matched, pattern.span)
            }
            PatternKind::Variant(variant) => self.variant_pattern(variant, matched),
            PatternKind::Or(alternatives) => {
                Some(Pattern::Or(alternatives.iter().map(|one| self.pattern(one, matched)).collect()))
            }
        };
        typed.unwrap_or_else(|| self.lose_pattern(matched.tree, pattern))
    }

    fn value_pattern(
        &mut self,
        value: &ast::Expr,
        matched @ Matched { tree, ty, .. }: Matched<'_>,
    ) -> Option<Pattern> {
        if self.is_none(None, value) {
            return Some(if self.held(matched, value.span)?.1 { Pattern::None } else { Pattern::Unset });
        }
        if let Some(name) = value.name().filter(|name| self.constant_named(&name.text, name.span).is_none()) {
            if let Some(variable) = self.trees[tree].bound.bound_by(name) {
                self.typed(Some(tree), value, ty);
                return Some(Pattern::Bind(variable));
            }
            let declared = self
                .members_of(ty)
                .find(|member| member.name.text == name.text)
                .map(|member| format!("{}::{}", member.owner_path(), name.text));
            let variant = declared
                .or_else(|| literals::fit(&self.model, value, ty).ok().map(|value| value.to_string()));
            let error = Diagnostic::error(
                name.span,
                format!("`{}` is not a literal, a variant with its enum, or a constant", name.text),
            );
            self.report.push(error.suggest(variant).help("write `_` to match any value"));
            return None;
        }
        let typed = self.typed(None, value, ty);
        let typed = self.fixed(typed, "a pattern");
        if let ExprKind::Associated(id) = typed.kind
            && self.model.operations[id].kind == OperationKind::Variant(VariantShape::Unit)
        {
            return Some(Pattern::Variant(id, Vec::new()));
        }
        if !self.is_comparable(&typed.ty) {
            self.report.push(
                Diagnostic::error(value.span, format!("a constant of type `{ty}` cannot be a pattern"))
                    .help("compare with `==`"),
            );
            return None;
        }
        Some(Pattern::Value(typed))
    }

    /// The type inside `Some`, and whether it is an `Option`'s and not a variable's.
    fn held(&mut self, Matched { ty, is_variable, .. }: Matched<'_>, span: Span) -> Option<(Type, bool)> {
        if let Some(held) = self.model.option_of(ty) {
            return Some((held.clone(), true));
        }
        if !is_variable && ty.is_known() {
            self.report.push(never_none(&Expr { ty: ty.clone(), ..Expr::error(span) }));
            return None;
        }
        Some((ty.clone(), false))
    }

    fn some_pattern(
        &mut self,
        variant: &ast::VariantPattern,
        matched: Matched<'_>,
        span: Span,
    ) -> Option<Pattern> {
        let (ty, is_option) = self.held(matched, span)?;
        let inner = match (&variant.fields[..], &variant.names) {
            ([inner], None) => self.pattern(inner, Matched { ty: &ty, is_variable: false, ..matched }),
            ([], None) if variant.has_rest => Pattern::Any,
            _ => {
                self.report.push(Diagnostic::error(span, "`Some` holds one value").help("write `Some(x)`"));
                return None;
            }
        };
        Some(if is_option { Pattern::Some(inner.into()) } else { Pattern::Set(inner.into()) })
    }

    fn variant_pattern(&mut self, variant: &ast::VariantPattern, matched: Matched<'_>) -> Option<Pattern> {
        let (path, name) = (&variant.path, variant.path.last());
        let id = self.callable(path, variant.names.is_some())?;
        let (declared, written) = (self.model.operations[id].clone(), variant.fields.len());
        let message = if !matches!(declared.kind, OperationKind::Variant(_)) {
            Some(format!("`{}` is a function, so it cannot be a pattern", path.text()))
        } else if !declared.result.ty.agrees_with(matched.ty) {
            Some(format!("mismatched types: expected `{}`, found `{}`", matched.ty, declared.result.ty))
        } else {
            let is_miscounted = written > declared.parameters.len()
                || written < declared.parameters.len() && !variant.has_rest;
            (variant.names.is_none() && is_miscounted).then(|| {
                format!("`{}` is declared as `{}`", path.text(), declared.text().trim_end_matches(','))
            })
        };
        if let Some(message) = message {
            self.report.error(path.span, message);
            return None;
        }
        let positions = match &variant.names {
            Some(names) => self.positions_of(id, name, names, variant.has_rest)?,
            None => (0..declared.parameters.len())
                .map(|position| (position < written).then_some(position))
                .collect(),
        };
        let fields = positions.into_iter().zip(&declared.parameters).map(|(position, field)| {
            position.map_or(Pattern::Any, |position| {
                self.pattern(
                    &variant.fields[position],
                    Matched { ty: &field.ty, is_variable: false, ..matched },
                )
            })
        });
        Some(Pattern::Variant(id, fields.collect()))
    }

    fn range(&mut self, range: &ast::Range, Matched { ty, .. }: Matched<'_>, span: Span) -> Option<Pattern> {
        if !(ty.is_number() || *ty == Type::Duration || *ty == Type::Unknown) {
            self.report.error(span, format!("a range matches numbers and durations, but this is `{ty}`"));
            return None;
        }
        let [low, high] = [&range.low, &range.high].map(|end| {
            end.as_ref().map(|end| {
                let typed = self.typed(None, end, ty);
                self.fixed(typed, "the end of a range")
            })
        });
        let order = low
            .as_ref()
            .and_then(Expr::value)
            .zip(high.as_ref().and_then(Expr::value))
            .and_then(|(low, high)| Value::compare(low, high));
        if order.is_some_and(|order| order.is_gt() || order.is_eq() && !range.is_inclusive) {
            self.report.push(
                Diagnostic::error(span, "this range is empty")
                    .help("its lower end comes first, and `..` leaves the upper end out"),
            );
            return None;
        }
        Some(Pattern::Range(Box::new(Range { low, high, is_inclusive: range.is_inclusive })))
    }

    /// Each name is bound once, whichever alternatives match.
    fn check_bound_names(&mut self, tree: TreeId, pattern: &Pattern, span: Span) {
        if pattern.values().into_iter().any(Expr::is_error) {
            return;
        }
        if let Err((variable, fault)) = bound_names(pattern) {
            let name = self.model.trees[tree].variables[variable].written_name();
            self.report.error(span, format!("`{name}` is {fault}"));
        }
    }
}

fn bound_names(pattern: &Pattern) -> Result<HashSet<usize>, (usize, &'static str)> {
    let mut names = HashSet::new();
    if let Pattern::Bind(variable) = pattern {
        names.insert(*variable);
    }
    for (position, part) in pattern.parts().iter().enumerate() {
        let inner = bound_names(part)?;
        if matches!(pattern, Pattern::Or(_)) && position > 0 {
            inner
                .symmetric_difference(&names)
                .min()
                .map_or(Ok(()), |&odd| Err((odd, "not bound in every alternative")))?;
        } else {
            inner
                .intersection(&names)
                .min()
                .map_or(Ok(()), |&twice| Err((twice, "bound twice in this pattern")))?;
            names.extend(inner);
        }
    }
    Ok(names)
}
