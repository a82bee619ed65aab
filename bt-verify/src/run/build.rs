//! From the log of a run to its ticks.

use super::values::{self, Findings};
use super::{Counterexample, Happening, Named, Tick, clock};
use crate::machine::log::{Entry, Guess, Told};
use crate::prove::Breach;
use crate::value::{Known, duration, nanoseconds};
use crate::world::World;
use bracetree_compiler::ir::{IndexVec, VariableId};
use bracetree_runtime::engine::{Probe, Watcher};
use bracetree_runtime::{Cause, Description, Event, NodeId, Observer, Status, Value};
use std::cell::RefCell;
use std::time::Duration;

/// Keeps the events that borrow nothing. The others are added beside it.
struct Keeper<'a>(&'a RefCell<Vec<Happening>>);

impl Observer for Keeper<'_> {
    fn event(&mut self, _: &Description<'_>, event: Event<'_>) {
        let kept = match event {
            Event::Start(node) => Event::Start(node),
            Event::Resume(node) => Event::Resume(node),
            Event::Result(node, status) => Event::Result(node, status),
            Event::Skipped(node) => Event::Skipped(node),
            Event::Halt(node) => Event::Halt(node),
            Event::Stopping(node) => Event::Stopping(node),
            Event::Stopped(node, status) => Event::Stopped(node, status),
            Event::Fault(node, Cause::Unset(name)) => {
                return self.0.borrow_mut().push(Happening::Unset(node.get(), name.to_owned()));
            }
            Event::Fault(node, cause) => {
                use Cause::*;
                let plain = [Timeout, Cooldown, Overflow, DivisionByZero, OutOfRange, StopFailed, NoElement];
                let Some(cause) = plain.into_iter().find(|plain| *plain == cause) else { return };
                Event::Fault(node, cause)
            }
            _ => return,
        };
        self.0.borrow_mut().push(Happening::Event(kept));
    }
}

struct Builder<'a, 'm> {
    world: &'a World<'m>,
    findings: Findings<'m>,
    inputs: Vec<VariableId>,
    held: IndexVec<VariableId, Option<Known<'m>>>,
    unknowns: Vec<String>,
}

pub fn build<'m>(world: &World<'m>, Breach { log, repeats_from }: &Breach<'m>) -> Counterexample {
    let variables = &world.unit().variables;
    let inputs: Vec<_> = variables.indices().filter(|&variable| world.is_input(variable)).collect();
    let mut builder = Builder {
        world,
        findings: values::findings(world, &log.entries, &inputs),
        inputs,
        held: variables.indices().map(|variable| values::example(world.initial(variable))).collect(),
        unknowns: Vec::new(),
    };
    let named = variables.iter_enumerated().map(|(id, variable)| Named {
        call: variable.call,
        name: variable.name.to_owned(),
        initial: builder.text(id),
        is_shown: !variable.is_scratch,
    });
    let variables = named.collect();
    let ((times, is_steady), mut first) = (clock::times(&log.entries), 0);
    let calls = log.entries.split_inclusive(|entry| matches!(entry, Entry::Return(..)));
    let ticks = calls.zip(times).map(|(entries, time)| {
        first += entries.len();
        builder.tick(entries, first - entries.len(), duration(time.min(nanoseconds(Duration::MAX))))
    });
    let (ticks, mut unknowns) = (ticks.collect(), builder.unknowns);
    if !is_steady {
        unknowns.push(format!("{}, or going back", Guess::ClockJump.text()));
    }
    Counterexample { ticks, repeats_from: *repeats_from, unknowns, outline: world.outline.clone(), variables }
}

impl<'m> Builder<'_, 'm> {
    fn text(&self, variable: VariableId) -> Option<String> {
        Some(values::text(self.world, self.world.unit().variables[variable].ty, self.held[variable]?))
    }

    /// `first` is the place of its first entry in the log.
    fn tick(&mut self, entries: &[Entry<'m>], first: usize, time: Duration) -> Tick {
        let (world, happenings) = (self.world, RefCell::new(Vec::new()));
        let (mut keeper, add) = (Keeper(&happenings), |happening| happenings.borrow_mut().push(happening));
        let mut watcher = Watcher::new(&mut keeper, world.description(), world.program.notes.bytes());
        let (sets, points) = (Vec::new(), Vec::new());
        let mut tick =
            Tick { stops: false, time, sets, status: Status::Running, happenings: Vec::new(), points };
        for (place, entry) in (first..).zip(entries) {
            match entry {
                Entry::Call { stops } => {
                    tick.stops = *stops;
                    for input in self.inputs.clone() {
                        let slot = self.findings[&(place, input)];
                        if !values::allows(slot, self.held[input]) {
                            self.held[input] = values::example(slot);
                            tick.sets.push((world.unit().variables[input].name.to_owned(), self.text(input)));
                            add(Happening::Write(input.index(), self.text(input), None));
                        }
                    }
                }
                Entry::Return(status, points) => (tick.status, tick.points) = (*status, points.clone()),
                Entry::Told(told) => Told::to(*told, &mut watcher),
                Entry::Offered(variable, ..)
                    if values::example(self.findings[&(place, *variable)]).is_none() => {}
                &Entry::Offered(variable, told) => add(self.write(place, variable, Some(told), &mut watcher)),
                &Entry::Assigned(variable, _, told) => add(self.write(place, variable, told, &mut watcher)),
                Entry::WoundDown(node, status) => add(Happening::WoundDown(*node, *status)),
                Entry::Erred(node) => add(Happening::Erred(*node)),
                Entry::Broke(node) => add(Happening::Broke(*node)),
                Entry::Guess(node, guess) => self.lean_on(*node, *guess),
                Entry::Narrowed(..) | Entry::Stamped(_) | Entry::Timed { .. } => {}
            }
        }
        Tick { happenings: happenings.take(), ..tick }
    }

    fn write(
        &mut self,
        place: usize,
        variable: VariableId,
        told: Option<(u32, &str)>,
        probe: &mut impl Probe,
    ) -> Happening {
        self.held[variable] = values::example(self.findings[&(place, variable)]);
        // The probe may hold back events until the next.
        told.into_iter().for_each(|(node, name)| probe.wrote(node, name, Value::Opaque));
        Happening::Write(
            variable.index(),
            self.text(variable),
            told.map(|(node, name)| (node, name.to_owned())),
        )
    }

    fn lean_on(&mut self, node: Option<u32>, guess: Guess) {
        const MOST: usize = 8;
        let place = match node.and_then(|node| self.world.description().node(NodeId::new(node))) {
            Some(node) => format!("`{}` at {}", node.title(), node.position()),
            None => "a condition of the rule or an assumption".to_owned(),
        };
        let unknown = format!("{}, in {place}", guess.text());
        if self.unknowns.len() < MOST && !self.unknowns.contains(&unknown) {
            self.unknowns.push(unknown);
        }
    }
}
