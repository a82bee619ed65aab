//! The syntax tree: what was written, with comments, and with `Error` in the places that did not parse.

use crate::lexer::{Dialect, Lexer, TokenKind};
use crate::source::Span;
use crate::types;

/// One file or macro call.
#[derive(Clone, Debug, Default)]
pub struct File {
    /// Its items, in order.
    pub items: Vec<Item>,
    /// Every comment, doc comments too, in order.
    pub comments: Vec<Span>,
    /// Whether a syntax error may have hidden a whole item.
    pub damaged: bool,
}

/// A name, without any `r#`.
#[derive(Clone, Debug, Default)]
pub struct Name {
    /// The name.
    pub text: String,
    /// Its place.
    pub span: Span,
}

/// Names joined by `::`.
#[derive(Clone, Debug)]
pub struct Path {
    /// At least one name.
    pub segments: Vec<Name>,
    /// Its place, with any leading `::`.
    pub span: Span,
}

impl Path {
    /// The path as one string, such as `red::main`.
    pub fn text(&self) -> String {
        self.segments.iter().map(|name| name.text.as_str()).collect::<Vec<_>>().join("::")
    }

    /// The same as [`Path::text`], without a copy for a single name.
    pub fn key(&self) -> std::borrow::Cow<'_, str> {
        self.single().map_or_else(|| self.text().into(), |name| name.text.as_str().into())
    }

    /// The last name.
    pub fn last(&self) -> &Name {
        &self.segments[self.segments.len() - 1]
    }

    /// The name, if the path has only one.
    pub fn single(&self) -> Option<&Name> {
        if let [name] = &self.segments[..] { Some(name) } else { None }
    }
}

/// `#[name]`, `#[name(a, b)]` or `#[name = value]`.
#[derive(Clone, Debug)]
pub struct Attribute {
    /// Its name.
    pub name: Name,
    /// What stands in parentheses.
    pub list: Vec<Path>,
    /// What follows `=`.
    pub value: Option<Expr>,
    /// From `#` to `]`.
    pub span: Span,
}

/// Something written at the top level.
#[derive(Clone, Debug)]
pub struct Item {
    /// Its doc comments, a line each, without the `///`.
    pub docs: Vec<String>,
    /// Its attributes, other than `doc`.
    pub attributes: Vec<Attribute>,
    /// `pub`, with any restriction.
    pub visibility: Option<Span>,
    /// What it is.
    pub kind: ItemKind,
    /// From its first attribute to its last token.
    pub span: Span,
}

/// The kinds of [`Item`].
#[derive(Clone, Debug)]
pub enum ItemKind {
    /// `trait Guard: MyApi;`
    Trait {
        /// The trait's name.
        name: Name,
        /// The Rust tokens after the colon.
        supertraits: Option<Span>,
    },
    /// `use trait path::Guard;`
    UseTrait(Path),
    /// `include "file.btc" as name;`
    Include(Include),
    /// `enum Gear { Forward, Backward }`
    Enum {
        /// The enum's name.
        name: Name,
        /// Its variants.
        variants: Vec<Variant>,
    },
    /// `const HOME: Spot;`
    Const {
        /// The constant's name.
        name: Name,
        /// Its type.
        ty: Type,
    },
    /// `node Walk { in to: Spot } -> bool`
    Node(NodeDecl),
    /// `tree main(in hp: i32) = Sequence { }`
    Tree(TreeDef),
}

/// An `include` item.
#[derive(Clone, Debug)]
pub struct Include {
    /// The path, with escapes resolved.
    pub path: String,
    /// The string that gives the path.
    pub path_span: Span,
    /// The name after `as`.
    pub namespace: Option<Name>,
}

/// A variant of an enum.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its name.
    pub name: Name,
}

/// A `node` item.
#[derive(Clone, Debug, Default)]
pub struct NodeDecl {
    /// The node's name.
    pub name: Name,
    /// What stands in its braces, in order.
    pub members: Vec<Member>,
    /// Its braces, if it has any.
    pub braces: Option<Span>,
    /// What follows `->`.
    pub returns: Option<(Returns, Span)>,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

/// One entry in the braces of a [`NodeDecl`].
#[derive(Clone, Debug)]
pub struct Member {
    /// What it is.
    pub kind: MemberKind,
    /// Its place, without a comma.
    pub span: Span,
}

/// The kinds of [`Member`].
#[derive(Clone, Debug)]
pub enum MemberKind {
    /// `in to: Spot`
    Port(Port),
    /// `state: T`
    State(Type),
    /// `memory: T`
    Memory(Type),
    /// `children: 1..`
    Children(Arity),
}

/// How many children a node takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arity {
    /// The fewest.
    pub min: usize,
    /// The most, if there is a bound.
    pub max: Option<usize>,
}

