//! Fitting literals to types.

use crate::model::{Enum, Model};
use bracetree_syntax::ast::{Expr, ExprKind, Literal, Magnitude};
use bracetree_syntax::diagnostic::{Diagnostic, brief, listed, nearest};
use bracetree_syntax::literal;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type, Value};

/// The type of a literal that nothing else types.
pub(super) fn natural_type(literal: &Literal) -> Type {
    match literal {
        Literal::Integer(_, Some(suffix)) | Literal::Float(_, Some(suffix)) => (**suffix).clone(),
        Literal::Integer(..) => Type::Int(IntType::I32),
        Literal::Float(..) => Type::F64,
        Literal::Bool(_) => Type::Bool,
        Literal::Duration(_) => Type::Duration,
        Literal::String(_) => Type::String,
    }
}

/// A literal and whether a minus sign stands before it.
pub(super) fn signed(expr: &Expr) -> Option<(&Literal, bool)> {
    let kind = &expr.ungrouped().kind;
    if let ExprKind::Negate(inner) = kind
        && let ExprKind::Literal(number @ (Literal::Integer(..) | Literal::Float(..))) =
            &inner.ungrouped().kind
    {
        return Some((number, true));
    }
    if let ExprKind::Literal(literal) = kind { Some((literal, false)) } else { None }
}

/// Whether this is the `1ms` by which a count of any integer type becomes a time.
pub(super) fn is_millisecond(expr: &Expr) -> bool {
    matches!(expr.ungrouped().kind, ExprKind::Literal(Literal::Duration(time)) if time.as_nanos() == 1_000_000)
}

/// The value that a literal, an array of literals or a variant has on a port of type `ty`.
///
/// Tools use this for values that do not come from a tree's text. As on any port, a string is converted.
pub fn fit(model: &Model, expr: &Expr, ty: &Type) -> Result<Value, Diagnostic> {
    let enumeration = enum_of(model, ty);
    match (&expr.ungrouped().kind, ty) {
        (ExprKind::Array(elements), Type::Array(element, length)) if elements.len() == *length => elements
            .iter()
            .map(|value| fit(model, value, element))
            .collect::<Result<_, _>>()
            .map(Value::Array),
        (ExprKind::Array(elements), Type::Opaque { element: Some(element), .. }) if ty.is_vec() => elements
            .iter()
            .map(|value| fit(model, value, element))
            .collect::<Result<_, _>>()
            .map(Value::Array),
        (ExprKind::Path(path), Type::Enum(of))
            if path.segments.len() == 1 || path.segments[0].text == *of =>
        {
            convert(&path.last().text, ty, enumeration, expr.span)
        }
        _ => match signed(expr) {
            Some((Literal::String(text), _)) => convert(text, ty, enumeration, expr.span),
            Some((literal, negative)) => exactly(literal, negative, ty, expr.span),
            None => Err(Diagnostic::error(expr.span, format!("expected a literal of type `{ty}`"))),
        },
    }
}

fn enum_of<'a>(model: &'a Model, ty: &Type) -> Option<&'a Enum> {
    let Type::Enum(name) = ty else { return None };
    model.enums.iter().find(|known| known.name.text == *name)
}

