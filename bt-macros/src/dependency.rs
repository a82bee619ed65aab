//! The name by which the caller's crate knows `bracetree`.
//!
//! All other modules write `::bracetree`, and this one changes it if `Cargo.toml` renames the dependency.
//! A `macro_rules` wrapper could pass `$crate` instead, but it would become the call site: `./` includes
//! would lose the file that they start from, and rustc's notes would name the inner macro.

use crate::context::{ident, is_keyword};
use proc_macro2::{Group, TokenStream, TokenTree};
use std::path::Path;
use toml::de::{DeTable, DeValue};

const PACKAGE: &str = "bracetree";

/// The expansion, with the name that the crate being compiled uses.
pub fn localise(expansion: TokenStream) -> TokenStream {
    let is_build_script =
        std::env::var("CARGO_CRATE_NAME").is_ok_and(|name| name.starts_with("build_script_"));
    match std::env::var_os("CARGO_MANIFEST_DIR").and_then(|folder| new_name(folder.as_ref(), is_build_script))
    {
        Some(name) => rename(expansion, &name),
        None => expansion,
    }
}

fn new_name(folder: &Path, is_build_script: bool) -> Option<String> {
    let text = manifest(folder)?;
    let crate_manifest = parse(&text)?;
    let kinds: &[_] =
        if is_build_script { &["build-dependencies"] } else { &["dependencies", "dev-dependencies"] };
    let targets = entries(get(&crate_manifest, &["target"])).map(|(_, target)| target);
    let tables = [&crate_manifest].into_iter().chain(targets);
    let dependencies: Vec<_> =
        tables.flat_map(|table| kinds.iter().flat_map(|kind| entries(get(table, &[kind])))).collect();
    if dependencies.iter().any(|(name, _)| *name == PACKAGE) {
        return None;
    }
    let workspace_text = workspace(folder, &crate_manifest).unwrap_or_default();
    let workspace = parse(&workspace_text)?;
    let (name, _) = dependencies.into_iter().find(|&(name, dependency)| {
        let inherited =
            get(dependency, &["workspace"]).and(get(&workspace, &["workspace", "dependencies", name]));
        get(inherited.unwrap_or(dependency), &["package"]).and_then(DeValue::as_str) == Some(PACKAGE)
    })?;
    Some(name.replace('-', "_"))
}

/// The text of the manifest of a crate's workspace.
fn workspace(folder: &Path, crate_manifest: &DeValue<'_>) -> Option<String> {
    if let Some(root) = get(crate_manifest, &["package", "workspace"]).and_then(DeValue::as_str) {
        return manifest(&folder.join(root));
    }
    let is_workspace = |text: &String| parse(text).is_some_and(|table| get(&table, &["workspace"]).is_some());
    folder.ancestors().filter_map(manifest).find(is_workspace)
}

fn manifest(folder: &Path) -> Option<String> {
    std::fs::read_to_string(folder.join("Cargo.toml")).ok()
}

fn parse(text: &str) -> Option<DeValue<'_>> {
    DeTable::parse(text).ok().map(|table| DeValue::Table(table.into_inner()))
}

fn get<'a, 'text>(table: &'a DeValue<'text>, keys: &[&str]) -> Option<&'a DeValue<'text>> {
    keys.iter().try_fold(table, |table, key| Some(table.get(*key)?.get_ref()))
}

fn entries<'a, 'text>(
    table: Option<&'a DeValue<'text>>,
) -> impl Iterator<Item = (&'a str, &'a DeValue<'text>)> {
    let entries = table.and_then(DeValue::as_table).into_iter().flatten();
    entries.map(|(key, value)| (key.get_ref().as_ref(), value.get_ref()))
}

/// Changes each `::bracetree` that starts a path.
fn rename(tokens: TokenStream, name: &str) -> TokenStream {
    let mut renamed = Vec::new();
    for token in tokens {
        let token = match token {
            TokenTree::Group(group) => {
                let mut inner = Group::new(group.delimiter(), rename(group.stream(), name));
                inner.set_span(group.span());
                inner.into()
            }
            TokenTree::Ident(word) if word == PACKAGE && opens_absolute_path(&renamed) => {
                ident(name, word.span()).into()
            }
            TokenTree::Ident(_) | TokenTree::Punct(_) | TokenTree::Literal(_) => token,
        };
        renamed.push(token);
    }
    renamed.into_iter().collect()
}

fn opens_absolute_path(before: &[TokenTree]) -> bool {
    let [earlier @ .., TokenTree::Punct(first), TokenTree::Punct(second)] = before else { return false };
    let follows_module =
        matches!(earlier.last(), Some(TokenTree::Ident(word)) if !is_keyword(&word.to_string()));
    [first.as_char(), second.as_char()] == [':', ':'] && !follows_module
}

#[cfg(test)]
mod tests {
    use super::*;
    use quote::quote;

    /// The name in a crate with this manifest, in a workspace that renames the dependency to `shared`.
    fn name_in(member: &str, is_build_script: bool) -> Option<String> {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("crates/game");
        std::fs::create_dir_all(&folder).unwrap();
        let workspace = "[workspace.dependencies]\nserde = '1'\nshared = { package = 'bracetree' }";
        std::fs::write(root.path().join("Cargo.toml"), workspace).unwrap();
        std::fs::write(folder.join("Cargo.toml"), member).unwrap();
        new_name(&folder, is_build_script)
    }

    #[test]
    fn the_name_is_found_however_the_manifest_gives_it() {
        for (manifest, name) in [
            ("[dependencies]\nbracetree = '0.1'", None),
            ("[dependencies]\nengine = '1' # package = 'bracetree'", None),
            ("[dependencies]\nold = { package = 'bracetree' }\nbracetree = '0.2'", None),
            ("[dependencies]\nbt = { package = 'bracetree' }", Some("bt")),
            ("\u{FEFF}[dependencies.my-trees]\r\npackage = \"bracetree\"\r\n", Some("my_trees")),
            ("[dev-dependencies]\nbt.package = 'bracetree'", Some("bt")),
            ("[target.'cfg(unix)'.dependencies]\nbt = { package = 'bracetree' }", Some("bt")),
            ("[dependencies]\nserde.workspace = true\nshared.workspace = true", Some("shared")),
            ("package.workspace = '../..'\ndependencies.shared.workspace = true", Some("shared")),
        ] {
            assert_eq!(name_in(manifest, false).as_deref(), name, "{manifest}");
        }
    }

    #[test]
    fn a_build_script_has_its_own_dependencies() {
        let manifest = "dependencies.bracetree = '0.1'\nbuild-dependencies.bt.package = 'bracetree'";
        assert_eq!([false, true].map(|script| name_in(manifest, script)), [None, Some("bt".to_owned())]);
    }

    #[test]
    fn a_module_of_the_users_keeps_its_name() {
        let renamed = rename(quote!(impl ::bracetree::A for crate::bracetree::B { x: bracetree::C }), "bt");
        assert_eq!(
            renamed.to_string(),
            quote!(impl ::bt::A for crate::bracetree::B { x: bracetree::C }).to_string()
        );
    }
}
