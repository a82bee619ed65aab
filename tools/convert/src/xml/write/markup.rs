//! Elements to XML text, in which a user's text stays text.

/// An element to write.
#[derive(Default)]
pub struct Tag {
    pub name: String,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Tag>,
    pub text: String,
    pub comments: Vec<String>,
    pub last_comments: Vec<String>,
}

impl Tag {
    pub fn new(name: &str, children: Vec<Tag>) -> Tag {
        Tag { name: name.to_owned(), children, ..Tag::default() }
    }

    pub fn leaf(name: &str) -> Tag {
        Tag::new(name, Vec::new())
    }

    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<String>) -> Tag {
        self.attributes.push((name.to_owned(), value.into()));
        self
    }

    pub fn document(&self) -> String {
        let mut out = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n".to_owned();
        self.write(0, &mut out);
        out
    }

    fn write(&self, depth: usize, out: &mut String) {
        let indent = "  ".repeat(depth);
        self.comments.iter().for_each(|text| comment(text, &indent, out));
        *out += &format!("{indent}<{}", self.name);
        for (name, value) in &self.attributes {
            *out += &format!(" {name}=\"{}\"", escape(value));
        }
        if self.children.is_empty() && self.last_comments.is_empty() {
            let text = escape(&self.text);
            *out += &if text.is_empty() { "/>\n".to_owned() } else { format!(">{text}</{}>\n", self.name) };
            return;
        }
        *out += ">\n";
        self.children.iter().for_each(|child| child.write(depth + 1, out));
        self.last_comments.iter().for_each(|text| comment(text, &format!("{indent}  "), out));
        *out += &format!("{indent}</{}>\n", self.name);
    }
}

/// Whether XML can hold the character at all.
pub fn is_writable(c: char) -> bool {
    matches!(c, '\t' | '\n' | '\r' | ' '..='\u{FFFD}' | '\u{10000}'..)
}

/// Values are checked beforehand, so only a comment or a description can lose a character here.
fn legible(text: &str) -> String {
    text.replace(|c| !is_writable(c), "\u{FFFD}")
}

fn escape(text: &str) -> String {
    let references = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("\"", "&quot;"),
        ("\n", "&#10;"),
        ("\r", "&#13;"),
        ("\t", "&#9;"),
    ];
    references.iter().fold(legible(text), |text, (plain, reference)| text.replace(plain, reference))
}

fn comment(text: &str, indent: &str, out: &mut String) {
    // Twice, since the first pass leaves a pair in `---`.
    let text = legible(text).replace("--", "- -").replace("--", "- -");
    *out += &format!("{indent}<!-- {text} -->\n");
}

pub fn script(statements: &[String]) -> Tag {
    Tag::leaf("Script").with("code", statements.join("; "))
}
