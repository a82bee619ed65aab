//! Writing an expression in the type that its place wants.

use super::Expr;
use super::evidence::of_literals;
use super::names::{Key, Names, Scope};
use super::typing::Types;
use crate::report::{Report, quoted};
use bracetree_compiler::check;
use bracetree_compiler::model::Model;
use bracetree_compiler::names::snake_case;
use bracetree_syntax::ast::{self, Infix, Literal, Operator};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{IntType, Type};
use std::collections::HashMap;

const ATOM: u8 = u8::MAX;
const UNARY: u8 = ATOM - 1;
/// Casts and bit operators are always in parentheses, for readers who do not know how they bind.
const LOOSEST: u8 = 0;
const WIDEST: Type = Type::Int(IntType::I64);

/// The literal that a text stands for in a type, if there is one.
pub fn literal(text: &str, ty: &Type, declared: &Model) -> Option<String> {
    let trimmed = text.trim();
    let number = trimmed.parse::<f64>().ok();
    let text = match (ty, trimmed.to_ascii_lowercase().as_str()) {
        (Type::String | Type::Unknown | Type::DynDebug, _) => return Some(print::string(text)),
        (Type::Array(element, length), _) => {
            let values = trimmed.split(';').map(|part| literal(part, element, declared));
            let values = values.collect::<Option<Vec<_>>>().filter(|values| values.len() == *length)?;
            return Some(format!("[{}]", values.join(", ")));
        }
        (Type::Opaque { element: Some(element), .. }, _) => {
            let parts = text.split_terminator(';').map(|part| literal(part, element, declared));
            return Some(format!("[{}]", parts.collect::<Option<Vec<_>>>()?.join(", ")));
        }
        (Type::Bool, _) if number == Some(0.0) => "false".to_owned(),
        (Type::Bool, _) if number == Some(1.0) => "true".to_owned(),
        (Type::Int(_) | Type::F32 | Type::F64, "true") => "1".to_owned(),
        (Type::Int(_) | Type::F32 | Type::F64, "false") => "0".to_owned(),
        (Type::Int(_), _) if trimmed.contains('.') => {
            trimmed.trim_end_matches('0').trim_end_matches('.').to_owned()
        }
        (Type::Duration, _) if number.is_some() => format!("{trimmed}ms"),
        _ => trimmed.to_owned(),
    };
    let written = ast::Expr { kind: ast::ExprKind::Literal(Literal::String(text)), span: Span::default() };
    Some(check::fit(declared, &written, ty).ok()?.to_string())
}

/// The values that a number is computed from, and whether a `/` comes between them.
fn operands<'e>(expr: &'e Expr, found: &mut Vec<&'e Expr>) -> bool {
    if !is_computed(expr) {
        found.push(expr);
        return false;
    }
    let inner: Vec<_> = expr.operands().into_iter().map(|operand| operands(operand, found)).collect();
    inner.contains(&true) || matches!(expr, Expr::Binary(Operator::Divide, ..))
}

fn is_computed(expr: &Expr) -> bool {
    matches!(expr, Expr::Negate(_) | Expr::Bits(..)) || matches!(expr, Expr::Binary(..)) && !expr.is_test()
}

/// Writes expressions, and gathers the constants that stand for what no literal can say.
pub struct Values<'a> {
    types: &'a Types,
    declared: &'a Model,
    names: &'a Names,
    pub report: &'a mut Report,
    /// The tree being written.
    pub tree: usize,
    /// The declarations of the constants.
    pub constants: String,
    /// By text and type.
    constant_names: HashMap<(String, String), String>,
    constant_scope: Scope,
}

impl<'a> Values<'a> {
    pub fn new(types: &'a Types, declared: &'a Model, names: &'a Names, report: &'a mut Report) -> Self {
        let (constants, constant_names, constant_scope) = Default::default();
        Values { types, declared, names, report, tree: 0, constants, constant_names, constant_scope }
    }

    /// The one type of expressions that are compared.
    pub fn shared_type<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Type {
        let mut found = Vec::new();
        let divided: Vec<_> = exprs.into_iter().map(|expr| operands(expr, &mut found)).collect();
        let types: Vec<_> = found.iter().filter_map(|operand| self.own_type(operand)).collect();
        let Some(first) = types.first() else { return of_literals(found) };
        let is_fraction =
            |operand: &&Expr| matches!(operand, Expr::Number(digits) if digits.parse::<i64>().is_err());
        let is_whole = |ty: &Type| matches!(ty, Type::Int(_));
        let has_fraction = divided.contains(&true) || found.iter().any(is_fraction);
        let is_uniform = types.iter().all(|ty| ty == first);
        if !types.iter().all(Type::is_number) || is_uniform && !(is_whole(first) && has_fraction) {
            first.clone()
        } else if has_fraction || !types.iter().all(is_whole) {
            Type::F64
        } else {
            WIDEST
        }
    }

    /// The type of a value that does not take it from its place.
    fn own_type(&self, expr: &Expr) -> Option<Type> {
        if let Expr::Variant(of, _) = expr {
            Some(Type::Enum(of.clone()))
        } else if let Expr::Join(..) = expr {
            Some(Type::String)
        } else {
            expr.variable().map(|name| self.types[self.tree][name].clone())
        }
    }

