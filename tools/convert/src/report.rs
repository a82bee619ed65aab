//! Gathering a conversion's errors and warnings.

use bracetree_syntax::diagnostic::{Diagnostic, nearest};
use bracetree_syntax::limits;
use bracetree_syntax::source::{FileId, Sources, Span};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The result of a conversion.
#[derive(Clone, Debug)]
pub struct Converted {
    /// The new text, unless there is an error.
    pub text: Option<String>,
    /// The texts that the diagnostics point into.
    pub sources: Sources,
    /// The errors, or else a warning for each place where the result is not exact.
    pub diagnostics: Vec<Diagnostic>,
    /// The name that the source gave the tree that is now `main`.
    pub(crate) main_name: Option<String>,
}

impl Converted {
    /// Every diagnostic as text.
    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources, colour) + "\n\n").collect()
    }
}

/// The diagnostics so far. A message that comes up again is shown once, with its other lines.
#[derive(Default)]
pub struct Report {
    entries: Vec<(Diagnostic, BTreeSet<Span>)>,
    by_message: HashMap<String, usize>,
    /// The start and end of each text whose warnings are of no interest.
    muted: BTreeMap<(FileId, u32), u32>,
    errors: usize,
    warnings: usize,
}

impl Report {
    pub fn mute(&mut self, span: Span) {
        self.muted.insert((span.file, span.start), span.end);
    }

    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        let Span { file, start, .. } = diagnostic.span;
        let muted = self.muted.range((file, 0)..=(file, start)).next_back();
        if !diagnostic.is_error() && muted.is_some_and(|(_, &end)| start < end) {
            return;
        }
        if let Some(&known) = self.by_message.get(&diagnostic.message) {
            self.entries[known].1.insert(diagnostic.span);
            return;
        }
        let count = if diagnostic.is_error() { &mut self.errors } else { &mut self.warnings };
        if *count > limits::DIAGNOSTICS {
            return;
        }
        *count += 1;
        if *count > limits::DIAGNOSTICS {
            diagnostic.message = format!("only the first {} such messages are shown", limits::DIAGNOSTICS);
            diagnostic.help = None;
        } else {
            self.by_message.insert(diagnostic.message.clone(), self.entries.len());
        }
        self.entries.push((diagnostic, BTreeSet::new()));
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::error(span, message));
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.push(Diagnostic::warning(span, message));
    }

    pub fn warn_with(&mut self, span: Span, message: impl Into<String>, help: impl Into<String>) {
        self.push(Diagnostic::warning(span, message).help(help));
    }

    /// The candidate most like `name`. The search is skipped once its result would not be shown.
    pub fn nearest<'a>(&self, name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
        let is_full = self.errors.max(self.warnings) > limits::DIAGNOSTICS;
        if is_full { None } else { nearest(name, candidates) }
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Keeps the text only if there is no error, and the warnings only if there is a text that they describe.
    pub fn finish(self, text: Option<String>, sources: Sources) -> Converted {
        let failed = self.has_errors();
        let mut diagnostics: Vec<_> = (self.entries.into_iter())
            .filter(|(diagnostic, _)| diagnostic.is_error() || !failed)
            .map(|(diagnostic, repeats)| with_repeats(diagnostic, &repeats, &sources))
            .collect();
        diagnostics.sort_by_key(|diagnostic| diagnostic.span);
        Converted { text: text.filter(|_| !failed), sources, diagnostics, main_name: None }
    }
}

fn with_repeats(mut diagnostic: Diagnostic, repeats: &BTreeSet<Span>, sources: &Sources) -> Diagnostic {
    let place = |span: Span| (span.file, sources.position(span).line);
    let mut lines: BTreeMap<FileId, BTreeSet<u32>> = BTreeMap::new();
    for (file, line) in repeats.iter().map(|&span| place(span)).filter(|&at| at != place(diagnostic.span)) {
        lines.entry(file).or_default().insert(line);
    }
    let others = lines.into_iter().map(|(file, lines)| {
        let lines: Vec<_> = lines.iter().map(u32::to_string).collect();
        let noun = if lines.len() == 1 { "line" } else { "lines" };
        format!("also at {noun} {} of {}", lines.join(", "), sources[file].name())
    });
    let help: Vec<_> = diagnostic.help.take().into_iter().chain(others).collect();
    diagnostic.help = (!help.is_empty()).then(|| help.join("\n"));
    diagnostic
}

/// A user's text in backticks, on one line and cut short if it is long.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    format!("`{shown}{}`", if text.chars().nth(LONGEST).is_some() { "…" } else { "" })
}
