//! Writes archives. Their entries have no owners and one time, so the same binary always gives the same bytes.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::release::Release;
use crate::workspace;

/// 2000-01-01. Some tools refuse a time before 1980.
const TIME: u64 = 946_684_800;

/// A file of an archive.
#[derive(Clone)]
pub struct Entry {
    pub path: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Text(String),
    Program(PathBuf),
}

impl Entry {
    pub fn text(path: impl Into<String>, text: String) -> Self {
        Self { path: path.into(), content: Content::Text(text) }
    }

    pub fn json(path: &str, value: &Value) -> Self {
        Self::text(path, format!("{value:#}\n"))
    }

    pub fn program(path: impl Into<String>, file: &Path) -> Self {
        Self { path: path.into(), content: Content::Program(file.to_owned()) }
    }

    /// A file of this repository.
    pub fn ours(path: &str) -> Result<Self> {
        Ok(Self::text(path, workspace::read(&workspace::root().join(path))?))
    }

    pub fn within(&self, folder: &str) -> Self {
        Self { path: format!("{folder}/{}", self.path), ..self.clone() }
    }

    pub fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        Ok(match &self.content {
            Content::Text(text) => text.as_bytes().into(),
            Content::Program(file) => fs::read(file)?.into(),
        })
    }

    fn mode(&self) -> u32 {
        if matches!(self.content, Content::Program(_)) { 0o755 } else { 0o644 }
    }
}

/// Writes the release's file `name`, with all the entries in `folder`.
pub fn tarball(release: &Release, name: &str, folder: &str, entries: &[Entry]) -> Result<()> {
    let file = File::create(release.out.join(name))?;
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::new(release.compression)));
    for entry in entries {
        let (mut header, bytes) = (tar::Header::new_ustar(), entry.bytes()?);
        header.set_size(bytes.len() as u64);
        header.set_mode(entry.mode());
        header.set_mtime(TIME);
        header.set_uid(0);
        header.set_gid(0);
        archive.append_data(&mut header, format!("{folder}/{}", entry.path), &*bytes)?;
    }
    archive.into_inner()?.finish()?;
    Ok(())
}

pub fn zip(release: &Release, name: &str, entries: &[Entry]) -> Result<()> {
    let mut archive = ZipWriter::new(File::create(release.out.join(name))?);
    let options = match release.compression {
        0 => SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        level => SimpleFileOptions::default().compression_level(Some(level.into())),
    };
    for entry in entries {
        archive.start_file(&entry.path, options.unix_permissions(entry.mode()))?;
        archive.write_all(&entry.bytes()?)?;
    }
    archive.finish()?;
    Ok(())
}
