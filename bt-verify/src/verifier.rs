//! Going through a program's rules.

use crate::budget::{self, Budget};
use crate::claims::{Claims, Written};
use crate::prove::prove;
use crate::run;
use crate::verdict::{self, Outcome, Report, Verdict};
use crate::world::World;
use bracetree_compiler::model::{Expr, Model, Rule, Subjects, TreeId};
use bracetree_syntax::ast::{Claim, Condition, Event, EventKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::{Position, Sources, Span};
use std::sync::atomic::{AtomicBool, Ordering};

/// Proves the rules of a program that has no errors.
pub struct Verifier<'a> {
    model: &'a Model,
    sources: &'a Sources,
    scale: f64,
    only: Option<&'a str>,
    cancelled: Option<&'a AtomicBool>,
    locate: Option<&'a dyn Fn(Span) -> (String, Position)>,
}

/// The rules of one root.
struct Root<'a, 'm> {
    world: World<'m>,
    assumptions: Vec<&'a Rule>,
}

impl<'a> Verifier<'a> {
    /// With the usual budget.
    pub fn new(model: &'a Model, sources: &'a Sources) -> Self {
        Verifier { model, sources, scale: 1.0, only: None, cancelled: None, locate: None }
    }

    /// Multiplies the budget.
    #[must_use]
    pub fn budget(self, scale: f64) -> Self {
        Verifier { scale, ..self }
    }

    /// Proves only the rule of this name.
    #[must_use]
    pub fn only(self, rule: Option<&'a str>) -> Self {
        Verifier { only: rule, ..self }
    }

    /// Soon after the flag is set it returns, with a report that means nothing.
    #[must_use]
    pub fn until(self, cancelled: &'a AtomicBool) -> Self {
        Verifier { cancelled: Some(cancelled), ..self }
    }

    /// Says where nodes are written, if that is not where the sources have them.
    #[must_use]
    pub fn locating(self, locate: &'a dyn Fn(Span) -> (String, Position)) -> Self {
        Verifier { locate: Some(locate), ..self }
    }

    /// Decides each rule.
    pub fn run(&self) -> Report {
        let wanted = |rule: &&Rule| self.only.is_none_or(|name| name == rule.name.text);
        let mut rules: Vec<_> = self.model.rules.iter().filter(wanted).enumerate().collect();
        rules.sort_by_key(|(_, rule)| rule.tree);
        let (mut errors, mut outcomes, mut left) = (Vec::<Diagnostic>::new(), Vec::new(), self.all_steps());
        for rules in rules.chunk_by(|a, b| a.1.tree == b.1.tree) {
            if self.cancelled.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                break;
            }
            let root = (left > 0).then(|| self.root(rules[0].1.tree)).flatten();
            let mut budget = self.allowance(left);
            let unkept = root.as_ref().and_then(|root| self.unkept(root, &mut budget));
            left = left.saturating_sub(
                budget.spent + root.as_ref().map_or(0, |root| 20 * root.world.nodes.len() as u64),
            );
            if let Some(error) = unkept {
                errors.extend(errors.iter().all(|known| known.span != error.span).then_some(error));
                continue;
            }
            for &(place, rule) in rules {
                let mut budget = self.allowance(left);
                let (verdict, diagnostic) = match &root {
                    _ if left == 0 => {
                        (Verdict::Undecided, Some(verdict::out_of_turn(rule, self.all_steps())))
                    }
                    Some(root) => self.decide(root, rule, &mut budget),
                    None => (Verdict::Undecided, Some(verdict::too_large(rule))),
                };
                left = left.saturating_sub(budget.spent);
                let Budget { spent: steps, most_states: states, most_bytes: bytes, .. } = budget;
                let (span, tree, rule) = (rule.name.span, rule.tree, rule.name.text.clone());
                outcomes
                    .push((place, Outcome { rule, span, tree, verdict, diagnostic, steps, states, bytes }));
            }
        }
        outcomes.sort_by_key(|(place, _)| *place);
        Report { outcomes: outcomes.into_iter().map(|(_, outcome)| outcome).collect(), errors }
    }

    fn scaled(&self, amount: u64) -> u64 {
        (amount as f64 * self.scale) as u64
    }

    fn all_steps(&self) -> u64 {
        self.scaled(budget::STEPS * budget::RULES)
    }

    fn allowance(&self, left: u64) -> Budget<'a> {
        let (steps, bytes) = (self.scaled(budget::STEPS).min(left), self.scaled(budget::BYTES));
        Budget { steps, bytes, spent: 0, most_states: 0, most_bytes: 0, cancelled: self.cancelled }
    }

    fn root(&self, tree: TreeId) -> Option<Root<'a, 'a>> {
        let in_sources =
            |span: Span| (self.sources[span.file].name().to_owned(), self.sources.position(span));
        let world = World::new(self.model, tree, self.locate.unwrap_or(&in_sources))?;
        Some(Root {
            world,
            assumptions: self.model.assumptions.iter().filter(|known| known.tree == tree).collect(),
        })
    }

    fn decide(
        &self,
        root: &Root<'a, 'a>,
        rule: &'a Rule,
        budget: &mut Budget<'_>,
    ) -> (Verdict, Option<Diagnostic>) {
        let claims = claims(&root.world, &rule.claim, &root.assumptions, budget);
        match prove(&root.world, &claims, budget) {
            Ok(Some(breach)) => {
                let (run, named) =
                    (run::build(&root.world, &breach), Claims::new(&root.world, [&rule.claim]).is_named);
                let story = run::narrate(&run, &named, &verdict::breach(self.sources, rule));
                (Verdict::Broken(run), Some(verdict::broken(rule, &story)))
            }
            Ok(None) => {
                let mut premises = premises(&rule.claim, self.sources).into_iter();
                let absent = premises
                    .find(|(premise, _)| is_impossible(root, premise.clone(), &root.assumptions, budget));
                (
                    Verdict::Holds,
                    absent.map(|(_, text)| verdict::vacuous(rule, &text, !root.assumptions.is_empty())),
                )
            }
            Err(_) if budget.spent > budget.steps && budget.steps < self.scaled(budget::STEPS) => {
                (Verdict::Undecided, Some(verdict::out_of_turn(rule, self.all_steps())))
            }
            Err(exhausted) => {
                (Verdict::Undecided, Some(verdict::exhausted(rule, exhausted, budget.steps, budget.bytes)))
            }
        }
    }

    /// An error on the first assumption after which no tick is left.
    fn unkept(&self, root: &Root<'a, 'a>, budget: &mut Budget<'_>) -> Option<Diagnostic> {
        let mut is_unkept = |kept: &[&'a Rule]| is_impossible(root, Condition::All(Vec::new()), kept, budget);
        let all = &root.assumptions[..];
        if all.is_empty() || !is_unkept(all) {
            return None;
        }
        let last = (0..all.len() - 1).find(|&last| is_unkept(&all[..=last])).unwrap_or(all.len() - 1);
        let is_alone = last == 0 || is_unkept(&all[last..=last]);
        Some(verdict::unkept(all[last], &self.model.trees[root.world.root].path, is_alone))
    }
}

