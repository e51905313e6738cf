//! Installs the Python, Node and conda packages that the scenarios need, in the user's cache.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use crate::{process, workspace};

pub const SYSTEM_PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const VENV_PYTHON: &str = if cfg!(windows) { "Scripts/python.exe" } else { "bin/python" };
const PYTHON_PRELUDE: &str = "crates/resolve/src/languages/python/prelude.pyi";
const NPM_LAUNCHER: &str = "crates/xtask/dist/launcher.js";
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// A virtual environment with the packages of `requirements.txt`.
pub struct Python(Installation);

/// The packages of `package-lock.json`, beside the compiled scripts.
pub struct Node(Installation);

/// The programs of `conda.txt`, from conda-forge.
pub struct Conda(Installation);

/// A folder in the cache, locked against other runs while this one uses it.
struct Installation {
    folder: PathBuf,
    _lock: File,
}

impl Python {
    pub fn install() -> Result<Self> {
        let requirements = sources("python").join("requirements.txt");
        let install = |folder: &Path| {
            check(Command::new(SYSTEM_PYTHON).args(["-m", "venv", "--clear"]).arg(folder))?;
            check(Command::new(folder.join(VENV_PYTHON)).args(["-m", "pip", "install", "-qr"]).arg(&requirements))
        };
        Installation::once("python", &requirements, install).map(Self)
    }

    /// The command that runs one of the scripts.
    pub fn script(&self, name: &str) -> Command {
        let mut command = self.interpreter();
        command.arg(name);
        command
    }

    /// The folder that holds its `python`.
    pub fn programs(&self) -> PathBuf {
        self.0.folder.join(VENV_PYTHON).with_file_name("")
    }

    pub fn lint(&self) -> Result<()> {
        let run = |arguments: &[&str]| {
            let mut command = self.interpreter();
            command.arg("-m").args(arguments).arg(".").arg(workspace::root().join(PYTHON_PRELUDE));
            check(command.env("MYPY_CACHE_DIR", self.0.folder.join("mypy")))
        };
        run(&["ruff", "check", "--no-cache", "--config", "pyproject.toml"])?;
        run(&["ruff", "format", "--no-cache", "--config", "pyproject.toml", "--check"])?;
        run(&["mypy"])
    }

    /// The scripts check with `assert`, which `PYTHONOPTIMIZE` would turn off.
    fn interpreter(&self) -> Command {
        let mut command = Command::new(self.0.folder.join(VENV_PYTHON));
        command.current_dir(sources("python")).env_remove("PYTHONOPTIMIZE").env("PYTHONDONTWRITEBYTECODE", "1");
        command
    }
}

impl Node {
    /// Node looks for packages beside a script, so the scripts are copied to them.
    pub fn install() -> Result<Self> {
        let install = |folder: &Path| {
            workspace::copy(&sources("node"), folder)?;
            check(Command::new(NPM).args(["ci", "--ignore-scripts", "--no-audit", "--no-fund"]).current_dir(folder))
        };
        let node = Self(Installation::once("node", &sources("node").join("package-lock.json"), install)?);
        workspace::copy(&sources("node"), &node.0.folder)?;
        fs::copy(workspace::root().join(NPM_LAUNCHER), node.0.folder.join("launcher.js"))?;
        check(&mut node.program("node_modules/typescript/bin/tsc"))?;
        Ok(node)
    }

    /// The command that runs one of the scripts, named without its extension.
    pub fn script(&self, name: &str) -> Command {
        self.program(&format!("build/{name}.js"))
    }

    /// The folder of one of the packages.
    pub fn package(&self, name: &str) -> PathBuf {
        self.0.folder.join("node_modules").join(name)
    }

    pub fn lint(&self) -> Result<()> {
        check(self.program("node_modules/eslint/bin/eslint.js").args(["--max-warnings", "0", "*.ts", "launcher.js"]))
    }

    fn program(&self, path: &str) -> Command {
        let mut command = Command::new("node");
        command.arg(path).current_dir(&self.0.folder);
        command
    }
}

impl Conda {
    pub fn install() -> Result<Self> {
        let pins = sources("conda.txt");
        let install = |folder: &Path| {
            let mut micromamba = Command::new("micromamba");
            micromamba.args(["create", "--yes", "--quiet", "--override-channels", "--channel", "conda-forge"]);
            check(micromamba.arg("--prefix").arg(folder.join("prefix")).arg("--file").arg(&pins))
        };
        Installation::once("conda", &pins, install).map(Self)
    }

    /// The folder that holds them.
    pub fn programs(&self) -> PathBuf {
        self.0.folder.join("prefix/bin")
    }
}

impl Installation {
    /// The folder for the package list in the file `pins`, which `install` fills unless an earlier run has.
    fn once(name: &str, pins: &Path, install: impl FnOnce(&Path) -> Result<()>) -> Result<Self> {
        let digest = hex::encode(Sha256::digest(workspace::read(pins)?));
        let folder = workspace::cache(&format!("snapdex-interop/{name}-{digest:.12}"))?;
        let (lock, done) = (File::create(folder.with_extension("lock"))?, folder.join("installed"));
        lock.lock()?;
        if !done.exists() {
            eprintln!("installing the packages of {} in {}", pins.display(), folder.display());
            install(&folder)?;
            fs::write(done, "")?;
        }
        Ok(Self { folder, _lock: lock })
    }
}

fn sources(name: &str) -> PathBuf {
    workspace::root().join("crates/xtask/interop").join(name)
}

/// Runs a program whose output, such as a linter's findings, is for the user.
fn check(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| process::cannot_start(command))?;
    ensure!(status.success(), "{command:?} failed ({status})");
    Ok(())
}
