//! The release archive, installed outside the checkout.

use std::fs;
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::programs::Node;
use super::sample::Sample;
use crate::{dist, process, workspace};

pub fn check(sample: &Sample) -> Result<String> {
    let scratch = TempDir::new()?;
    let [release, bin, source, snapshot] = ["release", "bin", "shop", "snapshot"].map(|name| scratch.path().join(name));
    let archive = dist::write(sample.program(), &release)?;
    let install = || process::output(Command::new("sh").arg(release.join("install.sh")).arg(&release).arg(&bin));

    let whole = fs::read(&archive)?;
    fs::write(&archive, &whole[..whole.len() - 1])?;
    let is_refused = install().is_err_and(|error| error.to_string().contains("does not match its checksum"));
    ensure!(is_refused && !bin.exists(), "a damaged archive was not refused");
    fs::write(&archive, whole)?;
    install()?;

    workspace::copy(&workspace::root().join("fixtures/interop"), &source)?;
    let mut index = Command::new(bin.join("snapdex"));
    index.env_clear().env("HOME", scratch.path()).current_dir(&source);
    process::output(index.args(["index", "--model", "none", "--out"]).arg(&snapshot))?;
    process::output(Command::new(bin.join("snapdex")).arg("verify").arg(&snapshot))?;
    process::output(Node::install()?.script("mcp").arg(bin.join("snapdex")).arg(sample.snapshot()?))?;

    let sbom: Value = serde_json::from_str(&workspace::read(&archive.with_extension("").with_extension("cdx.json"))?)?;
    let names = Vec::from_iter(sbom["components"].as_array().into_iter().flatten().map(|component| &component["name"]));
    let lists = |name: &str| names.iter().any(|listed| *listed == name);
    ensure!(lists("tantivy") && !lists("expect-test"), "the SBOM does not list what is linked");
    Ok(format!("installed, indexed and served; its SBOM lists {} crates", names.len()))
}
