//! What the searches of one request share.

use std::sync::{Arc, OnceLock};

use snapdex_snapshot::{FileId, StoredFile, SymbolId, View};

use crate::memo::{Memo, remembered};
use crate::walk::{Link, Walker};
use crate::{Codebase, Result};

/// Finds the tests of symbols and files, and remembers what several of them need.
pub struct TestFinder<'a> {
    pub(super) codebase: &'a Codebase,
    pub(super) view: &'a View,
    pub(super) walker: Walker<'a>,
    pub(super) steps: Memo<Node, Arc<[Step<'a>]>>,
    pub(super) cases: Memo<SymbolId, Option<SymbolId>>,
    pub(super) runnable: Memo<FileId, bool>,
    pub(super) table_shares: Memo<SymbolId, f32>,
    test_files: OnceLock<Vec<StoredFile<'a>>>,
}

/// A symbol, or with none the top level of a file.
pub(super) type Node = (FileId, Option<SymbolId>);

/// From some code to other code that may run it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Step<'a> {
    /// Its site lies in that other code.
    pub link: Link<'a>,
    pub way: Way,
    /// How likely a test that runs the other code is to run this.
    pub weight: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    /// A resolved use, or the function around a closure.
    Use,
    /// An unresolved use of its name.
    Name,
    /// The type that it is a member of.
    Owner,
    /// An import of its file, or a test that lies beside that.
    File,
}

impl Step<'_> {
    pub fn node(&self) -> Node {
        (self.link.site.file, self.link.site.from)
    }
}

impl<'a> TestFinder<'a> {
    /// One for a request.
    pub fn new(codebase: &'a Codebase) -> Self {
        let (steps, cases, runnable, table_shares, test_files) = Default::default();
        Self {
            codebase,
            view: &codebase.view,
            walker: Walker::new(codebase),
            steps,
            cases,
            runnable,
            table_shares,
            test_files,
        }
    }

    /// The files of code that are tests or support them.
    pub(super) fn test_files(&self) -> Result<&[StoredFile<'a>]> {
        let read = || -> Result<_> {
            let mut files = Vec::new();
            for place in self.view.layers() {
                for id in (0..place.layer.files.rows).map(|row| FileId { layer: place.index, row }) {
                    if self.view.traits(id)?.is_test && place.shows_file(id.row)? {
                        files.extend(Some(self.view.file(id)?).filter(|file| !file.language.is_empty()));
                    }
                }
            }
            Ok(files)
        };
        Ok(remembered(&self.test_files, read)?)
    }
}
