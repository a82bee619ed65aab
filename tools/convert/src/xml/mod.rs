//! BehaviorTree.CPP's XML, formats 3 and 4.

mod assigned;
mod builtins;
mod cpp_types;
mod document;
mod guards;
mod load;
mod loops;
mod models;
mod nodes;
mod parallel;
mod read;
mod reader;
mod script;
mod shapes;
mod skips;
mod statements;
mod vocabulary;
mod write;

pub use read::{read, read_declarations};
pub use write::write;