/// A literal's value in a type, where a string is only ever a string.
pub(super) fn exactly(literal: &Literal, negative: bool, ty: &Type, span: Span) -> Result<Value, Diagnostic> {
    let sign = if negative { "-" } else { "" };
    let float = |digits: &str| {
        let text = format!("{sign}{digits}");
        let finite = if *ty == Type::F32 {
            text.parse().ok().filter(|value: &f32| value.is_finite()).map(Value::F32)
        } else {
            text.parse().ok().filter(|value: &f64| value.is_finite()).map(Value::Float)
        };
        finite.ok_or_else(|| Diagnostic::error(span, format!("this number is too large for `{ty}`")))
    };
    let natural = natural_type(literal);
    match (literal, ty) {
        (Literal::Integer(_, Some(_)) | Literal::Float(_, Some(_)), _) if natural != *ty => {
            Err(Diagnostic::error(span, format!("mismatched types: expected `{ty}`, found `{natural}`")))
        }
        (&Literal::Integer(Magnitude(magnitude), _), Type::Int(int)) => {
            int.value(negative, magnitude).ok_or_else(|| {
                Diagnostic::error(span, format!("`{sign}{magnitude}` does not fit in `{ty}`")).help(format!(
                    "`{ty}` holds {} to {}",
                    int.min(),
                    int.max()
                ))
            })
        }
        (&Literal::Integer(Magnitude(magnitude), _), Type::F32 | Type::F64) => float(&magnitude.to_string()),
        (Literal::Float(digits, _), Type::F32 | Type::F64) => float(digits),
        (Literal::Bool(value), Type::Bool) => Ok(Value::Bool(*value)),
        (Literal::Duration(value), Type::Duration) if !negative => Ok(Value::Duration(*value)),
        (Literal::String(value), Type::String) => Ok(Value::String(value.clone())),
        _ => {
            let found = match literal {
                Literal::Bool(_) => "a bool",
                Literal::Integer(..) => "a whole number",
                Literal::Float(..) => "a number with a fraction",
                Literal::Duration(_) => "a duration",
                Literal::String(_) => "a string",
            };
            Err(advise(
                Diagnostic::error(span, format!("mismatched types: expected `{ty}`, found {found}")),
                ty,
            ))
        }
    }
}

pub(super) fn advise(error: Diagnostic, ty: &Type) -> Diagnostic {
    match ty {
        Type::Duration => error.help("a duration has a unit, as in `500ms` or `1.5s`"),
        Type::Opaque { .. } | Type::Char => error.help(format!(
            "no literal gives a `{ty}`; use a variable, or a Rust constant declared with `const NAME: {ty};`"
        )),
        Type::Bool
        | Type::Int(_)
        | Type::F32
        | Type::F64
        | Type::String
        | Type::Enum(_)
        | Type::Array(..)
        | Type::DynDebug
        | Type::Unknown => error,
    }
}

/// The value of a string on a port.
pub(super) fn convert(
    text: &str,
    ty: &Type,
    enumeration: Option<&Enum>,
    span: Span,
) -> Result<Value, Diagnostic> {
    let unfit =
        || advise(Diagnostic::error(span, format!("the string {:?} is not a valid `{ty}`", brief(text))), ty);
    match (ty, enumeration) {
        (_, Some(enumeration)) => variant(text, enumeration, span),
        (Type::Bool, _) => text
            .trim()
            .to_lowercase()
            .parse()
            .map(Value::Bool)
            .map_err(|_| unfit().help("write `true` or `false`")),
        (Type::Int(_) | Type::F32 | Type::F64 | Type::Duration, _) => {
            let text = text.trim().to_lowercase();
            let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
            let digits = if digits.starts_with('.') && digits.len() > 1 {
                format!("0{digits}")
            } else {
                digits.to_owned()
            };
            let number = literal::number(&digits).map_err(|_| unfit())?;
            let is_out_of_range = matches!((&number, ty), (Literal::Integer(..), Type::Int(_)));
            exactly(&number, text.starts_with('-'), ty, span)
                .map_err(|error| if is_out_of_range { error } else { unfit() })
        }
        _ => exactly(&Literal::String(text.to_owned()), false, ty, span),
    }
}

fn variant(text: &str, enumeration: &Enum, span: Span) -> Result<Value, Diagnostic> {
    let of = &enumeration.name.text;
    let names = || enumeration.variants.iter().map(|variant| variant.name.text.as_str());
    let lower = text.to_lowercase();
    let alike: Vec<_> = names().enumerate().filter(|(_, name)| name.to_lowercase() == lower).collect();
    match (alike.iter().find(|(_, name)| *name == text), &alike[..]) {
        (Some(&(index, name)), _) | (None, &[(index, name)]) => {
            Ok(Value::variant(of.clone(), name.to_owned(), index))
        }
        _ => Err(Diagnostic::error(span, format!("`{of}` has no variant {:?}", brief(text)))
            .suggest(nearest(text, names()).map(|name| format!("{of}::{name}")))
            .help(format!("its variants are {}", listed(names())))),
    }
}
