//! The expressions of a draft.

use bracetree_syntax::ast::{BitOperator, Operator};

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// An attribute's text, which has whatever type its place wants.
    Text(String),
    /// A string in quotes.
    String(String),
    Number(String),
    Bool(bool),
    Variable(String),
    /// `.btc` text from the user's own declarations.
    Written(String),
    /// The name of an enum, and that of its variant.
    Variant(String, String),
    /// What a variable has while it is unset.
    Unset,

    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    Bits(BitOperator, Box<Expr>, Box<Expr>),
    /// Two strings, one after the other.
    Join(Box<Expr>, Box<Expr>),
}

const OPPOSITES: [[Operator; 2]; 4] = [
    [Operator::Equal, Operator::NotEqual],
    [Operator::Less, Operator::GreaterOrEqual],
    [Operator::Greater, Operator::LessOrEqual],
    [Operator::And, Operator::Or],
];

impl Expr {
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new(left), Box::new(right))
    }

    /// The test that holds when this one does not. It has no `!` around a comparison, `&&` or `||`.
    pub fn negated(self) -> Expr {
        if let Expr::Not(inner) = self {
            return inner.without_outer_nots();
        }
        if let Expr::Binary(operator, left, right) = &self
            && let Some(&[one, other]) = OPPOSITES.iter().find(|pair| pair.contains(operator))
        {
            let side =
                |side: &Expr| if operator.is_comparison() { side.clone() } else { side.clone().negated() };
            return Expr::binary(if *operator == one { other } else { one }, side(left), side(right));
        }
        Expr::Not(Box::new(self))
    }

    /// The same test, with each `!` moved in to a single value.
    pub fn without_outer_nots(self) -> Expr {
        if let Expr::Not(inner) = self {
            inner.negated()
        } else if let Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) = self {
            Expr::binary(operator, left.without_outer_nots(), right.without_outer_nots())
        } else {
            self
        }
    }

    /// Whether its value is a bool whatever its variables are.
    pub fn is_test(&self) -> bool {
        if let Expr::Binary(operator, ..) = self {
            !operator.is_arithmetic()
        } else {
            matches!(self, Expr::Not(_))
        }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Expr::Text(text) if text.is_empty())
    }

    pub fn variable(&self) -> Option<&str> {
        if let Expr::Variable(name) = self { Some(name) } else { None }
    }

    /// The text of a string or an attribute.
    pub fn text(&self) -> Option<&str> {
        if let Expr::Text(text) | Expr::String(text) = self { Some(text) } else { None }
    }

    /// The expressions directly inside it.
    pub fn operands(&self) -> Vec<&Expr> {
        match self {
            Expr::Not(inner) | Expr::Negate(inner) => vec![inner],
            Expr::Binary(_, left, right) | Expr::Bits(_, left, right) | Expr::Join(left, right) => {
                vec![left, right]
            }

            Expr::Text(_)
            | Expr::String(_)
            | Expr::Number(_)
            | Expr::Bool(_)
            | Expr::Variable(_)
            | Expr::Written(_)
            | Expr::Variant(..)
            | Expr::Unset => Vec::new(),
        }
    }

    /// It and all inside it, from left to right.
    pub fn parts(&self) -> impl Iterator<Item = &Expr> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let expr = pending.pop()?;
            pending.extend(expr.operands().into_iter().rev());
            Some(expr)
        })
    }

    /// Each variable that it reads, from left to right.
    pub fn variables(&self) -> Vec<&str> {
        self.parts().filter_map(Expr::variable).collect()
    }

    /// Visits it and all inside it, innermost first.
    pub fn edit(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        match self {
            Expr::Not(inner) | Expr::Negate(inner) => inner.edit(visit),
            Expr::Binary(_, left, right) | Expr::Bits(_, left, right) | Expr::Join(left, right) => {
                left.edit(visit);
                right.edit(visit);
            }

            Expr::Text(_)
            | Expr::String(_)
            | Expr::Number(_)
            | Expr::Bool(_)
            | Expr::Variable(_)
            | Expr::Written(_)
            | Expr::Variant(..)
            | Expr::Unset => {}
        }
        visit(self);
    }
}
