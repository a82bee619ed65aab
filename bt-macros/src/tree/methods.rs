//! The methods and traits of a tree's public type. They are the same whichever engine runs it.

use super::{TreeCode, debugger};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The bodies that differ between a compiled tree and a hot one.
pub trait Bodies {
    /// A `Self` that has not run.
    fn fresh(&self) -> TokenStream;

    /// Does something to the tree, with `self` and `env` in scope, and `observer` if it `is_observed`.
    fn drive(&self, verb: Verb, is_observed: bool) -> TokenStream;

    /// A `Description<'static>`.
    fn description(&self) -> TokenStream;

    /// Gives each variable to `__visit`.
    fn variables(&self) -> TokenStream;

    /// Gives each node that the tree resumes at to `__visit`.
    fn resume_points(&self) -> TokenStream;

    /// The methods that only this engine has.
    fn own_methods(&self) -> TokenStream;
}

/// What a caller can have a tree do.
#[derive(Clone, Copy)]
pub enum Verb {
    Tick,
    Halt,
    Stop,
}

/// The `impl` blocks of a tree's type. `__bt` must be in scope.
pub fn expand(code: &TreeCode<'_>, bodies: &dyn Bodies) -> TokenStream {
    let (methods, traits) = (methods(&code.name, &code.bounds, bodies), traits(code, bodies));
    quote! {
        const _: () = {
            // A caller's constant or unit struct of one of these names would turn a parameter into a pattern.
            fn env() {}
            fn observer() {}
            #methods
            #traits
        };
    }
}

fn methods(name: &Ident, bounds: &TokenStream, bodies: &dyn Bodies) -> TokenStream {
    let [tick, tick_with] = [false, true].map(|is_observed| bodies.drive(Verb::Tick, is_observed));
    let [halt, halt_with] = [false, true].map(|is_observed| bodies.drive(Verb::Halt, is_observed));
    let (fresh, description, own_methods) = (bodies.fresh(), bodies.description(), bodies.own_methods());
    quote! {
        impl #name {
            /// A tree that has not run.
            #[must_use]
            pub fn new() -> Self {
                #fresh
            }

            /// Runs the tree until it ends or a node is left running.
            #[inline]
            pub fn tick<__E: #bounds>(&mut self, env: &mut __E) -> __bt::Status {
                #tick
            }

            /// Like `tick`, and tells `observer` what happens.
            pub fn tick_with<__E: #bounds>(&mut self, env: &mut __E, observer: &mut dyn __bt::Observer) -> __bt::Status {
                #tick_with
            }

            /// Halts every running node. The variables, and what nodes remember, are kept.
            ///
            /// It only begins a stop that takes time. `Tree::stop` finishes one, and so does the next `tick`.
            pub fn halt<__E: #bounds>(&mut self, env: &mut __E) {
                #halt
            }

            /// Like `halt`, and tells `observer` what happens.
            pub fn halt_with<__E: #bounds>(&mut self, env: &mut __E, observer: &mut dyn __bt::Observer) {
                #halt_with
            }

            /// Halts the tree, then makes it as new. That cuts a wind-down or a cleanup short.
            pub fn reset<__E: #bounds>(&mut self, env: &mut __E) {
                Self::halt(self, env);
                *self = Self::new();
            }

            #own_methods

            /// The tree's nodes.
            #[must_use]
            pub fn description(&self) -> __bt::Description<'static> {
                #description
            }

            /// The running nodes that have no running child.
            #[must_use]
            pub fn running(&self) -> __bt::Running<'_, Self> {
                __bt::Running::of(self)
            }
        }
    }
}

fn traits(code: &TreeCode<'_>, bodies: &dyn Bodies) -> TokenStream {
    let (name, bounds, lend_plain) = (&code.name, &code.bounds, debugger::lend_plain(code));
    let (description, variables, resume_points) =
        (bodies.description(), bodies.variables(), bodies.resume_points());
    // Only in the trait, since a user may have given the type a method of this name.
    let [stop, stop_with] = [false, true].map(|is_observed| bodies.drive(Verb::Stop, is_observed));
    quote! {
        impl ::core::default::Default for #name {
            fn default() -> Self {
                Self::new()
            }
        }

        impl<__E: #bounds> __bt::Tree<__E> for #name {
            #[inline]
            fn tick(&mut self, env: &mut __E) -> __bt::Status {
                Self::tick(self, env)
            }
            fn tick_with(&mut self, env: &mut __E, observer: &mut dyn __bt::Observer) -> __bt::Status {
                Self::tick_with(self, env, observer)
            }
            fn halt(&mut self, env: &mut __E) {
                Self::halt(self, env);
            }
            fn halt_with(&mut self, env: &mut __E, observer: &mut dyn __bt::Observer) {
                Self::halt_with(self, env, observer);
            }
            fn reset(&mut self, env: &mut __E) {
                Self::reset(self, env);
            }
            fn stop(&mut self, env: &mut __E) -> __bt::Status {
                #stop
            }
            fn stop_with(&mut self, env: &mut __E, observer: &mut dyn __bt::Observer) -> __bt::Status {
                #stop_with
            }
        }

        impl __bt::Inspect for #name {
            fn description(&self) -> __bt::Description<'_> {
                #description
            }
            fn variables(&self, __visit: &mut dyn __bt::FnMut(__bt::Variable<'_>)) {
                #variables
            }
            fn resume_points(&self, __visit: &mut dyn __bt::FnMut(::core::primitive::u32)) {
                #resume_points
            }
            #lend_plain
        }
    }
}
