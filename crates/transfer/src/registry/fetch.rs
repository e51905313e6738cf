//! Finding a snapshot, and getting the files of it that are not here yet.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use futures::{StreamExt, TryStreamExt, stream};
use object_store::path::Path as Key;
use snapdex_snapshot::{Digest, FileEntry, Manifest};

use super::layout::{PIECE, Piece, Pointer, VERSION, distinct};
use super::{PARALLEL, Reference, Registry, in_background};
use crate::assembly::Assembly;
use crate::durable::create_folder;
use crate::envelope::MAX_MANIFEST;
use crate::error::Doing;
use crate::signature::MAX_SIGNATURE;
use crate::{Admitted, Error, Moved, Progress, Signers, Staging};

const MAX_POINTER: u64 = 8 * MAX_SIGNATURE;

impl Registry {
    /// The first of `candidates` that is published, once its signature and its claim to that name are checked.
    pub fn find(&self, candidates: &[Reference], signers: Option<&Signers>) -> Result<Option<Admitted>, Error> {
        self.runtime.block_on(async {
            let Some((reference, pointer)) = self.first_pointer(candidates).await? else { return Ok(None) };
            let bytes = self.manifest_of(&pointer).await?;
            let admitted = Admitted::new(bytes, pointer.signature, signers, Path::new(&self.address))?;
            if !reference.describes(admitted.manifest()) {
                let found = contents(admitted.manifest());
                return Err(self.damaged(format!("the pointer for {reference} leads to a snapshot of {found}")));
            }
            Ok(Some(admitted))
        })
    }

    /// Fills `staging` with the snapshot, and checks every byte. Files that one of the `neighbours` has are linked.
    ///
    /// If the connection fails, what has arrived stays for the next run.
    pub fn download(
        &self,
        admitted: &Admitted,
        staging: &mut Staging,
        neighbours: &[PathBuf],
        progress: Progress,
    ) -> Result<Moved, Error> {
        let mut assembly = Assembly::new(admitted, staging.path(), neighbours)?;
        let (bytes_reused, downloads) = (assembly.size(), staging.downloads());
        create_folder(&downloads)?;
        let partial = |file: &FileEntry| downloads.join(file.sha256.to_string());
        // What an earlier run left may be wrong, so a file that fails its check gets a second turn from nothing.
        loop {
            let files = distinct(assembly.missing());
            let resumed = files.iter().map(|file| Ok((*file, resume(&partial(file), file.size)?)));
            let resumed = resumed.collect::<Result<Vec<_>, Error>>()?;
            let received = self.runtime.block_on(self.receive(&resumed, partial, progress));
            if matches!(received, Err(Error::Transfer { .. } | Error::Denied { .. })) {
                staging.keep();
            }
            received?;
            assembly.take_copies(|file| vec![partial(file)])?;
            fs::remove_dir_all(&downloads).doing("remove", &downloads)?;
            match assembly.missing().first() {
                None => break,
                Some(_) if resumed.iter().any(|&(_, start)| start > 0) => create_folder(&downloads)?,
                Some(file) => return Err(self.damaged(format!("{} does not match its checksum", file.path))),
            }
        }
        assembly.finish()?;
        Ok(Moved { bytes_transferred: self.transferred.get(), bytes_reused })
    }

    /// Appends to each file the pieces from the given offset on.
    async fn receive(
        &self,
        files: &[(&FileEntry, u64)],
        path_of: impl Fn(&FileEntry) -> PathBuf,
        progress: Progress<'_>,
    ) -> Result<(), Error> {
        let (total, mut done) =
            (files.iter().fold(0, |sum: u64, (file, start)| sum.saturating_add(file.size - start)), 0);
        let pieces = files.iter().flat_map(|&(file, start)| Piece::from(file, start));
        let get = |piece| async move { Ok::<_, Error>((piece, self.piece(piece).await?)) };
        let mut pieces = stream::iter(pieces).map(get).buffered(PARALLEL);
        while let Some((piece, bytes)) = pieces.try_next().await? {
            let path = path_of(piece.file);
            File::options()
                .append(true)
                .open(&path)
                .and_then(|mut file| file.write_all(&bytes))
                .doing("write", &path)?;
            done += piece.size();
            progress(done, total);
        }
        Ok(())
    }

    async fn piece(&self, piece: Piece<'_>) -> Result<Vec<u8>, Error> {
        let (key, size) = (piece.key(), piece.size() as usize);
        let damaged = |problem: &str| self.damaged(format!("{key}, a piece of {}, {problem}", piece.file.path));
        // Room for a frame that another compressor made.
        let limit = zstd::zstd_safe::compress_bound(size) as u64 + 1024;
        let object = self.get(&key, limit).await?.ok_or_else(|| damaged("is missing"))?;
        match in_background(move || zstd::bulk::decompress(&object, size)).await {
            Ok(bytes) if bytes.len() == size => Ok(bytes),
            Ok(_) => Err(damaged("has fewer bytes than the manifest declares")),
            Err(cause) => Err(damaged(&format!("is damaged, or has more bytes than the manifest declares ({cause})"))),
        }
    }

    pub(super) async fn pointer(&self, key: &Key) -> Result<Option<Pointer>, Error> {
        #[derive(serde::Deserialize)]
        struct Versioned {
            registry_version: u64,
        }
        let Some(bytes) = self.get(key, MAX_POINTER).await? else { return Ok(None) };
        match self.parse::<Versioned>(key, &bytes)?.registry_version {
            ..=VERSION => self.parse(key, &bytes).map(Some),
            version => Err(Error::NewerRegistry { registry: self.address.clone(), version }),
        }
    }

    pub(super) async fn parsed_manifest_of(&self, pointer: &Pointer) -> Result<Manifest, Error> {
        Ok(Manifest::parse(&self.manifest_of(pointer).await?, Path::new(&self.address))?)
    }

    async fn manifest_of(&self, pointer: &Pointer) -> Result<Vec<u8>, Error> {
        let (file, mut bytes) = (pointer.manifest(), Vec::new());
        if file.size > MAX_MANIFEST {
            return Err(self.damaged(format!("a pointer declares a manifest of {} bytes", file.size)));
        }
        for piece in Piece::from(&file, 0) {
            bytes.extend(self.piece(piece).await?);
        }
        if Digest::of(&bytes) != file.sha256 {
            return Err(self.damaged("the manifest does not match the checksum in its pointer".to_owned()));
        }
        Ok(bytes)
    }
}

/// Creates a download's file, or cuts it back to whole pieces. Gives its size.
fn resume(path: &Path, size: u64) -> Result<u64, Error> {
    let file = File::options().write(true).create(true).truncate(false).open(path).doing("create", path)?;
    let found = file.metadata().doing("read", path)?.len();
    let kept = if found >= size { size } else { found - found % PIECE };
    file.set_len(kept).doing("write", path)?;
    Ok(kept)
}

fn contents(manifest: &Manifest) -> String {
    match Reference::all_of(manifest).as_deref() {
        Some([reference, ..]) => reference.to_string(),
        _ => format!("{} repositories", manifest.repositories.len()),
    }
}
