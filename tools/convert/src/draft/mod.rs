//! A program as another tool's file gives it, and the stages that complete it as `.btc`.
//!
//! Those files leave out what `.btc` must say. `calls` connects each subtree to its callers,
//! `directions` decides which ports write, `parameters` gives each tree its header, `typing` finds
//! the types, and `emit` writes the text. The checker then has the last word.

mod budget;
mod builtin_ports;
mod calls;
mod constraints;
mod directions;
mod emit;
mod enums;
mod evidence;
mod expr;
mod names;
mod nodes;
mod parameters;
mod sets;
mod sharing;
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
use std::collections::BTreeSet;

pub use evidence::vec_of;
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
    /// The scripts that put a number in a string, which shows only once there are types.
    pub joins_numbers: BTreeSet<Span>,
}

impl Program {
    /// Whether its text may name the enums and constants of `declared`.
    fn needs(&self, declared: &Model) -> bool {
        let exprs = self.trees.iter().flat_map(|tree| tree.root.descendants()).flat_map(Node::expressions);
        self.nodes.all.iter().any(|node| node.origin == Origin::Given)
            || !declared.enums.is_empty()
                && exprs.flat_map(Expr::parts).any(|expr| matches!(expr, Expr::Variant(..)))
    }
}

/// Completes a program and writes it. `declared` has the enums and constants of the user's own declarations.
pub fn finish(program: &mut Program, declared: &Model, report: &mut Report) -> Option<String> {
    if report.has_errors() {
        return None;
    }
    let enums = declared.enums.iter().cloned().chain(enums::infer(program, declared, report)).collect();
    let declared = &Model { enums, constants: declared.constants.clone(), ..Model::default() };
    directions::decide_by_values_and_names(program);
    let callees_first = calls::connect(program, report)?;
    directions::infer(program, &callees_first, report);
    parameters::settle(program, &callees_first, report);
    let types = typing::infer(program, report);
    let emitted = emit::program(program, &types, declared, report);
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
