//! The threads that look at the worktree.

use std::sync::LazyLock;

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Runs `work` with a pool of its own for whatever it does in parallel. Every request waits for the worktree to be
/// looked at, and the common pool would first finish a heavy request's work.
pub(crate) fn install<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| ThreadPoolBuilder::new().build().ok());
    match &*POOL {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
