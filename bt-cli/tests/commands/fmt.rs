use crate::sandbox::{GUARD, Sandbox, encodings};

const UNTIDY: &str = "// größe\ntree main=Race{\nA;B}";
const TIDY: &str = "// größe\ntree main = Race {\n    A\n    B\n}\n";

#[test]
fn files_are_formatted_in_place_and_stdin_to_stdout() {
    let sandbox = Sandbox::new().with("deep/a.btc", UNTIDY).with("target/b.btc", UNTIDY);
    assert_eq!(sandbox.bt("fmt .").quiet(), "");
    assert_eq!(
        ["deep/a.btc", "guard.btc", "target/b.btc"].map(|name| sandbox.read(name)),
        [TIDY, GUARD, UNTIDY]
    );
    assert_eq!(sandbox.path("deep").read_dir().unwrap().count(), 1);
    assert_eq!(sandbox.pipe(UNTIDY, "fmt -").quiet(), TIDY);
}

#[test]
fn check_names_the_untidy_and_changes_nothing() {
    let sandbox = Sandbox::new().with("a.btc", UNTIDY);
    let outcome = sandbox.bt("fmt --check a.btc guard.btc");
    assert_eq!((outcome.code, outcome.stdout.as_str()), (Some(1), "a.btc:2: not formatted\n"));
    assert_eq!(sandbox.read("a.btc"), UNTIDY);
    assert_eq!(sandbox.pipe(TIDY, "fmt --check -").quiet(), "");
}

#[test]
fn a_file_with_errors_is_left_alone_and_the_others_are_done() {
    let broken = "tree main=Race{A";
    let sandbox = Sandbox::new().with("a.btc", broken).with("b.btc", UNTIDY).with("c.xml", "<root/>");
    sandbox.bt("fmt a.btc b.btc").fails(1, "a.btc:1:15");
    sandbox.bt("fmt c.xml").fails(1, "`c.xml` is not .btc");
    assert_eq!(["a.btc", "b.btc", "c.xml"].map(|name| sandbox.read(name)), [broken, TIDY, "<root/>"]);
}

#[test]
fn the_encoding_and_line_endings_are_kept() {
    for (untidy, tidy) in encodings(UNTIDY).into_iter().zip(encodings(TIDY)) {
        let sandbox = Sandbox::new().with("bäume/木.btc", untidy);
        sandbox.bt("fmt bäume/木.btc").quiet();
        assert_eq!(std::fs::read(sandbox.path("bäume/木.btc")).unwrap(), tidy);
    }
}

#[test]
fn macro_calls_in_rust_are_formatted() {
    let sandbox = Sandbox::new().with("a.rs", "fn  f(){}\nbehavior_tree!{tree main=A}\n");
    sandbox.bt("fmt a.rs").quiet();
    assert_eq!(sandbox.read("a.rs"), "fn  f(){}\nbehavior_tree!{\n    tree main = A\n}\n");
}

#[cfg(unix)]
#[test]
fn replacement_is_atomic_and_keeps_links_and_permissions() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new().with("a.btc", UNTIDY).with("locked.btc", UNTIDY);
    fs::set_permissions(sandbox.path("a.btc"), Permissions::from_mode(0o640)).unwrap();
    fs::set_permissions(sandbox.path("locked.btc"), Permissions::from_mode(0o444)).unwrap();
    symlink("a.btc", sandbox.path("link.btc")).unwrap();
    let opened_before = fs::File::open(sandbox.path("a.btc")).unwrap();
    sandbox.bt("fmt link.btc locked.btc").fails(1, "cannot write `locked.btc`: the file is read-only");
    assert_eq!(std::io::read_to_string(opened_before).unwrap(), UNTIDY);
    assert_eq!(["a.btc", "locked.btc"].map(|name| sandbox.read(name)), [TIDY, UNTIDY]);
    assert!(sandbox.path("link.btc").is_symlink());
    assert_eq!(sandbox.path("a.btc").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
