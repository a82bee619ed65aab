//! `#[dynamic(hot_reload)]`: in a debug build, a tree that is read from a file is interpreted.

use super::{Dynamic, option};
use crate::context::{CALL, Context, respan};
use crate::tree::TreeCode;
use crate::tree::methods::{self, Audience, Bodies, Verb};
use bracetree_compiler::model::{NodeKind, Tree, TreeId, Variable};
use bracetree_syntax::source::Span;
use proc_macro2::{Ident, TokenStream};
use quote::quote;
use std::path::Path;

/// When a hot tree is interpreted. WebAssembly has no files to watch.
pub fn condition() -> TokenStream {
    quote!(all(debug_assertions, not(target_family = "wasm")))
}

/// The exported trees that are reloaded: those that are written in a file, or call one that is.
pub fn trees(cx: &Context<'_>) -> Vec<TreeId> {
    if option(cx.model, "hot_reload").is_none() || !cfg!(feature = "dynamic") || cx.checked.has_errors() {
        return Vec::new();
    }
    let is_in_file = |tree: TreeId| {
        let place = cx.model.trees[tree].name.span;
        place.file != CALL && cx.model.is_own(place)
    };
    cx.exported_trees().filter(|&tree| cx.model.reached_from(tree).into_iter().any(is_in_file)).collect()
}

