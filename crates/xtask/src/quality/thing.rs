//! What a verdict is asked about.

use serde::Deserialize;

/// A definition, or with no line a file.
#[derive(Deserialize)]
pub(super) struct Thing {
    pub path: String,
    pub line: Option<usize>,
    pub name: String,
}

impl Thing {
    pub fn place(&self) -> String {
        self.line.map_or_else(|| self.path.clone(), |line| format!("{}:{line}", self.path))
    }
}
