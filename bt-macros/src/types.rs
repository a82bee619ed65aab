//! Types, literals and constants as Rust.
//!
//! A value has three forms. It is *owned* where it is stored. Its *view* is what an input gets: a scalar
//! itself, a `&str` for a `String`, and otherwise a reference.

use crate::context::{Context, ident};
use crate::exported::hidden_key;
use bracetree_compiler::model::{Constant, unqualified};
use bracetree_syntax::types::{Type, Value};
use proc_macro2::{Literal, Span, TokenStream};
use quote::{ToTokens, quote};

impl Context<'_> {
    pub fn ty(&self, ty: &Type) -> TokenStream {
        match ty {
            Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Char => {
                let name = ident(&ty.to_string(), Span::call_site());
                quote!(::core::primitive::#name)
            }
            Type::Duration => quote!(::core::time::Duration),
            Type::String => {
                let alloc = self.alloc();
                quote!(#alloc::string::String)
            }
            Type::Array(element, length) => {
                let (element, length) = (self.ty(element), Literal::usize_unsuffixed(*length));
                quote!([#element; #length])
            }
            Type::Opaque { text, .. } => {
                match (self.aliases(text).next(), self.model.written_types.get(ty)) {
                    (Some((_, alias)), _) => alias,
                    (None, Some(&place)) => self.with_set_types(self.written(place)),
                    (None, None) => self.ty(&Type::Unknown),
                }
            }
            Type::DynDebug => quote!(dyn ::core::fmt::Debug),
            Type::Enum(name) => match self.model.enums.iter().find(|known| known.name.text == *name) {
                Some(known) => self.enum_ty(known),
                None => self.ty(&Type::Unknown),
            },
            Type::Unknown => self.hidden("Unknown").into_token_stream(),
        }
    }

    /// Every type that the call names and that can be stored. Enums come first.
    pub fn stored_types(&self) -> Vec<Type> {
        let model = self.model;
        let enums: Vec<_> = model.enums.iter().map(|known| Type::Enum(known.name.text.clone())).collect();
        let of_nodes = (model.declarations.iter())
            .flat_map(|node| node.ports.iter().map(|port| &port.ty).chain(&node.state).chain(&node.memory));
        let of_trees = model.trees.iter().flat_map(|tree| &tree.variables).map(|variable| &variable.ty);
        let of_operations = (model.operations.iter())
            .flat_map(|operation| operation.parameters.iter().chain([&operation.result]))
            .map(|passed| &passed.ty)
            .chain(model.rust_types.iter().map(|known| &known.ty));
        let named = enums
            .iter()
            .chain(of_nodes)
            .chain(model.constants.iter().map(|constant| &constant.ty))
            .chain(of_operations)
            .chain(of_trees.filter(|ty| self.can_name(ty)));
        let mut seen = std::collections::HashSet::new();
        let all = named
            .flat_map(|ty| self.with_inner_types(ty))
            .filter(|ty| ty.is_known() && **ty != Type::DynDebug && seen.insert(*ty));
        all.cloned().collect()
    }

    /// A type, and then the element of each list and the value of each `Option` inside it.
    pub fn with_inner_types<'t>(&'t self, ty: &'t Type) -> impl Iterator<Item = &'t Type> {
        std::iter::successors(Some(ty), |ty| ty.element().or_else(|| self.model.option_of(ty)))
    }

    /// The type of a view, whose reference has `lifetime` if that is not empty.
    pub fn view_ty(&self, ty: &Type, lifetime: &TokenStream) -> TokenStream {
        let owned = if *ty == Type::String { quote!(::core::primitive::str) } else { self.ty(ty) };
        if ty.is_scalar() { owned } else { quote!(&#lifetime #owned) }
    }

    pub fn owned_literal(&self, value: &Value, ty: &Type) -> TokenStream {
        match (value, ty.element()) {
            (Value::Array(values), Some(element)) => {
                let values = values.iter().map(|value| self.owned_literal(value, element));
                let (array, list) = (quote!([#(#values),*]), self.ty(ty));
                if ty.is_vec() {
                    quote!(<#list as ::core::iter::FromIterator<_>>::from_iter(#array))
                } else {
                    array
                }
            }
            _ => self.owned(ty, &self.literal(value, ty)),
        }
    }

    /// The view of a literal.
    pub fn literal(&self, value: &Value, ty: &Type) -> TokenStream {
        let number = |text: String| text.parse().unwrap_or_default();
        match value {
            Value::F32(value) => number(format!("({value:?}f32)")),
            Value::Bool(value) => quote!(#value),
            Value::Signed(value) if *value < 0 => number(format!("({value}{ty})")),
            Value::Float(value) if value.is_sign_negative() => number(format!("({value:?}{ty})")),
            Value::Signed(_) | Value::Unsigned(_) | Value::Float(_) => number(format!("{value}{ty}")),
            Value::Duration(time) => {
                let (seconds, nanoseconds) = (time.as_secs(), time.subsec_nanos());
                quote!(::core::time::Duration::new(#seconds, #nanoseconds))
            }
            Value::String(text) => quote!(#text),
            Value::Variant(variant) => {
                let (of, name) = (self.ty(ty), ident(&variant.name, Span::call_site()));
                quote!(#of::#name)
            }
            Value::Array(_) => {
                let (array, ty) = (self.owned_literal(value, ty), self.ty(ty));
                quote!((&#array as &#ty))
            }
        }
    }

    /// A copy, to be stored, of what a view shows.
    pub fn owned(&self, ty: &Type, view: &TokenStream) -> TokenStream {
        let owned = self.ty(ty);
        match ty {
            _ if ty.is_scalar() => view.clone(),
            Type::String => quote!(<#owned as ::core::convert::From<&::core::primitive::str>>::from(#view)),
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::Enum(_)
            | Type::Array(..)
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => quote!(<#owned as ::core::clone::Clone>::clone(#view)),
        }
    }

    /// The hidden copy of a constant, which has been checked against its declared type once.
    pub fn checked_constant(&self, index: usize) -> TokenStream {
        self.hidden(&format!("Const{index}")).into_token_stream()
    }

    /// The view of a constant.
    pub fn constant(&self, index: usize) -> TokenStream {
        let (name, ty) = (self.checked_constant(index), &self.model.constants[index].ty);
        if ty.is_scalar() || *ty == Type::String { name } else { quote!((&#name)) }
    }

    pub fn owned_constant(&self, index: usize) -> TokenStream {
        let name = self.checked_constant(index);
        if self.model.constants[index].ty == Type::String { self.owned(&Type::String, &name) } else { name }
    }

    /// The type that a constant has in Rust.
    pub fn constant_ty(&self, index: usize) -> TokenStream {
        let ty = &self.model.constants[index].ty;
        if *ty == Type::String { self.view_ty(ty, &quote!()) } else { self.ty(ty) }
    }

    /// The constants whose values are Rust's, with their places. Lowering has filled in the others.
    pub fn rust_constants(&self) -> impl Iterator<Item = (usize, &Constant)> {
        self.model.constants.iter().enumerate().filter(|(_, constant)| constant.value.is_none())
    }

    pub fn constants(&self) -> TokenStream {
        let constants = self.rust_constants().map(|(index, constant)| {
            let (copy, name) = (self.checked_constant(index), &constant.name);
            if let Some(set) = self.model.set_of(name.span) {
                let original = self.in_set(set, &hidden_key("const", unqualified(&name.text)));
                return quote!(use #original as #copy;);
            }
            let (ty, original) = (self.constant_ty(index), ident(&name.text, self.ends(name.span)[0]));
            quote!(const #copy: #ty = #original;)
        });
        constants.collect()
    }
}
