//! Does not compile, because `recursive.btc` calls itself.

bracetree::behavior_tree! {
    node LessThan { in lhs: i32, in rhs: i32 } -> bool
    node Decrement { in input: i32, out output: i32 } -> ()

    include "recursive.btc";
}

fn main() {}
