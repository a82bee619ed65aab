//! What the page may ask. Nothing here can change the program or reach a file.

use super::{Feed, History, Source, messages};
use crate::http::{Bundle, Events, Request, Response};
use crate::lock;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use std::{io, thread};

const PAGE: Bundle = Bundle {
    html: include_bytes!("../../page/index.html"),
    script: include_bytes!("../../page/app.js"),
    style: include_bytes!("../../page/app.css"),
};

const PICTURE_INTERVAL: Duration = Duration::from_millis(50);

struct Viewer {
    source: Arc<dyn Source>,
    /// The history of each open stream, by the number that its page quotes.
    views: Mutex<HashMap<u64, Weak<Mutex<History>>>>,
}

pub(crate) fn handler(source: Arc<dyn Source>) -> impl Fn(&Request) -> Response + Send + Sync + 'static {
    let viewer = Viewer { source, views: Mutex::default() };
    move |request| viewer.answer(request).unwrap_or_else(|refusal| refusal)
}

impl Viewer {
    fn answer(&self, request: &Request) -> Result<Response, Response> {
        let gone = || Response::error(404, "that part of the history is not kept");
        Ok(match (request.method(), request.path()) {
            ("GET", "/api/agents") => {
                let search = percent_decoded(request.query("search").unwrap_or_default());
                let skip = request.query("skip").map_or(Ok(0), |_| number(request, "skip"))?;
                Response::json(messages::agents(&*self.source, &search, skip))
            }
            ("GET", "/api/watch") => self.watch(number(request, "agent")?)?,
            ("GET", "/api/tree") => {
                let tree = lock(&*self.view(request)?).tree(number(request, "since")?);
                Response::json(messages::tree(&*tree.ok_or_else(gone)?))
            }
            ("GET", "/api/picture") => {
                let view = self.view(request)?;
                let history = lock(&view);
                let frame = seek(&history, number(request, "frame")?, request.query("seek"))?;
                Response::json(messages::picture(&history.picture(frame).ok_or_else(gone)?))
            }
            ("POST", path @ ("/api/pause" | "/api/resume")) => {
                lock(&*self.view(request)?).held = path == "/api/pause";
                Response::json("null".to_owned())
            }
            _ => PAGE.serve(request),
        })
    }

    fn view(&self, request: &Request) -> Result<Arc<Mutex<History>>, Response> {
        let view = number(request, "view")?;
        lock(&self.views)
            .get(&view)
            .and_then(Weak::upgrade)
            .ok_or_else(|| Response::error(404, "that view is closed"))
    }

    fn watch(&self, agent: u64) -> Result<Response, Response> {
        let feed = self.source.follow(agent).ok_or_else(|| Response::error(404, "there is no such agent"))?;
        // Random, so that a page left from an earlier run of the program never gets another page's view.
        let (view, history) = (RandomState::new().hash_one(agent), Arc::default());
        let mut views = lock(&self.views);
        views.retain(|_, open| open.strong_count() > 0);
        views.insert(view, Arc::downgrade(&history));
        Ok(Response::events(move |events| stream(events, view, feed, &history)))
    }
}

/// Runs until the page goes, since the history is of use even after the agent has gone.
fn stream(
    events: &mut Events,
    view: u64,
    mut feed: Box<dyn Feed>,
    history: &Mutex<History>,
) -> io::Result<()> {
    events.send("view", &format!("\"{view}\""))?;
    let (mut open, mut sent) = (true, None);
    loop {
        let mut kept = lock(history);
        open = open && feed.pour(&mut kept);
        let state = Some((kept.span(), open, kept.held));
        let news = (state != sent).then(|| messages::news(&kept, open));
        drop(kept);
        sent = state;
        match news {
            Some(news) => events.send("news", &news)?,
            None => events.keep_alive()?,
        }
        thread::sleep(PICTURE_INTERVAL);
    }
}

/// The nearest frame that differs from the one before it, or else the first or last of all.
fn seek(history: &History, from: u64, direction: Option<&str>) -> Result<u64, Response> {
    let mut changes = history.frames().filter(|(_, frame)| frame.changed).map(|(frame, _)| frame);
    match direction {
        None => Ok(from),
        Some("back") => Ok(changes.rfind(|&frame| frame < from).unwrap_or(0)),
        Some("on") => Ok(changes.find(|&frame| frame > from).unwrap_or(u64::MAX)),
        Some(_) => Err(Response::error(400, "`seek` must be `back` or `on`")),
    }
}

fn number(request: &Request, name: &str) -> Result<u64, Response> {
    let number = request.query(name).and_then(|text| text.parse().ok());
    number.ok_or_else(|| Response::error(400, &format!("`{name}` must be a whole number")))
}

fn percent_decoded(text: &str) -> String {
    let mut pieces = text.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .split_at_checked(2)
            .and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)))
        {
            Some((byte, rest)) => bytes.extend([byte].into_iter().chain(rest.bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
