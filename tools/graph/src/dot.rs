//! A diagram in Graphviz's DOT language.

use super::diagram::{Diagram, Paint, Shape, State};

/// Graphviz reads backslashes and HTML entities inside a quoted string.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// The diagram as a Graphviz file.
pub fn draw(diagram: &Diagram) -> String {
    let mut dot = format!(
        "digraph {{
    graph [label=\"{}\", labelloc=t, ordering=out, rankdir={}, fontname=\"monospace\"];
    node [fontname=\"monospace\", fontsize=11];
    edge [fontname=\"monospace\", fontsize=10, arrowhead=none];
",
        [&diagram.title]
            .into_iter()
            .chain(&diagram.notes)
            .map(|line| escape(line))
            .collect::<Vec<_>>()
            .join("\\n"),
        if diagram.horizontal { "LR" } else { "TB" },
    );
    for figure in &diagram.figures {
        let label = figure.lines().iter().map(|line| escape(line)).collect::<Vec<_>>().join("\\n");
        let (shape, corners) = match figure.caption.shape {
            Shape::Control => ("box", ""),
            Shape::Decorator => ("hexagon", ""),
            Shape::Action => ("box", ",rounded"),
            Shape::Condition => ("ellipse", ""),
            Shape::Subtree => ("box, peripheries=2", ""),
        };
        let line = match figure.state {
            Some(State::Unvisited) => ",dashed",
            Some(State::Running | State::Stopping) => ",bold",
            _ => "",
        };
        let (id, Paint { fill, stroke }) = (figure.id, figure.paint());
        dot += &format!(
            "    n{id} [label=\"{label}\", shape={shape}, style=\"filled{corners}{line}\", \
             fillcolor=\"{fill}\", color=\"{stroke}\"];\n"
        );
        let Some(parent) = figure.parent else { continue };
        let role = figure.role.as_ref().map(|role| format!("label=\" {}\"", escape(role)));
        let look: Vec<_> =
            role.into_iter().chain(figure.is_unvisited().then(|| "style=dashed".into())).collect();
        let look = if look.is_empty() { String::new() } else { format!(" [{}]", look.join(", ")) };
        dot += &format!("    n{} -> n{id}{look};\n", diagram.figures[parent].id);
    }
    dot + "}\n"
}
