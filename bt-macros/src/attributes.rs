//! Derives and other attributes, which a `cfg_attr` may make depend on what only rustc knows.

use crate::context::Context;
use bracetree_compiler::model::{Derive, RustAttribute};
use bracetree_syntax::source::Span;
use proc_macro2::TokenStream;
use quote::quote;

/// In which builds something is wanted.
#[derive(Clone)]
pub enum When {
    Never,
    Always,
    /// A predicate for `cfg`.
    If(TokenStream),
}

impl When {
    pub fn not(self) -> When {
        match self {
            When::Never => When::Always,
            When::Always => When::Never,
            When::If(condition) => When::If(quote!(not(#condition))),
        }
    }

    pub fn or(self, other: When) -> When {
        match (self, other) {
            (When::Always, _) | (_, When::Always) => When::Always,
            (When::Never, either) | (either, When::Never) => either,
            (When::If(one), When::If(other)) => When::If(quote!(any(#one, #other))),
        }
    }

    pub fn and(self, other: When) -> When {
        self.not().or(other.not()).not()
    }

    /// Items that may stand in a block, such as `impl`s.
    pub fn items(&self, items: impl FnOnce() -> TokenStream) -> Option<TokenStream> {
        match self {
            When::Never => None,
            When::Always => Some(items()),
            When::If(condition) => {
                let items = items();
                Some(quote!(#[cfg(#condition)] const _: () = { #items };))
            }
        }
    }

    fn attribute(&self, inside: &TokenStream) -> TokenStream {
        match self {
            When::Never => TokenStream::new(),
            When::Always => quote!(#[#inside]),
            When::If(condition) => quote!(#[cfg_attr(#condition, #inside)]),
        }
    }
}

/// One `derive` of the paths that are always wanted, and then one for each other.
pub fn derive(paths: impl IntoIterator<Item = (TokenStream, When)>) -> TokenStream {
    let (always, others): (Vec<_>, Vec<_>) =
        paths.into_iter().partition(|(_, when)| matches!(when, When::Always));
    let always = always.into_iter().map(|(path, _)| path);
    let others = others.iter().map(|(path, when)| when.attribute(&quote!(derive(#path))));
    quote!(#[derive(#(#always),*)] #(#others)*)
}

impl Context<'_> {
    fn when(&self, conditions: &[Span]) -> When {
        let conditions: Vec<_> = conditions.iter().map(|&place| self.written(place)).collect();
        if conditions.is_empty() { When::Always } else { When::If(quote!(all(#(#conditions),*))) }
    }

    /// When any of these holds.
    pub fn when_derived<'d>(&self, derives: impl IntoIterator<Item = &'d Derive>) -> When {
        derives.into_iter().map(|derive| self.when(&derive.conditions)).fold(When::Never, When::or)
    }

    /// The path of each trait, once however many conditions it has.
    pub fn derived<'d>(&self, derives: &'d [Derive]) -> impl Iterator<Item = (&'d Derive, When)> {
        let firsts =
            (0..derives.len()).filter(|&at| derives[..at].iter().all(|it| it.name() != derives[at].name()));
        firsts.map(|at| {
            (&derives[at], self.when_derived(derives.iter().filter(|it| it.name() == derives[at].name())))
        })
    }

    /// They go after the derives, some of which give them their meaning.
    pub fn passed_on(&self, attributes: &[RustAttribute]) -> TokenStream {
        attributes.iter().map(|it| self.when(&it.conditions).attribute(&self.written(it.tokens))).collect()
    }
}
