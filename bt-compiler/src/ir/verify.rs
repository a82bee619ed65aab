//! What the engines rely on, checked. Tests and the fuzzer run this on all that they lower.

use super::activity::ActivityKind;
use super::data::{Life, RegisterKind};
use super::ids::{ActivityId, OpId, PointId, RegionId, RegisterId, UnitId};
use super::op::{Op, Step, Suspend, Target, Test};
use super::program::{Program, Region, Unit};
use index_vec::{IndexVec, index_vec};
use std::collections::HashSet;
use std::fmt;

/// A mistake of lowering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw(String);

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Flaw {
    fn at(self, place: impl fmt::Display) -> Flaw {
        Flaw(format!("{place}: {}", self.0))
    }
}

fn ensure(holds: bool, otherwise: &str) -> Result<(), Flaw> {
    if holds { Ok(()) } else { Err(Flaw(otherwise.to_owned())) }
}

/// Finds the first place where a program breaks a rule of the IR.
pub fn verify(program: &Program<'_>) -> Result<(), Flaw> {
    program.units.indices().try_for_each(|id| verify_unit(program, id).map_err(|flaw| flaw.at(id)))
}

fn verify_unit(program: &Program<'_>, id: UnitId) -> Result<(), Flaw> {
    let unit = &program.units[id];
    let mut starts: IndexVec<_, usize> = index_vec![0; unit.activities.len()];
    let mut parents: IndexVec<RegionId, usize> = index_vec![0; unit.regions.len()];
    for (region_id, region) in unit.regions.iter_enumerated() {
        Verifier::new(unit, region).run().map_err(|flaw| flaw.at(region_id))?;
        for started in region.activities() {
            let activity = &unit.activities[started];
            starts[started] += 1;
            let hosts_lingering = activity.children.iter().any(|&child| unit.regions[child].lingers);
            ensure(
                region.lingers || !hosts_lingering && activity.ending.is_none(),
                "a region must linger if anything in it does",
            )?;
            for &child in &activity.children {
                ensure(child < region_id, "a region must come before the one that runs it")?;
                parents[child] += 1;
            }
            if let ActivityKind::Call(callee, arguments) = &activity.kind {
                ensure(*callee < id, "a unit must come before its callers")?;
                let lent = program.units[*callee].variables.iter().filter(|variable| !variable.is_owned());
                ensure(
                    lent.count() == arguments.len(),
                    "a call must lend each variable that its unit lacks",
                )?;
            }
        }
    }
    ensure(starts.iter().all(|&count| count == 1), "one op must start each activity")?;
    let is_run_once = |(region, &count): (RegionId, &usize)| count == usize::from(region != unit.top());
    ensure(parents.iter_enumerated().all(is_run_once), "one activity must run each inner region")
}

struct Verifier<'a, 'm> {
    unit: &'a Unit<'m>,
    region: &'a Region<'m>,
    registers: HashSet<RegisterId>,
}

impl<'a, 'm> Verifier<'a, 'm> {
    fn new(unit: &'a Unit<'m>, region: &'a Region<'m>) -> Self {
        Verifier { unit, region, registers: region.registers.iter().copied().collect() }
    }

    fn run(&self) -> Result<(), Flaw> {
        let Region { entry, ops, points, .. } = self.region;
        ensure(!matches!(entry.to, Target::Op(op) if op >= ops.len_idx()), "the entry leads to no op")?;
        ops.iter_enumerated().try_for_each(|(id, op)| self.op(id, op).map_err(|flaw| flaw.at(id)))?;
        let mut nodes = HashSet::new();
        for (id, point) in points.iter_enumerated() {
            ensure(nodes.insert(point.node), "a node has two points").map_err(|flaw| flaw.at(id))?;
            let is_kept =
                |id: &RegisterId| self.registers.contains(id) && self.unit.registers[*id].life == Life::Run;
            ensure(
                point.registers.iter().all(is_kept),
                "it keeps a register that is not its region's, for a run",
            )
            .map_err(|flaw| flaw.at(id))?;
        }
        if !self.region.can_run() {
            return Ok(());
        }
        let (true, Some(Op::Dispatch { arms, .. })) = (entry.to == Target::Op(ops.last_idx()), ops.last())
        else {
            return ensure(false, "a region that can run must be entered at its last op, a dispatch");
        };
        let is_resumed = |node: &u32| {
            arms.get(arms.partition_point(|(ids, _)| ids.end <= *node))
                .is_some_and(|(ids, _)| ids.contains(node))
        };
        ensure(nodes.iter().all(is_resumed), "no arm resumes one of its points")
    }

