//! The bytes that stand for types, values and expressions in a fingerprint.
//!
//! They look like source text, but nobody reads them: names are never raw, an `f32` is widened, and
//! `msec <- m` is `1ms * m`. Do not improve them, and do not call a printer from here.

use crate::model::{
    Argument, Expr, ExprKind, Intrinsic, Model, Node, OperationId, OperationKind, Pattern, Tree, Variable,
};
use bracetree_syntax::ast::{ArmKind, BitOperator, Direction, Infix, Operator};
use bracetree_syntax::types::{Type, Value};
use std::time::Duration;

/// Spells what belongs to one tree.
#[derive(Clone, Copy)]
pub(super) struct Speller<'m> {
    pub model: &'m Model,
    pub tree: &'m Tree,
}

const COMPARISON: u8 = 3;
const PREFIX: u8 = u8::MAX;

impl Speller<'_> {
    pub fn variable(self, variable: &Variable) -> String {
        let initial = variable.initial.as_ref().map(|initial| self.expression(initial));
        format!("{}: {} = {}", variable.name.text, type_of(&variable.ty), initial.unwrap_or_default())
    }

    pub fn binding(self, node: &Node, argument: &Argument) -> Option<String> {
        let (port, direction) = self.model.port_of(node, argument.port)?;
        let arrow = match direction {
            Direction::In => "<-",
            Direction::Out => "->",
            Direction::InOut => "<->",
        };
        Some(format!("{port} {arrow} {}", self.expression(&argument.value)))
    }

    pub fn pattern(self, pattern: &Pattern) -> String {
        let parts: Vec<_> = pattern.parts().iter().map(|part| self.pattern(part)).collect();
        let end = |end: &Option<Expr>| end.as_ref().map_or_else(String::new, |end| self.expression(end));
        match pattern {
            Pattern::Any => "_".to_owned(),
            Pattern::Value(value) => self.expression(value),
            Pattern::Or(_) => parts.join(" | "),
            Pattern::Range(range) => format!(
                "{}{}{}",
                end(&range.low),
                if range.is_inclusive { "..=" } else { ".." },
                end(&range.high)
            ),
            Pattern::Bind(variable) => format!("@{}", self.tree.variables[*variable].name.text),
            Pattern::Variant(id, _) => format!("{}({})", self.operation(*id), parts.join(", ")),
            Pattern::Some(_) | Pattern::Set(_) => format!("Some({})", parts.concat()),
            Pattern::None | Pattern::Unset => "None".to_owned(),
        }
    }

    fn operation(self, id: OperationId) -> String {
        let operation = &self.model.operations[id];
        let owner = operation.owner.as_ref().map_or_else(|| "self".to_owned(), type_of);
        match operation.kind {
            OperationKind::Infix(Infix::Plain(operator)) => {
                format!("{owner}::{}", symbol_and_level(operator).0)
            }
            OperationKind::Field => format!("{owner}.{}", operation.name.text),
            OperationKind::Infix(Infix::Bits(_))
            | OperationKind::Negate
            | OperationKind::Not
            | OperationKind::Const
            | OperationKind::Function
            | OperationKind::Method
            | OperationKind::Query
            | OperationKind::Variant(_) => {
                format!("{owner}::{}", crate::model::unqualified(&operation.name.text))
            }
        }
    }

    /// Each form that version 1 lacked is a name and its operands in parentheses.
    fn applied(self, name: &str, expr: &Expr) -> String {
        format!(
            "{name}({})",
            expr.operands().map(|operand| self.expression(operand)).collect::<Vec<_>>().join(", ")
        )
    }

    pub fn expression(self, expr: &Expr) -> String {
        self.operand(expr, 0)
    }

    /// In parentheses if it is an operation below the level `needed`.
    fn operand(self, expr: &Expr, needed: u8) -> String {
        match &expr.kind {
            ExprKind::Value(value) => value_of(value),
            ExprKind::Variable(variable) => self.tree.variables[*variable].name.text.clone(),
            ExprKind::Constant(constant) => self.model.constants[*constant].name.text.clone(),
            ExprKind::Not(inner) => format!("!{}", self.operand(inner, PREFIX)),
            ExprKind::Negate(inner) => format!("-{}", self.operand(inner, PREFIX)),
            ExprKind::Milliseconds(count) => format!("1ms * {}", self.operand(count, PREFIX)),
            ExprKind::Binary(operator, left, right) => {
                let (symbol, level) = symbol_and_level(*operator);
                let left = self.operand(left, level + u8::from(level == COMPARISON));
                let operation = format!("{left} {symbol} {}", self.operand(right, level + 1));
                if level < needed { format!("({operation})") } else { operation }
            }
            ExprKind::Associated(id) | ExprKind::Field(id, _) | ExprKind::Apply(id, _) => {
                self.applied(&self.operation(*id), expr)
            }
            ExprKind::Intrinsic(Intrinsic::Cast, _) => {
                self.applied(&format!("as {}", type_of(&expr.ty)), expr)
            }
            ExprKind::Intrinsic(intrinsic, _) => self.applied(intrinsic_of(*intrinsic), expr),
            ExprKind::Error => "?".to_owned(),
        }
    }
}

