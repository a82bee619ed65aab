//! The interpreter: trees that are loaded, and loaded again, while the program runs.
//!
//! `#[dynamic]` on the trait line generates a [`Program`] type that knows the declared nodes. The same
//! implementation of the trait serves compiled and loaded trees.
//!
//! ```
//! use bracetree::{Status, behavior_tree};
//!
//! behavior_tree! {
//!     #[dynamic]
//!     pub trait Guard;
//!     node Walk { in steps: u32 } -> ()
//! }
//!
//! struct Legs(u32);
//!
//! impl Guard for Legs {
//!     fn walk(&mut self, p: WalkPorts) {
//!         self.0 += p.steps;
//!     }
//! }
//!
//! # fn main() -> Result<(), bracetree::dynamic::Error> {
//! let program = GuardProgram::parse("tree main(in pace: u32 = 1) = Walk (steps <- pace * 2)")?;
//! let (mut agent, mut legs) = (program.instantiate("main")?, Legs(0));
//! agent.set("pace", 3_u32)?;
//! assert_eq!(agent.tick(&mut legs), Status::Success);
//! assert_eq!(legs.0, 6);
//! # Ok(())
//! # }
//! ```

#[cfg(feature = "serde")]
pub use bracetree_interp::outline_of;
pub use bracetree_interp::{
    Agent, AnyProgram, Diagnostic, Error, ErrorKind, Handle, Key, Program, Stored, Watch, build,
    on_hot_reload,
};
