//! A verdict with its reasons and places, and how it is written.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;
use snapdex_snapshot::{FileId, StoredReference, StoredSymbol, View};

use super::{Action, Preflight};
use crate::code::{repository_of, snippet};
use crate::text::{harmless, push_line};
use crate::{Answer, Error, Page, Result, Scope};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// Nothing speaks against it.
    Ready,
    /// Check the reasons first.
    Caution,
    /// It would not apply, or would break something.
    Blocked,
}

/// What a result is, in the order in which they come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// It already has the new name.
    Collision,
    /// It would stop working.
    Broken,
    /// It may need an edit; `why` says what it is.
    Uncertain,
    /// The patch for one file.
    Patch,
    /// The name in a comment or a document.
    Mention,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    action: Action,
    verdict: Verdict,
    /// The gravest first.
    reasons: Vec<Reason>,
    #[serde(skip)]
    subject: String,
    #[serde(skip)]
    patch: String,
    #[serde(skip)]
    counts: Vec<(Role, usize)>,
}

#[derive(Serialize, JsonSchema)]
struct Reason {
    verdict: Verdict,
    text: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Row {
    role: Role,
    repo: String,
    pub(super) path: String,
    /// For a patch, its first changed line.
    line: u32,
    /// The symbol around the place.
    name: Option<String>,
    /// A few words on why it is listed; empty for a patch.
    why: &'static str,
    /// The line, or the patch.
    text: String,
}

/// A place in the view.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Spot {
    pub file: FileId,
    pub offset: u32,
    pub line: u32,
}

struct Entry {
    role: Role,
    spot: Spot,
    why: &'static str,
    patch: Option<String>,
}

/// What a check has found so far.
pub(super) struct Report<'a> {
    view: &'a View,
    /// What the check is of, for the headline.
    pub subject: String,
    pub notes: Vec<String>,
    reasons: Vec<Reason>,
    entries: Vec<Entry>,
}

impl From<&StoredReference<'_>> for Spot {
    fn from(site: &StoredReference) -> Self {
        Self { file: site.file, offset: site.offset, line: site.line }
    }
}

impl From<&StoredSymbol<'_>> for Spot {
    fn from(symbol: &StoredSymbol) -> Self {
        Self { file: symbol.file, offset: symbol.name_offset, line: symbol.line }
    }
}

impl<'a> Report<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, subject: String::new(), notes: Vec::new(), reasons: Vec::new(), entries: Vec::new() }
    }

    pub fn add(&mut self, verdict: Verdict, text: impl Into<String>) {
        let text = text.into().replace('\n', r"\n");
        if self.reasons.iter().all(|known| known.text != text) {
            self.reasons.push(Reason { verdict, text });
        }
    }

    pub fn list(&mut self, role: Role, spot: impl Into<Spot>, why: &'static str) {
        self.entries.push(Entry { role, spot: spot.into(), why, patch: None });
    }

    pub fn add_patch(&mut self, first: Spot, patch: String) {
        self.entries.push(Entry { role: Role::Patch, spot: first, why: "", patch: Some(patch) });
    }

    /// How many lines are listed in this role.
    pub fn count(&self, role: Role) -> usize {
        let entries = self.entries.iter().filter(|entry| entry.role == role);
        rustc_hash::FxHashSet::from_iter(entries.map(|entry| (entry.spot.file, entry.spot.line))).len()
    }

    pub fn verdict(&self) -> Verdict {
        self.reasons.iter().map(|reason| reason.verdict).max().unwrap_or(Verdict::Ready)
    }

    pub fn into_answer(mut self, action: Action, scope: &Scope) -> Result<Answer<Preflight>> {
        let (verdict, mut seen) = (self.verdict(), rustc_hash::FxHashSet::default());
        self.entries.retain(|entry| entry.role != Role::Patch || verdict != Verdict::Blocked);
        self.entries.retain(|entry| seen.insert((entry.role, entry.spot.file, entry.spot.line)));
        self.entries.sort_by_key(|entry| entry.role);
        self.reasons.sort_by_key(|reason| Reverse(reason.verdict));
        let rows = scope.page(&self.entries).map(|entry| self.row(entry)).collect::<Result<_>>()?;
        let patch: String = self.entries.iter().filter_map(|entry| entry.patch.as_deref()).collect();
        self.notes.extend((!patch.is_empty()).then(|| "The format `patch` gives the whole patch alone.".to_owned()));
        let groups = self.entries.chunk_by(|left, right| left.role == right.role);
        let counts = groups.map(|group| (group[0].role, group.len())).collect();
        let summary = Summary { action, verdict, reasons: self.reasons, subject: self.subject, patch, counts };
        let answer = Answer::new(summary, rows, self.entries.len());
        Ok(Answer { notes: self.notes, failed_check: verdict == Verdict::Blocked, ..answer })
    }

    fn row(&self, Entry { role, spot, why, patch }: &Entry) -> Result<Row> {
        let view = self.view;
        let around = view.symbol_at_offset(spot.file, spot.offset)?.filter(|_| patch.is_none());
        Ok(Row {
            role: *role,
            repo: repository_of(view, spot.file)?.to_owned(),
            path: view.path(spot.file)?.to_owned(),
            line: spot.line,
            name: around.map(|id| view.symbol(id)).transpose()?.map(|symbol| symbol.qualified_name()),
            why,
            text: patch.clone().map_or_else(|| snippet(view, spot.file, spot.line, spot.offset), Ok)?,
        })
    }
}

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
        let headline = format!("{}: {}", self.verdict.as_str(), self.subject.replace('\n', r"\n"));
        let reasons = self.reasons.iter().map(|reason| format!("  {}: {}", reason.verdict.as_str(), reason.text));
        std::iter::once(headline).chain(reasons)
    }
}

pub(super) fn text(page: &Page<Preflight>) -> String {
    let mut text = String::new();
    page.summary.lines().for_each(|line| push_line!(text, "{line}"));
    for rows in page.results.chunk_by(|left, right| left.role == right.role) {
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
        return Err(Error::Unavailable {
            cause,
            remedy: "There is no patch; the text format shows the places".to_owned(),
        });
    }
    Ok(summary.lines().map(|line| format!("# {}\n", harmless(&line))).chain([summary.patch.clone()]).collect())
}
