//! Generated names. Most of the proof is that this file compiles.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    enum Kind { Self_, r#match, 前 }

    node HTTPGet { in camelCase: u8, in type: Kind, in self: u8, in super: u8, out crate: u8 } -> ()
    node Is0 -> bool
    node Move2D -> ()
    node already_snake -> ()
    node Move
    node Super -> ()
    node 歩く { in 歩数: u8, out 距離: u8 } -> ()

    tree main(in fn: u8 = 1, in self: u8 = 2, in Loud: u8 = 3) = Sequence {
        HTTPGet (camelCase <- Loud, type <- Kind::r#match, self, super <- fn, crate -> async)
        Is0  Move2D  already_snake  Super  Move
    }
    pub tree go_home = Is0
    pub tree 散歩(in 速さ: u8 = 4) = 歩く (歩数 <- 速さ, 距離 -> 道のり)
}

#[derive(Default)]
struct Calls(Vec<&'static str>);

impl Nodes for Calls {
    fn http_get(&mut self, p: HTTPGetPorts) {
        assert!(![Kind::Self_, Kind::前].contains(&p.r#type));
        p.crate_.set(p.camelCase * 16 + p.self_ * 4 + p.super_);
    }

    fn is0(&mut self) -> bool {
        self.0.push("is0");
        true
    }

    fn move2d(&mut self) {
        self.0.push("move2d");
    }

    fn already_snake(&mut self) {
        self.0.push("already_snake");
    }

    fn r#move(&mut self) -> Status {
        Status::Running
    }

    fn halt_move(&mut self) {
        self.0.push("halt_move");
    }

    fn super_(&mut self) {
        self.0.push("super_");
    }

    fn 歩く(&mut self, p: 歩くPorts) {
        p.距離.set(p.歩数 * 2);
    }
}

#[test]
fn methods_are_snake_case_and_keywords_are_escaped() {
    let (mut tree, mut calls) = (Main::new(), Calls::default());
    tree.tick(&mut calls);
    tree.halt(&mut calls);
    assert_eq!(calls.0, ["is0", "move2d", "already_snake", "super_", "halt_move"]);
    let board = &tree.blackboard;
    assert_eq!((board.r#fn, board.self_, board.Loud, board.r#async), (1, 2, 3, Some(57)));
}

#[test]
fn a_public_tree_has_a_type_in_upper_camel_case() {
    assert_eq!(GoHome::new().tick(&mut Calls::default()), Status::Success);
}

#[test]
fn names_may_be_japanese() {
    let mut tree = 散歩::new();
    tree.tick(&mut Calls::default());
    assert_eq!(tree.blackboard.道のり, Some(8));
}
