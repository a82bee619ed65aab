//! The expressions of a draft.

use bracetree_syntax::ast::Operator;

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
    Not(Box<Expr>),
    Negate(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
}

impl Expr {
    pub fn binary(operator: Operator, left: Expr, right: Expr) -> Expr {
        Expr::Binary(operator, Box::new(left), Box::new(right))
    }

    pub fn negated(self) -> Expr {
        if let Expr::Not(inner) = self { *inner } else { Expr::Not(Box::new(self)) }
    }

    pub fn is_blank(&self) -> bool {
        matches!(self, Expr::Text(text) if text.is_empty())
    }

    pub fn variable(&self) -> Option<&str> {
        if let Expr::Variable(name) = self { Some(name) } else { None }
    }

    /// Each variable that it reads, from left to right.
    pub fn variables(&self) -> Vec<&str> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(expr) = pending.pop() {
            match expr {
                Expr::Not(inner) | Expr::Negate(inner) => pending.push(inner),
                Expr::Binary(_, left, right) => pending.extend([&**right, left]),
                Expr::Variable(name) => found.push(name.as_str()),
                Expr::Text(_) | Expr::String(_) | Expr::Number(_) | Expr::Bool(_) | Expr::Written(_) => {}
            }
        }
        found
    }

    pub fn rename(&mut self, rename: &impl Fn(&mut String)) {
        match self {
            Expr::Variable(name) => rename(name),
            Expr::Not(inner) | Expr::Negate(inner) => inner.rename(rename),
            Expr::Binary(_, left, right) => [left, right].into_iter().for_each(|side| side.rename(rename)),
            Expr::Text(_) | Expr::String(_) | Expr::Number(_) | Expr::Bool(_) | Expr::Written(_) => {}
        }
    }
}
