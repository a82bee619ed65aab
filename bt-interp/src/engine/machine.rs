//! The state of one agent.

use super::rich::{self, Operations, Pure};
use super::{Audience, Host, Reader, Region};
use crate::code::{Code, Holding, IDLE, Initial, entry};
use crate::value::{Slot, Values};
use bracetree_compiler::sleep::SleepTables;
use bracetree_runtime::engine::{self, Alarm, Order, Plan, Sleeper, Stop};
use bracetree_runtime::{Description, Due, Inspect, Status, Variable};
use std::fmt;
use std::sync::Arc;
use std::task::Waker;

#[derive(Clone)]
pub(crate) struct Machine<V> {
    pub code: Arc<Code>,
    pub slots: Box<[Slot<V>]>,
    pub words: Box<[u32]>,
    /// The root's running point, with [`HALTED`] added while the host waits for it to stop.
    pub resumes_at: u32,
    /// One more than the place among its code's successors of what it goes over to once it is quiet, or else 0.
    /// Its highest bit says that an update is waiting, and not a reload.
    pub successor: u32,
}

/// Puts a point past the end of the tables, so that the check of its bounds is the usual tick's only test for a stop.
const HALTED: u32 = 1 << 31;

/// The word that holds the running point of the region whose words begin at `base`, unless that is the root.
fn running_word(base: u32) -> Option<usize> {
    (base as usize).checked_sub(1)
}

impl<V: Values> Machine<V> {
    pub fn new(code: Arc<Code>) -> Self {
        let slots = std::iter::repeat_with(|| Slot::UNSET).take(code.slots).collect();
        let mut machine =
            Machine { slots, words: vec![0; code.words].into(), resumes_at: IDLE, successor: 0, code };
        machine.fill();
        machine
    }

    fn fill(&mut self) {
        for (target, initial) in &self.code.initial {
            let ask: &dyn Operations<V> = &Pure;
            let (reader, mut slot) = (Reader { code: &self.code, slots: &self.slots, ask }, Slot::UNSET);
            match initial {
                Initial::Value(source) => slot = reader.make(source, target.ty).unwrap_or(slot),
                Initial::Rich(value) => {
                    if let Ok(value) = reader.value(value).and_then(|value| rich::own(value, target.ty)) {
                        rich::store(&mut slot, value, target.ty);
                    }
                }
                Initial::Room => {
                    slot = V::type_of(target.ty).and_then(|ty| ty.lending.room).map_or(slot, |room| room())
                }
            }
            self.slots[target.at.slot()] = slot;
        }
    }

    /// Makes it as new, with no halts.
    pub fn clear(&mut self) {
        self.resumes_at = IDLE;
        self.take_successor();
        self.slots.fill_with(|| Slot::UNSET);
        self.words.fill(0);
        self.fill();
    }

