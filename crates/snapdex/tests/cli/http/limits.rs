//! One caller can't use up the server.

use std::io::Read;
use std::sync::mpsc::{Receiver, Sender, channel};

use serde_json::json;
use snapdex_embed::testing::{MockResponse, MockServer};

use super::{Response, Served, call, command};
use crate::support::{PATIENCE, Project, SHOP};

/// A server whose `auto` searches wait for a rerank endpoint, so that a test decides how long one takes.
pub struct Stalling {
    pub server: Served,
    reached: Receiver<()>,
    release: Sender<()>,
    _kept: (MockServer, Project),
}

impl Stalling {
    pub fn start(more: &[&str]) -> Self {
        let ((arrive, reached), (release, released)) = (channel(), channel());
        let stall = move |_: &_| {
            let _ = arrive.send(());
            let _ = released.recv();
            MockResponse::new(400, "")
        };
        let (endpoint, project) = (MockServer::start(stall).unwrap(), Project::indexed(SHOP));
        let server = Served::spawn(command(&project, more).args(["--rerank-url", &endpoint.url()]));
        Self { server, reached, release, _kept: (endpoint, project) }
    }

    /// The connection of a search that is now in progress.
    pub fn begin(&self) -> std::net::TcpStream {
        let search = call("search", json!({"query": "charge the total of a cart"}));
        let stream = self.server.send(&self.server.request("POST /mcp", &[], &search));
        self.reached.recv_timeout(PATIENCE).unwrap();
        stream
    }

    pub fn finish(&self) {
        self.release.send(()).unwrap();
    }
}

#[test]
fn a_slow_query_holds_up_no_other() {
    let stalling = Stalling::start(&[]);
    let slow = stalling.begin();
    assert!(stalling.server.post(&[], &call("read", json!({"target": "rounded"}))).body.contains("def rounded"));
    assert!(stalling.server.get("/metrics", &[]).body.contains("\nsnapdex_mcp_requests_in_progress 1\n"));
    stalling.finish();
    assert!(Response::read(slow).body.contains("cart.py"));
}

#[test]
fn a_full_server_refuses_until_a_client_hangs_up() {
    let stalling = Stalling::start(&["--max-requests", "1"]);
    let (server, slow) = (&stalling.server, stalling.begin());
    let refused = server.ping(&[]);
    assert_eq!((refused.status, refused.header("retry-after")), (503, Some("1")));
    assert_eq!(server.get("/readyz", &[]).status, 200);
    // A heavy tool has places of its own.
    assert_eq!(server.post(&[], &call("health", json!({}))).status, 200);
    drop(slow);
    server.log_line(r#""outcome":"abandoned""#);
    assert_eq!(server.ping(&[]).status, 200);
}

#[test]
fn a_large_body_is_refused_however_it_is_sent() {
    let project = Project::new("");
    let server = Served::start(&project, &["--max-body", "1000"]);
    let refusal = "413 a body may have at most 1000 bytes. Send less, or raise the server's --max-body.\n";
    assert_eq!(server.post(&[], &" ".repeat(3 << 20)).summary(), refusal);
    let chunks = format!("258\r\n{}\r\n", " ".repeat(600)).repeat(2);
    let chunked = format!("POST /mcp HTTP/1.1\r\nHost: localhost\r\nTransfer-Encoding: chunked\r\n\r\n{chunks}");
    assert_eq!(Response::read(server.send(&chunked)).summary(), refusal);
    assert_eq!(server.ping(&[]).status, 200);
}

#[test]
fn a_caller_over_its_rate_is_told_when_to_come_back() {
    let project = Project::new("");
    let server = Served::start(&project, &["--rate-limit", "1"]);
    assert_eq!(server.ping(&[]).status, 200);
    let refused = server.ping(&[]);
    assert!(refused.status == 429 && refused.header("retry-after").is_some(), "{refused:?}");
    assert_eq!(server.get("/healthz", &[]).status, 200);
}

#[test]
fn slow_clients_are_dropped_and_make_room() {
    let project = Project::new("");
    let server = Served::start(&project, &["--client-timeout", "2", "--max-connections", "3"]);
    let silent = [server.send(""), server.send("POST /mcp HTTP/1.1\r\nHo")];
    let unfinished = server.send(&server.request("POST /mcp", &["Content-Length: 100"], "{"));
    assert_eq!(server.ping(&[]).status, 200);
    assert_eq!(Response::read(unfinished).summary(), "408 the body did not arrive in time\n");
    for mut stream in silent {
        assert_eq!(stream.read(&mut [0]).unwrap(), 0);
    }
}
