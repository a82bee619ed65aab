//! Errors and warnings, as values and as text.

use crate::limits;
use crate::source::{Source, Sources, Span};
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;

/// Whether a diagnostic stops a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The program is refused.
    Error,
    /// The program is accepted.
    Warning,
}

/// One mistake, in the user's terms.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops a build.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// The tokens at fault.
    pub span: Span,
    /// How to mend it.
    pub help: Option<String>,
    /// Text that mends it when put in place of `span`.
    pub replacement: Option<String>,
    /// Other places that explain it.
    pub related: Vec<(Span, String)>,
    /// The name of the lint that raised it.
    pub lint: Option<&'static str>,
}

impl Diagnostic {
    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Diagnostic {
            severity: Severity::Error,
            message: message.into(),
            span,
            help: None,
            replacement: None,
            related: Vec::new(),
            lint: None,
        }
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Diagnostic { severity: Severity::Warning, ..Diagnostic::error(span, message) }
    }

    /// Adds advice, unless there already is some.
    #[must_use]
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help.get_or_insert_with(|| help.into());
        self
    }

    /// Offers a name to write instead, if there is one.
    #[must_use]
    pub fn suggest(mut self, name: Option<impl Into<String>>) -> Self {
        let Some(name) = name.map(Into::into) else { return self };
        self.help = Some(format!("did you mean `{name}`?"));
        self.replacement = Some(name);
        self
    }

    /// Points at another place.
    #[must_use]
    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.related.push((span, label.into()));
        self
    }

    /// Whether it stops a build.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The message with its path, line, column and excerpt, laid out as rustc does.
    pub fn render(&self, sources: &Sources, colour: bool) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let related = self.related.iter().map(|(span, label)| (*span, Some(label.as_str())));
        let (near, far): (Vec<_>, Vec<_>) = related.partition(|(span, _)| is_near(sources, self.span, *span));
        let first = [(self.span, None)].into_iter().chain(near).collect();
        let mut groups = Vec::new();
        let mut group = Group::with_title(level.clone().primary_title(&self.message));
        for marks in [first].into_iter().chain(far.into_iter().map(|mark| vec![mark])) {
            let (origin, snippet) = excerpt(&sources[marks[0].0.file], &marks);
            if let Some(origin) = origin {
                // Within the same group the snippet would get an empty heading of its own.
                groups.push(group.element(origin));
                group = Group::with_level(level.clone());
            }
            group = group.element(snippet);
        }
        if let Some(help) = &self.help {
            // The renderer makes the other texts safe for a terminal, but not this one.
            group = group.element(
                Level::HELP.message(help.replace(|c: char| c.is_control() && c != '\n', "\u{FFFD}")),
            );
        }
        if let Some(note) = self.lint_note() {
            group = group.element(Level::NOTE.message(note));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        groups.push(group);
        renderer.render(&groups)
    }

    /// For a lint, how to turn it off.
    pub fn lint_note(&self) -> Option<String> {
        self.lint.map(|lint| format!("`#[allow({lint})]` on the tree or its include permits this"))
    }
}

/// Laying out a huge line or a long stretch of text for each of many mistakes would take minutes.
const LONGEST_LINE: usize = 2000;
const LONGEST_EXCERPT: u32 = 20_000;

fn first_line(source: &Source, span: Span) -> Range<usize> {
    source.line_range(source.position(span.start).line)
}

/// Whether two spans can share one excerpt.
fn is_near(sources: &Sources, first: Span, second: Span) -> bool {
    first.file == second.file
        && first.start.abs_diff(second.start) <= LONGEST_EXCERPT
        && [first, second].iter().all(|span| first_line(&sources[span.file], *span).len() <= LONGEST_LINE)
}

/// The lines on which the marks start. The mark without a label is the fault itself.
fn excerpt<'a>(
    source: &'a Source,
    marks: &[(Span, Option<&'a str>)],
) -> (Option<Origin<'a>>, Snippet<'a, Annotation<'a>>) {
    let lines = marks.iter().map(|(span, _)| first_line(source, *span));
    let mut shown = lines.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end)).unwrap_or_default();
    let mut origin = None;
    if let [(span, _)] = marks
        && shown.len() > LONGEST_LINE
    {
        let (start, position) = ((span.start as usize).min(shown.end), source.position(span.start));
        shown = start
            ..(start + 60..shown.end).find(|&at| source.text().is_char_boundary(at)).unwrap_or(shown.end);
        origin = Some(
            Origin::path(source.name()).line(position.line as usize).char_column(position.column as usize),
        );
    }
    let annotations = marks.iter().map(|&(span, label)| {
        let line_end = first_line(source, span).end.min(shown.end);
        let offset = |at: u32| (at as usize).clamp(shown.start, line_end) - shown.start;
        let kind = if label.is_none() { AnnotationKind::Primary } else { AnnotationKind::Context };
        kind.span(offset(span.start)..offset(span.end)).label(label)
    });
    let snippet = Snippet::source(&source.text()[shown.clone()])
        .line_start(source.position(shown.start as u32).line as usize)
        .path(origin.is_none().then(|| source.name()))
        .annotations(annotations);
    (origin, snippet)
}

