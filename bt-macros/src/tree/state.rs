//! The enum of a region's resume points.

use super::layout::{UnitCode, kept_field};
use bracetree_compiler::ir::{Activity, ActivityKind, Holding, Life, Point, RegionId, UnitId};
use bracetree_compiler::names::upper_camel_case;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::ops::Range;

/// One thing that a running activity holds in its variant.
pub struct Held<'a> {
    pub field: Ident,
    /// The local that refers to it in a region's function.
    pub local: Ident,
    pub ty: TokenStream,
    /// Its value when the activity starts.
    pub new: TokenStream,
    pub what: What<'a>,
}

#[derive(Clone, Copy)]
pub enum What<'a> {
    Own(Holding<'a>),
    /// The state of a region, of this unit or a shared one.
    Region(UnitId, RegionId),
    /// The stop of a child that lingers.
    Stop,
}

impl<'a> Held<'a> {
    fn new(name: &str, (ty, new): (TokenStream, TokenStream), what: What<'a>) -> Self {
        Held { field: format_ident!("{name}"), local: held_local(name), ty, new, what }
    }

    /// The local that owns it while its activity starts.
    pub fn owner(&self) -> Ident {
        format_ident!("__new_{}", self.field)
    }

    pub fn region(&self) -> Option<(UnitId, RegionId)> {
        if let What::Region(unit, region) = self.what { Some((unit, region)) } else { None }
    }
}

fn held_local(name: &str) -> Ident {
    format_ident!("__held_{name}")
}

