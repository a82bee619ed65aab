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

#[test]
fn each_kind_of_fragment_is_read_as_what_it_is() {
    macro_rules! tree_of {
        ($(#[$meta:meta])*, $vis:vis, $about:literal, $sum:expr, $step:expr, $weight:meta, $body:block, $($ty:ty),*) => {
            bracetree::behavior_tree! {
                $vis trait Counter;
                node IsSet { state: ($($ty),*) } -> bool
                $(#[$meta])*
                #[doc = $about]
                tree main(in bytes: [u8; $sum] = [1, 2, 3]) = Sequence {
                    var product = $sum * 10
                    $step;
                    !IsSet
                    #[$weight] do $body
                }
            }
        };
    }
    macro_rules! passed_on {
        ($sum:expr, $step:expr) => {
            tree_of!(
                /// A tree.
                #[derive(Clone)],
                pub(crate), "More.", $sum, $step, name = "last", { 1 < 2 },
                Option<fn(u8) -> u8>, <u8 as std::ops::Add>::Output, Vec<u8>
            );
        };
    }
    passed_on!(1 + 2, product += 2 * 3);
    impl Counter for () {
        fn is_set(&mut self, p: IsSetPorts) -> bool {
            p.state.0.is_some()
        }
    }

    let mut tree = Main::new();
    assert_eq!(tree.tick(&mut ()), Status::Success);
    assert_eq!((tree.clone().blackboard.product, tree.blackboard.bytes), (Some(36), [1, 2, 3]));
}
