//! The IR as text, for tests and for whoever works on lowering.
//!
//! Ops are listed in the order in which they can run. `#3` is a node, and an edge's notes stand in brackets:
//! `+3` starts it, `~3` resumes it, and `3S`, `3F` and `3R` are its results.

use super::activity::{Activity, ActivityKind, Control};
use super::data::{Expr, ExprKind, Home};
use super::op::{Edge, Op, Step, Suspend, Target, Test};
use super::pattern::{Match, Pattern};
use super::program::{Program, Region, Unit};
use bracetree_runtime::engine::{Note, Notes};
use std::fmt::{self, Display, Formatter};

impl Display for Program<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (id, unit) in self.units.iter_enumerated() {
            writeln!(f, "unit {id}")?;
            write_tables(f, unit)?;
            for (id, region) in unit.regions.iter_enumerated() {
                writeln!(f, "  region {id}")?;
                Listing { notes: self.notes.bytes() }.region(f, region)?;
            }
        }
        Ok(())
    }
}

fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

fn write_tables(f: &mut Formatter<'_>, unit: &Unit<'_>) -> fmt::Result {
    for (id, variable) in unit.variables.iter_enumerated() {
        let call = variable.call.map(|call| format!("#{call}.")).unwrap_or_default();
        let home = match &variable.home {
            Home::Owned(None) => String::new(),
            Home::Owned(Some(initial)) => format!(" = {initial}"),
            Home::Borrowed => ", borrowed".to_owned(),
            Home::Lent { .. } => ", lent".to_owned(),
        };
        writeln!(f, "  {id} {call}{}: {}{home}", variable.name, variable.ty)?;
    }
    for (id, register) in unit.registers.iter_enumerated() {
        writeln!(
            f,
            "  {id} #{}.{}: {:?}, for a {:?}",
            register.node, register.name, register.kind, register.life
        )?;
    }
    unit.activities.iter_enumerated().try_for_each(|(id, activity)| writeln!(f, "  {id} {activity}"))
}

impl Display for Activity<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "#{} ", self.node)?;
        match &self.kind {
            ActivityKind::Declared(declaration, arguments) => {
                let text =
                    |argument: &Option<Expr<'_>>| argument.as_ref().map_or("_".into(), Expr::to_string);
                write!(f, "node {declaration}({})", joined(arguments.iter().map(text), ", "))?;
            }
            ActivityKind::Control(control) => control.fmt(f)?,
            ActivityKind::Do(_) => f.write_str("do")?,
            ActivityKind::Call(unit, arguments) => write!(f, "call {unit}({})", joined(arguments, ", "))?,
            ActivityKind::Group => f.write_str("group")?,
        }
        if !self.children.is_empty() {
            write!(f, " {{ {} }}", joined(&self.children, " "))?;
        }
        self.ending.iter().try_for_each(|ending| write!(f, ", lingers with {ending:?}"))?;
        self.holdings.iter().try_for_each(|holding| write!(f, ", holds {}", holding.name()))
    }
}

impl Display for Control<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Control::Parallel(successes, failures) => write!(f, "parallel({successes}, {failures})"),
            Control::ParallelAll(failures) => write!(f, "parallel all({failures})"),
            Control::ParallelWithSkips(successes, failures) => {
                write!(f, "parallel with skips({successes}, {failures})")
            }
            Control::ParallelAllWithSkips(failures) => write!(f, "parallel all with skips({failures})"),
            Control::Pipeline => f.write_str("pipeline"),
            Control::Nonblocking => f.write_str("nonblocking"),
            Control::Race => f.write_str("race"),
            Control::TryCatch(catches) => write!(f, "try({catches})"),
            Control::Random { is_sequence, weights } => {
                let list = if *is_sequence { "sequence" } else { "fallback" };
                write!(f, "random {list}({})", joined(weights, ", "))
            }
            Control::Utility { margin, falls_through, scores } => {
                write!(
                    f,
                    "utility({}; {})",
                    joined([margin].into_iter().chain(falls_through), ", "),
                    joined(scores, ", ")
                )
            }
            Control::Finally => f.write_str("finally"),
            Control::Reactive { is_sequence: true } => f.write_str("reactive sequence"),
            Control::Reactive { is_sequence: false } => f.write_str("reactive fallback"),
            Control::WhileDoElse => f.write_str("while do else"),
        }
    }
}

