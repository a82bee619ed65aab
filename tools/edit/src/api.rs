//! The requests that the page makes. Each brings the whole text, so the server keeps no session.

use super::document::Document;
use super::drafts;
use super::others::{self, Other};
use super::refactoring::{self, Refactoring};
use super::rewrite::{self, Edit};
use super::shape::Id;
use super::simulation;
use super::view::View;
use super::workspace::{self, SaveError, Workspace};
use bracetree_compiler::check::Checked;
use bracetree_convert::{self as convert, Format};
use bracetree_live::http::{Bundle, Request, Response, Secret};
use bracetree_project::Drafts;
use serde_json::{Value, json};
use std::sync::Arc;
use std::time::Duration;

const PAGE: Bundle = Bundle {
    html: include_bytes!("../page/index.html"),
    script: include_bytes!("../page/app.js"),
    style: include_bytes!("../page/app.css"),
};

const POLL: Duration = Duration::from_millis(250);

#[derive(serde::Deserialize)]
struct Call {
    /// The file that the page was opened on.
    path: String,
    text: String,
    #[serde(default)]
    others: Vec<Other>,
    #[serde(flatten)]
    action: Action,
}

#[derive(serde::Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
enum Action {
    View,
    Edit { edit: Edit },
    Refactor { refactoring: Refactoring },
    Keep { tab: String, draft: Option<Value> },
    Copy { nodes: Vec<Id> },
    Simulate { run: simulation::Run },
    Prove,
    Save { revision: Option<String> },
    Export { format: String, tree: Option<String> },
}

/// The page and the news that something has changed are for anyone. All else needs the secret.
pub fn respond(workspace: &Arc<Workspace>, secret: &Secret, request: &Request) -> Response {
    let admitted = |answer: &dyn Fn() -> Result<Response, Response>| {
        secret.admit(request).and_then(|()| answer()).unwrap_or_else(|refusal| refusal)
    };
    match (request.method(), request.path()) {
        ("GET", "/file") => admitted(&|| Ok(reply(&workspace.on_disk()))),
        ("GET", "/drafts") => admitted(&|| Ok(reply(&drafts::of(&workspace.identity())))),
        ("POST", "/call") => admitted(&|| match serde_json::from_slice(request.body()) {
            Ok(call) => answer(workspace, call),
            Err(error) => Err(Response::error(400, &format!("the request is not understood: {error}"))),
        }),
        // The page polls this. A browser allows six connections to a port, so six tabs' streams would take all.
        ("GET", "/stamp") => reply(&workspace.stamp().to_string()),
        ("GET", "/events") => changes(Arc::clone(workspace)),
        _ => PAGE.serve(request),
    }
}

fn reply(value: &impl serde::Serialize) -> Response {
    Response::json(
        serde_json::to_string(value).expect("the replies have only strings and numbers as keys") + "\n",
    )
}

/// Sends an event at the start, and whenever a file that the page depends on is written.
fn changes(workspace: Arc<Workspace>) -> Response {
    Response::events(move |events| {
        let mut last = None;
        loop {
            let stamp = Some(workspace.stamp());
            if std::mem::replace(&mut last, stamp) == stamp {
                events.keep_alive()
            } else {
                events.send("disk", "")
            }?;
            std::thread::sleep(POLL);
        }
    })
}

#[derive(serde::Serialize)]
struct Edited {
    changes: Vec<Vec<rewrite::Change>>,
    /// What a rename does to other files.
    others: Vec<Other>,
    selection: Vec<Id>,
    view: View,
}

fn answer(workspace: &Workspace, Call { path, text, others, action }: Call) -> Result<Response, Response> {
    if path != workspace.identity() {
        return Err(Response::error(410, "this address now serves another file"));
    }
    if text.contains('\r') {
        return Err(Response::error(400, "the text's lines must end in a line feed alone"));
    }
    if let Some(far) = others.iter().find(|other| !workspace.may_change(&other.path)) {
        return Err(Response::error(403, &format!("this editor cannot change `{}`", far.path.display())));
    }
    let mut texts = others::texts(&others);
    let refused = |cause: String| Response::error(422, &cause);
    let edited = |rewrite::Edited { document, changes, selection }, others, texts: &Drafts| {
        let view = View::new(&document, &workspace.check(&document.text, texts));
        reply(&Edited { changes, others, selection, view })
    };
    Ok(match action {
        Action::View => {
            let checked = workspace.check(&text, &texts);
            reply(&View::new(&Document::new(text), &checked))
        }
        Action::Edit { edit } => {
            let model = workspace.check(&text, &texts).model;
            edited(rewrite::apply(Document::new(text), &model, &edit).map_err(refused)?, Vec::new(), &texts)
        }
        Action::Refactor { refactoring } => {
            let (done, others) =
                refactoring::apply(workspace, Document::new(text), &texts, &refactoring).map_err(refused)?;
            texts.extend(others::texts(&others));
            edited(done, others, &texts)
        }
        Action::Copy { nodes } => reply(&rewrite::copy(&Document::new(text), &nodes)),
        Action::Simulate { run } => {
            let checked = workspace.check(&text, &texts);
            reply(&simulation::run(&Document::new(text), &checked, &run).map_err(refused)?)
        }
        Action::Prove => {
            let checked = workspace.check(&text, &texts);
            reply(&simulation::prove(&Document::new(text), &checked).map_err(refused)?)
        }
        Action::Save { revision } => match workspace.save(&text, revision.as_deref(), &others) {
            Ok(revision) => reply(&revision),
            Err(SaveError::Changed) => Response::error(409, "the file has changed on disk"),
            Err(SaveError::Failed(cause)) => Response::error(500, &cause),
        },
        Action::Keep { tab, draft } => match drafts::keep(path, &tab, draft) {
            Ok(()) => reply(&()),
            Err(error) => Response::error(500, &format!("cannot keep a draft: {error}")),
        },
        Action::Export { format, tree } => {
            let checked = workspace.check(&text, &texts);
            reply(&export(&checked, text, &format, tree.as_deref()).map_err(refused)?)
        }
    })
}

fn export(checked: &Checked, text: String, format: &str, tree: Option<&str>) -> Result<Value, String> {
    let format = Format::of_extension(format).ok_or(format!("there is no format `{format}`"))?;
    if checked.has_errors() {
        return Err("mend the errors before you export".into());
    }
    let converted = convert::export(checked, format, tree);
    let mut messages = workspace::messages(&converted);
    if !Document::new(text).unconnected.is_empty() {
        messages.push("Unconnected nodes are not exported as nodes.".into());
    }
    Ok(json!({ "text": converted.text, "messages": messages }))
}
