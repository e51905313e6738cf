//! Checks a snapshot and the server against other people's programs.

mod chromium;
mod clangd;
mod packages;
mod programs;
mod runners;
mod sample;
mod servers;
mod serving;
mod shipping;

use std::process::Command;

use anyhow::{Result, ensure};
use clap::builder::PossibleValuesParser;

use self::programs::{Node, Python};
use self::sample::Sample;
pub use self::servers::Server;
use crate::process;

/// Runs one check, and says in a few words what passed.
type Scenario = fn(&Sample) -> Result<String>;

const SCENARIOS: &[(&str, Scenario)] = &[
    ("scripts", lint_scripts),
    ("sha256sum", check_sums),
    ("pyarrow", |sample| process::output(Python::install()?.script("tables.py").arg(sample.snapshot()?))),
    ("lancedb", |sample| process::output(Python::install()?.script("vectors.py").arg(sample.snapshot()?))),
    ("packages", packages::check),
    ("clangd", |_| clangd::check()),
    ("pytest", runners::pytest),
    ("jest", runners::jest),
    ("vitest", runners::vitest),
    ("go", runners::go),
    ("cargo", runners::cargo),
    ("rspec", runners::rspec),
    ("minitest", runners::minitest),
    ("chromium", chromium::check),
    ("typescript-sdk", serving::typescript),
    ("python-sdk", serving::python),
    ("conformance", serving::conformance),
    ("tls-jwt", serving::tls_and_jwt),
    ("replicas", serving::replicas),
    ("ssh-keygen", shipping::ssh_keygen),
    ("static-host", shipping::static_host),
    ("seaweedfs", shipping::seaweedfs),
    ("air-gap", shipping::air_gap),
    ("github", |sample| shipping::pipelines(sample, "github")),
    ("gitlab", |sample| shipping::pipelines(sample, "gitlab")),
    ("containers", |sample| shipping::pipelines(sample, "containers")),
    ("kubernetes", |sample| shipping::pipelines(sample, "kubernetes")),
];

#[derive(clap::Args)]
pub struct Args {
    /// The scenarios to run [default: all]
    #[arg(value_parser = PossibleValuesParser::new(SCENARIOS.iter().map(|scenario| scenario.0)))]
    scenarios: Vec<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let sample = Sample::new()?;
    let is_chosen = |name: &str| args.scenarios.is_empty() || args.scenarios.iter().any(|chosen| chosen == name);
    let mut failed = Vec::new();
    for (name, scenario) in SCENARIOS.iter().filter(|scenario| is_chosen(scenario.0)) {
        match scenario(&sample) {
            Ok(summary) => println!("ok      {name}: {}", summary.trim()),
            Err(error) => {
                println!("FAILED  {name}: {error:#}");
                failed.push(*name);
            }
        }
    }
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

fn lint_scripts(_: &Sample) -> Result<String> {
    Python::install()?.lint()?;
    Node::install()?.lint()?;
    Ok("ruff, mypy, tsc and eslint".to_owned())
}

fn check_sums(sample: &Sample) -> Result<String> {
    let report = process::output(Command::new("sha256sum").args(["-c", "SHA256SUMS"]).current_dir(sample.snapshot()?))?;
    Ok(format!("{} files", report.lines().count()))
}
