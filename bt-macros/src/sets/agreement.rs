//! Types are compared by their names, so rustc is asked whether one name is one type in all the sets.

use crate::context::{Context, ident, respan};
use bracetree_syntax::source;
use bracetree_syntax::types::Type;
use proc_macro2::{Span, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

pub fn expand(cx: &Context<'_>) -> TokenStream {
    let same = |one: &TokenStream, other: &TokenStream, place: source::Span| {
        let (open, close) = (
            respan(quote!(::bracetree::__private::same_type::<), cx.span(place)),
            respan(quote!(>()), cx.span(place)),
        );
        quote!(#open #one, #other #close)
    };
    let mut items = TokenStream::new();
    let opaque = cx.model.written_types.keys().filter(|ty| matches!(ty, Type::Opaque { .. }));
    for text in opaque.map(Type::to_string).collect::<BTreeSet<_>>() {
        let mut aliases = cx.aliases(&text);
        let Some((_, first)) = aliases.next() else { continue };
        for (set, alias) in aliases {
            let check = same(&alias, &first, source::Span::new(cx.model.sets[set].files[0], 0..0));
            items.extend(quote!(const _: () = #check;));
        }
    }
    for (name, &place) in &cx.model.own_type_names {
        let Some(theirs) = cx.set_type(name) else { continue };
        let (name, check) =
            (ident(name, Span::call_site()), same(&cx.written(place), &quote!(__Theirs), place));
        // The caller's own type of that name, if there is one, hides the alias.
        items.extend(quote! {
            const _: () = {
                type __Theirs = #theirs;
                const _: () = {
                    type #name = __Theirs;
                    const _: () = { use self::*; #check };
                };
            };
        });
    }
    items
}
