//! Comments and escapes in a macro call mean what they do in a file.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    //! An inner comment.
    /*! And another. */
    enum Side {
        /// The first.
        Left,
        /// After the last.
    }
    node Say {
        /** Over
            two lines. */
        in text: /** Before a type. */ String,
        /// After the last.
    } -> ()
    node Wait {
        /// Alone.
    }

    #[doc = "/ starts with a slash,\r\nand has a second line"]
    tree main(in side: Side = Side::Left /** After a parameter. */) = Sequence {
        //! Inside a block.
        var sum = 8 / /** In an expression. */ 2
        Say (
            /// Before a binding.
            text <- "\u{1_F600}\u{41__}"
        )
        match side {
            /// Before an arm.
            Side::Left => do { /** In Rust. */ fn yes() -> bool { true } yes() }
            /// After the last.
        }
        /// Before the brace.
    }
    /// At the end.
}

impl Nodes for String {
    fn say(&mut self, p: SayPorts) {
        self.push_str(p.text);
    }
    fn wait(&mut self) -> Status {
        Status::Running
    }
}

#[test]
fn a_doc_comment_may_stand_anywhere_and_an_escape_may_have_underscores() {
    let (mut tree, mut said) = (Main::new(), String::new());
    assert_eq!(tree.tick(&mut said), Status::Success);
    assert_eq!((said.as_str(), tree.blackboard.sum), ("😀A", Some(4)));
    assert_eq!(said.wait(), Status::Running);
}
