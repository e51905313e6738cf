//! Where the two versions come from: git, or a diff and the view.

use snapdex_git::{Access, ChangeKind, ChangedFile, Comparison, Side, Unread, Versions};
use snapdex_model::is_within;
use snapdex_snapshot::{RepositoryId, View};
use snapdex_syntax::source::{is_secret_file, mask_file, prepare};

use super::unseen::Unseen;
use super::{FileChange, Texts};
use crate::lookup::Lookup;
use crate::patch::{Applied, Direction, FilePatch};
use crate::text::listed;
use crate::{Codebase, Error, Result};

/// Further files are reported as unknown.
const MOST_FILES: usize = 3_000;
const FILES_PER_READ: usize = 200;

/// The files that differ in a comparison, untracked ones included.
pub fn from_git(codebase: &Codebase, repository: RepositoryId, comparison: Comparison) -> Result<Vec<FileChange>> {
    let (view, checkout) = (&codebase.view, codebase.checkout_of(repository)?);
    let sides = checkout.sides(comparison)?;
    let mut listed = checkout.changed_files(&sides, "")?;
    listed.sort_by(|left, right| left.path.cmp(&right.path));
    listed.dedup_by(|left, right| left.path == right.path);
    let (skipped, mut files) = (view.skipped(repository)?, Vec::new());
    for batch in listed.chunks(FILES_PER_READ) {
        codebase.stop.check()?;
        if files.len() >= MOST_FILES {
            files.extend(batch.iter().map(|file| unseen(file, Unseen::TooMany)));
            continue;
        }
        let mut wanted = Vec::new();
        for file in batch {
            let is_on_disk = sides.new == Side::Worktree && file.kind != ChangeKind::Deleted;
            let is_indexed = view.file_at(repository, &file.path)?.is_some();
            match (!is_indexed).then(|| why_skipped(&skipped, &file.path)).flatten() {
                _ if file.kind == ChangeKind::Conflicted => files.push(unseen(file, Unseen::Unmerged)),
                _ if file.is_submodule => files.push(unseen(file, Unseen::Unread(Unread::Submodule))),
                Some(why) => files.push(unseen(file, why)),
                None if (is_on_disk && !is_indexed) || is_secret_file(&file.path, b"") => {
                    files.push(unseen(file, Unseen::LeftOut));
                }
                None => wanted.push(file),
            }
        }
        for (file, versions) in wanted.iter().zip(checkout.versions(&sides, &wanted)?) {
            files.extend(
                versions.map_or_else(|why| Some(unseen(file, Unseen::Unread(why))), |both| compared(file, both)),
            );
        }
    }
    Ok(files)
}

fn unseen(file: &ChangedFile, why: Unseen) -> FileChange {
    FileChange {
        old_path: (file.kind != ChangeKind::Added).then(|| file.old_path.clone()),
        new_path: (file.kind != ChangeKind::Deleted).then(|| file.path.clone()),
        texts: Err(why),
    }
}

/// `None` if the file did not change after all.
fn compared(file: &ChangedFile, [old, new]: Versions) -> Option<FileChange> {
    let (old_path, new_path) = (old.as_ref().map(|_| file.old_path.clone()), new.as_ref().map(|_| file.path.clone()));
    if old == new && old_path == new_path {
        return None;
    }
    let texts = match (prepare(&file.old_path, old.unwrap_or_default()), prepare(&file.path, new.unwrap_or_default())) {
        (Ok(old), Ok(new)) if old.text != new.text || old_path != new_path => {
            Ok(Texts { old: old.text, new: new.text })
        }
        (Ok(_), Ok(new)) if new.masked.count > 0 => Err(Unseen::OnlyMasked),
        // Git may convert line ends on checkout.
        (Ok(_), Ok(_)) => return None,
        _ => Err(Unseen::Binary),
    };
    Some(FileChange { old_path, new_path, texts })
}

fn why_skipped(skipped: &[(&str, &str)], path: &str) -> Option<Unseen> {
    Some(match skipped.iter().find(|(skipped, _)| is_within(path, skipped.trim_end_matches('/')))?.1 {
        "binary" => Unseen::Binary,
        "encrypted" => Unseen::Unread(Unread::Encrypted),
        "symlink" | "special_file" => Unseen::Unread(Unread::NotRegular),
        _ => Unseen::LeftOut,
    })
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

/// The versions of a diff's files, but for the excluded ones: one from the view, and the other made from that.
pub fn from_diff(codebase: &Codebase, repository: RepositoryId, patches: &[FilePatch]) -> Result<Vec<FileChange>> {
    let paths = Vec::from_iter(
        patches.iter().flat_map(|patch| [patch.old_path.as_deref().unwrap_or(patch.path()), patch.path()]),
    );
    let access = codebase
        .screens
        .get(&repository)
        .map_or_else(|| Ok(vec![Access::Open; paths.len()]), |screen| screen.access(&paths));
    let (access, skipped) = (access.map_err(snapdex_git::Error::Rules)?, codebase.view.skipped(repository)?);
    let mut files = Vec::new();
    for (patch, access) in patches.iter().zip(access.as_chunks::<2>().0) {
        let (old_path, new_path) = (patch.old_path.clone().filter(|_| !patch.is_copy), patch.new_path.clone());
        let texts = match access {
            [Access::Excluded, Access::Excluded] => continue,
            [Access::Encrypted, _] | [_, Access::Encrypted] => Err(Unseen::Unread(Unread::Encrypted)),
            _ => match texts_of(codebase, repository, patch)? {
                Err(Unseen::NotIndexed) => Err(why_skipped(&skipped, patch.path()).unwrap_or(Unseen::NotIndexed)),
                texts => texts,
            },
        };
        let texts = texts.map(|mut texts| {
            if patch.is_copy {
                texts.old.clear();
            }
            mask_file(old_path.as_deref().unwrap_or_default(), &mut texts.old);
            mask_file(patch.path(), &mut texts.new);
            texts
        });
        files.push(FileChange { old_path, new_path, texts });
    }
    Ok(files)
}

fn texts_of(codebase: &Codebase, repository: RepositoryId, patch: &FilePatch) -> Result<Result<Texts, Unseen>> {
    if patch.is_binary || is_secret_file(patch.path(), b"") {
        return Ok(Err(if patch.is_binary { Unseen::Binary } else { Unseen::LeftOut }));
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
        None if is_present => Err(Unseen::Misfit),
        None => Err(Unseen::NotIndexed),
    })
}
