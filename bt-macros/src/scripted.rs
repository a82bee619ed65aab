//! The test kit's environment for a trait: its hooks, and the trait implemented by scripts.
//!
//! A crate cannot implement another's trait for `Scripted`. So each trait is implemented, in its own call, for the
//! `Scripted` of any hooks that have a *kit* for it, and a call gives its hooks a kit for each of its sets.

use crate::api::returns;
use crate::context::{Context, ident};
use crate::exported::{Key, own_name};
use crate::imports::generates;
use bracetree_compiler::model::{Declaration, Operation, OperationKind, SetId};
use bracetree_compiler::names::snake_case;
use bracetree_syntax::ast::Returns;
use bracetree_syntax::types::Type;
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
        let answer = match node.error {
            Some(_) => returns(cx, node),
            None => quote!(-> ::core::option::Option<::bracetree::Status>),
        };
        quote!(#field: ::bracetree::testing::Hook<dyn ::core::ops::FnMut(#ports) #answer>)
    });
    let fields = fields.chain(cx.own_queries().map(|query| {
        let (field, closure) = (query_field(query), query_closure(cx, query));
        quote!(#field: ::bracetree::testing::Hook<dyn #closure>)
    }));
    let (set_fields, set_kits): (Vec<_>, Vec<_>) =
        (0..cx.model.sets.len()).map(|set| of_set(cx, set, &hooks)).unzip();
    let (table, first) = (cx.model.declarations.iter().map(row), first_node(cx, None));
    let setters = cx.model.declarations.iter().map(|node| setter(cx, node));
    let queries = cx.model.operations.iter().filter(|operation| operation.kind == OperationKind::Query);
    let setters = setters.chain(queries.map(|query| query_setter(cx, query)));
    let methods = cx.own_nodes().enumerate().map(|(index, node)| methods(cx, &kit, index, node));
    let methods = methods.chain(cx.own_queries().map(|query| query_method(cx, &kit, query)));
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
        None if node.error.is_some() => {
            quote!(self.#field = ::core::option::Option::Some(::bracetree::testing::Boxed::new(__hook));)
        }
        None => quote! {
            let mut __hook = __hook;
            self.#field = ::core::option::Option::Some(::bracetree::testing::Boxed::new(
                move |#argument| ::bracetree::testing::Answer::status(__hook(#argument))
            ));
        },
    };
    if node.error.is_some() {
        let about =
            format!("Calls a closure on each tick of `{}`, which gives its `Result`.", node.name.text);
        let returns = returns(cx, node);
        return quote!(#[doc = #about] pub fn #name(&mut self, __hook: impl ::core::ops::FnMut(#ports) #returns + 'static) { #body });
    }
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
    let result = match node.returns {
        Returns::Status => status,
        Returns::Bool => quote!(#status.is_success()),
        Returns::Unit => quote!(#status;),
    };
    let returns = returns(cx, node);
    let answer = match node.error {
        Some(_) => quote! {
            let __result = ::core::option::Option::as_mut(__hook).map(|__hook| __hook(#argument));
            let __answer = Self::__attempt(self, #index, __result)?;
            ::core::result::Result::Ok({ #result })
        },
        None => quote! {
            let __answer = ::core::option::Option::as_mut(__hook).and_then(|__hook| __hook(#argument));
            #result
        },
    };
    let kept = node.state.iter().chain(&node.memory).map(|ty| cx.ty(ty));
    let kept = quote!(&mut self #(, _: &mut #kept)*);
    let halt = (node.returns == Returns::Status).then(|| {
        let name = ident(&node.halt_method_name(), Span::call_site());
        quote!(fn #name(#kept) { Self::__halted(self, #index); })
    });
    let wind_down = node.winds_down.then(|| {
        let name = ident(&node.wind_down_method_name(), Span::call_site());
        let parameter = node.sleeps.then(|| quote!(, __wake: ::bracetree::Wake<'_>));
        let wake = if node.sleeps { quote!(__wake) } else { quote!(::core::default::Default::default()) };
        quote!(fn #name(#kept #parameter) -> ::bracetree::Status { Self::__wind_down(self, #index, #wake) })
    });
    let wake = node.sleeps.then(|| quote!(Self::__keep_word(self, #index, __ports.wake);));
    quote! {
        fn #name(&mut self #(, __ports: #ports)* #children) #returns {
            #wake
            let __hook = &mut <__H as #kit>::__hooks_mut(&mut self.on).#field;
            #answer
        }
        #halt
        #wind_down
    }
}

fn query_field(query: &Operation) -> Ident {
    format_ident!("on_{}", query.method_name())
}

/// The bound of the closure that answers a query. It gives a value even where the query gives a reference.
fn query_closure(cx: &Context<'_>, query: &Operation) -> TokenStream {
    let parameters = query.parameters.iter().map(|parameter| cx.view_ty(&parameter.ty, &quote!()));
    let result = cx.ty(&query.result.ty);
    quote!(::core::ops::Fn(#(#parameters),*) -> #result)
}

fn query_setter(cx: &Context<'_>, query: &Operation) -> TokenStream {
    let method = ident(&query.method_name(), Span::call_site());
    let name = if query.name.text.contains("::") {
        ident(&snake_case(&query.name.text), Span::call_site())
    } else {
        method.clone()
    };
    let (about, closure) = (
        format!("Answers `self.{}` with a closure of its arguments.", query.name.text),
        query_closure(cx, query),
    );
    let body = match cx.model.set_of(query.name.span).map(|set| format_ident!("set{set}")) {
        Some(set) => quote!((&mut self.#set).#method(__hook);),
        None => {
            let field = query_field(query);
            quote!(self.#field = ::core::option::Option::Some(::bracetree::testing::Boxed::new(__hook));)
        }
    };
    quote!(#[doc = #about] pub fn #name(&mut self, __hook: impl #closure + 'static) { #body })
}

fn query_method(cx: &Context<'_>, kit: &Ident, query: &Operation) -> TokenStream {
    let (text, field) = (query.method_name(), query_field(query));
    let (name, result) = (ident(&text, Span::call_site()), cx.passed_ty(&query.result, &quote!()));
    let locals: Vec<_> = (0..query.parameters.len()).map(|position| format_ident!("__{position}")).collect();
    let types = query.parameters.iter().map(|parameter| cx.view_ty(&parameter.ty, &quote!()));
    let answer =
        quote!(::bracetree::testing::answerer(&<__H as #kit>::__hooks(&self.on).#field, #text)(#(#locals),*));
    // A test is short, and a reference must outlast the call.
    let kept = quote!(::bracetree::testing::Boxed::leak(::bracetree::testing::Boxed::new(#answer)));
    let answer = match query.result.by_ref {
        true if query.result.ty == Type::String => quote!(#kept.as_str()),
        true => kept,
        false => answer,
    };
    quote!(fn #name(&self #(, #locals: #types)*) -> #result { #answer })
}
