//! A whole program.

use super::ids::{Symbol, TreeId};
use super::items::{Api, Constant, Declaration, Enum, Tree};
use super::node::{Node, NodeKind};
use super::rules::{Rule, Subject};
use super::rust::{Operation, RustType};
use super::sets::{NodeSet, SetId, set_of_file};
use bracetree_syntax::ast::Direction;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::{Type, Value};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A whole program.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// The trait line.
    pub api: Api,
    /// The node sets that it composes, directly or not.
    pub sets: Vec<NodeSet>,
    /// The declared enums.
    pub enums: Vec<Enum>,
    /// The declared constants.
    pub constants: Vec<Constant>,
    /// The types that have a `use struct` or a `use enum`.
    pub rust_types: Vec<RustType>,
    /// Their operators and members, and the queries, in the order declared.
    pub operations: Vec<Operation>,
    /// The `T` of each `Option<T>` that is written.
    pub options: HashMap<Type, Type>,
    /// The declared nodes, and then the inferred ones.
    pub declarations: Vec<Declaration>,
    /// The trees, once for each namespace that their file is included in.
    pub trees: Vec<Tree>,
    /// The rules, in the order written. They are no part of a fingerprint.
    pub rules: Vec<Rule>,
    /// Each `assume`, once for each tree with rules that it speaks of.
    pub assumptions: Vec<Rule>,
    /// Where each type was first written.
    pub written_types: HashMap<Type, Span>,
    /// If there are sets, each type of one word that the program itself writes, and where it first does.
    pub own_type_names: BTreeMap<String, Span>,
    /// Each place where a type is taken for `core`'s `Duration`, which only rustc can confirm.
    pub written_durations: Vec<WrittenDuration>,
    /// The bodies of the `do` leaves that some guard of a `select` runs. They may not give `Running`.
    pub guards_in_rust: HashSet<Span>,
    /// The numbers from 0 to the most children of any `PersistentSequence`, which its lowering uses as literals.
    pub positions: Vec<Value>,
    /// Each name after a dot that its receiver lacks, and that receiver's type.
    pub unknown_members: Vec<(Span, Type)>,
    /// Each name written in the program and what it stands for, definitions included.
    pub references: Vec<(Span, Symbol)>,
}

/// A path that ends in `Duration`.
#[derive(Clone, Debug)]
pub struct WrittenDuration {
    /// The path.
    pub span: Span,
    /// The `Vec` or the like that holds it. That reaches Rust as written, so only a `for` depends on its element.
    pub list: Option<Type>,
}

impl Model {
    /// The set in which something is written.
    pub fn set_of(&self, place: Span) -> Option<SetId> {
        set_of_file(&self.sets, place.file)
    }

    /// Whether something is written in the program itself.
    pub fn is_own(&self, place: Span) -> bool {
        self.set_of(place).is_none()
    }

    /// The `T` of an `Option<T>`.
    pub fn option_of(&self, ty: &Type) -> Option<&Type> {
        if self.options.is_empty() { None } else { self.options.get(ty) }
    }

    /// The tree with that name and namespaces.
    pub fn tree_named(&self, path: &str) -> Option<TreeId> {
        self.trees.iter().position(|tree| tree.path == path)
    }

    /// The name and direction of one of a node's ports or parameters.
    pub fn port_of(&self, node: &Node, port: usize) -> Option<(&str, Direction)> {
        let port = match node.kind {
            NodeKind::Declared(id) => self.declarations[id].ports.get(port)?,
            NodeKind::Call(id) => self.trees[id].parameters.get(port)?,
            NodeKind::Builtin(builtin) => {
                return builtin.info().ports.get(port).map(|port| (port.name, port.direction()));
            }
            NodeKind::If
            | NodeKind::While
            | NodeKind::For(..)
            | NodeKind::Match(..)
            | NodeKind::Select(_)
            | NodeKind::Let(..)
            | NodeKind::Update(_)
            | NodeKind::Condition(_)
            | NodeKind::Assign(..)
            | NodeKind::Do(_)
            | NodeKind::Error => return None,
        };
        Some((&port.name.text, port.direction))
    }

    /// The names by which a rule may speak of a node. The root also has that of its tree.
    pub fn names_of(&self, node: &Node) -> impl Iterator<Item = Subject> {
        let tree = node.callee().map(|id| Subject::Tree(self.trees[id].instance_of.unwrap_or(id)));
        let (declared, builtin) =
            (node.declaration().map(Subject::Declared), node.builtin().map(Subject::Builtin));
        [declared, builtin, tree, node.label.clone().map(Subject::Label)].into_iter().flatten()
    }
}
