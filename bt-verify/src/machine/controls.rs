//! The built-in nodes whose children are regions.

use super::activities::Site;
use super::evaluate::Evaluated;
use super::log::Guess;
use super::{Flow, Machine, STATUSES};
use crate::precision::Detail;
use bracetree_compiler::ir::{Control, Expr};
use bracetree_runtime::engine::{Patient, Request, controls, rules};
use bracetree_runtime::{Cause, Status};
use std::cell::RefCell;

/// A random node draws each child when it needs one, so its words are its own: one more than the running child,
/// and one of these for each child.
const DRAWN: u32 = 1;
/// It has no weight, and so comes after those that have.
const LAST: u32 = 2;

impl<'a, 'm> Machine<'a, 'm> {
    pub(super) fn control(&mut self, site: Site<'a, 'm>, control: &Control<'m>) -> Flow {
        let read = |this: &mut Self| Ok([this.survey(site), this.read_inputs(site, control)?].concat());
        let Some(mut kept) = self.prepare(site, read) else { return self.refuse(site) };
        if let Some(seen) = &self.setting.precision.sketches[site.id] {
            return self.sketch(site, seen);
        }
        let count = site.activity.children.len();
        let (standing, inputs) =
            kept.split_at_mut(if site.activity.waits_for_children() { count + 1 } else { 0 });
        let words = &mut self.words(site.id)[..];
        let this = RefCell::new(&mut *self);
        let serve =
            |child, request, _: &mut ()| this.borrow_mut().ask(site.activity.children[child], request);
        let (children, env) = (&mut Patient::new(count, standing, serve), &mut ());
        let status = match control {
            Control::Parallel(..) => controls::parallel(words, inputs[0], inputs[1], children, env),
            Control::ParallelAll(_) => controls::parallel_all(words, inputs[0], children, env),
            Control::ParallelWithSkips(..) => {
                controls::parallel_with_skips(words, (inputs[0], inputs[2] == 1), inputs[1], children, env)
            }
            Control::ParallelAllWithSkips(_) => {
                controls::parallel_all_with_skips(words, inputs[0], children, env)
            }
            Control::Pipeline => controls::pipeline(words, children, env),
            Control::Nonblocking => controls::nonblocking(words, children, env),
            Control::Race => controls::race(words, children, env),
            Control::TryCatch(_) => controls::try_catch(words, inputs[0] == 1, children, env),
            Control::Random { is_sequence, .. } => {
                match self.draw(site, inputs, Status::from(*is_sequence)) {
                    Some(status) => {
                        words.copy_from_slice(inputs);
                        status
                    }
                    None => return self.start_over(&kept),
                }
            }
            Control::Utility { .. } => {
                let rating = |at: usize| {
                    f64::from_bits(u64::from(inputs[2 * at + 1]) << 32 | u64::from(inputs[2 * at + 2]))
                };
                let (is_known, mut favourite, mut last) = (inputs.len() > 1, 0, usize::MAX);
                let score = |child: usize| {
                    // Each choice asks for the scores in order.
                    if !is_known && child <= std::mem::replace(&mut last, child) {
                        favourite = this.borrow_mut().once(|this| this.guess(count as u32, Guess::Scores));
                    }
                    if is_known { rating(1 + child) } else { f64::from(child == favourite as usize) }
                };
                let margin = if is_known { rating(0) } else { 0.0 };
                controls::scored_utility(words, margin, inputs[0] == 1, score, children, env)
            }
            Control::Finally => controls::finally(words, children, env),
            Control::Reactive { is_sequence } => {
                controls::reactive(words, (*is_sequence).into(), children, env)
            }
            Control::WhileDoElse => controls::while_do_else(words, children, env),
        };
        self.set_words(site.id, words);
        let status = self.conclude(site, status, standing);
        self.settle(site, status)
    }