impl Display for Expr<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match &self.kind {
            ExprKind::Value(value) => value.fmt(f),
            ExprKind::Constant(constant) => write!(f, "const {constant}"),
            ExprKind::Variable(place) => place.variable.fmt(f),
            ExprKind::Not(operand) => write!(f, "!{operand}"),
            ExprKind::Negate(operand) => write!(f, "-{operand}"),
            ExprKind::Binary(operator, left, right) => write!(f, "({left} {} {right})", operator.symbol()),
            ExprKind::Milliseconds(count) => write!(f, "milliseconds({count})"),
            ExprKind::Apply(applied) => {
                write!(f, "{}({})", applied.operation.name.text, joined(self.operands(), ", "))
            }
            ExprKind::Intrinsic(intrinsic, operands) => {
                write!(f, "{intrinsic:?}({})", joined(operands, ", "))
            }
            ExprKind::Subject => f.write_str("it"),
            ExprKind::IsVariant(variant, of) => write!(f, "({of} is variant {variant})"),
            ExprKind::Part(_, field, of) => write!(f, "{of}.{field}"),
        }
    }
}

impl Display for Pattern<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Pattern::Holds(condition) => condition.fmt(f),
            Pattern::All(parts) => write!(f, "all({})", joined(parts, ", ")),
            Pattern::Any(parts) => write!(f, "any({})", joined(parts, ", ")),
            Pattern::Bind(place, value) => write!(f, "{} = {value}", place.variable),
        }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Step::Set(register, value) => write!(f, "{register} = {value}"),
            Step::Count(register) => write!(f, "{register} += 1"),
            Step::Stamp(register) => write!(f, "{register} = now"),
            Step::Recall(register) => write!(f, "recall {register}"),
            Step::Mark(register, ids) => write!(f, "{register} = runs within #{ids:?}"),
            Step::Leave(point) => write!(f, "leave {point}"),
            Step::Halt { from, within: None } => write!(f, "halt from #{from}"),
            Step::Halt { from, within: Some(ids) } => write!(f, "halt from #{from} within #{ids:?}"),
        }
    }
}

impl Display for Test<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Test::Holds(condition) => condition.fmt(f),
            Test::Evaluate(value) => write!(f, "evaluate {value}"),
            Test::Assign(place, value) => write!(f, "{} = {value}", place.variable),
            Test::Bind(variable, value) => write!(f, "bind {variable} = {value}"),
            Test::AssignField(field, value) => write!(f, "{field} = {value}"),
            Test::Unset(place) => write!(f, "unset {}", place.variable),
            Test::Match(Match { subject, arms, chosen }) => {
                chosen.iter().try_for_each(|chosen| write!(f, "{chosen} = "))?;
                write!(f, "match {} {{ {} }}", joined(subject, ""), joined(arms, "; "))
            }
            Test::Flag(register) => register.fmt(f),
            Test::ReadRounds(rounds, written) => write!(f, "{rounds} = rounds({written})"),
            Test::HasRounds(count, rounds) => write!(f, "has rounds({count}, {rounds})"),
            Test::HasTicks(count, limit) => write!(f, "has ticks({count}, {limit})"),
            Test::HasElement(count, list, None) => write!(f, "has {list}[{count}]"),
            Test::HasElement(count, list, Some(place)) => write!(f, "{} = {list}[{count}]", place.variable),
            Test::HasPassed(since, time) => write!(f, "has passed({since}, {time})"),
            Test::StartTimer(since, time) => write!(f, "start timer({since}, {time})"),
            Test::HasCooled(since, time) => write!(f, "has cooled({since}, {time})"),
            Test::IsNewPeriod(started, [time, offset]) => {
                write!(f, "is new period({started}, {time}, {offset})")
            }
            Test::Waits(None) => f.write_str("waits"),
            Test::Waits(Some(plan)) => write!(f, "waits to {plan:?}"),
        }
    }
}