    /// The type from which a number must be cast to be `wanted`.
    fn cast_from(&self, expr: &Expr, wanted: &Type) -> Option<Type> {
        let own = match (expr, wanted) {
            (Expr::Variable(_), _) => self.own_type(expr)?,
            (Expr::Bits(..), Type::F32 | Type::F64) => WIDEST,
            (Expr::Binary(..), Type::Int(_)) if is_computed(expr) && !expr.variables().is_empty() => {
                Some(self.shared_type([expr])).filter(|ty| !matches!(ty, Type::Int(_)))?
            }
            (Expr::Binary(Operator::Divide, ..), Type::Int(_)) => Type::F64,
            _ => return None,
        };
        (own != *wanted && own.is_number() && wanted.is_number()).then_some(own)
    }

    pub fn value(&mut self, expr: &Expr, ty: &Type, span: Span) -> String {
        self.operand(expr, ty, LOOSEST, span)
    }

    /// In parentheses unless it binds at least as tightly as `needed`.
    fn operand(&mut self, expr: &Expr, ty: &Type, needed: u8, span: Span) -> String {
        if let Some(own) = self.cast_from(expr, ty) {
            if matches!(ty, Type::Int(_)) && !matches!(own, Type::Int(_)) {
                self.report.warn(span, "a fraction is dropped here, where BehaviorTree.CPP refuses it");
            }
            let cast = format!("{} as {ty}", self.operand(expr, &own, UNARY, span));
            return if needed > LOOSEST { format!("({cast})") } else { cast };
        }
        let (text, level) = match expr {
            _ if *ty == Type::Bool && self.is_numeric(expr) => {
                let own = self.shared_type([expr]);
                let zero = self.literal("0", &own, span);
                (
                    format!("{} != {zero}", self.operand(expr, &own, Operator::Add.precedence(), span)),
                    Operator::NotEqual.precedence(),
                )
            }
            Expr::Text(text) | Expr::String(text) => (self.literal(text, ty, span), UNARY),
            Expr::Number(text) if !ty.is_known() || *ty == Type::DynDebug => (text.clone(), UNARY),
            Expr::Number(text) => (self.literal(text, ty, span), UNARY),
            Expr::Bool(value) if !ty.is_known() => (value.to_string(), ATOM),
            Expr::Bool(value) => (self.literal(&value.to_string(), ty, span), ATOM),
            Expr::Written(text) => (text.clone(), UNARY),
            Expr::Variable(name) => (self.names.variables[self.tree][name].clone(), ATOM),
            Expr::Variant(of, name) => (format!("{}::{}", print::name(of), print::name(name)), ATOM),
            Expr::Unset => ("None".to_owned(), ATOM),
            Expr::Bits(operator, left, right) => {
                let [left, right] = [left, right].map(|side| self.operand(side, ty, UNARY, span));
                (format!("{left} {} {right}", Infix::Bits(*operator).symbol()), LOOSEST)
            }
            Expr::Join(left, right) => {
                let level = Operator::Add.precedence();
                let left = self.operand(left, &Type::String, level, span);
                (format!("{left} + {}", self.operand(right, &Type::String, level + 1, span)), level)
            }
            Expr::Not(inner) => (format!("!{}", self.operand(inner, &Type::Bool, UNARY, span)), UNARY),
            Expr::Negate(inner) => (format!("-{}", self.operand(inner, ty, ATOM, span)), UNARY),
            Expr::Binary(operator, left, right) => {
                let sides = if operator.is_arithmetic() {
                    ty.clone()
                } else if operator.is_comparison() {
                    self.shared_type([&**left, right])
                } else {
                    Type::Bool
                };
                let level = operator.precedence();
                let left = self.operand(left, &sides, level + u8::from(operator.is_comparison()), span);
                (
                    format!("{left} {} {}", operator.symbol(), self.operand(right, &sides, level + 1, span)),
                    level,
                )
            }
        };
        if level < needed { format!("({text})") } else { text }
    }

    /// Whether it is a number that is tested as a bool would be.
    fn is_numeric(&self, expr: &Expr) -> bool {
        (expr.variable().is_some() || is_computed(expr)) && self.shared_type([expr]).is_number()
    }

    /// The elements of a `Loop` node's queue.
    pub fn list(&mut self, text: &str, element: &Type, span: Span) -> String {
        let elements: Vec<_> =
            text.split_terminator(';').map(|part| self.literal(part, element, span)).collect();
        format!("[{}]", elements.join(", "))
    }

    fn literal(&mut self, text: &str, ty: &Type, span: Span) -> String {
        if let Some(literal) = literal(text, ty, self.declared) {
            return literal;
        }
        let is_infinite = matches!(ty, Type::F32 | Type::F64) && text.trim().parse::<f64>().is_ok();
        if ty.is_scalar() && *ty != Type::Char && !is_infinite {
            self.report.error(span, format!("{} is not a valid `{ty}`", quoted(text)));
            return "0".to_owned();
        }
        let key = (text.to_owned(), ty.to_string());
        let name = self.constant_names.entry(key).or_insert_with(|| {
            let noun = ty.to_string().rsplit("::").next().map(snake_case).unwrap_or_default().to_uppercase();
            let noun = noun.replace(|c: char| !c.is_alphanumeric(), "_");
            let name = self.constant_scope.claim(
                noun.trim_matches('_'),
                |name| vec![Key::Name(name.to_owned())],
                &self.names.in_use,
            );
            self.constants += &format!("/// Stands for {}.\nconst {name}: {ty};\n", print::string(text));
            name
        });
        let message = format!("no literal gives a `{ty}`, so {} becomes the constant `{name}`", quoted(text));
        self.report.warn_with(span, message, "define that constant in Rust, where the macro is called");
        name.clone()
    }
}
