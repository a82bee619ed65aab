//! The functions behind `Inspect`.

use super::layout::{Holds, UnitCode, function_name, unit_function_name};
use bracetree_compiler::ir::{ActivityKind, RegionId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

impl UnitCode<'_> {
    /// `__base` is the id of the unit's root.
    pub fn inspectors(&self) -> TokenStream {
        let regions = self.unit.regions.indices().filter(|&region| self.can_run(region));
        regions.map(|region| self.points_function(region)).chain([self.variables_function()]).collect()
    }

    fn points_function(&self, region: RegionId) -> TokenStream {
        let arms = self.unit.regions[region].points.iter().rev().map(|point| {
            let (pattern, node) = (self.binding_pattern(region, point), point.node);
            let children: Vec<_> = (self.held_at(point).into_iter())
                .filter_map(|held| {
                    let ((unit, region), local) = (held.region()?, held.local);
                    let (name, offset) =
                        (function_name("points", unit, region), if unit == self.id { 0 } else { node + 1 });
                    Some(quote!(#name(#local, __base + #offset, __visit);))
                })
                .collect();
            // Groups and shared calls are left out, because the interpreter has no such points.
            let kind = point.activity.map(|activity| &self.unit.activities[activity].kind);
            let own = (!matches!(kind, Some(ActivityKind::Group | ActivityKind::Call(..))))
                .then(|| quote!(__visit(__base + #node);));
            if children.is_empty() {
                quote!(#pattern => __bt::Some(#node))
            } else {
                quote!(#pattern => { #own #(#children)* __bt::None })
            }
        });
        let (name, state) = (function_name("points", self.id, region), self.state_name(region));
        quote! {
            #[inline]
            fn #name(__state: &#state, __base: ::core::primitive::u32, __visit: &mut dyn __bt::FnMut(::core::primitive::u32)) {
                if let __bt::Some(__node) = match __state { #state::Idle => __bt::None::<::core::primitive::u32>, #(#arms),* } {
                    __visit(__base + __node);
                }
            }
        }
    }

    fn variables_function(&self) -> TokenStream {
        let own = self.written_variables().map(|(id, variable)| {
            let call = variable
                .call
                .map_or(quote!(__base.checked_sub(1)), |call| quote!(__bt::Some(__base + #call)));
            let (name, reference) = (variable.name, self.reference(id, &quote!()));
            quote! {
                __visit(__bt::variable(#call, #name, match #reference {
                    __bt::Some(__value) => (&__bt::Show(__value)).__show(),
                    __bt::None => __bt::Value::Unset,
                }));
            }
        });
        let mut calls = TokenStream::new();
        self.visit_calls(self.unit.top(), &quote!(__kept), &mut calls);
        let blackboard = self.is_root().then(|| self.code.named("Blackboard")).into_iter();
        let (stores, types): (Vec<_>, Vec<_>) =
            self.stores().into_iter().map(|store| (format_ident!("__{}", store.field), store.ty)).unzip();
        let name = unit_function_name("variables", self.id);
        quote! {
            #[inline]
            fn #name(
                #(__blackboard: &#blackboard,)* #(#stores: &#types,)*
                __base: ::core::primitive::u32, __visit: &mut dyn __bt::FnMut(__bt::Variable<'_>)
            ) {
                #(#own)*
                #calls
            }
        }
    }

    /// Visits the variables of the shared subtrees that a region, or one inside it, calls.
    fn visit_calls(&self, region: RegionId, kept: &TokenStream, code: &mut TokenStream) {
        for stored in &self.kept[region] {
            let field = &stored.field;
            match stored.holds {
                Holds::Region(inner) => self.visit_calls(inner, &quote!(#kept.#field), code),
                Holds::Call(activity) => {
                    let call = &self.unit.activities[activity];
                    let ActivityKind::Call(callee, _) = call.kind else { continue };
                    let (name, stores, root) = (
                        unit_function_name("variables", callee),
                        self.stores_of_call(call, callee, kept),
                        call.node + 1,
                    );
                    code.extend(quote!(#name(#(&#stores,)* __base + #root, __visit);));
                }
                Holds::Variables | Holds::Own(..) | Holds::Register(_) => {}
            }
        }
    }
}
