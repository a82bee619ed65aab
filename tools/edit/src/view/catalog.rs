//! The nodes that can be placed.

use crate::known::starting_value;
use crate::shape::HOLE;
use bracetree_compiler::builtin::{BUILTINS, BuiltinInfo, BuiltinPort, Class, PortKind, Rating};
use bracetree_compiler::model::{self, Declaration, Model, Tree};
use bracetree_syntax::ast::{Arity, Returns};
use bracetree_syntax::print;
use bracetree_syntax::types::Type;
use serde::Serialize;
use std::collections::HashMap;

/// Decides a node's colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    Root,
    Control,
    Decorator,
    Branch,
    Action,
    Condition,
    Data,
    Subtree,
    #[default]
    Unknown,
    Empty,
}

/// An entry of the palette.
#[derive(Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Template {
    pub name: String,
    aliases: Vec<&'static str>,
    pub kind: Kind,
    /// Whether it comes from the user's files.
    pub own: bool,
    doc: String,
    /// What placing it writes.
    text: String,
    ports: Vec<Port>,
    pub takes_children: bool,
    /// The attribute by which it rates its children.
    rates: Option<&'static str>,
    /// The results that a user's leaf can give, as letters.
    results: &'static str,
    winds_down: bool,
    /// The `E` of a leaf that returns a `Result`.
    error: Option<String>,
}

#[derive(Debug, Serialize)]
struct Port {
    name: String,
    alias: Option<&'static str>,
    arrow: &'static str,
    #[serde(rename = "type")]
    ty: String,
    /// The types that it takes, unless it takes any.
    accepts: Option<Vec<String>>,
    required: bool,
    default: Option<String>,
    doc: String,
}

/// The language's own forms: name, kind, text, whether it takes children, and what it does.
const FORMS: [(&str, Kind, &str, bool, &str); 11] = [
    (
        "select",
        Kind::Branch,
        "select {\n    while ___ => {},\n    _ => {},\n}",
        true,
        "Runs the first arm whose guard succeeds, and asks again on every tick. It halts one arm before it starts another.",
    ),
    (
        "if",
        Kind::Branch,
        "if (___) {\n}",
        true,
        "Runs its condition, then the nodes on its true pin or those on its false pin. With none there it succeeds.",
    ),
    (
        "while",
        Kind::Branch,
        "while (___) {\n}",
        true,
        "Runs its body again and again while its condition succeeds.",
    ),
    (
        "for",
        Kind::Branch,
        "for item in [1, 2, 3] {\n}",
        true,
        "Runs its children once for each element of a list.",
    ),
    (
        "match",
        Kind::Branch,
        "match value {\n    _ => {},\n}",
        true,
        "Runs the first arm whose pattern matches a value. A pattern may bind names for its arm.",
    ),
    ("not", Kind::Decorator, "!___", true, "Exchanges its child's success and failure. Written `!`."),
    (
        "expression",
        Kind::Condition,
        "value > 0",
        false,
        "Succeeds if an expression is true, such as `hp < 20`.",
    ),
    (
        "let",
        Kind::Condition,
        "let Some(found) = value",
        false,
        "Succeeds if a value matches a pattern, and binds its names. It is the condition of a branch, a loop or an arm.",
    ),
    ("children", Kind::Control, "children", false, "Runs the children of this tree's call, as a Sequence."),
    ("var", Kind::Data, "var value = 0", false, "Declares a variable, and sets it each time it is reached."),
    ("assign", Kind::Data, "value += 1", false, "Changes a variable with `=`, `+=` or `-=`, and succeeds."),
];

/// The user's nodes and trees, the built-ins that they do not hide, and the language's forms.
pub fn templates(model: &Model, takes_children: impl Fn(&Tree) -> bool) -> Vec<Template> {
    let nodes =
        model.declarations.iter().filter(|node| node.name.text != HOLE).map(|node| declared(model, node));
    let trees = model.trees.iter().filter(|tree| tree.instance_of.is_none());
    let mut all: Vec<_> = trees.map(|tree| subtree(model, tree, takes_children(tree))).chain(nodes).collect();
    let visible: Vec<_> =
        BUILTINS.iter().filter(|info| all.iter().all(|own| own.name != info.names[0])).collect();
    all.extend(visible.into_iter().map(builtin));
    all.extend(FORMS.map(|(name, kind, text, takes_children, doc)| Template {
        name: name.to_owned(),
        kind,
        doc: doc.to_owned(),
        text: text.to_owned(),
        takes_children,
        ..Template::default()
    }));
    all
}

