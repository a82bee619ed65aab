//! Random edits in mid-run, by `update` and by `migrate`. The world itself checks that a leaf is resumed or halted
//! only while it runs.

use crate::play::step;
use crate::{CASES, Subject, mutation, uncompiled};
use bracetree::dynamic::Agent;
use bracetree::edit::{Loss, Reason, Report};
use bracetree::snapshot::{Migrate, migrate, restore};
use bracetree::{Inspect, Outline};
use bracetree_generated_tests::{NodesProgram, World};

type Interpreted = Agent<NodesProgram>;
/// Migrates a snapshot to one compiled tree.
type Compiled = fn(&Outline, &[u8], &mut World) -> (Box<dyn Subject>, Report);

fn migrated<T: Subject + Migrate<World> + Default + 'static>(
    old: &Outline,
    bytes: &[u8],
    world: &mut World,
) -> (Box<dyn Subject>, Report) {
    let (tree, report) =
        migrate(T::default(), old, &mut postcard::Deserializer::from_bytes(bytes), world).unwrap();
    (Box::new(tree), report)
}

/// Only some of the cases, since each takes time to build.
const COMPILED: [(usize, Compiled); 6] = [
    (5, migrated::<crate::T5Main>),
    (6, migrated::<crate::T6Main>),
    (7, migrated::<crate::T7Main>),
    (8, migrated::<crate::T8Main>),
    (9, migrated::<crate::T9Main>),
    (10, migrated::<crate::T10Main>),
];

/// Forgets which wind-downs have had their step, since an edit gives one only if it halts.
fn settle(world: &mut World) -> Vec<String> {
    world.stopping.values_mut().for_each(|has_stepped| *has_stepped = false);
    std::mem::take(&mut world.log)
}

fn play(tree: &mut dyn Subject, world: &mut World) {
    let steps = world.draw(6);
    (0..=steps).for_each(|_| drop(step(tree, world, false)));
}

/// Runs on and then stops. Each run must then have ended or been halted, but for the wind-downs reported lost.
fn finish(mut tree: Box<dyn Subject>, mut world: World, report: &Report) -> Result<(), String> {
    for _ in 0..4 {
        world.pass_time();
        tree.tick(&mut world);
        settle(&mut world);
    }
    // A cleanup may run for ever.
    let is_quiet =
        (0..60).any(|_| !(tree.stop(&mut world).is_running(), settle(&mut world), world.pass_time()).0);
    let cut_short = report.lost().iter().filter(|lost| lost.kind() == Loss::WindDown).count();
    let is_right = !is_quiet || world.running.is_empty() && world.stopping.len() == cut_short;
    is_right.then_some(()).ok_or(format!("{:?} still run, and {:?} stop", world.running, world.stopping))
}

/// Updates an agent, and holds that to a migration of its snapshot on the interpreter and, if given, on a compiled tree.
fn edit(
    agent: &mut Interpreted,
    world: &mut World,
    new: &NodesProgram,
    compiled: Option<Compiled>,
) -> Result<Report, String> {
    let ensure = |holds: bool, rule: &str| holds.then_some(()).ok_or(rule.to_owned());
    let fresh = || new.instantiate("main").unwrap();
    let (bytes, outline, before) = (agent.postcard(), agent.outline(), world.clone());
    let (mut elsewhere, from) = (before.clone(), &mut postcard::Deserializer::from_bytes(&bytes));
    let (migrated, migration) =
        migrate(fresh(), &outline, from, &mut elsewhere).map_err(|error| error.to_string())?;
    let (halts, saved) =
        (settle(&mut elsewhere), postcard::to_allocvec(&migrated).map_err(|_| "it cannot be saved")?);
    let restored = restore(fresh(), &mut postcard::Deserializer::from_bytes(&saved))
        .map_err(|error| format!("{error}\n{}", migrated.json()))?;
    ensure(restored.postcard() == saved, "a migrated tree is in a state that it can be restored to")?;
    if let Some(migrated) = compiled {
        let mut world = before.clone();
        let (compiled, report) = migrated(&outline, &bytes, &mut world);
        ensure(
            (&report, settle(&mut world), compiled.postcard()) == (&migration, halts.clone(), saved.clone()),
            "both engines migrate alike",
        )?;
        finish(compiled, world, &report)?;
    }

    let report = agent.update(new, world).unwrap();
    let calls = settle(world);
    let detail = format!(
        "update:\n{report}\n{calls:?}\n{}\nmigrate:\n{migration}\n{halts:?}\n{}",
        agent.json(),
        migrated.json()
    );
    ensure(report.halted() == migration.halted(), &detail)?;
    // After a stop of the whole tree the one runs the old cleanups, and the other the new.
    let is_slow = |name| ["Slow", "Helm", "Finally", "TryCatch"].contains(&name);
    if report.halted().iter().all(|halted| !is_slow(halted.name()) && halted.reason() != Reason::Stop) {
        ensure((&report, calls, agent.postcard()) == (&migration, halts, saved), &detail)?;
    }
    finish(Box::new(migrated), elsewhere, &migration).and(finish(agent.copy(), world.clone(), &report))?;
    Ok(report)
}

