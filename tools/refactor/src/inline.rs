//! Writing a subtree's nodes in place of a call.

use crate::edit::{Edit, applied, binding};
use crate::layout::{beneath, dedented, indent_at, indented, is_tight, line_start, separator_before};
use crate::shorthand::{field, short_fields};
use crate::subject::{Subject, Written, holder, unused_name};
use bracetree_compiler::model::{self, Symbol, namespaces};
use bracetree_project::{Occurrences, short_bindings};
use bracetree_syntax::ast::{self, Direction, NodeKind};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashMap, HashSet};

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
    let model = &subject.checked.model;
    let call = caller.nodes(model).iter().map(|placed| placed.node).rfind(|node| node.head.contains(point));
    let call = call.ok_or(NOT_A_CALL)?;
    let callee = call.callee().and_then(|id| subject.written(model.trees[id].instance_of.unwrap_or(id)));
    let callee = callee.ok_or(NOT_A_CALL)?;
    [&caller, &callee].into_iter().try_for_each(|tree| subject.refuse_errors_in(tree))?;

    let (values, prelude) = values(subject, &caller, &callee, call)?;
    let mut body = body(subject, &caller, &callee, &values, written);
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
        !is_tight(root) || !prelude.is_empty() || callee.slot_in(root).is_some()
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
    let (mut values, mut prelude, mut bound) = (Vec::new(), Vec::new(), HashMap::new());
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
        let is_taken = |name: &str| taken.contains(name) || holder(model, name).is_some();
        let mut name = unused_name(variable.written_name(), is_taken);
        // Patterns that bind one name can go on doing so, since each hides the other.
        if let Some(shown) = &variable.shown {
            name = bound.entry(shown).or_insert(name).clone();
        }
        let written = print::name(&name);
        prelude.extend(given.map(|value| format!("var {written} = {}", sources.text(value.span))));
        taken.insert(name);
        values.push(written);
    }
    Ok((values, prelude))
}

/// The callee's root, with its variables and its own calls named as the caller must name them.
fn body(
    subject: &Subject,
    caller: &Written,
    callee: &Written,
    values: &[String],
    call: &ast::Node,
) -> String {
    let (checked, root) = (subject.checked, callee.syntax.root.span);
    let (short, fields) = (short_bindings(checked), short_fields([&callee.syntax.root]));
    let source = checked.sources[root.file].text();
    let mut changes = BTreeMap::new();
    for &(span, symbol) in checked.model.references.iter().filter(|(span, _)| root.contains(*span)) {
        if let Symbol::Variable(owner, id) = symbol
            && owner == callee.id
        {
            let (old, value) = (checked.sources.text(span), &values[id]);
            let is_receiver = source[span.end as usize..].trim_start().starts_with('.');
            let new = match short.get(&span) {
                Some(&direction) => binding(old, direction, value),
                None if fields.contains(&span) => field(old, value),
                None if is_receiver && value.starts_with('-') => format!("({value})"),
                None => value.clone(),
            };
            changes.insert(span, new);
        }
    }
    let own = |tree: &Written<'_>| namespaces(&tree.model.path).next().map(str::to_owned);
    for node in callee.nodes(&checked.model).iter().map(|one| one.node).filter(|_| own(caller) != own(callee))
    {
        let Some(called) = node.callee().map(|id| &checked.model.trees[id].path) else { continue };
        let near = namespaces(&caller.model.path).find_map(|namespace| called.strip_prefix(namespace));
        changes.insert(node.head, print::path(near.unwrap_or(called)));
    }
    if let Some(slot) = callee.slot_in(&callee.syntax.root) {
        let sequence = format!("Sequence {}", children(subject, call));
        let sequence = indented(&sequence, indent_at(source, slot.start as usize));
        let is_bare = |parent: &ast::Node| {
            parent.children().iter().any(|child| child.span == slot && is_operand(parent, child))
        };
        let enclosed = callee.syntax.root.descendants().any(is_bare);
        changes.insert(slot, if enclosed { format!("({sequence})") } else { sequence });
    }
    let within = |(span, text): (Span, String)| {
        Edit::new((span.start - root.start) as usize..(span.end - root.start) as usize, text)
    };
    let text = applied(checked.sources.text(root), &changes.into_iter().map(within).collect::<Vec<_>>());
    dedented(&text, indent_at(source, root.start as usize).len())
}

/// The braces of a call, with all that is in them.
fn children(subject: &Subject, call: &ast::Node) -> String {
    let block = if let NodeKind::Use(used) = &call.kind { used.block.as_ref() } else { None };
    let indent = indent_at(subject.text(), call.span.start as usize).len();
    block.map_or("{}".to_owned(), |block| dedented(&subject.text()[block.span.range()], indent))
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
