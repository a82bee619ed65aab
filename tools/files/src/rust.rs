//! Trees in Rust source.

use bracetree_compiler::check::Input;
use bracetree_syntax::lexer;
use bracetree_syntax::source::Source;
use std::path::Path;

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
    let folder = source.path().and_then(Path::parent).unwrap_or(Path::new(""));
    let absolute = Path::new(".").join(folder).canonicalize().unwrap_or_default();
    let crate_dir = crate_dir(&absolute).unwrap_or(folder);
    let input = |range| Input::macro_call(source.clone(), range, crate_dir.to_owned());
    lexer::macro_calls(source.text()).into_iter().map(input).collect()
}
