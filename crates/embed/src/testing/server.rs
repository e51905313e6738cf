//! An HTTP server on the loopback interface.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::Value;

/// What a client sent.
#[derive(Debug, Clone, Default)]
pub struct MockRequest {
    /// The path.
    pub path: String,
    /// The `Authorization` header.
    pub authorization: Option<String>,
    /// The body, or null if it is not JSON.
    pub body: Value,
}

/// What to answer.
#[derive(Debug, Clone)]
pub struct MockResponse {
    /// The status.
    pub status: u16,
    /// A further header, with its name.
    pub header: Option<String>,
    /// The body.
    pub body: Vec<u8>,
}

impl MockResponse {
    /// An answer with this status and body.
    pub fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, header: None, body: body.into() }
    }
}

/// Answers one request at a time, until it is dropped.
pub struct MockServer {
    address: SocketAddr,
    requests: Arc<Mutex<Vec<MockRequest>>>,
    stopped: Arc<AtomicBool>,
}

impl MockServer {
    /// Starts one on a free port.
    pub fn start(mut answer: impl FnMut(&MockRequest) -> MockResponse + Send + 'static) -> io::Result<Self> {
        let listener = TcpListener::bind("127.0.0.1:0")?;
        let server = Self { address: listener.local_addr()?, requests: Arc::default(), stopped: Arc::default() };
        let (requests, stopped) = (server.requests.clone(), server.stopped.clone());
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten().take_while(|_| !stopped.load(Ordering::SeqCst)) {
                let Ok(request) = read_request(&stream) else { continue };
                let response = answer(&request);
                requests.lock().unwrap_or_else(PoisonError::into_inner).push(request);
                // A client that hung up reports that itself.
                let _ = write_response(&stream, &response);
            }
        });
        Ok(server)
    }

    /// Its address, with no final slash.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// The requests since the last call.
    pub fn take_requests(&self) -> Vec<MockRequest> {
        std::mem::take(&mut self.requests.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

impl Drop for MockServer {
    fn drop(&mut self) {
        self.stopped.store(true, Ordering::SeqCst);
        // A last connection wakes the thread.
        let _ = TcpStream::connect(self.address);
    }
}

fn read_request(stream: &TcpStream) -> io::Result<MockRequest> {
    let mut reader = BufReader::new(stream);
    let head: Vec<String> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let header = |wanted: &str| {
        let mut headers = head.iter().filter_map(|line| line.split_once(": "));
        headers.find(|(name, _)| name.eq_ignore_ascii_case(wanted)).map(|(_, value)| value.to_owned())
    };
    let mut body = vec![0; header("content-length").and_then(|length| length.parse().ok()).unwrap_or(0)];
    reader.read_exact(&mut body)?;
    Ok(MockRequest {
        path: head.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default().to_owned(),
        authorization: header("authorization"),
        body: serde_json::from_slice(&body).unwrap_or_default(),
    })
}

fn write_response(mut stream: &TcpStream, response: &MockResponse) -> io::Result<()> {
    let MockResponse { status, header, body } = response;
    let header = header.as_ref().map(|header| format!("{header}\r\n")).unwrap_or_default();
    let head = format!("HTTP/1.1 {status} Mock\r\nConnection: close\r\n{header}Content-Length: {}\r\n\r\n", body.len());
    stream.write_all(&[head.as_bytes(), body].concat())
}
