//! The enum of a region's resume points.

use super::layout::UnitCode;
use bracetree_compiler::ir::{Activity, ActivityKind, Control, Point, RegionId, UnitId};
use bracetree_compiler::names::upper_camel_case;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::ops::Range;

/// One thing that a running activity holds in its variant.
pub struct Held {
    pub field: Ident,
    /// The local that refers to it in a region's function.
    pub local: Ident,
    pub ty: TokenStream,
    /// Its value when the activity starts.
    pub new: TokenStream,
    /// Set if it is the state of a region, of this unit or a shared one.
    pub region: Option<(UnitId, RegionId)>,
}

impl Held {
    fn new(name: &str, ty: TokenStream, new: TokenStream) -> Held {
        Held { field: format_ident!("{name}"), local: format_ident!("__held_{name}"), ty, new, region: None }
    }
}

/// The local that refers to the state of an activity's child.
pub fn child_local(position: usize) -> Ident {
    format_ident!("__held_child{position}")
}

impl UnitCode<'_> {
    pub fn state_name(&self, region: RegionId) -> Ident {
        self.state_name_in(self.id, region)
    }

    fn state_name_in(&self, unit: UnitId, region: RegionId) -> Ident {
        let units = &self.code.program.units;
        if unit + 1 == units.len() && region == units[unit].top() {
            return self.code.named("State");
        }
        self.code.hidden(&format!("State{unit}_{region}"))
    }

    /// What an activity holds while it runs.
    pub fn held(&self, activity: &Activity<'_>) -> Vec<Held> {
        let (cx, units) = (self.code.cx, &self.code.program.units);
        let mut regions: Vec<_> = activity.children.iter().map(|&child| (self.id, child)).collect();
        let mut held = Vec::new();
        match &activity.kind {
            ActivityKind::Declared(node, _) => {
                held.extend(cx.model.declarations[*node].state.iter().map(|ty| {
                    let ty = cx.ty(ty);
                    Held::new("state", ty.clone(), quote!(<#ty as ::core::default::Default>::default()))
                }))
            }
            ActivityKind::Control(control) => {
                let (function, children) = (words_function(control), activity.children.len());
                let words = quote!(::bracetree::__private::controls::#function(#children));
                held.push(Held::new(
                    "progress",
                    quote!([::core::primitive::u32; #words]),
                    quote!([0; #words]),
                ));
            }
            ActivityKind::Call(callee, _) => regions.push((*callee, units[*callee].top())),
            ActivityKind::Do(_) | ActivityKind::Group => {}
        }
        for (position, (unit, region)) in regions.into_iter().enumerate() {
            if !units[unit].regions[region].points.is_empty() {
                let name = self.state_name_in(unit, region);
                let child = Held::new(&format!("child{position}"), quote!(#name), quote!(#name::Idle));
                held.push(Held { region: Some((unit, region)), ..child });
            }
        }
        held
    }

    pub fn held_at(&self, point: &Point<'_>) -> Vec<Held> {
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
        let regions =
            (0..self.unit.regions.len()).filter(|&region| self.can_run(region) || is_public(region));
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
        let debug = (!self.code.derives("Debug")).then(|| self.state_debug(region));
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
            let children: Vec<_> = self.held_at(point).into_iter().filter(|held| held.region.is_some()).map(|held| held.local).collect();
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

fn words_function(control: &Control<'_>) -> TokenStream {
    match control {
        Control::Parallel(..) | Control::ParallelAll(_) => quote!(parallel_words),
        Control::Race => quote!(race_words),
        Control::TryCatch(_) => quote!(try_catch_words),
        Control::Random { .. } => quote!(random_words),
        Control::Utility(..) => quote!(utility_words),
    }
}
