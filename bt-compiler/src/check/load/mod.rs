//! Reading the inputs and following their includes.

mod input;
mod sets;

use super::attributes::{Inherited, TreeAttributes};
use super::{Options, Purpose, index};
use crate::model::{NodeSet, SetId, set_of_file};
use crate::shipped;
use bracetree_syntax::ast::{self, ItemKind};
use bracetree_syntax::diagnostic::{Diagnostic, Report, listed};
use bracetree_syntax::files::{self, Files};
use bracetree_syntax::lexer::Dialect;
use bracetree_syntax::limits::{self, Size};
use bracetree_syntax::parser;
use bracetree_syntax::source::{FileId, Source, Sources, Span};
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

pub use input::{FindSets, FoundSet, Input, PackedSets};
pub(super) use sets::LoneLine;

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
    /// For each file, the positions of its trees among its items.
    pub trees: Vec<Vec<usize>>,
    pub instances: Vec<Instance>,
    pub references: Vec<(Span, FileId)>,
    pub unread: Vec<PathBuf>,
    /// For each macro call, its crate's folder.
    pub crate_dirs: HashMap<FileId, PathBuf>,
    pub sets: Vec<NodeSet>,
    pub missing_sets: Vec<ast::Path>,
    /// The paths of the `use trait` lines that add a supertrait, and do not stand for the program's trait.
    pub set_lines: HashSet<Span>,
    /// Whether some input's only trait line is a `use trait` that could have been followed.
    pub has_lone_line: bool,
    pub incomplete: bool,
    /// Whether a limit was passed, so that the rest was not read.
    pub refused: bool,
    /// Of all that was read, with each inclusion counted.
    pub size: Size,
}

struct Loader<'a> {
    loaded: Loaded,
    files: &'a mut dyn Files,
    report: &'a mut Report,
    /// A file is read anew for each set, since its items are that set's.
    by_identity: HashMap<(Option<SetId>, PathBuf), FileId>,
    /// With no namespace when only declarations are taken.
    visited: HashSet<(FileId, Option<String>)>,
    open: Vec<FileId>,
    /// For each file, the positions of its includes among its items.
    includes: Vec<Vec<usize>>,
    includes_followed: usize,
    /// For each file, what one more inclusion adds.
    sizes: Vec<Size>,
    in_macro: bool,
    /// For each set, what tells it from the others.
    set_identities: Vec<String>,
    /// The sets that are being read, the innermost last.
    open_sets: Vec<SetId>,
    /// For each file of a packed set, its place there.
    packed_places: HashMap<FileId, usize>,
}

pub(super) fn load(
    inputs: Vec<Input>,
    files: &mut dyn Files,
    options: Options,
    lone_line: LoneLine,
    report: &mut Report,
) -> Loaded {
    let in_macro = options.purpose == Purpose::Macro
        || inputs.iter().any(|input| input.macro_call.is_some() && !input.declarations_only);
    let mut loader = Loader {
        loaded: Loaded::default(),
        files,
        report,
        by_identity: HashMap::new(),
        visited: HashSet::new(),
        open: Vec::new(),
        includes: Vec::new(),
        includes_followed: 0,
        sizes: Vec::new(),
        in_macro,
        set_identities: Vec::new(),
        open_sets: Vec::new(),
        packed_places: HashMap::new(),
    };
    let shared_finder = inputs.iter().find_map(|input| input.sets.clone());
    let mut roots = Vec::new();
    for input in inputs {
        let (sets, always_composes) = (input.sets.clone().or(shared_finder.clone()), input.always_composes);
        let namespace = (!input.declarations_only).then(String::new);
        roots.push((namespace, sets::Root { files: vec![loader.add(input)], sets, always_composes }));
    }
    for (namespace, root) in &mut roots {
        let known = loader.loaded.syntax.len();
        loader.visit(root.files[0], namespace.clone(), &Inherited::default());
        root.files.extend((known..loader.loaded.syntax.len()).map(|file| FileId(file as u32)));
    }
    for (_, root) in &roots {
        loader.compose(root, lone_line);
    }
    loader.loaded
}

impl Loaded {
    /// Every item. Those of sets come first, so that they have the same numbers whatever else is read.
    pub fn items(&self) -> impl Iterator<Item = &ast::Item> {
        let of_sets = self.sets.iter().flat_map(|set| set.files.iter().copied());
        let own =
            self.sources.iter().map(|(file, _)| file).filter(|&file| set_of_file(&self.sets, file).is_none());
        of_sets.chain(own).flat_map(|file| &self.syntax[index(file)].items)
    }

    /// Drops the nodes of every tree. Returns whether what is left is small enough to expand.
    pub fn empty_trees(&mut self) -> bool {
        let mut items = 0;
        for item in self.syntax.iter_mut().flat_map(|file| &mut file.items) {
            if let ItemKind::Tree(tree) = &mut item.kind {
                (tree.root.kind, tree.damaged) = (ast::NodeKind::Error, true);
            } else {
                items += 1;
            }
        }
        let trees: usize = self.instances.iter().map(|instance| self.trees[index(instance.file)].len()).sum();
        items + trees <= limits::MACRO_NODES
    }
}

