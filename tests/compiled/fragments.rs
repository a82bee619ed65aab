//! Fragments that a caller's own macro passes on.

use bracetree::Status;

#[test]
fn an_expression_keeps_its_grouping_and_a_type_stays_a_type() {
    macro_rules! tree_of {
        ($sum:expr, $either:expr, $low:literal, $list:ty) => {
            bracetree::behavior_tree! {
                tree main(in low: i32 = $low, in unused?: $list) = Sequence {
                    var product = $sum * 10
                    var both = $either && false
                }
            }
        };
    }
    tree_of!(1 + 2, true || true, -4, Vec<Box<dyn Fn() -> u8 + Send>>);
    impl Nodes for () {}

    let mut tree = Main::new();
    assert_eq!(tree.tick(&mut ()), Status::Success);
    let MainBlackboard { product, both, low, .. } = tree.blackboard;
    assert_eq!((product, both, low), (Some(30), Some(false), -4));
}
