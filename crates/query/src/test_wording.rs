//! How the tools word why a test is listed, and how to run it.

use snapdex_analysis::testing::{self, Age, Evidence, TestFile};
use snapdex_snapshot::{RepositoryId, StoredSymbol, View};
use snapdex_syntax::profile::Command;

use crate::Result;
use crate::text::{counted, quote};

const REASONS_GIVEN: usize = 2;

/// The weightiest reasons for a file, in a few words.
pub(crate) fn why(file: &TestFile) -> String {
    let name = |symbol: &StoredSymbol| match symbol.container.rsplit('.').next() {
        Some(owner) if !owner.is_empty() && !symbol.kind.is_type() => format!("{owner}.{}", symbol.name),
        _ => symbol.name.to_owned(),
    };
    let clause = |evidence: &Evidence| match evidence {
        Evidence::Itself => "the test itself".to_owned(),
        Evidence::Measured(_) if file.measured() == Some(Age::Older) => "measured, on older code".to_owned(),
        Evidence::Measured(_) => "measured".to_owned(),
        Evidence::MeasuredUser(user) => format!("measured to run its user {}", name(user)),
        Evidence::Uses => "uses it".to_owned(),
        Evidence::UsesName => "uses its name".to_owned(),
        Evidence::Through(symbol) => format!("through {}", name(symbol)),
        Evidence::UsesType(owner) => format!("reaches the {} {}", owner.kind, name(owner)),
        Evidence::Setup(path) => format!("through {path}"),
        Evidence::UsesFile => "uses its file".to_owned(),
        Evidence::Named => "named alike".to_owned(),
        Evidence::Words(words) => format!("mentions {}", words.join(", ")),
        Evidence::History(commits) => format!("changed with it in {}", counted(*commits as usize, "commit")),
    };
    let mut clauses = Vec::from_iter(file.evidence.iter().take(REASONS_GIVEN).map(clause));
    clauses.dedup();
    clauses.join("; ")
}

/// Lines for a shell that run the first of some ranked files, from their repository's root.
pub(crate) fn commands(view: &View, repository: RepositoryId, ranked: &[TestFile]) -> Result<Vec<String>> {
    let line = |Command { folder, words, arguments }: &Command| {
        let words = Vec::from_iter(words.iter().chain(arguments).map(|word| quote(word))).join(" ");
        if folder.is_empty() { words } else { format!("cd {} && {words}", quote(folder)) }
    };
    Ok(testing::commands(view, repository, ranked)?.iter().map(line).collect())
}
