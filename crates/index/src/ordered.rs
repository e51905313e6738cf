//! Work in parallel whose results are taken in order, so that the output does not depend on the number of threads.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use crate::{Error, Result};

/// How far the workers may run ahead of the slowest item. It bounds the memory that waiting results hold.
const WINDOW: usize = 512;
/// The resolver recurses. Pages that are never touched cost nothing.
const STACK_BYTES: usize = 32 << 20;

struct Queue<R> {
    /// A slot for each item that has been handed out and not yet taken.
    slots: VecDeque<Option<R>>,
    taken: usize,
    is_draining: bool,
    waiting: usize,
    is_stopped: bool,
}

struct Shared<R> {
    queue: Mutex<Queue<R>>,
    has_room: Condvar,
}

/// Runs `work` on each item on up to `jobs` threads, each with an `S` of its own, and hands the results to `take` in
/// the items' order. Whichever worker completes the next result calls `take`, so no thread sits waiting for results.
pub(crate) fn map_in_order<'a, T: Sync, S: Default, R: Send>(
    items: &'a [T],
    jobs: usize,
    work: impl Fn(&mut S, &'a T) -> Result<R> + Sync,
    take: impl FnMut(&'a T, R) -> Result<()> + Send,
) -> Result<()> {
    let queue = Queue { slots: VecDeque::new(), taken: 0, is_draining: false, waiting: 0, is_stopped: false };
    let (shared, take) = (Shared { queue: Mutex::new(queue), has_room: Condvar::new() }, Mutex::new(take));
    let run = || {
        let (mut state, stop_others) = (S::default(), StopOnDrop(&shared));
        while let Some(position) = shared.claim(items.len()) {
            let result = work(&mut state, &items[position])?;
            shared.deliver(position, result, |position, result| {
                take.lock().unwrap_or_else(PoisonError::into_inner)(&items[position], result)
            })?;
        }
        std::mem::forget(stop_others);
        Ok(())
    };
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, run);
        let workers: Vec<_> = (0..jobs.max(1).min(items.len())).map(spawn).collect();
        workers.into_iter().try_for_each(|worker| {
            worker.map_err(Error::Thread)?.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    })
}

impl<R> Shared<R> {
    fn lock(&self) -> MutexGuard<'_, Queue<R>> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(&self, len: usize) -> Option<usize> {
        let mut queue = self.lock();
        queue.waiting += 1;
        let is_full = |queue: &mut Queue<R>| queue.slots.len() >= WINDOW && !queue.is_stopped;
        queue = self.has_room.wait_while(queue, is_full).unwrap_or_else(PoisonError::into_inner);
        queue.waiting -= 1;
        let position = queue.taken + queue.slots.len();
        (position < len && !queue.is_stopped).then(|| {
            queue.slots.push_back(None);
            position
        })
    }

    fn deliver(&self, position: usize, result: R, take: impl Fn(usize, R) -> Result<()>) -> Result<()> {
        let mut queue = self.lock();
        let slot = position - queue.taken;
        queue.slots[slot] = Some(result);
        if std::mem::replace(&mut queue.is_draining, true) {
            return Ok(());
        }
        while let Some(result) = queue.slots.pop_front_if(|slot| slot.is_some()).flatten() {
            let position = queue.taken;
            queue.taken += 1;
            if queue.waiting > 0 {
                self.has_room.notify_all();
            }
            drop(queue);
            take(position, result)?;
            queue = self.lock();
        }
        queue.is_draining = false;
        Ok(())
    }
}

/// A worker that fails leaves a slot that is never filled, and the others must not wait for it.
struct StopOnDrop<'a, R>(&'a Shared<R>);

impl<R> Drop for StopOnDrop<'_, R> {
    fn drop(&mut self) {
        self.0.lock().is_stopped = true;
        self.0.has_room.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_arrive_in_order_on_any_number_of_threads() {
        let items: Vec<usize> = (0..5 * WINDOW).collect();
        for jobs in [1, 2, 7] {
            let mut seen = Vec::new();
            let work = |(): &mut (), &item: &usize| {
                (item % 97 == 0).then(std::thread::yield_now);
                Ok(item)
            };
            map_in_order(&items, jobs, work, |_, item| {
                seen.push(item);
                Ok(())
            })
            .unwrap();
            assert_eq!(seen, items);
        }
    }

    #[test]
    fn a_failure_stops_the_other_workers() {
        let items: Vec<usize> = (0..5 * WINDOW).collect();
        let fail_at = |failing: usize, item: usize| {
            if item == failing { Err(Error::Thread(std::io::Error::other("failed"))) } else { Ok(()) }
        };
        assert!(map_in_order(&items, 4, |(): &mut (), &item| fail_at(3, item), |_, ()| Ok(())).is_err());
        assert!(map_in_order(&items, 4, |(): &mut (), _| Ok(()), |&item, ()| fail_at(3, item)).is_err());
    }
}
