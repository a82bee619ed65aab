//! Adding, moving and deleting nodes.
//!
//! A node that leaves is first replaced by a marker, which keeps the path of every other node. Then the new
//! text goes in, and last the markers are cleared away, each as its place requires.

use super::Refusal;
use super::conditions::{ONLY_AS_CONDITION, opened_for_let};
use super::draft::{Draft, Splice, Step};
use super::list::List;
use super::snippet::{Snippet, bare};
use crate::document::{Document, Point, Unconnected, is_comment};
use crate::known::capacity;
use crate::shape::{Entry, HOLE, Id, Path, Pin, Place, Shape, Slot, Syntax};
use bracetree_compiler::model::Model;
use bracetree_refactor::layout::{indented, separator_before};
use bracetree_syntax::ast::{self, NodeKind};

const MARKER: &str = "bracetree_editor_marker";
const GONE: &str = "that node is no longer there";
/// How far apart unconnected nodes are put when several arrive together.
const SPACING: i32 = 70;

/// Where nodes go.
#[derive(Debug, serde::Deserialize)]
#[serde(untagged)]
pub enum Target {
    /// If the pin takes one node and has one, that one is left unconnected at `displaced`.
    Pin {
        #[serde(flatten)]
        place: Place,
        #[serde(default)]
        displaced: Point,
    },
    Canvas {
        tree: String,
        at: Point,
    },
}

impl Draft {
    /// Writes `new`, and then the nodes of `moved`, at a target.
    pub fn put(
        &mut self,
        new: Vec<Snippet>,
        moved: &[Id],
        target: &Target,
        model: &Model,
    ) -> Result<(), Refusal> {
        let shape = self.shape();
        let moved: Vec<_> = shape.topmost(moved.iter().copied());
        if new.is_empty() && moved.iter().all(|&id| shape.entries[id].is(HOLE)) {
            return Err("there is no node to move".into());
        }
        match target {
            Target::Canvas { tree, at } => {
                if let (&[id], []) = (&moved[..], &new[..])
                    && let Some(Unconnected { lines, root, .. }) = shape.entries[id].unconnected
                {
                    let header = lines.start..self.document.line_end(lines.start);
                    self.selection = Some(root.span.range());
                    return self
                        .apply(Step::new(vec![Splice::replace(header, Unconnected::header(tree, *at))], 0));
                }
                let snippets = [new, self.take(&moved)?].concat();
                self.apply(set_down(&self.document, &snippets, tree, *at)?)?;
            }
            Target::Pin { place, displaced } => {
                let pin = shape.entries.get(place.parent).and_then(|parent| parent.pins.get(place.pin));
                pin.ok_or(GONE)?;
                if moved.iter().any(|&id| shape.holds(id, place.parent)) {
                    return Err("a node cannot go beneath itself".into());
                }
                let (parent, tree) = (shape.path(place.parent), canvas_of(&shape, place.parent));
                let snippets = [new, self.take(&moved)?].concat();
                let evicted = self.make_room(&parent, place.pin, snippets.len(), model)?;
                if !evicted.is_empty() {
                    self.apply(set_down(&self.document, &evicted, &tree, *displaced)?)?;
                }
                self.attach(&parent, place.pin, place.index, &snippets)?;
            }
        }
        self.clear_markers()
    }

    /// As [`Draft::put`], but a parent takes the place of the empty Sequence that a new tree starts with.
    pub fn paste(&mut self, new: Vec<Snippet>, target: &Target, model: &Model) -> Result<(), Refusal> {
        let shape = self.shape();
        if let (Target::Pin { place, .. }, [Snippet { size: 2.., .. }]) = (target, &new[..])
            && let Some(Entry { place: Some(root), size: 1, .. }) = shape.entries.get(place.parent)
            && let Some(Slot::Root(node)) = shape.slot_of(place.parent)
            && self.document.text[node.span.range()].split_whitespace().collect::<String>() == "Sequence{}"
        {
            let target = Target::Pin { place: *root, displaced: Point::default() };
            self.delete(&[place.parent])?;
            return self.put(new, &[], &target, model);
        }
        self.put(new, &[], target, model)
    }

