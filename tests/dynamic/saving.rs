//! Snapshots of what only a loaded text can hold. Those across engines are tested with the format.

use bracetree::dynamic::Agent;
use bracetree::snapshot::restore;
use bracetree::{Inspect, Status, behavior_tree};
use serde_json::json;

pub struct Socket;

behavior_tree! {
    #[dynamic(serde)]
    trait Worker;
    enum Gear { Low, High }
    node Work { state: u32, memory: Vec<u8> }
    node Connect { out socket: Socket } -> ()
}

impl Worker for Vec<u32> {
    fn work(&mut self, p: WorkPorts) -> Status {
        *p.state += 1;
        p.memory.push(0);
        self.extend([*p.state, p.memory.len() as u32]);
        if *p.state < 2 { Status::Running } else { Status::Success }
    }

    fn connect(&mut self, p: ConnectPorts) {
        p.socket.set(Socket);
    }
}

const TEXT: &str = "enum Mood { Calm, Angry }
    tree main(in spare: u16) = Sequence {
        var moods = [Mood::Angry, Mood::Calm]  var gear = Gear::High  var name = \"Ann\"  var pause = 2s
        for mood in moods { ParallelAll { Work  Repeat (n <- 2) { RunOnce { Work } }  Sequence { WaitTicks (n <- 2) Work } } }
    }";

fn new(text: &str) -> Agent<WorkerProgram> {
    WorkerProgram::parse(text).unwrap().instantiate("main").unwrap()
}

fn future(mut agent: Agent<WorkerProgram>) -> (Vec<u32>, Vec<String>) {
    let (mut calls, mut seen) = (Vec::new(), Vec::new());
    for _ in 0..12 {
        seen.push(format!("{} {}", agent.tick(&mut calls), agent.running()));
        agent.variables(&mut |variable| seen.push(variable.value().to_string()));
    }
    (calls, seen)
}

#[test]
fn a_restored_agent_goes_on_as_the_original_does() {
    for ticks in 0..10 {
        let mut agent = new(TEXT);
        for _ in 0..ticks {
            agent.tick(&mut Vec::new());
        }
        let (text, bytes) = (serde_json::to_string(&agent).unwrap(), postcard::to_allocvec(&agent).unwrap());
        let from_json = restore(new(TEXT), &mut serde_json::Deserializer::from_str(&text)).unwrap();
        let from_postcard = restore(new(TEXT), &mut postcard::Deserializer::from_bytes(&bytes)).unwrap();
        let expected = future(agent);
        assert_eq!(
            (&future(from_json), &future(from_postcard)),
            (&expected, &expected),
            "after {ticks} ticks"
        );
    }
}

#[test]
fn a_loaded_texts_own_types_are_saved_as_rusts_would_be_and_checked() {
    let saved = serde_json::to_value(new(TEXT)).unwrap();
    let values = ["moods", "gear", "pause"].map(|name| saved["values"][name].clone());
    assert_eq!(values, [json!(["Angry", "Calm"]), json!("High"), json!({ "secs": 2, "nanos": 0 })]);
    for (damage, expected) in
        [("[\"Angry\",\"Sad\"]", "`Mood` has no variant \"Sad\""), ("[\"Angry\"]", "a `[Mood; 2]`")]
    {
        let text = serde_json::to_string(&new(TEXT)).unwrap().replace("[\"Angry\",\"Calm\"]", damage);
        let error =
            restore(new(TEXT), &mut serde_json::Deserializer::from_str(&text)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_type_without_serde_is_an_error_only_while_a_tree_holds_one() {
    let mut agent = new("tree main = Connect (socket)");
    assert!(serde_json::to_string(&agent).is_ok());
    agent.tick(&mut Vec::new());
    assert!(
        serde_json::to_string(&agent)
            .unwrap_err()
            .to_string()
            .contains("`Socket` does not implement `Serialize`")
    );
}
