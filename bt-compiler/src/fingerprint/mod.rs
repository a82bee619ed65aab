//! The number by which a snapshot names the tree that it was saved from.
//!
//! Saves hold it, so no release may change it for any tree. It is computed from the model alone, with a
//! spelling of its own, and so owes nothing to how trees are printed or classed. A new form gets a new
//! fact; what a released tree hashes stays as it is, which the fixtures in `tests/front` hold it to.

mod spelling;

use crate::builtin::Builtin;
use crate::hash::Hash;
use crate::model::{Model, Node, NodeKind, TreeId, Update};
use spelling::{Speller, arm_of, type_of};

/// A hash of a tree's nodes, bindings and variables, and those of its subtrees.
///
/// It leaves out labels, positions, the names of trees, the order of bindings and the bodies of `do` leaves.
pub fn fingerprint(model: &Model, root: TreeId) -> u64 {
    let mut prints = vec![0; model.trees.len()];
    for id in model.reached_from(root) {
        let tree = &model.trees[id];
        let speller = Speller { model, tree };
        let mut hash =
            Hash::NEW.set(tree.variables.iter().map(|variable| speller.variable(variable)).collect());
        for node in &tree.nodes {
            let (identity, tag) = identity(speller, node);
            hash = match identity {
                Identity::Head(head) => hash.text(&head),
                Identity::Subtree(callee) => hash.number(prints[callee]),
            };
            hash = hash.number(tag as u64).number(node.children.len() as u64).set(facts(speller, node));
        }
        prints[id] = hash.finish();
    }
    prints[root]
}

enum Identity {
    Head(String),
    Subtree(TreeId),
}

/// Tells apart nodes whose heads are alike, such as a user's `Wait` and the built-in.
#[derive(Clone, Copy)]
enum Tag {
    Leaf = 0,
    Control = 1,
    Composite = 2,
    Decorator = 3,
    BuiltinLeaf = 4,
    Branch = 5,
    Loop = 6,
    Subtree = 7,
    Condition = 8,
    Assignment = 9,
}

fn identity(speller: Speller<'_>, node: &Node) -> (Identity, Tag) {
    let name = |variable: usize| &speller.tree.variables[variable].name.text;
    let (head, tag) = match &node.kind {
        NodeKind::Call(callee) => return (Identity::Subtree(*callee), Tag::Subtree),
        NodeKind::Declared(id) => {
            let declaration = &speller.model.declarations[*id];
            (declaration.name.text.clone(), declaration.children.map_or(Tag::Leaf, |_| Tag::Control))
        }
        NodeKind::Builtin(builtin) => (builtin.name().to_owned(), builtin_tag(*builtin)),
        NodeKind::If => ("if".to_owned(), Tag::Branch),
        NodeKind::While => ("while".to_owned(), Tag::Loop),
        NodeKind::For(variable, list) => {
            (format!("for {} in {}", name(*variable), speller.expression(list)), Tag::Loop)
        }
        NodeKind::Match(scrutinee, _) => (format!("match {}", speller.expression(scrutinee)), Tag::Branch),
        NodeKind::Select(_) => ("select".to_owned(), Tag::Branch),
        NodeKind::Condition(condition) => (speller.expression(condition), Tag::Condition),
        NodeKind::Assign(variable, value) => {
            (format!("{} = {}", name(*variable), speller.expression(value)), Tag::Assignment)
        }
        NodeKind::Let(value, pattern) => {
            (format!("let {} = {}", speller.pattern(pattern), speller.expression(value)), Tag::Condition)
        }
        NodeKind::Update(update) => (
            match &**update {
                Update::Unset(variable) => format!("unset {}", name(*variable)),
                Update::Optional(variable, value) => {
                    format!("{} ?= {}", name(*variable), speller.expression(value))
                }
                Update::Field(place, value) => {
                    format!("{} = {}", speller.expression(place), speller.expression(value))
                }
            },
            Tag::Assignment,
        ),
        NodeKind::Do(_) => ("do".to_owned(), Tag::Leaf),
        NodeKind::Error => ("?".to_owned(), Tag::Leaf),
    };
    (Identity::Head(head), tag)
}

fn builtin_tag(builtin: Builtin) -> Tag {
    match builtin.info().children.max {
        _ if [Builtin::IfThenElse, Builtin::WhileDoElse].contains(&builtin) => Tag::Branch,
        Some(0) => Tag::BuiltinLeaf,
        Some(1) => Tag::Decorator,
        _ => Tag::Composite,
    }
}

/// What else is hashed of a node, in any order.
fn facts(speller: Speller<'_>, node: &Node) -> Vec<String> {
    let mut facts: Vec<_> =
        node.arguments.iter().filter_map(|argument| speller.binding(node, argument)).collect();
    facts.extend(node.rating.iter().map(|rating| speller.expression(rating)));
    match &node.kind {
        NodeKind::Declared(id) => {
            let declaration = &speller.model.declarations[*id];
            facts.extend(declaration.state.iter().map(|ty| format!("state: {}", type_of(ty))));
            facts.extend(declaration.memory.iter().map(|ty| format!("memory: {}", type_of(ty))));
            facts.extend(declaration.winds_down.then(|| "winds_down".to_owned()));
        }
        NodeKind::Match(_, arms) => {
            facts.extend(
                arms.iter().enumerate().map(|(arm, pattern)| format!("{arm} {}", speller.pattern(pattern))),
            );
        }
        NodeKind::Select(arms) => {
            facts.extend(arms.iter().enumerate().map(|(arm, &kind)| format!("{arm} {}", arm_of(kind))))
        }
        NodeKind::Builtin(_)
        | NodeKind::Call(_)
        | NodeKind::If
        | NodeKind::While
        | NodeKind::For(..)
        | NodeKind::Condition(_)
        | NodeKind::Let(..)
        | NodeKind::Update(_)
        | NodeKind::Assign(..)
        | NodeKind::Do(_)
        | NodeKind::Error => {}
    }
    facts
}
