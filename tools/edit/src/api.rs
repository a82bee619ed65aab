//! The requests that the page makes. Each brings the whole text, so the server keeps no session.

use super::document::Document;
use super::rewrite::{self, Edit};
use super::shape::Id;
use super::simulation;
use super::view::View;
use super::workspace::{self, SaveError, Workspace};
use bracetree_convert::{self as convert, Format};
use bracetree_live::http::{Bundle, Request, Response};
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
    #[serde(flatten)]
    action: Action,
}

#[derive(serde::Deserialize)]
#[serde(tag = "action", rename_all = "camelCase")]
enum Action {
    View,
    Edit { edit: Edit },
    Copy { nodes: Vec<Id> },
    Simulate { run: simulation::Run },
    Save { revision: Option<String> },
    Export { format: String, tree: Option<String> },
}

pub fn respond(workspace: &Arc<Workspace>, request: &Request) -> Response {
    match (request.method(), request.path()) {
        ("GET", "/file") => reply(&workspace.on_disk()),
        ("GET", "/events") => changes(Arc::clone(workspace)),
        ("POST", "/call") => match serde_json::from_slice(request.body()) {
            Ok(call) => answer(workspace, call).unwrap_or_else(|refusal| refusal),
            Err(error) => Response::error(400, &format!("the request is not understood: {error}")),
        },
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

fn answer(workspace: &Workspace, Call { path, text, action }: Call) -> Result<Response, Response> {
    #[derive(serde::Serialize)]
    struct Edited {
        changes: Vec<Vec<rewrite::Change>>,
        selection: Vec<Id>,
        view: View,
    }

    if path != workspace.identity() {
        return Err(Response::error(410, "this address now serves another file"));
    }
    if text.contains('\r') {
        return Err(Response::error(400, "the text's lines must end in a line feed alone"));
    }
    let refused = |cause: String| Response::error(422, &cause);
    let view = |document: &Document| View::new(document, &workspace.check(&document.text));
    Ok(match action {
        Action::View => reply(&view(&Document::new(text))),
        Action::Edit { edit } => {
            let model = workspace.check(&text).model;
            let rewrite::Edited { document, changes, selection } =
                rewrite::apply(Document::new(text), &model, &edit).map_err(refused)?;
            reply(&Edited { changes, selection, view: view(&document) })
        }
        Action::Copy { nodes } => reply(&rewrite::copy(&Document::new(text), &nodes)),
        Action::Simulate { run } => {
            let checked = workspace.check(&text);
            reply(&simulation::run(&Document::new(text), &checked, &run).map_err(refused)?)
        }
        Action::Save { revision } => match workspace.save(&text, revision.as_deref()) {
            Ok(revision) => reply(&revision),
            Err(SaveError::Changed) => Response::error(409, "the file has changed on disk"),
            Err(SaveError::Failed(cause)) => Response::error(500, &cause),
        },
        Action::Export { format, tree } => {
            reply(&export(workspace, text, &format, tree.as_deref()).map_err(refused)?)
        }
    })
}

fn export(workspace: &Workspace, text: String, format: &str, tree: Option<&str>) -> Result<Value, String> {
    let format = Format::of_extension(format).ok_or(format!("there is no format `{format}`"))?;
    let checked = workspace.check(&text);
    if checked.has_errors() {
        return Err("mend the errors before you export".into());
    }
    let converted = convert::export(&checked, format, tree);
    let mut messages = workspace::messages(&converted);
    if !Document::new(text).unconnected.is_empty() {
        messages.push("Unconnected nodes are not exported as nodes.".into());
    }
    Ok(json!({ "text": converted.text, "messages": messages }))
}
