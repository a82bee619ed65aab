//! The files' top level: their trees and models, and which tree to run.

use super::assigned::Assigned;
use super::document::Element;
use super::load::{self, Document, Version};
use super::models;
use super::reader::Reader;
use super::skips::{Place, Skips};
use super::vocabulary::{NEW_IN_FORMAT_4, WITHOUT_TWIN, is_builtin, is_nav2, node_name};
use crate::draft::{Declaration, Node, Nodes, Program, Tree};
use crate::report::{Report, quoted};
use bracetree_compiler::model::Model;
use bracetree_syntax::diagnostic::{Diagnostic, nearest};
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{Source, Sources, Span};
use std::collections::{BTreeSet, HashMap, HashSet};

/// A `<BehaviorTree>`, before its nodes are read.
struct Definition<'a> {
    element: &'a Element,
    name: &'a str,
    version: Version,
    comments: Vec<String>,
    is_included: bool,
}

/// Reads the trees and the models.
pub fn read(
    source: Source,
    declared: &Model,
    joins_numbers: &BTreeSet<Span>,
    sources: &mut Sources,
    files: &mut dyn Files,
    report: &mut Report,
) -> Program {
    let documents = load::load(source, sources, files, report);
    let mut program = Program { nodes: Nodes::new(declared), ..Program::default() };
    let Some(own) = documents.last().filter(|_| !report.has_errors()) else { return program };
    let trees = documents
        .iter()
        .flat_map(|document| &document.root.children)
        .filter(|child| child.name == "BehaviorTree");
    let used: HashSet<_> = trees.flat_map(Element::descendants).filter_map(node_name).collect();
    let (definitions, mut subtree_models) =
        gather(&documents, &|name| used.is_empty() || used.contains(name), &mut program, report);
    let trees = index(&definitions, report);
    program.main = main_tree(&own.root, &definitions, &trees, report);

    for definition in &definitions {
        let parameters = subtree_models.remove(definition.name).map(|model| model.ports).unwrap_or_default();
        let (name, span) = (definition.name.to_owned(), definition.element.span);
        let (comments, root) = (definition.comments.clone(), Node::series(Vec::new(), span));
        program.trees.push(Tree { name, span, comments, parameters, root, is_called: false });
    }
    let mut reader = Reader {
        nodes: &mut program.nodes,
        declared,
        trees: &trees,
        undefined_subtrees: subtree_models,
        report,
        version: Version::Four,
        assigned: Assigned::new(used.contains("UnsetBlackboard")),
        skips: Skips::new(definitions.iter().map(|tree| (tree.name, tree.element)).collect()),
        joins_numbers,
        temporaries: 0,
    };
    for (tree, definition) in program.trees.iter_mut().zip(&definitions) {
        tree.root = root(definition, &mut reader);
    }
    // A node without ports or children leaves nothing to guess.
    let lead = "with no model, port directions, types and children are inferred for";
    program.nodes.announce(lead, |node| !node.ports.is_empty() || node.children.is_some(), report);
    if definitions.is_empty() {
        if program.nodes.all.is_empty() {
            report.warn(own.root.span, "the file has no tree and no node model");
        }
        program.nodes.warn_of_default_bindings(report);
    }
    program
}

/// Reads the models alone, but for the nodes that are `declared`. It warns only of those that are used.
pub fn read_declarations(
    source: Source,
    declared: &Model,
    is_used: &dyn Fn(&str) -> bool,
    sources: &mut Sources,
    files: &mut dyn Files,
    report: &mut Report,
) -> Program {
    let documents = load::load(source, sources, files, report);
    let mut program = Program { nodes: Nodes::new(declared), ..Program::default() };
    gather(&documents, is_used, &mut program, report);
    let mut models = documents
        .iter()
        .flat_map(|document| &document.root.children)
        .filter(|child| child.name == "TreeNodesModel");
    if let Some(own) = documents.last()
        && models.all(|model| model.children.is_empty())
    {
        report.warn(own.root.span, "the file declares no nodes: it has none in a `<TreeNodesModel>`");
    }
    program.nodes.warn_of_default_bindings(report);
    program
}

