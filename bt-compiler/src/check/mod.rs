//! Syntax trees to a model, with every mistake and lint.
//!
//! The stages, in order: `load` follows includes, `declare` gathers the items, `infer` finds the
//! variables and their types, `build` makes typed nodes, `calls` checks how trees call each other,
//! `instances` copies the subtrees that take children,
//! and `aliasing`, `guards`, `lints`, `generated` and `rules` check the finished model. A large program is first
//! measured from its `shape` alone.

mod aliasing;
mod arguments;
mod attributes;
mod bound;
mod build;
mod builtins;
mod calls;
mod catalog;
mod constants;
mod coverage;
mod declare;
mod expr;
mod generated;
mod guards;
mod infer;
mod instances;
mod levels;
mod link;
mod lints;
mod literals;
mod load;
mod members;
mod operators;
mod outcomes;
mod patterns;
mod roots;
mod rules;
mod scope;
mod shape;
mod slips;
mod undeclared;
mod unknown;
mod unsetting;
mod usage;
mod uses;
mod writes;
mod written;

use crate::model::{Model, Symbol, VariableId};
use bracetree_syntax::ast;
use bracetree_syntax::diagnostic::{Diagnostic, Report};
use bracetree_syntax::files::Files;
use bracetree_syntax::source::{FileId, Sources, Span};
use load::LoneLine;
use roots::Roots;
use std::collections::HashMap;
use std::path::PathBuf;

pub use declare::DYNAMIC_OPTIONS;
pub use levels::LINTS;
pub use literals::fit;
pub use load::{FindSets, FoundSet, Input, PackedSets};

/// Who will use the model, which decides a few rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// The macro: every port needs a type, and written nodes are limited.
    Macro,
    /// The interpreter: `do` leaves are refused, and no Rust names are made.
    Interpreter,
    /// A tool that only reads: ports may lack types.
    #[default]
    Tool,
}

/// How to check.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Who will use the model.
    pub purpose: Purpose,
    /// Whether an undeclared node gets the ports and children that it is used with.
    pub infer: bool,
}

/// The result of checking a program.
#[derive(Clone, Debug)]
pub struct Checked {
    /// Every text that was read. Input `i` is `FileId(i)`.
    pub sources: Sources,
    /// The syntax tree of each text, by [`FileId`].
    pub syntax: Vec<ast::File>,
    /// The included files that could not be read.
    pub unread: Vec<PathBuf>,
    /// The paths of the node sets that could not be found.
    pub missing_sets: Vec<ast::Path>,
    /// The model, whole only if there are no errors.
    pub model: Model,
    /// The errors and warnings, in order of position.
    pub diagnostics: Vec<Diagnostic>,
}

impl Checked {
    /// Whether the program is refused.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Every diagnostic as text.
    pub fn render(&self, colour: bool) -> String {
        self.diagnostics.iter().map(|diagnostic| diagnostic.render(&self.sources, colour) + "\n\n").collect()
    }
}

/// Checks the program that `inputs` and their includes make together.
pub fn check(inputs: Vec<Input>, files: &mut dyn Files, options: Options) -> Checked {
    check_keeping(inputs, files, options, Keeps::Everything)
}

/// The same in about half the memory, for a caller that does not edit the text.
///
/// The trees in [`Checked::syntax`] have no nodes, and the model's references are only those to files.
pub fn check_model(inputs: Vec<Input>, files: &mut dyn Files, options: Options) -> Checked {
    check_keeping(inputs, files, options, Keeps::Model)
}

#[derive(Clone, Copy, PartialEq)]
enum Keeps {
    Everything,
    Model,
}

fn check_keeping(inputs: Vec<Input>, files: &mut dyn Files, options: Options, keeps: Keeps) -> Checked {
    let (checked, has_lone_line) = check_with(inputs.clone(), files, options, keeps, LoneLine::Repeats);
    // A lone `use trait` fetches the declarations only for a program that needs some and has none.
    let nodes = &checked.model.declarations;
    if has_lone_line && nodes.iter().all(|node| node.inferred) && (checked.has_errors() || !nodes.is_empty())
    {
        drop(checked);
        return check_with(inputs, files, options, keeps, LoneLine::Fetches).0;
    }
    checked
}

fn check_with(
    inputs: Vec<Input>,
    files: &mut dyn Files,
    options: Options,
    keeps: Keeps,
    lone_line: LoneLine,
) -> (Checked, bool) {
    let mut report = Report::default();
    let mut loaded = load::load(inputs, files, options, lone_line, &mut report);
    let (model, report) = if !loaded.refused {
        analyse(&mut loaded, options, keeps, report)
    } else if options.purpose == Purpose::Macro && loaded.empty_trees() {
        // The caller's Rust still needs the trait and the types.
        (analyse(&mut loaded, options, keeps, Report::default()).0, report)
    } else {
        (Model::default(), report)
    };
    let mut diagnostics = report.finish();
    // A set's warnings are for its own call.
    diagnostics.retain(|found| found.is_error() || model.is_own(found.span));
    let load::Loaded { sources, syntax, unread, missing_sets, has_lone_line, .. } = loaded;
    (Checked { sources, syntax, unread, missing_sets, model, diagnostics }, has_lone_line)
}

