//! What a snapshot still knows of the files that a sparse checkout keeps off the disk.

use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_git::{Side, Sides, Subtree};
use snapdex_model::is_within;
use snapdex_snapshot::{DifferenceKind, Repository, View};

use crate::stat_cache::Finding;
use crate::walk::{SkipReason, Walk};
use crate::{Identity, Result};

/// What `view` holds for those that git vouches are unchanged since the commit of `entry`, which describes it.
pub(crate) fn still_held<'a>(
    root: &Path,
    walk: &'a Walk,
    view: &View,
    entry: &Repository,
) -> Result<FxHashMap<&'a str, Finding>> {
    let absent = walk.skipped.iter().filter(|skipped| skipped.reason == SkipReason::SparseCheckout);
    // The commit says nothing of the files in a nested checkout.
    let is_own = |path: &&str| !walk.nested.iter().any(|(nested, _)| is_within(path, nested));
    let (absent, mut held) =
        (Vec::from_iter(absent.map(|skipped| &*skipped.path).filter(is_own)), FxHashMap::default());
    let Some(changed) = (!absent.is_empty()).then(|| changed_since(root, entry)).flatten() else { return Ok(held) };
    let skipped = FxHashMap::from_iter(view.skipped(0)?);
    for path in absent.into_iter().filter(|path| !changed.contains(*path)) {
        let stored = view.file_at(0, path)?.map(|id| Identity::stored(view, id)).transpose()?;
        let reason = skipped.get(path).and_then(|reason| SkipReason::from_name(reason));
        held.extend(stored.map(Ok).or(reason.map(Err)).map(|finding| (path, finding)));
    }
    Ok(held)
}

/// The paths at which git's index may differ from what was indexed; `None` if that is not known.
fn changed_since(root: &Path, entry: &Repository) -> Option<FxHashSet<String>> {
    let subtree = Subtree::at(root)?;
    let old = Side::Commit(subtree.repository().resolve(entry.commit.as_deref()?).ok()?);
    let files = subtree.changed_files(&Sides { old, new: Side::Index }, "").ok()?;
    let mut changed = FxHashSet::from_iter(files.into_iter().map(|file| file.path));
    let differences =
        entry.provenance.as_ref().map_or(Some(&[][..]), |provenance| provenance.differences.as_deref())?.iter();
    for edited in differences.filter(|it| matches!(it.kind, DifferenceKind::Modified | DifferenceKind::Untracked)) {
        changed.extend((edited.paths.len() == edited.count).then_some(&edited.paths)?.iter().cloned());
    }
    Some(changed)
}
