//! An outline's text to its [`Shape`].

use super::shape::{Declared, Hashes, Letters, Names, Placed, Shape, Value, Written, mix};
use crate::engine::outline::{HEADING, Trait, VERSION, checksum};
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

const MOST_BYTES: usize = 128 << 20;
const MOST_NODES: u64 = 1_000_000;
const MOST_VALUES: u64 = 8_000_000;
const MOST_LEVELS: u32 = 512;

/// Why a text is no outline.
#[derive(Debug)]
pub enum Malformed {
    /// A later release wrote it, in this version of the format.
    Later(u32),
    /// It is damaged or too large, as this says.
    Damaged(String),
}

/// How much a node stands for once subtrees are expanded. It is counted before anything is built.
#[derive(Clone, Copy)]
struct Bulk {
    nodes: u64,
    values: u64,
    levels: u32,
}

/// What only expanding needs to know of a written node.
struct Structure {
    children: Vec<usize>,
    missing: usize,
    callee: Option<usize>,
    /// Each of its values, and whether that is a variable which it binds.
    values: Vec<(u32, bool)>,
    bulk: Bulk,
}

struct Tree {
    nodes: Range<usize>,
    variables: Vec<u32>,
}

struct Parser {
    shape: Shape,
    structure: Vec<Structure>,
    trees: Vec<Tree>,
    /// The nodes that wait for children.
    open: Vec<usize>,
}

type Parsed<T> = Result<T, &'static str>;

impl Shape {
    /// Reads an outline.
    ///
    /// # Errors
    /// If it is damaged, too large, or of a later version.
    pub fn parse(text: &str) -> Result<Shape, Malformed> {
        let (written, declared, nodes, values) = Default::default();
        let shape = Shape { name: String::new(), fingerprint: 0, written, declared, nodes, values };
        let mut parser = Parser { shape, structure: Vec::new(), trees: Vec::new(), open: Vec::new() };
        for (line, number) in checked(text)?.lines().zip(1..).skip(1) {
            parser.line(line).map_err(|fault| Malformed::Damaged(format!("line {number}: {fault}")))?;
        }
        parser.finish().map_err(|fault| Malformed::Damaged(fault.into()))
    }
}

/// All but the last line, once the first and the last are found right.
fn checked(text: &str) -> Result<&str, Malformed> {
    let damaged = |fault: &str| Malformed::Damaged(fault.into());
    if text.len() > MOST_BYTES {
        return Err(damaged("it is larger than the limit of 128 MiB"));
    }
    match text.lines().next().and_then(|line| line.strip_prefix(HEADING)?.parse().ok()) {
        Some(VERSION) => {}
        Some(later) if later > VERSION => return Err(Malformed::Later(later)),
        _ => return Err(damaged("it does not begin with `bracetree outline 1`")),
    }
    let last = text.trim_end().rfind('\n').map_or(0, |end| end + 1);
    match text[last..].trim_end().strip_prefix("end\t").map(|sum| u64::from_str_radix(sum, 16)) {
        Some(Ok(sum)) if sum == checksum(&text[..last]) => Ok(&text[..last]),
        Some(_) => Err(damaged("its checksum is wrong, so its text has been changed")),
        None => Err(damaged("it is cut short")),
    }
}

/// Empty fields at the end of a line are left out.
fn fields<const N: usize>(line: &str) -> [&str; N] {
    let mut fields = line.split('\t').skip(1);
    core::array::from_fn(|_| fields.next().unwrap_or_default())
}

fn number(text: &str) -> Parsed<u32> {
    text.parse().map_err(|_| "a number is wanted")
}

fn letters(text: &str) -> Parsed<Letters> {
    let add = |set: u32, letter: u8| letter.is_ascii_lowercase().then(|| set | 1 << (letter - b'a'));
    text.bytes().try_fold(0, add).map(Letters).ok_or("letters are wanted")
}