    pub fn reader(&self) -> Reader<'_, V> {
        Reader { code: &self.code, slots: &self.slots, ask: () }
    }

    /// Has a copy of the loop to itself, which spares the usual tick a call.
    #[inline(never)]
    pub fn tick<E: ?Sized>(&mut self, env: &mut E) -> Status
    where
        V: Host<E>,
    {
        let Machine { code, slots, words, resumes_at: running, .. } = self;
        if *running as usize >= code.ops.len() {
            return self.tick_halted(env, Audience::none());
        }
        let entry = entry::<()>(&code.points, *running);
        Region { code, slots, words, running, probe: &mut () }.run(entry, env)
    }

    pub fn tick_before<E: ?Sized>(&mut self, env: &mut E, mut audience: Audience<'_>) -> Status
    where
        V: Host<E>,
    {
        let Machine { code, slots, words, resumes_at: running, .. } = self;
        let Some(point) = code.points.get(*running as usize) else { return self.tick_halted(env, audience) };
        match &mut audience.watcher(code) {
            Some(probe) => Region { code, slots, words, running, probe }.run_apart(point.entry, env),
            None => self.tick(env),
        }
    }

    #[inline]
    pub fn poll<E: ?Sized>(&mut self, env: &mut E, waker: &Waker) -> (Status, Due)
    where
        V: Host<E>,
    {
        if self.code.sleep.is_known_never_to() {
            (self.tick(env), Due::Now)
        } else {
            self.poll_sleeper(env, waker)
        }
    }

    #[inline(never)]
    fn poll_sleeper<E: ?Sized>(&mut self, env: &mut E, waker: &Waker) -> (Status, Due)
    where
        V: Host<E>,
    {
        let (Machine { code, slots, words, resumes_at: running, .. }, alarm) = (&mut *self, Alarm::new());
        let status = match code.points.get(*running as usize) {
            Some(_) => {
                let entry = entry::<Sleeper<'_, &SleepTables>>(&code.points, *running);
                let probe = &mut Sleeper::new(waker, &alarm, code.sleep.tables());
                Region { code, slots, words, running, probe }.run_apart(entry, env)
            }
            None => self.tick_halted(env, Audience::none().polling(waker, &alarm)),
        };
        engine::polled(status, alarm.due())
    }

    /// Gives the host's stop its step, and starts the tree if that finishes it.
    #[cold]
    #[inline(never)]
    fn tick_halted<E: ?Sized>(&mut self, env: &mut E, mut audience: Audience<'_>) -> Status
    where
        V: Host<E>,
    {
        let stopped = self.stop(env, audience.reborrow());
        if stopped.is_success() { self.tick_before(env, audience) } else { stopped }
    }

    /// Halts what runs, and gives what is stopping its step.
    pub fn stop<E: ?Sized>(&mut self, env: &mut E, audience: Audience<'_>) -> Status
    where
        V: Host<E>,
    {
        // Marked first, so that the stop goes on after a panic.
        self.resumes_at |= HALTED;
        let status = self.obey(self.running(), Order::HOST, env, audience);
        if !status.is_running() {
            self.resumes_at = IDLE;
            self.take_successor();
        }
        status
    }

    /// The root's running point.
    pub fn running(&self) -> u32 {
        self.resumes_at & !HALTED
    }

    /// Notes whether the host waits for a stop, after the words have been restored.
    pub fn note_stop(&mut self) {
        let is_halted = self.code.lingers && self.stop_at(0).is_from(engine::WHOLE);
        self.resumes_at = self.running() | if is_halted { HALTED } else { 0 };
    }

    /// The stop of the lingering region whose words begin at `base`.
    pub fn stop_at(&self, base: u32) -> Stop {
        super::stop::stop_in(&self.words[base as usize..])
    }

    /// The running point of the region whose words begin at `base`.
    pub fn running_in(&mut self, base: u32) -> &mut u32 {
        running_word(base).map_or(&mut self.resumes_at, |at| &mut self.words[at])
    }

    /// Halts a running point, whose halt takes no time, and its ancestors in its region as far up as `node`.
    pub fn cut<E: ?Sized>(&mut self, point: u32, node: u32, env: &mut E, audience: Audience<'_>)
    where
        V: Host<E>,
    {
        self.obey(point, Order::new(node, Plan::Open), env, audience);
        *self.running_in(self.code.points[point as usize].base) = IDLE;
    }

    /// Gives an order to the region in which `point` is running. The caller notes if that has become idle.
    fn obey<E: ?Sized>(
        &mut self,
        mut point: u32,
        order: Order,
        env: &mut E,
        mut audience: Audience<'_>,
    ) -> Status
    where
        V: Host<E>,
    {
        let Machine { code, slots, words, .. } = self;
        let (words, running) = (&mut words[code.points[point as usize].base as usize..], &mut point);
        match &mut audience.watcher(code) {
            Some(probe) => Region { code, slots, words, running, probe }.stop(order, env),
            None => Region { code, slots, words, running, probe: &mut () }.stop(order, env),
        }
    }

    /// Whether the agent holds this now.
    pub fn holds(&self, holding: &Holding) -> bool {
        holding.points.as_ref().is_none_or(|points| {
            let base = self.code.points.get(points.start as usize).map_or(0, |point| point.base);
            points.contains(&running_word(base).map_or(self.running(), |at| self.words[at]))
        })
    }

    fn points_from(&self, running: u32, visit: &mut dyn FnMut(u32)) {
        if running == IDLE {
            return;
        }
        let point = &self.code.points[running as usize];
        visit(point.node);
        let Some(op) = point.op else { return };
        let activity = self.code.ops[op as usize].activity();
        for child in &activity.children {
            self.points_from(self.words[(point.base + activity.words.end + child.at) as usize], visit);
        }
    }
}

/// Shows what is running, and the tree's own variables.
pub(crate) fn debug(name: &str, tree: &impl Inspect, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut fields = f.debug_struct(name);
    fields.field("tree", &tree.description().name()).field("running", &Inspect::running(tree));
    tree.variables(&mut |variable| {
        if variable.call().is_none() {
            fields.field(variable.name(), &variable.value());
        }
    });
    fields.finish_non_exhaustive()
}

impl<V: Values> Inspect for Machine<V> {
    fn description(&self) -> Description<'_> {
        self.code.description()
    }

    fn variables(&self, visit: &mut dyn FnMut(Variable<'_>)) {
        for variable in &self.code.variables {
            let name = self.code.name(variable.operand.name);
            visit(engine::variable(variable.call, name, self.reader().show(variable.operand).value()));
        }
    }

    fn outline_text(&self) -> &str {
        self.code.outline_text()
    }

    fn lend_plain(&mut self, visit: &mut engine::Lend<'_>) {
        self.lend_each_plain(visit);
    }

    fn resume_points(&self, visit: &mut dyn FnMut(u32)) {
        self.points_from(self.running(), visit);
    }
}
