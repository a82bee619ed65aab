//! The file that a subtree is made in or inlined into.

use crate::edit::{Edit, applied};
use crate::layout::indent_at;
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{self, Model, Tree, TreeId, VariableId};
use bracetree_syntax::ast::{Item, ItemKind, Node, NodeKind, TreeDef};
use bracetree_syntax::lexer::is_name;
use bracetree_syntax::print;
use bracetree_syntax::source::{FileId, Span};

/// One file of a checked program.
pub struct Subject<'a> {
    /// The program.
    pub checked: &'a Checked,
    /// The file to change.
    pub file: FileId,
    /// Checks the same program with another text for the file.
    pub recheck: &'a dyn Fn(String) -> Checked,
}

/// A tree, as it is written and as it was checked.
pub struct Written<'a> {
    pub id: TreeId,
    pub model: &'a Tree,
    pub item: &'a Item,
    pub syntax: &'a TreeDef,
}

/// A checked node that is written in some tree's text.
pub struct Placed<'a> {
    pub node: &'a model::Node,
    /// The calls that it is a child of, outermost first. The checker has moved it into their copies of a subtree.
    calls: Vec<&'a model::Node>,
}

impl Placed<'_> {
    /// Which of the written tree's variables one of the node's stands for.
    pub fn variable(&self, id: VariableId) -> Option<VariableId> {
        self.calls.iter().rev().try_fold(id, |id, call| call.argument(id)?.variable())
    }
}

impl<'a> Written<'a> {
    /// The nodes of its text, parents first, with those that it gives a subtree as children.
    pub fn nodes(&self, model: &'a Model) -> Vec<Placed<'a>> {
        let mut all: Vec<_> =
            self.model.nodes.iter().map(|node| Placed { node, calls: Vec::new() }).collect();
        let mut next = 0;
        while let Some(Placed { node: call, calls }) = all.get(next) {
            let (call, calls) = (*call, [calls.as_slice(), &[call]].concat());
            let copy = call.callee().map(|id| &model.trees[id]).filter(|tree| tree.instance_of.is_some());
            let given = copy.iter().flat_map(|copy| &copy.nodes).filter(|node| call.span.contains(node.head));
            all.extend(given.map(|node| Placed { node, calls: calls.clone() }));
            next += 1;
        }
        all
    }

    /// Where the word `children` stands in or beneath one of its nodes.
    pub fn slot_in(&self, node: &Node) -> Option<Span> {
        self.syntax.children?;
        node.descendants().find_map(|node| {
            let NodeKind::Use(used) = &node.kind else { return None };
            (used.is_bare() && used.path.text() == "children").then_some(used.path.span)
        })
    }
}

impl<'a> Subject<'a> {
    pub(crate) fn text(&self) -> &'a str {
        self.checked.sources[self.file].text()
    }

    pub(crate) fn written(&self, id: TreeId) -> Option<Written<'a>> {
        let model = &self.checked.model.trees[id];
        self.checked.syntax[model.name.span.file.0 as usize].items.iter().find_map(|item| {
            let ItemKind::Tree(syntax) = &item.kind else { return None };
            (syntax.name.span == model.name.span).then_some(Written { id, model, item, syntax })
        })
    }

    pub(crate) fn tree_around(&self, span: Span) -> Option<Written<'a>> {
        let trees = &self.checked.model.trees;
        let before = trees
            .iter()
            .enumerate()
            .filter(|(_, tree)| tree.name.span.file == span.file && tree.name.span.end <= span.start);
        let (id, _) = before.min_by_key(|(_, tree)| span.start - tree.name.span.end)?;
        self.written(id).filter(|tree| tree.syntax.root.span.contains(span))
    }

    /// What an error hides could not be taken along.
    pub(crate) fn refuse_errors_in(&self, tree: &Written) -> Result<(), String> {
        let mut errors = self.checked.diagnostics.iter().filter(|found| found.is_error());
        if tree.syntax.damaged || errors.any(|error| tree.item.span.contains(error.span)) {
            return Err(format!("mend the errors in `{}` first", tree.model.path));
        }
        Ok(())
    }

    /// One level of indentation, as a tree writes it.
    pub(crate) fn step(&self, tree: &Written) -> &'a str {
        let outer = indent_at(self.text(), tree.item.span.start as usize);
        let inner = |node: &Node| indent_at(self.text(), node.span.start as usize).strip_prefix(outer);
        tree.syntax.root.descendants().filter_map(inner).find(|step| !step.is_empty()).unwrap_or("    ")
    }

    /// Gives the edits with the file's line endings, if they add no error and `growth` nodes to `tree`.
    pub(crate) fn verified(
        &self,
        tree: &Written,
        mut edits: Vec<Edit>,
        growth: i64,
    ) -> Result<Vec<Edit>, String> {
        if self.text().contains("\r\n") {
            edits.iter_mut().for_each(|edit| edit.text = edit.text.replace('\n', "\r\n"));
        }
        let after = (self.recheck)(applied(self.text(), &edits));
        refuse_new_errors(self.checked, &after)?;
        let size = |tree: &Tree| tree.nodes.first().map(|root| i64::from(root.size));
        let new = after.model.tree_named(&tree.model.path).and_then(|id| size(&after.model.trees[id]));
        if new != size(tree.model).map(|old| old + growth) {
            return Err("that would not be read as it was meant here; make this change in the text".into());
        }
        Ok(edits)
    }
}

pub fn refuse_new_errors(before: &Checked, after: &Checked) -> Result<(), String> {
    let errors = |checked: &Checked| -> Vec<String> {
        let errors = checked.diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
        errors.map(|error| error.message.clone()).collect()
    };
    let (old, new) = (errors(before), errors(after));
    if new.len() > old.len() {
        return Err(new.iter().find(|message| !old.contains(message)).unwrap_or(&new[0]).clone());
    }
    Ok(())
}

/// What a name stands for in a node's place.
pub fn holder(model: &Model, name: &str) -> Option<&'static str> {
    if model.declarations.iter().any(|node| node.name.text == name && !node.inferred) {
        Some("node")
    } else if model.tree_named(name).is_some() {
        Some("tree")
    } else {
        Builtin::named(name).map(|_| "built-in node")
    }
}

/// How to write the name of a new node or tree, unless it is taken or would hide a built-in.
pub fn new_item_name(model: &Model, name: &str) -> Result<String, String> {
    let name = name.trim();
    match holder(model, name) {
        Some(what) => Err(format!("there is already a {what} named `{name}`")),
        None if is_name(name) => Ok(print::name(name)),
        None => Err(format!("`{name}` is not a name: use letters, digits and `_`, and start with a letter")),
    }
}

/// `name`, or else the first of `name_2`, `name_3` and so on that is free.
pub fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while is_taken(&candidate) {
        number += 1;
        candidate = format!("{name}_{number}");
    }
    candidate
}
