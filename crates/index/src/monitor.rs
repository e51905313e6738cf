//! What a run tells about itself: its progress, its warnings, and where its CPU time went.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use cpu_time::{ProcessTime, ThreadTime};
use snapdex_model::OneLine;

/// Shows how far a run has come.
pub trait Progress: Sync {
    /// A phase of `steps` steps begins.
    fn begin(&self, phase: &'static str, steps: usize);
    /// One step is done.
    fn advance(&self);
}

/// A kind of work whose CPU time is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Walk,
    Read,
    Parse,
    Compress,
    TextIndex,
    Embed,
    Resolve,
    Scip,
    Link,
    Tables,
    Checksums,
}

const STAGE_NAMES: [&str; 11] =
    ["walk", "read", "parse", "compress", "text_index", "embed", "resolve", "scip", "link", "tables", "checksums"];

/// Collects what a run has to say besides its result.
#[derive(Default)]
pub struct Monitor<'a> {
    progress: Option<&'a dyn Progress>,
    nanoseconds: [AtomicU64; STAGE_NAMES.len()],
    warnings: Mutex<Vec<String>>,
}

impl<'a> Monitor<'a> {
    /// One that reports to `progress`.
    pub fn new(progress: &'a dyn Progress) -> Self {
        Self { progress: Some(progress), ..Self::default() }
    }

    /// The CPU time of each stage.
    pub fn stages(&self) -> impl Iterator<Item = (&'static str, Duration)> {
        let times = self.nanoseconds.iter().map(|time| Duration::from_nanos(time.load(Ordering::Relaxed)));
        STAGE_NAMES.into_iter().zip(times)
    }

    /// What went wrong without ending the run.
    pub fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn warn(&self, warning: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }

    pub(crate) fn begin(&self, phase: &'static str, steps: usize) {
        self.progress.inspect(|progress| progress.begin(phase, steps));
    }

    pub(crate) fn advance(&self) {
        self.progress.inspect(|progress| progress.advance());
    }

    /// Counts work that stays on this thread.
    pub(crate) fn on_thread<T>(&self, stage: Stage, work: impl FnOnce() -> T) -> T {
        // Reading this clock is a system call, so a stage that follows another at once starts where that one ended.
        const AT_ONCE: Duration = Duration::from_micros(5);
        thread_local!(static LAST_END: Cell<Option<(Instant, ThreadTime)>> = const { Cell::new(None) });
        let start = LAST_END.take().filter(|(when, _)| when.elapsed() < AT_ONCE).map(|(_, time)| time);
        let (start, result) = (start.map_or_else(ThreadTime::try_now, Ok), work());
        let end = ThreadTime::try_now();
        LAST_END.set(end.as_ref().ok().map(|&end| (Instant::now(), end)));
        self.add(stage, start.and_then(|start| Ok(end?.duration_since(start))));
        result
    }

    /// Counts work that spreads over threads while nothing else runs.
    pub(crate) fn on_all_threads<T>(&self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let (start, result) = (ProcessTime::try_now(), work());
        self.add(stage, start.and_then(|start| start.try_elapsed()));
        result
    }

    /// Runs one file's share of the work. A bug that it meets costs that file's result, and not the whole run.
    pub(crate) fn contain<T>(&self, path: &str, doing: &str, work: impl FnOnce() -> T) -> Option<T> {
        let result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)).ok();
        if result.is_none() {
            self.warn(format!(
                "{doing} {} met a bug in snapdex; the file is marked as failed, and is still searchable as text",
                path.one_line()
            ));
        }
        result
    }

    fn add(&self, stage: Stage, time: std::io::Result<Duration>) {
        self.nanoseconds[stage as usize].fetch_add(time.unwrap_or_default().as_nanos() as u64, Ordering::Relaxed);
    }
}