/// Gathers diagnostics, without repeats and up to a limit.
#[derive(Debug, Default)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<(Span, String)>,
    errors: usize,
    warnings: usize,
    /// The work spent on looking for near names.
    searched: Cell<usize>,
}

impl Report {
    /// Adds a diagnostic, unless it is a repeat or past the limit.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if *count > limits::DIAGNOSTICS || !self.seen.insert((diagnostic.span, diagnostic.message.clone())) {
            return;
        }
        *count += 1;
        self.diagnostics.push(if *count > limits::DIAGNOSTICS {
            let message = format!("only the first {} such messages are shown", limits::DIAGNOSTICS);
            Diagnostic { severity: diagnostic.severity, ..Diagnostic::error(diagnostic.span, message) }
        } else {
            diagnostic
        });
    }

    /// Adds an error.
    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(span, message));
    }

    /// How many diagnostics it holds.
    pub fn count(&self) -> usize {
        self.diagnostics.len()
    }

    /// Takes back the echoes among the diagnostics after the first `known`. Returns whether there were any.
    pub fn retract(&mut self, known: usize, is_echo: impl Fn(Span) -> bool) -> bool {
        let before = self.count();
        for diagnostic in self.diagnostics.extract_if(known.., |diagnostic| is_echo(diagnostic.span)) {
            *if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings } -= 1;
            self.seen.remove(&(diagnostic.span, diagnostic.message));
        }
        self.count() < before
    }

    /// Points at `place` from the diagnostics after the first `known` that are about `fault`.
    pub fn explain(&mut self, known: usize, fault: Span, place: Span, label: impl Fn() -> String) {
        for diagnostic in self.diagnostics[known..].iter_mut().filter(|diagnostic| diagnostic.span == fault) {
            diagnostic.related.push((place, label()));
        }
    }

    /// Whether any is an error.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether it takes no more errors.
    pub fn is_full(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
    }

    /// The candidate most like `name`. All searches share one budget, so that many mistakes among
    /// many names do not take quadratic time.
    pub fn nearest<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
        const BUDGET: usize = 40_000_000;
        if self.is_full() || self.searched.get() > BUDGET {
            return None;
        }
        let charge =
            |candidate: &&str| self.searched.update(|spent| spent + 64 + name.len() * candidate.len());
        nearest(name, candidates.into_iter().inspect(charge)).map(str::to_owned)
    }

    /// The diagnostics, in order of place.
    pub fn finish(mut self) -> Vec<Diagnostic> {
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        self.diagnostics
    }
}

/// The candidate that `name` is most likely a misspelling of.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_NAME: usize = 128;
    const MOST_CANDIDATES: usize = 20_000;
    let length = name.chars().count();
    if length > LONGEST_NAME {
        return None;
    }
    let allowed = (length / 3).max(1);
    let lower = name.to_lowercase();
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != name && candidate.len() <= 4 * LONGEST_NAME)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, candidate)| {
            distance <= allowed && distance < length.min(candidate.chars().count())
        })
        .min()
        .map(|(_, candidate)| candidate)
}

/// A user's text, cut short if it would swamp a message.
pub fn brief(text: &str) -> Cow<'_, str> {
    text.char_indices().nth(60).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]).into())
}

/// Names in backticks, joined by commas, and cut short if there are many.
pub fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    listed_up_to(12, names)
}

/// Names in backticks, joined by commas, with `…` for those after the first `most`.
pub fn listed_up_to<'a>(most: usize, names: impl IntoIterator<Item = &'a str>) -> String {
    let mut quoted: Vec<_> = names.into_iter().take(most + 1).map(|name| format!("`{name}`")).collect();
    if let Some(last) = quoted.get_mut(most) {
        "…".clone_into(last);
    }
    quoted.join(", ")
}
