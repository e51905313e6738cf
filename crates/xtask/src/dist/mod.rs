//! `cargo xtask dist`: the release archive for this platform.

mod dependencies;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::binary::Snapdex;
use crate::{process, workspace};
use dependencies::Dependencies;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the archive, its checksum, the SBOM and the install script
    #[arg(long, default_value = "target/release-files")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let archive = write(Snapdex::locate_with("dist", &optimise_everything()?)?.path(), &args.out)?;
    println!("{}", archive.display());
    Ok(())
}

/// The `release` profile leaves the slowest dependencies unoptimised, and `dist` would inherit that.
fn optimise_everything() -> Result<Vec<String>> {
    let manifest: toml::Table = workspace::read(&workspace::root().join("Cargo.toml"))?.parse()?;
    let packages =
        manifest["profile"]["release"]["package"].as_table().context("the release profile lists no packages")?;
    Ok(packages.keys().map(|name| format!("--config=profile.dist.package.{name}.opt-level=\"s\"")).collect())
}

/// Packs `binary` into `out`, and gives the archive's path. Its name has no version, so that a link to the latest
/// release stays the same.
pub fn write(binary: &Path, out: &Path) -> Result<PathBuf> {
    let name = format!("snapdex-{}-{}", env::consts::OS, env::consts::ARCH);
    let (scratch, dependencies, root) = (TempDir::new()?, Dependencies::read()?, workspace::root());
    let folder = scratch.path().join(&name);
    workspace::copy(&root.join("docs"), &folder.join("docs"))?;
    workspace::copy(&root.join("schemas"), &folder.join("schemas"))?;
    for file in ["README.md", "LICENSE"] {
        fs::copy(root.join(file), folder.join(file))?;
    }
    fs::copy(binary, folder.join(format!("snapdex{}", env::consts::EXE_SUFFIX)))?;
    fs::write(folder.join("THIRD-PARTY-LICENSES.txt"), dependencies.licences()?)?;
    let sbom = serde_json::to_string_pretty(&dependencies.cyclonedx())?;
    fs::write(folder.join("sbom.cdx.json"), &sbom)?;

    let archive = format!("{name}.tar.gz");
    process::output(Command::new("tar").args(["-czf", &archive, &name]).current_dir(scratch.path()))?;
    let bytes = fs::read(scratch.path().join(&archive))?;
    fs::create_dir_all(out)?;
    fs::write(out.join(format!("{archive}.sha256")), format!("{}  {archive}\n", hex::encode(Sha256::digest(&bytes))))?;
    fs::write(out.join(format!("{name}.cdx.json")), sbom)?;
    fs::copy(root.join("crates/xtask/dist/install.sh"), out.join("install.sh"))?;
    fs::write(out.join(&archive), bytes)?;
    Ok(out.join(archive))
}
