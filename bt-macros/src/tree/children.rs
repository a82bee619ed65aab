//! How an activity reaches its regions, and a call its shared subtree.

use super::fault::Fault;
use super::layout::{function_name, region_field};
use super::ops::RegionCode;
use super::state::{child_local, stop_local};
use bracetree_compiler::ir::{Activity, ActivityKind, Expr, Home, UnitId};
use proc_macro2::TokenStream;
use quote::quote;

impl RegionCode<'_> {
    pub fn halt_children(self, activity: &Activity<'_>) -> TokenStream {
        if let ActivityKind::Call(callee, arguments) = &activity.kind {
            return self.shared_call(activity, *callee, arguments, "halt", &quote!(0));
        }
        let halts = (0..activity.children.len()).filter_map(|position| self.halt_child(activity, position));
        quote!(#(#halts;)*)
    }

    fn halt_child(self, activity: &Activity<'_>, position: usize) -> Option<TokenStream> {
        let child = activity.children[position];
        let (name, arguments) = (self.unit.halt_name(child), self.child_arguments(activity, position));
        self.unit.can_run(child).then(|| quote!(#name(#arguments, 0)))
    }

    /// An expression that gives a child the order `__order`.
    pub fn order_child(self, activity: &Activity<'_>, position: usize) -> TokenStream {
        let child = activity.children[position];
        if self.unit.lingers(child) {
            let (name, arguments) = (self.unit.stop_name(child), self.child_arguments(activity, position));
            return quote!(#name(#arguments, __order));
        }
        let halt = self.halt_child(activity, position).into_iter();
        quote!({ #(if __order.halts() { #halt; })* __bt::Status::Success })
    }

    pub fn tick_child(self, activity: &Activity<'_>, position: usize) -> TokenStream {
        let (name, arguments) =
            (self.unit.tick_name(activity.children[position]), self.child_arguments(activity, position));
        quote!(#name(#arguments))
    }

    fn child_arguments(self, activity: &Activity<'_>, position: usize) -> TokenStream {
        let child = activity.children[position];
        let (state, kept) = (child_local(position), region_field(child));
        let stop = stop_local(activity, position);
        self.unit.arguments(child, [quote!(#state), quote!(#stop), quote!(&mut __kept.#kept)])
    }

    /// An expression for a `&mut impl Children`.
    pub fn children(self, activity: &Activity<'_>) -> TokenStream {
        let count = activity.children.len();
        if activity.waits_for_children() {
            let arms = (0..count).map(|position| {
                let (tick, order) = (self.tick_child(activity, position), self.order_child(activity, position));
                quote!((#position, __bt::Request::Tick) => #tick, (#position, __bt::Request::Stop(__order)) => #order,)
            });
            return quote! {
                &mut __bt::Patient::new(#count, &mut __standing, #[inline(always)] |__index, __request, __env: &mut __E| {
                    match (__index, __request) { #(#arms)* _ => __bt::Status::Failure }
                })
            };
        }
        let arms = (0..count).map(|position| {
            let (tick, halt) = (self.tick_child(activity, position), self.halt_child(activity, position).into_iter());
            quote!((#position, __bt::Request::Tick) => return #tick, #((#position, __bt::Request::Halt) => #halt,)*)
        });
        quote! {
            &mut __bt::children(#count, #[inline(always)] |__index, __request, __env: &mut __E| {
                match (__index, __request) { #(#arms)* _ => {} }
                __bt::Status::Failure
            })
        }
    }

    pub fn shared_call(
        self,
        call: &Activity<'_>,
        callee: UnitId,
        arguments: &[Expr<'_>],
        verb: &str,
        extra: &TokenStream,
    ) -> TokenStream {
        let (unit, shared) = (self.unit, &self.unit.code.program.units[callee]);
        let never = Fault::new(call.node, TokenStream::new());
        let lent = arguments.iter().zip(&shared.variables).map(|(argument, parameter)| {
            match (&parameter.home, argument.place()) {
                (Home::Lent { .. }, Some(place)) => {
                    let slot = unit.slot(place.variable);
                    quote!(&mut #slot)
                }
                _ => unit.optional(argument, &never),
            }
        });
        let state = shared.regions[shared.top()].can_run().then(|| child_local(0)).into_iter();
        let (name, node, stores) = (
            function_name(verb, callee, shared.top()),
            call.node,
            unit.stores_of_call(call, callee, &quote!(__kept)),
        );
        let (stop, base) =
            shared.regions[shared.top()].lingers.then(|| (quote!(__stop,), unit.whole_id(node + 1))).unzip();
        let base = base.into_iter();
        quote! {
            __probe.enter(#node);
            let __status = #name(#(#state,)* #stop #(&mut #stores,)* #(#lent,)* #(#base,)* __env, __probe, #extra);
            __probe.leave(#node);
        }
    }
}
