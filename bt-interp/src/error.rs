//! What goes wrong in loading a program or using an agent.

use bracetree_runtime::Position;
use bracetree_syntax::diagnostic::{self, nearest};
use bracetree_syntax::source::Sources;
use std::fmt;
use std::sync::Arc;

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file could not be read, or a watched one is cut off.
    Unreadable,
    /// The text has mistakes, which are in [`Error::diagnostics`].
    Mistakes,
    /// The program has no tree of that name.
    UnknownTree,
    /// The tree has no variable of that name.
    UnknownVariable,
    /// The variable has another type.
    WrongType,
}

/// Why a program was refused, or a tree or a variable was not found.
///
/// It displays as `bt check` prints. So does its `Debug`, which is what `unwrap` and `main` show.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    /// Empty if the diagnostics say it.
    message: String,
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: String) -> Self {
        Error(Box::new(Details { kind, message, diagnostics: Vec::new() }))
    }

    pub(crate) fn mistakes(diagnostics: Vec<Diagnostic>) -> Self {
        Error(Box::new(Details { kind: ErrorKind::Mistakes, message: String::new(), diagnostics }))
    }

    /// A name that is none of `known`, with the nearest of them, or else the first few.
    pub(crate) fn unknown<'a>(
        kind: ErrorKind,
        message: String,
        name: &str,
        known: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        const MOST: usize = 12;
        let listed: Vec<_> = known.clone().take(MOST + 1).map(|name| format!("`{name}`")).collect();
        let help = match nearest(name, known) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if listed.is_empty() => "it has none".to_owned(),
            None if listed.len() > MOST => format!("it has {} and more", listed[..MOST].join(", ")),
            None => format!("it has {}", listed.join(", ")),
        };
        Error::new(kind, format!("{message}; {help}"))
    }

    /// The same error, which displays as its cause alone.
    pub(crate) fn caused_by(mut self, cause: String) -> Self {
        self.0.message = cause;
        self
    }

    /// What kind of error it is.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The errors and warnings in the text, in order of position. Empty unless the kind is `Mistakes`.
    #[must_use]
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.0.message.is_empty() {
            return f.write_str(&self.0.message);
        }
        for (index, diagnostic) in self.diagnostics().iter().enumerate() {
            write!(f, "{}{diagnostic}", if index == 0 { "" } else { "\n\n" })?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// One error or warning in a text. It displays with its position and an excerpt, as rustc's do.
#[derive(Clone)]
pub struct Diagnostic {
    found: diagnostic::Diagnostic,
    sources: Arc<Sources>,
}

impl Diagnostic {
    pub(crate) fn all(found: Vec<diagnostic::Diagnostic>, sources: &Arc<Sources>) -> Vec<Self> {
        found.into_iter().map(|found| Diagnostic { found, sources: sources.clone() }).collect()
    }

    /// Whether it is an error, and not a warning.
    #[must_use]
    pub fn is_error(&self) -> bool {
        self.found.is_error()
    }

    /// What is wrong.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.found.message
    }

    /// How to mend it.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.found.help.as_deref()
    }

    /// The name of the lint that raised it.
    #[must_use]
    pub fn lint(&self) -> Option<&str> {
        self.found.lint
    }

    /// Where it starts.
    #[must_use]
    pub fn position(&self) -> Position<'_> {
        let (span, sources) = (self.found.span, &self.sources);
        let at = sources.position(span);
        bracetree_runtime::engine::position(sources[span.file].name(), at.line, at.column)
    }

    /// The text at fault.
    #[must_use]
    pub fn excerpt(&self) -> &str {
        self.sources.text(self.found.span)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.found.render(&self.sources, false))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.position(), self.message())
    }
}
