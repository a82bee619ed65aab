//! Names and paths.

use crate::source::Span;

/// A name, without any `r#`.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// The name.
    pub text: String,
    /// Its place.
    pub span: Span,
}

/// Names joined by `::`.
#[derive(Clone, Debug)]
pub struct Path {
    /// At least one name.
    pub segments: Segments,
    /// Its place, with any leading `::`.
    pub span: Span,
}

/// The names of a [`Path`], as a slice. Most paths have one, which takes no allocation.
#[derive(Clone, Debug)]
pub enum Segments {
    /// `a`
    One(Name),
    /// `a::b`
    Several(Box<[Name]>),
}

impl std::ops::Deref for Segments {
    type Target = [Name];

    fn deref(&self) -> &[Name] {
        match self {
            Segments::One(name) => std::slice::from_ref(name),
            Segments::Several(names) => names,
        }
    }
}

impl Path {
    /// The path as one string, such as `red::main`.
    pub fn text(&self) -> String {
        self.segments.iter().map(|name| name.text.as_str()).collect::<Vec<_>>().join("::")
    }

    /// The same as [`Path::text`], without a copy for a single name.
    pub fn key(&self) -> std::borrow::Cow<'_, str> {
        self.single().map_or_else(|| self.text().into(), |name| name.text.as_str().into())
    }

    /// The last name.
    pub fn last(&self) -> &Name {
        &self.segments[self.segments.len() - 1]
    }

    /// The name, if the path has only one.
    pub fn single(&self) -> Option<&Name> {
        if let [name] = &self.segments[..] { Some(name) } else { None }
    }
}
