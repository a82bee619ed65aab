//! Reading a tree for any command: from `.btc`, XML, JSON or Rust, in a file or on stdin.

use crate::convert::{self, Converted, Format};
use crate::{Failure, output};
use bracetree_compiler::check::{self, Checked, Input, Purpose};
use bracetree_compiler::model::{Model, NodeKind, TreeId};
use bracetree_syntax::diagnostic::{Diagnostic, listed_up_to, nearest};
use bracetree_syntax::files::{self, Disk, Files};
use bracetree_syntax::lexer;
use bracetree_syntax::source::{Source, Sources};
use std::path::{Path, PathBuf};

/// The most names that a message offers.
const MOST_CHOICES: usize = 20;

/// The flags of every command that reads a tree.
#[derive(clap::Args, Clone, Debug, Default)]
#[group(id = "input")]
pub struct Options {
    /// Take node declarations from a .btc file, an XML node model or a .rs file (may be repeated)
    #[arg(long, value_name = "FILE")]
    pub nodes: Vec<PathBuf>,
    /// Give undeclared nodes the ports and children that they are used with
    #[arg(long)]
    pub infer: bool,
}

/// What was read from one file.
#[derive(Clone, Debug, Default)]
pub struct Loaded {
    /// The translations from XML or JSON, of the file and of `--nodes`.
    pub conversions: Vec<Converted>,
    /// The file's program; for Rust, one for each macro call. Empty if an error came before it.
    pub programs: Vec<Checked>,
    /// The check of `--nodes` alone, if that is what failed.
    failed_declarations: Option<Checked>,
}

/// Whether a path is `-`.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Whether a text is Rust source.
pub fn is_rust(source: &Source) -> bool {
    source.path().and_then(Path::extension).is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

/// Reads and decodes a file, or stdin for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    let source = if is_stdin(path) {
        files::read_text(std::io::stdin().lock()).map(|text| Source::new("<stdin>", text))
    } else {
        std::fs::File::open(path).and_then(files::read_text).map(|text| Source::file(path, text))
    };
    source.map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &std::io::Error) -> Failure {
    let name = if is_stdin(path) { "stdin".to_owned() } else { format!("`{}`", path.display()) };
    Failure::Fault(match error.kind() {
        std::io::ErrorKind::NotFound => format!("there is no file {name}"),
        _ => format!("cannot read {name}: {error}"),
    })
}

/// The paths, with each folder replaced by the `.btc` files beneath it, outside hidden and build folders.
pub fn expand_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut found = Vec::new();
    for path in paths {
        let before = found.len();
        if is_stdin(path) || !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        find_trees(path, &mut found).map_err(|error| unreadable(path, &error))?;
        if found.len() == before {
            return Err(Failure::Fault(format!("there is no .btc file in `{}`", path.display())));
        }
        found[before..].sort();
    }
    Ok(found)
}

fn find_trees(folder: &Path, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules" {
            continue;
        }
        if entry.file_type()?.is_dir() {
            find_trees(&path, found)?;
        } else if Format::of_path(&path) == Some(Format::Btc) {
            found.push(path);
        }
    }
    Ok(())
}

/// One input for each `behavior_tree!` call in Rust source.
pub fn macro_calls(source: &Source) -> Vec<Input> {
    let folder = source.path().and_then(Path::parent).unwrap_or(Path::new(""));
    let has_manifest = |folder: &&Path| folder.join("Cargo.toml").is_file();
    let absolute = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let crate_dir = absolute.ancestors().find(has_manifest).unwrap_or(folder);
    let input = |range| Input::macro_call(source.clone(), range, crate_dir.to_owned());
    lexer::macro_calls(source.text()).into_iter().map(input).collect()
}

fn some_macro_calls(source: &Source) -> Result<Vec<Input>, Failure> {
    let calls = macro_calls(source);
    if calls.is_empty() {
        return Err(Failure::Fault(format!("there is no `behavior_tree!` call in `{}`", source.name())));
    }
    Ok(calls)
}

/// The files of `--nodes`, read once for any number of trees.
#[derive(Clone, Debug, Default)]
pub struct Reader {
    /// To pass to the checker after a tree's own text.
    pub inputs: Vec<Input>,
    /// The translations of those that are XML.
    pub conversions: Vec<Converted>,
    /// Whether `--infer` was given.
    pub infer: bool,
}

impl Options {
    /// Reads the files of `--nodes`.
    pub fn reader(&self, files: &mut dyn Files) -> Result<Reader, Failure> {
        let mut reader = Reader { infer: self.infer, ..Reader::default() };
        for path in &self.nodes {
            let source = read(path)?;
            let inputs = match Format::detect(&source) {
                _ if is_rust(&source) => some_macro_calls(&source)?,
                Format::Btc => vec![Input::file(source)],
                Format::Xml => {
                    let name = source.name().to_owned();
                    let converted = convert::import_declarations(source, files);
                    let input = converted_input(&name, &converted);
                    reader.conversions.push(converted);
                    input.into_iter().collect()
                }
                Format::Json => {
                    let message = "node-graph JSON declares no nodes; `--nodes` takes .btc, XML or .rs";
                    return Err(Failure::Usage(message.to_owned()));
                }
            };
            reader.inputs.extend(inputs.into_iter().map(Input::declarations_only));
        }
        Ok(reader)
    }

