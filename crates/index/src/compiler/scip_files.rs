//! Reads SCIP files, and settles which folder of the repository each is about.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use sha2::{Digest as _, Sha256};
use snapdex_snapshot::Digest;

use super::scip_source::{SCIP_FILE, ScipError, ScipFile};
use super::{Compilers, Evidence, ScipInput};
use crate::walk::Walk;
use crate::{Error, Monitor, Result};

impl Evidence {
    /// Reads the named files, those that indexers `made`, and those that the walk found. Only the first have to work.
    pub(crate) fn gather(
        compilers: &Compilers,
        made: &[ScipFile],
        root: &Path,
        walk: &Walk,
        monitor: &Monitor,
    ) -> Result<Self> {
        let mut evidence = Self::default();
        for file in &compilers.scip_files {
            evidence.add(file, root, walk).map_err(|cause| Error::Scip { path: file.path.clone(), cause })?;
        }
        let found = walk.scip_folders.iter().filter(|_| compilers.finds_scip);
        let found = found.map(|folder| ScipFile { path: root.join(folder).join(SCIP_FILE), root: None });
        for file in made.iter().cloned().chain(found) {
            if let Err(cause) = evidence.add(&file, root, walk) {
                monitor.warn(Error::Scip { path: file.path, cause }.to_string());
            }
        }
        Ok(evidence)
    }

    fn add(&mut self, file: &ScipFile, root: &Path, walk: &Walk) -> Result<(), ScipError> {
        let mut input = BufReader::with_capacity(1 << 16, Hashing(File::open(&file.path)?, Sha256::new()));
        let documents = self.scip.read(&mut input)?;
        let own_folder = folder_within(root, &file.path);
        let roots: Vec<&str> = match &file.root {
            Some(given) => vec![given],
            None => own_folder.as_deref().into_iter().chain([""]).chain(documents.possible_roots()).collect(),
        };
        let exists = |path: &String| walk.files.binary_search_by(|file| file.path.cmp(path)).is_ok();
        let matches = roots.iter().map(|&root| (documents.paths_under(root).filter(exists).count(), root));
        let Some((1.., best)) = matches.rev().max_by_key(|&(count, _)| count) else {
            return Err(ScipError::NoMatch(documents.paths_under(roots[0]).next().unwrap_or_default()));
        };
        let input = ScipInput { sha256: Digest(input.into_inner().1.finalize().into()), root: best.to_owned() };
        self.scip.add(documents, &input.root);
        self.scip_inputs.push(input);
        Ok(())
    }
}

/// The folder of `file` relative to `root`, if it lies there.
fn folder_within(root: &Path, file: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    Some(file.parent()?.strip_prefix(root).ok()?.to_str()?.replace('\\', "/"))
}

struct Hashing(File, Sha256);

impl Read for Hashing {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        self.1.update(&buffer[..count]);
        Ok(count)
    }
}