impl Loader<'_> {
    fn add(&mut self, input: Input) -> FileId {
        let file = self.loaded.sources.add(input.source);
        let set = self.open_sets.last().copied();
        if let Some(set) = set {
            self.loaded.sets[set].files.push(file);
        }
        let source = &self.loaded.sources[file];
        let (range, dialect) = match input.macro_call {
            Some((range, crate_dir)) => {
                self.loaded.crate_dirs.insert(file, crate_dir);
                (range, Dialect::Rust)
            }
            None => {
                if let Some(path) = source.path() {
                    self.by_identity.insert((set, self.files.identity(path)), file);
                }
                (0..source.text().len(), Dialect::File)
            }
        };
        let start = Span::new(file, range.start..range.start);
        let (parsed, size) = parser::measured(file, source.text(), range, dialect);
        let positions = |wanted: fn(&ItemKind) -> bool| -> Vec<_> {
            (0..).zip(&parsed.syntax.items).filter(|(_, item)| wanted(&item.kind)).map(|(at, _)| at).collect()
        };
        let trees = positions(|kind| matches!(kind, ItemKind::Tree(_)));
        self.includes.push(positions(|kind| matches!(kind, ItemKind::Include(_))));
        self.loaded.refused |= size.is_none();
        let size = size.unwrap_or_default();
        // Declarations are shared, and trees are counted for each namespace.
        self.grow(
            Size { definitions: size.definitions - trees.len().min(size.definitions), ..Size::default() },
            start,
        );
        self.sizes.push(Size { definitions: trees.len(), ..size });
        self.loaded.trees.push(trees);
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
            self.count_trees(file);
            let included = !self.open.is_empty() || !self.open_sets.is_empty();
            self.loaded.instances.push(Instance { file, namespace, inherited: inherited.clone(), included });
        }
        self.open.push(file);
        for position in self.includes[index(file)].clone() {
            if self.loaded.refused || self.report.is_full() {
                self.loaded.incomplete = true;
                break;
            }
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

    fn count_trees(&mut self, file: FileId) {
        let Some(&last) = self.loaded.trees[index(file)].last() else { return };
        if let ItemKind::Tree(tree) = &self.loaded.syntax[index(file)].items[last].kind {
            self.grow(self.sizes[index(file)], tree.name.span);
        }
    }

    fn grow(&mut self, size: Size, span: Span) {
        self.loaded.size.add(size);
        let excess = if self.in_macro && self.loaded.size.nodes > limits::MACRO_NODES {
            Some("there are more nodes than the limit of 20,000 in one macro call")
        } else {
            self.loaded.size.excess()
        };
        if let Some(message) = excess.filter(|_| !self.loaded.refused) {
            self.report.error(span, message);
            self.loaded.refused = true;
        }
    }

    fn open_include(&mut self, from: FileId, include: &ast::Include) -> Option<FileId> {
        let span = include.path_span;
        self.includes_followed += 1;
        if self.open.len() > limits::NESTING || self.includes_followed > limits::INCLUDES {
            let message = if self.open.len() > limits::NESTING {
                format!("includes are nested deeper than the limit of {} levels", limits::NESTING)
            } else {
                "there are more includes than the limit of 10,000".to_owned()
            };
            self.report.error(span, message);
            self.loaded.refused = true;
            return None;
        }
        let (path, name) = self.locate(from, &include.path);
        let known = self.packed_include(from, &include.path).or_else(|| {
            self.by_identity.get(&(self.open_sets.last().copied(), self.files.identity(&path))).copied()
        });
        let file = match known {
            Some(file) => file,
            None if shipped::is_meant(&include.path) => self.shipped(include)?,
            None => self.read(from, include, path, name)?,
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

    fn shipped(&mut self, include: &ast::Include) -> Option<FileId> {
        let Some(&(path, text)) = shipped::ALL.iter().find(|(path, _)| *path == include.path) else {
            let message = format!("Bracetree comes with no declarations named `{}`", include.path);
            let help = format!("it has {}", listed(shipped::ALL.map(|(path, _)| path)));
            self.report.push(Diagnostic::error(include.path_span, message).help(help));
            return None;
        };
        let identity = (self.open_sets.last().copied(), PathBuf::from(path));
        let known = self.by_identity.get(&identity).copied();
        let file = known.unwrap_or_else(|| self.add(Input::file(Source::new(path, text))));
        self.by_identity.insert(identity, file);
        Some(file)
    }

    /// The path to open, and the name for messages.
    fn locate(&self, from: FileId, written: &str) -> (PathBuf, String) {
        let source = &self.loaded.sources[from];
        let beside = !self.loaded.crate_dirs.contains_key(&from) || !files::starts_at_crate(written);
        let tidy = written.trim_start_matches("./");
        let (folder, shown) = match (source.path(), self.loaded.crate_dirs.get(&from)) {
            (Some(path), _) if beside => (path.parent(), Path::new(source.name()).parent()),
            (_, crate_dir) => (crate_dir.map(PathBuf::as_path), None),
        };
        let under = |folder: Option<&Path>| folder.unwrap_or(Path::new("")).join(tidy);
        (under(folder), under(shown).display().to_string())
    }

    fn read(&mut self, from: FileId, include: &ast::Include, path: PathBuf, name: String) -> Option<FileId> {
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
                let help = if self.loaded.crate_dirs.contains_key(&from) {
                    "a path starts beside Cargo.toml, or with `./` or `../` beside this Rust file"
                } else {
                    "a path starts beside the file that includes it"
                };
                Diagnostic::error(span, format!("there is no file `{name}`")).suggest(nearest).help(help)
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