    fn op(&self, id: OpId, op: &Op<'_>) -> Result<(), Flaw> {
        for (position, edge) in op.edges().into_iter().enumerate() {
            let Target::Op(next) = edge.to else { continue };
            ensure(next < id, "an edge must lead to an earlier op")?;
            if let Op::Resume { point, .. } = self.region.ops[next] {
                let node = self.region.points.get(point).map(|point| point.node);
                let is_its_arm = matches!((op, node), (Op::Dispatch { arms, .. }, Some(node))
                    if arms.get(position).is_some_and(|(ids, _)| ids.contains(&node)));
                ensure(is_its_arm, "only the arm of its own point may lead to a resume")?;
            }
        }
        match op {
            Op::Dispatch { arms, .. } => ensure(
                arms.is_sorted_by(|(a, _), (b, _)| a.end <= b.start),
                "its arms must be in order, and apart",
            ),
            Op::Start { activity, suspend, .. } => {
                ensure(*activity < self.unit.activities.len_idx(), "there is no such activity")?;
                suspend.iter().try_for_each(|suspend| self.point(suspend.point, Some(*activity)))
            }
            Op::Resume { point, .. } => {
                let is_next = matches!(self.region.ops.get(id + 1),
                    Some(Op::Start { suspend: Some(suspend), .. }) if suspend.point == *point);
                ensure(is_next, "the start of its activity must come next")
            }
            Op::Suspend(Suspend { point, .. }) => self.point(*point, None),
            Op::Stop { .. } => self.has_stop(),
            Op::Step(step, _) => self.step(step),
            Op::Test { test, .. } => self.test(test),
            Op::Select(register, edges) => ensure(!edges.is_empty(), "it has no edge")
                .and(self.register(*register, &[RegisterKind::Count])),
            Op::Again(head) => {
                ensure(id < *head && *head < self.region.ops.len_idx(), "it must lead to a later op")
            }
        }
    }

    fn point(&self, point: PointId, activity: Option<ActivityId>) -> Result<(), Flaw> {
        ensure(
            self.region.points.get(point).is_some_and(|point| point.activity == activity),
            "that is not its point",
        )
    }

    fn has_stop(&self) -> Result<(), Flaw> {
        ensure(self.region.lingers && self.region.can_run(), "its region has no stop")
    }

    fn register(&self, id: RegisterId, kinds: &[RegisterKind]) -> Result<(), Flaw> {
        ensure(self.registers.contains(&id), "it uses a register of another region")?;
        ensure(kinds.contains(&self.unit.registers[id].kind), "it uses a register of the wrong kind")
    }

    fn step(&self, step: &Step) -> Result<(), Flaw> {
        use RegisterKind::{Count, Flag, Moment};
        match step {
            Step::Set(register, _) => self.register(*register, &[Count, Flag]),
            Step::Count(register) => self.register(*register, &[Count]),
            Step::Stamp(register) => self.register(*register, &[Moment]),
            Step::Recall(register) => self.register(*register, &[Count, Moment]),
            Step::Mark(register, _) => self.register(*register, &[Flag]),
            Step::Leave(point) => self.point(*point, None),
            Step::Halt { .. } => Ok(()),
        }
    }

    fn test(&self, test: &Test<'_>) -> Result<(), Flaw> {
        use RegisterKind::{Count, Flag, Moment};
        let has_variable =
            |variable| ensure(variable < self.unit.variables.len_idx(), "there is no such variable");
        match test {
            Test::Holds(_) | Test::Evaluate(_) => Ok(()),
            Test::AssignField(field, _) => {
                ensure(field.lender().is_some(), "it writes a field of no variable")
            }
            Test::Unset(place) => has_variable(place.variable).and_then(|()| {
                ensure(
                    !self.unit.variables[place.variable].is_always_set(),
                    "it unsets a variable that is always set",
                )
            }),
            Test::Match(choice) => {
                choice.chosen.iter().try_for_each(|&chosen| self.register(chosen, &[Count]))
            }
            Test::Assign(place, _) => has_variable(place.variable),
            Test::Bind(variable, _) => has_variable(*variable),
            Test::Flag(register) => self.register(*register, &[Flag]),
            Test::HasRounds(count, rounds) => {
                self.register(*count, &[Count]).and(self.register(*rounds, &[Count]))
            }
            Test::ReadRounds(count, _) | Test::HasTicks(count, _) | Test::HasElement(count, ..) => {
                self.register(*count, &[Count])
            }
            Test::Waits(_) => self.has_stop(),
            Test::StartTimer(since, _)
            | Test::IsNewPeriod(since, _)
            | Test::HasPassed(since, _)
            | Test::HasCooled(since, _) => self.register(*since, &[Moment]),
        }
    }
}
