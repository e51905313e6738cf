//! Where a server gets the code that it answers about.

use snapdex_query::{Context, Evidence, Reply, Stop};

/// Why a [`Provider`] has no context. Agents are shown it with its causes, so it should say what to do.
pub type ProviderError = Box<dyn std::error::Error + Send + Sync>;

/// Knows which code a request is about.
pub trait Provider: Send + Sync + 'static {
    /// What `ask` makes of the context for one request. It is asked again if the code was replaced under it.
    ///
    /// This may block, and is called from many threads.
    fn answer(
        &self,
        stop: Stop,
        ask: &dyn Fn(&Context) -> Result<Reply, ProviderError>,
    ) -> Result<Reply, ProviderError>;

    /// The evidence that a request would get now. This may block too.
    fn evidence(&self) -> Result<Evidence, ProviderError>;

    /// The text of each snapshot's manifest, once it is open and trusted. This may block too.
    fn manifests(&self) -> Result<Vec<String>, ProviderError>;
}
