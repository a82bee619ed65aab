//! The `Host`: a function for each declared node that fills its `Ports` from slots and calls its method.

use super::Dynamic;
use crate::api::has_marker;
use crate::context::ident;
use bracetree_compiler::model::{Declaration, Port};
use bracetree_syntax::ast::{Direction, Returns};
use bracetree_syntax::types::Type;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// The statements of one node's function, in the order that they run.
#[derive(Default)]
struct Steps {
    /// Take what will be written. An unset port ends the function, so none may follow these.
    take: TokenStream,
    /// Lend the inputs, the state and the memory.
    lend: TokenStream,
    read: TokenStream,
    /// Runs once every input has been read.
    make: TokenStream,
    fields: Vec<TokenStream>,
    /// Runs after the call, whose result is `__status`.
    finish: TokenStream,
}

impl Dynamic<'_> {
    pub fn host(&self) -> TokenStream {
        let (values, bounds) = (&self.values, self.bounds());
        // The mistakes are reported, and these functions would only echo them.
        let nodes = if self.cx.checked.has_errors() { &[] } else { &self.cx.model.declarations[..] };
        let (callees, names): (Vec<u32>, Vec<_>) =
            (0..nodes.len() as u32).map(|callee| (callee, format_ident!("__call{callee}"))).unzip();
        let functions = nodes.iter().zip(&names).map(|(node, name)| {
            let body = self.call(node);
            quote! {
                // Unoptimised, one frame would hold the locals of every node, at each level of nesting.
                #[cfg_attr(not(debug_assertions), inline(always))]
                fn #name<__E: #bounds, __P: __bt::Probe>(mut __call: __dy::Call<'_, '_, #values, __P>, __env: &mut __E)
                    -> ::core::option::Option<__dy::Outcome> { #body }
            }
        });
        let halts = nodes.iter().zip(&callees).filter(|(node, _)| node.returns == Returns::Status);
        let halts = halts.map(|(node, callee)| {
            let halt = self.halt(node);
            quote!(#callee => { #halt })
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
        quote! {
            #(#[allow(unused_mut)] #functions)*
            impl<__E: #bounds> __dy::Host<__E> for #values {
                #[inline(always)]
                fn call<__P: __bt::Probe>(__callee: __bt::Option<::core::primitive::u32>, __call: __dy::Call<'_, '_, Self, __P>, __env: &mut __E) -> __dy::Outcome {
                    let __outcome = match __callee {
                        #(__bt::Some(#callees) => #names(__call, __env),)*
                        _ => __bt::Some(__dy::Outcome::BuiltIn),
                    };
                    __outcome.unwrap_or(__dy::Outcome::Unset)
                }
                fn halt(__callee: ::core::primitive::u32, __kept: __dy::Kept<'_, Self>, __env: &mut __E) {
                    match __callee { #(#halts)* _ => {} }
                }
                #now
                #random
            }
        }
    }

    fn halt(&self, node: &Declaration) -> TokenStream {
        let (api, method) = (self.cx.api(), ident(&node.halt_method_name(), Span::call_site()));
        let method = quote!(<__E as #api>::#method);
        match (&node.state, &node.memory) {
            (None, None) => quote!(#method(__env)),
            (Some(_), None) => quote!(#method(__env, __kept.state())),
            (None, Some(_)) => quote!(#method(__env, __kept.memory())),
            (Some(_), Some(_)) => {
                quote!(let (__state, __memory) = __kept.both(); #method(__env, __state, __memory))
            }
        }
    }

    fn call(&self, node: &Declaration) -> TokenStream {
        let mut steps = Steps::default();
        if node.ports.iter().any(|port| port.direction == Direction::InOut) {
            let required = node
                .ports
                .iter()
                .enumerate()
                .filter(|(_, port)| port.direction != Direction::Out && !port.optional);
            let reads = required.map(|(position, port)| self.read(position, port));
            steps.take.extend(quote!(#(__call.inputs().#reads?;)*));
        }
        for (position, port) in node.ports.iter().enumerate() {
            let (name, value) =
                (ident(&port.name.text, Span::call_site()), self.port(node, position, port, &mut steps));
            steps.fields.push(quote!(#name: #value));
        }
        match node.children {
            None => self.lend_kept(node, &mut steps),
            Some(_) => self.move_kept(node, &mut steps),
        }
        steps.fields.extend(has_marker(node).then(|| quote!(__lifetime: ::core::marker::PhantomData)));
        let Steps { take, lend, read, make, fields, finish } = steps;
        let (api, method) = (self.cx.api(), ident(&node.method_name(), Span::call_site()));
        let ports = node.takes_ports().then(|| self.cx.beside_api(&node.ports_name()));
        let ports = ports.map(|ports| quote!(, #ports { #(#fields),* }));
        let children = node.children.map(|_| quote!(, &mut __call.children::<__E>()));
        let outcome = match node.returns {
            Returns::Status => quote!(status(__status)),
            Returns::Bool | Returns::Unit => quote!(answer(__status.is_success())),
        };
        quote! {
            #take #lend #read #make
            let __status: __bt::Status = ::core::convert::From::from(<__E as #api>::#method(__env #ports #children));
            #finish
            __bt::Some(__dy::Outcome::#outcome)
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
        let required = (!port.optional).then(|| quote!(?));
        match port.direction {
            Direction::Out => {
                steps.make.extend(quote!(let mut #local = __bt::Output::new();));
                steps.finish.extend(quote!(__call.write::<#ty>(#position, #local.into_inner());));
                return quote!(&mut #local);
            }
            Direction::InOut => {
                steps.take.extend(quote!(let mut #local = __call.take::<#ty>(#position);));
                steps.finish.extend(quote!(__call.write::<#ty>(#position, #local);));
                return quote!(::core::option::Option::as_mut(&mut #local)#required);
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
            ty if ty.is_scalar() => quote!(.copied()),
            _ => quote!(),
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
        steps.finish.extend(quote!(__call.settle_children(__status, __env);));
        if let Some(state) = self.lasting_state(node, steps) {
            steps.make.extend(quote!(let mut __state = __call.take_state::<#state>();));
            steps.fields.push(quote!(state: &mut __state));
            steps.finish.extend(quote!(__call.return_state(__state, __status);));
        }
        if let Some(memory) = node.memory.as_ref().map(|ty| self.cx.ty(ty)) {
            steps.make.extend(quote!(let mut __memory = __call.take_memory::<#memory>();));
            steps.fields.push(quote!(memory: &mut __memory));
            steps.finish.extend(quote!(__call.return_memory(__memory);));
        }
    }
}
