//! The program that both engines run: a graph of jumps between a few kinds of operation.
//!
//! A [`Program`] has a [`Unit`] for its root and for each shared subtree. A unit has [`Region`]s, and in
//! each region at most one [`Point`] is running at a time, so a region's state is one enum. A tick
//! enters the region, dispatches on that state, and jumps from leaf to leaf until it ends or suspends.
//! Sequences, fallbacks, inverters and `if`s leave only their jumps. So in
//!
//! ```text
//! Sequence { See  !Walk  Shoot }
//! ```
//!
//! `See`'s success jumps to the start of `Walk`, whose failure jumps to `Shoot`, and a running `Walk`
//! resumes in one step however deep it is.
//!
//! Node ids count from the unit's root. They are the model's, with inlined subtrees moved up.
//! A program displays as text, and [`verify`] checks what the engines rely on.

mod activity;
mod data;
mod ids;
mod notes;
mod op;
mod pattern;
mod print;
mod program;
mod verify;

pub use activity::{Activity, ActivityKind, Control, Halting, Holding};
pub use bracetree_runtime::engine::controls::SKIP_HELPERS;
pub use bracetree_runtime::engine::stopping::Ending;
pub use bracetree_runtime::engine::{Notes, Plan};
pub use data::{Applied, Expr, ExprKind, Home, Life, Place, Register, RegisterKind, Variable};
pub use ids::{ActivityId, OpId, PointId, RegionId, RegisterId, UnitId, VariableId};
pub use index_vec::IndexVec;
pub use notes::NoteTable;
pub use op::{Edge, Op, Step, StopOrder, Suspend, Target, Test};
pub use pattern::{Match, Pattern};
pub use program::{Point, Program, Region, Unit};
pub use verify::{Flaw, verify};

pub(crate) use bracetree_runtime::engine::Note;
