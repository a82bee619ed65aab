//! One tree as Rust: its public type, and behind that an enum and a pair of functions for each region.
//!
//! Locals and hidden items start with `__`, and paths are absolute, so that nothing in the caller's
//! scope changes what the code means.

mod activity;
mod dispatch;
mod expr;
mod flow;
mod inspect;
mod layout;
mod odds;
mod ops;
mod snapshot;
mod state;
mod variables;

use crate::context::{Context, docs, ident};
use bracetree_compiler::ir::Program;
use bracetree_compiler::lower::{Engine, lower};
use bracetree_compiler::model::{Tree, TreeId};
use bracetree_compiler::outline::outline;
use layout::UnitCode;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote};

/// The derives that reach the blackboard and the state, and their modules in `core`.
const DEEP_DERIVES: [(&str, &str); 6] = [
    ("Clone", "clone"),
    ("Copy", "marker"),
    ("Debug", "fmt"),
    ("PartialEq", "cmp"),
    ("Eq", "cmp"),
    ("Hash", "hash"),
];
/// The derives that the macro implements in its own way.
const OWN_DERIVES: [&str; 3] = ["Default", "Serialize", "Deserialize"];

/// What the code of one tree's units shares.
pub struct TreeCode<'a> {
    pub cx: &'a Context<'a>,
    pub tree: &'a Tree,
    pub program: &'a Program<'a>,
    /// The name of its type.
    pub name: Ident,
    /// What it asks of an environment.
    pub bounds: TokenStream,
}

pub fn expand(cx: &Context<'_>, id: TreeId) -> TokenStream {
    let (tree, program) = (&cx.model.trees[id], &lower(cx.model, id, Engine::Compiled));
    let name = cx.name(&tree.type_name(), tree.name.span);
    let code = TreeCode { cx, tree, program, name, bounds: bounds(cx, tree) };
    let mut units = Vec::new();
    for unit in 0..program.units.len() {
        let next = UnitCode::new(&code, unit, &units);
        units.push(next);
    }
    let root = &units[units.len() - 1];
    let types = units.iter().flat_map(|unit| [unit.variables_types(), unit.kept_types(), unit.state_types()]);
    let functions = units.iter().flat_map(|unit| [unit.functions(), unit.inspectors()]);
    let public_type = code.public_type(&code.private_fields(root));
    let (methods, traits) = (code.methods(root), code.traits(&root.inspect_methods()));
    let (hot, unless_hot) = crate::dynamic::hot::expand(&code, id, &root.new_blackboard()).unzip();
    let snapshot = code.snapshot(&units);
    let described = outline(cx.model, id, |place| cx.locate(place));
    let (rows, notes) = (Literal::byte_string(&described.rows), Literal::byte_string(program.notes.bytes()));
    let (text, fingerprint, revision) = (described.text, described.fingerprint, described.revision);
    quote! {
        #hot
        #unless_hot
        #public_type
        #(#types)*
        #unless_hot
        #[allow(clippy::all, clippy::pedantic)]
        const _: () = {
            use ::bracetree::__private::{self as __bt, ShowDebug as _, ShowOpaque as _};
            const __DESCRIPTION: __bt::Description<'static> = __bt::Description::from_outline(#rows, #text, #fingerprint, #revision);
            const __NOTES: &[::core::primitive::u8] = #notes;
            #(#functions)*
            #snapshot
            const _: () = {
                // A caller's constant or unit struct of one of these names would turn a parameter into a pattern.
                fn env() {}
                fn observer() {}
                #methods
                #traits
            };
        };
    }
}