/// Declares the nodes of the models, and gives the trees and the models of subtrees.
fn gather<'a>(
    documents: &'a [Document],
    is_used: &dyn Fn(&str) -> bool,
    program: &mut Program,
    report: &mut Report,
) -> (Vec<Definition<'a>>, HashMap<String, Declaration>) {
    let (mut definitions, mut subtree_models) = (Vec::new(), HashMap::new());
    for (position, Document { root, version }) in documents.iter().rev().enumerate() {
        // These wait for the next tree, or for the end.
        let mut comments = root.comments.clone();
        if position == 0 {
            program.header = std::mem::take(&mut comments);
        }
        for element in &root.children {
            comments.extend_from_slice(&element.comments);
            match element.name.as_str() {
                "BehaviorTree" => {
                    let described = element.attributes.iter().filter(|attribute| attribute.name != "ID");
                    let described = described.filter(|attribute| !attribute.value.is_empty());
                    comments.extend(
                        described.map(|attribute| format!("{}: {}", attribute.name, attribute.value)),
                    );
                    let (name, comments) =
                        (element.value("ID").unwrap_or_default(), std::mem::take(&mut comments));
                    definitions.push(Definition {
                        element,
                        name,
                        version: *version,
                        comments,
                        is_included: position > 0,
                    });
                }
                "TreeNodesModel" => {
                    for entry in &element.children {
                        if entry.name != "SubTree" && entry.value("ID").is_some_and(|name| !is_used(name)) {
                            report.mute(entry.extent());
                        }
                        let Some(mut model) = models::entry(entry, report) else { continue };
                        if entry.name.to_ascii_lowercase().starts_with("subtree") {
                            comments.append(&mut model.comments);
                            comments.append(&mut model.docs);
                            subtree_models.insert(model.name.clone(), model);
                        } else {
                            declare(model, *version, &mut comments, &mut program.nodes, report);
                        }
                    }
                    comments.extend_from_slice(&element.last_comments);
                }
                "include" => {}
                _ => report
                    .warn(element.span, format!("{} has no meaning here, and is left out", element.tag())),
            }
        }
        program.footer.extend(comments.into_iter().chain(root.last_comments.iter().cloned()));
    }
    (definitions, subtree_models)
}

fn declare(
    mut model: Declaration,
    version: Version,
    comments: &mut Vec<String>,
    nodes: &mut Nodes,
    report: &mut Report,
) {
    comments.append(&mut model.comments);
    let name = model.name.as_str();
    let is_users = version == Version::Three && NEW_IN_FORMAT_4.contains(&name);
    let is_nav2 =
        model.children.is_some() && is_nav2(name, model.ports.iter().map(|port| port.name.as_str()));
    if is_builtin(name) && !is_users || is_nav2 || WITHOUT_TWIN.contains(&name) || nodes.is_given(name) {
        return;
    }
    match nodes.named(name) {
        Some(first) if models::agree(first, &model) => {}
        Some(first) => {
            let message =
                format!("this model of {} differs from another, which is the one used", quoted(name));
            report.push(Diagnostic::warning(model.span, message).related(first.span, "the other is here"));
        }
        None => _ = nodes.add(Declaration { comments: std::mem::take(comments), ..model }),
    }
}

fn index<'a>(definitions: &[Definition<'a>], report: &mut Report) -> HashMap<&'a str, usize> {
    let mut trees = HashMap::new();
    for (id, definition) in definitions.iter().enumerate() {
        let Some(first) = trees.insert(definition.name, id) else { continue };
        let message = match definition.name {
            "" => "a file with several trees must give each an `ID`".to_owned(),
            name => format!("there is already a tree named {}", quoted(name)),
        };
        let error = Diagnostic::error(definition.element.span, message);
        report.push(error.related(definitions[first].element.span, "the other is here"));
    }
    trees
}

fn main_tree(
    root: &Element,
    definitions: &[Definition],
    trees: &HashMap<&str, usize>,
    report: &mut Report,
) -> Option<usize> {
    if let Some(wanted) = root.attribute("main_tree_to_execute").filter(|_| !definitions.is_empty()) {
        let found = trees.get(wanted.value.as_str()).or(trees.get("")).copied();
        if found.is_none() {
            let near = nearest(&wanted.value, definitions.iter().map(|definition| definition.name));
            let message = format!("there is no tree named {}", quoted(&wanted.value));
            report.push(Diagnostic::error(wanted.span, message).suggest(near));
        }
        return found;
    }
    let elements = definitions.iter().flat_map(|definition| definition.element.descendants().skip(1));
    let called: HashSet<_> = elements.map(|element| element.value("ID").unwrap_or(&element.name)).collect();
    let mut roots: Vec<_> =
        (0..definitions.len()).filter(|&id| !called.contains(definitions[id].name)).collect();
    if roots.iter().any(|&id| !definitions[id].is_included) {
        roots.retain(|&id| !definitions[id].is_included);
    }
    let is_main =
        |&id: &usize| matches!(definitions[id].name.to_ascii_lowercase().as_str(), "main" | "maintree");
    let main = roots.iter().copied().find(is_main).or(roots.first().copied());
    if let Some(main) = main.filter(|main| roots.len() > 1 && !is_main(main)) {
        let message = format!(
            "no `main_tree_to_execute` is given, so {} becomes `main`",
            quoted(definitions[main].name)
        );
        report.warn(root.span, message);
    }
    main.or((definitions.len() == 1).then_some(0))
}

fn root(definition: &Definition, reader: &mut Reader) -> Node {
    let element = definition.element;
    reader.version = definition.version;
    if let Some(second) = element.children.get(1) {
        let error = Diagnostic::error(second.span, "a `<BehaviorTree>` has only one root node");
        reader.report.push(error.help("put its nodes in a `<Sequence>`"));
    }
    reader.children(Place::root(element)).pop().unwrap_or_else(|| {
        let message = format!(
            "the tree {} is empty; it becomes an empty Sequence, which succeeds",
            quoted(definition.name)
        );
        reader.report.warn(element.span, message);
        Node { comments: element.last_comments.clone(), ..Node::series(Vec::new(), element.span) }
    })
}
