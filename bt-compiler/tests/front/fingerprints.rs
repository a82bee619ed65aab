//! Fingerprints are those that version 1 stored in saves.

use crate::support::*;
use bracetree_compiler::fingerprint::fingerprint;

#[test]
fn every_form_keeps_the_fingerprint_of_version_1() {
    let checked = in_macro(include_str!("fixtures/fingerprints.btc"), &[]);
    assert!(!checked.has_errors(), "{}", checked.render(false));
    let model = checked.model;
    let lines: Vec<_> = (model.trees.iter().enumerate())
        .map(|(id, tree)| format!("{} {:016x}", tree.path, fingerprint(&model, id)))
        .collect();
    assert_eq!(lines, include_str!("fixtures/fingerprints.v1.txt").lines().collect::<Vec<_>>());
}
