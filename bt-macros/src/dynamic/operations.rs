//! The `match`es by which the interpreter reaches the declared operations and queries.

use super::Dynamic;
use crate::context::ident;
use crate::operations::Role;
use bracetree_compiler::model::{Operation, OperationId, OperationKind, Passed};
use bracetree_syntax::types::Type;
use proc_macro2::{Literal, Span, TokenStream};
use quote::{format_ident, quote};

impl Dynamic<'_> {
    pub(super) fn operations(
        &self,
        wanted: impl Fn(OperationKind) -> bool,
    ) -> impl Iterator<Item = (OperationId, &Operation)> {
        // The mistakes are reported, and these would only echo them.
        let all = if self.cx.checked.has_errors() { &[] } else { &self.cx.model.operations[..] };
        all.iter().enumerate().filter(move |(_, operation)| wanted(operation.kind))
    }

    /// The methods of `Values` for all but the queries.
    pub fn value_operations(&self) -> TokenStream {
        if self.cx.model.operations.is_empty() {
            return TokenStream::new();
        }
        let applications = self.operations(|kind| kind != OperationKind::Query).map(|(id, operation)| {
            let body = if operation.kind == OperationKind::Field {
                self.field(id, operation)
            } else {
                self.application(id, operation)
            };
            let id = id as u32;
            quote!(#id => __dy::in_own_frame(|| { #body }),)
        });
        let parts = self.operations(|kind| matches!(kind, OperationKind::Variant(_))).map(|(id, variant)| {
            let (function, owner, id) = (self.cx.operation(id, Role::Parts), self.stored(&variant.result.ty), id as u32);
            let fields = variant.parameters.iter().enumerate().map(|(field, passed)| {
                let (stored, index) = (self.stored(&passed.ty), Literal::usize_unsuffixed(field));
                quote!(__bt::Some(#field) => __bt::Some(#stored::lend(__dy::Lent::Shared(#function(__of.shared()?)?.#index))))
            });
            quote!(#id => {
                let __of = #owner::regain(__of)?;
                match __field { #(#fields,)* _ => #function(&*__of).map(|_| __dy::Val::Str("")) }
            })
        });
        quote! {
            fn apply<'a>(__operation: ::core::primitive::u32, __next: __dy::Operands<'_, 'a, Self>) -> __bt::Option<__dy::Val<'a, Self>> {
                match __operation { #(#applications)* _ => __bt::None }
            }

            fn part<'a>(__variant: ::core::primitive::u32, __field: __bt::Option<::core::primitive::usize>, __of: __dy::Val<'a, Self>)
                -> __bt::Option<__dy::Val<'a, Self>>
            {
                match __variant { #(#parts)* _ => __bt::None }
            }
        }
    }

    /// The method of `Host` for the queries, if there are any.
    pub fn queries(&self) -> Option<TokenStream> {
        let arms: Vec<_> = (self.operations(|kind| kind == OperationKind::Query))
            .map(|(id, query)| {
                let (body, id) = (self.application(id, query), id as u32);
                quote!(#id => __dy::in_own_frame(|| { #body }),)
            })
            .collect();
        (!arms.is_empty()).then(|| quote! {
            fn ask<'a>(__operation: ::core::primitive::u32, __next: __dy::Operands<'_, 'a, Self>, __env: &'a __E) -> __bt::Option<__dy::Val<'a, Self>> {
                match __operation { #(#arms)* _ => <Self as __dy::Values>::apply(__operation, __next) }
            }
        })
    }

    fn stored(&self, ty: &Type) -> TokenStream {
        let ty = self.cx.ty(ty);
        quote!(<#ty as __dy::Stored<Self>>)
    }

    /// The value in a `Lent`, moved or cloned.
    fn owned(&self, ty: &Type, lent: &TokenStream) -> TokenStream {
        let ty = self.cx.ty(ty);
        quote!(<__dy::Able<Self, #ty>>::owned(#lent)?)
    }

    /// The same for a reference.
    pub(super) fn copied(&self, ty: &Type, reference: &TokenStream) -> TokenStream {
        self.owned(ty, &quote!(__dy::Lent::Shared(#reference)))
    }

    /// The call that does an operation. A query takes the environment first.
    pub(super) fn call_of(
        &self,
        id: OperationId,
        operation: &Operation,
        arguments: &[TokenStream],
    ) -> TokenStream {
        if operation.kind != OperationKind::Query {
            let function = self.cx.operation(id, Role::Apply);
            return quote!(#function(#(#arguments),*));
        }
        let (api, method) =
            (self.cx.trait_of(operation.name.span), ident(&operation.method_name(), Span::call_site()));
        quote!(<__E as #api>::#method(__env, #(#arguments),*))
    }

    fn field(&self, id: OperationId, field: &Operation) -> TokenStream {
        let [read, change] = [Role::Apply, Role::Change].map(|role| self.cx.operation(id, role));
        let (owner, result) = (self.stored(&field.parameters[0].ty), self.stored(&field.result.ty));
        let copy = self.copied(&field.result.ty, &quote!(#read(&__of)));
        quote! {
            __bt::Some(#result::lend(match #owner::regain(__next()?)? {
                __dy::Lent::Shared(__of) => __dy::Lent::Shared(#read(__of)),
                __dy::Lent::Unique(__of) => __dy::Lent::Unique(#change(__of)),
                __dy::Lent::Own(__of) => __dy::Lent::Own(#copy),
            }))
        }
    }

    fn application(&self, id: OperationId, operation: &Operation) -> TokenStream {
        let (mut reads, mut arguments, mut lent) = (TokenStream::new(), Vec::new(), Vec::new());
        for (position, passed) in operation.parameters.iter().enumerate() {
            let (local, stored) = (format_ident!("__{position}"), self.stored(&passed.ty));
            let (read, argument) = match is_lent(operation, passed) {
                true if passed.ty == Type::String => (quote!(__next()?), quote!(#local.text()?)),
                true => (quote!(#stored::regain(__next()?)?), quote!(&*#local)),
                false => (self.owned(&passed.ty, &quote!(#stored::regain(__next()?)?)), quote!(#local)),
            };
            reads.extend(quote!(let #local = #read;));
            arguments.push(argument);
            lent.extend(is_lent(operation, passed).then_some((local, passed.ty == Type::String)));
        }
        let (result, call) = (&operation.result, self.call_of(id, operation, &arguments));
        let stored = self.stored(&result.ty);
        if !result.by_ref {
            return quote!(#reads __bt::Some(#stored::lend(__dy::Lent::Own(#call))));
        }
        let (shared, copy) = if result.ty == Type::String {
            (quote!(__dy::Val::Str(#call)), self.cx.owned(&Type::String, &call))
        } else {
            (quote!(#stored::lend(__dy::Lent::Shared(#call))), self.copied(&result.ty, &call))
        };
        // The result may borrow from an argument, so it is copied unless they all outlast this call.
        let (locals, texts): (Vec<_>, Vec<_>) = lent.into_iter().unzip();
        let outlast = (!texts.contains(&true)).then(|| {
            quote!(if let (#(&__dy::Lent::Shared(#locals),)*) = (#(&#locals,)*) { return __bt::Some(#shared); })
        });
        quote!(#reads #outlast __bt::Some(#stored::lend(__dy::Lent::Own(#copy))))
    }
}

/// Whether an operation takes a reference there. A query takes its arguments as input ports do.
pub(super) fn is_lent(operation: &Operation, passed: &Passed) -> bool {
    if operation.kind == OperationKind::Query {
        return !passed.ty.is_scalar();
    }
    passed.by_ref || operation.kind == OperationKind::Field
}
