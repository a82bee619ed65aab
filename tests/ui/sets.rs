mod legs {
    pub struct Spot;

    bracetree::behavior_tree! {
        pub trait Legs;
        node Go { in to?: Spot }
    }
}

mod wings {
    bracetree::behavior_tree! {
        pub trait Wings;
        node Go
    }
}

mod bird {
    bracetree::behavior_tree! {
        pub trait Bird;
        use trait crate::legs::Legs;
        use trait crate::wings::Wings;

        tree main = Go
    }
}

mod fish {
    pub struct Spot;

    bracetree::behavior_tree! {
        pub trait Fish;
        use trait crate::legs::Legs;

        tree main(in to: Spot) = Go (to)
    }
}

fn main() {
    let _ = (bird::Main::new(), fish::Main::new());
}
