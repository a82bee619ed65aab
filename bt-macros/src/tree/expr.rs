//! Expressions as Rust.

use super::fault::Fault;
use super::layout::Storage;
use super::layout::UnitCode;
use super::values::Form;
use bracetree_compiler::ir::{Expr, ExprKind};
use bracetree_syntax::ast::Operator;
use bracetree_syntax::source::Span;
use proc_macro2::TokenStream;
use quote::quote;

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
