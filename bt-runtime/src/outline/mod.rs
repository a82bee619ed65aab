//! What a game saves once, so that its snapshots outlast an edit of their tree.

pub(crate) mod passage;

use crate::edit::engine::{Malformed, Matching, Shape};
use crate::engine::outline::VERSION;
use crate::snapshot_error::{Error, ErrorKind};
use alloc::{boxed::Box, format, string::String, sync::Arc};
use core::{fmt, str::FromStr};
use once_cell::race::OnceBox;
use passage::Passages;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The nodes and values of one version of a tree, which [`migrate`](crate::snapshot::migrate) needs to read its snapshots.
///
/// [`Inspect::outline`](crate::Inspect::outline) gives it. It is saved as one string, which is also what it displays
/// as and is parsed from. It is cheap to clone, and remembers how it matches each tree that it was migrated to.
#[derive(Clone)]
pub struct Outline(Arc<Inner>);

struct Inner {
    text: Box<str>,
    shape: Result<Arc<Shape>, Error>,
    matchings: OnceBox<Known>,
}

/// A link in a list that only grows, and so needs no lock.
struct Known {
    checksum: Box<str>,
    passages: Result<Passages, Error>,
    next: OnceBox<Known>,
}

fn shape(text: &str) -> Result<Arc<Shape>, Error> {
    Shape::parse(text).map(Arc::new).map_err(|malformed| match malformed {
        Malformed::Later(version) => Error::new(
            ErrorKind::LaterVersion,
            format!(
                "the outline has format version {version}, and this release reads up to version {VERSION}"
            ),
        ),
        Malformed::Damaged(_) if text.is_empty() => Error::new(ErrorKind::Damaged, "the outline is empty"),
        Malformed::Damaged(fault) => {
            Error::new(ErrorKind::Damaged, format!("the outline is damaged: {fault}"))
        }
    })
}

impl Outline {
    pub(crate) fn of(text: &str) -> Outline {
        Outline::with(text, shape(text))
    }

    fn with(text: &str, shape: Result<Arc<Shape>, Error>) -> Outline {
        Outline(Arc::new(Inner { text: text.into(), shape, matchings: OnceBox::new() }))
    }

    /// The [fingerprint](crate::Description::fingerprint) of its tree, which that tree's snapshots hold.
    #[must_use]
    pub fn fingerprint(&self) -> u64 {
        self.0.shape.as_ref().map_or(0, |shape| shape.fingerprint)
    }

    /// How it matches the tree whose outline has this text.
    pub(crate) fn passages(&self, new: &str) -> Result<&Passages, Error> {
        let (old, mut link) = (self.0.shape.as_ref().map_err(Error::clone)?, &self.0.matchings);
        let checksum = new.rsplit('\t').next().unwrap_or_default();
        loop {
            let known = link.get_or_init(|| {
                let passages = shape(new).map(|new| Passages::new(Matching::new(old.clone(), new)));
                Box::new(Known { checksum: checksum.into(), passages, next: OnceBox::new() })
            });
            if *known.checksum == *checksum {
                return known.passages.as_ref().map_err(Error::clone);
            }
            link = &known.next;
        }
    }
}

impl FromStr for Outline {
    type Err = Error;

    /// A file may have been given a byte order mark or Windows line endings, which change nothing.
    fn from_str(text: &str) -> Result<Outline, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let plain =
            text.get(..32).is_some_and(|start| start.contains('\r')).then(|| text.replace("\r\n", "\n"));
        let text = plain.as_deref().unwrap_or(text);
        shape(text).map(|shape| Outline::with(text, Ok(shape)))
    }
}

impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl fmt::Debug for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.0.shape.as_ref().map_or("", |shape| &shape.name);
        write!(f, "Outline({name}, {:016x})", self.fingerprint())
    }
}

impl PartialEq for Outline {
    fn eq(&self, other: &Outline) -> bool {
        self.0.text.trim_end() == other.0.text.trim_end()
    }
}

impl Eq for Outline {}

impl Serialize for Outline {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.text)
    }
}

impl<'de> Deserialize<'de> for Outline {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Outline, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
