//! The words of the language. The parser, the printer and the editors all read this table.

/// Where a keyword stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It starts a node.
    Node,
    /// It is a literal.
    Value,
    /// It starts an item.
    Item,
    /// It may come before an item's own word.
    Visibility,
    /// It starts a port or a parameter.
    Direction,
    /// It starts a member of a node that is no port.
    Member,
    /// It stands inside something that another word started.
    Inner,
}

#[derive(PartialEq)]
enum Scope {
    /// A name must be written raw, as `r#match`, to be this word.
    Reserved,
    /// A keyword only where a name would be a mistake. Every new word must be, or it would break a tree.
    Contextual,
}

macro_rules! keywords {
    ($($id:ident $text:literal $role:ident $scope:ident,)*) => {
        /// A word of the language.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Keyword {
            $(#[doc = concat!("`", $text, "`")] $id,)*
        }

        impl Keyword {
            /// Every keyword.
            pub const ALL: &[Keyword] = &[$(Keyword::$id),*];

            /// The keyword that is written so.
            pub fn named(word: &str) -> Option<Keyword> {
                match word {
                    $($text => Some(Keyword::$id),)*
                    _ => None,
                }
            }

            /// How it is written.
            pub fn text(self) -> &'static str {
                match self { $(Keyword::$id => $text,)* }
            }

            /// Where it stands.
            pub fn role(self) -> Role {
                match self { $(Keyword::$id => Role::$role,)* }
            }

            /// Whether a node, a tree or a variable of this name must be written raw, as `r#match`.
            pub fn is_reserved(self) -> bool {
                Scope::Reserved == match self { $(Keyword::$id => Scope::$scope,)* }
            }
        }
    };
}

keywords! {
    If "if" Node Reserved,
    Else "else" Inner Reserved,
    While "while" Node Reserved,
    For "for" Node Reserved,
    Match "match" Node Reserved,
    Select "select" Node Contextual,
    Var "var" Node Reserved,
    Do "do" Node Reserved,
    True "true" Value Reserved,
    False "false" Value Reserved,
    Tree "tree" Item Contextual,
    Node "node" Item Contextual,
    Include "include" Item Contextual,
    Enum "enum" Item Contextual,
    Const "const" Item Contextual,
    Fn "fn" Item Contextual,
    Trait "trait" Item Contextual,
    Use "use" Item Contextual,
    Rule "rule" Item Contextual,
    Assume "assume" Item Contextual,
    Pub "pub" Visibility Contextual,
    In "in" Direction Contextual,
    Out "out" Direction Contextual,
    InOut "inout" Direction Contextual,
    State "state" Member Contextual,
    Memory "memory" Member Contextual,
    Children "children" Member Contextual,
    WindsDown "winds_down" Member Contextual,
    Sleeps "sleeps" Member Contextual,
    Struct "struct" Inner Contextual,
    Let "let" Inner Contextual,
    As "as" Inner Contextual,
    Dyn "dyn" Inner Contextual,
}

impl Role {
    /// The words that have this role.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        Keyword::ALL.iter().filter(move |keyword| keyword.role() == self).map(|keyword| keyword.text())
    }

    /// Whether a word is a keyword with this role.
    pub fn has(self, word: &str) -> bool {
        Keyword::named(word).is_some_and(|keyword| keyword.role() == self)
    }
}

/// Whether a word is a keyword wherever it stands.
pub fn is_reserved(word: &str) -> bool {
    Keyword::named(word).is_some_and(Keyword::is_reserved)
}

/// Whether a word starts an item when a name or a string follows it.
pub fn may_start_item(word: &str) -> bool {
    Role::Item.has(word) || Role::Visibility.has(word)
}
