//! The built-in nodes. All that the checker and the tools know of each is one row of one table.

mod port;
mod table;
mod traits;

pub use port::{BuiltinPort, PortKind};
pub use table::{BUILTINS, Builtin, BuiltinInfo};
pub use traits::{Class, Gives, Holds, Pace, Rating};
