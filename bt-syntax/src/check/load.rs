//! Reading the inputs and following their includes.

use super::attributes::{Inherited, TreeAttributes};
use super::{Options, Purpose, index};
use crate::ast::{self, ItemKind};
use crate::diagnostic::{Diagnostic, Report};
use crate::files::Files;
use crate::lexer::Dialect;
use crate::source::{FileId, Source, Sources, Span};
use crate::{limits, parser};
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};

/// A text to check.
#[derive(Clone, Debug)]
pub struct Input {
    source: Source,
    macro_call: Option<(Range<usize>, PathBuf)>,
    declarations_only: bool,
}

impl Input {
    /// The text of a `.btc` file.
    pub fn file(source: Source) -> Self {
        Input { source, macro_call: None, declarations_only: false }
    }

    /// The inside of a macro call, at `range` of Rust source, in the crate whose `Cargo.toml` is in `crate_dir`.
    pub fn macro_call(source: Source, range: Range<usize>, crate_dir: PathBuf) -> Self {
        Input { source, macro_call: Some((range, crate_dir)), declarations_only: false }
    }

    /// Takes only nodes, enums and constants from this text and its includes.
    #[must_use]
    pub fn declarations_only(self) -> Self {
        Input { declarations_only: true, ..self }
    }
}

/// One inclusion of a file whose trees count.
pub(super) struct Instance {
    pub file: FileId,
    /// Empty, or ending in `::`.
    pub namespace: String,
    pub inherited: Inherited,
    pub included: bool,
}

#[derive(Default)]
pub(super) struct Loaded {
    pub sources: Sources,
    pub syntax: Vec<ast::File>,
    pub instances: Vec<Instance>,
    pub references: Vec<(Span, FileId)>,
    pub unread: Vec<PathBuf>,
    /// For each macro call, its crate's folder.
    pub crate_dirs: HashMap<FileId, PathBuf>,
    pub incomplete: bool,
}

struct Loader<'a> {
    loaded: Loaded,
    files: &'a mut dyn Files,
    report: &'a mut Report,
    by_identity: HashMap<PathBuf, FileId>,
    /// With no namespace when only declarations are taken.
    visited: HashSet<(FileId, Option<String>)>,
    open: Vec<FileId>,
    nodes_left: usize,
    too_many_nodes: &'static str,
    refused: bool,
}

pub(super) fn load(
    inputs: Vec<Input>,
    files: &mut dyn Files,
    options: Options,
    report: &mut Report,
) -> Loaded {
    let in_macro = options.purpose == Purpose::Macro
        || inputs.iter().any(|input| input.macro_call.is_some() && !input.declarations_only);
    let (nodes_left, too_many_nodes) = if in_macro {
        (limits::MACRO_NODES, "there are more nodes than the limit of 20,000 in one macro call")
    } else {
        (limits::EXPANDED_NODES, "there are more nodes than the limit of 1,000,000")
    };
    let mut loader = Loader {
        loaded: Loaded::default(),
        files,
        report,
        by_identity: HashMap::new(),
        visited: HashSet::new(),
        open: Vec::new(),
        nodes_left,
        too_many_nodes,
        refused: false,
    };
    let roots: Vec<_> =
        inputs.into_iter().map(|input| (input.declarations_only, loader.add(input))).collect();
    for (declarations_only, file) in roots {
        loader.visit(file, (!declarations_only).then(String::new), &Inherited::default());
    }
    if loader.refused {
        loader.loaded.instances.clear();
    }
    loader.loaded
}

