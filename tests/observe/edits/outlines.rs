//! An outline as a file: how it is stored, and what is refused.

use super::load;
use bracetree::__private::outline::checksum;
use bracetree::snapshot::ErrorKind;
use bracetree::{Inspect, Outline};

fn refusal(text: &str) -> String {
    text.parse::<Outline>().unwrap_err().to_string()
}

/// An outline of these lines, with the right checksum.
fn sealed(lines: &str) -> String {
    let text = format!("bracetree outline 1\nfingerprint\t0\n{lines}");
    format!("{text}end\t{:016x}\n", checksum(&text))
}

#[test]
fn it_comes_back_from_json_postcard_and_a_text_file() {
    let outline = load("#[name = \"a\\tb\\n\\\\\"] Work").outline();
    assert_eq!(serde_json::from_str::<Outline>(&serde_json::to_string(&outline).unwrap()).unwrap(), outline);
    assert_eq!(postcard::from_bytes::<Outline>(&postcard::to_allocvec(&outline).unwrap()).unwrap(), outline);
    let text = outline.to_string();
    for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text.trim_end().to_owned(), text + "\n"]
    {
        assert_eq!(saved.parse::<Outline>().unwrap(), outline);
    }
}

#[test]
fn any_change_or_cut_is_noticed() {
    let text = load("Claim && Repeat (n <- 2) { Work }").outline().to_string();
    for at in 0..text.len() - 1 {
        assert!(refusal(&text[..at]).starts_with("the outline is "));
        assert!(
            refusal(&format!("{}~{}", &text[..at], &text[at + 1..])).starts_with("the outline is damaged")
        );
    }
    assert!(refusal(&text.replace("Work", "Walk")).contains("checksum"));
    let later = text.replace("outline 1", "outline 2").parse::<Outline>().unwrap_err();
    assert_eq!(later.kind(), ErrorKind::LaterVersion);
    assert!(
        serde_json::from_value::<Outline>(text[..40].into()).unwrap_err().to_string().contains("cut short")
    );
}

#[test]
fn one_that_is_too_large_is_counted_and_never_built() {
    let doubling = (0..40)
        .map(|tree| format!("tree\tt\nnode\tS\t2\t\t0\nnode\tt\t{tree}\tc\t0\nnode\tt\t{tree}\tc\t0\n"));
    let huge = format!("tree\tt\nnode\tA\t0\t\t0\n{}", doubling.collect::<String>());
    assert!(refusal(&sealed(&huge)).contains("more nodes than the limit"));
    let deep = format!("tree\tt\n{}node\tA\t0\t\t0\n", "node\tS\t1\t\t0\n".repeat(20_000));
    assert!(refusal(&sealed(&deep)).contains("nested deeper"));
    assert!(refusal(&"\0".repeat(129 << 20)).contains("larger than the limit"));
    assert!(refusal(&sealed("tree\tt\nnode\tt\t0\tc\t0\n")).contains("line 4: it calls no earlier tree"));
    assert!(refusal(&sealed("tree\tt\nnode\tS\t4000000000\t\t0\n")).contains("lacks some of its nodes"));
}
