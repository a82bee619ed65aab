//! Breakpoints, steps, forced results and setting variables, on both engines.

use crate::client::*;
use bracetree::live::Live;
use bracetree::{Status, Tree, behavior_tree};
use serde_json::json;

behavior_tree! {
    #[dynamic]
    pub trait Robot;
    include "./robot.btc";
}

/// Notes each call.
#[derive(Default)]
struct Log {
    calls: Vec<String>,
    stuck: bool,
}

impl Log {
    fn take(&mut self) -> String {
        std::mem::take(&mut self.calls).join(" ")
    }
}

impl Robot for Log {
    fn alarm(&mut self) -> bool {
        false
    }

    fn say(&mut self, p: SayPorts) {
        self.calls.push(format!("say({} {} {:?})", p.count, p.text, p.time));
    }

    fn grip(&mut self) -> Status {
        self.calls.push("grip".into());
        Status::Running
    }

    fn halt_grip(&mut self) {
        self.calls.push("halt_grip".into());
    }

    fn drive(&mut self, _: DrivePorts) -> Status {
        self.calls.push("drive".into());
        Status::Running
    }

    fn halt_drive(&mut self, _: &mut u32) {
        self.calls.push("halt_drive".into());
    }

    fn wind_down_drive(&mut self, steps: &mut u32) -> Status {
        self.calls.push("wind_down".into());
        *steps += 1;
        if *steps < 2 { Status::Running } else { Status::from(!self.stuck) }
    }
}

const ALARM: u32 = 1;
const SAY: u32 = 4;
const GRIP: u32 = 5;
const DRIVE: u32 = 6;

/// A robot that has ticked once, and its page.
struct Bench {
    live: Live,
    watch: bracetree::live::LiveAgent,
    tree: Box<dyn Tree<Log>>,
    log: Log,
    tab: Tab,
}

impl Bench {
    fn tick(&mut self) -> (Status, String) {
        (self.watch.tick(&mut *self.tree, &mut self.log), self.log.take())
    }

    fn order(&self, orders: &str) {
        let fingerprint = self.tree.description().fingerprint();
        assert_eq!(self.tab.control(&format!("orders?fingerprint={fingerprint}&{orders}&")).0, 200);
    }
}

fn on_both_engines(check: impl Fn(Bench)) {
    let interpreted = RobotProgram::parse(include_str!("robot.btc")).unwrap().instantiate("main").unwrap();
    for tree in [Box::new(Main::new()) as Box<dyn Tree<Log>>, Box::new(interpreted)] {
        let live = controlled();
        let (watch, tab) = (live.agent("robot"), Tab::open(&live, "name=robot"));
        let mut bench = Bench { live, watch, tree, log: Log::default(), tab };
        assert_eq!(bench.tick(), (Status::Running, "say(2 hi None) grip".into()));
        check(bench);
    }
}

#[test]
fn a_paused_agent_is_not_ticked_until_a_step() {
    on_both_engines(|mut bench| {
        bench.tab.control("pause?");
        assert!(bench.live.is_paused() && bench.watch.is_paused());
        assert_eq!(ask(&bench.live, "GET /api/agents")["agents"][0]["status"], "paused");
        assert_eq!(bench.tick(), (Status::Running, "".into()));
        bench.tab.control("step?");
        assert!(!bench.live.is_paused());
        assert_eq!([bench.tick().1, bench.tick().1], ["grip", ""]);
        assert_eq!((bench.live.is_paused(), &bench.tab.news()["end"]), (true, &json!(2)));

        assert_eq!(bench.watch.stop(&mut *bench.tree, &mut bench.log), Status::Success);
        assert_eq!(bench.log.take(), "halt_grip");
        bench.tab.ask("POST /api/close?");
        until(|| !bench.live.is_paused());
        assert_eq!(bench.tick().1, "say(2 hi None) grip");
    });
}

