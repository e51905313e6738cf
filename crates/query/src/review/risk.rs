//! The rules that give a change its level of risk.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::change::{Change, Edit, Status};
use snapdex_analysis::testing::Standing;
use snapdex_model::{OneLine, Visibility};

use super::history::Companion;
use crate::text::listed;

/// A tested symbol with at most this many users is a contained change.
const FEW_USERS: usize = 2;
const NAMES_LISTED: usize = 3;

/// How much a change puts at risk. What cannot be seen ranks just below what is known to be bad.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Level {
    Low,
    Medium,
    Unknown,
    High,
}

/// Why a change has a level. The gravest come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Rule {
    Conflict,
    SyntaxError,
    StillUsed,
    BrokenCallers,
    Hub,
    Unseen,
    StaleIndex,
    BlindSpot,
    NotUpdated,
    UnresolvedUses,
    Reachable,
    PublicInterface,
    Untested,
    TestsUnknown,
    Dependents,
    TopLevel,
    MissingCompanion,
    Contained,
    Added,
    Tests,
    NoCode,
}

/// A rule, and all that it holds for.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Reason {
    pub level: Level,
    pub rule: Rule,
    pub text: String,
}

impl Level {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::Unknown => "unknown",
            Self::High => "high",
        }
    }
}

impl Rule {
    pub fn meaning(self) -> (Level, &'static str) {
        match self {
            Self::Conflict => (Level::High, "conflict markers"),
            Self::SyntaxError => (Level::High, "new syntax error"),
            Self::StillUsed => (Level::High, "removed or moved, but still used"),
            Self::BrokenCallers => (Level::High, "callers or overrides no longer fit the parameters"),
            Self::Hub => (Level::High, "a hub, with 20 or more direct users"),
            Self::Unseen => (Level::Unknown, "the index can't see what this affects"),
            Self::StaleIndex => (Level::Unknown, "the index is not current, so users may be missed"),
            Self::BlindSpot => (Level::Unknown, "not every place that may use it could be looked at"),
            Self::NotUpdated => (Level::Medium, "signature changed, and some users did not"),
            Self::UnresolvedUses => (Level::Medium, "unresolved uses or mentions may mean it"),
            Self::Reachable => (Level::Medium, "a framework or the language may reach it without naming it"),
            Self::PublicInterface => (Level::Medium, "public, so code outside the index may rely on the old form"),
            Self::Untested => (Level::Medium, "no test runs it"),
            Self::TestsUnknown => (Level::Medium, "not known whether a test runs it"),
            Self::Dependents => (Level::Medium, "other code depends on the changed behaviour"),
            Self::TopLevel => (Level::Medium, "changed outside any symbol"),
            Self::MissingCompanion => (Level::Medium, "nearly always changes with these files, but not this time"),
            Self::Contained => (Level::Low, "few users, all accounted for"),
            Self::Added => (Level::Low, "only added"),
            Self::Tests => (Level::Low, "test code"),
            Self::NoCode => (Level::Low, "only comments or docs"),
        }
    }
}

/// The rules that hold for an edit, of which the first gives its level. There is at least one.
pub(super) fn rules(edit: &Edit, standing: Standing, is_current: bool) -> Vec<Rule> {
    let is_lost = edit.stored.is_none() && matches!(edit.change, Change::Body | Change::Signature);
    let only = match edit.change {
        Change::Conflict => Rule::Conflict,
        Change::SyntaxError => Rule::SyntaxError,
        Change::Comments | Change::Docs => Rule::NoCode,
        Change::Unknown => Rule::Unseen,
        _ if edit.is_test() && !edit.has_use(Status::Broken) => Rule::Tests,
        _ if is_lost => Rule::Unseen,
        Change::TopLevel => Rule::TopLevel,
        Change::Imports => Rule::Added,
        Change::Added if edit.uses.is_empty() && standing == Standing::Untested => {
            return vec![Rule::Added, Rule::Untested];
        }
        Change::Added if edit.uses.is_empty() => Rule::Added,
        _ => return rules_by_use(edit, standing, is_current),
    };
    vec![only]
}

fn rules_by_use(edit: &Edit, standing: Standing, is_current: bool) -> Vec<Rule> {
    let is_gone = matches!(edit.change, Change::Removed | Change::Moved);
    let is_public = edit.symbol.as_ref().is_none_or(|symbol| symbol.visibility <= Visibility::Protected);
    let is_reshaped = edit.is_reshaped();
    let conditions = [
        (Rule::StillUsed, is_gone && edit.has_use(Status::Broken)),
        (Rule::BrokenCallers, !is_gone && edit.has_use(Status::Broken)),
        (Rule::Hub, !is_gone && edit.is_hub()),
        (Rule::StaleIndex, !is_current),
        (Rule::BlindSpot, !edit.blind_spots.is_empty()),
        (Rule::NotUpdated, edit.has_use(Status::NotUpdated)),
        (Rule::UnresolvedUses, edit.has_use(Status::Candidate)),
        (Rule::Reachable, !edit.entries.is_empty() || edit.is_redecorated),
        (Rule::PublicInterface, is_reshaped && is_public),
        (Rule::Untested, !is_gone && standing == Standing::Untested),
        (Rule::TestsUnknown, !is_gone && standing == Standing::Unknown),
        (Rule::Dependents, !is_reshaped && !edit.is_hub() && edit.user_count() > FEW_USERS),
    ];
    let rules: Vec<Rule> = conditions.into_iter().filter_map(|(rule, holds)| holds.then_some(rule)).collect();
    if rules.is_empty() { vec![Rule::Contained] } else { rules }
}

/// One reason for each rule that holds. Those for low risk are given only when there are no others.
pub(super) fn reasons(edits: &[Edit], rules: &[Vec<Rule>], companions: &[Companion]) -> Vec<Reason> {
    let mut subjects = BTreeMap::<(Reverse<Level>, Rule), Vec<String>>::new();
    for (edit, rules) in edits.iter().zip(rules) {
        // What nothing uses yet can break nothing, tested or not.
        let level = |rule: Rule| Reverse(rule.meaning().0.min(rules[0].meaning().0));
        rules.iter().for_each(|&rule| subjects.entry((level(rule), rule)).or_default().push(edit.title()));
    }
    if edits.iter().any(|edit| edit.change < Change::Comments) {
        for companion in companions.iter().filter(|companion| companion.is_close()) {
            subjects
                .entry((Reverse(Level::Medium), Rule::MissingCompanion))
                .or_default()
                .push(companion.path.to_owned());
        }
    }
    let is_low = subjects.keys().all(|(level, _)| level.0 == Level::Low);
    let reason = |((Reverse(level), rule), mut names): ((_, Rule), Vec<String>)| {
        let (_, meaning) = rule.meaning();
        names.dedup();
        Reason { level, rule, text: format!("{meaning}: {}", listed(&names, NAMES_LISTED).one_line()) }
    };
    subjects.into_iter().map(reason).filter(|reason| is_low || reason.level > Level::Low).collect()
}