/// The index of what each name stands for. The language's forms have no names in it.
pub fn by_name(templates: &[Template]) -> HashMap<&str, usize> {
    let named = templates[..templates.len() - FORMS.len()].iter().enumerate().rev();
    named
        .flat_map(|(index, one)| {
            one.aliases.iter().copied().chain([&*one.name]).map(move |name| (name, index))
        })
        .collect()
}

fn parent_kind(arity: Arity) -> Kind {
    if arity.max == Some(1) { Kind::Decorator } else { Kind::Control }
}

fn doc(lines: &[String]) -> String {
    lines.iter().map(|line| line.trim()).collect::<Vec<_>>().join(" ")
}

fn declared(model: &Model, node: &Declaration) -> Template {
    let leaf = if node.returns == Returns::Bool { Kind::Condition } else { Kind::Action };
    Template {
        name: node.name.text.clone(),
        kind: node.children.map_or(leaf, parent_kind),
        own: true,
        doc: doc(&node.docs),
        text: print::name(&node.name.text) + if node.children.is_some() { " {\n}" } else { "" },
        ports: node.ports.iter().map(|port| own_port(model, port)).collect(),
        takes_children: node.children.is_some(),
        winds_down: node.winds_down,
        error: node.error.as_ref().map(Type::to_string),
        results: match bracetree_simulate::results(node) {
            _ if node.children.is_some() => "",
            Returns::Status => "SRF",
            Returns::Bool => "SF",
            Returns::Unit => "S",
        },
        ..Template::default()
    }
}

fn subtree(model: &Model, tree: &Tree, takes_children: bool) -> Template {
    Template {
        name: tree.path.clone(),
        kind: Kind::Subtree,
        own: true,
        doc: doc(&tree.docs),
        text: print::path(&tree.path) + if takes_children { " {\n}" } else { "" },
        takes_children,
        ports: tree.parameters.iter().map(|port| own_port(model, port)).collect(),
        ..Template::default()
    }
}

fn own_port(model: &Model, port: &model::Port) -> Port {
    Port {
        name: port.name.text.clone(),
        alias: None,
        arrow: port.direction.arrow(),
        ty: if port.ty == Type::Unknown { "any type".to_owned() } else { port.ty.to_string() },
        accepts: (port.ty.is_known() && port.ty != Type::DynDebug).then(|| vec![port.ty.to_string()]),
        required: port.is_required(),
        default: port.default.as_ref().map(|value| model.expression_text(&Tree::default(), value)),
        doc: doc(&port.docs),
    }
}

fn builtin(info: &BuiltinInfo) -> Template {
    let takes_children = info.children.max != Some(0);
    let example = |port: &BuiltinPort| Some(format!("{} <- {}", port.name, starting_value(port)?));
    let bindings = info.ports.iter().filter_map(example).collect::<Vec<_>>().join(", ");
    let bindings = if bindings.is_empty() { bindings } else { format!(" ({bindings})") };
    Template {
        name: info.names[0].to_owned(),
        aliases: info.names[1..].to_vec(),
        kind: match info.class {
            Class::Composite => Kind::Control,
            Class::Branch => Kind::Branch,
            Class::Decorator => Kind::Decorator,
            Class::Action => Kind::Action,
            Class::Condition => Kind::Condition,
            Class::Assignment => Kind::Data,
        },
        doc: info.doc.to_owned(),
        text: format!("{}{bindings}{}", info.names[0], if takes_children { " {\n}" } else { "" }),
        ports: info.ports.iter().map(builtin_port).collect(),
        takes_children,
        rates: info.rates.map(Rating::attribute),
        ..Template::default()
    }
}

fn builtin_port(port: &BuiltinPort) -> Port {
    const NUMBERS: &str = "f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";
    let (ty, accepts) = match port.kind {
        PortKind::Rounds | PortKind::Ticks | PortKind::Threshold => {
            ("integer", NUMBERS.strip_prefix("f32 f64 "))
        }
        PortKind::Number => ("number", Some(NUMBERS)),
        PortKind::Rate => ("f64", Some("f64")),
        PortKind::Position => ("i32", Some("i32")),
        PortKind::Time => ("Duration", Some("Duration")),
        PortKind::Flag | PortKind::FlagOutput => ("bool", Some("bool")),
        PortKind::Comparable => ("any type", None),
    };
    Port {
        name: port.name.to_owned(),
        alias: port.alias,
        arrow: port.direction().arrow(),
        ty: ty.to_owned(),
        accepts: accepts.map(|types| types.split(' ').map(str::to_owned).collect()),
        required: port.is_required() && accepts.is_some(),
        default: port.default.map(str::to_owned),
        doc: String::new(),
    }
}