/// A `&mut` to one of an activity's holdings, within a region's function.
pub fn lend(activity: &Activity<'_>, holding: Holding<'_>) -> TokenStream {
    let (field, local) = (kept_field(activity, holding), held_local(holding.name()));
    if holding.life() == Life::Tree { quote!(&mut __kept.#field) } else { quote!(#local) }
}

/// The local that refers to the state of an activity's child.
pub fn child_local(position: usize) -> Ident {
    format_ident!("__held_child{position}")
}

/// The local that refers to the stop of an activity's child. A group or a call shares that of its own region.
pub fn stop_local(activity: &Activity<'_>, position: usize) -> Ident {
    if activity.ending.is_some() { held_local(&format!("stop{position}")) } else { format_ident!("__stop") }
}

impl<'a> UnitCode<'a> {
    pub fn state_name(&self, region: RegionId) -> Ident {
        self.state_name_in(self.id, region)
    }

    fn state_name_in(&self, unit: UnitId, region: RegionId) -> Ident {
        let units = &self.code.program.units;
        if unit == units.last_idx() && region == units[unit].top() {
            return self.code.named("State");
        }
        self.code.hidden(&format!("State{}_{}", unit.index(), region.index()))
    }

    /// What an activity holds while it runs.
    pub fn held(&self, activity: &Activity<'a>) -> Vec<Held<'a>> {
        let units = &self.code.program.units;
        let own = activity.holdings.iter().filter(|holding| holding.life() == Life::Run);
        let mut held: Vec<_> = own
            .map(|&holding| Held::new(holding.name(), self.holding_type(holding), What::Own(holding)))
            .collect();
        let mut regions: Vec<_> = activity.children.iter().map(|&child| (self.id, child)).collect();
        if let ActivityKind::Call(callee, _) = activity.kind {
            regions.push((callee, units[callee].top()));
        }
        for (position, (unit, region)) in regions.into_iter().enumerate() {
            if units[unit].regions[region].can_run() {
                let name = self.state_name_in(unit, region);
                let state = (quote!(#name), quote!(#name::Idle));
                held.push(Held::new(&format!("child{position}"), state, What::Region(unit, region)));
            }
            if units[unit].regions[region].lingers && activity.ending.is_some() {
                let words = (quote!([::core::primitive::u32; 2]), quote!([0; 2]));
                held.push(Held::new(&format!("stop{position}"), words, What::Stop));
            }
        }
        held
    }

    pub fn held_at(&self, point: &Point<'_>) -> Vec<Held<'a>> {
        point.activity.map(|activity| self.held(&self.unit.activities[activity])).unwrap_or_default()
    }

    /// The path of a point's variant.
    pub fn variant(&self, region: RegionId, point: &Point<'_>) -> TokenStream {
        let (state, name) = (self.state_name(region), variant_name(point));
        quote!(#state::#name)
    }

    /// A pattern for a point, which binds the local of each thing that its activity holds.
    pub fn binding_pattern(&self, region: RegionId, point: &Point<'_>) -> TokenStream {
        let fields = self.held_at(point).into_iter().map(|Held { field, local, .. }| quote!(#field: #local));
        let variant = self.variant(region, point);
        quote!(#variant { #(#fields,)* .. })
    }

    /// A pattern for the points whose node has one of these ids, unless there are none.
    pub fn range_pattern(&self, region: RegionId, ids: &Range<u32>) -> Option<TokenStream> {
        let points = self.unit.regions[region].points.iter().filter(|point| ids.contains(&point.node));
        let variants: Vec<_> = points.map(|point| self.variant(region, point)).collect();
        (!variants.is_empty()).then(|| quote!(#(#variants { .. })|*))
    }

    pub fn state_types(&self) -> TokenStream {
        let is_public = |region| self.is_root() && region == self.unit.top();
        let regions = self.unit.regions.indices().filter(|&region| self.can_run(region) || is_public(region));
        regions.map(|region| self.state_type(region, is_public(region))).collect()
    }

    fn state_type(&self, region: RegionId, is_public: bool) -> TokenStream {
        let (visibility, name, derives) =
            (&self.code.cx.visibility, self.state_name(region), self.code.deep_derives());
        let variants = self.unit.regions[region].points.iter().rev().map(|point| {
            let registers =
                point.registers.iter().map(|&id| (self.register_field(id), self.register_type(id).0));
            let held = self.held_at(point).into_iter().map(|held| (held.field, held.ty));
            let (name, fields): (_, Vec<_>) =
                (variant_name(point), registers.chain(held).map(|(field, ty)| quote!(#field: #ty)).collect());
            if fields.is_empty() { quote!(#name) } else { quote!(#name { #(#fields),* }) }
        });
        let about = format!(
            "Where the behavior tree `{}` resumes. Its variants may change in any release.",
            self.code.tree.path
        );
        let about = if is_public { quote!(#[doc = #about]) } else { quote!(#[doc(hidden)]) };
        let debug = self.code.derives("Debug").not().items(|| self.state_debug(region));
        quote! {
            #about
            #derives
            #[non_exhaustive]
            #visibility enum #name {
                /// Nothing is running.
                Idle,
                #(#[doc(hidden)] #variants),*
            }
            #debug
        }
    }

    /// Names the running points, and so asks nothing of the types that they hold.
    fn state_debug(&self, region: RegionId) -> TokenStream {
        let arms = self.unit.regions[region].points.iter().rev().map(|point| {
            let (pattern, name) = (self.binding_pattern(region, point), variant_name(point).to_string());
            let children: Vec<_> = self.held_at(point).into_iter().filter(|held| held.region().is_some()).map(|held| held.local).collect();
            if children.is_empty() {
                quote!(#pattern => #name)
            } else {
                quote!(#pattern => { let mut __tuple = __f.debug_tuple(#name); #(__tuple.field(#children);)* return __tuple.finish(); })
            }
        });
        let name = self.state_name(region);
        quote! {
            impl ::core::fmt::Debug for #name {
                fn fmt(&self, __f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                    let __name = match self { #name::Idle => "Idle", #(#arms),* };
                    __f.write_str(__name)
                }
            }
        }
    }
}

/// The node's name and its id, such as `Walk5`.
fn variant_name(point: &Point<'_>) -> Ident {
    let separator = if point.name.ends_with(|c: char| c.is_ascii_digit() || c == '_') { "_" } else { "" };
    format_ident!("{}{separator}{}", upper_camel_case(point.name), point.node)
}
