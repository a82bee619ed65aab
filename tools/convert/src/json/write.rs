//! Writing one tree as a node graph, with its subtrees expanded.

use super::{BUILTINS, KEYS, NONE, Role, WAIT_TIME, has_name};
use crate::report::{Report, quoted};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::is_lone_block;
use bracetree_compiler::model::{Expr, ExprKind, Model, Node, NodeKind, Tree, TreeId};
use bracetree_syntax::ast::Returns;
use bracetree_syntax::source::{FileId, Span};
use bracetree_syntax::types::Value;
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use std::collections::BTreeMap;

/// The distances between columns and between rows, which leave room for the editor's nodes.
const COLUMN: f64 = 260.0;
const ROW: f64 = 120.0;

struct Writer<'a> {
    checked: &'a Checked,
    model: &'a Model,
    report: &'a mut Report,
    /// The node with id `i` is at `i - 1`.
    records: Vec<Map<String, Json>>,
    /// The rows that leaves have taken. Each leaf is below the last, so `pos_y` gives the order of execution.
    rows: usize,
}

/// A tree being expanded, with the literal that each of its parameters stands for.
struct Frame<'a> {
    tree: &'a Tree,
    arguments: Vec<Option<&'a Expr>>,
}

#[derive(Clone, Copy)]
struct Place {
    parent: i64,
    depth: usize,
}

pub fn write(checked: &Checked, main: Option<TreeId>, report: &mut Report) -> String {
    let model = &checked.model;
    let Some(main) = main else {
        report.warn(Span::default(), "there is no tree, so the graph is empty");
        return "null\n".to_owned();
    };
    let comments =
        checked.syntax.iter().flat_map(|file| &file.comments).filter(|span| span.file == FileId(0));
    comments.for_each(|&span| report.warn(span, "node-graph JSON has no comments, so this is left out"));
    let mut writer = Writer { checked, model, report, records: Vec::new(), rows: 0 };
    let tree = &model.trees[main];
    writer.node(&Frame { tree, arguments: Vec::new() }, &tree.nodes[0], Place { parent: NONE, depth: 0 });
    let mut text = Vec::new();
    let layout = serde_json::ser::PrettyFormatter::with_indent(b"    ");
    let written = writer.records.serialize(&mut serde_json::Serializer::with_formatter(&mut text, layout));
    written.expect("maps with strings as keys are always JSON");
    String::from_utf8_lossy(&text).into_owned() + "\n"
}

impl<'a> Frame<'a> {
    fn resolve(&self, expr: &'a Expr) -> &'a Expr {
        expr.variable().and_then(|variable| *self.arguments.get(variable)?).unwrap_or(expr)
    }
}

fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => json!(value),
        Value::String(text) => json!(text),
        Value::Variant(variant) => json!(variant.name),
        Value::Array(values) => values.iter().map(to_json).collect(),
        // A JSON value holds only an `f64`, which would show digits that nobody wrote.
        Value::F32(number) => json!(number.to_string().parse().unwrap_or(f64::from(*number))),
        Value::Float(number) => json!(number),
        Value::Signed(number) => serde_json::to_value(number).unwrap_or_else(|_| json!(number.to_string())),
        Value::Unsigned(number) => serde_json::to_value(number).unwrap_or_else(|_| json!(number.to_string())),
        Value::Duration(_) => json!(value.to_string()),
    }
}

impl<'a> Writer<'a> {
    fn refuse(&mut self, span: Span, what: &str) {
        self.report.error(span, format!("{what} has no twin in node-graph JSON"));
    }

    /// Gives the node's id.
    fn node(&mut self, frame: &Frame<'a>, node: &'a Node, place: Place) -> i64 {
        if is_lone_block(node, &self.checked.sources) {
            return self.node(frame, &frame.tree.nodes[node.children[0]], place);
        }
        if let NodeKind::Call(callee) = node.kind {
            let inner = self.enter(frame, node, callee);
            return self.node(&inner, &inner.tree.nodes[0], place);
        }
        let (id, role) = self.open(frame, node, place);
        let beneath = Place { parent: id, depth: place.depth + 1 };
        let mut children = Vec::new();
        for &child in &node.children[usize::from(role == Role::Branch)..] {
            children.push(self.node(frame, &frame.tree.nodes[child], beneath));
        }
        if matches!(node.kind, NodeKind::If) {
            for _ in node.children.len()..3 {
                let leaf = self.add(Role::Leaf, "AlwaysSuccessLeaf", Map::new(), beneath);
                self.close(leaf, Role::Leaf, &[]);
                children.push(leaf);
            }
        }
        self.close(id, role, &children);
        id
    }

