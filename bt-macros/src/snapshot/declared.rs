//! A call's types and halts by their names, which a migration needs for what the new tree has no place for.

use crate::context::Context;
use crate::ender::Ender;
use bracetree_compiler::model::Declaration;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The two functions that all of a call's trees share. Each is generic, so it is built only where it is used.
pub fn functions(cx: &Context<'_>) -> TokenStream {
    let (read, end, api) = (cx.hidden("Read"), cx.hidden("End"), cx.api());
    // The mistakes are reported, and these functions would only echo them.
    let (types, nodes) = if cx.checked.has_errors() {
        (Vec::new(), &[][..])
    } else {
        (cx.stored_types(), &cx.model.declarations[..])
    };
    let reads = types
        .iter()
        .filter(|ty| matches!(ty, Type::Enum(_) | Type::Array(..) | Type::Opaque { .. }))
        .map(|ty| {
            let (text, ty) = (ty.to_string(), cx.ty(ty));
            quote!(#text => <__engine::Of<#ty>>::read(__from),)
        });
    let ends = nodes.iter().filter(|node| node.returns == Returns::Status).flat_map(|node| {
        let wind_down = node.winds_down.then(|| end_arm(cx, node, Ender::WindDown));
        [end_arm(cx, node, Ender::Halt)].into_iter().chain(wind_down)
    });
    let uses = quote!(
        use ::bracetree::{
            __private as __bt,
            snapshot::engine::{self as __engine, Lacks as _},
        };
    );
    quote! {
        #[allow(dead_code, non_snake_case, unused_imports, clippy::all, clippy::pedantic)]
        fn #read<'de, __D: ::bracetree::snapshot::engine::serde::Deserializer<'de>>(
            __ty: &::core::primitive::str, __from: __D,
        ) -> ::bracetree::snapshot::engine::Read<'de, __D> {
            #uses
            match __ty { #(#reads)* _ => __bt::Err(__from) }
        }

        #[allow(dead_code, non_snake_case, unused_imports, clippy::all, clippy::pedantic)]
        fn #end<__E: #api + ?::core::marker::Sized>(
            __node: &::core::primitive::str, __duty: ::bracetree::__private::stopping::Duty,
            __orphan: &mut ::bracetree::snapshot::engine::Orphan<'_>, __env: &mut __E,
        ) -> ::core::option::Option<::bracetree::Status> {
            #uses
            match (__node, __duty) { #(#ends)* _ => __bt::None }
        }
    }
}

fn end_arm(cx: &Context<'_>, node: &Declaration, ender: Ender) -> TokenStream {
    let (name, api, method) = (&node.name.text, cx.trait_of(node.name.span), ender.method(node));
    let [state, memory] =
        [&node.state, &node.memory].map(|ty| ty.as_ref().map_or(quote!(()), |ty| cx.ty(ty)));
    let text = node.state.as_ref().map(Type::to_string).unwrap_or_default();
    let arguments = (node.state.iter().map(|_| quote!(__state)))
        .chain(node.memory.iter().map(|_| quote!(__memory)))
        .chain(ender.takes_wake(node).then(|| quote!(::bracetree::Wake::default())));
    let duty = match ender {
        Ender::Halt => quote!(Tell),
        Ender::WindDown => quote!(WindDown),
    };
    quote! {
        (#name, __bt::stopping::Duty::#duty) => {
            let (__state, __memory) = __orphan.parts::<#state, #memory>(#text, <__engine::Of<#memory>>::fresh)?;
            __bt::Some(__bt::status(<__E as #api>::#method(__env #(, #arguments)*)))
        }
    }
}

/// Gives a type those functions, in a scope that has `__engine`.
pub fn implement(cx: &Context<'_>, name: &Ident) -> TokenStream {
    let (read, end, api) = (cx.hidden("Read"), cx.hidden("End"), cx.api());
    quote! {
        impl<__E: #api + ?::core::marker::Sized> __engine::Declared<__E> for #name {
            fn read<'de, __D: __engine::serde::Deserializer<'de>>(__ty: &::core::primitive::str, __from: __D) -> __engine::Read<'de, __D> {
                #read(__ty, __from)
            }
            fn end(
                __node: &::core::primitive::str, __duty: ::bracetree::__private::stopping::Duty,
                __orphan: &mut __engine::Orphan<'_>, __env: &mut __E,
            ) -> ::core::option::Option<::bracetree::Status> {
                #end(__node, __duty, __orphan, __env)
            }
        }
    }
}