fn claims<'m>(
    world: &World<'m>,
    claim: &'m Written,
    assumptions: &[&'m Rule],
    budget: &mut Budget<'_>,
) -> Claims<'m> {
    let all = || [claim].into_iter().chain(assumptions.iter().map(|assumption| &assumption.claim));
    budget.spent += all().map(|claim| (claim.parts().0.len() * world.nodes.len()) as u64).sum::<u64>();
    Claims::new(world, all())
}

/// Whether it is proved that a condition is true after no tick.
fn is_impossible(
    root: &Root<'_, '_>,
    condition: Condition<Subjects, Expr>,
    assumptions: &[&Rule],
    budget: &mut Budget<'_>,
) -> bool {
    let never = Claim::Never(condition);
    let claims = claims(&root.world, &never, assumptions, budget);
    matches!(prove(&root.world, &claims, budget), Ok(None))
}

/// What must be able to happen for a claim to say anything, each with its text.
fn premises(claim: &Written, sources: &Sources) -> Vec<(Condition<Subjects, Expr>, String)> {
    let starts = |of: &Subjects| {
        let text = verdict::quoted(sources, [of]);
        let names = &text[text.find('(').unwrap_or(0)..];
        (Condition::Event(Event { kind: EventKind::Start, of: of.clone() }), format!("`start{names}"))
    };
    fn subject(condition: &Condition<Subjects, Expr>) -> Option<&Subjects> {
        match condition {
            Condition::Running(of) | Condition::Active(of) | Condition::Event(Event { of, .. }) => Some(of),
            Condition::Value(_) | Condition::Not(_) | Condition::All(_) | Condition::Any(_) => None,
        }
    }
    match claim {
        Claim::AtMostSince(0, _) | Claim::AtMostActive(0, _) => Vec::new(),
        Claim::AtMostActive(_, of) | Claim::Ends(of) => vec![starts(of)],
        Claim::NeedsSince([events, ..])
        | Claim::NeedsBefore([events, ..])
        | Claim::AtMostSince(_, [events, _]) => {
            let text = verdict::quoted(sources, events.iter().map(|event| &event.of));
            vec![(Condition::Any(events.iter().cloned().map(Condition::Event).collect()), text)]
        }
        Claim::Never(Condition::All(parts)) => {
            let part = |part| Some((Condition::clone(part), verdict::quoted(sources, [subject(part)?])));
            parts.iter().filter_map(part).collect()
        }
        // That these never happen is all that the rule says.
        Claim::Never(Condition::Event(Event { kind: EventKind::Start | EventKind::Write, .. })) => Vec::new(),
        Claim::Never(condition) => subject(condition).map(starts).into_iter().collect(),
    }
}
