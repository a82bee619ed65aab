//! What the page does, without a browser.

use bracetree::live::Live;
use serde_json::Value;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(120);

pub fn send(live: &Live, request: &str, headers: &str) -> TcpStream {
    let mut stream = TcpStream::connect(live.address()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    stream
}

/// The status and the body of a reply.
pub fn exchange(live: &Live, request: &str, headers: &str) -> (u16, String) {
    let mut reply = String::new();
    send(live, request, headers).read_to_string(&mut reply).unwrap();
    (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
}

pub fn ask(live: &Live, request: &str) -> Value {
    let (status, body) = exchange(live, request, "Host: localhost");
    assert_eq!(status, 200, "{body}");
    serde_json::from_str(&body).unwrap()
}

pub fn until(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "it never came to hold");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A page that shows one agent.
pub struct Page {
    live: Live,
    stream: BufReader<TcpStream>,
    view: String,
}

impl Page {
    pub fn open(live: &Live, agent: u64) -> Page {
        let stream = BufReader::new(send(live, &format!("GET /api/watch?agent={agent}"), "Host: localhost"));
        let mut page = Page { live: live.clone(), stream, view: String::new() };
        page.view = page.event(Value::is_string).as_str().unwrap().to_owned();
        page
    }

    /// The next event that is wanted.
    pub fn event(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let deadline = Instant::now() + PATIENCE;
        let lines =
            self.stream.by_ref().lines().map(Result::unwrap).take_while(|_| Instant::now() < deadline);
        let mut events =
            lines.filter_map(|line| Some(serde_json::from_str(line.strip_prefix("data: ")?).unwrap()));
        events.find(wanted).expect("the event never came")
    }

    /// The picture of a frame, as it is sent when that is the newest.
    pub fn newest(&mut self, frame: u64) -> Value {
        self.event(|news| news["newest"]["frame"] == frame)["newest"].take()
    }

    /// `request` ends in `?` or `&`.
    pub fn ask(&self, request: &str) -> Value {
        ask(&self.live, &format!("{request}view={}", self.view))
    }

    /// The titles of the nodes that have a status in a picture.
    pub fn titles(&self, picture: &Value, status: &str) -> Vec<String> {
        let marks = picture["marks"].as_array().unwrap().iter().filter(|mark| mark["status"] == status);
        marks.map(|mark| self.title(picture, &mark["node"])).collect()
    }

    pub fn title(&self, picture: &Value, node: &Value) -> String {
        let tree = self.ask(&format!("GET /api/tree?since={}&", picture["tree"]));
        let place = |value: &Value| value.as_u64().unwrap() as usize;
        tree["texts"][place(&tree["nodes"][place(node)][2])].as_str().unwrap().to_owned()
    }
}

/// A view that allows control.
pub fn controlled() -> Live {
    Live::serve(0).unwrap().allow_control().unwrap()
}

/// A page that asks for its news, as a browser's does.
pub struct Tab {
    live: Live,
    pub view: String,
}

impl Tab {
    pub fn open(live: &Live, query: &str) -> Tab {
        let view = ask(live, &format!("POST /api/open?{query}"))["view"].as_str().unwrap().to_owned();
        Tab { live: live.clone(), view }
    }

    /// `request` ends in `?` or `&`.
    pub fn ask(&self, request: &str) -> Value {
        self.news();
        ask(&self.live, &format!("{request}view={}", self.view))
    }

    pub fn news(&self) -> Value {
        ask(&self.live, &format!("GET /api/news?view={}", self.view))
    }

    /// Gives a command, with the secret from the URL.
    pub fn control(&self, command: &str) -> (u16, String) {
        let url = self.live.url();
        let secret = url.split_once("#secret=").map_or("", |(_, secret)| secret);
        let headers = format!("Host: localhost\r\nAuthorization: Bearer {secret}");
        exchange(&self.live, &format!("POST /api/control/{command}view={}", self.view), &headers)
    }
}
