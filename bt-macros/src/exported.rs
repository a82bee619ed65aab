//! The names of what a macro call exports, and the paths by which another call reaches it.

use crate::context::{Context, ident};
use bracetree_compiler::model::{Declaration, SetId, unqualified};
use bracetree_syntax::source;
use bracetree_syntax::types::Type;
use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, PoisonError};

/// Names an exported item, among those of its call. An item that is public anyway has its own name as its key.
pub type Key = String;

/// The key of a hidden item.
pub fn hidden_key(kind: &str, of: impl Hash) -> Key {
    let mut hasher = DefaultHasher::new();
    of.hash(&mut hasher);
    format!("__{kind}_{:016x}", hasher.finish())
}

/// A key that this crate has not had before. A caller's own macro may make one call in several modules.
pub fn unique_key(kind: &str, of: impl Hash) -> Key {
    static REPEATS: Mutex<BTreeMap<Key, usize>> = Mutex::new(BTreeMap::new());
    let (key, mut repeats) = (hidden_key(kind, of), REPEATS.lock().unwrap_or_else(PoisonError::into_inner));
    let count = repeats.entry(key.clone()).or_default();
    *count += 1;
    format!("{key}_{count}")
}

/// The name of the item with a key, beside the trait of its own call.
pub fn own_name(trait_name: &str, key: &str) -> Ident {
    if key.starts_with("__") { format_ident!("__{trait_name}{key}") } else { ident(key, Span::call_site()) }
}

/// The name under which the call of the trait `through` passes on an item of a set.
pub fn passed_on_name(through: &str, set: &str, key: &str) -> Ident {
    format_ident!("__{through}__{set}_{key}")
}

impl Context<'_> {
    /// The keys of a set's items.
    pub fn keys_of(&self, set: SetId) -> &[Key] {
        self.model.sets[set].packed.as_ref().map_or(&[], |packed| &packed.exports)
    }

    /// The path of a set's item.
    pub fn in_set(&self, set: SetId, key: &str) -> TokenStream {
        let (sets, name) = (&self.model.sets, &self.model.sets[set].name);
        let direct = sets[set].path.as_ref().map(|path| (path, own_name(name, key)));
        let passed_on = || {
            let mut holders = sets.iter().filter(|through| through.inherited.contains(&set));
            holders
                .find_map(|through| Some((through.path.as_ref()?, passed_on_name(&through.name, name, key))))
        };
        let (module, name) =
            direct.or_else(passed_on).map(|(path, name)| (self.module_of(path), name)).unzip();
        quote!(#module #name)
    }

    /// The same, if the set exports it.
    pub fn exported(&self, set: SetId, key: &str) -> Option<TokenStream> {
        self.keys_of(set).iter().any(|known| known == key).then(|| self.in_set(set, key))
    }

    /// The traits on the `use trait` lines of sets, and then the bounds on the trait line.
    pub fn supertraits(&self) -> Option<TokenStream> {
        let sets = self.model.sets.iter().filter_map(|set| set.path.as_ref()).map(|path| self.path(path));
        let all: Vec<_> = sets.chain(self.model.api.supertraits.map(|place| self.written(place))).collect();
        (!all.is_empty()).then(|| quote!(#(#all)+*))
    }

    /// The nodes that are not a set's.
    pub fn own_nodes(&self) -> impl Iterator<Item = &Declaration> + Clone {
        self.model.declarations.iter().filter(|node| self.model.is_own(node.name.span))
    }

    /// The trait that has the methods of what is declared at a place.
    pub fn trait_of(&self, place: source::Span) -> TokenStream {
        self.model
            .set_of(place)
            .map_or_else(|| self.api(), |set| self.in_set(set, &self.model.sets[set].name))
    }

    /// The path of a node's `Ports`, if it has any.
    pub fn ports_of(&self, node: &Declaration) -> Option<TokenStream> {
        let name = node.takes_ports().then(|| node.ports_name())?;
        Some(
            self.model
                .set_of(node.name.span)
                .map_or_else(|| self.beside_api(&name), |set| self.in_set(set, &name)),
        )
    }

    /// The aliases of a type, from each set that has one.
    pub fn aliases<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (SetId, TokenStream)> {
        self.model.sets.iter().enumerate().filter_map(move |(id, set)| {
            let private = text.strip_prefix(&set.name).and_then(|rest| rest.strip_prefix("::"));
            let key = private.map_or_else(|| hidden_key("type", text), |text| hidden_key("state", text));
            Some((id, self.exported(id, &key)?))
        })
    }

    /// What a type of one word means, if it is a set's.
    pub fn set_type(&self, name: &str) -> Option<TokenStream> {
        match self.model.enums.iter().find(|known| known.name.text == name) {
            Some(known) => Some(self.in_set(self.model.set_of(known.name.span)?, unqualified(name))),
            None => self.aliases(name).next().map(|(_, alias)| alias),
        }
    }

    /// A written type, with a path for each name in it that is a set's, so that it needs no import.
    pub fn with_set_types(&self, written: TokenStream) -> TokenStream {
        if self.model.sets.is_empty() {
            return written;
        }
        let tokens = Vec::from_iter(written);
        let is_mark = |at: usize, marks: &str| matches!(tokens.get(at), Some(TokenTree::Punct(punct)) if marks.contains(punct.as_char()));
        let resolve = |(at, token): (usize, &TokenTree)| {
            let replaced = match token {
                TokenTree::Group(group) => {
                    let mut inner = Group::new(group.delimiter(), self.with_set_types(group.stream()));
                    inner.set_span(group.span());
                    Some(quote!(#inner))
                }
                TokenTree::Ident(name) if !is_mark(at.wrapping_sub(1), ":'") && !is_mark(at + 1, ":<=") => {
                    self.set_type(&name.to_string())
                }
                TokenTree::Ident(_) | TokenTree::Punct(_) | TokenTree::Literal(_) => None,
            };
            replaced.unwrap_or_else(|| token.clone().into())
        };
        tokens.iter().enumerate().map(resolve).collect()
    }

    /// Whether this call can name a type: one that only a set writes must have been exported.
    pub fn can_name(&self, ty: &Type) -> bool {
        let is_foreign =
            |ty: &Type| self.model.written_types.get(ty).is_some_and(|&place| !self.model.is_own(place));
        std::iter::successors(Some(ty), |ty| ty.element())
            .all(|ty| !matches!(ty, Type::Opaque { text, .. } if is_foreign(ty) && self.aliases(text).next().is_none()))
    }
}
