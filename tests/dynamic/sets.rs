//! A macro call that composes the node sets of other modules, on both engines.

use bracetree::{Status, Tree};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot(u8);

mod ai {
    pub mod legs {
        use crate::sets::Spot;

        const HOME: Spot = Spot(0);
        pub type Goal = u8;

        fn is_rested() -> bool {
            true
        }

        bracetree::behavior_tree! {
            pub trait Legs;
            include "./sets/legs.btc";
            pub tree rest = do { is_rested() }
        }
    }

    /// Has a node, an enum and a state with the names of those in `legs`.
    pub mod wings {
        use crate::sets::Spot;

        pub type Goal = bool;

        bracetree::behavior_tree! {
            pub trait Wings;
            enum Pace { Glide }
            node Go { in to: Spot, in pace: Pace, state: Goal } -> ()
        }
    }

    pub mod scout {
        bracetree::behavior_tree! {
            pub trait Scout;
            use trait super::legs::Legs;
            node Look { out at: Spot } -> bool
        }
    }
}

/// Imports nothing, and has `Legs` only through `Scout`.
mod bird {
    bracetree::behavior_tree! {
        #[dynamic(hot_reload)]
        pub trait Bird;
        use trait crate::sets::ai::scout::Scout;
        use trait super::ai::wings::Wings;
        node Sing { in at: Spot, in others?: Vec<Spot> } -> ()
        include "./sets/bird.btc";

        pub tree compiled(in nest: Spot) = Sequence {
            Look (at -> seen)
            Legs::Go (to <- seen)
            Wings::Go (to <- nest, pace <- Wings::Pace::Glide)
            Legs::Go (to <- HOME, pace <- Legs::Pace::Fast)
            Sing (at <- HOME)
            rest
        }
    }
}

mod walker {
    use super::Spot;

    bracetree::behavior_tree! {
        use trait super::ai::legs::Legs;
        tree main(in to: Spot) = Go (to) && go_home
    }
}

#[derive(Default)]
struct World(Vec<String>);

impl ai::legs::Legs for World {
    fn go(&mut self, p: ai::legs::GoPorts) -> Status {
        *p.state += 1;
        if *p.state < 2 {
            return Status::Running;
        }
        self.0.push(format!("walk {} {:?}", p.to.0, p.pace));
        Status::Success
    }

    fn halt_go(&mut self, steps: &mut u8) {
        self.0.push(format!("halt after {steps}"));
    }
}

impl ai::wings::Wings for World {
    fn go(&mut self, p: ai::wings::GoPorts) {
        self.0.push(format!("fly {} {:?} {}", p.to.0, p.pace, p.state));
    }
}

impl ai::scout::Scout for World {
    fn look(&mut self, p: ai::scout::LookPorts) -> bool {
        p.at.set(Spot(3));
        true
    }
}

impl bird::Bird for World {
    fn sing(&mut self, p: bird::SingPorts) {
        self.0.push(format!("sing {} {:?}", p.at.0, p.others));
    }
}

fn story(tree: &mut dyn Tree<World>) -> Vec<String> {
    let mut world = World::default();
    let results = [(); 4].map(|()| tree.tick(&mut world));
    assert_eq!(results, [Status::Running, Status::Running, Status::Success, Status::Running]);
    tree.halt(&mut world);
    world.0
}

const STORY: [&str; 5] = ["walk 3 Slow", "fly 9 Glide false", "walk 0 Fast", "sing 0 None", "halt after 1"];

#[test]
fn compiled_hot_and_loaded_trees_use_the_same_sets() {
    let (mut compiled, mut hot) = (bird::Compiled::new(), bird::Journey::new());
    (compiled.blackboard.nest, hot.blackboard.nest) = (Some(Spot(9)), Some(Spot(9)));
    let program = bird::BirdProgram::parse(include_str!("sets/bird.btc")).unwrap();
    let mut loaded = program.instantiate("journey").unwrap();
    loaded.set("nest", Spot(9)).unwrap();
    assert_eq!([story(&mut compiled), story(&mut hot), story(&mut loaded)], [STORY; 3]);
    assert_eq!(program.trees().collect::<Vec<_>>(), ["journey"]);
}

#[test]
fn a_lone_line_makes_no_trait_of_its_own() {
    let mut tree = walker::Main::new();
    tree.blackboard.to = Some(Spot(5));
    assert_eq!(story(&mut tree), ["walk 5 Slow", "walk 0 Fast", "halt after 1"]);
}

#[test]
fn a_loaded_file_may_repeat_a_sets_node_but_not_reach_its_rust() {
    let error = |text| bird::BirdProgram::parse(text).err().map(|error| error.to_string());
    assert_eq!(error("node Look { out at: Spot } -> bool  tree main = Look"), None);
    assert!(error("tree main = rest").unwrap().contains("a `do` leaf is Rust"));
    assert!(error("tree main = Go").unwrap().contains("write `Legs::Go` or `Wings::Go`"));
}

#[cfg(feature = "testing")]
#[test]
fn the_test_kit_scripts_the_nodes_of_every_set() {
    let (mut tree, mut world) = (bird::Compiled::new(), bird::ScriptedBird::new());
    tree.blackboard.nest = Some(Spot(9));
    world.script("Legs::Go", "SR").on.look(|p| p.at.set(Spot(3)));
    world.on.wings_go(|p| assert_eq!(*p.to, Spot(9)));
    assert_eq!(tree.tick(&mut world), Status::Running);
    assert_eq!(world.take_log(), ["Look S", "Legs::Go S", "Wings::Go S", "Legs::Go R"]);
}
