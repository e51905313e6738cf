//! Why a request has no answer. Each message names the cause and what to do next.

use snapdex_model::OneLine;

use crate::text::clip;

/// The result of a step of a query.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// An argument is missing, unknown or has a value that cannot be used.
    #[error("argument `{name}`: {problem}")]
    Argument {
        /// The argument's name.
        name: String,
        /// What is wrong, and what would be right.
        problem: String,
    },
    /// Nothing in the snapshot has this name.
    #[error("no {what} `{}` in the snapshot. {}", name.one_line(), suggest(nearest))]
    NotFound {
        /// What was looked for, such as `symbol` or `file`.
        what: &'static str,
        /// The name as it was given.
        name: String,
        /// The most similar names, best first.
        nearest: Vec<String>,
    },
    /// Several things have this name, and the tool needs one.
    #[error("`{}` has {count} matches. Ask again with one of these:\n  {}", name.one_line(), choices.join("\n  "))]
    Ambiguous {
        /// The name as it was given.
        name: String,
        /// How many things match.
        count: usize,
        /// The best of them, each starting with a name that selects it alone.
        choices: Vec<String>,
    },
    /// The snapshot or the machine lacks something that the request needs.
    #[error("{}. {remedy}.", cause.one_line())]
    Unavailable {
        /// What is lacking, without a full stop.
        cause: String,
        /// How to get it, or what to ask instead, without a full stop.
        remedy: String,
    },
    /// The caller no longer wants the answer.
    #[error("the request was cancelled")]
    Cancelled,
    /// The time for the request ran out.
    #[error("the request ran out of time. Narrow it, for example with a path, a smaller depth or a longer pattern.")]
    TimedOut,
    /// The snapshot could not be read.
    #[error(transparent)]
    Snapshot(#[from] snapdex_snapshot::Error),
    /// The checkout could not be read, or a revision is wrong.
    #[error(transparent)]
    Git(#[from] snapdex_git::Error),
}

impl Error {
    /// An [`Error::Argument`].
    pub fn argument(name: &str, problem: impl Into<String>) -> Self {
        Self::Argument { name: name.to_owned(), problem: problem.into() }
    }

    /// An [`Error::NotFound`].
    pub fn not_found(what: &'static str, name: &str, nearest: Vec<String>) -> Self {
        Self::NotFound { what, name: clip(name, 200).into_owned(), nearest }
    }

    /// An [`Error::Unavailable`].
    pub fn unavailable(cause: impl Into<String>, remedy: &str) -> Self {
        Self::Unavailable { cause: cause.into(), remedy: remedy.to_owned() }
    }

    /// For a folder where a file is needed.
    pub fn folder(path: &str) -> Self {
        Self::unavailable(format!("`{path}` is a folder"), "Name a file, or ask `overview` for a map of it")
    }

    /// Whether the request named something wrongly, as opposed to the work having failed.
    pub fn is_mistake(&self) -> bool {
        matches!(
            self,
            Self::Argument { .. } | Self::NotFound { .. } | Self::Ambiguous { .. } | Self::Unavailable { .. }
        )
    }
}

fn suggest(nearest: &[String]) -> String {
    if nearest.is_empty() { "Try `search`.".to_owned() } else { format!("Nearest: {}", nearest.join(", ")) }
}
