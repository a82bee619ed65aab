//! The methods and traits of a tree's public type. They are the same whichever engine runs it.

use super::{TreeCode, debugger};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The bodies that differ between a compiled tree and a hot one.
pub trait Bodies {
    /// A `Self` that has not run.
    fn fresh(&self) -> TokenStream;

    /// Does something to the tree, with `self` and `env` in scope.
    fn drive(&self, verb: Verb, audience: Audience) -> TokenStream;

    /// Whether a poll may give more than a tick does.
    fn can_sleep(&self) -> bool;

    /// A `Description`, which is `'static` if it `lasts`.
    fn description(&self, lasts: bool) -> TokenStream;

    /// The text of its outline, unless no snapshot can be made.
    fn outline_text(&self) -> Option<TokenStream>;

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

/// Who hears of what a tree does.
#[derive(Clone, Copy)]
pub struct Audience {
    /// Whether `observer` is in scope.
    pub is_observed: bool,
    /// Whether `waker` and `__alarm` are.
    pub is_polled: bool,
}

/// The bodies of a method and of its twin that takes an observer.
fn twins(bodies: &dyn Bodies, verb: Verb) -> [TokenStream; 2] {
    [false, true].map(|is_observed| bodies.drive(verb, Audience { is_observed, is_polled: false }))
}

/// The same for the poll that stands for `method`. `polled` makes its result from the status and the alarm.
fn polling_twins(bodies: &dyn Bodies, verb: Verb, [method, polled]: [TokenStream; 2]) -> [TokenStream; 2] {
    let poll = |is_observed| {
        let drive = bodies.drive(verb, Audience { is_observed, is_polled: true });
        quote!(let __alarm = __bt::Alarm::new(); let __polled = __bt::#polled({ #drive }, __alarm.due());)
    };
    let [plain, observed] = [false, true].map(poll);
    let plain = if bodies.can_sleep() {
        quote!(#plain __polled)
    } else {
        quote!(let _ = waker; __bt::#polled(<Self as __bt::Tree<__E>>::#method(self, env), ::bracetree::Due::Now))
    };
    [plain, quote!(#observed __alarm.tell(__polled, &__bt::Inspect::description(self), observer))]
}

/// The `impl` blocks of a tree's type. `__bt` must be in scope.
pub fn expand(code: &TreeCode<'_>, bodies: &dyn Bodies) -> TokenStream {
    let (methods, traits) = (methods(&code.name, &code.bounds, bodies), traits(code, bodies));
    quote! {
        const _: () = {
            // A caller's constant or unit struct of one of these names would turn a parameter into a pattern.
            fn env() {}
            fn observer() {}
            fn waker() {}
            #methods
            #traits
        };
    }
}

fn methods(name: &Ident, bounds: &TokenStream, bodies: &dyn Bodies) -> TokenStream {
    let ([tick, tick_with], [halt, halt_with]) = (twins(bodies, Verb::Tick), twins(bodies, Verb::Halt));
    let (fresh, description, own_methods) = (bodies.fresh(), bodies.description(true), bodies.own_methods());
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
        (bodies.description(false), bodies.variables(), bodies.resume_points());
    let outline = bodies.outline_text().map(|text| {
        crate::snapshot::gated(&quote!(fn outline_text(&self) -> &::core::primitive::str { #text }))
    });
    // Only in the trait, since a user may have given the type a method of one of these names.
    let [stop, stop_with] = twins(bodies, Verb::Stop);
    let [poll, poll_with] = polling_twins(bodies, Verb::Tick, [quote!(tick), quote!(polled)]);
    let [poll_stop, poll_stop_with] = polling_twins(bodies, Verb::Stop, [quote!(stop), quote!(polled_stop)]);
    let (waker, polled) = (quote!(waker: &::core::task::Waker), quote!((__bt::Status, ::bracetree::Due)));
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
            #[inline]
            fn poll(&mut self, env: &mut __E, #waker) -> #polled {
                #poll
            }
            fn poll_with(&mut self, env: &mut __E, #waker, observer: &mut dyn __bt::Observer) -> #polled {
                #poll_with
            }
            fn poll_stop(&mut self, env: &mut __E, #waker) -> #polled {
                #poll_stop
            }
            fn poll_stop_with(&mut self, env: &mut __E, #waker, observer: &mut dyn __bt::Observer) -> #polled {
                #poll_stop_with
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
            #outline
            #lend_plain
        }
    }
}
