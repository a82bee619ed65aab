//! The text of a tree's `Outline`, by which an edit of it is followed. The runtime's `edit` reads it.
//!
//! What a node holds and where it can be left running come from the IR. Each tree is written once, from its first
//! expansion, and the text is the same for both engines.

mod facts;
mod nodes;

use crate::fingerprint::fingerprint;
use crate::ir::{ActivityKind, Program, UnitId};
use crate::model::{Model, TreeId, Variable};
use bracetree_runtime::engine::outline::{HEADING, Mark, VERSION, checksum};
use bracetree_syntax::types::Type;
use facts::Facts;
use nodes::Described;
use std::collections::HashMap;

/// Outlines a program that [`lower_editable`](crate::lower::lower_editable) has made.
pub fn outline_text(model: &Model, program: &Program<'_>) -> String {
    let units = program.units.iter().map(Facts::of).collect();
    let mut writer = Writer { model, units, numbers: HashMap::new(), text: format!("{HEADING}{VERSION}\n") };
    writer.line(&["fingerprint", &format!("{:016x}", fingerprint(model, program.root().tree))]);
    writer.tree(program.root().tree, program.units.last_idx(), 0, true);
    let sum = format!("{:016x}", checksum(&writer.text));
    writer.line(&["end", &sum]);
    writer.text
}

struct Writer<'a> {
    model: &'a Model,
    units: Vec<Facts<'a>>,
    /// The place of each tree that has been written.
    numbers: HashMap<TreeId, usize>,
    text: String,
}

impl Writer<'_> {
    fn line(&mut self, fields: &[&str]) {
        let filled = fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        for (field, position) in fields[..filled].iter().zip(1..) {
            for character in field.chars() {
                match character {
                    '\\' => self.text.push_str("\\\\"),
                    '\t' => self.text.push_str("\\t"),
                    '\n' => self.text.push_str("\\n"),
                    '\r' => self.text.push_str("\\r"),
                    plain => self.text.push(plain),
                }
            }
            self.text.push(if position == filled { '\n' } else { '\t' });
        }
    }

    /// Writes a tree whose root has the id `base` in a unit, after those that it calls.
    fn tree(&mut self, id: TreeId, unit: UnitId, base: u32, is_root: bool) {
        let (model, tree) = (self.model, &self.model.trees[id]);
        for node in &tree.nodes {
            let Some(callee) = node.callee().filter(|callee| !self.numbers.contains_key(callee)) else {
                continue;
            };
            match self.units[unit.index()].activity(base + node.id).map(|activity| &activity.kind) {
                Some(&ActivityKind::Call(shared, _)) => self.tree(callee, shared, 0, false),
                _ => self.tree(callee, unit, base + node.id + 1, false),
            }
        }
        self.numbers.insert(id, self.numbers.len());
        self.line(&["tree", &tree.path]);
        // A parameter of a subtree is a variable only at some calls, and is written with those.
        let own = if is_root { 0 } else { tree.parameters.len() };
        let (binders, approaches) = (nodes::binders(tree, own), nodes::approaches(tree));
        let mut bound = vec![Vec::new(); tree.nodes.len()];
        for (index, variable) in tree.variables.iter().enumerate().skip(own) {
            match binders.get(&index) {
                Some(&binder) => bound[binder].push(variable),
                None => self.variable("variable", variable, false),
            }
        }
        for ((node, approach), bound) in tree.nodes.iter().zip(approaches).zip(bound) {
            let (facts, id) = (&self.units[unit.index()], base + node.id);
            let (Described { name, traits, bindings, tuning }, held) =
                (nodes::describe(model, tree, node, &approach, facts, id), facts.held(id, node));
            let parameters =
                node.callee().map_or_else(Vec::new, |callee| facts.parameters(id, &model.trees[callee]));
            let beneath =
                node.callee().map_or(node.children.len(), |callee| self.numbers[&callee]).to_string();
            let (after, label) = (approach.after.to_string(), node.label.as_deref().unwrap_or_default());
            self.line(&["node", &name, &beneath, &traits, &after, approach.role, &bindings, &tuning, label]);
            for (name, ty, marks) in held {
                self.line(&["holds", name, &ty, &letters(&marks)]);
            }
            for (position, parameter) in parameters {
                self.variable("holds", parameter, node.argument(position).is_some());
            }
            bound.into_iter().for_each(|variable| self.variable("binds", variable, false));
        }
    }

    fn variable(&mut self, word: &str, variable: &Variable, is_argument: bool) {
        let mut marks = vec![Mark::Variable];
        marks.extend(is_argument.then_some(Mark::Argument));
        marks.extend((is_argument || variable.shown.is_some()).then_some(Mark::Quiet));
        let declared = self
            .model
            .enums
            .iter()
            .find(|known| matches!(&variable.ty, Type::Enum(name) if *name == known.name.text));
        let variants: Vec<_> =
            declared.iter().flat_map(|known| &known.variants).map(|variant| &*variant.name.text).collect();
        let shown = variable.shown.as_deref().unwrap_or_default();
        self.line(&[
            word,
            &variable.name.text,
            &variable.ty.to_string(),
            &letters(&marks),
            shown,
            &variants.join(" "),
        ]);
    }
}

fn letters(marks: &[Mark]) -> String {
    marks.iter().map(|&mark| char::from(mark as u8)).collect()
}
