//! What must hold for any bytes that are given to one of the three readers.

use bracetree_compiler::check::{self, Checked, Input, Options};
use bracetree_compiler::ir;
use bracetree_compiler::lower::{self, Engine};
use bracetree_compiler::model::Model;
use bracetree_convert::{self as convert, Converted, Format};
use bracetree_syntax::files::{self, Files};
use bracetree_syntax::print;
use bracetree_syntax::source::Source;
use std::io;
use std::path::{Path, PathBuf};

/// Keeps includes off the disk.
struct NoFiles;

impl Files for NoFiles {
    fn read(&mut self, _: &Path) -> io::Result<String> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn identity(&mut self, path: &Path) -> PathBuf {
        path.to_owned()
    }
}

/// Reads the bytes and, if they are accepted, formats, lowers and exports the program.
pub fn exercise(bytes: &[u8], format: Format) {
    let Ok(text) = files::decode(bytes) else { return };
    let Some(text) =
        explained(convert::import(Source::new("input", text), format, &Model::default(), &mut NoFiles))
    else {
        return;
    };
    let checked = check(&text, format == Format::Btc);
    checked.render(false);
    assert!(format == Format::Btc || !checked.has_errors(), "a translation is refused:\n{text}");
    if let Ok(formatted) = print::format(&text) {
        assert_eq!(print::format(&formatted).as_ref(), Ok(&formatted), "formatting twice changes:\n{text}");
        assert_eq!(check(&formatted, format == Format::Btc).has_errors(), checked.has_errors(), "{text}");
    }
    if !checked.has_errors() {
        use_program(&checked);
    }
}

fn check(text: &str, infer: bool) -> Checked {
    check::check(
        vec![Input::file(Source::new("input", text))],
        &mut NoFiles,
        Options { infer, ..Options::default() },
    )
}

fn use_program(checked: &Checked) {
    const MOST_NODES: u32 = 10_000;
    if checked.model.trees.iter().any(|tree| tree.nodes[0].size > MOST_NODES) {
        return;
    }
    for tree in 0..checked.model.trees.len() {
        assert_eq!(ir::verify(&lower::lower(&checked.model, tree, Engine::Interpreted)), Ok(()));
    }
    if let Some(xml) = explained(convert::export(checked, Format::Xml, None)) {
        assert_eq!(roxmltree::Document::parse(&xml).err(), None, "{xml}");
    }
    if let Some(json) = explained(convert::export(checked, Format::Json, None)) {
        assert!(serde_json::from_str::<serde_json::Value>(&json).is_ok(), "{json}");
    }
}

/// A conversion gives either a text or an error, and its diagnostics can be shown.
fn explained(converted: Converted) -> Option<String> {
    converted.render(false);
    assert_eq!(
        converted.text.is_none(),
        converted.diagnostics.iter().any(|diagnostic| diagnostic.is_error())
    );
    converted.text
}