    /// Deletes nodes with their comments, which the clipboard has.
    pub fn cut(&mut self, ids: &[Id]) -> Result<(), Refusal> {
        self.take(&self.shape().topmost(ids.iter().copied()))?;
        self.clear_markers()
    }

    /// Puts a new parent in a node's place, and the node beneath it.
    pub fn wrap(&mut self, id: Id, parent: Snippet, model: &Model) -> Result<(), Refusal> {
        let shape = self.shape();
        let entry = shape.entries.get(id).filter(|entry| entry.node().is_some()).ok_or(GONE)?;
        let (path, place) = (shape.path(id), entry.place.map(|place| (shape.path(place.parent), place)));
        let child = self.take(&[id])?;
        if let Some((above, place)) = place {
            self.attach(&above, place.pin, place.index, &[parent])?;
        } else {
            let shape = self.shape();
            let marker = shape.entries[shape.find(&path).ok_or(GONE)?].span().range();
            let text = indented(&parent.lines(""), Unconnected::INDENT);
            self.apply(Step::new(vec![Splice::replace(marker, text)], parent.size - 1))?;
        }
        let shape = self.shape();
        let pins = &shape.entries[shape.find(&path).ok_or(GONE)?].pins;
        let pin = usize::from(pins.len() > 1 && matches!(pins[0].slot, Slot::Operand(_)));
        if !self.make_room(&path, pin, 1, model)?.is_empty() {
            return Err("that node has no room for a child".into());
        }
        if !child.is_empty() {
            self.attach(&path, pin, usize::MAX, &child)?;
        }
        self.select(&path);
        self.clear_markers()
    }

    /// Deletes nodes with all beneath them. The comments around them stay.
    pub fn delete(&mut self, ids: &[Id]) -> Result<(), Refusal> {
        let shape = self.shape();
        let mut step = Step::new(Vec::new(), 0);
        for id in shape.topmost(ids.iter().copied()) {
            let node = shape.entries[id].node().map(|node| bare(&self.document, node)).ok_or(GONE)?;
            step.splices.push(Splice::replace(node.span.range(), marker(&self.document, &shape, id)));
            step.growth += 1 - shape.entries[id].size as isize;
        }
        self.apply(step)?;
        self.clear_markers()
    }

    pub fn select(&mut self, path: &Path) {
        let shape = self.shape();
        self.selection = shape.find(path).map(|id| shape.entries[id].span().range());
    }

    /// Replaces nodes and their comments by markers. Holes are not worth keeping.
    fn take(&mut self, ids: &[Id]) -> Result<Vec<Snippet>, Refusal> {
        let shape = self.shape();
        let (mut step, mut snippets) = (Step::new(Vec::new(), 0), Vec::new());
        for &id in ids {
            let (snippet, extent) = Snippet::lift(&self.document, &shape, id).ok_or(GONE)?;
            if shape.entries[id].is(HOLE) {
                step.splices.push(Splice::replace(extent.main.end - HOLE.len()..extent.main.end, MARKER));
                continue;
            }
            step.splices.push(Splice::replace(extent.main, marker(&self.document, &shape, id)));
            step.splices.extend(extent.beside.map(Splice::delete));
            step.growth += 1 - snippet.size;
            snippets.push(snippet);
        }
        if !ids.is_empty() {
            self.apply(step)?;
        }
        Ok(snippets)
    }

    /// Takes out the child of a pin that has room for only one.
    fn make_room(
        &mut self,
        parent: &Path,
        pin: usize,
        arriving: usize,
        model: &Model,
    ) -> Result<Vec<Snippet>, Refusal> {
        let shape = self.shape();
        let parent = &shape.entries[shape.find(parent).ok_or(GONE)?];
        let pin = parent.pins.get(pin).ok_or("that node takes no children")?;
        let stays = |&id: &Id| !shape.entries[id].is(MARKER) && !is_declaration(&shape.entries[id]);
        let staying: Vec<_> = pin.children.iter().copied().filter(stays).collect();
        match capacity(parent, pin.slot, model) {
            Some(0) => Err("that node takes no children".into()),
            Some(1) if arriving > 1 => Err("only one node fits there; put them in a Sequence".into()),
            Some(1) => self.take(&staying),
            Some(most) if staying.len() + arriving > most => {
                Err(format!("that node takes at most {most} children"))
            }
            _ => Ok(Vec::new()),
        }
    }

