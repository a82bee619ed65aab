//! The flags that say how to read a tree.

use crate::failure::Failure;
use crate::output;
use bracetree_compiler::check::{Checked, Purpose};
use bracetree_compiler::find::choose_tree;
use bracetree_compiler::model::TreeId;
use bracetree_convert::converted_name;
use bracetree_convert::load::{Loaded, Reader};
use bracetree_files::{Format, Noting, is_stdin};
use bracetree_syntax::source::Source;
use std::path::{Path, PathBuf};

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

impl Options {
    /// Refuses to read stdin twice, which would find it empty.
    pub fn check_stdin<'a>(&'a self, paths: impl IntoIterator<Item = &'a Path>) -> Result<(), Failure> {
        let all = paths.into_iter().chain(self.nodes.iter().map(PathBuf::as_path));
        if all.filter(|path| is_stdin(path)).count() > 1 {
            return Err(Failure::Usage("`-` stands for stdin, which can be read only once".to_owned()));
        }
        Ok(())
    }

    /// Reads a file and prints its diagnostics.
    pub fn open(&self, path: &Path) -> Result<Opened, Failure> {
        self.check_stdin([path])?;
        let mut included = Noting::default();
        let reader = Reader::new(&self.nodes, self.infer, &mut included)?;
        let source = read(path)?;
        let format = Format::detect(&source);
        let loaded = reader.load(source, Purpose::Tool, &mut included)?;
        loaded.diagnostics().for_each(|(sources, diagnostic)| output::diagnostic(sources, diagnostic));
        if loaded.has_errors() {
            return Err(Failure::Reported);
        }
        let inputs = [path.to_owned()].into_iter().chain(self.nodes.clone()).chain(included.0).collect();
        Ok(Opened { format, loaded, inputs })
    }
}

/// A file that has no errors.
pub struct Opened {
    pub format: Format,
    pub loaded: Loaded,
    /// Every file that was read for it.
    pub inputs: Vec<PathBuf>,
}

impl Opened {
    /// The program that has the tree of `--tree`, and that tree's name in it.
    pub fn program<'a>(&self, tree: Option<&'a str>) -> Result<(&Checked, Option<&'a str>), Failure> {
        let tree = converted_name(tree, &self.loaded.conversions);
        let chosen = self.loaded.choose_program(tree).ok_or(Failure::Reported)?;
        Ok((&self.loaded.programs[chosen], tree))
    }

    /// The tree to run, as [`choose_tree`], and its program.
    pub fn tree(&self, name: Option<&str>) -> Result<(&Checked, TreeId), Failure> {
        let (checked, name) = self.program(name)?;
        Ok((checked, choose_tree(&checked.model, name).map_err(Failure::Fault)?))
    }
}

/// Reads a file, or stdin for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    bracetree_files::read(path).map_err(Failure::Fault)
}
