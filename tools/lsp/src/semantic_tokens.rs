//! Colours for editors that have no grammar for the language.

use super::position::position;
use super::workspace::Workspace;
use bracetree_compiler::model::{Model, OperationKind, Symbol};
use bracetree_files::is_rust;
use bracetree_syntax::keyword::Keyword;
use bracetree_syntax::lexer::{Dialect, Lexer, TokenKind, continues_word};
use lsp_types::{
    SemanticToken, SemanticTokenType as Class, SemanticTokens, SemanticTokensLegend, SemanticTokensParams,
};
use std::collections::{HashMap, HashSet};

static CLASSES: [Class; 10] = [
    Class::COMMENT,
    Class::STRING,
    Class::NUMBER,
    Class::KEYWORD,
    Class::FUNCTION,
    Class::MACRO,
    Class::PROPERTY,
    Class::VARIABLE,
    Class::TYPE,
    Class::ENUM_MEMBER,
];

pub fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: CLASSES.to_vec(), token_modifiers: Vec::new() }
}

fn class_of(model: &Model, symbol: Symbol) -> Class {
    match symbol {
        Symbol::Declaration(_) | Symbol::Tree(_) => Class::FUNCTION,
        Symbol::Builtin(_) => Class::MACRO,
        Symbol::Port(..) | Symbol::BuiltinPort(..) => Class::PROPERTY,
        Symbol::Variable(..) | Symbol::Constant(_) => Class::VARIABLE,
        Symbol::Enum(_) => Class::TYPE,
        Symbol::Variant(..) => Class::ENUM_MEMBER,
        Symbol::Operation(id) => match model.operations[id].kind {
            OperationKind::Field => Class::PROPERTY,
            OperationKind::Const => Class::VARIABLE,
            OperationKind::Function | OperationKind::Method | OperationKind::Query => Class::FUNCTION,
            OperationKind::Variant(_) => Class::ENUM_MEMBER,
            OperationKind::Infix(_) | OperationKind::Negate | OperationKind::Not => Class::TYPE,
        },
        Symbol::File(_) => Class::STRING,
    }
}

pub fn full(workspace: &mut Workspace, params: &SemanticTokensParams) -> Option<SemanticTokens> {
    let path = Some(workspace.path_of(&params.text_document.uri)).filter(|path| !is_rust(path))?;
    let analysis = workspace.programs.analyses_of(&path).pop()?;
    let file = analysis.file(&path)?;
    let source = analysis.lines(file);
    let symbols: HashMap<_, _> = analysis.model().references.iter().copied().collect();
    let types: Vec<_> = analysis.model().written_types.keys().map(ToString::to_string).collect();
    let types: HashSet<_> = types.iter().flat_map(|text| text.split(|c| !continues_word(c))).collect();
    let (mut data, mut last) = (Vec::new(), lsp_types::Position::default());
    for token in Lexer::new(file, source.text(), 0..source.text().len(), Dialect::File) {
        let text = &source.text()[token.span.range()];
        let class = match (token.kind, symbols.get(&token.span)) {
            (_, Some(&symbol)) => class_of(analysis.model(), symbol),
            (TokenKind::Comment, _) => Class::COMMENT,
            (TokenKind::String | TokenKind::Char, _) => Class::STRING,
            (TokenKind::Number, _) => Class::NUMBER,
            _ if Keyword::named(text).is_some() => Class::KEYWORD,
            _ if types.contains(text) => Class::TYPE,
            _ => continue,
        };
        let token_type = CLASSES.iter().position(|known| *known == class)? as u32;
        let mut offset = token.span.start as usize;
        // A token may not cross a line break.
        for line in text.split(['\n', '\r']) {
            if !line.is_empty() {
                let start = position(source, offset);
                data.push(SemanticToken {
                    delta_line: start.line - last.line,
                    delta_start: start.character - if start.line == last.line { last.character } else { 0 },
                    length: line.encode_utf16().count() as u32,
                    token_type,
                    token_modifiers_bitset: 0,
                });
                last = start;
            }
            offset += line.len() + 1;
        }
    }
    Some(SemanticTokens { result_id: None, data })
}
