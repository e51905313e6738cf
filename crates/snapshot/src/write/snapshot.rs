//! Assembling a snapshot's folder: parts first, the manifest last.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::part::OnDisk;
use crate::snapshot::{COVERAGE, HISTORY, LAYERS, MODEL};
use crate::{
    Counts, Error, FORMAT_VERSION, FileEntry, Layer, MANIFEST, Manifest, Part, PartWriter, Repository, Result, SUMS,
    Snapshot,
};

/// The hexadecimal digits of a layer's digest that name its folder.
const LAYER_NAME: usize = 32;

/// Writes a snapshot into an empty folder. Syncing that folder and moving it into place is the caller's job.
#[derive(Debug)]
pub struct SnapshotWriter {
    folder: PathBuf,
    /// The files of each finished part, by the part's path.
    parts: BTreeMap<String, Vec<FileEntry>>,
    /// Takes the parts in the place of the folder, by their paths.
    memory: Option<BTreeMap<String, Part>>,
    started: usize,
}

impl SnapshotWriter {
    /// Starts a snapshot in `folder`.
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), parts: BTreeMap::new(), memory: None, started: 0 }
    }

    /// Starts a snapshot that never touches the disk. It ends with [`finish_in_memory`](Self::finish_in_memory).
    pub fn in_memory() -> Self {
        Self { memory: Some(BTreeMap::new()), ..Self::new(Path::new("")) }
    }

    /// A new part, for [`add_layer`](Self::add_layer) or [`add_model`](Self::add_model) once it is filled.
    pub fn start_part(&mut self) -> Result<PartWriter> {
        if self.memory.is_some() {
            return Ok(PartWriter::in_memory());
        }
        self.started += 1;
        PartWriter::in_folder(self.folder.join(LAYERS).join(format!("unsealed-{}", self.started)))
    }

    /// Seals a layer, and gives its name with the layer opened for reading.
    pub fn add_layer(&mut self, part: PartWriter) -> Result<(String, Layer)> {
        if let Some(memory) = &mut self.memory {
            let name = keep(memory, LAYERS, part.into_memory_part());
            let layer = Layer::open(memory[&format!("{LAYERS}/{name}")].clone())?;
            return Ok((name, layer));
        }
        let part = self.seal(part, |digest| format!("{LAYERS}/{digest:.LAYER_NAME$}"))?;
        Ok((layer_name(on_disk(&part)?), Layer::open(part)?))
    }

    /// Seals the model's files.
    pub fn add_model(&mut self, part: PartWriter) -> Result<()> {
        self.seal(part, |_| MODEL.to_owned()).map(drop)
    }

    /// Seals a part of a history, and gives its name.
    pub fn add_history(&mut self, part: PartWriter) -> Result<String> {
        self.add_named(HISTORY, part)
    }

    /// Takes over a part of another snapshot's history byte for byte, and gives its name.
    pub fn share_history(&mut self, part: &Part) -> Result<String> {
        self.share_named(HISTORY, part)
    }

    /// Seals a repository's coverage, and gives its name.
    pub fn add_coverage(&mut self, part: PartWriter) -> Result<String> {
        self.add_named(COVERAGE, part)
    }

    /// Takes over another snapshot's coverage byte for byte, and gives its name.
    pub fn share_coverage(&mut self, part: &Part) -> Result<String> {
        self.share_named(COVERAGE, part)
    }

    /// Takes over another snapshot's layer byte for byte, and gives its name.
    pub fn share_layer(&mut self, layer: &Layer) -> Result<String> {
        self.share_named(LAYERS, layer.part())
    }

    /// Takes over another snapshot's model byte for byte.
    pub fn share_model(&mut self, model: &Part) -> Result<()> {
        self.share(on_disk(model)?, MODEL.to_owned())
    }

    /// Fills in the manifest's version, counts and files, and writes it and SHA256SUMS. A layer that it does not name
    /// is removed.
    pub fn finish(self, mut manifest: Manifest) -> Result<Manifest> {
        complete(&mut manifest);
        for (part, entries) in self.parts {
            let is_named =
                |name: &str| manifest.repositories.iter().flat_map(Repository::layers).any(|layer| layer == name);
            if part.split_once('/').is_some_and(|(kind, name)| kind == LAYERS && !is_named(name)) {
                let folder = self.folder.join(&part);
                fs::remove_dir_all(&folder).map_err(Error::io("remove", &folder))?;
                continue;
            }
            let in_snapshot = |entry: FileEntry| FileEntry { path: format!("{part}/{}", entry.path), ..entry };
            manifest.files.extend(entries.into_iter().map(in_snapshot));
        }
        manifest.files.sort_by(|left, right| left.path.cmp(&right.path));

        let (path, sums_path) = (self.folder.join(MANIFEST), self.folder.join(SUMS));
        let mut bytes = serde_json::to_vec_pretty(&manifest).map_err(|cause| Error::malformed(&path, cause))?;
        bytes.push(b'\n');
        fs::write(&sums_path, manifest.sums(&bytes)).map_err(Error::io("write", &sums_path))?;
        fs::write(&path, bytes).map_err(Error::io("write", &path))?;
        Ok(manifest)
    }

    /// Ends a snapshot in memory, and opens it. Its manifest lists no files.
    pub fn finish_in_memory(self, mut manifest: Manifest) -> Result<Snapshot> {
        complete(&mut manifest);
        let bytes = serde_json::to_vec_pretty(&manifest).map_err(|cause| Error::malformed(MANIFEST.as_ref(), cause))?;
        let parts = self.memory.unwrap_or_default();
        Snapshot::of_parts(&self.folder, manifest, bytes, |_, name| Ok(parts.get(name).cloned()))
    }

    fn add_named(&mut self, kind: &str, part: PartWriter) -> Result<String> {
        if let Some(memory) = &mut self.memory {
            return Ok(keep(memory, kind, part.into_memory_part()));
        }
        let folder = self.folder.join(kind);
        fs::create_dir_all(&folder).map_err(Error::io("create", &folder))?;
        let part = self.seal(part, |digest| format!("{kind}/{digest:.LAYER_NAME$}"))?;
        Ok(layer_name(on_disk(&part)?))
    }

    fn share_named(&mut self, kind: &str, part: &Part) -> Result<String> {
        if let Some(memory) = &mut self.memory {
            return Ok(keep(memory, kind, part.clone()));
        }
        let (disk, name) = (on_disk(part)?, layer_name(on_disk(part)?));
        self.share(disk, format!("{kind}/{name}")).map(|()| name)
    }

    fn seal(&mut self, part: PartWriter, place: impl FnOnce(crate::Digest) -> String) -> Result<Part> {
        let unsealed = part.folder().ok_or_else(in_memory)?;
        let digest = PartWriter::seal(unsealed)?;
        let place = place(digest);
        let folder = self.folder.join(&place);
        if self.parts.contains_key(&place) {
            fs::remove_dir_all(unsealed).map_err(Error::io("remove", unsealed))?;
        } else {
            fs::rename(unsealed, &folder).map_err(Error::io("create", &folder))?;
        }
        let part = Part::open(&folder, digest)?;
        self.parts.insert(place, on_disk(&part)?.entries.clone());
        Ok(part)
    }

    fn share(&mut self, part: &OnDisk, place: String) -> Result<()> {
        if self.parts.contains_key(&place) {
            return Ok(());
        }
        for entry in &part.entries {
            let (source, target) = (part.folder.join(&entry.path), self.folder.join(&place).join(&entry.path));
            fs::create_dir_all(target.parent().unwrap_or(&self.folder)).map_err(Error::io("create", &target))?;
            // Links can't cross file systems, and some have none.
            if fs::hard_link(&source, &target).is_err() {
                fs::copy(&source, &target).map_err(Error::io("write", &target))?;
            }
        }
        self.parts.insert(place, part.entries.clone());
        Ok(())
    }
}

/// Fills in the version and the counts, and empties the list of files.
fn complete(manifest: &mut Manifest) {
    manifest.format_version = FORMAT_VERSION;
    manifest.counts = Counts::default();
    manifest.repositories.iter().for_each(|repository| manifest.counts.add(&repository.counts));
    manifest.files.clear();
}

/// A part in memory has no digest, so it is named by its turn.
fn keep(memory: &mut BTreeMap<String, Part>, kind: &str, mut part: Part) -> String {
    part.is_loose = false;
    let name = memory.len().to_string();
    memory.insert(format!("{kind}/{name}"), part);
    name
}

fn layer_name(part: &OnDisk) -> String {
    format!("{:.LAYER_NAME$}", part.digest)
}

fn on_disk(part: &Part) -> Result<&OnDisk> {
    part.disk().ok_or_else(in_memory)
}

fn in_memory() -> Error {
    Error::malformed("a new snapshot".as_ref(), "one of its parts is only in memory")
}
