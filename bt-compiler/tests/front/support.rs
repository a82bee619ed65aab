//! Checking programs held in memory, and stating what is expected of them.

use bracetree_compiler::check::{Checked, Input, Options, Purpose, check};
use bracetree_compiler::model::{Model, Node, Tree};
use bracetree_syntax::files::Files;
use bracetree_syntax::source::Source;
use std::io;
use std::path::{Component, Path, PathBuf};

/// The declarations that every program given to [`checked`] may use.
pub const NODES: &str = "
    enum Gear { Forward, Backward }
    const HOME: Spot;
    node A  node B  node C
    node Ready -> bool
    node Shoot -> ()
    node See { out at: Spot } -> bool
    node Walk { in to: Spot, in speed: i32 = 1 }
    node Say { in text: String }
    node Shift { in gear: Gear }
    node Count { out n: u8 }
    node Bump { inout n: u8, in by?: u8 }
    node Split { in whole?: u8, in other?: u8, out left: u8, out right: u8 }
    node Plan { out path: Vec<Spot> }
    node Print { in value: dyn Debug } -> ()
    node Throttle { children: 1 }
";

/// Files by path.
pub struct Memory<'a>(pub &'a [(&'a str, &'a str)]);

impl Files for Memory<'_> {
    fn read(&mut self, path: &Path) -> io::Result<String> {
        let path = self.identity(path);
        let file = self.0.iter().find(|(name, _)| Path::new(name) == path);
        file.map(|(_, text)| (*text).to_owned()).ok_or(io::ErrorKind::NotFound.into())
    }

    fn identity(&mut self, path: &Path) -> PathBuf {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => drop(plain.pop()),
                Component::CurDir => {}
                other => plain.push(other),
            }
        }
        plain
    }
}

/// Checks the first file, which may include the others.
pub fn files(files: &[(&str, &str)], options: Options) -> Checked {
    check(vec![Input::file(Source::file(files[0].0, files[0].1))], &mut Memory(files), options)
}

/// Checks a program without [`NODES`].
pub fn alone(text: &str) -> Checked {
    files(&[("main.btc", text)], Options::default())
}

/// Checks a program with [`NODES`].
pub fn checked(text: &str) -> Checked {
    let inputs =
        [("main.btc", text), ("nodes.btc", NODES)].map(|(name, text)| Input::file(Source::file(name, text)));
    check(inputs.into(), &mut Memory(&[]), Options::default())
}

/// Checks the inside of a macro call in `app/src/lib.rs`.
pub fn in_macro(text: &str, files: &[(&str, &str)]) -> Checked {
    let input = Input::macro_call(Source::file("app/src/lib.rs", text), 0..text.len(), "app".into());
    check(vec![input], &mut Memory(files), Options { purpose: Purpose::Macro, infer: false })
}

/// A program whose `main` is a Sequence of these children.
pub fn sequence(children: &str) -> String {
    format!("tree main = Sequence {{ {children} }}")
}

/// The model of a program that has no errors or warnings.
#[track_caller]
pub fn clean(checked: Checked) -> Model {
    assert!(checked.diagnostics.is_empty(), "{}", checked.render(false));
    checked.model
}

/// The tree of that name.
#[track_caller]
pub fn tree<'a>(model: &'a Model, path: &str) -> &'a Tree {
    &model.trees[model.tree_named(path).expect("no such tree")]
}

/// A node as `Title(bindings)[children]`.
fn shape_of(model: &Model, tree: &Tree, node: &Node) -> String {
    let bindings = model.bindings_text(tree, node).join(", ");
    let children: Vec<_> =
        node.children.iter().map(|&child| shape_of(model, tree, &tree.nodes[child])).collect();
    let enclosed =
        |open, text: String, close| if text.is_empty() { text } else { format!("{open}{text}{close}") };
    model.title(tree, node) + &enclosed('(', bindings, ')') + &enclosed('[', children.join(", "), ']')
}

/// The shape of a model's tree.
#[track_caller]
pub fn shape_in(model: &Model, path: &str) -> String {
    let tree = tree(model, path);
    shape_of(model, tree, &tree.nodes[0])
}

/// The shape of `main`, in a program that has no diagnostics.
#[track_caller]
pub fn shape(text: &str) -> String {
    shape_in(&clean(checked(text)), "main")
}

/// The variables of a tree, as `name: Type = initial`.
#[track_caller]
pub fn variables(text: &str, path: &str) -> String {
    let model = clean(checked(text));
    let tree = tree(&model, path);
    let texts: Vec<_> = (tree.variables.iter())
        .map(|variable| {
            let initial =
                variable.initial.as_ref().map(|value| format!(" = {}", model.expression_text(tree, value)));
            format!("{}: {}{}", variable.name.text, variable.ty, initial.unwrap_or_default())
        })
        .collect();
    texts.join(", ")
}

/// Asserts every diagnostic: the text that it points at, and a part of `severity: message; help`.
#[track_caller]
pub fn reports(checked: &Checked, expected: &[(&str, &str)]) {
    let agrees = checked.diagnostics.len() == expected.len()
        && checked.diagnostics.iter().zip(expected).all(|(diagnostic, (at, part))| {
            let severity = if diagnostic.is_error() { "error" } else { "warning" };
            let help = diagnostic.help.as_deref().unwrap_or_default();
            checked.sources.text(diagnostic.span) == *at
                && format!("{severity}: {}; {help}", diagnostic.message).contains(part)
        });
    assert!(agrees, "expected {expected:?}, but got:\n{}", checked.render(false));
}

/// Asserts that each program gets exactly one diagnostic.
#[track_caller]
pub fn each_reports(cases: &[(&str, &str, &str)]) {
    for &(text, at, part) in cases {
        reports(&checked(text), &[(at, part)]);
    }
}

/// The same, for the children of a Sequence.
#[track_caller]
pub fn each_child_reports(cases: &[(&str, &str, &str)]) {
    for &(children, at, part) in cases {
        reports(&checked(&sequence(children)), &[(at, part)]);
    }
}
