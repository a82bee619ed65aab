//! The test kit's environment for a trait: its hooks, and the trait implemented by scripts.
//!
//! A crate cannot implement another's trait for `Scripted`. So each trait is implemented, in its own call, for the
//! `Scripted` of any hooks that have a *kit* for it, and a call gives its hooks a kit for each of its sets.

use crate::context::{Context, ident};
use crate::exported::{Key, own_name};
use crate::imports::generates;
use bracetree_compiler::model::{Declaration, SetId};
use bracetree_compiler::names::snake_case;
use bracetree_syntax::ast::Returns;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

const KIT: &str = "__kit";

/// The keys of a trait's kit and of its hooks.
pub fn keys(trait_name: &str) -> [Key; 2] {
    [KIT.to_owned(), format!("Scripted{trait_name}Hooks")]
}

/// Cargo may give this crate a feature that one of its builds of `bracetree` does not have.
pub fn gated(items: &TokenStream) -> TokenStream {
    quote!(::bracetree::__with_testing! { #items })
}

pub fn is_generated(cx: &Context<'_>) -> bool {
    // Turning a feature on must not break a program that has one of these names.
    let is_taken = |ending| generates(cx, &format!("Scripted{}{ending}", cx.model.api.trait_name()));
    cfg!(feature = "testing")
        && cx.model.api.reused.is_none()
        && !["", "Hooks"].into_iter().any(is_taken)
        && (0..cx.model.sets.len()).all(|set| cx.exported(set, KIT).is_some())
}

pub fn expand(cx: &Context<'_>) -> TokenStream {
    if !is_generated(cx) {
        return TokenStream::new();
    }
    let (visibility, api, trait_name) = (&cx.visibility, cx.api(), cx.model.api.trait_name());
    let [kit, hooks] = keys(trait_name).map(|key| own_name(trait_name, &key));
    let scripted = format_ident!("Scripted{trait_name}");
    let about = format!("An environment for tests, which implements `{trait_name}` by scripts.");
    let about_hooks = format!("The closures that a `{scripted}` calls as its nodes are ticked.");
    let fields = cx.own_nodes().map(|node| {
        let (field, ports) = (hook_field(node), ports(cx, node));
        quote!(#field: ::bracetree::testing::Hook<dyn ::core::ops::FnMut(#ports) -> ::core::option::Option<::bracetree::Status>>)
    });
    let (set_fields, set_kits): (Vec<_>, Vec<_>) =
        (0..cx.model.sets.len()).map(|set| of_set(cx, set, &hooks)).unzip();
    let (table, first) = (cx.model.declarations.iter().map(row), first_node(cx, None));
    let setters = cx.model.declarations.iter().map(|node| setter(cx, node));
    let methods = cx.own_nodes().enumerate().map(|(index, node)| methods(cx, &kit, index, node));
    let supertraits = cx.supertraits().into_iter();
    gated(&quote! {
        #[doc = #about]
        #visibility type #scripted = ::bracetree::testing::Scripted<#hooks>;
        // A crate that never tests with it must not be told that it is unused.
        const _: ::core::marker::PhantomData<#scripted> = ::core::marker::PhantomData;

        #[doc = #about_hooks]
        #[derive(::core::default::Default)]
        #visibility struct #hooks { #(#fields,)* #(#set_fields),* }

        impl #hooks { #(#setters)* }

        impl ::bracetree::testing::Hooks for #hooks {
            const NODES: &'static [::bracetree::testing::Row] = &[#(#table),*];
        }

        #[doc(hidden)]
        #visibility trait #kit: ::bracetree::testing::Hooks {
            const FIRST_NODE: ::core::primitive::usize;
            fn __hooks(&self) -> &#hooks;
            fn __hooks_mut(&mut self) -> &mut #hooks;
        }

        impl #kit for #hooks {
            const FIRST_NODE: ::core::primitive::usize = #first;
            fn __hooks(&self) -> &Self { self }
            fn __hooks_mut(&mut self) -> &mut Self { self }
        }
        #(#set_kits)*

        impl<__H: #kit> #api for ::bracetree::testing::Scripted<__H> #(where Self: #supertraits)* { #(#methods)* }
    })
}

