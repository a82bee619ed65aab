//! A tree's type, its blackboard, and the types of ports.

use bracetree::{Output, Status, behavior_tree};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Clone, Debug, PartialEq)]
pub struct Spot(i32);

/// Neither `Clone`, `Debug`, `Default` nor `Send`.
pub struct Lease(std::rc::Rc<u8>);

const HOME: Spot = Spot(7);

behavior_tree! {
    enum Gear { Forward, Backward }
    const HOME: Spot;

    node Walk { in to: Spot, state: u32 }
    node Rest
    node Borrow { out lease: Lease } -> ()
    node Redeem { in lease: Lease } -> bool
    node Everything {
        in number: f32 = 1.5,
        in gear: Gear = Gear::Backward,
        in time: std::time::Duration = 2s,
        in text: String = "hi",
        in spot: Spot = HOME,
        in maybe?: u8,
        in maybe_text?: String,
        in maybe_pair?: (u8, Spot),
        in anything?: dyn Debug,
        out list: Vec<Spot>,
        inout map?: BTreeMap<u8, [Spot; 2]>,
        state: u16,
        memory: i64,
    }

    #[derive(Clone, Debug, PartialEq)]
    tree main(in hp: i32 = 100, in goal: Spot, out rested: bool) = Sequence {
        var name = "Ann"
        var home = HOME
        var left = hp - 1
        Repeat (n <- 2) { Walk (to <- home) }
        Rest
        rested = true
    }
    pub tree underived = Sequence { Borrow (lease)  Redeem (lease)  Everything (anything <- 5) }
}

struct World;

impl Nodes for World {
    fn walk(&mut self, p: WalkPorts) -> Status {
        *p.state += 1;
        if *p.state < 2 { Status::Running } else { Status::from(*p.to == HOME) }
    }

    fn rest(&mut self) -> Status {
        Status::Running
    }

    fn borrow(&mut self, p: BorrowPorts) {
        p.lease.set(Lease(3.into()));
    }

    fn redeem(&mut self, p: RedeemPorts) -> bool {
        *p.lease.0 == 3
    }

    fn everything(&mut self, p: EverythingPorts<'_>) -> Status {
        let given: (f32, Gear, Duration, &str, &Spot) = (p.number, p.gear, p.time, p.text, p.spot);
        assert_eq!(given, (1.5, Gear::Backward, Duration::from_secs(2), "hi", &HOME));
        let absent: (Option<u8>, Option<&str>, Option<&(u8, Spot)>) = (p.maybe, p.maybe_text, p.maybe_pair);
        assert_eq!(absent, (None, None, None));
        assert_eq!(format!("{:?}", p.anything), "Some(5)");
        let _: &mut Output<Vec<Spot>> = p.list;
        let _: Option<&mut BTreeMap<u8, [Spot; 2]>> = p.map;
        let _: (&mut u16, &mut i64) = (p.state, p.memory);
        Status::Running
    }

    fn halt_everything(&mut self, _state: &mut u16, _memory: &mut i64) {}
}

#[test]
fn ports_have_the_documented_types_and_values_need_no_traits() {
    assert_eq!(Underived::new().tick(&mut World), Status::Running);
}

#[test]
fn a_field_is_plain_if_it_has_a_value_from_the_start() {
    let board = Main::new().blackboard;
    let plain: (i32, String, Spot) = (board.hp, board.name, board.home);
    assert_eq!(plain, (100, "Ann".to_owned(), HOME));
    let others: (Option<Spot>, Option<bool>, Option<i32>) = (board.goal, board.rested, board.left);
    assert_eq!(others, (None, None, None));
}

#[test]
fn the_state_names_the_resume_point() {
    let mut tree = Main::default();
    let mut next = || {
        tree.tick(&mut World);
        let state: &MainState = tree.state();
        format!("{state:?}")
    };
    assert!(next().contains("Walk") && next().contains("Walk") && next().contains("Rest"));

    let mut underived = Underived::new();
    underived.tick(&mut World);
    assert!(format!("{:?}", underived.state()).contains("Everything"));
}

#[test]
fn derives_reach_the_blackboard_and_the_state() {
    let mut tree = Main::new();
    tree.tick(&mut World);
    let mut copy = tree.clone();
    tree.tick(&mut World);
    assert_eq!(tree.blackboard, copy.blackboard.clone());
    assert_ne!(tree.state(), copy.state());
    copy.tick(&mut World);
    assert_eq!(tree, copy);
    assert!(format!("{tree:?}").contains("hp: 100"));
    tree.reset(&mut World);
    assert_eq!(tree, Main::new());
}

#[test]
fn a_running_tree_moves_to_another_thread() {
    let mut tree = Main::new();
    tree.tick(&mut World);
    let tree = std::thread::spawn(move || {
        tree.tick(&mut World);
        tree.tick(&mut World);
        tree
    });
    assert!(format!("{:?}", tree.join().unwrap().state()).contains("Rest"));
}

#[test]
fn statuses_are_in_the_documented_order() {
    assert_eq!([Status::Success, Status::Failure, Status::Running].map(|status| status as u8), [0, 1, 2]);
}
