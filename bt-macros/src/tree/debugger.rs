//! What the live view's debugger needs of a compiled tree. A program without the feature `live` gets none of it.

use super::TreeCode;
use bracetree_compiler::ir::{Activity, ActivityKind};
use bracetree_syntax::types::Type;
use proc_macro2::TokenStream;
use quote::quote;

/// This crate's own tests show the code of a default build, whatever features they are run with.
const IS_WANTED: bool = cfg!(all(feature = "live", not(test)));

/// For a leaf, an `Option<bool>`: whether it succeeds, if its result is forced. A plain tick's is a constant `None`.
pub fn forced(activity: &Activity<'_>) -> Option<TokenStream> {
    let (is_users, node) =
        (matches!(activity.kind, ActivityKind::Declared(..) | ActivityKind::Do(_)), activity.node);
    (IS_WANTED && is_users && activity.children.is_empty()).then(|| quote!(__probe.forced(#node)))
}

/// A block that gives whether an activity succeeded: `tick`, or else the forced result after `instead`.
pub fn unless_forced(activity: &Activity<'_>, instead: &TokenStream, tick: TokenStream) -> TokenStream {
    match forced(activity) {
        Some(forced) => {
            quote!({ if let __bt::Some(__succeeds) = #forced { #instead __succeeds } else #tick })
        }
        None => tick,
    }
}

/// The method of `Inspect` that lends the fields of the blackboard whose types are plain.
pub fn lend_plain(code: &TreeCode<'_>) -> Option<TokenStream> {
    let is_plain = |ty: &Type| {
        matches!(
            ty,
            Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Char | Type::Duration | Type::String
        )
    };
    let visits =
        code.tree.variables.iter().filter(|variable| variable.shown.is_none() && is_plain(&variable.ty)).map(
            |variable| {
                let (name, field) =
                    (&variable.name.text, code.cx.name(&variable.name.text, variable.name.span));
                quote!(__visit(__bt::None, #name, &mut self.blackboard.#field);)
            },
        );
    IS_WANTED.then(|| quote!(fn lend_plain(&mut self, __visit: &mut __bt::Lend<'_>) { #(#visits)* }))
}
