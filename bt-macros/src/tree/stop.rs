//! Halts that take time. The rules are the runtime's `stopping`, which this lends each activity to.

use super::activity::Call;
use super::debugger::forced;
use super::fault::Fault;
use super::flow::note;
use super::layout::UnitCode;
use super::ops::RegionCode;
use super::state::{child_local, stop_local};
use crate::ender::Ender;
use bracetree_compiler::ir::{Activity, ActivityKind, Ending, Op, Plan, Point, StopOrder};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

/// With no more lingering activities and orders than these, each order gets its own copy of the stop, in which
/// most tests fold away.
const COPIED_ACTIVITIES: usize = 4;
const COPIED_ORDERS: usize = 12;

impl UnitCode<'_> {
    pub fn has_few_stops(&self) -> bool {
        let orders = self
            .unit
            .regions
            .iter()
            .flat_map(|region| &region.ops)
            .filter(|op| matches!(op, Op::Stop { .. }));
        let lingering = self.unit.activities.iter().filter(|activity| activity.ending.is_some());
        self.is_root() && orders.count() <= COPIED_ORDERS && lingering.count() <= COPIED_ACTIVITIES
    }
}

impl RegionCode<'_> {
    /// Whether a point is given orders, and not simply halted.
    pub fn lingers_at(self, point: &Point<'_>) -> bool {
        let (unit, units) = (self.unit, &self.unit.code.program.units);
        point.activity.map(|id| &unit.unit.activities[id]).is_some_and(|activity| match activity.kind {
            ActivityKind::Call(callee, _) => units[callee].regions[units[callee].top()].lingers,
            ActivityKind::Group => unit.lingers(activity.children[0]),
            ActivityKind::Declared(..) | ActivityKind::Control(_) | ActivityKind::Do(_) => {
                activity.ending.is_some()
            }
        })
    }

    /// The function by which a region that lingers follows an order.
    pub fn stop_function(self, inline: &TokenStream) -> TokenStream {
        let (unit, points) = (self.unit, &self.unit.unit.regions[self.id].points);
        let arms = points.iter().rev().filter(|point| self.lingers_at(point)).filter_map(|point| {
            let (pattern, path) =
                (unit.binding_pattern(self.id, point), Literal::u32_unsuffixed(point.path.0));
            let obey = self.obey(&unit.unit.activities[point.activity?]);
            Some(quote!(#pattern => (#path, #obey),))
        });
        let (name, halt, state) =
            (unit.stop_name(self.id), unit.halt_name(self.id), unit.state_name(self.id));
        let (signature, arguments) =
            (unit.signature(self.id, &quote!(__order: __bt::Order)), self.own_arguments());
        let base = unit.whole_id(0);
        quote! {
            #inline
            fn #name #signature -> __bt::Status {
                let __before = __bt::Stop(*__stop);
                let (__path, __status) = match __state {
                    #(#arms)*
                    _ => {
                        if __order.halts() { #halt(#arguments, __order.from.saturating_sub(#base)); }
                        return __bt::Status::Success;
                    }
                };
                __probe.obeyed(__path, __before, __order, __status);
                if __order.releases(__before, __status) { *__state = #state::Idle; }
                __status
            }
        }
    }

    fn obey(self, activity: &Activity<'_>) -> TokenStream {
        match &activity.kind {
            ActivityKind::Call(callee, arguments) => {
                let call = self.shared_call(activity, *callee, arguments, "stop", &quote!(__order));
                quote!({ #call __status })
            }
            ActivityKind::Group => self.order_child(activity, 0),
            ActivityKind::Declared(..) | ActivityKind::Control(_) | ActivityKind::Do(_) => {
                let lingering = self.lingering(activity);
                quote!(#lingering.obey(__order, __env))
            }
        }
    }

    /// An expression for the runtime's `Lingering`, given locals for what the activity holds.
    fn lingering(self, activity: &Activity<'_>) -> TokenStream {
        let (ending, count) = (activity.ending.unwrap_or(Ending::Nothing), activity.children.len());
        let orders = (0..count).map(|position| {
            let order = self.order_child(activity, position);
            quote!(__bt::stopping::Duty::Child(#position, __bt::Request::Stop(__order)) => #order,)
        });
        let tell = || {
            let halt = self.call_with_holdings(activity, Ender::Halt);
            quote!(__bt::stopping::Duty::Tell => { #halt; __bt::Status::Success })
        };
        let own = match ending {
            Ending::Nothing => TokenStream::new(),
            Ending::Tell => tell(),
            Ending::WindDown => {
                let (tell, step) = (tell(), self.call_with_holdings(activity, Ender::WindDown));
                quote!(#tell __bt::stopping::Duty::WindDown => #step,)
            }
            Ending::Catch | Ending::Cleanup => {
                let tick = self.tick_child(activity, count - 1);
                quote!(__bt::stopping::Duty::Child(_, __bt::Request::Tick) => #tick,)
            }
        };
        let words = if let ActivityKind::Control(_) = activity.kind {
            quote!(__held_progress)
        } else {
            quote!(&mut [])
        };
        let ending = format_ident!("{}", format!("{ending:?}"));
        quote! {
            __bt::stopping::Lingering::new(
                __stop, __bt::stopping::Ending::#ending, #words, #count,
                #[inline(always)] |__duty, __env: &mut __E| match __duty { #(#orders)* #own _ => __bt::Status::Success },
            )
        }
    }

    /// The tick of a node that waits for its children, whose rule `run` leaves a `Status` in `__status`.
    pub fn concluded(self, activity: &Activity<'_>, run: &TokenStream) -> TokenStream {
        let unit = self.unit;
        let standings = activity.children.iter().enumerate().map(|(position, &child)| {
            let (local, state, stop) =
                (child_local(position), unit.state_name(child), stop_local(activity, position));
            let stop =
                if unit.lingers(child) { quote!(__bt::Stop(*#stop)) } else { quote!(__bt::Stop::NONE) };
            let is_active = if unit.can_run(child) {
                quote!(!::core::matches!(#local, #state::Idle))
            } else {
                quote!(false)
            };
            quote!(__bt::standing(#is_active, #stop))
        });
        let (lingering, node, id) = (self.lingering(activity), activity.node, unit.whole_id(activity.node));
        quote! {
            let mut __standing = [#(#standings,)* 0];
            #run
            let __outcome = #lingering.conclude(__status, &__standing, #id, __env);
            let __status = __bt::stopping::told(__outcome, #node, __probe);
        }
    }

    /// A block that gives whether a lingering node succeeded, or leaves by `running`.
    pub fn resume_lingering(self, activity: &Activity<'_>, running: &TokenStream) -> TokenStream {
        let (unit, fault) = (self.unit, Fault::new(activity.node, quote!(break 'stops;)));
        let Call { inputs, run } = self.call(activity, false, &fault);
        let state = unit.state_name(self.id);
        let tick = quote!(#inputs #run if let __bt::Status::Running = __status { #running } *__state = #state::Idle;);
        let forced = forced(activity);
        if !fault.is_used() && !activity.waits_for_children() && forced.is_none() {
            return quote!({ #tick __status.is_success() });
        }
        let (stop, arguments) = (unit.stop_name(self.id), self.own_arguments());
        let (node, id) = (activity.node, unit.whole_id(activity.node));
        let (ask, or_forced, order) = match forced {
            Some(forced) => (
                quote!(let __forced = #forced;),
                quote!(|| __forced.is_some()),
                quote!(forced_order(#id, __forced)),
            ),
            None => (quote!(), quote!(), quote!(own_order(#id))),
        };
        quote!(('own: {
            #ask
            'stops: {
                if __bt::Stop(*__stop).is_set() #or_forced { break 'stops; }
                #tick
                break 'own __status.is_success();
            }
            __bt::seldom();
            let __order = __bt::Stop(*__stop).#order;
            let __outcome = __bt::stopping::outcome(__order.plan, #stop(#arguments, __order));
            let __status = __bt::stopping::told(__outcome, #node, __probe);
            if let __bt::Status::Running = __status { #running }
            __status.is_success()
        }))
    }

    /// A block that gives whether all has stopped well, or leaves the region running.
    pub fn stop(self, order: &StopOrder) -> TokenStream {
        let (unit, state) = (self.unit, self.unit.state_name(self.id));
        let applies = match &order.within {
            Some(ids) => self.runs_within(ids),
            None => Some(quote!(!::core::matches!(__state, #state::Idle))),
        };
        let Some(applies) = applies else { return quote!(true) };
        let (stop, arguments, from) =
            (unit.stop_name(self.id), self.own_arguments(), unit.whole_id(order.from));
        let (plan, waiting) = (plan_code(order.plan), note(order.waiting));
        quote!((!#applies || match #stop(#arguments, __bt::Order::new(#from, #plan)) {
            __bt::Status::Running => { #waiting return __bt::Status::Running; }
            __status => __status.is_success(),
        }))
    }

    /// Whether a node waits for a stop, with this plan if one is given.
    pub fn waits(self, node: u32, plan: Option<Plan>) -> TokenStream {
        let (from, plan) = (self.unit.whole_id(node + 1), plan.map(plan_code).into_iter());
        quote!((__bt::Stop(*__stop).is_from(#from) #(&& __bt::Stop(*__stop).has_plan(#plan))*))
    }
}

fn plan_code(plan: Plan) -> TokenStream {
    match plan {
        Plan::Open => quote!(__bt::Plan::Open),
        Plan::Succeed => quote!(__bt::Plan::Succeed),
        Plan::Fail => quote!(__bt::Plan::Fail),
        Plan::Arm(arm) => quote!(__bt::Plan::Arm(#arm)),
    }
}
