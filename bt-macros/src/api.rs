//! What the environment is written against: the trait, the `Ports` structs and the enums.

use crate::attributes::derive;
use crate::context::{Context, docs};
use crate::enum_homes::Home;
use bracetree_compiler::model::{Declaration, Enum, Operation, Port};
use bracetree_syntax::ast::{Direction, Returns};
use proc_macro2::TokenStream;
use quote::quote;

pub fn expand(cx: &Context<'_>) -> TokenStream {
    let mut items = cx.constants();
    items.extend(cx.model.enums.iter().map(|known| match cx.home(known) {
        Home::Here => enumeration(cx, known, &cx.visibility),
        Home::Trait | Home::Set(_) => TokenStream::new(),
        Home::Either => cx.as_spare(known, &enumeration(cx, known, &quote!(pub))),
    }));
    if cx.model.api.reused.is_none() {
        items.extend(environment_trait(cx));
        items.extend(cx.own_nodes().filter(|node| node.takes_ports()).map(|node| ports(cx, node)));
    }
    items
}

fn enumeration(cx: &Context<'_>, known: &Enum, visibility: &TokenStream) -> TokenStream {
    const BUILT_IN: [&str; 9] =
        ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "Hash", "PartialOrd", "Ord"];
    let name = cx.name(&known.name.text, known.name.span);
    let about = docs(&known.docs, "An enum that behavior trees use.");
    let others = cx.derived(&known.derives).filter(|(other, _)| !BUILT_IN.contains(&other.name()));
    let others: Vec<_> = others
        .map(|(other, when)| (cx.path(&other.path), when.and(crate::snapshot::replaces(cx, other).not())))
        .collect();
    let (others, passed_on) = ((!others.is_empty()).then(|| derive(others)), cx.passed_on(&known.passed_on));
    let variants = known.variants.iter().map(|variant| {
        let (about, name) = (
            docs(&variant.docs, &format!("`{}`", variant.name.text)),
            cx.name(&variant.name.text, variant.name.span),
        );
        quote!(#about #name)
    });
    quote! {
        #about
        #[derive(
            ::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::default::Default, ::core::hash::Hash,
            ::core::cmp::PartialEq, ::core::cmp::Eq, ::core::cmp::PartialOrd, ::core::cmp::Ord,
        )]
        #others
        #passed_on
        #visibility enum #name { #[default] #(#variants),* }
    }
}

fn environment_trait(cx: &Context<'_>) -> TokenStream {
    let (api, visibility) = (&cx.model.api, &cx.visibility);
    let name = cx.name(api.trait_name(), api.name.as_ref().map(|name| name.span).unwrap_or_default());
    let about = docs(&api.docs, "The nodes of a behavior tree, which its environment implements.");
    let supertraits = cx.supertraits().into_iter();
    let methods =
        cx.own_nodes().map(|node| methods(cx, node)).chain(cx.own_queries().map(|known| query(cx, known)));
    quote! {
        #about
        #visibility trait #name #(: #supertraits)* { #(#methods)* }
    }
}

