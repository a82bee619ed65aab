//! `Serialize` and `Deserialize` for a tree: walks over its values for the runtime's snapshot format.

use super::TreeCode;
use super::layout::Storage;
use super::layout::{Holds, UnitCode, function_name, unit_function_name};
use super::state::{Held, What, stop_local};
use bracetree_compiler::ir::{
    Activity, ActivityKind, Holding, Life, Point, RegionId, RegisterId, RegisterKind, UnitId, VariableId,
};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// Saving and restoring walk alike, but for the references that they take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Walk {
    Save,
    Restore,
}

impl Walk {
    fn reference(self) -> TokenStream {
        if self == Walk::Save { quote!(&) } else { quote!(&mut) }
    }

    fn walker(self) -> TokenStream {
        if self == Walk::Save {
            quote!(&mut impl __engine::Walker)
        } else {
            quote!(&mut impl __engine::WalkerMut)
        }
    }

    /// The function that walks what outlasts a unit's runs.
    fn stores_name(self, unit: UnitId) -> Ident {
        unit_function_name(if self == Walk::Save { "save_stores" } else { "restore_stores" }, unit)
    }

    /// The function that walks what a region's running point holds.
    fn state_name(self, unit: UnitId, region: RegionId) -> Ident {
        function_name(if self == Walk::Save { "save_state" } else { "restore_state" }, unit, region)
    }

