//! The functions that tick and halt a region, and each op within them.

use super::fault::Fault;
use super::flow::{self, Block, Case, Shape, jump, note};
use super::layout::UnitCode;
use super::odds::seldom_answers;
use bracetree_compiler::ir::{
    ActivityKind, Edge, Expr, IndexVec, Life, Op, OpId, Place, PointId, RegionId, RegisterId, Step, Suspend,
    Test,
};
use bracetree_syntax::types::{Type, Value};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::ops::Range;
use std::slice::from_ref;

/// A shared subtree of more nodes is never inlined, which would undo the sharing.
const INLINED_SUBTREE: u32 = 16;
/// A test for more points than this compares ids, so that its size does not grow with the region's.
const LISTED_POINTS: usize = 16;

/// The generator of one region's functions.
#[derive(Clone, Copy)]
pub struct RegionCode<'a> {
    pub unit: &'a UnitCode<'a>,
    pub id: RegionId,
}

impl UnitCode<'_> {
    pub fn functions(&self) -> TokenStream {
        let mut stays_apart: IndexVec<RegionId, _> = self.unit.regions.iter().map(|_| false).collect();
        for group in
            self.unit.activities.iter().filter(|activity| matches!(activity.kind, ActivityKind::Group))
        {
            stays_apart[group.children[0]] = true;
        }
        stays_apart[self.unit.top()] =
            !self.is_root() && self.code.cx.model.trees[self.unit.tree].nodes[0].size > INLINED_SUBTREE;
        let has_few_stops = self.has_few_stops();
        let regions = stays_apart.into_iter_enumerated().map(|(id, stays_apart)| {
            let inline = if stays_apart { quote!(#[inline(never)]) } else { quote!(#[inline]) };
            let always_if = |is_wanted: bool| {
                if is_wanted && !stays_apart {
                    quote!(#[cfg_attr(not(debug_assertions), inline(always))])
                } else {
                    inline.clone()
                }
            };
            // The root's only callers are the tree's methods.
            let tick = always_if(self.is_root() && id == self.unit.top());
            RegionCode { unit: self, id }.functions([&tick, &inline, &always_if(has_few_stops)])
        });
        regions.chain(self.inline_leaves()).collect()
    }
}

impl RegionCode<'_> {
    /// Takes the attributes of the functions that tick, halt and stop.
    fn functions(self, [inline, inline_halt, inline_stop]: [&TokenStream; 3]) -> TokenStream {
        let (unit, region) = (self.unit, &self.unit.unit.regions[self.id]);
        let locals =
            region.registers.iter().filter(|&&id| unit.unit.registers[id].life != Life::Tree).map(|&id| {
                let (local, (ty, new)) = (unit.register(id), unit.register_type(id));
                quote!(let mut #local: #ty = #new;)
            });
        let seldom = seldom_answers(region);
        let body = flow::structure(region.entry, |op| {
            self.op(op, seldom[op].map(|_| flow::seldom())).hinted(seldom[op])
        });
        let (tick, signature) = (unit.tick_name(self.id), unit.signature(self.id, &quote!()));
        let halt = unit.can_run(self.id).then(|| self.halt_function(inline_halt));
        let stop = region.lingers.then(|| self.stop_function(inline_stop));
        quote! {
            #inline
            fn #tick #signature -> __bt::Status { #(#locals)* #body }
            #halt
            #stop
        }
    }

    fn halt_function(self, inline: &TokenStream) -> TokenStream {
        let (unit, points) = (self.unit, &self.unit.unit.regions[self.id].points);
        let arms = points.iter().rev().filter(|point| !self.lingers_at(point)).map(|point| {
            let (pattern, path) =
                (unit.binding_pattern(self.id, point), Literal::u32_unsuffixed(point.path.0));
            let halt = point.activity.map(|activity| self.halt_activity(&unit.unit.activities[activity]));
            quote!(#pattern => { #halt #path })
        });
        let (name, state) = (unit.halt_name(self.id), unit.state_name(self.id));
        let signature = unit.signature(self.id, &quote!(__from: ::core::primitive::u32));
        let lingering = unit.lingers(self.id).then(|| quote!(_ => return));
        let nodes = (points.len() > LISTED_POINTS).then(|| {
            let (variants, nodes) = (points.iter().map(|point| unit.variant(self.id, point)), points.iter().map(|point| point.node));
            quote! {
                impl #state {
                    #[inline]
                    fn __node(&self) -> ::core::primitive::u32 {
                        match self { #state::Idle => ::core::primitive::u32::MAX, #(#variants { .. } => #nodes),* }
                    }
                }
            }
        });
        let body = points.iter().any(|point| !self.lingers_at(point)).then(|| {
            quote! {
                let __path = match __state { #state::Idle => return, #(#arms)* #lingering };
                __probe.halted(__path, __from);
                *__state = #state::Idle;
            }
        });
        quote! {
            #inline
            fn #name #signature { #body }
            #nodes
        }
    }

    /// The arguments for one of this region's own functions.
    pub fn own_arguments(self) -> TokenStream {
        self.unit.arguments(self.id, [quote!(__state), quote!(__stop), quote!(__kept)])
    }

    /// A statement that halts this region from an id on.
    pub fn halt(self, from: u32) -> TokenStream {
        let (name, arguments) = (self.unit.halt_name(self.id), self.own_arguments());
        quote!(#name(#arguments, #from);)
    }

    /// Whether the running point's node has one of these ids, unless no point's has.
    pub fn runs_within(self, ids: &Range<u32>) -> Option<TokenStream> {
        let points = self.unit.unit.regions[self.id].points.iter().filter(|point| ids.contains(&point.node));
        if points.count() > LISTED_POINTS {
            let (first, last) = (ids.start, ids.end - 1);
            return Some(quote!(::core::matches!(__state.__node(), #first..=#last)));
        }
        self.unit.range_pattern(self.id, ids).map(|pattern| quote!(::core::matches!(__state, #pattern)))
    }

    fn op(self, op: OpId, hint: Option<TokenStream>) -> Block {
        let plain = |code, shape| Block { code, shape, escape: None };
        match &self.unit.unit.regions[self.id].ops[op] {
            Op::Dispatch { arms, otherwise } => self.dispatch(arms, *otherwise),
            Op::Start { activity, suspend, success, failure, fault } => {
                self.start(*activity, *suspend, [*success, *failure, *fault], hint)
            }
            Op::Resume { point, success, failure } => {
                let (code, may_fault) =
                    self.resume(*point, &quote!(return __bt::Status::Running;), jump(*failure));
                Block { code, shape: Shape::If(*success, *failure), escape: may_fault.then_some(*failure) }
            }
            Op::Suspend(suspend) => plain(self.suspend(*suspend), Shape::Leaves),
            Op::Stop { order, quiet, failed } => plain(self.stop(order), Shape::If(*quiet, *failed)),
            Op::Step(step, next) => plain(self.step(step).unwrap_or_default(), Shape::Then(*next)),
            Op::Test { node, test, yes, no, fault } => self.test(*node, test, [*yes, *no, *fault], hint),
            Op::Select(register, edges) => {
                let case = |(position, &edge): (usize, &Edge)| {
                    let index = Literal::usize_unsuffixed(position);
                    Case {
                        pattern: if position + 1 < edges.len() { quote!(#index) } else { quote!(_) },
                        edge,
                        binds: false,
                    }
                };
                plain(
                    self.unit.register(*register),
                    Shape::Match(edges.iter().enumerate().map(case).collect()),
                )
            }
            Op::Again(head) => plain(TokenStream::new(), Shape::Again(*head)),
        }
    }

    /// Statements that leave the region running. What an activity holds is in locals named as its fields are.
    pub fn suspend(self, suspend: Suspend) -> TokenStream {
        let point = &self.unit.unit.regions[self.id].points[suspend.point];
        let preempt = suspend
            .preempts
            .map(|notes| [Some(self.halt(point.node + 1)), note(notes)])
            .into_iter()
            .flatten();
        let (notes, enter) = (note(suspend.notes), self.enter(suspend.point));
        quote!(#notes #(#preempt)* #enter return __bt::Status::Running;)
    }

    /// A statement that makes a point the running one.
    pub fn enter(self, point: PointId) -> TokenStream {
        let (unit, point) = (self.unit, &self.unit.unit.regions[self.id].points[point]);
        let registers = point.registers.iter().map(|&id| (unit.register_field(id), unit.register(id)));
        let registers = registers.map(|(field, local)| quote!(#field: #local));
        let held = unit.held_at(point).into_iter().map(|held| (held.owner(), held.field));
        let (held, variant) =
            (held.map(|(local, field)| quote!(#field: #local)), unit.variant(self.id, point));
        quote!(*__state = #variant { #(#registers,)* #(#held),* };)
    }

    fn step(self, step: &Step) -> Option<TokenStream> {
        let (unit, points) = (self.unit, &self.unit.unit.regions[self.id].points);
        let assign = |register: &RegisterId, value: TokenStream| {
            let register = unit.register(*register);
            quote!(#register = #value;)
        };
        Some(match step {
            Step::Set(register, value) => assign(register, quote!(#value)),
            Step::Count(register) => {
                let count = unit.register(*register);
                assign(register, quote!(__bt::rules::next_round(#count)))
            }
            Step::Stamp(register) if unit.unit.registers[*register].life == Life::Tree => {
                assign(register, quote!(__bt::Some(__bt::Clock::now(__env))))
            }
            Step::Stamp(register) => assign(register, quote!(__bt::Clock::now(__env))),
            Step::Recall(register) => {
                let keepers = points.iter().filter(|point| point.registers.contains(register));
                let (variants, field) =
                    (keepers.map(|point| unit.variant(self.id, point)), unit.register_field(*register));
                let assign = assign(register, quote!(__value));
                quote!(if let #(#variants { #field: __value, .. })|* = *__state { #assign })
            }
            Step::Mark(register, ids) => assign(register, self.runs_within(ids)?),
            Step::Leave(point) => {
                let (variant, state) = (unit.variant(self.id, &points[*point]), unit.state_name(self.id));
                quote!(if let #variant { .. } = __state { *__state = #state::Idle; })
            }
            Step::Halt { from, within: Some(ids) } => {
                let (condition, halt) = (self.runs_within(ids)?, self.halt(*from));
                quote!(if #condition { #halt })
            }
            Step::Halt { from, within: None } => unit.can_run(self.id).then(|| self.halt(*from))?,
        })
    }

    fn test(
        self,
        node: u32,
        test: &Test<'_>,
        [yes, no, on_fault]: [Edge; 3],
        hint: Option<TokenStream>,
    ) -> Block {
        let unit = self.unit;
        let mut fault = Fault::new(node, hint.into_iter().chain([jump(on_fault)]).collect());
        let rule = |name: TokenStream, register: &RegisterId, operands: TokenStream| {
            let register = unit.register(*register);
            quote!(__bt::rules::#name(#register, #operands))
        };
        // The times are read first, since a fault in one borrows the probe.
        let timer = |name: TokenStream, register: &RegisterId, times: &[Expr<'_>], fault: &Fault| {
            let (register, views) =
                (unit.register(*register), times.iter().map(|time| unit.view(time, fault)));
            let locals = &[quote!(__time), quote!(__offset)][..times.len()];
            quote!(({ #(let #locals = #views;)* __bt::timers::#name(__probe, #node, #register, __bt::Clock::now(__env) #(, #locals)*) }))
        };
        let code = match test {
            Test::Holds(condition) => unit.view(condition, &fault),
            Test::Flag(register) => unit.register(*register),
            Test::ReadRounds(rounds, written) => {
                let (rounds, written) = (unit.register(*rounds), unit.count(written, &fault));
                let value = fault.checked(&quote!(__bt::rules::rounds(#written)));
                quote!(#rounds = #value;)
            }
            Test::HasRounds(count, rounds) => rule(quote!(has_rounds), count, unit.register(*rounds)),
            Test::HasTicks(count, limit) => {
                fault.checked(&rule(quote!(has_ticks), count, unit.count(limit, &fault)))
            }
            Test::StartTimer(since, time) => {
                let (since, time) = (unit.register(*since), unit.view(time, &fault));
                quote!(let __time = #time; #since = __bt::Clock::now(__env); __bt::timers::started(__probe, #node, #since, __time);)
            }
            Test::HasPassed(since, time) => timer(quote!(has_passed), since, from_ref(time), &fault),
            Test::HasCooled(last, time) => timer(quote!(has_cooled), last, from_ref(time), &fault),
            Test::IsNewPeriod(started, times) => timer(quote!(is_new_period), started, times, &fault),
            Test::Waits(plan) => self.waits(node, *plan),
            Test::HasElement(count, list, place) => self.element(node, *count, list, *place, &fault),
            Test::Evaluate(value) if value.is_fixed() => TokenStream::new(),
            Test::Evaluate(value) => {
                let value = unit.view(value, &fault);
                quote!(let _ = #value;)
            }
            Test::Assign(place, value) => unit.write(node, *place, &unit.owned(value, &fault)),
            Test::AssignField(field, value) => {
                unit.write_field(node, field, &unit.owned(value, &fault), &fault)
            }
            Test::Unset(place) => {
                let (unset, name) = (unit.unset(place.variable), place.name);
                quote!(#unset __probe.wrote(#node, #name, __bt::Value::Unset);)
            }
            Test::Match(choice) => unit.matching(node, choice, &fault),
            Test::Bind(variable, value) => {
                let unset = unit.unset(*variable);
                fault = fault.unless_unset(quote!({ #unset break 'bind }));
                let store = unit.store(*variable, &unit.owned(value, &fault));
                quote!('bind: { #store })
            }
        };
        let is_statement = matches!(
            test,
            Test::Evaluate(_)
                | Test::Assign(..)
                | Test::AssignField(..)
                | Test::Unset(_)
                | Test::Bind(..)
                | Test::ReadRounds(..)
                | Test::StartTimer(..)
        );
        let shape = if is_statement { Shape::Then(yes) } else { Shape::If(yes, no) };
        Block { code, shape, escape: fault.is_used().then_some(on_fault) }
    }

    fn element(
        self,
        node: u32,
        count: RegisterId,
        list: &Expr<'_>,
        place: Option<Place<'_>>,
        fault: &Fault,
    ) -> TokenStream {
        let (unit, ty) = (self.unit, list.ty.element().unwrap_or(&Type::Unknown));
        let list = match list.value() {
            // As `&str`s, so that only the element that is stored allocates.
            Some(Value::Array(texts)) if *ty == Type::String => {
                let texts = texts.iter().map(|text| unit.code.cx.literal(text, ty));
                quote!(&[#(#texts),*] as &[&::core::primitive::str])
            }
            _ => unit.view(list, fault),
        };
        let count = unit.register(count);
        let element = quote!(__bt::rules::element(#list, #count));
        let Some(place) = place else { return quote!(__bt::Option::is_some(&#element)) };
        let view = if ty.is_scalar() { quote!(*__element) } else { quote!(__element) };
        let write = unit.write(node, place, &unit.copied(ty, &view, Some(place)));
        quote!((match #element { __bt::Some(__element) => { #write true } __bt::None => false }))
    }
}