/// What a tree asks of an environment.
pub fn bounds(cx: &Context<'_>, tree: &Tree) -> TokenStream {
    let api = cx.api();
    let clock = tree.needs_clock.then(|| quote!(+ ::bracetree::Clock));
    let random = tree.needs_random.then(|| quote!(+ ::bracetree::Random));
    quote!(#api #clock #random + ?::core::marker::Sized)
}

impl TreeCode<'_> {
    pub fn derives(&self, name: &str) -> bool {
        self.tree.derives.iter().any(|path| path.last().text == name)
    }

    /// The attribute that every type inside the tree gets.
    fn deep_derives(&self) -> TokenStream {
        let paths = DEEP_DERIVES.iter().filter(|(name, _)| self.derives(name)).map(|(name, module)| {
            let [name, module] = [name, module].map(|word| ident(word, Span::call_site()));
            quote!(::core::#module::#name)
        });
        quote!(#[derive(#(#paths),*)])
    }

    /// The tree's name with an ending, such as `MainState`.
    pub fn named(&self, ending: &str) -> Ident {
        self.cx.name(&(self.tree.type_name() + ending), self.tree.name.span)
    }

    fn hidden(&self, ending: &str) -> Ident {
        format_ident!("__{}{ending}", self.tree.type_name())
    }

    fn private_fields(&self, root: &UnitCode<'_>) -> TokenStream {
        let (fields, types): (Vec<_>, Vec<_>) =
            root.stores().into_iter().map(|store| (store.field, store.ty)).unzip();
        let state = self.named("State");
        quote!(#(#fields: #types,)* state: #state)
    }

    pub fn public_type(&self, private_fields: &TokenStream) -> TokenStream {
        let (visibility, name, blackboard) = (&self.cx.visibility, &self.name, self.named("Blackboard"));
        let about = docs(&self.tree.docs, &format!("The behavior tree `{}`.", self.tree.path));
        let is_handled =
            |name: &str| OWN_DERIVES.contains(&name) || DEEP_DERIVES.iter().any(|(deep, _)| *deep == name);
        let others = self
            .tree
            .derives
            .iter()
            .filter(|path| !is_handled(&path.last().text))
            .map(|path| self.cx.path(path));
        let deep = self.deep_derives();
        quote! {
            #about
            #deep
            #[derive(#(#others),*)]
            #visibility struct #name {
                /// Its parameters and variables.
                pub blackboard: #blackboard,
                #private_fields
            }
        }
    }

    fn methods(&self, root: &UnitCode<'_>) -> TokenStream {
        let (name, bounds, state) = (&self.name, &self.bounds, self.named("State"));
        let (fields, values): (Vec<_>, Vec<_>) =
            root.stores().into_iter().map(|store| (store.field, store.new)).unzip();
        let (blackboard, top) = (root.new_blackboard(), root.unit.top());
        let own_state = root.can_run(top).then(|| quote!(&mut self.state,));
        let arguments = quote!(#own_state &mut self.blackboard, #(&mut self.#fields,)* env);
        let (tick, halt) = (root.tick_name(top), root.halt_name(top));
        let watcher = quote!(&mut __bt::Watcher::new(observer, __DESCRIPTION, __NOTES));
        let [halt, halt_with] = [&quote!(&mut ()), &watcher]
            .map(|probe| root.can_run(top).then(|| quote!(#halt(#arguments, #probe, 0);)));
        quote! {
            impl #name {
                /// A tree that has not run.
                #[must_use]
                pub fn new() -> Self {
                    Self { blackboard: #blackboard, #(#fields: #values,)* state: #state::Idle }
                }

                /// Runs the tree until it ends or a node is left running.
                #[inline]
                pub fn tick<__E: #bounds>(&mut self, env: &mut __E) -> ::bracetree::Status {
                    #tick(#arguments, &mut ())
                }

                /// Like `tick`, and tells `observer` what happens.
                pub fn tick_with<__E: #bounds>(&mut self, env: &mut __E, observer: &mut dyn ::bracetree::Observer) -> ::bracetree::Status {
                    #tick(#arguments, #watcher)
                }

                /// Halts every running node. The variables, and what nodes remember, are kept.
                pub fn halt<__E: #bounds>(&mut self, env: &mut __E) {
                    #halt
                }

                /// Like `halt`, and tells `observer` what happens.
                pub fn halt_with<__E: #bounds>(&mut self, env: &mut __E, observer: &mut dyn ::bracetree::Observer) {
                    #halt_with
                }

                /// Halts the tree, then makes it as new.
                pub fn reset<__E: #bounds>(&mut self, env: &mut __E) {
                    Self::halt(self, env);
                    *self = Self::new();
                }

                /// Where the tree resumes.
                #[must_use]
                pub fn state(&self) -> &#state {
                    &self.state
                }

                /// The tree's nodes.
                #[must_use]
                pub fn description(&self) -> ::bracetree::Description<'static> {
                    __DESCRIPTION
                }

                /// The running nodes that have no running child.
                #[must_use]
                pub fn running(&self) -> ::bracetree::Running<'_, Self> {
                    ::bracetree::Running::of(self)
                }
            }
        }
    }

    pub fn traits(&self, inspect: &TokenStream) -> TokenStream {
        let (name, bounds) = (&self.name, &self.bounds);
        quote! {
            impl ::core::default::Default for #name {
                fn default() -> Self {
                    Self::new()
                }
            }

            impl<__E: #bounds> ::bracetree::Tree<__E> for #name {
                #[inline]
                fn tick(&mut self, env: &mut __E) -> ::bracetree::Status {
                    Self::tick(self, env)
                }
                fn tick_with(&mut self, env: &mut __E, observer: &mut dyn ::bracetree::Observer) -> ::bracetree::Status {
                    Self::tick_with(self, env, observer)
                }
                fn halt(&mut self, env: &mut __E) {
                    Self::halt(self, env);
                }
                fn halt_with(&mut self, env: &mut __E, observer: &mut dyn ::bracetree::Observer) {
                    Self::halt_with(self, env, observer);
                }
                fn reset(&mut self, env: &mut __E) {
                    Self::reset(self, env);
                }
            }

            impl ::bracetree::Inspect for #name {
                #inspect
            }
        }
    }
}
