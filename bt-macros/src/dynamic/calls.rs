//! The `Host`: a function for each declared node that fills its `Ports` from slots and calls its method.

use super::Dynamic;
use super::direct::Direct;
use crate::api::has_marker;
use crate::context::ident;
use crate::ender::Ender;
use bracetree_compiler::model::{Declaration, OperationKind, Port};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// The statements of one node's function, in the order that they run.
#[derive(Default)]
struct Steps {
    /// Whether the function is the one for calls that bind a port to a field.
    lends: bool,
    /// Take what will be written, or what the children must not reach. An unset port ends the function before these.
    take: TokenStream,
    /// The locals that own what was taken, and the statements that put it back after a panic.
    taken: Vec<Ident>,
    put_back: TokenStream,
    /// Lend the inputs, the state and the memory.
    lend: TokenStream,
    read: TokenStream,
    fields: Vec<TokenStream>,
    /// Runs after the call, whose result is `__status`.
    finish: TokenStream,
}

impl Steps {
    /// The method that writes an output.
    fn write(&self) -> TokenStream {
        if self.lends { quote!(write_lent) } else { quote!(write) }
    }
}

impl Dynamic<'_> {
    pub fn host(&self, directs: &[Direct]) -> TokenStream {
        let (values, bounds) = (&self.values, self.bounds());
        // The mistakes are reported, and these functions would only echo them.
        let nodes = if self.cx.checked.has_errors() { &[] } else { &self.cx.model.declarations[..] };
        let (callees, names): (Vec<u32>, Vec<_>) =
            (0..nodes.len() as u32).map(|callee| (callee, format_ident!("__call{callee}"))).unzip();
        let has_fields =
            self.cx.model.operations.iter().any(|operation| operation.kind == OperationKind::Field);
        let lenders = (0u32..).zip(nodes).filter(|(_, node)| has_fields && !node.ports.is_empty());
        let (lenders, lending_names): (Vec<_>, Vec<_>) =
            lenders.map(|(callee, _)| (callee, format_ident!("__lend{callee}"))).unzip();
        let plain = nodes.iter().zip(&names).map(|(node, name)| (node, name, false));
        let lending =
            lenders.iter().zip(&lending_names).map(|(&callee, name)| (&nodes[callee as usize], name, true));
        let functions = plain.chain(lending).map(|(node, name, lends)| {
            let body = self.call(node, lends);
            quote! {
                // Unoptimised, one frame would hold the locals of every node, at each level of nesting.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn #name<__E: #bounds, __P: __bt::Probe>(mut __call: __dy::Call<'_, '_, #values, __P>, __env: &mut __E)
                    -> ::core::option::Option<__dy::Outcome> { #body }
            }
        });
        let halts = nodes.iter().zip(&callees).filter(|(node, _)| node.returns == Returns::Status);
        let halts = halts.map(|(node, callee)| {
            let halt = self.call_with_kept(node, Ender::Halt);
            quote!(#callee => { #halt })
        });
        let wind_downs =
            nodes.iter().zip(&callees).filter(|(node, _)| node.winds_down).map(|(node, callee)| {
                let step = self.call_with_kept(node, Ender::WindDown);
                quote!(#callee => { #step })
            });
        let now = self.has_clock.then(|| {
            quote!(
                #[inline]
                fn now(__env: &__E) -> ::core::time::Duration {
                    ::bracetree::Clock::now(__env)
                }
            )
        });
        let random = self.has_random.then(|| {
            quote!(
                #[inline]
                fn random(__env: &mut __E) -> ::core::primitive::u32 {
                    ::bracetree::Random::next_u32(__env)
                }
            )
        });
        let call_lending = has_fields.then(|| quote! {
            fn call_lending<__P: __bt::Probe>(__callee: ::core::primitive::u32, __call: __dy::Call<'_, '_, Self, __P>, __env: &mut __E) -> __dy::Outcome {
                match __callee { #(#lenders => #lending_names(__call, __env),)* _ => __bt::None }.unwrap_or(__dy::Outcome::Unset)
            }
        });
        let (queries, direct_functions) = (self.queries(), self.direct_functions(directs));
        let directs = (directs.iter()).map(
            |Direct { callee, name, .. }| quote!(#callee => Self::#name::<__E>(__call.into_slots(), __env),),
        );
        quote! {
            #(#[allow(unused_mut)] #functions)*
            #direct_functions
            impl<__E: #bounds> __dy::Host<__E> for #values {
                #[inline(always)]
                fn call<__P: __bt::Probe>(__callee: ::core::primitive::u32, __call: __dy::Call<'_, '_, Self, __P>, __env: &mut __E) -> __dy::Outcome {
                    let __outcome = match __callee {
                        #(#callees => #names(__call, __env),)*
                        #(#directs)*
                        _ => __bt::Some(__dy::Outcome::BuiltIn),
                    };
                    __outcome.unwrap_or(__dy::Outcome::Unset)
                }
                fn halt(__callee: ::core::primitive::u32, __kept: __dy::Kept<'_, Self>, __env: &mut __E) {
                    match __callee { #(#halts)* _ => {} }
                }
                fn wind_down(__callee: ::core::primitive::u32, __kept: __dy::Kept<'_, Self>, __wake: ::bracetree::Wake<'_>, __env: &mut __E) -> __bt::Status {
                    match __callee { #(#wind_downs)* _ => __bt::Status::Success }
                }
                #call_lending
                #queries
                #now
                #random
            }
        }
    }

    /// A call of a method that takes a node's state and memory.
    fn call_with_kept(&self, node: &Declaration, ender: Ender) -> TokenStream {
        let (api, method) = (self.cx.trait_of(node.name.span), ender.method(node));
        let (method, wake) =
            (quote!(<__E as #api>::#method), ender.takes_wake(node).then(|| quote!(, __wake)));
        match (&node.state, &node.memory) {
            (None, None) => quote!(#method(__env #wake)),
            (Some(_), None) => quote!(#method(__env, __kept.state() #wake)),
            (None, Some(_)) => quote!(#method(__env, __kept.memory() #wake)),
            (Some(_), Some(_)) => {
                quote!(let (__state, __memory) = __kept.both(); #method(__env, __state, __memory #wake))
            }
        }
    }

    fn call(&self, node: &Declaration, lends: bool) -> TokenStream {
        let mut steps = Steps { lends, ..Steps::default() };
        if node.error.is_some() {
            steps.take.extend(quote!(let mut __error = __bt::None;));
            steps.finish.extend(quote! {
                let __erred = __bt::Option::as_ref(&__error).map(|__error| __call.tell_of_error((&__bt::Show(__error)).__show())).is_some();
            });
        }
        // The engine has found the variables set before it lends their fields.
        if !lends && node.ports.iter().any(|port| port.direction == Direction::InOut) {
            let required = node
                .ports
                .iter()
                .enumerate()
                .filter(|(_, port)| port.direction != Direction::Out && !port.optional);
            let reads = required.map(|(position, port)| self.read(position, port));
            steps.take.extend(quote!(#(__call.inputs().#reads?;)*));
        }
        for (position, port) in node.written_ports().iter().enumerate() {
            let (name, value) =
                (ident(&port.name.text, Span::call_site()), self.port(node, position, port, &mut steps));
            steps.fields.push(quote!(#name: #value));
        }
        if let Some(position) = node.error_port() {
            let (write, ty) = (steps.write(), self.cx.ty(&node.ports[position].ty));
            steps.finish.extend(quote!(__call.#write::<#ty>(#position, __error);));
        }
        match node.children {
            None => self.lend_kept(node, &mut steps),
            Some(_) => self.move_kept(node, &mut steps),
        }
        if node.sleeps {
            steps.take.extend(quote!(let __wake = __call.wake();));
            steps.fields.push(quote!(wake: __bt::LendWake::lend(&__wake)));
        }
        steps.fields.extend(has_marker(node).then(|| quote!(__lifetime: ::core::marker::PhantomData)));
        let Steps { take, taken, put_back, lend, read, fields, finish, .. } = steps;
        let (api, method) = (self.cx.trait_of(node.name.span), ident(&node.method_name(), Span::call_site()));
        let ports = self.cx.ports_of(node);
        let ports = ports.map(|ports| quote!(, #ports { #(#fields),* }));
        let call = |children| {
            let call = quote!(<__E as #api>::#method(__env #ports #children));
            match node.error {
                Some(_) => quote!(__bt::attempted(#call, &mut __error)),
                None => quote!(<__bt::Status as ::core::convert::From<_>>::from(#call)),
            }
        };
        let (before, call) = match node.children {
            None => {
                let call = call(quote!());
                (take, quote!(#lend #read #call))
            }
            Some(_) => {
                let call = call(quote!(, &mut __children));
                let call = quote! {
                    let mut __children = __call.children::<__E>();
                    if __children.step_stopping(__env) { #call } else { __bt::Status::Running }
                };
                (quote!(#read #take), call)
            }
        };
        let can_run = node.returns == Returns::Status || node.children.is_some();
        let outcome = if can_run { quote!(status(__status)) } else { quote!(answer(__status.is_success())) };
        let outcome = match node.error {
            Some(_) => {
                quote!(if __erred && !__status.is_running() { __dy::Outcome::Erred } else { __dy::Outcome::#outcome })
            }
            None => quote!(__dy::Outcome::#outcome),
        };
        if taken.is_empty() && node.children.is_none() && (node.state.is_none() || !can_run) {
            return quote!(#before let __status = { #call }; #finish __bt::Some(#outcome));
        }
        let settle = node.children.map(|_| quote!(let __status = __call.settle_children(__status, __env);));
        quote! {
            #before
            let mut __deferred = __bt::Deferred::new((&mut __call, &mut *__env, (#(#taken,)*)), |(__call, __env, (#(#taken,)*))| {
                #put_back
                __call.rescue(__env);
            });
            let __status = {
                let (__call, __env, (#(#taken,)*)) = __deferred.parts();
                let (__call, __env) = (&mut **__call, &mut **__env);
                #call
            };
            let (_, _, (#(#taken,)*)) = __deferred.cancel();
            #finish
            #settle
            __bt::Some(#outcome)
        }
    }

    /// The call on `Inputs` that gives an `Option` of a port's value.
    fn read(&self, position: usize, port: &Port) -> TokenStream {
        let ty = self.cx.ty(&port.ty);
        if port.ty == Type::DynDebug { quote!(shown(#position)) } else { quote!(get::<#ty>(#position)) }
    }

    /// Adds the steps of a port, and gives the value of its field.
    fn port(&self, node: &Declaration, position: usize, port: &Port, steps: &mut Steps) -> TokenStream {
        let (local, ty): (Ident, _) = (format_ident!("__port{position}"), self.cx.ty(&port.ty));
        let (required, values) = ((!port.optional).then(|| quote!(?)), &self.values);
        match port.direction {
            Direction::Out => {
                steps.take.extend(quote!(let mut #local = __bt::Output::new();));
                let write = steps.write();
                steps.finish.extend(quote!(__call.#write::<#ty>(#position, #local.into_inner());));
                return quote!(&mut #local);
            }
            Direction::InOut if steps.lends => {
                steps.take.extend(quote!(let #local = __call.take_lent::<#ty>(#position, <__dy::Able<#values, #ty>>::owned);));
                steps.taken.push(local.clone());
                steps.put_back.extend(quote!(__call.return_lent::<#ty>(#position, #local, true);));
                steps.finish.extend(quote!(__call.return_lent::<#ty>(#position, #local, false);));
                return quote!(__dy::Taken::get_mut(#local)#required);
            }
            Direction::InOut => {
                steps.take.extend(quote!(let #local = __call.take::<#ty>(#position);));
                steps.taken.push(local.clone());
                steps.put_back.extend(quote!(__call.put_back::<#ty>(#position, #local);));
                steps.finish.extend(quote!(__call.write::<#ty>(#position, #local);));
                return quote!(::core::option::Option::as_mut(#local)#required);
            }
            Direction::In
                if node.children.is_some() && matches!(port.ty, Type::Opaque { .. } | Type::Array(..)) =>
            {
                steps.read.extend(quote! {
                    let #local = __call.cloned_as::<#ty>(#position, <__dy::Able<#values, #ty>>::owned);
                    let #local = #local.as_ref();
                });
            }
            Direction::In
                if steps.lends
                    && node.children.is_none()
                    && port.ty != Type::DynDebug
                    && !port.ty.is_scalar() =>
            {
                steps.read.extend(quote!(let #local = __inputs.lent::<#ty>(#position);));
            }
            Direction::In if node.children.is_some() => {
                let read = if port.ty == Type::DynDebug { quote!(shown()) } else { quote!(get::<#ty>()) };
                steps.read.extend(quote!(let #local = __call.cloned(#position); let #local = #local.#read;));
            }
            Direction::In => {
                let read = self.read(position, port);
                steps.read.extend(quote!(let #local = __inputs.#read;));
            }
        }
        let view = match &port.ty {
            Type::DynDebug => quote!(.as_ref().map(__dy::Shown::as_debug)),
            Type::String => quote!(.map(|__text| &**__text)),
            Type::Bool
            | Type::Int(_)
            | Type::F32
            | Type::F64
            | Type::Char
            | Type::Duration
            | Type::Enum(_) => quote!(.copied()),
            Type::Array(..) | Type::Opaque { .. } | Type::Unknown => quote!(),
        };
        steps.read.extend(quote!(let #local = #local #view #required;));
        quote!(#local)
    }

    /// The state of a node that can run, which has a slot. That of another lasts only for the call.
    fn lasting_state(&self, node: &Declaration, steps: &mut Steps) -> Option<TokenStream> {
        let state = self.cx.ty(node.state.as_ref()?);
        if node.returns == Returns::Status {
            return Some(state);
        }
        steps.fields.push(quote!(state: &mut <#state as ::core::default::Default>::default()));
        None
    }

    fn lend_kept(&self, node: &Declaration, steps: &mut Steps) {
        let (state, memory) =
            (self.lasting_state(node, steps), node.memory.as_ref().map(|ty| self.cx.ty(ty)));
        steps.lend = match (&state, &memory) {
            (None, None) => quote!(let __inputs = __call.inputs();),
            (Some(state), None) => quote!(let (__inputs, __state) = __call.with_state::<#state>();),
            (None, Some(memory)) => quote!(let (__inputs, __memory) = __call.with_memory::<#memory>();),
            (Some(state), Some(memory)) => {
                quote!(let (__inputs, __state, __memory) = __call.with_both::<#state, #memory>();)
            }
        };
        steps.fields.extend(state.as_ref().map(|_| quote!(state: __state.get())));
        steps.fields.extend(memory.map(|_| quote!(memory: __memory.get())));
        steps.finish.extend(state.map(|state| quote!(__call.settle::<#state>(__status);)));
    }

    /// A control node's children use the slots during its call, so what it keeps is moved out of them.
    fn move_kept(&self, node: &Declaration, steps: &mut Steps) {
        let (state, memory) =
            (self.lasting_state(node, steps), node.memory.as_ref().map(|ty| self.cx.ty(ty)));
        for (name, ty) in [("state", state), ("memory", memory)] {
            let Some(ty) = ty else { continue };
            let [field, local, take, give] =
                ["", "__", "take_", "return_"].map(|prefix| format_ident!("{prefix}{name}"));
            steps.take.extend(quote!(let #local = __call.#take::<#ty>();));
            steps.fields.push(quote!(#field: #local));
            steps.put_back.extend(quote!(__call.#give(#local);));
            steps.finish.extend(quote!(__call.#give(#local);));
            steps.taken.push(local);
        }
    }
}
