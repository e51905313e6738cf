//! Gets one package through its registry's own client, so that the user's mirrors and proxies apply.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::{process, workspace};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Package {
    registry: Registry,
    name: String,
    version: String,
    /// Of the file that the registry serves.
    sha256: String,
    /// That file's name, unless it is the registry's usual one.
    file: Option<String>,
    /// An archive inside that file, which holds the source.
    inner: Option<PathBuf>,
    /// The source's folder in the archive, unless it is the registry's usual one.
    from: Option<PathBuf>,
    /// Where it goes in the corpus.
    #[serde(default)]
    to: PathBuf,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Registry {
    Crates,
    Debian,
    /// The upstream archive of a source package. APT must be given `deb-src` sources.
    DebianSource,
    Npm,
    Pypi,
    PypiWheel,
}

impl Package {
    pub fn unpack_into(&self, tree: &Path) -> Result<()> {
        let mut unpacked = unpack(&self.archive()?)?;
        if let Some(inner) = &self.inner {
            unpacked = unpack(&unpacked.path().join(inner))?;
        }
        let usual = match self.registry {
            Registry::Npm => "package".into(),
            _ => format!("{}-{}", self.name, self.version).into(),
        };
        workspace::copy(&unpacked.path().join(self.from.as_ref().unwrap_or(&usual)), &tree.join(&self.to))
    }

    fn archive(&self) -> Result<PathBuf> {
        let Self { name, version, .. } = self;
        let usual = match self.registry {
            Registry::Crates => format!("{name}-{version}.crate"),
            Registry::Debian => format!("{name}_{version}_all.deb").replace(':', "%3a"),
            Registry::DebianSource => format!("{name}_{}.orig.tar.gz", version.split('-').next().unwrap_or(version)),
            Registry::Npm => format!("{name}-{version}.tgz"),
            Registry::Pypi => format!("{name}-{version}.tar.gz"),
            Registry::PypiWheel => format!("{name}-{version}-py3-none-any.whl"),
        };
        let file_name = self.file.clone().unwrap_or(usual);
        let folder = workspace::cache("snapdex-corpora/archives")?;
        let archive = folder.join(&file_name);
        if !archive.exists() {
            eprintln!("downloading {name} {version}");
            self.download(&folder, &file_name)?;
        }
        let bytes = fs::read(&archive).with_context(|| format!("cannot read {}", archive.display()))?;
        let found = hex::encode(Sha256::digest(bytes));
        ensure!(
            found == self.sha256,
            "{} is not the pinned file\n  expected {}, found {found}\n  Delete it, and run this again.",
            archive.display(),
            self.sha256
        );
        Ok(archive)
    }

    fn download(&self, folder: &Path, file_name: &str) -> Result<()> {
        let Self { name, version, .. } = self;
        let (client, arguments, separator): (_, &[&str], _) = match self.registry {
            Registry::Crates => ("cargo", &["info"], "@"),
            Registry::Debian => ("apt-get", &["download"], "="),
            Registry::DebianSource => ("apt-get", &["source", "--download-only"], "="),
            Registry::Npm => ("npm", &["pack"], "@"),
            Registry::Pypi => ("python3", &["-m", "pip", "download", "--no-deps", "--no-binary", name], "=="),
            Registry::PypiWheel => ("python3", &["-m", "pip", "download", "--no-deps", "--only-binary", name], "=="),
        };
        process::output(
            Command::new(client).args(arguments).arg(format!("{name}{separator}{version}")).current_dir(folder),
        )?;
        if let Registry::Crates = self.registry {
            fs::copy(in_cargo_cache(file_name)?, folder.join(file_name))?;
        }
        Ok(())
    }
}

fn in_cargo_cache(file_name: &str) -> Result<PathBuf> {
    let home = env::var_os("CARGO_HOME").map(PathBuf::from).or_else(|| Some(dirs::home_dir()?.join(".cargo")));
    let registries = fs::read_dir(home.context("cannot find cargo's folder: set CARGO_HOME")?.join("registry/cache"))?;
    let mut places = registries.flatten().map(|registry| registry.path().join(file_name));
    places.find(|path| path.exists()).with_context(|| format!("cargo did not download {file_name}"))
}

fn unpack(archive: &Path) -> Result<tempfile::TempDir> {
    let folder = tempfile::tempdir()?;
    let (program, arguments): (_, &[&str]) = match archive.extension().and_then(|end| end.to_str()) {
        Some("deb") => ("dpkg-deb", &["--extract"]),
        Some("zip" | "jar" | "whl") => ("python3", &["-m", "zipfile", "--extract"]),
        _ => ("tar", &["--no-same-owner", "-xf"]),
    };
    let mut command = Command::new(program);
    command.args(arguments).arg(archive).current_dir(&folder);
    if program != "tar" {
        command.arg(".");
    }
    process::output(&mut command)?;
    Ok(folder)
}
