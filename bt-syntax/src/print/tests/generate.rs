//! Random programs that use the whole grammar, with random spacing and comments.

use fastrand::Rng;

/// A grammar rule and its choices. In a choice, `$name` stands for a rule. The first never recurses.
const RULES: &[(&str, &[&str])] = &[
    ("items", &["$item", "$item $items", "$item ; $items"]),
    (
        "item",
        &[
            "tree $name = $node",
            "$attribute pub tree $name ( $ports ) = $node",
            "tree main = Sequence { $nodes }",
            "tree $name ( ) = Fallback { $nodes }",
            "node $name",
            "node $name { $members } -> bool",
            "node $name { } -> ( )",
            "include \"a b.btc\"",
            "$attribute include \"a.btc\" as $name",
            "enum $name { A , #[ doc = \"b\" ] B C , }",
            "const $name : $type",
            "const $name : $type = $value ;",
            "fn $name ( a : & $type , b : u8 ) -> $type ;",
            "use struct a :: V : PartialEq + Mul < f32 , Output = V > { x : $type , const Z : V ; fn f ( & self , o : V ) -> & str }",
            "use enum J { A , B ( $type , u8 ) , C { at : $type } , .. }",
            "fn $name ( ) -> $type { sleeps }",
            "fn $name ( ) -> u8 { sleeps , } ;",
            "use struct V",
            "node $name -> Result < bool , $type >",
            "tree $name ( children , $ports ) = $node",
            "pub ( crate ) trait Guard : a :: Api + Send ;",
            "trait Guard",
            "use trait :: a :: Guard",
        ],
    ),
    ("attribute", &["#[ dynamic ]", "#[ derive ( Clone , serde :: Serialize ) ]", "#[ allow ( a b , ) ]"]),
    ("members", &["$member", "$member , $members", "$member $members", "$member ,"]),
    (
        "member",
        &[
            "$port",
            "state : $type",
            "memory : $type",
            "children : 1 ..",
            "children : 1 ..= 3",
            "winds_down",
            "sleeps",
        ],
    ),
    ("ports", &["$port", "$port , $ports", "$port $ports"]),
    ("port", &["in $name", "out $name : $type", "inout $name ? : $type", "in $name : $type = $value"]),
    (
        "type",
        &[
            "i32",
            "a :: B < $type , $type >",
            "[ $type ; 3 ]",
            "( $type , )",
            "( $type , $type )",
            "dyn Debug",
            "Box < dyn Fn ( & 'a mut u8 ) -> u8 + Send >",
        ],
    ),
    ("nodes", &["$node", "$node $nodes", "$node $nodes", "$node ; $nodes", "$node , $nodes", "$node ;", ""]),
    (
        "node",
        &[
            "$name",
            "$name",
            "red :: main ( )",
            "$name ( $bindings )",
            "$name ( $bindings ) { $nodes }",
            "$name { $nodes }",
            "#[ name = \"go\" ] #[ weight = $value ] $name",
            "! $node",
            "( $node )",
            "$node && $node",
            "$node || $node",
            "if ( $node ) { $nodes }",
            "if $name { $nodes } else { $nodes }",
            "if $name < 3 { $nodes } else if ( $node ) { $nodes } else if { A B }",
            "if { $nodes }",
            "while ( $node ) { $nodes }",
            "for $name in $value { $nodes }",
            "match $value { $arms }",
            "select { $guarded }",
            "select { $nodes }",
            "var $name",
            "var $name : $type = $value",
            "$name = $value",
            "$name += $value",
            "$name . x . y <<= $value",
            "$name . f ( $value ) > $value",
            "V :: new ( 1 , $value ) . x",
            "if let $pattern = $name && $name { $nodes }",
            "$name >= $value",
            "- $name < $value",
            "( $name || ! $name ) == $value",
            "do { a ; ( b , \"}\" ) }",
            "do | env | { env . hp ( ) }",
            "do || { }",
        ],
    ),
    (
        "pattern",
        &[
            "Some ( a )",
            "1 ..= 5",
            "1 .. | 7",
            "J :: C { at : $pattern , b , .. }",
            "J :: B ( _ , $pattern )",
        ],
    ),
    (
        "arms",
        &[
            "_ => $node",
            "$pattern => $node , $arms",
            "1 | - 2 => $node , $arms",
            "A :: B => { $nodes } $arms",
            "\"a\" => { } ,",
            "",
        ],
    ),
    (
        "guarded",
        &[
            "_ => $node",
            "while $name => $node , $guarded",
            "if ( $node ) => { $nodes } $guarded",
            "while ! $name ( $bindings ) && $name < 3 => $node ,",
        ],
    ),
    ("bindings", &["$binding", "$binding , $bindings", "$binding $bindings", "$binding ,"]),
    ("binding", &["$name", "$name <- $value", "$name -> $name", "$name <-> $name"]),
    (
        "value",
        &[
            "1",
            "$name",
            "1.5",
            "500ms",
            "true",
            "\"a//b\"",
            "\"two\nlines\"",
            "Gear :: Forward",
            "- $value",
            "! $value",
            "( $value )",
            "[ ]",
            "[ $value , $value , ]",
            "$value - $value",
            "$value / $value",
            "$value && $value",
            "$value | $value >> $value",
            "$value as f32",
            "$name . x [ $value ]",
            "1. . min ( $value )",
            "V :: new ( $value , $value )",
            "( J :: B ( $value , ) )",
            "( J :: C { at : $value , b } )",
            "( $value <= $value )",
        ],
    ),
    (
        "name",
        &[
            "a",
            "Walk",
            "größe",
            "r#match",
            "tree",
            "node",
            "select",
            "a_name_that_is_long_enough_to_fill_lines",
        ],
    ),
];

const SPACES: [&str; 8] = [" ", " ", " ", " ", "  ", "\t", "\n", "\n\n\n"];
const COMMENTS: [&str; 7] =
    [" // a\n", "\n// b \n", "\n\n# c\n\n", " /* d */ ", "\n/* e\n e */\n", "\n/* f */ ", "\n/// g\n"];

/// Most of these parse; the rest join two neighbours in a way that the grammar refuses.
pub fn program(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let mut tokens = Vec::new();
    expand("items", 7, &mut rng, &mut tokens);
    let (spaces, comments_in_100) = (rng.usize(1..=SPACES.len()), [0, 3, 25][rng.usize(..3)]);
    let mut text = String::new();
    for token in tokens {
        if matches!(token, "," | ";") && text.trim_end().ends_with("/// g") {
            // Before a separator it documents nothing, and Rust refuses it.
            text.truncate(text.trim_end().len() - "/// g".len());
        }
        text += token;
        text += match rng.usize(..100) {
            chance if chance < comments_in_100 => COMMENTS[rng.usize(..COMMENTS.len())],
            chance if chance > 70 && token.ends_with(['(', '{', '[', ',', ')']) => "",
            _ => SPACES[rng.usize(..spaces)],
        };
    }
    if seed.is_multiple_of(5) { text.replace('\n', "\r\n") } else { text }
}

fn expand(rule: &str, depth: usize, rng: &mut Rng, tokens: &mut Vec<&'static str>) {
    let (_, choices) = RULES.iter().find(|(name, _)| *name == rule).expect("a known rule");
    let choice = choices[if depth == 0 { 0 } else { rng.usize(..choices.len()) }];
    for token in choice.split(' ') {
        match token.strip_prefix('$') {
            None if token.is_empty() => {}
            Some(inner) => expand(inner, depth.saturating_sub(1), rng, tokens),
            None => tokens.push(token),
        }
    }
}
