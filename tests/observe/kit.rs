use crate::SECOND;
use bracetree::{Clock, Random, Status, behavior_tree};
use std::time::Duration;

behavior_tree! {
    pub trait Robot;
    node See { out distance: u32 } -> bool
    node Drive { in distance: u32, in note?: dyn Debug, state: u32, memory: u32 }
    node Beep -> ()
    node Mine { in name: String = "mine", children: 1.. }
    // Named as methods of the kit are.
    node Advance
    node Script -> bool
    node Type -> bool

    tree main = Sequence { See (distance -> far)  Timeout (time <- 2s) { Drive (distance <- far) }  Beep }
    pub tree Controlled = Mine { Script  Advance }
    pub tree Shuffled = RandomSequence { Advance  Script  Type  Beep }
}

#[test]
fn scripts_go_round_and_the_clock_moves_when_told() {
    let (mut tree, mut world) = (Main::new(), ScriptedRobot::new());
    tree.blackboard.far = Some(3);
    world.script("See", "FS").script("Drive", "R");
    assert_eq!(world.run(&mut tree, 5, SECOND), "FRRFF");
    assert_eq!(world.take_log(), ["See F", "See S", "Drive R", "Drive R", "Drive halt", "See F"]);
    assert_eq!((world.ticks("Drive"), world.halts("Drive"), world.ticks("Beep")), (2, 1, 0));
    assert_eq!((world.now(), world.take_log().len()), (5 * SECOND, 0));
    assert_eq!(world.set_time(SECOND).advance(SECOND).now(), 2 * SECOND);
}

#[test]
fn a_hook_sets_outputs_and_may_decide() {
    let mut world = ScriptedRobot::new();
    world.on.see(|p| p.distance.set(3));
    world.script("Drive", "F").on.drive(|p| {
        *p.state += 1;
        if *p.state < p.distance { Status::Running } else { Status::Success }
    });
    assert_eq!(world.run(&mut Main::new(), 3, Duration::ZERO), "RRS");
}

#[test]
fn a_control_node_runs_its_children_unless_it_has_a_script() {
    let (mut tree, mut world) = (Controlled::new(), ScriptedRobot::new());
    world.script("Script", "SF").script("Advance", "R");
    assert_eq!(world.run(&mut tree, 2, SECOND), "RF");
    assert_eq!(world.take_log(), ["Script S", "Advance R", "Mine R", "Script F", "Advance halt", "Mine F"]);
    tree.tick(world.script("Mine", "F"));
    assert_eq!(world.take_log(), ["Mine F"]);
}

#[test]
fn a_seed_fixes_chance() {
    let order = |seed| {
        let mut world = ScriptedRobot::new();
        Shuffled::new().tick(world.seed(seed));
        world.take_log()
    };
    assert_eq!(order(7), order(7));
    assert_eq!((0..200).map(order).collect::<std::collections::HashSet<_>>().len(), 24);
    // SplitMix64's first number from seed 0 is e220a8397b1dcdaf.
    assert_eq!(ScriptedRobot::new().next_u32(), 0xe220_a839);
}

#[test]
#[should_panic = "no node `Drvie` is declared; the nodes are See, Drive, Beep"]
fn a_mistyped_node_is_refused() {
    ScriptedRobot::new().script("Drvie", "S");
}

#[test]
#[should_panic = "the script of `See` is \"SR\", but it must be one or more of the letters SF"]
fn a_result_that_a_node_cannot_give_is_refused() {
    ScriptedRobot::new().script("See", "SR");
}

#[test]
#[should_panic = "`See` is to give Running, which its declaration rules out"]
fn a_hook_cannot_make_a_condition_run() {
    let mut world = ScriptedRobot::new();
    world.on.see(|_| Status::Running);
    Main::new().tick(&mut world);
}

mod supertraits {
    use bracetree::{Status, behavior_tree};

    pub trait Body {
        fn hp(&self) -> u32;
    }

    behavior_tree! {
        pub trait Fighter: Body;
        node Flee
        tree main = Sequence { do |env| { env.hp() < 20 }  Flee }
    }

    behavior_tree! {
        /// Its scripted environment lacks `Body`, which is no error while nobody uses it.
        pub trait Bystander: Body;
        node Watch
    }

    impl Body for ScriptedFighter {
        fn hp(&self) -> u32 {
            5
        }
    }

    #[test]
    fn are_implemented_by_the_test() {
        let mut world = ScriptedFighter::new();
        assert_eq!(Main::new().tick(world.script("Flee", "R")), Status::Running);
    }
}
