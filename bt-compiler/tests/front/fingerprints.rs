//! Fingerprints are those that version 1 stored in saves.

use crate::support::*;
use bracetree_compiler::fingerprint::fingerprint;

#[test]
fn every_form_keeps_the_fingerprint_of_version_1() {
    let text = include_str!("fixtures/fingerprints.btc");
    let (call, file) = (in_macro(text, &[]), alone(text));
    assert!(!call.has_errors(), "{}", call.render(false));
    // Only a macro call can have a `do` leaf, and only a file a name with a combining accent.
    let model = |path| if path == "raw_names" { &file.model } else { &call.model };
    let lines: Vec<_> = (call.model.trees.iter().enumerate())
        .map(|(id, tree)| format!("{} {:016x}", tree.path, fingerprint(model(&tree.path), id)))
        .collect();
    assert_eq!(lines, include_str!("fixtures/fingerprints.v1.txt").lines().collect::<Vec<_>>());
}
