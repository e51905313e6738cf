//! The Python wheel. It has no Python: an installer puts the binary itself among the environment's scripts.

use std::fmt::Write;

use anyhow::Result;
use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};

use super::packing::{Entry, zip};
use super::release::{LICENSE, Release, SUMMARY, VERSION};
use crate::workspace;

pub fn write(release: &Release, platform: &str, program: &Entry, notices: &[Entry]) -> Result<()> {
    // Python writes 1.0.0-rc.1 as 1.0.0rc1.
    let (numbers, stage) = VERSION.split_once('-').unwrap_or((VERSION, ""));
    let version = format!("{numbers}{}", stage.replace('.', ""));
    let (name, tag) = (format!("snapdex-{version}"), format!("py3-none-{platform}"));
    let about = format!("{name}.dist-info");

    let mut entries = vec![program.within(&format!("{name}.data/scripts"))];
    let mut metadata = format!(
        "Metadata-Version: 2.4\nName: snapdex\nVersion: {version}\nSummary: {SUMMARY}\nLicense-Expression: {LICENSE}\n"
    );
    for notice in notices {
        let is_sbom = notice.path.ends_with(".json");
        entries.push(notice.within(if is_sbom { "sboms" } else { "licenses" }).within(&about));
        if !is_sbom {
            writeln!(metadata, "License-File: {}", notice.path)?;
        }
    }
    if let Some(url) = &release.repository {
        writeln!(metadata, "Project-URL: Source, {url}")?;
    }
    write!(
        metadata,
        "Description-Content-Type: text/markdown\n\n{}",
        workspace::read(&workspace::root().join("README.md"))?
    )?;
    let wheel = format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\nTag: {tag}\n");
    entries.extend([Entry::text("METADATA", metadata), Entry::text("WHEEL", wheel)].map(|entry| entry.within(&about)));

    let mut record = String::new();
    for entry in &entries {
        let bytes = entry.bytes()?;
        writeln!(
            record,
            "{},sha256={},{}",
            entry.path,
            BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(&bytes)),
            bytes.len()
        )?;
    }
    entries.push(Entry::text(format!("{about}/RECORD"), format!("{record}{about}/RECORD,,\n")));
    zip(release, &format!("{name}-{tag}.whl"), &entries)
}
