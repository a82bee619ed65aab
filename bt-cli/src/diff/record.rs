//! The effects of an edit, as `bt diff` prints them.

use bracetree_runtime::Node;
use serde::Serialize;
use std::fmt;

#[derive(Serialize)]
pub struct Record<'a> {
    pub tree: &'a str,
    #[serde(flatten)]
    pub effect: Effect,
}

#[derive(Serialize)]
#[serde(tag = "effect", rename_all = "snake_case")]
pub enum Effect {
    Interrupted {
        node: Place,
        reason: &'static str,
        cause: Place,
        restarts: Option<Place>,
        stops_all: bool,
        message: String,
    },
    Lost {
        kind: &'static str,
        name: String,
        node: Option<Place>,
        message: String,
    },
    TreeGone,
}

#[derive(Serialize)]
pub struct Place {
    id: u32,
    name: String,
    label: Option<String>,
    file: String,
    line: u32,
    column: u32,
}

impl From<Node<'_>> for Place {
    fn from(node: Node<'_>) -> Place {
        let (position, label) = (node.position(), node.label().map(str::to_owned));
        let (file, line, column) = (position.file.to_owned(), position.line, position.column);
        Place { id: node.id().get(), name: node.title().to_owned(), label, file, line, column }
    }
}

impl fmt::Display for Record<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (place, message) = match &self.effect {
            Effect::Interrupted { node, message, .. } => (Some(node), message),
            Effect::Lost { node, message, .. } => (node.as_ref(), message),
            Effect::TreeGone => {
                return write!(f, "`{}` is gone, so its agents and its saves cannot go on", self.tree);
            }
        };
        place
            .iter()
            .try_for_each(|Place { file, line, column, .. }| write!(f, "{file}:{line}:{column}: "))?;
        f.write_str(message)
    }
}
