//! What a build without the feature `verify` says of rules.

use crate::model::Model;
use bracetree_syntax::diagnostic::Diagnostic;

/// A warning on each rule.
pub fn warnings(model: &Model) -> Vec<Diagnostic> {
    let warning = |name: &bracetree_syntax::ast::Name| {
        Diagnostic::warning(name.span, format!("the rule `{}` is not being proved", name.text))
            .help("turn on the feature `verify` of `bracetree`, or prove it with `bt verify`")
    };
    model.rules.iter().map(|rule| warning(&rule.name)).collect()
}
