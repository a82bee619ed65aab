//! What the page may ask. Nothing here reaches a file, and only `/api/control/` changes the program.

use super::command::Command;
use super::history::{Frame, History};
use super::point::Point;
use super::query::{number, optional_number, text};
use super::source::Source;
use super::views::{INTERVAL, View, Views};
use super::{messages, pictures};
use crate::http::{Bundle, Events, Request, Response};
use crate::lock;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

const PAGE: Bundle = Bundle {
    html: include_bytes!("../../page/index.html"),
    script: include_bytes!("../../page/app.js"),
    style: include_bytes!("../../page/app.css"),
};

/// How many of the latest frames a page is sent to keep: for each second, and in one reply.
const FRAMES_A_SECOND: u128 = 240;
const MOST_FRAMES: usize = 500;

struct Viewer {
    source: Arc<dyn Source>,
    views: Arc<Views>,
}

pub(crate) fn handler(
    source: Arc<dyn Source>,
    views: Arc<Views>,
) -> impl Fn(&Request) -> Response + Send + Sync + 'static {
    let viewer = Viewer { source, views };
    move |request| viewer.answer(request).unwrap_or_else(|refusal| refusal)
}

fn done() -> Response {
    Response::json("null".to_owned())
}

impl Viewer {
    fn answer(&self, request: &Request) -> Result<Response, Response> {
        let gone = || Response::error(404, "that part of the history is not kept");
        if let ("POST", Some(command)) = (request.method(), request.path().strip_prefix("/api/control/")) {
            return self.control(command, request);
        }
        Ok(match (request.method(), request.path()) {
            ("GET", "/api/agents") => {
                let (search, skip) =
                    (text(request, "search"), optional_number(request, "skip")?.unwrap_or(0));
                let may_control = self.source.secret().map(|secret| secret.admit(request).is_ok());
                Response::json(messages::agents(&*self.source, &search, skip, point(request)?, may_control))
            }
            ("POST", "/api/open") => self.open(request)?,
            ("GET", "/api/news") => news(&mut lock(&*self.view(request)?), request)?,
            ("POST", "/api/leave") => {
                lock(&*self.view(request)?).close_soon();
                done()
            }
            ("POST", "/api/close") => {
                self.views.close(number(request, "view")?);
                done()
            }
            ("GET", "/api/watch") => self.watch(number(request, "agent")?)?,
            ("GET", "/api/tree") => {
                let tree = lock(&*self.view(request)?).history.tree(number(request, "since")?);
                Response::json(messages::tree(&*tree.ok_or_else(gone)?))
            }
            ("GET", "/api/picture") => {
                let view = self.view(request)?;
                let history = &lock(&view).history;
                let frame = match point(request)? {
                    Some(point) => history.frame_at(point),
                    None => seek(history, number(request, "frame")?, request.query("seek"))?,
                };
                Response::json(pictures::whole(&history.picture(frame).ok_or_else(gone)?))
            }
            ("POST", path @ ("/api/pause" | "/api/resume")) => {
                lock(&*self.view(request)?).history.held = path == "/api/pause";
                done()
            }
            _ => PAGE.serve(request),
        })
    }

    fn view(&self, request: &Request) -> Result<Arc<Mutex<View>>, Response> {
        self.views.get(number(request, "view")?).ok_or_else(|| Response::error(404, "that view is closed"))
    }

    fn follow(&self, agent: Option<u64>) -> Result<(u64, Arc<Mutex<View>>), Response> {
        let feed = agent.and_then(|agent| self.source.follow(agent));
        Ok(self.views.open(feed.ok_or_else(|| Response::error(404, "there is no such agent"))?))
    }

    /// An id is good for one run of a program. In any other, an agent is known by its name, and by how many
    /// before it have that name too.
    fn open(&self, request: &Request) -> Result<Response, Response> {
        let (name, run) = (text(request, "name"), self.source.about().run());
        let mut namesakes = Vec::new();
        self.source.agents(None, &mut |agent| namesakes.extend((agent.name == name).then_some(agent.id)));
        let place = match optional_number(request, "agent")? {
            Some(id) if optional_number(request, "run")? == run => {
                namesakes.iter().position(|&other| other == id)
            }
            _ => Some(optional_number(request, "namesakes")?.unwrap_or(0)),
        };
        let agent = place.and_then(|place| namesakes.get(place).copied());
        let (view, _) = self.follow(agent)?;
        Ok(Response::json(messages::opened(view, agent.unwrap_or(0), place.unwrap_or(0), run)))
    }

