//! A counterexample as a tree, for whatever shows or records trees.

use super::{Counterexample, Happening, Tick, unset};
use bracetree_runtime::{
    Cause, Description, Event, Inspect, NodeId, Observer, Status, Tree, Value, Variable, engine,
};
use std::fmt;

/// Gives the next tick of a [`Counterexample`] whichever way it is called, and nothing after the last.
#[derive(Clone, Debug)]
pub struct Player {
    run: Counterexample,
    played: usize,
    values: Vec<Option<Text>>,
}

#[derive(Clone)]
struct Text(String);

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

fn shown(value: Option<&Text>) -> Value<'_> {
    value.map_or(Value::Unset, |text| Value::Shown(text))
}

struct Nobody;

impl Observer for Nobody {
    fn event(&mut self, _: &Description<'_>, _: Event<'_>) {}
}

impl Player {
    pub(super) fn new(run: Counterexample) -> Self {
        let values = run.variables.iter().map(|variable| variable.initial.clone().map(Text)).collect();
        Player { run, played: 0, values }
    }

    /// The tick that the next call plays.
    pub fn upcoming(&self) -> Option<&Tick> {
        self.run.ticks.get(self.played)
    }

    /// Plays one tick.
    pub fn step(&mut self, observer: &mut dyn Observer) -> Status {
        let Some(tick) = self.run.ticks.get(self.played) else { return Status::Failure };
        let tree = self.run.description();
        for happening in &tick.happenings {
            match happening {
                Happening::Event(event) => observer.event(&tree, *event),
                Happening::Unset(node, name) => observer.event(&tree, unset(*node, name)),
                Happening::Write(variable, value, told) => {
                    self.values[*variable] = value.clone().map(Text);
                    if let Some((node, name)) = told {
                        let value = shown(self.values[*variable].as_ref());
                        observer.event(&tree, Event::Write(NodeId::new(*node), name, value));
                    }
                }
                Happening::Erred(node) => {
                    observer.event(&tree, Event::Fault(NodeId::new(*node), Cause::Error("?")))
                }
                Happening::WoundDown(..) | Happening::Broke(_) => {}
            }
        }
        self.played += 1;
        tick.status
    }
}

impl Tree<()> for Player {
    fn tick(&mut self, (): &mut ()) -> Status {
        self.step(&mut Nobody)
    }

    fn tick_with(&mut self, (): &mut (), observer: &mut dyn Observer) -> Status {
        self.step(observer)
    }

    fn halt(&mut self, (): &mut ()) {
        self.step(&mut Nobody);
    }

    fn halt_with(&mut self, (): &mut (), observer: &mut dyn Observer) {
        self.step(observer);
    }

    fn stop(&mut self, (): &mut ()) -> Status {
        self.step(&mut Nobody)
    }

    fn stop_with(&mut self, (): &mut (), observer: &mut dyn Observer) -> Status {
        self.step(observer)
    }

    fn reset(&mut self, (): &mut ()) {
        *self = self.run.player();
    }
}

impl Inspect for Player {
    fn description(&self) -> Description<'_> {
        self.run.description()
    }

    fn variables(&self, visit: &mut dyn FnMut(Variable<'_>)) {
        for (variable, value) in
            self.run.variables.iter().zip(&self.values).filter(|(named, _)| named.is_shown)
        {
            visit(engine::variable(variable.call, &variable.name, shown(value.as_ref())));
        }
    }

    fn resume_points(&self, visit: &mut dyn FnMut(u32)) {
        self.run.ticks[..self.played]
            .last()
            .into_iter()
            .flat_map(|tick| &tick.points)
            .copied()
            .for_each(visit);
    }
}
