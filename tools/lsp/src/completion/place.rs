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
    /// A trait after the colon of a `use struct` or a `use enum`.
    Bound,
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
    /// After the dot of a field, a method or a query.
    AfterDot {
        is_after_self: bool,
    },
    /// A field of the variant whose name is at this span, with those that are written.
    Field(Span, &'a [Name]),
    Port(&'a Use),
    /// The whole value of a binding.
    Argument(&'a Use, &'a Binding),
    /// Any other expression in a tree.
    Value,
    /// The list of a `for`.
    List,
    /// A pattern of the `match` or `let` whose value is at this span.
    Pattern(Span),
    /// The start of an arm of a `select`.
    Arm,
    Default(&'a Port),
    /// In the parentheses of an event of a rule.
    Subject,
    /// A condition of a `never`.
    Condition,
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
            ItemKind::UseType(declaration) => self.type_declaration(declaration),
            ItemKind::Query(query) => self.function(query),
            ItemKind::Rule(rule) => {
                let (subjects, values) = rule.claim.parts();
                let subject = subjects.iter().any(|of| self.is_in(of.span) && !of.are_variables);
                let condition = values.iter().any(|value| self.is_in(value.span));
                subject.then_some(Place::Subject).or(condition.then_some(Place::Condition))
            }
            ItemKind::Trait { .. } | ItemKind::UseTrait(_) | ItemKind::Include(_) | ItemKind::Enum { .. } => {
                None
            }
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

    fn type_declaration(&self, declaration: &TypeDecl) -> Option<Place<'static>> {
        let bound = declaration.bounds.iter().find(|bound| self.is_in(bound.span));
        let bound = bound.map(|bound| if self.is_in(bound.name.span) { Place::Bound } else { Place::Type });
        bound.or_else(|| {
            declaration.members.iter().find_map(|member| match &member.kind {
                TypeMemberKind::Field(_, ty) | TypeMemberKind::Const(_, ty) => self.ty(Some(ty)),
                TypeMemberKind::Function(function) => self.function(function),
                TypeMemberKind::Variant(_, _, fields) => fields.iter().find_map(|it| self.ty(Some(&it.ty))),
                TypeMemberKind::Rest => None,
            })
        })
    }

    fn function(&self, function: &Function) -> Option<Place<'static>> {
        let typed = function.parameters.iter().filter_map(|parameter| match parameter {
            Parameter::Typed(passed) => Some(passed),
            Parameter::Receiver { .. } => None,
        });
        typed.chain([&function.result]).find_map(|passed| self.ty(Some(&passed.ty)))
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
                let pattern = |arm: &'a Arm| self.pattern(&arm.pattern, Some(choice.scrutinee.span));
                choice.arms.iter().find_map(pattern).or(Some(Place::Broken))
            }
            NodeKind::Match(choice) => self.expression(&choice.scrutinee, Place::Value),
            NodeKind::Var(var) => {
                self.ty(var.ty.as_ref()).or_else(|| self.expression(var.value.as_ref()?, Place::Value))
            }
            NodeKind::Assign(assign) if assign.fields.iter().any(|field| field.span == self.marker) => {
                Some(Place::AfterDot { is_after_self: false })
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
        self.is_in(expr.span).then(|| self.within(expr).unwrap_or(otherwise))
    }

    /// The place inside an expression, if it is one that takes other than a value.
    fn within<'a>(&self, expr: &'a Expr) -> Option<Place<'a>> {
        let here = match &expr.kind {
            ExprKind::Path(path) => self.qualified(path),
            ExprKind::Call(call) => self.variant(&call.path, call.fields.as_deref()),
            ExprKind::Access(access) => (access.name.span == self.marker).then(|| Place::AfterDot {
                is_after_self: access.receiver.name().is_some_and(|name| name.text == "self"),
            }),
            ExprKind::Let(pattern, value) => self.pattern(pattern, Some(value.span)),
            ExprKind::Literal(_)
            | ExprKind::Array(_)
            | ExprKind::Group(_)
            | ExprKind::Not(_)
            | ExprKind::Negate(_)
            | ExprKind::Binary(..)
            | ExprKind::Bits(..)
            | ExprKind::Index(..)
            | ExprKind::Cast(..)
            | ExprKind::Error => None,
        };
        here.or_else(|| self.within(expr.operands().find(|operand| self.is_in(operand.span))?))
    }

    /// Inside a variant there is no `scrutinee`, and a lone name is a new one.
    fn pattern<'a>(&self, pattern: &'a Pattern, scrutinee: Option<Span>) -> Option<Place<'a>> {
        let value = |value| self.expression(value, scrutinee.map_or(Place::Free, Place::Pattern));
        match &pattern.kind {
            PatternKind::Any | PatternKind::Value(_) | PatternKind::Range(_) => {
                pattern.values().into_iter().find_map(value)
            }
            PatternKind::Or(alternatives) => alternatives.iter().find_map(|one| self.pattern(one, scrutinee)),
            PatternKind::Variant(variant) => (self.variant(&variant.path, variant.names.as_deref()))
                .or_else(|| variant.fields.iter().find_map(|field| self.pattern(field, None))),
        }
    }

    fn variant<'a>(&self, path: &'a Path, fields: Option<&'a [Name]>) -> Option<Place<'a>> {
        let fields = fields.filter(|fields| fields.iter().any(|field| field.span == self.marker));
        self.qualified(path).or(fields.map(|fields| Place::Field(path.last().span, fields)))
    }

    fn qualified<'a>(&self, path: &'a Path) -> Option<Place<'a>> {
        let index = path.segments.iter().position(|name| name.span == self.marker)?;
        (index > 0).then(|| Place::Qualified(&path.segments[..index]))
    }
}
