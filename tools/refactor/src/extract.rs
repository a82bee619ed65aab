//! Making a subtree of a node, or of a run of siblings.

use crate::edit::Edit;
use crate::layout::{beneath, dedented, has_let, indent_at, indented, separator_before};
use crate::subject::{Subject, Written, new_item_name};
use bracetree_compiler::builtin::Builtin;
use bracetree_compiler::model::{Model, Symbol, VariableId};
use bracetree_syntax::ast::{self, Direction};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

/// Moves the nodes that lie in `range` to a new tree after their own, and calls that in their place.
///
/// A variable that only they use, and that they write, goes with them. Their other variables are parameters.
pub fn make_subtree(subject: &Subject, range: Range<usize>, name: &str) -> Result<Vec<Edit>, String> {
    const NOT_NODES: &str = "select one node, or several that follow each other beneath one parent";
    let (text, model) = (subject.text(), &subject.checked.model);
    let start = range.end - text[range.clone()].trim_start().len();
    let selected = Span::new(subject.file, start..start + text[start..range.end].trim_end().len());
    let tree = subject.tree_around(selected).ok_or(NOT_NODES)?;
    let nodes = nodes_in(&tree.syntax.root, selected).ok_or(NOT_NODES)?;
    subject.refuse_errors_in(&tree)?;
    let name = new_item_name(model, name)?;
    if nodes.iter().any(|node| has_let(node)) {
        return Err("a `let` stays with the arm that sees its names; select the whole branch".into());
    }

    let (first, last) = (nodes[0], nodes[nodes.len() - 1]);
    let span = first.span.to(last.span);
    let lifted = |text_of: &str| dedented(text_of, indent_at(text, span.start as usize).len());
    let (kept, body, growth) = if let [only] = nodes[..] {
        // A weight or a score is for the parent to read, so it stays on the call.
        let rating = only.attributes.iter().find(|attribute| attribute.name.text != "name");
        let (kept, rest) = match rating.map(|rating| rating.span.range()) {
            Some(at) => {
                let rest =
                    [&text[span.start as usize..at.start], text[at.end..span.end as usize].trim_start()];
                (format!("{} ", &text[at]), rest.concat())
            }
            None => (String::new(), text[span.range()].to_owned()),
        };
        (kept, lifted(&rest), 1)
    } else {
        let parent = joint(model, &tree, &nodes)?;
        let is_chain = text[first.span.end as usize..].trim_start().starts_with(['&', '|']);
        let lines = lifted(&text[span.range()]);
        (String::new(), if is_chain { lines } else { beneath(parent.name(), &lines, subject.step(&tree)) }, 2)
    };

    let ratings = first.attributes.iter().filter(|_| nodes.len() == 1).map(|attribute| attribute.span);
    let inside = Span { start: ratings.map(|span| span.end).max().unwrap_or(span.start), ..span };
    let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
    for (id, direction) in shared_variables(model, &tree, &nodes, inside)? {
        let variable = &tree.model.variables[id];
        let ty = if variable.ty.is_known() { format!(": {}", variable.ty) } else { String::new() };
        let name = print::name(variable.written_name());
        parameters.push(format!("{} {name}{ty}", direction.keyword()));
        arguments.push(name);
    }
    let passes_children = nodes.iter().any(|node| tree.slot_in(node).is_some());
    parameters.extend(passes_children.then(|| "children".to_owned()));
    let (block, growth) = if passes_children { (" { children }", growth + 1) } else { ("", growth) };
    let list = |space, items: &[String]| {
        if items.is_empty() { String::new() } else { format!("{space}({})", items.join(", ")) }
    };
    let separator = separator_before(text[span.end as usize..].trim_start(), "");
    let call = format!("{kept}{name}{}{block}{separator}", list(" ", &arguments));
    let item = format!("\n\ntree {name}{} = {body}", list("", &parameters));
    let end = end_with_comment(subject, &tree);
    let item = indented(&item, indent_at(text, tree.item.span.start as usize));
    subject.verified(&tree, vec![Edit::new(span.range(), call), Edit::new(end..end, item)], growth)
}

