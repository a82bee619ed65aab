//! `rule` and `assume`.

use crate::support::*;
use bracetree_compiler::check::Options;
use bracetree_compiler::fingerprint::fingerprint;
use bracetree_syntax::print::format;

const TREE: &str = "tree main(in hp: u8, in calm: bool) = Sequence { #[name = \"first\"] A  Count (n)  rest }
tree rest = B
";

const RULES: &str = "\
rule one = at_most 1 active(A | B | \"first\");
rule clear = never running(A) && !(failure(B) || calm) && (hp + 1) * 2 > n && n != None;
rule first = start(B) needs success(A) || write(n) since end(main);
rule after = start(A)
    needs end(rest)
    before halt(main);
rule few = at_most 6 start(A) since start(main);
rule finishes for rest = ends(rest);
assume never failure(A) || stuck(C);
assume for rest at_most 3 start(B);
";

#[test]
fn every_form_is_read_and_is_no_part_of_a_fingerprint() {
    let model = clean(checked(&format!("{TREE}{RULES}")));
    let roots =
        |rules: &[bracetree_compiler::model::Rule]| rules.iter().map(|rule| rule.tree).collect::<Vec<_>>();
    assert_eq!(roots(&model.rules), [0, 0, 0, 0, 0, 1]);
    // The first assumption names nothing that `rest` has.
    assert_eq!(roots(&model.assumptions), [0, 1]);
    assert_eq!(fingerprint(&model, 0), fingerprint(&clean(checked(TREE)), 0));
}

#[test]
fn rules_are_formatted() {
    let spread = RULES.replace('(', " ( ").replace(" | ", "|").replace(" = ", "=").replace(';', "");
    assert_eq!(format(&spread).as_deref(), Ok(RULES));
    assert_eq!(format(RULES).as_deref(), Ok(RULES));
}

#[test]
fn the_words_keep_their_old_meanings() {
    let text = "node rule  node assume  node never  tree main = Sequence { rule x = 1  assume never }  tree t = rule";
    assert!(!checked(text).has_errors());
    assert!(
        !checked("tree main = assume  node assume  node r#rule  rule never = never start(assume)")
            .has_errors()
    );
}

#[test]
fn an_included_rule_is_about_the_main_of_its_namespace() {
    let team = "node A  tree main = A  rule ok = ends(main);  assume never failure(A);";
    let main = "include \"t.btc\" as red;  include \"t.btc\" as blue;";
    let model = clean(files(&[("a.btc", main), ("t.btc", team)], Options::default()));
    let rules: Vec<_> =
        model.rules.iter().map(|rule| (&*rule.name.text, &*model.trees[rule.tree].path)).collect();
    assert_eq!(rules, [("red::ok", "red::main"), ("blue::ok", "blue::main")]);
    assert_eq!(model.assumptions.len(), 2);
}

#[test]
fn each_mistake_is_one_error() {
    let tree =
        "tree main(in hp: u8) = Sequence { #[name = \"x\"] A  #[name = \"x\"] B  #[name = \"last\"] Ready }";
    for (rule, at, says) in [
        ("rule r = ends(Redy);", "Redy", "did you mean `Ready`?"),
        ("rule r = ends(C);", "C", "there is no `C` in `main`"),
        ("rule r = ends(\"x\");", "\"x\"", "2 nodes of `main` have the label"),
        ("rule r = ends(\"lasst\");", "\"lasst\"", "did you mean `\"last\"`?"),
        ("rule r = ends(last);", "last", "did you mean `\"last\"`?"),
        ("rule r for mian = ends(A);", "mian", "did you mean `main`?"),
        ("rule r = never write(hq);", "hq", "has no variable `hq`"),
        ("rule r = never hp;", "hp", "expected `bool`"),
        ("rule r = never Ready;", "Ready", "write `success(Ready)`"),
        ("rule r = never runing(A);", "runing", "did you mean `running`?"),
        ("rule r = nevr start(A);", "nevr", "did you mean `never`?"),
        ("rule r = start(A || B) needs end(A);", "||", "`|` joins names"),
        ("rule r = start(A);", ";", "expected `needs`"),
        ("rule r = at_most active(A);", "active", "expected a whole number"),
        ("rule r = start(A) needs end(B) until end(A);", "until", "expected `;`"),
        ("rule never start(A);", "never", "write `rule name = ...;`"),
        ("rule r = ends(A);  rule r = ends(B);", "r", "already a rule named `r`"),
        ("assume never failure(Redy);", "Redy", "did you mean `Ready`?"),
    ] {
        reports(&checked(&format!("{tree} {rule}")), &[(at, says)]);
    }
    reports(&checked("pub tree t = A  rule r = ends(A);"), &[("r", "`rule r for t = ...`")]);
}