fn symbol_and_level(operator: Operator) -> (&'static str, u8) {
    match operator {
        Operator::Or => ("||", 1),
        Operator::And => ("&&", 2),
        Operator::Equal => ("==", COMPARISON),
        Operator::NotEqual => ("!=", COMPARISON),
        Operator::LessOrEqual => ("<=", COMPARISON),
        Operator::GreaterOrEqual => (">=", COMPARISON),
        Operator::Less => ("<", COMPARISON),
        Operator::Greater => (">", COMPARISON),
        Operator::Add => ("+", 4),
        Operator::Subtract => ("-", 4),
        Operator::Multiply => ("*", 5),
        Operator::Divide => ("/", 5),
        Operator::Remainder => ("%", 5),
    }
}

fn intrinsic_of(intrinsic: Intrinsic) -> &'static str {
    match intrinsic {
        Intrinsic::Len => "len",
        Intrinsic::IsEmpty => "is_empty",
        Intrinsic::Contains => "contains",
        Intrinsic::Index => "index",
        Intrinsic::Abs => "abs",
        Intrinsic::Min => "min",
        Intrinsic::Max => "max",
        Intrinsic::Clamp => "clamp",
        Intrinsic::Cast => "as",
        Intrinsic::Bits(BitOperator::Or) => "|",
        Intrinsic::Bits(BitOperator::Xor) => "^",
        Intrinsic::Bits(BitOperator::And) => "&",
        Intrinsic::Bits(BitOperator::ShiftLeft) => "<<",
        Intrinsic::Bits(BitOperator::ShiftRight) => ">>",
        Intrinsic::BitNot => "~",
        Intrinsic::Join => "join",
        Intrinsic::IsSet => "is_set",
        Intrinsic::IsSome => "is_some",
        Intrinsic::Some => "Some",
        Intrinsic::None => "None",
        Intrinsic::Scale(operator) => symbol_and_level(operator).0,
    }
}

pub(super) fn arm_of(kind: ArmKind) -> &'static str {
    match kind {
        ArmKind::While => "while",
        ArmKind::If => "if",
        ArmKind::Otherwise => "_",
    }
}

pub(super) fn type_of(ty: &Type) -> String {
    match ty {
        Type::Bool => "bool",
        Type::Int(int) => int.name(),
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::Char => "char",
        Type::Duration => "Duration",
        Type::String => "String",
        Type::Enum(text) | Type::Opaque { text, .. } => text,
        Type::Array(element, length) => return format!("[{}; {length}]", type_of(element)),
        Type::DynDebug => "dyn Debug",
        Type::Unknown => "_",
    }
    .to_owned()
}

fn value_of(value: &Value) -> String {
    match value {
        Value::Bool(value) => value.to_string(),
        Value::Signed(value) => value.to_string(),
        Value::Unsigned(value) => value.to_string(),
        Value::F32(value) => format!("{:?}", f64::from(*value)),
        Value::Float(value) => format!("{value:?}"),
        Value::Duration(value) => duration_of(*value),
        Value::String(value) => format!("{value:?}"),
        Value::Variant(variant) => format!("{}::{}", variant.of, variant.name),
        Value::Array(values) => format!("[{}]", values.iter().map(value_of).collect::<Vec<_>>().join(", ")),
    }
}

fn duration_of(duration: Duration) -> String {
    match duration.subsec_nanos() {
        0 => format!("{}s", duration.as_secs()),
        nanos if nanos.is_multiple_of(1_000_000) => format!("{}ms", duration.as_millis()),
        nanos if nanos.is_multiple_of(1_000) => format!("{}us", duration.as_micros()),
        _ => format!("{}ns", duration.as_nanos()),
    }
}
