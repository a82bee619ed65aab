//! Every place where one thing is named, across all the programs that share it.

use super::analysis::Analysis;
use super::index::Cursor;
use super::names::{names_a_port, references};
use super::programs::Programs;
use bracetree_compiler::model::Symbol;
use bracetree_syntax::source::Span;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

/// Identifies a name whichever program reads it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// The identity of its file.
    pub path: PathBuf,
    /// Its first byte.
    pub start: u32,
    /// Tells apart the two names that the short binding `(n)` stands for.
    pub is_port: bool,
}

/// A name, as one of the programs reads it.
pub struct Occurrence {
    /// That program.
    pub analysis: Rc<Analysis>,
    /// The name.
    pub span: Span,
    /// What it stands for there.
    pub symbol: Symbol,
}

/// All the names of one thing.
pub struct Occurrences {
    /// In order of file and place.
    pub sites: BTreeMap<Site, Occurrence>,
    /// The programs that read any of the files with a site.
    pub analyses: Vec<Rc<Analysis>>,
}

fn site(analysis: &Analysis, span: Span, symbol: Symbol) -> Site {
    let path = analysis.path(span.file).to_owned();
    Site { path, start: span.start, is_port: names_a_port(analysis.model(), span, symbol) }
}

impl Programs {
    /// Every place that names what the cursor touches.
    ///
    /// Two symbols are one thing if they share a site, as when two programs include one file.
    pub fn occurrences(&mut self, cursor: &Cursor) -> Option<Occurrences> {
        // An edit made from a stale text would damage its file, and not every editor reports changes on disk.
        self.reread_disk();
        let analysis = self.analysis_of(&cursor.unit);
        let (span, symbol) = analysis.symbol_at(cursor)?;
        Some(self.occurrences_of(Occurrence { analysis, span, symbol }))
    }

    /// Every place that names what one place does, whose program may have been checked elsewhere.
    pub fn occurrences_of(&mut self, Occurrence { analysis, span, symbol }: Occurrence) -> Occurrences {
        let mut unread = self.index().programs();
        unread.retain(|(program, _)| *program != analysis.program);
        let mut found = Occurrences { sites: BTreeMap::new(), analyses: vec![Rc::clone(&analysis)] };
        found.sites.insert(site(&analysis, span, symbol), Occurrence { analysis, span, symbol });
        loop {
            let count = found.sites.len();
            let paths: HashSet<_> = found.sites.keys().map(|site| &site.path).collect();
            let sharing = unread.extract_if(.., |(_, files)| files.iter().any(|file| paths.contains(file)));
            found.analyses.extend(sharing.map(|(program, _)| self.analysis(&program)));
            for analysis in &found.analyses {
                spread(analysis, &mut found.sites);
            }
            if found.sites.len() == count {
                return found;
            }
        }
    }
}

fn spread(analysis: &Rc<Analysis>, sites: &mut BTreeMap<Site, Occurrence>) {
    let references = references(&analysis.checked);
    let starts: HashSet<_> = sites.keys().map(|site| site.start).collect();
    let is_known = |&&(span, symbol): &&(Span, Symbol)| {
        starts.contains(&span.start) && sites.contains_key(&site(analysis, span, symbol))
    };
    let symbols: HashSet<_> = references.iter().filter(is_known).map(|&(_, symbol)| symbol).collect();
    for &(span, symbol) in references.iter().filter(|(_, symbol)| symbols.contains(symbol)) {
        let occurrence = Occurrence { analysis: Rc::clone(analysis), span, symbol };
        sites.entry(site(analysis, span, symbol)).or_insert(occurrence);
    }
}
