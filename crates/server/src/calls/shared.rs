//! Work that waits its turn, and is done once for all who ask for it meanwhile.
//!
//! A run belongs to those who wait for it. It has no deadline of its own, and ends when the last of them leaves.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, Weak};
use std::time::Instant;

use futures::FutureExt;
use futures::future::{BoxFuture, Shared};
use snapdex_query::Stop;
use tokio::sync::{Semaphore, oneshot};

use super::CancelOnDrop;

/// Runs wait only for others of their lane.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Lane {
    pub tool: &'static str,
    pub is_narrow: bool,
}

/// The runs that wait or are under way. Those with the same question and the same `State` are one.
pub(super) struct Runs<State, T> {
    turns: usize,
    lanes: Mutex<HashMap<Lane, Queue<State, T>>>,
}

struct Queue<State, T> {
    /// First come, first served.
    turns: Arc<Semaphore>,
    runs: Vec<(String, State, Weak<Run<T>>)>,
}

pub(super) struct Run<T> {
    outcome: Shared<BoxFuture<'static, Option<T>>>,
    began: Arc<OnceLock<Instant>>,
}

impl<State: Clone + PartialEq, T: Clone + Send + Sync + 'static> Runs<State, T> {
    /// In each lane, `turns` runs are under way at a time.
    pub fn new(turns: usize) -> Self {
        Self { turns, lanes: Mutex::default() }
    }

    /// The run for this question, which does `work` if it is a new one. One that has begun is joined only `even_late`.
    pub fn join(
        &self,
        lane: Lane,
        question: &str,
        state: &State,
        even_late: bool,
        work: impl FnOnce(Stop) -> T + Send + 'static,
    ) -> Arc<Run<T>> {
        let mut lanes = self.lanes();
        let new_queue = || Queue { turns: Arc::new(Semaphore::new(self.turns)), runs: Vec::new() };
        let queue = lanes.entry(lane).or_insert_with(new_queue);
        queue.runs.retain(|(.., run)| run.strong_count() > 0);
        let same = queue.runs.iter().filter(|(asked, about, _)| asked == question && about == state);
        let is_open = |run: &Arc<Run<T>>| run.outcome.peek().is_none() && (even_late || run.began().is_none());
        if let Some(run) = same.filter_map(|(.., run)| run.upgrade()).find(is_open) {
            return run;
        }
        let run = Arc::new(Run::new(Arc::clone(&queue.turns), work));
        queue.runs.push((question.to_owned(), state.clone(), Arc::downgrade(&run)));
        run
    }

    #[cfg(test)]
    pub fn waiters(&self) -> usize {
        self.lanes().values().flat_map(|queue| &queue.runs).map(|(.., run)| run.strong_count()).sum()
    }

    fn lanes(&self) -> MutexGuard<'_, HashMap<Lane, Queue<State, T>>> {
        self.lanes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone + Send + Sync + 'static> Run<T> {
    fn new(turns: Arc<Semaphore>, work: impl FnOnce(Stop) -> T + Send + 'static) -> Self {
        let began = Arc::new(OnceLock::new());
        let start = Arc::clone(&began);
        let outcome = async move {
            let turn = turns.acquire_owned().await;
            let (guard, (sender, receiver)) = (CancelOnDrop(Stop::default()), oneshot::channel());
            let stop = guard.0.clone();
            start.get_or_init(Instant::now);
            // The thread holds the turn, since cancelled work keeps its memory until it has stopped. It is no
            // resident, whose allocator would keep that memory for good.
            std::thread::Builder::new().spawn(move || drop((sender.send(work(stop)), turn))).ok()?;
            receiver.await.ok()
        };
        Self { outcome: outcome.boxed().shared(), began }
    }

    /// What the work gave; `None` if it panicked, or if the system had no thread for it.
    pub async fn outcome(&self) -> Option<T> {
        self.outcome.clone().await
    }

    /// When its turn came, if it has.
    pub fn began(&self) -> Option<Instant> {
        self.began.get().copied()
    }
}
