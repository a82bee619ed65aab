//! Patterns as conditions and assignments, and the nodes that are one pattern.

use super::exprs::is_set;
use super::{Frame, Lowerer, Site};
use crate::ir::{Edge, Expr, ExprKind, Life, Match, Op, Pattern, RegisterKind, Test};
use crate::model::{self, Intrinsic, Update};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::types::Type;

fn holds(kind: ExprKind<'_>) -> Pattern<'_> {
    Pattern::Holds(Expr { kind, ty: &Type::Bool })
}

fn is_some<'m>(option: &Expr<'m>) -> ExprKind<'m> {
    ExprKind::Intrinsic(Intrinsic::IsSome, Box::new([option.clone()]))
}

fn not(kind: ExprKind<'_>) -> Pattern<'_> {
    holds(ExprKind::Not(Box::new(Expr { kind, ty: &Type::Bool })))
}

impl<'m> Frame<'m> {
    fn matching(&self, scrutinee: &'m model::Expr, patterns: &'m [model::Pattern]) -> Match<'m> {
        let value = self.expr(scrutinee);
        if !patterns.iter().any(model::Pattern::tests_for_unset) {
            let subject = Expr { kind: ExprKind::Subject, ty: value.ty };
            let arms = patterns.iter().map(|pattern| self.pattern(pattern, &subject)).collect();
            return Match { subject: Some(value), arms, chosen: None };
        }
        // Being unset is no fault here, so the variable is read only where it has been found set.
        let guarded = |pattern: &'m model::Pattern| match pattern {
            model::Pattern::Any | model::Pattern::Unset => self.pattern(pattern, &value),
            model::Pattern::Value(_)
            | model::Pattern::Or(_)
            | model::Pattern::Range(_)
            | model::Pattern::Bind(_)
            | model::Pattern::Variant(..)
            | model::Pattern::Some(_)
            | model::Pattern::None
            | model::Pattern::Set(_) => {
                Pattern::All(vec![Pattern::Holds(is_set(value.clone())), self.pattern(pattern, &value)])
            }
        };
        let arm =
            |pattern: &'m model::Pattern| Pattern::Any(pattern.alternatives().iter().map(guarded).collect());
        Match { subject: None, arms: patterns.iter().map(arm).collect(), chosen: None }
    }

    fn pattern(&self, pattern: &'m model::Pattern, subject: &Expr<'m>) -> Pattern<'m> {
        let compare = |operator, value| {
            holds(ExprKind::Binary(operator, Box::new(subject.clone()), Box::new(self.expr(value))))
        };
        let part =
            |variant, field, ty| Expr { kind: ExprKind::Part(variant, field, Box::new(subject.clone())), ty };
        match pattern {
            model::Pattern::Any => Pattern::All(Vec::new()),
            model::Pattern::Value(value) => compare(Operator::Equal, value),
            model::Pattern::Or(alternatives) => {
                Pattern::Any(alternatives.iter().map(|one| self.pattern(one, subject)).collect())
            }
            model::Pattern::Range(range) => {
                let below = if range.is_inclusive { Operator::LessOrEqual } else { Operator::Less };
                let low = range.low.iter().map(|low| compare(Operator::GreaterOrEqual, low));
                Pattern::All(low.chain(range.high.iter().map(|high| compare(below, high))).collect())
            }
            model::Pattern::Bind(variable) => Pattern::Bind(self.place(*variable), subject.clone()),
            model::Pattern::Variant(id, fields) => {
                let types = self.model.operations[*id].parameters.iter().map(|field| &field.ty);
                let fields = (fields.iter().zip(types).enumerate())
                    .map(|(field, (pattern, ty))| self.pattern(pattern, &part(Some(*id), field, ty)));
                Pattern::All(
                    [holds(ExprKind::IsVariant(*id, Box::new(subject.clone())))]
                        .into_iter()
                        .chain(fields)
                        .collect(),
                )
            }
            model::Pattern::Some(inner) => {
                let ty = self.model.option_of(subject.ty).unwrap_or(&Type::Unknown);
                Pattern::All(vec![holds(is_some(subject)), self.pattern(inner, &part(None, 0, ty))])
            }
            model::Pattern::None => not(is_some(subject)),
            model::Pattern::Set(inner) => self.pattern(inner, subject),
            model::Pattern::Unset => not(is_set(subject.clone()).kind),
        }
    }
}

impl<'m> Lowerer<'m> {
    /// Chooses among arms, given the edges to them in order. The scrutinee is evaluated once.
    pub(super) fn choose_arm(
        &mut self,
        site: &Site<'_, 'm>,
        scrutinee: &'m model::Expr,
        patterns: &'m [model::Pattern],
        ticks: Vec<Edge>,
    ) -> Edge {
        let (chosen, fault) =
            (self.register(site, "arm", RegisterKind::Count, Life::Tick), self.stop_on_fault(site));
        let test = Test::Match(Match { chosen: Some(chosen), ..site.frame.matching(scrutinee, patterns) });
        let yes = self.op(Op::Select(chosen, ticks));
        self.op(Op::Test { node: site.id, test: test.into(), yes, no: fault, fault })
    }

    pub(super) fn let_condition(
        &mut self,
        site: &Site<'_, 'm>,
        value: &'m model::Expr,
        pattern: &'m model::Pattern,
    ) -> Edge {
        self.answer(site, Test::Match(site.frame.matching(value, std::slice::from_ref(pattern))))
    }

    pub(super) fn update(&mut self, site: &Site<'_, 'm>, update: &'m Update) -> Edge {
        let frame = site.frame;
        match update {
            Update::Unset(variable) => self.answer(site, Test::Unset(frame.place(*variable))),
            Update::Field(field, value) => {
                self.answer(site, Test::AssignField(frame.expr(field), frame.expr(value)))
            }
            Update::Optional(variable, option) => {
                let (place, subject) =
                    (frame.place(*variable), Expr { kind: ExprKind::Subject, ty: &option.ty });
                let held = Expr {
                    kind: ExprKind::Part(None, 0, Box::new(subject.clone())),
                    ty: frame.variables[*variable].ty,
                };
                let arms = vec![Pattern::All(vec![holds(is_some(&subject)), Pattern::Bind(place, held)])];
                let unset = self.answer(site, Test::Unset(place));
                let test = Test::Match(Match { subject: Some(frame.expr(option)), arms, chosen: None });
                self.test(site, test, site.exits.success, unset)
            }
        }
    }

    /// Unsets the variable on a node's `error` port before `start`.
    pub(super) fn clear_error(&mut self, site: &Site<'_, 'm>, port: Option<usize>, start: Edge) -> Edge {
        let bound = port.and_then(|port| site.node.argument(port)).map(|error| site.frame.expr(error));
        let Some((place, error)) = bound.and_then(|error| Some((error.place()?, error))) else {
            return start;
        };
        let unset = self.test(site, Test::Unset(place), start, start);
        self.test(site, Test::Holds(is_set(error)), unset, start)
    }
}
