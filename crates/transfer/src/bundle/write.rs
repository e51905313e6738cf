//! Writing a bundle. The same snapshot always gives the same bytes.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use snapdex_snapshot::{MANIFEST, Manifest, SIGNATURE, SUMS};
use tar::{Builder, EntryType, Header};

use super::{INSTRUCTIONS, PROGRAMS, SNAPSHOT};
use crate::durable::replace_file;
use crate::error::Doing;
use crate::{COMPRESSION, Envelope, Error, Progress};

/// What goes into a bundle.
pub struct Bundle<'a> {
    /// The snapshot's folder.
    pub folder: &'a Path,
    /// What [`Envelope::of_whole`] found there.
    pub envelope: &'a Envelope,
    /// A snapshot that the other side has, whose files are left out.
    pub since: Option<&'a Manifest>,
    /// The executable to add, with instructions.
    pub program: Option<&'a Path>,
}

impl Bundle<'_> {
    /// Writes the bundle to `path`, which holds either all of it or what it held before. Gives its size.
    ///
    /// Only an empty file or another bundle is replaced. A link stays, and the file that it leads to is written.
    pub fn write(&self, path: &Path, progress: Progress) -> Result<u64, Error> {
        let path = &replaceable(path)?;
        let Envelope { manifest, bytes, signature } = self.envelope;
        let known: HashSet<_> = self.since.iter().flat_map(|since| &since.files).map(|file| file.sha256).collect();
        let files = Vec::from_iter(manifest.files.iter().filter(|file| !known.contains(&file.sha256)));
        let (total, mut done) = (files.iter().map(|file| file.size).sum(), 0);
        let sums = manifest.sums(bytes);
        let head = [(MANIFEST, Some(&bytes[..])), (SIGNATURE, signature.as_deref().map(str::as_bytes))];
        let head = head.into_iter().chain([(SUMS, Some(sums.as_bytes()))]);
        replace_file(path, |file| {
            let mut encoder = zstd::Encoder::new(file, COMPRESSION).doing("write", path)?;
            encoder.include_checksum(true).doing("write", path)?;
            let mut archive = Archive { builder: Builder::new(encoder), path };
            for (name, bytes) in head.filter_map(|(name, bytes)| Some((name, bytes?))) {
                archive.add(&format!("{SNAPSHOT}{name}"), 0o644, bytes.len() as u64, bytes)?;
            }
            for file in files {
                archive.add_file(&format!("{SNAPSHOT}{}", file.path), 0o644, &self.folder.join(&file.path))?;
                done += file.size;
                progress(done, total);
            }
            if let Some(program) = self.program {
                let instructions = include_bytes!("README.txt");
                archive.add(INSTRUCTIONS, 0o644, instructions.len() as u64, &instructions[..])?;
                archive.add_file(PROGRAMS[usize::from(cfg!(windows))], 0o755, program)?;
            }
            archive.builder.into_inner().and_then(zstd::Encoder::finish).map(drop).doing("write", path)
        })?;
        Ok(path.metadata().doing("read", path)?.len())
    }
}

fn replaceable(path: &Path) -> Result<PathBuf, Error> {
    let starts_with_manifest = || {
        let mut archive = tar::Archive::new(zstd::Decoder::new(File::open(path).ok()?).ok()?);
        let first = archive.entries().ok()?.raw(true).next()?.ok()?;
        Some(*first.path_bytes() == *format!("{SNAPSHOT}{MANIFEST}").as_bytes())
    };
    match path.metadata() {
        Err(_) if !path.is_symlink() => Ok(path.to_owned()),
        Ok(file) if file.is_file() && (file.len() == 0 || starts_with_manifest() == Some(true)) => {
            path.canonicalize().doing("find", path)
        }
        _ => Err(Error::NotABundle(path.to_owned())),
    }
}

struct Archive<'a, W: Write> {
    builder: Builder<W>,
    path: &'a Path,
}

impl<W: Write> Archive<'_, W> {
    fn add_file(&mut self, name: &str, mode: u32, source: &Path) -> Result<(), Error> {
        let opened: io::Result<_> = File::open(source).and_then(|file| Ok((file.metadata()?.len(), file)));
        let (size, file) = opened.doing("read", source)?;
        self.add(name, mode, size, file)
    }

    /// An entry has no owner and no time.
    fn add(&mut self, name: &str, mode: u32, size: u64, content: impl Read) -> Result<(), Error> {
        let mut header = Header::new_ustar();
        header.set_entry_type(EntryType::Regular);
        header.set_mode(mode);
        header.set_size(size);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(0);
        self.builder.append_data(&mut header, name, content.take(size)).doing("write", self.path)
    }
}
