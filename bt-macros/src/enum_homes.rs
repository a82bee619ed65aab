//! Which macro call makes each enum, and how the expansion names it.
//!
//! Under `use trait` the declarations are read again, and the enums among them already exist.

use crate::context::{CALL, Context, ident};
use bracetree_compiler::model::{Enum, SetId, unqualified};
use bracetree_syntax::lexer::continues_word;
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// This call.
    Here,
    /// The call that made the trait.
    Trait,
    /// A node set.
    Set(SetId),
    /// It stands among repeated nodes that do not name it, so only rustc can tell. This call makes a spare.
    Either,
}

impl Context<'_> {
    pub fn home(&self, known: &Enum) -> Home {
        if let Some(set) = self.model.set_of(known.name.span) {
            return Home::Set(set);
        }
        if self.model.api.reused.is_none() || !self.model.sets.is_empty() {
            return Home::Here;
        }
        let (nodes, file) = (&self.model.declarations, known.name.span.file);
        let names_it =
            |ty: &Type| ty.to_string().split(|c| !continues_word(c)).any(|word| word == known.name.text);
        let mut types = nodes
            .iter()
            .flat_map(|node| node.ports.iter().map(|port| &port.ty).chain(&node.state).chain(&node.memory));
        if types.any(names_it) {
            Home::Trait
        } else if nodes.iter().all(|node| node.name.span.file != file) {
            Home::Here
        } else if file == CALL {
            Home::Either
        } else {
            Home::Trait
        }
    }

    /// The type of an enum.
    pub fn enum_ty(&self, known: &Enum) -> TokenStream {
        let name = ident(unqualified(&known.name.text), Span::call_site());
        match self.home(known) {
            Home::Set(set) => self.in_set(set, unqualified(&known.name.text)),
            Home::Trait => self.beside_api(&known.name.text),
            Home::Either if self.api_module().is_some() => {
                let spare = self.spare_module(known);
                quote!(<() as #spare::__Choice>::Enum)
            }
            Home::Here | Home::Either => name.into_token_stream(),
        }
    }

    /// The path of the enum that this call defines.
    pub fn own_enum(&self, known: &Enum) -> TokenStream {
        let module = (self.home(known) == Home::Either).then(|| self.spare_module(known)).into_iter();
        let name = self.name(&known.name.text, known.name.span);
        quote!(#(#module::)* #name)
    }

    /// Puts the definition of a spare enum where any other of its name comes first.
    pub fn as_spare(&self, known: &Enum, definition: &TokenStream) -> TokenStream {
        let (visibility, spare) = (&self.visibility, self.spare_module(known));
        let name = ident(&known.name.text, Span::call_site());
        // The names of an inner block hide those of an outer one, and a glob brings the name only if it exists.
        let choice = self.api_module().map(|module| {
            quote! {
                const _: () = {
                    use #spare::{#name, __Choice};
                    const _: () = { use #module *; impl __Choice for () { type Enum = #name; } };
                };
            }
        });
        quote! {
            #[allow(non_snake_case, unused_imports)]
            mod #spare {
                use super::*;
                pub trait __Choice { type Enum; }
                pub mod own { use super::*; #definition }
                pub use self::own::#name;
            }
            #visibility use #spare::own::*;
            #choice
        }
    }

    fn spare_module(&self, known: &Enum) -> Ident {
        self.hidden(&format!("Spare{}", known.name.text))
    }
}
