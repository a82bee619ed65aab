//! Everything that the page shows of a text. Its types are mirrored in `web/src/editor/api.ts`.

mod catalog;
mod highlight;
mod nodes;
mod offers;
#[cfg(test)]
mod tests;

use super::document::{Document, Point};
use super::shape::{self, HOLE, Id, Shape, Syntax};
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::Tree;
use bracetree_project::Utf16;
use bracetree_syntax::ast;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::source::FileId;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

const OPENED: FileId = FileId(0);

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    /// By [`Id`].
    nodes: Vec<nodes::Node>,
    canvases: Vec<Canvas>,
    templates: Vec<catalog::Template>,
    constants: Vec<offers::Offer>,
    patterns: Vec<offers::Offer>,
    /// The name, type and value of each constant that has its value in this file.
    tunables: Vec<[String; 3]>,
    /// The names of the rules.
    rules: Vec<String>,
    problems: Vec<Problem>,
    highlights: Vec<(usize, usize, highlight::Style)>,
    has_syntax_errors: bool,
}

/// A tree with the unconnected nodes that lie beside it.
#[derive(Debug, Serialize)]
struct Canvas {
    name: String,
    /// The included file that it comes from.
    file: Option<String>,
    root: Id,
    unconnected: Vec<(Id, Point)>,
    variables: Vec<offers::Variable>,
    fields: Vec<offers::Offer>,
}

#[derive(Debug, Serialize)]
struct Problem {
    severity: &'static str,
    message: String,
    help: Option<String>,
    /// Text that mends it when put in place of `range`.
    replacement: Option<String>,
    /// Its line, after its file's name if that is not the opened one.
    place: String,
    range: Option<[usize; 2]>,
    node: Option<Id>,
}

/// The document's shape and then the included trees, and the model of the tree that each root belongs to.
pub fn program_shape<'a>(document: &'a Document, checked: &'a Checked) -> (Shape<'a>, Vec<Option<&'a Tree>>) {
    let mut shape = Shape::of(document);
    let model = &checked.model;
    let own: HashMap<_, _> = model.trees.iter().rev().map(|tree| (tree.path.as_str(), tree)).collect();
    let name = |&root: &Id| match (shape.entries[root].syntax, shape.entries[root].unconnected) {
        (Syntax::Tree(tree), _) => tree.name.text.as_str(),
        (_, unconnected) => unconnected.map_or("", |unconnected| &unconnected.tree),
    };
    let mut trees: Vec<_> = shape.roots.iter().map(|root| own.get(name(root)).copied()).collect();
    let written: HashMap<_, _> =
        checked.syntax.iter().flat_map(shape::trees).map(|tree| (tree.name.span, tree)).collect();
    for tree in model.trees.iter().filter(|tree| tree.name.span.file != OPENED && tree.instance_of.is_none())
    {
        if let Some(written) = written.get(&tree.name.span) {
            shape.add_root(Syntax::Tree(written));
            trees.push(Some(tree));
        }
    }
    (shape, trees)
}

