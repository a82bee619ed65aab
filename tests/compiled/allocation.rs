//! Trees do not allocate.

use crate::clean::{Main, World, run, run_new};
use bracetree::{Status, Tree};

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

/// Halts the tree after one tick, then after two, and so on until it succeeds.
fn halt_at_every_point(tree: &mut impl Tree<World>) {
    let ends = |&most: &u64| {
        tree.reset(&mut World::default());
        run(tree, most) == Status::Success
    };
    assert!((1..100).find(ends).is_some_and(|ticks| ticks > 15));
}

#[test]
fn the_counter_counts() {
    assert_eq!(allocations(|| drop(std::hint::black_box(Box::new(1)))), 1);
}

#[test]
fn new_tick_halt_and_reset_do_not_allocate() {
    assert_eq!(allocations(|| assert_eq!(run_new(), Status::Success)), 0);
    assert_eq!(allocations(|| halt_at_every_point(&mut Main::new())), 0);
}

#[test]
fn strings_and_lists_are_lent_and_compared_without_copies() {
    bracetree::behavior_tree! {
        node Read { in text: String, in list: Vec<u8> } -> bool
        tree main(in name: String, in list: Vec<u8>) = Sequence {
            name == "Ann"
            match name { "Bob" => AlwaysFailure, _ => read (text <- name, list) }
            read (text <- "literal", list)
        }
        tree read(in text, in list) = Sequence { text != ""  for item in list { item > 0 }  Read (text, list) }
    }
    impl Nodes for usize {
        fn read(&mut self, p: ReadPorts) -> bool {
            *self += p.text.len();
            !p.list.is_empty()
        }
    }
    let (mut tree, mut letters) = (Main::new(), 0_usize);
    (tree.blackboard.name, tree.blackboard.list) = (Some("Ann".into()), Some(vec![1]));
    assert_eq!(allocations(|| assert_eq!(tree.tick(&mut letters), Status::Success)), 0);
    assert_eq!(letters, 10);
}

#[cfg(feature = "dynamic")]
mod interpreted {
    use super::*;
    use crate::clean::run;

    const ROUTE: [u8; 2] = [1, 2];

    bracetree::behavior_tree! {
        #[dynamic(clock, random)]
        use trait crate::clean::Nodes;
        include "./files/every_node.btc" as compiled;
    }

    #[test]
    fn tick_halt_and_reset_do_not_allocate() {
        let program = NodesProgram::from_file("tests/compiled/files/every_node.btc").unwrap();
        let mut agent = program.instantiate("main").unwrap();
        assert_eq!(allocations(|| assert_eq!(run(&mut agent, 100), Status::Success)), 0);
        assert_eq!(allocations(|| halt_at_every_point(&mut agent)), 0);
    }
}
