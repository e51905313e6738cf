//! Checks a patch that has not been applied yet.

use snapdex_analysis::change::{self, Change, Edit, Status};
use snapdex_analysis::code::normal_path;
use snapdex_analysis::lookup::Lookup;
use snapdex_analysis::on_disk;
use snapdex_analysis::patch::{self, Direction, FilePatch, Misfit};
use snapdex_analysis::usage::Why;
use snapdex_snapshot::{FileId, RepositoryId, View};
use snapdex_syntax::source::masks_in;

use super::report::{Report, Role, Verdict};
use crate::text::{clip, counted};
use crate::{Context, Error, Result, wording};

const FEWEST_HASH_DIGITS: usize = 8;

pub(super) fn check(
    context: &Context,
    lookup: &Lookup,
    patch: &str,
    hashes: Option<&str>,
    report: &mut Report,
) -> Result<()> {
    let patches = patch::read(patch).map_err(|error| Error::argument("patch", error.to_string()))?;
    let repository = change::repository_of_diff(&context.view, lookup, &patches)?;
    report.subject = format!("edit of {}", counted(patches.len(), "file"));
    for expected in hashes.into_iter().flat_map(|hashes| hashes.split(',')) {
        check_hash(context, repository, &patches, expected, report)?;
    }
    let mut applying = Vec::new();
    for patch in patches {
        applying.extend(applies(context, repository, &patch, report)?.then_some(patch));
    }
    let files = change::from_diff(context, repository, &applying)?;
    for edit in change::edits(context, repository, &files)? {
        judge(&context.view, &edit, report)?;
    }
    if report.verdict() == Verdict::Ready {
        report.add(Verdict::Ready, "it applies, adds no syntax error and breaks no known caller");
    }
    Ok(())
}

fn check_hash(
    context: &Context,
    repository: RepositoryId,
    patches: &[FilePatch],
    expected: &str,
    report: &mut Report,
) -> Result<()> {
    let mistake = |problem: &str| Error::argument("expected_hash", problem);
    let (path, hash) = match (expected.rsplit_once('='), patches) {
        (Some((path, hash)), _) => (normal_path(path), hash),
        (None, [only]) => (only.old_path.clone().unwrap_or_else(|| only.path().to_owned()), expected),
        (None, _) => {
            return Err(mistake("the patch has several files. Write PATH=HASH for each, with commas between."));
        }
    };
    let hash = hash.trim().trim_start_matches("sha256:").to_ascii_lowercase();
    if hash.len() < FEWEST_HASH_DIGITS || !hash.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Err(mistake("give at least the first 8 hexadecimal digits of the file's SHA-256."));
    }
    let Some(file) = context.view.file_at(repository, &path)? else {
        report.add(Verdict::Blocked, format!("{} is not in the index, so it has no hash", clip(&path, 200)));
        return Ok(());
    };
    let digest = on_disk::digest(context, file)?;
    let is_known = context.folders.contains_key(&repository) || !context.view.traits(file)?.has_masked_secrets;
    match (digest.to_string().starts_with(&hash), is_known) {
        (true, _) => {}
        (false, true) => {
            report.add(Verdict::Blocked, format!("{path} has changed: its SHA-256 is {digest}. Read it again"))
        }
        (false, false) => report.add(
            Verdict::Blocked,
            format!("{path} has masked secrets, so with no worktree only the hash from `read` fits"),
        ),
    }
    Ok(())
}

/// Reports what keeps a file's patch from applying, and says whether its effect can be worked out.
fn applies(context: &Context, repository: RepositoryId, patch: &FilePatch, report: &mut Report) -> Result<bool> {
    let (view, path) = (&context.view, clip(patch.path(), 200));
    if patch.is_binary {
        return Ok(true);
    }
    let file_at = |path: &Option<String>| path.as_ref().map_or(Ok(None), |path| view.file_at(repository, path));
    let (old, new) = (file_at(&patch.old_path)?, file_at(&patch.new_path)?);
    let text = old.map(|file| view.text(file)).transpose()?.unwrap_or_default();
    let problem = match patch.apply(&text, Direction::Forward, &context.stop)? {
        _ if new.is_some() && new != old => format!("{path} already exists"),
        _ if old.is_none() && patch.old_path.is_some() => {
            if view.skipped(repository)?.iter().any(|(skipped, _)| *skipped == patch.path()) {
                return Ok(true);
            }
            format!("{} is not in the index", clip(patch.old_path.as_deref().unwrap_or_default(), 200))
        }
        Err(_) if patch.apply(&text, Direction::Backward, &context.stop)?.is_ok() => {
            format!("{path} already has this change")
        }
        Err(Misfit { hunk, line }) => format!("hunk {hunk} does not match {path} at line {line}, or anywhere else"),
        Ok(applied) if patch.new_path.is_none() && !applied.text.is_empty() => {
            format!("{path} has more lines than the patch deletes")
        }
        Ok(applied) => {
            if applied.moved_hunks > 0 {
                let hunks = counted(applied.moved_hunks, "hunk");
                report.notes.push(format!("{hunks} of {path} matched at other lines than the header says."));
            }
            if applied.has_secrets {
                report.add(Verdict::Caution, format!("the secrets in the patch's lines of {path} were not compared"));
            }
            if let Some(file) = old {
                check_bytes(context, file, patch, report)?;
            }
            return Ok(true);
        }
    };
    report.add(Verdict::Blocked, problem);
    Ok(false)
}

