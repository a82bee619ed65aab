//! A value that a `dyn Debug` port cannot show is reported at its binding.

use bracetree::behavior_tree;

pub struct Secret;

behavior_tree! {
    node Find { out found: Secret } -> ()
    node Print { in value: dyn Debug } -> ()

    tree main = Sequence {
        Find (found -> secret)
        Print (value <- secret)
    }
}

fn main() {}
