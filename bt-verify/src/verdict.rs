//! What comes of each rule, and how that is worded.

use crate::budget::Shortage;
use crate::run::Counterexample;
use crate::search::Exhausted;
use crate::world::LARGEST;
use bracetree_compiler::model::{Rule, Subjects, TreeId};
use bracetree_syntax::ast::{Claim, Event};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::{Sources, Span};

/// What came of a program's rules.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The rules in order, but for those whose assumptions no run can keep.
    pub outcomes: Vec<Outcome>,
    /// An error on each such assumption.
    pub errors: Vec<Diagnostic>,
}

impl Report {
    /// Every error and warning.
    pub fn diagnostics(&self) -> impl Iterator<Item = &Diagnostic> {
        self.errors.iter().chain(self.outcomes.iter().filter_map(|outcome| outcome.diagnostic.as_ref()))
    }
}

/// What came of one rule.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its name, with its namespaces.
    pub rule: String,
    /// Where that is written.
    pub span: Span,
    /// Its root.
    pub tree: TreeId,
    /// Whether it holds.
    pub verdict: Verdict,
    /// An error unless it holds, and a warning if it holds only because its subject never happens.
    pub diagnostic: Option<Diagnostic>,
    /// The steps that it took of its budget.
    pub steps: u64,
    /// The states of its largest search.
    pub states: usize,
    /// The most bytes that it took of its budget.
    pub bytes: u64,
}

/// Whether a rule holds.
#[derive(Clone, Debug)]
pub enum Verdict {
    /// It is true of every run that keeps the assumptions.
    Holds,
    /// This run breaks it.
    Broken(Counterexample),
    /// The budget ran out.
    Undecided,
}

impl Verdict {
    /// `holds`, `broken` or `undecided`.
    pub fn word(&self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Broken(_) => "broken",
            Verdict::Undecided => "undecided",
        }
    }
}

/// Events as they are written, on one line.
pub(crate) fn quoted<'s>(sources: &Sources, subjects: impl IntoIterator<Item = &'s Subjects>) -> String {
    let texts: Vec<_> = subjects.into_iter().map(|of| one_line(sources, of.span)).collect();
    format!("`{}`", texts.join(" || "))
}

fn one_line(sources: &Sources, span: Span) -> String {
    let text = sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace("( ", "(").replace(" )", ")")
}

/// What is wrong at the moment when a claim is broken.
pub(crate) fn breach(sources: &Sources, rule: &Rule) -> String {
    let quote = |events: &[Event<Subjects>]| quoted(sources, events.iter().map(|event| &event.of));
    let since = |events: &[_]| {
        if events.is_empty() { "so far".to_owned() } else { format!("since {}", quote(events)) }
    };
    match &rule.claim {
        Claim::AtMostActive(most, _) => format!("that makes {} active at once", u64::from(*most) + 1),
        Claim::Never(_) => {
            format!("`{}` is true", one_line(sources, rule.said).trim_start_matches("never").trim_start())
        }
        Claim::NeedsSince([_, needed, last]) => format!("with no {} {}", quote(needed), since(last)),
        Claim::NeedsBefore([first, needed, _]) => format!("with no {} {}", quote(needed), since(first)),
        Claim::AtMostSince(most, [_, last]) => format!("that makes {} {}", u64::from(*most) + 1, since(last)),
        Claim::Ends(_) => "this run never ends".to_owned(),
    }
}

pub(crate) fn broken(rule: &Rule, story: &str) -> Diagnostic {
    Diagnostic::error(rule.name.span, format!("the rule `{}` is broken", rule.name.text))
        .help(format!("this is the shortest run that breaks it:{story}"))
}

pub(crate) fn vacuous(rule: &Rule, subject: &str, has_assumptions: bool) -> Diagnostic {
    let message = format!("the rule `{}` holds only because {subject} can never happen", rule.name.text);
    let suspects = if has_assumptions { "the tree and the `assume`s let" } else { "the tree lets" };
    Diagnostic::warning(rule.name.span, message)
        .help(format!("check that {suspects} it happen, or remove the rule"))
}

pub(crate) fn unkept(assumption: &Rule, root: &str, is_alone: bool) -> Diagnostic {
    let others = if is_alone { "" } else { " together with those before it" };
    Diagnostic::error(assumption.name.span, format!("no run of `{root}` can keep this assumption{others}"))
        .help("every first tick breaks it, so any rule would hold; remove it, or rule out less")
}

fn millions(count: u64) -> String {
    format!("{} million", count as f64 / 1e6)
}

fn undecided(rule: &Rule, cause: &str) -> Diagnostic {
    Diagnostic::error(rule.name.span, format!("the rule `{}` is undecided: {cause}", rule.name.text))
}

const SMALLER: &str =
    "state the rule `for` a subtree, or bound what is large; `bt verify --budget 10` searches further";

pub(crate) fn too_large(rule: &Rule) -> Diagnostic {
    let cause = format!("with its subtrees expanded, its tree has more than {LARGEST} nodes and values");
    undecided(rule, &cause).help("state the rule `for` a subtree")
}

pub(crate) fn out_of_turn(rule: &Rule, steps: u64) -> Diagnostic {
    undecided(rule, &format!("the rules of one program may take {} steps together", millions(steps)))
        .help(SMALLER)
}

pub(crate) fn exhausted(
    rule: &Rule,
    Exhausted { shortage, census }: Exhausted,
    steps: u64,
    bytes: u64,
) -> Diagnostic {
    let budget = match shortage {
        Shortage::Steps | Shortage::Cancelled => format!("{} steps", millions(steps)),
        Shortage::Memory => format!("{} MB", bytes / 1_000_000),
    };
    let mut error =
        undecided(rule, &format!("its budget of {budget} ran out after {} states", census.states));
    let mut causes = Vec::new();
    for (place, cause) in census.causes {
        error.related.extend(place.map(|place| (place, "this makes it large".to_owned())));
        causes.push(cause);
    }
    causes.extend(
        (census.varying > 3).then(|| format!("{} variables and counts vary together", census.varying)),
    );
    causes.push(SMALLER.to_owned());
    error.help(causes.join("\n"))
}
