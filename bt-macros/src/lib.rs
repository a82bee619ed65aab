//! The `behavior_tree!` macro. Programs depend on the `bracetree` crate, which re-exports and documents it.

#![warn(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]

mod api;
mod attributes;
mod context;
mod dependency;
mod dynamic;
mod ender;
mod enum_homes;
mod exported;
mod imports;
mod input;
mod leaf;
mod operations;
mod report;
mod rules;
mod rust;
mod scripted;
mod sets;
mod snapshot;
mod stub;
#[cfg(test)]
mod tests;
mod tree;
mod types;

use bracetree_compiler::check::{Options, Purpose, check};
use bracetree_syntax::files::Disk;
use context::Context;
use proc_macro2::TokenStream;
use std::sync::Arc;

/// Compiles behavior trees to state machines.
#[proc_macro]
pub fn behavior_tree(tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
    expand(tokens.into()).into()
}

fn expand(tokens: TokenStream) -> TokenStream {
    let call = sets::request::Call::read(tokens);
    let (input, text) = input::read(&call.written);
    let text = text.with_sets(Arc::new(call.sets.clone()));
    let mut checked = check(vec![text], &mut Disk, Options { purpose: Purpose::Macro, infer: false });
    let cx = Context::new(&checked, &input);
    if let Some(request) = call.request(&cx) {
        return request;
    }
    let mistakes = rust::mistakes(&cx);
    checked.diagnostics.extend(mistakes);
    let mut block_errors = TokenStream::new();
    if checked.has_errors() {
        block_errors = rust::block_errors(&Context::new(&checked, &input));
        stub::repair(&mut checked);
    } else {
        let verdicts = rules::diagnostics(&Context::new(&checked, &input));
        checked.diagnostics.extend(verdicts);
    }
    let cx = Context::new(&checked, &input);
    let mut items = report::expand(&cx);
    items.extend([block_errors, imports::expand(&cx), api::expand(&cx)]);
    items.extend(cx.exported_trees().map(|id| tree::expand(&cx, id, dynamic::hot::expand)));
    items.extend([snapshot::expand(&cx), scripted::expand(&cx)]);
    items.extend(dynamic::expand(&cx));
    items.extend([sets::agreement::expand(&cx), sets::export::expand(&cx, &call.sets)]);
    items.extend(operations::expand(&cx));
    items.extend(cx.dependencies());
    dependency::localise(items)
}
