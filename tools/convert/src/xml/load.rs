//! Reading a file and those that it includes.

use super::document::{self, Element};
use super::vocabulary::is_only_in_format_4;
use crate::report::{Report, quoted};
use bracetree_syntax::diagnostic::Diagnostic;
use bracetree_syntax::files::Files;
use bracetree_syntax::limits;
use bracetree_syntax::source::{FileId, Source, Sources};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Version {
    Three,
    Four,
}

pub struct Document {
    pub root: Element,
    pub version: Version,
}

struct Loader<'a> {
    sources: &'a mut Sources,
    files: &'a mut dyn Files,
    report: &'a mut Report,
    documents: Vec<Document>,
    seen: HashSet<PathBuf>,
    /// The files whose includes are being followed.
    open: Vec<(PathBuf, FileId)>,
}

/// Every document, each once and after those that it includes. So the last is the source's own.
pub fn load(
    source: Source,
    sources: &mut Sources,
    files: &mut dyn Files,
    report: &mut Report,
) -> Vec<Document> {
    let identity = source.path().map(|path| files.identity(path)).unwrap_or_default();
    let (documents, seen, open) = Default::default();
    let mut loader = Loader { sources, files, report, documents, seen, open };
    loader.file(source, identity, None);
    loader.documents
}

impl Loader<'_> {
    fn file(&mut self, source: Source, identity: PathBuf, inherited: Option<Version>) {
        let file = self.sources.add(source);
        self.seen.insert(identity.clone());
        let root = match document::parse(file, self.sources[file].text()).and_then(as_root) {
            Ok(root) => root,
            Err(error) => return self.report.push(error),
        };
        let version = self.version(&root, inherited);
        self.open.push((identity, file));
        for include in root.children.iter().filter(|child| child.name == "include") {
            if let Err(error) = self.include(include, version) {
                self.report.push(error);
            }
        }
        self.open.pop();
        self.documents.push(Document { root, version });
    }

    fn version(&mut self, root: &Element, inherited: Option<Version>) -> Version {
        let Some(attribute) = root.attribute("BTCPP_format") else {
            let looks_new = root.descendants().any(is_only_in_format_4);
            return if looks_new { Version::Four } else { inherited.unwrap_or(Version::Three) };
        };
        match attribute.value.trim().split('.').next() {
            Some("3") => return Version::Three,
            Some("4") => {}
            _ => self.report.warn(attribute.span, "only formats 3 and 4 are known; this is read as format 4"),
        }
        Version::Four
    }

    fn include(&mut self, include: &Element, version: Version) -> Result<(), Diagnostic> {
        let refuse = |message: String| Diagnostic::error(include.span, message);
        let path = self.path(include)?;
        let identity = self.files.identity(&path);
        if let Some(first) = self.open.iter().position(|(open, _)| *open == identity) {
            let cycle = self.open[first..].iter().chain([&self.open[first]]);
            let names: Vec<_> = cycle.map(|(_, file)| format!("`{}`", self.sources[*file].name())).collect();
            return Err(refuse(format!("the includes form a cycle: {}", names.join(" → "))));
        }
        if self.seen.contains(&identity) {
            return Ok(());
        }
        if self.open.len() >= limits::NESTING || self.seen.len() > limits::INCLUDES {
            let (deep, many) = (limits::NESTING, limits::INCLUDES);
            return Err(refuse(format!("the includes pass the limit of {many} files or {deep} levels")));
        }
        let text = self
            .files
            .read(&path)
            .map_err(|error| refuse(format!("cannot read `{}`: {error}", path.display())))?;
        self.file(Source::file(path, text), identity, Some(version));
        Ok(())
    }

    fn path(&self, include: &Element) -> Result<PathBuf, Diagnostic> {
        let written = include
            .value("path")
            .ok_or_else(|| Diagnostic::error(include.span, "`<include>` needs a `path`"))?;
        // A file saved on Windows may use its separator.
        let written = written.replace('\\', "/");
        let written = written.trim_start_matches("./");
        let Some(package) = include.attribute("ros_pkg") else {
            let folder = self.sources[include.span.file].path().and_then(Path::parent);
            return Ok(folder.unwrap_or(Path::new("")).join(written));
        };
        let prefixes = std::env::var_os("AMENT_PREFIX_PATH").unwrap_or_default();
        let folders =
            std::env::split_paths(&prefixes).map(|prefix| prefix.join("share").join(&package.value));
        folders.into_iter().find(|folder| folder.is_dir()).map(|folder| folder.join(written)).ok_or_else(
            || {
                let message =
                    format!("the ROS package {} is not on `AMENT_PREFIX_PATH`", quoted(&package.value));
                Diagnostic::error(package.span, message).help("source its workspace, or give a plain `path`")
            },
        )
    }
}

/// A lone tree or model stands for a file with only that.
fn as_root(element: Element) -> Result<Element, Diagnostic> {
    match element.name.as_str() {
        "root" => Ok(element),
        "BehaviorTree" | "TreeNodesModel" => Ok(Element {
            name: "root".to_owned(),
            span: element.span,
            children: vec![element],
            ..Element::default()
        }),
        _ => Err(Diagnostic::error(element.span, format!("expected `<root>`, found {}", element.tag()))
            .help("a BehaviorTree.CPP file is a `<root>` that holds `<BehaviorTree>` elements")),
    }
}
