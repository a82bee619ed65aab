//! What the program has that fits a place.

use super::members::Members;
use super::place::Place;
use super::{MARKER, Offer, words};
use bracetree_compiler::builtin::{BUILTINS, PortKind};
use bracetree_compiler::model::{self, NodeKind, OperationKind, Symbol, Tree, TreeId};
use bracetree_project::{Analysis, extent};
use bracetree_syntax::ast::{Binding, Direction, Name, Use};
use bracetree_syntax::keyword::{Keyword, Role};
use bracetree_syntax::print;
use bracetree_syntax::source::Span;
use bracetree_syntax::types::Type;
use lsp_types::{CompletionItemKind as Kind, CompletionItemLabelDetails};
use std::collections::{BTreeSet, HashSet};

pub struct Offers<'a> {
    /// The checked draft.
    pub analysis: &'a Analysis,
    pub marker: Span,
    /// The text on each side of the word being typed.
    pub before: &'a str,
    pub after: &'a str,
    pub in_rust: bool,
}

/// A port of any kind of node, or a parameter.
struct Port<'a> {
    symbol: Symbol,
    name: &'a str,
    direction: Direction,
    required: bool,
}

impl<'a> Offers<'a> {
    pub fn at(&self, place: &Place) -> Vec<Offer> {
        let mut offers = match *place {
            Place::Free => Vec::new(),
            Place::AfterDot { is_after_self } => self.members().after_dot(self.marker, is_after_self),
            Place::Field(variant, written) => self.members().fields(variant, written),
            Place::Item => words::with_roles(&[Role::Item, Role::Visibility]),
            Place::Member => words::with_roles(&[Role::Direction, Role::Member]),
            Place::Parameter => words::with_roles(&[Role::Direction]),
            Place::Subject => self.subjects(),
            Place::Condition => words::offers(words::CONDITIONS),
            Place::Arm => words::offers(words::ARMS),
            Place::Type => self.types(),
            Place::Bound => words::bounds(),
            Place::Returns => words::offers(words::RETURNS),
            Place::ItemAttribute => words::offers(words::ITEM_ATTRIBUTES),
            Place::NodeAttribute => words::offers(words::NODE_ATTRIBUTES),
            Place::AttributeList(attribute) => words::offers(words::attribute_list(attribute)),
            Place::Node | Place::Broken => self.nodes(),
            Place::Qualified(names) => self.qualified(names),
            Place::Port(used) => self.unbound_ports(used),
            Place::Argument(used, binding) => self.arguments(used, binding),
            Place::Value => self.values(&|ty| ty.agrees_with(self.marker_type())),
            Place::List => self.values(&|ty| ty.element().is_some()),
            Place::Pattern(scrutinee) => self.patterns(scrutinee),
            Place::Default(port) => {
                self.fixed_values(&|ty| port.ty.as_ref().is_none_or(|written| written.text == ty.to_string()))
            }
        };
        // The first of a name hides the others, as a user's node hides a built-in.
        let mut seen = HashSet::new();
        offers.retain(|offer| !offer.text.contains(MARKER) && seen.insert(offer.item.label.clone()));
        offers
    }

    fn tree(&self) -> Option<(TreeId, &'a Tree)> {
        self.analysis.model().trees.iter().enumerate().find(|(_, tree)| extent(tree).contains(self.marker))
    }

