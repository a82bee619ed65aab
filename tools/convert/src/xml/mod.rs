//! BehaviorTree.CPP's XML, formats 3 and 4.

mod builtins;
mod cpp_types;
mod document;
mod guards;
mod load;
mod models;
mod nodes;
mod read;
mod reader;
mod script;
mod vocabulary;
mod write;

pub use read::{read, read_declarations};
pub use write::write;
