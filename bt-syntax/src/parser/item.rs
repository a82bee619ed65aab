//! Items: declarations, includes and trees.

use super::cursor::{Failed, Parse, Parser};
use crate::ast::*;
use crate::diagnostic::Diagnostic;
use crate::keyword::{Keyword, Role};
use crate::lexer::TokenKind;
use crate::literal;

impl Parser<'_> {
    pub fn file(&mut self) -> File {
        let (mut items, mut damaged) = (Vec::new(), false);
        while !self.at_end() {
            if self.eat(";").is_some() {
                continue;
            }
            let start = self.span();
            self.earlier_mistakes = self.mistakes;
            match self.item(items.last_mut()) {
                Ok(item) => items.push(item),
                Err(Failed) => {
                    damaged = true;
                    self.skip_to_item(self.span() == start);
                }
            }
        }
        File { items, comments: std::mem::take(&mut self.comments), damaged: damaged || self.stopped }
    }

    fn skip_to_item(&mut self, stuck: bool) {
        if stuck {
            self.bump();
        }
        let at_declaration = |parser: &Self| parser.word_at(0) == "node" && !parser.word_at(1).is_empty();
        while !self.at_end() && !self.at_item() && !at_declaration(self) && !self.at_item_attribute() {
            self.bump();
        }
    }

    pub fn at_item_attribute(&self) -> bool {
        self.at_attribute_for_items() && self.item_may_start()
    }

    fn item_may_start(&self) -> bool {
        self.brackets == 0 || self.lacks_closer()
    }

    /// Whether an item surely starts here. The words that start items are not reserved.
    pub fn at_item(&self) -> bool {
        self.peek(0).kind == TokenKind::Word && self.looks_like_item() && self.item_may_start()
    }

    fn looks_like_item(&self) -> bool {
        let at = usize::from(self.word_at(0) == "pub");
        let named = self.peek(at + 1).kind == TokenKind::Word;
        match self.word_at(at) {
            "tree" => {
                let parameters = self.symbol_at(at + 2, "(")
                    && (Role::Direction.has(self.word_at(at + 3))
                        || self.word_at(at + 3) == Keyword::Children.text() && self.symbol_at(at + 4, ")"));
                named && (parameters || self.symbol_at(at + 2, "=") && !self.symbol_at(at + 2, "=="))
            }
            "node" => {
                let first = self.word_at(at + 3);
                let member = Role::Direction.has(first)
                    || [Keyword::WindsDown.text(), Keyword::Sleeps.text()].contains(&first)
                    || self.symbol_at(at + 4, ":");
                named
                    && (self.brackets > 0
                        || self.symbol_at(at + 2, "->")
                        || self.symbol_at(at + 2, "{") && member)
            }
            "include" => self.peek(at + 1).kind == TokenKind::String,
            "enum" => named && self.symbol_at(at + 2, "{"),
            "const" => named && self.symbol_at(at + 2, ":"),
            "trait" => named,
            "rule" | "assume" => self.looks_like_rule(at),
            "use" => ["trait", "struct"].contains(&self.word_at(at + 1)),
            "fn" => named && self.word_at(at + 1) != "pub" && self.symbol_at(at + 2, "("),
            _ => false,
        }
    }

    fn item(&mut self, last: Option<&mut Item>) -> Parse<Item> {
        self.count_definition()?;
        let start = self.span();
        let (docs, attributes) = self.item_attributes()?;
        let visibility = self.eat_word("pub").map(|word| {
            if self.at("(") {
                self.skip_group();
            }
            self.since(word)
        });
        let word = self.word_at(0);
        if !Role::Item.has(word) {
            return Err(self.not_an_item(last));
        }
        let keyword = self.bump();
        let kind = match word {
            "tree" => ItemKind::Tree(self.tree()?),
            "node" => ItemKind::Node(self.node_declaration()?),
            "include" => ItemKind::Include(self.include()?),
            "enum" => self.enumeration()?,
            "const" => self.constant()?,
            "trait" => self.trait_line()?,
            "rule" | "assume" => ItemKind::Rule(Box::new(self.rule(keyword)?)),
            "fn" => ItemKind::Query(self.function(keyword)?),
            _ if self.eat_word("struct").is_some() => ItemKind::UseType(self.type_declaration(false)?),
            _ if self.eat_word("enum").is_some() => ItemKind::UseType(self.type_declaration(true)?),
            _ => {
                self.eat_word("trait").ok_or_else(|| {
                    self.expected_with(
                        "`trait`, `struct` or `enum` after `use`",
                        "import Rust names outside the macro call, and other trees with `include`",
                    )
                })?;
                ItemKind::UseTrait(self.path("the path of a trait")?)
            }
        };
        self.eat(";");
        Ok(Item { docs, attributes, visibility, kind, span: self.since(start) })
    }

    fn trait_line(&mut self) -> Parse<ItemKind> {
        let name = self.name("the trait's name")?;
        let mut supertraits = None;
        if self.eat(":").is_some() {
            let start = self.span();
            while !self.at(";") && !self.at_end() && !self.at_item() && !self.at("{") {
                self.skip_group();
                supertraits = Some(self.since(start));
            }
            if supertraits.is_none() || !self.at(";") {
                return Err(self.expected("supertraits and then `;`"));
            }
        }
        Ok(ItemKind::Trait { name, supertraits })
    }

    fn include(&mut self) -> Parse<Include> {
        if self.peek(0).kind != TokenKind::String {
            return Err(self.expected("a path in quotes"));
        }
        let path_span = self.bump();
        self.check_length(path_span, path_span.range().len())?;
        let path = literal::string(self.text(path_span))
            .map_err(|cause| self.error(Diagnostic::error(path_span, cause)))?;
        let namespace = self.eat_word("as").map(|_| self.name("a name after `as`")).transpose()?;
        Ok(Include { path, path_span, namespace })
    }

    fn enumeration(&mut self) -> Parse<ItemKind> {
        let name = self.name("the enum's name")?;
        let open = self.expect("{")?;
        let variants = self.list(open, "}", |parser| {
            parser.count_definition()?;
            let variant = Variant { docs: parser.only_docs()?, name: parser.name("a variant")? };
            if parser.at("(") || parser.at("=") || parser.at("{") {
                parser.expected_with(
                    "`,`",
                    "a variant is only a name; define other enums in Rust, and declare them with `use enum`",
                );
                while !(parser.at(",") || parser.at("}") || parser.at_end()) {
                    parser.skip_group();
                }
            }
            Ok(variant)
        });
        Ok(ItemKind::Enum { name, variants })
    }

    fn constant(&mut self) -> Parse<ItemKind> {
        let name = self.name("the constant's name")?;
        self.expect(":")?;
        let ty = self.ty()?;
        let value = self.eat("=").map(|_| self.expression()).transpose()?;
        Ok(ItemKind::Const { name, ty, value })
    }

    fn tree(&mut self) -> Parse<TreeDef> {
        let mistakes = self.mistakes;
        let name = self.name("the tree's name")?;
        let (mut parameters, mut parens, mut children) = (Vec::new(), None, None);
        if let Some(open) = self.eat("(") {
            parameters = self.port_list(open, ")", |parser| {
                let docs = parser.only_docs()?;
                if children.is_some()
                    || parser.word_at(0) != Keyword::Children.text()
                    || parser.symbol_at(1, ":")
                {
                    return parser.port(docs).map(Some);
                }
                children = Some(parser.bump());
                Ok(None)
            });
            parens = Some(self.since(open));
        }
        if self.eat("=").is_none() {
            self.expected_with("`=`", format!("write `tree {} = Sequence {{ ... }}`", name.text));
        }
        let start = self.span();
        let root = if self.at_item() { Err(self.expected("the tree's root node")) } else { self.node() };
        let root = root.unwrap_or_else(|Failed| {
            self.skip_to_item(false);
            Node { attributes: Box::default(), kind: NodeKind::Error, span: self.since(start) }
        });
        Ok(TreeDef {
            name,
            parameters: parameters.into_iter().flatten().collect(),
            children,
            parens,
            root,
            damaged: self.mistakes > mistakes,
        })
    }
}
