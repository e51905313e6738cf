//! Why a request has no answer. Each message names the cause and what to do next.

/// The result of a step of a query.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The request named something wrongly, or the code could not be read.
    #[error(transparent)]
    Analysis(#[from] snapdex_analysis::Error),
    /// The cursor is from an answer over other code.
    #[error("the cursor is from another snapshot, or files have changed since. Ask again without a cursor.")]
    CursorOutdated,
    /// The cursor is from an answer to other arguments.
    #[error("the cursor is from another request. Repeat that request's arguments, or ask without a cursor.")]
    CursorMismatch,
    /// Not even one result fits the budget.
    #[error("max_tokens is too small for this answer. Ask again with at least {needed}.")]
    BudgetTooSmall {
        /// The size of the shortest answer.
        needed: usize,
    },
    /// An answer could not be written as JSON.
    #[error("could not write the answer as JSON: {0}")]
    Json(#[from] serde_json::Error),
    /// The model could not be read.
    #[error(transparent)]
    Model(#[from] snapdex_embed::Error),
}

impl Error {
    /// An argument is missing, unknown or has a value that cannot be used.
    pub fn argument(name: &str, problem: impl Into<String>) -> Self {
        snapdex_analysis::Error::argument(name, problem).into()
    }

    pub(crate) fn unavailable(cause: impl Into<String>, remedy: &str) -> Self {
        snapdex_analysis::Error::unavailable(cause, remedy).into()
    }
}

impl From<snapdex_snapshot::Error> for Error {
    fn from(cause: snapdex_snapshot::Error) -> Self {
        Self::Analysis(cause.into())
    }
}

impl From<snapdex_git::Error> for Error {
    fn from(cause: snapdex_git::Error) -> Self {
        Self::Analysis(cause.into())
    }
}
