//! Where a unit keeps what outlasts a run, and how its functions are handed that.
//!
//! Variables belong to the whole unit. What nodes remember is *kept* by region, in structs that nest as
//! the regions do, so that a control node can hold its own memory while its children use theirs.

use super::TreeCode;
use bracetree_compiler::ir::{
    Activity, ActivityId, ActivityKind, Holding, IndexVec, Life, RegionId, RegisterId, RegisterKind, Unit,
    UnitId, VariableId,
};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The generator of one unit's code.
pub struct UnitCode<'a> {
    pub code: &'a TreeCode<'a>,
    pub id: UnitId,
    pub unit: &'a Unit<'a>,
    pub storage: IndexVec<VariableId, Storage>,
    /// The fields of each region's struct. A region with none has no struct.
    pub kept: IndexVec<RegionId, Vec<Field>>,
    /// For each unit before this one, what a call of it stores.
    callees: IndexVec<UnitId, Vec<Field>>,
}

/// How a variable is stored.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    /// As a `T`.
    Plain,
    /// As an `Option<T>`.
    Optional,
    /// As a `T` and a flag of its own, which packs with other flags where an `Option`'s tag would be padded.
    Flagged,
    /// As an `Option` of a view, lent by the caller.
    Borrowed,
}

/// A field of a generated struct.
#[derive(Clone)]
pub struct Field {
    pub field: Ident,
    pub ty: TokenStream,
    /// Its value in a new tree.
    pub new: TokenStream,
    pub holds: Holds,
}

