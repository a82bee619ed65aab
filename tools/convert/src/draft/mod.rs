//! A program as another tool's file gives it, and the stages that complete it as `.btc`.
//!
//! Those files leave out what `.btc` must say. `calls` connects each subtree to its callers,
//! `directions` decides which ports write, `parameters` gives each tree its header, `typing` finds
//! the types, and `emit` writes the text. The checker then has the last word.

mod budget;
mod calls;
mod directions;
mod emit;
mod evidence;
mod expr;
mod names;
mod nodes;
mod parameters;
mod sets;
mod tree;
mod typing;
mod values;

use super::report::Report;
use bracetree_compiler::check::{self, Input, Options};
use bracetree_compiler::model::Model;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Disk;
use bracetree_syntax::print;
use bracetree_syntax::source::{Source, Span};

pub use expr::Expr;
pub use nodes::{Declaration, Nodes, Origin};
pub use tree::{Argument, Kind, Node, Port, Tree};

/// Marks a variable of the root tree, from any subtree.
pub const GLOBAL: char = '@';
const TEMPORARY: &str = "_\0";

#[derive(Default)]
pub struct Program {
    /// The comments that open the file.
    pub header: Vec<String>,
    pub nodes: Nodes,
    pub trees: Vec<Tree>,
    pub main: Option<usize>,
    /// The comments that no item follows.
    pub footer: Vec<String>,
}

/// Completes a program and writes it. `declared` has the enums and constants of the user's own declarations.
pub fn finish(mut program: Program, declared: &Model, report: &mut Report) -> Option<String> {
    if report.has_errors() {
        return None;
    }
    let callees_first = calls::connect(&mut program, report)?;
    directions::infer(&mut program, &callees_first, report);
    parameters::settle(&mut program, &callees_first, report);
    let types = typing::infer(&mut program, report);
    let emitted = emit::program(&program, &types, declared, report);
    let source = Source::new("", emitted.text.as_str());
    let checked = check::check(vec![Input::file(source)], &mut Disk, Options::default());
    for error in checked.diagnostics.into_iter().filter(Diagnostic::is_error) {
        let mut moved = Diagnostic::error(emitted.origin(error.span), error.message);
        moved.help = error.help;
        report.push(moved);
    }
    if report.has_errors() {
        return None;
    }
    let formatted = print::format(&emitted.text);
    formatted.map_err(|errors| errors.into_iter().for_each(|e| report.error(Span::default(), e.message))).ok()
}

/// A name for a variable of the translation's own. No file can name it, and no subtree shares it.
pub fn temporary(purpose: &str, number: usize) -> String {
    format!("{TEMPORARY}{purpose}_{number}")
}
