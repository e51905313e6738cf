//! Gives each light call a thread at once, so that none waits for another.
//!
//! A thread that lives on keeps its caches, but its allocator also keeps the most memory that any call on it has used.
//! So only a few live on, and a call that finds them busy gets a thread that ends with it.

use std::sync::Arc;

use tokio::sync::{Semaphore, oneshot};

/// How many calls at a time run on the runtime's own blocking threads.
pub(crate) const RESIDENTS: usize = 4;
/// A client that sends more calls than this at once has the rest wait, since each thread takes memory.
const MAX_THREADS: usize = 128;

pub(super) struct Workers {
    residents: Arc<Semaphore>,
    threads: Arc<Semaphore>,
}

impl Workers {
    pub fn new() -> Self {
        Self { residents: Arc::new(Semaphore::new(RESIDENTS)), threads: Arc::new(Semaphore::new(MAX_THREADS)) }
    }

    /// What `work` gives; `None` if it panics, or if the system has no thread for it.
    pub async fn run<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        let thread = Arc::clone(&self.threads).acquire_owned().await;
        let (sender, receiver) = oneshot::channel();
        // Nothing waits for a call that was cancelled.
        let job = move || drop((sender.send(work()), thread));
        match Arc::clone(&self.residents).try_acquire_owned().ok() {
            Some(place) => drop(tokio::task::spawn_blocking(move || {
                job();
                drop(place);
            })),
            None => drop(std::thread::Builder::new().spawn(job)),
        }
        receiver.await.ok()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    #[tokio::test]
    async fn more_calls_than_residents_run_at_once_and_a_panic_is_an_error() {
        let (workers, count) = (Workers::new(), 3 * RESIDENTS);
        let all_running = Arc::new(Barrier::new(count));
        let calls = Vec::from_iter((0..count).map(|number| {
            let all_running = Arc::clone(&all_running);
            workers.run(move || (all_running.wait(), number).1)
        }));
        assert_eq!(futures::future::join_all(calls).await, Vec::from_iter((0..count).map(Some)));
        assert!(workers.run::<()>(|| panic!("a bug in a tool")).await.is_none());
    }
}
