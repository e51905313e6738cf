//! A verdict with its reasons and places.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use schemars::JsonSchema;
use serde::Serialize;
pub(super) use snapdex_analysis::Spot;
use snapdex_analysis::code::{is_product, repository_of, snippet};
use snapdex_analysis::usage::{self, Usage, Weight, Why};
use snapdex_model::{OneLine, Visibility};
use snapdex_snapshot::{StoredSymbol, View};

use super::{Action, Preflight};
use crate::{Answer, Result, Scope, wording};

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
    pub action: Action,
    pub verdict: Verdict,
    /// The gravest first.
    pub reasons: Vec<Reason>,
    #[serde(skip)]
    pub subject: String,
    #[serde(skip)]
    pub patch: String,
    #[serde(skip)]
    pub counts: Vec<(Role, usize)>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Reason {
    pub verdict: Verdict,
    pub text: String,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Row {
    pub role: Role,
    pub repo: String,
    pub path: String,
    /// For a patch, its first changed line.
    pub line: u32,
    /// The symbol around the place.
    pub name: Option<String>,
    /// A few words on why it is listed; empty for a patch.
    pub why: &'static str,
    /// The line, or the patch.
    pub text: String,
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

impl<'a> Report<'a> {
    pub fn new(view: &'a View) -> Self {
        Self { view, subject: String::new(), notes: Vec::new(), reasons: Vec::new(), entries: Vec::new() }
    }

    pub fn add(&mut self, verdict: Verdict, text: impl Into<String>) {
        let text = text.into().one_line();
        if self.reasons.iter().all(|known| known.text != text) {
            self.reasons.push(Reason { verdict, text });
        }
    }

    /// Says how something may reach the subject without naming it.
    pub fn add_entry(&mut self, entry: &usage::Entry) -> Result<()> {
        self.add(Verdict::Caution, wording::entry(self.view, entry)?);
        Ok(())
    }

    /// Lists the candidates and the mentions of a usage, and says what was not looked at.
    pub fn add_doubts(&mut self, usage: &Usage) {
        usage.candidates.iter().for_each(|link| self.list(Role::Uncertain, &link.site, "candidate"));
        for mention in &usage.mentions {
            match (mention.weight, mention.why) {
                (Weight::None, Why::Comment | Why::Sentence | Why::Docs) => {
                    self.list(Role::Mention, &mention.site, mention.why.as_str())
                }
                (Weight::None, _) => {}
                (Weight::Likely | Weight::Faint, why) => self.list(Role::Uncertain, &mention.site, why.as_str()),
            }
        }
        wording::blind_spots(&usage.blind_spots).into_iter().for_each(|clause| self.add(Verdict::Caution, clause));
    }

    pub fn note_if_public(&mut self, symbol: &StoredSymbol) {
        if symbol.visibility == Visibility::Public {
            self.notes.push("It is public, and uses from outside the index are not seen.".to_owned());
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
        FxHashSet::from_iter(entries.map(|entry| (entry.spot.file, entry.spot.line))).len()
    }

    pub fn verdict(&self) -> Verdict {
        self.reasons.iter().map(|reason| reason.verdict).max().unwrap_or(Verdict::Ready)
    }

    pub fn into_answer(mut self, action: Action, scope: &Scope) -> Result<Answer<Preflight>> {
        let (verdict, mut seen) = (self.verdict(), FxHashSet::default());
        self.entries.retain(|entry| entry.role != Role::Patch || verdict != Verdict::Blocked);
        self.entries.retain(|entry| seen.insert((entry.role, entry.spot.file, entry.spot.line)));
        let is_aside = |entry: &Entry| !self.view.traits(entry.spot.file).is_ok_and(is_product);
        self.entries.sort_by_key(|entry| (entry.role, entry.role != Role::Patch && is_aside(entry)));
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
