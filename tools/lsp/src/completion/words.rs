//! The fixed words of the language, each with what usually follows it.

use super::Offer;
use bracetree_syntax::ast::Infix;
use bracetree_syntax::keyword::{Keyword, Role};
use lsp_types::CompletionItemKind;

/// Snippets. The first word of each is its label.
pub type Words = &'static [&'static str];

fn snippet(keyword: Keyword) -> &'static str {
    match keyword {
        Keyword::Tree => "tree ${1:main} = ${2:Sequence} {\n\t$0\n}",
        Keyword::Node => "node ${1:Name}",
        Keyword::Include => "include \"$1\";",
        Keyword::Enum => "enum ${1:Name} { $0 }",
        Keyword::Const => "const ${1:NAME}: ${2:Type};",
        Keyword::Fn => "fn ${1:name}($2) -> ${3:Type};",
        Keyword::Rule => "rule ${1:name} = $0;",
        Keyword::Assume => "assume never $0;",
        Keyword::Let => "let ${1:Some($2)} = $0",
        Keyword::Trait => "trait ${1:Name};",
        Keyword::Use => "use trait ${1:Name};",
        Keyword::In => "in ${1:name}: $0",
        Keyword::Out => "out ${1:name}: $0",
        Keyword::InOut => "inout ${1:name}: $0",
        Keyword::State => "state: $0",
        Keyword::Memory => "memory: $0",
        Keyword::Children => "children: ${1:1}",
        Keyword::If => "if ($1) {\n\t$0\n}",
        Keyword::Else => "else {\n\t$0\n}",
        Keyword::While => "while ($1) {\n\t$0\n}",
        Keyword::For => "for ${1:item} in $2 {\n\t$0\n}",
        Keyword::Match => "match $1 {\n\t$0\n}",
        Keyword::Select => "select {\n\twhile $1 => $2,\n\t_ => $0,\n}",
        Keyword::Var => "var ${1:name} = $0",
        Keyword::Do => "do { $0 }",
        Keyword::Pub
        | Keyword::WindsDown
        | Keyword::Sleeps
        | Keyword::Struct
        | Keyword::True
        | Keyword::False
        | Keyword::As
        | Keyword::Dyn => keyword.text(),
    }
}

pub fn keywords(wanted: impl Fn(Keyword) -> bool) -> Vec<Offer> {
    Keyword::ALL.iter().filter(|&&keyword| wanted(keyword)).map(|&keyword| offer(snippet(keyword))).collect()
}

pub fn with_roles(roles: &[Role]) -> Vec<Offer> {
    keywords(|keyword| roles.contains(&keyword.role()))
}

pub const ARMS: Words = &["while $1 => $0,", "if $1 => $0,", "_ => $0,"];
pub const CONDITIONS: Words = &[
    "running($0)",
    "active($0)",
    "start($0)",
    "success($0)",
    "failure($0)",
    "halt($0)",
    "end($0)",
    "stuck($0)",
    "write($0)",
];
pub const OPTION: Words = &["Some($1)", "None"];
pub const RETURNS: Words = &["bool", "()", "Status"];
pub const TYPES: Words = &[
    "bool", "i32", "u32", "f32", "f64", "String", "Duration", "i8", "i16", "i64", "i128", "isize", "u8",
    "u16", "u64", "u128", "usize",
];
pub const ITEM_ATTRIBUTES: Words = &["derive($0)", "allow($0)", "warn($0)", "deny($0)", "dynamic"];
pub const NODE_ATTRIBUTES: Words = &["name = \"$0\"", "weight = $0", "score = $0"];

/// What may stand in the parentheses of an attribute.
pub fn attribute_list(attribute: &str) -> Words {
    match attribute {
        "allow" | "warn" | "deny" => &bracetree_compiler::check::LINTS,
        "derive" => &["Clone", "Debug", "PartialEq", "Serialize", "Deserialize"],
        "dynamic" => &bracetree_compiler::check::DYNAMIC_OPTIONS,
        _ => &[],
    }
}

/// The traits that give a type an operator.
pub fn bounds() -> Vec<Offer> {
    Infix::all().filter_map(Infix::rust_trait).chain(["Neg", "Not"]).map(offer).collect()
}

pub fn offers(words: Words) -> Vec<Offer> {
    words.iter().copied().map(offer).collect()
}

fn offer(snippet: &str) -> Offer {
    let label = snippet.split([' ', ':', '(']).next().filter(|word| !word.is_empty()).unwrap_or(snippet);
    let snippet = (label != snippet).then(|| snippet.to_owned());
    Offer { snippet, ..Offer::new(label, CompletionItemKind::KEYWORD) }
}
