//! The page has only line feeds, and the file keeps its own line endings.

use std::collections::{HashMap, VecDeque};

pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Ends each line of `new` as the same line of `old` ended, and any other as most of them do.
pub fn with_endings_of(old: &str, new: &str) -> String {
    let (returns, feeds) = (old.matches('\r').count(), old.matches('\n').count());
    let usual = match returns {
        0 => return new.to_owned(),
        _ if feeds == 0 => "\r",
        _ if 2 * returns >= feeds => "\r\n",
        _ => "\n",
    };
    let mut known = HashMap::<_, VecDeque<_>>::new();
    for line in old.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
        let (content, ending) = line.split_at(line.len() - if line.ends_with("\r\n") { 2 } else { 1 });
        known.entry(content).or_default().push_back(ending);
    }
    new.split_inclusive('\n')
        .flat_map(|line| match line.strip_suffix('\n') {
            Some(content) => {
                [content, known.get_mut(content).and_then(|endings| endings.pop_front()).unwrap_or(usual)]
            }
            None => [line, ""],
        })
        .collect()
}
