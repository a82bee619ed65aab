//! What was inferred for the expressions whose type neither a name nor their place gives.

use super::unify::{Table, Term};
use crate::check::scope::Scope;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};
use std::collections::HashMap;

/// An expression of a tree. A file's text is a tree of each namespace that it is included in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Question {
    tree: u32,
    start: u32,
    end: u32,
}

impl Question {
    pub fn new(scope: Scope, span: Span) -> Question {
        Question { tree: scope.map_or(u32::MAX, |tree| tree as u32), start: span.start, end: span.end }
    }
}

#[derive(Default)]
pub(in crate::check) struct Answers {
    /// Sorted, with indices into `types`.
    entries: Vec<(Question, [u32; 2])>,
    types: Vec<Type>,
}

impl Answers {
    pub(super) fn new(questions: Vec<(Question, [Term; 2])>, table: &mut Table) -> Answers {
        let (mut types, mut indices) = (Vec::new(), HashMap::new());
        let mut index = |term| {
            *indices.entry(table.type_of(term).0).or_insert_with_key(|ty| {
                types.push(with_elements(ty));
                types.len() as u32 - 1
            })
        };
        let mut entries: Vec<_> =
            questions.into_iter().map(|(question, terms)| (question, terms.map(&mut index))).collect();
        entries.sort_unstable();
        Answers { entries, types }
    }

    pub(super) fn get(&self, scope: Scope, span: Span) -> Option<[Type; 2]> {
        let found = self.entries.binary_search_by_key(&Question::new(scope, span), |(question, _)| *question);
        Some(self.entries[found.ok()?].1.map(|index| self.types[index as usize].clone()))
    }
}

/// An empty array that nothing types holds whole numbers.
fn with_elements(ty: &Type) -> Type {
    let Type::Array(element, length) = ty else { return ty.clone() };
    let is_untyped = **element == Type::Unknown && *length == 0;
    Type::Array(Box::new(if is_untyped { Type::Int(IntType::I32) } else { with_elements(element) }), *length)
}
