//! The world and its trees together: ticking, reloading and saving.

use crate::Result;
use crate::brain::Brain;
use crate::leaves::Turn;
use crate::trees::{Arena, ArenaProgram};
use crate::world::{Role, World};
use bracetree::Tree;
use bracetree::live::{Live, LiveAgent};
use bracetree::observe::Profile;
use serde::Deserialize;
use serde_json::{Value, json};

const SAVE_VERSION: u32 = 1;

pub struct Game {
    pub world: World,
    /// One for each unit.
    pub brains: Vec<Brain>,
    /// One for each unit, if the live view is on.
    pub views: Vec<LiveAgent>,
    pub profile: Option<Profile>,
}

impl Game {
    /// Without a program the trees are the compiled ones.
    pub fn new(world: World, program: Option<&ArenaProgram>) -> Result<Game> {
        Game::with_snapshots(world, program, &Value::Null)
    }

    fn with_snapshots(world: World, program: Option<&ArenaProgram>, snapshots: &Value) -> Result<Game> {
        let units = world.units.iter().enumerate();
        let brains = units.map(|(id, unit)| Brain::new(unit, program, snapshots.get(id)));
        Ok(Game { brains: brains.collect::<Result<_>>()?, world, views: Vec::new(), profile: None })
    }

    /// Lists every unit in the live view.
    pub fn show_in(&mut self, live: &Live) {
        let names = self.world.units.iter().enumerate().map(|(id, unit)| match unit.role {
            Role::Base => format!("{} base", unit.team_name()),
            _ => format!("{} {}", unit.team_name(), id / 2),
        });
        self.views = names.map(|name| live.agent(name)).collect();
    }

    pub fn tick(&mut self) {
        self.world.advance();
        for (id, brain) in self.brains.iter_mut().enumerate() {
            let turn = &mut Turn { world: &mut self.world, id };
            match self.views.get_mut(id) {
                Some(view) => take_turn(&mut view.on(brain.tree()), turn, &mut self.profile),
                None => take_turn(brain.tree(), turn, &mut self.profile),
            }
        }
    }

    /// Moves the interpreted trees to an edited program.
    pub fn reload(&mut self, program: &ArenaProgram) -> Result<()> {
        for (id, brain) in self.brains.iter_mut().enumerate() {
            if let Brain::Interpreted(agent) = brain {
                agent.reload(program, &mut Turn { world: &mut self.world, id })?;
            }
        }
        Ok(())
    }

    /// Covers all that decides the rest of the game, the trees' variables and timers too.
    pub fn checksum(&self) -> u32 {
        checksum(&self.state())
    }

    pub fn save(&self) -> String {
        let state = self.state();
        json!({ "arena": SAVE_VERSION, "checksum": checksum(&state), "state": state }).to_string()
    }

    /// Either engine resumes a game that either has saved.
    pub fn resume(text: &str, program: Option<&ArenaProgram>) -> Result<Game> {
        let save: Value = serde_json::from_str(text)?;
        let state = &save["state"];
        if save["arena"] != SAVE_VERSION {
            return Err(format!("it is not a saved arena of version {SAVE_VERSION}").into());
        }
        if save["checksum"] != checksum(state) {
            return Err("it does not match its checksum".into());
        }
        Game::with_snapshots(World::deserialize(&state["world"])?, program, &state["trees"])
    }

    fn state(&self) -> Value {
        json!({ "world": self.world, "trees": self.brains })
    }
}

fn take_turn<'w>(tree: &mut dyn Tree<Turn<'w>>, turn: &mut Turn<'w>, profile: &mut Option<Profile>) {
    if !turn.me().alive {
        return;
    }
    if turn.me().hp <= 0 {
        // This halts its running leaves, and leaves a new tree for the recruit who takes its place.
        tree.reset(turn);
        turn.world.remove(turn.id);
    } else if let Some(profile) = profile {
        tree.tick_with(turn, profile);
    } else {
        tree.tick(turn);
    }
}

fn checksum(state: &Value) -> u32 {
    crc32fast::hash(state.to_string().as_bytes())
}
