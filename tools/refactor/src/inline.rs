//! Writing a subtree's nodes in place of a call.

use crate::edit::{Edit, applied, binding};
use crate::layout::{beneath, dedented, indent_at, indented, is_tight, line_start, separator_before};
use crate::subject::{Subject, Written, holder, unused_name};
use bracetree_compiler::model::{self, Symbol, namespaces};
use bracetree_project::{Occurrences, short_bindings};
use bracetree_syntax::ast::{self, Direction, NodeKind};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashSet};

/// Whether the name of a tree stands only where it is defined and in one call.
pub fn is_called_once(tree: &Occurrences) -> bool {
    tree.sites.len() == 2
}

/// Inlines the call whose name touches `offset`. If `is_last`, a tree of this file that Rust cannot name goes.
pub fn inline_subtree(subject: &Subject, offset: usize, is_last: bool) -> Result<Vec<Edit>, String> {
    const NOT_A_CALL: &str = "select a call of a subtree";
    let (text, point) = (subject.text(), Span::new(subject.file, offset..offset));
    let caller = subject.tree_around(point).ok_or(NOT_A_CALL)?;
    let is_call =
        |node: &&ast::Node| matches!(&node.kind, NodeKind::Use(used) if used.path.span.contains(point));
    let written = caller.syntax.root.descendants().find(is_call).ok_or(NOT_A_CALL)?;
    let call = caller.model.nodes.iter().rfind(|node| node.callee().is_some() && node.span.contains(point));
    let call = call.ok_or(NOT_A_CALL)?;
    let callee = call.callee().and_then(|id| subject.written(id)).ok_or(NOT_A_CALL)?;
    [&caller, &callee].into_iter().try_for_each(|tree| subject.refuse_errors_in(tree))?;

    let (values, prelude) = values(subject, &caller, &callee, call)?;
    let mut body = body(subject, &caller, &callee, &values);
    let root = &callee.syntax.root;
    let mut growth = -1;
    if !prelude.is_empty() {
        let lines = format!("{}{}\n{body}", prelude.join("\n"), separator_before(&body, ""));
        body = beneath("Sequence", &lines, subject.step(&caller));
        growth += 1 + prelude.len() as i64;
    }
    let is_chain = matches!(root.kind, NodeKind::And(_) | NodeKind::Or(_));
    let parent = (caller.syntax.root.descendants())
        .find(|parent| parent.children().iter().any(|child| std::ptr::eq(*child, written)));
    let needs_parentheses = if parent.is_some_and(|parent| is_operand(parent, written)) {
        !is_tight(root) || !prelude.is_empty()
    } else {
        is_chain && !written.attributes.is_empty()
    };
    if needs_parentheses {
        body = format!("({body})");
    }

    let range = written.first_token(text).start as usize..written.span.end as usize;
    let siblings = parent.map(ast::Node::children).unwrap_or_default();
    let mut edits = Vec::new();
    for pair in siblings.windows(2) {
        let (end, start) = (pair[0].span.end as usize, pair[1].span.start as usize);
        let touch = subject.checked.syntax[subject.file.0 as usize].comments.iter();
        let comments = touch.map(|comment| comment.range()).filter(|at| end <= at.start && at.end <= start);
        let gap: Vec<_> = comments.map(|at| Edit::new(at.start - end..at.end - end, "")).collect();
        if start == range.start && applied(&text[end..start], &gap).trim().is_empty() {
            edits.push(Edit::new(end..end, separator_before(&body, "")));
        }
    }
    edits.retain(|edit| !edit.text.is_empty());
    edits.push(Edit::new(range.clone(), indented(&body, indent_at(text, range.start))));
    if is_last && !callee.model.exported && callee.item.span.file == subject.file {
        edits.push(removal(subject, &callee));
    }
    subject.verified(&caller, edits, growth)
}

