//! The enum with a variant for each of the host's types, and the table of what each type can do.
//!
//! Two names may be one Rust type, which can implement `Stored` only once. So rustc is asked whether each
//! name is a primitive or an earlier name, and the variant of one that is holds nothing.

use super::Dynamic;
use super::direct::Direct;
use crate::context::ident;
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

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
        Types { dynamic: self, all: self.cx.stored_types() }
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

    /// The name of the enum of the values that an expression lends or has made.
    fn lent_name(&self) -> Ident {
        self.dynamic.cx.hidden("Lent")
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
        let (visibility, lent) = (&cx.visibility, self.lent_name());
        let rooms: Vec<_> = held.iter().map(|held| {
            quote!(<#home::IsLarge<{ ::core::mem::size_of::<#held>() > #home::LARGEST_INLINE }> as #home::Rooms>::For<#held>)
        }).collect();
        quote! {
            #[doc(hidden)]
            #visibility trait #picked { type Type; }
            impl<__T, const __N: ::core::primitive::usize> #picked for #home::Pick<__T, __N, false> { type Type = __T; }
            impl<__T, const __N: ::core::primitive::usize> #picked for #home::Pick<__T, __N, true> { type Type = #home::Duplicate<__N>; }
            #(#[allow(unused_imports)] #aliases)*
            #[doc(hidden)]
            #[allow(private_interfaces)]
            #visibility enum #values { #(#variants(#rooms)),* }
            #[doc(hidden)]
            #[allow(private_interfaces)]
            #visibility enum #lent<'a> { #(#variants(#home::Lent<'a, #held>),)* Never(#home::Lent<'a, #home::NoValues>) }

            // The lifetime makes these bounds conditions, where they would otherwise be errors.
            impl ::core::clone::Clone for #values where #(for<'__a> #rooms: ::core::clone::Clone),* {
                fn clone(&self) -> Self {
                    match *self { #(Self::#variants(ref __value) => Self::#variants(::core::clone::Clone::clone(__value))),* }
                }
            }
        }
    }

    pub fn implementations(&self, directs: &[Direct]) -> TokenStream {
        let (cx, values) = (self.dynamic.cx, &self.dynamic.values);
        let stored = self.hosted().map(|(place, ty)| self.stored(place, ty));
        let infos = self.all.iter().map(|ty| self.info(ty));
        let constants = cx.rust_constants().filter(|(_, constant)| constant.ty.is_known());
        let constants = constants.map(|(index, constant)| {
            let (ty, value) = (cx.ty(&constant.ty), cx.owned_constant(index));
            quote!(#index => <#ty as __dy::Stored<Self>>::into_slot(#value))
        });
        let directs = directs.iter().map(|Direct { key, callee, .. }| quote!((__dy::Direct::#key, #callee)));
        let (lent, operations) = (self.lent_name(), self.dynamic.value_operations());
        let (variants, held): (Vec<_>, Vec<_>) =
            self.hosted().map(|(place, _)| (variant(place), self.held(place))).unzip();
        quote! {
            #(#stored)*
            impl __dy::Values for #values {
                const TYPES: &'static [__dy::TypeInfo<Self>] = &[#(#infos),*];
                const DIRECT: &'static [(__dy::Direct, ::core::primitive::u32)] = &[#(#directs),*];

                type Lent<'a> = #lent<'a>;

                fn share<'s, 'a>(__value: &'s Self::Lent<'a>) -> Self::Lent<'s> {
                    match __value {
                        #(#lent::#variants(__value) => #lent::#variants(__dy::Lent::Shared(&**__value)),)*
                        #lent::Never(__value) => match **__value {},
                    }
                }

                #[inline]
                fn is_vacant(&self) -> ::core::primitive::bool {
                    match *self { #(Self::#variants(ref __room) => __dy::Room::<#held>::get(__room).is_none()),* }
                }

                #[inline]
                fn vacate(&mut self) -> ::core::primitive::bool {
                    match *self { #(Self::#variants(ref mut __room) => __dy::Room::<#held>::apart(__room).map(__bt::Option::take).is_some()),* }
                }

                #operations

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
        let declared = crate::snapshot::declared::implement(cx, values);
        crate::snapshot::gated(&quote! {
            use {::bracetree::snapshot::engine as __engine, __dy::Unsaved as _};
            #declared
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
        let [get, get_mut, from_slot, apart] = [quote!(get), quote!(get_mut), quote!(into_value), quote!(apart)].map(|how| {
            quote!(match __slot { __dy::Slot::Host(#values::#variant(__room)) => __dy::Room::<Self>::#how(__room), _ => __bt::None })
        });
        let holding = |value| quote!(__dy::Room::<Self>::holding(#value).map_or(__dy::Slot::UNSET, |__room| __dy::Slot::Host(#values::#variant(__room))));
        let (into_slot, empty_room, lent) =
            (holding(quote!(__bt::Some(self))), holding(quote!(__bt::None)), self.lent_name());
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
        // An expression computes with a declared enum as with a number, and only a field of that type is lent.
        let (as_scalar, from_scalar) = known.map(|_| (
            quote!(if !::core::matches!(__value, __dy::Lent::Unique(_)) { return __dy::Val::Scalar(__dy::Scalar::Variant { of: 0, index: *__value as ::core::primitive::u32 }); }),
            quote!(__dy::Val::Scalar(__scalar) => <Self as __dy::Stored<#values>>::literal(&__dy::Plain::Scalar(__scalar)).map(|__value| __dy::Lent::Own(*__value)),),
        )).unzip();
        quote! {
            impl __dy::Stored<#values> for #held {
                const IS_APART: ::core::primitive::bool = ::core::mem::size_of::<Self>() > __dy::LARGEST_INLINE;
                const NAME: &'static ::core::primitive::str = #text;
                #literal
                #[inline]
                fn get(__slot: &#slot) -> ::core::option::Option<&Self> { #get }
                #[inline]
                fn get_mut(__slot: &mut #slot) -> ::core::option::Option<&mut Self> { #get_mut }
                #[inline]
                fn from_slot(__slot: #slot) -> ::core::option::Option<Self> { #from_slot }
                #[inline]
                fn into_slot(self) -> #slot { #into_slot }
                #[inline]
                fn apart(__slot: &mut #slot) -> ::core::option::Option<&mut ::core::option::Option<Self>> { #apart }
                fn empty_room() -> #slot { #empty_room }
                #[inline]
                fn lend<'a>(__value: __dy::Lent<'a, Self>) -> __dy::Val<'a, #values> {
                    #as_scalar
                    __dy::Val::Host(#lent::#variant(__value))
                }
                #[inline]
                fn regain<'a>(__value: __dy::Val<'a, #values>) -> ::core::option::Option<__dy::Lent<'a, Self>> {
                    match __value { __dy::Val::Host(#lent::#variant(__value)) => __bt::Some(__value), #from_scalar _ => __bt::None }
                }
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
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::String
            | Type::Array(..)
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => ty.element().map(|_| quote!(__value.len())),
        };
        let count =
            count.map(|count| quote!(__bt::Some(|__slot| #stored::get(__slot).map(|__value| #count))));
        let element = ty.element().map(|element| cx.ty(element));
        let list = element.map(|element| quote!(<__dy::Able<Self, (#rust, #element)>>));
        let is_option = cx.model.option_of(ty).is_some();
        let element = list.as_ref().map(|list| quote!(#list::ELEMENT));
        let parts = list.map(|list| quote!(#list::PARTS)).or(is_option.then(|| quote!(#able::HELD)));
        let wrap = is_option.then(|| quote!(#able::WRAP));
        let [literal, count, element, parts, wrap] =
            [literal, count, element, parts, wrap].map(|ability| ability.unwrap_or(quote!(__bt::None)));
        quote! {
            __dy::TypeInfo {
                text: #text, name: #stored::NAME, is_copy: #able::IS_COPY,
                clone: #able::CLONE, show: #able::SHOW, equal: #able::EQUAL, default: #able::DEFAULT,
                literal: #literal, count: #count, element: #element,
                lending: __dy::Lending::of::<#rust>(#able::OWN, #able::SAME_VALUE, #parts, #wrap),
            }
        }
    }

    /// An `Option` of the value of the literal `__plain`, if the type has literals.
    fn literal(&self, ty: &Type) -> Option<TokenStream> {
        let rust = self.dynamic.cx.ty(ty);
        match ty {
            Type::Opaque { element, .. } => {
                let element = element.as_ref().filter(|_| ty.is_vec())?;
                let (literal, element) = (self.literal(element)?, self.dynamic.cx.ty(element));
                Some(quote!(<__dy::Able<Self, (#rust, #element)>>::list(__plain, |__plain| #literal)))
            }
            Type::Array(element, _) => {
                self.literal(element).map(|element| quote!(__dy::array(__plain, |__plain| #element)))
            }
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::String
            | Type::Enum(_)
            | Type::DynDebug
            | Type::Unknown => Some(quote!(<#rust as __dy::Stored<Self>>::literal(__plain).cloned())),
        }
    }
}

fn variant(place: usize) -> Ident {
    format_ident!("Type{place}")
}