/// The stored text fits, but `git apply` compares bytes.
fn check_bytes(context: &Context, file: FileId, patch: &FilePatch, report: &mut Report) -> Result<()> {
    let (path, encoding) = (context.view.path(file)?, context.view.encoding(file)?);
    let has_mask =
        patch.hunks.iter().any(|hunk| masks_in(&hunk.old.text).chain(masks_in(&hunk.new.text)).next().is_some());
    if has_mask && context.view.traits(file)?.has_masked_secrets {
        report
            .add(Verdict::Blocked, format!("the patch quotes a masked secret of {path}. Make it from the file itself"));
    }
    let is_ascii = patch.hunks.iter().all(|hunk| hunk.old.text.is_ascii() && hunk.new.text.is_ascii());
    if encoding.starts_with("UTF-16") || (encoding != "UTF-8" && !is_ascii) {
        report.add(Verdict::Caution, format!("{path} is in {encoding}, and the patch must keep it so"));
    } else if let Some(on_disk) = on_disk::read(context, file)?.filter(|_| !patch.hunks.is_empty()) {
        let has_crlf = memchr::memmem::find(&on_disk.bytes, b"\r\n").is_some();
        if has_crlf != patch.hunks.iter().any(|hunk| hunk.has_crlf) {
            let [has, other] = if has_crlf { ["CRLF", "LF"] } else { ["LF", "CRLF"] };
            report.add(
                Verdict::Caution,
                format!("{path} has {has} line ends and the patch {other}, so git may refuse it"),
            );
        }
    }
    Ok(())
}

fn judge(view: &View, edit: &Edit, report: &mut Report) -> Result<()> {
    let (title, line) = (edit.title(), edit.line);
    match edit.change {
        Change::Conflict => report.add(Verdict::Blocked, format!("it adds conflict markers at {title}:{line}")),
        Change::SyntaxError => report.add(Verdict::Blocked, format!("it adds a syntax error at {title}:{line}")),
        Change::Unknown => report.add(Verdict::Caution, format!("what {title} affects is unknown: {}", edit.detail)),
        _ if edit.is_hub() => {
            report.add(Verdict::Caution, format!("{title} is a hub, with {} users", edit.user_count()))
        }
        _ => {}
    }
    if edit.is_redecorated && !edit.is_test() {
        report.add(Verdict::Caution, format!("the decorators of {title} change, and a framework may rely on them"));
    }
    let is_reshaped = edit.is_reshaped();
    for entry in edit.entries.iter().filter(|_| is_reshaped && !edit.is_test()) {
        report.add(Verdict::Caution, format!("{title}: {}", wording::entry(view, entry)?));
    }
    wording::blind_spots(&edit.blind_spots).into_iter().for_each(|clause| report.add(Verdict::Caution, clause));
    let broken = if edit.change == Change::Signature { "parameters differ" } else { "still uses it" };
    for (status, verdict, role, why, effect) in [
        (Status::Broken, Verdict::Blocked, Role::Broken, broken, "would break"),
        (Status::NotUpdated, Verdict::Caution, Role::Uncertain, "not updated", "may not suit its new signature"),
        (Status::Candidate, Verdict::Caution, Role::Uncertain, "candidate", "may be among the unresolved ones"),
    ] {
        let uses = Vec::from_iter(edit.uses.iter().filter(|found| is_reshaped && found.status == status));
        uses.iter().for_each(|found| report.list(role, &found.site, found.why.map_or(why, Why::as_str)));
        if !uses.is_empty() {
            report.add(verdict, format!("{} of {title} {effect}", counted(uses.len(), "use")));
        }
    }
    Ok(())
}
