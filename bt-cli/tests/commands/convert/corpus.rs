//! Other people's trees.

use super::json::shape;
use super::*;
use crate::sandbox::Sandbox;
use bracetree_compiler::model::NodeKind;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

fn corpus(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus").join(path)
}

fn xml_files(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { xml_files(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|extension| extension == "xml")).collect()
}

/// How often each name stands as a leaf, by a second XML parser. Scripts have no name to look for.
fn source_leaves(path: &Path) -> BTreeMap<String, usize> {
    let text = std::fs::read_to_string(path).unwrap().replace("&&", "&amp;&amp;");
    let document = roxmltree::Document::parse(&text).unwrap();
    let mut leaves = BTreeMap::new();
    for tree in document.descendants().filter(|node| node.has_tag_name("BehaviorTree")) {
        for leaf in tree
            .descendants()
            .skip(1)
            .filter(|node| node.is_element() && node.first_element_child().is_none())
        {
            let name = match leaf.attribute("ID").unwrap_or(leaf.tag_name().name()) {
                "Script" | "ScriptCondition" | "SetBlackboard" => continue,
                "Sleep" => "Wait",
                name => name,
            };
            *leaves.entry(name.to_owned()).or_default() += 1;
        }
    }
    leaves
}

#[test]
#[ignore = "reads ../shared"]
fn shared_xml_trees_convert_check_and_keep_their_leaves() {
    let files = xml_files(&corpus("xml"));
    assert!(files.len() >= 27);
    for path in files {
        for nodes in [None, Some(corpus("xml/nav2/nav2_tree_nodes.xml"))] {
            let sandbox = Sandbox::new();
            let mut command = sandbox.command("convert -o out.btc");
            command.arg(&path).args(nodes.iter().flat_map(|nodes| [Path::new("--nodes"), nodes]));
            crate::sandbox::Outcome::from(command.output().unwrap()).ok();
            sandbox.bt("check out.btc").ok();
            sandbox.bt("fmt --check out.btc").ok();
            let model = checked(&sandbox.read("out.btc"), false).model;
            for (name, count) in source_leaves(&path) {
                let nodes =
                    model.trees.iter().flat_map(|tree| tree.nodes.iter().map(move |node| (tree, node)));
                let found = nodes.filter(|(tree, node)| {
                    matches!(node.kind, NodeKind::Declared(_) | NodeKind::Builtin(_) | NodeKind::Call(_))
                        && model.title(tree, node) == name
                });
                assert!(found.count() >= count, "{} lost a {name}", path.display());
            }
            sandbox.bt("convert out.btc -o back.xml").ok();
            sandbox.bt("check back.xml").ok();
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn shared_attacker_graph_comes_back_equivalent() {
    let graph = std::fs::read_to_string(corpus("editor/attacker.json")).unwrap();
    let sandbox = Sandbox::new().with("attacker.json", &graph);
    sandbox.bt("convert attacker.json -o attacker.btc").ok();
    sandbox.bt("check attacker.btc").quiet();
    assert_eq!(shape(&sandbox.bt("convert attacker.btc --to json").quiet()), shape(&graph));
}