/// The place in the table of the first node of a set, or of the call itself.
fn first_node(cx: &Context<'_>, set: Option<SetId>) -> usize {
    cx.model.declarations.iter().position(|node| cx.model.set_of(node.name.span) == set).unwrap_or_default()
}

/// The field that holds a set's hooks, and the kit that leads to it.
fn of_set(cx: &Context<'_>, set: SetId, hooks: &Ident) -> (TokenStream, TokenStream) {
    let [kit, theirs] = keys(&cx.model.sets[set].name).map(|key| cx.in_set(set, &key));
    let (field, first) = (format_ident!("set{set}"), first_node(cx, Some(set)));
    let kit = quote! {
        impl #kit for #hooks {
            const FIRST_NODE: ::core::primitive::usize = #first;
            fn __hooks(&self) -> &#theirs { &self.#field }
            fn __hooks_mut(&mut self) -> &mut #theirs { &mut self.#field }
        }
    };
    (quote!(#field: #theirs), kit)
}

fn row(node: &Declaration) -> TokenStream {
    let letters = match node.returns {
        Returns::Status => "SFR",
        Returns::Bool => "SF",
        Returns::Unit => "S",
    };
    let (name, winds_down) = (&node.name.text, node.winds_down);
    quote!(::bracetree::testing::Row { name: #name, letters: #letters, winds_down: #winds_down })
}

fn hook_field(node: &Declaration) -> Ident {
    format_ident!("on_{}", node.method_name())
}

/// The type of a node's argument, if it has one.
fn ports(cx: &Context<'_>, node: &Declaration) -> Option<TokenStream> {
    cx.ports_of(node).map(|name| quote!(#name<'_>))
}

fn setter(cx: &Context<'_>, node: &Declaration) -> TokenStream {
    let (name, field) = (ident(&snake_case(&node.name.text), Span::call_site()), hook_field(node));
    let about = format!(
        "Calls a closure on each tick of `{}`. One that gives `()` leaves the result to the script.",
        node.name.text
    );
    let (ports, argument) = (ports(cx, node), node.takes_ports().then(|| quote!(__ports)));
    let body = match cx.model.set_of(node.name.span) {
        Some(set) => {
            let (field, setter) = (format_ident!("set{set}"), ident(&node.method_name(), Span::call_site()));
            quote!((&mut self.#field).#setter(__hook);)
        }
        None => quote! {
            let mut __hook = __hook;
            self.#field = ::core::option::Option::Some(::bracetree::testing::Boxed::new(
                move |#argument| ::bracetree::testing::Answer::status(__hook(#argument))
            ));
        },
    };
    quote! {
        #[doc = #about]
        pub fn #name<__A: ::bracetree::testing::Answer>(&mut self, __hook: impl ::core::ops::FnMut(#ports) -> __A + 'static) {
            #body
        }
    }
}

fn methods(cx: &Context<'_>, kit: &Ident, index: usize, node: &Declaration) -> TokenStream {
    let (name, field) = (ident(&node.method_name(), Span::call_site()), hook_field(node));
    let index = quote!(<__H as #kit>::FIRST_NODE + #index);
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
    let kept = node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty));
    let kept = quote!(&mut self #(, _: &mut #kept)*);
    let halt = (node.returns == Returns::Status).then(|| {
        let name = ident(&node.halt_method_name(), Span::call_site());
        quote!(fn #name(#kept) { Self::__halted(self, #index); })
    });
    let wind_down = node.winds_down.then(|| {
        let name = ident(&node.wind_down_method_name(), Span::call_site());
        quote!(fn #name(#kept) -> ::bracetree::Status { Self::__wind_down(self, #index) })
    });
    quote! {
        fn #name(&mut self #(, __ports: #ports)* #children) #returns {
            let __hook = &mut <__H as #kit>::__hooks_mut(&mut self.on).#field;
            let __answer = ::core::option::Option::as_mut(__hook).and_then(|__hook| __hook(#argument));
            #result
        }
        #halt
        #wind_down
    }
}
