use super::Bell;
use bracetree::Status::{self, Running, Success};
use bracetree::task::{Action, Change, Link};
use bracetree::{Due, Tree, Wake, behavior_tree};
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

behavior_tree! {
    pub trait Nodes;
    node Drive { in to: u32, out left: f32, state: Action<u32, f32, bool>, winds_down, sleeps }
    tree main(in to: u32 = 1) = Drive (to, left -> left)
}

/// The far end of the action, which the test works by hand.
#[derive(Default)]
struct Server {
    link: Option<Link<u32, f32>>,
    first_goals: Vec<u32>,
    result: Arc<Mutex<(Option<bool>, Option<Waker>)>>,
}

impl Server {
    fn change(&self) -> Poll<Change<u32>> {
        Pin::new(&mut self.link.as_ref().unwrap().changed()).poll(&mut Context::from_waker(Waker::noop()))
    }

    fn end(&self) {
        let mut result = self.result.lock().unwrap();
        result.0 = Some(true);
        result.1.take().unwrap().wake();
    }
}

impl Nodes for Server {
    fn drive(&mut self, p: DrivePorts) -> Status {
        p.state.feedback().into_iter().for_each(|left| p.left.set(left));
        let start = |goal, link| {
            self.first_goals.push(goal);
            self.link = Some(link);
            let result = self.result.clone();
            poll_fn(move |context| {
                let mut result = result.lock().unwrap();
                result.1 = Some(context.waker().clone());
                result.0.take().map_or(Poll::Pending, Poll::Ready)
            })
        };
        p.state.tick(p.wake, p.to, start, |has_arrived| has_arrived)
    }

    fn wind_down_drive(&mut self, state: &mut Action<u32, f32, bool>, wake: Wake<'_>) -> Status {
        state.wind_down(wake, |is_safe| is_safe)
    }
}

#[test]
fn feedback_wakes_the_tree_and_a_new_goal_reaches_the_same_work() {
    let (mut tree, mut server, (bell, waker)) = (Main::new(), Server::default(), Bell::new());
    assert_eq!((tree.poll(&mut server, &waker), server.change()), ((Running, Due::Woken), Poll::Pending));
    server.link.as_ref().unwrap().feedback(2.5);
    assert_eq!(bell.rings(), 1);
    tree.blackboard.to = 7;
    assert_eq!((tree.poll(&mut server, &waker), tree.blackboard.left), ((Running, Due::Woken), Some(2.5)));
    assert_eq!([server.change(), server.change()], [Poll::Ready(Change::Goal(7)), Poll::Pending]);
    server.end();
    assert_eq!((bell.rings(), tree.poll(&mut server, &waker).0, server.first_goals), (1, Success, vec![1]));
}

#[test]
fn a_wind_down_sleeps_until_the_cancel_is_acknowledged() {
    let (mut tree, mut server, (bell, waker)) = (Main::new(), Server::default(), Bell::new());
    tree.poll(&mut server, &waker);
    assert_eq!(tree.poll_stop(&mut server, &waker), (Running, Due::Woken));
    assert_eq!((server.change(), bell.rings()), (Poll::Ready(Change::Cancel), 0));
    server.end();
    assert_eq!((bell.rings(), tree.poll_stop(&mut server, &waker).0), (1, Success));
}
