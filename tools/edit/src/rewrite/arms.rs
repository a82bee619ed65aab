//! Adding, changing and removing the arms of a `match` or a `select`.

use super::Refusal;
use super::draft::{Splice, Step};
use super::list::List;
use super::separator::separator_after;
use super::snippet::Snippet;
use crate::document::Document;
use crate::shape::{HOLE, Id, Shape};
use bracetree_syntax::ast::{self, ArmKind, SelectArm};
use bracetree_syntax::source::Span;

const GONE: &str = "that arm is no longer there";
const OCCUPIED: &str = "move or delete the nodes of this arm first";

/// Changes the pattern of an arm, or adds one. Without a pattern, removes it.
pub fn set_pattern(
    document: &Document,
    shape: &Shape,
    id: Id,
    choice: &ast::Match,
    index: Option<usize>,
    pattern: &str,
) -> Result<Step, Refusal> {
    let span = |arm: &ast::Arm| arm.pattern.span.to(arm.body.span());
    let list = List::with_commas(document, choice.braces, choice.arms.iter().map(span));
    let Some(index) = index else {
        let last = choice
            .arms
            .iter()
            .position(|arm| matches!(arm.pattern.kind, ast::PatternKind::Any))
            .unwrap_or(choice.arms.len());
        return Ok(Step::new(list.insert(last, &[Snippet::plain(format!("{pattern} => {{}}"))]), 0));
    };
    let arm = choice.arms.get(index).ok_or(GONE)?;
    if !pattern.is_empty() {
        Ok(Step::new(vec![Splice::replace(arm.pattern.span.range(), pattern)], 0))
    } else if shape.entries[id].pins[index].children.is_empty() {
        Ok(Step::new(list.remove(index), 0))
    } else {
        Err(OCCUPIED.into())
    }
}

fn extent(arm: &SelectArm) -> Span {
    arm.keyword.to(arm.body.span())
}

/// Changes the word that starts an arm, or adds an arm before the `_`. Without a word, removes it.
pub fn set_guard(
    document: &Document,
    select: &ast::Select,
    index: Option<usize>,
    word: &str,
) -> Result<Step, Refusal> {
    let list = List::with_commas(document, select.braces, select.arms.iter().map(extent));
    let kind = ArmKind::ALL.into_iter().find(|kind| kind.text() == word);
    let unguarded = |kind: ArmKind| if kind.has_guard() { format!("{word} {HOLE}") } else { word.to_owned() };
    let Some(index) = index else {
        let kind = kind.ok_or("an arm starts with `while`, `if` or `_`")?;
        let last = select.arms.iter().take_while(|arm| arm.kind.has_guard()).count();
        let arm = Snippet::plain(format!("{} => {{}}", unguarded(kind)));
        return Ok(Step::new(list.insert(last, &[arm]), kind.has_guard().into()));
    };
    let arm = select.arms.get(index).ok_or(GONE)?;
    let has_guard =
        arm.guard.as_ref().is_some_and(|guard| &document.masked[guard.ungrouped().span.range()] != HOLE);
    let (head, holes) = (
        arm.guard.as_ref().map_or(arm.keyword, |guard| arm.keyword.to(guard.span)),
        isize::from(arm.guard.is_some()),
    );
    match kind {
        Some(kind) if has_guard && kind.has_guard() => {
            Ok(Step::new(vec![Splice::replace(arm.keyword.range(), word)], 0))
        }
        Some(_) if has_guard => Err("move or delete the guard of this arm first".into()),
        Some(kind) => Ok(Step::new(
            vec![Splice::replace(head.range(), unguarded(kind))],
            isize::from(kind.has_guard()) - holes,
        )),
        None if select.arms.len() == 1 => Err("a `select` needs at least one arm".into()),
        None if has_guard || !arm.body.nodes().is_empty() => Err(OCCUPIED.into()),
        None => Ok(Step::new(list.remove(index), -holes)),
    }
}

/// Exchanges an arm with the one before it. Arms on lines of their own take their comments along.
pub fn raise(document: &Document, select: &ast::Select, index: usize) -> Result<Vec<Splice>, Refusal> {
    let pair = index.checked_sub(1).and_then(|before| select.arms.get(before..=index)).ok_or(GONE)?;
    let arms = [&pair[0], &pair[1]].map(|arm| {
        let range = extent(arm).range();
        (separator_after(document, range.end).map_or(range.end, |comma| comma.end), range)
    });
    let own_lines = arms.iter().all(|(end, arm)| document.starts_line(arm.start) && document.ends_line(*end));
    let [(upper, upper_text), (lower, lower_text)] = arms.map(|(end, arm)| {
        let whole = if own_lines {
            document.comments_above(arm.start)..document.line_end(end)
        } else {
            arm.start..end
        };
        let text = format!("{},{}", &document.text[whole.start..arm.end], &document.text[end..whole.end]);
        (whole, text)
    });
    Ok(vec![Splice::replace(upper, lower_text), Splice::replace(lower, upper_text)])
}
