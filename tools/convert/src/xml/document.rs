//! XML text to elements, as leniently as BehaviorTree.CPP reads it.
//!
//! A raw `&` or `<` in an attribute and `--` in a comment are taken as they stand. Only the five
//! predefined entities and character references are expanded, so a text never grows or opens a file.

use crate::report::quoted;
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::limits;
use bracetree_syntax::source::{FileId, Span};
use quick_xml::Reader;
use quick_xml::events::attributes::AttrError;
use quick_xml::events::{BytesStart, Event};
use std::collections::HashSet;

#[derive(Debug, Default)]
pub struct Element {
    pub name: String,
    /// The `<` and the name.
    pub span: Span,
    pub attributes: Vec<Attribute>,
    pub children: Vec<Element>,
    /// The text directly inside it.
    pub text: String,
    /// The comments between its previous sibling and it.
    pub comments: Vec<String>,
    /// The comments after its last child.
    pub last_comments: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: String,
    pub value: String,
    pub span: Span,
}

impl Element {
    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub fn value(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|attribute| attribute.value.as_str())
    }

    pub fn tag(&self) -> String {
        quoted(&format!("<{}>", self.name))
    }

    /// From its name to the last name or attribute inside it.
    pub fn extent(&self) -> Span {
        let spans = self
            .descendants()
            .flat_map(|inner| inner.attributes.iter().map(|attribute| attribute.span).chain([inner.span]));
        self.span.to(spans.max().unwrap_or(self.span))
    }

    /// This element and all inside it, parents first.
    pub fn descendants(&self) -> impl Iterator<Item = &Element> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let element = pending.pop()?;
            pending.extend(element.children.iter().rev());
            Some(element)
        })
    }
}

/// `<root>` and `<BehaviorTree>` are no levels of a tree.
const DEEPEST: usize = limits::NESTING + 3;

/// The document's one element. Comments after it count among its last.
pub fn parse(file: FileId, whole: &str) -> Result<Element, Diagnostic> {
    let text = whole.trim_start_matches('\u{feff}');
    let skipped = whole.len() - text.len();
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    (config.allow_dangling_amp, config.allow_unmatched_ends, config.check_end_names) = (true, true, false);
    let span = |start: u64, end: u64| within(file, whole, skipped + start as usize, skipped + end as usize);
    let (mut document, mut open) = (Element::default(), Vec::<Element>::new());
    let mut elements = 0;
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event().map_err(|error| {
            let at = reader.error_position();
            Diagnostic::error(span(at, at + 1), format!("this is not XML: {error}"))
                .help("check the quotes, the `>` and the `-->` from here on")
        })?;
        let here = span(start, reader.buffer_position());
        let depth = open.len();
        let parent = open.last_mut().unwrap_or(&mut document);
        match &event {
            Event::Start(_) if depth >= DEEPEST => {
                let message = format!("this is nested deeper than the limit of {} levels", limits::NESTING);
                return Err(Diagnostic::error(here, message));
            }
            Event::Start(_) | Event::Empty(_) if elements == limits::EXPANDED_NODES => {
                return Err(Diagnostic::error(here, "there are more elements than the limit of 1,000,000"));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                elements += 1;
                let comments = std::mem::take(&mut parent.last_comments);
                let element = Element { comments, ..element(tag, here, whole)? };
                if matches!(event, Event::Start(_)) {
                    open.push(element)
                } else {
                    parent.children.push(element)
                }
            }
            Event::End(tag) => {
                let closed = close(open.pop(), tag, here)?;
                open.last_mut().unwrap_or(&mut document).children.push(closed);
            }
            Event::Text(_) | Event::GeneralRef(_) | Event::CData(_) if depth == 0 => {
                let stray = whole[here.range()].trim_start();
                if !stray.is_empty() {
                    let at = Span { start: here.end - stray.len() as u32, ..here };
                    return Err(Diagnostic::error(at, "this text is outside any XML element"));
                }
            }
            Event::Text(_) | Event::GeneralRef(_) => parent.text += &unescape(&whole[here.range()]),
            Event::CData(data) => parent.text += data,
            Event::Comment(comment) => parent.last_comments.push(unindent(comment)),
            Event::DocType(doctype) if doctype.contains("<!ENTITY") => {
                let error = Diagnostic::error(here, "entity declarations are refused");
                return Err(
                    error.help("BehaviorTree.CPP does not expand them either; write their text in place")
                );
            }
            Event::DocType(_) | Event::Decl(_) | Event::PI(_) => {}
            Event::Eof => break,
        }
    }
    if let Some(unclosed) = open.last() {
        return Err(Diagnostic::error(unclosed.span, format!("{} is never closed", unclosed.tag())));
    }
    if let Some(second) = document.children.get(1) {
        return Err(Diagnostic::error(second.span, "an XML file has only one outermost element"));
    }
    let empty = || Diagnostic::error(Span::new(file, 0..0), "the file has no XML element");
    let mut root = document.children.pop().ok_or_else(empty)?;
    root.last_comments.append(&mut document.last_comments);
    Ok(root)
}

