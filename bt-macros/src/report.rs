//! Diagnostics as compile errors, and as the deprecation notices that stand in for warnings.

use crate::context::{CALL, Context, respan};
use bracetree_syntax::diagnostic::Diagnostic;
use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

pub fn expand(cx: &Context<'_>) -> TokenStream {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        cx.checked.diagnostics.iter().partition(|found| found.is_error());
    let mut errors = errors.into_iter().map(|found| error(cx, found));
    let warnings = warnings.into_iter().map(|found| warning(cx, found));
    // rustc says nothing more about a type that is an error, so the first one stands for every unknown type.
    let (first, unknown, visibility) = (errors.next().into_iter(), cx.hidden("Unknown"), &cx.visibility);
    quote! {
        #(#visibility type #unknown = [(); #first];)*
        #(#errors)*
        #(#warnings)*
    }
}

fn error(cx: &Context<'_>, found: &Diagnostic) -> TokenStream {
    // The error covers everything from the first of these tokens to the last.
    let ([first, last], message) = (cx.ends(found.span), message(cx, found));
    let (name, argument) =
        (respan(quote!(::core::compile_error!), first), respan(quote!({ #message }), last));
    quote!(#name #argument)
}

fn warning(cx: &Context<'_>, found: &Diagnostic) -> TokenStream {
    let (lint, message) = (found.lint.unwrap_or("warning"), message(cx, found));
    let (defined, used) = (Ident::new(lint, Span::call_site()), Ident::new(lint, cx.ends(found.span)[0]));
    quote! {
        const _: () = {
            #[deprecated(note = #message)]
            const #defined: () = ();
            #used
        };
    }
}

fn message(cx: &Context<'_>, found: &Diagnostic) -> String {
    if found.span.file != CALL {
        let mut in_files = found.clone();
        in_files.related.retain(|(place, _)| place.file != CALL);
        let rendered = in_files.render(&cx.checked.sources, false);
        let without_level = rendered.split_once(": ").map_or(rendered.as_str(), |(_, rest)| rest);
        let notes = found.related.iter().filter(|(place, _)| place.file == CALL);
        return notes.fold(without_level.to_owned(), |text, (place, label)| {
            format!("{text}\nnote: {label}: line {} of the macro's file", cx.locate(*place).1.line)
        });
    }
    let mut lines = vec![found.message.clone()];
    lines.extend(found.related.iter().map(|(place, label)| match cx.locate(*place) {
        (_, at) if place.file == CALL => format!("note: {label}: line {}, column {}", at.line, at.column),
        (file, at) => format!("note: {label}: {file}:{}:{}", at.line, at.column),
    }));
    lines.extend(found.help.iter().map(|help| format!("help: {help}")));
    lines.extend(found.lint_note().map(|note| format!("note: {note}")));
    lines.join("\n")
}
