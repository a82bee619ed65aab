//! What the interpreter knows of the `behavior_tree!` call that it serves.

use crate::value::Values;
use bracetree_syntax::source::FileId;

/// The text of the compiled declarations. It is read first, so they have the numbers that the host knows.
pub(crate) const COMPILED: FileId = FileId(0);

/// What `#[dynamic]` tells the interpreter of a `behavior_tree!` call.
pub trait Declarations: Values {
    /// The call's enums, constants and nodes.
    const TEXT: &'static str;
    /// The path and the packed text of each node set that it composes.
    const SETS: &'static [(&'static str, &'static str)] = &[];
    /// Whether its environment is a `Clock`.
    const HAS_CLOCK: bool;
    /// Whether its environment is a `Random`.
    const HAS_RANDOM: bool;
}

/// Any [`Program`](crate::Program), so that an agent's type is written `Agent<GuardProgram>`.
pub trait AnyProgram {
    #[doc(hidden)]
    type Values: Declarations;
}
