//! Starting, resuming and halting activities.

use super::expr::Fault;
use super::flow::{Block, Shape, jump, note};
use super::layout::Storage;
use super::layout::{UnitCode, function_name, region_field};
use super::ops::RegionCode;
use super::state::{Held, child_local, lend};
use crate::api::has_marker;
use crate::context::{ident, respan};
use bracetree_compiler::ir::{
    Activity, ActivityId, ActivityKind, Control, Edge, Expr, Halting, Holding, Home, PointId, Suspend, UnitId,
};
use bracetree_compiler::model::{Declaration, Port};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

/// One tick of an activity.
#[derive(Default)]
struct Call {
    /// Statements that read its inputs, before anything is made for it.
    inputs: TokenStream,
    /// Statements that leave its `Status` in `__status`.
    run: TokenStream,
}

impl UnitCode<'_> {
    fn inline_leaf_name(&self, activity: &Activity<'_>) -> Ident {
        format_ident!("__do{}_{}", self.id.index(), activity.node)
    }

    /// A function for each `do` leaf, so that it captures nothing and its `return` is its own.
    pub fn inline_leaves(&self) -> impl Iterator<Item = TokenStream> {
        self.unit.activities.iter().filter_map(|activity| {
            let ActivityKind::Do(leaf) = activity.kind else { return None };
            let (cx, name) = (self.code.cx, self.inline_leaf_name(activity));
            let env = leaf.environment.as_ref().map_or(quote!(_), |env| cx.written(env.span));
            let (api, body) = (cx.api(), cx.written(leaf.body));
            let result = quote_spanned!(cx.span(leaf.body)=> impl ::bracetree::__private::LeafResult + use<__E>);
            Some(quote!(#[inline] fn #name<__E: #api + ?::core::marker::Sized>(#env: &mut __E) -> #result #body))
        })
    }
}

impl RegionCode<'_> {
    /// `hint` is for the ways out that are neither success nor failure.
    pub fn start(
        self,
        id: ActivityId,
        suspend: Option<Suspend>,
        [success, failure]: [Edge; 2],
        hint: Option<TokenStream>,
    ) -> Block {
        let activity = &self.unit.unit.activities[id];
        let fault = Fault::new(activity.node, hint.iter().cloned().chain([jump(failure)]).collect());
        let Call { inputs, run } = self.call(activity, true, &fault);
        let held = self.unit.held(activity).into_iter().map(|Held { field, local, ty, new, .. }| {
            let owner = format_ident!("__new_{field}");
            quote!(let mut #owner: #ty = #new; let #local = &mut #owner;)
        });
        let suspend = suspend.map(|suspend| self.suspend(suspend)).into_iter();
        let finish = self.halt_leftovers(activity);
        let code = quote!({
            #inputs
            #(#held)*
            #run
            #(if let __bt::Status::Running = __status { #hint #suspend })*
            #finish
            __status.is_success()
        });
        let escape = fault.is_used().then_some(failure);
        match activity.kind {
            ActivityKind::Declared(node, _)
                if self.unit.code.cx.model.declarations[node].returns == Returns::Unit =>
            {
                Block { code: quote!(let _ = #code;), shape: Shape::Then(success), escape }
            }
            _ => Block { code, shape: Shape::If(success, failure), escape },
        }
    }

    /// A block that gives whether the activity succeeded, for an arm that has bound what it holds. It leaves by
    /// `running` or by `on_fault`, and the flag says whether the latter is used.
    pub fn resume(self, point: PointId, running: &TokenStream, on_fault: TokenStream) -> (TokenStream, bool) {
        let unit = self.unit;
        let point = &unit.unit.regions[self.id].points[point];
        let activity = &unit.unit.activities[point.activity.expect("only an activity is resumed")];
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
        (code, fault.is_used())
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
                let call = self.call_with_holdings(activity, Declaration::halt_method_name);
                quote!(#call;)
            }
        };
        activity.halting().iter().map(step).collect()
    }

    /// A call of a method of a user's node that takes its state and its memory.
    fn call_with_holdings(
        self,
        activity: &Activity<'_>,
        name: fn(&Declaration) -> String,
    ) -> Option<TokenStream> {
        let (cx, &ActivityKind::Declared(node, _)) = (self.unit.code.cx, &activity.kind) else { return None };
        let (api, method) = (cx.api(), ident(&name(&cx.model.declarations[node]), Span::call_site()));
        let holdings = activity.holdings.iter().map(|&holding| lend(activity, holding));
        Some(quote!(<__E as #api>::#method(__env #(, #holdings)*)))
    }

    /// Halts what an activity that has ended may have left running.
    fn halt_leftovers(self, activity: &Activity<'_>) -> Option<TokenStream> {
        activity.leaves_children().then(|| self.halt_children(activity))
    }

    fn halt_children(self, activity: &Activity<'_>) -> TokenStream {
        if let ActivityKind::Call(callee, arguments) = &activity.kind {
            return self.shared_call(activity, *callee, arguments, "halt", &quote!(0));
        }
        let halts = (0..activity.children.len()).filter_map(|position| self.halt_child(activity, position));
        quote!(#(#halts;)*)
    }

    fn halt_child(self, activity: &Activity<'_>, position: usize) -> Option<TokenStream> {
        let child = activity.children[position];
        let (name, arguments) = (self.unit.halt_name(child), self.child_arguments(activity, position));
        self.unit.can_run(child).then(|| quote!(#name(#arguments, 0)))
    }

    fn tick_child(self, activity: &Activity<'_>, position: usize) -> TokenStream {
        let (name, arguments) =
            (self.unit.tick_name(activity.children[position]), self.child_arguments(activity, position));
        quote!(#name(#arguments))
    }

    fn child_arguments(self, activity: &Activity<'_>, position: usize) -> TokenStream {
        let child = activity.children[position];
        let (state, kept) = (child_local(position), region_field(child));
        self.unit.arguments(child, &quote!(#state), &quote!(&mut __kept.#kept))
    }

    /// An expression for a `&mut impl Children`.
    fn children(self, activity: &Activity<'_>) -> TokenStream {
        let count = activity.children.len();
        let arms = (0..count).map(|position| {
            let (tick, halt) = (self.tick_child(activity, position), self.halt_child(activity, position).into_iter());
            quote!((#position, __bt::Request::Tick) => return #tick, #((#position, __bt::Request::Halt) => #halt,)*)
        });
        quote! {
            &mut __bt::children(#count, #[inline(always)] |__index, __request, __env: &mut __E| {
                match (__index, __request) { #(#arms)* _ => {} }
                __bt::Status::Failure
            })
        }
    }

    fn call(self, activity: &Activity<'_>, starts: bool, fault: &Fault) -> Call {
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

    fn shared_call(
        self,
        call: &Activity<'_>,
        callee: UnitId,
        arguments: &[Expr<'_>],
        verb: &str,
        extra: &TokenStream,
    ) -> TokenStream {
        let (unit, shared) = (self.unit, &self.unit.code.program.units[callee]);
        let never = Fault::new(call.node, TokenStream::new());
        let lent = arguments.iter().zip(&shared.variables).map(|(argument, parameter)| {
            match (&parameter.home, argument.place()) {
                (Home::Lent { .. }, Some(place)) => {
                    let slot = unit.slot(place.variable);
                    quote!(&mut #slot)
                }
                _ => unit.optional(argument, &never),
            }
        });
        let state = shared.regions[shared.top()].can_run().then(|| child_local(0)).into_iter();
        let (name, node, stores) = (
            function_name(verb, callee, shared.top()),
            call.node,
            unit.stores_of_call(call, callee, &quote!(__kept)),
        );
        quote! {
            __probe.enter(#node);
            let __status = #name(#(#state,)* #(&mut #stores,)* #(#lent,)* __env, __probe, #extra);
            __probe.leave(#node);
        }
    }

    fn control(self, activity: &Activity<'_>, control: &Control<'_>, starts: bool, fault: &Fault) -> Call {
        let (unit, count) = (self.unit, activity.children.len());
        let threshold = |value: &Expr<'_>| {
            let (value, count) = (unit.count(value, fault), count as u32);
            fault.checked(&quote!(__bt::rules::threshold(#value, #count)))
        };
        let ratings = |ratings: &[Expr<'_>]| {
            let ratings = ratings.iter().map(|rating| unit.rating(rating, fault));
            quote!(let __ratings = [#(#ratings),*];)
        };
        let rate = quote!(|__child| <[_]>::get(&__ratings, __child).copied().unwrap_or(0.0));
        let (mut read, mut prepare) = (TokenStream::new(), TokenStream::new());
        let (function, values) = match control {
            Control::Parallel(successes, failures) => {
                (quote!(parallel), vec![threshold(successes), threshold(failures)])
            }
            Control::ParallelAll(failures) => (quote!(parallel_all), vec![threshold(failures)]),
            Control::Race => (quote!(race), Vec::new()),
            Control::TryCatch(catches) => (quote!(try_catch), vec![unit.view(catches, fault)]),
            Control::Random { is_sequence, weights } => {
                if starts && weights.is_empty() {
                    prepare = quote!(__bt::controls::shuffle(__held_progress, __env););
                } else if starts {
                    (read, prepare) =
                        (ratings(weights), quote!(__bt::controls::draw(__held_progress, #rate, __env);));
                }
                (quote!(in_drawn_order), vec![quote!(__bt::status(#is_sequence))])
            }
            Control::Utility(margin, scores) => {
                (read, prepare) = (
                    ratings(scores),
                    quote!(let __input0 = __bt::controls::choose(__held_progress, #count, __input0, #rate);),
                );
                (quote!(utility), vec![unit.rating(margin, fault)])
            }
        };
        let (locals, children): (Vec<_>, _) =
            ((0..values.len()).map(input_local).collect(), self.children(activity));
        Call {
            inputs: quote!(#(let #locals = #values;)* #read),
            run: quote!(#prepare let __status = __bt::controls::#function(__held_progress, #(#locals,)* #children, __env);),
        }
    }

    fn declared(
        self,
        activity: &Activity<'_>,
        node: &Declaration,
        arguments: &[Option<Expr<'_>>],
        fault: &Fault,
    ) -> Call {
        let (unit, cx) = (self.unit, self.unit.code.cx);
        let (mut inputs, mut inouts, mut after, mut fields) =
            (TokenStream::new(), TokenStream::new(), TokenStream::new(), Vec::new());
        for (position, (port, argument)) in node.ports.iter().zip(arguments).enumerate() {
            let (local, id) = (input_local(position), activity.node);
            let value = match (port.direction, argument.as_ref(), argument.as_ref().and_then(Expr::place)) {
                (Direction::Out, _, place) => {
                    inouts.extend(quote!(let mut #local = __bt::Output::new();));
                    let write = place.map(|place| unit.write(id, place, &quote!(__value))).into_iter();
                    after.extend(quote!(#(if let __bt::Some(__value) = #local.into_inner() { #write })*));
                    quote!(&mut #local)
                }
                (Direction::InOut, _, Some(place)) => {
                    let (name, [shared, unique]) =
                        (place.name, [quote!(), quote!(mut)].map(|how| unit.reference(place.variable, &how)));
                    let lent = if port.optional { unique } else { fault.required(place, &unique) };
                    inouts.extend(quote!(let #local = #lent;));
                    after.extend(quote!(if let __bt::Some(__value) = #shared { __probe.wrote(#id, #name, (&__bt::Show(__value)).__show()); }));
                    quote!(#local)
                }
                (Direction::In, Some(argument), _) => {
                    self.input(port, argument, &local, node.children.is_some(), fault, &mut inputs)
                }
                _ => quote!(__bt::None),
            };
            let name = ident(&port.name.text, Span::call_site());
            fields.push(quote!(#name: #value));
        }
        for &holding in &activity.holdings {
            let (name, lent) = (format_ident!("{}", holding.name()), lend(activity, holding));
            fields.push(quote!(#name: #lent));
        }
        if let Some(ty) = node.state.as_ref().filter(|_| node.returns != Returns::Status) {
            let (_, new) = unit.holding_type(Holding::State(ty));
            fields.push(quote!(state: &mut #new));
        }
        fields.extend(has_marker(node).then(|| quote!(__lifetime: ::core::marker::PhantomData)));
        let ports = node.takes_ports().then(|| cx.beside_api(&node.ports_name()));
        let ports = ports.map(|ports| quote!(, #ports { #(#fields),* }));
        let children = node.children.map(|_| self.children(activity)).into_iter();
        let (api, method) = (cx.api(), ident(&node.method_name(), Span::call_site()));
        let call = quote!(<__E as #api>::#method(__env #ports #(, #children)*));
        let call = if node.returns == Returns::Status { call } else { quote!(__bt::status(#call)) };
        Call { inputs: quote!(#inputs #inouts), run: quote!(let __status = #call; #after) }
    }

    /// Adds the statements that read an input to `reads`, and gives the value of its field.
    fn input(
        self,
        port: &Port,
        argument: &Expr<'_>,
        local: &Ident,
        has_children: bool,
        fault: &Fault,
        reads: &mut TokenStream,
    ) -> TokenStream {
        let unit = self.unit;
        let view = if port.optional { unit.optional(argument, fault) } else { unit.view(argument, fault) };
        reads.extend(quote!(let #local = #view;));
        let may_change =
            argument.place().is_some_and(|place| unit.storage[place.variable] != Storage::Borrowed);
        if has_children && may_change && !argument.ty.is_scalar() {
            let (copy, owned) =
                (format_ident!("{local}_copy"), unit.code.cx.owned(argument.ty, &quote!(__value)));
            reads.extend(match (port.optional, *argument.ty == Type::String) {
                (true, true) => {
                    quote!(let #copy = #local.map(|__value| #owned); let #local = __bt::Option::as_deref(&#copy);)
                }
                (true, false) => {
                    quote!(let #copy = #local.map(|__value| #owned); let #local = __bt::Option::as_ref(&#copy);)
                }
                (false, _) => quote!(let __value = #local; let #copy = #owned; let #local = &#copy;),
            });
        }
        if port.ty != Type::DynDebug {
            return quote!(#local);
        }
        // rustc blames these tokens for a type that is not `Debug`.
        let place = argument.place().map_or(port.name.span, |place| place.span);
        let shown = if port.optional { quote!(__bt::debug_option(&#local)) } else { quote!(&#local) };
        respan(shown, unit.code.cx.span(place))
    }
}

fn input_local(position: usize) -> Ident {
    format_ident!("__input{position}")
}
