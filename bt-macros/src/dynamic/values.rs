//! The enum with a variant for each of the host's types, and the table of what each type can do.
//!
//! Two names may be one Rust type, which can implement `Stored` only once. So rustc is asked whether each
//! name is a primitive or an earlier name, and the variant of one that is holds nothing.

use super::Dynamic;
use crate::context::ident;
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use std::collections::HashSet;

pub struct Types<'a> {
    dynamic: &'a Dynamic<'a>,
    /// Every type that can be stored. Enums come first, so that none is taken for an alias.
    all: Vec<Type>,
}

fn is_primitive(ty: &Type) -> bool {
    !matches!(ty, Type::Enum(_) | Type::Array(..) | Type::Opaque { .. })
}

impl Dynamic<'_> {
    pub fn types(&self) -> Types<'_> {
        let model = self.cx.model;
        let enums: Vec<_> = model.enums.iter().map(|known| Type::Enum(known.name.text.clone())).collect();
        let of_nodes = (model.declarations.iter())
            .flat_map(|node| node.ports.iter().map(|port| &port.ty).chain(&node.state).chain(&node.memory));
        let of_trees = model.trees.iter().flat_map(|tree| &tree.variables).map(|variable| &variable.ty);
        let named = enums
            .iter()
            .chain(of_nodes)
            .chain(model.constants.iter().map(|constant| &constant.ty))
            .chain(of_trees.filter(|ty| self.cx.can_name(ty)));
        let mut seen = HashSet::new();
        let all = named
            .flat_map(|ty| std::iter::successors(Some(ty), |ty| ty.element()))
            .filter(|ty| ty.is_known() && **ty != Type::DynDebug && seen.insert(*ty));
        Types { dynamic: self, all: all.cloned().collect() }
    }
}