/// An error for each thing that the switch cannot do.
fn refusals(cx: &Context<'_>, hot: &[TreeId], switch: Span) -> TokenStream {
    let error = |place, message: &str| respan(quote!(::core::compile_error!(#message);), cx.ends(place)[0]);
    if hot.is_empty() && !cx.checked.has_errors() {
        return error(
            switch,
            "`hot_reload` has no file to watch\nhelp: move a tree to a `.btc` file, and `include` it",
        );
    }
    let nodes =
        hot.iter().flat_map(|&tree| cx.model.reached_from(tree)).flat_map(|tree| &cx.model.trees[tree].nodes);
    let inline = nodes.filter(|node| matches!(node.kind, NodeKind::Do(_))).take(1).map(|node| {
        error(node.head, "a tree that is hot-reloaded cannot have a `do` leaf\nhelp: declare a node, and implement it in the environment")
    });
    let copies = hot.iter().flat_map(|&tree| &cx.model.trees[tree].derives).filter(|it| it.name() == "Copy");
    inline
        .chain(
            copies.take(1).map(|copy| error(copy.path.span, "a tree that is hot-reloaded cannot be `Copy`")),
        )
        .collect()
}

fn absolute(path: Option<&Path>) -> String {
    path.and_then(|path| std::path::absolute(path).ok()).unwrap_or_default().display().to_string()
}

impl Dynamic<'_> {
    /// What the hot trees of a macro call share.
    pub fn origin(&self) -> TokenStream {
        let (cx, values, condition) = (self.cx, &self.values, condition());
        let Some(switch) = option(cx.model, "hot_reload") else { return TokenStream::new() };
        let (hot, call) = (trees(cx), &cx.checked.sources[CALL]);
        let (refusals, name, path, text) =
            (refusals(cx, &hot, switch.span), call.name(), absolute(call.path()), cx.laid_out());
        let keeps_running = option(cx.model, "keep_running").is_some();
        let crate_dir = std::env::var("CARGO_MANIFEST_DIR").unwrap_or_default();
        let files =
            cx.checked.sources.iter().filter(|(file, source)| *file != CALL && source.path().is_some()).map(
                |(_, source)| {
                    let (path, text) = (absolute(source.path()), source.text());
                    quote!((#path, #text))
                },
            );
        let hot = hot.iter().map(|&tree| {
            let Tree { path, variables, .. } = &cx.model.trees[tree];
            let fields = variables.iter().filter(|variable| variable.shown.is_none()).map(|variable| {
                let (name, ty, is_always_set) =
                    (&variable.name.text, variable.ty.to_string(), variable.initial.is_some());
                quote!(__dy::Field { name: #name, ty: #ty, is_always_set: #is_always_set })
            });
            quote!(__dy::HotTree { path: #path, fields: &[#(#fields),*] })
        });
        quote! {
            #refusals
            #[cfg(#condition)]
            impl __dy::Reloads for #values {
                const ORIGIN: __dy::Origin = __dy::Origin {
                    name: #name, path: #path, crate_dir: #crate_dir, text: #text, files: &[#(#files),*], trees: &[#(#hot),*],
                    keeps_running: #keeps_running,
                };

                fn source() -> &'static __dy::Source<Self> {
                    static __SOURCE: __dy::Source<#values> = __dy::Source::new();
                    &__SOURCE
                }
            }
        }
    }
}

/// The interpreted form of a tree's type, if it has one, and the attribute that turns the compiled form off.
pub fn expand(
    code: &TreeCode<'_>,
    id: TreeId,
    new_blackboard: &TokenStream,
) -> Option<(TokenStream, TokenStream)> {
    let place = trees(code.cx).iter().position(|&hot| hot == id)?;
    let (dynamic, condition, blackboard) = (Dynamic::new(code.cx), condition(), code.named("Blackboard"));
    let code = &TreeCode { name: code.name.clone(), bounds: dynamic.bounds(), ..*code };
    let public_type = code.public_type(&quote!(state: ::bracetree::__private::dynamic::Hot<#blackboard>));
    let methods = methods::expand(code, &Interpreted { new_blackboard });
    let (exchange, saving) = (exchange(code, &dynamic.values, place), saving(code, &dynamic.values));
    // The compiled form's types are still there, and must not be reported as unused.
    let state = code.named("State");
    let items = quote! {
        #[cfg(#condition)]
        #public_type
        #[cfg(#condition)]
        const _: () = {
            use ::bracetree::__private::{self as __bt, ShowDebug as _, ShowOpaque as _, dynamic as __dy};
            #[allow(dead_code)]
            fn __uses(_: #state) {}
            #exchange #methods #saving
        };
    };
    Some((items, quote!(#[cfg(not(#condition))])))
}

/// Each field's number, name, variable, and an `Option` of a reference to its value in `self`.
fn fields<'a>(
    code: &'a TreeCode<'_>,
    owner: TokenStream,
) -> impl Iterator<Item = (usize, Ident, &'a Variable, TokenStream)> {
    code.tree.variables.iter().filter(|variable| variable.shown.is_none()).enumerate().map(
        move |(number, variable)| {
            let name = code.cx.name(&variable.name.text, variable.name.span);
            let value = if variable.initial.is_some() {
                quote!(__bt::Some(&#owner.#name))
            } else {
                quote!(::core::option::Option::as_ref(&#owner.#name))
            };
            (number, name, variable, value)
        },
    )
}

fn exchange(code: &TreeCode<'_>, values: &Ident, place: usize) -> TokenStream {
    let swaps = fields(code, quote!(self)).map(|(number, name, variable, _)| {
        let method = if variable.initial.is_some() { quote!(value) } else { quote!(optional) };
        quote!(__slots.#method(#number, &mut self.#name);)
    });
    let shows = fields(code, quote!(self)).map(
        |(number, _, _, value)| quote!(#number => #value.map(|__value| (&__bt::Show(__value)).__show())),
    );
    let blackboard = code.named("Blackboard");
    quote! {
        impl __dy::Blackboard for #blackboard {
            type Values = #values;
            const TREE: ::core::primitive::usize = #place;

            fn exchange(&mut self, __slots: &mut __dy::Exchange<'_, #values>) {
                #(#swaps)*
            }

            fn show(&self, __field: ::core::primitive::usize) -> __bt::Value<'_> {
                match __field { #(#shows,)* _ => __bt::None }.unwrap_or(__bt::Value::Unset)
            }
        }
    }
}

/// The bodies of a hot tree's methods, which hand everything to the interpreter in `self.state`.
struct Interpreted<'a> {
    new_blackboard: &'a TokenStream,
}

impl Bodies for Interpreted<'_> {
    fn fresh(&self) -> TokenStream {
        let new_blackboard = self.new_blackboard;
        quote! {
            let mut __blackboard = #new_blackboard;
            Self { state: __dy::Hot::new(&mut __blackboard), blackboard: __blackboard }
        }
    }

    fn drive(&self, verb: Verb, audience: Audience) -> TokenStream {
        let observer = if audience.is_observed { quote!(observed(observer)) } else { quote!(none()) };
        let poll = audience.is_polled.then(|| quote!(.polling(waker, &__alarm)));
        let audience = quote!(__dy::Audience::#observer #poll);
        match verb {
            Verb::Tick => quote!(self.state.tick(&mut self.blackboard, env, #audience)),
            Verb::Halt => quote!(self.state.stop(&mut self.blackboard, env, #audience);),
            Verb::Stop => quote!(self.state.stop(&mut self.blackboard, env, #audience)),
        }
    }

    fn can_sleep(&self) -> bool {
        true
    }

    fn description(&self, lasts: bool) -> TokenStream {
        if lasts { quote!(self.state.lasting_description()) } else { quote!(self.state.description()) }
    }

    fn outline_text(&self) -> Option<TokenStream> {
        Some(quote!(self.state.outline_text()))
    }

    fn variables(&self) -> TokenStream {
        quote!(self.state.variables(&self.blackboard, __visit);)
    }

    fn resume_points(&self) -> TokenStream {
        quote!(self.state.resume_points(__visit);)
    }

    fn own_methods(&self) -> TokenStream {
        TokenStream::new()
    }
}

fn saving(code: &TreeCode<'_>, values: &Ident) -> TokenStream {
    let name = &code.name;
    let shows = fields(code, quote!(self.blackboard)).map(|(number, _, variable, value)| {
        let ty = code.cx.ty(&variable.ty);
        quote!(#number => <__dy::Able<#values, #ty>>::save(#value, __key, __walker))
    });
    let save = quote! {
        impl __engine::Save for #name {
            fn walk(&self, __walker: &mut impl __engine::Walker) {
                self.state.walk(__walker, |__field, __key, __walker| match __field { #(#shows,)* _ => {} });
            }
        }
        impl __engine::serde::Serialize for #name {
            fn serialize<__S: __engine::serde::Serializer>(&self, __to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                ::bracetree::snapshot::save(self, __to)
            }
        }
    };
    let lends = fields(code, quote!(__blackboard)).map(|(number, field, variable, _)| {
        let (ty, is_optional) = (code.cx.ty(&variable.ty), variable.initial.is_none());
        let put = match is_optional {
            true => quote!(__blackboard.#field = __saved),
            false => quote!(if let __bt::Some(__value) = __saved { __blackboard.#field = __value }),
        };
        quote!(#number => <__dy::Able<#values, #ty>>::restore_field(__key, #is_optional, __walker, |__saved| #put))
    });
    let declared = crate::snapshot::declared::implement(code.cx, name);
    let restore = quote! {
        #declared
        impl __engine::Restore for #name {
            fn choose(&mut self, __fingerprint: ::core::primitive::u64) {
                self.state.choose(__fingerprint);
            }
            fn enter(&mut self, __saved: &__engine::Saved<'_>) {
                self.state.enter(&mut self.blackboard, __saved);
            }
            fn walk_mut(&mut self, __walker: &mut impl __engine::WalkerMut) {
                self.state.walk_mut(&mut self.blackboard, __walker, |__blackboard, __field, __key, __walker| match __field { #(#lends,)* _ => {} });
            }
        }
        impl<'de> __engine::serde::Deserialize<'de> for #name {
            fn deserialize<__D: __engine::serde::Deserializer<'de>>(__from: __D) -> ::core::result::Result<Self, __D::Error> {
                __engine::serde::de::DeserializeSeed::deserialize(::bracetree::snapshot::Restoring::new(Self::new()), __from)
            }
        }
    };
    let items = [code.derives("Serialize").items(|| save), code.derives("Deserialize").items(|| restore)];
    crate::snapshot::gated(
        &quote!(use {::bracetree::snapshot::engine as __engine, __dy::Unsaved as _}; #(#items)*),
    )
}
