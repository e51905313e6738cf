//! The packages of a release, installed outside the checkout by their own installers, with no network.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::programs::Python;
use super::sample::Sample;
use crate::client::{Client, Request};
use crate::dist::{self, Platform, Release, VERSION};
use crate::{process, workspace};

/// A release's files, and a new machine for each of them.
struct Trial {
    scratch: TempDir,
    release: PathBuf,
    platform: &'static Platform,
}

/// A user's home folder, with a project in it.
struct Machine(TempDir);

pub fn check(sample: &Sample) -> Result<String> {
    let scratch = TempDir::new()?;
    // A build for tests is large, and compressing it would take most of the time.
    let release = Release { out: scratch.path().join("release"), repository: None, compression: 0 };
    dist::write_platform(&release, sample.program())?;
    dist::write_shared(&release)?;
    let trial = Trial { scratch, release: release.out, platform: Platform::this_one()? };
    trial.archive().context("the archive")?;
    trial.npm().context("the npm package")?;
    trial.wheel().context("the wheel")?;
    trial.formula()?;
    let crates = trial.sbom()?;
    Ok(format!("indexed and served from the archive, the plugin, npm and the wheel; the SBOM lists {crates} crates"))
}

impl Trial {
    fn archive(&self) -> Result<()> {
        let (machine, checksum) = (Machine::new()?, self.release.join(self.platform.archive() + ".sha256"));
        let install = || process::output(machine.command("sh").arg(self.release.join("install.sh")));
        let right = fs::read(&checksum)?;
        fs::write(&checksum, "0".repeat(64))?;
        let is_refused = install().is_err_and(|error| error.to_string().contains("does not match its checksum"));
        ensure!(is_refused && !machine.at(".local").exists(), "an archive with another checksum was not refused");
        fs::write(&checksum, right)?;
        install()?;
        machine.index_and_serve(|| machine.command("snapdex"))?;

        let plugin = self.release.join("snapdex-claude-plugin.tar.gz");
        process::output(Command::new("tar").arg("-xzf").arg(plugin).current_dir(&machine.0))?;
        ensure!(machine.at("snapdex-claude-plugin/skills/snapdex/SKILL.md").exists(), "the plugin has no skill");
        machine.serve_as(&machine.at("snapdex-claude-plugin/.mcp.json"))
    }

    fn npm(&self) -> Result<()> {
        let (machine, binary) = (Machine::new()?, self.platform.npm_name());
        let package = |name: &str| format!("file:{}", self.release.join(format!("{name}-{VERSION}.tgz")).display());
        let npx = |packages: &[&str]| {
            let mut npx = machine.command("npx");
            npx.args(["--offline", "--yes"]).args(packages.iter().map(|name| format!("--package={}", package(name))));
            npx.arg("snapdex");
            npx
        };
        let alone = process::output(npx(&["snapdex"]).arg("--version"));
        ensure!(
            alone.is_err_and(|error| error.to_string().contains("--omit=optional")),
            "a missing binary is not explained"
        );

        // The manual's command for a release's files.
        let mut npm = machine.command("npm");
        npm.args(["install", "--global", "--offline", "--no-audit", "--prefix"]).arg(machine.at(".local"));
        process::output(npm.args([package(&binary), package("snapdex")]))?;
        machine.index_and_serve(|| machine.command("snapdex"))?;
        fs::remove_file(machine.at(".local/bin/snapdex"))?;

        // As a registry would, this supplies the binary only if the launcher asks for it.
        let manifest =
            json!({"dependencies": {"snapdex": package("snapdex")}, "overrides": {&binary: package(&binary)}});
        let installed = machine.at(".npm/_npx/0123456789abcdef");
        fs::create_dir_all(&installed)?;
        fs::write(installed.join("package.json"), manifest.to_string())?;
        process::output(machine.command("npm").args(["install", "--offline", "--no-audit"]).current_dir(&installed))?;
        let launcher = || machine.command(installed.join("node_modules/.bin/snapdex"));
        ensure!(launcher().arg("--no-such-flag").output()?.status.code() == Some(2), "the exit code is lost");
        machine.set_up_and_empty(launcher(), ".npm")
    }

