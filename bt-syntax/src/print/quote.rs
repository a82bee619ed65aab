//! Quoting, for programs that generate text.

use crate::keyword;

/// A path such as `red::main`, with each of its names as [`name`] writes it.
pub fn path(path: &str) -> String {
    path.split("::").map(name).collect::<Vec<_>>().join("::")
}

/// The string literal whose value is `value`.
pub fn string(value: &str) -> String {
    format!("{value:?}")
}

/// An identifier as it is written in any place: raw (`r#match`) if it could be read as a keyword.
pub fn name(identifier: &str) -> String {
    if keyword::may_start_item(identifier) { format!("r#{identifier}") } else { inner_name(identifier) }
}

/// An identifier as it is written where no item could start, such as inside an expression.
pub fn inner_name(identifier: &str) -> String {
    let reserved = keyword::is_reserved(identifier) || identifier == "_";
    format!("{}{identifier}", if reserved { "r#" } else { "" })
}

/// Any text as `//` comments, each ending in a line break.
pub fn comment(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    text.split(['\n', '\r']).map(|line| format!("// {line}").trim_end().to_owned() + "\n").collect()
}
