//! The Rust inside a program, read by `syn`.
//!
//! The tree grammar only finds where each piece ends. A piece that is not Rust would make the whole
//! expansion unreadable, and with it every name that the user's own code needs.

use crate::context::Context;
use bracetree_compiler::model::NodeKind;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::BTreeSet;
use syn::parse::{Parse, ParseStream, Parser};

/// An error for each type, bound, visibility, path and attribute that is not Rust.
pub fn mistakes(cx: &Context<'_>) -> Vec<Diagnostic> {
    let (model, api) = (cx.model, &cx.model.api);
    let derives = (cx.exported_trees().flat_map(|tree| &model.trees[tree].derives))
        .chain(model.enums.iter().flat_map(|known| &known.derives));
    let paths: BTreeSet<_> =
        derives.map(|derive| &derive.path).chain(&api.reused).map(|path| path.span).collect();
    let mut found = Vec::new();
    found.extend(api.visibility.and_then(|place| mistake(cx, place, "visibility", syn::Visibility::parse)));
    found.extend(api.supertraits.and_then(|place| mistake(cx, place, "list of traits", bounds)));
    found
        .extend(paths.into_iter().filter_map(|place| mistake(cx, place, "path", syn::Path::parse_mod_style)));
    let passed_on = (cx.exported_trees().flat_map(|tree| &model.trees[tree].passed_on))
        .chain(model.enums.iter().flat_map(|known| &known.passed_on));
    let attributes: BTreeSet<_> = passed_on.map(|attribute| attribute.tokens).collect();
    found
        .extend(attributes.into_iter().filter_map(|place| mistake(cx, place, "attribute", syn::Meta::parse)));
    let mut types: Vec<_> = (model.written_types.iter())
        .filter_map(|(ty, &place)| matches!(ty, Type::Opaque { .. }).then_some(place))
        .collect();
    // The innermost first, since a mistake is also one in each type around it.
    types.sort_unstable_by_key(|place| (place.range().len(), *place));
    for place in types {
        if !found.iter().any(|inner| place.contains(inner.span)) {
            // What stands between angle brackets is listed too, and may be a lifetime or a constant.
            found.extend(mistake(cx, place, "type", syn::GenericArgument::parse));
        }
    }
    found
}

/// What may follow the name of a trait and its colon.
fn bounds(input: ParseStream<'_>) -> syn::Result<syn::ItemTrait> {
    let bounds: TokenStream = input.parse()?;
    syn::parse2(quote!(trait Name: #bounds {}))
}

fn mistake<T>(
    cx: &Context<'_>,
    place: Span,
    what: &str,
    parser: fn(ParseStream<'_>) -> syn::Result<T>,
) -> Option<Diagnostic> {
    let error = parser.parse2(cx.written(place)).err()?;
    Some(Diagnostic::error(place, format!("this is not a Rust {what}")).help(error.to_string()))
}

/// The syntax errors in the `do` leaves of a program whose trees are not generated.
///
/// Otherwise a leaf goes to rustc as it is, whole or not: an IDE completes only what is in the expansion.
pub fn block_errors(cx: &Context<'_>) -> TokenStream {
    let nodes = cx.model.trees.iter().flat_map(|tree| &tree.nodes);
    let bodies: BTreeSet<_> = nodes
        .filter_map(|node| if let NodeKind::Do(leaf) = &node.kind { Some(leaf.body) } else { None })
        .collect();
    let errors = bodies
        .into_iter()
        .filter(|&body| cx.model.is_own(body))
        .filter_map(|body| syn::parse2::<syn::ExprBlock>(cx.written(body)).err());
    errors.map(syn::Error::into_compile_error).collect()
}
