//! Starting, resuming and halting activities.

use super::debugger::{forced, unless_forced};
use super::fault::Fault;
use super::flow::{Block, Shape, jump, note};
use super::layout::UnitCode;
use super::ops::RegionCode;
use super::state::lend;
use crate::ender::Ender;
use bracetree_compiler::ir::{Activity, ActivityId, ActivityKind, Edge, Halting, PointId, Suspend};
use bracetree_syntax::ast::Returns;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// One tick of an activity.
#[derive(Default)]
pub struct Call {
    /// Statements that read its inputs, before anything is made for it.
    pub inputs: TokenStream,
    /// Statements that leave its `Status` in `__status`.
    pub run: TokenStream,
}

impl UnitCode<'_> {
    fn inline_leaf_name(&self, activity: &Activity<'_>) -> Ident {
        format_ident!("__do{}_{}", self.id.index(), activity.node)
    }

    /// A function for each `do` leaf.
    pub fn inline_leaves(&self) -> impl Iterator<Item = TokenStream> {
        self.unit.activities.iter().filter_map(|activity| {
            let ActivityKind::Do(leaf) = activity.kind else { return None };
            let function = crate::leaf::function(self.code.cx, &self.inline_leaf_name(activity), leaf);
            Some(quote!(#[inline] #function))
        })
    }
}

impl RegionCode<'_> {
    /// `hint` is for the ways out that are neither success nor failure.
    pub fn start(
        self,
        id: ActivityId,
        suspend: Option<Suspend>,
        [success, failure, on_fault]: [Edge; 3],
        hint: Option<TokenStream>,
    ) -> Block {
        let activity = &self.unit.unit.activities[id];
        let fault = Fault::new(activity.node, hint.iter().cloned().chain([jump(on_fault)]).collect());
        let Call { inputs, run } = self.call(activity, true, &fault);
        let (held, finish) = (self.unit.held(activity), self.halt_leftovers(activity));
        let run = if activity.strands {
            let finish = finish.into_iter();
            self.rescued(activity, suspend, &held, &quote!(#run #(if !__status.is_running() { #finish })*))
        } else {
            let made = held.iter().map(|held| {
                let (owner, local, ty, new) = (held.owner(), &held.local, &held.ty, &held.new);
                quote!(let mut #owner: #ty = #new; let #local = &mut #owner;)
            });
            quote!(#(#made)* #run)
        };
        let suspend = suspend.map(|suspend| self.suspend(suspend)).into_iter();
        let declarations = &self.unit.code.cx.model.declarations;
        let declared = if let ActivityKind::Declared(node, _) = activity.kind {
            Some(&declarations[node])
        } else {
            None
        };
        let may_err = declared.is_some_and(|node| node.error.is_some());
        let erred = may_err.then(|| fault.leave()).into_iter();
        let code = quote!({
            #inputs
            #run
            #(if let __bt::Status::Running = __status { #hint #suspend })*
            #(if __erred { #erred })*
            __status.is_success()
        });
        let code = unless_forced(activity, &TokenStream::new(), code);
        let escape = fault.is_used().then_some(on_fault);
        let is_unit = !may_err && declared.is_some_and(|node| node.returns == Returns::Unit);
        if is_unit && activity.ending.is_none() && forced(activity).is_none() {
            return Block { code: quote!(let _ = #code;), shape: Shape::Then(success), escape };
        }
        Block { code, shape: Shape::If(success, failure), escape }
    }

    /// A block that gives whether the activity succeeded, for an arm that has bound what it holds. It leaves by
    /// `running` or by `on_fault`, and the flag says whether the latter is used.
    pub fn resume(self, point: PointId, running: &TokenStream, on_fault: TokenStream) -> (TokenStream, bool) {
        let unit = self.unit;
        let point = &unit.unit.regions[self.id].points[point];
        let activity = &unit.unit.activities[point.activity.expect("only an activity is resumed")];
        if activity.ending.is_some() {
            let notes = note(point.path);
            return (self.resume_lingering(activity, &quote!(#notes #running)), false);
        }
        let fault = Fault::new(activity.node, [self.halt(activity.node + 1), on_fault].into_iter().collect());
        let Call { inputs, run } = self.call(activity, false, &fault);
        let (notes, finish, state) =
            (note(point.path), self.halt_leftovers(activity), unit.state_name(self.id));
        let code = quote!({
            #inputs
            #run
            if let __bt::Status::Running = __status { #notes #running }
            #finish
            *__state = #state::Idle;
            __status.is_success()
        });
        (unless_forced(activity, &self.halt(activity.node + 1), code), fault.is_used())
    }

    /// Statements that halt a running activity, given locals for what it holds.
    pub fn halt_activity(self, activity: &Activity<'_>) -> TokenStream {
        let step = |step: &Halting| match step {
            Halting::Children => self.halt_children(activity),
            Halting::Catch => {
                let children = self.children(activity);
                quote!(__bt::controls::try_catch_halted(__held_progress, #children, __env);)
            }
            Halting::Tell => {
                let call = self.call_with_holdings(activity, Ender::Halt);
                quote!(#call;)
            }
        };
        activity.halting().iter().map(step).collect()
    }

    /// A call of a method of a user's node that takes its state and its memory.
    pub fn call_with_holdings(self, activity: &Activity<'_>, ender: Ender) -> Option<TokenStream> {
        let (cx, &ActivityKind::Declared(node, _)) = (self.unit.code.cx, &activity.kind) else { return None };
        let (node, id) = (&cx.model.declarations[node], activity.node);
        let (api, method) = (cx.trait_of(node.name.span), ender.method(node));
        let wake = ender.takes_wake(node).then(|| quote!(, __bt::LendWake::lend(&__probe.wake(#id))));
        let holdings = activity.holdings.iter().map(|&holding| lend(activity, holding));
        Some(quote!(<__E as #api>::#method(__env #(, #holdings)* #wake)))
    }

    /// Halts what an activity that has ended may have left running.
    fn halt_leftovers(self, activity: &Activity<'_>) -> Option<TokenStream> {
        (activity.leaves_children() && activity.ending.is_none()).then(|| self.halt_children(activity))
    }

    pub fn call(self, activity: &Activity<'_>, starts: bool, fault: &Fault) -> Call {
        let status = |status: TokenStream| Call { run: quote!(let __status = #status;), ..Call::default() };
        match &activity.kind {
            ActivityKind::Declared(node, arguments) => {
                self.declared(activity, &self.unit.code.cx.model.declarations[*node], arguments, fault)
            }
            ActivityKind::Control(control) => self.control(activity, control, starts, fault),
            ActivityKind::Group => status(self.tick_child(activity, 0)),
            ActivityKind::Do(_) => {
                let name = self.unit.inline_leaf_name(activity);
                status(quote!(__bt::status(#name(__env))))
            }
            ActivityKind::Call(callee, arguments) => Call {
                run: self.shared_call(activity, *callee, arguments, "tick", &quote!()),
                ..Call::default()
            },
        }
    }
}
