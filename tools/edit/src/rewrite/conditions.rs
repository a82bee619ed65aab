//! Where a `let` may stand: as the condition of a branch, perhaps among others joined by `&&`.

use super::Refusal;
use super::draft::Splice;
use super::snippet::bare;
use crate::document::Document;
use crate::shape::{Id, Shape, Slot};
use bracetree_syntax::ast::NodeKind;

pub const ONLY_AS_CONDITION: &str =
    "a `let` stands only as the condition of an `if`, a `while` or an arm of a `select`";

/// Makes a node's place fit for a `let`, by removing the parentheses around it and around its chains.
pub fn opened_for_let(document: &Document, shape: &Shape, mut id: Id) -> Result<Vec<Splice>, Refusal> {
    let mut splices = Vec::new();
    loop {
        let (node, place) = shape.entries[id].node().zip(shape.entries[id].place).ok_or(ONLY_AS_CONDITION)?;
        let (outer, inner) = (node.span.range(), bare(document, node).span.range());
        let sides = [outer.start..inner.start, inner.end..outer.end];
        // In `if(a)` the parenthesis is all that parts two words.
        let is_joined = document.text[..outer.start].ends_with(char::is_alphanumeric);
        let spaces = [if is_joined { " " } else { "" }, ""];
        splices.extend(
            sides
                .into_iter()
                .zip(spaces)
                .filter(|(side, _)| !side.is_empty())
                .map(|(side, space)| Splice::replace(side, space)),
        );
        let is_negated = matches!(shape.entries[place.parent].kind(), Some(NodeKind::Not(_)));
        if matches!(shape.slot_of(id), Some(Slot::Operand(_))) && !is_negated {
            return Ok(splices);
        } else if !matches!(shape.slot_of(id), Some(Slot::Chain("&&", _))) {
            return Err(ONLY_AS_CONDITION.into());
        }
        id = place.parent;
    }
}
