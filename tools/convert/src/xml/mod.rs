//! BehaviorTree.CPP's XML, formats 3 and 4.

mod builtins;
mod cpp_types;
mod document;
mod guards;
mod load;
mod models;
mod nodes;
mod read;
mod script;
mod write;

use super::draft::Expr;
use document::Element;

pub use read::{read, read_declarations};
pub use write::write;

/// The nodes that BehaviorTree.CPP has and that `.btc` leaves to the user.
const WITHOUT_TWIN: [&str; 10] = [
    "LoopBool",
    "LoopDouble",
    "LoopInt",
    "LoopString",
    "ManualSelector",
    "ConsumeQueue",
    "SkipUnlessUpdated",
    "WaitValueUpdate",
    "WasEntryUpdated",
    "UnsetBlackboard",
];

/// The tags that give a node's name in an `ID`.
const CATEGORIES: [&str; 7] =
    ["Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus", "Subtree"];

fn is_only_in_format_4(element: &Element) -> bool {
    let is_new = |name: &str| name == "_autoremap" || guards::ATTRIBUTES.contains(&name);
    matches!(element.name.as_str(), "Script" | "ScriptCondition" | "Precondition" | "SequenceWithMemory")
        || element.attributes.iter().any(|attribute| is_new(&attribute.name))
}

/// The value of an attribute on a port: `{variable}`, `{=}` for the port's own name, or a literal.
fn port_value(port: &str, text: &str) -> Expr {
    let trimmed = text.trim_matches(' ');
    let braced =
        trimmed.strip_prefix("${").or(trimmed.strip_prefix('{')).and_then(|rest| rest.strip_suffix('}'));
    match braced.filter(|name| !name.is_empty()) {
        Some("=") => Expr::Variable(port.to_owned()),
        Some(name) => Expr::Variable(name.to_owned()),
        None if text == "=" => Expr::Variable(port.to_owned()),
        None => Expr::Text(text.to_owned()),
    }
}
