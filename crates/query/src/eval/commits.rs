//! Makes queries of commits: the message asks, and the functions that it changed answer.

use snapdex_analysis::history::own_words;

use super::case::Case;
use crate::git::touched;
use crate::{Context, Error, Result};

/// A commit that changed more is about no one place, and a shorter message describes none.
const MAX_FILES: u32 = 12;
const MAX_FUNCTIONS: usize = 3;
const MIN_WORDS: usize = 5;

/// Up to `count` queries from each repository's newest commits that changed a few functions which were already there.
pub fn draw(context: &Context, count: usize) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for repository in 0..context.view.repositories().len() {
        let Some(history) = context.history(repository) else { continue };
        let enough = cases.len().saturating_add(count);
        for age in history.ages() {
            let commit = history.commit(age)?;
            let query = Vec::from_iter(own_words(commit.message)).join("\n");
            if cases.len() == enough || commit.files > MAX_FILES || query.split_whitespace().count() < MIN_WORDS {
                continue;
            }
            let mut answers = Vec::new();
            for function in touched::functions(context, repository, age)?.iter().filter(|function| !function.is_new) {
                let symbol = &function.symbol;
                let named = (context.view.path(symbol.file)?.to_owned(), Some(symbol.name.to_owned()));
                answers.push((named, (symbol.start_line, symbol.end_line)));
            }
            if (1..=MAX_FUNCTIONS).contains(&answers.len()) {
                cases.push(Case::of_commit(commit.id, query, answers));
            }
        }
    }
    if cases.is_empty() {
        let cause = format!(
            "the snapshot has no commit with a message of {MIN_WORDS} words that changed 1 to {MAX_FUNCTIONS} functions"
        );
        return Err(Error::unavailable(cause, "Index a full git clone, perhaps with a larger --history"));
    }
    Ok(cases)
}