impl Types<'_> {
    /// The types that have a variant, with their places.
    fn hosted(&self) -> impl Iterator<Item = (usize, &Type)> {
        self.all.iter().enumerate().filter(|(_, ty)| !is_primitive(ty))
    }

    /// What the variant at a place holds.
    fn held(&self, place: usize) -> Ident {
        self.dynamic.cx.hidden(&format!("Type{place}"))
    }

    pub fn definition(&self) -> TokenStream {
        let (cx, values) = (self.dynamic.cx, &self.dynamic.values);
        let (home, picked) = (quote!(::bracetree::__private::dynamic), cx.hidden("Picked"));
        let aliases = self.hosted().map(|(place, ty)| {
            let (held, rust) = (self.held(place), cx.ty(ty));
            if let Type::Enum(_) = ty {
                return quote!(type #held = #rust;);
            }
            let earlier =
                self.hosted().take_while(|(other, _)| *other < place).map(|(_, other)| cx.ty(other));
            let is_alias = quote!({
                use #home::{self as __dy, Distinct as _};
                false #(| <__dy::Pair<#rust, #earlier>>::SAME)* | <__dy::Is<#rust>>::SAME
            });
            quote!(type #held = <#home::Pick<#rust, #place, #is_alias> as #picked>::Type;)
        });
        let (variants, held): (Vec<_>, Vec<_>) =
            self.hosted().map(|(place, _)| (variant(place), self.held(place))).unzip();
        let visibility = &cx.visibility;
        quote! {
            #[doc(hidden)]
            #visibility trait #picked { type Type; }
            impl<__T, const __N: ::core::primitive::usize> #picked for #home::Pick<__T, __N, false> { type Type = __T; }
            impl<__T, const __N: ::core::primitive::usize> #picked for #home::Pick<__T, __N, true> { type Type = #home::Duplicate<__N>; }
            #(#[allow(unused_imports)] #aliases)*
            #[doc(hidden)]
            #[allow(private_interfaces)]
            #visibility enum #values { #(#variants(#held)),* }

            // The lifetime makes these bounds conditions, where they would otherwise be errors.
            impl ::core::clone::Clone for #values where #(for<'__a> #held: ::core::clone::Clone),* {
                fn clone(&self) -> Self {
                    match *self { #(Self::#variants(ref __value) => Self::#variants(::core::clone::Clone::clone(__value))),* }
                }
            }
        }
    }

    pub fn implementations(&self) -> TokenStream {
        let (cx, values) = (self.dynamic.cx, &self.dynamic.values);
        let stored = self.hosted().map(|(place, ty)| self.stored(place, ty));
        let infos = self.all.iter().map(|ty| self.info(ty));
        let constants = cx.model.constants.iter().enumerate().filter(|(_, constant)| constant.ty.is_known());
        let constants = constants.map(|(index, constant)| {
            let (ty, value) = (cx.ty(&constant.ty), cx.owned_constant(index));
            quote!(#index => <#ty as __dy::Stored<Self>>::into_slot(#value))
        });
        quote! {
            #(#stored)*
            impl __dy::Values for #values {
                const TYPES: &'static [__dy::TypeInfo<Self>] = &[#(#infos),*];

                fn constant(__index: ::core::primitive::usize) -> __dy::Slot<Self> {
                    match __index { #(#constants,)* _ => __dy::Slot::UNSET }
                }
            }
        }
    }

    /// A type without `serde`'s traits is an error only when a tree that holds one is saved.
    pub fn saving(&self) -> TokenStream {
        let (cx, values) = (self.dynamic.cx, &self.dynamic.values);
        let (numbers, types): (Vec<u32>, Vec<_>) = (0..).zip(self.all.iter().map(|ty| cx.ty(ty))).unzip();
        crate::snapshot::gated(&quote! {
            use {::bracetree::snapshot::engine as __engine, __dy::Unsaved as _};
            impl __dy::Saves for #values {
                fn save(__ty: ::core::primitive::u32, __slot: &__dy::Slot<Self>, __key: __engine::Key<'_>, __walker: &mut impl __engine::Walker) {
                    match __ty {
                        #(#numbers => <__dy::Able<Self, #types>>::save(<#types as __dy::Stored<Self>>::get(__slot), __key, __walker),)*
                        _ => {}
                    }
                }
                fn restore(
                    __ty: ::core::primitive::u32, __slot: &mut __dy::Slot<Self>, __key: __engine::Key<'_>,
                    __is_optional: ::core::primitive::bool, __walker: &mut impl __engine::WalkerMut,
                ) {
                    match __ty { #(#numbers => <__dy::Able<Self, #types>>::restore(__slot, __key, __is_optional, __walker),)* _ => {} }
                }
            }
        })
    }

    fn stored(&self, place: usize, ty: &Type) -> TokenStream {
        let (values, held, variant, text) =
            (&self.dynamic.values, self.held(place), variant(place), ty.to_string());
        let slot = quote!(__dy::Slot<#values>);
        let unwrap = quote!(match __slot { __dy::Slot::Host(#values::#variant(__value)) => __bt::Some(__value), _ => __bt::None });
        let known =
            self.dynamic.cx.model.enums.iter().find(|known| *ty == Type::Enum(known.name.text.clone()));
        let literal = known.map(|known| {
            let variants = known.variants.iter().map(|variant| ident(&variant.name.text, Span::call_site()));
            quote! {
                #[inline]
                fn literal(__plain: &__dy::Plain) -> ::core::option::Option<&Self> {
                    __dy::variant(__plain, &[#(Self::#variants),*])
                }
            }
        });
        quote! {
            impl __dy::Stored<#values> for #held {
                const NAME: &'static ::core::primitive::str = #text;
                #literal
                #[inline]
                fn get(__slot: &#slot) -> ::core::option::Option<&Self> { #unwrap }
                #[inline]
                fn get_mut(__slot: &mut #slot) -> ::core::option::Option<&mut Self> { #unwrap }
                #[inline]
                fn from_slot(__slot: #slot) -> ::core::option::Option<Self> { #unwrap }
                #[inline]
                fn into_slot(self) -> #slot { __dy::Slot::Host(#values::#variant(self)) }
            }
        }
    }

    fn info(&self, ty: &Type) -> TokenStream {
        let (cx, text) = (self.dynamic.cx, ty.to_string());
        let rust = cx.ty(ty);
        let (able, stored) = (quote!(<__dy::Able<Self, #rust>>), quote!(<#rust as __dy::Stored<Self>>));
        let literal = self.literal(ty).filter(|_| !is_primitive(ty));
        let literal = literal.map(|literal| quote!(__bt::Some(|__plain| (#literal).map(#stored::into_slot))));
        let count = match ty {
            Type::Enum(_) => Some(quote!(*__value as ::core::primitive::usize)),
            _ => ty.element().map(|_| quote!(__value.len())),
        };
        let count =
            count.map(|count| quote!(__bt::Some(|__slot| #stored::get(__slot).map(|__value| #count))));
        let element = ty.element().map(|element| cx.ty(element));
        let element = element.map(|element| quote!(<__dy::Able<Self, (#rust, #element)>>::ELEMENT));
        let [literal, count, element] =
            [literal, count, element].map(|ability| ability.unwrap_or(quote!(__bt::None)));
        quote! {
            __dy::TypeInfo {
                text: #text, name: #stored::NAME,
                clone: #able::CLONE, show: #able::SHOW, equal: #able::EQUAL, default: #able::DEFAULT,
                literal: #literal, count: #count, element: #element,
            }
        }
    }

    /// An `Option` of the value of the literal `__plain`, if the type has literals.
    fn literal(&self, ty: &Type) -> Option<TokenStream> {
        let rust = self.dynamic.cx.ty(ty);
        match ty {
            Type::Opaque { .. } => None,
            Type::Array(element, _) => {
                self.literal(element).map(|element| quote!(__dy::array(__plain, |__plain| #element)))
            }
            _ => Some(quote!(<#rust as __dy::Stored<Self>>::literal(__plain).cloned())),
        }
    }
}

fn variant(place: usize) -> Ident {
    format_ident!("Type{place}")
}
