//! The resolver's view of a repository: the new layer's files over those of the layers below.

use std::sync::OnceLock;

use snapdex_model::{Body, LookupKey, Outline};
use snapdex_resolve::{Definitions, FileNumber};
use snapdex_snapshot::{Error, FileId, Packed, Postings, Result, View};

use crate::{Changes, facts};

/// The files of the layer that is being built. A file's row is its [`FileNumber`].
#[derive(Default)]
pub(super) struct NewFiles<'a> {
    pub files: Vec<NewFile<'a>>,
    pub providers: Postings,
}

pub(super) struct NewFile<'a> {
    pub path: &'a str,
    pub outline: Outline,
    /// The body stays packed until the file is resolved, since all of them would not fit in memory.
    pub body: Packed,
}

impl NewFiles<'_> {
    pub fn at(&self, path: &str) -> Option<&NewFile<'_>> {
        self.files.binary_search_by_key(&path, |file| file.path).ok().map(|row| &self.files[row])
    }
}

/// Numbers the files of the layers below after the new ones, and unpacks their outlines on first use.
pub(super) struct Stacked<'a> {
    new: &'a NewFiles<'a>,
    below: &'a View,
    changes: &'a Changes,
    /// For each layer below, the number of its first file.
    starts: Vec<FileNumber>,
    outlines: Vec<OnceLock<Option<Box<Outline>>>>,
    /// The resolver's questions can't fail, so a damaged table is remembered here.
    failure: OnceLock<Error>,
}

impl<'a> Stacked<'a> {
    pub fn new(new: &'a NewFiles<'a>, below: &'a View, changes: &'a Changes) -> Self {
        let mut end = new.files.len() as FileNumber;
        let mut starts = Vec::new();
        for place in below.layers() {
            starts.push(end);
            end += place.layer.files.rows;
        }
        let outlines = (new.files.len()..end as usize).map(|_| OnceLock::new()).collect();
        Self { new, below, changes, starts, outlines, failure: OnceLock::new() }
    }

    pub fn number(&self, id: FileId) -> FileNumber {
        self.starts[id.layer as usize] + id.row
    }

    /// The id of a file of the layers below; `None` for a new one.
    pub fn stored(&self, file: FileNumber) -> Option<FileId> {
        let layer = self.starts.iter().rposition(|&start| start <= file)?;
        Some(FileId { layer: layer as u32, row: file - self.starts[layer] })
    }

    pub fn unpacked_body(&self, file: FileNumber) -> Result<Body> {
        match self.stored(file) {
            Some(id) => facts::unpack(self.path(file), &self.below.layer(id.layer)?.layer.body(id.row)?),
            None => facts::unpack(self.path(file), &self.new.files[file as usize].body),
        }
    }

    /// Fails if any answer was made without something that could not be read.
    pub fn finish(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn checked<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.failure.set(error)).ok()
    }

    fn push_stored_providers(&self, key: LookupKey, found: &mut Vec<FileNumber>) -> Result<()> {
        for place in self.below.layers() {
            for row in place.layer.providers(key)? {
                if !self.changes.contains_key(place.layer.files.path.get(row)?) && place.shows_file(row)? {
                    found.push(self.number(FileId { layer: place.index, row }));
                }
            }
        }
        Ok(())
    }
}

impl Definitions for Stacked<'_> {
    fn providers(&self, key: LookupKey) -> Vec<FileNumber> {
        let mut found: Vec<_> = self.new.providers.get(key.0).collect();
        if !self.starts.is_empty() {
            self.checked(self.push_stored_providers(key, &mut found));
            // The files of one layer are in order of path already.
            let layer_of = |file: Option<&FileNumber>| self.stored(*file?).map(|id| id.layer);
            if layer_of(found.first()) != layer_of(found.last()) {
                found.sort_by_cached_key(|&file| self.path(file));
            }
        }
        found
    }

    fn path(&self, file: FileNumber) -> &str {
        match self.stored(file) {
            Some(id) => self.checked(self.below.path(id)).unwrap_or_default(),
            None => self.new.files[file as usize].path,
        }
    }

    fn body(&self, file: FileNumber) -> Option<Body> {
        self.checked(self.unpacked_body(file))
    }

    fn outline(&self, file: FileNumber) -> Option<&Outline> {
        if let Some(new) = self.new.files.get(file as usize) {
            return Some(&new.outline);
        }
        let id = self.stored(file)?;
        let unpack = || facts::unpack(self.path(file), &self.below.layer(id.layer)?.layer.outline(id.row)?);
        self.outlines
            .get(file as usize - self.new.files.len())?
            .get_or_init(|| self.checked(unpack()).map(Box::new))
            .as_deref()
    }
}
