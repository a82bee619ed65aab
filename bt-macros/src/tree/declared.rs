//! The call of a user's node.

use super::activity::Call;
use super::controls::input_local;
use super::expr::Fault;
use super::layout::Storage;
use super::ops::RegionCode;
use super::state::lend;
use crate::api::has_marker;
use crate::context::{ident, respan};
use bracetree_compiler::ir::{Activity, Expr, Holding};
use bracetree_compiler::model::{Declaration, Port};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

impl RegionCode<'_> {
    pub fn declared(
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
        let ports = cx.ports_of(node);
        let ports = ports.map(|ports| quote!(, #ports { #(#fields),* }));
        let children = node.children.map(|_| self.children(activity)).into_iter();
        let (api, method) = (cx.trait_of(node.name.span), ident(&node.method_name(), Span::call_site()));
        let call = quote!(<__E as #api>::#method(__env #ports #(, #children)*));
        let call = if node.returns == Returns::Status { call } else { quote!(__bt::status(#call)) };
        if !activity.waits_for_children() {
            return Call { inputs: quote!(#inputs #inouts), run: quote!(let __status = #call; #after) };
        }
        let children = self.children(activity);
        let call = quote!(let __status = if (#children).step_stopping(__env) { #call } else { __bt::Status::Running }; #after);
        Call { inputs: quote!(#inputs #inouts), run: self.concluded(activity, &call) }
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
