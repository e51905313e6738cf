//! Runs the commands that `review` gives with real test runners, and reads the coverage that those write.
//!
//! In each project two tests run `total`, and a third does not. Each leaves a file of its name in `ran/`.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use super::programs::{Node, Python};
use super::sample::Sample;
use crate::{process, workspace};

/// A command that measures all the tests, and the argument of `--coverage` for what it writes.
type Measurement = (&'static str, &'static str);

pub fn pytest(sample: &Sample) -> Result<String> {
    let python = Python::install()?;
    let measurements = [
        ("python -m pytest --cov=. --cov-context=test", ".coverage"),
        ("python -m pytest --cov=. --cov-context=test --cov-branch", ".coverage"),
        ("python -m coverage json --show-contexts -o ../coverage.json", "../coverage.json"),
        ("python -m coverage xml -o ../coverage.xml", "../coverage.xml"),
        ("python -m coverage lcov -o ../lcov.info", "../lcov.info"),
    ];
    Project::new(sample, "pytest", Some(python.programs()))?.check(&measurements)
}

pub fn jest(sample: &Sample) -> Result<String> {
    let measurements = [
        ("npx jest --coverage --coverageReporters json lcovonly cobertura", "coverage/coverage-final.json"),
        ("true", "coverage/lcov.info"),
        ("true", "coverage/cobertura-coverage.xml"),
        ("npx jest --coverage --coverageProvider v8", "coverage/lcov.info"),
    ];
    with_node(sample, "jest", &measurements)
}

pub fn vitest(sample: &Sample) -> Result<String> {
    with_node(sample, "vitest", &[("npx vitest run --coverage", "coverage/coverage-final.json")])
}

pub fn go(sample: &Sample) -> Result<String> {
    let measure = "go test -tags slow -coverprofile ../go.out ./shop";
    Project::new(sample, "go", None)?.check(&[(measure, "../go.out"), ("true", "../go.out=shop")])
}

pub fn cargo(sample: &Sample) -> Result<String> {
    Project::new(sample, "cargo", None)?.check(&[])
}

pub fn rspec(sample: &Sample) -> Result<String> {
    Project::new(sample, "rspec", None)?.check(&[])
}

pub fn minitest(sample: &Sample) -> Result<String> {
    Project::new(sample, "minitest", None)?.check(&[])
}

fn with_node(sample: &Sample, name: &str, measurements: &[Measurement]) -> Result<String> {
    let (node, project) = (Node::install()?, Project::new(sample, name, None)?);
    // Node and `npx` look for packages in the folders above a project too.
    process::output(
        Command::new("ln").arg("-s").arg(node.package("")).arg(project.scratch.path().join("node_modules")),
    )?;
    project.check(measurements)
}

struct Project<'a> {
    sample: &'a Sample,
    scratch: TempDir,
    root: PathBuf,
    /// Comes first on the PATH.
    programs: Option<PathBuf>,
}

impl<'a> Project<'a> {
    /// Commits the files of a fixture, and then changes `total`.
    fn new(sample: &'a Sample, name: &str, programs: Option<PathBuf>) -> Result<Self> {
        let fixture = fs::read_to_string(workspace::root().join(format!("crates/xtask/interop/runners/{name}.txt")))?;
        let scratch = TempDir::new()?;
        let root = scratch.path().join("store");
        let write = |fixture: &str| -> Result<()> {
            for (path, text) in fixture.split("//- /").filter_map(|file| file.split_once('\n')) {
                fs::create_dir_all(root.join(path).with_file_name(""))?;
                fs::write(root.join(path), text)?;
            }
            Ok(())
        };
        write(&fixture)?;
        for arguments in [&["init"][..], &["add", "."], &["commit", "-m", "Start"]] {
            process::output(process::git(&root).args(arguments))?;
        }
        write(&fixture.replace("1 + 2", "2 + 1"))?;
        Ok(Self { sample, scratch, root, programs })
    }

    fn check(&self, measurements: &[Measurement]) -> Result<String> {
        self.snapdex(&["index", "--model", "none"])?;
        let review = self.snapdex(&["review"])?;
        let commands = review["test_commands"].as_array().context("the review has no commands")?;
        fs::create_dir(self.root.join("ran"))?;
        commands.iter().try_for_each(|command| self.shell(command.as_str().unwrap_or_default()))?;
        let ran = ["first", "second", "decoy"].map(|test| self.root.join("ran").join(test).exists());
        ensure!(ran == [true, true, false], "{commands:?} ran the first test, the second and the decoy: {ran:?}");
        for (command, report) in measurements {
            self.shell(command)?;
            let index = self.snapdex(&["index", "--coverage", report])?;
            let coverage = &index["repositories"][0]["coverage"];
            ensure!(coverage["stale"] == 0 && coverage["unmatched_tests"] == 0, "{report}: {}", index["warnings"]);
            let (total, idle) =
                (self.snapdex(&["graph", "tests", "total"])?, self.snapdex(&["graph", "tests", "idle"])?);
            ensure!(total["standing"] == "tested" && idle["standing"] == "untested", "{report}: {total} {idle}");
            let tests = total["results"].as_array().context("no results")?;
            let is_measured = tests.len() == 2 && tests.iter().all(|test| test["measured"] == "current");
            ensure!(is_measured || coverage["test_files"] == 0, "{report}: {total}");
        }
        Ok(format!("its commands ran two tests of three; reports read: {}", measurements.len()))
    }

    fn snapdex(&self, arguments: &[&str]) -> Result<Value> {
        let mut command = self.sample.snapdex(&self.scratch.path().join("home"));
        Ok(serde_json::from_str(&process::output(command.args(arguments).arg("--json").current_dir(&self.root))?)?)
    }

    fn shell(&self, line: &str) -> Result<()> {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(self.programs.iter().cloned().chain(std::env::split_paths(&path)))?;
        let mut shell = Command::new("bash");
        shell.args(["-c", &format!("({line}) >&2")]).current_dir(&self.root).env("PATH", path);
        shell.env("CARGO_TARGET_DIR", self.scratch.path().join("target")).env_remove("CARGO_BUILD_BUILD_DIR");
        process::output(shell.env("npm_config_offline", "true")).map(drop)
    }
}
