//! Offers of what is declared of Rust: fields, methods, queries, functions, constants and variants.

use super::Offer;
use bracetree_compiler::model::{
    Intrinsic, Operation, OperationId, OperationKind, Passed, Symbol, unqualified,
};
use bracetree_project::Analysis;
use bracetree_syntax::ast::{Name, VariantShape};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use lsp_types::CompletionItemKind as Kind;

pub struct Members<'a> {
    pub analysis: &'a Analysis,
    /// Whether a bracket follows the word being typed.
    pub has_brackets: bool,
}

impl Members<'_> {
    fn offers(&self, label: impl Fn(&Operation) -> Option<String>) -> Vec<Offer> {
        let operations = self.analysis.model().operations.iter().enumerate();
        operations.filter_map(|(id, operation)| self.offer(id, operation, &label(operation)?)).collect()
    }

    fn offer(&self, id: OperationId, operation: &Operation, before: &str) -> Option<Offer> {
        let stops = |first: usize| {
            let stop = |(number, parameter): (usize, &Passed)| {
                let name =
                    if parameter.name.is_empty() { "_".to_owned() } else { print::name(&parameter.name) };
                format!("${{{number}:{name}}}")
            };
            (1..).zip(&operation.parameters[first..]).map(stop).collect::<Vec<_>>().join(", ")
        };
        let (kind, brackets) = match operation.kind {
            OperationKind::Field => (Kind::FIELD, None),
            OperationKind::Const => (Kind::CONSTANT, None),
            OperationKind::Method => (Kind::METHOD, Some(format!("({})", stops(1)))),
            OperationKind::Query => (Kind::METHOD, Some(format!("({})", stops(0)))),
            OperationKind::Function => (Kind::FUNCTION, Some(format!("({})", stops(0)))),
            OperationKind::Variant(VariantShape::Unit) => (Kind::ENUM_MEMBER, None),
            OperationKind::Variant(VariantShape::Tuple) => {
                (Kind::ENUM_MEMBER, Some(format!("({})", stops(0))))
            }
            OperationKind::Variant(VariantShape::Named) => {
                (Kind::ENUM_MEMBER, Some(format!(" {{ {} }}", stops(0))))
            }
            OperationKind::Infix(_) | OperationKind::Negate | OperationKind::Not => return None,
        };
        let name = unqualified(&operation.name.text);
        let mut offer = Offer::of(self.analysis, &format!("{before}{name}"), kind, Symbol::Operation(id));
        offer.text = format!("{before}{}", print::inner_name(name));
        Some(self.with_brackets(offer, brackets))
    }

    fn with_brackets(&self, offer: Offer, brackets: Option<String>) -> Offer {
        let snippet = brackets.filter(|_| !self.has_brackets).map(|brackets| offer.text.clone() + &brackets);
        Offer { snippet, ..offer }
    }

    /// What may follow the dot before `marker`.
    pub fn after_dot(&self, marker: Span, is_after_self: bool) -> Vec<Offer> {
        let known = self.analysis.model().unknown_members.iter().find(|(name, _)| *name == marker);
        let Some((_, ty)) = known else {
            return self.offers(|it| (is_after_self && it.kind == OperationKind::Query).then(String::new));
        };
        let follows_dot = |kind| [OperationKind::Field, OperationKind::Method].contains(&kind);
        let mut offers =
            self.offers(|it| (it.owner.as_ref() == Some(ty) && follows_dot(it.kind)).then(String::new));
        offers.extend(Intrinsic::methods(ty).iter().filter_map(|method| {
            let brackets = if method.arity() > 1 { "($1)" } else { "()" };
            Some(
                self.with_brackets(
                    Offer::new(method.method_name()?, Kind::METHOD),
                    Some(brackets.to_owned()),
                ),
            )
        }));
        offers
    }

    /// What may follow a type's name and `::`.
    pub fn of_type(&self, path: &[Name]) -> Vec<Offer> {
        let is_named =
            |it: &Operation| path.last().is_some_and(|last| unqualified(&it.owner_path()) == last.text);
        self.offers(|it| (is_associated(it.kind) && is_named(it)).then(String::new))
    }

    /// The queries and the paths that give a value which fits, and are of a kind that is wanted.
    pub fn giving(&self, fits: &dyn Fn(&Type) -> bool, is_wanted: fn(OperationKind) -> bool) -> Vec<Offer> {
        self.offers(|it| {
            let is_query = it.kind == OperationKind::Query;
            (is_wanted(it.kind) && (is_query || is_associated(it.kind)) && fits(&it.result.ty))
                .then(|| if is_query { "self.".to_owned() } else { it.owner_path() + "::" })
        })
    }

    /// The fields of the variant whose name is at a place, but for those that are written.
    pub fn fields(&self, variant: Span, written: &[Name]) -> Vec<Offer> {
        let model = self.analysis.model();
        let named = model.references.iter().find_map(|&(at, symbol)| {
            if let Symbol::Operation(id) = symbol { (at == variant).then_some(id) } else { None }
        });
        let fields = named.into_iter().flat_map(|id| &model.operations[id].parameters);
        (fields.filter(|field| written.iter().all(|name| name.text != field.name)))
            .map(|field| {
                let mut offer = Offer::new(&field.name, Kind::FIELD);
                offer.item.detail = Some(format!("{}: {}", field.name, field.ty));
                offer
            })
            .collect()
    }
}

/// Whether it is written after its type's name.
fn is_associated(kind: OperationKind) -> bool {
    matches!(kind, OperationKind::Const | OperationKind::Function | OperationKind::Variant(_))
}
