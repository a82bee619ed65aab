//! What a page that asks for its news is told.

use crate::client::*;
use crate::trees::*;
use bracetree::live::Live;
use bracetree::{Status, behavior_tree};
use serde_json::{Value, json};
use std::sync::mpsc;
use std::thread;

fn ticks(news: &Value) -> Vec<u64> {
    news["latest"]
        .as_array()
        .unwrap()
        .iter()
        .map(|update| update["picture"]["tick"].as_u64().unwrap())
        .collect()
}

#[test]
fn the_latest_frames_add_up_to_the_whole_pictures() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut guard, mut world) = (live.agent("guard"), Main::new(), World::default());
    let (tab, mut random) = (Tab::open(&live, "name=guard"), fastrand::Rng::with_seed(3));
    for round in 0..150 {
        world.stir(&mut guard, &mut random);
        if round % 40 == 39 {
            watch.tick(&mut Sleeper::new(), &mut world)
        } else {
            watch.tick(&mut guard, &mut world)
        };
    }
    let mut marks = std::collections::BTreeMap::new();
    let news = tab.ask("GET /api/news?since=5&");
    assert_eq!(ticks(&news), (5..150).collect::<Vec<_>>());
    for update in news["latest"].as_array().unwrap() {
        let mut picture = update["picture"].clone();
        if update["whole"] == true {
            marks.clear();
        }
        marks.extend(
            picture["marks"].as_array().unwrap().iter().map(|mark| (mark["node"].as_u64(), mark.clone())),
        );
        picture["marks"] = marks.values().cloned().collect();
        assert_eq!(picture, tab.ask(&format!("GET /api/picture?frame={}&", picture["frame"])));
    }
}

#[test]
fn an_agent_is_found_by_its_id_in_this_run_and_otherwise_by_its_name() {
    let live = Live::serve(0).unwrap();
    let _watches = ["a", "b", "b"].map(|name| live.agent(name));
    let run = ask(&live, "GET /api/agents")["started"].clone();
    let found = |query: &str| {
        let opened = ask(&live, &format!("POST /api/open?{query}"));
        json!([opened["agent"], opened["namesakes"]])
    };
    assert_eq!(found(&format!("name=b&agent=2&run={run}")), json!([2, 1]));
    assert_eq!(found("name=b&agent=0&run=1&namesakes=1"), json!([2, 1]));
    assert_eq!(found("name=b&agent=0&run=1"), json!([1, 0]));
    assert_eq!(exchange(&live, "POST /api/open?name=c&agent=0&run=1", "Host: localhost").0, 404);
}

#[test]
fn views_hold_no_connection() {
    let live = Live::serve(0).unwrap();
    let mut watch = live.agent("sleeper");
    let tabs: Vec<_> = (0..100).map(|_| Tab::open(&live, "name=sleeper")).collect();
    watch.tick(&mut Sleeper::new(), &mut World::default());
    for tab in &tabs {
        assert_eq!(tab.news()["end"], 1);
        tab.ask("POST /api/close?");
    }
    until(|| !watch.is_watched());
}

#[test]
fn ticks_that_a_full_history_lost_are_counted() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut sleeper, mut world) = (live.agent("sleeper"), Sleeper::new(), World::default());
    let tab = Tab::open(&live, "name=sleeper");
    tab.ask("POST /api/pause?");
    let mut ticked = 0;
    while tab.news()["isFull"] == false {
        (0..5000).for_each(|_| _ = watch.tick(&mut sleeper, &mut world));
        ticked += 5000;
    }
    let kept = tab.news()["end"].as_u64().unwrap();
    tab.ask("POST /api/resume?");
    watch.tick(&mut sleeper, &mut world);
    let picture = tab.ask(&format!("GET /api/picture?tick={ticked}&"));
    assert_eq!((&picture["tick"], &picture["missed"]), (&json!(ticked), &json!(ticked - kept)));
    assert_eq!(tab.news()["gaps"], json!([399]));
}

#[test]
fn a_tick_that_does_not_end_is_reported() {
    behavior_tree! {
        pub trait Blocker;
        node Block
        pub tree Blocked = Block
    }
    impl Blocker for mpsc::Receiver<()> {
        fn block(&mut self) -> Status {
            Status::from(self.recv().is_ok())
        }
    }
    let live = Live::serve(0).unwrap();
    let (mut watch, tab) = (live.agent("stuck"), Tab::open(&live, "name=stuck"));
    let (release, mut gate) = mpsc::channel();
    let game = thread::spawn(move || (watch.tick(&mut Blocked::new(), &mut gate), watch));
    until(|| tab.news()["vitals"]["secondsInTick"] != 0);
    release.send(()).unwrap();
    let _ended = game.join().unwrap();
    assert_eq!(tab.news()["vitals"]["secondsInTick"], 0);
}

#[test]
fn the_last_ticks_are_sent_again_when_the_agent_has_gone() {
    let live = Live::serve(0).unwrap();
    let (mut watch, tab) = (live.agent("sleeper"), Tab::open(&live, "name=sleeper"));
    (0..600).for_each(|_| _ = watch.tick(&mut Sleeper::new(), &mut World::default()));
    assert_eq!(ticks(&tab.ask("GET /api/news?since=599&")), [599]);
    drop(watch);
    assert_eq!(ticks(&tab.ask("GET /api/news?since=600&")), (100..600).collect::<Vec<_>>());
    assert_eq!(ticks(&tab.ask("GET /api/news?since=600&")), [0; 0]);
}
