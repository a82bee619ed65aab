//! The function of a `do` leaf. Being a function, it captures nothing and its `return` is its own.

use crate::context::{Context, respan};
use crate::exported::{Key, hidden_key};
use bracetree_compiler::model::SetId;
use bracetree_syntax::ast::Do;
use bracetree_syntax::lexer::{Dialect, Lexer, TokenKind};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

pub fn function(cx: &Context<'_>, name: &Ident, leaf: &Do) -> TokenStream {
    let (env, body) = match cx.model.set_of(leaf.body) {
        Some(set) => (quote!(__env), call_in_set(cx, set, leaf)),
        None => {
            (leaf.environment.as_ref().map_or(quote!(_), |env| cx.written(env.span)), cx.written(leaf.body))
        }
    };
    let gives = if cx.model.guards_in_rust.contains(&leaf.body) { "GuardResult" } else { "LeafResult" };
    let (api, gives) = (cx.api(), Ident::new(gives, cx.span(leaf.body)));
    let result = quote_spanned!(cx.span(leaf.body)=> impl ::bracetree::__private::#gives + use<__E>);
    quote!(fn #name<__E: #api + ?::core::marker::Sized>(#env: &mut __E) -> #result #body)
}

/// The key under which a leaf is exported, which does not depend on its spacing.
pub fn key(cx: &Context<'_>, leaf: &Do) -> Key {
    let (file, text) = (leaf.body.file, cx.checked.sources[leaf.body.file].text());
    let tokens = Lexer::new(file, text, leaf.body.range(), Dialect::Rust)
        .filter(|token| token.kind != TokenKind::Comment);
    let words: Vec<_> = tokens.map(|token| &text[token.span.range()]).collect();
    hidden_key("do", (leaf.environment.as_ref().map(|name| &name.text), words))
}

fn call_in_set(cx: &Context<'_>, set: SetId, leaf: &Do) -> TokenStream {
    let refuse =
        |message: String| respan(quote!({ ::core::compile_error!(#message) }), cx.ends(leaf.body)[0]);
    let name = &cx.model.sets[set].name;
    match cx.exported(set, &key(cx, leaf)) {
        Some(function) => quote!({ #function(__env) }),
        None => refuse(format!(
            "a subtree of `{name}` has a `do` leaf that was not compiled there\nhelp: write `pub` before that tree"
        )),
    }
}
