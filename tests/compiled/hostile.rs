//! Generated code means the same whatever the caller has in scope.

use bracetree::Status;

#[allow(dead_code, unused_macros, non_camel_case_types, non_upper_case_globals, non_snake_case)]
mod scope {
    #![no_implicit_prelude]

    macro_rules! types {
        ($($name:ident)*) => { $(struct $name;)* };
    }
    types!(Option Some None Result Ok Err Status Output Children Clock Random Tree Default Clone Sized From);
    types!(Idle Running Success Failure Formatter E T u32 u64 i32 usize bool str f64);

    macro_rules! constants {
        ($($name:ident)*) => { $(const $name: () = ();)* };
    }
    constants!(env p state memory observer children status index count value visit tree blackboard to coins);

    macro_rules! macros {
        ($($name:ident)*) => { $(macro_rules! $name { (never used) => {} })* };
    }
    macros!(matches write format vec stringify concat include_bytes);

    mod core {}
    mod std {}
    mod alloc {}
    mod bracetree {}

    /// Takes `self` by value, so that method syntax would find these first.
    #[allow(clippy::wrong_self_convention)]
    trait Thief: ::core::marker::Sized {
        fn clone(self) {}
        fn into(self) {}
        fn take(self) {}
        fn len(self) {}
        fn now(self) {}
        fn see(self) {}
        fn walk(self) {}
        fn tick(self) {}
        fn halt(self) {}
        fn fmt(self) {}
        fn as_ref(self) {}
        fn as_mut(self) {}
        fn as_str(self) {}
        fn as_deref(self) {}
        fn is_some(self) {}
    }
    impl<Any> Thief for Any {}

    const ROUTE: [::core::primitive::u8; 2] = [1, 2];

    ::bracetree::behavior_tree! {
        use trait crate::clean::Nodes;
        #[derive(Clone, PartialEq)]
        include "./files/every_node.btc";
    }

    ::bracetree::behavior_tree! {
        pub trait Own;
        enum Side { Left, Right }
        node Hold { in to: u32, in side: Side, in text?: String, out p: bool, state: u32, memory: u32 }
        node Wrap { in text: String, children: 1 }

        pub tree holder(in env: u32 = 5, in state: String = "x") = Sequence {
            copy = state
            Wrap (text <- copy) { Hold (to <- env + 1, side <- Side::Right, text <- state, p) }
        }
    }
}

#[test]
fn every_node_runs() {
    assert_eq!(crate::clean::run(&mut scope::Main::new(), 100), Status::Success);
}

#[test]
fn the_trait_and_the_ports_are_sound() {
    struct World;
    impl scope::Own for World {
        fn hold(&mut self, p: scope::HoldPorts) -> Status {
            p.p.set((p.to, p.side, p.text) == (6, scope::Side::Right, Some("x")));
            Status::Running
        }

        fn wrap(&mut self, _: scope::WrapPorts, children: &mut impl bracetree::Children<Self>) -> Status {
            children.tick(0, self)
        }
    }
    let mut tree = scope::Holder::new();
    assert_eq!((tree.tick(&mut World), tree.blackboard.p), (Status::Running, Some(true)));
}
