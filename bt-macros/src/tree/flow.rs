//! A region's graph of jumps as structured Rust.
//!
//! Rust has no `goto`, but `break 'label` jumps forward to the end of a block. An op with one way in is
//! written in place. An op with several follows a labelled block, which holds the op that dominates it,
//! so every jump to it is a `break`. The head of a loop wraps all that it dominates in a `loop`.

use bracetree_compiler::ir::{Edge, IndexVec, Notes, OpId, Target};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// One op as Rust, with holes for the code that its edges lead to.
pub struct Block {
    /// Its statements, condition or scrutinee.
    pub code: TokenStream,
    pub shape: Shape,
    /// An edge that `code` itself takes, through [`jump`].
    pub escape: Option<Edge>,
}

pub enum Shape {
    /// The statements never end.
    Leaves,
    /// The statements, and then an edge.
    Then(Edge),
    If(Edge, Edge),
    Match(Vec<Case>),
    /// Goes back to the head of a loop.
    Again(OpId),
}

pub struct Case {
    pub pattern: TokenStream,
    pub edge: Edge,
    /// Whether the edge's op uses what the pattern binds, and so must be written inside the arm.
    pub binds: bool,
}

impl Block {
    /// Tells the optimiser which answer a condition seldom gives.
    pub fn hinted(self, seldom_answer: Option<bool>) -> Block {
        let (code, hint) = (&self.code, seldom());
        match (seldom_answer, &self.shape) {
            (Some(true), Shape::If(..)) => Block { code: quote!((#code && { #hint true })), ..self },
            (Some(false), Shape::If(..)) => Block { code: quote!((#code || { #hint false })), ..self },
            _ => self,
        }
    }

    fn edges(&self) -> Vec<Edge> {
        match &self.shape {
            Shape::Leaves | Shape::Again(_) => Vec::new(),
            Shape::Then(next) => vec![*next],
            Shape::If(yes, no) => vec![*yes, *no],
            Shape::Match(cases) => cases.iter().map(|case| case.edge).collect(),
        }
    }
}

#[derive(Default)]
struct Vertex {
    block: Option<Block>,
    /// The last op that every way here passes. `None` for the entry, and for an op that is never reached.
    dominator: Option<OpId>,
    ways_in: usize,
    is_loop_head: bool,
    /// The ops with several ways in that it dominates, in order of execution.
    joins: Vec<OpId>,
    /// How many ops it dominates.
    size: usize,
}

struct Graph(IndexVec<OpId, Vertex>);

/// The body of a function that starts at `entry`. `render` is called for each op that can be reached.
pub fn structure(entry: Edge, mut render: impl FnMut(OpId) -> Block) -> TokenStream {
    let Target::Op(first) = entry.to else { return jump(entry) };
    let mut graph = Graph((0..=first.index()).map(|_| Vertex::default()).collect());
    graph.0[first].ways_in = 1;
    for op in graph.0.indices().rev() {
        if graph.0[op].ways_in > 0 {
            graph.add(op, render(op));
        }
    }
    for op in graph.0.indices() {
        let Vertex { dominator: Some(dominator), ways_in, size, .. } = graph.0[op] else { continue };
        graph.0[dominator].size += size + 1;
        if ways_in > 1 {
            graph.0[dominator].joins.insert(0, op);
        }
    }
    graph.follow(entry)
}

/// Statements that take an edge whose op, if it has one, follows a label.
pub fn jump(edge: Edge) -> TokenStream {
    let notes = note(edge.notes);
    match edge.to {
        Target::Success => quote!(#notes return __bt::Status::Success;),
        Target::Failure => quote!(#notes return __bt::Status::Failure;),
        Target::Op(op) => {
            let label = label("op", op);
            quote!(#notes break #label;)
        }
    }
}

pub fn note(notes: Notes) -> Option<TokenStream> {
    let first = Literal::u32_unsuffixed(notes.0);
    (notes != Notes::NONE).then(|| quote!(__probe.note(#first);))
}

/// A statement for a branch that is seldom taken.
pub fn seldom() -> TokenStream {
    quote!(__bt::seldom();)
}

fn label(prefix: &str, op: OpId) -> TokenStream {
    format!("'{prefix}{}", op.index()).parse().unwrap_or_default()
}

impl Graph {
    fn add(&mut self, op: OpId, block: Block) {
        // An escape is already written as a `break`, so it counts twice to get its label.
        for edge in block.edges().into_iter().chain(block.escape).chain(block.escape) {
            let Target::Op(next) = edge.to else { continue };
            let dominator = self.0[next].dominator.map_or(op, |other| self.common_dominator(other, op));
            self.0[next].dominator = Some(dominator);
            self.0[next].ways_in += 1;
        }
        if let Shape::Again(head) = block.shape {
            self.0[head].is_loop_head = true;
        }
        self.0[op].block = Some(block);
    }

    /// An op's dominators all have higher indices.
    fn common_dominator(&self, mut a: OpId, mut b: OpId) -> OpId {
        while a != b {
            let (lower, higher) = (a.min(b), a.max(b));
            (a, b) = (self.0[lower].dominator.unwrap_or(higher), higher);
        }
        a
    }

    /// The op to write in place of a jump along this edge.
    fn inlined(&self, edge: Edge) -> Option<OpId> {
        if let Target::Op(op) = edge.to { Some(op).filter(|&op| self.0[op].ways_in == 1) } else { None }
    }

    fn follow(&self, edge: Edge) -> TokenStream {
        let Some(op) = self.inlined(edge) else { return jump(edge) };
        let (notes, code) = (note(edge.notes), self.chain(op, false));
        quote!(#notes #code)
    }

    /// The code of an op and all that it dominates. Long chains are followed in a loop, and stay flat.
    fn chain(&self, first: OpId, is_in_its_loop: bool) -> TokenStream {
        let (mut code, mut next) = (TokenStream::new(), Some(first));
        while let Some(op) = next {
            if self.0[op].is_loop_head && !(is_in_its_loop && op == first) {
                let (label, body) = (label("again", op), self.chain(op, true));
                code.extend(quote!(#label: loop { #body }));
                break;
            }
            let (mut own, mut tail) = self.own_code(op);
            for &join in &self.0[op].joins {
                let (label, rest) = (label("op", join), tail.map(|op| self.chain(op, false)));
                (own, tail) = (quote!(#label: { #own #rest }), Some(join));
            }
            code.extend(own);
            next = tail;
        }
        code
    }

    /// An op's code with all but its largest branch inside, and the op that it falls through to.
    fn own_code(&self, op: OpId) -> (TokenStream, Option<OpId>) {
        let Some(Block { code, shape, .. }) = &self.0[op].block else { return (TokenStream::new(), None) };
        let size = |edge: Edge| self.inlined(edge).map(|op| self.0[op].size);
        let then = |code: TokenStream, edge: Edge| {
            let next = self.inlined(edge);
            let way = if next.is_some() { note(edge.notes) } else { Some(jump(edge)) };
            (quote!(#code #way), next)
        };
        match shape {
            Shape::Leaves => (code.clone(), None),
            Shape::Again(head) => {
                let label = label("again", *head);
                (quote!(continue #label;), None)
            }
            Shape::Then(next) => then(code.clone(), *next),
            Shape::If(yes, no) => {
                let (not, inside, after) =
                    if size(*yes) > size(*no) { (quote!(!), no, yes) } else { (quote!(), yes, no) };
                let inside = self.follow(*inside);
                then(quote!(if #not #code { #inside }), *after)
            }
            Shape::Match(cases) => {
                let free = cases.iter().enumerate().filter(|(_, case)| !case.binds);
                let largest = free.max_by_key(|(_, case)| size(case.edge)).map(|(position, _)| position);
                let arms = cases.iter().enumerate().map(|(position, Case { pattern, edge, .. })| {
                    let inside = (largest != Some(position)).then(|| self.follow(*edge));
                    quote!(#pattern => { #inside })
                });
                let code = quote!(match #code { #(#arms)* });
                match largest {
                    Some(position) => then(code, cases[position].edge),
                    None => (code, None),
                }
            }
        }
    }
}
