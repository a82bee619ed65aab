//! A checked program, and what its names stand for.

use super::identity::identity;
use super::index::{Cursor, Program, Unit};
use super::lines::Lines;
use super::names::names_a_port;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, Symbol};
use bracetree_syntax::ast::{File, Name};
use bracetree_syntax::source::{FileId, Span};
use std::path::{Path, PathBuf};

/// A checked program, with the identities of its files.
pub struct Analysis {
    /// What was checked.
    pub program: Program,
    /// The result.
    pub checked: Checked,
    /// The identity of each text.
    paths: Vec<PathBuf>,
    lines: Vec<Lines>,
}

impl Analysis {
    pub(crate) fn new(program: Program, checked: Checked) -> Self {
        let paths = checked.sources.iter().map(|(_, source)| source.path().map(identity));
        let lines = checked.sources.iter().map(|(_, source)| Lines::new(source.clone())).collect();
        Analysis { program, lines, paths: paths.map(Option::unwrap_or_default).collect(), checked }
    }

    /// A program that was checked elsewhere, from the `.btc` file with this identity.
    pub fn of_file(path: PathBuf, checked: Checked) -> Self {
        Analysis::new(Program { root: Unit { path, part: 0 }, lender: None }, checked)
    }

    /// Its model.
    pub fn model(&self) -> &Model {
        &self.checked.model
    }

    /// The identity of one of its texts.
    pub fn path(&self, file: FileId) -> &Path {
        &self.paths[file.0 as usize]
    }

    /// Its text with this identity.
    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.paths.iter().position(|known| known == path).map(|index| FileId(index as u32))
    }

    /// The syntax of one of its texts.
    pub fn syntax(&self, file: FileId) -> &File {
        &self.checked.syntax[file.0 as usize]
    }

    /// The lines of one of its texts.
    pub fn lines(&self, file: FileId) -> &Lines {
        &self.lines[file.0 as usize]
    }

    /// The name that the cursor touches. In the short binding `(n)`, that is the variable.
    pub fn symbol_at(&self, cursor: &Cursor) -> Option<(Span, Symbol)> {
        let point = Span::new(self.file(&cursor.unit.path)?, cursor.offset..cursor.offset);
        let touched = self.model().references.iter().filter(|(span, _)| span.contains(point));
        touched
            .min_by_key(|&&(span, symbol)| (span.end == point.end, names_a_port(self.model(), span, symbol)))
            .copied()
    }

    /// The name that defines a symbol, if the program has one.
    pub fn definition(&self, symbol: Symbol) -> Option<&Name> {
        let model = self.model();
        Some(match symbol {
            Symbol::Declaration(id) => &model.declarations[id].name,
            Symbol::Port(id, port) => &model.declarations[id].ports[port].name,
            Symbol::Tree(id) => &model.trees[id].name,
            Symbol::Variable(tree, id) => &model.trees[tree].variables[id].name,
            Symbol::Enum(id) => &model.enums[id].name,
            Symbol::Variant(id, variant) => &model.enums[id].variants[variant].name,
            Symbol::Constant(id) => &model.constants[id].name,
            Symbol::Operation(id) => &model.operations[id].name,
            Symbol::Builtin(_) | Symbol::BuiltinPort(..) | Symbol::File(_) => return None,
        })
    }
}
