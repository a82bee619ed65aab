//! A diagram as SVG that needs no script, style sheet or font file. Text is monospaced, so its width
//! is known without the font.

use super::diagram::{Diagram, Figure, Paint, Shape, State};
use super::layout::{self, GAP_DOWN, Item, Place};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const FONTS: &str = "'DejaVu Sans Mono', Menlo, Consolas, 'Liberation Mono', monospace";
/// A character's width as a share of the font's size, in the widest of those fonts.
const ADVANCE: f64 = 0.603;
const WRAP_COLUMNS: usize = 56;
const MARGIN: f64 = 24.0;
const HEADING: f64 = 32.0;
const NOTE_HEIGHT: f64 = 18.0;
const LEGEND_STEP: f64 = 108.0;
const INK: &str = "#1c222b";
const FAINT_INK: &str = "#5a6370";

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Role,
    Title,
    Detail,
}

impl Style {
    fn size(self) -> f64 {
        if self == Style::Title { 13.0 } else { 11.0 }
    }

    fn line_height(self) -> f64 {
        self.size() + 4.0
    }
}

/// A figure's wrapped lines, and the box around them.
struct Card {
    lines: Vec<(Style, String)>,
    x: f64,
    y: f64,
    width: f64,
    height: f64,
}

const PADDING: f64 = 8.0;

impl Card {
    fn new(figure: &Figure) -> Self {
        let mut lines = Vec::new();
        let mut add = |style, text: &str| lines.extend(wrap(text).into_iter().map(|line| (style, line)));
        figure.role.iter().for_each(|role| add(Style::Role, role));
        add(Style::Title, &figure.caption.title);
        figure.details().iter().for_each(|detail| add(Style::Detail, detail));
        let widest = lines.iter().map(|(style, line)| text_width(line, style.size())).fold(28.0, f64::max);
        let height = lines.iter().map(|(style, _)| style.line_height()).sum::<f64>() + 2.0 * PADDING;
        Card { lines, x: 0.0, y: 0.0, width: widest.ceil() + 4.0 * PADDING, height }
    }
}

fn text_width(text: &str, size: f64) -> f64 {
    text.width() as f64 * size * ADVANCE
}

/// Breaks after spaces, and inside a word only if it is far too long.
fn wrap(text: &str) -> Vec<String> {
    let (mut lines, mut line, mut columns) = (Vec::new(), String::new(), 0);
    for word in text.split_inclusive(' ') {
        for (index, c) in word.char_indices() {
            let full = index == 0 && columns + word.trim_end().width() > WRAP_COLUMNS;
            if columns > 0 && (full || columns >= 2 * WRAP_COLUMNS) {
                lines.push(std::mem::take(&mut line).trim_end().to_owned());
                columns = 0;
            }
            line.push(c);
            columns += c.width().unwrap_or(0);
        }
    }
    lines.push(line);
    lines
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// The diagram as an SVG file.
pub fn draw(diagram: &Diagram) -> String {
    let Diagram { figures, horizontal, .. } = diagram;
    // Turns (along, down) into (x, y), and back.
    let turn = |a: f64, b: f64| if *horizontal { (b, a) } else { (a, b) };
    let mut cards: Vec<_> = figures.iter().map(Card::new).collect();
    let item = |(figure, card): (&Figure, &Card)| {
        let (along, down) = turn(card.width, card.height);
        Item { parent: figure.parent, along, down }
    };
    let items: Vec<_> = figures.iter().zip(&cards).map(item).collect();
    let places = layout::tidy(&items);
    for ((card, place), item) in cards.iter_mut().zip(&places).zip(&items) {
        (card.x, card.y) = turn(place.middle - item.along / 2.0, place.top);
    }
    let shows_tick = figures.iter().any(|figure| figure.state.is_some());
    let (states, notes) = (diagram.states(), &diagram.notes);
    let (legend_width, legend_height) =
        if shows_tick { (states.len() as f64 * LEGEND_STEP, 40.0) } else { (0.0, 0.0) };
    let notes_height = notes.len() as f64 * NOTE_HEIGHT;
    let least_width = text_width(&diagram.title, 15.0).max(legend_width);
    let least_width = notes.iter().map(|note| text_width(note, 11.0)).fold(least_width, f64::max);
    let tree_width = cards.iter().map(|card| card.x + card.width).fold(0.0, f64::max);
    let tree_height = cards.iter().map(|card| card.y + card.height).fold(0.0, f64::max);
    let width = (tree_width.max(least_width) + 2.0 * MARGIN).ceil();
    let height = (HEADING + tree_height + legend_height + notes_height + 2.0 * MARGIN).ceil();
    let (title, left, top) = (escape(&diagram.title), (width - tree_width) / 2.0, MARGIN + HEADING);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{FONTS}" font-size="11" fill="{INK}">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="#ffffff"/>
<text x="{MARGIN}" y="{}" font-size="15" font-weight="bold">{title}</text>
<g transform="translate({left:.0} {top})" text-anchor="middle">
"##,
        MARGIN + 8.0
    );
    // Siblings share a stretch of line, so the edges that the tick took go on top.
    for unvisited in [true, false] {
        for (figure, place) in figures.iter().zip(&places).filter(|(f, _)| f.is_unvisited() == unvisited) {
            let Some(parent) = figure.parent else { continue };
            svg += &edge(figure, (places[parent], items[parent].down), *place, *horizontal);
        }
    }
    svg.extend(figures.iter().zip(&cards).map(|(figure, card)| node(figure, card)));
    svg += "</g>\n";
    if shows_tick {
        svg += &legend(states, height - MARGIN - notes_height - 4.0);
    }
    for (index, note) in notes.iter().enumerate() {
        let y = height - MARGIN - notes_height + (index + 1) as f64 * NOTE_HEIGHT + 4.0;
        svg += &format!("<text x=\"{MARGIN}\" y=\"{y}\">{}</text>\n", escape(note));
    }
    svg + "</svg>\n"
}