    fn wheel(&self) -> Result<()> {
        let (machine, programs) = (Machine::new()?, Python::install()?.programs());
        let is_wheel = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "whl");
        let wheel = self.release.join(workspace::files(&self.release)?.into_iter().find(is_wheel).context("no wheel")?);
        let mut pip = machine.command(programs.join("python"));
        pip.args(["-m", "pip", "install", "--no-index", "--disable-pip-version-check", "--prefix"]);
        process::output(pip.arg(machine.at(".local")).arg(&wheel))?;
        machine.index_and_serve(|| machine.command("snapdex"))?;
        fs::remove_file(machine.at(".local/bin/snapdex"))?;

        let mut uvx = machine.command(programs.join("uvx"));
        uvx.args(["--offline", "--no-index", "--python"]).arg(programs.join("python"));
        uvx.arg("--from").arg(&wheel).arg("snapdex");
        machine.set_up_and_empty(uvx, ".cache")
    }

    /// Homebrew itself is not at hand.
    fn formula(&self) -> Result<()> {
        let formula = self.release.join("snapdex.rb");
        process::output(Command::new("ruby").arg("-wc").arg(&formula).current_dir(&self.scratch))?;
        let checksum = workspace::read(&self.release.join(self.platform.archive() + ".sha256"))?;
        ensure!(workspace::read(&formula)?.contains(&checksum[..64]), "the formula lacks the archive's checksum");
        Ok(())
    }

    fn sbom(&self) -> Result<usize> {
        let sbom: Value =
            serde_json::from_str(&workspace::read(&self.release.join(self.platform.name() + ".cdx.json"))?)?;
        let names =
            Vec::from_iter(sbom["components"].as_array().into_iter().flatten().map(|component| &component["name"]));
        let lists = |name: &str| names.iter().any(|listed| *listed == name);
        ensure!(lists("tantivy") && !lists("expect-test"), "the SBOM does not list what is linked");
        Ok(names.len())
    }
}

impl Machine {
    fn new() -> Result<Self> {
        let machine = Self(TempDir::new()?);
        workspace::copy(&workspace::root().join("fixtures/interop"), &machine.at("shop"))?;
        Ok(machine)
    }

    fn at(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// A command in the project, with none of the developer's settings.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let path = format!("{}:{}", self.at(".local/bin").display(), env::var("PATH").unwrap_or_default());
        let mut command = Command::new(program);
        command.current_dir(self.at("shop")).env_clear().env("HOME", self.0.path()).env("PATH", path);
        command.env("SNAPDEX_MODEL", "none").env("npm_config_update_notifier", "false");
        command
    }

    fn index_and_serve(&self, snapdex: impl Fn() -> Command) -> Result<()> {
        process::output(snapdex().arg("index"))?;
        process::output(snapdex().arg("verify"))?;
        ask(snapdex().arg("serve"))
    }

    /// What `setup` wrote has to work once the cache that it ran from is gone.
    fn set_up_and_empty(&self, mut snapdex: Command, cache: &str) -> Result<()> {
        process::output(snapdex.args(["setup", "claude-code"]))?;
        fs::remove_dir_all(self.at(cache))?;
        let settings = self.at("shop/.mcp.json");
        ensure!(workspace::read(&settings)?.contains("/snapdex/bin/snapdex"), "`setup` did not name a copy that lasts");
        process::output(self.command(self.at(".local/share/snapdex/bin/snapdex")).arg("index"))?;
        self.serve_as(&settings)
    }

    /// Starts the server that a host's settings name.
    fn serve_as(&self, settings: &Path) -> Result<()> {
        let settings: Value = serde_json::from_str(&workspace::read(settings)?)?;
        let entry = &settings["mcpServers"]["snapdex"];
        let arguments = entry["args"].as_array().into_iter().flatten().filter_map(Value::as_str);
        ask(self.command(entry["command"].as_str().context("the settings have no command")?).args(arguments))
    }
}

fn ask(server: &mut Command) -> Result<()> {
    let request = Request { tool: "graph", arguments: json!({"relation": "callers", "symbol": "Cart.total"}) };
    let answer = Client::connect(server)?.check(&request, "fresh")?;
    ensure!(answer.to_string().contains("charge_card"), "the answer lacks a caller: {answer}");
    Ok(())
}
