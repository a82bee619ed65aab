//! Keeping hold of running leaves when another panics.
//!
//! An activity that starts has its children's states in locals, since the point that it may pre-empt is still in
//! the region's. A panic would drop them, and no halt could reach those leaves. So it is left running instead.

use super::ops::RegionCode;
use super::state::Held;
use bracetree_compiler::ir::{Activity, Suspend};
use proc_macro2::TokenStream;
use quote::quote;

impl RegionCode<'_> {
    /// Statements that make what an activity holds, and then do `run`, which leaves a `Status` in `__status`.
    pub fn rescued(
        self,
        activity: &Activity<'_>,
        suspend: Option<Suspend>,
        held: &[Held<'_>],
        run: &TokenStream,
    ) -> TokenStream {
        let (owners, locals): (Vec<_>, Vec<_>) = held.iter().map(|held| (held.owner(), &held.local)).unzip();
        let (types, values): (Vec<_>, Vec<_>) = held.iter().map(|held| (&held.ty, &held.new)).unzip();
        let is_active = held.iter().filter(|held| held.region().is_some()).map(|held| {
            let (owner, idle) = (held.owner(), &held.new);
            quote!(!::core::matches!(#owner, #idle))
        });
        let must_stay = activity.ending.is_some();
        let (halts, rescue) = match suspend {
            Some(Suspend { point, preempts, .. }) => {
                let (halt, enter) = (preempts.map(|_| self.halt(0)), self.enter(point));
                (halt.is_some(), quote!(if #must_stay #(|| #is_active)* { #halt #enter }))
            }
            None => {
                let halt = self.halt_children(activity);
                (true, quote!(#(let #locals = &mut #owners;)* #halt))
            }
        };
        let state = suspend.map(|_| quote!(__state));
        let (state, lent) =
            (state.as_slice(), if halts { self.unit.mutable_parameters(self.id) } else { Vec::new() });
        quote! {
            #(let #owners: #types = #values;)*
            let mut __deferred = __bt::Deferred::new(
                ((#(&mut *#state,)*), (#(&mut *#lent,)*), (#(#owners,)*)),
                move |((#(#state,)*), (#(#lent,)*), (#(mut #owners,)*))| { let __probe = &mut (); #rescue },
            );
            let __status = {
                let (_, (#(#lent,)*), (#(#locals,)*)) = __deferred.parts();
                #(let #lent = &mut **#lent;)*
                #run
                __status
            };
            let (_, _, (#(#owners,)*)) = __deferred.cancel();
        }
    }
}
