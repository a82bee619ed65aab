//! The node-graph JSON of an ImNodes editor: a flat array of nodes that name each other by id.

mod graph;
mod read;
mod records;
mod write;

use bracetree_compiler::builtin::Builtin;

pub use read::read;
pub use write::write;

/// A node's `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Composite,
    Decorator,
    Branch,
    Leaf,
}

const ROLES: [Role; 4] = [Role::Composite, Role::Decorator, Role::Branch, Role::Leaf];

/// The editor's names for the built-in nodes that it has.
const BUILTINS: [(&str, Builtin); 6] = [
    ("Sequence", Builtin::Sequence),
    ("Selector", Builtin::Fallback),
    ("Inverter", Builtin::Inverter),
    ("WaitLeaf", Builtin::WaitTicks),
    ("AlwaysSuccessLeaf", Builtin::AlwaysSuccess),
    ("AlwaysFailLeaf", Builtin::AlwaysFailure),
];

/// Whether a graph can name a built-in. The list is closed: any other name may be a game's own node.
fn has_name(builtin: Builtin) -> bool {
    use Builtin::*;
    matches!(
        builtin,
        Sequence
            | Fallback
            | ReactiveSequence
            | ReactiveFallback
            | SequenceWithMemory
            | Parallel
            | ParallelAll
            | Race
            | IfThenElse
            | WhileDoElse
            | TryCatch
            | RandomSequence
            | RandomFallback
            | Utility
            | Inverter
            | ForceSuccess
            | ForceFailure
            | Repeat
            | Retry
            | KeepRunningUntilFailure
            | RunOnce
            | Timeout
            | Delay
            | Cooldown
            | Wait
            | WaitTicks
            | AlwaysSuccess
            | AlwaysFailure
            | AlwaysRunning
            | IsTrue
    )
}

/// The parameter of `WaitLeaf`.
const WAIT_TIME: &str = "wait_time";

/// The keys that are not parameters.
const KEYS: [&str; 9] =
    ["id", "type", "name", "parent", "children", "true_child", "false_child", "pos_x", "pos_y"];

/// The id that stands for no node.
const NONE: i64 = -1;