    fn control(&self, command: &str, request: &Request) -> Result<Response, Response> {
        let secret =
            self.source.secret().ok_or_else(|| Response::error(403, "the program does not allow control"))?;
        secret.admit(request)?;
        let command = Command::read(command, request)?;
        lock(&*self.view(request)?).feed.obey(command).map_err(|reason| Response::error(422, &reason))?;
        Ok(done())
    }

    /// The news as a stream of events, for a client that is no browser's tab.
    fn watch(&self, agent: u64) -> Result<Response, Response> {
        let (id, view) = self.follow(Some(agent))?;
        let streamed = Streamed { id, view, views: Arc::clone(&self.views) };
        Ok(Response::events(move |events| streamed.send(events)))
    }
}

fn news(view: &mut View, request: &Request) -> Result<Response, Response> {
    view.renew();
    view.pour();
    let Some(since) = optional_number(request, "since")? else {
        return Ok(Response::json(messages::news(view, "latest", "null")));
    };
    let waited = view.asked.replace(Instant::now()).map_or(Duration::MAX, |asked| asked.elapsed());
    let allowed = (waited.max(INTERVAL).as_millis() * FRAMES_A_SECOND / 1000).min(MOST_FRAMES as u128);
    view.asked_since_end += u32::from(!view.open);
    // The last ticks matter most, so those that the page was spared are sent after all.
    let (since, most) = if view.asked_since_end == 1 { (0, MOST_FRAMES) } else { (since, allowed as usize) };
    let latest = pictures::latest(&view.history, since, most, optional_number(request, "tree")?);
    Ok(Response::json(messages::news(view, "latest", &latest)))
}

/// A view that lasts as long as its stream, since the history is of use even after the agent has gone.
struct Streamed {
    id: u64,
    view: Arc<Mutex<View>>,
    views: Arc<Views>,
}

impl Streamed {
    fn send(&self, events: &mut Events) -> io::Result<()> {
        events.send("view", &format!("\"{}\"", self.id))?;
        let mut sent = None;
        loop {
            let mut view = lock(&self.view);
            view.renew();
            view.pour();
            let state = Some((view.history.span(), view.open, view.history.held));
            let news = (state != sent).then(|| {
                let newest = view.history.picture(u64::MAX).filter(|_| !view.history.held);
                messages::news(
                    &view,
                    "newest",
                    newest.as_ref().map(pictures::whole).as_deref().unwrap_or("null"),
                )
            });
            drop(view);
            sent = state;
            match news {
                Some(news) => events.send("news", &news)?,
                None => events.keep_alive()?,
            }
            thread::sleep(INTERVAL);
        }
    }
}

impl Drop for Streamed {
    fn drop(&mut self) {
        self.views.close(self.id);
    }
}

fn point(request: &Request) -> Result<Option<Point>, Response> {
    let time = optional_number(request, "micros")?.map(Duration::from_micros);
    Ok(optional_number(request, "tick")?.map(|tick| Point { tick, time }))
}

/// The nearest change, or else the first or last frame of all; or the nearest halt, if there is one.
fn seek(history: &History, from: u64, direction: Option<&str>) -> Result<u64, Response> {
    let those = |wanted: fn(Frame) -> bool| {
        history.frames().filter(move |&(_, frame)| wanted(frame)).map(|(at, _)| at)
    };
    let (mut changes, mut halts) = (those(|frame| frame.changed), those(|frame| frame.halts));
    match direction {
        None => Ok(from),
        Some("back") => Ok(changes.rfind(|&frame| frame < from).unwrap_or(0)),
        Some("on") => Ok(changes.find(|&frame| frame > from).unwrap_or(u64::MAX)),
        Some("last-halt") => Ok(halts.rfind(|&frame| frame < from).unwrap_or(from)),
        Some("next-halt") => Ok(halts.find(|&frame| frame > from).unwrap_or(from)),
        Some(_) => Err(Response::error(400, "`seek` must be `back`, `on`, `last-halt` or `next-halt`")),
    }
}
