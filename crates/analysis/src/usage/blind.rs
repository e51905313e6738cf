//! What was not looked at, where that could hide a use of a given name.

use std::sync::Arc;

use snapdex_model::{Visibility, is_within};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile};
use snapdex_syntax::profile::FileUse;
use snapdex_syntax::source::{is_foreign_path, masks_in, prepare};
use snapdex_syntax::{Profile, detect};

use super::account::{BlindSpot, Usage};
use super::finder::{Effort, Usages};
use super::mentions::is_for_readers;
use super::thing::Thing;
use crate::Result;
use crate::code::split_path;

/// Nothing is lost with these: they are no text, hold only keys, or are indexed at another path.
const HARMLESS_REASONS: [&str; 5] = ["binary", "secret", "symlink", "special_file", "linked_worktree"];
/// A file that was left out for one of these is taken for data, unless it is in a language of code.
const DATA_REASONS: [&str; 2] = ["too_large", "encrypted"];

impl<'a> Usages<'a> {
    pub(super) fn add_blind_spots(&self, thing: &Thing, effort: Effort, usage: &mut Usage<'a>) -> Result<()> {
        let definition = &thing.definition;
        let reach = reach_of(definition.path, definition.visibility, thing.profile);
        usage.blind_spots.extend(self.left_out(thing.repository, reach, thing.profile)?);
        if effort == Effort::Thorough {
            let is_visible = definition.visibility != Visibility::Private;
            let manifests = self.unread_manifests(thing.repository, definition.path, thing.profile)?;
            usage.blind_spots.extend(manifests.into_iter().filter(|_| is_visible));
            usage.blind_spots.extend(self.masked(thing.name())?);
        }
        Ok(())
    }

    /// Whether the index has every file that could use a symbol of this file.
    pub(crate) fn is_in_sight(&self, file: FileId, visibility: Visibility) -> Result<bool> {
        let file = self.view.file(file)?;
        let profile = Profile::of(file.language);
        Ok(self.shared_left_out(file.repository, reach_of(file.path, visibility, profile), profile)?.is_empty())
    }

    /// The paths below a folder that the index lacks, and that could use code of this profile.
    pub(crate) fn left_out(
        &self,
        repository: RepositoryId,
        folder: &str,
        profile: &Profile,
    ) -> Result<Vec<BlindSpot<'a>>> {
        Ok(self.shared_left_out(repository, folder, profile)?.to_vec())
    }

    fn shared_left_out(
        &self,
        repository: RepositoryId,
        folder: &str,
        profile: &Profile,
    ) -> Result<Arc<[BlindSpot<'a>]>> {
        let could_use = |&&(holder, path, reason): &&(RepositoryId, &str, &str)| {
            holder == repository
                && !HARMLESS_REASONS.contains(&reason)
                && (is_within(path, folder) || is_within(folder, path.trim_end_matches('/')))
                && !(is_for_readers(path) || is_foreign_path(path))
                && (!DATA_REASONS.contains(&reason) || Profile::of_path(path).group == profile.group)
        };
        self.left_out.get((repository, folder.to_owned(), profile.group), || {
            let paths = self.skipped()?.iter().filter(could_use);
            Ok(paths.map(|&(_, path, reason)| BlindSpot::LeftOut(path, reason)).collect())
        })
    }

    /// Such a manifest may offer what lies below it under another name, or as an entry point.
    pub(super) fn unread_manifests(
        &self,
        repository: RepositoryId,
        path: &str,
        profile: &Profile,
    ) -> Result<Vec<BlindSpot<'a>>> {
        let configures = |file: &StoredFile| {
            let family = detect(path, "").map(|language| language.family);
            detect(file.path, "").is_some_and(|manifest| manifest.is_manifest() && Some(manifest.family) == family)
        };
        let is_unread = |file: &&StoredFile| {
            file.status.is_incomplete()
                && file.repository == repository
                && profile.usage.files != FileUse::Data
                && is_within(path, split_path(file.path).0)
                && configures(file)
        };
        Ok(self.flawed_files()?.iter().filter(is_unread).map(|file| BlindSpot::Manifest(file.path)).collect())
    }

    /// A mask is as long as what it hides, and hides a name only if that looks like a secret. In a module it hides no
    /// name, but only a string that the code itself calls a credential.
    fn masked(&self, name: &str) -> Result<Vec<BlindSpot<'a>>> {
        let mut spots = Vec::new();
        let may_hide_names = |file: &&StoredFile| {
            file.traits.has_masked_secrets
                && !is_for_readers(file.path)
                && Profile::of(file.language).usage.files != FileUse::Module
        };
        let mut files = self.flawed_files()?.iter().filter(may_hide_names).peekable();
        let as_a_secret = || prepare("settings.ini", format!("token = \"{name}\"\n").into_bytes());
        if files.peek().is_none() || !as_a_secret().is_ok_and(|source| source.masked.count > 0) {
            return Ok(spots);
        }
        for file in files {
            let text = self.view.text(file.id)?;
            if masks_in(&text).any(|mask| mask.len() == name.len()) {
                spots.push(BlindSpot::Masked(file.path));
            }
        }
        Ok(spots)
    }
}

/// The folder whose files may use a symbol. Even what is private can be seen from a file beside its own, as another
/// part of its class or module.
fn reach_of<'p>(path: &'p str, visibility: Visibility, profile: &Profile) -> &'p str {
    if visibility == Visibility::Private && profile.usage.privacy_holds { split_path(path).0 } else { "" }
}
