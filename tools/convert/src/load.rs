//! Checking a tree in any format, `.btc`, XML, JSON or Rust, with the declarations of `--nodes`.

use crate::import::{Given, Wanted, import_declarations, import_tree};
use crate::includes::own_files;
use crate::report::Converted;
use bracetree_compiler::check::{self, Checked, Input, Purpose};
use bracetree_compiler::model::{Model, NodeKind};
use bracetree_files::{Format, is_rust, macro_calls, resolved};
use bracetree_syntax::ast::{ItemKind, MemberKind};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::parser;
use bracetree_syntax::source::{FileId, Source, Sources};
use std::collections::HashSet;
use std::path::PathBuf;

/// Why a file cannot be loaded at all.
#[derive(Debug)]
pub enum Error {
    /// A fault in the file or the surroundings.
    Fault(String),
    /// The file is of no use where it was named.
    Usage(String),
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

fn some_macro_calls(source: &Source) -> Result<Vec<Input>, Error> {
    let calls = macro_calls(source);
    if calls.is_empty() {
        return Err(Error::Fault(format!("there is no `behavior_tree!` call in `{}`", source.name())));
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
    /// The XML files. Their translations are the last of `inputs`.
    models: Vec<Source>,
    /// What the other files declare, if there is an XML file.
    own: Model,
}

impl Reader {
    /// Reads the files of `--nodes`.
    pub fn new(nodes: &[PathBuf], infer: bool, files: &mut dyn Files) -> Result<Reader, Error> {
        let sources = nodes.iter().map(|path| bracetree_files::read(path).map_err(Error::Fault));
        Reader::of(sources.collect::<Result<_, _>>()?, infer, files)
    }

    /// Takes the texts of those files.
    pub fn of(nodes: Vec<Source>, infer: bool, files: &mut dyn Files) -> Result<Reader, Error> {
        let mut reader = Reader { infer, ..Reader::default() };
        for source in nodes {
            let inputs = match Format::detect(&source) {
                _ if source.path().is_some_and(is_rust) => some_macro_calls(&source)?,
                Format::Btc => vec![Input::file(source)],
                Format::Xml => {
                    reader.models.push(source);
                    continue;
                }
                Format::Json => {
                    let message = "node-graph JSON declares no nodes; `--nodes` takes .btc, XML or .rs";
                    return Err(Error::Usage(message.to_owned()));
                }
            };
            reader.inputs.extend(inputs.into_iter().map(Input::declarations_only));
        }
        if !reader.models.is_empty() {
            reader.own = reader.declarations(files).model;
            reader.translate_models(&|_| true, &HashSet::new(), files);
        }
        Ok(reader)
    }

    /// Translates the XML files, in place of any earlier translation.
    fn translate_models(
        &mut self,
        is_used: &dyn Fn(&str) -> bool,
        optional: &HashSet<(String, String)>,
        files: &mut dyn Files,
    ) {
        self.inputs.truncate(self.own_inputs());
        let wanted = Wanted { declared: &self.own, is_used, optional };
        self.conversions =
            self.models.iter().map(|model| import_declarations(model.clone(), wanted, files)).collect();
        let inputs = self
            .models
            .iter()
            .zip(&self.conversions)
            .filter_map(|(model, converted)| converted_input(model.name(), converted));
        self.inputs.extend(inputs.map(Input::declarations_only));
    }

    fn own_inputs(&self) -> usize {
        self.inputs.len() - self.conversions.iter().filter(|converted| converted.text.is_some()).count()
    }

    /// The declarations alone.
    pub fn declarations(&self, files: &mut dyn Files) -> Checked {
        check::check(self.inputs.clone(), files, check::Options::default())
    }

    /// Checks a text in any format. The text, or its translation, is `FileId(0)` of each program.
    pub fn load(&self, source: Source, purpose: Purpose, files: &mut dyn Files) -> Result<Loaded, Error> {
        if self.models.is_empty() {
            return self.load_as_it_is(source, purpose, files);
        }
        let mut reader = self.clone();
        let optional = optional_defaults(&source);
        if !optional.is_empty() {
            reader.translate_models(&|_| true, &optional, files);
        }
        let mut loaded = reader.load_as_it_is(source, purpose, files)?;
        if !loaded.programs.is_empty()
            && reader.conversions.iter().any(|converted| !converted.diagnostics.is_empty())
        {
            let used = loaded.used_nodes();
            reader.translate_models(&|name| used.contains(name), &optional, files);
            loaded.conversions.splice(..reader.conversions.len(), reader.conversions);
        }
        Ok(loaded)
    }

    fn load_as_it_is(
        &self,
        source: Source,
        purpose: Purpose,
        files: &mut dyn Files,
    ) -> Result<Loaded, Error> {
        let mut loaded = Loaded { conversions: self.conversions.clone(), ..Loaded::default() };
        if loaded.has_errors() {
            return Ok(loaded);
        }
        let with_nodes = |input| [vec![input], self.inputs.clone()].concat();
        let programs = match Format::detect(&source) {
            _ if source.path().is_some_and(is_rust) => {
                some_macro_calls(&source)?.into_iter().map(with_nodes).collect()
            }
            Format::Btc => vec![with_nodes(Input::file(source))],
            format @ (Format::Xml | Format::Json) => {
                let declared = self.declarations(files);
                if declared.has_errors() {
                    return Ok(Loaded { failed_declarations: Some(declared), ..loaded });
                }
                let name = source.name().to_owned();
                let from_models = self.own_inputs()..self.inputs.len();
                let modelled = declared.model.declarations.iter().map(|node| &node.name);
                let modelled = modelled.filter(|name| from_models.contains(&(name.span.file.0 as usize)));
                let modelled = &modelled.map(|name| name.text.as_str()).collect();
                let converted = import_tree(
                    source,
                    format,
                    &Given { declared: &declared.model, modelled, infer: self.infer },
                    files,
                );
                let input = converted_input(&name, &converted);
                loaded.conversions.push(converted);
                input.into_iter().map(|input| vec![input]).collect()
            }
        };
        let options = check::Options { purpose, infer: self.infer };
        loaded.programs =
            programs.into_iter().map(|inputs| check::check_model(inputs, files, options)).collect();
        Ok(loaded)
    }
}

/// The nodes and ports of a `.btc` file that have both a `?` and a default.
fn optional_defaults(source: &Source) -> HashSet<(String, String)> {
    let mut found = HashSet::new();
    if Format::detect(source) != Format::Btc {
        return found;
    }
    for item in parser::parse(FileId(0), source.text()).syntax.items {
        let ItemKind::Node(node) = item.kind else { continue };
        for member in node.members {
            if let MemberKind::Port(port) = member.kind
                && port.optional
                && port.default.is_some()
            {
                found.insert((node.name.text.clone(), port.name.text));
            }
        }
    }
    found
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

    /// The files that were checked because this one includes them, directly or not, with links resolved.
    pub fn includes(&self) -> HashSet<PathBuf> {
        let included = self.programs.iter().flat_map(|checked| {
            let files = own_files(&checked.model).into_iter().filter(|&file| file != FileId(0));
            files.filter_map(|file| checked.sources[file].path())
        });
        included.map(resolved).collect()
    }

    fn used_nodes(&self) -> HashSet<String> {
        let mut used = HashSet::new();
        for Checked { model, .. } in &self.programs {
            for node in model.trees.iter().flat_map(|tree| &tree.nodes) {
                if let NodeKind::Declared(id) = node.kind {
                    used.insert(model.declarations[id].name.text.clone());
                }
            }
        }
        used
    }

    /// Whether the file is refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics().any(|(_, diagnostic)| diagnostic.is_error())
    }
}
