//! Values for a tree that has no Rust behind it.

use crate::compile::plain;
use crate::value::{Plain, Scalar};
use bracetree_compiler::check::fit;
use bracetree_compiler::model::{Model, Operation, OperationKind, Passed, path_of, unqualified};
use bracetree_syntax::ast;
use bracetree_syntax::diagnostic::{Diagnostic, listed};
use bracetree_syntax::parser::parse_value;
use bracetree_syntax::source::FileId;
use bracetree_syntax::types::{IntType, Type, Value};
use std::time::Duration;

/// A value that stands for one of a type.
pub(super) fn stand_in(model: &Model, ty: &Type) -> Plain {
    if model.option_of(ty).is_some() {
        return Plain::option(None);
    }
    let is_variant = |operation: &&Operation| {
        matches!(operation.kind, OperationKind::Variant(_)) && operation.result.ty == *ty
    };
    match model.operations.iter().find(is_variant) {
        // A variant may hold its own enum.
        Some(first) => variant(first, first.parameters.iter().map(|field| simple_stand_in(model, &field.ty))),
        None => simple_stand_in(model, ty),
    }
}

pub(super) fn variant(operation: &Operation, fields: impl IntoIterator<Item = Plain>) -> Plain {
    let names = operation.parameters.iter().map(|field| field.name.clone());
    Plain::data(&operation.name.text, names.zip(fields).collect())
}

fn enum_named(model: &Model, name: &str) -> u32 {
    model.enums.iter().position(|known| known.name.text == name).unwrap_or(0) as u32
}

fn simple_stand_in(model: &Model, ty: &Type) -> Plain {
    /// An array's length is the user's to write, and may be any.
    const LONGEST_ARRAY: usize = 4096;
    let zero = |value| Plain::Scalar(Scalar::of(&value, ty));
    match ty {
        Type::Bool => zero(Value::Bool(false)),
        Type::Int(_) => zero(Value::Unsigned(0)),
        Type::F32 | Type::F64 => zero(Value::Float(0.0)),
        Type::Duration => zero(Value::Duration(Duration::ZERO)),
        Type::String => Plain::Text(String::new()),
        Type::Enum(name) => Plain::Scalar(Scalar::Variant { of: enum_named(model, name), index: 0 }),
        Type::Array(element, length) if *length <= LONGEST_ARRAY && element.element().is_none() => {
            Plain::List(vec![simple_stand_in(model, element); *length].into())
        }
        Type::Opaque { element: Some(_), .. } => Plain::List([].into()),
        Type::Char | Type::Array(..) | Type::Opaque { .. } | Type::DynDebug | Type::Unknown => {
            Plain::Scalar(Scalar::StandIn)
        }
    }
}

/// The value of a text for a variable: a literal, or a struct, a variant or an `Option` made of such.
pub(super) fn read_value(model: &Model, text: &str, ty: &Type) -> Result<Plain, Diagnostic> {
    let parsed = parse_value(FileId(0), text);
    let is_part = |it: &Operation| matches!(it.kind, OperationKind::Field | OperationKind::Variant(_));
    let has_parts = model.option_of(ty).is_some()
        || model.operations.iter().any(|it| is_part(it) && it.owner.as_ref() == Some(ty));
    let value = match parsed.diagnostics.into_iter().next() {
        Some(error) if has_parts => return Err(error),
        Some(_) => None,
        None => with_parts(model, text, parsed.syntax.ungrouped(), ty)?,
    };
    if let Some(value) = value {
        return Ok(value);
    }
    read_literal(model, text, ty).map(|(value, ty)| plain(&value, &ty, &|name| enum_named(model, name)))
}

/// `None` if the type, or what is written, has no parts.
fn with_parts(model: &Model, text: &str, expr: &ast::Expr, ty: &Type) -> Result<Option<Plain>, Diagnostic> {
    let read = |part: &ast::Expr, ty: &Type| read_value(model, &text[part.span.range()], ty);
    let wrong = |message: String| Diagnostic::error(expr.span, message);
    let (name, arguments, names) = match (&expr.kind, ty.element()) {
        (ast::ExprKind::Array(items), Some(element)) if matches!(element, Type::Opaque { .. }) => {
            return Ok(Some(Plain::List(
                items.iter().map(|item| read(item, element)).collect::<Result<_, _>>()?,
            )));
        }
        (ast::ExprKind::Call(call), _) => {
            (call.path.last().text.as_str(), &call.arguments[..], call.fields.as_deref())
        }
        (ast::ExprKind::Path(path), _) => (path.last().text.as_str(), &[][..], None),
        _ => ("", &[][..], None),
    };
    if let Some(held) = model.option_of(ty) {
        return match (name, arguments) {
            ("None", []) => Ok(Some(Plain::option(None))),
            ("Some", [value]) => Ok(Some(Plain::option(Some(read(value, held)?)))),
            _ => Err(wrong(format!("expected `Some(...)` or `None` for `{ty}`"))),
        };
    }
    let members = || model.operations.iter().filter(|operation| operation.owner.as_ref() == Some(ty));
    let variants = || members().filter(|member| matches!(member.kind, OperationKind::Variant(_)));
    if let Some(found) = variants().find(|variant| variant.name.text == name) {
        let value = |(position, field): (usize, &Passed)| {
            let at =
                names.map_or(Some(position), |names| names.iter().position(|name| name.text == field.name));
            let written =
                at.and_then(|at| arguments.get(at)).filter(|_| arguments.len() == found.parameters.len());
            read(
                written.ok_or_else(|| {
                    wrong(format!("`{name}` is declared as `{}`", found.text().trim_end_matches(',')))
                })?,
                &field.ty,
            )
        };
        let fields: Vec<_> = found.parameters.iter().enumerate().map(value).collect::<Result<_, _>>()?;
        return Ok(Some(variant(found, fields)));
    }
    if variants().next().is_some() {
        let known = listed(variants().map(|variant| variant.name.text.as_str()));
        return Err(wrong(format!("expected a variant of `{ty}`")).help(format!("its variants are {known}")));
    }
    let Some(first) = members().find(|member| member.kind == OperationKind::Field) else { return Ok(None) };
    let own_name = unqualified(&path_of(ty)).to_owned();
    if name != own_name || !matches!(expr.kind, ast::ExprKind::Call(_)) {
        let first = &first.name.text;
        let shape =
            if first.parse::<u16>().is_ok() { "(...)".to_owned() } else { format!(" {{ {first}: ... }}") };
        return Err(wrong(format!("expected `{own_name}{shape}`, with the declared fields")));
    }
    let numbers: Vec<_> =
        (0..arguments.len()).map(|at| ast::Name { text: at.to_string(), span: expr.span }).collect();
    let names = names.unwrap_or(&numbers);
    let field = |(name, value): (&ast::Name, &ast::Expr)| {
        let declared =
            members().find(|member| member.kind == OperationKind::Field && member.name.text == name.text);
        let declared =
            declared.ok_or_else(|| wrong(format!("no field `{}` is declared for `{ty}`", name.text)))?;
        Ok((name.text.clone(), read(value, &declared.result.ty)?))
    };
    let mut fields = names.iter().zip(arguments).map(field).collect::<Result<Vec<_>, Diagnostic>>()?;
    fields.sort_by_key(|(name, _)| members().position(|member| member.name.text == *name));
    Ok(Some(Plain::data(&own_name, fields)))
}

/// The value of a literal, and the type that it was read as.
fn read_literal(model: &Model, text: &str, ty: &Type) -> Result<(Value, Type), Diagnostic> {
    let parsed = parse_value(FileId(0), text);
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