struct Listing<'a> {
    notes: &'a [u8],
}

impl Listing<'_> {
    fn region(&self, f: &mut Formatter<'_>, region: &Region<'_>) -> fmt::Result {
        for (id, point) in region.points.iter_enumerated() {
            write!(f, "    {id} #{} {}", point.node, point.name)?;
            point.activity.iter().try_for_each(|activity| write!(f, ", runs {activity}"))?;
            point.registers.iter().try_for_each(|register| write!(f, ", keeps {register}"))?;
            writeln!(f)?;
        }
        writeln!(f, "    entry {}", self.edge(region.entry))?;
        region.ops.iter_enumerated().rev().try_for_each(|(id, op)| writeln!(f, "    {id} {}", self.op(op)))
    }

    fn op(&self, op: &Op<'_>) -> String {
        let mut edges = op.edges();
        // A fault is shown only where it is more than a failure.
        if matches!(op, Op::Start { failure, fault, .. } if failure == fault) {
            edges.pop();
        }
        let edges = joined(edges.into_iter().map(|edge| self.edge(edge)), " | ");
        match op {
            Op::Dispatch { arms, .. } => {
                format!("dispatch {}: {edges}", joined(arms.iter().map(|(ids, _)| format!("#{ids:?}")), " "))
            }
            Op::Start { activity, suspend: None, .. } => format!("start {activity}: {edges}"),
            Op::Start { activity, suspend: Some(suspend), .. } => {
                format!("start {activity}: {edges} | {}", self.suspend(*suspend))
            }
            Op::Resume { point, .. } => format!("resume {point}: {edges}"),
            Op::Suspend(suspend) => self.suspend(*suspend),
            Op::Stop { order, .. } => {
                let within = order.within.as_ref().map(|ids| format!(" within #{ids:?}")).unwrap_or_default();
                format!(
                    "stop from #{}{within} to {:?}: {edges} | {}running",
                    order.from,
                    order.plan,
                    self.notes(order.waiting)
                )
            }
            Op::Step(step, _) => format!("{step}: {edges}"),
            Op::Test { node, test, .. } => format!("test #{node} {test}: {edges}"),
            Op::Select(register, _) => format!("select {register}: {edges}"),
            Op::Again(head) => format!("again {head}"),
        }
    }

    fn suspend(&self, Suspend { point, notes, preempts }: Suspend) -> String {
        let preempts = if preempts.is_some() { ", pre-empting" } else { "" };
        format!("{}suspend {point}{preempts}", self.notes(notes))
    }

    fn edge(&self, edge: Edge) -> String {
        let notes = self.notes(edge.notes);
        match edge.to {
            Target::Op(op) => format!("{notes}{op}"),
            Target::Success => format!("{notes}success"),
            Target::Failure => format!("{notes}failure"),
        }
    }

    fn notes(&self, notes: Notes) -> String {
        if notes == Notes::NONE { String::new() } else { format!("[{}] ", self.list(notes)) }
    }

    fn list(&self, notes: Notes) -> String {
        let text = |note| match note {
            Note::Start(node) => format!("+{node}"),
            Note::Success(node) => format!("{node}S"),
            Note::Failure(node) => format!("{node}F"),
            Note::Skipped(node) => format!("{node} skipped"),
            Note::Running(node) => format!("{node}R"),
            Note::TimedOut(node) => format!("{node} timed out"),
            Note::Yields(node) => format!("{node} yields"),
            Note::Cooling(node) => format!("{node} cools"),
            Note::StopFailed(node) => format!("{node} could not stop"),
            Note::Preempting(path) | Note::Preempted(path) => self.list(path),
            Note::Resume(path, levels) => {
                let nodes: Vec<_> = path.path(self.notes).take(levels.into()).collect();
                joined(nodes.iter().rev().map(|node| format!("~{node}")), " ")
            }
        };
        joined(notes.read(self.notes).map(text), " ")
    }
}
