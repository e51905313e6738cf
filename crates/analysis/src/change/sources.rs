//! Where the two versions come from: git, or a diff and the view.

use snapdex_git::{ChangeKind, ChangedFile, Comparison, Side};
use snapdex_model::is_within;
use snapdex_snapshot::{RepositoryId, View};
use snapdex_syntax::source::{is_secret_file, mask, prepare};

use super::{FileChange, Texts};
use crate::lookup::Lookup;
use crate::patch::{Applied, Direction, FilePatch};
use crate::text::listed;
use crate::{Codebase, Error, Result};

/// Further files are reported as unknown.
const MOST_FILES: usize = 3_000;
const FILES_PER_READ: usize = 200;
const BINARY: &str = "binary";
const LEFT_OUT: &str = "left out of the index";

/// The files that differ in a comparison, untracked ones included.
pub fn from_git(codebase: &Codebase, repository: RepositoryId, comparison: Comparison) -> Result<Vec<FileChange>> {
    let (view, checkout) = (&codebase.view, codebase.checkout_of(repository)?);
    let sides = checkout.sides(comparison)?;
    let mut listed = checkout.changed_files(&sides, "")?;
    if sides.new == Side::Worktree {
        let added = |path: String| ChangedFile { old_path: path.clone(), path, kind: ChangeKind::Added };
        listed.extend(checkout.untracked()?.into_iter().map(added));
    }
    listed.sort_by(|left, right| left.path.cmp(&right.path));
    listed.dedup_by(|left, right| left.path == right.path);
    let (skipped, mut files) = (view.skipped(repository)?, Vec::new());
    let unseen = |file: &ChangedFile, why| FileChange {
        old_path: (file.kind != ChangeKind::Added).then(|| file.old_path.clone()),
        new_path: (file.kind != ChangeKind::Deleted).then(|| file.path.clone()),
        texts: Err(why),
    };
    for batch in listed.chunks(FILES_PER_READ) {
        codebase.stop.check()?;
        if files.len() >= MOST_FILES {
            files.extend(batch.iter().map(|file| unseen(file, "too many files changed")));
            continue;
        }
        let mut wanted = Vec::new();
        for file in batch {
            let is_on_disk = sides.new == Side::Worktree && file.kind != ChangeKind::Deleted;
            let skip = skipped.iter().find(|(path, _)| is_within(&file.path, path.trim_end_matches('/')));
            let is_absent = view.file_at(repository, &file.path)?.is_none() && (is_on_disk || skip.is_some());
            match skip {
                _ if file.kind == ChangeKind::Conflicted => files.push(unseen(file, "not merged yet")),
                Some((_, BINARY)) => files.push(unseen(file, BINARY)),
                _ if is_absent || is_secret_file(&file.path, b"") => files.push(unseen(file, LEFT_OUT)),
                _ => wanted.push(file),
            }
        }
        let olds = checkout.files_at(&sides.old, &Vec::from_iter(wanted.iter().map(|file| &*file.old_path)))?;
        let news = checkout.files_at(&sides.new, &Vec::from_iter(wanted.iter().map(|file| &*file.path)))?;
        for ((file, old), new) in wanted.into_iter().zip(olds).zip(news) {
            let (old_path, new_path) =
                (old.as_ref().map(|_| file.old_path.clone()), new.as_ref().map(|_| file.path.clone()));
            let is_identical = old == new;
            let [old, new] = [(&file.old_path, old), (&file.path, new)]
                .map(|(path, bytes)| prepare(path, bytes.unwrap_or_default()));
            let texts = match (old, new) {
                _ if is_identical && old_path == new_path => continue,
                (Ok(old), Ok(new)) if old.text != new.text || old_path != new_path => {
                    Ok(Texts { old: old.text, new: new.text })
                }
                (Ok(_), Ok(new)) if new.masked.count > 0 => Err("only a masked secret or line ends differ"),
                // Git may convert line ends on checkout.
                (Ok(_), Ok(_)) => continue,
                _ => Err(BINARY),
            };
            files.push(FileChange { old_path, new_path, texts });
        }
    }
    Ok(files)
}

/// The repository that has most of a diff's files.
pub fn repository_of_diff(view: &View, lookup: &Lookup, patches: &[FilePatch]) -> Result<RepositoryId> {
    let mut counts = Vec::new();
    for repository in lookup.repositories() {
        let mut count = 0;
        for path in patches.iter().flat_map(|patch| patch.old_path.iter().chain(&patch.new_path)) {
            count += usize::from(view.file_at(repository, path)?.is_some());
        }
        counts.push((count, repository));
    }
    let most = counts.iter().map(|&(count, _)| count).max();
    counts.retain(|&(count, _)| Some(count) == most);
    if let [(_, only)] = counts[..] {
        return Ok(only);
    }
    let names = Vec::from_iter(counts.iter().map(|&(_, repository)| &view.repositories()[repository]));
    Err(Error::argument(
        "repo",
        format!("the diff may be for several repositories. Give one of {}.", listed(&names, 10)),
    ))
}

/// The versions of a diff's files: one from the view, and the other made from that.
pub fn from_diff(codebase: &Codebase, repository: RepositoryId, patches: &[FilePatch]) -> Result<Vec<FileChange>> {
    let change = |patch: &FilePatch| {
        let old_path = patch.old_path.clone().filter(|_| !patch.is_copy);
        let texts = texts_of(codebase, repository, patch)?.map(|mut texts| {
            if patch.is_copy {
                texts.old.clear();
            }
            mask(&mut texts.old);
            mask(&mut texts.new);
            texts
        });
        Ok(FileChange { old_path, new_path: patch.new_path.clone(), texts })
    };
    patches.iter().map(change).collect()
}

fn texts_of(codebase: &Codebase, repository: RepositoryId, patch: &FilePatch) -> Result<Result<Texts, &'static str>> {
    if patch.is_binary || is_secret_file(patch.path(), b"") {
        return Ok(Err(if patch.is_binary { BINARY } else { LEFT_OUT }));
    }
    let (mut readings, mut is_present) = (Vec::new(), false);
    for (path, direction) in [(&patch.old_path, Direction::Forward), (&patch.new_path, Direction::Backward)] {
        let text = match path.as_ref().map(|path| codebase.view.file_at(repository, path)).transpose()? {
            None => String::new(),
            Some(None) => continue,
            Some(Some(file)) => codebase.view.text(file)?,
        };
        is_present = true;
        readings.extend(patch.apply(&text, direction, &codebase.stop)?.ok().map(|applied| (applied, text, direction)));
    }
    // A diff that only adds lines can fit the new text too, but then less of it does.
    let doubt = |applied: &Applied| (applied.moved_hunks > 0, std::cmp::Reverse(applied.matched));
    Ok(match readings.into_iter().min_by_key(|(applied, ..)| doubt(applied)) {
        Some((applied, old, Direction::Forward)) => Ok(Texts { old, new: applied.text }),
        Some((applied, new, Direction::Backward)) => Ok(Texts { old: applied.text, new }),
        None if is_present => Err("the diff fits neither side of the indexed file"),
        None => Err("not in the index"),
    })
}