impl Arity {
    /// Whether a node may have `count` children.
    pub fn allows(self, count: usize) -> bool {
        self.min <= count && self.max.is_none_or(|max| count <= max)
    }
}

/// What a node's method returns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Returns {
    /// `Status`: it may run on.
    #[default]
    Status,
    /// `bool`: it ends at once.
    Bool,
    /// `()`: it succeeds at once.
    Unit,
}

impl Returns {
    /// The type, as written after `->`.
    pub fn text(self) -> &'static str {
        match self {
            Returns::Status => "Status",
            Returns::Bool => "bool",
            Returns::Unit => "()",
        }
    }
}

/// Which way a value passes through a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `in`, bound with `<-`.
    In,
    /// `out`, bound with `->`.
    Out,
    /// `inout`, bound with `<->`.
    InOut,
}

impl Direction {
    /// The word that declares such a port.
    pub fn keyword(self) -> &'static str {
        match self {
            Direction::In => "in",
            Direction::Out => "out",
            Direction::InOut => "inout",
        }
    }

    /// The arrow that binds such a port.
    pub fn arrow(self) -> &'static str {
        match self {
            Direction::In => "<-",
            Direction::Out => "->",
            Direction::InOut => "<->",
        }
    }
}

/// A node's port or a tree's parameter.
#[derive(Clone, Debug)]
pub struct Port {
    /// Its doc comments.
    pub docs: Vec<String>,
    /// Its direction.
    pub direction: Direction,
    /// Its name.
    pub name: Name,
    /// Whether `?` follows the name.
    pub optional: bool,
    /// Its type.
    pub ty: Option<Type>,
    /// Its default.
    pub default: Option<Expr>,
    /// From the direction to the last token.
    pub span: Span,
}

