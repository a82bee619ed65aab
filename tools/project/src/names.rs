//! What the names in one program stand for.

use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Expr, Model, Node, Symbol, Tree};
use bracetree_syntax::ast::{Direction, ItemKind, NodeKind};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Value;
use std::collections::{HashMap, HashSet};

/// From a tree's name to the end of its root.
pub fn extent(tree: &Tree) -> Span {
    tree.nodes.first().map_or(tree.name.span, |root| tree.name.span.to(root.span))
}

/// Whether a reference is to a port, or to a parameter from outside its tree.
pub fn names_a_port(model: &Model, span: Span, symbol: Symbol) -> bool {
    if let Symbol::Variable(tree, _) = symbol {
        !extent(&model.trees[tree]).contains(span)
    } else {
        matches!(symbol, Symbol::Port(..) | Symbol::BuiltinPort(..))
    }
}

/// The model's references, and the strings that stand for variants, such as `"backward"`.
pub fn references(checked: &Checked) -> HashSet<(Span, Symbol)> {
    let model = &checked.model;
    let mut references: HashSet<_> = model.references.iter().copied().collect();
    let mut visit = |expr: &Expr| {
        if let Some(Value::Variant(variant)) = expr.value()
            && checked.sources.text(expr.span).starts_with('"')
            && let Some(id) = model.enums.iter().position(|known| known.name.text == variant.of)
        {
            references.insert((expr.span, Symbol::Variant(id, variant.index)));
        }
    };
    let ports = model.declarations.iter().flat_map(|declaration| &declaration.ports);
    let ports = ports.chain(model.trees.iter().flat_map(|tree| &tree.parameters));
    ports.flat_map(|port| &port.default).for_each(&mut visit);
    let nodes = model.trees.iter().flat_map(|tree| &tree.nodes);
    nodes.flat_map(Node::expressions).for_each(|expr| expr.walk(&mut visit));
    references
}

/// Each binding of the form `(n)`, and the direction of its port.
pub fn short_bindings(checked: &Checked) -> HashMap<Span, Direction> {
    let mut spans = HashSet::new();
    for item in checked.syntax.iter().flat_map(|file| &file.items) {
        let ItemKind::Tree(tree) = &item.kind else { continue };
        for node in tree.root.descendants() {
            let NodeKind::Use(used) = &node.kind else { continue };
            let short = used.bindings.iter().filter(|binding| binding.arrow.is_none());
            spans.extend(short.map(|binding| binding.port.span));
        }
    }
    let model = &checked.model;
    let mut directions: HashMap<_, _> = spans.iter().map(|&span| (span, Direction::In)).collect();
    for &(span, symbol) in model.references.iter().filter(|(span, _)| spans.contains(span)) {
        let direction = if let Symbol::Port(id, port) = symbol {
            model.declarations[id].ports[port].direction
        } else if let Symbol::BuiltinPort(builtin, port) = symbol {
            builtin.info().ports[port].direction()
        } else if let Symbol::Variable(tree, id) = symbol
            && names_a_port(model, span, symbol)
        {
            model.trees[tree].parameters[id].direction
        } else {
            continue;
        };
        directions.insert(span, direction);
    }
    directions
}