impl View {
    pub fn new(document: &Document, checked: &Checked) -> View {
        let (model, utf16) = (&checked.model, Utf16::new(&document.text));
        let (shape, trees) = program_shape(document, checked);
        let written = checked.syntax.iter().flat_map(shape::trees);
        let parents: HashSet<_> =
            written.filter_map(|tree| tree.children.and(Some(tree.name.span))).collect();
        let templates = catalog::templates(model, |tree| parents.contains(&tree.name.span));
        let by_name = catalog::by_name(&templates);
        let (mut nodes, mut canvases) = (Vec::new(), Vec::new());
        for (&root, tree) in shape.roots.iter().zip(trees) {
            let entry = &shape.entries[root];
            let included =
                Some(entry.span().file).filter(|&file| file != OPENED).map(|file| &checked.sources[file]);
            let text = included.map_or(document.masked.as_str(), |source| source.text());
            let context = nodes::Context { text, model, tree, templates: &templates, by_name: &by_name };
            nodes.extend(shape.entries[root..root + entry.size].iter().map(|entry| {
                let mut node = context.describe(entry);
                let (span, head) = (entry.span(), node.head);
                let offsets = [span.start, span.end, head.start, head.end];
                node.range = included.is_none().then(|| offsets.map(|offset| utf16.offset(offset as usize)));
                node
            }));
            if entry.unconnected.is_none() {
                canvases.push(Canvas {
                    name: nodes[root].title.clone(),
                    file: included.map(|source| source.name().to_owned()),
                    root,
                    unconnected: Vec::new(),
                    variables: tree.map(offers::variables).unwrap_or_default(),
                    fields: tree.map(|tree| offers::fields(model, tree)).unwrap_or_default(),
                });
            }
        }

        let mut problems: Vec<_> =
            checked.diagnostics.iter().map(|found| Problem::new(found, checked, &shape, &utf16)).collect();
        // The checker would call a hole an unknown node, or under `--infer` accept it.
        problems.retain(|problem| problem.node.is_none_or(|node| !shape.entries[node].is(HOLE)));
        for (id, hole) in shape.entries.iter().enumerate().filter(|(_, entry)| entry.is(HOLE)) {
            if shape.entries[shape.root_of(id)].unconnected.is_none() && problems.len() < limits::DIAGNOSTICS
            {
                let error = Diagnostic::error(hole.span(), "this place needs a node");
                problems.push(Problem::new(&error, checked, &shape, &utf16));
            }
        }
        for &root in &shape.roots {
            let Some(unconnected) = shape.entries[root].unconnected else { continue };
            // If its tree was renamed or deleted, it lies beside the first.
            let canvas = canvases.iter().position(|canvas| canvas.name == unconnected.tree).unwrap_or(0);
            if let Some(canvas) = canvases.get_mut(canvas) {
                canvas.unconnected.push((root, unconnected.at));
            }
            let message = format!("`{}` is not connected", nodes[root].title);
            let warning = Diagnostic::warning(nodes[root].head, message)
                .help("it is saved as a comment, and never runs");
            problems.push(Problem { node: Some(root), ..Problem::new(&warning, checked, &shape, &utf16) });
        }
        problems.sort_by_key(|problem| problem.range);
        View {
            highlights: highlight::highlights(&document.text, &nodes, model, &utf16),
            constants: offers::constants(model),
            patterns: offers::patterns(model),
            tunables: tunables(document),
            rules: model.rules.iter().map(|rule| rule.name.text.clone()).collect(),
            has_syntax_errors: !document.syntax_errors.is_empty(),
            nodes,
            canvases,
            templates,
            problems,
        }
    }
}

fn tunables(document: &Document) -> Vec<[String; 3]> {
    let tunable = |item: &ast::Item| {
        let ast::ItemKind::Const { name, ty, value: Some(value) } = &item.kind else { return None };
        Some([name.text.clone(), ty.text.clone(), document.text[value.span.range()].to_owned()])
    };
    document.syntax.items.iter().filter_map(tunable).collect()
}

impl Problem {
    fn new(diagnostic: &Diagnostic, checked: &Checked, shape: &Shape, utf16: &Utf16) -> Problem {
        let span = diagnostic.span;
        let node = shape.entries.iter().rposition(|entry| entry.span().contains(span));
        let line = checked.sources.position(span).line;
        let is_opened = span.file == OPENED;
        Problem {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            help: diagnostic.help.clone(),
            replacement: diagnostic.replacement.clone(),
            place: if is_opened {
                format!("line {line}")
            } else {
                format!("{}:{line}", checked.sources[span.file].name())
            },
            range: is_opened.then(|| [span.start, span.end].map(|offset| utf16.offset(offset as usize))),
            node,
        }
    }
}
