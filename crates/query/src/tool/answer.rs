//! What a tool is asked for, and what it hands back.

use snapdex_analysis::code::join_repository;

use super::{Caller, Tool};
use crate::text::quote;

/// What the common arguments ask of a tool.
#[derive(Debug, Clone)]
pub struct Scope {
    /// The one repository to answer from, if not all.
    pub repo: Option<String>,
    /// How many results earlier pages showed.
    pub offset: usize,
    /// The most results that this page can show, by its limit and its budget. It may be `usize::MAX`.
    pub limit: usize,
    /// The budget, if there is one. An answer is cut to it after the tool has run.
    pub max_tokens: Option<usize>,
}

impl Scope {
    /// How many results a tool has to rank to fill this page.
    pub fn end(&self) -> usize {
        self.offset.saturating_add(self.limit)
    }

    /// This page's share of all the results.
    pub fn page<I: IntoIterator>(&self, all: I) -> impl Iterator<Item = I::Item> + use<I> {
        all.into_iter().skip(self.offset).take(self.limit)
    }
}

/// What a tool found, before it is fitted to the budget.
pub struct Answer<T: Tool> {
    /// What is said once.
    pub summary: T::Summary,
    /// The results from the scope's offset on, up to its limit or fewer.
    pub results: Vec<T::Item>,
    /// How many results there are on all pages together.
    pub total: usize,
    /// What limits the trust in this answer, in short sentences.
    pub notes: Vec<String>,
    /// The request that most likely helps next.
    pub next: Option<Step>,
    /// Whether the request was a gate, and the code did not pass it.
    pub failed_check: bool,
}

impl<T: Tool> Answer<T> {
    /// An answer with no notes and no next step.
    pub fn new(summary: T::Summary, results: Vec<T::Item>, total: usize) -> Self {
        Self { summary, results, total, notes: Vec::new(), next: None, failed_check: false }
    }
}

/// The part of an answer that one reply shows.
pub struct Page<'a, T: Tool> {
    /// What is said once.
    pub summary: &'a T::Summary,
    /// The results to show.
    pub results: &'a [T::Item],
    /// How many results earlier pages showed.
    pub offset: usize,
    /// How many results there are on all pages together.
    pub total: usize,
    pub(super) has_several_repositories: bool,
}

impl<T: Tool> Page<'_, T> {
    /// A path as text writes it: after its repository's name if the snapshot has several.
    pub fn path(&self, repo: &str, path: &str) -> String {
        join_repository(self.has_several_repositories, repo, path)
    }
}

/// A request to suggest.
#[derive(Debug, Clone)]
pub struct Step {
    tool: &'static str,
    positional: &'static [&'static str],
    arguments: Vec<(&'static str, String)>,
}

impl Step {
    /// A call of `T` with these arguments, the positional ones in their order.
    pub fn new<T: Tool>(arguments: &[(&'static str, &str)]) -> Self {
        let arguments = arguments.iter().map(|&(name, value)| (name, value.to_owned())).collect();
        Self { tool: T::NAME, positional: T::POSITIONAL, arguments }
    }

    /// The request as this caller would write it.
    pub(super) fn spell(&self, caller: Caller) -> String {
        if caller == Caller::Agent {
            let arguments = self.arguments.iter().map(|(name, value)| format!(" {name}={}", quote(value)));
            return format!("{}{}", self.tool, String::from_iter(arguments));
        }
        // A value that starts with a dash would be taken for a flag, unless `=` or `--` comes before it.
        let (mut flags, mut positional, mut needs_separator) = (String::new(), String::new(), false);
        for (name, value) in &self.arguments {
            let is_dashed = value.starts_with('-');
            if self.positional.contains(name) {
                positional += &format!(" {}", quote(value));
                needs_separator |= is_dashed;
            } else {
                flags += &format!(" --{}{}{}", name.replace('_', "-"), if is_dashed { '=' } else { ' ' }, quote(value));
            }
        }
        match needs_separator {
            true => format!("snapdex {}{flags} --{positional}", self.tool),
            false => format!("snapdex {}{positional}{flags}", self.tool),
        }
    }
}
