//! One client on standard input and output.

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;

use crate::Server;

/// Why the server stopped before its client did.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The system refused what the server needs to run.
    #[error("could not start the server")]
    Start(#[from] std::io::Error),
    /// The client did not open the session as the protocol says.
    #[error("the MCP handshake failed. This command is for an MCP client to run")]
    Handshake(#[source] Box<ServerInitializeError>),
    /// The task that reads requests ended abnormally.
    #[error("the server stopped unexpectedly")]
    Stopped(#[from] tokio::task::JoinError),
}

/// Serves until the client closes standard input. Only the protocol goes to standard output.
pub fn serve_stdio(server: Server) -> Result<(), Error> {
    // Tools run on blocking threads, so one thread is enough for the protocol, and is the quickest to start.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        match server.serve(rmcp::transport::io::stdio_pipes()).await {
            Ok(service) => Ok(service.waiting().await.map(drop)?),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(Error::Handshake(Box::new(error))),
        }
    });
    // A read of standard input cannot be interrupted, so its thread is not waited for.
    runtime.shutdown_background();
    outcome
}
