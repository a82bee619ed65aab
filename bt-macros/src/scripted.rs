//! The test kit's environment for a trait: its hooks, and the trait implemented by scripts.

use crate::context::{Context, ident};
use crate::imports::generates;
use bracetree_compiler::model::Declaration;
use bracetree_syntax::ast::Returns;
use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};

pub fn expand(cx: &Context<'_>) -> TokenStream {
    if !cfg!(feature = "testing") || cx.model.api.reused.is_some() {
        return TokenStream::new();
    }
    let (visibility, api, trait_name) = (&cx.visibility, cx.api(), cx.model.api.trait_name());
    let names = [format!("Scripted{trait_name}"), format!("Scripted{trait_name}Hooks")];
    // Turning a feature on must not break a program that has one of these names.
    if names.iter().any(|name| generates(cx, name)) {
        return TokenStream::new();
    }
    let [scripted, hooks] = names.map(|name| ident(&name, Span::call_site()));
    let about = format!("An environment for tests, which implements `{trait_name}` by scripts.");
    let about_hooks = format!("The closures that a `{scripted}` calls as its nodes are ticked.");
    let nodes = || cx.model.declarations.iter().enumerate();
    let fields = nodes().map(|(index, node)| {
        let (field, ports) = (format_ident!("hook{index}"), ports(cx, node));
        quote!(#field: ::bracetree::testing::Hook<dyn ::core::ops::FnMut(#ports) -> ::core::option::Option<::bracetree::Status>>)
    });
    let table = cx.model.declarations.iter().map(|node| {
        let (name, letters) = (
            &node.name.text,
            match node.returns {
                Returns::Status => "SFR",
                Returns::Bool => "SF",
                Returns::Unit => "S",
            },
        );
        quote!((#name, #letters))
    });
    let wind_down = nodes().filter(|(_, node)| node.winds_down).map(|(index, _)| index);
    let setters = nodes().map(|(index, node)| setter(cx, index, node));
    let methods = nodes().map(|(index, node)| methods(cx, index, node));
    // With a binder the bound is checked where the type is used, so unmet supertraits cost others nothing.
    let supertraits = cx.model.api.supertraits.map(|place| cx.written(place)).into_iter();
    // Cargo may give this crate a feature that one of its builds of `bracetree` does not have.
    quote! {
        ::bracetree::__with_testing! {
            #[doc = #about]
            #visibility type #scripted = ::bracetree::testing::Scripted<#hooks>;

            #[doc = #about_hooks]
            #[derive(::core::default::Default)]
            #visibility struct #hooks { #(#fields),* }

            impl #hooks { #(#setters)* }

            impl ::bracetree::testing::Hooks for #hooks {
                const NODES: &'static [(&'static ::core::primitive::str, &'static ::core::primitive::str)] = &[#(#table),*];
                const WIND_DOWN: &'static [::core::primitive::usize] = &[#(#wind_down),*];
            }

            impl #api for #scripted #(where for<'__any> #scripted: #supertraits)* { #(#methods)* }
        }
    }
}

/// The type of a node's argument, if it has one.
fn ports(cx: &Context<'_>, node: &Declaration) -> Option<TokenStream> {
    let name = node.takes_ports().then(|| cx.name(&node.ports_name(), node.name.span))?;
    Some(quote!(#name<'_>))
}

fn setter(cx: &Context<'_>, index: usize, node: &Declaration) -> TokenStream {
    let (name, field) = (ident(&node.method_name(), Span::call_site()), format_ident!("hook{index}"));
    let about = format!(
        "Calls a closure on each tick of `{}`. One that gives `()` leaves the result to the script.",
        node.name.text
    );
    let (ports, argument) = (ports(cx, node), node.takes_ports().then(|| quote!(__ports)));
    quote! {
        #[doc = #about]
        pub fn #name<__A: ::bracetree::testing::Answer>(&mut self, mut __hook: impl ::core::ops::FnMut(#ports) -> __A + 'static) {
            self.#field = ::core::option::Option::Some(::bracetree::testing::Boxed::new(
                move |#argument| ::bracetree::testing::Answer::status(__hook(#argument))
            ));
        }
    }
}

fn methods(cx: &Context<'_>, index: usize, node: &Declaration) -> TokenStream {
    let (name, field) = (ident(&node.method_name(), Span::call_site()), format_ident!("hook{index}"));
    let (ports, argument) = (ports(cx, node).into_iter(), node.takes_ports().then(|| quote!(__ports)));
    let children = node.children.map(|_| quote!(, __children: &mut impl ::bracetree::Children<Self>));
    let status = match node.children {
        Some(_) => quote!(Self::__control(self, #index, __answer, __children)),
        None => quote!(Self::__leaf(self, #index, __answer)),
    };
    let (returns, result) = match node.returns {
        Returns::Status => (quote!(-> ::bracetree::Status), status),
        Returns::Bool => (quote!(-> ::core::primitive::bool), quote!(#status.is_success())),
        Returns::Unit => (quote!(), quote!(#status;)),
    };
    let halt = (node.returns == Returns::Status).then(|| {
        let name = ident(&node.halt_method_name(), Span::call_site());
        let kept = node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty));
        quote!(fn #name(&mut self #(, _: &mut #kept)*) { Self::__halted(self, #index); })
    });
    let wind_down = node.winds_down.then(|| {
        let name = ident(&node.wind_down_method_name(), Span::call_site());
        let kept = node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty));
        quote!(fn #name(&mut self #(, _: &mut #kept)*) -> ::bracetree::Status { Self::__wind_down(self, #index) })
    });
    quote! {
        fn #name(&mut self #(, __ports: #ports)* #children) #returns {
            let __answer = ::core::option::Option::as_mut(&mut self.on.#field).and_then(|__hook| __hook(#argument));
            #result
        }
        #halt
        #wind_down
    }
}
