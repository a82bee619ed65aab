//! A node set as one string, which is how it gets to a macro call in another crate, and to the interpreter.
//!
//! A list is written as its strings, each after its length and a colon. A list may be a string of another.
//! Both ends are always of one release, so the form may change.

use std::sync::Arc;

/// The texts of a macro call, and what Rust can reach of it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Packed {
    /// Differs between any two calls in a build.
    pub identity: String,
    /// The visibility of its items.
    pub visibility: String,
    /// The keys of the items that it offers to other calls.
    pub exports: Vec<String>,
    /// The name and the text of the call, and then of each included file.
    pub files: Vec<(String, String)>,
    /// The file that has an include, the path as it is written there, and the file that it leads to.
    pub includes: Vec<(usize, String, usize)>,
    /// The path on each of its `use trait` lines, and that set.
    pub uses: Vec<(String, Arc<Packed>)>,
}

impl Packed {
    /// The one string.
    pub fn text(&self) -> String {
        let files = self.files.iter().map(|(name, text)| join([name, text]));
        let includes =
            self.includes.iter().map(|(from, path, to)| join([&from.to_string(), path, &to.to_string()]));
        let uses = self.uses.iter().map(|(path, set)| join([path, &set.text()]));
        join([
            &self.identity,
            &self.visibility,
            &join(&self.exports),
            &join(files),
            &join(includes),
            &join(uses),
        ])
    }

    /// The reverse of [`Packed::text`].
    pub fn read(text: &str) -> Option<Packed> {
        let [identity, visibility, exports, files, includes, uses] = fields(text)?;
        let file = |entry| fields(entry).map(|[name, text]| (name.to_owned(), text.to_owned()));
        let include = |entry| {
            let [from, path, to] = fields(entry)?;
            Some((from.parse().ok()?, path.to_owned(), to.parse().ok()?))
        };
        let used = |entry| {
            let [path, set] = fields(entry)?;
            Some((path.to_owned(), Arc::new(Packed::read(set)?)))
        };
        Some(Packed {
            identity: identity.to_owned(),
            visibility: visibility.to_owned(),
            exports: split(exports)?.into_iter().map(str::to_owned).collect(),
            files: split(files)?.into_iter().map(file).collect::<Option<_>>()?,
            includes: split(includes)?.into_iter().map(include).collect::<Option<_>>()?,
            uses: split(uses)?.into_iter().map(used).collect::<Option<_>>()?,
        })
    }
}

fn join(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    parts.into_iter().map(|part| format!("{}:{}", part.as_ref().len(), part.as_ref())).collect()
}

fn split(mut text: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    while !text.is_empty() {
        let (length, rest) = text.split_once(':')?;
        let (part, rest) = rest.split_at_checked(length.parse().ok()?)?;
        parts.push(part);
        text = rest;
    }
    Some(parts)
}

fn fields<const N: usize>(text: &str) -> Option<[&str; N]> {
    split(text)?.try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_comes_back_whole_and_a_part_of_one_does_not() {
        let inner = Packed { files: vec![("lib.rs".into(), "node 歩く 3:".into())], ..Packed::default() };
        let set = Packed {
            identity: "a".into(),
            exports: vec![String::new(), "trait".into()],
            includes: vec![(0, "./x.btc".into(), 1)],
            uses: vec![("ai::Walk".into(), Arc::new(inner.clone()))],
            ..inner
        };
        let text = set.text();
        assert_eq!(Packed::read(&text), Some(set));
        assert!(text.char_indices().all(|(end, _)| Packed::read(&text[..end]).is_none()));
    }
}