    /// Refuses to read stdin twice, which would find it empty.
    pub fn check_stdin<'a>(&'a self, paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
        let all = paths.into_iter().chain(self.nodes.iter().map(PathBuf::as_path));
        if all.filter(|path| is_stdin(path)).count() > 1 {
            return Err(Failure::Usage("`-` stands for stdin, which can be read only once".to_owned()));
        }
        Ok(())
    }

    /// Reads a file and prints its diagnostics. Gives its program and the tree to run, as [`choose_tree`].
    pub fn open(&self, path: &Path, tree: Option<&str>) -> Result<(Checked, TreeId), Failure> {
        self.check_stdin([path])?;
        let mut loaded = self.reader(&mut Disk)?.load(read(path)?, Purpose::Tool, &mut Disk)?;
        loaded.report()?;
        let tree = convert::converted_name(tree, &loaded.conversions);
        let chosen = loaded.choose_program(tree).ok_or(Failure::Reported)?;
        let checked = loaded.programs.swap_remove(chosen);
        let root = choose_tree(&checked.model, tree)?;
        Ok((checked, root))
    }
}

impl Reader {
    /// The declarations alone.
    pub fn declarations(&self, files: &mut dyn Files) -> Checked {
        check::check(self.inputs.clone(), files, check::Options::default())
    }

    /// Checks a text in any format. The text, or its translation, is `FileId(0)` of each program.
    pub fn load(&self, source: Source, purpose: Purpose, files: &mut dyn Files) -> Result<Loaded, Failure> {
        let mut loaded = Loaded { conversions: self.conversions.clone(), ..Loaded::default() };
        if loaded.has_errors() {
            return Ok(loaded);
        }
        let with_nodes = |input| [vec![input], self.inputs.clone()].concat();
        let programs = match Format::detect(&source) {
            _ if is_rust(&source) => some_macro_calls(&source)?.into_iter().map(with_nodes).collect(),
            Format::Btc => vec![with_nodes(Input::file(source))],
            format => {
                let declared = self.declarations(files);
                if declared.has_errors() {
                    return Ok(Loaded { failed_declarations: Some(declared), ..loaded });
                }
                let name = source.name().to_owned();
                let converted = convert::import_with(source, format, &declared.model, self.infer, files);
                let input = converted_input(&name, &converted);
                loaded.conversions.push(converted);
                input.into_iter().map(|input| vec![input]).collect()
            }
        };
        let options = check::Options { purpose, infer: self.infer };
        loaded.programs = programs.into_iter().map(|inputs| check::check(inputs, files, options)).collect();
        Ok(loaded)
    }
}

fn converted_input(name: &str, converted: &Converted) -> Option<Input> {
    Some(Input::file(Source::new(format!("{name} (as .btc)"), converted.text.clone()?)))
}

impl Loaded {
    /// The index of the program that has the tree, or else any tree, or else of the first.
    pub fn choose_program(&self, tree: Option<&str>) -> Option<usize> {
        let first =
            |fits: &dyn Fn(&Model) -> bool| self.programs.iter().position(|checked| fits(&checked.model));
        first(&|model| model.tree_named(tree.unwrap_or("main")).is_some())
            .or_else(|| first(&|model| !model.trees.is_empty()))
            .or_else(|| first(&|_| true))
    }

    /// Every error and warning, with the texts that it points into.
    pub fn diagnostics(&self) -> impl Iterator<Item = (&Sources, &Diagnostic)> {
        let converted = self.conversions.iter().map(|done| (&done.sources, &done.diagnostics));
        let checked = self.failed_declarations.iter().chain(&self.programs);
        (converted.chain(checked.map(|done| (&done.sources, &done.diagnostics))))
            .flat_map(|(sources, all)| all.iter().map(move |diagnostic| (sources, diagnostic)))
    }

    /// Whether the file is refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|(_, diagnostic)| diagnostic.is_error())
    }

    /// Prints the diagnostics, and fails if one is an error.
    pub fn report(&self) -> Result<(), Failure> {
        self.diagnostics().for_each(|(sources, diagnostic)| output::diagnostic(sources, diagnostic));
        if self.has_errors() { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// The tree of `--tree`; without that flag `main`, or else the only tree that no other calls.
pub fn choose_tree(model: &Model, name: Option<&str>) -> Result<TreeId, Failure> {
    if let Some(tree) = model.tree_named(name.unwrap_or("main")) {
        return Ok(tree);
    }
    let mut is_root = vec![true; model.trees.len()];
    for node in model.trees.iter().flat_map(|tree| &tree.nodes) {
        if let NodeKind::Call(callee) = node.kind {
            is_root[callee] = false;
        }
    }
    let roots: Vec<_> = (0..is_root.len()).filter(|&tree| is_root[tree]).collect();
    let names = || model.trees.iter().map(|tree| tree.path.as_str());
    Err(Failure::Fault(match (name, &roots[..]) {
        (None, &[only]) => return Ok(only),
        (_, []) => "the file has no tree".to_owned(),
        (None, _) => format!(
            "no tree is named `main`; choose one with `--tree`: {}",
            listed_up_to(MOST_CHOICES, names())
        ),
        (Some(name), _) => unknown("tree", name, names()),
    }))
}

/// Says that there is no `what` of that name, and offers the nearest name or else all of them.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str> + Clone) -> String {
    let advice = match nearest(name, known.clone()) {
        Some(near) => format!("; did you mean `{near}`?"),
        None if known.clone().next().is_none() => String::new(),
        None => format!("; choose from {}", listed_up_to(MOST_CHOICES, known)),
    };
    format!("there is no {what} named `{name}`{advice}")
}
