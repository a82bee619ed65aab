//! The workloads under `behavior_tree!`.

use crate::contest::{Contender, crowd, poll, solo};
use crate::world::{self, Status, World};
use std::hint::black_box;

pub fn contenders() -> Vec<Contender> {
    let entry = |workload, start| Contender { workload, engine: "macro", start };
    vec![
        entry("agent", |_| solo(agent::Main::new(), agent::Main::tick)),
        Contender { engine: "macro, poll", ..entry("agent", |_| solo(agent::Main::new(), poll)) },
        entry("deep", |_| solo(deep::Depth16::new(), deep::Depth16::tick)),
        entry("depth4", |_| solo(deep::Depth4::new(), deep::Depth4::tick)),
        entry("depth64", |_| solo(deep::Depth64::new(), deep::Depth64::tick)),
        entry("wide", |_| {
            let mut tree = wide::Main::new();
            tree.blackboard.key = black_box(63);
            solo(tree, wide::Main::tick)
        }),
        entry("crowd", |agents| crowd(agents, agent::Main::new, agent::Main::tick)),
    ]
}

pub mod agent {
    use super::{Status, World, world};

    bracetree::behavior_tree! {
        pub trait Agent;
        include "./agent_nodes.btc";
        include "./agent.btc";
    }

    impl Agent for World {
        fn has_target(&mut self) -> bool {
            world::has_target(self).is_success()
        }
        fn find_enemy(&mut self, p: FindEnemyPorts) {
            let mut pos = [0.0; 2];
            world::find_enemy(self, &mut pos);
            p.pos.set(pos);
        }
        fn is_target_visible(&mut self, p: IsTargetVisiblePorts) -> bool {
            world::is_target_visible(self, p.target).is_success()
        }
        fn face_to_target(&mut self, p: FaceToTargetPorts) {
            world::face_to_target(self, p.target);
        }
        fn shoot(&mut self) {
            world::shoot(self);
        }
        fn has_path(&mut self) -> bool {
            world::has_path(self).is_success()
        }
        fn find_path(&mut self, p: FindPathPorts) -> bool {
            world::find_path(self, p.target).is_success()
        }
        fn follow_path(&mut self) -> Status {
            world::follow_path(self)
        }
        fn randomize(&mut self, p: RandomizePorts) {
            let mut value = 0;
            world::randomize(self, &p.max, &mut value);
            p.value.set(value);
        }
        fn drive(&mut self) {
            world::drive(self);
        }
        fn timeout(&mut self, p: TimeoutPorts) -> Status {
            world::timeout(self, p.state, &p.time)
        }
        fn path_next_node(&mut self, p: PathNextNodePorts) -> bool {
            let mut next = [0.0; 2];
            let found = world::path_next_node(self, &mut next).is_success();
            if found {
                p.output.set(next);
            }
            found
        }
        fn arrived(&mut self, p: ArrivedPorts) -> bool {
            world::arrived(self, p.goal).is_success()
        }
        fn avoidance(&mut self, p: AvoidancePorts) -> Status {
            world::avoidance(self, p.goal)
        }
    }
}

pub mod deep {
    use super::{Status, World, world};

    bracetree::behavior_tree! {
        pub trait Deep;
        node Step -> bool
        node Work { state: u32 }
    }

    /// Nests `Sequence { Step ... Step }` four times for each `*`.
    macro_rules! nested {
        ($name:ident [] $($tree:tt)*) => {
            bracetree::behavior_tree! {
                use trait Deep;
                node Step -> bool
                node Work { state: u32 }
                pub tree $name = $($tree)*
            }
        };
        ($name:ident [* $($more:tt)*] $($tree:tt)*) => {
            nested!($name [$($more)*]
                Sequence { Step Sequence { Step Sequence { Step Sequence { Step $($tree)* Step } Step } Step } Step });
        };
    }

    nested!(depth4 [*] Work);
    nested!(depth16 [* * * *] Work);
    nested!(depth64 [* * * * * * * * * * * * * * * *] Work);

    impl Deep for World {
        fn step(&mut self) -> bool {
            world::step(self).is_success()
        }
        fn work(&mut self, p: WorkPorts) -> Status {
            world::work(self, p.state)
        }
    }
}

pub mod wide {
    use super::{World, world};

    bracetree::behavior_tree! {
        pub trait Wide;
        include "./wide.btc";
    }

    macro_rules! leaves {
        ($($method:ident $ports:ident $k:literal)*) => {
            impl Wide for World {
                $(fn $method(&mut self, p: $ports) -> bool {
                    world::is(self, $k, &p.value).is_success()
                })*
            }
        };
    }

    leaves! {
        is0 Is0Ports 0 is1 Is1Ports 1 is2 Is2Ports 2 is3 Is3Ports 3
        is4 Is4Ports 4 is5 Is5Ports 5 is6 Is6Ports 6 is7 Is7Ports 7
        is8 Is8Ports 8 is9 Is9Ports 9 is10 Is10Ports 10 is11 Is11Ports 11
        is12 Is12Ports 12 is13 Is13Ports 13 is14 Is14Ports 14 is15 Is15Ports 15
        is16 Is16Ports 16 is17 Is17Ports 17 is18 Is18Ports 18 is19 Is19Ports 19
        is20 Is20Ports 20 is21 Is21Ports 21 is22 Is22Ports 22 is23 Is23Ports 23
        is24 Is24Ports 24 is25 Is25Ports 25 is26 Is26Ports 26 is27 Is27Ports 27
        is28 Is28Ports 28 is29 Is29Ports 29 is30 Is30Ports 30 is31 Is31Ports 31
        is32 Is32Ports 32 is33 Is33Ports 33 is34 Is34Ports 34 is35 Is35Ports 35
        is36 Is36Ports 36 is37 Is37Ports 37 is38 Is38Ports 38 is39 Is39Ports 39
        is40 Is40Ports 40 is41 Is41Ports 41 is42 Is42Ports 42 is43 Is43Ports 43
        is44 Is44Ports 44 is45 Is45Ports 45 is46 Is46Ports 46 is47 Is47Ports 47
        is48 Is48Ports 48 is49 Is49Ports 49 is50 Is50Ports 50 is51 Is51Ports 51
        is52 Is52Ports 52 is53 Is53Ports 53 is54 Is54Ports 54 is55 Is55Ports 55
        is56 Is56Ports 56 is57 Is57Ports 57 is58 Is58Ports 58 is59 Is59Ports 59
        is60 Is60Ports 60 is61 Is61Ports 61 is62 Is62Ports 62 is63 Is63Ports 63
    }
}