    fn enter(&mut self, frame: &Frame<'a>, call: &'a Node, callee: TreeId) -> Frame<'a> {
        let tree = &self.model.trees[callee];
        self.check_attributes(call);
        self.report.warn(
            call.head,
            format!("node-graph JSON has no subtrees, so {} is copied in", quoted(&tree.path)),
        );
        let arguments = tree.parameters.iter().enumerate().map(|(port, parameter)| {
            call.argument(port)
                .map(|value| frame.resolve(value))
                .or(parameter.default.as_ref())
                .filter(|value| value.is_fixed())
        });
        Frame { tree, arguments: arguments.collect() }
    }

    fn check_attributes(&mut self, node: &Node) {
        if node.label.is_some() {
            self.report.warn(node.span, "node-graph JSON has no labels, so this one is left out");
        }
        if let Some(rating) = &node.rating {
            self.refuse(rating.span, "a weight or a score");
        }
    }

    // Kept out of `node`, whose frame is on the stack once for each level.
    #[inline(never)]
    fn open(&mut self, frame: &Frame<'a>, node: &'a Node, place: Place) -> (i64, Role) {
        self.check_attributes(node);
        let condition = node.children.first().map(|&first| &frame.tree.nodes[first]).filter(|condition| {
            matches!(node.kind, NodeKind::If)
                && matches!(condition.kind, NodeKind::Declared(_))
                && condition.children.is_empty()
        });
        let (name, arity) = self.name(frame, condition.unwrap_or(node));
        let role = match (condition, arity) {
            (Some(condition), _) => {
                self.check_attributes(condition);
                if let NodeKind::Declared(id) = condition.kind
                    && self.model.declarations[id].returns == Returns::Status
                {
                    let message =
                        format!("{} becomes a branch, whose condition cannot give Running", quoted(&name));
                    self.report.warn(condition.head, message);
                }
                Role::Branch
            }
            (None, Some(0)) => Role::Leaf,
            (None, Some(1)) if node.children.len() == 1 => Role::Decorator,
            (None, _) => Role::Composite,
        };
        let parameters = self.parameters(frame, condition.unwrap_or(node));
        (self.add(role, &name, parameters, place), role)
    }

    /// A node's name in the graph, and the most children that it takes.
    fn name(&mut self, frame: &Frame, node: &Node) -> (String, Option<usize>) {
        if let NodeKind::Declared(id) = node.kind {
            let declaration = &self.model.declarations[id];
            let name = &declaration.name.text;
            if declaration.winds_down {
                self.refuse(node.head, "`winds_down`");
            }
            if declaration.sleeps {
                self.refuse(node.head, "`sleeps`");
            }
            if BUILTINS.iter().any(|(taken, _)| taken == name) {
                self.report.error(node.head, format!("the editor has its own `{name}`, so rename this node"));
            } else if Builtin::named(name).is_some_and(has_name) {
                let message =
                    format!("`{name}` may be read back as the built-in unless `--nodes` declares it");
                self.report.warn(node.head, message);
            }
            return (name.clone(), declaration.children.map_or(Some(0), |arity| arity.max));
        }
        let builtin = if let NodeKind::Builtin(builtin) = node.kind
            && has_name(builtin)
        {
            builtin
        } else if matches!(node.kind, NodeKind::If) {
            Builtin::IfThenElse
        } else {
            self.refuse(node.head, &quoted(&self.model.title(frame.tree, node)));
            return (String::new(), None);
        };
        let name =
            BUILTINS.iter().find(|(_, known)| *known == builtin).map(|(name, _)| *name).unwrap_or_else(
                || {
                    let message =
                        format!("the ImNodes editor has no `{}`; only `bt` reads it back", builtin.name());
                    self.report.warn(node.head, message);
                    builtin.name()
                },
            );
        (name.to_owned(), builtin.info().children.max)
    }

    fn parameters(&mut self, frame: &Frame<'a>, node: &'a Node) -> Map<String, Json> {
        let model = self.model;
        let ports =
            if let NodeKind::Declared(id) = node.kind { &model.declarations[id].ports[..] } else { &[] };
        let defaults =
            ports.iter().filter_map(|port| Some((port.name.text.as_str(), port.default.as_ref()?)));
        let bound = node
            .arguments
            .iter()
            .filter_map(|argument| Some((model.port_of(node, argument.port)?.0, &argument.value)));
        let mut values: BTreeMap<_, _> = defaults.collect();
        values.extend(bound);
        let mut parameters = Map::new();
        for (key, value) in values {
            let value = frame.resolve(value);
            match (&value.kind, &node.kind) {
                _ if KEYS.contains(&key) => self.refuse(value.span, &format!("a port named `{key}`")),
                (ExprKind::Value(ticks), NodeKind::Builtin(Builtin::WaitTicks)) => {
                    parameters.insert(WAIT_TIME.to_owned(), json!(ticks.as_i64().map(|ticks| ticks as f64)));
                }
                (ExprKind::Value(literal), _) => _ = parameters.insert(key.to_owned(), to_json(literal)),
                _ => {
                    let text = quoted(self.checked.sources.text(value.span));
                    self.refuse(value.span, &format!("{text}, which is not a literal,"));
                }
            }
        }
        parameters
    }

    fn add(&mut self, role: Role, name: &str, mut record: Map<String, Json>, place: Place) -> i64 {
        let id = self.records.len() as i64 + 1;
        let fields = [
            ("id", json!(id)),
            ("type", json!(role as u8)),
            ("name", json!(name)),
            ("parent", json!(place.parent)),
            ("pos_x", json!(place.depth as f64 * COLUMN)),
        ];
        record.extend(fields.map(|(key, value)| (key.to_owned(), value)));
        self.records.push(record);
        id
    }

    /// Links a node to its children, and puts it midway between the first and the last.
    fn close(&mut self, id: i64, role: Role, children: &[i64]) {
        let height = |child: &i64| self.records[*child as usize - 1]["pos_y"].as_f64();
        let middle = children.first().and_then(height).zip(children.last().and_then(height));
        let y = middle.map(|(first, last)| f64::midpoint(first, last)).unwrap_or_else(|| {
            self.rows += 1;
            (self.rows - 1) as f64 * ROW
        });
        let record = &mut self.records[id as usize - 1];
        record.insert("pos_y".to_owned(), json!(y));
        if role == Role::Branch {
            record.extend(
                ["true_child", "false_child"]
                    .iter()
                    .zip(children)
                    .map(|(key, id)| ((*key).to_owned(), json!(id))),
            );
        } else {
            record.insert("children".to_owned(), json!(children));
        }
    }
}
