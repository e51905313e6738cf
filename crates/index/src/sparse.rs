//! What a snapshot still knows of the files that are off the disk: outside a sparse checkout, or in an absent submodule.

use std::collections::BTreeMap;
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_git::{Access, Screen, Side, Sides, Subtree};
use snapdex_model::is_within;
use snapdex_snapshot::{DifferenceKind, Repository, View};

use crate::stat_cache::Finding;
use crate::walk::{SkipReason, Skipped, Walk, Walker};
use crate::{Identity, Result};

/// What `view` holds for those that git vouches are unchanged since the commit of `entry`, which describes it.
pub(crate) fn still_held(
    walker: &Walker,
    walk: &Walk,
    view: &View,
    entry: &Repository,
) -> Result<BTreeMap<String, Finding>> {
    let is_absent = |it: &&Skipped| matches!(it.reason, SkipReason::SparseCheckout | SkipReason::AbsentSubmodule);
    // The commit says nothing of the files in a nested checkout.
    let is_own = |it: &&Skipped| !walk.nested.iter().any(|(nested, _)| is_within(&it.path, nested));
    let (absent, mut held) = (Vec::from_iter(walk.skipped.iter().filter(is_absent).filter(is_own)), BTreeMap::new());
    let changed = (!absent.is_empty()).then(|| changed_since(walker.root(), entry)).flatten();
    let Some(changed) = changed else { return Ok(held) };
    let (skipped, mut paths) = (FxHashMap::from_iter(view.skipped(0)?), Vec::new());
    for Skipped { path, reason } in absent {
        if *reason == SkipReason::SparseCheckout {
            paths.extend((!changed.contains(path)).then_some(path.as_str()));
        } else if !changed.iter().any(|changed| is_within(changed, path)) {
            let mut inside = Vec::from_iter(skipped.keys().copied().filter(|inner| is_within(inner, path)));
            inside.extend(view.files_with_prefix(0, &format!("{path}/"))?.into_iter().map(|(inner, _)| inner));
            // The walk has judged only the submodule's folder by today's rules.
            let access = walker.access(&inside).map_err(snapdex_git::Error::Rules)?;
            paths.extend(inside.into_iter().zip(access).filter(|it| it.1 != Access::Excluded).map(|it| it.0));
        }
    }
    for path in paths {
        let stored = view.file_at(0, path)?.map(|id| Identity::stored(view, id)).transpose()?;
        let reason = skipped.get(path).and_then(|reason| SkipReason::from_name(reason));
        held.extend(stored.map(Ok).or(reason.map(Err)).map(|finding| (path.to_owned(), finding)));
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
    for edited in differences.filter(|it| it.kind != DifferenceKind::Missing) {
        changed.extend((edited.paths.len() == edited.count).then_some(&edited.paths)?.iter().cloned());
    }
    Some(changed)
}
