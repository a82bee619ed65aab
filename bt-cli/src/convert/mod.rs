//! `bt convert`, and reading and writing the formats of other tools.

mod format;

use crate::Failure;
use bracetree_syntax::check::Checked;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::model::Model;
use bracetree_syntax::source::{Source, Sources, Span};

pub use format::Format;

/// The result of a conversion.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The new text, unless there is an error.
    pub text: Option<String>,
    /// The texts that the diagnostics point into.
    pub sources: Sources,
    /// The errors, and a warning for each place where the result is not exact.
    pub diagnostics: Vec<Diagnostic>,
}

impl Converted {
    /// Every diagnostic as text.
    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources, colour) + "\n\n").collect()
    }
}

/// Translates XML or JSON to formatted `.btc` that declares its own nodes and passes the checker alone.
///
/// `declared` holds the nodes of `--nodes`; others are inferred. The tree to run is named `main`.
pub fn import(source: Source, format: Format, _declared: &Model, _files: &mut dyn Files) -> Converted {
    let text = (format == Format::Btc).then(|| source.text().to_owned());
    let mut sources = Sources::default();
    let file = sources.add(source);
    let error =
        text.is_none().then(|| Diagnostic::error(Span::new(file, 0..0), "this format is not read yet"));
    Converted { text, sources, diagnostics: error.into_iter().collect() }
}

/// Translates the node models of an XML file to `.btc` declarations, for `--nodes`.
pub fn import_declarations(source: Source, files: &mut dyn Files) -> Converted {
    import(source, Format::Xml, &Model::default(), files)
}

/// Writes a checked program in a format. `tree` names the tree to run, if that is not `main`.
pub fn export(checked: &Checked, _format: Format, _tree: Option<&str>) -> Converted {
    let error = Diagnostic::error(Span::default(), "this format is not written yet");
    Converted { text: None, sources: checked.sources.clone(), diagnostics: vec![error] }
}

/// The arguments of `bt convert`.
#[derive(clap::Args, Debug)]
pub struct Args {}

/// Runs `bt convert`.
pub fn run(_: Args) -> Result<(), Failure> {
    Err(Failure::Usage("`bt convert` is not built yet".to_owned()))
}
