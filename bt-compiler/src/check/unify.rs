//! Sets of things that must share a type.
//!
//! A conflict is not an error here: the first type wins, and `build` reports the place that disagrees.

use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;

/// Names a set.
pub(super) type Term = usize;

#[derive(Default)]
struct Class {
    /// From a port or an annotation.
    firm: Option<(Type, Span)>,
    /// From a literal: used only if nothing firm turns up.
    hint: Option<(Type, Span)>,
    element: Option<Term>,
    /// From an array literal.
    length: Option<(usize, Span)>,
}

#[derive(Default)]
pub(super) struct Unifier {
    parents: Vec<Term>,
    classes: Vec<Class>,
}

impl Unifier {
    pub fn fresh(&mut self) -> Term {
        self.parents.push(self.classes.len());
        self.classes.push(Class::default());
        self.classes.len() - 1
    }

    pub fn firm(&mut self, ty: &Type, span: Span) -> Term {
        let term = self.fresh();
        if !matches!(ty, Type::Unknown | Type::DynDebug) {
            self.classes[term].firm = Some((ty.clone(), span));
            self.classes[term].element = ty.element().map(|element| self.firm(element, span));
        }
        term
    }

    pub fn hint(&mut self, ty: Type, span: Span) -> Term {
        let term = self.fresh();
        self.classes[term].hint = Some((ty, span));
        term
    }

    pub fn list(&mut self, element: Term, length: Option<(usize, Span)>) -> Term {
        let term = self.fresh();
        self.classes[term] = Class { element: Some(element), length, ..Class::default() };
        term
    }

    fn root(&mut self, mut term: Term) -> Term {
        while self.parents[term] != term {
            self.parents[term] = self.parents[self.parents[term]];
            term = self.parents[term];
        }
        term
    }

    pub fn is_firm(&mut self, term: Term) -> bool {
        let root = self.root(term);
        self.classes[root].firm.is_some()
    }

    pub fn unify(&mut self, first: Term, second: Term) {
        let mut pending = Some((first, second));
        while let Some((first, second)) = pending.take() {
            let (first, second) = (self.root(first), self.root(second));
            let firm_types = self.classes[first].firm.as_ref().zip(self.classes[second].firm.as_ref());
            if first == second || firm_types.is_some() {
                return;
            }
            self.parents[second] = first;
            let (other, class) = (std::mem::take(&mut self.classes[second]), &mut self.classes[first]);
            class.firm = class.firm.take().or(other.firm);
            class.length = class.length.or(other.length);
            class.hint = match (class.hint.take(), other.hint) {
                (Some((Type::Int(_), _)), float @ Some((Type::F64, _))) => float,
                (Some((Type::String, _)), other @ Some(_)) => other,
                (hint, other) => hint.or(other),
            };
            pending = class.element.zip(other.element);
            class.element = class.element.or(other.element);
        }
    }

    /// A term's type as far as it is known, and where it came from.
    pub fn solve(&mut self, term: Term) -> (Type, Option<Span>) {
        self.solve_within(term, limits::NESTING)
    }

    fn solve_within(&mut self, term: Term, depth: usize) -> (Type, Option<Span>) {
        let root = self.root(term);
        match self.classes[root] {
            Class { firm: Some((ref ty, span)), .. } => (ty.clone(), Some(span)),
            Class { element: Some(element), length: Some((length, span)), .. } if depth > 0 => {
                (Type::Array(Box::new(self.solve_within(element, depth - 1).0), length), Some(span))
            }
            Class { hint: Some((ref ty, span)), .. } => (ty.clone(), Some(span)),
            _ => (Type::Unknown, None),
        }
    }
}
