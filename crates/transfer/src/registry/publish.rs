//! Adding a snapshot: its files, then its manifest, then its pointers.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use futures::{StreamExt, TryStreamExt, stream};
use object_store::ObjectStoreExt;
use snapdex_snapshot::Digest;

use super::layout::{Piece, Pointer, VERSION, distinct};
use super::locks::publish_lock;
use super::{PARALLEL, Reference, Registry, in_background, milliseconds_now};
use crate::error::Doing;
use crate::{COMPRESSION, Envelope, Error, Moved, Progress};

/// A snapshot to publish.
pub struct Publication<'a> {
    /// Its folder.
    pub folder: &'a Path,
    /// What [`Envelope::of_whole`] found there.
    pub envelope: &'a Envelope,
    /// The names to give it.
    pub references: &'a [Reference],
    /// Whether to send the objects that the registry has already, which repairs damaged ones.
    pub force: bool,
}

impl Registry {
    /// Sends what the registry lacks. No name leads to the snapshot until all of it is there.
    ///
    /// It never replaces a signed snapshot with an unsigned one, or a repository's with a subfolder's.
    ///
    /// `on_wait` is called if the registry is being pruned.
    pub fn publish(
        &self,
        publication: &Publication,
        progress: Progress,
        on_wait: impl FnOnce(),
    ) -> Result<Moved, Error> {
        let Envelope { manifest, bytes, signature } = publication.envelope;
        let mut pointer = Pointer {
            registry_version: VERSION,
            manifest_sha256: Digest::of(bytes),
            manifest_size: bytes.len() as u64,
            signature: signature.clone(),
            published: 0,
        };
        let manifest_file = pointer.manifest();
        let (files, lock) = (distinct(manifest.files.iter().chain([&manifest_file])), publish_lock());
        self.runtime.block_on(async {
            self.check_replaceable(publication).await?;
            self.put_json(&lock, &Vec::from_iter(files.iter().map(|file| file.sha256))).await?;
            let published = async {
                self.wait_for_pruners(on_wait).await?;
                let pieces = Vec::from_iter(files.iter().flat_map(|file| Piece::from(file, 0)));
                let bytes_reused = self.send_all(&pieces, publication, progress).await?;
                // Another publisher may have finished meanwhile.
                self.check_replaceable(publication).await?;
                pointer.published = milliseconds_now();
                for reference in publication.references {
                    self.put_json(&reference.key(), &pointer).await?;
                }
                Ok(Moved { bytes_transferred: self.transferred.get(), bytes_reused })
            };
            let published = published.await;
            // A lock that stays only keeps these files for a day, so a publisher needs no right to delete.
            let _ = self.delete([&lock]).await;
            published
        })
    }

    /// Gives the bytes that were there already.
    async fn send_all(
        &self,
        pieces: &[Piece<'_>],
        from: &Publication<'_>,
        progress: Progress<'_>,
    ) -> Result<u64, Error> {
        let (total, mut done, mut reused) = (pieces.iter().map(Piece::size).sum(), 0, 0);
        let send = async |piece: Piece| Ok::<_, Error>((piece.size(), self.send(piece, from).await?));
        let mut sent = stream::iter(pieces).map(|piece| send(*piece)).buffer_unordered(PARALLEL);
        while let Some((size, was_missing)) = sent.try_next().await? {
            done += size;
            reused += if was_missing { 0 } else { size };
            progress(done, total);
        }
        Ok(reused)
    }

    /// Says whether the piece had to be sent.
    async fn send(&self, piece: Piece<'_>, from: &Publication<'_>) -> Result<bool, Error> {
        if !from.force {
            match self.store.head(&piece.key()).await {
                Ok(_) => return Ok(false),
                Err(object_store::Error::NotFound { .. }) => {}
                Err(cause) => return Err(self.failed(cause)),
            }
        }
        let (path, start, size) = (from.folder.join(&piece.file.path), piece.start, piece.size());
        let file = File::open(&path).doing("read", &path)?;
        let object = in_background(move || compress(file, start, size)).await.doing("read", &path)?;
        self.put(&piece.key(), object).await.map(|()| true)
    }
}

fn compress(mut file: File, start: u64, size: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; size as usize];
    file.seek(SeekFrom::Start(start))?;
    file.read_exact(&mut bytes)?;
    zstd::bulk::compress(&bytes, COMPRESSION)
}
