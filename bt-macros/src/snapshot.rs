//! What saving asks of a whole macro call. Each tree's own part is in `tree::snapshot`.

pub mod declared;

use crate::attributes::When;
use crate::context::{Context, ident};
use crate::enum_homes::Home;
use crate::imports::{generates, in_users_scope};
use bracetree_compiler::model::{Derive, Enum};
use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

const DERIVES: [&str; 2] = ["Serialize", "Deserialize"];

pub fn is_serde(derive: &Derive) -> bool {
    DERIVES.contains(&derive.name())
}

/// Where the call first asks for snapshots, if it does, and in which builds it does.
fn request(cx: &Context<'_>) -> Option<(Span, When)> {
    let derives: Vec<_> =
        cx.exported_trees().flat_map(|id| &cx.model.trees[id].derives).filter(|it| is_serde(it)).collect();
    let option = cx.model.api.dynamic.iter().flatten().find(|option| option.text == "serde");
    let place = derives.first().map(|derive| derive.path.span).or(option.map(|option| option.span))?;
    Some((cx.ends(place)[0], if option.is_some() { When::Always } else { cx.when_derived(derives) }))
}

/// When an enum's derive is left out, because the enum is saved by the names of its variants.
pub fn replaces(cx: &Context<'_>, derive: &Derive) -> When {
    request(cx).filter(|_| is_serde(derive)).map_or(When::Never, |(_, when)| when)
}

/// Items that exist only with the feature `serde`.
pub fn gated(items: &TokenStream) -> TokenStream {
    quote!(::bracetree::__with_serde! { #items })
}

pub fn expand(cx: &Context<'_>) -> TokenStream {
    let Some((place, when)) = request(cx) else { return TokenStream::new() };
    let enums = cx
        .model
        .enums
        .iter()
        .filter(|known| matches!(cx.home(known), Home::Here | Home::Either))
        .map(|known| by_name(cx, known));
    let items = gated(&enums.collect());
    let message =
        "saving a tree needs the feature `serde` of bracetree: in Cargo.toml, add `features = [\"serde\"]`";
    let error = quote_spanned!(place=> ::core::compile_error!(#message););
    let imports = use_imports(cx);
    let saving = when.items(|| quote!(::bracetree::__without_serde! { #error } #items));
    // Outside the condition, which is a block, so that the trees can name them.
    let declared = gated(&declared::functions(cx));
    quote!(#saving #declared #imports)
}

/// The expansion names serde's traits by absolute paths, which would leave a user's import of them unused.
fn use_imports(cx: &Context<'_>) -> TokenStream {
    let derives = (cx.model.trees.iter().flat_map(|tree| &tree.derives))
        .chain(cx.model.enums.iter().flat_map(|known| &known.derives));
    let is_bare = |name: &&str| {
        derives.clone().any(|Derive { path, .. }| path.text() == *name && cx.model.is_own(path.span))
            && !generates(cx, name)
    };
    let bounds = DERIVES.into_iter().filter(is_bare).map(|name| {
        let (lifetime, name) =
            ((name == "Deserialize").then(|| quote!(<'static>)), ident(name, Span::call_site()));
        quote!(#name #lifetime)
    });
    let fallback = quote!(::bracetree::snapshot::engine::serde::{Deserialize, Serialize});
    gated(&in_users_scope(&fallback, &quote!(trait __Uses: #(#bounds)+* {})))
}

/// A derive would save a variant's place in postcard, and the fingerprint does not cover an enum's order.
fn by_name(cx: &Context<'_>, known: &Enum) -> TokenStream {
    let name = cx.own_enum(known);
    let texts: Vec<_> = known.variants.iter().map(|variant| &variant.name.text).collect();
    let variants: Vec<_> = texts.iter().map(|text| ident(text, Span::call_site())).collect();
    quote! {
        const _: () = {
            use ::bracetree::snapshot::engine::{self as __engine, serde as __serde};
            impl __serde::Serialize for #name {
                fn serialize<__S: __serde::Serializer>(&self, __to: __S) -> ::core::result::Result<__S::Ok, __S::Error> {
                    __to.serialize_str(match self { #(Self::#variants => #texts),* })
                }
            }
            impl<'de> __serde::Deserialize<'de> for #name {
                fn deserialize<__D: __serde::Deserializer<'de>>(__from: __D) -> ::core::result::Result<Self, __D::Error> {
                    __engine::variant(__from, &[#(#texts),*]).map(|__place| [#(Self::#variants),*][__place])
                }
            }
        };
    }
}
