//! What a repository says may be shown of its files.

use std::fmt::Debug;

/// How much of a file may be shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    /// All of it.
    Open,
    /// Its path, but not its text, which git stores encrypted.
    Encrypted,
    /// Not even its path.
    Excluded,
}

/// A repository's rules on what stays out.
pub trait Screen: Debug + Send + Sync {
    /// What the rules say of each of these files, which need not exist. The error is a message for the user.
    fn access(&self, paths: &[&str]) -> Result<Vec<Access>, String>;
}
