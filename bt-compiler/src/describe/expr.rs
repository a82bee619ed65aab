//! Expressions, with only the parentheses and suffixes that they need.

use crate::model::{Expr, ExprKind, Intrinsic, Model, Operation, OperationKind, Tree};
use bracetree_syntax::ast::{Infix, Operator, VariantShape};
use bracetree_syntax::print::{inner_name, path};
use bracetree_syntax::types::{IntType, Type, Value};

/// Whether what stands around an expression gives it its type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Context {
    Typed,
    Untyped,
}

/// Beside the precedences of [`Infix`]: a call that could be read as a value and then a child or a block.
const AMBIGUOUS: u8 = 0;
const PREFIX: u8 = Infix::CAST + 1;
const POSTFIX: u8 = PREFIX + 1;

/// A text, and the precedence of its outermost operator.
type Spelt = (String, u8);

#[derive(Clone, Copy)]
struct Printer<'m> {
    model: &'m Model,
    tree: &'m Tree,
}

impl Model {
    /// An expression, as it is written where its type is known.
    pub fn expression_text(&self, tree: &Tree, expr: &Expr) -> String {
        self.text_in(tree, expr, Context::Typed)
    }

    pub(super) fn text_in(&self, tree: &Tree, expr: &Expr, context: Context) -> String {
        Printer { model: self, tree }.spell(expr, context).0
    }

    /// The same, where a child or a block may follow, and no operator may be weaker than `weakest`.
    pub(super) fn open_ended_text(&self, tree: &Tree, expr: &Expr, context: Context, weakest: u8) -> String {
        Printer { model: self, tree }.operand(expr, weakest, context)
    }
}

impl Printer<'_> {
    fn operand(self, expr: &Expr, needed: u8, context: Context) -> String {
        let (text, level) = self.spell(expr, context);
        if level < needed { format!("({text})") } else { text }
    }

    fn spell(self, expr: &Expr, context: Context) -> Spelt {
        let text = match &expr.kind {
            ExprKind::Value(value) => {
                let text =
                    if context == Context::Typed { value.to_string() } else { suffixed(value, &expr.ty) };
                let level = if text.starts_with('-') { PREFIX } else { POSTFIX };
                return (text, level);
            }
            ExprKind::Variable(variable) => inner_name(self.tree.variables[*variable].written_name()),
            ExprKind::Constant(constant) => self.model.constants[*constant]
                .name
                .text
                .split("::")
                .map(inner_name)
                .collect::<Vec<_>>()
                .join("::"),
            ExprKind::Associated(id) => member_path(&self.model.operations[*id]),
            ExprKind::Field(id, of) => format!(
                "{}.{}",
                self.operand(of, POSTFIX, Context::Untyped),
                inner_name(&self.model.operations[*id].name.text)
            ),
            ExprKind::Not(inner) => return self.prefixed('!', inner, context),
            ExprKind::Negate(inner) => return self.prefixed('-', inner, context),
            ExprKind::Milliseconds(count) => {
                return (
                    format!("1ms * {}", self.operand(count, PREFIX, Context::Untyped)),
                    Infix::Plain(Operator::Multiply).precedence(),
                );
            }
            ExprKind::Binary(operator, left, right) => {
                return self.infix(Infix::Plain(*operator), left, right, context);
            }
            ExprKind::Apply(id, operands) => return self.applied(&self.model.operations[*id], operands),
            ExprKind::Intrinsic(intrinsic, operands) => {
                return self.intrinsic(*intrinsic, operands, &expr.ty, context);
            }
            ExprKind::Error => "?".to_owned(),
        };
        (text, POSTFIX)
    }

    fn prefixed(self, symbol: char, inner: &Expr, context: Context) -> Spelt {
        if let (ExprKind::Intrinsic(Intrinsic::IsSet | Intrinsic::IsSome, operands), '!') =
            (&inner.kind, symbol)
        {
            return self.against_none("==", &operands[0]);
        }
        (format!("{symbol}{}", self.operand(inner, PREFIX, context)), PREFIX)
    }

    fn against_none(self, symbol: &str, value: &Expr) -> Spelt {
        (
            format!("{} {symbol} None", self.operand(value, Infix::COMPARISON + 1, Context::Typed)),
            Infix::COMPARISON,
        )
    }

    fn infix(self, infix: Infix, left: &Expr, right: &Expr, context: Context) -> Spelt {
        let level = infix.precedence();
        let is_apart = left.ty != right.ty || matches!(infix, Infix::Bits(bits) if bits.is_shift());
        let is_typed = level > Infix::COMPARISON && context == Context::Typed || !is_apart && has_name(right);
        let left_context = if is_typed { Context::Typed } else { Context::Untyped };
        let is_plain_factor =
            !right.ty.is_number() || right.ty == Type::Int(IntType::U32) || !left.ty.is_scalar();
        let right_context = if is_apart && !is_plain_factor { Context::Untyped } else { Context::Typed };
        let left = self.operand(left, level + u8::from(infix.is_comparison()), left_context);
        (format!("{left} {} {}", infix.symbol(), self.operand(right, level + 1, right_context)), level)
    }

    fn listed(self, values: &[Expr]) -> String {
        values.iter().map(|value| self.spell(value, Context::Typed).0).collect::<Vec<_>>().join(", ")
    }

    fn method(self, name: &str, operands: &[Expr]) -> Spelt {
        (
            format!(
                "{}.{name}({})",
                self.operand(&operands[0], POSTFIX, Context::Untyped),
                self.listed(&operands[1..])
            ),
            POSTFIX,
        )
    }

    fn call(self, path: &str, operands: &[Expr]) -> Spelt {
        (format!("{path}({})", self.listed(operands)), if operands.len() == 1 { AMBIGUOUS } else { POSTFIX })
    }

    fn applied(self, operation: &Operation, operands: &[Expr]) -> Spelt {
        let name = inner_name(crate::model::unqualified(&operation.name.text));
        match operation.kind {
            OperationKind::Field | OperationKind::Method => self.method(&name, operands),
            OperationKind::Query => (format!("self.{name}({})", self.listed(operands)), POSTFIX),
            OperationKind::Infix(infix) => self.infix(infix, &operands[0], &operands[1], Context::Typed),
            OperationKind::Negate => self.prefixed('-', &operands[0], Context::Typed),
            OperationKind::Not => self.prefixed('!', &operands[0], Context::Typed),
            OperationKind::Const
            | OperationKind::Function
            | OperationKind::Variant(VariantShape::Unit | VariantShape::Tuple) => {
                self.call(&member_path(operation), operands)
            }
            OperationKind::Variant(VariantShape::Named) => {
                let values = operands.iter().map(|value| self.spell(value, Context::Typed).0);
                (braced(operation, values), AMBIGUOUS)
            }
        }
    }

    fn intrinsic(self, intrinsic: Intrinsic, operands: &[Expr], ty: &Type, context: Context) -> Spelt {
        match intrinsic {
            Intrinsic::Len
            | Intrinsic::IsEmpty
            | Intrinsic::Contains
            | Intrinsic::Abs
            | Intrinsic::Min
            | Intrinsic::Max
            | Intrinsic::Clamp => self.method(intrinsic.method_name().unwrap_or_default(), operands),
            Intrinsic::Index => (
                format!(
                    "{}[{}]",
                    self.operand(&operands[0], POSTFIX, Context::Untyped),
                    self.listed(&operands[1..])
                ),
                POSTFIX,
            ),
            Intrinsic::Cast => (
                format!("{} as {ty}", self.operand(&operands[0], Infix::CAST, Context::Untyped)),
                Infix::CAST,
            ),
            Intrinsic::Bits(operator) => {
                self.infix(Infix::Bits(operator), &operands[0], &operands[1], context)
            }
            Intrinsic::BitNot => self.prefixed('!', &operands[0], context),
            Intrinsic::Join => self.infix(Infix::Plain(Operator::Add), &operands[0], &operands[1], context),
            Intrinsic::Scale(operator) => {
                self.infix(Infix::Plain(operator), &operands[0], &operands[1], context)
            }
            Intrinsic::IsSet | Intrinsic::IsSome => self.against_none("!=", &operands[0]),
            Intrinsic::Some => self.call("Some", operands),
            Intrinsic::None => ("None".to_owned(), POSTFIX),
        }
    }
}

