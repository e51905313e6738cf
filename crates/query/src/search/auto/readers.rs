//! Shares the reading of candidates, which is half of a search, among a few threads.

use std::num::NonZero;
use std::sync::{LazyLock, Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};
use snapdex_snapshot::text::Lexicon;

use super::judge;
use super::ranked::Ranked;
use super::reading::Reader;
use crate::{Context, Result};

/// Each thread has to learn the commonest words for itself, so more would gain little.
const MAX_HELPERS: usize = 2;

/// Threads of their own, since a search must not wait behind a check of the whole tree. None on a single core.
static HELPERS: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let spare = NonZero::new(std::thread::available_parallelism().ok()?.get() - 1)?;
    ThreadPoolBuilder::new().num_threads(spare.get().min(MAX_HELPERS)).build().ok()
});

/// A candidate's signals are the same whichever thread reads it.
pub(super) fn read_all(context: &Context, reader: &mut Reader, candidates: &mut [Ranked]) -> Result<()> {
    let (question, model) = (reader.question, reader.model);
    let helpers = HELPERS.as_ref().filter(|_| candidates.len() > 1);
    let (waiting, failure) = (Mutex::new(candidates.iter_mut()), Mutex::new(Ok(())));
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let read_rest = |reader: &mut Reader| {
        std::iter::from_fn(next).try_for_each(|ranked| {
            context.stop.check()?;
            judge::read(&context.view, reader, ranked)
        })
    };
    let Some(helpers) = helpers else { return read_rest(reader) };
    helpers.in_place_scope(|scope| {
        for _ in 0..helpers.current_num_threads() {
            scope.spawn(|_| {
                if let failed @ Err(_) = Lexicon::with(|lexicon| read_rest(&mut Reader::new(question, lexicon, model)?))
                {
                    *failure.lock().unwrap_or_else(PoisonError::into_inner) = failed;
                }
            });
        }
        read_rest(reader)
    })?;
    failure.into_inner().unwrap_or_else(PoisonError::into_inner)
}
