//! Writing an expression in the type that its place wants.

use super::Expr;
use super::evidence::of_literals;
use super::names::{Key, Names, Scope};
use super::typing::Types;
use crate::report::{Report, quoted};
use bracetree_compiler::check;
use bracetree_compiler::model::Model;
use bracetree_compiler::names::snake_case;
use bracetree_syntax::ast::{self, Literal, Operator};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use std::collections::HashMap;

const ATOM: u8 = u8::MAX;
const UNARY: u8 = ATOM - 1;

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

/// Whether its value is a bool whatever its variables are.
pub fn is_test(expr: &Expr) -> bool {
    if let Expr::Binary(operator, ..) = expr {
        !operator.is_arithmetic()
    } else {
        matches!(expr, Expr::Not(_))
    }
}

fn operands<'e>(expr: &'e Expr, found: &mut Vec<&'e Expr>) {
    if let Expr::Negate(inner) = expr {
        operands(inner, found);
    } else if let Expr::Binary(operator, left, right) = expr
        && operator.is_arithmetic()
    {
        operands(left, found);
        operands(right, found);
    } else {
        found.push(expr);
    }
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
        exprs.into_iter().for_each(|expr| operands(expr, &mut found));
        match found.iter().find_map(|operand| operand.variable()) {
            Some(name) => self.types[self.tree][name].clone(),
            None => of_literals(found),
        }
    }

    pub fn value(&mut self, expr: &Expr, ty: &Type, span: Span) -> String {
        self.operand(expr, ty, 0, span)
    }

    /// In parentheses unless it binds at least as tightly as `needed`.
    fn operand(&mut self, expr: &Expr, ty: &Type, needed: u8, span: Span) -> String {
        let (text, level) = match expr {
            _ if *ty == Type::Bool && self.is_numeric(expr) => {
                let own = self.shared_type([expr]);
                let zero = self.literal("0", &own, span);
                (format!("{} != {zero}", self.value(expr, &own, span)), Operator::NotEqual.precedence())
            }
            Expr::Text(text) | Expr::String(text) => (self.literal(text, ty, span), UNARY),
            Expr::Number(text) if !ty.is_known() || *ty == Type::DynDebug => (text.clone(), UNARY),
            Expr::Number(text) => (self.literal(text, ty, span), UNARY),
            Expr::Bool(value) if !ty.is_known() => (value.to_string(), ATOM),
            Expr::Bool(value) => (self.literal(&value.to_string(), ty, span), ATOM),
            Expr::Written(text) => (text.clone(), UNARY),
            Expr::Variable(name) => (self.names.variables[self.tree][name].clone(), ATOM),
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
        let is_computed = matches!(expr, Expr::Variable(_) | Expr::Negate(_) | Expr::Binary(..));
        is_computed && !is_test(expr) && self.shared_type([expr]).is_number()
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
