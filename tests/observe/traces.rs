use bracetree::behavior_tree;
use bracetree::observe::Tracing;
use std::fmt::{Debug, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use tracing::field::Field;
use tracing::span::{Attributes, Id, Record};
use tracing::{Event, Metadata, Subscriber};

behavior_tree! {
    pub trait Nodes;
    node Walk
    tree main(inout n: u8 = 254) = ReactiveSequence { n += 1  Walk }
}

/// Writes each event, indented by the spans that are entered.
#[derive(Default)]
struct Lines(Mutex<(usize, Vec<String>)>);

impl Subscriber for Lines {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }
    fn new_span(&self, _: &Attributes<'_>) -> Id {
        Id::from_u64(1)
    }
    fn record(&self, _: &Id, _: &Record<'_>) {}
    fn record_follows_from(&self, _: &Id, _: &Id) {}
    fn event(&self, event: &Event<'_>) {
        let (depth, lines) = &mut *self.0.lock().unwrap();
        let mut line = format!("{}{}", ".".repeat(*depth), event.metadata().level());
        event.record(&mut |field: &Field, value: &dyn Debug| match field.name() {
            "at" => assert!(format!("{value:?}").ends_with("traces.rs:13:55")),
            _ => write!(line, " {value:?}").unwrap(),
        });
        lines.push(line);
    }
    fn enter(&self, _: &Id) {
        self.0.lock().unwrap().0 += 1;
    }
    fn exit(&self, _: &Id) {
        self.0.lock().unwrap().0 -= 1;
    }
}

/// The spans left entered, and the lines.
fn capture(run: impl FnOnce()) -> (usize, Vec<String>) {
    let lines = Arc::new(Lines::default());
    tracing::subscriber::with_default(Arc::clone(&lines), run);
    lines.0.lock().unwrap().clone()
}

#[test]
fn spans_nest_around_events_and_what_a_leaf_logs() {
    let (mut tree, mut world, mut observer) = (Main::new(), ScriptedNodes::new(), Tracing::new());
    world.script("Walk", "R").on.walk(|| tracing::info!("a step"));
    let (entered, lines) = capture(|| {
        tree.tick_with(&mut world, &mut observer);
        tree.tick_with(&mut world, &mut observer);
    });
    let expected = [
        ".DEBUG started 0 ReactiveSequence",
        "..DEBUG started 1 n = n + 1",
        "..TRACE wrote 1 n = n + 1 \"n\" 255",
        "..DEBUG succeeded 1 n = n + 1",
        "..DEBUG started 2 Walk",
        "..INFO a step",
        "..TRACE running 2 Walk",
        ".TRACE running 0 ReactiveSequence",
        "..DEBUG started 1 n = n + 1",
        "..WARN fault 1 n = n + 1 arithmetic overflowed",
        "..DEBUG failed 1 n = n + 1",
        ".DEBUG halted 2 Walk",
        ".DEBUG failed 0 ReactiveSequence",
    ];
    assert_eq!(lines, expected);
    assert_eq!(entered, 0);
}

#[test]
fn a_leafs_panic_leaves_no_span_entered() {
    let mut world = ScriptedNodes::new();
    world.on.walk(|| -> bool { panic!("tripped") });
    let (entered, _) = capture(|| {
        assert!(
            catch_unwind(AssertUnwindSafe(|| Main::new().tick_with(&mut world, &mut Tracing::new())))
                .is_err()
        );
    });
    assert_eq!(entered, 0);
}
