//! Git's settings.

use std::env;
use std::path::{Path, PathBuf};

use gix_config::file::init::Options;
use gix_config::file::{Metadata, includes};
use gix_config::path::interpolate;
use gix_config::{File, Source};
use gix_ref::bstr::BStr;

use crate::{Error, Repository, read_if_present};

/// The settings that git would use in a checkout: the system's, the user's, the clone's and the environment's.
pub(crate) struct Settings {
    pub values: File,
    /// The files that they come from, with those that are included. They need not exist.
    pub files: Vec<PathBuf>,
}

impl Settings {
    /// The file that a key names, if it is set. It names none with an empty value.
    pub fn path(&self, key: &str) -> Option<Option<PathBuf>> {
        Some(self.values.path(key)?.interpolate(places(env::home_dir().as_deref())).ok())
    }
}

impl Repository {
    /// Whether it was cloned with a filter, and so may lack objects without being damaged.
    pub fn is_partial(&self) -> bool {
        let own = self.own_settings();
        let mut remotes = own.sections_by_name("remote").into_iter().flatten();
        remotes.any(|remote| remote.contains_value_name("promisor")) || own.string("extensions.partialClone").is_some()
    }

    pub(crate) fn hash_kind(&self) -> gix_hash::Kind {
        let is_sha256 = self.own_settings().string("extensions.objectFormat").is_some_and(|name| name == "sha256");
        if is_sha256 { gix_hash::Kind::Sha256 } else { gix_hash::Kind::Sha1 }
    }

    /// The clone's `config` alone, since the other files differ between machines. [`Self::settings`] reports damage.
    pub(crate) fn own_settings(&self) -> File {
        read(&self.common_dir.join("config"), Source::Local).unwrap_or_default()
    }

    pub(crate) fn settings(&self) -> Result<Settings, Error> {
        let (mut values, mut files) = (File::default(), Vec::new());
        for (path, source) in self.settings_files() {
            if !files.contains(&path) {
                values.append(read(&path, source)?).map_err(|_| Error::Settings(path.clone()))?;
                files.push(path);
            }
        }
        let (home, head) = (env::home_dir(), self.references().try_find_loose("HEAD").ok().flatten());
        let conditions = includes::conditional::Context {
            git_dir: Some(dunce::simplified(self.git_dir())),
            branch_name: head.as_ref().and_then(|head| head.target.try_name()),
        };
        let includes = includes::Options::follow(places(home.as_deref()), conditions);
        let from_environment = File::from_env(Options::default()).map(Option::unwrap_or_default);
        let appended = from_environment.and_then(|overrides| values.append(overrides).map(drop));
        appended.map_err(|_| Error::Settings("GIT_CONFIG_COUNT".into()))?;
        respell_includes(&mut values);
        let options = Options { includes, ..Options::default() };
        let followed = values.resolve_includes_with_observer(options, |path| files.push(path.to_owned()));
        followed.map_err(|_| Error::Settings(files.last().cloned().unwrap_or_default()))?;
        Ok(Settings { values, files })
    }

    /// In the order in which they override each other.
    pub(crate) fn settings_files(&self) -> impl Iterator<Item = (PathBuf, Source)> {
        // To find the installation's own file costs a run of git, and on Linux it is the system's.
        let installation = (!cfg!(target_os = "linux")).then_some(Source::GitInstallation);
        let shared = installation.into_iter().chain([Source::System, Source::Git, Source::User]);
        let shared =
            shared.filter_map(|source| Some((source.storage_location(&mut |name| env::var_os(name))?, source)));
        let is_per_worktree = is_on(&self.own_settings(), "extensions.worktreeConfig");
        let worktree = is_per_worktree.then(|| (self.git_dir().join("config.worktree"), Source::Worktree));
        shared.chain([(self.common_dir.join("config"), Source::Local)]).chain(worktree)
    }
}

pub(crate) fn is_on(settings: &File, key: &str) -> bool {
    settings.boolean(key).is_ok_and(|value| value == Some(true))
}

/// Like git, this passes over a file that may not be read. The parser's error is dropped, as it quotes the settings.
fn read(path: &Path, source: Source) -> Result<File, Error> {
    let bytes = read_if_present(path).ok().flatten().unwrap_or_default();
    File::from_bytes_no_includes(&bytes, Metadata::from(source).at(path), Options { lossy: true, ..Options::default() })
        .map_err(|_| Error::Settings(path.to_owned()))
}

/// Git takes these sections' names in any case, and gix in only one.
fn respell_includes(values: &mut File) {
    for name in ["include", "includeIf"] {
        let headers = values.sections_by_name(name).into_iter().flatten().map(|section| section.header());
        let misspelled = headers.filter(|header| header.name() != name);
        let conditions: Vec<_> = misspelled.map(|header| header.subsection_name().map(ToOwned::to_owned)).collect();
        for condition in conditions {
            // It fails only for a section that is not there.
            let _ = values.rename_section(name, condition.as_ref().map(BStr::new), name, condition.clone());
        }
    }
}

fn places(home_dir: Option<&Path>) -> interpolate::Context<'_> {
    interpolate::Context { home_dir, ..Default::default() }
}
