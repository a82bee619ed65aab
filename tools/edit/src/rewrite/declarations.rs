//! The text of a declaration, from what its form gives. Empty texts are left out.

use super::Refusal;
use super::properties::one_line;
use bracetree_compiler::model::{Model, OperationKind};
use bracetree_refactor::new_item_name;
use bracetree_syntax::lexer::is_name;
use bracetree_syntax::print;
use serde::Deserialize;

/// A port or a parameter.
#[derive(Debug, Deserialize)]
pub struct Port {
    direction: String,
    name: String,
    #[serde(rename = "type")]
    ty: String,
    default: String,
    optional: bool,
}

#[derive(Debug, Deserialize)]
pub struct Declaration {
    #[serde(default)]
    name: String,
    #[serde(default)]
    doc: String,
    #[serde(flatten)]
    what: What,
}

/// A node has no `kind`, so it comes last.
#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum What {
    Other(Other),
    Node(Node),
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
struct Node {
    ports: Vec<Port>,
    state: String,
    children: String,
    returns: String,
    /// The `E` of a `Result`.
    error: String,
    winds_down: bool,
    sleeps: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Other {
    Type { is_enum: bool, traits: String, members: Vec<Member>, is_open: bool },
    Query { parameters: String, returns: String, sleeps: bool },
    Constant { r#type: String, value: String },
    Rule { tree: String, claim: String },
    Assumption { claim: String },
}

#[derive(Debug, Deserialize)]
struct Member {
    kind: MemberKind,
    name: String,
    /// A function's parameters, or what a variant holds.
    data: String,
    r#type: String,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
enum MemberKind {
    Field,
    Variant,
    Const,
    Fn,
}

fn identifier(name: &str) -> Result<String, Refusal> {
    let name = name.trim();
    if is_name(name) {
        return Ok(print::name(name));
    }
    Err(format!("`{name}` is not a name: use letters, digits and `_`, and start with a letter"))
}

/// `text` after `lead`, or nothing if it is empty.
fn clause(lead: &str, text: &str) -> Result<String, Refusal> {
    one_line(text).map(|text| if text.is_empty() { String::new() } else { format!("{lead}{text}") })
}

fn function(name: &str, parameters: &str, returns: &str) -> Result<String, Refusal> {
    Ok(format!("fn {}({}) -> {}", identifier(name)?, one_line(parameters)?, one_line(returns)?))
}

impl Port {
    pub fn text(&self) -> Result<String, Refusal> {
        let (direction, name) = (one_line(&self.direction)?, identifier(&self.name)?);
        let (ty, default) = (clause(": ", &self.ty)?, clause(" = ", &self.default)?);
        Ok(format!("{direction} {name}{}{ty}{default}", if self.optional { "?" } else { "" }))
    }
}

impl Declaration {
    /// `step` is one level of indentation.
    pub fn text(&self, model: &Model, step: &str) -> Result<String, Refusal> {
        let lines = self.doc.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let docs: String = lines.flat_map(|line| ["/// ", line, "\n"]).collect();
        Ok(docs
            + &match &self.what {
                What::Node(node) => node.text(&new_item_name(model, &self.name)?)?,
                What::Other(other) => other.text(self.name.trim(), model, step)?,
            })
    }
}

impl Node {
    fn text(&self, name: &str) -> Result<String, Refusal> {
        let mut members = self.ports.iter().map(Port::text).collect::<Result<Vec<_>, _>>()?;
        members.extend([clause("state: ", &self.state)?, clause("children: ", &self.children)?]);
        members.extend(self.winds_down.then(|| "winds_down".to_owned()));
        members.extend(self.sleeps.then(|| "sleeps".to_owned()));
        members.retain(|member| !member.is_empty());
        let braces =
            if members.is_empty() { String::new() } else { format!(" {{ {} }}", members.join(", ")) };
        let returns = match (one_line(&self.returns)?, one_line(&self.error)?) {
            (plain, "") => clause(" -> ", plain)?,
            ("", error) => format!(" -> Result<Status, {error}>"),
            (plain, error) => format!(" -> Result<{plain}, {error}>"),
        };
        Ok(format!("node {name}{braces}{returns}"))
    }
}

impl Other {
    fn text(&self, name: &str, model: &Model, step: &str) -> Result<String, Refusal> {
        let taken = |what| Err(format!("there is already a {what} named `{name}`"));
        match self {
            Other::Type { is_enum, traits, members, is_open } => {
                let mut lines = members.iter().map(Member::text).collect::<Result<Vec<_>, _>>()?;
                lines.extend(is_open.then(|| "..".to_owned()));
                let body: String = lines.iter().flat_map(|line| [step, line, "\n"]).collect();
                let body = if body.is_empty() { ";".to_owned() } else { format!(" {{\n{body}}}") };
                let word = if *is_enum { "enum" } else { "struct" };
                Ok(format!("use {word} {}{}{body}", one_line(name)?, clause(": ", traits)?))
            }
            Other::Query { .. }
                if model
                    .operations
                    .iter()
                    .any(|one| one.kind == OperationKind::Query && one.name.text == name) =>
            {
                taken("query")
            }
            Other::Query { parameters, returns, sleeps } => {
                Ok(function(name, parameters, returns)? + if *sleeps { " { sleeps }" } else { ";" })
            }
            Other::Constant { .. } if model.constants.iter().any(|one| one.name.text == name) => {
                taken("constant")
            }
            Other::Constant { r#type, value } => {
                Ok(format!("const {}: {}{};", identifier(name)?, one_line(r#type)?, clause(" = ", value)?))
            }
            Other::Rule { .. } if model.rules.iter().any(|rule| rule.name.text == name) => taken("rule"),
            Other::Rule { tree, claim } => {
                Ok(format!("rule {}{} = {};", identifier(name)?, clause(" for ", tree)?, one_line(claim)?))
            }
            Other::Assumption { claim } => Ok(format!("assume {};", one_line(claim)?)),
        }
    }
}

impl Member {
    fn text(&self) -> Result<String, Refusal> {
        let (name, data, ty) = (identifier(&self.name)?, one_line(&self.data)?, one_line(&self.r#type)?);
        let has_names = data.replace("::", "").contains(':');
        Ok(match self.kind {
            MemberKind::Field => format!("{name}: {ty},"),
            MemberKind::Const => format!("const {name}: {ty};"),
            MemberKind::Fn => function(&self.name, data, ty)? + ";",
            MemberKind::Variant if data.is_empty() => format!("{name},"),
            MemberKind::Variant if has_names => format!("{name} {{ {data} }},"),
            MemberKind::Variant => format!("{name}({data}),"),
        })
    }
}
