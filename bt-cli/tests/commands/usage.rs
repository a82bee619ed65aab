use crate::sandbox::{GUARD, Outcome, Sandbox};
use std::io::Write;

#[test]
fn help_has_examples_and_version_has_the_number() {
    let sandbox = Sandbox::new();
    for command in ["", "check", "fmt", "run", "graph", "completions"] {
        assert!(sandbox.bt(&format!("{command} --help")).quiet().contains("Examples:\n  bt "), "{command}");
    }
    assert_eq!(sandbox.bt("--version").quiet(), format!("bt {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(Sandbox::new().bt(&format!("completions {shell}")).quiet().contains("horizontal"), "{shell}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    sandbox.bt("").fails(2, "Usage: bt");
    sandbox.bt("check").fails(2, "<FILE>");
    sandbox.bt("graph guard.btc --format png").fails(2, "svg, dot, mermaid");
    sandbox.bt("check - --nodes -").fails(2, "only once");
}

#[test]
fn colour_is_off_in_a_pipe_unless_forced() {
    let sandbox = Sandbox::new().with("a.btc", "tree main = A");
    assert!(!sandbox.bt("check a.btc").stderr.contains('\x1b'));
    let forced = Outcome::from(sandbox.command("check a.btc").env("CLICOLOR_FORCE", "1").output().unwrap());
    forced.fails(1, "\x1b[");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly_and_hides_no_failure() {
    let sandbox = Sandbox::new();
    for (line, text, code) in [
        ("graph -", GUARD, 0),
        ("fmt -", GUARD, 0),
        ("run - --ticks 999999999999", GUARD, 0),
        ("check - --json", "tree", 1),
    ] {
        let mut child = sandbox.command(line).spawn().unwrap();
        drop(child.stdout.take());
        child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        let outcome = Outcome::from(child.wait_with_output().unwrap());
        assert_eq!((outcome.code, outcome.stderr.as_str()), (Some(code), ""), "{line}");
    }
}