    /// Visits a `T`. The type is written out so that rustc blames the place where the user wrote it.
    fn value(self, key: &TokenStream, ty: &TokenStream, place: &TokenStream) -> TokenStream {
        match self {
            Walk::Save => quote!(__walker.value::<#ty>(#key, __bt::Some(&#place));),
            Walk::Restore => quote!(__walker.value::<#ty>(#key, &mut #place);),
        }
    }

    /// Visits an `Option<T>`.
    fn optional(self, key: &TokenStream, ty: &TokenStream, place: &TokenStream) -> TokenStream {
        match self {
            Walk::Save => quote!(__walker.value::<#ty>(#key, ::core::option::Option::as_ref(&#place));),
            Walk::Restore => quote!(__walker.optional::<#ty>(#key, &mut #place);),
        }
    }
}

fn key(node: u32, name: &str) -> TokenStream {
    quote!(__engine::Key::of(__base + #node, #name))
}

impl TreeCode<'_> {
    /// The items behind `#[derive(Serialize, Deserialize)]`, for a scope that has `__bt`.
    pub fn snapshot(&self, units: &[UnitCode<'_>]) -> TokenStream {
        let save = self.derives("Serialize").items(|| self.save(units));
        let restore = self.derives("Deserialize").items(|| self.restore(units));
        if save.is_none() && restore.is_none() {
            return TokenStream::new();
        }
        crate::snapshot::gated(&quote! {
            use ::bracetree::snapshot::engine::{self as __engine, serde as __serde};
            #save
            #restore
        })
    }

    fn save(&self, units: &[UnitCode<'_>]) -> TokenStream {
        let (name, walk) = (&self.name, self.walk(units, Walk::Save));
        quote! {
            impl ::bracetree::snapshot::Save for #name {
                fn walk(&self, __walker: &mut impl __engine::Walker) { #walk }
            }
            impl __serde::Serialize for #name {
                fn serialize<__S: __serde::Serializer>(&self, __to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                    ::bracetree::snapshot::save(self, __to)
                }
            }
        }
    }

    fn restore(&self, units: &[UnitCode<'_>]) -> TokenStream {
        let (name, walk, root) = (&self.name, self.walk(units, Walk::Restore), &units[units.len() - 1]);
        let functions =
            units.iter().flat_map(|unit| unit.running_regions().map(|region| unit.enter_function(region)));
        let top = function_name("enter", root.id, root.unit.top());
        let enter = root.can_run(root.unit.top()).then(|| quote!(self.state = #top(__saved, 0);));
        let stop = root.lingers(root.unit.top()).then(|| quote!(self.stop = [0; 2];));
        let declared = crate::snapshot::declared::implement(self.cx, name);
        quote! {
            #declared
            impl ::bracetree::snapshot::Restore for #name {
                fn enter(&mut self, __saved: &__engine::Saved<'_>) { #(#functions)* #enter #stop }
                fn walk_mut(&mut self, __walker: &mut impl __engine::WalkerMut) { #walk }
            }
            impl<'de> __serde::Deserialize<'de> for #name {
                fn deserialize<__D: __serde::Deserializer<'de>>(__from: __D) -> ::core::result::Result<Self, __D::Error> {
                    __serde::de::DeserializeSeed::deserialize(::bracetree::snapshot::Restoring::new(Self::new()), __from)
                }
            }
        }
    }

    fn walk(&self, units: &[UnitCode<'_>], walk: Walk) -> TokenStream {
        // The types of a tree with mistakes may be stand-ins, which would each cost one more error.
        if self.cx.checked.has_errors() {
            return TokenStream::new();
        }
        let functions = units.iter().flat_map(|unit| {
            let states = unit.running_regions().map(move |region| unit.state_function(region, walk));
            states.chain([unit.stores_function(walk)])
        });
        let (root, lend) = (&units[units.len() - 1], walk.reference());
        let (stores, state) = (walk.stores_name(root.id), walk.state_name(root.id, root.unit.top()));
        let fields = root.stores().into_iter().map(|store| store.field);
        let stop = root.lingers(root.unit.top()).then(|| quote!(#lend self.stop,));
        let state =
            root.can_run(root.unit.top()).then(|| quote!(#state(#lend self.state, #stop 0, __walker);));
        quote! {
            #(#functions)*
            #stores(#lend self.blackboard, #(#lend self.#fields,)* 0, __walker);
            #state
        }
    }
}

/// In each function `__base` is the id of the unit's root.
impl UnitCode<'_> {
    fn running_regions(&self) -> impl Iterator<Item = RegionId> {
        self.unit.regions.indices().filter(|&region| self.can_run(region))
    }

    /// A group's point may have the id of a node that has one.
    fn is_threshold(&self, point: &Point<'_>) -> bool {
        point.activity.is_none() && self.unit.thresholds.contains(&point.node)
    }

    /// The `__base` for a region that a point holds.
    fn base_of(&self, unit: UnitId, point: &Point<'_>) -> TokenStream {
        let offset = if unit == self.id { 0 } else { point.node + 1 };
        quote!(__base + #offset)
    }

    fn enter_function(&self, region: RegionId) -> TokenStream {
        let entries = self.unit.regions[region].points.iter().rev().map(|point| self.entry(region, point));
        let (name, state) = (function_name("enter", self.id, region), self.state_name(region));
        quote! {
            fn #name(__saved: &__engine::Saved<'_>, __base: ::core::primitive::u32) -> #state {
                #(#entries)*
                #state::Idle
            }
        }
    }

    /// Statements that return a point if it was running.
    fn entry(&self, region: RegionId, point: &Point<'_>) -> TokenStream {
        let held = self.held_at(point);
        let registers = point.registers.iter().map(|&id| (self.register_field(id), self.register_type(id).1));
        let first_values = held.iter().map(|held| match held.region() {
            Some((unit, region)) => {
                let (enter, base) = (function_name("enter", unit, region), self.base_of(unit, point));
                (held.field.clone(), quote!(#enter(__saved, #base)))
            }
            None => (held.field.clone(), held.new.clone()),
        });
        let (fields, values): (Vec<_>, Vec<_>) = registers.chain(first_values).unzip();
        let (variant, node) = (self.variant(region, point), point.node);
        let entered = quote!(#variant { #(#fields: #values),* });
        match (point.activity.map(|activity| &self.unit.activities[activity].kind), held.as_slice()) {
            // A group is no node, and runs if something in it does.
            (Some(ActivityKind::Group), [Held { field, new: idle, .. }]) => quote! {
                match (#entered) {
                    #variant { #field: #idle, .. } => {}
                    __entered => return __entered,
                }
            },
            _ if held.iter().any(|held| held.region().is_some()) => {
                quote!(if __saved.is_running(__base + #node) { return #entered; })
            }
            _ if self.is_threshold(point) => {
                quote!(if __saved.is_at_threshold(__base + #node) { return #entered; })
            }
            _ => quote!(if __saved.is_innermost(__base + #node) { return #entered; }),
        }
    }

    fn state_function(&self, region: RegionId, walk: Walk) -> TokenStream {
        let arms = self.unit.regions[region].points.iter().rev().map(|point| {
            let (mut fields, mut visits) = (Vec::new(), Vec::new());
            for &id in point.registers.iter() {
                let (field, local) =
                    (self.register_field(id), format_ident!("__{}", self.register_field(id)));
                visits.push(self.visit_register(id, &quote!((*#local)), walk));
                fields.push(quote!(#field: #local));
            }
            let node = point.node;
            visits.extend(
                (walk == Walk::Save && self.is_threshold(point))
                    .then(|| quote!(__walker.starting(__base + #node);)),
            );
            let activity = point.activity.map(|activity| &self.unit.activities[activity]);
            visits.extend(activity.map(|activity| self.visit_progress(activity)));
            for held in self.held_at(point) {
                visits.extend(activity.map(|activity| self.visit_held(point, activity, &held, walk)));
                let Held { field, local, .. } = held;
                fields.push(quote!(#field: #local));
            }
            let variant = self.variant(region, point);
            quote!(#variant { #(#fields),* } => { #(#visits)* })
        });
        let (name, state) = (walk.state_name(self.id, region), self.state_name(region));
        let (lend, walker) = (walk.reference(), walk.walker());
        let stop = self.lingers(region).then(|| quote!(__stop: #lend __bt::StopWords,));
        quote! {
            fn #name(__state: #lend #state, #stop __base: ::core::primitive::u32, __walker: #walker) {
                match __state { #state::Idle => {} #(#arms)* }
            }
        }
    }

    /// Visits an activity's progress, and its region's stop if it lingers.
    fn visit_progress(&self, activity: &Activity<'_>) -> TokenStream {
        let node = activity.node;
        let progress = activity.holdings.iter().find_map(|holding| {
            let Holding::Progress(progress, _) = holding else { return None };
            let progress = format_ident!("{}", format!("{progress:?}"));
            Some(quote!(__bt::controls::Progress::#progress, __held_progress))
        });
        match (activity.ending, progress) {
            (Some(_), Some(progress)) => {
                quote!(__walker.stop(__base + #node, __stop, __bt::Some((#progress)));)
            }
            (Some(_), None) => quote!(__walker.stop(__base + #node, __stop, __bt::None);),
            (None, Some(progress)) => quote!(__walker.progress(__base + #node, #progress);),
            (None, None) => TokenStream::new(),
        }
    }

    fn visit_held(
        &self,
        point: &Point<'_>,
        activity: &Activity<'_>,
        held: &Held<'_>,
        walk: Walk,
    ) -> TokenStream {
        let local = &held.local;
        match held.what {
            What::Region(unit, region) => {
                let (name, base) = (walk.state_name(unit, region), self.base_of(unit, point));
                let position = activity.children.iter().position(|&child| child == region).unwrap_or(0);
                let stop = self.code.program.units[unit].regions[region]
                    .lingers
                    .then(|| stop_local(activity, position));
                let is_transparent = matches!(activity.kind, ActivityKind::Group | ActivityKind::Call(..));
                let (stop, idle) = (
                    stop.into_iter(),
                    (is_transparent && walk == Walk::Save).then_some(&held.new).into_iter(),
                );
                quote!(#(if let #idle = #local { __walker.torn(); })* #name(#local, #(#stop,)* #base, __walker);)
            }
            What::Own(holding @ (Holding::State(_) | Holding::Memory(_))) => {
                walk.value(&key(point.node, holding.name()), &held.ty, &quote!((*#local)))
            }
            What::Own(Holding::Progress(..)) | What::Stop => TokenStream::new(),
        }
    }

    fn visit_register(&self, id: RegisterId, place: &TokenStream, walk: Walk) -> TokenStream {
        let register = self.unit.registers[id];
        let key = key(register.node, register.name);
        match (register.kind, register.life) {
            (RegisterKind::Count, _) => {
                let lend = walk.reference();
                quote!(__walker.count(#key, #lend #place);)
            }
            (RegisterKind::Moment, Life::Tree) => walk.optional(&key, &quote!(_), place),
            _ => walk.value(&key, &quote!(_), place),
        }
    }

    fn stores_function(&self, walk: Walk) -> TokenStream {
        let mut visits: TokenStream =
            self.written_variables().map(|(id, _)| self.visit_variable(id, walk)).collect();
        self.visit_kept(self.unit.top(), &quote!(__kept), walk, &mut visits);
        let blackboard = self.is_root().then(|| self.code.named("Blackboard")).into_iter();
        let (stores, types): (Vec<_>, Vec<_>) =
            self.stores().into_iter().map(|store| (format_ident!("__{}", store.field), store.ty)).unzip();
        let (name, lend, walker) = (walk.stores_name(self.id), walk.reference(), walk.walker());
        quote! {
            fn #name(
                #(__blackboard: #lend #blackboard,)* #(#stores: #lend #types,)*
                __base: ::core::primitive::u32, __walker: #walker
            ) {
                #visits
            }
        }
    }

    fn visit_variable(&self, id: VariableId, walk: Walk) -> TokenStream {
        let variable = &self.unit.variables[id];
        let node =
            variable.call.map_or(quote!(__base.checked_sub(1)), |call| quote!(__bt::Some(__base + #call)));
        let (name, ty) = (variable.name, self.code.cx.ty(variable.ty));
        let key = quote!(__engine::Key { node: #node, name: #name });
        match (self.storage[id], walk) {
            (Storage::Plain, _) => walk.value(&key, &ty, &self.slot(id)),
            (Storage::Flagged, Walk::Save) => {
                let value = self.reference(id, &quote!());
                quote!(__walker.value::<#ty>(#key, #value);)
            }
            (Storage::Flagged, Walk::Restore) => {
                let (store, unset) = (self.store(id, &quote!(__value)), self.unset(id));
                quote! {
                    __walker.optional_with::<#ty>(#key, |__saved| match __saved {
                        __bt::Some(__value) => { #store }
                        __bt::None => { #unset }
                    });
                }
            }
            (Storage::Optional | Storage::Borrowed, _) => walk.optional(&key, &ty, &self.slot(id)),
        }
    }

    /// Visits what a region, and each one inside it, keeps between runs.
    fn visit_kept(&self, region: RegionId, kept: &TokenStream, walk: Walk, visits: &mut TokenStream) {
        for stored in &self.kept[region] {
            let field = &stored.field;
            let place = quote!(#kept.#field);
            match stored.holds {
                Holds::Region(inner) => self.visit_kept(inner, &place, walk, visits),
                Holds::Register(id) => visits.extend(self.visit_register(id, &place, walk)),
                Holds::Own(activity, name) => {
                    visits.extend(walk.value(
                        &key(self.unit.activities[activity].node, name),
                        &stored.ty,
                        &place,
                    ));
                }
                Holds::Call(activity) => {
                    let call = &self.unit.activities[activity];
                    let ActivityKind::Call(callee, _) = call.kind else { continue };
                    let (name, stores) = (walk.stores_name(callee), self.stores_of_call(call, callee, kept));
                    let (lend, root) = (walk.reference(), call.node + 1);
                    visits.extend(quote!(#name(#(#lend #stores,)* __base + #root, __walker);));
                }
                Holds::Variables => {}
            }
        }
    }
}
