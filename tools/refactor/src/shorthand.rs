//! The `at` of `Job::Build { at }`, which names both a field and a variable.

use bracetree_compiler::check::Checked;
use bracetree_syntax::ast::{Expr, ExprKind, ItemKind, Name, Node, NodeKind, Pattern, PatternKind};
use bracetree_syntax::source::Span;
use std::collections::HashSet;

/// The fields in the short form, in the values and patterns of these nodes and all beneath them.
pub fn short_fields<'a>(roots: impl IntoIterator<Item = &'a Node>) -> HashSet<Span> {
    let mut found = HashSet::new();
    for node in roots.into_iter().flat_map(Node::descendants) {
        node.expressions(&mut |value| in_value(value, &mut found));
        node.attributes.iter().flat_map(|one| &one.value).for_each(|value| in_value(value, &mut found));
        if let NodeKind::Match(choice) = &node.kind {
            choice.arms.iter().for_each(|arm| in_pattern(&arm.pattern, &mut found));
        }
    }
    found
}

pub(crate) fn all_short_fields(checked: &Checked) -> HashSet<Span> {
    let items = checked.syntax.iter().flat_map(|file| &file.items);
    short_fields(
        items.filter_map(|item| if let ItemKind::Tree(tree) = &item.kind { Some(&tree.root) } else { None }),
    )
}

/// A field and its value, in the short form if it can be.
pub fn field(name: &str, value: &str) -> String {
    if name == value { name.to_owned() } else { format!("{name}: {value}") }
}

fn shared(names: Option<&Vec<Name>>, values: impl Iterator<Item = Span>) -> impl Iterator<Item = Span> {
    names.into_iter().flatten().zip(values).filter_map(|(name, value)| (name.span == value).then_some(value))
}

fn in_value(value: &Expr, found: &mut HashSet<Span>) {
    if let ExprKind::Call(call) = &value.kind {
        found.extend(shared(call.fields.as_ref(), call.arguments.iter().map(|argument| argument.span)));
    } else if let ExprKind::Let(pattern, _) = &value.kind {
        in_pattern(pattern, found);
    }
    value.operands().for_each(|operand| in_value(operand, found));
}

fn in_pattern(pattern: &Pattern, found: &mut HashSet<Span>) {
    let parts = match &pattern.kind {
        PatternKind::Variant(variant) => {
            found.extend(shared(variant.names.as_ref(), variant.fields.iter().map(|field| field.span)));
            &variant.fields
        }
        PatternKind::Or(alternatives) => alternatives,
        PatternKind::Any | PatternKind::Value(_) | PatternKind::Range(_) => return,
    };
    parts.iter().for_each(|part| in_pattern(part, found));
}
