//! `snapdex index`.

mod arguments;
mod compilers;
mod indexer;
mod options;
mod origin;
mod summary;
mod watch;

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::Result;
use snapdex_live::Workspace;
use snapdex_transfer::Store;

use crate::outcome::Outcome;
pub use arguments::Arguments;
use indexer::{Indexer, Start};
use options::Options;
pub use summary::Summary;

/// More threads than this only cost memory.
const MAX_JOBS: usize = 256;

pub fn run(arguments: Arguments) -> Result<Outcome> {
    let jobs = jobs(arguments.jobs);
    rayon::ThreadPoolBuilder::new().num_threads(jobs).build_global()?;
    let folder = if arguments.workspace.is_some() { arguments.workspace()?.folder } else { arguments.path.clone() };
    let store = arguments.out.is_none().then(Store::locate).transpose()?;
    let mut indexer = Indexer::new(Options::given::<Arguments>(folder)?, store.as_ref(), jobs)?;

    let start = match &arguments.base {
        Some(base) => Start::Named(base),
        None if arguments.full || arguments.out.is_some() => Start::Nothing,
        None => Start::Last,
    };
    let folder = indexer.index(start)?;
    if arguments.watch {
        watch::follow(&mut indexer, folder)?;
    }
    Ok(Outcome::Success)
}

/// Indexes a folder into the store with no flags but those that it remembers, or as the workspace that its settings list.
pub fn plainly(folder: &Path) -> Result<Summary> {
    let options = Options::none(folder.to_owned(), Workspace::around(folder)?.and_then(|workspace| workspace.file));
    Ok(Indexer::new(options, Some(&Store::locate()?), jobs(None))?.run(Start::Last)?.0)
}

fn jobs(asked: Option<NonZeroUsize>) -> usize {
    asked.or(std::thread::available_parallelism().ok()).map_or(1, usize::from).min(MAX_JOBS)
}