    fn attach(&mut self, parent: &Path, pin: usize, index: usize, new: &[Snippet]) -> Result<(), Refusal> {
        let (document, shape) = (&self.document, self.shape());
        let id = shape.find(parent).ok_or(GONE)?;
        let Pin { slot, ref children } = shape.entries[id].pins[pin];
        if new.iter().any(|snippet| snippet.has_let) {
            let is_chain = matches!(slot, Slot::Chain("&&", _));
            let place = if is_chain { id } else { *children.first().ok_or(ONLY_AS_CONDITION)? };
            let opening = opened_for_let(document, &shape, place)?;
            if !opening.is_empty() {
                self.apply(Step::new(opening, 0))?;
                return self.attach(parent, pin, index, new);
            }
        }
        let index = index.min(slot.nodes().len());
        let size = new.iter().map(|snippet| snippet.size).sum();
        let braces = match (slot, new) {
            (Slot::Block(block) | Slot::Else(_, block), _) => {
                return self.apply(Step::new(List::of_block(document, block).insert(index, new), size));
            }
            (Slot::NoElse(at), [only]) if only.is_if && !only.has_comments() => {
                let text = format!(" else {}", indented(&only.body, document.indent(at)));
                return self.apply(Step::new(vec![Splice::insert(at, text).selected()], size));
            }
            (Slot::Operand(marker) | Slot::Root(marker), _) => {
                let inner = bare(document, marker).span;
                let enclosed = inner != marker.span || matches!(slot, Slot::Root(_));
                let text = if enclosed { new[0].body.clone() } else { new[0].as_operand() };
                return self.apply(Step::new(in_line(document, inner.range(), &text, new), size - 1));
            }
            (Slot::Chain(operator, nodes), _) => {
                let joined =
                    new.iter().map(Snippet::as_operand).collect::<Vec<_>>().join(&format!(" {operator} "));
                let (at, text) = match nodes.get(index) {
                    Some(next) => (next.span.start as usize, format!("{joined} {operator} ")),
                    None => (nodes[index - 1].span.end as usize, format!(" {operator} {joined}")),
                };
                return self.apply(Step::new(in_line(document, at..at, &text, new), size));
            }
            (Slot::NoBlock(at), _) => Splice::insert(at, " {}"),
            (Slot::NoElse(at), _) => Splice::insert(at, " else {}"),
            (Slot::Unbraced(node), _) => braced(document, &shape, node),
        };
        self.apply(Step::new(vec![braces], 0))?;
        self.attach(parent, pin, index, new)
    }

    fn clear_markers(&mut self) -> Result<(), Refusal> {
        loop {
            let shape = self.shape();
            let Some(id) = shape.entries.iter().rposition(|entry| entry.is(MARKER)) else { return Ok(()) };
            self.apply(removal(&self.document, &shape, id))?;
        }
    }
}

/// A bare `var x`, which is no child.
fn is_declaration(entry: &Entry) -> bool {
    matches!(entry.kind(), Some(NodeKind::Var(var)) if var.value.is_none())
}

fn canvas_of(shape: &Shape, id: Id) -> String {
    let root = &shape.entries[shape.root_of(id)];
    match root.syntax {
        Syntax::Tree(tree) => tree.name.text.clone(),
        Syntax::Node(_) => root.unconnected.map(|unconnected| unconnected.tree.clone()).unwrap_or_default(),
    }
}

fn marker(document: &Document, shape: &Shape, id: Id) -> String {
    let span = shape.entries[id].span();
    let next =
        document.next_token(span.end as usize).map_or("", |token| &document.masked[token.span.range()]);
    let in_parentheses = shape.entries[id].node().is_some_and(|node| bare(document, node).span != span);
    match shape.slot_of(id) {
        _ if in_parentheses => MARKER.to_owned(),
        Some(Slot::Unbraced(_)) => format!("{{ {MARKER} }}"),
        _ => format!("{MARKER}{}", separator_before(next, "")),
    }
}

