//! What to draw, whatever the format: a box for each node, with its texts and its part in a tick.

use bracetree_compiler::builtin::Class;
use bracetree_compiler::check::Checked;
use bracetree_compiler::find::is_lone_block;
use bracetree_compiler::model::{Model, Node, NodeIndex, NodeKind, Tree, TreeId};
use bracetree_simulate::{Outcome, Tick};
use bracetree_syntax::ast::Returns;
use std::collections::HashMap;
use std::rc::Rc;

const MOST_NOTES: usize = 50;
const MOST_BOXES: usize = 100_000;
/// A text is cut here. Graphviz refuses much longer ones, and a subtree's texts repeat with each call.
const LONGEST_TEXT: usize = 500;

/// The family of a node, which decides its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Control,
    Decorator,
    Action,
    Condition,
    Subtree,
}

/// What became of a node in the tick that is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Succeeded,
    Failed,
    Running,
    Halted,
    Stopping,
    Skipped,
    Unvisited,
}

impl State {
    /// Those that every legend has.
    pub const USUAL: [State; 5] =
        [State::Succeeded, State::Failed, State::Running, State::Halted, State::Unvisited];

    pub fn word(self) -> &'static str {
        match self {
            State::Succeeded => "succeeded",
            State::Failed => "failed",
            State::Running => "running",
            State::Halted => "halted",
            State::Stopping => "stopping",
            State::Skipped => "skipped",
            State::Unvisited => "unvisited",
        }
    }
}

/// The colours of a box.
pub struct Paint {
    pub fill: &'static str,
    pub stroke: &'static str,
}

/// What a written node says, wherever it is drawn. No text has a control character.
#[derive(Debug)]
pub struct Caption {
    pub shape: Shape,
    pub title: String,
    /// Its label, its weight or score, and its bindings.
    pub details: Vec<String>,
}

#[derive(Debug)]
pub struct Figure {
    /// The node's id, as observers know it.
    pub id: u32,
    pub caption: Rc<Caption>,
    pub parent: Option<usize>,
    /// What it is to its parent, such as `else`.
    pub role: Option<String>,
    /// How many nodes beneath it are left out.
    pub hidden: u32,
    pub state: Option<State>,
    /// Its place in the tick's order of evaluation, from 1.
    pub order: Option<usize>,
    /// Why the engine failed it.
    pub cause: Option<String>,
}

/// The figures in preorder.
#[derive(Debug)]
pub struct Diagram {
    pub(crate) title: String,
    pub(crate) figures: Vec<Figure>,
    pub(crate) horizontal: bool,
    /// What caused each halt.
    pub(crate) notes: Vec<String>,
}

/// How much of a tree to draw, and which way.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Each subtree call is one box.
    pub collapse: bool,
    /// The most levels beneath the root.
    pub depth: Option<usize>,
    /// The root is on the left.
    pub horizontal: bool,
}

/// A node that is still to be drawn. `base` is the id of its tree's root.
#[derive(Default)]
struct Pending {
    tree: TreeId,
    index: NodeIndex,
    base: u32,
    depth: usize,
    parent: Option<usize>,
    role: Option<String>,
}

impl Diagram {
    /// The boxes of a tree. The error says that they are too many.
    pub fn new(checked: &Checked, root: TreeId, view: View) -> Result<Self, String> {
        let model = &checked.model;
        let (mut figures, mut captions) = (Vec::new(), HashMap::new());
        let mut pending = vec![Pending { tree: root, ..Pending::default() }];
        while let Some(next) = pending.pop() {
            let tree = &model.trees[next.tree];
            let node = &tree.nodes[next.index];
            if is_lone_block(node, &checked.sources) {
                pending.push(Pending { index: node.children[0], ..next });
                continue;
            }
            if figures.len() == MOST_BOXES {
                let advice = "draw a part with `--collapse`, `--depth` or `--tree`";
                return Err(format!("a picture is limited to 100,000 nodes; {advice}"));
            }
            let id = next.base + node.id;
            let is_call = matches!(node.kind, NodeKind::Call(_));
            let cut = view.depth == Some(next.depth) || view.collapse && is_call;
            let beneath = |tree, index, base, role| Pending {
                tree,
                index,
                base,
                role,
                depth: next.depth + 1,
                parent: Some(figures.len()),
            };
            if !cut {
                if let NodeKind::Call(callee) = node.kind {
                    pending.push(beneath(callee, 0, id + 1, None));
                }
                let roles = model.child_roles(tree, node);
                pending.extend(node.children.iter().enumerate().rev().map(|(position, &child)| {
                    let role = roles.get(position).map(|role| printable(role));
                    beneath(next.tree, child, next.base, role)
                }));
            }
            let caption = captions.entry((next.tree, next.index));
            let caption = Rc::clone(caption.or_insert_with(|| Rc::new(Caption::new(model, tree, node))));
            let hidden = if cut { node.size - 1 } else { 0 };
            let Pending { parent, role, .. } = next;
            figures.push(Figure { id, caption, parent, role, hidden, state: None, order: None, cause: None });
        }
        Ok(Diagram {
            title: printable(&model.trees[root].path),
            figures,
            horizontal: view.horizontal,
            notes: Vec::new(),
        })
    }

    /// The states that a legend explains.
    pub(crate) fn states(&self) -> Vec<State> {
        let is_shown = |&state: &State| self.figures.iter().any(|figure| figure.state == Some(state));
        State::USUAL
            .into_iter()
            .chain([State::Stopping, State::Skipped].into_iter().filter(is_shown))
            .collect()
    }

