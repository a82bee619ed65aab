//! Writing a checked program as XML of format 4.

mod builtins;
mod choices;
mod comments;
mod entries;
mod loops;
mod markup;
mod names;
mod nodes;
mod skips;
mod values;

use super::cpp_types;
use super::vocabulary::{WITHOUT_TWIN, is_builtin, is_loop};
use crate::header::{converted_from, header_length};
use crate::report::{Report, quoted};
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Declaration, Model, NodeKind, Port, Skipping, Tree, TreeId, VariableId};
use bracetree_syntax::ast::{Direction, Name, Returns};
use bracetree_syntax::source::{FileId, Sources, Span};
use comments::Comments;
use entries::Entries;
use markup::Tag;
use std::collections::{BTreeSet, HashSet};

struct Writer<'a> {
    model: &'a Model,
    sources: &'a Sources,
    report: &'a mut Report,
    comments: Comments<'a>,
    /// The tree being written, with the comments before it.
    item: Span,
    /// The names of that tree's variables, and how many of our own have been tried.
    variables: HashSet<&'a str>,
    temporaries: usize,
    tree: TreeId,
    is_called: bool,
    entries: Entries,
    skipping: Skipping,
    /// The variables in scripts whose names are not ASCII.
    unreadable: BTreeSet<(TreeId, VariableId)>,
}

/// Writes `trees`, of which `main` is the one to run.
pub fn write(checked: &Checked, trees: &[TreeId], main: Option<TreeId>, report: &mut Report) -> String {
    let mut model = checked.model.clone();
    names::name_trees(&mut model, trees, main, report);
    // Which variables reach a script shows only in the writing.
    if model.trees.iter().flat_map(|tree| &tree.variables).any(|variable| !variable.name.text.is_ascii()) {
        let (_, unreadable) = document(checked, &model, trees, main, &mut Report::default());
        names::name_variables(&mut model, &unreadable, report);
    }
    document(checked, &model, trees, main, report).0
}

fn document(
    checked: &Checked,
    model: &Model,
    trees: &[TreeId],
    main: Option<TreeId>,
    report: &mut Report,
) -> (String, BTreeSet<(TreeId, VariableId)>) {
    let (sources, comments) = (&checked.sources, Comments::new(checked));
    let (item, variables, entries, unreadable) = Default::default();
    let mut writer = Writer {
        model,
        sources,
        report,
        comments,
        item,
        variables,
        temporaries: 0,
        tree: 0,
        is_called: false,
        entries,
        skipping: Skipping::new(model, trees.iter().copied()),
        unreadable,
    };
    let header = Span::new(FileId(0), 0..header_length(checked));
    let mut root =
        Tag { comments: writer.comments.take(header), ..Tag::leaf("root") }.with("BTCPP_format", "4");
    if let Some(main) = main {
        root = root.with("main_tree_to_execute", &model.trees[main].path);
    }
    let mut is_used = vec![false; model.declarations.len()];
    let mut left_out = HashSet::new();
    let mut is_called = vec![false; model.trees.len()];
    for node in trees.iter().flat_map(|&tree| &model.trees[tree].nodes) {
        if let NodeKind::Declared(id) = node.kind {
            is_used[id] = true;
        } else if let NodeKind::Call(id) = node.kind {
            is_called[id] = true;
            let bound: HashSet<_> = node.arguments.iter().map(|argument| argument.port).collect();
            let unbound = model.trees[id]
                .parameters
                .iter()
                .enumerate()
                .filter(|(index, port)| port.default.is_none() && !bound.contains(index));
            left_out.extend(unbound.map(|(index, _)| (id, index)));
        }
    }
    root.children.extend(trees.iter().map(|&tree| writer.tree(tree, is_called[tree])));
    let nodes = (model.declarations.iter().zip(is_used)).filter(|(declaration, is_used)| {
        *is_used || trees.is_empty() || declaration.name.span.file == FileId(0)
    });
    let mut models: Vec<_> = nodes.map(|(declaration, _)| writer.node_model(declaration)).collect();
    for &id in trees {
        // A call must bind each port of a subtree's model that has no default.
        let tree = &model.trees[id];
        let listed = tree
            .parameters
            .iter()
            .enumerate()
            .filter(|&(index, port)| !left_out.contains(&(id, index)) && is_port_name(&port.name.text));
        let ports: Vec<_> = listed.map(|(_, port)| writer.port(port)).collect();
        if !ports.is_empty() {
            models.push(Tag::new("SubTree", ports).with("ID", &tree.path));
        }
    }
    if !models.is_empty() {
        root.children.push(Tag::new("TreeNodesModel", models));
    }
    root.last_comments = writer.comments.rest();
    (root.document(), writer.unreadable)
}

