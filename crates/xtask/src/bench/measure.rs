//! What a process costs.

use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::process::{cannot_start, own_memory, text_of};

const SAMPLING: Duration = Duration::from_millis(5);

pub struct Cost {
    pub wall: Duration,
    /// User and system time, of all threads.
    pub cpu: Duration,
    /// The largest resident set in bytes, mapped files included.
    pub peak_memory: u64,
    /// The same without mapped files, as far as sampling shows it. Only Linux tells.
    pub peak_own_memory: Option<u64>,
    pub output: String,
}

/// Runs a program that must succeed. Its output goes to files, so that no reader of a pipe holds it up.
pub fn cost(command: &mut Command) -> Result<Cost> {
    let (output, errors) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(output.try_clone()?).stderr(errors.try_clone()?);
    let start = Instant::now();
    let child = command.spawn().with_context(|| cannot_start(command))?;
    let (id, (running, end)) = (child.id(), mpsc::channel::<()>());
    let sampler = std::thread::spawn(move || {
        let ticks = std::iter::from_fn(|| (end.recv_timeout(SAMPLING) == Err(RecvTimeoutError::Timeout)).then_some(()));
        ticks.filter_map(|()| own_memory(id)).max()
    });
    let ended = child.wait4()?;
    let wall = start.elapsed();
    drop(running);
    let peak_own_memory = sampler.join().ok().flatten();
    ensure!(ended.status.success(), "{command:?} failed ({}):\n{}", ended.status, text_of(errors)?);
    let usage = ended.rusage;
    Ok(Cost {
        wall,
        cpu: usage.utime + usage.stime,
        peak_memory: usage.maxrss,
        peak_own_memory,
        output: text_of(output)?,
    })
}

/// The middle sample by `key`; of an even number, the greater of the middle two.
pub fn median_by<T, K: Ord>(mut samples: Vec<T>, key: impl FnMut(&T) -> K) -> T {
    samples.sort_by_key(key);
    samples.swap_remove(samples.len() / 2)
}

/// The median of `runs` timings.
pub fn median(runs: usize, time: impl FnMut(usize) -> Result<Duration>) -> Result<Duration> {
    Ok(median_by((0..runs).map(time).collect::<Result<_>>()?, |time| *time))
}

/// The mean over `cases` of each one's timing, so that one slow case shows.
pub fn mean<T>(cases: &[T], time: impl FnMut(&T) -> Result<Duration>) -> Result<Duration> {
    let total: Duration = cases.iter().map(time).sum::<Result<_>>()?;
    total.checked_div(cases.len() as u32).context("a list in the workload is empty")
}