#[test]
fn a_breakpoint_pauses_after_the_tick_that_meets_it() {
    for (orders, node, trigger) in [
        (format!("success={GRIP}&end={GRIP}"), GRIP, "end"),
        (format!("success={GRIP}&start={DRIVE}"), DRIVE, "start"),
        (format!("success={ALARM}&halt={GRIP}"), GRIP, "halt"),
    ] {
        on_both_engines(|mut bench| {
            bench.order(&format!("start={GRIP},{DRIVE}&end={GRIP}&halt={GRIP}"));
            bench.tick();
            assert!(!bench.live.is_paused());
            bench.order(&orders);
            bench.tick();
            assert_eq!(bench.tab.news()["vitals"]["hit"], json!({ "node": node, "trigger": trigger }));
            assert!(bench.live.is_paused());
            bench.tab.control("continue?");
            assert!(!bench.watch.is_paused());
            bench.tab.control("pause?");
            drop(bench.watch);
            assert!(!bench.live.is_paused());
        });
    }
}

#[test]
fn a_forced_leaf_is_not_called_and_is_stopped_if_it_was_running() {
    for (word, stuck, status) in
        [("success", false, true), ("failure", false, false), ("success", true, false)]
    {
        on_both_engines(|mut bench| {
            bench.log.stuck = stuck;
            bench.order(&format!("success={GRIP}"));
            assert_eq!(bench.tick(), (Status::Running, "halt_grip drive".into()));
            bench.order(&format!("{word}={DRIVE}"));
            assert_eq!(bench.tick(), (Status::Running, "halt_drive wind_down".into()));
            bench.order("");
            assert_eq!(bench.tick(), (Status::from(status), "wind_down".into()));
            bench.order(&format!("failure={SAY}"));
            assert_eq!(bench.tick(), (Status::Failure, "".into()));
            bench.tab.control(&format!("orders?fingerprint=1&failure={SAY}&"));
            assert_eq!(bench.tick().1, "say(2 hi None) grip");
        });
    }
}

#[test]
fn a_plain_variable_is_set_before_the_next_tick() {
    on_both_engines(|mut bench| {
        let tree = bench.tab.ask("GET /api/tree?since=0&");
        let types: Vec<_> =
            tree["variables"].as_array().unwrap().iter().map(|found| found["type"].clone()).collect();
        assert_eq!(json!(types), json!(["u8", "String", "Duration", null]));
        for setting in ["name=count&value=7", "name=text&value=%C3%A9%26", "name=time&value=1.5s"] {
            assert_eq!(bench.tab.control(&format!("set?{setting}&")).0, 200);
        }
        let refusals = ["name=count&value=256", "name=path&value=1"]
            .map(|set| bench.tab.control(&format!("set?{set}&")));
        assert_eq!(refusals[0], (422, "`256` is no `u8`: write a whole number within its range".into()));
        assert_eq!(refusals[1], (422, "the tree has no variable `path` of a plain type".into()));
        bench.tree.halt(&mut bench.log);
        assert_eq!(bench.tick().1, "halt_grip say(8 é& Some(1.5s)) grip");
    });
}

#[test]
fn control_needs_the_program_to_allow_it_and_the_secret() {
    let live = Live::serve(0).unwrap();
    let (_watch, tab) = (live.agent("robot"), Tab::open(&live, "name=robot"));
    assert_eq!((tab.control("pause?").0, live.url().contains('#')), (403, false));
    assert_eq!(ask(&live, "GET /api/agents")["mayControl"], json!(null));

    let live = controlled();
    let (watch, tab) = (live.agent("robot"), Tab::open(&live, "name=robot"));
    let pause = format!("POST /api/control/pause?view={}", tab.view);
    for headers in ["Host: localhost", "Host: localhost\r\nAuthorization: Bearer 0"] {
        assert_eq!(exchange(&live, &pause, headers).0, 401);
    }
    assert_eq!(ask(&live, "GET /api/agents")["mayControl"], false);
    assert!(!watch.is_paused());
    assert_eq!(tab.control("orders?fingerprint=1&start=a&").0, 400);
}
