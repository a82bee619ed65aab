//! The names in unconnected nodes. The checker never sees those, so they are found by their spelling.

use crate::document::{Document, Unconnected};
use bracetree_compiler::model::{Model, Port, Symbol};
use bracetree_refactor::{Edit, field, short_fields};
use bracetree_syntax::ast::{Direction, Expr, ExprKind, Name, Node, NodeKind, Path, Use};
use bracetree_syntax::print;

fn uses(loose: &Unconnected) -> impl Iterator<Item = &Use> {
    loose
        .root
        .descendants()
        .filter_map(|node| if let NodeKind::Use(used) = &node.kind { Some(&**used) } else { None })
}

/// Whether an unconnected node lies beside a tree or calls it.
pub fn needs(document: &Document, tree: &str) -> bool {
    (document.unconnected.iter())
        .any(|loose| loose.tree == tree || uses(loose).any(|used| used.path.text() == tree))
}

/// What a rename does to the unconnected nodes.
pub fn renamed(document: &Document, model: &Model, symbol: Symbol, name: &str) -> Vec<Edit> {
    let (new, mut edits) = (print::name(name), Vec::new());
    for loose in &document.unconnected {
        if let Symbol::Declaration(id) = symbol {
            edits.extend(item(loose, &model.declarations[id].name.text, &new));
        } else if let Symbol::Port(id, index) = symbol {
            let node = &model.declarations[id];
            edits.extend(port(loose, &node.name.text, &node.ports[index], &new));
        } else if let Symbol::Tree(id) = symbol {
            edits.extend(item(loose, &model.trees[id].path, &new));
            let header = loose.lines.start..document.line_end(loose.lines.start);
            let is_beside = loose.tree == model.trees[id].path;
            edits.extend(is_beside.then(|| Edit::new(header, Unconnected::header(name, loose.at))));
        } else if let Symbol::Variable(id, index) = symbol {
            let tree = &model.trees[id];
            // A name that a pattern binds belongs to its arm.
            if loose.tree == tree.path && tree.variables[index].shown.is_none() {
                edits.extend(value(loose, model, &tree.variables[index].name.text, &new));
            } else if let Some(parameter) = tree.parameters.get(index) {
                edits.extend(port(loose, &tree.path, parameter, &new));
            }
        } else if let Symbol::Constant(id) = symbol {
            edits.extend(value(loose, model, &model.constants[id].name.text, &new));
        }
    }
    edits
}

fn item(loose: &Unconnected, old: &str, new: &str) -> Vec<Edit> {
    let named = uses(loose).filter(|used| used.path.text() == old);
    named.map(|used| Edit::new(used.path.last().span.range(), new)).collect()
}

fn port(loose: &Unconnected, owner: &str, port: &Port, new: &str) -> Vec<Edit> {
    let long = format!("{new} {} {}", port.direction.arrow(), print::name(&port.name.text));
    let bindings = uses(loose).filter(|used| used.path.text() == owner).flat_map(|used| &used.bindings);
    (bindings.filter(|binding| binding.port.text == port.name.text))
        .map(|binding| {
            Edit::new(binding.port.span.range(), if binding.arrow.is_some() { new } else { &long })
        })
        .collect()
}

/// Renames a variable or a constant, in patterns too, so that a name which one binds stays with its uses.
fn value(loose: &Unconnected, model: &Model, old: &str, new: &str) -> Vec<Edit> {
    let fields: Vec<_> = short_fields([&loose.root]).into_iter().map(|span| span.range()).collect();
    let written_out = |edit: Edit| {
        if fields.contains(&edit.range) { Edit::new(edit.range, field(&print::name(old), new)) } else { edit }
    };
    loose.root.descendants().flat_map(|node| variable(node, model, old, new)).map(written_out).collect()
}

fn variable<'a>(node: &'a Node, model: &Model, old: &str, new: &str) -> Vec<Edit> {
    let mut names: Vec<&Name> = Vec::new();
    let mut read = |path: &'a Path| names.extend(path.single());
    node.expressions(&mut |value| value.paths(&mut read));
    node.attributes.iter().flat_map(|attribute| &attribute.value).for_each(|value| value.paths(&mut read));
    let mut text = new.to_owned();
    let mut short = None;
    if let NodeKind::Use(used) = &node.kind {
        names.extend(used.path.single().filter(|_| used.parens.is_none() && used.block.is_none()));
        short = used.bindings.iter().find(|binding| binding.arrow.is_none() && binding.port.text == old);
        text = format!("{} {} {new}", print::name(old), direction(model, &used.path.text(), old).arrow());
    } else if let NodeKind::Var(var) = &node.kind {
        names.push(&var.name);
    } else if let NodeKind::Assign(assign) = &node.kind {
        names.push(&assign.name);
    } else if let NodeKind::For(each) = &node.kind {
        names.push(&each.variable);
    } else if let NodeKind::Match(choice) = &node.kind {
        names.extend(choice.arms.iter().flat_map(|arm| arm.pattern.values()).filter_map(Expr::name));
    } else if let NodeKind::Condition(test) = &node.kind
        && let ExprKind::Let(pattern, _) = &test.kind
    {
        names.extend(pattern.values().into_iter().filter_map(Expr::name));
    }
    let is_short = |name: &Name| short.is_some_and(|binding| binding.port.span == name.span);
    let named = names.into_iter().filter(|name| name.text == old);
    named.map(|name| Edit::new(name.span.range(), if is_short(name) { &text } else { new })).collect()
}

fn direction(model: &Model, owner: &str, name: &str) -> Direction {
    let nodes = model.declarations.iter().filter(|node| node.name.text == owner).flat_map(|node| &node.ports);
    let mut ports =
        nodes.chain(model.tree_named(owner).into_iter().flat_map(|id| &model.trees[id].parameters));
    ports.find(|port| port.name.text == name).map_or(Direction::In, |port| port.direction)
}
