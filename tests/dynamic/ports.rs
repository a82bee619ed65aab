//! Every way that a value gets from loaded text to a node's method, and back.

use crate::fixture::{Pair, Spot, World, calls, load};
use bracetree::Status;

#[test]
fn outputs_reach_inputs_and_a_displaced_leaf_is_halted() {
    let mut agent = load(
        "tree main = ReactiveFallback { Sequence { See (at -> foe) Walk (to <- foe, speed <- 2) } Patrol }",
    );
    let mut world = World::default();
    assert_eq!((agent.tick(&mut world), world.calls().as_str()), (Status::Running, "patrol"));
    world.enemy = Some(Spot(4));
    assert_eq!(
        (agent.tick(&mut world), world.calls().as_str()),
        (Status::Running, "walk to 4 at 2 step 1; halt patrol")
    );
    assert_eq!(agent.running().to_string(), "ReactiveFallback > Sequence > Walk");
    assert_eq!((agent.tick(&mut world), world.calls().as_str()), (Status::Success, "walk to 4 at 2 step 2"));
}

#[test]
fn defaults_literals_and_constants_arrive() {
    let text = r#"tree main = Sequence {
        Say  Say (text <- TITLE)  Shift  Shift (gear <- "backward", pause <- 1s + 5ms)  Shift (gear <- START)
        Aliases (id <- FIRST, array <- [1.0, 2.5])  Walk (to <- HOME)
    }"#;
    let expected = "a \"word\"; sir; Forward None; Backward Some(1.005s); Backward None; \
        1 None None Some([1.0, 2.5]); walk to 7 at 1 step 1";
    assert_eq!(calls(text, 1), [expected]);
}

#[test]
fn aliases_of_one_type_work_side_by_side() {
    let mut agent = load("tree main(in id, in place, in pair, in array) = Aliases (id, place, pair, array)");
    agent.set("id", 5_u32).unwrap();
    agent.set("place", Spot(3)).unwrap();
    agent.set::<Pair>("pair", [0.5; 2]).unwrap();
    agent.set("array", [1.5; 2]).unwrap();
    let mut world = World::default();
    agent.tick(&mut world);
    assert_eq!(world.calls(), "5 Some(Spot(3)) Some([0.5, 0.5]) Some([1.5, 1.5])");
}

#[test]
fn a_loaded_text_may_have_enums_and_arrays_of_its_own() {
    let text = "enum Mood { Calm, Angry }
        tree main = Sequence {
            var moods = [Mood::Calm, Mood::Angry]  var big = 1u128 * 3  var mood = Mood::Angry
            Say (value <- moods)  Say (value <- big)
            match mood { Mood::Calm => Patrol, Mood::Angry => Say (value <- mood > Mood::Calm) }
        }";
    assert_eq!(calls(text, 1), ["[Calm, Angry]; 3; true"]);
}

#[test]
fn for_takes_literal_constant_and_variable_lists() {
    let gears =
        "tree main = for gear in [Gear::Backward, Gear::Forward] { Shift (gear) gear == Gear::Backward }";
    assert_eq!(calls(gears, 2), ["Backward None", "Forward None"]);
    let pairs = "tree main = for array in [[1.0, 2.0], [3.0, 4.0]] { Aliases (id <- FIRST, array) }";
    assert_eq!(calls(pairs, 2), ["1 None None Some([1.0, 2.0])", "1 None None Some([3.0, 4.0])"]);
    assert_eq!(calls("tree main = for at in ROUTE { Say (value <- at) }", 2), ["Spot(1)", "Spot(2)"]);
}

#[test]
fn an_inout_is_put_back_and_may_feed_its_own_nodes_input() {
    let mut agent = load(
        "tree main(inout path) = Sequence { var n = 1  Push (step <- n * 2, count <-> n, path <-> path) }",
    );
    agent.tick(&mut World::default());
    assert_eq!(agent.get::<i32>("n").unwrap(), Some(&3));
    agent.set("path", vec![Spot(0)]).unwrap();
    agent.tick(&mut World::default());
    assert_eq!(agent.get("path").unwrap(), Some(&vec![Spot(0), Spot(3)]));
}

#[test]
fn an_unset_input_does_not_lose_an_inout() {
    let mut agent = load("tree main(in step, inout count) = Push (step, count)");
    agent.set("count", 4).unwrap();
    assert_eq!(agent.tick(&mut World::default()), Status::Failure);
    assert_eq!(agent.get::<i32>("count").unwrap(), Some(&4));
}

#[test]
fn values_need_be_neither_clone_nor_debug() {
    assert_eq!(calls("tree main = Sequence { Forge (key) Unlock (key) }", 1), ["unlock 9"]);
}

#[test]
fn a_node_may_have_many_ports() {
    let text = "tree main = Sequence { Sum (a <- 1, b <- 2, c <- 3, d <- 4, e <- 5, f <- 6, g <- 3 + 4, sum) Say (value <- sum) }";
    assert_eq!(calls(text, 1), ["28"]);
}

#[test]
fn state_ends_with_a_run_and_memory_with_a_reset() {
    let (mut agent, mut world) = (load("tree main = Rest"), World::default());
    agent.tick(&mut world);
    agent.tick(&mut world);
    agent.halt(&mut world);
    agent.tick(&mut world);
    agent.reset(&mut world);
    agent.tick(&mut world);
    assert_eq!(
        world.calls(),
        "rest 1 of 1; rest 2 of 2; halt rest 2 of 2; rest 1 of 3; halt rest 1 of 3; rest 1 of 1"
    );
}

#[test]
fn a_node_that_displaces_another_has_a_state_of_its_own() {
    let mut agent = load("tree main = ReactiveFallback { Sequence { See (at) Walk (to <- at) } Rest }");
    let mut world = World::default();
    agent.tick(&mut world);
    agent.tick(&mut world);
    world.enemy = Some(Spot(1));
    agent.tick(&mut world);
    agent.halt(&mut world);
    assert_eq!(
        world.calls(),
        "rest 1 of 1; rest 2 of 2; walk to 1 at 1 step 1; halt rest 2 of 2; halt walk after 1"
    );
}

#[test]
fn a_control_node_keeps_its_inputs_while_its_children_write_them() {
    let text = r#"tree main = Sequence {
        var label = "old"
        Twice (label, about <- label, rounds) { Sequence { label = "new"  Patrol } }
        Say (value <- rounds)
    }"#;
    assert_eq!(calls(text, 2), ["patrol; old Some(\"old\")", "patrol; new Some(\"new\"); halt patrol; 2"]);
}
