//! The user's names for what the expansion names by absolute paths: `Duration`, `Debug` and serde's traits.
//!
//! Each is mentioned once as the user wrote it, so that its import counts as used.

use crate::context::{CALL, Context, respan};
use bracetree_compiler::model::{NodeKind, WrittenDuration};
use bracetree_syntax::types::Type;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::HashSet;

pub fn expand(cx: &Context<'_>) -> TokenStream {
    let mut items = durations(cx);
    let is_bare = |&place| cx.model.is_own(place) && !cx.checked.sources.text(place).contains(':');
    if cx.model.written_types.get(&Type::DynDebug).is_some_and(is_bare) && !generates(cx, "Debug") {
        items.extend(in_users_scope(
            &quote!(::core::fmt::*),
            &quote!(
                trait __Uses: Debug {}
            ),
        ));
    }
    items
}

/// Code that sees the names of the caller's module, and behind those the ones that `fallback` imports.
pub fn in_users_scope(fallback: &TokenStream, code: &TokenStream) -> TokenStream {
    quote! {
        const _: () = {
            mod import {
                use #fallback;
                const _: () = { use super::*; #code };
            }
        };
    }
}

pub fn generates(cx: &Context<'_>, name: &str) -> bool {
    cx.model.generated_types().any(|(names, _)| names.iter().any(|generated| generated == name))
}

/// Has rustc confirm that each path that was taken for `core`'s `Duration` is that.
fn durations(cx: &Context<'_>) -> TokenStream {
    let nodes = || cx.model.trees.iter().flat_map(|tree| &tree.nodes);
    let is_iterated =
        |list: &Type| nodes().any(|node| matches!(&node.kind, NodeKind::For(_, of) if of.ty == *list));
    // The declarations of a reused trait are confirmed where it is made, and their imports may be only there.
    let declared: HashSet<_> = cx
        .model
        .api
        .reused
        .iter()
        .flat_map(|_| &cx.model.declarations)
        .map(|node| node.name.span.file)
        .collect();
    let mut seen = HashSet::new();
    let confirm = |WrittenDuration { span, list }: &WrittenDuration| {
        let written = cx.written(*span);
        let text = written.to_string().replace(' ', "");
        let is_bare = text == "Duration";
        let is_sure = matches!(text.trim_start_matches(':'), "std::time::Duration" | "core::time::Duration");
        let is_elsewhere = !is_bare && span.file != CALL && declared.contains(&span.file);
        if is_sure || is_elsewhere || is_bare && generates(cx, "Duration") {
            return None;
        }
        if !list.as_ref().is_none_or(is_iterated) || !seen.insert(text) {
            return None;
        }
        let check = respan(quote!(::bracetree::__private::is_duration), cx.span(*span));
        let check = quote!(#check::<#written>());
        Some(if is_bare {
            in_users_scope(&quote!(::core::time::Duration), &check)
        } else {
            quote!(const _: () = #check;)
        })
    };
    cx.model
        .written_durations
        .iter()
        .filter(|written| cx.model.is_own(written.span))
        .filter_map(confirm)
        .collect()
}