    /// Stands for a node that is not followed: it does anything with the children that matter.
    fn sketch(&mut self, site: Site<'a, 'm>, seen: &[usize]) -> Flow {
        self.skim(Detail::Control(site.id));
        if self.improvise(site, &mut [], seen, None) {
            return self.start_over(&[]);
        }
        let status =
            STATUSES[self.once(|this| this.choices.pick(2 + u32::from(site.suspend.is_some()))) as usize];
        if !status.is_running() {
            self.halt_children(site.activity);
        }
        self.settle(site, status)
    }

    fn read_inputs(&mut self, site: Site<'a, 'm>, control: &Control<'m>) -> Evaluated<'m, Vec<u32>> {
        let count = self.setting.world.nodes[site.activity.node as usize].children.len() as u32;
        Ok(match control {
            Control::Parallel(successes, failures) | Control::ParallelWithSkips(successes, failures) => {
                let (successes, counts_skips) = self.threshold(successes, count)?;
                vec![successes, self.threshold(failures, count)?.0, counts_skips.into()]
            }
            Control::ParallelAll(failures) | Control::ParallelAllWithSkips(failures) => {
                vec![self.threshold(failures, count)?.0]
            }
            Control::TryCatch(catches) => vec![self.truth(catches)?.into()],
            Control::Random { weights, .. } if !site.resumes && !weights.is_empty() => {
                let weights = weights
                    .iter()
                    .map(|weight| self.rating(weight))
                    .collect::<Result<Option<Vec<_>>, _>>()?;
                let Some(weights) = weights else {
                    self.guess(1, Guess::Scores);
                    return Ok(self.words(site.id));
                };
                [0].into_iter()
                    .chain(weights.iter().map(|&weight| if weight > 0.0 { 0 } else { LAST }))
                    .collect()
            }
            Control::Random { .. } => self.words(site.id),
            Control::Utility { margin, falls_through, scores } => {
                let mut ratings = vec![self.rating(margin)?];
                let falls_through = falls_through.as_ref().map_or(Ok(false), |flag| self.truth(flag))?;
                for score in scores {
                    ratings.push(self.rating(score)?);
                }
                let known = ratings.into_iter().collect::<Option<Vec<_>>>().unwrap_or_default();
                let words =
                    known.into_iter().map(f64::to_bits).flat_map(|bits| [(bits >> 32) as u32, bits as u32]);
                [falls_through.into()].into_iter().chain(words).collect()
            }
            Control::Race
            | Control::Pipeline
            | Control::Nonblocking
            | Control::Finally
            | Control::Reactive { .. }
            | Control::WhileDoElse => Vec::new(),
        })
    }

    fn threshold(&mut self, written: &Expr<'m>, children: u32) -> Evaluated<'m, (u32, bool)> {
        let (mut written, most) = (self.value(written)?, i128::from(children));
        if self.is_at_most(&mut written, -most - 1) || !self.is_at_most(&mut written, most) {
            return Err(Cause::OutOfRange);
        }
        let count = (-most..most).find(|&count| self.is_at_most(&mut written, count)).unwrap_or(most);
        rules::signed_threshold(count as i64, children)
    }

    fn rating(&mut self, written: &Expr<'m>) -> Evaluated<'m, Option<f64>> {
        Ok(self.value(written)?.known.rating())
    }

    /// Ticks one child of a random node. Gives the node's result, unless it goes on to another.
    fn draw(&mut self, site: Site<'a, 'm>, words: &mut [u32], goes_on: Status) -> Option<Status> {
        let [running, children @ ..] = words else { return Some(goes_on) };
        let with =
            |mark| (0..).zip(&*children).filter(move |(_, child)| **child == mark).map(|(place, _)| place);
        let left: Vec<u32> = with(0).collect();
        let child = match running.checked_sub(1) {
            Some(child) => child,
            None if left.is_empty() => match with(LAST).next() {
                Some(child) => child,
                None => return Some(goes_on),
            },
            None => left[self.once(|this| this.choices.pick(left.len() as u32)) as usize],
        };
        children[child as usize] = DRAWN;
        let status = self.ask(site.activity.children[child as usize], Request::Tick);
        *running = if status.is_running() { child + 1 } else { 0 };
        (status != goes_on).then_some(status)
    }
}
