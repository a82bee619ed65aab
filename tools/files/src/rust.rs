//! Trees in Rust source.

use crate::packages;
use crate::read::files_under;
use bracetree_compiler::check::{FindSets, FoundSet, Input, Options, check};
use bracetree_syntax::files::Files;
use bracetree_syntax::lexer;
use bracetree_syntax::source::Source;
use std::cmp::Reverse;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Whether a file is Rust source.
pub fn is_rust(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rs"))
}

/// The folder of the nearest `Cargo.toml` at or above an absolute path.
pub fn crate_dir(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.is_absolute() && folder.join("Cargo.toml").is_file())
}

/// One input for each `behavior_tree!` call in Rust source.
pub fn macro_calls(source: &Source) -> Vec<Input> {
    lexer::macro_calls(source.text()).into_iter().map(|range| macro_call(source, range)).collect()
}

/// The input for the call whose inside is at `range`.
pub fn macro_call(source: &Source, range: Range<usize>) -> Input {
    Call::new(source, range).composable()
}

/// A macro call, from which its node sets are looked for.
#[derive(Clone, Debug)]
struct Call {
    source: Source,
    range: Range<usize>,
    /// The Rust file, with links resolved.
    file: PathBuf,
    crate_dir: PathBuf,
}

impl Call {
    fn new(source: &Source, range: Range<usize>) -> Call {
        let path = source.path().unwrap_or(Path::new(""));
        let folder = path.parent().unwrap_or(Path::new(""));
        let absolute = Path::new(".").join(folder).canonicalize().unwrap_or_default();
        let file = absolute.join(path.file_name().unwrap_or_default());
        Call {
            source: source.clone(),
            range,
            file,
            crate_dir: crate_dir(&absolute).unwrap_or(folder).to_owned(),
        }
    }

    fn alone(&self) -> Input {
        Input::macro_call(self.source.clone(), self.range.clone(), self.crate_dir.clone())
    }

    fn composable(self) -> Input {
        self.alone().with_sets(Arc::new(self))
    }

    fn identity(&self) -> String {
        format!("{}:{}", self.file.display(), self.range.start)
    }

    fn makes_trait(&self, name: &str, files: &mut dyn Files) -> bool {
        let api = check(vec![self.alone()], files, Options::default()).model.api;
        api.reused.is_none() && api.trait_name() == name
    }

    /// How well it fits the modules of a path: by its file's path, and by the nearest `mod` before it.
    fn fit(&self, modules: &[&str]) -> (usize, bool) {
        let before = &self.source.text()[..self.range.start];
        let inside = before
            .rsplit_once("mod ")
            .and_then(|(_, rest)| rest.split_once('{'))
            .map(|(name, _)| name.trim());
        let stem = self.file.with_extension("");
        let is_in = |module: &&&str| stem.iter().any(|part| part == **module) || inside == Some(**module);
        (modules.iter().filter(is_in).count(), inside.is_some() && inside == modules.last().copied())
    }
}

impl FindSets for Call {
    fn find(&self, path: &str, files: &mut dyn Files) -> Result<FoundSet, String> {
        let mut modules: Vec<_> = path.split("::").collect();
        let name = modules.pop().unwrap_or_default();
        let first = modules.first().filter(|first| !["crate", "self", "super"].contains(first));
        let dependency =
            first.map(|first| packages::dependency(&self.crate_dir, first)).transpose()?.flatten();
        let folder = dependency.clone().unwrap_or_else(|| self.crate_dir.clone());
        // Outside a crate, only the file itself.
        let paths = match crate_dir(&folder) {
            Some(_) => files_under(&folder, is_rust)?,
            None => self.source.path().map(Path::to_owned).into_iter().collect(),
        };
        let mut calls = Vec::new();
        for path in paths {
            let Some(text) = files.read(&path).ok().filter(|text| text.contains("behavior_tree")) else {
                continue;
            };
            let source = Source::file(&path, text);
            calls
                .extend(lexer::macro_calls(source.text()).into_iter().map(|range| Call::new(&source, range)));
        }
        calls.retain(|call| call.identity() != self.identity());
        calls.sort_by_cached_key(|call| Reverse((call.fit(&modules), call.file == self.file)));
        let call = calls.into_iter().find(|call| call.makes_trait(name, files)).ok_or_else(|| {
            let place = first.filter(|_| dependency.is_some()).map_or("this crate".to_owned(), |first| format!("`{first}`"));
            format!(
                "no `behavior_tree!` call in {place} has the line `trait {name};`. \
                The path names the module of that call, and starts with a dependency if it is in another crate"
            )
        })?;
        Ok(FoundSet { identity: call.identity(), call: call.composable() })
    }
}
