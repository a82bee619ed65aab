//! Every place where one thing is named, across all the programs that share it.

use super::analysis::Analysis;
use super::project::Cursor;
use super::workspace::Workspace;
use bracetree_compiler::model::{Expr, Node, Symbol};
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Value;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

/// Identifies a name whichever program reads it.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub path: PathBuf,
    pub start: u32,
    /// Tells apart the two names that the short binding `(n)` stands for.
    pub is_port: bool,
}

pub struct Occurrence {
    pub analysis: Rc<Analysis>,
    pub span: Span,
    pub symbol: Symbol,
}

pub struct Occurrences {
    pub sites: BTreeMap<Site, Occurrence>,
    /// The programs that read any of the files with a site.
    pub analyses: Vec<Rc<Analysis>>,
}

fn site(analysis: &Analysis, span: Span, symbol: Symbol) -> Site {
    let path = analysis.path(span.file).to_owned();
    Site { path, start: span.start, is_port: analysis.names_a_port(span, symbol) }
}

/// Two symbols are one thing if they share a site, as when two programs include one file.
pub fn find(workspace: &mut Workspace, cursor: &Cursor) -> Option<Occurrences> {
    // An edit made from a stale text would damage its file, and not every editor reports changes on disk.
    workspace.reread_disk();
    let analysis = workspace.analysis_of(&cursor.unit);
    let (span, symbol) = analysis.symbol_at(cursor)?;
    let mut unread = workspace.project().programs();
    unread.retain(|(program, _)| *program != analysis.program);
    let mut found = Occurrences { sites: BTreeMap::new(), analyses: vec![Rc::clone(&analysis)] };
    found.sites.insert(site(&analysis, span, symbol), Occurrence { analysis, span, symbol });
    loop {
        let count = found.sites.len();
        let paths: HashSet<_> = found.sites.keys().map(|site| &site.path).collect();
        let sharing = unread.extract_if(.., |(_, files)| files.iter().any(|file| paths.contains(file)));
        found.analyses.extend(sharing.map(|(program, _)| workspace.analysis(&program)));
        for analysis in &found.analyses {
            spread(analysis, &mut found.sites);
        }
        if found.sites.len() == count {
            return Some(found);
        }
    }
}

fn spread(analysis: &Rc<Analysis>, sites: &mut BTreeMap<Site, Occurrence>) {
    let references = references(analysis);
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

/// The model's references, and the strings that stand for variants, such as `"backward"`.
pub fn references(analysis: &Analysis) -> HashSet<(Span, Symbol)> {
    let model = analysis.model();
    let mut references: HashSet<_> = model.references.iter().copied().collect();
    let mut visit = |expr: &Expr| {
        if let Some(Value::Variant { of, index, .. }) = expr.value()
            && analysis.checked.sources.text(expr.span).starts_with('"')
            && let Some(id) = model.enums.iter().position(|known| known.name.text == *of)
        {
            references.insert((expr.span, Symbol::Variant(id, *index)));
        }
    };
    let ports = model.declarations.iter().flat_map(|declaration| &declaration.ports);
    let ports = ports.chain(model.trees.iter().flat_map(|tree| &tree.parameters));
    ports.flat_map(|port| &port.default).for_each(&mut visit);
    let nodes = model.trees.iter().flat_map(|tree| &tree.nodes);
    nodes.flat_map(Node::expressions).for_each(|expr| expr.walk(&mut visit));
    references
}
