//! What the project's index remembers of a file: enough to tell which program it is part of.

use super::identity::identity;
use bracetree_files::{crate_dir, is_rust};
use bracetree_syntax::ast::{self, ItemKind, NodeKind};
use bracetree_syntax::files::starts_at_crate;
use bracetree_syntax::lexer::{Dialect, macro_calls};
use bracetree_syntax::parser::parse_range;
use bracetree_syntax::source::FileId;
use std::collections::HashSet;
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A `.btc` file or one macro call.
#[derive(Default)]
pub struct Summary {
    pub includes: Vec<PathBuf>,
    /// The nodes that it declares.
    pub declared: HashSet<String>,
    /// The names that stand in a node's place in its trees.
    pub used: HashSet<String>,
    /// Whether its trait is `#[dynamic]`.
    pub dynamic: bool,
}

/// How the trees in a file are read.
pub fn dialect(path: &Path) -> Dialect {
    if is_rust(path) { Dialect::Rust } else { Dialect::File }
}

/// The parts of a file that are in the tree language.
pub fn parts(path: &Path, text: &str) -> Vec<Range<usize>> {
    match dialect(path) {
        Dialect::File => std::iter::once(0..text.len()).collect(),
        Dialect::Rust if text.contains("behavior_tree") => macro_calls(text),
        Dialect::Rust => Vec::new(),
    }
}

/// Where `include "written"` in the file `from` leads.
pub fn included_path(from: &Path, written: &str) -> PathBuf {
    let from_crate = is_rust(from) && starts_at_crate(written);
    let folder = from_crate.then(|| crate_dir(from)).flatten().or(from.parent());
    folder.unwrap_or(from).join(written)
}

/// A summary of each of a file's [`parts`].
pub fn summarise(path: &Path, text: &str) -> Vec<Summary> {
    let parse = |part| parse_range(FileId::default(), text, part, dialect(path)).syntax;
    parts(path, text).into_iter().map(|part| Summary::of(path, &parse(part))).collect()
}

impl Summary {
    pub fn of(path: &Path, syntax: &ast::File) -> Summary {
        let mut summary = Summary::default();
        for item in &syntax.items {
            summary.dynamic |= item.attributes.iter().any(|attribute| attribute.name.text == "dynamic");
            match &item.kind {
                ItemKind::Include(include) => {
                    summary.includes.push(identity(&included_path(path, &include.path)));
                }
                ItemKind::Node(node) => drop(summary.declared.insert(node.name.text.clone())),
                ItemKind::Tree(tree) => {
                    for node in tree.root.descendants() {
                        if let NodeKind::Use(used) = &node.kind
                            && !summary.used.contains(&used.path.last().text)
                        {
                            summary.used.insert(used.path.last().text.clone());
                        }
                    }
                }
                ItemKind::Trait { .. }
                | ItemKind::UseTrait(_)
                | ItemKind::UseType(_)
                | ItemKind::Query(_)
                | ItemKind::Rule(_)
                | ItemKind::Enum { .. }
                | ItemKind::Const { .. } => {}
            }
        }
        summary
    }
}
