//! JSON text to one record for each node, with places.

use super::{KEYS, NONE, ROLES, Role};
use crate::report::{Report, quoted};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::source::{FileId, Source, Span};
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use std::collections::HashSet;

/// An id, where it is written.
#[derive(Clone, Copy)]
pub struct Link {
    pub id: i64,
    pub span: Span,
}

pub struct Field<'a> {
    pub key: String,
    pub json: &'a str,
    pub span: Span,
}

pub struct Record<'a> {
    pub id: Link,
    pub role: Role,
    pub name: String,
    /// The place of the name.
    pub span: Span,
    pub parent: Option<Link>,
    /// For a branch, the child for true and the child for false, either of which may be [`NONE`].
    pub children: Vec<Link>,
    pub parameters: Vec<Field<'a>>,
}

impl Record<'_> {
    pub fn title(&self) -> String {
        format!("node {} ({})", self.id.id, quoted(&self.name))
    }
}

/// An object's entries in order, with any repeats.
struct Entries<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Entries<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Entries(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Entries<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

struct Reader<'a> {
    file: FileId,
    text: &'a str,
}

pub fn parse<'a>(file: FileId, source: &'a Source, report: &mut Report) -> Vec<Record<'a>> {
    let reader = Reader { file, text: source.text() };
    let text = reader.text.trim_start_matches('\u{feff}');
    let nodes = match serde_json::from_str::<&RawValue>(text) {
        Ok(whole) => serde_json::from_str::<Option<Vec<&RawValue>>>(whole.get()).map_err(|_| {
            Diagnostic::error(reader.span(whole.get()), "expected an array of nodes")
                .help("a node graph is `[{\"id\": 1, \"type\": 0, \"name\": \"Sequence\", ...}, ...]`")
        }),
        Err(error) => {
            let line = text.split('\n').nth(error.line().saturating_sub(1)).unwrap_or_default();
            let start =
                (0..error.column().min(line.len())).rfind(|&at| line.is_char_boundary(at)).unwrap_or(0);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            Err(Diagnostic::error(reader.span(&line[start..start]), format!("this is not JSON: {cause}")))
        }
    };
    let nodes = nodes.map_err(|error| report.push(error)).ok().flatten().unwrap_or_default();
    nodes
        .iter()
        .filter_map(|node| reader.record(node.get()).map_err(|error| report.push(error)).ok())
        .collect()
}

impl<'a> Reader<'a> {
    /// The place of a slice of the text.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr()).min(self.text.len());
        Span::new(self.file, start..start + part.len())
    }

    fn link(&self, key: &str, json: &str) -> Result<Link, Diagnostic> {
        let span = self.span(json);
        // Some writers put every number in quotes, or give it a fraction.
        let json = json.trim_matches('"');
        let whole = json.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
        let id = whole.map_or(json, |(whole, _)| whole).parse();
        id.map(|id| Link { id, span })
            .map_err(|_| Diagnostic::error(span, format!("`{key}` takes a whole number")))
    }

    fn record(&self, json: &'a str) -> Result<Record<'a>, Diagnostic> {
        let whole = self.span(json);
        let Entries(entries) =
            serde_json::from_str(json).map_err(|_| Diagnostic::error(whole, "a node must be an object"))?;
        let mut seen = HashSet::new();
        if let Some((key, value)) = entries.iter().find(|(key, _)| !seen.insert(key)) {
            return Err(Diagnostic::error(
                self.span(value.get()),
                format!("the key {} is repeated", quoted(key)),
            ));
        }
        let find = |wanted: &str| entries.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.get());
        let optional = |key| find(key).filter(|json| *json != "null");
        let required = |key| {
            optional(key).ok_or_else(|| Diagnostic::error(whole, format!("this node is missing its `{key}`")))
        };
        let id = self.link("id", required("id")?)?;
        if id.id == NONE {
            return Err(Diagnostic::error(id.span, "the id -1 stands for no node, so no node can have it"));
        }
        let span = self.span(required("name")?);
        let name = serde_json::from_str::<String>(required("name")?)
            .map_err(|_| Diagnostic::error(span, "`name` takes a string"))?;
        let code = self.link("type", required("type")?)?;
        let role = *usize::try_from(code.id).ok().and_then(|code| ROLES.get(code)).ok_or_else(|| {
            Diagnostic::error(
                code.span,
                format!("node {} ({}) has the unknown type {}", id.id, quoted(&name), code.id),
            )
            .help("the types are 0 (composite), 1 (decorator), 2 (branch) and 3 (leaf)")
        })?;
        let link = |key| optional(key).map_or(Ok(Link { id: NONE, span }), |json| self.link(key, json));
        let branches = vec![link("true_child")?, link("false_child")?];
        let listed = optional("children").map_or(Ok(Vec::new()), |json| {
            let ids = serde_json::from_str::<Vec<&RawValue>>(json);
            let ids =
                ids.map_err(|_| Diagnostic::error(self.span(json), "`children` takes an array of ids"))?;
            ids.iter().map(|id| self.link("children", id.get())).collect()
        })?;
        let (children, unused, rule) = match role {
            Role::Branch => (branches, listed, "a branch has `true_child` and `false_child`, not `children`"),
            Role::Composite | Role::Decorator | Role::Leaf => {
                (listed, branches, "only a branch, of type 2, has `true_child` and `false_child`")
            }
        };
        if let Some(stray) = unused.iter().find(|link| link.id != NONE) {
            return Err(Diagnostic::error(stray.span, rule));
        }
        let parent = find("parent").map(|_| link("parent")).transpose()?;
        let parameters = entries.iter().filter(|(key, _)| !KEYS.contains(&key.as_str()));
        let parameters = parameters.map(|(key, value)| Field {
            key: key.clone(),
            json: value.get(),
            span: self.span(value.get()),
        });
        Ok(Record {
            id,
            role,
            name: name.trim().to_owned(),
            span,
            parent,
            children,
            parameters: parameters.collect(),
        })
    }
}
