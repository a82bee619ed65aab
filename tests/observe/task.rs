use bracetree::task::{Task, thread};
use bracetree::{Status, behavior_tree};
use std::cell::Cell;
use std::future::poll_fn;
use std::sync::{Arc, mpsc};
use std::task::{Context, Poll, Wake, Waker};

behavior_tree! {
    pub trait Nodes;
    node Fetch { out answer: u32, state: Task<u32> }
    #[derive(Clone, Debug, Serialize, Deserialize)]
    tree main = Fetch (answer -> answer)
}

/// Each future is ready on its third poll, and holds a clone of `alive` until it is dropped.
#[derive(Default)]
struct World {
    starts: u32,
    alive: Arc<()>,
}

impl Nodes for World {
    fn fetch(&mut self, p: FetchPorts) -> Status {
        let start = || {
            self.starts += 1;
            // A `Cell`, so that the future is not `Sync`.
            let (polls, alive) = (Cell::new(0), Arc::clone(&self.alive));
            poll_fn(move |_| {
                let _held = &alive;
                if polls.replace(polls.get() + 1) < 2 { Poll::Pending } else { Poll::Ready(42) }
            })
        };
        p.state.tick(start, |answer| p.answer.set(answer))
    }
}

#[test]
fn a_future_is_started_once_and_polled_on_each_tick() {
    fn is_shareable(_: &(impl Send + Sync + 'static)) {}
    let (mut tree, mut world) = (Main::new(), World::default());
    is_shareable(&tree);
    assert_eq!([(); 3].map(|()| tree.tick(&mut world)), [Status::Running, Status::Running, Status::Success]);
    assert_eq!((tree.blackboard.answer, world.starts, Arc::strong_count(&world.alive)), (Some(42), 1, 1));
}

#[test]
fn a_halt_drops_the_future() {
    let (mut tree, mut world) = (Main::new(), World::default());
    tree.tick(&mut world);
    assert_eq!(Arc::strong_count(&world.alive), 2);
    tree.halt(&mut world);
    assert_eq!(Arc::strong_count(&world.alive), 1);
}

#[test]
fn a_clone_or_a_restored_tree_starts_the_work_again() {
    let (mut tree, mut world) = (Main::new(), World::default());
    tree.tick(&mut world);
    let restored = serde_json::from_str(&serde_json::to_string(&tree).unwrap()).unwrap();
    for (mut copy, starts) in [(tree.clone(), 2), (restored, 3)] {
        assert_eq!((copy.tick(&mut world), world.starts), (Status::Running, starts));
    }
}

fn wait_for<T: Send + 'static>(work: impl Future<Output = T> + Send + 'static) -> T {
    let (mut task, mut work) = (Task::new(), Some(work));
    loop {
        match task.poll(|| work.take().expect("started once")) {
            Poll::Ready(value) => return value,
            Poll::Pending => std::thread::yield_now(),
        }
    }
}

#[test]
fn a_thread_gives_its_value() {
    assert_eq!(wait_for(thread(|_| 6 * 7)), 42);
}

#[test]
#[should_panic = "no map"]
fn a_threads_panic_reaches_the_tick() {
    wait_for(thread(|_| panic!("no map")));
}

#[test]
fn cancelling_tells_the_thread_and_does_not_wait_for_it() {
    let (mut task, (go, gate), (report, reports)) = (Task::new(), mpsc::channel(), mpsc::channel());
    let work = || thread(move |cancelled| gate.recv().map(|()| report.send(cancelled.is_set())));
    assert!(task.poll(work).is_pending() && task.is_pending());
    task.cancel();
    go.send(()).unwrap();
    assert_eq!((reports.recv(), task.is_pending()), (Ok(true), false));
}

#[test]
fn a_thread_wakes_an_executor() {
    struct Bell(mpsc::Sender<()>);
    impl Wake for Bell {
        fn wake(self: Arc<Self>) {
            self.0.send(()).unwrap();
        }
    }
    let ((go, gate), (bell, rings)) = (mpsc::channel(), mpsc::channel());
    let (mut work, waker) = (Box::pin(thread(move |_| gate.recv())), Waker::from(Arc::new(Bell(bell))));
    assert!(work.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
    go.send(5).unwrap();
    rings.recv_timeout(60 * crate::SECOND).unwrap();
    assert_eq!(work.as_mut().poll(&mut Context::from_waker(&waker)), Poll::Ready(Ok(5)));
}
