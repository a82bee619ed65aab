//! How variables are stored, read and written.

use super::layout::{Field, Holds, Storage, UnitCode};
use bracetree_compiler::ir::{ActivityKind, Home, IndexVec, Place, Variable, VariableId};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl<'a> UnitCode<'a> {
    pub fn choose_storage(&self) -> IndexVec<VariableId, Storage> {
        let mut storage: IndexVec<VariableId, _> = (self.unit.variables.iter())
            .map(|variable| match variable.home {
                _ if variable.is_always_set() => Storage::Plain,
                Home::Borrowed => Storage::Borrowed,
                Home::Owned(_) if !self.is_public(variable) && zero(variable.ty).is_some() => {
                    Storage::Flagged
                }
                Home::Owned(_) | Home::Lent { .. } => Storage::Optional,
            })
            .collect();
        // A shared subtree is lent one reference for each variable.
        for activity in &self.unit.activities {
            let ActivityKind::Call(_, arguments) = &activity.kind else { continue };
            for place in arguments.iter().filter_map(|argument| argument.place()) {
                if storage[place.variable] == Storage::Flagged {
                    storage[place.variable] = Storage::Optional;
                }
            }
        }
        storage
    }

    /// Whether a variable is in the blackboard.
    pub fn is_public(&self, variable: &Variable<'_>) -> bool {
        self.is_root() && variable.call.is_none() && !variable.is_bound
    }

    /// The variables that the unit stores.
    pub fn owned_variables(
        &self,
    ) -> impl DoubleEndedIterator<Item = (VariableId, &'a Variable<'a>)> + use<'a> {
        self.unit.variables.iter_enumerated().filter(|(_, variable)| variable.is_owned())
    }

    /// Those of them that it shows and saves.
    pub fn written_variables(&self) -> impl Iterator<Item = (VariableId, &'a Variable<'a>)> + use<'a> {
        self.owned_variables().filter(|(_, variable)| !variable.is_scratch)
    }

    pub fn has_private_variables(&self) -> bool {
        self.owned_variables().rev().any(|(_, variable)| !self.is_public(variable))
    }

    fn variables_name(&self) -> Ident {
        self.code.hidden(&format!("Variables{}", self.id.index()))
    }

    pub fn variables_store(&self) -> Option<Field> {
        let (field, name) = (format_ident!("variables"), self.variables_name());
        self.has_private_variables().then(|| Field {
            field,
            ty: quote!(#name),
            new: quote!(#name::new()),
            holds: Holds::Variables,
        })
    }

    /// The parameters through which a shared subtree gets its caller's variables.
    pub fn lent_parameters(&self) -> impl Iterator<Item = (Ident, TokenStream)> {
        let parameters =
            self.unit.variables.iter_enumerated().take_while(|(_, variable)| !variable.is_owned());
        parameters.map(|(id, variable)| {
            let ty = self.stored_type(id);
            (self.field_name(id), if matches!(variable.home, Home::Borrowed) { ty } else { quote!(&mut #ty) })
        })
    }

    fn field_name(&self, id: VariableId) -> Ident {
        let variable = &self.unit.variables[id];
        if self.is_public(variable) {
            return self.code.cx.name(variable.name, self.code.tree.variables[id.index()].name.span);
        }
        format_ident!("{}v{}_{}", if variable.is_owned() { "" } else { "__" }, id.index(), variable.name)
    }

    fn stored_type(&self, id: VariableId) -> TokenStream {
        let (cx, ty) = (self.code.cx, self.unit.variables[id].ty);
        let held = if self.storage[id] == Storage::Borrowed { cx.view_ty(ty, &quote!()) } else { cx.ty(ty) };
        match self.storage[id] {
            Storage::Plain | Storage::Flagged => held,
            Storage::Optional | Storage::Borrowed => quote!(::core::option::Option<#held>),
        }
    }

    fn fields(&self, public: bool) -> Vec<Field> {
        let mut fields = Vec::new();
        for (id, variable) in
            self.owned_variables().filter(|(_, variable)| self.is_public(variable) == public)
        {
            let new = match &variable.home {
                Home::Owned(Some(initial)) => self.owned_fixed(initial),
                _ if self.storage[id] == Storage::Flagged => {
                    let (ty, new) = (quote!(::core::primitive::bool), quote!(false));
                    fields.push(Field { field: flag_field(id), ty, new, holds: Holds::Variables });
                    zero(variable.ty).unwrap_or_default()
                }
                Home::Owned(_) | Home::Borrowed | Home::Lent { .. } => quote!(::core::option::Option::None),
            };
            fields.push(Field {
                field: self.field_name(id),
                ty: self.stored_type(id),
                new,
                holds: Holds::Variables,
            });
        }
        fields
    }

    pub fn variables_types(&self) -> TokenStream {
        let private = self
            .has_private_variables()
            .then(|| self.private_struct(&self.variables_name(), &self.fields(false)));
        let blackboard = self.is_root().then(|| {
            let (tree, visibility) = (self.code.tree, &self.code.cx.visibility);
            let about = format!("The parameters and variables of the behavior tree `{}`.", tree.path);
            let ids = (0..tree.variables.len()).filter(|&id| tree.variables[id].shown.is_none());
            let fields = self.fields(true).into_iter().zip(ids).map(|(Field { field, ty, .. }, id)| {
                let written =
                    tree.parameters.get(id).map(|parameter| parameter.docs.as_slice()).unwrap_or_default();
                let about = crate::context::docs(
                    written,
                    &format!("The variable `{}`.", tree.variables[id].name.text),
                );
                quote!(#about pub #field: #ty)
            });
            let (derives, name) = (self.code.deep_derives(), self.code.named("Blackboard"));
            quote!(#[doc = #about] #derives #visibility struct #name { #(#fields),* })
        });
        quote!(#blackboard #private)
    }

    pub fn new_blackboard(&self) -> TokenStream {
        let (name, fields) = (self.code.named("Blackboard"), self.fields(true));
        let fields = fields.iter().map(|Field { field, new, .. }| quote!(#field: #new));
        quote!(#name { #(#fields),* })
    }

    /// A variable's storage as a place, given locals named `__blackboard` and `__variables`.
    pub fn slot(&self, id: VariableId) -> TokenStream {
        let (variable, name) = (&self.unit.variables[id], self.field_name(id));
        match variable.home {
            Home::Borrowed => quote!(#name),
            Home::Lent { .. } => quote!((*#name)),
            Home::Owned(_) if self.is_public(variable) => quote!(__blackboard.#name),
            Home::Owned(_) => quote!(__variables.#name),
        }
    }

    /// An `Option` of a reference to a variable's value; `mutability` is `mut` or empty. Not for a borrowed one.
    pub fn reference(&self, id: VariableId, mutability: &TokenStream) -> TokenStream {
        let (slot, flag) = (self.slot(id), flag_field(id));
        match self.storage[id] {
            Storage::Plain => quote!(__bt::Some(&#mutability #slot)),
            Storage::Flagged => quote!(__variables.#flag.then_some(&#mutability #slot)),
            _ if mutability.is_empty() => quote!(__bt::Option::as_ref(&#slot)),
            Storage::Optional | Storage::Borrowed => quote!(__bt::Option::as_mut(&mut #slot)),
        }
    }

    /// The view of a variable that is stored plain.
    pub fn plain_view(&self, id: VariableId) -> TokenStream {
        let slot = self.slot(id);
        match self.unit.variables[id].ty {
            Type::String => quote!((&*#slot)),
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::Enum(_) => slot,
            Type::Array(..) | Type::Opaque { .. } | Type::DynDebug | Type::Unknown => quote!((&#slot)),
        }
    }

    /// An `Option` of a variable's view.
    pub fn optional_view(&self, id: VariableId) -> TokenStream {
        let (slot, flag, ty) = (self.slot(id), flag_field(id), self.unit.variables[id].ty);
        let view = self.plain_view(id);
        match self.storage[id] {
            Storage::Plain => quote!(__bt::Some(#view)),
            Storage::Flagged => quote!(__variables.#flag.then_some(#view)),
            Storage::Optional if *ty == Type::String => quote!(__bt::Option::as_deref(&#slot)),
            Storage::Optional if !ty.is_scalar() => quote!(__bt::Option::as_ref(&#slot)),
            Storage::Optional | Storage::Borrowed => slot,
        }
    }

    /// Statements that give a variable a value.
    pub fn store(&self, id: VariableId, value: &TokenStream) -> TokenStream {
        let (slot, flag) = (self.slot(id), flag_field(id));
        match self.storage[id] {
            Storage::Plain => quote!(#slot = #value;),
            Storage::Flagged => quote!(#slot = #value; __variables.#flag = true;),
            Storage::Optional | Storage::Borrowed => quote!(#slot = __bt::Some(#value);),
        }
    }

    /// Statements that unset a variable that is not stored plain.
    pub fn unset(&self, id: VariableId) -> TokenStream {
        let (slot, flag) = (self.slot(id), flag_field(id));
        match zero(self.unit.variables[id].ty).filter(|_| self.storage[id] == Storage::Flagged) {
            Some(zero) => quote!(#slot = #zero; __variables.#flag = false;),
            None => quote!(#slot = __bt::None;),
        }
    }

    /// Statements by which a node writes a variable and tells the probe.
    pub fn write(&self, node: u32, place: Place<'_>, value: &TokenStream) -> TokenStream {
        let (name, store) = (place.name, self.store(place.variable, &quote!(__value)));
        let ty = self.code.cx.ty(self.unit.variables[place.variable].ty);
        quote! {
            let __value: #ty = #value;
            __probe.wrote(#node, #name, (&__bt::Show(&__value)).__show());
            #store
        }
    }
}

fn flag_field(id: VariableId) -> Ident {
    format_ident!("is_set{}", id.index())
}

/// A value that can stand in for none, for the types that have no spare bit pattern.
fn zero(ty: &Type) -> Option<TokenStream> {
    match ty {
        Type::Int(_) => Some(quote!(0)),
        Type::F32 | Type::F64 => Some(quote!(0.0)),
        Type::Array(element, length) => zero(element).map(|zero| quote!([#zero; #length])),
        Type::Bool
        | Type::Char
        | Type::Duration
        | Type::String
        | Type::Enum(_)
        | Type::Opaque { .. }
        | Type::DynDebug
        | Type::Unknown => None,
    }
}
