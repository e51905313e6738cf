//! Why a changed file cannot be compared.

use snapdex_git::Unread;
use snapdex_syntax::detect;

/// Why a file's versions cannot be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unseen {
    /// It is not text.
    Binary,
    /// The index leaves it out.
    LeftOut,
    /// The versions differ only in what is masked.
    OnlyMasked,
    /// Git could not give one of its versions.
    Unread(Unread),
    /// The change has more files than are compared.
    TooMany,
    /// A merge has left it in conflict.
    Unmerged,
    /// The diff fits neither side of it.
    Misfit,
    /// The view has neither side of it.
    NotIndexed,
}

impl Unseen {
    /// The words that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::LeftOut => "left out of the index",
            Self::OnlyMasked => "only a masked secret or line ends differ",
            Self::Unread(why) => why.as_str(),
            Self::TooMany => "too many files changed",
            Self::Unmerged => "not merged yet",
            Self::Misfit => "the diff fits neither side of the indexed file",
            Self::NotIndexed => "not in the index",
        }
    }

    /// Whether the comparison of the file at `path` failed, as opposed to there being no code to compare.
    pub fn is_failure(self, path: &str) -> bool {
        match self {
            Self::OnlyMasked | Self::Unread(Unread::Encrypted | Unread::NotRegular | Unread::Submodule) => false,
            Self::Binary | Self::LeftOut => is_code_path(path),
            Self::Unread(Unread::NotFetched) | Self::TooMany | Self::Unmerged | Self::Misfit | Self::NotIndexed => true,
        }
    }
}

/// Whether a file's name is that of a language with names to resolve.
pub fn is_code_path(path: &str) -> bool {
    detect(path, "").is_some_and(|language| language.has_names())
}
