//! Rules and assumptions.
//!
//! A [`Claim`] has one shape as written and as checked. `S` is what its parentheses name, and `X` a condition on
//! variables.

use super::expr::Expr;
use super::name::{Name, Path};
use crate::source::Span;

/// A `rule` or an `assume` item.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Its first word.
    pub keyword: Span,
    /// A rule's name. An assumption has none.
    pub name: Option<Name>,
    /// The tree after `for`.
    pub tree: Option<Path>,
    /// What it says.
    pub claim: Claim<Subjects, Expr>,
    /// Where it says that.
    pub said: Span,
}

/// What stands in the parentheses of `start(A | B)`.
#[derive(Clone, Debug)]
pub struct Subjects {
    /// The names.
    pub names: Vec<Subject>,
    /// Whether they are variables, and not nodes.
    pub are_variables: bool,
    /// From the word before the parentheses to their end.
    pub span: Span,
}

/// One name of [`Subjects`].
#[derive(Clone, Debug)]
pub enum Subject {
    /// A node's, a tree's or a variable's name.
    Path(Path),
    /// A label, with the place of its quotes.
    Label(Name),
}

/// What a rule says of every run.
#[derive(Clone, Debug)]
pub enum Claim<S, X> {
    /// `at_most 1 active(N)`
    AtMostActive(u32, S),
    /// `never C`
    Never(Condition<S, X>),
    /// `A needs B since C`, with no events for a `since` that is left out.
    NeedsSince([Vec<Event<S>>; 3]),
    /// `A needs B before C`
    NeedsBefore([Vec<Event<S>>; 3]),
    /// `at_most 6 A since C`, likewise.
    AtMostSince(u32, [Vec<Event<S>>; 2]),
    /// `ends(N)`
    Ends(S),
}

/// `start(N)`
#[derive(Clone, Debug)]
pub struct Event<S> {
    /// What happens.
    pub kind: EventKind,
    /// What it happens to.
    pub of: S,
}

/// The kinds of [`Event`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    /// A node starts.
    Start,
    /// It succeeds.
    Success,
    /// It fails.
    Failure,
    /// It is halted.
    Halt,
    /// It succeeds, fails, or has stopped after a halt.
    End,
    /// Its wind-down fails.
    Stuck,
    /// A node writes a variable.
    Write,
}

impl EventKind {
    /// Each kind with its word.
    pub const WORDS: [(&str, EventKind); 7] = [
        ("start", EventKind::Start),
        ("success", EventKind::Success),
        ("failure", EventKind::Failure),
        ("halt", EventKind::Halt),
        ("end", EventKind::End),
        ("stuck", EventKind::Stuck),
        ("write", EventKind::Write),
    ];

    /// The kind that is written so.
    pub fn named(word: &str) -> Option<EventKind> {
        Self::WORDS.into_iter().find_map(|(known, kind)| (known == word).then_some(kind))
    }
}

/// What follows `never`.
#[derive(Clone, Debug)]
pub enum Condition<S, X> {
    /// `running(N)`
    Running(S),
    /// `active(N)`
    Active(S),
    /// It has happened in this tick.
    Event(Event<S>),
    /// A condition on variables.
    Value(X),
    /// `!a`
    Not(Box<Self>),
    /// `a && b`
    All(Vec<Self>),
    /// `a || b`
    Any(Vec<Self>),
}

/// Makes a [`Claim`] of other parts, which it is given in the order written.
pub trait Mapper<'c, S, X> {
    /// The new `S`.
    type Subjects;
    /// The new `X`.
    type Value;
    /// Maps what a pair of parentheses names.
    fn subjects(&mut self, subjects: &'c S) -> Self::Subjects;
    /// Maps a condition on variables.
    fn value(&mut self, value: &'c X) -> Self::Value;
}

impl<'c, S, X> Mapper<'c, S, X> for (Vec<&'c S>, Vec<&'c X>) {
    type Subjects = ();
    type Value = ();

    fn subjects(&mut self, subjects: &'c S) {
        self.0.push(subjects);
    }

    fn value(&mut self, value: &'c X) {
        self.1.push(value);
    }
}

impl<S, X> Claim<S, X> {
    /// The same claim of other parts.
    pub fn map<'c, M: Mapper<'c, S, X>>(&'c self, mapper: &mut M) -> Claim<M::Subjects, M::Value> {
        let mut events = |events: &'c Vec<Event<S>>| {
            events.iter().map(|event| Event { kind: event.kind, of: mapper.subjects(&event.of) }).collect()
        };
        match self {
            Claim::NeedsSince(parts) => Claim::NeedsSince(parts.each_ref().map(events)),
            Claim::NeedsBefore(parts) => Claim::NeedsBefore(parts.each_ref().map(events)),
            Claim::AtMostSince(most, [counted, since]) => {
                Claim::AtMostSince(*most, [events(counted), events(since)])
            }
            Claim::AtMostActive(most, of) => Claim::AtMostActive(*most, mapper.subjects(of)),
            Claim::Never(condition) => Claim::Never(condition.map(mapper)),
            Claim::Ends(of) => Claim::Ends(mapper.subjects(of)),
        }
    }

    /// What it names, and its conditions on variables.
    pub fn parts(&self) -> (Vec<&S>, Vec<&X>) {
        let mut parts = (Vec::new(), Vec::new());
        self.map(&mut parts);
        parts
    }
}

impl<S, X> Condition<S, X> {
    fn map<'c, M: Mapper<'c, S, X>>(&'c self, mapper: &mut M) -> Condition<M::Subjects, M::Value> {
        match self {
            Condition::Running(of) => Condition::Running(mapper.subjects(of)),
            Condition::Active(of) => Condition::Active(mapper.subjects(of)),
            Condition::Event(event) => {
                Condition::Event(Event { kind: event.kind, of: mapper.subjects(&event.of) })
            }
            Condition::Value(value) => Condition::Value(mapper.value(value)),
            Condition::Not(inner) => Condition::Not(Box::new(inner.map(mapper))),
            Condition::All(parts) => Condition::All(parts.iter().map(|part| part.map(mapper)).collect()),
            Condition::Any(parts) => Condition::Any(parts.iter().map(|part| part.map(mapper)).collect()),
        }
    }
}
