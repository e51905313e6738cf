//! Many clients over stateless Streamable HTTP.
//!
//! `connection` turns sockets into requests, and `routes` takes each past the checks in `origin`, `authentication` and
//! `rate` to the MCP service. What became of it is a `visit`, which feeds the access log, `metrics` and `traces`.

mod authentication;
mod connection;
mod jwt;
mod keys;
mod metrics;
mod observers;
mod origin;
mod paths;
mod rate;
mod refusal;
mod routes;
mod settings;
mod tls;
mod traces;
mod visit;

use std::io;
use std::sync::Arc;

pub use settings::{HttpSettings, JwtSettings, KeySource, Limits, Log, TlsFiles};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use self::connection::Connections;
use self::routes::Routes;
use self::traces::Traces;
use crate::calls::RESIDENTS;
use crate::{Error, Server};

/// Serves until an interrupt or `SIGTERM`, and then until the requests in progress are answered or a second one comes.
pub fn serve_http(server: Server, settings: HttpSettings) -> Result<(), Error> {
    let HttpSettings { address, limits, log, .. } = settings;
    let is_exposed = !address.ip().to_canonical().is_loopback();
    if is_exposed && !settings.authenticates() {
        return Err(Error::Unprotected(address));
    }
    if is_exposed && settings.tls.is_none() && !settings.allows_plain_http {
        return Err(Error::Unencrypted(address));
    }
    let tls = settings.tls.as_ref().map(tls::acceptor).transpose()?;
    let scheme = if tls.is_some() { "https" } else { "http" };
    let grace = server.time_limit.saturating_add(limits.client_timeout);
    let traces = Traces::from_environment(log);
    let routes = Arc::new(Routes::new(server, settings, traces.clone())?);
    // Twice, so that probes and reloads of keys have threads that no tool can take.
    let runtime =
        tokio::runtime::Builder::new_multi_thread().max_blocking_threads(2 * RESIDENTS).enable_all().build()?;
    let outcome = runtime.block_on(async {
        let mut signals = Signals::new()?;
        let listener = TcpListener::bind(address).await.map_err(|error| Error::Listen(address, error))?;
        log(&format!("listening on {scheme}://{}{}", listener.local_addr()?, paths::MCP));
        tokio::spawn(Arc::clone(&routes).keep_warm());
        let stopping = CancellationToken::new();
        let connections = Connections { routes, tls, limits, log, stopping: stopping.clone() };
        let serving = tokio::spawn(connections.serve(listener));
        signals.next().await;
        stopping.cancel();
        log("stopping once the requests in progress are answered");
        tokio::select! {
            served = serving => served?,
            () = signals.next() => {}
            () = tokio::time::sleep(grace) => {}
        }
        Ok(())
    });
    runtime.shutdown_background();
    if let Some(traces) = traces {
        traces.finish();
    }
    outcome
}

/// The system's two ways to ask a process to stop.
#[cfg(unix)]
struct Signals(tokio::signal::unix::Signal, tokio::signal::unix::Signal);
#[cfg(windows)]
struct Signals(tokio::signal::windows::CtrlC, tokio::signal::windows::CtrlShutdown);

impl Signals {
    #[cfg(unix)]
    fn new() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self(signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?))
    }

    #[cfg(windows)]
    fn new() -> io::Result<Self> {
        Ok(Self(tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_shutdown()?))
    }

    async fn next(&mut self) {
        tokio::select! {
            _ = self.0.recv() => {}
            _ = self.1.recv() => {}
        }
    }
}
