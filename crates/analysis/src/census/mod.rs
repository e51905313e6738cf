//! What uses each of very many symbols.
//!
//! A [`Walker`] looks each symbol up, which is right for a few. For a good part of a view, a census sweeps all the
//! references into arrays of numbers. It leaves to the walker the symbols that are used in ways that only that knows,
//! so the two give the same answers.

mod adjacency;
mod files;
mod reach;
mod users;

use std::sync::OnceLock;

use snapdex_snapshot::{Sweep, SweptFile, View};

pub use self::adjacency::Adjacency;
pub(crate) use self::reach::Runner;
pub use self::users::{Tally, Users};
use crate::memo::remembered;
use crate::walk::Walker;
use crate::{Codebase, Result, parallel};

/// A sweep pays if at least one in this many of the view's symbols is asked about.
const SYMBOLS_PER_LOOKUP: usize = 200;
const FILES_AT_ONCE: usize = 128;

/// Answers one request's questions about many symbols, which share a sweep.
pub struct Census<'a> {
    codebase: &'a Codebase,
    view: &'a View,
    walker: Walker<'a>,
    sweep: OnceLock<Sweep<'a>>,
}

impl<'a> Census<'a> {
    /// It reads nothing yet.
    pub fn new(codebase: &'a Codebase) -> Self {
        Self { codebase, view: &codebase.view, walker: Walker::new(codebase), sweep: OnceLock::new() }
    }

    /// The sweep of all the references, if it is worth making for this many symbols.
    fn sweep_for(&self, symbols: usize) -> Result<Option<&Sweep<'a>>> {
        let is_worth_it = symbols * SYMBOLS_PER_LOOKUP > self.view.numbering()?.count as usize;
        Ok(is_worth_it.then(|| remembered(&self.sweep, || self.view.sweep())).transpose()?)
    }

    /// What `add` gathers from each run of a sweep's files, in order.
    fn read<'s, Found: Default + Send>(
        &self,
        sweep: &'s Sweep<'a>,
        add: impl Fn(&mut Found, &'s SweptFile<'a>) -> Result<()> + Sync,
    ) -> Result<Vec<Found>> {
        parallel::map(&Vec::from_iter(sweep.files.chunks(FILES_AT_ONCE)), |files| {
            self.codebase.stop.check()?;
            let mut found = Found::default();
            files.iter().try_for_each(|file| add(&mut found, file))?;
            Ok(found)
        })
    }
}
