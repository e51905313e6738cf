//! Runs Lance's futures for callers that block.

use std::sync::{OnceLock, mpsc};

use tokio::runtime::{Builder, Runtime};

use crate::error::{Error, Result};

/// Lance's planner recurses deeply, and is built without optimisation.
const STACK_BYTES: usize = 16 << 20;

/// Work that has started.
pub(crate) struct Task<T>(mpsc::Receiver<Result<T>>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<Self> {
        let (sender, receiver) = mpsc::channel();
        runtime()?.spawn(async move { sender.send(work.await).is_ok() });
        Ok(Self(receiver))
    }

    /// Unlike `block_on`, this works on another runtime's thread, and turns a panic in Lance into an error.
    pub fn wait(self) -> Result<T> {
        self.0.recv().map_err(|_| Error::Stopped)?
    }
}

fn runtime() -> Result<&'static Runtime> {
    static RUNTIME: OnceLock<std::io::Result<Runtime>> = OnceLock::new();
    let start = || Builder::new_multi_thread().thread_name("lance").thread_stack_size(STACK_BYTES).enable_all().build();
    RUNTIME.get_or_init(start).as_ref().map_err(|error| Error::Io(error.kind().into()))
}
