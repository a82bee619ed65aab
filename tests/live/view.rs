//! The live view's server.

use crate::client::*;
use crate::trees::*;
use bracetree::live::Live;
use serde_json::json;
use std::net::TcpStream;

#[test]
fn shows_the_running_path_the_values_and_why_a_node_failed() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut guard, mut world) = (live.agent("guard"), Main::new(), World::default());
    let mut page = Page::open(&live, 0);

    guard.blackboard.share = 0;
    watch.tick(&mut guard, &mut world);
    let failed = page.newest(0);
    let hunt = &failed["marks"][1]["failure"];
    assert_eq!((page.title(&failed, &hunt["origin"]).as_str(), &hunt["cause"]), ("See", &json!(null)));
    assert_eq!(failed["marks"][0]["failure"]["originStatus"], "success");
    assert!(
        failed.to_string().contains("it divided by zero") && failed.to_string().contains("`enemy` is unset")
    );

    (world.enemy, world.note) = (Some([5, 1]), "<b>\u{1}\\\n".to_owned());
    watch.tick(&mut guard, &mut world);
    let hunting = page.newest(1);
    let path = ["ReactiveFallback", "Sequence", "Timeout", "Approach", "Sequence", "Walk"];
    assert_eq!(page.titles(&hunting, "running"), path);
    let values = hunting["values"].as_array().unwrap();
    assert!(values.contains(&json!("[5, 1]")) && values.contains(&json!(format!("{:?}", world.note))));
    assert_eq!(hunting["marks"][1]["failure"]["tick"], 0);

    watch.halt(&mut guard, &mut world);
    let halted = page.newest(2);
    assert_eq!(page.titles(&halted, "halted"), path);
    assert_eq!(page.ask("GET /api/picture?frame=0&"), failed);
    assert_eq!(page.ask("GET /api/picture?frame=1&"), hunting);
}

#[test]
fn shows_what_runs_after_a_halt_that_it_did_not_see() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut sleeper, mut world) = (live.agent("sleeper"), Sleeper::new(), World::default());
    let mut page = Page::open(&live, 0);
    (0..3).for_each(|_| _ = watch.tick(&mut sleeper, &mut world));
    sleeper.halt(&mut world);
    watch.tick(&mut sleeper, &mut world);
    let picture = page.newest(3);
    assert_eq!(page.titles(&picture, "running"), ["Sequence", "WaitTicks"]);
    assert_eq!(page.ask("GET /api/picture?frame=0&seek=on&")["frame"], 2);
    assert_eq!(page.ask("GET /api/picture?frame=2&seek=back&")["frame"], 0);
}

#[test]
fn follows_a_change_of_tree_and_keeps_a_resting_child_lit() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut juggler, mut world) = (live.agent("actor"), Juggler::new(), World::default());
    let mut page = Page::open(&live, 0);
    watch.tick(&mut Sleeper::new(), &mut world);
    (0..2).for_each(|_| _ = watch.tick(&mut juggler, &mut world));
    let picture = page.newest(2);
    assert_eq!(page.titles(&picture, "running"), ["TakeTurns", "Rest", "Rest"]);
    assert_eq!(page.titles(&page.ask("GET /api/picture?frame=0&"), "running"), ["Sequence", "WaitTicks"]);
}

#[test]
fn finds_an_agent_among_thousands_and_observes_only_that_one() {
    let live = Live::serve(0).unwrap();
    let mut watches: Vec<_> = (0..5000).rev().map(|number| live.agent(format!("Wächter {number}"))).collect();
    watches[7].tick(&mut Sleeper::new(), &mut World::default());
    let found = |query: &str| ask(&live, &format!("GET /api/agents?{query}"));

    let page = found("skip=4950");
    assert_eq!((&page["total"], page["agents"].as_array().unwrap().len()), (&json!(5000), 50));
    assert_eq!(found("search=W%C3%84CHTER%2049")["agents"][0]["name"], "Wächter 49");
    assert_eq!(found("search=%zz%")["found"], 0);
    let sleepers = json!([{ "id": 7, "name": "Wächter 4992", "tree": "Sleeper", "status": "running" }]);
    assert_eq!(found("search=sleep")["agents"], sleepers);

    let page = Page::open(&live, 7);
    assert_eq!((0..5000).filter(|&agent| watches[agent].is_watched()).collect::<Vec<_>>(), [7]);
    drop(page);
    until(|| !watches[7].is_watched());
    watches.truncate(10);
    assert_eq!(found("")["total"], 10);
}