impl Loader<'_> {
    fn add(&mut self, input: Input) -> FileId {
        let file = self.loaded.sources.add(input.source);
        let source = &self.loaded.sources[file];
        let parsed = match input.macro_call {
            Some((range, crate_dir)) => {
                self.loaded.crate_dirs.insert(file, crate_dir);
                parser::parse_range(file, source.text(), range, Dialect::Rust)
            }
            None => {
                if let Some(path) = source.path() {
                    self.by_identity.insert(self.files.identity(path), file);
                }
                parser::parse(file, source.text())
            }
        };
        self.loaded.incomplete |= parsed.syntax.damaged;
        for diagnostic in parsed.diagnostics {
            self.report.push(diagnostic);
        }
        self.loaded.syntax.push(parsed.syntax);
        file
    }

    fn visit(&mut self, file: FileId, namespace: Option<String>, inherited: &Inherited) {
        if !self.visited.insert((file, namespace.clone())) {
            return self.inherit_again(file, namespace, inherited);
        }
        if let Some(namespace) = namespace.clone() {
            self.count_nodes(file);
            let included = !self.open.is_empty();
            self.loaded.instances.push(Instance { file, namespace, inherited: inherited.clone(), included });
        }
        self.open.push(file);
        for position in 0..self.loaded.syntax[index(file)].items.len() {
            let item = &self.loaded.syntax[index(file)].items[position];
            let ItemKind::Include(include) = &item.kind else { continue };
            let inherited = TreeAttributes::read(&item.attributes, self.report).over(inherited);
            let include = include.clone();
            let inner = namespace.as_ref().map(|outer| match &include.namespace {
                Some(name) => format!("{outer}{}::", name.text),
                None => outer.clone(),
            });
            match self.open_include(file, &include) {
                Some(included) => self.visit(included, inner, &inherited),
                None => self.loaded.incomplete = true,
            }
        }
        self.open.pop();
    }

    /// A file included twice counts once, but neither include's derives are dropped.
    fn inherit_again(&mut self, file: FileId, namespace: Option<String>, inherited: &Inherited) {
        let same = |instance: &&mut Instance| {
            instance.file == file && Some(&instance.namespace) == namespace.as_ref()
        };
        if let Some(instance) = self.loaded.instances.iter_mut().find(same) {
            instance.inherited = inherited.clone().over(&instance.inherited);
        }
    }

    fn count_nodes(&mut self, file: FileId) {
        for item in &self.loaded.syntax[index(file)].items {
            let ItemKind::Tree(tree) = &item.kind else { continue };
            let count =
                tree.root.descendants().filter(|node| !matches!(node.kind, ast::NodeKind::Group(_))).count();
            if count > self.nodes_left && !self.refused {
                self.report.error(tree.name.span, self.too_many_nodes);
                self.refused = true;
            }
            self.nodes_left = self.nodes_left.saturating_sub(count);
        }
    }

    fn open_include(&mut self, from: FileId, include: &ast::Include) -> Option<FileId> {
        let span = include.path_span;
        if self.refused {
            return None;
        }
        if self.open.len() > limits::NESTING || self.visited.len() > limits::INCLUDES {
            let message = if self.open.len() > limits::NESTING {
                format!("includes are nested deeper than the limit of {} levels", limits::NESTING)
            } else {
                format!("there are more includes than the limit of {}", limits::INCLUDES)
            };
            self.report.error(span, message);
            self.refused = true;
            return None;
        }
        let (path, name) = self.locate(from, &include.path);
        let identity = self.files.identity(&path);
        let file = match self.by_identity.get(&identity) {
            Some(&file) => file,
            None => self.read(include, path, name)?,
        };
        self.loaded.references.push((span, file));
        if let Some(first) = self.open.iter().position(|&open| open == file) {
            let names: Vec<_> = self.open[first..]
                .iter()
                .chain([&file])
                .map(|&file| self.loaded.sources[file].name())
                .collect();
            self.report.error(span, format!("this include is recursive: {}", names.join(" -> ")));
            return None;
        }
        Some(file)
    }

    /// The path to open, and the name for messages.
    fn locate(&self, from: FileId, written: &str) -> (PathBuf, String) {
        let source = &self.loaded.sources[from];
        let beside = !self.loaded.crate_dirs.contains_key(&from)
            || written.starts_with("./")
            || written.starts_with("../");
        let tidy = written.trim_start_matches("./");
        let (folder, shown) = match (source.path(), self.loaded.crate_dirs.get(&from)) {
            (Some(path), _) if beside => (path.parent(), Path::new(source.name()).parent()),
            (_, crate_dir) => (crate_dir.map(PathBuf::as_path), None),
        };
        let under = |folder: Option<&Path>| folder.unwrap_or(Path::new("")).join(tidy);
        (under(folder), under(shown).display().to_string())
    }

    fn read(&mut self, include: &ast::Include, path: PathBuf, name: String) -> Option<FileId> {
        let span = include.path_span;
        if path.extension().is_some_and(|extension| extension == "xml" || extension == "json") {
            let error = Diagnostic::error(span, format!("`{name}` is not a `.btc` file"));
            self.report.push(error.help(format!("convert it with `bt convert {name} -o FILE.btc`")));
            return None;
        }
        let error = match self.files.read(&path) {
            Ok(text) => return Some(self.add(Input::file(Source::new(name, text).at(path)))),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                let nearest = self.nearest_file(&path, &include.path).map(|written| format!("{written:?}"));
                Diagnostic::error(span, format!("there is no file `{name}`")).suggest(nearest).help(
                    "in a macro call a path starts at Cargo.toml, or with `./` at the Rust file; in a `.btc` file it starts at that file",
                )
            }
            Err(error) => Diagnostic::error(span, format!("cannot read `{name}`: {error}")),
        };
        self.report.push(error);
        self.loaded.unread.push(path);
        None
    }

    fn nearest_file(&self, path: &Path, written: &str) -> Option<String> {
        let missing = path.file_name()?.to_str()?;
        let entries = Path::new(".").join(path.parent()?).read_dir().ok()?;
        let names: Vec<_> = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok()).collect();
        let nearest = self.report.nearest(missing, names.iter().map(String::as_str))?;
        Some(format!("{}{nearest}", written.strip_suffix(missing)?))
    }
}
