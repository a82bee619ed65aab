//! The values that can be bound.

use bracetree_compiler::model::{self, Model, Operation, OperationKind, Tree};
use bracetree_syntax::ast::{Direction, VariantShape};
use bracetree_syntax::print;
use bracetree_syntax::types::Type;
use serde::Serialize;

/// A value or a pattern that a field can offer.
#[derive(Debug, Serialize)]
pub struct Offer {
    text: String,
    /// Unless it is unknown.
    #[serde(rename = "type")]
    ty: Option<String>,
    writable: bool,
}

#[derive(Debug, Serialize)]
pub struct Variable {
    #[serde(flatten)]
    offer: Offer,
    /// Unique in its tree, as the names that patterns bind are not.
    key: String,
}

fn fixed(text: String, ty: &impl ToString) -> Offer {
    Offer { text, ty: Some(ty.to_string()), writable: false }
}

fn path(member: &Operation) -> String {
    format!("{}::{}", member.owner_path(), print::name(&member.name.text))
}

/// The constants, the literals and the queries without arguments, which are the same in every tree.
pub fn constants(model: &Model) -> Vec<Offer> {
    let named = model.constants.iter().map(|constant| fixed(print::name(&constant.name.text), &constant.ty));
    let members =
        model.operations.iter().filter(|member| member.parameters.is_empty()).filter_map(|member| {
            let text = match member.kind {
                OperationKind::Const | OperationKind::Variant(VariantShape::Unit) => path(member),
                OperationKind::Query => format!("self.{}()", print::name(&member.name.text)),
                OperationKind::Field
                | OperationKind::Function
                | OperationKind::Method
                | OperationKind::Infix(_)
                | OperationKind::Negate
                | OperationKind::Not
                | OperationKind::Variant(VariantShape::Tuple | VariantShape::Named) => return None,
            };
            Some(fixed(text, &member.result.ty))
        });
    named.chain(members).chain(plain_values(model)).collect()
}

/// The variants of the text's own enums, and the two truths.
fn plain_values(model: &Model) -> impl Iterator<Item = Offer> {
    let variants = model.enums.iter().flat_map(|of| {
        let name = &of.name.text;
        of.variants.iter().map(move |variant| fixed(format!("{name}::{}", variant.name.text), name))
    });
    variants.chain([true, false].map(|value| fixed(value.to_string(), &Type::Bool)))
}

/// What an arm of a `match` may start with. A variant binds all that it holds.
pub fn patterns(model: &Model) -> Vec<Offer> {
    let variants = model.operations.iter().filter_map(|member| {
        let OperationKind::Variant(shape) = member.kind else { return None };
        let name = |(place, field): (usize, &model::Passed)| match (&*field.name, member.parameters.len()) {
            ("", 1) => "value".to_owned(),
            ("", _) => format!("value_{}", place + 1),
            (name, _) => print::name(name),
        };
        let names = member.parameters.iter().enumerate().map(name).collect::<Vec<_>>().join(", ");
        let data = match shape {
            VariantShape::Unit => String::new(),
            VariantShape::Tuple => format!("({names})"),
            VariantShape::Named => format!(" {{ {names} }}"),
        };
        Some(fixed(path(member) + &data, &member.result.ty))
    });
    let named = model.constants.iter().map(|constant| fixed(print::name(&constant.name.text), &constant.ty));
    variants.chain(named).chain(plain_values(model)).collect()
}

pub fn variables(tree: &Tree) -> Vec<Variable> {
    let describe = |(index, variable): (usize, &model::Variable)| {
        let is_input = tree.parameters.get(index).is_some_and(|port| port.direction == Direction::In);
        let offer = Offer {
            text: print::name(variable.written_name()),
            ty: variable.ty.is_known().then(|| variable.ty.to_string()),
            writable: !is_input && variable.shown.is_none(),
        };
        Variable { offer, key: variable.name.text.clone() }
    };
    tree.variables.iter().enumerate().map(describe).collect()
}

/// The declared fields of a tree's variables.
pub fn fields(model: &Model, tree: &Tree) -> Vec<Offer> {
    let declared: Vec<_> = model.operations.iter().filter(|one| one.kind == OperationKind::Field).collect();
    let mut offers = Vec::new();
    for (variable, Variable { offer, .. }) in tree.variables.iter().zip(variables(tree)) {
        for field in declared.iter().filter(|field| field.owner.as_ref() == Some(&variable.ty)) {
            let text = format!("{}.{}", offer.text, print::name(&field.name.text));
            offers.push(Offer { writable: offer.writable, ..fixed(text, &field.result.ty) });
        }
    }
    offers
}
