//! One spelling for a piece of Rust however it was spaced, since types are compared by their text.

use crate::lexer::continues_word;

/// The symbols that get a space on each side when they follow an operand.
const OPERATORS: [&str; 13] = ["->", "<<", ">>", "&&", "||", "+", "-", "*", "/", "%", "&", "|", "^"];

/// Joins tokens, whose punctuation is one character each.
pub fn regular<'a>(tokens: impl Iterator<Item = &'a str>) -> String {
    let tokens: Vec<_> = tokens.collect();
    let is_wordlike = |token: &str| token.ends_with(|c| continues_word(c) || c == '"');
    let (mut text, mut previous, mut rest, mut open_angles) = (String::new(), "", &tokens[..], 0usize);
    while let Some(&token) = rest.first() {
        let follows_operand =
            is_wordlike(previous) && !matches!(previous, "const" | "mut") || matches!(previous, ")" | "]");
        let is_next = |symbol: &&str| rest.get(..symbol.len()).is_some_and(|next| next.concat() == *symbol);
        if let Some(operator) = OPERATORS.into_iter().find(is_next)
            && follows_operand
            && (operator != ">>" || open_angles == 0)
        {
            text += &format!(" {operator} ");
            (previous, rest) = (operator, &rest[operator.len()..]);
            continue;
        }
        let ends_part = matches!(previous, "," | ";") && !matches!(token, ")" | "]" | ">");
        let parts_words =
            is_wordlike(token) && (is_wordlike(previous) || matches!(previous, ")" | "]" | ">"));
        if ends_part || parts_words || previous == "{" || token == "}" {
            text.push(' ');
        }
        text += token;
        open_angles = (open_angles + usize::from(token == "<")).saturating_sub(usize::from(token == ">"));
        (previous, rest) = (token, &rest[1..]);
    }
    text
}
