//! Imports run one way: in no crate do two modules depend on each other, directly or through others.
//!
//! A folder counts as one module to its neighbours, and its files may use what its `mod.rs` defines.
//! A re-exported name counts as an import of the module that defines it. Test modules are left out.

#![cfg(test)]

mod circles;
mod modules;

use circles::circles;
use modules::Crate;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The root file of each library and program in the workspace.
fn crate_roots() -> Vec<PathBuf> {
    let output = Command::new(env!("CARGO")).args(["metadata", "--no-deps", "--format-version=1"]).output();
    let metadata: serde_json::Value = serde_json::from_slice(&output.unwrap().stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    (packages.iter().flat_map(|package| package["targets"].as_array().unwrap()))
        .filter(|target| matches!(target["kind"][0].as_str(), Some("lib" | "proc-macro" | "bin")))
        .map(|target| target["src_path"].as_str().unwrap().into())
        .collect()
}

#[test]
fn no_crate_has_a_circle() {
    let roots = crate_roots();
    assert!(roots.iter().any(|root| root.ends_with("bt-syntax/src/lib.rs")));
    let mut found = Vec::new();
    for root in roots {
        let circles = circles(&Crate::read(&root));
        found.extend(circles.iter().map(|circle| format!("in {}:\n{circle}", root.display())));
    }
    assert!(found.is_empty(), "these imports run in circles\n\n{}", found.join("\n\n"));
}

fn circles_in(text: &str) -> Vec<String> {
    circles(&Crate::parse(text, Path::new("")))
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    for import in [
        "use crate::a::A;",
        "use super::{a::{self}, c};",
        "use crate::a::*;",
        "use crate::Renamed;",
        "fn f() { crate::a::g() }",
        "fn f() { vec![super::a::g()]; }",
    ] {
        let text =
            format!("pub use a::A as Renamed; mod a {{ use crate::b::B; }} mod b {{ {import} }} mod c {{}}");
        assert_eq!(circles_in(&text), ["a -> b\nb -> a"], "{import}");
    }
}

#[test]
fn a_circle_may_be_long_and_pass_through_folders() {
    let text = "mod a { mod x { use crate::b::B; } mod y {} } mod b { use crate::c::C; } mod c { use crate::a::y::Y; }";
    assert_eq!(circles_in(text), ["a::x -> b\nb -> c\nc -> a::y"]);
}

#[test]
fn a_parent_and_a_test_close_no_circle() {
    let text = "struct S(a::A); mod a { use crate::{S, b::B}; } mod b { #[cfg(test)] mod tests { use crate::a::A; } }";
    assert!(circles_in(text).is_empty());
}
