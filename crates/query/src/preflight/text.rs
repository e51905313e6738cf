//! A verdict as plain text, or as a patch.

use snapdex_model::OneLine;

use super::report::{Role, Summary, Verdict};
use super::{Action, Preflight};
use crate::text::{harmless, push_line};
use crate::{Error, Page, Result};

impl Verdict {
    fn as_str(self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Caution => "caution",
            Self::Blocked => "blocked",
        }
    }
}

impl Role {
    fn heading(self) -> &'static str {
        match self {
            Self::Collision => "collisions",
            Self::Broken => "would break",
            Self::Uncertain => "uncertain",
            Self::Patch => "files patched",
            Self::Mention => "in comments and docs",
        }
    }
}

impl Summary {
    fn lines(&self) -> impl Iterator<Item = String> {
        let headline = format!("{}: {}", self.verdict.as_str(), self.subject.one_line());
        let reasons = self.reasons.iter().map(|reason| format!("  {}: {}", reason.verdict.as_str(), reason.text));
        std::iter::once(headline).chain(reasons)
    }
}

pub(super) fn write(page: &Page<Preflight>) -> String {
    write_roles(page, |_| true)
}

/// The verdict, and the places that the patch does not settle. It is empty if there is nothing to check.
pub(super) fn left_out(page: &Page<Preflight>) -> String {
    let is_left = |role| role != Role::Patch;
    let has_any = page.summary.verdict != Verdict::Ready || page.summary.counts.iter().any(|&(role, _)| is_left(role));
    if has_any { write_roles(page, is_left) } else { String::new() }
}

fn write_roles(page: &Page<Preflight>, is_shown: fn(Role) -> bool) -> String {
    let mut text = String::new();
    page.summary.lines().for_each(|line| push_line!(text, "{line}"));
    for rows in page.results.chunk_by(|left, right| left.role == right.role).filter(|rows| is_shown(rows[0].role)) {
        let total = page.summary.counts.iter().find(|(role, _)| *role == rows[0].role).map_or(0, |&(_, total)| total);
        push_line!(text, "{} ({total})", rows[0].role.heading());
        for row in rows {
            if row.role == Role::Patch {
                text.push_str(&row.text);
                continue;
            }
            let name = row.name.as_ref().map(|name| format!("{name} ")).unwrap_or_default();
            push_line!(text, "  {}:{}  {name}[{}]  {}", page.path(&row.repo, &row.path), row.line, row.why, row.text);
        }
    }
    text
}

/// The whole patch, after the verdict as comments, which `git apply` passes over.
pub(super) fn patch(page: &Page<Preflight>) -> Result<String> {
    let summary = page.summary;
    if summary.action != Action::Rename {
        return Err(Error::argument("format", "only `rename` gives a patch. Ask for text or json."));
    }
    if summary.patch.is_empty() {
        let cause = Vec::from_iter(summary.reasons.iter().map(|reason| &*reason.text)).join("; ");
        return Err(Error::unavailable(cause, "There is no patch; the text format shows the places"));
    }
    Ok(summary.lines().map(|line| format!("# {}\n", harmless(&line))).chain([summary.patch.clone()]).collect())
}
