//! The world and its trees together: ticking, editing and saving.

use crate::Result;
use crate::brain::{Brain, tree_name};
use crate::changes::Changes;
use crate::leaves::Turn;
use crate::trees::{Arena, ArenaProgram};
use crate::world::{Role, Unit, World};
use bracetree::live::{Live, LiveAgent};
use bracetree::observe::Profile;
use bracetree::{Outline, Tree};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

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
        let brains = world.units.iter().map(|unit| Brain::new(unit, program));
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

    /// Moves the interpreted trees to an edited program. What the edit leaves alone goes on.
    pub fn update(&mut self, program: &ArenaProgram) -> Result<Changes> {
        let mut changes = Changes::default();
        for (id, brain) in self.brains.iter_mut().enumerate() {
            if let Brain::Interpreted(agent) = brain {
                let report = agent.update(program, &mut Turn { world: &mut self.world, id })?;
                changes.add(&self.world.units[id], &report);
            }
        }
        Ok(changes)
    }

    /// Covers all that decides the rest of the game, the trees' variables and timers too.
    pub fn checksum(&self) -> u32 {
        checksum(&self.state())
    }

    pub fn save(&self) -> String {
        // One outline serves all the units of a tree. Only one that stops for an edit can still have an older tree.
        let (state, mut outlines) = (self.state(), BTreeMap::new());
        for (id, brain) in self.brains.iter().enumerate() {
            outlines
                .entry(outline_key(&self.world.units[id], &state["trees"][id]))
                .or_insert_with(|| brain.outline());
        }
        json!({ "arena": SAVE_VERSION, "checksum": checksum(&state), "outlines": outlines, "state": state })
            .to_string()
    }

    /// Either engine resumes a game that either has saved, also once its trees have been edited.
    pub fn resume(text: &str, program: Option<&ArenaProgram>) -> Result<(Game, Changes)> {
        let save: Value = serde_json::from_str(text)?;
        let state = &save["state"];
        if save["arena"] != SAVE_VERSION {
            return Err(format!("it is not a saved arena of version {SAVE_VERSION}").into());
        }
        if save["checksum"] != checksum(state) {
            return Err("it does not match its checksum".into());
        }
        let mut outlines =
            Option::<BTreeMap<String, Outline>>::deserialize(&save["outlines"])?.unwrap_or_default();
        let (mut game, mut changes) =
            (Game::new(World::deserialize(&state["world"])?, program)?, Changes::default());
        for (id, brain) in std::mem::take(&mut game.brains).into_iter().enumerate() {
            let snapshot = &state["trees"][id];
            // A save with no outlines opens only in the trees that wrote it.
            let old = outlines
                .entry(outline_key(&game.world.units[id], snapshot))
                .or_insert_with(|| brain.outline());
            let (brain, report) = brain.resume(old, snapshot, &mut Turn { world: &mut game.world, id })?;
            changes.add(&game.world.units[id], &report);
            game.brains.push(brain);
        }
        Ok((game, changes))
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

fn outline_key(unit: &Unit, snapshot: &Value) -> String {
    format!("{} {}", tree_name(unit), snapshot["fingerprint"].as_str().unwrap_or_default())
}

fn checksum(state: &Value) -> u32 {
    crc32fast::hash(state.to_string().as_bytes())
}
