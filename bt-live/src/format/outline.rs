//! A tree's nodes and the names of its variables.

use super::bytes::{Flaw, Reader, put_number, put_text};
use bracetree_runtime::{Description, Inspect, NodeId, NodeKind};
use std::collections::HashMap;

const MOST_NODES: usize = 1_000_000;
const MOST_LEVELS: u16 = 1024;

/// The kinds of node, each at the place that is its number in a file.
const KINDS: [NodeKind; 10] = {
    use NodeKind::*;
    [Leaf, Control, Composite, Decorator, BuiltinLeaf, Branch, Loop, Subtree, Condition, Assignment]
};

fn kind_number(kind: NodeKind) -> usize {
    KINDS.iter().position(|&known| known == kind).unwrap_or(0)
}

/// Texts, each once, in order of first use.
#[derive(Default)]
pub(crate) struct Texts<'a> {
    pub all: Vec<&'a str>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Texts<'a> {
    pub fn place(&mut self, text: &'a str) -> usize {
        *self.places.entry(text).or_insert_with(|| {
            self.all.push(text);
            self.all.len() - 1
        })
    }
}

/// Appends a tree, with its variables if `values`.
pub(crate) fn put(bytes: &mut Vec<u8>, tree: &(impl Inspect + ?Sized), values: bool) {
    let description = tree.description();
    bytes.extend_from_slice(&description.fingerprint().to_le_bytes());
    bytes.extend_from_slice(&description.revision().to_le_bytes());
    put_text(bytes, description.name());

    let (mut texts, mut nodes) = (Texts::default(), Vec::new());
    for node in description.nodes() {
        let position = node.position();
        let parent = node.parent().map_or(0, |parent| node.id().get() - parent.id().get());
        put_number(&mut nodes, parent.into());
        put_number(&mut nodes, kind_number(node.kind()) as u64);
        let (label, role) = (node.label().unwrap_or_default(), node.role().unwrap_or_default());
        for text in [node.title(), node.bindings(), label, role, position.file] {
            put_number(&mut nodes, texts.place(text) as u64);
        }
        put_number(&mut nodes, position.line.into());
        put_number(&mut nodes, position.column.into());
    }
    put_number(bytes, texts.all.len() as u64);
    texts.all.iter().for_each(|text| put_text(bytes, text));
    put_number(bytes, description.node_count() as u64);
    bytes.append(&mut nodes);

    let (mut count, mut variables) = (0, Vec::new());
    if values {
        tree.variables(&mut |variable| {
            count += 1;
            put_number(&mut variables, variable.call().map_or(0, |call| u64::from(call.get()) + 1));
            put_text(&mut variables, variable.name());
        });
    }
    put_number(bytes, count);
    bytes.append(&mut variables);
}

/// A tree that has been read back.
#[derive(Debug)]
pub(crate) struct Outline {
    rows: Vec<u8>,
    text: String,
    fingerprint: u64,
    revision: u64,
    /// For each, the call of the subtree that it belongs to, and its name.
    pub variables: Vec<(Option<NodeId>, Box<str>)>,
    /// For each variable of a running program, its type if a page can set it. It is never stored.
    pub plain_types: Vec<Option<&'static str>>,
}

/// A node as it is read. Its texts are places in the outline's text.
struct Row {
    parent: usize,
    size: u32,
    level: u16,
    kind: u32,
    texts: [u32; 5],
    place: [u32; 2],
}

impl Outline {
    pub fn read(bytes: &[u8]) -> Result<Outline, Flaw> {
        let mut reader = Reader(bytes);
        let (fingerprint, revision) =
            (u64::from_le_bytes(reader.take()?), u64::from_le_bytes(reader.take()?));
        let mut text = String::from("\0");
        let mut keep = |new: &str| {
            let start = text.len() as u32;
            text.extend(new.chars().map(|c| if c == '\0' { ' ' } else { c }).chain(['\0']));
            start
        };
        keep(reader.text()?);
        let starts: Vec<u32> =
            (0..reader.count()?).map(|_| reader.text().map(&mut keep)).collect::<Result<_, _>>()?;
        let rows = read_rows(&mut reader, &starts)?;
        let variables = (0..reader.count()?)
            .map(|_| {
                let call = reader.below(rows.len() + 1, "a variable belongs to no node")?.checked_sub(1);
                Ok((call.map(|call| NodeId::new(call as u32)), reader.text()?.into()))
            })
            .collect::<Result<_, Flaw>>()?;
        reader.end()?;
        Ok(Outline {
            rows: runtime_table(&rows),
            text,
            fingerprint,
            revision,
            variables,
            plain_types: Vec::new(),
        })
    }

    pub fn description(&self) -> Description<'_> {
        Description::from_outline(&self.rows, &self.text, self.fingerprint, self.revision)
    }

    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.rows.len() + self.text.len() + self.variables.len() * 48
    }
}

fn read_rows(reader: &mut Reader, starts: &[u32]) -> Result<Vec<Row>, Flaw> {
    const MISPLACED: Flaw = "a tree's nodes are not in preorder";
    let count = reader.count()?;
    if !(1..=MOST_NODES).contains(&count) {
        return Err("a tree has no nodes, or more than 1,000,000");
    }
    let mut rows: Vec<Row> = Vec::new();
    // The last node and its ancestors, one of which is the next node's parent.
    let mut path = Vec::new();
    for id in 0..count {
        let parent = id - reader.below(id + 1, MISPLACED)?;
        let level = match rows.get(parent) {
            None if id == 0 => 0,
            Some(above) if path.get(usize::from(above.level)) == Some(&parent) => above.level + 1,
            _ => return Err(MISPLACED),
        };
        if level >= MOST_LEVELS {
            return Err("a tree is more than 1,024 levels deep");
        }
        path.truncate(level.into());
        path.push(id);
        let kind = reader.below(KINDS.len(), "a node is of an unknown kind")? as u32;
        let (mut texts, mut place) = ([0; 5], [0; 2]);
        for text in &mut texts {
            *text = starts[reader.below(starts.len(), "a node has a text that its tree lacks")?];
        }
        for number in &mut place {
            *number = u32::try_from(reader.number()?).map_err(|_| "a line or column is too large")?;
        }
        rows.push(Row { parent, size: 1, level, kind, texts, place });
    }
    for id in (1..count).rev() {
        let Row { parent, size, .. } = rows[id];
        rows[parent].size += size;
    }
    Ok(rows)
}

/// This release's table behind a [`Description`], with subtrees expanded. It is never stored.
fn runtime_table(rows: &[Row]) -> Vec<u8> {
    let words = (0..).zip(rows).flat_map(|(id, row)| {
        let shape = [id, row.size, row.parent as u32, row.kind, 0, rows.len() as u32];
        shape.into_iter().chain(row.texts).chain(row.place)
    });
    words.flat_map(u32::to_le_bytes).collect()
}
