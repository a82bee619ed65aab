//! Where the marker stands in a syntax tree.

use bracetree_syntax::ast::*;
use bracetree_syntax::keyword::Keyword;
use bracetree_syntax::source::Span;

/// What the grammar expects at the marker.
pub enum Place<'a> {
    /// A new name, or Rust: nothing can be offered.
    Free,
    Item,
    /// An entry in a node's declaration.
    Member,
    /// The start of a tree's parameter.
    Parameter,
    Type,
    Returns,
    ItemAttribute,
    NodeAttribute,
    /// In the parentheses of the attribute with this name.
    AttributeList(&'a str),
    Node,
    /// In a node that did not parse.
    Broken,
    /// After `::`, with the names before it.
    Qualified(&'a [Name]),
    Port(&'a Use),
    /// The whole value of a binding.
    Argument(&'a Use, &'a Binding),
    /// Any other expression in a tree.
    Value,
    /// The list of a `for`.
    List,
    /// A pattern of the `match` whose value is at this span.
    Pattern(Span),
    /// The start of an arm of a `select`.
    Arm,
    Default(&'a Port),
}

pub fn find(file: &File, marker: Span) -> Place<'_> {
    let finder = Finder { marker };
    file.items.iter().find(|item| item.span.contains(marker)).map_or(Place::Item, |item| finder.item(item))
}

struct Finder {
    marker: Span,
}

impl Finder {
    fn is_in(&self, span: Span) -> bool {
        span.contains(self.marker)
    }

    fn item<'a>(&self, item: &'a Item) -> Place<'a> {
        let inside = || match &item.kind {
            ItemKind::Const { ty, .. } => self.is_in(ty.span).then_some(Place::Type),
            ItemKind::Node(node) => self.declaration(node),
            ItemKind::Tree(tree) => self.tree(tree),
            ItemKind::UseType(_)
            | ItemKind::Query(_)
            | ItemKind::Trait { .. }
            | ItemKind::UseTrait(_)
            | ItemKind::Include(_)
            | ItemKind::Enum { .. } => None,
        };
        self.attributes(&item.attributes, Place::ItemAttribute).or_else(inside).unwrap_or(Place::Free)
    }

    fn attributes<'a>(&self, attributes: &'a [Attribute], at_name: Place<'a>) -> Option<Place<'a>> {
        let attribute = attributes.iter().find(|attribute| self.is_in(attribute.span))?;
        Some(match &attribute.value {
            _ if self.is_in(attribute.name.span) => at_name,
            Some(value) => self.expression(value, Place::Value).unwrap_or(Place::Free),
            None => Place::AttributeList(&attribute.name.text),
        })
    }

    fn declaration<'a>(&self, node: &'a NodeDecl) -> Option<Place<'a>> {
        if node.returns.is_some_and(|(_, span)| self.is_in(span)) {
            return Some(Place::Returns);
        }
        match node.members.iter().find(|member| self.is_in(member.span)).map(|member| &member.kind) {
            Some(MemberKind::Port(port)) => self.port(port),
            Some(MemberKind::State(_) | MemberKind::Memory(_)) => Some(Place::Type),
            Some(MemberKind::Children(_) | MemberKind::WindsDown | MemberKind::Sleeps) => None,
            None => node.braces.filter(|&braces| self.is_in(braces)).map(|_| Place::Member),
        }
    }

    fn port<'a>(&self, port: &'a Port) -> Option<Place<'a>> {
        self.ty(port.ty.as_ref()).or_else(|| self.expression(port.default.as_ref()?, Place::Default(port)))
    }

    fn ty(&self, ty: Option<&Type>) -> Option<Place<'static>> {
        ty.filter(|ty| self.is_in(ty.span)).map(|_| Place::Type)
    }

    fn tree<'a>(&self, tree: &'a TreeDef) -> Option<Place<'a>> {
        if tree.parens.is_some_and(|parens| self.is_in(parens)) {
            let parameter = tree.parameters.iter().find(|parameter| self.is_in(parameter.span));
            return parameter.map_or(Some(Place::Parameter), |parameter| self.port(parameter));
        }
        let around: Vec<_> = tree.root.descendants().filter(|node| self.is_in(node.span)).collect();
        if around.iter().any(|node| self.starts_select(node)) {
            return Some(Place::Arm);
        }
        self.node(around.last()?)
    }

    /// Until its first arm has a `=>`, a `select` is read as a node of that name.
    fn starts_select(&self, node: &Node) -> bool {
        matches!(&node.kind, NodeKind::Use(used) if used.path.key() == Keyword::Select.text())
            && node.children().first().is_some_and(|first| first.span.start == self.marker.start)
    }

    /// `node` is the innermost one around the marker.
    fn node<'a>(&self, node: &'a Node) -> Option<Place<'a>> {
        let inside = || match &node.kind {
            NodeKind::Use(used) => self.used(used),
            NodeKind::For(each) => self.expression(&each.list, Place::List),
            NodeKind::Match(choice) if self.is_in(choice.braces) => {
                let patterns = choice.arms.iter().flat_map(|arm| arm.pattern.values());
                let pattern = || Place::Pattern(choice.scrutinee.span);
                patterns.filter_map(|value| self.expression(value, pattern())).next().or(Some(Place::Broken))
            }
            NodeKind::Match(choice) => self.expression(&choice.scrutinee, Place::Value),
            NodeKind::Var(var) => {
                self.ty(var.ty.as_ref()).or_else(|| self.expression(var.value.as_ref()?, Place::Value))
            }
            NodeKind::Assign(assign) => self.expression(&assign.value, Place::Value).or(Some(Place::Value)),
            NodeKind::Condition(condition) => self.expression(condition, Place::Value),
            NodeKind::Select(select) => {
                let is_in_arm = |arm: &SelectArm| {
                    arm.keyword != self.marker && self.is_in(arm.keyword.to(arm.body.span()))
                };
                Some(if select.arms.iter().any(is_in_arm) { Place::Node } else { Place::Arm })
            }
            NodeKind::Do(_) => None,
            NodeKind::Error => Some(Place::Broken),
            NodeKind::Not(_)
            | NodeKind::And(_)
            | NodeKind::Or(_)
            | NodeKind::Group(_)
            | NodeKind::If(_)
            | NodeKind::BareIf(_)
            | NodeKind::While(..) => Some(Place::Node),
        };
        self.attributes(&node.attributes, Place::NodeAttribute).or_else(inside)
    }

    fn used<'a>(&self, used: &'a Use) -> Option<Place<'a>> {
        if !used.parens.is_some_and(|parens| self.is_in(parens)) {
            return self.qualified(&used.path).or(Some(Place::Node));
        }
        let mut bound = used.bindings.iter().filter(|binding| binding.arrow.is_some());
        let value = bound.find_map(|binding| {
            let is_whole = binding.value.span == self.marker;
            self.expression(
                &binding.value,
                if is_whole { Place::Argument(used, binding) } else { Place::Value },
            )
        });
        value.or(Some(Place::Port(used)))
    }

    fn expression<'a>(&self, expr: &'a Expr, otherwise: Place<'a>) -> Option<Place<'a>> {
        let mut qualified = None;
        expr.paths(&mut |path| qualified = qualified.take().or_else(|| self.qualified(path)));
        qualified.or(self.is_in(expr.span).then_some(otherwise))
    }

    fn qualified<'a>(&self, path: &'a Path) -> Option<Place<'a>> {
        let index = path.segments.iter().position(|name| name.span == self.marker)?;
        (index > 0).then(|| Place::Qualified(&path.segments[..index]))
    }
}
