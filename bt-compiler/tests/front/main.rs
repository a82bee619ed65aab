//! The front end, from text to model and diagnostics.

mod fingerprints;
mod generated;
mod grammar;
mod includes;
mod interruption;
mod language;
mod limits;
mod lints;
mod lowering;
mod manual;
mod mistakes;
mod order;
mod printing;
mod random;
mod rendering;
mod robustness;
mod rust_types;
mod select;
mod sets;
mod shared;
mod slips;
mod support;
mod text;
mod types;