fn query(cx: &Context<'_>, query: &Operation) -> TokenStream {
    let place = query.name.span;
    let about = docs(&query.docs, &format!("What `self.{}` gives a tree.", query.name.text));
    let (name, result) = (cx.name(&query.method_name(), place), cx.passed_ty(&query.result, &quote!()));
    let parameters = query.parameters.iter().map(|parameter| {
        let (name, ty) = (cx.name(&parameter.name, place), cx.view_ty(&parameter.ty, &quote!()));
        quote!(#name: #ty)
    });
    quote!(#about fn #name(&self #(, #parameters)*) -> #result;)
}

/// What follows the parameters of a node's method.
pub fn returns(cx: &Context<'_>, node: &Declaration) -> TokenStream {
    let result = match node.returns {
        Returns::Status => quote!(::bracetree::Status),
        Returns::Bool => quote!(::core::primitive::bool),
        Returns::Unit if node.error.is_none() => return TokenStream::new(),
        Returns::Unit => quote!(()),
    };
    match node.error.as_ref().map(|error| cx.ty(error)) {
        Some(error) => quote!(-> ::core::result::Result<#result, #error>),
        None => quote!(-> #result),
    }
}

fn methods(cx: &Context<'_>, node: &Declaration) -> TokenStream {
    let (written, place) = (&node.name.text, node.name.span);
    let (about, name) =
        (docs(&node.docs, &format!("Ticks the node `{written}`.")), cx.name(&node.method_name(), place));
    let ports = node.takes_ports().then(|| cx.name(&node.ports_name(), place)).into_iter();
    let children = node.children.map(|_| quote!(, children: &mut impl ::bracetree::Children<Self>));
    let returns = returns(cx, node);
    let halt = (node.returns == Returns::Status).then(|| {
        let about = format!(
            "Is told that a running `{written}` is halted{}.",
            match (&node.state, &node.memory) {
                (Some(_), Some(_)) => ", with its state and its memory",
                (Some(_), None) => ", with its state",
                (None, Some(_)) => ", with its memory",
                (None, None) => "",
            }
        );
        let (name, kept) = (
            cx.name(&node.halt_method_name(), place),
            node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty)),
        );
        quote!(#[doc = #about] #[inline] fn #name(&mut self #(, _: &mut #kept)*) {})
    });
    let wind_down = node.winds_down.then(|| {
        let about = format!(
            "Is called straight after a halt of `{written}`, and again while it gives `Running`. \
            Nothing starts in the node's place until then."
        );
        let (name, kept) = (
            cx.name(&node.wind_down_method_name(), place),
            node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty)),
        );
        let (state, memory) =
            (node.state.as_ref().map(|_| quote!(state)), node.memory.as_ref().map(|_| quote!(memory)));
        let parameters = state.into_iter().chain(memory);
        let wake = node.sleeps.then(|| quote!(, wake: ::bracetree::Wake<'_>));
        quote!(#[doc = #about] fn #name(&mut self #(, #parameters: &mut #kept)* #wake) -> ::bracetree::Status;)
    });
    quote! {
        #about
        fn #name(&mut self #(, p: #ports<'_>)* #children) #returns;
        #halt
        #wind_down
    }
}

/// Whether a node's `Ports` has only values, and so a marker for its lifetime.
pub fn has_marker(node: &Declaration) -> bool {
    let is_value = |port: &Port| port.direction == Direction::In && port.ty.is_scalar();
    !node.sleeps && node.state.is_none() && node.memory.is_none() && node.written_ports().iter().all(is_value)
}

fn ports(cx: &Context<'_>, node: &Declaration) -> TokenStream {
    let (visibility, name) = (&cx.visibility, cx.name(&node.ports_name(), node.name.span));
    let about = format!("The ports of the node `{}`, for one call.", node.name.text);
    let fields = node.written_ports().iter().map(|port| {
        let about = docs(&port.docs, &format!("`{}`", cx.model.port_text(port)));
        let (name, ty) = (cx.name(&port.name.text, port.name.span), port_ty(cx, port));
        quote!(#about pub #name: #ty)
    });
    let (state, memory) = (node.state.iter().map(|ty| cx.ty(ty)), node.memory.iter().map(|ty| cx.ty(ty)));
    let wake =
        node.sleeps.then(|| quote!(#[doc = "Asks for another call."] pub wake: ::bracetree::Wake<'a>,));
    let marker =
        has_marker(node).then(|| quote!(#[doc(hidden)] pub __lifetime: ::core::marker::PhantomData<&'a ()>));
    quote! {
        #[doc = #about]
        #visibility struct #name<'a> {
            #(#fields,)*
            #(#[doc = "Made when the node starts, and dropped when it ends or is halted."] pub state: &'a mut #state,)*
            #(#[doc = "Lasts as long as the tree."] pub memory: &'a mut #memory,)*
            #wake
            #marker
        }
    }
}

fn port_ty(cx: &Context<'_>, port: &Port) -> TokenStream {
    let ty = match port.direction {
        Direction::In => cx.view_ty(&port.ty, &quote!('a)),
        Direction::InOut => {
            let ty = cx.ty(&port.ty);
            quote!(&'a mut #ty)
        }
        Direction::Out => {
            let ty = cx.ty(&port.ty);
            return quote!(&'a mut ::bracetree::Output<#ty>);
        }
    };
    if port.optional { quote!(::core::option::Option<#ty>) } else { ty }
}