fn edge(child: &Figure, (from, from_size): (Place, f64), to: Place, horizontal: bool) -> String {
    let (start, bend) = (from.top + from_size, to.top - GAP_DOWN / 2.0);
    let path = if horizontal {
        format!("M{start:.1} {:.1}H{bend:.1}V{:.1}H{:.1}", from.middle, to.middle, to.top)
    } else {
        format!("M{:.1} {start:.1}V{bend:.1}H{:.1}V{:.1}", from.middle, to.middle, to.top)
    };
    let (colour, width) = match child.state {
        None => ("#7b8492", 1.25),
        Some(State::Unvisited) => ("#c3c8d0", 1.0),
        Some(_) => ("#39414d", 2.0),
    };
    format!("<path d=\"{path}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"{width}\"/>\n")
}

fn node(figure: &Figure, card: &Card) -> String {
    let mut svg = format!(
        "<g id=\"n{}\" class=\"{}\" transform=\"translate({:.1} {:.1})\"><title>{}</title>\n",
        figure.id,
        figure.class(),
        card.x,
        card.y,
        escape(&figure.lines().join("\n")),
    );
    svg += &outline(figure, card);
    let mut y = PADDING;
    for (style, line) in &card.lines {
        y += style.line_height();
        let look = match style {
            Style::Role => " font-style=\"italic\"",
            Style::Title => " font-size=\"13\" font-weight=\"bold\"",
            Style::Detail => "",
        };
        let ink = if *style == Style::Title && !figure.is_unvisited() { INK } else { FAINT_INK };
        let (x, baseline, line) = (card.width / 2.0, y - 4.0, escape(line));
        svg += &format!("<text x=\"{x}\" y=\"{baseline}\" fill=\"{ink}\"{look}>{line}</text>\n");
    }
    if let Some(order) = figure.order {
        let width = (text_width(&order.to_string(), 11.0) + 8.0).ceil().max(18.0);
        svg += &format!(
            "<rect x=\"-5\" y=\"-8\" width=\"{width}\" height=\"18\" rx=\"4\"/>\
             <text x=\"{}\" y=\"5\" fill=\"#ffffff\" font-weight=\"bold\">{order}</text>\n",
            width / 2.0 - 5.0
        );
    }
    if let Some(state) = figure.state.filter(|_| !figure.is_unvisited()) {
        svg += &badge(state, card.width - 4.0, 1.0);
    }
    svg + "</g>\n"
}

fn outline(figure: &Figure, &Card { width, height, .. }: &Card) -> String {
    let Paint { fill, stroke } = figure.paint();
    let line = match figure.state {
        Some(State::Unvisited) => " stroke-dasharray=\"4 3\"",
        Some(State::Running | State::Stopping) => " stroke-width=\"3\"",
        _ => " stroke-width=\"1.5\"",
    };
    let paint = format!("fill=\"{fill}\" stroke=\"{stroke}\"{line}");
    let rectangle =
        |radius: f64| format!("<rect width=\"{width}\" height=\"{height}\" rx=\"{radius}\" {paint}/>\n");
    match figure.caption.shape {
        Shape::Control => rectangle(0.0),
        Shape::Action => rectangle(6.0),
        Shape::Condition => rectangle((height / 2.0).min(24.0)),
        Shape::Decorator => {
            let (right, half) = (width - 11.0, height / 2.0);
            format!("<path d=\"M11 0H{right}L{width} {half}L{right} {height}H11L0 {half}Z\" {paint}/>\n")
        }
        Shape::Subtree => {
            rectangle(0.0) + &format!("<path d=\"M6 0V{height}M{} 0V{height}\" {paint}/>\n", width - 6.0)
        }
    }
}

/// A sign for a state, drawn with lines because a font may lack it.
fn badge(state: State, x: f64, y: f64) -> String {
    let Paint { fill, stroke } = state.paint();
    let disc = |sign| {
        format!(
            "<circle r=\"9\" fill=\"{stroke}\"/><path d=\"{sign}\" fill=\"none\" stroke=\"#ffffff\" stroke-width=\"2\"/>"
        )
    };
    let shapes = match state {
        State::Succeeded => disc("M-4.5 0L-1.5 3.5L4.5 -3.5"),
        State::Failed => disc("M-4 -4L4 4M-4 4L4 -4"),
        State::Running => disc("M-2 -3L3 0L-2 3ZM-2 0H2"),
        State::Halted => disc("M-3 -3H3V3H-3ZM-1 -3V3M1 -3V3"),
        State::Stopping => disc("M-3 -4H3L-3 4H3Z"),
        State::Skipped => disc("M-4 -3L-1 0L-4 3M1 -3L4 0L1 3"),
        State::Unvisited => {
            format!("<circle r=\"8\" fill=\"{fill}\" stroke=\"{stroke}\" stroke-dasharray=\"4 3\"/>")
        }
    };
    format!("<g transform=\"translate({x} {y})\">{shapes}</g>\n")
}

fn legend(states: Vec<State>, y: f64) -> String {
    let entry = |(index, state): (usize, State)| {
        let x = MARGIN + 9.0 + index as f64 * LEGEND_STEP;
        format!("{}<text x=\"{}\" y=\"{}\">{}</text>\n", badge(state, x, y), x + 15.0, y + 4.0, state.word())
    };
    states.into_iter().enumerate().map(entry).collect()
}
