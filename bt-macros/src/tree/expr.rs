//! Expressions as Rust.

use super::layout::Storage;
use super::layout::UnitCode;
use super::values::Form;
use bracetree_compiler::ir::{Expr, ExprKind, Place};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::cell::Cell;

/// What an op does when an expression cannot be evaluated.
pub struct Fault {
    node: u32,
    /// Statements that leave the op.
    exit: TokenStream,
    /// Statements to run in their place when a variable is unset, if that is no fault.
    on_unset: Option<TokenStream>,
    used: Cell<bool>,
}

impl Fault {
    pub fn new(node: u32, exit: TokenStream) -> Self {
        Fault { node, exit, on_unset: None, used: Cell::new(false) }
    }

    pub fn unless_unset(self, on_unset: TokenStream) -> Self {
        Fault { on_unset: Some(on_unset), ..self }
    }

    /// Whether any code has been given its exit.
    pub fn is_used(&self) -> bool {
        self.used.get()
    }

    /// Statements that leave the op, for a fault that the probe has been told of.
    pub fn leave(&self) -> &TokenStream {
        self.used.set(true);
        &self.exit
    }

    fn raise(&self, cause: &TokenStream) -> TokenStream {
        let (node, exit) = (Literal::u32_unsuffixed(self.node), self.leave());
        quote!({ __probe.fault(#node, #cause); #exit })
    }

    /// The value in a `Checked`.
    pub fn checked(&self, result: &TokenStream) -> TokenStream {
        let raise = self.raise(&quote!(__cause));
        quote!((match #result { __bt::Ok(__value) => __value, __bt::Err(__cause) => #raise }))
    }

    /// The value in an `Option` that is `None` while `place` is unset.
    pub fn required(&self, place: Place<'_>, option: &TokenStream) -> TokenStream {
        let name = place.name;
        let unset = self.on_unset.clone().unwrap_or_else(|| self.raise(&quote!(__bt::Cause::Unset(#name))));
        quote!((match #option { __bt::Some(__value) => __value, __bt::None => #unset }))
    }
}

impl UnitCode<'_> {
    /// An expression's view.
    pub fn view(&self, expr: &Expr<'_>, fault: &Fault) -> TokenStream {
        self.form(expr, fault).view(expr.ty)
    }

    fn form(&self, expr: &Expr<'_>, fault: &Fault) -> Form {
        let call = |function: TokenStream, operands: &[&Expr<'_>]| {
            let operands = operands.iter().map(|operand| self.view(operand, fault));
            fault.checked(&quote!(__bt::arithmetic::#function(#(#operands),*)))
        };
        Form::View(match &expr.kind {
            ExprKind::Apply(applied) => return self.applied(applied, fault),
            ExprKind::Intrinsic(intrinsic, operands) => {
                return self.intrinsic(*intrinsic, operands, expr.ty, fault);
            }
            ExprKind::Part(variant, field, of) => return self.part(*variant, *field, of, fault),
            ExprKind::IsVariant(variant, of) => {
                let parts = self.parts(*variant, of, fault);
                quote!(__bt::Option::is_some(&#parts))
            }
            ExprKind::Subject => quote!(__subject),
            ExprKind::Value(value) => self.code.cx.literal(value, expr.ty),
            ExprKind::Constant(index) => self.code.cx.constant(*index),
            ExprKind::Variable(place) if self.storage[place.variable] == Storage::Plain => {
                self.plain_view(place.variable)
            }
            ExprKind::Variable(place) => fault.required(*place, &self.optional_view(place.variable)),
            ExprKind::Not(operand) => {
                let operand = self.view(operand, fault);
                quote!((!#operand))
            }
            ExprKind::Negate(operand) => call(quote!(Number::negate), &[operand]),
            ExprKind::Milliseconds(count) => call(quote!(Integer::milliseconds), &[count]),
            ExprKind::Binary(operator, left, right) => match operator {
                Operator::Add => call(quote!(Arithmetic::add), &[left, right]),
                Operator::Subtract => call(quote!(Arithmetic::subtract), &[left, right]),
                Operator::Multiply => call(quote!(Arithmetic::multiply), &[left, right]),
                Operator::Divide => call(quote!(Arithmetic::divide), &[left, right]),
                Operator::Remainder => call(quote!(Number::remainder), &[left, right]),
                Operator::Or
                | Operator::And
                | Operator::Equal
                | Operator::NotEqual
                | Operator::LessOrEqual
                | Operator::GreaterOrEqual
                | Operator::Less
                | Operator::Greater => {
                    let symbol: TokenStream = operator.symbol().parse().unwrap_or_default();
                    let (left, right) = (self.view(left, fault), self.view(right, fault));
                    quote!((#left #symbol #right))
                }
            },
        })
    }

    /// An `Option` of an expression's view, which is `None` if the expression is an unset variable.
    pub fn optional(&self, expr: &Expr<'_>, fault: &Fault) -> TokenStream {
        if let Some(place) = expr.place() {
            return self.optional_view(place.variable);
        }
        let view = self.view(expr, fault);
        quote!(__bt::Some(#view))
    }

    /// An expression's value, to be stored.
    pub fn owned(&self, expr: &Expr<'_>, fault: &Fault) -> TokenStream {
        if let ExprKind::Value(value) = expr.kind {
            return self.code.cx.owned_literal(value, expr.ty);
        } else if let ExprKind::Constant(index) = expr.kind {
            return self.code.cx.owned_constant(index);
        }
        match self.form(expr, fault) {
            Form::Owned(value) => value,
            lent @ (Form::View(_) | Form::Reference(_)) => {
                self.copied_at(expr.ty, &lent.view(expr.ty), start(expr))
            }
        }
    }

    /// A literal or a constant, to be stored.
    pub fn owned_fixed(&self, expr: &Expr<'_>) -> TokenStream {
        self.owned(expr, &Fault::new(0, TokenStream::new()))
    }

    /// An integer as the `i64` that built-in nodes take.
    pub fn count(&self, expr: &Expr<'_>, fault: &Fault) -> TokenStream {
        let view = self.view(expr, fault);
        quote!(__bt::arithmetic::Integer::count(#view))
    }

    /// A number as an `f64`.
    pub fn rating(&self, expr: &Expr<'_>, fault: &Fault) -> TokenStream {
        let view = self.view(expr, fault);
        quote!(__bt::arithmetic::Number::rating(#view))
    }
}

/// Where an expression's first variable or operation is written.
fn start(expr: &Expr<'_>) -> Option<Span> {
    if let ExprKind::Apply(applied) = &expr.kind {
        return Some(applied.span);
    }
    expr.place().map(|place| place.span).or_else(|| expr.operands().find_map(start))
}
