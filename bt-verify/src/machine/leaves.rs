//! Users' nodes, which may do whatever their declarations allow.

use super::activities::Site;
use super::evaluate::Evaluated;
use super::log::{Entry, Guess};
use super::{Flow, Machine, Patience, STATUSES, cost, number};
use crate::state::{Cell, Kind};
use bracetree_compiler::ir::Expr;
use bracetree_compiler::model::Declaration;
use bracetree_runtime::engine::{Patient, Request};
use bracetree_runtime::{Children, Status};
use bracetree_syntax::ast::{Direction, Returns};

/// Follows the numbers of the statuses.
const ERRED: u32 = 3;

/// What an endless run may not wait for for ever.
fn call_of(node: u32) -> Cell {
    Cell::new(Kind::Running, node)
}

impl<'a, 'm> Machine<'a, 'm> {
    pub(super) fn declared(
        &mut self,
        site: Site<'a, 'm>,
        declaration: &'m Declaration,
        arguments: &[Option<Expr<'m>>],
    ) -> Flow {
        let is_control = !site.activity.children.is_empty();
        let read = |this: &mut Self| {
            this.read_ports(declaration, arguments)?;
            Ok(if is_control { this.survey(site).into_iter().chain([0]).collect() } else { Vec::new() })
        };
        let Some(mut kept) = self.prepare(site, read) else { return self.refuse(site) };
        let mut is_called = true;
        if let [standing @ .., has_stepped] = &mut kept[..] {
            let places: Vec<_> = (0..site.activity.children.len()).collect();
            is_called = std::mem::replace(has_stepped, 1) == 1 || patient(site, standing).step_stopping(self);
            if is_called && self.improvise(site, standing, &places, Some(Guess::Control)) {
                return self.start_over(&kept);
            }
        }
        let answer = self.once(|this| {
            let answer = if is_called { this.answer(site, declaration) } else { number(Status::Running) };
            this.write_ports(site.activity.node, declaration, arguments, answer == ERRED);
            answer
        });
        let status = STATUSES.get(answer as usize).copied().unwrap_or(Status::Failure);
        let status = self.conclude(site, status, &kept[..kept.len().saturating_sub(1)]);
        self.settle(if answer == ERRED { Site { failure: site.fault, ..site } } else { site }, status)
    }

    /// Ticks or halts any one of some children, or else returns `false`.
    pub(super) fn improvise(
        &mut self,
        site: Site<'a, 'm>,
        standing: &mut [u32],
        places: &[usize],
        guess: Option<Guess>,
    ) -> bool {
        let ways = 1 + 2 * places.len() as u32;
        let way = self.once(|this| match guess {
            Some(guess) => this.guess(ways, guess),
            None => this.choices.pick(ways),
        });
        let Some(way) = way.checked_sub(1) else { return false };
        match (way % 2, places[way as usize / 2]) {
            (0, child) => drop(patient(site, standing).tick(child, self)),
            (_, child) => patient(site, standing).halt(child, self),
        }
        true
    }

    pub(super) fn inline_leaf(&mut self, site: Site<'a, 'm>) -> Flow {
        let answer = self.once(|this| {
            this.pick_answer(site, &STATUSES.map(number)[..2 + usize::from(site.suspend.is_some())])
        });
        self.settle(site, STATUSES[answer as usize])
    }

    fn answer(&mut self, site: Site<'a, 'm>, declaration: &Declaration) -> u32 {
        let statuses = match declaration.returns {
            Returns::Status => 3,
            Returns::Bool => 2,
            Returns::Unit => 1,
        };
        let mut answers = [0, 1, 2, ERRED];
        answers[statuses] = ERRED;
        self.pick_answer(site, &answers[..statuses + usize::from(declaration.error.is_some())])
    }

    fn pick_answer(&mut self, site: Site<'a, 'm>, answers: &[u32]) -> u32 {
        let (node, answer) = (site.activity.node, answers[self.choices.pick(answers.len() as u32) as usize]);
        if !site.resumes {
            self.mind(Patience::Renews(call_of(node)));
        }
        if answer == number(Status::Running) && site.activity.children.is_empty() {
            self.mind(Patience::Waits(call_of(node)));
        }
        if answer == ERRED {
            self.stretch.cost += cost::EVENT;
            self.record(Entry::Erred(node));
        }
        answer
    }

    pub(super) fn wind_down(&mut self, node: u32) -> Status {
        let answer = self.once(|this| {
            let answer = this.choices.pick(3);
            this.record(Entry::WoundDown(node, STATUSES[answer as usize]));
            match STATUSES[answer as usize] {
                Status::Success => {}
                Status::Running => this.mind(Patience::Waits(call_of(node))),
                Status::Failure => {
                    this.stretch.cost += cost::UPSET;
                    this.stuck = Some(node);
                }
            }
            answer
        });
        STATUSES[answer as usize]
    }

    fn read_ports(&mut self, declaration: &Declaration, arguments: &[Option<Expr<'m>>]) -> Evaluated<'m, ()> {
        let bound =
            || declaration.ports.iter().zip(arguments).filter_map(|(port, to)| Some((port, to.as_ref()?)));
        let inputs = bound().filter(|(port, _)| port.direction == Direction::In);
        for (port, argument) in inputs.chain(bound().filter(|(port, _)| port.direction != Direction::In)) {
            if argument.place().is_none() || port.direction != Direction::Out && !port.optional {
                self.value(argument)?;
            }
        }
        Ok(())
    }

    fn write_ports(
        &mut self,
        node: u32,
        declaration: &Declaration,
        arguments: &[Option<Expr<'m>>],
        erred: bool,
    ) {
        for (position, (port, argument)) in declaration.ports.iter().zip(arguments).enumerate() {
            let Some(place) = argument.as_ref().and_then(Expr::lender) else { continue };
            let is_error = declaration.error_port() == Some(position);
            match port.direction {
                Direction::Out if !is_error || erred => self.offer(node, place, is_error),
                Direction::InOut if !port.optional || self.is_set(place.variable) => {
                    self.offer(node, place, true)
                }
                Direction::In | Direction::Out | Direction::InOut => {}
            }
        }
    }
}

fn patient<'s, 'a, 'm>(
    site: Site<'a, 'm>,
    standing: &'s mut [u32],
) -> Patient<'s, impl FnMut(usize, Request, &mut Machine<'a, 'm>) -> Status> {
    let children = &site.activity.children;
    Patient::new(children.len(), standing, |child, request, machine: &mut Machine<'a, 'm>| {
        machine.ask(children[child], request)
    })
}