/// `Vec3::ZERO`
pub(super) fn member_path(operation: &Operation) -> String {
    format!("{}::{}", path(&operation.owner_path()), inner_name(&operation.name.text))
}

/// `Job::Build { at: value }`, or `Job::Build { at }` if that is the same.
pub(super) fn braced(variant: &Operation, values: impl Iterator<Item = String>) -> String {
    let fields = variant.parameters.iter().zip(values).map(|(field, value)| {
        let name = inner_name(&field.name);
        if name == value { name } else { format!("{name}: {value}") }
    });
    format!("{} {{ {} }}", member_path(variant), fields.collect::<Vec<_>>().join(", "))
}

/// Whether something other than a literal gives an expression its type.
fn has_name(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Value(_) | ExprKind::Error => false,
        ExprKind::Variable(_)
        | ExprKind::Constant(_)
        | ExprKind::Associated(_)
        | ExprKind::Field(..)
        | ExprKind::Apply(..) => true,
        ExprKind::Not(_) | ExprKind::Negate(_) | ExprKind::Binary(..) | ExprKind::Milliseconds(_) => {
            expr.operands().any(has_name)
        }
        ExprKind::Intrinsic(..) => expr.operands().next().is_some_and(has_name),
    }
}

/// A literal that has its type where no port gives it one.
fn suffixed(value: &Value, ty: &Type) -> String {
    match (value, ty) {
        (Value::Array(values), Type::Array(element, _)) => {
            let texts: Vec<_> = values.iter().map(|value| suffixed(value, element)).collect();
            format!("[{}]", texts.join(", "))
        }
        (_, Type::Int(IntType::I32)) => value.to_string(),
        (_, Type::Int(_) | Type::F32) => format!("{value}{ty}"),
        _ => value.to_string(),
    }
}
