//! A workspace file, and the share of it that one run indexes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use snapdex_index::LinkError;
use snapdex_index::settings::{SETTINGS_FILE, Settings};
use snapdex_index::walk::{WalkOptions, Walker};
use snapdex_snapshot::name_key;
use snapdex_transfer::Store;

use crate::error::{Error, Result};

/// One of `count` shares of a workspace.
#[derive(Debug, Clone, Copy)]
pub struct Shard {
    /// From 0.
    number: usize,
    count: usize,
}

impl std::str::FromStr for Shard {
    type Err = &'static str;

    /// Kubernetes counts from 0 and GitLab from 1, so N/N is the same as 0/N, and either way covers every shard.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let (number, count): (usize, usize) = numbers.ok_or("write it as I/N, such as 2/4")?;
        if count == 0 || number > count {
            return Err("N has to be at least 1, and I at most N");
        }
        Ok(Self { number: number % count, count })
    }
}

/// Gives the repository in a folder its name, unless one is given: [`name_of`] or [`committed_name_of`].
pub type Naming = fn(&Path, Option<&str>) -> Result<String>;

/// Repositories that are indexed together. A lone repository is a workspace of one, with no file.
pub struct Workspace {
    /// In its canonical form.
    pub file: Option<PathBuf>,
    /// The folder for which its snapshot is current.
    pub folder: PathBuf,
    /// Each repository's name and folder, by name.
    pub members: Vec<(String, PathBuf)>,
    /// The file's `exclude` and `limits`, which apply to each member.
    pub settings: Settings,
}

impl Workspace {
    /// The lone repository at `root`, under `name` if that is given.
    pub fn of_one(root: &Path, name: Option<&str>) -> Result<Self> {
        Self::of_one_named_by(root, name, name_of)
    }

    /// As [`of_one`](Self::of_one), with another source of its name.
    pub fn of_one_named_by(root: &Path, name: Option<&str>, name_of: Naming) -> Result<Self> {
        if !root.is_dir() {
            return Err(if root.exists() {
                Error::NotAFolder(root.to_owned())
            } else {
                Error::Absent(root.to_owned())
            });
        }
        let members = vec![(name_of(root, name)?, root.to_owned())];
        Ok(Self { file: None, folder: root.to_owned(), members, settings: Settings::default() })
    }

    /// With a shard, only its members have to be checked out.
    pub fn read(file: &Path, shard: Option<Shard>, name_of: Naming) -> Result<Self> {
        let mut settings = Settings::read(file)?;
        let listed = std::mem::take(&mut settings.repositories);
        if listed.is_empty() {
            return Err(Error::EmptyWorkspace(file.to_owned()));
        }
        let Shard { number, count } = shard.unwrap_or(Shard { number: 0, count: 1 });
        let mut members = Vec::new();
        for member in listed.into_iter().skip(number).step_by(count) {
            if !member.path.is_dir() {
                return Err(Error::AbsentMember { file: file.to_owned(), member: member.path });
            }
            members.push((name_of(&member.path, member.name.as_deref())?, member.path));
        }
        members.sort();
        let mut names = BTreeSet::new();
        if let Some((name, _)) = members.iter().find(|(name, _)| !names.insert(name_key(name))) {
            return Err(LinkError::SameName(name.clone()).into());
        }
        let file = file.canonicalize().map_err(|cause| Error::Lost { path: file.to_owned(), cause })?;
        let folder = file.parent().unwrap_or(&file).to_owned();
        Ok(Self { file: Some(file), folder, members, settings })
    }

    /// The workspace [around](Self::around) `folder`, or else that folder as a lone repository.
    pub fn around_or_alone(folder: &Path) -> Result<Self> {
        Self::around(folder)?.map_or_else(|| Self::of_one(folder, None), Ok)
    }

    /// The workspace whose members a query in `folder` is about: the one last indexed there, or else its settings'.
    pub fn around(folder: &Path) -> Result<Option<Self>> {
        let recorded = Store::locate().ok().and_then(|store| store.workspace_file(folder));
        let own = Some(folder.join(SETTINGS_FILE));
        let own = own.filter(|file| Settings::read(file).is_ok_and(|settings| !settings.repositories.is_empty()));
        match (recorded, own) {
            (Some(file), _) => Self::read(&file, None, name_of).map(Some),
            // Nobody named this file, so it may not lead out of its folder.
            (None, Some(file)) => {
                let mut workspace = Self::read(&file, None, name_of)?;
                let folder = &workspace.folder;
                workspace.members.retain(|(_, root)| root.canonicalize().is_ok_and(|root| root.starts_with(folder)));
                Ok(Some(workspace))
            }
            (None, None) => Ok(None),
        }
    }
}

/// The name of the repository at `root`. Its other settings are not kept: each build reads them, so that `--watch`
/// follows an edit.
pub fn name_of(root: &Path, given: Option<&str>) -> Result<String> {
    // Only a walk knows whether the checkout around `root` ignores it, and so is not its own.
    let checkout = Walker::new(root, &WalkOptions::default())?.walk_paths([])?.repository;
    Ok(Settings::load(root)?.repository_name(given, root, checkout.as_ref()))
}

/// As [`name_of`], from the settings that HEAD holds.
pub fn committed_name_of(root: &Path, given: Option<&str>) -> Result<String> {
    Ok(snapdex_index::committed_name(root, given)?)
}