fn is_port_name(name: &str) -> bool {
    // Those three are letters in Rust's names, but not in XML's.
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.contains(['ª', 'µ', 'º'])
        && !matches!(name, "name" | "ID" | "xmlns")
}

fn category(declaration: &Declaration) -> &'static str {
    match (declaration.children, declaration.returns) {
        (Some(arity), _) if arity.max == Some(1) => "Decorator",
        (Some(_), _) => "Control",
        (None, Returns::Bool) => "Condition",
        (None, _) => "Action",
    }
}

impl Writer<'_> {
    /// Reports something that cannot be written, and gives a text to go on with.
    fn refuse(&mut self, span: Span, what: &str) -> String {
        self.report.error(span, format!("{what} has no twin in BehaviorTree.CPP"));
        String::new()
    }

    fn tree(&mut self, id: TreeId, is_called: bool) -> Tag {
        let tree = &self.model.trees[id];
        (self.tree, self.is_called, self.entries) = (id, is_called, Entries::new(tree, is_called));
        self.item = self.comments.item_around(tree.name.span);
        self.variables = tree.variables.iter().map(|variable| variable.name.text.as_str()).collect();
        let mut comments = self.comments.take(Span { end: tree.name.span.start, ..self.item });
        comments.retain(|comment| converted_from(comment) != Some(&tree.path));
        let root = self.root(tree);
        let last_comments = self.comments.take(self.item);
        Tag { comments, last_comments, ..Tag::new("BehaviorTree", vec![root]) }.with("ID", &tree.path)
    }

    fn node_model(&mut self, declaration: &Declaration) -> Tag {
        let Name { text: name, span } = &declaration.name;
        let is_replaced = WITHOUT_TWIN.contains(&name.as_str()) || is_loop(name) || name == "UnsetBlackboard";
        if is_builtin(name) && !is_replaced || name == "SubTree" {
            self.report
                .error(*span, format!("BehaviorTree.CPP has its own {}, so rename this node", quoted(name)));
        }
        if declaration.winds_down {
            self.refuse(*span, "`winds_down`");
        }
        if declaration.sleeps {
            self.refuse(*span, "`sleeps`");
        }
        let ports = declaration.ports.iter().map(|port| self.port(port)).collect();
        let mut entry = Tag::new(category(declaration), ports).with("ID", name);
        if !declaration.inferred {
            let described: HashSet<_> =
                declaration.ports.iter().flat_map(|port| &port.docs).map(|doc| doc.trim()).collect();
            entry.comments = self.comments.take(self.comments.item_around(*span));
            entry.comments.retain(|comment| !described.contains(comment.as_str()));
        }
        if is_replaced {
            self.report
                .warn(*span, format!("BehaviorTree.CPP has its own `{name}`, which takes this node's place"));
        }
        entry
    }

    fn check_port_name(&mut self, Name { text, span }: &Name) {
        if !is_port_name(text) {
            let rule = "a port's name starts with an ASCII letter, and is not `name` or `ID`";
            self.report
                .error(*span, format!("BehaviorTree.CPP allows no port named {}: {rule}", quoted(text)));
        }
    }

    fn port(&mut self, port: &Port) -> Tag {
        self.check_port_name(&port.name);
        let mut tag = Tag::leaf(match port.direction {
            Direction::In => "input_port",
            Direction::Out => "output_port",
            Direction::InOut => "inout_port",
        })
        .with("name", &port.name.text);
        if let Some(ty) = cpp_types::to_cpp(&port.ty) {
            tag = tag.with("type", ty);
        }
        if let Some(default) =
            port.default.as_ref().and_then(|default| self.attribute(&Tree::default(), default))
        {
            // The reader takes away one pair of quotes.
            let needs_quotes = default.is_empty() || default.starts_with('"') && default.ends_with('"');
            tag = tag.with("default", if needs_quotes { format!("\"{default}\"") } else { default });
        }
        tag.text = port.docs.iter().map(|doc| doc.trim()).collect::<Vec<_>>().join("\n");
        tag
    }
}
