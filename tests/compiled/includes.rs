//! Included files, namespaces, and one trait for several macro calls.

use bracetree::Status;

mod api {
    bracetree::behavior_tree! {
        pub trait Voice;
        include "tests/compiled/files/nodes.btc";
    }
}

mod teams {
    bracetree::behavior_tree! {
        use trait super::api::Voice;
        include "./files/red.btc" as red;
        #[derive(Clone, PartialEq, Debug)]
        include "../compiled/files/blue.btc" as blue;

        tree main = Sequence { blue::shout  red::shout }
    }
}

mod windows {
    bracetree::behavior_tree! {
        use trait crate::includes::api::Voice;
        include "./files/nodes.btc";
        include "./files/windows.btc";
    }
}

impl api::Voice for Vec<String> {
    fn say(&mut self, p: api::SayPorts) {
        self.push(p.text.to_owned());
    }

    fn feel(&mut self, p: api::FeelPorts) {
        self.push(format!("cross: {}", p.mood == api::Mood::Cross));
    }
}

fn said(mut tree: impl bracetree::Tree<Vec<String>>) -> Vec<String> {
    let mut said = Vec::new();
    assert_eq!(tree.tick(&mut said), Status::Success);
    said
}

#[test]
fn namespaces_keep_trees_apart_and_share_nodes() {
    assert_eq!(said(teams::Main::new()), ["blue", "cross: true", "red"]);
    assert_eq!(said(teams::RedMain::new()), ["red"]);
    assert_eq!(said(teams::RedShout::new()), ["red"]);
    assert_eq!(said(teams::BlueMain::new()), ["blue", "cross: true"]);
}

#[test]
fn derives_on_an_include_reach_its_trees() {
    let mut tree = teams::BlueMain::new();
    let before = tree.clone();
    tree.tick(&mut Vec::new());
    assert_ne!(tree, before);
    assert_eq!((before.blackboard.turns, tree.blackboard.turns), (0, 1));
}

#[test]
fn a_file_may_have_a_bom_crlf_tabs_and_apostrophes_in_comments() {
    let text = include_str!("files/windows.btc");
    assert!(text.starts_with('\u{feff}') && text.contains("\r\n\t"), "the checkout changed the file");
    assert_eq!(said(windows::Main::new()), ["a # b", "歩く"]);
}
