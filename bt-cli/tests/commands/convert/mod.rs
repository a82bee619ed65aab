//! `bt convert`, and the readers and writers behind it.

mod behaviour;
mod command;
mod corpus;
mod from_xml;
mod json;
mod properties;
mod refusals;
mod to_xml;

use bracetree_compiler::check::{self, Checked, Input, Options};
use bracetree_compiler::model::Model;
use bracetree_convert::{self as convert, Converted, Format};
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;

fn import(text: &str, format: Format) -> Converted {
    convert::import_with(Source::new("input", text), format, &Model::default(), false, &mut Disk)
}

#[track_caller]
fn checked(text: &str, infer: bool) -> Checked {
    let options = Options { infer, ..Options::default() };
    let checked = check::check(vec![Input::file(Source::new("input", text))], &mut Disk, options);
    assert!(!checked.has_errors(), "{}", checked.render(false));
    checked
}

#[track_caller]
fn export(text: &str, format: Format) -> Converted {
    convert::export(&checked(text, true), format, None)
}

/// A file of format 4 whose main tree has `nodes` on its second line, and then `rest`.
fn xml_with(nodes: &str, rest: &str) -> String {
    let start = r#"<root BTCPP_format="4" main_tree_to_execute="main"><BehaviorTree ID="main">"#;
    format!("{start}\n{nodes}\n</BehaviorTree>{rest}</root>")
}

fn xml(nodes: &str) -> String {
    xml_with(nodes, "")
}

/// A text with single spaces, and without the commas that only a broken list has.
fn flat(text: &str) -> String {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    text.replace("( ", "(").replace(", )", ")").replace(", }", " }").replace("> <", "><")
}

trait Assertions {
    fn text(&self) -> &str;
    fn has(&self, part: &str) -> &Self;
    fn says(&self, line: u32, message: &str) -> &Self;
    fn is_exact(&self) -> &Self;
    fn is_refused(&self, line: u32, message: &str);
}

impl Assertions for Converted {
    #[track_caller]
    fn text(&self) -> &str {
        assert!(self.text.is_some(), "{}", self.render(false));
        self.text.as_deref().unwrap()
    }

    #[track_caller]
    fn has(&self, part: &str) -> &Self {
        assert!(flat(self.text()).contains(part), "expected {part}\nin {}", flat(self.text()));
        self
    }

    #[track_caller]
    fn says(&self, line: u32, message: &str) -> &Self {
        let mut here = self.diagnostics.iter().filter(|found| self.sources.position(found.span).line == line);
        assert!(
            here.any(|found| found.message.contains(message)),
            "expected {message}\n{}",
            self.render(false)
        );
        self
    }

    #[track_caller]
    fn is_exact(&self) -> &Self {
        assert_eq!(self.render(false), "");
        self
    }

    #[track_caller]
    fn is_refused(&self, line: u32, message: &str) {
        assert_eq!(self.text, None);
        self.says(line, message);
    }
}
