//! The nodes of a tree.

use super::expr::{Access, Expr, ExprKind, Pattern};
use super::name::{Name, Path};
use super::operator::Infix;
use super::ty::Type;
use crate::keyword::Keyword;
use crate::lexer::{Dialect, Lexer, TokenKind};
use crate::source::Span;

/// A node of a tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// Its attributes: a label, a weight or a score.
    pub attributes: Box<[Attribute]>,
    /// What it is.
    pub kind: NodeKind,
    /// From its first attribute to its last token, without a separator.
    pub span: Span,
}

/// The kinds of [`Node`]. They are boxed, since the size of this decides how much memory a large file takes.
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// A name with any ports and children: a node, a subtree or, when bare, perhaps a variable.
    Use(Box<Use>),
    /// `!a`
    Not(Box<Node>),
    /// `a && b && c`
    And(Box<[Node]>),
    /// `a || b || c`
    Or(Box<[Node]>),
    /// `(a)`
    Group(Box<Node>),
    /// `if c { } else { }`
    If(Box<If>),
    /// `if { Condition Then Else }`
    BareIf(Box<Block>),
    /// `while c { }`
    While(Box<Node>, Box<Block>),
    /// `for x in list { }`
    For(Box<For>),
    /// `match x { }`
    Match(Box<Match>),
    /// `select { }`
    Select(Box<Select>),
    /// `var x: T = e`
    Var(Box<Var>),
    /// `x = e` or `x += e`
    Assign(Box<Assign>),
    /// An expression as a condition, such as `hp < 20`.
    Condition(Box<Expr>),
    /// `do |env| { }`
    Do(Box<Do>),
    /// Something that did not parse.
    Error,
}

/// A use of a name as a node.
#[derive(Clone, Debug)]
pub struct Use {
    /// The name.
    pub path: Path,
    /// Its bindings.
    pub bindings: Box<[Binding]>,
    /// The parentheses around them, if any.
    pub parens: Option<Span>,
    /// Its children, if it has braces.
    pub block: Option<Box<Block>>,
    /// Whether a syntax error may have hidden a binding.
    pub damaged: bool,
}

impl Use {
    /// Whether the name has neither ports nor children.
    pub fn is_bare(&self) -> bool {
        self.parens.is_none() && self.block.is_none()
    }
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
    /// What chooses it.
    pub pattern: Pattern,
    /// What it runs.
    pub body: ArmBody,
}

/// A `select` node.
#[derive(Clone, Debug)]
pub struct Select {
    /// The arms, of which there is at least one.
    pub arms: Vec<SelectArm>,
    /// The braces around the arms.
    pub braces: Span,
}

/// `while guard => node`, `if guard => node` or `_ => node`
#[derive(Clone, Debug)]
pub struct SelectArm {
    /// Which of the three it is.
    pub kind: ArmKind,
    /// Its first token.
    pub keyword: Span,
    /// Its guard, unless it is `_`.
    pub guard: Option<Node>,
    /// What it runs.
    pub body: ArmBody,
}

/// When an arm of a `select` needs its guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ArmKind {
    /// `while`: on every tick.
    While,
    /// `if`: only to start.
    If,
    /// `_`: it has none.
    Otherwise,
}

impl ArmKind {
    /// Every kind.
    pub const ALL: [ArmKind; 3] = [ArmKind::While, ArmKind::If, ArmKind::Otherwise];

    /// The token that starts such an arm.
    pub fn text(self) -> &'static str {
        match self {
            ArmKind::While => Keyword::While.text(),
            ArmKind::If => Keyword::If.text(),
            ArmKind::Otherwise => "_",
        }
    }

    /// Whether such an arm has a guard.
    pub fn has_guard(self) -> bool {
        self != ArmKind::Otherwise
    }
}

/// What follows `=>`.
#[derive(Clone, Debug)]
pub enum ArmBody {
    /// One node.
    Node(Node),
    /// A sequence in braces.
    Block(Block),
}

impl ArmBody {
    /// The one node, or those in the braces.
    pub fn nodes(&self) -> &[Node] {
        match self {
            ArmBody::Node(node) => std::slice::from_ref(node),
            ArmBody::Block(block) => &block.nodes,
        }
    }

    /// Its place.
    pub fn span(&self) -> Span {
        let (ArmBody::Node(Node { span, .. }) | ArmBody::Block(Block { span, .. })) = self;
        *span
    }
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
    /// The fields after it, as in `pose.at.x = 0`.
    pub fields: Vec<Name>,
    /// The operator before `=`, if any.
    pub operator: Option<Infix>,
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

/// `#[name]`, `#[name(a, b)]` or `#[name = value]`.
#[derive(Clone, Debug, Default)]
pub struct Attribute {
    /// Its name.
    pub name: Name,
    /// What stands in parentheses.
    pub list: Vec<Path>,
    /// What follows `=`.
    pub value: Option<Expr>,
    /// If it is on an item and not ours, all its Rust tokens. It then has no list or value.
    pub rust: Option<Span>,
    /// The Rust tokens of the condition of each `cfg_attr` around it.
    pub conditions: Vec<Span>,
    /// From `#` to `]`. Those in one `cfg_attr` share it.
    pub span: Span,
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
            Direction::In => Keyword::In.text(),
            Direction::Out => Keyword::Out.text(),
            Direction::InOut => Keyword::InOut.text(),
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

impl Node {
    /// This node and what stands in each of its pairs of parentheses, outermost first.
    pub fn layers(&self) -> impl Iterator<Item = &Node> {
        std::iter::successors(Some(self), |node| {
            if let NodeKind::Group(inner) = &node.kind { Some(&**inner) } else { None }
        })
    }

    /// The node inside any parentheses.
    pub fn ungrouped(&self) -> &Node {
        self.layers().last().unwrap_or(self)
    }

    /// The braces that hold its children, unless they are parts of its syntax, as the branches of an `if` are.
    pub fn braces(&self) -> Option<&Block> {
        if let NodeKind::Use(used) = &self.kind {
            return used.block.as_deref();
        }
        if let NodeKind::BareIf(block) = &self.kind { Some(block) } else { None }
    }

    /// Its first token after its attributes, in the text of its file.
    pub fn first_token(&self, text: &str) -> Span {
        let after_attributes = self.attributes.iter().map(|attribute| attribute.span.end).max();
        let rest = Span { start: after_attributes.unwrap_or(self.span.start), ..self.span }.range();
        (text.get(rest.clone()).map(|_| Lexer::new(self.span.file, text, rest, Dialect::File)))
            .and_then(|mut tokens| tokens.find(|token| token.kind != TokenKind::Comment))
            .map_or(self.span, |token| token.span)
    }
}

impl Assign {
    /// The value that the variable gets: `x + 1` for `x += 1`.
    pub fn new_value(&self) -> std::borrow::Cow<'_, Expr> {
        let Some(operator) = self.operator else { return std::borrow::Cow::Borrowed(&self.value) };
        std::borrow::Cow::Owned(Expr::joined(operator, self.target(), self.value.clone()))
    }

    /// The left side, as an expression.
    pub fn target(&self) -> Expr {
        self.fields.iter().fold((&self.name).into(), |receiver: Expr, name| Expr {
            span: receiver.span.to(name.span),
            kind: ExprKind::Access(Box::new(Access { receiver, name: name.clone(), arguments: None })),
        })
    }
}