fn is_operand(parent: &ast::Node, child: &ast::Node) -> bool {
    let is_child = |node: &ast::Node| std::ptr::eq(node, child);
    if let NodeKind::If(branch) = &parent.kind {
        is_child(&branch.condition)
    } else if let NodeKind::While(condition, _) = &parent.kind {
        is_child(condition)
    } else if let NodeKind::Select(select) = &parent.kind {
        select.arms.iter().flat_map(|arm| &arm.guard).any(is_child)
    } else {
        matches!(parent.kind, NodeKind::Not(_) | NodeKind::And(_) | NodeKind::Or(_))
    }
}

/// What each of the callee's variables becomes, and the `var`s that work out its arguments once.
fn values(
    subject: &Subject,
    caller: &Written,
    callee: &Written,
    call: &model::Node,
) -> Result<(Vec<String>, Vec<String>), String> {
    let (model, sources) = (&subject.checked.model, &subject.checked.sources);
    let constants = model.constants.iter().map(|constant| &constant.name);
    let mut taken: HashSet<_> = caller
        .model
        .variables
        .iter()
        .map(|own| &own.name)
        .chain(constants)
        .map(|name| name.text.clone())
        .collect();
    let (mut values, mut prelude) = (Vec::new(), Vec::new());
    for (id, variable) in callee.model.variables.iter().enumerate() {
        let parameter = callee.model.parameters.get(id);
        let given = parameter.and_then(|parameter| call.argument(id).or(parameter.default.as_ref()));
        let is_input = parameter.is_some_and(|parameter| parameter.direction == Direction::In);
        match given {
            Some(value) if value.variable().is_some() || value.is_fixed() && is_input => {
                values.push(sources.text(value.span).to_owned());
                continue;
            }
            Some(_) if !is_input => {
                return Err(format!("bind `{}` to a variable first", variable.name.text));
            }
            _ => {}
        }
        let name =
            unused_name(&variable.name.text, |name| taken.contains(name) || holder(model, name).is_some());
        let written = print::name(&name);
        prelude.extend(given.map(|value| format!("var {written} = {}", sources.text(value.span))));
        taken.insert(name);
        values.push(written);
    }
    Ok((values, prelude))
}

/// The callee's root, with its variables and its own calls named as the caller must name them.
fn body(subject: &Subject, caller: &Written, callee: &Written, values: &[String]) -> String {
    let (checked, root) = (subject.checked, callee.syntax.root.span);
    let short = short_bindings(checked);
    let mut changes = BTreeMap::new();
    for &(span, symbol) in checked.model.references.iter().filter(|(span, _)| root.contains(*span)) {
        if let Symbol::Variable(owner, id) = symbol
            && owner == callee.id
        {
            let as_binding = |&direction| binding(checked.sources.text(span), direction, &values[id]);
            changes.insert(span, short.get(&span).map_or_else(|| values[id].clone(), as_binding));
        }
    }
    let own = |tree: &Written<'_>| namespaces(&tree.model.path).next().map(str::to_owned);
    for node in callee.model.nodes.iter().filter(|_| own(caller) != own(callee)) {
        let Some(called) = node.callee().map(|id| &checked.model.trees[id].path) else { continue };
        let near = namespaces(&caller.model.path).find_map(|namespace| called.strip_prefix(namespace));
        changes.insert(node.head, print::path(near.unwrap_or(called)));
    }
    let within = |(span, text): (Span, String)| {
        Edit::new((span.start - root.start) as usize..(span.end - root.start) as usize, text)
    };
    let text = applied(checked.sources.text(root), &changes.into_iter().map(within).collect::<Vec<_>>());
    dedented(&text, indent_at(checked.sources[root.file].text(), root.start as usize).len())
}

/// Removes a tree with its doc comments, and the space before them.
fn removal(subject: &Subject, tree: &Written) -> Edit {
    let (text, item) = (subject.text(), tree.item.span.range());
    let mut start = item.start;
    loop {
        let end = text[..start].trim_end().len();
        let line = line_start(text, end);
        if text[line..end].trim_start().starts_with("///") {
            start = line;
        } else if end > 0 && text[item.end..].split('\n').next().is_none_or(|rest| rest.trim().is_empty()) {
            return Edit::new(end..item.end, "");
        } else {
            return Edit::new(start..text.len() - text[item.end..].trim_start().len(), "");
        }
    }
}