fn unescaped(text: &str) -> String {
    let mut rest = text.chars();
    let next = || match rest.next()? {
        '\\' => rest.next().map(|escaped| match escaped {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            other => other,
        }),
        plain => Some(plain),
    };
    core::iter::from_fn(next).collect()
}

impl Parser {
    fn line(&mut self, line: &str) -> Parsed<()> {
        match line.split('\t').next().unwrap_or_default() {
            "fingerprint" => {
                let [digits] = fields(line);
                self.shape.fingerprint =
                    u64::from_str_radix(digits, 16).map_err(|_| "that is no fingerprint")?;
            }
            "tree" => {
                self.close_tree()?;
                let ([name], first) = (fields(line), self.structure.len());
                self.shape.name = unescaped(name);
                self.trees.push(Tree { nodes: first..first, variables: Vec::new() });
            }
            "node" => self.node(line)?,
            "variable" => {
                let declared = self.declare(line)?;
                self.trees.last_mut().ok_or("a variable is in no tree")?.variables.push(declared);
            }
            word @ ("holds" | "binds") => {
                let declared = self.declare(line)?;
                let node = self.trees.last().and_then(|tree| tree.nodes.clone().next_back());
                self.structure[node.ok_or("a value has no node")?].values.push((declared, word == "binds"));
            }
            _ => return Err("it begins with an unknown word"),
        }
        Ok(())
    }

    fn declare(&mut self, line: &str) -> Parsed<u32> {
        let [name, ty, marks, shown, variants] = fields(line);
        let shown = if shown.is_empty() { name } else { shown };
        let [name, ty, shown, variants] = [name, ty, shown, variants].map(unescaped);
        self.shape.declared.push(Declared { name, shown, ty, marks: letters(marks)?, variants });
        Ok(self.shape.declared.len() as u32 - 1)
    }

    fn node(&mut self, line: &str) -> Parsed<()> {
        let [name, beneath, traits, after, role, bindings, tuning, label] = fields(line);
        let (traits, beneath, after) = (letters(traits)?, number(beneath)? as usize, number(after)?);
        let (index, callee) = (self.structure.len(), traits.has(Trait::Call as u8).then_some(beneath));
        if callee.is_some_and(|callee| callee >= self.trees.len().saturating_sub(1)) {
            return Err("it calls no earlier tree");
        }
        if index as u64 >= 2 * MOST_NODES {
            return Err("it has more nodes than the limit of 1,000,000");
        }
        let tree = self.trees.last_mut().ok_or("a node is in no tree")?;
        let mut earlier = 0;
        if let Some(&parent) = self.open.last() {
            let parent = &mut self.structure[parent];
            earlier = parent.children.len();
            parent.children.push(index);
            parent.missing -= 1;
            self.open.pop_if(|_| parent.missing == 0);
        } else if !tree.nodes.is_empty() {
            return Err("its tree has a root already");
        }
        if after as usize > earlier {
            return Err("it follows more siblings than it has");
        }
        tree.nodes.end = index + 1;
        let missing = if callee.is_some() { 0 } else { beneath };
        self.open.extend((missing > 0).then_some(index));
        let bulk = Bulk { nodes: 1, values: 0, levels: 1 };
        self.structure.push(Structure { children: Vec::new(), missing, callee, values: Vec::new(), bulk });

        // The namespace of a subtree depends on how its file is included.
        let own_name = name.rsplit("::").next().filter(|_| callee.is_some()).unwrap_or(name);
        let [name_hash, bindings, tuning] = [own_name, bindings, tuning].map(checksum);
        let head = mix(if callee.is_some() { 0 } else { name_hash }, bindings);
        let (label_hash, role, exact) = (checksum(label), checksum(role), mix(mix(head, name_hash), tuning));
        let hashes = Hashes {
            name: name_hash,
            label: label_hash,
            role,
            head,
            whole: head,
            exact,
            step: head,
            opening: head,
        };
        self.shape.written.push(Written {
            names: Names { name: unescaped(name), label: unescaped(label) }.into(),
            traits,
            after,
            hashes,
        });
        Ok(())
    }

