//! Writing a `.btc` file or a macro call as a `.btc` file that needs neither `--nodes` nor `--infer`.

use crate::header::header_length;
use crate::includes::own_files;
use crate::report::Report;
use bracetree_compiler::check::Checked;
use bracetree_compiler::model::{Declaration, Model, NodeKind};
use bracetree_files::is_rust;
use bracetree_syntax::ast::{ItemKind, Name};
use bracetree_syntax::print;
use bracetree_syntax::source::{FileId, Span};
use std::collections::{BTreeSet, HashSet};

const OWN: FileId = FileId(0);

pub fn write(checked: &Checked, report: &mut Report) -> String {
    let (model, source) = (&checked.model, &checked.sources[OWN]);
    let own_files = own_files(model);
    let used: HashSet<_> = (model.trees.iter().flat_map(|tree| &tree.nodes))
        .filter_map(|node| if let NodeKind::Declared(id) = node.kind { Some(id) } else { None })
        .collect();
    // The first of several agreeing declarations is the one in the model.
    let is_foreign = |span: Span| !own_files.contains(&span.file);
    let nodes = used
        .iter()
        .map(|&id| &model.declarations[id])
        .filter(|node| !node.inferred)
        .map(|node| node.name.span);
    let others = model
        .enums
        .iter()
        .map(|known| known.name.span)
        .chain(model.constants.iter().map(|known| known.name.span));
    let wanted: BTreeSet<_> = nodes.chain(others).filter(|&span| is_foreign(span)).collect();
    let mut repeated: HashSet<_> = (own_files.iter().flat_map(|file| &checked.syntax[file.0 as usize].items))
        .filter_map(|item| declared_name(&item.kind).map(|name| name.text))
        .collect();

    let mut added = String::new();
    for item in checked.syntax.iter().flat_map(|file| &file.items) {
        let is_of_rust =
            matches!(item.kind, ItemKind::UseType(_) | ItemKind::Query(_)) && is_foreign(item.span);
        let is_wanted =
            |name: &Name| (is_of_rust || wanted.contains(&name.span)) && !repeated.contains(&name.text);
        if let Some(name) = declared_name(&item.kind).filter(is_wanted) {
            repeated.insert(name.text);
            added.extend(item.docs.iter().map(|doc| format!("///{doc}\n")));
            added += &format!("{};\n", checked.sources.text(item.span).trim_end_matches(';'));
        }
    }
    added.extend(model.declarations.iter().filter(|node| node.inferred).map(|node| inferred(model, node)));

    let items = &checked.syntax[0].items;
    let own = match (items.first(), items.last()) {
        (Some(first), Some(last)) if source.path().is_some_and(is_rust) => {
            checked.sources.text(first.span.to(last.span))
        }
        _ if source.path().is_some_and(is_rust) => "",
        _ => source.text(),
    };
    let is_whole = own.len() == source.text().len();
    let (header, rest) = own.split_at(if is_whole { header_length(checked) } else { 0 });
    let text = if added.is_empty() { own.to_owned() } else { format!("{header}\n\n{added}\n{rest}") };
    print::format(&text).unwrap_or_else(|errors| {
        errors.into_iter().for_each(|error| report.error(Span::default(), error.message));
        text
    })
}

pub fn declared_name(item: &ItemKind) -> Option<Name> {
    match item {
        ItemKind::Enum { name, .. } | ItemKind::Const { name, .. } => Some(name.clone()),
        ItemKind::Node(node) => Some(node.name.clone()),
        ItemKind::Query(query) => Some(query.name.clone()),
        ItemKind::UseType(declared) => Some(Name { text: declared.ty.text.clone(), span: declared.ty.span }),
        ItemKind::Trait { .. }
        | ItemKind::UseTrait(_)
        | ItemKind::Include(_)
        | ItemKind::Rule(_)
        | ItemKind::Tree(_) => None,
    }
}

fn inferred(model: &Model, node: &Declaration) -> String {
    let mut written = node.clone();
    for name in written.ports.iter_mut().map(|port| &mut port.name).chain([&mut written.name]) {
        name.text = print::name(&name.text);
    }
    model.declaration_text(&written) + ";\n"
}
