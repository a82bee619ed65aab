//! The expressions that use Rust's own types and functions, and the language's methods, as Rust.

use super::fault::Fault;
use super::layout::UnitCode;
use crate::context::{ident, relocate};
use crate::operations::Role;
use bracetree_compiler::ir::{Applied, Expr, ExprKind, Place};
use bracetree_compiler::model::{Intrinsic, OperationId, OperationKind};
use bracetree_syntax::ast::{BitOperator, Infix, Operator};
use bracetree_syntax::source;
use bracetree_syntax::types::Type;
use proc_macro2::{Literal, Span, TokenStream};
use quote::quote;

/// How the code of an expression has its value.
pub enum Form {
    View(TokenStream),
    /// A `&T`.
    Reference(TokenStream),
    Owned(TokenStream),
}

impl Form {
    pub fn view(self, ty: &Type) -> TokenStream {
        match self {
            Form::View(view) => view,
            Form::Reference(reference) if ty.is_scalar() => quote!((*#reference)),
            Form::Reference(reference) if *ty == Type::String => quote!((&**#reference)),
            Form::Reference(reference) => reference,
            Form::Owned(value) if ty.is_scalar() => value,
            Form::Owned(value) if *ty == Type::String => quote!((&*#value)),
            Form::Owned(value) => quote!((&#value)),
        }
    }
}

impl UnitCode<'_> {
    pub fn applied(&self, Applied { id, operation, operands, .. }: &Applied<'_>, fault: &Fault) -> Form {
        let (cx, is_query) = (self.code.cx, operation.kind == OperationKind::Query);
        let arguments =
            operands.iter().zip(&operation.parameters).map(|(operand, passed)| match passed.by_ref {
                true if operand.ty.is_scalar() && !is_query => {
                    let value = self.view(operand, fault);
                    quote!(&#value)
                }
                false if !is_query => self.owned(operand, fault),
                _ => self.view(operand, fault),
            });
        let call = if is_query {
            let (api, method) =
                (cx.trait_of(operation.name.span), ident(&operation.method_name(), Span::call_site()));
            quote!(<__E as #api>::#method(&*__env #(, #arguments)*))
        } else {
            let function = cx.operation(*id, Role::Apply);
            quote!(#function(#(#arguments),*))
        };
        match operation.result.by_ref {
            true if operation.result.ty == Type::String => Form::View(call),
            false if operation.kind != OperationKind::Field => Form::Owned(call),
            _ => Form::Reference(call),
        }
    }

    pub fn intrinsic(&self, intrinsic: Intrinsic, operands: &[Expr<'_>], ty: &Type, fault: &Fault) -> Form {
        let (cx, view) = (self.code.cx, |at: usize| self.view(&operands[at], fault));
        let call = |function: TokenStream| {
            let operands = (0..operands.len()).map(view);
            quote!(__bt::arithmetic::#function(#(#operands),*))
        };
        let on = |function: TokenStream| {
            let operand = view(0);
            quote!(#function(#operand))
        };
        Form::Owned(match intrinsic {
            Intrinsic::Len => on(quote!(<[_]>::len)),
            Intrinsic::IsEmpty => on(quote!(<[_]>::is_empty)),
            Intrinsic::IsSome => on(quote!(__bt::Option::is_some)),
            Intrinsic::IsSet => {
                let value = self.optional(&operands[0], fault);
                quote!(__bt::Option::is_some(&#value))
            }
            Intrinsic::Contains => {
                let (list, wanted, element) = (
                    on(quote!(<[_]>::iter)),
                    view(1),
                    Form::Reference(quote!(__element)).view(operands[1].ty),
                );
                quote!((match (#list, #wanted) { (mut __list, __wanted) => ::core::iter::Iterator::any(&mut __list, |__element| #element == __wanted) }))
            }
            Intrinsic::Index => return Form::Reference(fault.checked(&call(quote!(element)))),
            Intrinsic::Abs => fault.checked(&call(quote!(Number::absolute))),
            Intrinsic::Min => call(quote!(Number::least)),
            Intrinsic::Max => call(quote!(Number::greatest)),
            Intrinsic::Clamp => fault.checked(&call(quote!(Number::clamped))),
            Intrinsic::Cast => {
                let (value, ty) = (view(0), cx.ty(ty));
                quote!((#value as #ty))
            }
            Intrinsic::Bits(operator @ (BitOperator::ShiftLeft | BitOperator::ShiftRight)) => {
                let shift =
                    if operator == BitOperator::ShiftLeft { quote!(shift_left) } else { quote!(shift_right) };
                let (value, places) = (view(0), self.count(&operands[1], fault));
                fault.checked(&quote!(__bt::arithmetic::Integer::#shift(#value, #places)))
            }
            Intrinsic::Bits(operator @ (BitOperator::Or | BitOperator::Xor | BitOperator::And)) => {
                let (left, symbol, right) = (
                    view(0),
                    Infix::Bits(operator).symbol().parse::<TokenStream>().unwrap_or_default(),
                    view(1),
                );
                quote!((#left #symbol #right))
            }
            Intrinsic::BitNot => on(quote!(::core::ops::Not::not)),
            Intrinsic::Join => {
                let (left, right) = (view(0), view(1));
                quote!(<[&::core::primitive::str]>::concat::<::core::primitive::str>(&[#left, #right]))
            }
            Intrinsic::Scale(operator) => {
                let scale = if operator == Operator::Multiply { quote!(stretch) } else { quote!(shrink) };
                let (time, factor) = (view(0), self.rating(&operands[1], fault));
                fault.checked(&quote!(__bt::arithmetic::#scale(#time, #factor)))
            }
            Intrinsic::Some => {
                let value = self.owned(&operands[0], fault);
                quote!(::core::option::Option::Some(#value))
            }
            Intrinsic::None => {
                let ty = cx.ty(ty);
                quote!(<#ty>::None)
            }
        })
    }

    /// An `Option` of a tuple of references to the fields of a variant.
    pub fn parts(&self, variant: OperationId, of: &Expr<'_>, fault: &Fault) -> TokenStream {
        let (function, of) = (self.code.cx.operation(variant, Role::Parts), self.view(of, fault));
        quote!(#function(#of))
    }

    /// A field of a variant, or the value in an `Option`, that a condition has found to be there.
    pub fn part(&self, variant: Option<OperationId>, field: usize, of: &Expr<'_>, fault: &Fault) -> Form {
        let (option, field) = match variant {
            Some(variant) => (self.parts(variant, of, fault), Some(Literal::usize_unsuffixed(field))),
            None => {
                let of = self.view(of, fault);
                (quote!(__bt::Option::as_ref(#of)), None)
            }
        };
        let (found, field) =
            (fault.checked(&quote!(__bt::Option::ok_or(#option, __bt::Cause::NoElement))), field.into_iter());
        Form::Reference(quote!(#found #(.#field)*))
    }

    /// A copy of what a view shows, for which rustc blames `place` if the type is not `Clone`.
    pub fn copied(&self, ty: &Type, view: &TokenStream, place: Option<Place<'_>>) -> TokenStream {
        self.copied_at(ty, view, place.map(|place| place.span))
    }

    pub fn copied_at(&self, ty: &Type, view: &TokenStream, place: Option<source::Span>) -> TokenStream {
        let cx = self.code.cx;
        if ty.is_scalar() || *ty == Type::String {
            return cx.owned(ty, view);
        }
        let (ty, span) = (cx.ty(ty), place.map_or_else(Span::call_site, |place| cx.span(place)));
        // The type keeps its own names' hygiene, so only its place changes.
        let function = relocate(quote!(<#ty as ::bracetree::__private::Copied>::copied), span);
        quote!(#function(#view))
    }

    /// A `&mut` to a chain of fields, or to a variable, given one to the variable.
    pub fn field_of(&self, chain: &Expr<'_>, root: &TokenStream) -> TokenStream {
        let ExprKind::Apply(field) = &chain.kind else { return root.clone() };
        let (function, of) =
            (self.code.cx.operation(field.id, Role::Change), self.field_of(&field.operands[0], root));
        quote!(#function(#of))
    }

    /// A statement that tells the probe of the value that a variable has, if it has one.
    pub fn tell_of(&self, node: u32, place: Place<'_>) -> TokenStream {
        let (name, shared) = (place.name, self.reference(place.variable, &quote!()));
        quote!(if let __bt::Some(__value) = #shared { __probe.wrote(#node, #name, (&__bt::Show(__value)).__show()); })
    }

    /// Statements that give a field a value, and tell the probe of the whole variable.
    pub fn write_field(
        &self,
        node: u32,
        field: &Expr<'_>,
        value: &TokenStream,
        fault: &Fault,
    ) -> TokenStream {
        let Some(place) = field.lender() else { return TokenStream::new() };
        let root = fault.required(place, &self.reference(place.variable, &quote!(mut)));
        let (field, tell) = (self.field_of(field, &root), self.tell_of(node, place));
        quote!(let __value = #value; *#field = __value; #tell)
    }
}
