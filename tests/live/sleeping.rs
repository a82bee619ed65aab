//! Agents that are polled, and sleep.

use crate::client::*;
use crate::trees::{contents, record};
use bracetree::live::{Recorder, Recording};
use bracetree::{Clock, Due, Status, behavior_tree};
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Wake, Waker};
use std::time::Duration;

behavior_tree! {
    pub trait Sentry;
    node Listen { sleeps }
    node Pace
    tree main(in is_restless: bool = false) = Sequence {
        Wait (time <- 1500ms)
        Finally { if is_restless { Pace } else { Listen }  Wait (time <- 1s) }
    }
}

struct Post(u64);

impl Clock for Post {
    fn now(&self) -> Duration {
        Duration::from_secs(self.0)
    }
}

impl Sentry for Post {
    fn listen(&mut self, _: ListenPorts) -> Status {
        Status::Running
    }

    fn pace(&mut self) -> Status {
        Status::Running
    }
}

#[derive(Default)]
struct Bell(AtomicUsize);

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

const fn at(millis: u64) -> (Status, Due) {
    (Status::Running, Due::At(Duration::from_millis(millis)))
}

#[test]
fn a_page_wakes_the_agent_that_it_picks_or_commands_and_is_told_what_is_due() {
    let (live, bell) = (controlled(), Arc::new(Bell::default()));
    let (mut watch, mut tree, waker) = (live.agent("sentry"), Main::new(), Waker::from(Arc::clone(&bell)));
    let was_woken = || bell.0.swap(0, Ordering::Relaxed) > 0;
    let listed = || ask(&live, "GET /api/agents")["agents"][0]["status"].take();
    assert_eq!(watch.poll(&mut tree, &mut Post(0), &waker), at(1500));
    assert_eq!((listed(), was_woken()), (json!("sleeping"), false));

    let tab = Tab::open(&live, "name=sentry");
    let due = || tab.ask("GET /api/picture?frame=99&")["due"].take();
    assert!(was_woken());
    assert_eq!(watch.poll(&mut tree, &mut Post(1), &waker), at(1500));
    assert_eq!(due(), json!({ "when": 1.5, "node": 1 }));

    tab.control("pause?");
    assert_eq!(watch.poll(&mut tree, &mut Post(2), &waker), (Status::Running, Due::Now));
    tab.control("continue?");
    assert_eq!(watch.poll(&mut tree, &mut Post(2), &waker), (Status::Running, Due::Woken));
    assert_eq!(
        (due(), &tab.news()["vitals"]["asleep"]),
        (json!({ "when": "woken", "node": null }), &json!(true))
    );

    was_woken();
    tab.control("set?name=is_restless&value=true&");
    assert!(was_woken());
    tree.reset(&mut Post(2));
    watch.poll(&mut tree, &mut Post(2), &waker);
    assert_eq!(watch.poll(&mut tree, &mut Post(4), &waker), (Status::Running, Due::Now));
    assert_eq!((due(), listed()), (json!({ "when": "now", "node": 6 }), json!("running")));
    assert_eq!(watch.poll_stop(&mut tree, &mut Post(5), &waker), at(6000));
}

#[test]
fn a_recording_keeps_what_each_poll_said() {
    let bytes = record(Recorder::options(), |recorder| {
        let (mut track, mut tree) = (recorder.agent("sentry"), Main::new());
        assert_eq!(track.poll(&mut tree, &mut Post(0), Waker::noop()), at(1500));
        track.poll(&mut tree, &mut Post(2), Waker::noop());
        track.tick(&mut tree, &mut Post(2));
        assert_eq!(track.poll_stop(&mut tree, &mut Post(3), Waker::noop()), at(4000));
    });
    let lines = contents(&Recording::read(&*bytes).unwrap());
    let said: Vec<_> = lines.iter().map(|line| line.split_once("due ")?.1.split(" |").next()).collect();
    assert_eq!(said, [Some("At(1.5s) for 1"), Some("Woken"), None, Some("At(4s) for 9")]);
}
