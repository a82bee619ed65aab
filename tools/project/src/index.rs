//! Which program a file is part of.
//!
//! A file is checked from the top of the includes that lead to it, so that it sees the declarations,
//! trees and lint levels that the compiler gives it. A file that nothing includes is usually one that
//! the interpreter loads, and borrows the declarations of a macro call.

use super::summary::{Summary, summarise};
use bracetree_files::{Format, crate_dir, is_rust};
use bracetree_syntax::files::{Disk, Files};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Folder entries looked at under one root, nearest first, in case that root is someone's whole disk.
const MOST_ENTRIES: usize = 50_000;

/// A `.btc` file, or one macro call of a Rust file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Unit {
    /// The identity of its file.
    pub path: PathBuf,
    /// An index into the file's parts.
    pub part: usize,
}

/// A place in an open document that is in the tree language.
pub struct Cursor {
    /// What it is in.
    pub unit: Unit,
    /// The bytes of the unit.
    pub bounds: Range<usize>,
    /// Its byte in the file.
    pub offset: usize,
}

/// What is checked together.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Program {
    /// The top of its includes.
    pub root: Unit,
    /// The macro call whose declarations it borrows.
    pub lender: Option<Unit>,
}

#[derive(PartialEq)]
enum Origin {
    Buffer,
    Disk { modified: Option<SystemTime>, length: u64 },
}

struct Entry {
    origin: Origin,
    parts: Vec<Summary>,
}

/// The tree files and macro calls around the open files, by their identities.
#[derive(Default)]
pub struct Index {
    files: BTreeMap<PathBuf, Entry>,
}

impl Index {
    /// Takes a file from the editor, until [`Index::release`].
    pub fn set_buffer(&mut self, path: &Path, parts: Vec<Summary>) {
        self.files.insert(path.to_owned(), Entry { origin: Origin::Buffer, parts });
        self.follow_includes(vec![path.to_owned()]);
    }

    pub fn release(&mut self, path: &Path) {
        self.files.remove(path);
    }

    /// Catches up with the disk, to the given depth under each root.
    pub fn scan(&mut self, roots: &BTreeSet<(PathBuf, usize)>) {
        let found = roots.iter().flat_map(|(root, depth)| sources_under(root, *depth));
        let paths: BTreeSet<_> = found.chain(self.files.keys().cloned()).collect();
        paths.iter().for_each(|path| self.read(path));
        self.follow_includes(paths.into_iter().collect());
    }

    fn read(&mut self, path: &Path) {
        let known = self.files.get(path).map(|entry| &entry.origin);
        if known == Some(&Origin::Buffer) {
            return;
        }
        let Ok(metadata) = path.metadata() else { return self.release(path) };
        let origin = Origin::Disk { modified: metadata.modified().ok(), length: metadata.len() };
        if known != Some(&origin) {
            // The checker reports a file that cannot be read, where it is included.
            let parts = Disk.read(path).map(|text| summarise(path, &text)).unwrap_or_default();
            self.files.insert(path.to_owned(), Entry { origin, parts });
        }
    }

    fn follow_includes(&mut self, mut pending: Vec<PathBuf>) {
        while let Some(path) = pending.pop() {
            let parts = self.files.get(&path).into_iter().flat_map(|entry| &entry.parts);
            let includes = parts.flat_map(|part| &part.includes);
            let new: Vec<_> = includes.filter(|path| !self.files.contains_key(*path)).cloned().collect();
            new.iter().for_each(|path| self.read(path));
            pending.extend(new);
        }
    }

    fn units(&self) -> impl Iterator<Item = (&Path, usize, &Summary)> {
        self.files.iter().flat_map(|(path, entry)| {
            entry.parts.iter().enumerate().map(move |(part, summary)| (path.as_path(), part, summary))
        })
    }

