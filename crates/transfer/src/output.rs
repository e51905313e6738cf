//! Installs a snapshot at a place that the user chose.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use snapdex_model::OneLine;
use snapdex_snapshot::{SIGNATURE, SUMS};

use crate::durable::{children, visit_tree};
use crate::error::Doing;
use crate::staging::{self, Staging};
use crate::{Error, MANIFEST};

/// What may be in a snapshot's folder without being listed. File managers leave the last two.
const UNLISTED: &[&str] = &[MANIFEST, SUMS, SIGNATURE, ".DS_Store", "Thumbs.db"];

/// A snapshot on its way to an output folder. Dropping it leaves that folder as it was.
#[derive(Debug)]
pub struct Output {
    target: PathBuf,
    staging: Staging,
}

impl Output {
    /// Checks that `target` is absent, empty or a snapshot, and makes a staging folder beside it.
    pub fn prepare(target: &Path) -> Result<Self, Error> {
        let target = target.canonicalize().or_else(|_| std::path::absolute(target)).doing("find", target)?;
        check_replaceable(&target)?;
        let (Some(parent), Some(name)) = (target.parent(), target.file_name()) else {
            return Err(Error::Occupied { path: target, found: "is not the name of a new folder".into() });
        };
        let prefix = format!(".{}.snapdex-tmp-", name.to_string_lossy());
        let (leftovers, staging) = (staging::leftovers(parent, &prefix)?, Staging::create(parent, &prefix)?);
        for leftover in leftovers {
            staging.adopt_downloads(&leftover, |_| true);
            staging::recover(&leftover, &target)?;
        }
        Ok(Self { staging, target })
    }

    /// The empty folder to write the snapshot into.
    pub fn path(&self) -> &Path {
        self.staging.path()
    }

    /// The folder that it goes to.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// The staging folder, for a download.
    pub fn staging(&mut self) -> &mut Staging {
        &mut self.staging
    }

    /// Syncs the snapshot and moves it into place. Returns the absolute path of that place.
    pub fn install(self) -> Result<PathBuf, Error> {
        check_replaceable(&self.target)?;
        self.staging.install(&self.target)?;
        Ok(self.target)
    }
}

/// A damaged snapshot may be replaced, but no file that a snapshot's own lists do not name.
fn check_replaceable(target: &Path) -> Result<(), Error> {
    let occupied = |found: String| Err(Error::Occupied { path: target.to_owned(), found });
    match target.symlink_metadata() {
        Err(_) => return Ok(()),
        Ok(metadata) if !metadata.is_dir() => return occupied("is not a folder".into()),
        Ok(_) if children(target)?.is_empty() => return Ok(()),
        Ok(_) => {}
    }
    let listed = listed_files(target);
    if !listed.iter().any(|path| path.starts_with("layers") && path.extension().is_some_and(|end| end == "arrow")) {
        return occupied("holds something other than a snapshot".into());
    }
    visit_tree(target, |path, metadata| {
        let relative = path.strip_prefix(target).unwrap_or(path);
        if metadata.is_dir() || listed.contains(relative) || UNLISTED.iter().any(|name| relative == Path::new(name)) {
            return Ok(());
        }
        occupied(format!("holds {}, which is no part of the snapshot there", relative.one_line()))
    })
}

/// The paths that the manifest or the checksum file names, as far as either can be read.
fn listed_files(folder: &Path) -> HashSet<PathBuf> {
    #[derive(Deserialize)]
    struct Manifest {
        files: Vec<Listed>,
    }
    #[derive(Deserialize)]
    struct Listed {
        path: PathBuf,
    }
    let read =
        |name| Some(folder.join(name)).filter(|path| path.is_file()).and_then(|path| fs::read_to_string(path).ok());
    let manifest = read(MANIFEST).and_then(|text| serde_json::from_str::<Manifest>(&text).ok());
    let checksums = read(SUMS).unwrap_or_default();
    let summed = checksums.lines().filter_map(|line| line.split_once("  ")).map(|(_, path)| PathBuf::from(path));
    manifest.into_iter().flat_map(|manifest| manifest.files).map(|file| file.path).chain(summed).collect()
}
