use super::{Bell, ms};
use bracetree::{Clock, Status, Wake, behavior_tree, run, shut_down};
use std::cell::{Cell, RefCell};
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

behavior_tree! {
    pub trait Nodes;
    node Listen { sleeps, winds_down }
    node Step { state: bool }
    tree main = Sequence { Wait (time <- 5s)  Step  Listen }
}

#[derive(Default)]
struct Shared {
    now: Cell<Duration>,
    sleeps: RefCell<Vec<Duration>>,
    has_news: Cell<bool>,
    listener: Cell<Option<Waker>>,
}

impl Shared {
    fn sleep(&self, time: Duration) -> impl Future<Output = ()> {
        self.sleeps.borrow_mut().push(time);
        let end = self.now.get() + time;
        poll_fn(move |_| if self.now.get() >= end { Poll::Ready(()) } else { Poll::Pending })
    }

    fn wait_for_news(&self, wake: Wake<'_>) -> Status {
        self.listener.set(Some(wake.waker().clone()));
        if self.has_news.take() { Status::Success } else { Status::Running }
    }

    fn bring_news(&self) {
        self.has_news.set(true);
        self.listener.take().unwrap().wake();
    }
}

impl Clock for &Shared {
    fn now(&self) -> Duration {
        self.now.get()
    }
}

impl Nodes for &Shared {
    fn listen(&mut self, p: ListenPorts) -> Status {
        self.wait_for_news(p.wake)
    }

    fn wind_down_listen(&mut self, wake: Wake<'_>) -> Status {
        self.wait_for_news(wake)
    }

    fn step(&mut self, p: StepPorts) -> Status {
        if std::mem::replace(p.state, true) { Status::Success } else { Status::Running }
    }
}

#[test]
fn a_tree_sleeps_to_its_deadline_then_for_a_frame_and_then_until_it_is_woken() {
    let (shared, mut tree, (bell, waker)) = (Shared::default(), Main::new(), Bell::new());
    let (mut env, context) = (&shared, &mut Context::from_waker(&waker));
    let mut running = pin!(run(&mut tree, &mut env, ms(10), |time| shared.sleep(time)));
    for now in [0, 5000, 5010] {
        shared.now.set(ms(now));
        assert_eq!(running.as_mut().poll(context), Poll::Pending);
    }
    assert_eq!((shared.sleeps.take(), bell.rings()), (vec![ms(5000), ms(10)], 0));
    shared.bring_news();
    assert_eq!((bell.rings(), running.poll(context)), (1, Poll::Ready(Status::Success)));
}

#[test]
fn a_shutdown_waits_for_the_wind_down_with_no_timer() {
    let (shared, mut tree, (bell, waker)) = (Shared::default(), Main::new(), Bell::new());
    let (mut env, context) = (&shared, &mut Context::from_waker(&waker));
    for now in [0, 5000, 5010] {
        shared.now.set(ms(now));
        tree.tick(&mut env);
    }
    let mut stopping = pin!(shut_down(&mut tree, &mut env, ms(10), |time| shared.sleep(time)));
    assert_eq!(stopping.as_mut().poll(context), Poll::Pending);
    shared.bring_news();
    assert_eq!((bell.rings(), stopping.poll(context)), (1, Poll::Ready(Status::Success)));
    assert_eq!(shared.sleeps.take(), []);
}
