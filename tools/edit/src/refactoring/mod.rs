//! The refactorings, from the page's nodes and names to the spans that `bracetree_refactor` works on.

mod unconnected;

use crate::document::Document;
use crate::others::Other;
use crate::rewrite::{self, Edit as Gesture, Edited, Refusal};
use crate::shape::{Id, Shape};
use crate::workspace::Workspace;
use bracetree_compiler::model::{Model, Symbol};
use bracetree_project::{Analysis, Drafts, Occurrence, Occurrences, Programs};
use bracetree_refactor::{self as refactor, Edit, Renamed, Subject};
use bracetree_syntax::source::FileId;
use std::rc::Rc;

#[derive(Debug, serde::Deserialize)]
#[serde(tag = "do", rename_all = "camelCase")]
#[expect(clippy::large_enum_variant, reason = "there is one for each request")]
pub enum Refactoring {
    MakeSubtree {
        nodes: Vec<Id>,
        name: String,
    },
    InlineSubtree {
        node: Id,
    },
    /// With a gesture that follows it in the same step of the history.
    Rename {
        named: Named,
        name: String,
        then: Option<Gesture>,
    },
}

/// A node, a tree or a constant, or with `member` a port, a parameter or a variable.
#[derive(Debug, serde::Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Named {
    item: String,
    #[serde(default)]
    is_constant: bool,
    member: Option<String>,
}

impl Named {
    fn symbol(&self, model: &Model) -> Option<Symbol> {
        if self.is_constant {
            return model.constants.iter().position(|one| one.name.text == self.item).map(Symbol::Constant);
        }
        let member = self.member.as_deref().map(|name| name.trim_start_matches("r#"));
        if let Some(id) = model.tree_named(&self.item) {
            let Some(member) = member else { return Some(Symbol::Tree(id)) };
            let variable = model.trees[id].variables.iter().position(|variable| variable.name.text == member);
            return Some(Symbol::Variable(id, variable?));
        }
        let id = model.declarations.iter().position(|node| node.name.text == self.item)?;
        let Some(member) = member else { return Some(Symbol::Declaration(id)) };
        Some(Symbol::Port(id, model.declarations[id].ports.iter().position(|port| port.name.text == member)?))
    }
}

struct Context<'a> {
    workspace: &'a Workspace,
    document: &'a Document,
    others: &'a Drafts,
    analysis: Rc<Analysis>,
    programs: Programs,
}

/// Gives the edited document, and what happens to other files.
pub fn apply(
    workspace: &Workspace,
    document: Document,
    others: &Drafts,
    refactoring: &Refactoring,
) -> Result<(Edited, Vec<Other>), Refusal> {
    let checked = workspace.check(&document.text, others);
    if !document.syntax_errors.is_empty() || !checked.unread.is_empty() {
        return Err("mend the syntax errors and the includes in the text first".into());
    }
    let analysis = Rc::new(Analysis::of_file(workspace.real_path(), checked));
    let programs = workspace.programs(&document.text, others);
    let mut context = Context { workspace, document: &document, others, analysis, programs };
    let (edits, changed) = match refactoring {
        Refactoring::MakeSubtree { nodes, name } => (context.make_subtree(nodes, name)?, Vec::new()),
        Refactoring::InlineSubtree { node } => (context.inline_subtree(*node)?, Vec::new()),
        Refactoring::Rename { named, name, .. } => context.rename(named, name.trim())?,
    };
    let analysis = context.analysis;
    let mut done = rewrite::splice(document, edits, !matches!(refactoring, Refactoring::Rename { .. }))?;
    if let Refactoring::Rename { then: Some(gesture), .. } = refactoring {
        let next = rewrite::apply(done.document, analysis.model(), gesture)?;
        done.changes.extend(next.changes);
        done.document = next.document;
    }
    Ok((done, changed))
}

