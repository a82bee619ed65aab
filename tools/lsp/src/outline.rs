//! Document symbols.

use super::client::Client;
use super::hover::describe;
use super::position::range_of;
use super::workspace::Workspace;
use bracetree_compiler::model::{Symbol, Variable};
use bracetree_project::Analysis;
use bracetree_syntax::ast::{Item, ItemKind, MemberKind, Name, TypeMemberKind};
use bracetree_syntax::source::Span;
use lsp_types::{DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolKind};
use std::collections::HashMap;

struct Outliner<'a> {
    analysis: &'a Analysis,
    symbols: HashMap<Span, Symbol>,
}

pub fn symbols(
    workspace: &mut Workspace,
    params: &DocumentSymbolParams,
    client: &Client,
) -> Option<DocumentSymbolResponse> {
    let path = workspace.path_of(&params.text_document.uri);
    let mut entries = Vec::new();
    for analysis in workspace.programs.analyses_of(&path) {
        // In reverse, so that a file included in several namespaces is shown in the first.
        let symbols = analysis.model().references.iter().rev().copied().collect();
        let outliner = Outliner { analysis: &analysis, symbols };
        let items = &analysis.syntax(analysis.file(&path)?).items;
        entries.extend(items.iter().filter_map(|item| outliner.item(item)));
    }
    Some(client.symbols(&params.text_document.uri, entries))
}

impl Outliner<'_> {
    fn item(&self, item: &Item) -> Option<DocumentSymbol> {
        let (name, kind, children) = match &item.kind {
            ItemKind::Trait { name, .. } => (name, SymbolKind::INTERFACE, Vec::new()),
            ItemKind::Const { name, .. } => (name, SymbolKind::CONSTANT, Vec::new()),
            ItemKind::Enum { name, variants } => {
                let variants =
                    variants.iter().map(|variant| self.leaf(&variant.name, SymbolKind::ENUM_MEMBER));
                (name, SymbolKind::ENUM, variants.collect())
            }
            ItemKind::Node(node) => {
                let ports = node.members.iter().filter_map(|member| {
                    let MemberKind::Port(port) = &member.kind else { return None };
                    Some(self.leaf(&port.name, SymbolKind::FIELD))
                });
                (&node.name, SymbolKind::FUNCTION, ports.collect())
            }
            ItemKind::Tree(tree) => (&tree.name, SymbolKind::CLASS, self.variables(&tree.name)),
            ItemKind::Rule(rule) => (rule.name.as_ref()?, SymbolKind::BOOLEAN, Vec::new()),
            ItemKind::Query(query) => (&query.name, SymbolKind::METHOD, Vec::new()),
            ItemKind::UseType(declared) => (
                &Name { text: declared.ty.text.clone(), span: declared.ty.span },
                if declared.is_enum { SymbolKind::ENUM } else { SymbolKind::STRUCT },
                declared.members.iter().filter_map(|member| self.member(&member.kind)).collect(),
            ),
            ItemKind::Include(_) | ItemKind::UseTrait(_) => return None,
        };
        let children = Some(children).filter(|children| !children.is_empty());
        Some(DocumentSymbol { range: range_of(self.analysis, item.span), children, ..self.leaf(name, kind) })
    }

    fn member(&self, member: &TypeMemberKind) -> Option<DocumentSymbol> {
        Some(match member {
            TypeMemberKind::Field(name, _) => self.leaf(name, SymbolKind::FIELD),
            TypeMemberKind::Const(name, _) => self.leaf(name, SymbolKind::CONSTANT),
            TypeMemberKind::Function(function) => self.leaf(&function.name, SymbolKind::METHOD),
            TypeMemberKind::Variant(name, ..) => self.leaf(name, SymbolKind::ENUM_MEMBER),
            TypeMemberKind::Rest => return None,
        })
    }

    fn variables(&self, tree: &Name) -> Vec<DocumentSymbol> {
        let Some(&Symbol::Tree(id)) = self.symbols.get(&tree.span) else { return Vec::new() };
        let variables = self.analysis.model().trees[id].variables.iter().enumerate();
        let entry = |(index, variable): (usize, &Variable)| {
            let name = Name { text: variable.written_name().to_owned(), span: variable.name.span };
            self.entry(&name, SymbolKind::VARIABLE, Some(Symbol::Variable(id, index)))
        };
        variables.map(entry).collect()
    }

    fn leaf(&self, name: &Name, kind: SymbolKind) -> DocumentSymbol {
        self.entry(name, kind, self.symbols.get(&name.span).copied())
    }

    #[expect(deprecated, reason = "the struct cannot be made without its deprecated field")]
    fn entry(&self, name: &Name, kind: SymbolKind, symbol: Option<Symbol>) -> DocumentSymbol {
        let range = range_of(self.analysis, name.span);
        DocumentSymbol {
            name: name.text.clone(),
            detail: symbol.map(|symbol| describe(self.analysis, symbol).signature),
            kind,
            tags: None,
            deprecated: None,
            range,
            selection_range: range,
            children: None,
        }
    }
}
