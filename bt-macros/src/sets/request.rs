//! Asking a carrier for its set, and taking the answer.

use crate::context::{Context, respan};
use crate::dependency::localise;
use bracetree_compiler::check::PackedSets;
use bracetree_compiler::pack::Packed;
use bracetree_syntax::ast::{Name, Path};
use proc_macro2::{Delimiter, Group, Ident, TokenStream};
use quote::{format_ident, quote};
use std::sync::Arc;
use syn::parse::{ParseStream, Parser};
use syn::{LitStr, Token};

/// What the user wrote, and the sets that have come so far.
pub struct Call {
    /// Its span is the user's call, which is not the call site once a carrier has been through.
    pub written: Group,
    pub sets: PackedSets,
}

impl Call {
    pub fn read(tokens: TokenStream) -> Call {
        answered.parse2(tokens.clone()).unwrap_or_else(|_| Call {
            written: Group::new(Delimiter::Brace, tokens),
            sets: PackedSets::default(),
        })
    }

    /// The call of the carrier of the first set that is missing, if one is.
    pub fn request(&self, cx: &Context<'_>) -> Option<TokenStream> {
        let is_new = |path: &&Path| self.sets.0.iter().all(|(asked, _)| *asked != path.text());
        let path = cx.checked.missing_sets.iter().find(is_new)?;
        let local = cx.hidden(&format!("Set{}", self.sets.0.len()));
        let import = import_carrier(cx, path, &local);
        let (written, wanted, this_macro) =
            (&self.written, path.text(), localise(quote!(::bracetree::behavior_tree)));
        let (paths, sets): (Vec<_>, Vec<_>) =
            self.sets.0.iter().map(|(path, set)| (path, set.text())).unzip();
        Some(quote!(#import #local! { [#this_macro] @ #written #(#paths #sets)* #wanted }))
    }
}

/// Gives a set's carrier the name `local`.
///
/// After a glob import has failed, rustc reports no name as missing. So these globs, which bring in nothing, keep the
/// errors of a wrong path on that path, although the call then generates none of the items that the user's code needs.
fn import_carrier(cx: &Context<'_>, path: &Path, local: &Ident) -> TokenStream {
    let (carrier, place) = (carrier_name(&path.last().text), cx.span(path.last().span));
    let names = respan(quote!({ #carrier as #local, #carrier::* }), place);
    let (module, alias) = (cx.module_of(path), format_ident!("{local}Module"));
    let is_keyword = |name: &Name| matches!(name.text.as_str(), "crate" | "self" | "super");
    if path.segments.iter().nth_back(1).is_none_or(is_keyword) {
        return quote!(use #module #names;);
    }
    let mut module = Vec::from_iter(module.unwrap_or_default());
    module.truncate(module.len().saturating_sub("::".len()));
    let place = cx.span(path.segments[0].span);
    let [named, all] = [quote!(as #alias), quote!(::*)].map(|rest| {
        let (keyword, rest) = (Ident::new("use", place), respan(quote!(#rest;), place));
        quote!(#keyword #(#module)* #rest)
    });
    quote!(#named #[allow(unused_imports)] const _: () = { #all }; use #alias::#names;)
}

fn answered(input: ParseStream<'_>) -> syn::Result<Call> {
    input.parse::<Token![@]>()?;
    let mut call = Call { written: input.parse()?, sets: PackedSets::default() };
    while !input.is_empty() {
        let (path, set) = (input.parse::<LitStr>()?, input.parse::<LitStr>()?);
        call.sets.0.push((path.value(), Arc::new(Packed::read(&set.value()).unwrap_or_default())));
    }
    Ok(call)
}

/// If the set is not there, rustc says that it could not find this name. So the name says what is needed.
pub fn carrier_name(trait_name: &str) -> Ident {
    format_ident!("a_behavior_tree_call_with_trait_{trait_name}")
}