impl Context<'_> {
    fn on_subject<T>(&self, work: impl FnOnce(&Subject) -> T) -> T {
        let recheck = |text: String| self.workspace.check(&text, self.others);
        work(&Subject { checked: &self.analysis.checked, file: FileId::default(), recheck: &recheck })
    }

    fn occurrences(&mut self, symbol: Symbol) -> Option<Occurrences> {
        let (analysis, span) = (Rc::clone(&self.analysis), self.analysis.definition(symbol)?.span);
        Some(self.programs.occurrences_of(Occurrence { analysis, span, symbol }))
    }

    fn make_subtree(&self, nodes: &[Id], name: &str) -> Result<Vec<Edit>, Refusal> {
        let shape = Shape::of(self.document);
        let ids = shape.topmost(nodes.iter().copied());
        let (&first, &last) = ids.first().zip(ids.last()).ok_or("select the nodes to make a subtree of")?;
        if shape.entries[shape.root_of(first)].unconnected.is_some() {
            return Err("connect these nodes first".into());
        }
        if ids.windows(2).any(|pair| pair[0] + shape.entries[pair[0]].size != pair[1]) {
            return Err("select nodes that follow each other beneath one parent".into());
        }
        let range = shape.entries[first].span().to(shape.entries[last].span()).range();
        self.on_subject(|subject| refactor::make_subtree(subject, range, name))
    }

    fn inline_subtree(&mut self, node: Id) -> Result<Vec<Edit>, Refusal> {
        let shape = Shape::of(self.document);
        let node =
            shape.entries.get(node).and_then(|entry| entry.node()).ok_or("that node is no longer there")?;
        let head = node.ungrouped().first_token(&self.document.masked);
        let model = self.analysis.model();
        let mut calls =
            model.trees.iter().flat_map(|tree| &tree.nodes).filter(|call| call.head.contains(head));
        let callee = calls.find_map(|call| call.callee()).ok_or("select a connected call of a subtree")?;
        let callee = model.trees[callee].instance_of.unwrap_or(callee);
        let is_needed = unconnected::needs(self.document, &model.trees[callee].name.text);
        let found = self.occurrences(Symbol::Tree(callee));
        let is_last = !is_needed && found.is_some_and(|tree| refactor::is_called_once(&tree));
        self.on_subject(|subject| refactor::inline_subtree(subject, head.start as usize, is_last))
    }

    fn rename(&mut self, named: &Named, name: &str) -> Result<(Vec<Edit>, Vec<Other>), Refusal> {
        let symbol =
            named.symbol(self.analysis.model()).ok_or("only your own nodes and trees can be renamed")?;
        let found = self.occurrences(symbol).ok_or("that cannot be renamed")?;
        let own = self.workspace.real_path();
        let is_beyond = |path| path != own && !self.workspace.may_change(path);
        if let Some((_, far)) = found.sites.iter().find(|(site, _)| is_beyond(site.path.as_path())) {
            let file = far.analysis.checked.sources[far.span.file].name();
            return Err(format!("that name also stands in `{file}`, which this editor cannot change"));
        }
        let mut files = refactor::rename(&found, name, |before, drafts| {
            if !std::ptr::eq(before, &*self.analysis) {
                return self.programs.check(&before.program, drafts).checked;
            }
            let all: Drafts = self.others.clone().into_iter().chain(drafts.clone()).collect();
            self.workspace.check(drafts.get(&own).unwrap_or(&self.document.text), &all)
        })?;
        let mut edits = files.remove(&own).map(|file| file.edits).unwrap_or_default();
        edits.extend(unconnected::renamed(
            self.document,
            self.analysis.model(),
            symbol,
            name.trim_start_matches("r#"),
        ));
        let other = |(path, Renamed { source, edits })| Other {
            path,
            text: refactor::applied(source.text(), &edits),
            was: source.text().to_owned(),
        };
        Ok((edits, files.into_iter().map(other).collect()))
    }
}
