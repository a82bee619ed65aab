//! A tree so large that the compiled engine splits it into groups, which a snapshot must not show.

use bracetree::{Status, behavior_tree};

behavior_tree! {
    node Step { state: u8 }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    tree main = Repeat (n <- 2) {
        Sequence {
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
            Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step  Step
        }
    }
}

struct World;

impl Nodes for World {
    fn step(&mut self, p: StepPorts) -> Status {
        *p.state += 1;
        if *p.state < 2 { Status::Running } else { Status::Success }
    }
}

#[test]
fn groups_leave_no_trace() {
    let mut tree = Main::new();
    for tick in 0..540 {
        assert_eq!(tree.tick(&mut World), Status::Running);
        let (saved, step) = (serde_json::to_value(&tree).unwrap(), 2 + tick % 270);
        assert_eq!(saved["running"], serde_json::json!([step]));
        assert_eq!(saved["values"], serde_json::json!({ "0.count": tick / 270, format!("{step}.state"): 1 }));
        assert_eq!(serde_json::from_value::<Main>(saved).unwrap(), tree);
    }
    assert!(format!("{:?}", tree.state()).starts_with("Group"), "the tree is no longer split");
}
