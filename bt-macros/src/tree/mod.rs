//! One tree as Rust: its public type, and behind that an enum and a pair of functions for each region.
//!
//! Locals and hidden items start with `__`, and paths are absolute, so that nothing in the caller's
//! scope changes what the code means.

mod activity;
mod bodies;
mod children;
mod controls;
mod debugger;
mod declared;
mod dispatch;
mod expr;
mod fault;
mod flow;
mod inspect;
mod layout;
pub mod methods;
mod odds;
mod ops;
mod panics;
mod patterns;
mod snapshot;
mod state;
mod stop;
mod values;
mod variables;

use crate::attributes::{When, derive};
use crate::context::{Context, docs, ident};
use bracetree_compiler::ir::Program;
use bracetree_compiler::lower::{Engine, lower, lower_editable};
use bracetree_compiler::model::{Tree, TreeId};
use bracetree_compiler::outline::outline;
use bracetree_compiler::sleep::SleepTables;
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
    pub sleep: &'a SleepTables,
    /// The name of its type.
    pub name: Ident,
    /// What it asks of an environment.
    pub bounds: TokenStream,
}

/// From a tree and its new blackboard: the interpreted form of its type, if it has one, and the attribute that
/// turns the compiled form off.
pub type HotForm = fn(&TreeCode<'_>, TreeId, &TokenStream) -> Option<(TokenStream, TokenStream)>;

pub fn expand(cx: &Context<'_>, id: TreeId, hot_form: HotForm) -> TokenStream {
    let tree = &cx.model.trees[id];
    // Only a tree that can be restored can be migrated to.
    let is_restored = tree.derives.iter().any(|derive| derive.name() == "Deserialize");
    let program = &if is_restored { lower_editable } else { lower }(cx.model, id, Engine::Compiled);
    let name = cx.name(&tree.type_name(), tree.name.span);
    let sleep = &SleepTables::of(cx.model, program);
    let code = TreeCode { cx, tree, program, sleep, name, bounds: bounds(cx, tree) };
    let mut units = Vec::new();
    for unit in program.units.indices() {
        let next = UnitCode::new(&code, unit, &units);
        units.push(next);
    }
    let root = &units[units.len() - 1];
    let types = units.iter().flat_map(|unit| [unit.variables_types(), unit.kept_types(), unit.state_types()]);
    let functions = units.iter().flat_map(|unit| [unit.functions(), unit.inspectors()]);
    let public_type = code.public_type(&code.private_fields(root));
    let methods = methods::expand(&code, root);
    let (hot, unless_hot) = hot_form(&code, id, &root.new_blackboard()).unzip();
    let (snapshot, hints) = (code.snapshot(&units), code.hints());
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
            #hints
            #(#functions)*
            #snapshot
            #methods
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
    pub fn derives(&self, name: &str) -> When {
        self.cx.when_derived(self.tree.derives.iter().filter(|derive| derive.name() == name))
    }

    /// The tables for polls, in a type, so that the optimiser reads them.
    fn hints(&self) -> TokenStream {
        let (hints, shares) = (self.sleep.hints(), self.program.units.len() > 1);
        let [firsts, cues, habits] = [hints.firsts, hints.cues, hints.habits].map(Literal::byte_string);
        quote! {
            struct __Hints;
            impl __bt::Hinted for __Hints {
                const SHARES: ::core::primitive::bool = #shares;
                #[inline(always)]
                fn hints(&self) -> __bt::Hints<'_> {
                    __bt::Hints { firsts: #firsts, cues: #cues, habits: #habits }
                }
            }
        }
    }

    /// The attribute that every type inside the tree gets.
    fn deep_derives(&self) -> TokenStream {
        derive(DEEP_DERIVES.map(|(name, module)| {
            let [last, module] = [name, module].map(|word| ident(word, Span::call_site()));
            (quote!(::core::#module::#last), self.derives(name))
        }))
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
        let stop = root.lingers(root.unit.top()).then(|| quote!(stop: [::core::primitive::u32; 2],));
        quote!(#(#fields: #types,)* #stop state: #state)
    }

    pub fn public_type(&self, private_fields: &TokenStream) -> TokenStream {
        let (visibility, name, blackboard) = (&self.cx.visibility, &self.name, self.named("Blackboard"));
        let about = docs(&self.tree.docs, &format!("The behavior tree `{}`.", self.tree.path));
        let is_handled =
            |name: &str| OWN_DERIVES.contains(&name) || DEEP_DERIVES.iter().any(|(deep, _)| *deep == name);
        let others = self.cx.derived(&self.tree.derives).filter(|(other, _)| !is_handled(other.name()));
        let others = derive(others.map(|(other, when)| (self.cx.path(&other.path), when)));
        let (deep, passed_on) = (self.deep_derives(), self.cx.passed_on(&self.tree.passed_on));
        quote! {
            #about
            #deep
            #others
            #passed_on
            #visibility struct #name {
                /// Its parameters and variables.
                pub blackboard: #blackboard,
                #private_fields
            }
        }
    }
}
