//! Places the SCIP documents of a whole repository, since any file's edges can lead to any other's definitions.

use snapdex_resolve::scip::Index;
use snapdex_snapshot::{FileId, ScipCounts};

use super::Draft;
use super::job::{CompilerEdges, LayerJob};
use crate::Result;
use crate::compiler::Evidence;
use crate::monitor::Stage;
use crate::ordered::map_in_order;

impl<'a> LayerJob<'a> {
    pub(super) fn evidence(&self) -> Option<&'a Evidence> {
        match self.compiler_edges {
            CompilerEdges::From(evidence) => Some(evidence),
            CompilerEdges::Kept | CompilerEdges::Copied => None,
        }
    }

    /// The index, if it has a document for `path`.
    pub(super) fn scip_for(&self, path: &str) -> Option<&'a Index> {
        self.evidence().map(|evidence| &evidence.scip).filter(|scip| scip.covers(path))
    }

    pub(super) fn unchanged_files(&self) -> Result<Vec<(&'a str, FileId)>> {
        let mut files = self.below.files_with_prefix(0, "")?;
        files.retain(|(path, _)| !self.changes.contains_key(*path));
        Ok(files)
    }

    /// Completes the documents that the first pass placed, and counts them.
    pub(super) fn place_unchanged_documents(&self, draft: &mut Draft) -> Result<()> {
        let Some(Evidence { scip, .. }) = self.evidence().filter(|evidence| evidence.scip.paths().len() > 0) else {
            return Ok(());
        };
        let mut files = self.unchanged_files()?;
        files.retain(|(path, _)| scip.covers(path));
        let place = |path, id| Ok(scip.place(path, &self.below.text(id)?, &self.below.parsed_symbols(id)?));
        let timed =
            |(): &mut (), &(path, id): &(&'a str, FileId)| self.monitor.on_thread(Stage::Scip, || place(path, id));
        map_in_order(&files, self.jobs, timed, |&(path, _), placed| {
            draft.placed.extend(placed.map(|placed| (path.to_owned(), placed)));
            Ok(())
        })?;
        let present = files.len() + draft.new.files.iter().filter(|file| scip.covers(file.path)).count();
        let matched = draft.placed.len();
        draft.work.scip =
            Some(ScipCounts { matched, stale: present - matched, unmatched: scip.paths().len() - present });
        Ok(())
    }
}
