//! The status as people read it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Formatter};

use indicatif::HumanBytes;
use snapdex_index::walk::SkipReason;
use snapdex_model::{OneLine, ParseStatus};
use snapdex_query::Freshness;
use snapdex_query::text::counted;
use snapdex_snapshot::Counts;

use super::facts::{Gap, Repository, Status};
use crate::output::{at_commit, short_id};

const PATHS_SHOWN: usize = 3;

impl fmt::Display for Status {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let meaning = match self.freshness {
            Freshness::Fresh => "it matches the worktree",
            Freshness::Overlay => "answers include the worktree's edits",
            Freshness::Stale => "the worktree has changes that answers leave out",
            Freshness::Snapshot => "no worktree was given",
            Freshness::Unknown => "it could not be compared with the worktree",
        };
        write!(out, "snapshot {} ({}: {meaning})", short_id(&self.snapshot), self.freshness.as_str())?;
        self.worktree.iter().try_for_each(|folder| write!(out, "\nworktree {}", folder.one_line()))?;
        if !self.options.is_empty() {
            write!(out, "\n`index` remembers {} (--reset-options forgets that)", self.options.join(" ").one_line())?;
        }
        self.write_paths(out, "changed since indexing", &self.stale)?;
        self.notes.iter().try_for_each(|note| write!(out, "\nnote: {note}"))?;
        for repository in &self.repositories {
            write!(out, "\n\n{repository}")?;
            repository.scip.iter().try_for_each(|counts| write!(out, "\n{counts}"))?;
            repository.coverage.iter().try_for_each(|coverage| write!(out, "\n{coverage}"))?;
            self.write_gaps(out, &repository.skipped, "skipped", why_skipped)?;
            self.write_gaps(out, &repository.incomplete, "incomplete", why_incomplete)?;
            self.write_paths(out, "with secrets masked", &repository.masked)?;
        }
        Ok(())
    }
}

impl Status {
    fn write_gaps(&self, out: &mut Formatter, gaps: &[Gap], what: &str, why: fn(&str) -> Option<&str>) -> fmt::Result {
        let mut by_reason = BTreeMap::<&str, Vec<&str>>::new();
        for Gap { path, reason } in gaps {
            by_reason.entry(reason).or_default().push(path);
        }
        // A later release may have written a reason that this one does not know.
        let heading = |reason| format!("{what}: {}", why(reason).unwrap_or(reason));
        by_reason.into_iter().try_for_each(|(reason, paths)| self.write_paths(out, &heading(reason), &paths))
    }

    fn write_paths(&self, out: &mut Formatter, heading: &str, paths: &[impl AsRef<str>]) -> fmt::Result {
        if paths.is_empty() {
            return Ok(());
        }
        write!(out, "\n{} {heading}", paths.len())?;
        let shown = if self.names_every_file || paths.len() <= PATHS_SHOWN + 1 { paths.len() } else { PATHS_SHOWN };
        paths[..shown].iter().try_for_each(|path| write!(out, "\n  {}", path.as_ref().one_line()))?;
        if shown < paths.len() {
            write!(out, "\n  and {} more (--all)", paths.len() - shown)?;
        }
        Ok(())
    }
}

impl fmt::Display for Repository {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Counts { files, bytes, lines, symbols, references, languages, .. } = &self.counts;
        let totals = [(files, "file"), (lines, "line"), (symbols, "symbol"), (references, "reference")];
        let totals = totals.map(|(count, noun)| counted(*count as usize, noun)).join(", ");
        write!(out, "{}: {totals}, {} of text", at_commit(&self.name, self.commit.as_deref()), HumanBytes(*bytes))?;
        let mut languages: Vec<_> = languages.iter().collect();
        languages.sort_by_key(|&(_, files)| Reverse(files));
        let languages: Vec<_> = languages.iter().map(|(language, files)| format!("{language} {files}")).collect();
        if !languages.is_empty() {
            write!(out, "\nlanguages: {}", languages.join(", "))?;
        }
        let model = self.model.as_ref().and_then(|model| model["name"].as_str());
        write!(out, "\nmodel: {}", model.unwrap_or("none, so search ranks by words alone"))
    }
}

fn why_skipped(reason: &str) -> Option<&str> {
    Some(match SkipReason::from_name(reason)? {
        SkipReason::Binary => "not text",
        SkipReason::Secret => "a key or an environment file",
        SkipReason::TooLarge => "over limits.file_size",
        SkipReason::Symlink => "a symbolic link",
        SkipReason::SpecialFile => "a FIFO, a socket or a device",
        SkipReason::PathNotUtf8 => "its name is not UTF-8",
        SkipReason::Unreadable => "could not be read",
        SkipReason::LinkedWorktree => "another worktree of an indexed repository",
        SkipReason::Encrypted => "git stores it encrypted",
        SkipReason::SparseCheckout => "outside the sparse checkout",
        SkipReason::AbsentSubmodule => "a submodule that is not checked out",
    })
}

fn why_incomplete(reason: &str) -> Option<&str> {
    Some(match ParseStatus::from_name(reason)? {
        ParseStatus::Text | ParseStatus::Parsed => return None,
        ParseStatus::Partial => "parsed around syntax errors",
        ParseStatus::TooLarge => "text only, over limits.parse_size",
        ParseStatus::LineTooLong => "text only, over limits.line_length",
        ParseStatus::TooDeep => "deeper than limits.nesting",
        ParseStatus::TooCostly => "text only, over limits.parse_effort",
        ParseStatus::Failed => "its uses are unknown, through a bug in snapdex",
    })
}
