use crate::sandbox::Sandbox;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};

fn recording() -> Vec<u8> {
    std::fs::read("../tests/live/fixtures/version-1.btrec").unwrap()
}

#[test]
fn serves_a_cut_recording_from_stdin_to_its_own_page_alone() {
    let (sandbox, bytes) = (Sandbox::new(), recording());
    let mut child = sandbox.command("replay - --no-open").spawn().unwrap();
    child.stdin.take().unwrap().write_all(&bytes[..bytes.len() - 12]).unwrap();
    let (mut url, mut summary) = (String::new(), String::new());
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
    BufReader::new(child.stderr.take().unwrap()).read_line(&mut summary).unwrap();
    let [own, foreign] = ["localhost", "other.test"].map(|host| {
        let mut stream = TcpStream::connect(url.trim().trim_start_matches("http://").trim_end_matches('/'))?;
        write!(stream, "GET /api/agents HTTP/1.1\r\nHost: {host}\r\n\r\n")?;
        let mut reply = String::new();
        stream.read_to_string(&mut reply).map(|_| reply)
    });
    child.kill().unwrap();
    child.wait().unwrap();

    assert!(url.starts_with("http://127.0.0.1:"), "{url}");
    assert_eq!(
        summary,
        "Showing stdin: 11 ticks of 2 agents, up to where it is cut off. Press Ctrl-C to stop.\n"
    );
    assert!(own.unwrap().contains(r#"{"id":1,"name":"sleeper","tree":"Sleeper","status":"running"}"#));
    assert!(foreign.unwrap().starts_with("HTTP/1.1 403"));
}

#[test]
fn says_why_it_cannot_show_a_file() {
    let mut damaged = recording();
    damaged[20] ^= 1;
    let sandbox = Sandbox::new().with("damaged", damaged).with("empty", "").with("sound", recording());
    sandbox.bt("replay guard.btc --no-open").fails(1, "`guard.btc` is not a Bracetree recording");
    sandbox.bt("replay missing --no-open").fails(1, "cannot read `missing`");
    sandbox.bt("replay empty --no-open").fails(1, "`empty` holds no tick");
    let help = "`damaged` is damaged at byte 12: a record's checksum is wrong\nhelp: `head -c 12 FILE";
    sandbox.bt("replay damaged --no-open").fails(1, help);

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    sandbox
        .bt(&format!("replay sound --no-open --port {port}"))
        .fails(1, &format!("cannot listen on port {port}"));
}
