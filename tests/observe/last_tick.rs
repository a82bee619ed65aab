use crate::SECOND;
use bracetree::observe::LastTick;
use bracetree::{Cause, Event, Status, behavior_tree};

#[derive(Debug)]
pub struct Spot(#[allow(dead_code)] i32);

behavior_tree! {
    pub trait Guard;
    node SeeEnemy { out at: Spot } -> bool
    node Walk { in to: Spot }
    node Shoot -> ()
    node Patrol

    tree main = ReactiveFallback {
        Sequence { SeeEnemy (at -> enemy)  Walk (to <- enemy)  Repeat (n <- 2) { Shoot } }
        #[name = "two\nlines"] Patrol
    }
    pub tree Loop = Timeout (time <- 2s) { Repeat (n <- -1) { Patrol } }
    pub tree Tidy = TryCatch (catch_on_halt <- true) { Patrol Shoot }
}

#[test]
fn shows_results_writes_and_halts() {
    let (mut tree, mut world, mut last) = (Main::new(), ScriptedGuard::new(), LastTick::new());
    assert_eq!(last.to_string(), "(no tick yet)");
    world.script("SeeEnemy", "FS").script("Walk", "R").script("Patrol", "R");
    world.on.see_enemy(|p| p.at.set(Spot(4)));
    tree.tick_with(&mut world, &mut last);
    tree.tick_with(&mut world, &mut last);
    let expected = r#"Running  ReactiveFallback
Running  ├─ Sequence
Success  │  ├─ SeeEnemy (at -> enemy)  [enemy = Spot(4)]
Running  │  ├─ Walk (to <- enemy)
         │  └─ Repeat (n <- 2) …
halted   └─ Patrol "two\nlines""#;
    assert_eq!(last.to_string(), expected);
    let whole = format!("{last:#}");
    assert!(whole.contains("│     └─ Shoot  at tests") && whole.contains("last_tick.rs:16:82"), "{whole}");

    let visits = last.visits();
    let order: Vec<_> = visits.iter().map(|visit| (visit.node().title(), visit.status())).collect();
    let [running, success] = [Some(Status::Running), Some(Status::Success)];
    let expected = [
        ("ReactiveFallback", running),
        ("Sequence", running),
        ("SeeEnemy", success),
        ("Walk", running),
        ("Patrol", None),
    ];
    assert_eq!(order, expected);
    assert!(visits[4].was_halted() && !visits[3].was_halted());
    assert_eq!(last.status(), running);
}

#[test]
fn shows_a_node_that_was_ticked_twice_and_a_cause() {
    let (mut tree, mut world, mut last) = (Loop::new(), ScriptedGuard::new(), LastTick::new());
    world.script("Patrol", "RS");
    tree.tick(&mut world);
    tree.tick_with(&mut world, &mut last);
    assert!(last.to_string().ends_with("Running     └─ Patrol  [Success, then Running]"), "{last}");
    tree.tick_with(world.advance(2 * SECOND), &mut last);
    assert!(
        last.to_string().starts_with("Failure  Timeout (time <- 2s)  [its time ran out]\nhalted "),
        "{last}"
    );
    assert_eq!(last.visits()[0].cause(), Some(Cause::Timeout));
}

#[test]
fn a_halt_is_a_record_of_its_own_even_if_it_ticks_a_node() {
    let (mut tree, mut world, mut last) = (Tidy::new(), ScriptedGuard::new(), LastTick::new());
    tree.tick_with(world.script("Patrol", "R"), &mut last);
    tree.halt_with(&mut world, &mut last);
    let expected = "halted   TryCatch (catch_on_halt <- true)\nhalted   ├─ Patrol\nSuccess  └─ Shoot";
    assert_eq!((last.to_string().as_str(), last.status()), (expected, None));
    tree.tick_with(&mut world, &mut last);
    assert!(last.events().all(|event| !matches!(event, Event::Halt(_))));
}

#[test]
fn follows_another_tree() {
    let (mut world, mut last) = (ScriptedGuard::new(), LastTick::new());
    Main::new().tick_with(&mut world, &mut last);
    Tidy::new().tick_with(&mut world, &mut last);
    assert_eq!(
        last.to_string(),
        "Success  TryCatch (catch_on_halt <- true)\nSuccess  ├─ Patrol\n         └─ Shoot"
    );
}