/// Puts braces around the node after an `else` or a `=>`.
pub fn braced(document: &Document, shape: &Shape, node: &ast::Node) -> Splice {
    let range = node.span.range();
    let id = shape.entries.iter().position(|entry| entry.span() == node.span);
    let lifted =
        id.and_then(|id| Snippet::lift(document, shape, id)).filter(|(_, extent)| extent.main == range);
    let text = match lifted {
        Some((Snippet { body, .. }, _)) if body.contains('\n') => {
            let unit = document.indent_unit();
            indented(&format!("{{\n{unit}{}\n}}", indented(&body, unit)), document.indent(range.start))
        }
        _ => format!("{{ {} }}", &document.text[range.clone()]),
    };
    Splice::replace(range, text)
}

/// Writes `text` in the middle of a line, and the comments of the nodes in it above that line.
fn in_line(document: &Document, range: std::ops::Range<usize>, text: &str, new: &[Snippet]) -> Vec<Splice> {
    let indent = document.indent(range.start);
    let comments = new.iter().flat_map(|snippet| [&snippet.above, &snippet.beside]).flatten();
    let lines: String = comments.map(|comment| format!("{indent}{}\n", indented(comment, indent))).collect();
    vec![
        Splice::insert(document.line_start(range.start), lines),
        Splice::replace(range, indented(text, indent)).selected(),
    ]
}

/// Appends unconnected nodes to the file.
fn set_down(document: &Document, snippets: &[Snippet], tree: &str, mut at: Point) -> Result<Step, Refusal> {
    if snippets.iter().any(|snippet| snippet.has_let) {
        return Err(format!("{ONLY_AS_CONDITION}, so it cannot be left unconnected"));
    }
    let mut text = if document.text.ends_with('\n') { "" } else { "\n" }.to_owned();
    for snippet in snippets {
        let lines = indented(&format!("\n{}", snippet.lines("")), Unconnected::INDENT);
        text += &format!("\n{}{lines}\n", Unconnected::header(tree, at));
        at.y = at.y.saturating_add(SPACING);
    }
    let size = snippets.iter().map(|snippet| snippet.size).sum();
    Ok(Step::new(vec![Splice::insert(document.text.len(), text).selected()], size))
}

/// Removes a node that has no children.
fn removal(document: &Document, shape: &Shape, id: Id) -> Step {
    let entry = &shape.entries[id];
    let range = entry.node().map_or(entry.span(), |node| bare(document, node).span).range();
    let (Some(slot), Some(Place { index, .. })) = (shape.slot_of(id), entry.place) else {
        let lines = entry.unconnected.map_or(range, |unconnected| unconnected.lines.clone());
        let blank_line = usize::from(document.text[..lines.start].ends_with("\n\n"));
        let end = (lines.end + 1).min(document.text.len());
        return Step::new(vec![Splice::delete(lines.start - blank_line..end)], -1);
    };
    match slot {
        Slot::Else(from, ast::Block { nodes, span })
            if nodes.len() == 1 && !document.has_comments(from..span.end as usize) =>
        {
            Step::new(vec![Splice::delete(from..span.end as usize)], -1)
        }
        Slot::Block(block) | Slot::Else(_, block) => {
            Step::new(List::of_block(document, block).remove(index), -1)
        }
        Slot::Chain(_, nodes) => {
            let own = nodes[index].span.range();
            let gone = match nodes[..index].last() {
                Some(before) => before.span.end as usize..own.end,
                None => own.start..nodes[1].span.start as usize,
            };
            let comments = document.tokens_in(gone.clone()).iter().filter(|token| is_comment(token));
            let indent = document.indent(own.start);
            let kept: String =
                comments.map(|token| format!(" {}\n{indent}", &document.text[token.span.range()])).collect();
            // The last operand but one takes the chain with it.
            Step::new(vec![Splice::replace(gone, kept)], if nodes.len() == 2 { -2 } else { -1 })
        }
        Slot::Unbraced(node) => Step::new(vec![Splice::replace(node.span.range(), "{}")], -1),
        Slot::NoBlock(_) | Slot::NoElse(_) | Slot::Operand(_) | Slot::Root(_) => {
            Step::new(vec![Splice::replace(range, HOLE)], 0)
        }
    }
}
