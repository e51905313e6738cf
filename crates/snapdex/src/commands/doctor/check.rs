//! One thing that was looked at, and how it stood.

use anyhow::Result;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Check {
    pub name: String,
    pub status: Status,
    /// What was found; unless all is well, with the fix.
    pub detail: String,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Status {
    Ok,
    Warning,
    Failed,
}

impl Check {
    pub fn new(name: &str, if_wrong: Status, found: Result<String>) -> Self {
        let (status, detail) =
            found.map_or_else(|error| (if_wrong, format!("{error:#}")), |detail| (Status::Ok, detail));
        Self { name: name.to_owned(), status, detail }
    }
}
