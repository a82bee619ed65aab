//! Errors and warnings, as values and as text.

use crate::limits;
use crate::source::{Source, Sources, Span};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::collections::HashSet;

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
        let (snippet, range) = excerpt(&sources[self.span.file], self.span);
        let mut group = level
            .primary_title(&self.message)
            .element(snippet.annotation(AnnotationKind::Primary.span(range)));
        for (span, label) in &self.related {
            let (snippet, range) = excerpt(&sources[span.file], *span);
            group = group.element(snippet.annotation(AnnotationKind::Context.span(range).label(label)));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        if let Some(note) = self.lint_note() {
            group = group.element(Level::NOTE.message(note));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }

    /// For a lint, how to turn it off.
    pub fn lint_note(&self) -> Option<String> {
        self.lint.map(|lint| format!("`#[allow({lint})]` on the tree or its include permits this"))
    }
}

/// The first line of a span, and the span's place in it.
fn excerpt<'a, T: Clone>(source: &'a Source, span: Span) -> (Snippet<'a, T>, std::ops::Range<usize>) {
    const LONGEST_LINE: usize = 2000;
    let position = source.position(span.start);
    let mut line = source.line_range(position.line);
    let start = (span.start as usize).clamp(line.start, line.end);
    let mut path = source.name().to_owned();
    if line.len() > LONGEST_LINE {
        // Laying out a huge line for each of many mistakes would take minutes.
        let end = (start + 60..line.end).find(|&at| source.text().is_char_boundary(at));
        line = start..end.unwrap_or(line.end);
        path = format!("{path} (from column {})", position.column);
    }
    let end = (span.end as usize).clamp(start, line.end);
    let snippet = Snippet::source(&source.text()[line.clone()]).line_start(position.line as usize).path(path);
    (snippet, start - line.start..end - line.start)
}

/// Gathers diagnostics, without repeats and up to a limit.
#[derive(Debug, Default)]
pub(crate) struct Report {
    diagnostics: Vec<Diagnostic>,
    seen: HashSet<(Span, String)>,
    errors: usize,
    warnings: usize,
}

impl Report {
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

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(span, message));
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    pub fn is_full(&self) -> bool {
        self.errors > limits::DIAGNOSTICS
    }

    /// The candidate most like `name`. The search is skipped once its result would not be shown.
    pub fn nearest<'a>(&self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
        if self.is_full() || self.warnings > limits::DIAGNOSTICS {
            return None;
        }
        nearest(name, candidates).map(str::to_owned)
    }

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
    let allowed = length.div_ceil(3);
    let lower = name.to_lowercase();
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != name && candidate.len() <= 4 * LONGEST_NAME)
        .filter(|candidate| candidate.chars().count().abs_diff(length) <= allowed)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= allowed && distance < length)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Names in backticks, joined by commas, and cut short if there are many.
pub(crate) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    const MOST: usize = 12;
    let mut quoted: Vec<_> = names.into_iter().take(MOST + 1).map(|name| format!("`{name}`")).collect();
    if let Some(last) = quoted.get_mut(MOST) {
        "…".clone_into(last);
    }
    quoted.join(", ")
}