fn analyse(loaded: &mut load::Loaded, options: Options, keeps: Keeps, report: Report) -> (Model, Report) {
    let mut roots = Roots::take(&mut loaded.syntax);
    let analysed = run_stages(loaded, &mut roots, options, keeps, report);
    if keeps == Keeps::Everything {
        roots.put_back(&mut loaded.syntax);
    }
    analysed
}

fn run_stages(
    loaded: &load::Loaded,
    roots: &mut Roots,
    options: Options,
    keeps: Keeps,
    report: Report,
) -> (Model, Report) {
    let mut checker = Checker {
        options,
        keeps,
        report,
        sources: &loaded.sources,
        model: Model { sets: loaded.sets.clone(), ..Model::default() },
        link: link::Link::new(loaded, options.purpose),
        names: scope::Names::default(),
        catalog: catalog::Catalog::default(),
        answers: infer::Answers::default(),
        untyped: Vec::new(),
        trees: Vec::new(),
        incomplete: loaded.incomplete,
    };
    checker.declare(loaded);
    // The macro needs a model even then, and has a far lower limit on nodes.
    if loaded.size.is_large() && options.purpose != Purpose::Macro && checker.refuse_by_shape(roots) {
        return (Model::default(), checker.report);
    }
    checker.infer(roots);
    checker.build(roots);
    let mut calls = checker.check_calls();
    if !calls.past_a_limit && checker.instantiate() {
        calls = checker.check_calls();
    }
    let callees_first = calls.callees_first;
    checker.check_unsetting(&callees_first);
    checker.check_aliasing(&callees_first);
    checker.settle_guards(&callees_first);
    let outcomes = outcomes::of_program(&checker.model, &callees_first, |tree| checker.is_partial(tree));
    checker.check_guards(&outcomes);
    checker.lint(&callees_first, &outcomes);
    checker.check_generated_names();
    checker.check_rules(loaded);
    (checker.model, checker.report)
}

struct Checker<'a> {
    options: Options,
    keeps: Keeps,
    report: Report,
    sources: &'a Sources,
    model: Model,
    link: link::Link<'a>,
    names: scope::Names,
    catalog: catalog::Catalog,
    answers: infer::Answers,
    /// Each receiver whose type is not known, and the member asked of it.
    untyped: Vec<(Span, Span)>,
    /// Parallel to `model.trees`.
    trees: Vec<TreeFacts<'a>>,
    /// Whether an item or a file was lost to an error, so that an unknown name may be an echo.
    incomplete: bool,
}

/// What the stages know of a tree beyond its model.
struct TreeFacts<'a> {
    /// Without its nodes, which are in [`Roots`].
    syntax: &'a ast::TreeDef,
    /// Empty, or ending in `::`.
    namespace: String,
    levels: levels::Levels,
    /// Exempts it from `unused_tree`.
    included: bool,
    in_rust: bool,
    variables: HashMap<String, VariableId>,
    bound: bound::Bound,
    /// Where it has the word `children`.
    slots: Vec<Span>,
    /// For each variable, where it got its type.
    typed_at: Vec<Option<Span>>,
    /// The variables that a binding with a mistake may have been meant to write.
    maybe_written: Vec<VariableId>,
}

impl<'a> TreeFacts<'a> {
    fn new(syntax: &'a ast::TreeDef, namespace: String) -> Self {
        let (levels, variables, bound, slots, typed_at, maybe_written) = Default::default();
        TreeFacts {
            syntax,
            namespace,
            levels,
            included: false,
            in_rust: false,
            variables,
            bound,
            slots,
            typed_at,
            maybe_written,
        }
    }
}

impl Checker<'_> {
    /// Whether a tree lacks nodes: some that could not be read, or the children that its calls give it.
    fn is_partial(&self, tree: usize) -> bool {
        let syntax = self.trees[tree].syntax;
        syntax.damaged || syntax.children.is_some() && self.model.trees[tree].instance_of.is_none()
    }

    fn refer(&mut self, span: Span, symbol: Symbol) {
        if self.keeps == Keeps::Everything || matches!(symbol, Symbol::File(_)) {
            self.model.references.push((span, symbol));
        }
    }

    fn duplicate(&mut self, what: &str, name: &ast::Name, first: Span) {
        let message = format!("there is already {what} named `{}`", name.text);
        self.report.push(Diagnostic::error(name.span, message).related(first, "the first is here"));
    }
}

fn index(file: FileId) -> usize {
    file.0 as usize
}
