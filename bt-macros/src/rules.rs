//! Proving the rules of a program that has no errors.

use crate::context::Context;
use bracetree_syntax::diagnostic::Diagnostic;

#[cfg(feature = "verify")]
pub fn diagnostics(cx: &Context<'_>) -> Vec<Diagnostic> {
    let locate = |place| cx.locate(place);
    let verifier = bracetree_verify::Verifier::new(cx.model, &cx.checked.sources).locating(&locate);
    verifier.run().diagnostics().cloned().collect()
}

#[cfg(not(feature = "verify"))]
pub fn diagnostics(cx: &Context<'_>) -> Vec<Diagnostic> {
    bracetree_compiler::unproved::warnings(cx.model)
}
