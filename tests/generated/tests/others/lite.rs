//! behavior-tree-lite, on every status and every tick of a leaf.

use crate::{Script, cases, engines};
use behavior_tree_lite::{
    BehaviorCallback, BehaviorNode, BehaviorResult, Context, Registry, load, parse_file,
};
use bracetree::Status;
use serde_json::Value;
use std::cell::RefCell;
use std::rc::Rc;

include!(concat!(env!("OUT_DIR"), "/lite.rs"));

struct Leaf(String, Rc<RefCell<Script>>);

impl BehaviorNode for Leaf {
    fn tick(&mut self, _: BehaviorCallback, _: &mut Context) -> BehaviorResult {
        match self.1.borrow_mut().answer(&self.0, &mut false) {
            Status::Success => BehaviorResult::Success,
            Status::Failure => BehaviorResult::Fail,
            Status::Running => BehaviorResult::Running,
        }
    }
}

/// The leaves that were ticked, with their answers. It has no halts, and no word for resuming.
fn ticked(script: &mut Script) -> Vec<String> {
    script
        .events
        .drain(..)
        .filter(|event| !event.ends_with("halt"))
        .map(|event| event.replace("resume", "start"))
        .collect()
}

#[test]
fn runs_the_nodes_that_have_no_departure_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in CASES.iter().cycle().take(5 * CASES.len()) {
        let mut letters =
            || (0..rng.usize(2..8)).map(|_| ['S', 'S', 'F', 'R'][rng.usize(..4)]).collect::<String>();
        let leaves: Value = ('A'..='O').map(|name| (name, letters())).collect();
        let script = || Script { leaves: leaves.clone(), tick: 0, events: Vec::new() };
        let (theirs, mut registry) = (Rc::new(RefCell::new(script())), Registry::default());
        for name in 'A'..='O' {
            let theirs = Rc::clone(&theirs);
            registry.register(name, Box::new(move || Box::new(Leaf(name.to_string(), Rc::clone(&theirs)))));
        }
        // It has no attributes.
        let text: String =
            case.1.lines().filter(|line| !line.starts_with("#[")).flat_map(|line| [line, "\n"]).collect();
        let mut peer = load(&parse_file(&text).unwrap().1, &registry, false).unwrap();
        let mut ours = engines(case).map(|(engine, tree)| (engine, tree, script()));
        for tick in 0..30 {
            theirs.borrow_mut().tick = tick;
            let status = match peer.tick(&mut |_| None, &mut Context::default()) {
                BehaviorResult::Running => Status::Running,
                ended => Status::from(ended == BehaviorResult::Success),
            };
            let expected = (status, ticked(&mut theirs.borrow_mut()));
            for (engine, tree, script) in &mut ours {
                script.tick = tick;
                assert_eq!(
                    (tree.tick(script), ticked(script)),
                    expected,
                    "{engine}, tick {tick}, {leaves}:\n{text}"
                );
            }
        }
    }
}