/// The outermost nodes in a span, if they are siblings and it cuts through no other.
fn nodes_in(root: &ast::Node, span: Span) -> Option<Vec<&ast::Node>> {
    if span.contains(root.span) {
        return Some(vec![root]);
    }
    let touches = |node: &&ast::Node| node.span.start < span.end && span.start < node.span.end;
    let touched: Vec<_> = root.children().into_iter().filter(touches).collect();
    match touched[..] {
        [] => None,
        [only] => nodes_in(only, span),
        _ => touched.iter().all(|node| span.contains(node.span)).then_some(touched),
    }
}

/// The kind of the siblings' parent, if it does the same with them grouped beneath another of its kind.
fn joint(model: &Model, tree: &Written, nodes: &[&ast::Node]) -> Result<Builtin, String> {
    let span = nodes[0].span.to(nodes[nodes.len() - 1].span);
    let parent =
        tree.nodes(model).iter().map(|placed| placed.node).rfind(|parent| parent.span.contains(span));
    // A subtree runs its children as a Sequence.
    match parent.and_then(|parent| parent.callee().map(|_| Builtin::Sequence).or(parent.builtin())) {
        Some(
            kind @ (Builtin::Sequence
            | Builtin::Fallback
            | Builtin::ReactiveSequence
            | Builtin::ReactiveFallback
            | Builtin::SequenceWithMemory),
        ) => Ok(kind),
        _ => {
            Err("their parent treats these nodes one by one, so they cannot become one; select the parent"
                .into())
        }
    }
}

/// The variables that are named in `inside` and cannot go with it.
fn shared_variables(
    model: &Model,
    tree: &Written,
    nodes: &[&ast::Node],
    inside: Span,
) -> Result<BTreeMap<VariableId, Direction>, String> {
    let (mut named_inside, mut named_outside) = (HashSet::new(), HashSet::new());
    for &(span, symbol) in &model.references {
        if let Symbol::Variable(owner, id) = symbol
            && owner == tree.id
        {
            if inside.contains(span) { &mut named_inside } else { &mut named_outside }.insert(id);
        }
    }
    let (mut read, mut written) = (HashSet::new(), HashSet::new());
    for placed in tree.nodes(model).iter().filter(|placed| inside.contains(placed.node.head)) {
        written.extend(model.writes(placed.node).filter_map(|(id, _)| placed.variable(id)));
        // Writing a field needs the rest of the value.
        let fields = model.bound(placed.node, &[Direction::Out]).filter(|value| value.variable().is_none());
        for value in model.reads(placed.node).chain(fields) {
            value.variables(|id, _| read.extend(placed.variable(id)));
        }
    }
    let declared: HashSet<_> = (nodes.iter().flat_map(|node| node.descendants()))
        .filter_map(
            |node| if let ast::NodeKind::Var(var) = &node.kind { Some(&*var.name.text) } else { None },
        )
        .collect();

    let mut shared = BTreeMap::new();
    for id in named_inside.into_iter().filter(|id| named_outside.contains(id) || !written.contains(id)) {
        let name = tree.model.variables[id].written_name();
        if declared.contains(name) {
            return Err(format!(
                "the rest of the tree needs `{name}`; move `var {name}` out of these nodes first"
            ));
        }
        let direction = match (read.contains(&id), written.contains(&id)) {
            (true, true) => Direction::InOut,
            (false, true) => Direction::Out,
            (_, false) => Direction::In,
        };
        shared.insert(id, direction);
    }
    Ok(shared)
}

/// The end of a tree, and of a comment beside it.
fn end_with_comment(subject: &Subject, tree: &Written) -> usize {
    let (end, comments) = (tree.item.span.end, &subject.checked.syntax[subject.file.0 as usize].comments);
    let beside = comments.iter().find(|comment| comment.start >= end).filter(|comment| {
        subject.text()[end as usize..comment.start as usize].trim_matches([' ', '\t']).is_empty()
    });
    beside.map_or(end, |comment| comment.end) as usize
}
