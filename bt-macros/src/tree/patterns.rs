//! Matching as Rust.

use super::fault::Fault;
use super::layout::UnitCode;
use bracetree_compiler::ir::{Match, Pattern};
use proc_macro2::TokenStream;
use quote::quote;

impl UnitCode<'_> {
    /// An expression that says whether an arm matched.
    pub fn matching(&self, node: u32, choice: &Match<'_>, fault: &Fault) -> TokenStream {
        let arms = choice.arms.iter().zip(0u32..).map(|(arm, number)| {
            let (condition, binds) = (self.condition(arm, fault), self.binds(node, arm, fault));
            let chosen = choice.chosen.map(|register| self.register(register)).into_iter();
            quote!(if #condition { #binds #(#chosen = #number;)* break 'arms true; })
        });
        let subject = choice.subject.as_ref().map_or(quote!(()), |subject| self.view(subject, fault));
        // A `match` keeps the temporaries of its subject alive, which a `let` would not.
        quote!((match #subject { __subject => 'arms: { #(#arms)* false } }))
    }

    fn condition(&self, pattern: &Pattern<'_>, fault: &Fault) -> TokenStream {
        let each =
            |parts: &[Pattern<'_>]| parts.iter().map(|part| self.condition(part, fault)).collect::<Vec<_>>();
        match pattern {
            Pattern::Holds(condition) => self.view(condition, fault),
            Pattern::All(parts) => {
                let parts = each(parts);
                quote!((true #(&& #parts)*))
            }
            Pattern::Any(parts) => {
                let parts = each(parts);
                quote!((false #(|| #parts)*))
            }
            Pattern::Bind(..) => quote!(true),
        }
    }

    /// The assignments of a pattern that has matched.
    fn binds(&self, node: u32, pattern: &Pattern<'_>, fault: &Fault) -> TokenStream {
        match pattern {
            Pattern::All(parts) => parts.iter().map(|part| self.binds(node, part, fault)).collect(),
            Pattern::Any(parts) if pattern.binds() => {
                let conditions = parts.iter().map(|part| self.condition(part, fault));
                let binds = parts.iter().map(|part| self.binds(node, part, fault));
                quote!(#(if #conditions { #binds })else*)
            }
            Pattern::Holds(_) | Pattern::Any(_) => TokenStream::new(),
            Pattern::Bind(place, value) => {
                self.write(node, *place, &self.copied(value.ty, &self.view(value, fault), Some(*place)))
            }
        }
    }
}
