//! The bodies of a compiled tree's methods, which call the functions of its root unit.

use super::layout::{UnitCode, function_name, unit_function_name};
use super::methods::{Audience, Bodies, Verb};
use bracetree_compiler::lower::{Engine, lower_editable};
use bracetree_compiler::shape::outline_text;
use proc_macro2::TokenStream;
use quote::quote;

impl Bodies for UnitCode<'_> {
    fn fresh(&self) -> TokenStream {
        let (fields, values): (Vec<_>, Vec<_>) =
            self.stores().into_iter().map(|store| (store.field, store.new)).unzip();
        let (blackboard, state) = (self.new_blackboard(), self.code.named("State"));
        let stop = self.lingers(self.unit.top()).then(|| quote!(stop: [0; 2],));
        quote!(Self { blackboard: #blackboard, #(#fields: #values,)* #stop state: #state::Idle })
    }

    fn drive(&self, verb: Verb, audience: Audience) -> TokenStream {
        let (top, fields) = (self.unit.top(), self.stores().into_iter().map(|store| store.field));
        let state = self.can_run(top).then(|| quote!(&mut self.state,));
        let watcher = quote!(__bt::Watcher::new(observer, __DESCRIPTION, __NOTES));
        let probe = match (audience.is_observed, audience.is_polled) {
            (false, false) => quote!(()),
            (true, false) => watcher,
            (false, true) => quote!(__bt::Sleeper::new(waker, &__alarm, __Hints)),
            (true, true) => quote!(#watcher.polling(waker, &__alarm, __bt::Hinted::hints(&__Hints))),
        };
        let stop = self.lingers(top).then(|| quote!(&mut self.stop,));
        let arguments = quote!(#state #stop &mut self.blackboard, #(&mut self.#fields,)* env, &mut #probe);
        let (tick, halt, stop) = (self.tick_name(top), self.halt_name(top), self.stop_name(top));
        let (halt, stop) = (
            self.can_run(top).then(|| quote!(#halt(#arguments, 0);)),
            quote!(#stop(#arguments, __bt::Order::HOST)),
        );
        match (verb, self.lingers(top)) {
            (Verb::Tick, false) => quote!(#tick(#arguments)),
            (Verb::Tick, true) => quote!('tick: {
                if __bt::Stop(self.stop).is_from(__bt::WHOLE) {
                    __bt::seldom();
                    let __status = #stop;
                    if !__status.is_success() { break 'tick __status; }
                }
                #tick(#arguments)
            }),
            (Verb::Halt, false) => quote!(#halt),
            (Verb::Halt, true) => quote!(#stop;),
            (Verb::Stop, false) => quote!(#halt __bt::Status::Success),
            (Verb::Stop, true) => stop,
        }
    }

    fn can_sleep(&self) -> bool {
        self.code.sleep.can_sleep()
    }

    fn description(&self, _: bool) -> TokenStream {
        quote!(__DESCRIPTION)
    }

    fn outline_text(&self) -> Option<TokenStream> {
        let (model, program) = (self.code.cx.model, self.code.program);
        let text = match program.units.iter().any(|unit| !unit.thresholds.is_empty()) {
            _ if !cfg!(feature = "serde") => return None,
            true => outline_text(model, program),
            false => outline_text(model, &lower_editable(model, program.root().tree, Engine::Compiled)),
        };
        Some(quote!(#text))
    }

    fn variables(&self) -> TokenStream {
        let variables = unit_function_name("variables", self.id);
        let stores = self.stores().into_iter().map(|store| store.field);
        quote!(#variables(&self.blackboard, #(&self.#stores,)* 0, __visit);)
    }

    fn resume_points(&self) -> TokenStream {
        let (top, points) = (self.unit.top(), function_name("points", self.id, self.unit.top()));
        if self.can_run(top) { quote!(#points(&self.state, 0, __visit);) } else { TokenStream::new() }
    }

    fn own_methods(&self) -> TokenStream {
        let state = self.code.named("State");
        quote! {
            /// Where the tree resumes.
            #[must_use]
            pub fn state(&self) -> &#state {
                &self.state
            }
        }
    }
}
