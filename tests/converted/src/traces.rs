//! The traces recorded from BehaviorTree.CPP with Nav2's nodes, event for event.

use bracetree::{Clock, Status, Tree};
use serde_json::{Value, json};
use std::time::Duration;

include!(concat!(env!("OUT_DIR"), "/traces.rs"));

struct Script {
    leaves: Value,
    tick: usize,
    events: Vec<String>,
}

impl Clock for Script {
    fn now(&self) -> Duration {
        Duration::from_millis(100 * self.tick as u64)
    }
}

macro_rules! letters {
    ($($name:literal $tick:ident $halt:ident $ports:ident,)*) => {
        impl Nodes for Script {$(
            fn $tick(&mut self, p: $ports) -> Status {
                let script = self.leaves[$name].as_str().unwrap().as_bytes();
                let letter = char::from(script[self.tick % script.len()]);
                let how = if std::mem::replace(p.state, true) { "resume" } else { "start" };
                self.events.push(format!("{} {how} {letter}", $name));
                if letter == 'R' { Status::Running } else { Status::from(letter == 'S') }
            }
            fn $halt(&mut self, _: &mut bool) {
                self.events.push(format!("{} halt", $name));
            }
        )*}
    };
}

letters! {
    "A" a halt_a APorts, "B" b halt_b BPorts, "C" c halt_c CPorts, "D" d halt_d DPorts, "E" e halt_e EPorts,
    "F" f halt_f FPorts, "G" g halt_g GPorts, "H" h halt_h HPorts, "Cond" cond halt_cond CondPorts,
}

#[test]
fn ten_traces_of_each_family_are_reproduced() {
    assert_eq!(cases().len(), 60);
    for (mut tree, line) in cases() {
        let trace: Value = serde_json::from_str(line).unwrap();
        let mut script = Script { leaves: trace["leaves"].clone(), tick: 0, events: Vec::new() };
        for (tick, expected) in trace["ticks"].as_array().unwrap().iter().enumerate() {
            script.tick = tick;
            if trace["halt_before"].as_array().unwrap().contains(&json!(tick)) {
                tree.halt(&mut script);
            }
            let status = &tree.tick(&mut script).to_string()[..1];
            let got = json!({ "status": status, "events": std::mem::take(&mut script.events) });
            assert_eq!(&got, expected, "{}, tick {tick}", trace["name"]);
        }
    }
}
