mod chrono {
    #[derive(Clone)]
    pub struct Duration;
}

mod by_path {
    bracetree::behavior_tree! {
        node Rest { in time: std::time::Duration, in until: crate::chrono::Duration }
        tree main = Rest (time <- 1s, until <- 2s)
    }
}

mod own {
    pub struct Duration;

    bracetree::behavior_tree! {
        node Rest { in time: Duration }
        tree main = Rest (time <- 1s)
    }
}

mod element {
    bracetree::behavior_tree! {
        tree main(in times: [crate::chrono::Duration; 2]) = for time in times { Wait (time) }
    }
}

fn main() {}
