//! Values for a tree that has no Rust behind it.

use crate::value::{Plain, Scalar};
use bracetree_compiler::check::fit;
use bracetree_compiler::model::Model;
use bracetree_syntax::ast;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::parser::parse_expression;
use bracetree_syntax::source::FileId;
use bracetree_syntax::types::{IntType, Type, Value};
use std::time::Duration;

/// A value that stands for one of a type.
pub(super) fn stand_in(ty: &Type, enum_named: &dyn Fn(&str) -> Option<usize>) -> Plain {
    /// An array's length is the user's to write, and may be any.
    const LONGEST_ARRAY: usize = 4096;
    let zero = |value| Plain::Scalar(Scalar::of(&value, ty));
    match ty {
        Type::Bool => zero(Value::Bool(false)),
        Type::Int(_) => zero(Value::Unsigned(0)),
        Type::F32 | Type::F64 => zero(Value::Float(0.0)),
        Type::Duration => zero(Value::Duration(Duration::ZERO)),
        Type::String => Plain::Text(String::new()),
        Type::Enum(name) => {
            Plain::Scalar(Scalar::Variant { of: enum_named(name).unwrap_or(0) as u32, index: 0 })
        }
        Type::Array(element, length) if *length <= LONGEST_ARRAY && element.element().is_none() => {
            Plain::List(vec![stand_in(element, enum_named); *length].into())
        }
        Type::Opaque { element: Some(_), .. } => Plain::List([].into()),
        Type::Char | Type::Array(..) | Type::Opaque { .. } | Type::DynDebug | Type::Unknown => {
            Plain::Scalar(Scalar::StandIn)
        }
    }
}

/// The value of a text for a variable, and the type that it was read as.
pub(super) fn read_literal(model: &Model, text: &str, ty: &Type) -> Result<(Value, Type), Diagnostic> {
    let parsed = parse_expression(FileId(0), text);
    let as_type = |ty: Type| match parsed.diagnostics.first() {
        Some(error) => Err(error.clone()),
        None => Ok((fit(model, &parsed.syntax, &ty)?, ty)),
    };
    let as_text = || as_type(Type::String).unwrap_or_else(|_| (Value::String(text.to_owned()), Type::String));
    let guesses = [Type::Bool, Type::Int(IntType::I64), Type::F64, Type::Duration, Type::String];
    Ok(match (ty, &parsed.syntax.ungrouped().kind) {
        (Type::String, _) => as_text(),
        (Type::Opaque { .. } | Type::Unknown, ast::ExprKind::Array(items)) => {
            let list_of = |element: Type| as_type(Type::Array(Box::new(element), items.len()));
            match ty.element().filter(|element| element.is_scalar() || **element == Type::String) {
                Some(element) => list_of(element.clone())?,
                None => guesses.into_iter().find_map(|element| list_of(element).ok()).unwrap_or_else(as_text),
            }
        }
        (Type::Opaque { .. } | Type::Unknown | Type::Char, _) => {
            guesses.into_iter().find_map(|ty| as_type(ty).ok()).unwrap_or_else(as_text)
        }
        _ => as_type(ty.clone())?,
    })
}
