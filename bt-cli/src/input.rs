//! The flags that say how to read a tree.

use crate::failure::Failure;
use crate::output;
use bracetree_compiler::check::{Checked, Purpose};
use bracetree_compiler::find::choose_tree;
use bracetree_compiler::model::TreeId;
use bracetree_convert::converted_name;
use bracetree_convert::load::{Loaded, Reader};
use bracetree_files::is_stdin;
use bracetree_syntax::files::Disk;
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
    /// Reads the files of `--nodes`.
    pub fn reader(&self) -> Result<Reader, Failure> {
        Ok(Reader::new(&self.nodes, self.infer, &mut Disk)?)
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
        let mut loaded = self.reader()?.load(read(path)?, Purpose::Tool, &mut Disk)?;
        report(&loaded)?;
        let tree = converted_name(tree, &loaded.conversions);
        let chosen = loaded.choose_program(tree).ok_or(Failure::Reported)?;
        let checked = loaded.programs.swap_remove(chosen);
        let root = choose_tree(&checked.model, tree).map_err(Failure::Fault)?;
        Ok((checked, root))
    }
}

/// Reads a file, or stdin for `-`.
pub fn read(path: &Path) -> Result<Source, Failure> {
    bracetree_files::read(path).map_err(Failure::Fault)
}

/// Prints the diagnostics, and fails if one is an error.
pub fn report(loaded: &Loaded) -> Result<(), Failure> {
    loaded.diagnostics().for_each(|(sources, diagnostic)| output::diagnostic(sources, diagnostic));
    if loaded.has_errors() { Err(Failure::Reported) } else { Ok(()) }
}
