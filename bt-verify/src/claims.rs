//! A rule and its assumptions, in the ids of one root.

use crate::world::{World, variables_of};
use bracetree_compiler::ir::{Expr, VariableId};
use bracetree_compiler::lower;
use bracetree_compiler::model::{self, Subject, Subjects};
use bracetree_syntax::ast::{self, Event, EventKind, Mapper};

/// A claim as the checker leaves it.
pub type Written = ast::Claim<Subjects, model::Expr>;
pub type Claim<'m> = ast::Claim<Set, Expr<'m>>;
pub type Condition<'m> = ast::Condition<Set, Expr<'m>>;

/// The nodes, or the variables, in one pair of parentheses.
pub struct Set {
    /// In order.
    pub ids: Vec<u32>,
    /// Its place among all the sets.
    pub number: u32,
}

impl Set {
    pub fn has(&self, id: u32) -> bool {
        self.ids.binary_search(&id).is_ok()
    }
}

pub struct Claims<'m> {
    /// The rule, and then the assumptions.
    pub all: Vec<Claim<'m>>,
    /// The events of each `never`, with the numbers of their sets.
    pub remembered: Vec<Event<Set>>,
    /// For each node, whether a claim names it, and whether one asks how it stands.
    pub is_named: Vec<bool>,
    pub is_asked: Vec<bool>,
    /// The variables whose writes are events.
    pub watched: Vec<VariableId>,
    /// The variables that conditions read.
    pub read: Vec<VariableId>,
    sets: u32,
}

struct Binder<'a, 'm>(&'a mut Claims<'m>, &'a World<'m>);

impl<'m> Claims<'m> {
    pub fn new(world: &World<'m>, written: impl IntoIterator<Item = &'m Written>) -> Self {
        let none = vec![false; world.nodes.len()];
        let (all, remembered, watched, read) = Default::default();
        let mut claims =
            Claims { all, remembered, is_named: none.clone(), is_asked: none, watched, read, sets: 0 };
        for claim in written {
            let claim = claim.map(&mut Binder(&mut claims, world));
            match &claim {
                Claim::AtMostActive(_, set) | Claim::Ends(set) => claims.ask(set),
                Claim::Never(condition) => claims.remember(condition),
                Claim::NeedsSince(_) | Claim::NeedsBefore(_) | Claim::AtMostSince(..) => {}
            }
            claims.all.push(claim);
        }
        claims
    }

    /// Whether the rule is about what happens in the end, so that only an endless run breaks it.
    pub fn is_eventual(&self) -> bool {
        matches!(self.all[0], Claim::Ends(_))
    }

    fn ask(&mut self, set: &Set) {
        set.ids.iter().for_each(|&node| self.is_asked[node as usize] = true);
    }

    fn remember(&mut self, condition: &Condition<'m>) {
        match condition {
            Condition::Running(set) | Condition::Active(set) => self.ask(set),
            Condition::Event(Event { kind, of }) => self
                .remembered
                .push(Event { kind: *kind, of: Set { ids: of.ids.clone(), number: of.number } }),
            Condition::Value(_) => {}
            Condition::Not(inner) => self.remember(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.remember(part))
            }
        }
    }
}

impl<'m> Mapper<'m, Subjects, model::Expr> for Binder<'_, 'm> {
    type Subjects = Set;
    type Value = Expr<'m>;

    fn subjects(&mut self, subjects: &Subjects) -> Set {
        let Binder(claims, world) = self;
        let variable =
            |name: &Subject| if let Subject::Variable(id) = name { Some(*id as u32) } else { None };
        let mut ids: Vec<_> = subjects.names.iter().filter_map(variable).collect();
        claims.watched.extend(ids.iter().copied().map(VariableId::from_raw));
        for (id, node) in world.nodes.iter().enumerate() {
            let mut names = world.model.names_of(node).chain((id == 0).then_some(Subject::Tree(world.root)));
            if names.any(|name| subjects.names.contains(&name)) {
                claims.is_named[id] = true;
                ids.push(id as u32);
            }
        }
        ids.sort_unstable();
        claims.sets += 1;
        Set { ids, number: claims.sets }
    }

    fn value(&mut self, value: &'m model::Expr) -> Expr<'m> {
        let value = lower::expression(self.1.model, self.1.root, value);
        variables_of(&value, &mut self.0.read);
        value
    }
}

/// Whether what has happened is one of these events.
pub fn is_any(events: &[Event<Set>], happened: EventKind, id: u32) -> bool {
    let is_result = matches!(happened, EventKind::Success | EventKind::Failure);
    events.iter().any(|event| {
        (event.kind == happened || event.kind == EventKind::End && is_result) && event.of.has(id)
    })
}
