//! Trees made by code, with closures as leaves. No macro is needed.
//!
//! A [`Node`] displays as the text that it stands for, and is checked and run as that text. So it can also
//! be made of declared nodes, and given to a program's `parse`.

mod closures;
mod text;

use bracetree_runtime::{Clock, Random, Status};
use bracetree_syntax::limits;
use std::time::Duration;

pub use closures::BuiltTree;
pub use text::{Argument, expression};

type Tick<'a, E> = Box<dyn FnMut(&mut E) -> Status + Send + 'a>;
type Halt<'a, E> = Box<dyn FnMut(&mut E) + Send + 'a>;

/// A node and all beneath it, for an environment of type `E`. Its closures may borrow for `'a`.
#[must_use]
pub struct Node<'a, E: ?Sized = ()> {
    head: Head,
    /// As they are written, such as `#[weight = 2]`.
    attributes: Vec<String>,
    /// As they are written, such as `n <- 3`.
    bindings: Vec<String>,
    children: Vec<Node<'a, E>>,
    tick: Option<Tick<'a, E>>,
    halt: Option<Halt<'a, E>>,
    wind_down: Option<Tick<'a, E>>,
    /// What it and its descendants have said of the environment.
    sources: Sources<E>,
    depth: usize,
}

enum Head {
    Name(String),
    Text(String),
}

struct Sources<E: ?Sized> {
    clock: Option<fn(&E) -> Duration>,
    random: Option<fn(&mut E) -> u32>,
}

/// A built-in or declared node, or a subtree, by its name.
pub fn node<'a, E: ?Sized>(name: impl Into<String>) -> Node<'a, E> {
    Node::new(Head::Name(name.into()))
}

/// Any node of the language, as it is written: `hp < 20`, `tries += 1`.
pub fn text<'a, E: ?Sized>(text: impl Into<String>) -> Node<'a, E> {
    Node::new(Head::Text(text.into()))
}

/// A leaf that calls a closure, which gives a `Status`, a `bool` or `()`. Its name may be any text.
pub fn leaf<'a, E: ?Sized, R: Into<Status>>(
    name: impl Into<String>,
    mut tick: impl FnMut(&mut E) -> R + Send + 'a,
) -> Node<'a, E> {
    Node { tick: Some(Box::new(move |env| tick(env).into())), ..node(name) }
}

macro_rules! composites {
    ($($function:ident $name:ident)*) => {$(
        #[doc = concat!("A `", stringify!($name), "`.")]
        pub fn $function<'a, E: ?Sized>(children: impl IntoIterator<Item = Node<'a, E>>) -> Node<'a, E> {
            node(stringify!($name)).children(children)
        }
    )*};
}

composites! {
    sequence Sequence
    fallback Fallback
    selector Selector
    reactive_sequence ReactiveSequence
    reactive_fallback ReactiveFallback
    parallel Parallel
    race Race
}

/// A `Repeat` of `n` rounds, or for ever if `n` is -1.
pub fn repeat<E: ?Sized>(n: i64, child: Node<'_, E>) -> Node<'_, E> {
    node("Repeat").input("n", n).child(child)
}

/// A `Retry` of `n` tries, or for ever if `n` is -1.
pub fn retry<E: ?Sized>(n: i64, child: Node<'_, E>) -> Node<'_, E> {
    node("Retry").input("n", n).child(child)
}

/// A `Timeout`.
pub fn timeout<E: Clock + ?Sized>(time: Duration, child: Node<'_, E>) -> Node<'_, E> {
    node("Timeout").input("time", time).child(child).with_clock()
}

/// A `Wait`.
pub fn wait<'a, E: Clock + ?Sized>(time: Duration) -> Node<'a, E> {
    node("Wait").input("time", time).with_clock()
}

/// An `Inverter`.
impl<E: ?Sized> std::ops::Not for Node<'_, E> {
    type Output = Self;

    fn not(self) -> Self {
        node("Inverter").child(self)
    }
}

impl<'a, E: ?Sized> Node<'a, E> {
    fn new(head: Head) -> Self {
        let (attributes, bindings, children) = Default::default();
        let sources = Sources { clock: None, random: None };
        Node {
            head,
            attributes,
            bindings,
            children,
            tick: None,
            halt: None,
            wind_down: None,
            sources,
            depth: 0,
        }
    }

    /// Adds a child.
    pub fn child(mut self, mut child: Self) -> Self {
        if child.depth > limits::NESTING {
            // Flat text that the parser refuses for its nesting, so that nothing here recurses without bound.
            child = text("!".repeat(2 * limits::NESTING) + "AlwaysFailure");
        }
        self.sources.clock = self.sources.clock.or(child.sources.clock);
        self.sources.random = self.sources.random.or(child.sources.random);
        self.depth = self.depth.max(child.depth + 1);
        self.children.push(child);
        self
    }

    /// Adds children.
    pub fn children(self, children: impl IntoIterator<Item = Self>) -> Self {
        children.into_iter().fold(self, Node::child)
    }

    /// Binds an input to a literal or an [`expression`].
    pub fn input(self, port: &str, value: impl Into<Argument>) -> Self {
        self.bind(port, "<-", &value.into().0)
    }

    /// Binds an output to a variable.
    pub fn output(self, port: &str, variable: &str) -> Self {
        self.bind(port, "->", &text::name(variable))
    }

    /// Binds an `inout` port to a variable.
    pub fn inout(self, port: &str, variable: &str) -> Self {
        self.bind(port, "<->", &text::name(variable))
    }

    fn bind(mut self, port: &str, arrow: &str, value: &str) -> Self {
        self.bindings.push(format!("{} {arrow} {value}", text::name(port)));
        self
    }

    /// Gives it a label for tools.
    pub fn label(self, label: &str) -> Self {
        self.attribute("name", label.into())
    }

    /// Gives a child of `RandomSequence` or `RandomFallback` its weight.
    pub fn weight(self, weight: impl Into<Argument>) -> Self {
        self.attribute("weight", weight.into())
    }

    /// Gives a child of `Utility` its score.
    pub fn score(self, score: impl Into<Argument>) -> Self {
        self.attribute("score", score.into())
    }

    fn attribute(mut self, name: &str, value: Argument) -> Self {
        self.attributes.push(format!("#[{name} = {}]", value.0));
        self
    }

    /// Calls a closure when this [`leaf`] is halted while it runs.
    pub fn on_halt(self, halt: impl FnMut(&mut E) + Send + 'a) -> Self {
        Node { halt: Some(Box::new(halt)), ..self }
    }

    /// Makes this [`leaf`] take time to stop. The closure is called after its halt, and again while it gives `Running`.
    pub fn on_wind_down<R: Into<Status>>(self, mut step: impl FnMut(&mut E) -> R + Send + 'a) -> Self {
        Node { wind_down: Some(Box::new(move |env| step(env).into())), ..self }
    }

    /// Lets the timed nodes anywhere in the tree read the environment's clock.
    pub fn with_clock(mut self) -> Self
    where
        E: Clock,
    {
        self.sources.clock = Some(E::now);
        self
    }

    /// Lets the random nodes anywhere in the tree draw from the environment.
    pub fn with_random(mut self) -> Self
    where
        E: Random,
    {
        self.sources.random = Some(E::next_u32);
        self
    }
}