/// Says where it was, also if the world or an engine panics.
fn checked(
    agent: &mut Interpreted,
    world: &mut World,
    new: &NodesProgram,
    compiled: Option<Compiled>,
    texts: [&str; 2],
) -> Report {
    let before = agent.json();
    let outcome =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| edit(agent, world, new, compiled)));
    let [old, new] = texts;
    outcome
        .unwrap_or(Err("it panicked".into()))
        .unwrap_or_else(|fault| panic!("{fault}\nfrom {before} of\n{old}\nto\n{new}"))
}

/// Edits a running tree and undoes that, a few times. Gives how many edits halted a node, and how many spared a run.
fn back_and_forth(text: &str, compiled: Option<Compiled>, seed: u64) -> [usize; 2] {
    let (edited, program) = mutation::any(text, &mut fastrand::Rng::with_seed(seed));
    let (original, mut counts) = (NodesProgram::parse(text).unwrap(), [0; 2]);
    let (mut agent, mut world) = (original.instantiate("main").unwrap(), World::new(seed));
    let unedited = agent.description().revision();
    for turn in 0..6 {
        // Some edits follow each other with no tick between.
        if turn % 3 != 2 {
            play(&mut agent, &mut world);
        }
        let before = agent.description().revision();
        let report = match before == unedited {
            true => checked(&mut agent, &mut world, &program, None, [text, &edited]),
            false => checked(&mut agent, &mut world, &original, compiled, [&edited, text]),
        };
        counts[0] += usize::from(!report.halted().is_empty());
        counts[1] += usize::from(report.halted().is_empty() && agent.running().count() > 0);
        // It waits for a stop.
        if agent.description().revision() == before {
            break;
        }
    }
    counts
}

/// `EDITS=5000` tries that many in place of the usual few.
#[test]
fn leave_a_possible_state_and_end_each_run_once_and_update_and_migrate_agree() {
    let edits: u64 = std::env::var("EDITS").map_or(120, |edits| edits.parse().unwrap());
    let run = |seed: u64| match COMPILED.get(seed as usize % (4 * COMPILED.len())) {
        Some(&(case, compiled)) => back_and_forth(CASES[case].text, Some(compiled), seed),
        None => back_and_forth(&uncompiled(seed), None, seed),
    };
    let outcomes: Vec<_> =
        (0..edits).map(|seed| std::panic::catch_unwind(|| run(seed)).map_err(|_| seed)).collect();
    let failed: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.err()).collect();
    assert!(failed.is_empty(), "the seeds {failed:?} fail");
    let [halting, sparing] = outcomes.into_iter().flatten().fold([0; 2], |[a, b], [c, d]| [a + c, b + d]);
    assert!(halting.min(sparing) as u64 > edits / 4, "{halting} edits halt, and {sparing} spare a run");
}

#[test]
fn that_change_no_node_or_only_tune_it_interrupt_nothing() {
    for (seed, case) in (0..).zip(CASES).skip(4) {
        let (mut agent, mut compiled, mut world) = (case.interpreted(), (case.compiled)(), World::new(seed));
        play(&mut *compiled, &mut world.clone());
        play(&mut agent, &mut world);
        // The compiled tree is in a namespace, which changes the last line's checksum too.
        let [first, second] =
            [compiled.outline(), agent.outline()].map(|it| it.to_string().replace(&format!("t{seed}::"), ""));
        assert!(first.lines().rev().skip(1).eq(second.lines().rev().skip(1)), "{first}\n{second}");

        let text = mutation::cosmetic(case.text);
        let report =
            checked(&mut agent, &mut world, &NodesProgram::parse(&text).unwrap(), None, [case.text, &text]);
        assert!(report.is_empty() && agent.postcard() == compiled.postcard(), "{report}\n{text}");

        let tuned = mutation::tuned(&text, &mut fastrand::Rng::with_seed(seed));
        let report =
            checked(&mut agent, &mut world, &NodesProgram::parse(&tuned).unwrap(), None, [&text, &tuned]);
        assert!(report.is_empty(), "{report}\n{text}\n{tuned}");
    }
}