/// What a [`Field`] holds.
#[derive(Clone, Copy)]
pub enum Holds {
    /// The private variables of a unit.
    Variables,
    /// What a region keeps.
    Region(RegionId),
    /// What an activity has under this name for as long as the tree.
    Own(ActivityId, &'static str),
    Register(RegisterId),
    /// A tuple of the stores of a shared subtree.
    Call(ActivityId),
}

impl<'a> UnitCode<'a> {
    pub fn new(code: &'a TreeCode<'a>, id: UnitId, earlier: &[UnitCode<'a>]) -> Self {
        let unit = &code.program.units[id];
        let callees = earlier.iter().map(UnitCode::stores).collect();
        let mut this = UnitCode { code, id, unit, storage: IndexVec::new(), kept: IndexVec::new(), callees };
        this.storage = this.choose_storage();
        for region in unit.regions.indices() {
            let fields = this.kept_fields(region);
            this.kept.push(fields);
        }
        this
    }

    pub fn is_root(&self) -> bool {
        self.id == self.code.program.units.last_idx()
    }

    fn kept_fields(&self, region: RegionId) -> Vec<Field> {
        let mut fields = Vec::new();
        for &id in self.unit.regions[region]
            .registers
            .iter()
            .filter(|&&id| self.unit.registers[id].life == Life::Tree)
        {
            let (ty, new) = self.register_type(id);
            fields.push(Field { field: self.register_field(id), ty, new, holds: Holds::Register(id) });
        }
        for id in self.unit.regions[region].activities() {
            let activity = &self.unit.activities[id];
            for &holding in activity.holdings.iter().filter(|holding| holding.life() == Life::Tree) {
                let (ty, new) = self.holding_type(holding);
                fields.push(Field {
                    field: kept_field(activity, holding),
                    ty,
                    new,
                    holds: Holds::Own(id, holding.name()),
                });
            }
            if let ActivityKind::Call(callee, _) = activity.kind
                && !self.callees[callee].is_empty()
            {
                let (types, values): (Vec<_>, Vec<_>) =
                    self.callees[callee].iter().map(|store| (&store.ty, &store.new)).unzip();
                fields.push(Field {
                    field: call_field(activity),
                    ty: quote!((#(#types,)*)),
                    new: quote!((#(#values,)*)),
                    holds: Holds::Call(id),
                });
            }
            fields.extend(
                activity.children.iter().filter_map(|&child| self.kept_store(child, region_field(child))),
            );
        }
        fields
    }

    fn kept_name(&self, region: RegionId) -> Ident {
        self.code.hidden(&format!("Kept{}_{}", self.id.index(), region.index()))
    }

    fn kept_store(&self, region: RegionId, field: Ident) -> Option<Field> {
        let name = self.kept_name(region);
        (!self.kept[region].is_empty()).then(|| Field {
            field,
            ty: quote!(#name),
            new: quote!(#name::new()),
            holds: Holds::Region(region),
        })
    }

    /// What the unit stores besides the blackboard and its state: its private variables and what its regions keep.
    pub fn stores(&self) -> Vec<Field> {
        self.variables_store()
            .into_iter()
            .chain(self.kept_store(self.unit.top(), format_ident!("kept")))
            .collect()
    }

    /// The stores of a shared subtree, as places beneath `kept`, the struct of the region that calls it.
    pub fn stores_of_call(
        &self,
        call: &Activity<'_>,
        callee: UnitId,
        kept: &TokenStream,
    ) -> Vec<TokenStream> {
        let field = call_field(call);
        (0..self.callees[callee].len())
            .map(proc_macro2::Literal::usize_unsuffixed)
            .map(|index| quote!(#kept.#field.#index))
            .collect()
    }

    pub fn kept_types(&self) -> TokenStream {
        let regions = self.kept.iter_enumerated().filter(|(_, fields)| !fields.is_empty());
        regions.map(|(region, fields)| self.private_struct(&self.kept_name(region), fields)).collect()
    }

    pub fn private_struct(&self, name: &Ident, fields: &[Field]) -> TokenStream {
        let declared = fields.iter().map(|Field { field, ty, .. }| quote!(#field: #ty));
        let (made, derives) =
            (fields.iter().map(|Field { field, new, .. }| quote!(#field: #new)), self.code.deep_derives());
        quote! {
            #derives
            struct #name { #(#declared),* }
            impl #name {
                fn new() -> Self {
                    Self { #(#made),* }
                }
            }
        }
    }

    /// A holding's type and first value.
    pub fn holding_type(&self, holding: Holding<'_>) -> (TokenStream, TokenStream) {
        match holding {
            Holding::State(ty) | Holding::Memory(ty) => {
                let ty = self.code.cx.ty(ty);
                (ty.clone(), quote!(<#ty as ::core::default::Default>::default()))
            }
            Holding::Progress(_, words) => (quote!([::core::primitive::u32; #words]), quote!([0; #words])),
        }
    }

    /// A register's type and first value.
    pub fn register_type(&self, id: RegisterId) -> (TokenStream, TokenStream) {
        let register = self.unit.registers[id];
        match register.kind {
            RegisterKind::Count => (quote!(::core::primitive::u32), quote!(0)),
            RegisterKind::Flag => (quote!(::core::primitive::bool), quote!(false)),
            RegisterKind::Moment if register.life == Life::Tree => {
                (quote!(::core::option::Option<::core::time::Duration>), quote!(::core::option::Option::None))
            }
            RegisterKind::Moment => (quote!(::core::time::Duration), quote!(::core::time::Duration::ZERO)),
        }
    }

    pub fn register_field(&self, id: RegisterId) -> Ident {
        format_ident!("{}{}", self.unit.registers[id].name, self.unit.registers[id].node)
    }

    /// A register as a place in a region's function.
    pub fn register(&self, id: RegisterId) -> TokenStream {
        let (field, local) = (self.register_field(id), format_ident!("__{}", self.register_field(id)));
        if self.unit.registers[id].life == Life::Tree { quote!(__kept.#field) } else { quote!(#local) }
    }

    pub fn can_run(&self, region: RegionId) -> bool {
        self.unit.regions[region].can_run()
    }

    pub fn tick_name(&self, region: RegionId) -> Ident {
        function_name("tick", self.id, region)
    }

    pub fn halt_name(&self, region: RegionId) -> Ident {
        function_name("halt", self.id, region)
    }

    pub fn stop_name(&self, region: RegionId) -> Ident {
        function_name("stop", self.id, region)
    }

    pub fn lingers(&self, region: RegionId) -> bool {
        self.unit.regions[region].lingers
    }

    /// Whether its functions are told the id of its root, since a stop speaks of ids in the whole tree.
    fn takes_base(&self) -> bool {
        !self.is_root() && self.lingers(self.unit.top())
    }

    /// A node's id in the whole tree, within a function of a unit that lingers.
    pub fn whole_id(&self, node: u32) -> TokenStream {
        if self.takes_base() { quote!((__base + #node)) } else { quote!(#node) }
    }

    /// The parameters of a region's functions that are `&mut`, but for its state and the probe.
    pub fn mutable_parameters(&self, region: RegionId) -> Vec<Ident> {
        let own = [
            ("__stop", self.lingers(region)),
            ("__blackboard", self.is_root()),
            ("__variables", self.has_private_variables()),
            ("__kept", !self.kept[region].is_empty()),
            ("__env", true),
        ];
        let own = own.into_iter().filter(|(_, is_there)| *is_there).map(|(name, _)| format_ident!("{name}"));
        let lent =
            self.lent_parameters().zip(&self.storage).filter(|(_, storage)| **storage != Storage::Borrowed);
        own.chain(lent.map(|((name, _), _)| name)).collect()
    }

    /// The generics and parameters of a region's functions. [`Self::arguments`] gives the same, in the same order.
    pub fn signature(&self, region: RegionId, extra: &TokenStream) -> TokenStream {
        let state = self.can_run(region).then(|| self.state_name(region)).into_iter();
        let stop = self.lingers(region).then(|| quote!(__stop: &mut __bt::StopWords,));
        let blackboard = self.is_root().then(|| self.code.named("Blackboard")).into_iter();
        let variables = self.variables_store().map(|store| store.ty).into_iter();
        let kept = (!self.kept[region].is_empty()).then(|| self.kept_name(region)).into_iter();
        let (lent, bounds) = (self.lent_parameters().map(|(name, ty)| quote!(#name: #ty)), &self.code.bounds);
        let base = self.takes_base().then(|| quote!(__base: ::core::primitive::u32,));
        quote! {
            <__E: #bounds, __P: __bt::Probe>(
                #(__state: &mut #state,)* #stop #(__blackboard: &mut #blackboard,)* #(__variables: &mut #variables,)*
                #(__kept: &mut #kept,)* #(#lent,)* #base __env: &mut __E, __probe: &mut __P, #extra
            )
        }
    }

    /// The arguments for a region's function, from within this unit.
    pub fn arguments(&self, region: RegionId, [state, stop, kept]: [TokenStream; 3]) -> TokenStream {
        let state = self.can_run(region).then_some(state).into_iter();
        let stop = self.lingers(region).then_some(stop).into_iter();
        let blackboard = self.is_root().then(|| quote!(__blackboard,));
        let variables = self.has_private_variables().then(|| quote!(__variables,));
        let kept = (!self.kept[region].is_empty()).then_some(kept).into_iter();
        let (lent, base) =
            (self.lent_parameters().map(|(name, _)| name), self.takes_base().then(|| quote!(__base,)));
        quote!(#(#state,)* #(#stop,)* #blackboard #variables #(#kept,)* #(#lent,)* #base __env, __probe)
    }
}

/// The name of the function that does something to a region.
pub fn function_name(verb: &str, unit: UnitId, region: RegionId) -> Ident {
    format_ident!("__{verb}{}_{}", unit.index(), region.index())
}

/// The name of the function that does something to a whole unit.
pub fn unit_function_name(verb: &str, unit: UnitId) -> Ident {
    format_ident!("__{verb}{}", unit.index())
}

pub fn kept_field(activity: &Activity<'_>, holding: Holding<'_>) -> Ident {
    format_ident!("{}{}", holding.name(), activity.node)
}

pub fn region_field(region: RegionId) -> Ident {
    format_ident!("region{}", region.index())
}

fn call_field(activity: &Activity<'_>) -> Ident {
    format_ident!("call{}", activity.node)
}
