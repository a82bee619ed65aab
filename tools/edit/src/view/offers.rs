//! The values that can be bound.

use bracetree_compiler::model::{self, Model, Tree};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::print;
use bracetree_syntax::types::Type;
use serde::Serialize;

/// A variable, a constant or a literal that a field can offer.
#[derive(Debug, Serialize)]
pub struct Offer {
    text: String,
    /// Unless it is unknown.
    #[serde(rename = "type")]
    ty: Option<String>,
    writable: bool,
}

/// The constants and literals, which are the same in every tree.
pub fn constants(model: &Model) -> Vec<Offer> {
    let fixed = |text, ty| Offer { text, ty: Some(ty), writable: false };
    let named = model
        .constants
        .iter()
        .map(|constant| fixed(print::name(&constant.name.text), constant.ty.to_string()));
    let variants = model.enums.iter().flat_map(|of| {
        let name = &of.name.text;
        of.variants.iter().map(move |variant| fixed(format!("{name}::{}", variant.name.text), name.clone()))
    });
    named
        .chain(variants)
        .chain([true, false].map(|value| fixed(value.to_string(), Type::Bool.to_string())))
        .collect()
}

pub fn variables(tree: &Tree) -> Vec<Offer> {
    let offer = |(index, variable): (usize, &model::Variable)| Offer {
        text: print::name(&variable.name.text),
        ty: variable.ty.is_known().then(|| variable.ty.to_string()),
        writable: tree.parameters.get(index).is_none_or(|parameter| parameter.direction != Direction::In),
    };
    tree.variables.iter().enumerate().map(offer).collect()
}
