//! The call of a user's node.

use super::activity::Call;
use super::controls::input_local;
use super::fault::Fault;
use super::layout::Storage;
use super::ops::RegionCode;
use super::state::lend;
use super::values::Form;
use crate::api::has_marker;
use crate::context::{ident, respan};
use bracetree_compiler::ir::{Activity, Expr, Holding};
use bracetree_compiler::model::{Declaration, Port};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// The statements around a call, in the order that they run.
#[derive(Default)]
struct Steps {
    inputs: TokenStream,
    checks: TokenStream,
    inouts: TokenStream,
    after: TokenStream,
}

/// One port of one call.
struct Bound<'a> {
    node: u32,
    port: &'a Port,
    local: Ident,
    /// See [`Declaration::copies_part`].
    is_copied: bool,
}

impl RegionCode<'_> {
    pub fn declared(
        self,
        activity: &Activity<'_>,
        node: &Declaration,
        arguments: &[Option<Expr<'_>>],
        fault: &Fault,
    ) -> Call {
        let (unit, cx) = (self.unit, self.unit.code.cx);
        let (mut steps, mut fields) = (Steps::default(), Vec::new());
        let is_any_part =
            arguments.iter().flatten().any(|value| value.place().is_none() && value.lender().is_some());
        for (position, (port, argument)) in node.written_ports().iter().zip(arguments).enumerate() {
            let bound = Bound {
                node: activity.node,
                port,
                local: input_local(position),
                is_copied: node.copies_part(arguments, position),
            };
            // With parts of one variable on several ports, none may be lent until all have been found set.
            if let Some(argument) =
                argument.as_ref().filter(|_| is_any_part && port.direction != Direction::In)
            {
                steps.checks.extend(self.check(port, argument, fault));
            }
            let value = match (port.direction, argument) {
                (Direction::Out, _) => self.output(&bound, argument.as_ref(), &mut steps),
                (Direction::InOut, Some(argument)) => self.inout(&bound, argument, fault, &mut steps),
                (Direction::In, Some(argument)) => {
                    self.input(&bound, argument, node.children.is_some(), fault, &mut steps.inputs)
                }
                (Direction::In | Direction::InOut, None) => quote!(__bt::None),
            };
            let name = ident(&port.name.text, Span::call_site());
            fields.push(quote!(#name: #value));
        }
        if let Some(port) = node.error_port() {
            self.error(activity.node, &node.ports[port], arguments[port].as_ref(), fault, &mut steps);
        }
        if node.sleeps {
            let id = activity.node;
            steps.inouts.extend(quote!(let __wake = __probe.wake(#id);));
            fields.push(quote!(wake: __bt::LendWake::lend(&__wake)));
        }
        let Steps { inputs, checks, inouts, after } = steps;
        for &holding in &activity.holdings {
            let (name, lent) = (format_ident!("{}", holding.name()), lend(activity, holding));
            fields.push(quote!(#name: #lent));
        }
        if let Some(ty) = node.state.as_ref().filter(|_| node.returns != Returns::Status) {
            let (_, new) = unit.holding_type(Holding::State(ty));
            fields.push(quote!(state: &mut #new));
        }
        fields.extend(has_marker(node).then(|| quote!(__lifetime: ::core::marker::PhantomData)));
        let ports = cx.ports_of(node);
        let ports = ports.map(|ports| quote!(, #ports { #(#fields),* }));
        let children = node.children.map(|_| self.children(activity)).into_iter();
        let (api, method) = (cx.trait_of(node.name.span), ident(&node.method_name(), Span::call_site()));
        let call = quote!(<__E as #api>::#method(__env #ports #(, #children)*));
        let (error, call) = match node.returns {
            _ if node.error.is_some() => {
                (quote!(let mut __error = __bt::None;), quote!(__bt::attempted(#call, &mut __error)))
            }
            Returns::Status => (quote!(), call),
            Returns::Bool | Returns::Unit => (quote!(), quote!(__bt::status(#call))),
        };
        let inputs = quote!(#inputs #checks #inouts);
        if !activity.waits_for_children() {
            return Call { inputs, run: quote!(#error let __status = #call; #after) };
        }
        let children = self.children(activity);
        let call = quote!(#error let __status = if (#children).step_stopping(__env) { #call } else { __bt::Status::Running }; #after);
        Call { inputs, run: self.concluded(activity, &call) }
    }

    /// A statement that faults unless the variable that a port needs is set.
    fn check(self, port: &Port, argument: &Expr<'_>, fault: &Fault) -> Option<TokenStream> {
        let is_needed = argument.place().is_none() || port.direction == Direction::InOut && !port.optional;
        let place = argument.lender().filter(|_| is_needed)?;
        let value = fault.required(place, &self.unit.reference(place.variable, &quote!()));
        Some(quote!(let _ = #value;))
    }

    /// Statements that write `__value` to a variable, or to a field of one that has been found set.
    fn write(self, node: u32, target: &Expr<'_>) -> TokenStream {
        match target.place() {
            Some(place) => self.unit.write(node, place, &quote!(__value)),
            None => {
                let fault = Fault::new(node, TokenStream::new()).unless_unset(quote!(break 'field));
                let write = self.unit.write_field(node, target, &quote!(__value), &fault);
                quote!('field: { #write })
            }
        }
    }

    fn output(self, bound: &Bound<'_>, target: Option<&Expr<'_>>, steps: &mut Steps) -> TokenStream {
        let (local, write) = (&bound.local, target.map(|target| self.write(bound.node, target)).into_iter());
        steps.inouts.extend(quote!(let mut #local = __bt::Output::new();));
        steps.after.extend(quote!(#(if let __bt::Some(__value) = #local.into_inner() { #write })*));
        quote!(&mut #local)
    }

    fn inout(self, bound: &Bound<'_>, target: &Expr<'_>, fault: &Fault, steps: &mut Steps) -> TokenStream {
        let (unit, Bound { node, port, local, is_copied }) = (self.unit, bound);
        let Some(place) = target.lender() else { return quote!(__bt::None) };
        let unique = unit.reference(place.variable, &quote!(mut));
        if *is_copied {
            let (copy, value, write) =
                (format_ident!("{local}_copy"), unit.owned(target, fault), self.write(*node, target));
            steps.inouts.extend(quote!(let mut #copy = #value; let #local = &mut #copy;));
            steps.after.extend(quote!({ let __value = #copy; #write }));
        } else if port.optional && target.place().is_some() {
            steps.inouts.extend(quote!(let #local = #unique;));
            steps.after.extend(unit.tell_of(*node, place));
            return quote!(#local);
        } else {
            let lent = unit.field_of(target, &fault.required(place, &unique));
            steps.inouts.extend(quote!(let #local = #lent;));
            steps.after.extend(unit.tell_of(*node, place));
        }
        if port.optional { quote!(__bt::Some(#local)) } else { quote!(#local) }
    }

    /// The call leaves an `Err` in `__error`. The probe is told of that first, and its port is written last.
    fn error(self, node: u32, port: &Port, target: Option<&Expr<'_>>, fault: &Fault, steps: &mut Steps) {
        steps.checks.extend(target.and_then(|target| self.check(port, target, fault)));
        steps.inouts.extend(quote!(let mut __erred = false;));
        let (outputs, write) = (&steps.after, target.map(|target| self.write(node, target)));
        steps.after = quote! {
            if let __bt::Some(__value) = &__error {
                __bt::tell_of_error(__probe, #node, (&__bt::Show(__value)).__show());
            }
            #outputs
            if let __bt::Some(__value) = __error { __erred = true; #write }
        };
    }

    /// Adds the statements that read an input to `reads`, and gives the value of its field.
    fn input(
        self,
        bound: &Bound<'_>,
        argument: &Expr<'_>,
        has_children: bool,
        fault: &Fault,
        reads: &mut TokenStream,
    ) -> TokenStream {
        let (unit, Bound { port, local, is_copied, .. }) = (self.unit, bound);
        let copy = format_ident!("{local}_copy");
        let is_in_variable = argument.lender().is_some() && !is_copied && !has_children && !argument.asks();
        let is_whole = argument.place().is_some()
            || !argument.is_rich() && argument.value().is_none_or(|_| !argument.ty.is_vec());
        if is_whole || is_in_variable || argument.ty.is_scalar() {
            let view =
                if port.optional { unit.optional(argument, fault) } else { unit.view(argument, fault) };
            reads.extend(quote!(let #local = #view;));
        } else {
            // It may borrow from the environment, or from a value that lasts only for this statement.
            let (value, view) = (unit.owned(argument, fault), Form::Owned(quote!(#copy)).view(argument.ty));
            let view = if port.optional { quote!(__bt::Some(#view)) } else { view };
            reads.extend(quote!(let #copy = #value; let #local = #view;));
        }
        let may_change =
            argument.place().is_some_and(|place| unit.storage[place.variable] != Storage::Borrowed);
        if has_children && may_change && !argument.ty.is_scalar() {
            let owned = unit.copied(argument.ty, &quote!(__value), argument.place());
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
