//! The manual's examples show what the commands give.

use crate::sandbox::Sandbox;

fn doc(name: &str) -> String {
    let path = format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_manual_s_transcripts_and_picture_are_current() {
    let manual = doc("commands.md");
    let blocks = |kind| manual.split("```").filter_map(move |block| block.strip_prefix(kind));
    let guard = blocks("btc\n").next().unwrap();
    let patched = guard.replace("        Timeout", "        Shoot\n        Timeout");
    let sandbox = Sandbox::new().with("guard.btc", guard).with("patched.btc", patched);
    sandbox.bt("fmt --check guard.btc").quiet();
    for transcript in blocks("console\n$ bt ") {
        let (line, printed) = transcript.split_once('\n').unwrap();
        assert_eq!(sandbox.bt(line).quiet(), printed, "bt {line}");
    }
    assert_eq!(sandbox.read("guard-tick.svg"), doc("images/guard-tick.svg"));
}
