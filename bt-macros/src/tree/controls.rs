//! The call of a built-in node whose children are regions.

use super::activity::Call;
use super::fault::Fault;
use super::ops::RegionCode;
use bracetree_compiler::ir::{Activity, Control, Expr, SKIP_HELPERS};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

impl RegionCode<'_> {
    pub fn control(
        self,
        activity: &Activity<'_>,
        control: &Control<'_>,
        starts: bool,
        fault: &Fault,
    ) -> Call {
        let (unit, count) = (self.unit, activity.children.len());
        let counted = |rule: TokenStream, value: &Expr<'_>, helpers: usize| {
            let (value, count) = (unit.count(value, fault), (count - helpers) as u32);
            fault.checked(&quote!(__bt::rules::#rule(#value, #count)))
        };
        let threshold = |value| counted(quote!(threshold), value, 0);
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
            Control::ParallelWithSkips(successes, failures) => {
                let successes = counted(quote!(signed_threshold), successes, SKIP_HELPERS);
                (
                    quote!(parallel_with_skips),
                    vec![successes, counted(quote!(threshold), failures, SKIP_HELPERS)],
                )
            }
            Control::ParallelAllWithSkips(failures) => {
                (quote!(parallel_all_with_skips), vec![counted(quote!(threshold), failures, SKIP_HELPERS)])
            }
            Control::Pipeline => (quote!(pipeline), Vec::new()),
            Control::Nonblocking => (quote!(nonblocking), Vec::new()),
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
            Control::Finally => (quote!(finally), Vec::new()),
            Control::Reactive { is_sequence } => (quote!(reactive), vec![quote!(__bt::status(#is_sequence))]),
            Control::WhileDoElse => (quote!(while_do_else), Vec::new()),
            Control::Utility { margin, falls_through, scores }
                if falls_through.is_some() || activity.ending.is_some() =>
            {
                let falls_through =
                    falls_through.as_ref().map_or(quote!(false), |flag| unit.view(flag, fault));
                (read, prepare) = (ratings(scores), quote!(let __input2 = #rate;));
                (quote!(scored_utility), vec![unit.rating(margin, fault), falls_through, quote!(())])
            }
            Control::Utility { margin, scores, .. } => {
                (read, prepare) = (
                    ratings(scores),
                    quote!(let __input0 = __bt::controls::choose(__held_progress, #count, __input0, #rate);),
                );
                (quote!(utility), vec![unit.rating(margin, fault)])
            }
        };
        let (locals, children): (Vec<_>, _) =
            ((0..values.len()).map(input_local).collect(), self.children(activity));
        let run = quote!(#prepare let __status = __bt::controls::#function(__held_progress, #(#locals,)* #children, __env););
        Call {
            inputs: quote!(#(let #locals = #values;)* #read),
            run: if activity.waits_for_children() { self.concluded(activity, &run) } else { run },
        }
    }
}

pub fn input_local(position: usize) -> Ident {
    format_ident!("__input{position}")
}
