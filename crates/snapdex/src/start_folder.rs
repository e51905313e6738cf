//! The folder that a long-running command was started in.

use std::path::PathBuf;

/// A process stays in a folder that is deleted or moved away, so relative paths would miss a new clone in its place.
#[derive(Default)]
pub struct StartFolder(Option<PathBuf>);

impl StartFolder {
    pub fn here() -> Self {
        Self(std::env::current_dir().ok())
    }

    /// Moves to whichever folder has that path now. While there is none, whatever needs it says so.
    pub fn go_back(&self) {
        if let Some(start) = self.0.as_ref().filter(|_| Self::here().0 != self.0) {
            let _ = std::env::set_current_dir(start);
        }
    }
}
