//! The comments that open a file or a tree.

use bracetree_compiler::check::Checked;

/// The bytes of the comments at the top of the first file that a blank line parts from its first item.
pub fn header_length(checked: &Checked) -> usize {
    let (Some(file), Some((_, source))) = (checked.syntax.first(), checked.sources.iter().next()) else {
        return 0;
    };
    let first_item = file.items.first().map_or(0, |item| item.span.start);
    let ends = file.comments.iter().map(|comment| comment.end).take_while(|&end| end <= first_item);
    let is_parted = |end: &usize| {
        let gap = source.text()[*end..].chars().take_while(|c| c.is_whitespace());
        gap.filter(|&c| c == '\n').count() > 1
    };
    ends.map(|end| end as usize).filter(is_parted).last().unwrap_or(0)
}

/// The doc comment that keeps the name which `main` had in another format.
pub fn origin_doc(name: &str) -> String {
    format!("Converted from {}.", crate::report::quoted(name))
}

/// The name in an [`origin_doc`].
pub fn converted_from(doc: &str) -> Option<&str> {
    doc.trim().strip_prefix("Converted from `")?.strip_suffix("`.")
}
