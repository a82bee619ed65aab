//! A game that edits its own tree. It is run from a copy of this folder.

#[cfg(feature = "serde")]
mod smithy;

use bracetree::{Clock, Status, behavior_tree};
use std::sync::mpsc;
use std::time::{Duration, Instant};

behavior_tree! {
    #[dynamic(hot_reload)]
    pub trait Miner;
    include "./miner.btc";
    pub tree foreman(inout bag: Vec<u32>) =
        Sequence { shift (depth <- 1, bag) }
}

#[derive(Default)]
struct World {
    depth: u32,
    halts: u32,
}

impl Miner for World {
    fn dig(&mut self, p: DigPorts) -> Status {
        self.depth = p.depth;
        *p.bag = vec![*p.state];
        Status::Running
    }

    fn halt_dig(&mut self, _: &mut u32) {
        self.halts += 1;
    }
}

impl Clock for World {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

fn main() {
    let (sender, reports) = mpsc::channel();
    bracetree::dynamic::on_hot_reload(move |outcome| {
        sender.send(outcome.map_err(ToString::to_string)).unwrap()
    });
    let (mut miner, mut foreman, mut world) = (Main::new(), Foreman::new(), World::default());
    (miner.blackboard.depth, miner.blackboard.bag, foreman.blackboard.bag) =
        (20, Some(Vec::new()), Some(Vec::new()));
    let path = miner.description().root().position().file.to_owned();
    let text = std::fs::read_to_string(&path).unwrap();
    let at = foreman.description().root().position();
    assert_eq!((at.line, at.column), (15, 9));
    let mut edit = |miner: &mut Main, world: &mut World, text: &str| {
        miner.tick(world);
        std::fs::write(&path, text).unwrap();
        let start = Instant::now();
        loop {
            assert_eq!(miner.tick(world), Status::Running);
            if let Ok(report) = reports.recv_timeout(Duration::from_millis(10)) {
                foreman.tick(&mut World::default());
                return report;
            }
            assert!(start.elapsed().as_secs() < 60, "the edit was not noticed");
        }
    };

    edit(&mut miner, &mut world, &text.replace("depth + 1", "depth + 5").replace("= 10", "= 11")).unwrap();
    assert_eq!(
        (world.depth, world.halts, miner.blackboard.depth, Main::new().blackboard.depth),
        (25, 1, 20, 11)
    );

    for (bad, expected) in [
        (
            text.replace("shifts = 0", "shifts = 0u8"),
            "field `shifts` is `i32`, and this edit would make it `u8`",
        ),
        (
            text.replace("u32 = 10", "u32"),
            "field `depth` is `u32`, and this edit would make it `Option<u32>`",
        ),
        (text.replace("tree main", "pub tree other"), "has no tree `main`"),
        (text.replace("state: u32", "state: u64"), "this declaration of `Dig` differs"),
        (text[..text.len() - 4].to_owned(), "miner.btc:"),
    ] {
        let report = edit(&mut miner, &mut world, &bad).unwrap_err();
        assert!(report.contains(expected), "{report}");
        assert_eq!((world.depth, world.halts), (25, 1));
    }

    // A field outlasts its variable, and is there when the variable comes back.
    miner.blackboard.shifts = 7;
    edit(&mut miner, &mut world, &text.replace("shifts", "rounds")).unwrap();
    edit(
        &mut miner,
        &mut world,
        &text.replace("var shifts = 0", "").replace("= 10", "= 10, inout shifts = 0"),
    )
    .unwrap();
    assert_eq!((miner.blackboard.shifts, world.depth, world.halts), (7, 21, 3));
    assert!(reports.try_recv().is_err());

    #[cfg(feature = "serde")]
    smithy::play(&reports);
}
