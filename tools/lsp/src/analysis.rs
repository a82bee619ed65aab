//! A checked program, and what its names stand for.

use super::position::Lines;
use super::project::{Cursor, Program};
use super::uri;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Model, Symbol, Tree};
use bracetree_syntax::ast::{File, Name};
use bracetree_syntax::source::{FileId, Span};
use std::path::{Path, PathBuf};

pub struct Analysis {
    pub program: Program,
    pub checked: Checked,
    /// The identity of each text.
    paths: Vec<PathBuf>,
    lines: Vec<Lines>,
}

impl Analysis {
    pub fn new(program: Program, checked: Checked) -> Self {
        let paths = checked.sources.iter().map(|(_, source)| source.path().map(uri::identity));
        let lines = checked.sources.iter().map(|(_, source)| Lines::new(source.clone())).collect();
        Analysis { program, lines, paths: paths.map(Option::unwrap_or_default).collect(), checked }
    }

    pub fn model(&self) -> &Model {
        &self.checked.model
    }

    pub fn path(&self, file: FileId) -> &Path {
        &self.paths[file.0 as usize]
    }

    pub fn file(&self, path: &Path) -> Option<FileId> {
        self.paths.iter().position(|known| known == path).map(|index| FileId(index as u32))
    }

    pub fn syntax(&self, file: FileId) -> &File {
        &self.checked.syntax[file.0 as usize]
    }

    pub fn lines(&self, file: FileId) -> &Lines {
        &self.lines[file.0 as usize]
    }

    pub fn range(&self, span: Span) -> lsp_types::Range {
        self.lines(span.file).range(span.range())
    }

    /// The name that the cursor touches. In the short binding `(n)`, that is the variable.
    pub fn symbol_at(&self, cursor: &Cursor) -> Option<(Span, Symbol)> {
        let point = Span::new(self.file(&cursor.unit.path)?, cursor.offset..cursor.offset);
        let touched = self.model().references.iter().filter(|(span, _)| span.contains(point));
        touched
            .min_by_key(|&&(span, symbol)| (span.end == point.end, self.names_a_port(span, symbol)))
            .copied()
    }

    /// Whether a reference is to a port, or to a parameter from outside its tree.
    pub fn names_a_port(&self, span: Span, symbol: Symbol) -> bool {
        if let Symbol::Variable(tree, _) = symbol {
            !extent(&self.model().trees[tree]).contains(span)
        } else {
            matches!(symbol, Symbol::Port(..) | Symbol::BuiltinPort(..))
        }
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
            Symbol::Builtin(_) | Symbol::BuiltinPort(..) | Symbol::File(_) => return None,
        })
    }
}

/// From a tree's name to the end of its root.
pub fn extent(tree: &Tree) -> Span {
    tree.nodes.first().map_or(tree.name.span, |root| tree.name.span.to(root.span))
}
