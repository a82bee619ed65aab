//! What rules mean, said again in terms of an observer's events. It shares no code with the verifier.

use crate::runs::{Call, Seen};
use bracetree::{Description, NodeKind};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// A word, and the names in its parentheses.
#[derive(Clone)]
pub struct Term(pub &'static str, pub Vec<String>);

#[derive(Clone)]
pub enum Condition {
    Term(Term),
    Equals(&'static str, String),
    Not(Box<Condition>),
    Both(Box<[Condition; 2]>),
    Either(Box<[Condition; 2]>),
}

#[derive(Clone)]
pub enum Claim {
    AtMostActive(usize, Term),
    Never(Condition),
    Since(Term, Term, Option<Term>),
    Before(Term, Term, Term),
    AtMost(usize, Term, Term),
    Ends(Term),
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.0, self.1.join(" | "))
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Condition::Term(term) => term.fmt(f),
            Condition::Equals(name, value) => write!(f, "{name} == {value}"),
            Condition::Not(inner) => write!(f, "!({inner})"),
            Condition::Both(sides) => write!(f, "({} && {})", sides[0], sides[1]),
            Condition::Either(sides) => write!(f, "({} || {})", sides[0], sides[1]),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Claim::AtMostActive(most, active) => write!(f, "at_most {most} {active}"),
            Claim::Never(condition) => write!(f, "never {condition}"),
            Claim::Since(a, b, None) => write!(f, "{a} needs {b}"),
            Claim::Since(a, b, Some(c)) => write!(f, "{a} needs {b} since {c}"),
            Claim::Before(a, b, c) => write!(f, "{a} needs {b} before {c}"),
            Claim::AtMost(most, a, c) => write!(f, "at_most {most} {a} since {c}"),
            Claim::Ends(ends) => ends.fmt(f),
        }
    }
}

/// For each node, the names that a rule may give it, and whether it is a user's leaf.
pub struct Names(Vec<(Vec<String>, bool)>);

impl Names {
    pub fn of(tree: &Description<'_>) -> Names {
        let names = |node: bracetree::Node<'_>| {
            let (label, root) = (node.label().map(|label| format!("{label:?}")), node.parent().is_none());
            let names =
                [node.title().to_owned()].into_iter().chain(label).chain(root.then(|| "main".to_owned()));
            (names.collect(), node.kind() == NodeKind::Leaf)
        };
        Names(tree.nodes().map(names).collect())
    }

    pub fn has(&self, term: &Term, node: u32) -> bool {
        self.0[node as usize].0.iter().any(|name| term.1.contains(name))
    }

    pub fn is_leaf(&self, node: u32) -> bool {
        self.0[node as usize].1
    }

    /// The events of a call in the words of rules. An `end` that is a result is not listed again.
    pub fn events<'c>(&self, call: &'c Call) -> Vec<(&'static str, &'c Seen)> {
        let mut events = Vec::new();
        for (at, seen) in call.events.iter().enumerate() {
            let lingers = call
                .events
                .get(at + 1)
                .is_some_and(|next| next.node == seen.node && next.what.starts_with("stopp"));
            let words: &[_] = match seen.what {
                "success" if call.events[at - 1].what == "skipped" => &["end"],
                "start" | "success" | "failure" | "write" => &[seen.what],
                "halt" if lingers => &["halt"],
                "halt" => &["halt", "end"],
                "stopped badly" | "stop failed" if self.is_leaf(seen.node) => &["stuck"],
                "stopped" | "stopped badly" => &["end"],
                _ => &[],
            };
            events.extend(words.iter().map(|word| (*word, seen)));
        }
        events
    }

    pub fn is(&self, term: &Term, &(word, seen): &(&str, &Seen)) -> bool {
        match word {
            "write" => term.0 == word && term.1.contains(&seen.variable),
            _ => {
                (term.0 == word || term.0 == "end" && ["success", "failure"].contains(&word))
                    && self.has(term, seen.node)
            }
        }
    }
}

/// What must be remembered of a run to judge one claim.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Judge {
    /// The last of `start`, `halt` and `stuck` for each active node.
    active: BTreeMap<u32, &'static str>,
    count: usize,
}

impl Judge {
    pub fn active(&self, names: &Names, term: &Term) -> BTreeSet<u32> {
        let counts = |word: &str| term.0 != "running" || word == "start";
        self.active
            .iter()
            .filter(|(node, word)| counts(word) && names.has(term, **node))
            .map(|(node, _)| *node)
            .collect()
    }

    /// Returns whether the call keeps the claim.
    pub fn hear(&mut self, claim: &Claim, names: &Names, call: &Call) -> bool {
        let (events, mut is_kept) = (names.events(call), true);
        for event @ &(word, seen) in &events {
            match word {
                "start" | "stuck" => drop(self.active.insert(seen.node, word)),
                _ if word == "write" || self.active.get(&seen.node) == Some(&"stuck") => {}
                "halt" => drop(self.active.insert(seen.node, word)),
                _ => drop(self.active.remove(&seen.node)),
            }
            let is = |term| names.is(term, event);
            match claim {
                Claim::AtMostActive(most, term) => is_kept &= self.active(names, term).len() <= *most,
                Claim::Since(a, b, c) => {
                    self.count |= usize::from(is(b));
                    is_kept &= !is(a) || self.count == 1;
                    self.count &= usize::from(!c.as_ref().is_some_and(is));
                }
                Claim::Before(a, b, c) => {
                    self.count &= usize::from(!is(b));
                    is_kept &= !is(c) || self.count == 0;
                    self.count |= usize::from(is(a));
                }
                Claim::AtMost(most, a, c) => {
                    self.count = if is(c) { 0 } else { self.count + usize::from(is(a)) };
                    is_kept &= self.count <= *most;
                }
                Claim::Never(_) | Claim::Ends(_) => {}
            }
        }
        is_kept && !matches!(claim, Claim::Never(condition) if self.is_true(condition, names, call, &events))
    }

    fn is_true(&self, condition: &Condition, names: &Names, call: &Call, events: &[(&str, &Seen)]) -> bool {
        let is_true = |inner| self.is_true(inner, names, call, events);
        match condition {
            Condition::Term(term @ Term("running" | "active", _)) => !self.active(names, term).is_empty(),
            Condition::Term(term) => events.iter().any(|event| names.is(term, event)),
            Condition::Equals(name, value) => call.values[*name] == *value,
            Condition::Not(inner) => !is_true(inner),
            Condition::Both(sides) => sides.iter().all(is_true),
            Condition::Either(sides) => sides.iter().any(is_true),
        }
    }
}