    /// A unit and all that it includes.
    fn closure<'a>(&'a self, path: &'a Path, part: usize) -> Vec<(&'a Path, &'a Summary)> {
        let (mut pending, mut seen, mut found) = (vec![(path, part)], HashSet::from([path]), Vec::new());
        while let Some((path, part)) = pending.pop() {
            let Some(summary) = self.files.get(path).and_then(|entry| entry.parts.get(part)) else {
                continue;
            };
            found.push((path, summary));
            let includes = summary.includes.iter().map(PathBuf::as_path);
            pending.extend(includes.filter(|path| seen.insert(path)).map(|path| (path, 0)));
        }
        found
    }

    /// The units that nothing includes.
    fn roots(&self) -> impl Iterator<Item = (&Path, usize)> {
        let included: HashSet<_> =
            self.units().flat_map(|(_, _, summary)| &summary.includes).map(PathBuf::as_path).collect();
        self.units().map(|(path, part, _)| (path, part)).filter(move |(path, _)| !included.contains(path))
    }

    /// The program in which a unit is checked. Of several, a macro call wins, and then the nearest.
    pub fn program_of(&self, unit: &Unit) -> Program {
        let reaches = |&(root, part): &(&Path, usize)| {
            !is_rust(&unit.path) && self.closure(root, part).iter().any(|(path, _)| *path == unit.path)
        };
        let rank = |&(root, _): &(&Path, usize)| Reverse((is_rust(root), shared_depth(root, &unit.path)));
        let (root, part) = self.roots().filter(reaches).min_by_key(rank).unwrap_or((&unit.path, unit.part));
        self.program(root, part)
    }

    /// Every program, with the files that it reads.
    pub fn programs(&self) -> Vec<(Program, HashSet<PathBuf>)> {
        let with_files = |program: Program| {
            let units = [&program.root].into_iter().chain(&program.lender);
            let files = units.flat_map(|unit| self.closure(&unit.path, unit.part));
            let files = files.map(|(path, _)| path.to_owned()).collect();
            (program, files)
        };
        self.roots().map(|(path, part)| with_files(self.program(path, part))).collect()
    }

    fn program(&self, path: &Path, part: usize) -> Program {
        let lender = (path.is_absolute() && !is_rust(path)).then(|| self.lender(path)).flatten();
        Program { root: Unit { path: path.to_owned(), part }, lender }
    }

    /// The macro call that declares the most of the nodes that a file uses and does not declare.
    fn lender(&self, file: &Path) -> Option<Unit> {
        let own = self.closure(file, 0);
        let declared = names(&own, |summary| &summary.declared);
        let wanted = &names(&own, |summary| &summary.used) - &declared;
        let home = crate_dir(file);
        let offers = self.units().filter(|(path, ..)| is_rust(path)).filter_map(|(path, part, _)| {
            let call = self.closure(path, part);
            let supplied = names(&call, |summary| &summary.declared).intersection(&wanted).count();
            let dynamic = call.iter().any(|(_, summary)| summary.dynamic);
            let same_crate = crate_dir(path) == home;
            let fits = dynamic && supplied > 0 || same_crate && declared.is_empty();
            fits.then_some((Reverse((supplied, same_crate, dynamic, shared_depth(path, file))), path, part))
        });
        offers.min().map(|(_, path, part)| Unit { path: path.to_owned(), part })
    }
}

fn names<'a>(units: &[(&Path, &'a Summary)], of: fn(&Summary) -> &HashSet<String>) -> HashSet<&'a str> {
    units.iter().flat_map(|(_, summary)| of(summary)).map(String::as_str).collect()
}

fn shared_depth(one: &Path, other: &Path) -> usize {
    one.components().zip(other.components()).take_while(|(one, other)| one == other).count()
}

/// The `.btc` and Rust files under a folder, outside hidden folders and build output.
fn sources_under(root: &Path, depth: usize) -> Vec<PathBuf> {
    let (mut folders, mut found, mut budget) =
        (VecDeque::from([(root.to_owned(), 0)]), Vec::new(), MOST_ENTRIES);
    while let Some((folder, level)) = folders.pop_front().filter(|_| budget > 0) {
        for entry in folder.read_dir().into_iter().flatten().flatten().take(budget) {
            budget -= 1;
            let (path, name) = (entry.path(), entry.file_name());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let is_output = name == "node_modules"
                    || name == "target" && folder.join("Cargo.toml").exists()
                    || path.join("CACHEDIR.TAG").exists();
                if level < depth && !is_output && !name.as_encoded_bytes().starts_with(b".") {
                    folders.push_back((path, level + 1));
                }
            } else if Format::of_path(&path) == Some(Format::Btc) || is_rust(&path) {
                let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
                found.push(if is_link { super::identity::identity(&path) } else { path });
            }
        }
    }
    found
}
