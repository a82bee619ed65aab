//! A diagram as a Mermaid flowchart.

use super::diagram::{Diagram, Paint, Shape};
use std::collections::BTreeMap;

/// Mermaid reads HTML, Markdown, icons and formulas inside quotes, so most signs become entity codes.
fn escape(text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let is_letter = |index: usize| chars.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &c) in chars.iter().enumerate() {
        let plain = match c {
            '_' | '.' => index > 0 && is_letter(index - 1) && is_letter(index + 1),
            ' ' | '-' | '=' | '+' => index > 0,
            ',' | '?' | '!' | '“' | '”' => true,
            _ => c.is_alphanumeric(),
        };
        if plain {
            escaped.push(c);
        } else {
            escaped += &format!("#{};", u32::from(c));
        }
    }
    // Formulas, icons and `\n` are found even after decoding, unless an invisible joiner splits their marks.
    let split = |text: String, (start, rest): (&str, &str)| {
        text.replace(&format!("{start}{rest}"), &format!("{start}#8288;{rest}"))
    };
    let escaped = [("#36;", ""), ("#58;", "fa-"), ("#92;", "n")].into_iter().fold(escaped, split);
    // Its lexer takes any line with `direction TB` in it for that statement.
    escaped.replace("direction ", "direction#32;")
}

/// The diagram as a flowchart.
pub fn draw(diagram: &Diagram) -> String {
    let mut chart = format!("flowchart {}\n", if diagram.horizontal { "LR" } else { "TD" });
    let mut classes = BTreeMap::new();
    for figure in &diagram.figures {
        let label = figure.lines().iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br/>");
        let (open, close) = match figure.caption.shape {
            Shape::Control => ("[", "]"),
            Shape::Decorator => ("{{", "}}"),
            Shape::Action => ("(", ")"),
            Shape::Condition => ("([", "])"),
            Shape::Subtree => ("[[", "]]"),
        };
        chart += &format!("    n{}{open}\"{label}\"{close}\n", figure.id);
        classes.entry(figure.class()).or_insert((figure, Vec::new())).1.push(format!("n{}", figure.id));
        let Some(parent) = figure.parent else { continue };
        let link = if figure.is_unvisited() { "-.->" } else { "-->" };
        let role = figure.role.as_ref().map(|role| format!("|\"{}\"|", escape(role))).unwrap_or_default();
        chart += &format!("    n{} {link}{role} n{}\n", diagram.figures[parent].id, figure.id);
    }
    if !diagram.notes.is_empty() {
        let lines: Vec<_> = diagram.notes.iter().map(|note| escape(note)).collect();
        chart += &format!("    notes>\"{}\"]\n", lines.join("<br/>"));
    }
    for (class, (example, members)) in classes {
        let Paint { fill, stroke } = example.paint();
        let dashes = if example.is_unvisited() { ",stroke-dasharray:4 3" } else { "" };
        chart += &format!("    classDef {class} fill:{fill},stroke:{stroke},color:#1c222b{dashes}\n");
        chart += &format!("    class {} {class}\n", members.join(","));
    }
    chart
}
