//! The spacing of each construct. Every rule copies exactly the tokens that its syntax was parsed from.

use super::layout::Piece;
use super::writer::{Gap, Writer};
use crate::ast::*;
use crate::keyword::may_start_item;
use crate::source::Span;

impl Writer<'_> {
    pub fn file(&mut self, file: &File) {
        self.skip_separators();
        for item in &file.items {
            self.gap(Gap::Line).item(item);
            let ends_itself = matches!(
                item.kind,
                ItemKind::Enum { .. }
                    | ItemKind::Node(_)
                    | ItemKind::Tree(_)
                    | ItemKind::Query(Function { sleeps: Some(_), .. })
                    | ItemKind::UseType(TypeDecl { braces: Some(_), .. })
            );
            if self.skip_separators() && may_start_item(self.previous) || !ends_itself {
                self.insert(Piece::Text(";"));
            }
        }
    }

    fn item(&mut self, item: &Item) {
        while self.at("#") {
            let at = item.attributes.partition_point(|one| (one.span.start as usize) < self.start(0));
            let next = item.attributes.get(at).filter(|one| one.span.start as usize == self.start(0));
            match next.filter(|one| one.rust.is_some() || !one.conditions.is_empty()) {
                Some(rust) => self.verbatim(rust.span.end as usize),
                None => self.attribute(),
            }
            .gap(Gap::Line);
        }
        if let Some(visibility) = item.visibility {
            self.rust(visibility).space();
        }
        self.token().space();
        match &item.kind {
            ItemKind::Trait { supertraits, .. } => {
                self.token();
                if let Some(supertraits) = supertraits {
                    self.token().space().rust(*supertraits);
                }
            }
            ItemKind::UseTrait(path) => _ = self.token().space().rust(path.span),
            ItemKind::Include(include) => {
                self.token();
                if include.namespace.is_some() {
                    self.space().token().space().token();
                }
            }
            ItemKind::Enum { variants, .. } => {
                self.token().space().list(variants, |writer, _| _ = writer.attributes().token());
            }
            ItemKind::Const { ty, value, .. } => self.token().typed(Some(ty), value.as_ref()),
            ItemKind::UseType(declaration) => self.type_declaration(declaration),
            ItemKind::Rule(rule) => self.rule(rule, item.span),
            ItemKind::Query(function) => self.function(function),
            ItemKind::Node(node) => {
                self.token();
                if node.braces.is_some() {
                    self.space().list(&node.members, Self::member);
                }
                if let Some((_, ty)) = node.returns {
                    self.space().tokens(2).space().rust(ty);
                }
            }
            ItemKind::Tree(tree) => {
                self.token();
                if tree.parens.is_some() {
                    let mut parameters = tree.parameters.iter();
                    self.bracketed(|writer| {
                        let is_children = tree
                            .children
                            .is_some_and(|word| word.start as usize == writer.attributes().start(0));
                        match (!is_children).then(|| parameters.next()).flatten() {
                            Some(parameter) => writer.port(parameter),
                            None => _ = writer.token(),
                        }
                    });
                }
                self.space().token().space().node(&tree.root);
            }
        }
    }

    fn member(&mut self, member: &Member) {
        match &member.kind {
            MemberKind::Port(port) => self.port(port),
            MemberKind::State(ty) | MemberKind::Memory(ty) => self.attributes().token().typed(Some(ty), None),
            MemberKind::WindsDown | MemberKind::Sleeps => _ = self.attributes().token(),
            MemberKind::Children(_) => {
                self.attributes().token().token().space();
                while self.inside(member.span) {
                    self.token();
                }
            }
        }
    }

    fn port(&mut self, port: &Port) {
        self.attributes().token().space().token();
        if port.optional {
            self.token();
        }
        self.typed(port.ty.as_ref(), port.default.as_ref());
    }

    /// `: Type = value`
    pub fn typed(&mut self, ty: Option<&Type>, value: Option<&Expr>) {
        if let Some(ty) = ty {
            self.token().space().rust(ty.span);
        }
        if let Some(value) = value {
            self.space().token().space().expression(value.span);
        }
    }

    /// A type or a path. Spaces that Rust's style neither forbids nor asks for stay as written.
    pub fn rust(&mut self, span: Span) -> &mut Self {
        self.token();
        while self.inside(span) {
            let tight = matches!(self.previous, "<" | "(" | "[" | ":" | "&")
                || matches!(self.next(), "<" | ">" | "(" | ")" | "]" | "," | ";" | ":");
            let listed = matches!(self.previous, "," | ";") && !matches!(self.next(), ")" | ">");
            let spaced = listed || !tight && !self.touches();
            self.gap(if spaced { Gap::Space } else { Gap::None }).token();
        }
        self
    }

    /// Each attribute stays on the line of what follows it, or on its own, as it was written.
    pub fn attributes(&mut self) -> &mut Self {
        while self.at("#") {
            self.attribute();
            self.gap(if self.breaks_before(self.start(0)) { Gap::Line } else { Gap::Space });
        }
        self
    }

    fn attribute(&mut self) -> &mut Self {
        self.tokens(2).token();
        if self.at("(") {
            self.bracketed(|writer| {
                if writer.at("::") {
                    writer.tokens(2);
                }
                writer.token();
                while writer.at("::") {
                    writer.tokens(2).token();
                }
            });
        }
        if self.at("=") {
            self.space().token().space().element();
        }
        self.token()
    }

    /// Brackets around `entries`.
    pub fn list<T>(&mut self, entries: &[T], mut write: impl FnMut(&mut Self, &T)) {
        let mut entries = entries.iter();
        self.bracketed(|writer| match entries.next() {
            Some(entry) => write(writer, entry),
            None => _ = writer.token(),
        });
    }

    /// Entries with commas: one a line if they do not fit, or if a line break follows the bracket.
    pub fn bracketed(&mut self, mut entry: impl FnMut(&mut Self)) {
        self.terminated(|writer| {
            entry(writer);
            ","
        });
    }

    /// The same, where each entry gives its separator. One that ends in `;` has its own line.
    pub fn terminated(&mut self, mut entry: impl FnMut(&mut Self) -> &'static str) {
        let padding = if self.at("{") { " " } else { "" };
        let closes = |writer: &Self| matches!(writer.next(), ")" | "]" | "}" | "");
        self.token();
        self.open_group(!closes(self) && self.breaks_before(self.start(0)));
        self.insert(Piece::Indent);
        self.gap(Gap::Edge(padding));
        while !closes(self) {
            let separator = entry(self);
            self.skip_separators();
            if separator == ";" {
                self.break_group();
            }
            self.insert(if closes(self) && separator == "," {
                Piece::LastComma
            } else {
                Piece::Text(separator)
            });
            self.gap(Gap::Between(" "));
        }
        self.close_bracket(padding);
        self.close_group();
    }

    fn node(&mut self, node: &Node) {
        self.attributes();
        match &node.kind {
            NodeKind::Use(used) => self.used(used),
            NodeKind::Not(inner) => self.token().node(inner),
            NodeKind::And(nodes) => self.chain(Operator::And, nodes),
            NodeKind::Or(nodes) => self.chain(Operator::Or, nodes),
            NodeKind::Group(inner) => {
                self.token().node(inner);
                self.token();
            }
            NodeKind::If(branch) => {
                self.token().space().node(&branch.condition);
                self.braced(node.span, |writer| writer.branches(branch));
            }
            NodeKind::BareIf(block) => self.token().block(block),
            NodeKind::While(condition, body) => {
                self.token().space().node(condition);
                self.block(body);
            }
            NodeKind::For(each) => {
                self.token().space().token().space().token().space().expression(each.list.span);
                self.block(&each.body);
            }
            NodeKind::Match(choice) => {
                self.token().space().expression(choice.scrutinee.span);
                self.arms(&choice.arms, |writer, arm| {
                    writer.expression(arm.pattern.span);
                    &arm.body
                });
            }
            NodeKind::Select(select) => self.token().arms(&select.arms, |writer, arm| {
                writer.token();
                arm.guard.iter().for_each(|guard| writer.space().node(guard));
                &arm.body
            }),
            NodeKind::Var(var) => self.token().space().token().typed(var.ty.as_ref(), var.value.as_ref()),
            NodeKind::Assign(assign) => {
                let length = 1 + assign.operator.map_or(0, |operator| operator.symbol().len());
                self.token();
                assign.fields.iter().for_each(|_| _ = self.token().token());
                self.space().tokens(length).space().expression(assign.value.span);
            }
            NodeKind::Do(inline) => {
                self.token().space();
                while self.start(0) < inline.body.start as usize {
                    self.token();
                }
                self.space().verbatim(inline.body.end as usize);
            }
            NodeKind::Condition(condition) => {
                let ExprKind::Let(pattern, value) = &condition.kind else {
                    return self.expression(node.span);
                };
                self.token().space().expression(pattern.span);
                self.space().token().space().expression(value.span);
            }
            NodeKind::Error => self.expression(node.span),
        }
    }

    fn used(&mut self, used: &Use) {
        self.rust(used.path.span);
        if used.parens.is_some() {
            self.space().list(&used.bindings, |writer, binding| {
                writer.token();
                if let Some((direction, _)) = binding.arrow {
                    writer.space().tokens(direction.arrow().len()).space().expression(binding.value.span);
                }
            });
        }
        if let Some(block) = &used.block {
            self.block(block);
        }
    }

    fn chain(&mut self, operator: Operator, nodes: &[Node]) {
        for (index, node) in nodes.iter().enumerate() {
            if index > 0 {
                self.operator(Infix::Plain(operator));
            }
            self.node(node);
        }
    }

    /// The blocks of an `if` and its `else`s break together.
    fn branches(&mut self, branch: &If) {
        self.children(&branch.then);
        let Some(otherwise) = &branch.otherwise else { return };
        self.space().token();
        match otherwise {
            Else::Block(block) => self.children(block),
            Else::If(Node { kind: NodeKind::If(next), .. }) => {
                self.space().token().space().node(&next.condition);
                self.branches(next);
            }
            Else::If(node) => self.space().node(node),
        }
    }

    /// An arm a line. `head` copies what stands before an arm's `=>`, and gives what follows it.
    fn arms<A>(&mut self, arms: &[A], head: impl for<'a> Fn(&mut Self, &'a A) -> &'a ArmBody) {
        self.space().token().insert(Piece::Indent);
        self.gap(Gap::Edge(" "));
        self.open_group(!arms.is_empty());
        for arm in arms {
            let body = head(self, arm);
            self.space().tokens(2);
            match body {
                ArmBody::Node(node) => self.space().node(node),
                ArmBody::Block(block) => self.block(block),
            }
            self.skip_separators();
            if matches!(body, ArmBody::Node(_)) {
                self.insert(Piece::Text(","));
            }
            self.gap(Gap::Line);
        }
        self.close_bracket(" ");
        self.close_group();
    }

    fn block(&mut self, block: &Block) {
        self.braced(block.span, |writer| writer.children(block));
    }

    /// Braces stay on one line only if they were written so, fit, and hold no other braces.
    fn braced(&mut self, span: Span, write: impl FnOnce(&mut Self)) {
        self.break_group();
        self.open_group(self.breaks_between(self.start(0), span.end as usize));
        write(self);
        self.close_group();
    }

    fn children(&mut self, block: &Block) {
        self.space().token().insert(Piece::Indent);
        self.gap(Gap::Edge(" ")).skip_separators();
        for node in &block.nodes {
            self.node(node);
            if self.skip_separators() && self.would_join() {
                self.insert(Piece::Text(";"));
            }
            self.gap(Gap::Between("  "));
        }
        self.close_bracket(" ");
    }

    /// Whether the next child could be read as more of the last if nothing stood between them.
    fn would_join(&self) -> bool {
        let continues = matches!(self.next(), "(" | "-" | ":") && !self.previous.ends_with('}');
        continues || may_start_item(self.previous) && self.next() != "}"
    }
}
