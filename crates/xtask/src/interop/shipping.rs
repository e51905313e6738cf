//! Signatures, registries and bundles, against the programs and servers that users have.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::programs::{Conda, Python};
use super::sample::Sample;
use super::servers::{ACCESS_KEY, SECRET_KEY, Server};
use crate::client::{Client, Request};
use crate::{process, workspace};

const SIGNER: &str = "ci@example.com";
const SIGNATURE: &str = "snapshot/manifest.json.sig";

/// A folder with `key` from ssh-keygen, `signers`, and `snapshot`, which is the sample with a signature.
struct Site<'a> {
    sample: &'a Sample,
    folder: TempDir,
}

impl<'a> Site<'a> {
    fn new(sample: &'a Sample) -> Result<Self> {
        let site = Self { sample, folder: TempDir::new()? };
        workspace::copy(sample.snapshot()?, &site.path("snapshot"))?;
        process::output(site.command("ssh-keygen", "-q -t ed25519 -f key -N").arg(""))?;
        let public_key = workspace::read(&site.path("key.pub"))?;
        fs::write(site.path("signers"), format!("{SIGNER} namespaces=\"snapdex\" {public_key}"))?;
        process::output(&mut site.snapdex("sign snapshot --key key"))?;
        Ok(site)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// It gets none of the user's credentials, proxies or agents.
    fn command(&self, program: impl AsRef<Path>, arguments: &str) -> Command {
        let mut command = Command::new(program.as_ref());
        command.args(arguments.split_whitespace()).current_dir(self.folder.path()).env_clear();
        command.envs(env::var_os("PATH").map(|path| ("PATH", path))).env("HOME", self.path("home"));
        command
    }

    fn snapdex(&self, arguments: &str) -> Command {
        self.command(self.sample.program(), arguments)
    }

    /// Has `fetch` get the snapshot, and compares the two byte by byte.
    fn check_fetch(&self, fetch: &mut Command) -> Result<String> {
        let report = json_of(fetch.args(["--name", "shop", "--out", "fetched", "--allowed-signers", "signers"]))?;
        process::output(&mut self.command("diff", "-r snapshot fetched"))?;
        Ok(format!("{} bytes fetched", report["bytes_transferred"]))
    }
}

fn json_of(command: &mut Command) -> Result<Value> {
    Ok(serde_json::from_str(&process::output(command.arg("--json"))?)?)
}

pub fn ssh_keygen(sample: &Sample) -> Result<String> {
    let site = Site::new(sample)?;
    let mut verify = site.command("ssh-keygen", &format!("-Y verify -f signers -I {SIGNER} -n snapdex -s {SIGNATURE}"));
    process::output(verify.stdin(File::open(site.path("snapshot/manifest.json"))?))?;
    fs::remove_file(site.path(SIGNATURE))?;
    process::output(&mut site.command("ssh-keygen", "-Y sign -f key -n snapdex snapshot/manifest.json"))?;
    process::output(&mut site.snapdex("verify snapshot --allowed-signers signers"))?;
    Ok("each accepts the other's signature".to_owned())
}

pub fn static_host(sample: &Sample) -> Result<String> {
    let site = Site::new(sample)?;
    process::output(&mut site.snapdex("publish snapshot --to www/registry"))?;
    let server = Server::of_folder(&site.path("www"), site.folder.path())?;
    site.check_fetch(&mut site.snapdex(&format!("fetch --from {}/registry", server.url())))
}

pub fn seaweedfs(sample: &Sample) -> Result<String> {
    let (site, data) = (Site::new(sample)?, TempDir::new()?);
    let server = Server::seaweedfs(data.path())?;
    let snapdex = |arguments: &str| {
        let mut command = site.snapdex(arguments);
        command.env("SNAPDEX_REGISTRY", "s3://snapshots/team").env("AWS_ENDPOINT_URL", server.url());
        command.env("AWS_ACCESS_KEY_ID", ACCESS_KEY).env("AWS_SECRET_ACCESS_KEY", SECRET_KEY);
        command
    };
    let (first, again) = (json_of(&mut snapdex("publish snapshot"))?, json_of(&mut snapdex("publish snapshot"))?);
    let sent = |report: &Value| report["bytes_transferred"].as_u64().unwrap_or_default();
    ensure!(sent(&again) < sent(&first) / 100, "objects were sent twice: {first}, then {again}");

    // A tag that moves leaves objects for `prune`.
    fs::create_dir(site.path("other"))?;
    fs::write(site.path("other/main.py"), "def main(): pass\n")?;
    for arguments in ["index other --model none --out old", "publish old --tag t", "publish snapshot --tag t"] {
        process::output(&mut snapdex(arguments))?;
    }
    let pruned = json_of(&mut snapdex("prune"))?;
    ensure!(pruned["objects"] != 0 && json_of(&mut snapdex("prune"))?["objects"] == 0, "`prune` reported {pruned}");

    let denied = snapdex("fetch --tag t").env("AWS_SECRET_ACCESS_KEY", "another-secret-key").output()?;
    ensure!(String::from_utf8_lossy(&denied.stderr).contains("denied access"), "a wrong key gave {denied:?}");
    site.check_fetch(&mut snapdex("fetch"))
}

/// Only the bundle and the allowed signers cross the gap. The program that runs there is the bundle's own.
pub fn air_gap(sample: &Sample) -> Result<String> {
    let site = Site::new(sample)?;
    let id = json_of(&mut site.snapdex("bundle snapshot --with-binary --out shop.tar.zst"))?["id"].clone();
    fs::remove_dir_all(site.path("snapshot"))?;
    fs::create_dir(site.path("home"))?;
    let isolated = |line: &str| site.command("unshare", &format!("--map-root-user --net {line}"));
    let routes = process::output(&mut isolated("cat /proc/self/net/route"))?;
    ensure!(routes.lines().count() <= 1, "the namespace has routes:\n{routes}");
    process::output(&mut isolated("tar --zstd -xf shop.tar.zst snapdex README.txt"))?;
    process::output(&mut isolated("./snapdex import shop.tar.zst --allowed-signers signers"))?;
    let serve = format!("./snapdex serve --allowed-signers signers --snapshot {}", id.as_str().unwrap_or_default());
    let request = Request { tool: "search", arguments: json!({"query": "pay money", "mode": "semantic"}) };
    let answer = Client::connect(&mut isolated(&serve))?.check(&request, "snapshot")?;
    ensure!(answer["mode"] == "semantic" && answer["results"][0]["name"] == "charge_card", "the answer is {answer}");
    Ok("semantic search with no network and an empty home".to_owned())
}

/// Lints the templates in `ci/` and runs their shell steps. `platform` is an argument of `pipelines.py`.
pub fn pipelines(sample: &Sample, platform: &str) -> Result<String> {
    let (site, conda, python) = (Site::new(sample)?, Conda::install()?, Python::install()?);
    let mut script = python.script("pipelines.py");
    process::output(script.arg(platform).arg(sample.program()).arg(conda.programs()).arg(site.folder.path()))
}
