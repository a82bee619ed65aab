//! Where a unit keeps what outlasts a run, and how its functions are handed that.
//!
//! Variables belong to the whole unit. What nodes remember is *kept* by region, in structs that nest as
//! the regions do, so that a control node can hold its own memory while its children use theirs.

use super::TreeCode;
use super::variables::Storage;
use bracetree_compiler::ir::{
    Activity, ActivityId, ActivityKind, Life, Op, RegionId, RegisterId, RegisterKind, Step, Test, Unit,
    UnitId,
};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// The generator of one unit's code.
pub struct UnitCode<'a> {
    pub code: &'a TreeCode<'a>,
    pub id: UnitId,
    pub unit: &'a Unit<'a>,
    /// For each variable.
    pub storage: Vec<Storage>,
    /// For each region, the fields of its struct. A region with none has no struct.
    pub kept: Vec<Vec<Field>>,
    /// For each region, the registers that its ops use.
    pub registers: Vec<BTreeSet<RegisterId>>,
    /// For each unit before this one, what a call of it stores.
    callees: Vec<Vec<Field>>,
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
    Memory(ActivityId),
    Register(RegisterId),
    /// A tuple of the stores of a shared subtree.
    Call(ActivityId),
}

impl<'a> UnitCode<'a> {
    pub fn new(code: &'a TreeCode<'a>, id: UnitId, earlier: &[UnitCode<'a>]) -> Self {
        let unit = &code.program.units[id];
        let registers =
            unit.regions.iter().map(|region| region.ops.iter().filter_map(register_of).collect()).collect();
        let callees = earlier.iter().map(UnitCode::stores).collect();
        let mut this = UnitCode { code, id, unit, storage: Vec::new(), kept: Vec::new(), registers, callees };
        this.storage = this.choose_storage();
        for region in 0..unit.regions.len() {
            let fields = this.kept_fields(region);
            this.kept.push(fields);
        }
        this
    }

    pub fn is_root(&self) -> bool {
        self.id + 1 == self.code.program.units.len()
    }

    /// The activities that a region starts.
    pub fn activities(
        &self,
        region: RegionId,
    ) -> impl Iterator<Item = (ActivityId, &'a Activity<'a>)> + use<'a> {
        let unit = self.unit;
        let started = |op: &Op<'_>| if let Op::Start { activity, .. } = op { Some(*activity) } else { None };
        unit.regions[region].ops.iter().rev().filter_map(started).map(|id| (id, &unit.activities[id]))
    }

    fn kept_fields(&self, region: RegionId) -> Vec<Field> {
        let mut fields = Vec::new();
        for &id in self.registers[region].iter().filter(|&&id| self.unit.registers[id].life == Life::Tree) {
            let (ty, new) = self.register_type(id);
            fields.push(Field { field: self.register_field(id), ty, new, holds: Holds::Register(id) });
        }
        for (id, activity) in self.activities(region) {
            match &activity.kind {
                ActivityKind::Declared(node, _) => {
                    fields.extend(self.code.cx.model.declarations[*node].memory.iter().map(|ty| {
                        let ty = self.code.cx.ty(ty);
                        let new = quote!(<#ty as ::core::default::Default>::default());
                        Field { field: memory_field(activity), ty, new, holds: Holds::Memory(id) }
                    }))
                }
                ActivityKind::Call(callee, _) if !self.callees[*callee].is_empty() => {
                    let (types, values) = (
                        self.callees[*callee].iter().map(|store| &store.ty),
                        self.callees[*callee].iter().map(|store| &store.new),
                    );
                    fields.push(Field {
                        field: call_field(activity),
                        ty: quote!((#(#types,)*)),
                        new: quote!((#(#values,)*)),
                        holds: Holds::Call(id),
                    });
                }
                _ => {}
            }
            fields.extend(
                activity.children.iter().filter_map(|&child| self.kept_store(child, region_field(child))),
            );
        }
        fields
    }

    fn kept_name(&self, region: RegionId) -> Ident {
        self.code.hidden(&format!("Kept{}_{region}", self.id))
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
        let regions = self.kept.iter().enumerate().filter(|(_, fields)| !fields.is_empty());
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
        !self.unit.regions[region].points.is_empty()
    }

    pub fn tick_name(&self, region: RegionId) -> Ident {
        function_name("tick", self.id, region)
    }

    pub fn halt_name(&self, region: RegionId) -> Ident {
        function_name("halt", self.id, region)
    }

    /// The generics and parameters of a region's functions. [`Self::arguments`] gives the same, in the same order.
    pub fn signature(&self, region: RegionId, extra: &TokenStream) -> TokenStream {
        let state = self.can_run(region).then(|| self.state_name(region)).into_iter();
        let blackboard = self.is_root().then(|| self.code.named("Blackboard")).into_iter();
        let variables = self.variables_store().map(|store| store.ty).into_iter();
        let kept = (!self.kept[region].is_empty()).then(|| self.kept_name(region)).into_iter();
        let (lent, bounds) = (self.lent_parameters().map(|(name, ty)| quote!(#name: #ty)), &self.code.bounds);
        quote! {
            <__E: #bounds, __P: __bt::Probe>(
                #(__state: &mut #state,)* #(__blackboard: &mut #blackboard,)* #(__variables: &mut #variables,)*
                #(__kept: &mut #kept,)* #(#lent,)* __env: &mut __E, __probe: &mut __P, #extra
            )
        }
    }

    /// The arguments for a region's function, from within this unit.
    pub fn arguments(&self, region: RegionId, state: &TokenStream, kept: &TokenStream) -> TokenStream {
        let state = self.can_run(region).then_some(state).into_iter();
        let blackboard = self.is_root().then(|| quote!(__blackboard,));
        let variables = self.has_private_variables().then(|| quote!(__variables,));
        let kept = (!self.kept[region].is_empty()).then_some(kept).into_iter();
        let lent = self.lent_parameters().map(|(name, _)| name);
        quote!(#(#state,)* #blackboard #variables #(#kept,)* #(#lent,)* __env, __probe)
    }
}

pub fn function_name(verb: &str, unit: UnitId, region: RegionId) -> Ident {
    format_ident!("__{verb}{unit}_{region}")
}

pub fn memory_field(activity: &Activity<'_>) -> Ident {
    format_ident!("memory{}", activity.node)
}

pub fn region_field(region: RegionId) -> Ident {
    format_ident!("region{region}")
}

fn call_field(activity: &Activity<'_>) -> Ident {
    format_ident!("call{}", activity.node)
}

fn register_of(op: &Op<'_>) -> Option<RegisterId> {
    match op {
        Op::Step(Step::Set(id, _) | Step::Stamp(id) | Step::Mark(id, _), _) | Op::Select(id, _) => Some(*id),
        Op::Test { test, .. } => match **test {
            Test::HasCooled(id, _) | Test::ReadRounds(id, _) => Some(id),
            _ => None,
        },
        _ => None,
    }
}
