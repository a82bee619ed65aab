//! The simulated robot: its sensors, and an action server for each thing that it can do. It has no trees in it.

use bracetree::task::{Change, Link};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Waker;
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// Places are metres along the aisle.
pub const DOCK: i32 = 0;
pub const STATIONS: [i32; 2] = [2, 1];

pub const LOW_CHARGE: u32 = 20;
const FULL_CHARGE: u32 = 100;
const CHARGE_A_METRE: u32 = 2;

const A_METRE: Duration = Duration::from_millis(100);
const CHARGING: Duration = Duration::from_millis(1000);
const GRIPPING: Duration = Duration::from_millis(200);
/// How long a server takes to acknowledge a cancel.
const CANCELLING: Duration = Duration::from_millis(300);

#[derive(Default)]
pub struct State {
    pub place: i32,
    pub charge: u32,
    pub is_e_stopped: bool,
    /// The packing station that is open.
    pub station: i32,
    /// Where it is asked to navigate to.
    pub goal: i32,
    pub is_aisle_blocked: bool,
    /// An obstacle stays on the map until that is cleared.
    pub map_has_obstacle: bool,
    /// Where each tote is.
    pub totes: Vec<i32>,
    /// The tote in the gripper.
    pub held: Option<usize>,
    /// The commands that a server has taken and not yet answered.
    pub commands: Vec<String>,
    /// What a real robot must never have been made to do.
    pub mishaps: Vec<String>,
    pub is_logging: bool,
    /// Who last read a sensor.
    watcher: Option<Waker>,
}

/// A handle, which the tree's leaves and the servers share.
#[derive(Clone)]
pub struct Robot {
    state: Arc<Mutex<State>>,
    pub switched_on: Instant,
}

impl Robot {
    /// A robot at the dock.
    pub fn new(totes: &[i32], charge: u32) -> Robot {
        let state = State { totes: totes.into(), charge, station: STATIONS[0], ..State::default() };
        Robot { state: Arc::new(Mutex::new(state)), switched_on: Instant::now() }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("no server panics")
    }

    /// The state, for a reader who is to be woken when a sensor next changes.
    pub fn watch(&self, waker: &Waker) -> MutexGuard<'_, State> {
        let mut state = self.state();
        state.watcher = Some(waker.clone());
        state
    }

    fn announce(&self, news: &str) {
        self.log(news);
        if let Some(watcher) = self.state().watcher.take() {
            watcher.wake();
        }
    }

    pub fn log(&self, text: &str) {
        if self.state().is_logging {
            println!("{:4.1}s  {text}", self.switched_on.elapsed().as_secs_f32());
        }
    }

    pub fn set_e_stop(&self, is_pressed: bool) {
        self.state().is_e_stopped = is_pressed;
        self.announce(if is_pressed { "THE E-STOP IS PRESSED" } else { "the e-stop is released" });
    }

    pub fn open_station(&self, at: i32) {
        self.state().station = at;
        self.announce("ANOTHER STATION OPENS");
    }

    pub fn set_charge(&self, charge: u32) {
        let before = std::mem::replace(&mut self.state().charge, charge);
        if charge <= LOW_CHARGE && before > LOW_CHARGE {
            self.announce("THE BATTERY IS LOW");
        }
    }

    /// Puts what it sees on the map, and gives its goal if the way is free.
    pub fn look_ahead(&self) -> Option<i32> {
        let mut state = self.state();
        state.map_has_obstacle |= state.is_aisle_blocked;
        (!state.map_has_obstacle).then_some(state.goal)
    }

    pub fn send_drive(&self, mut to: i32, link: Link<i32, i32>) -> impl Future<Output = bool> + use<> {
        self.serve(format!("drive to {to} m"), move |robot| async move {
            while robot.state().place != to {
                tokio::select! {
                    biased;
                    change = link.changed() => match change {
                        Change::Goal(goal) => {
                            robot.log(&format!("  the goal is now {goal} m"));
                            to = goal;
                        }
                        _ => return robot.cancel().await,
                    },
                    () = sleep(A_METRE) => link.feedback(robot.roll_towards(to)),
                }
            }
            true
        })
    }

    pub fn send_charge(&self, link: Link<(), ()>) -> impl Future<Output = bool> + use<> {
        if self.state().held.is_some() {
            self.state().mishaps.push("kept grip: it docked with a tote".into());
        }
        self.serve("charge".into(), |robot| async move {
            tokio::select! {
                biased;
                _ = link.changed() => return robot.cancel().await,
                () = sleep(CHARGING) => robot.set_charge(FULL_CHARGE),
            }
            true
        })
    }

    pub fn send_grip(&self, link: Link<(), ()>) -> impl Future<Output = bool> + use<> {
        self.serve("grip".into(), |robot| async move {
            let is_done = tokio::select! {
                biased;
                _ = link.changed() => robot.cancel().await,
                () = sleep(GRIPPING) => true,
            };
            let mut state = robot.state();
            state.held = state.totes.iter().position(|&tote| tote == state.place);
            is_done && state.held.is_some()
        })
    }

    pub fn send_release(&self) -> impl Future<Output = bool> + use<> {
        self.serve("release".into(), |robot| async move {
            sleep(GRIPPING).await;
            robot.state().held = None;
            true
        })
    }

    /// Runs a command as a task of its own. As on a real robot, it goes on if nobody waits for the answer.
    fn serve<W, F>(&self, command: String, work: W) -> impl Future<Output = bool> + use<W, F>
    where
        W: FnOnce(Robot) -> F,
        F: Future<Output = bool> + Send + 'static,
    {
        self.log(&command);
        let mut state = self.state();
        if let Some(other) = state.commands.first().cloned() {
            state.mishaps.push(format!("overlap: `{command}` during `{other}`"));
        }
        state.commands.push(command.clone());
        drop(state);
        let (robot, work) = (self.clone(), work(self.clone()));
        let server = tokio::spawn(async move {
            let is_done = work.await;
            robot.state().commands.retain(|other| *other != command);
            is_done
        });
        async { server.await.expect("no server panics") }
    }

    async fn cancel(&self) -> bool {
        self.log("  cancelling");
        sleep(CANCELLING).await;
        self.log("  the cancel is acknowledged");
        false
    }

    /// Moves one metre, and gives the metres that are left.
    fn roll_towards(&self, to: i32) -> i32 {
        let mut state = self.state();
        state.place += (to - state.place).signum();
        let (place, charge) = (state.place, state.charge);
        if let Some(tote) = state.held {
            state.totes[tote] = place;
        }
        drop(state);
        self.set_charge(charge.saturating_sub(CHARGE_A_METRE));
        (to - place).abs()
    }
}
