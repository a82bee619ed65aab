//! What BehaviorTree.CPP's names and attributes mean, for the reader and the writer.

use super::document::Element;
use crate::draft::Expr;

/// The nodes that keep their name, with their attributes.
pub const SAME: [(&str, &[&str]); 19] = [
    ("Sequence", &[]),
    ("Fallback", &[]),
    ("ReactiveSequence", &[]),
    ("ReactiveFallback", &[]),
    ("SequenceWithMemory", &[]),
    ("Parallel", &["success_count", "failure_count"]),
    ("ParallelAll", &["max_failures"]),
    ("IfThenElse", &[]),
    ("WhileDoElse", &[]),
    ("TryCatch", &["catch_on_halt"]),
    ("Inverter", &[]),
    ("ForceSuccess", &[]),
    ("ForceFailure", &[]),
    ("KeepRunningUntilFailure", &[]),
    ("AlwaysSuccess", &[]),
    ("AlwaysFailure", &[]),
    ("Repeat", &["num_cycles"]),
    ("RetryUntilSuccessful", &["num_attempts"]),
    ("Sleep", &["msec"]),
];

/// Other names of those nodes, each with how it differs from its twin.
pub const RENAMED: [(&str, &str, Option<&str>); 6] = [
    ("RetryUntilSuccesful", "RetryUntilSuccessful", None),
    ("ParallelNode", "Parallel", None),
    (
        "SequenceStar",
        "SequenceWithMemory",
        Some("gives Running after a child that succeeds at once, and goes on in the next tick"),
    ),
    ("FallbackStar", "Fallback", Some("starts again from its first child after a halt")),
    ("AsyncSequence", "Sequence", Some("goes on to the next child within one tick")),
    ("AsyncFallback", "Fallback", Some("goes on to the next child within one tick")),
];

/// Nav2's control nodes, with their attributes and their fewest and most children.
pub const NAV2: [(&str, &[&str], usize, usize); 6] = [
    ("RecoveryNode", &["number_of_retries"], 2, 2),
    ("PipelineSequence", &[], 1, usize::MAX),
    ("NonblockingSequence", &[], 1, usize::MAX),
    ("RoundRobin", &["wrap_around"], 1, usize::MAX),
    ("PersistentSequence", &["current_child_idx"], 1, usize::MAX),
    ("RateController", &["hz"], 1, 1),
];

pub const OLD_ATTRIBUTES: [(&str, &str); 3] = [
    ("success_threshold", "success_count"),
    ("threshold", "success_count"),
    ("failure_threshold", "failure_count"),
];

const OTHERS: [&str; 17] = [
    "UnsetBlackboard",
    "Script",
    "ScriptCondition",
    "SetBlackboard",
    "Precondition",
    "RunOnce",
    "Timeout",
    "Delay",
    "Switch2",
    "Switch3",
    "Switch4",
    "Switch5",
    "Switch6",
    "BlackboardCheckInt",
    "BlackboardCheckDouble",
    "BlackboardCheckString",
    "BlackboardCheckBool",
];

/// The names that were free for users' own nodes in format 3.
pub const NEW_IN_FORMAT_4: [&str; 5] = ["Sleep", "RunOnce", "ParallelAll", "TryCatch", "Precondition"];

/// Whether the name is that of a node of BehaviorTree.CPP that is translated.
pub fn is_builtin(name: &str) -> bool {
    SAME.iter().any(|same| same.0 == name)
        || RENAMED.iter().any(|old| old.0 == name)
        || OTHERS.contains(&name)
        || is_loop(name)
}

pub fn is_loop(name: &str) -> bool {
    matches!(name, "LoopBool" | "LoopDouble" | "LoopInt" | "LoopString")
}

/// Whether a node with this name and these ports can be Nav2's.
pub fn is_nav2<'a>(name: &str, mut ports: impl Iterator<Item = &'a str>) -> bool {
    NAV2.iter().any(|(known, attributes, ..)| *known == name && ports.all(|port| attributes.contains(&port)))
}

pub fn is_sequence(name: &str) -> bool {
    matches!(name, "Sequence" | "ReactiveSequence" | "SequenceWithMemory" | "SequenceStar" | "AsyncSequence")
}

pub fn is_fallback(name: &str) -> bool {
    matches!(name, "Fallback" | "ReactiveFallback" | "FallbackStar" | "AsyncFallback")
}

/// The scripts that any node may carry.
pub const GUARDS: [&str; 8] =
    ["_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_post", "_onHalted"];

/// The nodes that BehaviorTree.CPP has and that `.btc` leaves to the user.
pub const WITHOUT_TWIN: [&str; 5] =
    ["ManualSelector", "ConsumeQueue", "SkipUnlessUpdated", "WaitValueUpdate", "WasEntryUpdated"];

/// The tags that give a node's name in an `ID`.
pub const CATEGORIES: [&str; 7] =
    ["Action", "Condition", "Control", "Decorator", "SubTree", "SubTreePlus", "Subtree"];

pub fn node_name(element: &Element) -> Option<&str> {
    if CATEGORIES.contains(&element.name.as_str()) { element.value("ID") } else { Some(&element.name) }
}

pub fn is_only_in_format_4(element: &Element) -> bool {
    let is_new = |name: &str| name == "_autoremap" || GUARDS.contains(&name);
    matches!(element.name.as_str(), "Script" | "ScriptCondition" | "Precondition" | "SequenceWithMemory")
        || element.attributes.iter().any(|attribute| is_new(&attribute.name))
}

/// Whether what stands between braces is JSON or the like, and no variable's name.
fn is_data(text: &str) -> bool {
    text.contains(['"', '\'', ',', '{', '}']) || text.replace("::", "").contains(':')
}

/// The value of an attribute on a port: `{variable}`, `{=}` for the port's own name, or a literal.
pub fn port_value(port: &str, text: &str) -> Expr {
    let trimmed = text.trim_matches(' ');
    let braced =
        trimmed.strip_prefix("${").or(trimmed.strip_prefix('{')).and_then(|rest| rest.strip_suffix('}'));
    match braced.filter(|name| !name.is_empty() && !is_data(name)) {
        Some("=") => Expr::Variable(port.to_owned()),
        Some(name) => Expr::Variable(name.to_owned()),
        None if text == "=" => Expr::Variable(port.to_owned()),
        None => Expr::Text(text.to_owned()),
    }
}