/// A span that is safe to slice with, whatever the offsets.
fn within(file: FileId, text: &str, start: usize, end: usize) -> Span {
    let boundary = |at: usize| (at..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    Span::new(file, boundary(start)..boundary(end.max(start)))
}

fn close(element: Option<Element>, name: &str, span: Span) -> Result<Element, Diagnostic> {
    let closing = quoted(&format!("</{name}>"));
    match element {
        Some(element) if element.name == name => Ok(element),
        Some(element) => Err(Diagnostic::error(span, format!("{closing} does not close {}", element.tag()))
            .related(element.span, "it is opened here")),
        None => Err(Diagnostic::error(span, format!("{closing} closes nothing"))),
    }
}

fn element(tag: &BytesStart, span: Span, text: &str) -> Result<Element, Diagnostic> {
    let at = |start: usize, end: usize| {
        let inside = span.start as usize + 1;
        within(span.file, text, inside + start, inside + end)
    };
    let name = tag.name().0.to_owned();
    let head = span.to(at(0, name.len()));
    if !is_name(&name) {
        return Err(Diagnostic::error(head, format!("{} is not the name of an XML element", quoted(&name))));
    }
    let (mut attributes, mut seen) = (Vec::new(), HashSet::new());
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| {
            let (offset, message) = match error {
                AttrError::ExpectedEq(offset) => (offset, "an attribute needs `=` and a value"),
                AttrError::ExpectedValue(offset) | AttrError::UnquotedValue(offset) => {
                    (offset, "an attribute's value must be in quotes")
                }
                AttrError::ExpectedName(_) | AttrError::ExpectedQuote(..) | AttrError::Duplicated(..) => {
                    (0, "an attribute's value has no closing quote")
                }
            };
            Diagnostic::error(at(offset, offset + 1), message)
        })?;
        let offset = |part: &str| part.as_ptr().addr().saturating_sub(tag.as_ptr().addr()).min(tag.len());
        let (name, value) = (attribute.key.0, &*attribute.value);
        let span = at(offset(name), offset(value) + value.len() + 1);
        if !is_name(name) {
            return Err(Diagnostic::error(span, format!("{} is not the name of an attribute", quoted(name))));
        }
        if !seen.insert(name) {
            return Err(Diagnostic::error(span, format!("the attribute {} is repeated", quoted(name))));
        }
        attributes.push(Attribute { name: name.to_owned(), value: unescape(value), span });
    }
    Ok(Element { name, span: head, attributes, ..Element::default() })
}

fn is_name(name: &str) -> bool {
    let is_letter = |c: char| !c.is_ascii() || c.is_alphabetic() || matches!(c, '_' | ':');
    name.starts_with(is_letter) && name.chars().all(|c| is_letter(c) || matches!(c, '0'..='9' | '.' | '-'))
}

fn unescape(raw: &str) -> String {
    let raw = raw.replace("\r\n", "\n").replace('\r', "\n");
    let mut parts = raw.split('&');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (character, rest) = part
            .split_once(';')
            .and_then(|(name, rest)| Some((reference(name)?, rest)))
            .unwrap_or(('&', part));
        text.push(character);
        text.push_str(rest);
    }
    text
}

fn reference(name: &str) -> Option<char> {
    let code = match name.strip_prefix('#') {
        Some(number) => {
            number.strip_prefix('x').map_or_else(|| number.parse(), |hex| u32::from_str_radix(hex, 16))
        }
        None => return quick_xml::escape::resolve_xml_entity(name)?.chars().next(),
    };
    char::from_u32(code.ok()?).filter(|&character| character != '\0')
}

/// A comment or a description without the file's indentation.
pub fn unindent(text: &str) -> String {
    let text = text.replace("\r\n", "\n");
    text.trim().split(['\n', '\r']).map(str::trim).collect::<Vec<_>>().join("\n")
}
