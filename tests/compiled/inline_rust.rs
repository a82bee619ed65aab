//! `do` leaves, and the supertraits that they may call.

use bracetree::{Status, behavior_tree};

pub trait Body {
    fn hp(&mut self) -> &mut i32;
}

fn is_low(hp: i32) -> bool {
    hp < 20
}

behavior_tree! {
    pub trait Fighter: Body + std::fmt::Debug;
    node Flee -> ()

    tree main = Sequence {
        do |env| { *env.hp() -= 50 }
        do |env| { is_low(*env.hp()) } || do { Status::Running }
        do |me| {
            if format!("{me:?}") != "Knight(0)" {
                return false;
            }
            me.flee();
            true
        }
    }
    pub tree empty = do {}
    pub tree refusing = do { "{".contains('}') }
}

#[derive(Debug)]
struct Knight(i32);

impl Body for Knight {
    fn hp(&mut self) -> &mut i32 {
        &mut self.0
    }
}

impl Fighter for Knight {
    fn flee(&mut self) {
        self.0 = 1;
    }
}

#[test]
fn a_block_gives_a_status_a_bool_or_nothing() {
    let (mut tree, mut knight) = (Main::new(), Knight(100));
    assert_eq!([(); 2].map(|()| tree.tick(&mut knight)), [Status::Running; 2]);
    assert_eq!(knight.0, 50);
    tree.halt(&mut knight);
    assert_eq!((tree.tick(&mut knight), knight.0), (Status::Success, 1));
    assert_eq!(Empty::new().tick(&mut knight), Status::Success);
    assert_eq!(Refusing::new().tick(&mut knight), Status::Failure);
}

#[test]
fn return_leaves_only_the_block() {
    let (mut tree, mut knight) = (Main::new(), Knight(60));
    assert_eq!((tree.tick(&mut knight), knight.0), (Status::Failure, 10));
}
