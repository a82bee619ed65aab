//! What may serve as an environment. None of these has a clock or a random source.

use bracetree::{Status, Tree, behavior_tree};

behavior_tree! {
    pub trait Walker;
    node Step { in length: i32 } -> ()
    tree main = Step (length <- 2)
    pub tree stride = Step (length <- 5)
}

struct Frame<'w> {
    place: &'w mut i32,
}

impl Walker for Frame<'_> {
    fn step(&mut self, p: StepPorts) {
        *self.place += p.length;
    }
}

impl Walker for [i32] {
    fn step(&mut self, p: StepPorts) {
        self.fill(p.length);
    }
}

#[test]
fn an_environment_is_borrowed_for_one_tick() {
    let mut tree = Main::new();
    for start in [0, 10] {
        let mut place = start;
        assert_eq!(tree.tick(&mut Frame { place: &mut place }), Status::Success);
        assert_eq!(place, start + 2);
    }
}

#[test]
fn one_tree_takes_environments_of_several_types_sized_or_not() {
    let (mut tree, mut place, mut places) = (Main::new(), 0, [0, 0]);
    tree.tick(&mut Frame { place: &mut place } as &mut dyn Walker);
    tree.tick(&mut places[..]);
    assert_eq!((place, places), (2, [2, 2]));
}

#[test]
fn different_trees_share_a_list() {
    let mut trees: Vec<Box<dyn for<'w> Tree<Frame<'w>>>> =
        vec![Box::new(Main::new()), Box::new(Stride::new())];
    let mut place = 0;
    for tree in &mut trees {
        tree.tick(&mut Frame { place: &mut place });
    }
    assert_eq!(place, 7);
}
