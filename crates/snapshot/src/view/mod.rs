//! Layers read as one: each repository's base, its delta, and perhaps its uncommitted edits.

mod annotations;
mod edges;
mod files;
mod outside;
mod routes;
mod shapes;
mod sweep;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

pub use edges::{StoredImport, StoredReference};
pub use files::StoredFile;
pub use outside::{OutsideName, StoredOutsideUse};
pub use routes::StoredRoute;
pub use shapes::{Numbering, Shape};
pub use sweep::{Edge, Sweep, SweptFile};
pub use symbols::StoredSymbol;

use crate::{Error, Layer, Result};

/// A repository's position in its [`View`], and in the manifest.
pub type RepositoryId = usize;

/// A file in a [`View`]: its row in the layer that holds its content. It means nothing to another view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FileId {
    /// The position in [`View::layers`].
    pub layer: u32,
    /// The row in that layer's `files`.
    pub row: u32,
}

/// A symbol in a [`View`]. It means nothing to another view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SymbolId {
    /// The position in [`View::layers`].
    pub layer: u32,
    /// The row in that layer's `symbols`.
    pub row: u32,
}

/// Everything that a snapshot knows, with hidden rows left out. Cloning it is cheap.
#[derive(Debug, Clone, Default)]
pub struct View {
    repositories: Arc<[String]>,
    layers: Arc<[ViewLayer]>,
    /// Whether any layer has a file whose resolution failed. Nearly always none has, and no file need be looked up.
    has_failures: bool,
}

/// A layer in its place in a [`View`].
#[derive(Debug)]
pub struct ViewLayer {
    /// Its position in [`View::layers`].
    pub index: u32,
    /// The repository that it belongs to.
    pub repository: RepositoryId,
    /// Its tables.
    pub layer: Arc<Layer>,
    /// The repository's layers above it.
    above: Vec<Arc<Layer>>,
    hidden_files: Memo,
    hidden_edge_files: Memo,
}

impl View {
    /// A view of named repositories, each with its layers from the bottom up.
    pub fn new(repositories: Vec<(String, Vec<Arc<Layer>>)>) -> Self {
        let mut layers = Vec::new();
        for (repository, (_, stack)) in repositories.iter().enumerate() {
            for (height, layer) in stack.iter().enumerate() {
                let above = stack[height + 1..].to_vec();
                let memo = |rows| Memo::new(if above.is_empty() { 0 } else { rows });
                layers.push(ViewLayer {
                    index: layers.len() as u32,
                    repository,
                    hidden_files: memo(layer.files.rows),
                    hidden_edge_files: memo(layer.edge_files.rows),
                    layer: layer.clone(),
                    above,
                });
            }
        }
        let has_failures = layers.iter().any(|place| place.layer.failed_files.is_some());
        Self {
            repositories: repositories.into_iter().map(|(name, _)| name).collect(),
            layers: layers.into(),
            has_failures,
        }
    }

    /// What [`new`](Self::new) was given, to make another view from.
    pub fn stacks(&self) -> Vec<(String, Vec<Arc<Layer>>)> {
        let stack = |repository| self.layers_of(repository).map(|place| place.layer.clone()).collect();
        self.repositories.iter().enumerate().map(|(repository, name)| (name.clone(), stack(repository))).collect()
    }

    /// A view of one repository's layers, in which it comes first. The others stay as names, for edges to lead to.
    pub fn only(&self, repository: RepositoryId) -> Self {
        let mut stacks = self.stacks();
        stacks.swap(0, repository);
        stacks.iter_mut().skip(1).for_each(|(_, layers)| layers.clear());
        Self::new(stacks)
    }

    /// The repositories' names.
    pub fn repositories(&self) -> &[String] {
        &self.repositories
    }

    /// The repository called `name`, in that letter case or else in any.
    pub fn repository_named(&self, name: &str) -> Option<RepositoryId> {
        let alike = || self.repositories.iter().position(|other| crate::name_key(other) == crate::name_key(name));
        self.repositories.iter().position(|repository| repository == name).or_else(alike)
    }

    /// All layers: by repository, and from the bottom up.
    pub fn layers(&self) -> &[ViewLayer] {
        &self.layers
    }

    /// One repository's layers, from the bottom up.
    pub fn layers_of(&self, repository: RepositoryId) -> impl DoubleEndedIterator<Item = &ViewLayer> {
        self.layers.iter().filter(move |place| place.repository == repository)
    }

    /// The layer that an id names.
    pub fn layer(&self, index: u32) -> Result<&ViewLayer> {
        self.layers.get(index as usize).ok_or_else(|| Error::malformed("the view".as_ref(), "it has no such layer"))
    }
}

impl ViewLayer {
    /// Whether any layer lies above it, so that rows can be hidden.
    pub fn is_covered(&self) -> bool {
        !self.above.is_empty()
    }

    /// Whether the file in `row` of `files` is current, and with it its symbols and text.
    pub fn shows_file(&self, row: u32) -> Result<bool> {
        Ok(!self.is_covered() || !self.hidden_files.get(row, || self.hides_content(self.layer.files.path.get(row)?))?)
    }

    /// Whether the symbol in `row` of `symbols` is current.
    pub fn shows_symbol(&self, row: u32) -> Result<bool> {
        Ok(!self.is_covered() || self.shows_file(self.layer.files.symbols_end.row_holding(row)?)?)
    }

    /// Whether the edges of the file in `row` of `edge_files` are current.
    pub fn shows_edges(&self, row: u32) -> Result<bool> {
        let is_hidden = || self.is_masked(self.layer.edge_files.path.get(row)?, 0);
        Ok(!self.is_covered() || !self.hidden_edge_files.get(row, is_hidden)?)
    }

    fn hides_content(&self, path: &str) -> Result<bool> {
        self.is_masked(path, 1)
    }

    fn is_masked(&self, path: &str, least: u8) -> Result<bool> {
        for upper in &self.above {
            if let Some(row) = upper.masks.path.find(path)?
                && upper.masks.content.get(row)? >= least
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A yes or no for each row, worked out when first asked, so that opening does not depend on the masks' size.
#[derive(Debug)]
struct Memo(Box<[AtomicU8]>);

impl Memo {
    const UNKNOWN: u8 = 0;
    const NO: u8 = 1;
    const YES: u8 = 2;

    fn new(rows: u32) -> Self {
        Self((0..rows).map(|_| AtomicU8::new(Self::UNKNOWN)).collect())
    }

    fn get(&self, row: u32, work_out: impl FnOnce() -> Result<bool>) -> Result<bool> {
        let Some(slot) = self.0.get(row as usize) else { return work_out() };
        match slot.load(Ordering::Relaxed) {
            Self::UNKNOWN => {
                let answer = work_out()?;
                slot.store(if answer { Self::YES } else { Self::NO }, Ordering::Relaxed);
                Ok(answer)
            }
            known => Ok(known == Self::YES),
        }
    }
}
