//! Which item a name means when node sets are composed.
//!
//! The model has one table of each kind of item, so each item has a *key* there: its name, or `Set::name` if it
//! is a set's and the name is not its alone. A text sees its own items, then those of the sets that it composes.

use super::load::Loaded;
use super::{Purpose, index};
use crate::model::{NodeSet, SetId, set_of_file};
use bracetree_syntax::ast::{ItemKind, Name};
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::source::{FileId, Span};
use std::borrow::Cow;
use std::collections::HashMap;

/// The kinds of item whose names are apart.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    /// Trees too.
    Node,
    Type,
    Constant,
    Query,
}

#[derive(Clone, Copy, PartialEq)]
struct Owner {
    /// `None` is the program itself.
    set: Option<SetId>,
    is_tree: bool,
}

pub(super) struct Link<'a> {
    sets: &'a [NodeSet],
    owners: HashMap<(Kind, String), Vec<Owner>>,
}

impl<'a> Link<'a> {
    pub fn new(loaded: &'a Loaded, purpose: Purpose) -> Self {
        let mut link = Link { sets: &loaded.sets, owners: HashMap::new() };
        if loaded.sets.is_empty() {
            return link;
        }
        for item in loaded.items() {
            let (kind, name) = match &item.kind {
                ItemKind::Node(node) => (Kind::Node, &node.name),
                ItemKind::Enum { name, .. } => (Kind::Type, name),
                ItemKind::Const { name, .. } => (Kind::Constant, name),
                ItemKind::Query(query) => (Kind::Query, &query.name),
                ItemKind::UseType(_)
                | ItemKind::Tree(_)
                | ItemKind::Rule(_)
                | ItemKind::Include(_)
                | ItemKind::Trait { .. }
                | ItemKind::UseTrait(_) => {
                    continue;
                }
            };
            let set = link.set_of(name.span);
            // A loaded file can only repeat what was compiled, which is the first input.
            if set.is_some() || purpose != Purpose::Interpreter || name.span.file == FileId(0) {
                link.add(kind, name.text.clone(), Owner { set, is_tree: false });
            }
        }
        for instance in &loaded.instances {
            let Some(set) = set_of_file(link.sets, instance.file) else { continue };
            let inside = &instance.namespace[link.sets[set].name.len() + "::".len()..];
            for item in &loaded.syntax[index(instance.file)].items {
                if let ItemKind::Tree(tree) = &item.kind {
                    link.add(
                        Kind::Node,
                        format!("{inside}{}", tree.name.text),
                        Owner { set: Some(set), is_tree: true },
                    );
                }
            }
        }
        link
    }

    fn add(&mut self, kind: Kind, name: String, owner: Owner) {
        let owners = self.owners.entry((kind, name)).or_default();
        if owners.iter().all(|known| known.set != owner.set) {
            owners.push(owner);
        }
    }

    pub fn set_of(&self, place: Span) -> Option<SetId> {
        set_of_file(self.sets, place.file)
    }

    /// The name of the set in which something is written.
    pub fn set_name(&self, place: Span) -> Option<&str> {
        self.set_of(place).map(|set| self.sets[set].name.as_str())
    }

    /// The key of the item that a name at a place means. `None` if it is ambiguous, or in a set that lacks it.
    pub fn key<'n>(&self, kind: Kind, name: &'n str, place: Span) -> Option<Cow<'n, str>> {
        if self.sets.is_empty() {
            return Some(name.into());
        }
        let (bare, found, is_shared) = self.candidates(kind, name, place);
        match found[..] {
            [] => self.set_of(place).is_none().then(|| name.into()),
            [Owner { set: Some(set), is_tree }] if is_tree || is_shared => {
                Some(format!("{}::{bare}", self.sets[set].name).into())
            }
            [_] => Some(bare.into()),
            _ => None,
        }
    }

    /// A declaration's name, as its key.
    pub fn declared(&self, kind: Kind, name: &Name) -> Name {
        let text = self.key(kind, &name.text, name.span).map_or_else(|| name.text.clone(), Cow::into_owned);
        Name { text, span: name.span }
    }

    /// The error for a name that several sets have.
    pub fn ambiguity(&self, kind: Kind, name: &str, place: Span) -> Option<Diagnostic> {
        if self.sets.len() < 2 {
            return None;
        }
        let (bare, found, _) = self.candidates(kind, name, place);
        let sets: Vec<_> =
            found.iter().filter_map(|owner| Some(self.sets[owner.set?].name.as_str())).collect();
        let choices: Vec<_> = sets.iter().map(|set| format!("`{set}::{bare}`")).collect();
        let message = format!("`{bare}` is in more than one node set: {}", listed(sets.iter().copied()));
        (sets.len() > 1)
            .then(|| Diagnostic::error(place, message).help(format!("write {}", choices.join(" or "))))
    }

    /// A name without the set that stands before it, as its name or as the module on its `use trait` line.
    pub fn without_set<'n>(&self, name: &'n str, place: Span) -> Option<(SetId, &'n str)> {
        let from = self.set_of(place);
        (0..self.sets.len()).filter(|&set| self.sees(from, Some(set))).find_map(|set| {
            let NodeSet { name: trait_name, path, .. } = &self.sets[set];
            let in_module = || {
                let path = path.as_ref().filter(|path| from.is_none() && path.single().is_none())?.text();
                name.strip_prefix(path.strip_suffix(trait_name.as_str())?).filter(|rest| !rest.contains(':'))
            };
            let in_trait = name.strip_prefix(trait_name.as_str()).and_then(|rest| rest.strip_prefix("::"));
            Some((set, in_trait.or_else(in_module)?))
        })
    }

    /// The name without its set, the owners that it may mean, and whether the name has several in all.
    fn candidates<'n>(&self, kind: Kind, name: &'n str, place: Span) -> (&'n str, Vec<Owner>, bool) {
        let (from, bare) = match self.without_set(name, place) {
            Some((set, bare)) => (Some(set), bare),
            None => (self.set_of(place), name),
        };
        let owners = self.owners.get(&(kind, bare.to_owned())).map_or(&[][..], Vec::as_slice);
        let found = match owners.iter().find(|owner| owner.set == from) {
            Some(&own) => vec![own],
            None => owners.iter().copied().filter(|owner| self.sees(from, owner.set)).collect(),
        };
        (bare, found, owners.len() > 1)
    }

    fn sees(&self, from: Option<SetId>, other: Option<SetId>) -> bool {
        from.is_none_or(|from| {
            other.is_some_and(|other| other == from || self.sets[from].inherited.contains(&other))
        })
    }
}
