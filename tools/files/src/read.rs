//! Finding and reading the files that a command names. An error is a message for the user.

use crate::format::Format;
use bracetree_syntax::files;
use bracetree_syntax::source::Source;
use std::path::{Path, PathBuf};

/// Whether a path is `-`.
pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads and decodes a file, or stdin for `-`.
pub fn read(path: &Path) -> Result<Source, String> {
    let source = if is_stdin(path) {
        files::read_text(std::io::stdin().lock()).map(|text| Source::new("<stdin>", text))
    } else {
        std::fs::File::open(path).and_then(files::read_text).map(|text| Source::file(path, text))
    };
    source.map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &std::io::Error) -> String {
    let name = if is_stdin(path) { "stdin".to_owned() } else { format!("`{}`", path.display()) };
    match error.kind() {
        std::io::ErrorKind::NotFound => format!("there is no file {name}"),
        _ => format!("cannot read {name}: {error}"),
    }
}

/// The paths, with each folder replaced by the `.btc` files beneath it.
pub fn expand_folders(paths: &[PathBuf]) -> Result<Vec<PathBuf>, String> {
    let mut found = Vec::new();
    for path in paths {
        if is_stdin(path) || !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let trees = files_under(path, |file| Format::of_path(file) == Some(Format::Btc))?;
        if trees.is_empty() {
            return Err(format!("there is no .btc file in `{}`", path.display()));
        }
        found.extend(trees);
    }
    Ok(found)
}

/// The `wanted` files beneath a folder, in order, outside hidden and build folders.
pub fn files_under(folder: &Path, wanted: fn(&Path) -> bool) -> Result<Vec<PathBuf>, String> {
    let mut found = Vec::new();
    search(folder, wanted, &mut found).map_err(|error| unreadable(folder, &error))?;
    found.sort();
    Ok(found)
}

fn search(folder: &Path, wanted: fn(&Path) -> bool, found: &mut Vec<PathBuf>) -> std::io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        if name.as_encoded_bytes().starts_with(b".") || name == "target" || name == "node_modules" {
            continue;
        }
        if entry.file_type()?.is_dir() {
            search(&path, wanted, found)?;
        } else if wanted(&path) {
            found.push(path);
        }
    }
    Ok(())
}