#[test]
fn keeps_a_paused_page_its_frames_and_a_gone_agent_its_history() {
    let live = Live::serve(0).unwrap();
    let (mut watch, mut sleeper, mut world) = (live.agent("sleeper"), Sleeper::new(), World::default());
    let mut page = Page::open(&live, 0);
    watch.tick(&mut sleeper, &mut world);
    let first = page.newest(0);
    page.ask("POST /api/pause?");
    (0..15_000).for_each(|_| _ = watch.tick(&mut sleeper, &mut world));
    page.event(|news| news["end"] == 15_001);
    assert_eq!(page.ask("GET /api/picture?frame=0&"), first);

    page.ask("POST /api/resume?");
    drop(watch);
    let news = page.event(|news| news["open"] == false);
    assert!((2000..=5001).contains(&news["first"].as_u64().unwrap()), "{news}");
    assert_eq!(page.ask("GET /api/picture?frame=0&")["frame"], news["first"]);
    assert_eq!(news["newest"]["tick"], 15_000);
}

#[test]
fn a_stalled_page_is_dropped_while_the_agent_ticks_on() {
    bracetree::behavior_tree! {
        pub trait Talker;
        node Talk { out text: String } -> ()
        tree main = Sequence {
            Talk (text -> a)  Talk (text -> b)  Talk (text -> c)  Talk (text -> d)
        }
        pub tree Chorus = Sequence { Eight Eight Eight Eight Eight Eight }
        tree Eight = Sequence { main main main main main main main main }
    }
    impl Talker for () {
        fn talk(&mut self, p: TalkPorts) {
            p.text.set("a".repeat(1000));
        }
    }
    let live = Live::serve(0).unwrap();
    let (mut watch, mut chorus) = (live.agent("chorus"), Chorus::new());
    // It is sent 200 kB a picture and reads nothing, so its connection soon takes no more.
    let _stalled = send(&live, "GET /api/watch?agent=0", "Host: localhost");
    until(|| watch.is_watched());
    until(|| {
        std::thread::sleep(std::time::Duration::from_millis(40));
        watch.tick(&mut chorus, &mut ());
        !watch.is_watched()
    });
    let mut page = Page::open(&live, 0);
    watch.tick(&mut chorus, &mut ());
    assert_eq!(page.newest(0)["status"], "success");
}

#[test]
fn refuses_other_sites_files_and_nonsense() {
    let live = Live::serve(0).unwrap();
    let watch = live.agent("guard");
    assert!(live.address().ip().is_loopback());
    assert!(exchange(&live, "GET /", "Host: localhost").1.contains("app.js"));
    for (request, headers, expected) in [
        ("GET /", "Host: other.test", 403),
        ("GET /api/agents", "Host: other.test", 403),
        ("GET /api/watch?agent=0", "Host: localhost\r\nOrigin: http://other.test", 403),
        ("GET /api/watch?agent=0", "Host: localhost\r\nSec-Fetch-Site: cross-site", 403),
        ("POST /api/pause?view=1", "Host: localhost\r\nContent-Length: 1", 413),
        ("GET /Cargo.toml", "Host: localhost", 404),
        ("GET /../Cargo.toml", "Host: localhost", 404),
        ("GET /api/watch?agent=1", "Host: localhost", 404),
        ("GET /api/watch?agent=-1", "Host: localhost", 400),
        ("GET /api/picture?view=1&frame=0", "Host: localhost", 404),
        ("GET /api/agents?skip=99999999999999999999", "Host: localhost", 400),
    ] {
        assert_eq!(exchange(&live, request, headers).0, expected, "{request} {headers}");
    }
    assert!(!watch.is_watched());

    let named = Live::bind("127.0.0.1:0", &["robot.test"]).unwrap();
    assert_eq!(exchange(&named, "GET /", "Host: robot.test").0, 200);
    assert_eq!(exchange(&named, "GET /", "Host: other.test").0, 403);
}

#[test]
fn serves_until_its_last_watch_is_dropped() {
    let live = Live::serve(0).unwrap();
    let (address, watch) = (live.address(), live.agent("guard"));
    let error = Live::serve(address.port()).unwrap_err().to_string();
    assert!(
        error.starts_with(&format!("cannot serve the live view on port {}: ", address.port())),
        "{error}"
    );
    drop(live);
    assert!(TcpStream::connect(address).is_ok());
    drop(watch);
    assert!(Live::serve(address.port()).is_ok());
}
