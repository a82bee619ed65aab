//! Moving an agent to an edited tree, with all that the edit leaves alone still running.
//!
//! The rule is the runtime's `edit`. It is applied once for two trees, which gives an [`Edit`], and once for each
//! place where an agent is found, which gives a [`Move`]. An agent then only halts and copies what those list.

mod edit;
mod transfer;

use crate::agent::Agent;
use crate::code::arrivals::Move;
use crate::code::{Code, IDLE};
use crate::declarations::Declarations;
use crate::engine::{Audience, Host, Machine};
use crate::error::Error;
use crate::program::Program;
use crate::value::Values;
use bracetree_runtime::edit::Report;
use bracetree_runtime::{Observer, Status};
use std::sync::Arc;

impl<V: Declarations> Agent<Program<V>> {
    /// Goes over to the tree of the same name in `program`, and keeps what the edit leaves alone: running nodes,
    /// counts, timers, `state`, `memory` and variables. It does nothing if the agent already runs that program, so it
    /// can be called on every frame.
    ///
    /// A running node is halted if it is gone, or if its bindings or the steps that led to it have changed. If that
    /// reaches a wind-down or a cleanup the whole tree stops, and the agent goes over in the `tick` or the `stop` that
    /// finds it quiet.
    ///
    /// # Errors
    /// If `program` has no such tree. The agent is then untouched.
    #[inline]
    pub fn update<E: ?Sized>(&mut self, program: &Program<V>, env: &mut E) -> Result<Report, Error>
    where
        V: Host<E>,
    {
        self.update_before(program, env, Audience::none())
    }

    /// Like `update`, and tells `observer` of the halts.
    ///
    /// # Errors
    /// As for `update`.
    pub fn update_with<E: ?Sized>(
        &mut self,
        program: &Program<V>,
        env: &mut E,
        observer: &mut dyn Observer,
    ) -> Result<Report, Error>
    where
        V: Host<E>,
    {
        self.update_before(program, env, Audience::observed(observer))
    }

    #[inline]
    fn update_before<E: ?Sized>(
        &mut self,
        program: &Program<V>,
        env: &mut E,
        audience: Audience<'_>,
    ) -> Result<Report, Error>
    where
        V: Host<E>,
    {
        let Some(code) = self.machine.code_in(program)? else { return Ok(Report::default()) };
        let planned = self.machine.plan_move(&code);
        if self.machine.halt_for(&planned, env, audience).is_running() {
            self.machine.wait_for(code, true);
            return Ok(planned.report.clone());
        }
        Ok(self.machine.make_move(&planned, code))
    }
}

impl<V: Values> Machine<V> {
    /// Halts what a move leaves behind. Gives running while that takes time.
    pub(crate) fn halt_for<E: ?Sized>(
        &mut self,
        planned: &Move,
        env: &mut E,
        mut audience: Audience<'_>,
    ) -> Status
    where
        V: Host<E>,
    {
        if planned.stops_all {
            return self.stop(env, audience);
        }
        planned.cuts.iter().for_each(|&(point, node)| self.cut(point, node, env, audience.reborrow()));
        Status::Success
    }

    /// Takes other code, once what the move leaves behind is quiet.
    pub(crate) fn make_move(&mut self, planned: &Move, code: Arc<Code>) -> Report {
        let code = if planned.is_at_threshold { code.with_thresholds().clone() } else { code };
        let (mut old, mut report) = (std::mem::replace(self, Machine::new(code)), planned.report.clone());
        for &point in &planned.points {
            *self.running_in(self.code.points[point as usize].base) = point;
        }
        for transfer in planned.lasting.iter().chain(&planned.running) {
            transfer.apply(&planned.edit.matching, &mut old, self, &mut report);
        }
        self.note_stop();
        report
    }

    /// Gives a quiet machine other code, and keeps all that outlasts a run.
    pub(crate) fn update_to(&mut self, code: Arc<Code>) {
        debug_assert_eq!(self.running(), IDLE);
        self.make_move(&self.plan_move(&code), code);
    }
}