    /// Shows what a tick did. Only the nodes that are drawn are numbered.
    pub fn mark(&mut self, tick: &Tick) {
        self.title += &format!(", tick {} at {}", tick.number, tick.time);
        self.title += if tick.summary.stop { ", a stop" } else { "" };
        self.figures.iter_mut().for_each(|figure| figure.state = Some(State::Unvisited));
        let mut numbers = 1..;
        for visit in &tick.visits {
            let Ok(index) = self.figures.binary_search_by_key(&visit.node, |figure| figure.id) else {
                continue;
            };
            let figure = &mut self.figures[index];
            figure.order = visit.ticked.then(|| numbers.next()).flatten();
            figure.cause = visit.cause.as_deref().map(printable);
            let note = visit.halt.as_ref().filter(|_| self.notes.len() < MOST_NOTES);
            self.notes
                .extend(note.map(|cause| printable(&format!("{} was halted {cause}", figure.caption.title))));
            figure.state = Some(match visit.outcome {
                Outcome::Succeeded => State::Succeeded,
                Outcome::Failed => State::Failed,
                Outcome::Running => State::Running,
                Outcome::Skipped => State::Skipped,
                Outcome::Halted => State::Halted,
                Outcome::Stopping => State::Stopping,
            });
        }
    }
}

impl Caption {
    fn new(model: &Model, tree: &Tree, node: &Node) -> Self {
        let label = node.label.as_ref().map(|label| format!("“{label}”"));
        let rating = node.rating.as_ref().map(|rating| format!("[{}]", model.expression_text(tree, rating)));
        let details = label.into_iter().chain(rating).chain(model.bindings_text(tree, node));
        let details = details.map(|text| printable(&text)).collect();
        Caption { shape: shape(model, node), title: printable(&model.title(tree, node)), details }
    }
}

fn shape(model: &Model, node: &Node) -> Shape {
    let by_children = |most: Option<usize>| match most {
        Some(0) => Shape::Action,
        Some(1) => Shape::Decorator,
        _ => Shape::Control,
    };
    match node.kind {
        NodeKind::Declared(id) => match model.declarations[id].children {
            Some(arity) => by_children(arity.max),
            None if model.declarations[id].returns == Returns::Bool => Shape::Condition,
            None => Shape::Action,
        },
        NodeKind::Condition(_) | NodeKind::Let(..) => Shape::Condition,
        NodeKind::Builtin(builtin) => match builtin.info().class {
            Class::Composite | Class::Branch => Shape::Control,
            Class::Decorator => Shape::Decorator,
            Class::Action | Class::Assignment => Shape::Action,
            Class::Condition => Shape::Condition,
        },
        NodeKind::Call(_) => Shape::Subtree,
        NodeKind::If | NodeKind::While | NodeKind::For(..) | NodeKind::Match(..) | NodeKind::Select(_) => {
            Shape::Control
        }
        NodeKind::Assign(..) | NodeKind::Update(_) | NodeKind::Do(_) | NodeKind::Error => Shape::Action,
    }
}

/// A text on one line, with escapes for the characters that XML forbids.
fn printable(text: &str) -> String {
    let mut shown = String::new();
    for (count, c) in text.chars().enumerate() {
        match c {
            _ if count == LONGEST_TEXT => return shown + "…",
            '\u{FFFE}' | '\u{FFFF}' | '\u{2028}' | '\u{2029}' => shown.extend(c.escape_unicode()),
            _ if c.is_control() => shown.extend(c.escape_debug()),
            _ => shown.push(c),
        }
    }
    shown
}

impl Figure {
    /// The lines under its title.
    pub fn details(&self) -> Vec<String> {
        let hidden = (self.hidden > 0).then(|| format!("+{} hidden", self.hidden));
        self.caption.details.iter().cloned().chain(hidden).chain(self.cause.clone()).collect()
    }

    /// All its lines, for the formats that tell its part in the tick in words.
    pub fn lines(&self) -> Vec<String> {
        let outcome = self.state.map(|state| match self.order {
            Some(order) => format!("{order}: {}", state.word()),
            None => state.word().to_owned(),
        });
        [self.caption.title.clone()].into_iter().chain(self.details()).chain(outcome).collect()
    }

    /// The name of its style: its state if a tick is drawn, or else its shape.
    pub fn class(&self) -> &'static str {
        self.state.map_or(self.caption.shape.word(), State::word)
    }

    pub fn paint(&self) -> Paint {
        self.state.map_or(self.caption.shape.paint(), State::paint)
    }

    pub fn is_unvisited(&self) -> bool {
        self.state == Some(State::Unvisited)
    }
}

impl Shape {
    fn word(self) -> &'static str {
        match self {
            Shape::Control => "control",
            Shape::Decorator => "decorator",
            Shape::Action => "action",
            Shape::Condition => "condition",
            Shape::Subtree => "subtree",
        }
    }

    fn paint(self) -> Paint {
        let (fill, stroke) = match self {
            Shape::Control => ("#e3ecfa", "#3b63a8"),
            Shape::Decorator => ("#efe6f8", "#7a4fa8"),
            Shape::Action => ("#ffffff", "#4a5361"),
            Shape::Condition => ("#fdf4dc", "#9a7414"),
            Shape::Subtree => ("#e0f3f1", "#23796f"),
        };
        Paint { fill, stroke }
    }
}

impl State {
    pub fn paint(self) -> Paint {
        let (fill, stroke) = match self {
            State::Succeeded => ("#dff4e3", "#1d7a36"),
            State::Failed => ("#fde4e2", "#bb2d22"),
            State::Running => ("#dcebff", "#1560c4"),
            State::Halted => ("#fdf0d5", "#96610a"),
            State::Stopping => ("#ffe0bd", "#b04a00"),
            State::Skipped => ("#eef0f3", "#5f6672"),
            State::Unvisited => ("#ffffff", "#9aa1ab"),
        };
        Paint { fill, stroke }
    }
}
