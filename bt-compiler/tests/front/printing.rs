//! What the model prints as source reads back as the same.

use crate::random::{DECLARATIONS, VARIABLES, leaf};
use crate::support::*;
use bracetree_compiler::fingerprint::fingerprint;
use bracetree_syntax::print;

#[test]
fn an_f32_is_printed_as_it_was_written() {
    let text = "node Go { in pace: f32, in path: [f32; 1] }  tree main = Go (pace <- 0.1, path <- [2.7])";
    assert_eq!(shape(text), "Go(pace <- 0.1, path <- [2.7])");
    assert_eq!(variables(&sequence("var x: f32 = 0.3"), "main"), "x: f32 = 0.3");
}

#[test]
fn printed_leaves_and_declarations_check_and_mean_the_same() {
    let parameters = VARIABLES.map(|(name, ty)| format!("in {name}: {ty}")).join(", ");
    let set = VARIABLES.map(|(_, ty)| format!("var a_{ty}: {ty}")).join(" ");
    let (mut rng, mut compared) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let written = alone(&format!(
            "{DECLARATIONS} tree main({parameters}) = Sequence {{ {set}; {} }}",
            leaf(&mut rng)
        ));
        // A literal count of milliseconds may be negative.
        if written.has_errors() {
            continue;
        }
        let (model, main) = (&written.model, &written.model.trees[0]);
        let declarations: String =
            model.declarations.iter().map(|node| model.declaration_text(node) + "\n").collect();
        let ports: Vec<_> = main.parameters.iter().map(|port| model.port_text(port)).collect();
        let (title, bindings) =
            (model.title(main, &main.nodes[1]), model.bindings_text(main, &main.nodes[1]));
        let node = if bindings.is_empty() {
            title
        } else {
            format!("{} ({})", print::name(&title), bindings.join(", "))
        };
        let items = DECLARATIONS.split("node").next().unwrap();
        let printed =
            format!("{items} {declarations} tree main({}) = Sequence {{ {set}; {node} }}", ports.join(", "));
        assert_eq!(fingerprint(&clean(alone(&printed)), 0), fingerprint(model, 0), "{printed}");
        compared += 1;
    }
    assert!(compared > 1400, "only {compared} were compared");
}
