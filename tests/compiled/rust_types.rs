//! Any Rust type may stand in a declaration, and the names of built-in ones mean what they should.

use bracetree::{Status, behavior_tree};

const WIDTH: usize = 2;

mod r#type {
    pub struct Kind<const N: usize>;
}

macro_rules! pair {
    ($ty:ty) => {
        ($ty, $ty)
    };
}

behavior_tree! {
    include "./files/types.btc";
    node Say { in text?: str } -> bool

    tree main(
        in bytes: [u8; (1 + 1) * 4] = [1, 1, 1, 1, 1, 1, 1, 2],
        in word: [u8; size_of::<u32>()],
        in check: fn(&str) -> bool,
        in raw: *const [u8],
        in sum: <u8 as std::ops::Add>::Output,
        in list: Vec::<u8>,
        in two: pair!(u8),
    ) = Sequence {
        Keep (key <- bytes)
        var total: u8 = 0
        for byte in bytes { total += byte }
        var text = "hello"
        Say (text) && !Say
    }
}

impl Nodes for () {
    fn keep(&mut self, p: KeepPorts) -> bool {
        let _: (Option<&[u8; 4]>, Option<&r#type::Kind<3>>) = (p.wide, p.kind);
        p.key[0] == 1 && p.pairs.is_none()
    }
    fn say(&mut self, p: SayPorts) -> bool {
        p.text == Some("hello")
    }
}

#[test]
fn types_are_read_as_rust_reads_them() {
    let mut tree = Main::new();
    let board = &mut tree.blackboard;
    (board.word, board.check, board.raw) =
        (Some([0; 4]), Some(str::is_empty as _), Some(&raw const board.bytes[..]));
    (board.sum, board.list, board.two) = (Some(1), Some(vec![2]), Some((3, 4)));
    assert_eq!((0..9).map(|_| tree.tick(&mut ())).find(|status| !status.is_running()), Some(Status::Success));
    assert_eq!(tree.blackboard.total, 9);
    assert_eq!(Keeper::new().tick(&mut ()), Status::Success);
}

mod other_durations {
    #[derive(Debug, PartialEq)]
    pub struct Duration(pub i64);
    pub type Span = Duration;
    pub trait Debug: Sized {}
    impl Debug for Span {}

    bracetree::behavior_tree! {
        node Log { in span: Span, in all?: Vec<Duration>, in value: dyn Debug, in time: std::time::Duration } -> ()
        tree main(in span: Span) = Log (span, value <- span, time <- 1s)
    }
}

#[test]
fn another_duration_works_under_another_name_or_inside_a_type() {
    use other_durations::{Duration, LogPorts, Main, Nodes};
    fn is_theirs(_: &impl other_durations::Debug) {}
    struct Log(String);
    impl Nodes for Log {
        fn log(&mut self, p: LogPorts) {
            is_theirs(p.span);
            self.0 = format!("{:?} {:?} {:?}", p.value, p.all, p.time);
        }
    }
    let (mut tree, mut log) = (Main::new(), Log(String::new()));
    tree.blackboard.span = Some(Duration(-1));
    tree.tick(&mut log);
    assert_eq!(log.0, "Duration(-1) None 1s");
}

mod trees_named_as_types {
    bracetree::behavior_tree! {
        node Log { in value: dyn Debug } -> ()
        pub tree duration(in time: Duration = 1s) = debug
        pub tree debug = Log (value <- 1)
        pub tree vec(in list: std::vec::Vec<u8>) = AlwaysSuccess
        pub tree scripted_nodes = AlwaysSuccess
    }
}

#[test]
fn a_tree_may_have_the_name_of_a_built_in_type() {
    use trees_named_as_types as trees;
    assert_eq!(trees::Duration::new().blackboard.time, std::time::Duration::from_secs(1));
    assert_eq!(trees::Vec::new().blackboard.list, None);
}
