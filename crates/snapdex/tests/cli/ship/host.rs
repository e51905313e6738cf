//! A static host on the loopback interface, which fails when it is told to.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

/// What to do with a request.
pub enum Reply {
    File,
    /// Half of the file, under the length of all of it.
    Cut,
    /// This status, with a page that quotes the request's credentials.
    Status(u16),
    Text(&'static str),
}

pub struct Request {
    pub method: String,
    /// Without the leading slash.
    pub path: String,
    pub authorization: String,
}

type Rule = Box<dyn FnMut(&Request) -> Reply + Send>;

pub struct Host {
    pub url: String,
    rule: Arc<Mutex<Rule>>,
}

impl Host {
    /// Serves the files under `root` until the tests end.
    pub fn start(root: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let rule: Arc<Mutex<Rule>> = Arc::new(Mutex::new(Box::new(|_| Reply::File)));
        let host = Self { url: format!("http://{}", listener.local_addr().unwrap()), rule: rule.clone() };
        std::thread::spawn(move || listener.incoming().flatten().for_each(|stream| answer(&stream, &root, &rule)));
        host
    }

    pub fn set_rule(&self, rule: impl FnMut(&Request) -> Reply + Send + 'static) {
        *self.rule.lock().unwrap() = Box::new(rule);
    }
}

fn answer(mut stream: &TcpStream, root: &Path, rule: &Mutex<Rule>) {
    let head = Vec::from_iter(BufReader::new(stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()));
    let Some(target) = head.first().and_then(|line| line.split([' ', '?']).nth(1)) else { return };
    let path =
        [("%2F", "/"), ("%2E", ".")].iter().fold(target[1..].to_owned(), |path, (from, to)| path.replace(from, to));
    let authorization =
        head.iter().find_map(|line| line.strip_prefix("authorization: ")).unwrap_or_default().to_owned();
    let request = Request { method: head[0].split(' ').next().unwrap().to_owned(), path, authorization };
    let reply = rule.lock().unwrap()(&request);
    let (status, body) = match (&reply, fs::read(root.join(&request.path))) {
        (Reply::Status(status), _) => (*status, format!("no entry for {}", request.authorization).into_bytes()),
        (Reply::Text(text), _) => (200, text.as_bytes().to_vec()),
        (_, Ok(bytes)) => (200, bytes),
        (_, Err(_)) => (404, Vec::new()),
    };
    let head = format!(
        "HTTP/1.1 {status} Mock\r\nConnection: close\r\nLast-Modified: Wed, 01 Jan 2025 00:00:00 GMT\r\n{}\
         Content-Length: {}\r\n\r\n",
        // The clouds always send one. With none, a client can't ask for the rest of a body.
        if matches!(reply, Reply::Cut) { "" } else { "ETag: \"1\"\r\n" },
        body.len()
    );
    let sent = if matches!(reply, Reply::Cut) { body.len() / 2 } else { body.len() };
    // A client that has found what it wanted hangs up on the rest.
    let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
}