/// A Rust type.
#[derive(Clone, Debug)]
pub struct Type {
    /// Its structure, as far as the checker looks.
    pub kind: TypeKind,
    /// Its text with regular spacing, which is how types are compared.
    pub text: String,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Type`].
#[derive(Clone, Debug)]
pub enum TypeKind {
    /// A path and the type arguments of its last name.
    Path(Path, Vec<Type>),
    /// `[T; N]`, with its length if that is a literal.
    Array(Box<Type>, Option<usize>),
    /// `dyn Debug`
    DynDebug,
    /// A tuple, or a type argument that only rustc reads.
    Other,
}

/// A `tree` item.
#[derive(Clone, Debug)]
pub struct TreeDef {
    /// The tree's name.
    pub name: Name,
    /// Its parameters.
    pub parameters: Vec<Port>,
    /// The parentheses around them, if any.
    pub parens: Option<Span>,
    /// Its root.
    pub root: Node,
    /// Whether a syntax error may have hidden part of it.
    pub damaged: bool,
}

/// A node of a tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its attributes: a label, a weight or a score.
    pub attributes: Vec<Attribute>,
    /// What it is.
    pub kind: NodeKind,
    /// From its first attribute to its last token, without a separator.
    pub span: Span,
}

/// The kinds of [`Node`].
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A name with any ports and children: a node, a subtree or, when bare, perhaps a variable.
    Use(Box<Use>),
    /// `!a`
    Not(Box<Node>),
    /// `a && b && c`
    And(Vec<Node>),
    /// `a || b || c`
    Or(Vec<Node>),
    /// `(a)`
    Group(Box<Node>),
    /// `if c { } else { }`
    If(Box<If>),
    /// `if { Condition Then Else }`
    BareIf(Block),
    /// `while c { }`
    While(Box<Node>, Block),
    /// `for x in list { }`
    For(Box<For>),
    /// `match x { }`
    Match(Box<Match>),
    /// `var x: T = e`
    Var(Box<Var>),
    /// `x = e` or `x += e`
    Assign(Box<Assign>),
    /// An expression as a condition, such as `hp < 20`.
    Condition(Box<Expr>),
    /// `do |env| { }`
    Do(Do),
    /// Something that did not parse.
    Error,
}

/// A use of a name as a node.
#[derive(Clone, Debug)]
pub struct Use {
    /// The name.
    pub path: Path,
    /// Its bindings.
    pub bindings: Vec<Binding>,
    /// The parentheses around them, if any.
    pub parens: Option<Span>,
    /// Its children, if it has braces.
    pub block: Option<Block>,
    /// Whether a syntax error may have hidden a binding.
    pub damaged: bool,
}

/// `port <- value`, `port -> variable`, `port <-> variable` or just `port`.
#[derive(Clone, Debug)]
pub struct Binding {
    /// The port.
    pub port: Name,
    /// The arrow; none in the short form.
    pub arrow: Option<(Direction, Span)>,
    /// The value; in the short form, the port's name.
    pub value: Expr,
}

/// Nodes in braces.
#[derive(Clone, Debug)]
pub struct Block {
    /// The nodes.
    pub nodes: Vec<Node>,
    /// From `{` to `}`.
    pub span: Span,
}

/// An `if` node.
#[derive(Clone, Debug)]
pub struct If {
    /// The condition; a `Group` if it has parentheses.
    pub condition: Node,
    /// What runs when it succeeds.
    pub then: Block,
    /// What runs when it fails.
    pub otherwise: Option<Else>,
}

/// What follows `else`.
#[derive(Clone, Debug)]
pub enum Else {
    /// `else { }`
    Block(Block),
    /// `else if ...`
    If(Node),
}

/// A `for` node.
#[derive(Clone, Debug)]
pub struct For {
    /// The variable that takes each element.
    pub variable: Name,
    /// The list.
    pub list: Expr,
    /// The body.
    pub body: Block,
}

/// A `match` node.
#[derive(Clone, Debug)]
pub struct Match {
    /// The value to choose by.
    pub scrutinee: Expr,
    /// The arms.
    pub arms: Vec<Arm>,
    /// The braces around the arms.
    pub braces: Span,
}

/// `a | b => node`
#[derive(Clone, Debug)]
pub struct Arm {
    /// The values that choose it; none for `_`.
    pub patterns: Vec<Expr>,
    /// The place of the values or the `_`.
    pub pattern_span: Span,
    /// What it runs.
    pub body: ArmBody,
}

/// What follows `=>`.
#[derive(Clone, Debug)]
pub enum ArmBody {
    /// One node.
    Node(Node),
    /// A sequence in braces.
    Block(Block),
}

/// A `var` node.
#[derive(Clone, Debug)]
pub struct Var {
    /// The variable.
    pub name: Name,
    /// Its type.
    pub ty: Option<Type>,
    /// Its value.
    pub value: Option<Expr>,
}

/// An assignment.
#[derive(Clone, Debug)]
pub struct Assign {
    /// The variable.
    pub name: Name,
    /// The operator before `=`, if any.
    pub operator: Option<Operator>,
    /// The right side.
    pub value: Expr,
}

/// A leaf written in Rust.
#[derive(Clone, Debug)]
pub struct Do {
    /// The name between the bars.
    pub environment: Option<Name>,
    /// The Rust block, with its braces.
    pub body: Span,
}

/// An expression.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Its place.
    pub span: Span,
}

/// The kinds of [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// A literal.
    Literal(Literal),
    /// A variable, a constant or an enum's variant.
    Path(Path),
    /// `[a, b]`
    Array(Vec<Expr>),
    /// `(a)`
    Group(Box<Expr>),
    /// `!a`
    Not(Box<Expr>),
    /// `-a`
    Negate(Box<Expr>),
    /// `a + b`
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// Something that did not parse.
    Error,
}

/// A literal, before it is given a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    /// `true` or `false`.
    Bool(bool),
    /// A whole number, and the type of its suffix if it has one such as `u8`.
    Integer(u128, Option<Box<types::Type>>),
    /// A number with a fraction or an exponent, as digits that Rust parses, and the type of its suffix.
    Float(String, Option<Box<types::Type>>),
    /// `500ms`
    Duration(std::time::Duration),
    /// A string, with escapes resolved.
    String(String),
}

/// A binary operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `||`
    Or,
    /// `&&`
    And,
    /// `==`
    Equal,
    /// `!=`
    NotEqual,
    /// `<=`
    LessOrEqual,
    /// `>=`
    GreaterOrEqual,
    /// `<`
    Less,
    /// `>`
    Greater,
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `/`
    Divide,
    /// `%`
    Remainder,
}

impl Operator {
    /// Every operator, each before any that its symbol starts with.
    pub const ALL: [Operator; 13] = {
        use Operator::*;
        [
            Or,
            And,
            Equal,
            NotEqual,
            LessOrEqual,
            GreaterOrEqual,
            Less,
            Greater,
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
        ]
    };

    /// How it is written.
    pub fn symbol(self) -> &'static str {
        const SYMBOLS: &[&str; 13] = &["||", "&&", "==", "!=", "<=", ">=", "<", ">", "+", "-", "*", "/", "%"];
        SYMBOLS[self as usize]
    }

    /// How tightly it binds, from 1 for `||`.
    pub fn precedence(self) -> u8 {
        match self {
            Operator::Or => 1,
            Operator::And => 2,
            Operator::Add | Operator::Subtract => 4,
            Operator::Multiply | Operator::Divide | Operator::Remainder => 5,
            _ => 3,
        }
    }

    /// Whether it compares two values.
    pub fn is_comparison(self) -> bool {
        self.precedence() == 3
    }

    /// Whether it gives a number from two numbers.
    pub fn is_arithmetic(self) -> bool {
        self.precedence() > 3
    }
}

impl Node {
    /// This node and what stands in each of its pairs of parentheses, outermost first.
    pub fn layers(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| match &node.kind {
            NodeKind::Group(inner) => Some(&**inner),
            _ => None,
        })
    }

    /// The node inside any parentheses.
    pub fn ungrouped(&self) -> &Node {
        self.layers().last().unwrap_or(self)
    }

    /// Its first token after its attributes, in the text of its file.
    pub fn first_token(&self, text: &str) -> Span {
        let after_attributes = self.attributes.iter().map(|attribute| attribute.span.end).max();
        let rest = Span { start: after_attributes.unwrap_or(self.span.start), ..self.span }.range();
        (text.get(rest.clone()).map(|_| Lexer::new(self.span.file, text, rest, Dialect::File)))
            .and_then(|mut tokens| tokens.find(|token| token.kind != TokenKind::Comment))
            .map_or(self.span, |token| token.span)
    }

    /// The nodes written directly inside this one, in order, with those of its blocks.
    pub fn children(&self) -> Vec<&Node> {
        let mut children = Vec::new();
        self.push_children(&mut children);
        children
    }

    fn push_children<'a>(&'a self, list: &mut Vec<&'a Node>) {
        match &self.kind {
            NodeKind::Use(used) => list.extend(used.block.as_ref().map_or(&[][..], |block| &block.nodes)),
            NodeKind::Not(node) | NodeKind::Group(node) => list.push(node),
            NodeKind::And(nodes) | NodeKind::Or(nodes) => list.extend(nodes),
            NodeKind::If(branch) => {
                list.push(&branch.condition);
                list.extend(&branch.then.nodes);
                match &branch.otherwise {
                    Some(Else::Block(block)) => list.extend(&block.nodes),
                    Some(Else::If(node)) => list.push(node),
                    None => {}
                }
            }
            NodeKind::BareIf(block) => list.extend(&block.nodes),
            NodeKind::While(condition, body) => list.extend([&**condition].into_iter().chain(&body.nodes)),
            NodeKind::For(each) => list.extend(&each.body.nodes),
            NodeKind::Match(choice) => list.extend(choice.arms.iter().flat_map(|arm| match &arm.body {
                ArmBody::Node(node) => std::slice::from_ref(node),
                ArmBody::Block(block) => &block.nodes,
            })),
            _ => {}
        }
    }

    /// This node and all beneath it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            let first_child = pending.len();
            node.push_children(&mut pending);
            pending[first_child..].reverse();
            Some(node)
        })
    }
}

impl Expr {
    /// The expression inside any parentheses.
    pub fn ungrouped(&self) -> &Expr {
        if let ExprKind::Group(inner) = &self.kind { inner.ungrouped() } else { self }
    }

    /// Calls `visit` on each path in the expression.
    pub fn paths<'a>(&'a self, visit: &mut impl FnMut(&'a Path)) {
        match &self.kind {
            ExprKind::Path(path) => visit(path),
            ExprKind::Array(elements) => elements.iter().for_each(|element| element.paths(visit)),
            ExprKind::Group(inner) | ExprKind::Not(inner) | ExprKind::Negate(inner) => inner.paths(visit),
            ExprKind::Binary(_, left, right) => {
                left.paths(visit);
                right.paths(visit);
            }
            ExprKind::Literal(_) | ExprKind::Error => {}
        }
    }
}

impl From<&Name> for Expr {
    fn from(name: &Name) -> Self {
        Expr { kind: ExprKind::Path(Path { segments: vec![name.clone()], span: name.span }), span: name.span }
    }
}

impl Assign {
    /// The value that the variable gets: `x + 1` for `x += 1`.
    pub fn new_value(&self) -> std::borrow::Cow<'_, Expr> {
        let Some(operator) = self.operator else { return std::borrow::Cow::Borrowed(&self.value) };
        let kind = ExprKind::Binary(operator, Box::new((&self.name).into()), Box::new(self.value.clone()));
        std::borrow::Cow::Owned(Expr { kind, span: self.name.span.to(self.value.span) })
    }
}
