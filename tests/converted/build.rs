//! Converts Nav2's default tree, and the first traces of each family.

use bracetree_compiler::check::Purpose;
use bracetree_convert::load::Reader;
use bracetree_syntax::files::Disk;
use bracetree_syntax::source::Source;
use std::collections::HashMap;
use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

const SHARED: &str = "../../../shared";
const TRACES_A_FAMILY: usize = 10;

fn convert(xml: &str, nodes: &str) -> String {
    let reader = Reader::new(&[nodes.into()], false, &mut Disk).unwrap();
    let loaded = reader.load(Source::new("input", xml), Purpose::Macro, &mut Disk).unwrap();
    let converted = loaded.conversions.last().unwrap();
    converted.text.clone().unwrap_or_else(|| panic!("{}", converted.render(false)))
}

fn main() {
    println!("cargo::rerun-if-changed=letters.btc");
    let out = PathBuf::from(std::env::var_os("OUT_DIR").unwrap());
    let read = |path: &str| {
        fs::read_to_string(format!("{SHARED}/{path}")).expect("../shared lies beside the checkout")
    };

    let (nav2, path) =
        (read("corpus/xml/nav2/navigate_to_pose_w_replanning_and_recovery.xml"), out.join("nav2.btc"));
    fs::write(&path, convert(&nav2, &format!("{SHARED}/corpus/xml/nav2/nav2_tree_nodes.xml"))).unwrap();
    fs::write(out.join("nav2.rs"), format!("bracetree::behavior_tree! {{ include {path:?}; }}")).unwrap();

    let (mut includes, mut cases, mut counts) = (String::new(), String::new(), HashMap::<_, usize>::new());
    for (number, line) in read("traces/xml.jsonl").lines().enumerate() {
        let trace: serde_json::Value = serde_json::from_str(line).unwrap();
        let count = counts.entry(trace["family"].to_string()).or_default();
        *count += 1;
        if *count <= TRACES_A_FAMILY {
            let path = out.join(format!("{number}.btc"));
            fs::write(&path, convert(trace["xml"].as_str().unwrap(), "letters.btc")).unwrap();
            writeln!(includes, "include {path:?} as t{number};").unwrap();
            writeln!(cases, "(Box::new(T{number}Main::new()), {line:?}),").unwrap();
        }
    }
    let rust = format!(
        "bracetree::behavior_tree! {{ include \"letters.btc\"; {includes} }}
        fn cases() -> Vec<(Box<dyn Tree<Script>>, &'static str)> {{ vec![{cases}] }}"
    );
    fs::write(out.join("traces.rs"), rust).unwrap();
}
