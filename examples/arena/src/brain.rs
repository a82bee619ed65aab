//! A unit's tree, on either engine.

use crate::Result;
use crate::leaves::Turn;
use crate::trees::{ArenaProgram, BlueMain, BlueSpawner, RedMain, RedSpawner};
use crate::world::{RED, Role, Unit};
use bracetree::dynamic::Agent;
use bracetree::snapshot::{Restore, restore};
use bracetree::{Running, Tree};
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
    /// The unit's tree: interpreted if there is a program, and in mid-run if there is a snapshot.
    pub fn new(unit: &Unit, program: Option<&ArenaProgram>, snapshot: Option<&Value>) -> Result<Brain> {
        let (is_red, is_base) = (unit.team == RED, unit.role == Role::Base);
        Ok(match (program, is_red, is_base) {
            (None, true, false) => Brain::Red(resume(RedMain::new(), snapshot)?.into()),
            (None, false, false) => Brain::Blue(resume(BlueMain::new(), snapshot)?.into()),
            (None, true, true) => Brain::RedSpawner(resume(RedSpawner::new(), snapshot)?),
            (None, false, true) => Brain::BlueSpawner(resume(BlueSpawner::new(), snapshot)?),
            (Some(program), ..) => {
                let name = format!("{}::{}", unit.team_name(), if is_base { "spawner" } else { "main" });
                Brain::Interpreted(resume(program.instantiate(&name)?, snapshot)?)
            }
        })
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

fn resume<T: Restore>(tree: T, snapshot: Option<&Value>) -> Result<T> {
    Ok(match snapshot {
        Some(snapshot) => restore(tree, snapshot)?,
        None => tree,
    })
}
