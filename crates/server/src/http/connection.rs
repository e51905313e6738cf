//! Sockets, TLS and HTTP/1.1, with a bound on every wait for a client.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Body;
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{Sleep, sleep, timeout};
use tokio_rustls::TlsAcceptor;
use tokio_util::sync::CancellationToken;

use super::routes::Routes;
use super::{Limits, Log};

const MAX_HEAD: usize = 64 << 10;
const LINGER: Duration = Duration::from_secs(2);
const PAUSE_AFTER_ERROR: Duration = Duration::from_millis(500);

pub(super) struct Connections {
    pub routes: Arc<Routes>,
    pub tls: Option<TlsAcceptor>,
    pub limits: Limits,
    pub log: Log,
    pub stopping: CancellationToken,
}

impl Connections {
    /// Accepts connections until told to stop, and ends when the last has closed.
    pub async fn serve(self, listener: TcpListener) {
        let (places, this) = (Arc::new(Semaphore::new(self.limits.connections as usize)), Arc::new(self));
        let accept = async {
            while let Ok(place) = Arc::clone(&places).acquire_owned().await {
                match listener.accept().await {
                    Ok((socket, peer)) => {
                        let this = Arc::clone(&this);
                        tokio::spawn(async move {
                            this.open(socket, peer.ip().to_canonical()).await;
                            drop(place);
                        });
                    }
                    Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                    // Most likely there is no file descriptor left until a connection closes.
                    Err(error) => {
                        (this.log)(&format!("warning: could not accept a connection: {error}"));
                        sleep(PAUSE_AFTER_ERROR).await;
                    }
                }
            }
        };
        this.stopping.run_until_cancelled(accept).await;
        drop(listener);
        drop(places.acquire_many(this.limits.connections).await);
    }

    /// A connection's failure is its client's business alone, so none is reported.
    async fn open(&self, socket: TcpStream, peer: IpAddr) {
        let _ = socket.set_nodelay(true);
        let mut socket = Impatient { socket, patience: self.limits.client_timeout, stall: None };
        match &self.tls {
            None => self.converse(&mut socket, peer).await,
            Some(tls) => {
                let handshake = timeout(self.limits.client_timeout, tls.accept(&mut socket));
                if let Some(Ok(Ok(stream))) = self.stopping.run_until_cancelled(handshake).await {
                    self.converse(stream, peer).await;
                }
            }
        }
        // To close with a refused body unread would reset the connection, and the client might not see why.
        let mut sink = tokio::io::sink();
        self.stopping.run_until_cancelled(timeout(LINGER, tokio::io::copy(&mut socket, &mut sink))).await;
    }

    async fn converse(&self, stream: impl AsyncRead + AsyncWrite + Unpin, peer: IpAddr) {
        let routes = Arc::clone(&self.routes);
        let service = hyper::service::service_fn(move |request: hyper::Request<Incoming>| {
            let routes = Arc::clone(&routes);
            async move { Ok::<_, Infallible>(routes.answer(request.map(Body::new), peer).await) }
        });
        let mut builder = http1::Builder::new();
        builder.timer(TokioTimer::new()).header_read_timeout(self.limits.client_timeout).max_buf_size(MAX_HEAD);
        let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
        if self.stopping.run_until_cancelled(connection.as_mut()).await.is_none() {
            connection.as_mut().graceful_shutdown();
            let _ = connection.await;
        }
    }
}

/// A socket whose writes fail once the client has taken nothing for `patience`.
struct Impatient {
    socket: TcpStream,
    patience: Duration,
    stall: Option<Pin<Box<Sleep>>>,
}

impl AsyncRead for Impatient {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_read(context, buffer)
    }
}

impl AsyncWrite for Impatient {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let Self { socket, patience, stall } = &mut *self;
        if let Poll::Ready(written) = Pin::new(socket).poll_write(context, bytes) {
            *stall = None;
            return Poll::Ready(written);
        }
        ready!(stall.get_or_insert_with(|| Box::pin(sleep(*patience))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_shutdown(context)
    }
}
