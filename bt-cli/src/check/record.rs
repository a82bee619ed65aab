//! Diagnostics as `bt check` prints them.

use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::{Sources, Span};
use serde::Serialize;
use std::path::Path;

/// A diagnostic as `--json` prints it.
#[derive(Serialize, Clone, Default, PartialEq, Eq, Hash)]
pub struct Record {
    severity: &'static str,
    message: String,
    #[serde(flatten)]
    place: Place,
    help: Option<String>,
    replacement: Option<String>,
    lint: Option<&'static str>,
    related: Vec<Related>,
    pub rendered: String,
}

#[derive(Serialize, Clone, PartialEq, Eq, Hash)]
struct Related {
    message: String,
    #[serde(flatten)]
    place: Place,
}

/// Has no line if the file could not be read.
#[derive(Serialize, Clone, Default, PartialEq, Eq, Hash)]
struct Place {
    file: String,
    line: Option<u32>,
    column: Option<u32>,
    end_line: Option<u32>,
    end_column: Option<u32>,
}

impl Place {
    fn new(sources: &Sources, span: Span) -> Self {
        let source = &sources[span.file];
        let (start, end) = (source.position(span.start), source.position(span.end));
        Place {
            file: source.name().to_owned(),
            line: Some(start.line),
            column: Some(start.column),
            end_line: Some(end.line),
            end_column: Some(end.column),
        }
    }
}

impl Record {
    pub fn new(sources: &Sources, diagnostic: &Diagnostic, colour: bool) -> Self {
        let related = |(span, message): &(Span, String)| Related {
            message: message.clone(),
            place: Place::new(sources, *span),
        };
        Record {
            severity: if diagnostic.is_error() { "error" } else { "warning" },
            message: diagnostic.message.clone(),
            place: Place::new(sources, diagnostic.span),
            help: diagnostic.help.clone(),
            replacement: diagnostic.replacement.clone(),
            lint: diagnostic.lint,
            related: diagnostic.related.iter().map(related).collect(),
            rendered: diagnostic.render(sources, colour),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == "error"
    }

    pub fn unreadable(path: &Path, message: String) -> Self {
        let place = Place { file: path.display().to_string(), ..Place::default() };
        let rendered = format!("error: {message}");
        Record { severity: "error", message, place, rendered, ..Record::default() }
    }
}
