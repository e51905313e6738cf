//! Each cloud's own ways to hold a login, turned into the variables that its client here reads.

pub(super) mod amazon;
pub(super) mod azure;
pub(super) mod google;

use std::collections::BTreeMap;
use std::path::PathBuf;

/// An environment, without its empty variables.
#[derive(Default)]
pub(super) struct Variables(pub BTreeMap<String, String>);

impl Variables {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.0.contains_key(*name))
    }

    pub fn has_all(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.0.contains_key(*name))
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    /// Sets a variable, unless it is set already.
    fn fill(&mut self, name: &str, value: Option<impl Into<String>>) {
        if let Some(value) = value.map(Into::into).filter(|value| !value.is_empty()) {
            self.0.entry(name.to_owned()).or_insert(value);
        }
    }

    /// The path in the variable `name`, or else `usual` in the home folder.
    fn place(&self, name: &str, usual: &str) -> Option<PathBuf> {
        let home = || self.get(if cfg!(windows) { "USERPROFILE" } else { "HOME" });
        self.get(name).map(PathBuf::from).or_else(|| Some(PathBuf::from(home()?).join(usual)))
    }
}
