//! A function for each declared member and operator of a Rust type, which both engines call.
//!
//! Each has the span of its declaration. So where the text disagrees with Rust, rustc says so once and there,
//! however often trees use it.

use crate::context::{Context, ident, respan};
use crate::exported::{Key, hidden_key};
use bracetree_compiler::model::{Operation, OperationId, OperationKind, Passed, RustType};
use bracetree_syntax::ast::{Infix, Operator, VariantShape};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};

/// Which of an operation's functions.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Role {
    /// Does it. A field's gives a reference.
    Apply,
    /// Gives a reference by which to change a field.
    Change,
    /// Gives references to a variant's fields, if its argument is that variant.
    Parts,
}

pub fn roles(operation: &Operation) -> &'static [Role] {
    match operation.kind {
        OperationKind::Query => &[],
        OperationKind::Field => &[Role::Apply, Role::Change],
        OperationKind::Variant(_) => &[Role::Apply, Role::Parts],
        OperationKind::Const
        | OperationKind::Function
        | OperationKind::Method
        | OperationKind::Infix(_)
        | OperationKind::Negate
        | OperationKind::Not => &[Role::Apply],
    }
}

/// The key under which a function is exported.
pub fn key(operation: &Operation, role: Role) -> Key {
    let types: Vec<_> = operation
        .owner
        .iter()
        .chain(operation.parameters.iter().map(|passed| &passed.ty))
        .map(Type::to_string)
        .collect();
    hidden_key("op", (types, &operation.name.text, operation.kind, role))
}