    /// The marker is read as a variable, so inference gives it the type that its place wants.
    fn marker_type(&self) -> &'a Type {
        let marker =
            self.tree().and_then(|(_, tree)| tree.variables.iter().find(|it| it.name.text == MARKER));
        marker.map_or(&Type::Unknown, |variable| &variable.ty)
    }

    fn offer(&self, name: &str, kind: Kind, symbol: Symbol) -> Offer {
        Offer::of(self.analysis, name, kind, symbol)
    }

    fn members(&self) -> Members<'a> {
        Members { analysis: self.analysis, has_brackets: self.after.starts_with('(') }
    }

    fn types(&self) -> Vec<Offer> {
        let model = self.analysis.model();
        let enums = model.enums.iter().enumerate();
        let enums = enums.map(|(id, known)| self.offer(&known.name.text, Kind::ENUM, Symbol::Enum(id)));
        let written: BTreeSet<_> = model.written_types.keys().map(Type::to_string).collect();
        let written = written.into_iter().map(|text| Offer::new(text, Kind::STRUCT));
        enums.chain(written).chain(words::offers(words::TYPES)).collect()
    }

    /// What a rule may name.
    fn subjects(&self) -> Vec<Offer> {
        let model = self.analysis.model();
        let nodes = model.declarations.iter().enumerate();
        let nodes =
            nodes.map(|(id, node)| self.offer(&node.name.text, Kind::FUNCTION, Symbol::Declaration(id)));
        let trees = model.trees.iter().enumerate();
        nodes.chain(trees.map(|(id, tree)| self.offer(&tree.path, Kind::CLASS, Symbol::Tree(id)))).collect()
    }

    fn nodes(&self) -> Vec<Offer> {
        let declared = self.analysis.model().declarations.iter().enumerate();
        let mut offers = self.subtrees("");
        offers.extend(declared.map(|(id, node)| self.node(&node.name.text, Symbol::Declaration(id))));
        offers.extend(self.variables(&|_, _| true));
        offers.extend(self.members().giving(&|_| true, |kind| kind == OperationKind::Query));
        offers.extend(BUILTINS.iter().map(|info| self.node(info.id.name(), Symbol::Builtin(info.id))));
        offers.extend(words::keywords(|word| {
            word.role() == Role::Node && (word != Keyword::Do || self.in_rust)
        }));
        offers.extend(words::keywords(|word| word == Keyword::Else && self.before.ends_with('}')));
        offers
    }

    /// The other trees whose names start with `prefix`, as seen from the marker's namespace.
    fn subtrees(&self, prefix: &str) -> Vec<Offer> {
        let Some((here, tree)) = self.tree() else { return Vec::new() };
        let others = || self.analysis.model().trees.iter().enumerate().filter(|&(id, _)| id != here);
        model::namespaces(&tree.path)
            .flat_map(|namespace| {
                others().filter_map(move |(id, other)| {
                    Some(
                        self.node(
                            other.path.strip_prefix(namespace)?.strip_prefix(prefix)?,
                            Symbol::Tree(id),
                        ),
                    )
                })
            })
            .collect()
    }

    /// A node with its required ports and its braces, unless either is already written.
    fn node(&self, name: &str, symbol: Symbol) -> Offer {
        let (kind, has_children) = if let Symbol::Declaration(id) = symbol {
            (Kind::FUNCTION, self.analysis.model().declarations[id].children.is_some())
        } else if let Symbol::Builtin(builtin) = symbol {
            (Kind::CONSTRUCTOR, builtin.info().children.max != Some(0))
        } else {
            (Kind::CLASS, false)
        };
        let mut offer = self.offer(name, kind, symbol);
        let required = self.ports(symbol).into_iter().filter(|port| port.required).zip(1..);
        let bindings: Vec<_> = required
            .map(|(port, stop)| format!("{} {} ${stop}", print::name(port.name), port.direction.arrow()))
            .collect();
        let ports = if bindings.is_empty() { String::new() } else { format!(" ({})", bindings.join(", ")) };
        let tail = ports + if has_children { " {\n\t$0\n}" } else { "" };
        if !tail.is_empty() && !self.after.starts_with(['(', '{']) {
            offer.snippet = Some(format!("{}{tail}", offer.text));
        }
        offer
    }

    fn qualified(&self, names: &[Name]) -> Vec<Offer> {
        let prefix: String = names.iter().flat_map(|name| [&name.text, "::"]).collect();
        let mut offers = self.subtrees(&prefix);
        offers.extend(self.members().of_type(names));
        for (id, known) in self.analysis.model().enums.iter().enumerate() {
            if prefix.strip_suffix("::") == Some(&known.name.text) {
                offers.extend(known.variants.iter().enumerate().map(|(index, variant)| {
                    self.offer(&variant.name.text, Kind::ENUM_MEMBER, Symbol::Variant(id, index))
                }));
            }
        }
        offers
    }

    fn ports(&self, owner: Symbol) -> Vec<Port<'a>> {
        let declared = |ports: &'a [model::Port], symbol: &dyn Fn(usize) -> Symbol| {
            let port = |(index, port): (usize, &'a model::Port)| Port {
                symbol: symbol(index),
                name: &port.name.text,
                direction: port.direction,
                required: port.is_required(),
            };
            ports.iter().enumerate().map(port).collect()
        };
        let model = self.analysis.model();
        match owner {
            Symbol::Declaration(id) => {
                declared(&model.declarations[id].ports, &|port| Symbol::Port(id, port))
            }
            Symbol::Tree(id) => declared(&model.trees[id].parameters, &|port| Symbol::Variable(id, port)),
            Symbol::Builtin(builtin) => (builtin.info().ports.iter().enumerate())
                .map(|(index, port)| Port {
                    symbol: Symbol::BuiltinPort(builtin, index),
                    name: port.name,
                    direction: port.direction(),
                    required: port.is_required(),
                })
                .collect(),
            Symbol::Port(..)
            | Symbol::BuiltinPort(..)
            | Symbol::Variable(..)
            | Symbol::Enum(_)
            | Symbol::Variant(..)
            | Symbol::Constant(_)
            | Symbol::Operation(_)
            | Symbol::File(_) => Vec::new(),
        }
    }

    fn symbols_at(&self, span: Span) -> impl Iterator<Item = Symbol> {
        self.analysis.model().references.iter().filter(move |(at, _)| *at == span).map(|&(_, symbol)| symbol)
    }

    /// Each port of a node, with the binding that it has.
    fn bindings<'u>(&self, used: &'u Use) -> Vec<(Port<'a>, Option<&'u Binding>)> {
        let ports =
            self.symbols_at(used.path.last().span).next().map_or(Vec::new(), |owner| self.ports(owner));
        let bound: Vec<_> = (used.bindings.iter())
            .flat_map(|binding| self.symbols_at(binding.port.span).map(move |symbol| (symbol, binding)))
            .collect();
        let binding = |port: &Port| {
            bound.iter().find(|(symbol, _)| *symbol == port.symbol).map(|&(_, binding)| binding)
        };
        ports.into_iter().map(|port| (binding(&port), port)).map(|(binding, port)| (port, binding)).collect()
    }

    fn unbound_ports(&self, used: &Use) -> Vec<Offer> {
        let has_arrow = ["<-", "->"].iter().any(|arrow| self.after.starts_with(arrow));
        let unbound = self.bindings(used).into_iter().filter(|(_, binding)| binding.is_none());
        unbound
            .map(|(port, _)| {
                let mut offer = self.offer(port.name, Kind::FIELD, port.symbol);
                let arrow = format!(" {} ", port.direction.arrow());
                if !has_arrow {
                    offer.text += &arrow;
                }
                offer.item.label_details =
                    Some(CompletionItemLabelDetails { detail: Some(arrow), description: None });
                offer
            })
            .collect()
    }

    fn arguments(&self, used: &Use, binding: &Binding) -> Vec<Offer> {
        let is_this =
            |bound: Option<&Binding>| bound.is_some_and(|bound| bound.port.span == binding.port.span);
        let port = self.bindings(used).into_iter().find(|(_, bound)| is_this(*bound)).map(|(port, _)| port);
        let builtin_port = port.as_ref().and_then(|port| {
            let Symbol::BuiltinPort(builtin, index) = port.symbol else { return None };
            Some(&builtin.info().ports[index])
        });
        let fits = |ty: &Type| match builtin_port.map(|port| (port.kind, port.name == binding.port.text)) {
            _ if *ty == Type::Unknown => true,
            Some((PortKind::Rounds | PortKind::Ticks | PortKind::Threshold, _) | (PortKind::Time, false)) => {
                matches!(ty, Type::Int(_))
            }
            Some((PortKind::Number, _)) => ty.is_number(),
            _ => ty.agrees_with(self.marker_type()),
        };
        if port.is_none_or(|port| port.direction == Direction::In) {
            return self.values(&fits);
        }
        self.variables(&|ty, writable| writable && fits(ty))
    }

    fn patterns(&self, scrutinee: Span) -> Vec<Offer> {
        let mut nodes = self.tree().into_iter().flat_map(|(_, tree)| &tree.nodes);
        let Some((value, arms)) = nodes.find_map(|node| {
            let (value, arms) = if let NodeKind::Match(value, arms) = &node.kind {
                (value, &arms[..])
            } else if let NodeKind::Let(value, _) = &node.kind {
                (value, &[][..])
            } else {
                return None;
            };
            scrutinee.contains(value.span).then_some((value, arms))
        }) else {
            return Vec::new();
        };
        let taken: HashSet<_> = arms
            .iter()
            .flat_map(model::Pattern::values)
            .filter_map(model::Expr::value)
            .map(ToString::to_string)
            .chain(arms.iter().flat_map(|arm| self.covered_variants(arm)))
            .collect();
        let mut offers = self.fixed_values(&|ty| ty.agrees_with(&value.ty));
        let is_variant = |kind| matches!(kind, OperationKind::Variant(_));
        offers.extend(self.members().giving(&|ty| *ty == value.ty, is_variant));
        offers.retain(|offer| !taken.contains(&offer.item.label));
        if self.analysis.model().option_of(&value.ty).is_some() {
            offers.extend(words::offers(words::OPTION));
        }
        offers.push(Offer::new("_", Kind::KEYWORD));
        offers
    }

    /// The variants of Rust's enums of which a pattern leaves no value.
    fn covered_variants(&self, pattern: &model::Pattern) -> Vec<String> {
        if let model::Pattern::Or(alternatives) = pattern {
            return alternatives.iter().flat_map(|one| self.covered_variants(one)).collect();
        }
        let model::Pattern::Variant(id, fields) = pattern else { return Vec::new() };
        let variant = &self.analysis.model().operations[*id];
        let is_whole =
            fields.iter().all(|field| matches!(field, model::Pattern::Any | model::Pattern::Bind(_)));
        Vec::from_iter(is_whole.then(|| format!("{}::{}", variant.owner_path(), variant.name.text)))
    }

    fn values(&self, fits: &dyn Fn(&Type) -> bool) -> Vec<Offer> {
        let mut offers = self.variables(&|ty, _| fits(ty));
        offers.extend(self.fixed_values(fits));
        offers.extend(self.members().giving(fits, |_| true));
        offers
    }

    /// `fits` is given a variable's type and whether it may be written.
    fn variables(&self, fits: &dyn Fn(&Type, bool) -> bool) -> Vec<Offer> {
        let Some((id, tree)) = self.tree() else { return Vec::new() };
        let writable = |index| {
            tree.parameters.get(index).is_none_or(|port: &model::Port| port.direction != Direction::In)
        };
        (tree.variables.iter().enumerate())
            .filter(|(_, variable)| variable.scope.is_none_or(|scope| scope.contains(self.marker)))
            .filter(|&(index, variable)| fits(&variable.ty, variable.scope.is_none() && writable(index)))
            .map(|(index, variable)| {
                self.offer(variable.written_name(), Kind::VARIABLE, Symbol::Variable(id, index))
            })
            .collect()
    }

    /// Variants, constants, `true` and `false`.
    fn fixed_values(&self, fits: &dyn Fn(&Type) -> bool) -> Vec<Offer> {
        let model = self.analysis.model();
        let mut offers = Vec::new();
        for (id, known) in model.enums.iter().enumerate() {
            if fits(&Type::Enum(known.name.text.clone())) {
                offers.extend(known.variants.iter().enumerate().map(|(index, variant)| {
                    let path = format!("{}::{}", known.name.text, variant.name.text);
                    self.offer(&path, Kind::ENUM_MEMBER, Symbol::Variant(id, index))
                }));
            }
        }
        let constants = model.constants.iter().enumerate().filter(|(_, constant)| fits(&constant.ty));
        offers.extend(
            constants.map(|(id, it)| self.offer(&it.name.text, Kind::CONSTANT, Symbol::Constant(id))),
        );
        offers.extend(words::keywords(|word| word.role() == Role::Value && fits(&Type::Bool)));
        offers
    }
}
