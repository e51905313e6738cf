//! What keeps a review from being whole. With any of it, `fail_on` fails at every level.

use snapdex_analysis::change::{Change, Edit, FileChange, is_code_path};
use snapdex_model::{OneLine, ParseStatus};
use snapdex_snapshot::{RepositoryId, View};
use snapdex_syntax::source::is_foreign_path;

use crate::text::{counted, listed};
use crate::{Context, Result};

const OBSTACLES_LISTED: usize = 3;

/// A note on why the review could not be made in full, if it could not.
pub(super) fn obstacles(
    context: &Context,
    repository: RepositoryId,
    files: &[FileChange],
    edits: &[Edit],
) -> Result<Option<String>> {
    let (view, mut found) = (&context.view, Vec::new());
    if !files.is_empty() && !context.evidence.freshness.is_current() {
        found.push("the index is not current".to_owned());
    }
    let skipped = view.skipped(repository)?;
    let absent = skipped.iter().filter(|(_, reason)| *reason == "absent_submodule").map(|(path, _)| *path);
    let absent = Vec::from_iter(absent.filter(|path| !is_foreign_path(&format!("{path}/"))));
    for file in files {
        let stored = view.file_at(repository, file.path())?.map(|id| view.file(id)).transpose()?;
        let is_unparsed = stored.is_some_and(|stored| {
            let is_own = !stored.traits.is_generated && !stored.traits.is_vendored;
            is_own && stored.status.is_incomplete() && stored.status != ParseStatus::Partial
        });
        match file.texts {
            Err(why)
                if why.is_failure(file.path())
                    || absent.contains(&file.path())
                    || holds_own_code(view, repository, file.path())? =>
            {
                found.push(format!("{} ({})", file.path(), why.as_str()))
            }
            _ if is_unparsed => found.push(format!("{} (not parsed whole)", file.path())),
            _ => {}
        }
    }
    let is_lost = |edit: &&Edit| edit.change == Change::Signature && edit.symbol.is_some() && edit.stored.is_none();
    found.extend(edits.iter().filter(is_lost).map(|edit| format!("{} (not in the index)", edit.title())));
    if edits
        .iter()
        .any(|edit| matches!(edit.change, Change::Removed | Change::Signature | Change::Moved) && !edit.is_extension)
    {
        let is_unseen = |(path, reason): &&(&str, &str)| *reason == "sparse_checkout" && is_code_path(path);
        let sparse = skipped.iter().filter(is_unseen).count();
        for (count, why) in
            [(sparse, "outside the sparse checkout"), (view.failed_files(repository)?.len(), "whose resolution failed")]
        {
            found.extend((count > 0).then(|| format!("users may be in {} {why}", counted(count, "file"))));
        }
        found.extend(absent.iter().map(|path| format!("users may be in {path}, a submodule that is not checked out")));
    }
    let listing = listed(&found, OBSTACLES_LISTED).one_line();
    Ok((!found.is_empty()).then(|| format!("The check fails at any level, since the review is not whole: {listing}.")))
}

/// Whether `path` is a submodule with indexed code that is not a vendored copy.
fn holds_own_code(view: &View, repository: RepositoryId, path: &str) -> Result<bool> {
    for (path, file) in view.files_with_prefix(repository, &format!("{path}/"))? {
        if is_code_path(path) && !view.traits(file)?.is_vendored {
            return Ok(true);
        }
    }
    Ok(false)
}
