//! The ops that are not users' nodes.

use super::evaluate::{Ask, Fault, Reader};
use super::{Host, Region};
use crate::code::{Action, Check, Edge, IDLE, Op, Operand, Test, dispatch};
use crate::moment;
use crate::value::{Plain, Slot, Values};
use bracetree_runtime::Status;
use bracetree_runtime::engine::{Probe, rules, timers};
use bracetree_syntax::ast::Direction;
use std::time::Duration;

impl<V: Values, P: Probe> Region<'_, V, P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn built_in<E: ?Sized>(&mut self, op: &Op, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        match &op.action {
            Action::Run(activity) => return self.run_control(op, activity, env),
            Action::Prepare => return self.prepare(op, env),
            Action::PrepareAsking(lends) => return self.prepare_asking(op, *lends, env),
            Action::Fail => {
                let call = &self.code.ops[op.yes.to.index()];
                return self.fail(call, None, env);
            }
            Action::Test(check) => return self.answer(op, check, env),
            Action::Ask(check) => return self.answer_asking(op, check, env),
            Action::Direct(check) => return self.refuse_direct(check),
            Action::Compare(operator, check) => {
                match self.reader().compared(*operator, op.ports[0], op.ports[1]) {
                    Some(true) => {}
                    Some(false) => return op.no,
                    None => return self.answer(op, check, env),
                }
            }
            Action::IsSet if self.slots.get(op.ports[0].slot()).is_some_and(Slot::is_unset) => return op.no,
            Action::Linger if *self.running == op.point => return self.linger(op, env),
            Action::Stop(stop) if stop.within.contains(*self.running) => {
                return match self.stop(stop.order, env) {
                    Status::Success => op.yes,
                    Status::Failure => stop.failed,
                    Status::Running => Edge { notes: stop.waiting, ..Edge::RUNNING },
                };
            }
            Action::Waits(from, plan) => {
                let stop = self.own_stop();
                if !stop.is_from(*from) || plan.is_some_and(|plan| !stop.has_plan(plan)) {
                    return op.no;
                }
            }
            Action::StartTimer(timer) => self.start_timer(timer.node, timer.at, timer.time, V::now(env)),
            Action::HasPassed(timer) if !self.has_passed(timer.node, timer.at, timer.time, V::now(env)) => {
                return op.no;
            }
            Action::Flag(at) if self.words[*at as usize] == 0 => return op.no,
            Action::Within(points) if !points.contains(*self.running) => return op.no,
            Action::Dispatch(arms) => return dispatch(arms, *self.running).unwrap_or(op.no),
            Action::Select(at, edges) => {
                return edges[(self.words[*at as usize] as usize).min(edges.len() - 1)];
            }
            Action::Suspend => {
                self.suspend(op, env);
                return Edge::RUNNING;
            }
            Action::Leave if *self.running == op.point => *self.running = IDLE,
            Action::Halt(from, within) if within.contains(*self.running) => self.halt(*from, env),
            Action::Set(at, value) => self.words[*at as usize] = *value,
            Action::Count(at) => self.words[*at as usize] = rules::next_round(self.words[*at as usize]),
            Action::Stamp(at) => moment::write(&mut self.words[*at as usize..], V::now(env)),
            Action::Mark(at, points) => self.words[*at as usize] = points.contains(*self.running).into(),
            Action::Jump
            | Action::IsSet
            | Action::Linger
            | Action::Stop(_)
            | Action::HasPassed(_)
            | Action::Flag(_)
            | Action::Within(_)
            | Action::Leave
            | Action::Halt(..) => {}
        }
        op.yes
    }

    #[inline(never)]
    fn answer<E: ?Sized>(&mut self, op: &Op, check: &Check<Test>, env: &E) -> Edge
    where
        V: Host<E>,
    {
        let answer = self.test(check.node, &check.test, (), env);
        self.edge_for(answer, op, check)
    }

    #[inline(always)]
    pub(super) fn edge_for<T>(&mut self, answer: Result<bool, Fault>, op: &Op, check: &Check<T>) -> Edge {
        match answer {
            Ok(true) => op.yes,
            Ok(false) => op.no,
            Err(fault) => {
                self.probe.fault(check.node, fault.cause(self.code));
                check.fault
            }
        }
    }

    #[inline]
    pub(super) fn test<E: ?Sized>(
        &mut self,
        node: u32,
        test: &Test,
        ask: impl Ask<V>,
        env: &E,
    ) -> Result<bool, Fault>
    where
        V: Host<E>,
    {
        let reader = Reader { code: self.code, slots: self.slots, ask };
        let words = |at: &u32| &self.words[*at as usize..];
        match test {
            Test::Holds(condition) => return reader.truth(condition),
            Test::ReadRounds(at, written) => {
                self.words[*at as usize] = rules::rounds(reader.count(written)?)?
            }
            Test::HasRounds(at, rounds) => return Ok(rules::has_rounds(words(at)[0], words(rounds)[0])),
            Test::HasTicks(at, limit) => {
                return Ok(rules::has_ticks(words(at)[0], reader.count(limit)?)?);
            }
            Test::StartTimer(at, time) => {
                let time = reader.time(time)?;
                self.start_timer(node, *at, time, V::now(env));
            }
            Test::HasPassed(at, time) => {
                let time = reader.time(time)?;
                return Ok(self.has_passed(node, *at, time, V::now(env)));
            }
            Test::HasCooled(at, time) => {
                let time = reader.time(time)?;
                return Ok(timers::has_cooled(self.probe, node, moment::read(words(at)), V::now(env), time));
            }
            Test::IsNewPeriod(at, [time, offset]) => {
                let (time, offset) = (reader.time(time)?, reader.time(offset)?);
                return Ok(timers::is_new_period(
                    self.probe,
                    node,
                    moment::read(words(at)),
                    V::now(env),
                    time,
                    offset,
                ));
            }
            Test::HasElement(at, list, None) => return reader.has_element(*list, words(at)[0]),
            Test::HasElement(at, list, Some(variable)) => {
                match reader.element(*list, words(at)[0], variable.ty)? {
                    Some(element) => self.assign(node, *variable, element),
                    None => return Ok(false),
                }
            }
            Test::Evaluate(value) => reader.with(value, |_| ())?,
            Test::Assign(variable, source) => self.assign(node, *variable, reader.make(source, variable.ty)?),
            Test::Bind(variable, value) => {
                self.slots[variable.at.slot()] = match reader.scalar(value) {
                    Err(Fault::Unset(_)) => Slot::UNSET,
                    computed => Slot::Plain(Plain::Scalar(computed?)),
                }
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn start_timer(&mut self, node: u32, at: u32, time: Duration, now: Duration) {
        moment::write(&mut self.words[at as usize..], now);
        timers::started(self.probe, node, now, time);
    }

    #[inline(always)]
    fn has_passed(&mut self, node: u32, at: u32, time: Duration, now: Duration) -> bool {
        timers::has_passed(
            self.probe,
            node,
            moment::read(&self.words[at as usize..]).unwrap_or_default(),
            now,
            time,
        )
    }

    fn assign(&mut self, node: u32, variable: Operand, value: Slot<V>) {
        self.slots[variable.at.slot()] = value;
        self.tell_of_write(node, variable);
    }

    /// Nobody is told of a scratch slot.
    #[inline]
    pub(super) fn tell_of_write(&mut self, node: u32, variable: Operand) {
        if variable.at.slot() >= self.code.variables.len() {
            return;
        }
        if P::LISTENS {
            let shown = Reader { code: self.code, slots: self.slots, ask: () }.show(variable);
            self.probe.wrote(node, self.code.name(variable.name), shown.value());
        } else {
            self.probe.changed(node);
        }
    }

    #[inline(never)]
    fn prepare<E: ?Sized>(&mut self, op: &Op, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        let call = &self.code.ops[op.yes.to.index()];
        for argument in &call.activity().arguments {
            match argument.computed.as_ref().map(|expr| self.reader().scalar(expr)) {
                Some(Ok(value)) => self.slots[argument.operand.at.slot()] = Slot::Plain(Plain::Scalar(value)),
                Some(Err(_)) => return self.refuse(call, env),
                None => {}
            }
        }
        op.yes
    }

    /// Fails a user's node that lacks a value. Its ports are read again here, in the order that decides
    /// which fault is told, so that the host may read them in any.
    #[cold]
    #[inline(never)]
    pub(super) fn refuse<E: ?Sized>(&mut self, op: &Op, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        if let Action::Direct(check) = &op.action {
            return self.refuse_direct(check);
        }
        let arguments = &op.activity().arguments;
        let going = |direction| arguments.iter().filter(move |argument| argument.direction == direction);
        let fault = going(Direction::In).chain(going(Direction::InOut)).find_map(|argument| match &argument
            .computed
        {
            Some(expr) => self.reader().scalar(expr).err(),
            None => self.reader().require(argument.operand).err().filter(|_| argument.is_required),
        });
        self.fail(op, fault, env)
    }

    /// Fails an activity without ticking it.
    #[cold]
    pub(super) fn fail<E: ?Sized>(&mut self, op: &Op, fault: Option<Fault>, env: &mut E) -> Edge
    where
        V: Host<E>,
    {
        if let Some(fault) = fault {
            self.probe.fault(op.activity().node, fault.cause(self.code));
        }
        if !self.is_resuming(op) {
            return op.activity().fault;
        }
        if op.activity().ending.is_some() {
            return self.stop_itself(op, env);
        }
        self.halt(op.activity().node + 1, env);
        op.no
    }
}
