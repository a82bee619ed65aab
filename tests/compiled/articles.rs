//! Trees that were published for behavior-tree-lite compile unchanged.
//!
//! The files are outside the repository, so the programs in `articles/` are built as a crate of their own.

use std::fs;
use std::path::Path;
use std::process::Command;

const NAMES: [&str; 3] = ["swarm_agent", "find_path", "recursive"];

fn write_crate(home: &Path) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    fs::create_dir_all(home.join("src/bin")).unwrap();
    let manifest = format!(
        "[package]\nname = 'articles'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
        [dependencies]\nbracetree = {{ path = '{}', features = ['testing'] }}\n",
        root.display()
    );
    fs::write(home.join("Cargo.toml"), manifest).unwrap();
    fs::copy(root.join("Cargo.lock"), home.join("Cargo.lock")).unwrap();
    for name in NAMES {
        let (tree, program) = (format!("{name}.btc"), format!("{name}.rs"));
        let published =
            fs::read(root.join("../shared/corpus/articles").join(&tree)).expect("../shared is missing");
        fs::write(home.join(tree), published).unwrap();
        fs::copy(root.join("tests/compiled/articles").join(&program), home.join("src/bin").join(program))
            .unwrap();
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_articles_run_and_the_recursive_one_is_refused() {
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join("articles");
    write_crate(&home);
    let [swarm_agent, find_path, recursive] = NAMES.map(|name| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["run", "--quiet", "--offline", "--target-dir", "target", "--bin", name]);
        let output = cargo.current_dir(&home).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    });
    assert_eq!(swarm_agent, (true, String::new()));
    assert_eq!(find_path, (true, String::new()));
    assert!(!recursive.0 && recursive.1.contains("recurse -> recurse"), "{}", recursive.1);
}
