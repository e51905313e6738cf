//! `cargo xtask dist`: the files of a release. Each package holds the binary, and downloads nothing when it is installed.

mod dependencies;
mod homebrew;
mod npm;
mod packing;
mod platform;
mod plugin;
mod release;
mod wheel;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};

use self::dependencies::Dependencies;
use self::packing::Entry;
pub use self::platform::Platform;
pub use self::release::{Release, VERSION};
use crate::binary::Snapdex;
use crate::workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the files
    #[arg(long, default_value = "target/release-files")]
    out: PathBuf,
    /// The address of the GitHub repository that will hold the release [default: the formula names local files]
    #[arg(long, value_name = "URL")]
    repository: Option<String>,
    /// Write one part of the files [default: both]
    #[arg(long)]
    only: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Part {
    /// This platform's archive, npm package and wheel
    Platform,
    /// The install script, the npm launcher, the plugin, and a formula for the archives that are in the folder
    Shared,
}

pub fn run(args: &Args) -> Result<()> {
    let repository = args.repository.as_ref().map(|url| url.trim_end_matches('/').to_owned());
    let release = Release { out: std::path::absolute(&args.out)?, repository, compression: 6 };
    if args.only != Some(Part::Shared) {
        write_platform(&release, Snapdex::locate("release")?.path())?;
    }
    if args.only != Some(Part::Platform) {
        write_shared(&release)?;
    }
    for file in workspace::files(&release.out)? {
        println!("{:>6.1} MB  {}", release.out.join(&file).metadata()?.len() as f64 / 1e6, file.display());
    }
    Ok(())
}

/// Writes the files that hold `binary`.
pub fn write_platform(release: &Release, binary: &Path) -> Result<()> {
    let (platform, dependencies) = (Platform::this_one()?, Dependencies::read()?);
    let sbom = serde_json::to_string_pretty(&dependencies.cyclonedx())?;
    fs::create_dir_all(&release.out)?;
    fs::write(release.out.join(format!("{}.cdx.json", platform.name())), &sbom)?;
    let notices = [
        Entry::ours("LICENSE")?,
        Entry::text("THIRD-PARTY-LICENSES.txt", dependencies.licences()?),
        Entry::text("sbom.cdx.json", sbom),
    ];
    let program = Entry::program(format!("snapdex{}", std::env::consts::EXE_SUFFIX), binary);
    write_archive(release, platform, &program, &notices)?;
    npm::write_platform(release, platform, &program, &notices)?;
    wheel::write(release, &platform.wheel_tag(binary)?, &program, &notices)
}

/// Writes the files that are the same on every platform.
pub fn write_shared(release: &Release) -> Result<()> {
    homebrew::write(release)?;
    fs::copy(workspace::root().join("crates/xtask/dist/install.sh"), release.out.join("install.sh"))?;
    npm::write_launcher(release)?;
    plugin::write(release)
}

fn write_archive(release: &Release, platform: &Platform, program: &Entry, notices: &[Entry]) -> Result<()> {
    let mut entries =
        [std::slice::from_ref(program), notices, &[Entry::ours("README.md")?, Entry::ours("CHANGELOG.md")?]].concat();
    for folder in ["docs", "schemas"] {
        for file in workspace::files(&workspace::root().join(folder))? {
            let file = file.to_str().context("a file's name is not UTF-8")?.replace('\\', "/");
            entries.push(Entry::ours(&format!("{folder}/{file}"))?);
        }
    }
    let archive = platform.archive();
    packing::tarball(release, &archive, &platform.name(), &entries)?;
    let digest = hex::encode(Sha256::digest(fs::read(release.out.join(&archive))?));
    Ok(fs::write(release.out.join(format!("{archive}.sha256")), format!("{digest}  {archive}\n"))?)
}