    /// Sums up each node of the last tree from what is beneath it.
    fn close_tree(&mut self) -> Parsed<()> {
        let Some(tree) = self.trees.last() else { return Ok(()) };
        if tree.nodes.is_empty() || !self.open.is_empty() {
            return Err("a tree lacks some of its nodes");
        }
        for index in tree.nodes.clone().rev() {
            let Structure { children, callee, values, bulk, .. } = &self.structure[index];
            let (callee, Written { hashes, traits, .. }) =
                (callee.map(|callee| &self.trees[callee]), &self.shape.written[index]);
            let own_values = values.len() + callee.map_or(0, |callee| callee.variables.len());
            let (mut bulk, mut hashes) = (Bulk { values: own_values as u64, ..*bulk }, *hashes);
            let beneath = children.iter().copied().chain(callee.map(|callee| callee.nodes.start));
            for (position, child) in beneath.enumerate() {
                let (inner, of_child) = (self.structure[child].bulk, self.shape.written[child].hashes);
                bulk.nodes = bulk.nodes.saturating_add(inner.nodes);
                bulk.values = bulk.values.saturating_add(inner.values);
                bulk.levels = bulk.levels.max(inner.levels + 1);
                hashes.whole = mix(hashes.whole, of_child.whole);
                hashes.exact = mix(hashes.exact, of_child.exact);
                let is_seam = callee.is_some() && traits.has(Trait::Insertable as u8);
                hashes.step = if is_seam { of_child.step } else { mix(hashes.step, of_child.step) };
                hashes.opening = if position == 0 { of_child.opening } else { hashes.opening };
            }
            (self.structure[index].bulk, self.shape.written[index].hashes) = (bulk, hashes);
        }
        Ok(())
    }

    fn finish(mut self) -> Parsed<Shape> {
        self.close_tree()?;
        let root = self.trees.len().checked_sub(1).ok_or("it has no tree")?;
        match self.structure[self.trees[root].nodes.start].bulk {
            Bulk { nodes, .. } if nodes > MOST_NODES => {
                return Err("it has more nodes than the limit of 1,000,000");
            }
            Bulk { values, .. } if values > MOST_VALUES => {
                return Err("it has more values than the limit of 8,000,000");
            }
            Bulk { levels, .. } if levels > MOST_LEVELS => {
                return Err("it is nested deeper than the limit of 512");
            }
            Bulk { .. } => {}
        }
        let mut expansion = Expansion { parser: &self, nodes: Vec::new(), values: Vec::new() };
        expansion.tree(root, None);
        let Expansion { nodes, mut values, .. } = expansion;
        let key = |value: &Value| (value.node, self.shape.declared[value.declared as usize].name.as_str());
        values.sort_by_key(key);
        Ok(Shape { nodes, values, ..self.shape })
    }
}

struct Expansion<'a> {
    parser: &'a Parser,
    nodes: Vec<Placed>,
    values: Vec<Value>,
}

impl Expansion<'_> {
    fn tree(&mut self, tree: usize, call: Option<u32>) {
        let Tree { nodes, variables } = &self.parser.trees[tree];
        self.values.extend(variables.iter().map(|&declared| Value { node: call, declared, binder: None }));
        self.node(nodes.start, call, 0, call);
    }

    fn node(&mut self, written: usize, parent: Option<u32>, position: u32, call: Option<u32>) {
        let (id, Structure { children, callee, values, bulk, .. }) =
            (self.nodes.len() as u32, &self.parser.structure[written]);
        self.nodes.push(Placed { written: written as u32, parent, position, size: bulk.nodes as u32 });
        self.values.extend(values.iter().map(|&(declared, is_bound)| match is_bound {
            true => Value { node: call, declared, binder: Some(id) },
            false => Value { node: Some(id), declared, binder: None },
        }));
        callee.iter().for_each(|&callee| self.tree(callee, Some(id)));
        children.iter().zip(0..).for_each(|(&child, position)| self.node(child, Some(id), position, call));
    }
}
