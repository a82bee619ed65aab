//! What a command that writes a file must not destroy.

use crate::sandbox::{GUARD, Outcome, Sandbox};
use std::fs;

const RUST: &str = "fn main() {}\nbehavior_tree! { node A }\n";
const XML: &str =
    r#"<root BTCPP_format="4"><include path="more.xml"/><BehaviorTree ID="main"><A/></BehaviorTree></root>"#;

/// Runs a command that must be refused, and leave `file` as it was.
#[track_caller]
fn assert_spared(sandbox: &Sandbox, line: &str, file: &str, message: &str) {
    let before = sandbox.read(file);
    sandbox.bt(line).fails(2, message);
    assert_eq!(sandbox.read(file), before);
}

#[test]
fn an_output_is_none_of_the_files_that_were_read() {
    let sandbox = Sandbox::new()
        .with("a.btc", "include \"part\"; tree main = A")
        .with("part", "node A")
        .with("plain", "tree main = A")
        .with("nodes", "include \"part\";")
        .with("a.xml", XML)
        .with("more.xml", "<root/>");
    for (line, file) in [
        ("convert guard.btc -o guard.btc", "guard.btc"),
        ("convert a.btc --to xml -o ./a.btc", "a.btc"),
        ("convert a.btc -o part", "part"),
        ("convert a.xml -o a.xml", "a.xml"),
        ("convert a.xml -o more.xml", "more.xml"),
        ("convert a.xml --nodes nodes -o nodes", "nodes"),
        ("convert a.xml --nodes nodes -o part", "part"),
        ("graph plain --infer -o plain", "plain"),
        ("graph plain --nodes nodes -o nodes", "nodes"),
        ("graph a.btc -o part", "part"),
    ] {
        assert_spared(&sandbox, line, file, "which would be lost");
    }
    let redirected = sandbox
        .command("convert - -o guard.btc")
        .stdin(fs::File::open(sandbox.path("guard.btc")).unwrap())
        .output();
    Outcome::from(redirected.unwrap()).fails(2, "which would be lost");
}

#[test]
fn an_output_is_not_rust_source() {
    let sandbox = Sandbox::new().with("main.rs", RUST).with("old.btc", "old");
    assert_spared(&sandbox, "convert guard.btc -o main.rs", "main.rs", "Rust source");
    assert_spared(&sandbox, "convert guard.btc --to xml -o main.rs", "main.rs", "Rust source");
    sandbox.bt("convert guard.btc -o old.btc").quiet();
    assert_eq!(sandbox.read("old.btc"), GUARD);
}

#[test]
fn the_editor_does_not_save_a_translation_over_its_declarations() {
    let sandbox = Sandbox::new().with("guard.xml", XML).with("more.xml", "<root/>");
    sandbox.bt("edit guard.xml --nodes guard.btc --port 0 --no-open").fails(1, "would overwrite `guard.btc`");
}

#[cfg(unix)]
mod unix {
    use super::*;
    use std::os::unix::fs::{MetadataExt, chown, symlink};

    const UNTIDY: &str = "tree main=Race{A;B}          \n\n\n";
    const TIDY: &str = "tree main = Race { A  B }\n";

    #[test]
    fn a_link_hides_nothing() {
        let sandbox = Sandbox::new().with("main.rs", RUST).with("other.btc", TIDY);
        symlink("guard.btc", sandbox.path("soft")).unwrap();
        symlink("main.rs", sandbox.path("rust.btc")).unwrap();
        symlink("other.btc", sandbox.path("other.svg")).unwrap();
        fs::hard_link(sandbox.path("guard.btc"), sandbox.path("hard.svg")).unwrap();
        assert_spared(&sandbox, "convert guard.btc --to xml -o soft", "guard.btc", "would be lost");
        assert_spared(&sandbox, "convert soft -o guard.btc", "guard.btc", "would be lost");
        assert_spared(&sandbox, "graph guard.btc -o hard.svg", "guard.btc", "would be lost");
        assert_spared(&sandbox, "convert guard.btc -o rust.btc", "main.rs", "Rust source");
        assert_spared(&sandbox, "graph guard.btc -o other.svg", "other.btc", "does not write .btc");
    }

    #[test]
    fn links_are_kept() {
        let sandbox = Sandbox::new().with("a.btc", UNTIDY);
        fs::hard_link(sandbox.path("a.btc"), sandbox.path("b.btc")).unwrap();
        sandbox.bt("fmt a.btc").quiet();
        assert_eq!(sandbox.read("b.btc"), TIDY);
        sandbox.bt("convert guard.btc -o a.btc").quiet();
        assert_eq!(sandbox.read("b.btc"), GUARD);
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 3);

        symlink("later.btc", sandbox.path("link.btc")).unwrap();
        sandbox.bt("convert guard.btc -o link.btc").quiet();
        assert_eq!(sandbox.read("later.btc"), GUARD);
    }

    #[test]
    fn the_owner_and_attributes_are_kept() {
        let sandbox = Sandbox::new().with("a.btc", UNTIDY);
        let path = sandbox.path("a.btc");
        // Only root can give a file away, and not every file system has attributes.
        _ = xattr::set(&path, "user.colour", b"red");
        _ = chown(&path, Some(1234), Some(5678));
        let marks = || {
            let file = path.metadata().unwrap();
            (file.uid(), file.gid(), xattr::get(&path, "user.colour").ok())
        };
        let before = marks();
        sandbox.bt("fmt a.btc").quiet();
        assert_eq!((sandbox.read("a.btc").as_str(), marks()), (TIDY, before));
    }

    #[test]
    fn a_write_that_fails_loses_nothing() {
        // Under the limit of one block now, and far over it when formatted.
        let text = format!("tree main=Race{{\n{}}}", "A\n".repeat(240));
        let sandbox = Sandbox::new().with("a.btc", &text).with("linked.btc", &text);
        fs::hard_link(sandbox.path("linked.btc"), sandbox.path("link.btc")).unwrap();
        for file in ["a.btc", "linked.btc"] {
            let mut shell = std::process::Command::new("sh");
            shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" fmt \"$1\"", env!("CARGO_BIN_EXE_bt")]);
            Outcome::from(shell.arg(sandbox.path(file)).output().unwrap()).fails(1, "cannot write");
            assert_eq!(sandbox.read(file), text);
        }
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 4);
    }
}
