//! What a macro call offers to those that compose it.

use super::request::carrier_name;
use crate::context::{CALL, Context};
use crate::exported::{Key, hidden_key, own_name, passed_on_name, unique_key};
use crate::{leaf, operations, scripted};
use bracetree_compiler::check::PackedSets;
use bracetree_compiler::model::{NodeKind, Symbol, Tree, set_of_file};
use bracetree_compiler::pack::Packed;
use bracetree_syntax::literal;
use bracetree_syntax::types::Type;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::{BTreeMap, BTreeSet};

pub fn expand(cx: &Context<'_>, received: &PackedSets) -> TokenStream {
    if cx.model.api.reused.is_some() {
        return TokenStream::new();
    }
    // Only what is generated anyway: the names in another tree need not be in scope.
    let generated: BTreeSet<_> = cx.exported_trees().flat_map(|tree| cx.model.reached_from(tree)).collect();
    let trees: Vec<_> = generated
        .into_iter()
        .map(|id| &cx.model.trees[id])
        .filter(|tree| cx.model.is_own(tree.name.span))
        .collect();
    let hidden: BTreeMap<_, _> =
        types(cx, &trees).chain(constants(cx)).chain(leaves(cx, &trees)).chain(functions(cx)).collect();
    let keys = public_keys(cx).chain(hidden.keys().cloned()).collect();
    let (visibility, items) = (&cx.visibility, hidden.values());
    let (carrier, passed_on) = (carrier(cx, &pack(cx, keys, received)), pass_on(cx));
    quote!(#(#[doc(hidden)] #visibility #items)* #passed_on #carrier)
}

fn public_keys(cx: &Context<'_>) -> impl Iterator<Item = Key> {
    let (model, name) = (cx.model, cx.model.api.trait_name());
    let enums =
        model.enums.iter().filter(|known| model.is_own(known.name.span)).map(|known| known.name.text.clone());
    let ports = cx.own_nodes().filter(|node| node.takes_ports()).map(|node| node.ports_name());
    let kit = scripted::is_generated(cx).then(|| scripted::keys(name)).into_iter().flatten();
    [name.to_owned()].into_iter().chain(enums).chain(ports).chain(kit)
}

fn types<'a>(cx: &'a Context<'_>, trees: &'a [&Tree]) -> impl Iterator<Item = (Key, TokenStream)> {
    let model = cx.model;
    // A constant's type may leave out a lifetime, which an alias may not.
    let constants = model
        .constants
        .iter()
        .filter(|known| model.is_own(known.name.span) && !known.ty.to_string().contains('<'));
    let own_operations = model.operations.iter().filter(|known| model.is_own(known.name.span));
    let shared = (cx.own_nodes().flat_map(|node| &node.ports).map(|port| &port.ty))
        .chain(constants.map(|constant| &constant.ty))
        .chain(model.rust_types.iter().filter(|known| model.is_own(known.span)).map(|known| &known.ty))
        .chain(
            own_operations
                .flat_map(|known| known.parameters.iter().chain([&known.result]))
                .map(|passed| &passed.ty),
        )
        .chain(trees.iter().flat_map(|tree| &tree.variables).map(|variable| &variable.ty))
        .flat_map(|ty| cx.with_inner_types(ty))
        .filter(|ty| matches!(ty, Type::Opaque { .. }));
    let private =
        cx.own_nodes().flat_map(|node| node.state.iter().chain(&node.memory)).filter(|ty| !ty.is_scalar());
    let all = shared.map(|ty| ("type", ty)).chain(private.map(|ty| ("state", ty)));
    all.filter(|(_, ty)| can_be_aliased(&ty.to_string())).map(|(kind, ty)| {
        let key = hidden_key(kind, ty.to_string());
        let (name, ty) = (own_name(model.api.trait_name(), &key), cx.ty(ty));
        (key, quote!(type #name = #ty;))
    })
}

/// Not what borrows the lifetime of a `Ports`, nor a bare trait object from between angle brackets.
fn can_be_aliased(text: &str) -> bool {
    !text.starts_with("dyn ") && (text.contains("for<") || !text.replace("'static", "").contains('\''))
}

fn constants(cx: &Context<'_>) -> impl Iterator<Item = (Key, TokenStream)> {
    let own = cx.rust_constants().filter(|(_, constant)| cx.model.is_own(constant.name.span));
    own.map(|(index, constant)| {
        let key = hidden_key("const", &constant.name.text);
        let (name, ty, value) =
            (own_name(cx.model.api.trait_name(), &key), cx.constant_ty(index), cx.checked_constant(index));
        (key, quote!(const #name: #ty = #value;))
    })
}

fn functions(cx: &Context<'_>) -> impl Iterator<Item = (Key, TokenStream)> {
    let all = cx.model.operations.iter().enumerate();
    let own = all.filter(|(_, operation)| cx.model.is_own(operation.name.span) && !cx.checked.has_errors());
    own.flat_map(move |(id, operation)| {
        operations::roles(operation).iter().map(move |&role| {
            let key = operations::key(operation, role);
            let (function, name) = (cx.operation(id, role), own_name(cx.model.api.trait_name(), &key));
            (key, quote!(use #function as #name;))
        })
    })
}

fn leaves<'a>(cx: &'a Context<'_>, trees: &'a [&Tree]) -> impl Iterator<Item = (Key, TokenStream)> {
    trees.iter().flat_map(|tree| &tree.nodes).filter_map(|node| {
        let NodeKind::Do(written) = &node.kind else { return None };
        let key = leaf::key(cx, written);
        let function = leaf::function(cx, &own_name(cx.model.api.trait_name(), &key), written);
        Some((key, function))
    })
}

/// The items of the sets, for a call that composes this one and cannot name their crates.
fn pass_on(cx: &Context<'_>) -> TokenStream {
    let model = cx.model;
    let all_have = |allowed: &[&str]| {
        model.sets.iter().flat_map(|set| &set.packed).all(|set| allowed.contains(&set.visibility.as_str()))
    };
    // An import is no more visible than its item.
    let visibility = match visibility_text(cx).as_str() {
        _ if all_have(&["pub"]) => cx.visibility.clone(),
        "pub" | "pub(crate)" if all_have(&["pub", "pub(crate)"]) => quote!(pub(crate)),
        _ => TokenStream::new(),
    };
    let import = |(set, key): (usize, &Key)| {
        let of = &model.sets[set].name;
        let (path, name) = (cx.in_set(set, key), passed_on_name(model.api.trait_name(), of, key));
        let import = quote!(#[doc(hidden)] #visibility use #path as #name;);
        if scripted::keys(of).contains(key) { scripted::gated(&import) } else { import }
    };
    (0..model.sets.len())
        .flat_map(|set| cx.keys_of(set).iter().map(move |key| (set, key)))
        .map(import)
        .collect()
}

fn visibility_text(cx: &Context<'_>) -> String {
    cx.visibility.to_string().replace(' ', "")
}

fn pack(cx: &Context<'_>, exports: Vec<Key>, received: &PackedSets) -> Packed {
    let sources = &cx.checked.sources;
    let is_own = |file| set_of_file(&cx.model.sets, file).is_none();
    let includes = cx.model.references.iter().filter_map(|&(place, symbol)| {
        let Symbol::File(file) = symbol else { return None };
        let written = literal::string(sources.text(place)).ok()?;
        is_own(file).then_some((place.file.0 as usize, written, file.0 as usize))
    });
    // A call's own files are read first, so their ids are their places.
    let files = sources.iter().filter(|(file, _)| is_own(*file)).map(|(file, source)| {
        (source.name().to_owned(), if file == CALL { cx.laid_out() } else { source.text().to_owned() })
    });
    Packed {
        identity: identity(cx),
        visibility: visibility_text(cx),
        exports,
        files: files.collect(),
        includes: includes.collect(),
        uses: received.0.clone(),
    }
}

/// A name that no other call in the build has.
fn identity(cx: &Context<'_>) -> Key {
    let call = &cx.checked.sources[CALL];
    unique_key(
        "bracetree",
        (["CARGO_CRATE_NAME", "CARGO_PKG_VERSION"].map(std::env::var_os), call.name(), call.text()),
    )
}

fn carrier(cx: &Context<'_>, set: &Packed) -> TokenStream {
    let (visibility, text) = (&cx.visibility, set.text());
    let (unique, name) = (format_ident!("{}", set.identity), carrier_name(cx.model.api.trait_name()));
    // Only a macro at the root of its crate can be used from another.
    let export = (set.visibility == "pub").then(|| quote!(#[macro_export] #[allow(non_local_definitions)]));
    quote! {
        #[doc(hidden)]
        #export
        macro_rules! #unique {
            ([$($callback:tt)*] $($call:tt)*) => { $($callback)*! { $($call)* #text } };
        }
        #[doc(hidden)]
        #visibility use #unique as #name;
        #[doc(hidden)]
        #[allow(non_snake_case)]
        #visibility mod #name {}
    }
}
