use crate::sandbox::Sandbox;
use bracetree_live::Recording;

const TREE: &str = "node Threat -> bool  node Flee  node Work
tree main = ReactiveFallback { Threat && Flee  Work }
rule looks = start(Flee) needs success(Threat) since end(Flee);
rule one = at_most 1 active(Flee | Work);
";

#[test]
fn gives_a_verdict_a_rule_and_records_the_run_that_breaks_one() {
    let sandbox = Sandbox::new().with("t.btc", TREE);
    assert_eq!(sandbox.bt("verify t.btc --rule looks").quiet(), "looks: holds\n");
    let outcome = sandbox.bt("verify t.btc --json -o run.btrec");
    outcome.fails(1, "t.btc:2:42  Flee starts");
    let lines = outcome.json_lines();
    let verdicts: Vec<_> =
        lines.iter().map(|line| (line["rule"].as_str(), line["verdict"].as_str())).collect();
    assert_eq!(verdicts, [(Some("looks"), Some("holds")), (Some("one"), Some("broken"))]);
    assert_eq!(Recording::open(sandbox.path("run.btrec")).unwrap().ticks().len(), 2);
}

#[test]
fn refuses_what_it_cannot_do() {
    let sandbox = Sandbox::new().with("t.btc", TREE);
    sandbox.bt("verify t.btc -o t.btc").fails(2, "names the input");
    sandbox.bt("verify t.btc --rule look").fails(1, "did you mean `looks`?");
    sandbox.bt("verify t.btc --budget 0").fails(2, "from 0.001 to 100");
    sandbox.bt("convert t.btc -o t.xml").fails(1, "has no twin");
    assert_eq!(sandbox.read("t.btc"), TREE);
}

#[test]
fn the_manual_s_transcripts_are_current() {
    let manual = std::fs::read_to_string("../docs/rules.md").unwrap().replace("\r\n", "\n");
    let (mut text, mut transcripts) = ("", 0);
    for block in manual.split("```") {
        if let Some(tree) = block.strip_prefix("btc\n") {
            text = tree;
        } else if let Some(shown) = block.strip_prefix("console\n$ bt verify mover.btc\n") {
            let rules = manual.split("```btc\n").find(|block| block.starts_with("// rules.btc")).unwrap();
            let sandbox =
                Sandbox::new().with("mover.btc", text).with("rules.btc", rules.split("```").next().unwrap());
            let output = sandbox.command("verify mover.btc").output().unwrap();
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            shown.lines().for_each(|line| assert!(printed.contains(line), "{line}\n{printed}"));
            transcripts += 1;
        }
    }
    assert!(transcripts >= 3);
}
