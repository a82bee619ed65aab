//! Classes of terms that share a type, and what is known of each.

use bracetree_syntax::limits;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashMap;

/// Stands for the type of a variable or an expression.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Term(u32);

#[derive(Default)]
struct Class {
    ty: Option<(Type, Span)>,
    /// Whether `ty` is from a port, an annotation or a suffix. Otherwise it holds only if nothing firm turns up.
    is_firm: bool,
    /// Whether `ty` is only the `bool` that `!` suggests, which an integer overrides.
    is_weak: bool,
    /// Whether it has a number's type or a number's literal.
    is_number: bool,
    element: Option<Term>,
    /// From an array literal.
    length: Option<Box<(usize, Span)>>,
}

impl Class {
    fn knowledge(&self) -> (bool, bool) {
        (self.is_firm, self.is_number)
    }

    fn absorb(&mut self, other: Class) {
        let gives_way = match (&self.ty, &other.ty) {
            _ if self.is_firm || other.is_firm => other.is_firm,
            (None | Some((Type::String, _)), Some(_)) | (Some((Type::Int(_), _)), Some((Type::F64, _))) => {
                true
            }
            (Some(_), Some((other, _))) => self.is_weak && *other != Type::String,
            (_, None) => false,
        };
        if gives_way {
            (self.ty, self.is_weak) = (other.ty, other.is_weak);
        }
        self.is_firm |= other.is_firm;
        self.is_number = if self.is_firm { self.seems_number() } else { self.is_number || other.is_number };
        self.element = self.element.or(other.element);
        self.length = self.length.take().or(other.length);
    }

    fn seems_number(&self) -> bool {
        self.ty.as_ref().is_some_and(|(ty, _)| ty.is_number())
    }
}

#[derive(Default)]
pub(super) struct Table {
    parents: Vec<Term>,
    classes: Vec<Class>,
    /// By root, the rules that wait for news of a class.
    watchers: HashMap<Term, Vec<usize>>,
    /// The rules that have had news.
    pub woken: Vec<usize>,
}

impl Table {
    fn add(&mut self, class: Class) -> Term {
        let term = Term(self.classes.len() as u32);
        self.parents.push(term);
        self.classes.push(class);
        term
    }

    pub fn fresh(&mut self) -> Term {
        self.add(Class::default())
    }

    pub fn firm(&mut self, ty: &Type, span: Span) -> Term {
        if matches!(ty, Type::Unknown | Type::DynDebug) {
            return self.fresh();
        }
        let element = ty.element().map(|element| self.firm(element, span));
        self.add(Class {
            ty: Some((ty.clone(), span)),
            is_firm: true,
            is_number: ty.is_number(),
            element,
            ..Class::default()
        })
    }

    /// A literal without a suffix, whose type is `ty` unless something else gives one.
    pub fn literal(&mut self, ty: Type, span: Span) -> Term {
        self.add(Class { is_number: ty.is_number(), ty: Some((ty, span)), ..Class::default() })
    }

    /// A place that takes several types, and `ty` unless something else gives one.
    pub fn preferred(&mut self, ty: Type, span: Span) -> Term {
        self.add(Class { ty: Some((ty, span)), ..Class::default() })
    }

    /// The operand of `!`.
    pub fn negated(&mut self, span: Span) -> Term {
        self.add(Class { ty: Some((Type::Bool, span)), is_weak: true, ..Class::default() })
    }

    pub fn list(&mut self, element: Term, length: Option<(usize, Span)>) -> Term {
        self.add(Class { element: Some(element), length: length.map(Box::new), ..Class::default() })
    }

    fn root(&mut self, Term(mut term): Term) -> Term {
        while self.parents[term as usize].0 != term {
            let grandparent = self.parents[self.parents[term as usize].0 as usize];
            (self.parents[term as usize], term) = (grandparent, grandparent.0);
        }
        Term(term)
    }

    fn class(&mut self, term: Term) -> &Class {
        let Term(root) = self.root(term);
        &self.classes[root as usize]
    }

    /// The type that a term has for certain.
    pub fn firm_type(&mut self, term: Term) -> Option<&Type> {
        let class = self.class(term);
        class.ty.as_ref().filter(|_| class.is_firm).map(|(ty, _)| ty)
    }

    /// Whether a term is for certain some number.
    pub fn is_number(&mut self, term: Term) -> bool {
        self.class(term).is_number
    }

    /// Whether a term will be a number if no more is learnt.
    pub fn seems_number(&mut self, term: Term) -> bool {
        self.class(term).seems_number()
    }

    /// Puts `rule` in `woken` whenever something becomes certain of `term`.
    pub fn watch(&mut self, term: Term, rule: usize) {
        let root = self.root(term);
        self.watchers.entry(root).or_default().push(rule);
    }

    /// Joins two classes, unless each has a firm type.
    pub fn unify(&mut self, first: Term, second: Term) {
        let mut pending = Some((first, second));
        while let Some((first, second)) = pending.take() {
            let (first, second) = (self.root(first), self.root(second));
            if first == second || self.class(first).is_firm && self.class(second).is_firm {
                return;
            }
            self.parents[second.0 as usize] = first;
            let other = std::mem::take(&mut self.classes[second.0 as usize]);
            let class = &mut self.classes[first.0 as usize];
            let known_before = [(first, class.knowledge()), (second, other.knowledge())];
            pending = class.element.zip(other.element);
            class.absorb(other);
            let known = class.knowledge();
            if !self.watchers.is_empty() {
                self.join_watchers(known_before.map(|(root, before)| (root, before != known)));
            }
        }
    }

    /// Each root comes with whether its class has news. The first is the root of both from now on.
    fn join_watchers(&mut self, roots: [(Term, bool); 2]) {
        let mut lists = roots.map(|(root, has_news)| {
            let rules = self.watchers.remove(&root).unwrap_or_default();
            if has_news {
                self.woken.extend(&rules);
            }
            rules
        });
        // The shorter list moves, so that all joins together take n log n.
        lists.sort_by_key(Vec::len);
        let [shorter, mut longer] = lists;
        longer.extend(shorter);
        if !longer.is_empty() {
            self.watchers.insert(roots[0].0, longer);
        }
    }

    /// A term's type as far as it is known, and where it came from.
    pub fn type_of(&mut self, term: Term) -> (Type, Option<Span>) {
        self.type_within(term, limits::NESTING)
    }

    fn type_within(&mut self, term: Term, depth: usize) -> (Type, Option<Span>) {
        match *self.class(term) {
            Class { is_firm: false, element: Some(element), length: Some(ref length), .. } if depth > 0 => {
                let (length, span) = **length;
                (Type::Array(Box::new(self.type_within(element, depth - 1).0), length), Some(span))
            }
            Class { ty: Some((ref ty, span)), .. } => (ty.clone(), Some(span)),
            Class { ty: None, .. } => (Type::Unknown, None),
        }
    }
}
