//! What `#[dynamic]` adds: the types of slots, and the calls by which the interpreter reaches the trait.

mod calls;
mod direct;
pub mod hot;
mod operations;
mod values;

use crate::context::{Context, respan};
use bracetree_compiler::model::{Model, Tree};
use bracetree_syntax::ast::Name;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// What the parts of the expansion share.
struct Dynamic<'a> {
    cx: &'a Context<'a>,
    /// The name of the enum of the host's values.
    values: Ident,
    has_clock: bool,
    has_random: bool,
    saves: bool,
}

pub fn expand(cx: &Context<'_>) -> TokenStream {
    if cx.model.api.dynamic.is_none() {
        return TokenStream::new();
    }
    let (api, visibility) = (cx.model.api.trait_name(), &cx.visibility);
    let place = cx.model.api.name.as_ref().map(|name| name.span).unwrap_or_default();
    let program = cx.name(&format!("{api}Program"), place);
    if !cfg!(feature = "dynamic") {
        let message = "`#[dynamic]` needs the feature `dynamic` of `bracetree`\n\
            help: run `cargo add bracetree --features dynamic`";
        // rustc says nothing more about a type that is an error. A release may ship without the interpreter.
        let only_if = option(cx.model, "hot_reload").map(|_| hot::condition()).into_iter();
        let error = respan(quote!(::core::compile_error!(#message)), cx.ends(place)[0]);
        return quote!(#(#[cfg(#only_if)])* #visibility type #program = #error;);
    }
    let dynamic = Dynamic::new(cx);
    let (values, has_clock, has_random) = (&dynamic.values, dynamic.has_clock, dynamic.has_random);
    let directs = dynamic.directs();
    let (types, host) = (dynamic.types(), dynamic.host(&directs));
    let (origin, saving) = (dynamic.origin(), dynamic.saves.then(|| types.saving()));
    let (definition, implementations) = (types.definition(), types.implementations(&directs));
    let (about, text) = (
        format!("Trees that are loaded while the program runs, for an environment that is a `{api}`."),
        declarations(cx.model),
    );
    let sets = cx.model.sets.iter().filter_map(|set| {
        let (path, text) = (set.path.as_ref()?.text(), set.packed.as_ref()?.text());
        Some(quote!((#path, #text)))
    });
    quote! {
        #[doc = #about]
        #[allow(dead_code)]
        #visibility type #program = ::bracetree::dynamic::Program<#values>;
        #definition
        const _: () = {
            use ::bracetree::__private::{self as __bt, ShowDebug as _, ShowOpaque as _, dynamic::{self as __dy, Lacks as _, Moved as _, Unable as _}};
            impl __dy::Declarations for #values {
                const TEXT: &'static ::core::primitive::str = #text;
                const SETS: &'static [(&'static ::core::primitive::str, &'static ::core::primitive::str)] = &[#(#sets),*];
                const HAS_CLOCK: ::core::primitive::bool = #has_clock;
                const HAS_RANDOM: ::core::primitive::bool = #has_random;
            }
            #implementations
            #host
            #origin
            #saving
        };
    }
}

fn option<'a>(model: &'a Model, name: &str) -> Option<&'a Name> {
    model.api.dynamic.iter().flatten().find(|option| option.text == name)
}

impl<'a> Dynamic<'a> {
    fn new(cx: &'a Context<'a>) -> Self {
        let hot = hot::trees(cx);
        let asks = |name, needs: fn(&Tree) -> bool| {
            option(cx.model, name).is_some() || hot.iter().any(|&tree| needs(&cx.model.trees[tree]))
        };
        Dynamic {
            cx,
            values: cx.hidden("Values"),
            has_clock: asks("clock", |tree| tree.needs_clock),
            has_random: asks("random", |tree| tree.needs_random),
            saves: asks("serde", |tree| tree.derives.iter().any(crate::snapshot::is_serde)),
        }
    }

    /// What a loaded tree asks of an environment.
    fn bounds(&self) -> TokenStream {
        let api = self.cx.api();
        let clock = self.has_clock.then(|| quote!(+ ::bracetree::Clock));
        let random = self.has_random.then(|| quote!(+ ::bracetree::Random));
        quote!(#api #clock #random + ?::core::marker::Sized)
    }
}

/// The sets, and the call's own declarations, as text, in the order that numbers them.
fn declarations(model: &Model) -> String {
    let sets =
        model.sets.iter().flat_map(|set| &set.path).map(|path| format!("use trait {};\n", path.text()));
    sets.chain([model.declarations_text()]).collect()
}
