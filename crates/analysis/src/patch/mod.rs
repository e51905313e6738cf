//! Unified diffs: reading them, applying them to stored text, and writing them for `git apply`.

mod apply;
mod binary;
mod paths;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use self::apply::{Applied, Direction, Misfit};
pub use self::read::read;
pub use self::write::write;

/// What a diff says of one file.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct FilePatch {
    /// `None` if the file is new.
    pub old_path: Option<String>,
    /// `None` if the file is deleted.
    pub new_path: Option<String>,
    /// Whether the old file stays, and the new one starts as a copy of it.
    pub is_copy: bool,
    /// Whether the diff gives no lines for it, because it is not text.
    pub is_binary: bool,
    /// In order of line.
    pub hunks: Vec<Hunk>,
}

/// Consecutive lines before and after the change. Their line ends are those of stored text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Hunk {
    /// What it replaces.
    pub old: Lines,
    /// What it puts there.
    pub new: Lines,
    /// Whether it has context before its changes and none after, which means the end of the file.
    pub is_at_end: bool,
    /// Whether one of the old lines ended in CRLF.
    pub has_crlf: bool,
}

/// One side of a hunk.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Lines {
    /// How many lines of the file the header puts before them.
    pub position: usize,
    /// With their line ends, and without the signs of the diff.
    pub text: String,
}

impl FilePatch {
    /// Where the file ends up, or was.
    pub fn path(&self) -> &str {
        self.new_path.as_deref().or(self.old_path.as_deref()).unwrap_or_default()
    }
}

/// The file that a patch is for.
pub struct Target<'a> {
    /// Within its repository.
    pub path: &'a str,
    /// Where the indexed folder lies in its git repository: empty, or ending in `/`.
    pub prefix: &'a str,
    /// As they are on disk.
    pub bytes: &'a [u8],
    /// The lines that hold secrets.
    pub masked_lines: &'a [u32],
}
