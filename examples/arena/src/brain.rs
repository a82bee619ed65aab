//! A unit's tree, on either engine.

use crate::Result;
use crate::leaves::Turn;
use crate::trees::{ArenaProgram, BlueMain, BlueSpawner, RedMain, RedSpawner};
use crate::world::{RED, Role, Unit};
use bracetree::dynamic::Agent;
use bracetree::edit::Report;
use bracetree::snapshot::migrate;
use bracetree::{Inspect, Outline, Running, Tree};
use serde::Serialize;
use serde_json::Value;

/// Both engines write the same snapshot, so a save does not say which variant it came from.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Brain {
    Red(Box<RedMain>),
    Blue(Box<BlueMain>),
    RedSpawner(RedSpawner),
    BlueSpawner(BlueSpawner),
    Interpreted(Agent<ArenaProgram>),
}

impl Brain {
    /// The unit's tree, which is interpreted if there is a program.
    pub fn new(unit: &Unit, program: Option<&ArenaProgram>) -> Result<Brain> {
        Ok(match (program, unit.team == RED, unit.role == Role::Base) {
            (None, true, false) => Brain::Red(Box::default()),
            (None, false, false) => Brain::Blue(Box::default()),
            (None, true, true) => Brain::RedSpawner(RedSpawner::new()),
            (None, false, true) => Brain::BlueSpawner(BlueSpawner::new()),
            (Some(program), ..) => Brain::Interpreted(program.instantiate(&tree_name(unit))?),
        })
    }

    /// Goes on from a snapshot of the tree that `old` outlines, which may have been edited since.
    pub fn resume(self, old: &Outline, snapshot: &Value, turn: &mut Turn<'_>) -> Result<(Brain, Report)> {
        fn wrap<T>(variant: fn(T) -> Brain, (tree, report): (T, Report)) -> (Brain, Report) {
            (variant(tree), report)
        }
        Ok(match self {
            Brain::Red(tree) => wrap(|tree| Brain::Red(Box::new(tree)), migrate(*tree, old, snapshot, turn)?),
            Brain::Blue(tree) => {
                wrap(|tree| Brain::Blue(Box::new(tree)), migrate(*tree, old, snapshot, turn)?)
            }
            Brain::RedSpawner(tree) => wrap(Brain::RedSpawner, migrate(tree, old, snapshot, turn)?),
            Brain::BlueSpawner(tree) => wrap(Brain::BlueSpawner, migrate(tree, old, snapshot, turn)?),
            Brain::Interpreted(tree) => wrap(Brain::Interpreted, migrate(tree, old, snapshot, turn)?),
        })
    }

    pub fn outline(&self) -> Outline {
        match self {
            Brain::Red(tree) => tree.outline(),
            Brain::Blue(tree) => tree.outline(),
            Brain::RedSpawner(tree) => tree.outline(),
            Brain::BlueSpawner(tree) => tree.outline(),
            Brain::Interpreted(tree) => tree.outline(),
        }
    }

    pub fn tree<'w>(&mut self) -> &mut dyn Tree<Turn<'w>> {
        match self {
            Brain::Red(tree) => &mut **tree,
            Brain::Blue(tree) => &mut **tree,
            Brain::RedSpawner(tree) => tree,
            Brain::BlueSpawner(tree) => tree,
            Brain::Interpreted(tree) => tree,
        }
    }

    /// What it is doing: the first `#[name]` on the way from the root to a running leaf.
    pub fn activity(&mut self) -> Option<&str> {
        Running::of(self.tree()).next()?.path().find_map(|node| node.label())
    }
}

pub fn tree_name(unit: &Unit) -> String {
    format!("{}::{}", unit.team_name(), if unit.role == Role::Base { "spawner" } else { "main" })
}
