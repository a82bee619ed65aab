//! Deciding one claim, by following more of the tree until the answer is real.
//!
//! A search that follows little allows more runs than the tree has. If none breaks the rule, the rule holds. If one
//! does, a second search tries to take the same turns with everything followed. Where that gets stuck shows what to
//! follow next.

use crate::budget::Budget;
use crate::claims::Claims;
use crate::machine::Setting;
use crate::machine::log::{Entry, Guess, Log};
use crate::precision::{Detail, Precision};
use crate::search::{Exhausted, Search, replay};
use crate::world::World;
use bracetree_compiler::ir::Life;

/// After so many rounds, all that a false run depends on is followed at once.
const CAREFUL_ROUNDS: usize = 16;
/// The steps for each turn of a guide, after which its run counts as false.
const GUIDED_STEPS: u64 = 200;

/// A run that breaks a claim.
pub struct Breach<'m> {
    pub log: Log<'m>,
    pub repeats_from: Option<usize>,
}

pub fn prove<'m>(
    world: &World<'m>,
    claims: &Claims<'m>,
    budget: &mut Budget<'_>,
) -> Result<Option<Breach<'m>>, Exhausted> {
    let mut precision = Precision::least(world, claims);
    let found = refine(world, claims, &mut precision, true, budget)?;
    let jumps = |entry: &Entry<'_>| matches!(entry, Entry::Guess(_, Guess::ClockJump));
    if found.as_ref().is_some_and(|breach| breach.log.entries.iter().any(jumps)) {
        // A longer run on an ordinary clock is the better one to show.
        return Ok(refine(world, claims, &mut precision, false, budget).ok().flatten().or(found));
    }
    Ok(found)
}

fn refine<'m>(
    world: &World<'m>,
    claims: &Claims<'m>,
    precision: &mut Precision,
    clock_jumps: bool,
    budget: &mut Budget<'_>,
) -> Result<Option<Breach<'m>>, Exhausted> {
    let full = Precision::full(world);
    for round in 0.. {
        budget.spent += world.nodes.len() as u64;
        let setting = Setting { world, claims, precision, clock_jumps, guide: None };
        let Some(path) = Search::new(setting).run(budget)? else { break };
        let (log, repeats_from) = replay(setting, &path);
        let skimmed = || log.skimmed.iter().map(|&(_, detail)| detail);
        // A sketch takes other turns than its node, and a guide cannot show that a run repeats.
        let mut missing: Vec<_> = skimmed()
            .filter(|detail| repeats_from.is_some() || matches!(detail, Detail::Control(_)))
            .collect();
        if missing.is_empty() {
            match follow(Setting { precision: &full, guide: Some(&log.turns), ..setting }, budget) {
                Ok(log) => return Ok(Some(Breach { log, repeats_from })),
                Err(_) if log.skimmed.is_empty() => return Ok(Some(Breach { log, repeats_from })),
                Err(_) if round >= CAREFUL_ROUNDS => missing.extend(skimmed()),
                Err(stuck) => missing = blame(world, &log, stuck),
            }
        }
        precision.add(world, claims, missing);
    }
    Ok(None)
}

/// The run that keeps to a guide, or else the turn that none could take.
fn follow<'m>(setting: Setting<'_, 'm>, budget: &mut Budget<'_>) -> Result<Log<'m>, usize> {
    let allowed = GUIDED_STEPS * (50 + setting.guide.map_or(0, <[u64]>::len) as u64);
    let (mut search, whole) = (Search::new(setting), budget.steps);
    budget.steps = whole.min(budget.spent + allowed);
    let found = search.run(budget);
    budget.steps = whole;
    found.ok().flatten().map(|path| replay(setting, &path).0).ok_or(search.furthest)
}

/// What the last turn up to the one that was false depended on. It is never empty if the run depended on anything.
fn blame(world: &World<'_>, log: &Log<'_>, stuck: usize) -> Vec<Detail> {
    let turns = || log.skimmed.iter().map(|&(turn, _)| turn);
    let last = turns().rfind(|&turn| turn <= stuck).or(turns().next());
    let is_count =
        |detail| matches!(detail, Detail::Register(id) if world.unit().registers[id].life == Life::Run);
    // Counts last only while their nodes run, so they are cheap, and seldom is only one of them wrong.
    let all_counts = log.skimmed.iter().any(|&(turn, detail)| Some(turn) == last && is_count(detail));
    let blamed =
        log.skimmed.iter().filter(|&&(turn, detail)| Some(turn) == last || all_counts && is_count(detail));
    blamed.map(|&(_, detail)| detail).collect()
}
