//! Where the source of a crate's dependencies is, as Cargo tells it.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// The folder of each dependency's library, by the name that Rust code gives it.
type Dependencies = BTreeMap<String, PathBuf>;

/// When the manifests and lock files at and above a crate were changed.
type Stamp = Vec<Option<SystemTime>>;

/// The folder of the library that `name` stands for in a crate, if it is a dependency.
pub fn dependency(crate_dir: &Path, name: &str) -> Result<Option<PathBuf>, String> {
    /// A language server asks at each keystroke.
    static KNOWN: Mutex<BTreeMap<PathBuf, (Stamp, Dependencies)>> = Mutex::new(BTreeMap::new());
    let manifest = crate_dir.join("Cargo.toml");
    // A module of the crate itself needs no Cargo.
    if !std::fs::read_to_string(&manifest).is_ok_and(|text| text.replace('-', "_").contains(name)) {
        return Ok(None);
    }
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if known.get(crate_dir).is_none_or(|(then, _)| *then != stamp(crate_dir)) {
        let found = dependencies(&metadata(&manifest)?, &manifest).unwrap_or_default();
        known.insert(crate_dir.to_owned(), (stamp(crate_dir), found));
    }
    Ok(known[crate_dir].1.get(name).cloned())
}

fn stamp(crate_dir: &Path) -> Stamp {
    let files =
        crate_dir.ancestors().flat_map(|folder| ["Cargo.toml", "Cargo.lock"].map(|name| folder.join(name)));
    files.map(|file| file.metadata().and_then(|file| file.modified()).ok()).collect()
}

fn metadata(manifest: &Path) -> Result<Value, String> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo
        .args(["metadata", "--quiet", "--format-version=1", "--all-features", "--manifest-path"])
        .arg(manifest);
    let output = (cargo.current_dir(manifest.parent().unwrap_or(manifest)).stdin(Stdio::null()).output())
        .map_err(|error| format!("cannot run `cargo metadata`: {error}"))?;
    serde_json::from_slice(&output.stdout).map_err(|_| {
        let errors = String::from_utf8_lossy(&output.stderr);
        format!("`cargo metadata` failed: {}", errors.lines().next().unwrap_or_default())
    })
}

fn dependencies(metadata: &Value, manifest: &Path) -> Option<Dependencies> {
    let packages = metadata["packages"].as_array()?;
    let is_own = |package: &&Value| {
        package["manifest_path"]
            .as_str()
            .is_some_and(|path| same_file::is_same_file(path, manifest).unwrap_or(false))
    };
    let own = packages.iter().find(is_own)?;
    let node = metadata["resolve"]["nodes"].as_array()?.iter().find(|node| node["id"] == own["id"])?;
    let folder = |dependency: &Value| {
        let package = packages.iter().find(|package| package["id"] == dependency["pkg"])?;
        let is_library =
            |target: &&Value| target["kind"][0].as_str().is_some_and(|kind| kind.ends_with("lib"));
        let root = package["targets"].as_array()?.iter().find(is_library)?["src_path"].as_str()?;
        Some((dependency["name"].as_str()?.to_owned(), Path::new(root).parent()?.to_owned()))
    };
    Some(node["deps"].as_array()?.iter().filter_map(folder).collect())
}
