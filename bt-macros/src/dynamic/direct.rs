//! The functions by which the interpreter does an operation, or takes a value apart, straight from slot to slot.

use super::Dynamic;
use super::operations::is_lent;
use crate::operations::Role;
use bracetree_compiler::model::{Operation, OperationId, OperationKind};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

/// One such function.
pub struct Direct {
    /// The number by which `Host::call` is asked for it.
    pub callee: u32,
    pub name: Ident,
    /// The interpreter's `Direct`.
    pub key: TokenStream,
    body: TokenStream,
}

impl Dynamic<'_> {
    /// They are numbered on from the nodes.
    pub fn directs(&self) -> Vec<Direct> {
        let key = |kind: TokenStream, place: usize| {
            let place = place as u32;
            quote!(#kind(#place))
        };
        let applied =
            (self.operations(|_| true).filter(|(_, operation)| operation.result.ty != Type::String))
                .map(|(id, operation)| (key(quote!(Apply), id), self.direct_apply(id, operation)));
        let unpacked =
            self.operations(|kind| matches!(kind, OperationKind::Variant(_))).map(|(id, variant)| {
                let parts = self.cx.operation(id, Role::Parts).into_token_stream();
                let fields = variant.parameters.iter().map(|field| &field.ty);
                (key(quote!(Unpack), id), self.unpack(&variant.result.ty, &parts, fields))
            });
        let types = if self.cx.checked.has_errors() { Vec::new() } else { self.cx.stored_types() };
        let unwrapped = types.iter().enumerate().filter_map(|(place, ty)| {
            let (held, option) = (self.cx.model.option_of(ty)?, self.cx.ty(ty));
            let parts = quote!(<__dy::Able<Self, #option>>::held);
            Some((key(quote!(Unwrap), place), self.unpack(ty, &parts, [held].into_iter())))
        });
        let direct =
            |((key, body), callee)| Direct { callee, name: format_ident!("__direct{callee}"), key, body };
        applied
            .chain(unpacked)
            .chain(unwrapped)
            .zip(self.cx.model.declarations.len() as u32..)
            .map(direct)
            .collect()
    }

    pub fn direct_functions(&self, directs: &[Direct]) -> Option<TokenStream> {
        let (values, bounds) = (&self.values, self.bounds());
        let functions = directs.iter().map(|Direct { name, body, .. }| quote! {
            #[cfg_attr(not(debug_assertions), inline(always))]
            #[allow(unused_mut)]
            fn #name<__E: #bounds>(mut __slots: __dy::Slots<'_, Self>, __env: &__E) -> __bt::Option<__dy::Outcome> { #body }
        });
        (!directs.is_empty()).then(|| quote!(impl #values { #(#functions)* }))
    }

    fn direct_apply(&self, id: OperationId, operation: &Operation) -> TokenStream {
        let arguments = operation.parameters.iter().enumerate().map(|(port, passed)| {
            let ty = self.cx.ty(&passed.ty);
            let value = quote!(__slots.get::<#ty>(#port)?);
            if is_lent(operation, passed) { value } else { self.copied(&passed.ty, &value) }
        });
        let ty = self.cx.ty(&operation.result.ty);
        let mut result = self.call_of(id, operation, &arguments.collect::<Vec<_>>());
        if operation.result.by_ref || operation.kind == OperationKind::Field {
            result = self.copied(&operation.result.ty, &result);
        }
        // No other is asked for.
        quote! {
            if !<__dy::Able<Self, #ty>>::IS_COPY { return __bt::None; }
            let __result = #result;
            __slots.give::<#ty>(__result)
        }
    }

    /// The function `parts` gives references to the fields of a value, if it has them.
    fn unpack<'t>(
        &self,
        whole: &Type,
        parts: &TokenStream,
        fields: impl Iterator<Item = &'t Type>,
    ) -> TokenStream {
        let (whole, types): (_, Vec<_>) = (self.cx.ty(whole), fields.map(|ty| self.cx.ty(ty)).collect());
        let (ports, locals): (Vec<_>, Vec<_>) =
            (0..types.len()).map(|port| (port, format_ident!("__{port}"))).unzip();
        quote! {
            let __whole = __slots.whole::<#whole>()?;
            let __bt::Some((#(#locals,)*)) = #parts(__whole) else { return __bt::Some(__dy::Outcome::No) };
            #(let #locals = __slots.copy(#ports, || <__dy::Able<Self, #types>>::owned(__dy::Lent::Shared(#locals)));)*
            #(__slots.bind::<#types>(#ports, #locals);)*
            __bt::Some(__dy::Outcome::Wrote)
        }
    }
}
