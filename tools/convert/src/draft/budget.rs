//! A bound on the bindings that a file implies without writing them, which grow as calls times variables.

use super::{Argument, Expr, Node};
use crate::report::Report;
use bracetree_syntax::limits;

/// The bytes spent. The result could not be read back if they passed the size of a file.
#[derive(Default)]
pub struct Budget(usize);

impl Budget {
    /// Binds a port if there is a value for it. False, with an error, once the budget is spent.
    pub fn bind(&mut self, node: &mut Node, port: &str, value: Option<&Expr>, report: &mut Report) -> bool {
        const PUNCTUATION: usize = ", <- ".len();
        let was_spent = self.0 > limits::FILE_BYTES;
        self.0 += match value {
            Some(Expr::Variable(text) | Expr::Text(text)) => port.len() + text.len() + PUNCTUATION,
            _ => 1,
        };
        if self.0 <= limits::FILE_BYTES {
            let argument =
                |value: &Expr| Argument { port: port.to_owned(), value: value.clone(), span: node.span };
            node.arguments.extend(value.map(argument));
            return true;
        }
        if !was_spent {
            let mebibytes = limits::FILE_BYTES >> 20;
            report.error(
                node.span,
                format!("written out, the implied bindings pass the limit of {mebibytes} MiB a file"),
            );
        }
        false
    }
}
