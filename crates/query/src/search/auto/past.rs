//! Gives a function the words of the commits that changed it.

use std::collections::BTreeMap;

use snapdex_analysis::scan::Selection;
use snapdex_snapshot::{FileId, SymbolId};

use super::bm25::rarity;
use super::question::{Question, TermSet};
use crate::git::touched;
use crate::{Context, Result};

/// How many commits are followed to their functions, of those that hold this share of the question.
const COMMITS: usize = 6;
const MIN_SHARE: f32 = 0.12;
const MAX_FUNCTIONS: usize = 24;
/// A commit's words are shared among its functions by this power of their number.
const SHARING_POWER: f32 = 0.3;

/// What the history says to a question.
#[derive(Default)]
pub(super) struct Past {
    /// Each with how well the best of its commits matches, the best first.
    pub functions: Vec<(FileId, SymbolId, f32)>,
    /// The terms that led to them.
    pub terms: TermSet,
}

impl Past {
    pub fn recall(context: &Context, selection: &Selection, question: &Question) -> Result<Self> {
        // A word that the code has is taken for a name.
        if question.identifier.is_some() && !question.is_mostly_unknown(0) {
            return Ok(Self::default());
        }
        let mut commits: BTreeMap<_, (f32, TermSet)> = BTreeMap::new();
        for repository in selection.lookup.repositories() {
            let Some(messages) = context.messages(repository)? else { continue };
            for (position, term) in question.terms.iter().enumerate() {
                let holders = messages.holding(&term.stem);
                let weight =
                    term.weight * rarity(holders.len() as u64, messages.count()) / rarity(1, messages.count().max(2));
                for holder in holders {
                    let (score, terms) = commits.entry((repository, holder.age)).or_default();
                    *score += weight * holder.prominence;
                    *terms |= 1 << position;
                }
            }
        }
        let mut commits = Vec::from_iter(commits.into_iter().filter(|(_, (score, _))| *score >= MIN_SHARE));
        commits.sort_by(|(_, left), (_, right)| right.0.total_cmp(&left.0));
        let mut past = Self::default();
        for ((repository, age), (score, terms)) in commits.into_iter().take(COMMITS) {
            let functions = touched::functions(context, repository, age)?;
            let share = score / (functions.len() as f32).powf(SHARING_POWER);
            past.functions.extend(functions.iter().map(|function| (function.symbol.file, function.symbol.id, share)));
            past.terms |= if functions.is_empty() { 0 } else { terms };
        }
        past.functions.sort_by(|left, right| right.2.total_cmp(&left.2));
        past.functions.truncate(MAX_FUNCTIONS);
        Ok(past)
    }
}
