//! What an agent asks of the heap.

use allocation_counter::measure;
use bracetree::{Children, Clock, Random, Status, behavior_tree};
use std::time::Duration;

behavior_tree! {
    #[dynamic(clock, random)]
    trait Nodes;
    enum Gear { Low, High }
    node Act { in gear: Gear, in text: String, in at?: [f32; 2], in any?: dyn Debug, inout n: u64, state: u8, memory: u8 }
    node Look { out at: [f32; 2] } -> bool
    node Wrap { in text: String, in n: u64, state: u8, children: 1 }
}

struct World(fastrand::Rng, Duration, u32);

impl Nodes for World {
    fn act(&mut self, p: ActPorts) -> Status {
        (*p.n, self.2) = (*p.n + 1, self.2 + 1);
        [Status::Success, Status::Failure, Status::Running][self.0.usize(..3)]
    }

    fn look(&mut self, p: LookPorts) -> bool {
        p.at.set([self.0.f32(); 2]);
        self.0.bool()
    }

    fn wrap(&mut self, _: WrapPorts, children: &mut impl Children<Self>) -> Status {
        children.tick(0, self)
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        self.1
    }
}

impl Random for World {
    fn next_u32(&mut self) -> u32 {
        self.0.u32(..)
    }
}

const TEXT: &str = r#"
    tree main(inout n: u64 = 0, in name: String = "Ann") = ParallelAll {
        ReactiveFallback { Sequence { Look (at) name == "Ann" act (n) } Timeout (time <- 3s) { act (n) } }
        for gear in [Gear::Low, Gear::High] { Act (gear, text <- name, at <- [1.0, 2.0], any <- n / 0, n <-> m) || act (n) }
        RandomFallback { #[weight = n] act (n)  #[weight = 2] Retry (n <- 2) { act (n) } }
        Utility { #[score = n % 3] act (n)  #[score = 1] Wrap (text <- "wrap", n) { act (n) } }
        Sequence { var m = 0u64  var list = [1, 2]  var copy = list }
    }
    tree act(inout n) = Act (gear <- Gear::High, text <- "act", any <- 1 + 1, n)
"#;

#[test]
fn ticks_and_halts_allocate_nothing() {
    let mut agent = NodesProgram::parse(TEXT).unwrap().instantiate("main").unwrap();
    let (n, mut world) =
        (agent.handle::<u64>("n").unwrap(), World(fastrand::Rng::with_seed(1), Duration::ZERO, 0));
    let heap = measure(|| {
        for tick in 0..1000 {
            world.1 += Duration::from_secs(1);
            agent.tick(&mut world);
            if tick % 7 == 0 {
                agent.halt(&mut world);
                agent.set(&n, tick).unwrap();
            }
        }
    });
    assert!(world.2 > 1000, "only {} leaves ran", world.2);
    assert_eq!(heap.count_total, 0);
}

#[test]
fn an_agent_is_two_allocations_at_most_whatever_its_size() {
    let program = NodesProgram::parse(TEXT.replace("\"Ann\") =", "\"\") =")).unwrap();
    program.instantiate("main").unwrap();
    assert_eq!(measure(|| drop(program.instantiate("main"))).count_total, 2);
}

#[test]
fn a_large_text_is_not_held_as_syntax_and_as_a_model_at_once() {
    const NODES: u64 = 4000;
    let text = format!(
        "tree main(in g, in t, inout n) = Sequence {{ {} }}",
        "Act (gear <- g, text <- t, n) ".repeat(NODES as usize)
    );
    let peak = measure(|| drop(NodesProgram::parse(&text).unwrap())).bytes_max;
    assert!(peak / NODES < 1100, "{} bytes a node", peak / NODES);
}