impl Context<'_> {
    pub fn operation(&self, id: OperationId, role: Role) -> Ident {
        self.called.borrow_mut().insert(id);
        self.hidden(&format!("{role:?}{id}"))
    }

    /// The queries that are not a set's.
    pub fn own_queries(&self) -> impl Iterator<Item = &Operation> + Clone {
        let is_own =
            |query: &&Operation| query.kind == OperationKind::Query && self.model.is_own(query.name.span);
        self.model.operations.iter().filter(is_own)
    }

    /// A type as a function takes or gives it.
    pub fn passed_ty(&self, passed: &Passed, lifetime: &TokenStream) -> TokenStream {
        let ty = if passed.by_ref && passed.ty == Type::String {
            quote!(::core::primitive::str)
        } else {
            self.ty(&passed.ty)
        };
        if passed.by_ref { quote!(&#lifetime #ty) } else { ty }
    }
}

/// It comes after all that calls the functions.
pub fn expand(cx: &Context<'_>) -> TokenStream {
    // A reused trait's declarations are checked where it is made, and after a mistake their types may be stand-ins.
    let checks_all = cx.model.api.reused.is_none() && !cx.checked.has_errors();
    let is_wanted = |(id, operation): &(OperationId, &Operation)| {
        checks_all && cx.model.is_own(operation.name.span) || cx.called.borrow().contains(id)
    };
    let functions = cx.model.operations.iter().enumerate().filter(is_wanted).flat_map(|(id, operation)| {
        roles(operation).iter().map(move |&role| {
            let name = cx.operation(id, role);
            match cx.model.set_of(operation.name.span) {
                Some(set) => cx
                    .exported(set, &key(operation, role))
                    .map(|path| quote!(use #path as #name;))
                    .unwrap_or_default(),
                None => function(cx, &name, operation, role),
            }
        })
    });
    let closed = cx
        .model
        .rust_types
        .iter()
        .filter(|known| checks_all && known.is_enum && !known.is_open && cx.model.is_own(known.span));
    functions.chain(closed.map(|known| has_no_other_variant(cx, known))).collect()
}

fn function(cx: &Context<'_>, name: &Ident, operation: &Operation, role: Role) -> TokenStream {
    let owner = cx.ty(operation.owner.as_ref().unwrap_or(&Type::Unknown));
    let locals: Vec<_> =
        (0..operation.parameters.len()).map(|position| format_ident!("__{position}")).collect();
    let types: Vec<_> = operation.parameters.iter().map(|passed| cx.passed_ty(passed, &quote!('a))).collect();
    let (member, result) = (member(&operation.name.text), cx.passed_ty(&operation.result, &quote!('a)));
    let declared = |ty: &TokenStream, how: TokenStream| quote!(::bracetree::__private::Declared::<#ty>::#how);
    let fields = || fields(operation);
    let applied = |body| (quote!(#(#locals: #types),*), result.clone(), body);
    // A field is read from the value and not the reference, so that its two functions have the same error.
    let (parameters, result, body) = match (role, operation.kind) {
        (Role::Change, _) => {
            let unique = declared(&result, quote!(unique));
            (quote!(__0: &'a mut #owner), quote!(&'a mut #result), quote!(#unique(&mut (*__0).#member)))
        }
        (Role::Parts, _) => {
            let (fields, shared) = (fields(), types.iter().map(|ty| declared(ty, quote!(shared))));
            let body = quote! {
                if let __Owner::#member { #(#fields: #locals,)* .. } = __of {
                    ::core::option::Option::Some((#(#shared(#locals),)*))
                } else {
                    ::core::option::Option::None
                }
            };
            (quote!(__of: &'a #owner), quote!(::core::option::Option<(#(&'a #types,)*)>), body)
        }
        (_, OperationKind::Field) => {
            let shared = declared(&result, quote!(shared));
            (quote!(__0: &'a #owner), quote!(&'a #result), quote!(#shared(&(*__0).#member)))
        }
        (_, OperationKind::Variant(_)) => {
            let (fields, values) = (fields(), types.iter().map(|ty| declared(ty, quote!(value))));
            applied(quote!(__Owner::#member { #(#fields: #values(#locals)),* }))
        }
        (_, OperationKind::Const) => applied(quote!(__Owner::#member)),
        (_, OperationKind::Method)
            if operation.parameters[0].by_ref && operation.parameters[0].ty == Type::String =>
        {
            applied(quote!(::core::primitive::str::#member(#(#locals),*)))
        }
        (_, OperationKind::Function | OperationKind::Method | OperationKind::Query) => {
            applied(quote!(__Owner::#member(#(#locals),*)))
        }
        (_, OperationKind::Infix(infix)) => applied(operator(infix, &member, &types[1])),
        (_, OperationKind::Negate) => applied(quote!(<__Owner as ::core::ops::Neg>::neg(__0))),
        (_, OperationKind::Not) => applied(quote!(<__Owner as ::core::ops::Not>::not(__0))),
    };
    let (visibility, place) = (&cx.visibility, cx.span(operation.name.span));
    // The types keep their own spans in the signature, where one that does not exist is reported.
    let body = respan(body, place);
    quote! {
        #[doc(hidden)]
        #[inline(always)]
        #[allow(clippy::all, clippy::pedantic, irrefutable_let_patterns, private_interfaces)]
        #visibility fn #name<'a>(#parameters) -> #result { type __Owner = #owner; #body }
    }
}

/// A member's name. A field of a tuple struct has a number.
fn member(name: &str) -> TokenStream {
    name.parse().map_or_else(
        |_| ident(name, Span::call_site()).into_token_stream(),
        |index| Literal::usize_unsuffixed(index).into_token_stream(),
    )
}

/// A variant's fields as they stand in braces, where those of a tuple have numbers.
fn fields(variant: &Operation) -> Vec<TokenStream> {
    let is_named = variant.kind == OperationKind::Variant(VariantShape::Named);
    let field = |(position, field): (usize, &Passed)| {
        member(&if is_named { field.name.clone() } else { position.to_string() })
    };
    variant.parameters.iter().enumerate().map(field).collect()
}

fn operator(infix: Infix, rust_trait: &TokenStream, right: &TokenStream) -> TokenStream {
    let comparison = match infix {
        Infix::Plain(Operator::Equal) => "eq",
        Infix::Plain(Operator::NotEqual) => "ne",
        Infix::Plain(Operator::Less) => "lt",
        Infix::Plain(Operator::LessOrEqual) => "le",
        Infix::Plain(Operator::Greater) => "gt",
        Infix::Plain(Operator::GreaterOrEqual) => "ge",
        Infix::Plain(_) | Infix::Bits(_) => {
            let method = format_ident!("{}", rust_trait.to_string().to_lowercase());
            return quote!(<__Owner as ::core::ops::#rust_trait<#right>>::#method(__0, __1));
        }
    };
    let method = format_ident!("{comparison}");
    quote!(<__Owner as ::core::cmp::#rust_trait>::#method(__0, __1))
}

/// A `match` without `_` may count on this.
fn has_no_other_variant(cx: &Context<'_>, known: &RustType) -> TokenStream {
    let operations = known.operations.iter().map(|&id| &cx.model.operations[id]);
    let variants =
        operations.filter(|operation| matches!(operation.kind, OperationKind::Variant(_))).map(|variant| {
            let name = member(&variant.name.text);
            respan(quote!(__Owner::#name { .. } => {}), cx.span(variant.name.span))
        });
    let (owner, value) = (cx.ty(&known.ty), Ident::new("__value", cx.span(known.span)));
    // rustc suggests the missing arm after the last, which is then at the declaration's last variant.
    let arms = quote_spanned!(value.span()=> match #value { #(#variants)* });
    quote! {
        const _: () = {
            type __Owner = #owner;
            fn __lists_every_variant(#value: __Owner) { #arms }
        };
    }
}
