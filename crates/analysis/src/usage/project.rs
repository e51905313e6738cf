//! A repository of the view, as the rules of frameworks ask about it.

use snapdex_snapshot::{RepositoryId, View};

use crate::{Error, Result};

pub(super) struct Repository<'a>(pub &'a View, pub RepositoryId);

impl snapdex_frameworks::Project for Repository<'_> {
    type Error = Error;

    /// Every imported module is among a layer's names, so this reads no import.
    fn imports(&self, module: &str) -> Result<bool> {
        for place in self.0.layers_of(self.1) {
            let is_within = |separator| place.layer.names_with_prefix(&format!("{module}{separator}"));
            for rows in [".", "/", "\\", "::"].map(is_within) {
                if !rows?.is_empty() {
                    return Ok(true);
                }
            }
            if place.layer.find_name(module)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn text(&self, path: &str) -> Result<Option<String>> {
        Ok(self.0.file_at(self.1, path)?.map(|file| self.0.text(file)).transpose()?)
    }
}
