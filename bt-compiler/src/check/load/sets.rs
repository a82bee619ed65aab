//! Following `use trait` lines to the macro calls that they name.

use super::input::FindSets;
use super::{Inherited, Loader, index};
use crate::model::{NodeSet, SetId};
use bracetree_syntax::ast::{ItemKind, Path};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::source::{FileId, Source};
use std::sync::Arc;

/// An input, with the files that were first read through it.
pub(super) struct Root {
    pub files: Vec<FileId>,
    pub sets: Option<Arc<dyn FindSets>>,
    pub always_composes: bool,
}

/// What a `use trait` line means when it is the only trait line.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::check) enum LoneLine {
    /// The program has the trait's declarations itself.
    Repeats,
    /// They are to be fetched.
    Fetches,
}

impl Loader<'_> {
    pub(super) fn compose(&mut self, root: &Root, lone_line: LoneLine) {
        let (paths, own_lines) = self.trait_lines(&root.files);
        let is_lone = paths.len() == 1 && own_lines == 0 && !root.always_composes;
        if is_lone && lone_line == LoneLine::Repeats {
            self.loaded.has_lone_line |= root.sets.is_some();
            return;
        }
        for path in paths {
            if !is_lone {
                self.loaded.set_lines.insert(path.span);
            }
            if let Some(set) = self.follow(&path, root.sets.as_deref()) {
                self.loaded.sets[set].path.get_or_insert(path);
            }
        }
    }

    /// The paths on the `use trait` lines, and the number of lines that make a trait.
    fn trait_lines(&self, files: &[FileId]) -> (Vec<Path>, usize) {
        let kinds =
            || files.iter().flat_map(|&file| &self.loaded.syntax[index(file)].items).map(|item| &item.kind);
        let paths = kinds()
            .filter_map(|kind| if let ItemKind::UseTrait(path) = kind { Some(path.clone()) } else { None });
        (paths.collect(), kinds().filter(|kind| matches!(kind, ItemKind::Trait { .. })).count())
    }

    fn follow(&mut self, path: &Path, finder: Option<&dyn FindSets>) -> Option<SetId> {
        match self.set_at(path, finder) {
            Ok(set) => {
                self.loaded.references.push((path.span, self.loaded.sets[set].files[0]));
                Some(set)
            }
            Err(error) => {
                self.report.push(*error);
                self.loaded.incomplete = true;
                None
            }
        }
    }

    fn set_at(&mut self, path: &Path, finder: Option<&dyn FindSets>) -> Result<SetId, Box<Diagnostic>> {
        let (text, name) = (path.text(), &path.last().text);
        let no_finder =
            || "a node set is found from the `behavior_tree!` call; name that with `--nodes`".to_owned();
        let found = finder.ok_or_else(no_finder).and_then(|finder| finder.find(&text, self.files)).map_err(
            |cause| {
                self.loaded.missing_sets.push(path.clone());
                Diagnostic::error(path.span, format!("cannot find the node set `{text}`")).help(cause)
            },
        )?;
        if let Some(known) = self.set_identities.iter().position(|identity| *identity == found.identity) {
            if self.open_sets.contains(&known) {
                return Err(Diagnostic::error(path.span, format!("`{name}` would be part of itself")).into());
            }
            return Ok(known);
        }
        if self.loaded.sets.iter().any(|set| set.name == *name) {
            let error = Diagnostic::error(path.span, format!("there is already a node set named `{name}`"));
            return Err(error.help("give one of the two traits another name on its trait line").into());
        }
        if self.open_sets.len() >= limits::NESTING {
            let message = format!("node sets are nested deeper than the limit of {} levels", limits::NESTING);
            return Err(Diagnostic::error(path.span, message).into());
        }
        let (set, finder, packed) =
            (self.loaded.sets.len(), found.call.sets.clone(), found.call.packed.clone());
        self.loaded.sets.push(NodeSet {
            name: name.clone(),
            path: None,
            inherited: Vec::new(),
            files: Vec::new(),
            packed,
        });
        self.set_identities.push(found.identity);
        self.open_sets.push(set);
        let call = self.add(found.call);
        self.packed_places.insert(call, 0);
        self.visit(call, Some(format!("{name}::")), &Inherited::default());
        for path in self.trait_lines(&self.loaded.sets[set].files).0 {
            if let Some(inner) = self.follow(&path, finder.as_deref()) {
                let further = self.loaded.sets[inner].inherited.clone();
                let inherited = &mut self.loaded.sets[set].inherited;
                inherited.extend(further.into_iter().chain([inner]));
                inherited.sort_unstable();
                inherited.dedup();
            }
        }
        self.open_sets.pop();
        Ok(set)
    }

    /// The file that an include in a packed set leads to.
    pub(super) fn packed_include(&mut self, from: FileId, written: &str) -> Option<FileId> {
        let set = &self.loaded.sets[*self.open_sets.last()?];
        let (packed, from) = (set.packed.clone()?, *self.packed_places.get(&from)?);
        let &(.., place) = packed.includes.iter().find(|(file, path, _)| *file == from && path == written)?;
        if let Some(&known) = set.files.iter().find(|file| self.packed_places.get(file) == Some(&place)) {
            return Some(known);
        }
        let (name, text) = packed.files.get(place)?;
        let file = self.add(super::Input::file(Source::new(name, text)));
        self.packed_places.insert(file, place);
        Some(file)
    }
}
