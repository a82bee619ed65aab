//! The fixed words of the language, each with what usually follows it.

use super::Offer;
use lsp_types::CompletionItemKind;

/// Snippets. The first word of each is its label.
pub type Words = &'static [&'static str];

pub const ITEMS: Words = &[
    "tree ${1:main} = ${2:Sequence} {\n\t$0\n}",
    "node ${1:Name}",
    "include \"$1\";",
    "enum ${1:Name} { $0 }",
    "const ${1:NAME}: ${2:Type};",
    "trait ${1:Name};",
    "pub",
];
pub const DIRECTIONS: Words = &["in ${1:name}: $0", "out ${1:name}: $0", "inout ${1:name}: $0"];
pub const MEMBERS: Words = &["state: $0", "memory: $0", "children: ${1:1}"];
pub const SUGAR: Words = &[
    "if ($1) {\n\t$0\n}",
    "while ($1) {\n\t$0\n}",
    "for ${1:item} in $2 {\n\t$0\n}",
    "match $1 {\n\t$0\n}",
    "var ${1:name} = $0",
];
pub const ELSE: Words = &["else {\n\t$0\n}"];
pub const INLINE_RUST: Words = &["do { $0 }"];
pub const BOOLS: Words = &["true", "false"];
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

pub fn offers(words: Words) -> Vec<Offer> {
    let offer = |snippet: &&str| {
        let label = snippet.split([' ', ':', '(']).next().filter(|word| !word.is_empty()).unwrap_or(snippet);
        let snippet = (label != *snippet).then(|| (*snippet).to_owned());
        Offer { snippet, ..Offer::new(label, CompletionItemKind::KEYWORD) }
    };
    words.iter().map(offer).collect()
}
