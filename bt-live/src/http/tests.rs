use super::*;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::mpsc;

fn echo(options: Options) -> Server {
    Server::local(0, options, |request| Response::ok("text/plain", request.body().to_vec())).unwrap()
}

fn impatient() -> Options {
    Options { timeout: Duration::from_millis(200), ..Options::default() }
}

fn send(server: &Server, request: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    stream
}

fn reply(mut stream: TcpStream) -> String {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    text
}

pub(super) fn status(server: &Server, headers: &str) -> u16 {
    reply(send(server, &format!("POST / HTTP/1.1\r\n{headers}\r\n\r\n")))[9..12].parse().unwrap()
}

/// A server whose one page streams `data` until that fails, and the channel that then says so.
fn streaming(options: Options, data: String) -> (Server, mpsc::Receiver<()>) {
    let (ended, end) = mpsc::channel();
    let handler = move |_: &Request| {
        let (ended, data) = (ended.clone(), data.clone());
        Response::events(move |events| {
            while events.send("frame", &data).is_ok() {}
            _ = ended.send(());
            Ok(())
        })
    };
    (Server::local(0, options, handler).unwrap(), end)
}

const GET: &str = "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n";
const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn serves_on_loopback_with_a_policy() {
    let server = echo(Options::default());
    assert!(server.address().ip().is_loopback());
    let text = reply(send(&server, "POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 2\r\n\r\nhi"));
    assert!(text.contains("Content-Security-Policy: default-src 'none'") && text.ends_with("\r\n\r\nhi"));
}

#[test]
fn admits_only_its_own_host_and_origin() {
    let server = echo(Options::default());
    for (headers, expected) in [
        ("Host: localhost:80", 200),
        ("Host: [::1]:80", 200),
        ("Host: 127.0.0.1:80\r\nOrigin: http://127.0.0.1:80", 200),
        ("Host: localhost\r\nSec-Fetch-Site: cross-site\r\nSec-Fetch-Dest: document", 200),
        ("Accept: */*", 400),
        ("Host: localhost\r\nHost: other.test", 400),
        ("Host: other.test", 403),
        ("Host: localhost.other.test:80", 403),
        ("Host: 127.0.0.1.other.test", 403),
        ("Host: localhost:80\r\nOrigin: http://other.test", 403),
        ("Host: localhost:80\r\nOrigin: http://localhost:81", 403),
        ("Host: localhost\r\nOrigin: null", 403),
        ("Host: localhost\r\nSec-Fetch-Site: same-site\r\nSec-Fetch-Dest: script", 403),
    ] {
        assert_eq!(status(&server, headers), expected, "{headers}");
    }
}

#[test]
fn admits_its_own_site_behind_a_proxy_with_tls() {
    let server = echo(Options { hosts: vec!["robot.test".to_owned()], ..Options::default() });
    for (host, origin, expected) in [
        ("robot.test", "https://robot.test", 200),
        ("robot.test:8443", "https://robot.test:8443", 200),
        ("127.0.0.1:7878", "https://robot.test", 200),
        ("robot.test", "https://robot.test:8443", 403),
        ("robot.test", "https://other.test", 403),
    ] {
        assert_eq!(
            status(&server, &format!("Host: {host}\r\nOrigin: {origin}")),
            expected,
            "{host} {origin}"
        );
    }
}

#[test]
fn a_head_is_a_get_without_its_body() {
    let head = GET.replace("GET", "HEAD");
    let server =
        Server::local(0, Options::default(), |request| Response::json(request.method().into())).unwrap();
    assert_eq!(reply(send(&server, &head)) + "GET", reply(send(&server, GET)));
    assert!(reply(send(&server, &head.replace("localhost", "other.test"))).ends_with("\r\n\r\n"));
    let (server, _) = streaming(Options::default(), "a".to_owned());
    assert!(reply(send(&server, &head)).ends_with("Connection: close\r\n\r\n"));
}

#[test]
fn bounds_the_size_of_a_request() {
    let server = echo(Options::default());
    assert_eq!(status(&server, "Host: localhost\r\nContent-Length: 65537"), 413);
    assert_eq!(status(&server, "Host: localhost\r\nContent-Length: -1"), 400);
    assert_eq!(status(&server, "Host: localhost\r\nTransfer-Encoding: chunked"), 411);
    assert_eq!(status(&server, &format!("Host: localhost\r\nCookie: {}", "a".repeat(40_000))), 431);
    assert_eq!(status(&server, &format!("{}Host: localhost", "A: b\r\n".repeat(100))), 431);
}

#[test]
fn bounds_the_time_of_a_request() {
    let server = echo(impatient());
    assert!(reply(send(&server, "GET / HT")).starts_with("HTTP/1.1 408"));
    assert_eq!(status(&server, "Host: localhost\r\nContent-Length: 5"), 408);
    assert_eq!(reply(send(&server, "")), "");
}

#[test]
fn bounds_the_connections() {
    let server = echo(Options { connections: 2, timeout: PATIENCE, ..Options::default() });
    let _idle = [send(&server, ""), send(&server, "")];
    assert!(reply(send(&server, "")).starts_with("HTTP/1.1 503"));
}

#[test]
fn drops_a_client_that_stops_reading() {
    let (server, end) = streaming(impatient(), "x".repeat(1 << 16));
    let _stalled = send(&server, GET);
    end.recv_timeout(PATIENCE).unwrap();
}

#[test]
fn stopping_ends_the_streams() {
    let (server, end) = streaming(Options { timeout: PATIENCE * 2, ..Options::default() }, "a\nb".to_owned());
    let mut client = send(&server, GET);
    let mut start = [0; 1000];
    client.read_exact(&mut start).unwrap();
    assert!(String::from_utf8_lossy(&start).contains("event: frame\ndata: a\ndata: b\n\n"));
    drop(server);
    end.recv_timeout(PATIENCE).unwrap();
}
