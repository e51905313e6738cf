//! The server against the official MCP clients, the conformance suite and a load balancer.

use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::programs::{Conda, Node, Python};
use super::sample::Sample;
use super::servers::Server;

use crate::{process, workspace};

const TOKEN: &str = "a-token-for-this-test-alone";

/// The suite's other scenarios need its own made-up tools, resources and prompts, or sessions, logging or completions.
const CONFORMANCE: &[&str] =
    &["server-initialize", "ping", "tools-list", "resources-list", "prompts-list", "dns-rebinding-protection"];

pub fn typescript(sample: &Sample) -> Result<String> {
    let node = Node::install()?;
    over_both_transports(sample, || node.script("mcp"))
}

pub fn python(sample: &Sample) -> Result<String> {
    let python = Python::install()?;
    over_both_transports(sample, || python.script("sdk.py"))
}

pub fn conformance(sample: &Sample) -> Result<String> {
    let (scratch, node, conda) = (TempDir::new()?, Node::install()?, Conda::install()?);
    let server = Server::snapdex(&mut sample.serve(sample.snapshot()?), scratch.path())?;
    for scenario in CONFORMANCE {
        // The suite needs a newer Node than Debian has.
        let mut suite = Command::new(conda.programs().join("node"));
        suite.arg(node.package("@modelcontextprotocol/conformance").join("dist/index.js")).current_dir(&scratch);
        let run = suite.args(["server", "--url", &mcp_url(&server), "--scenario", scenario]).output()?;
        let report = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
        ensure!(run.status.success() && report.contains("SUCCESS"), "{scenario}:\n{report}");
    }
    Ok(CONFORMANCE.join(", "))
}

/// HTTPS with a certificate from OpenSSL, and an RS256 JWT from Node.
pub fn tls_and_jwt(sample: &Sample) -> Result<String> {
    let (scratch, node) = (TempDir::new()?, Node::install()?);
    let mut openssl = Command::new("openssl");
    openssl.args(["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key.pem", "-out", "cert.pem"]);
    process::output(
        openssl.args(["-subj", "/CN=interop", "-addext", "subjectAltName=IP:127.0.0.1"]).current_dir(&scratch),
    )?;
    let [issuer, audience] = ["https://login.example.com", "https://code.example.com/mcp"];
    let token = process::output(node.script("issuer").arg(scratch.path().join("keys.json")).args([issuer, audience]))?;
    let mut serve = sample.serve(sample.snapshot()?);
    serve.args(["--tls-cert", "cert.pem", "--tls-key", "key.pem", "--jwks", "keys.json"]).current_dir(&scratch);
    let server = Server::snapdex(serve.args(["--jwt-issuer", issuer, "--jwt-audience", audience]), scratch.path())?;
    let mut client = node.script("mcp");
    client
        .arg(mcp_url(&server).replacen("http", "https", 1))
        .env("NODE_EXTRA_CA_CERTS", scratch.path().join("cert.pem"));
    process::output(client.env("BEARER_TOKEN", token.trim()))
}

/// Two replicas take turns at one client's requests, so each page's cursor comes from the other.
pub fn replicas(sample: &Sample) -> Result<String> {
    let scratch = TempDir::new()?;
    let snapshot = scratch.path().join("snapshot");
    workspace::copy(sample.snapshot()?, &snapshot)?;
    let files = workspace::files(&snapshot)?;
    let replica = || Server::snapdex(sample.serve(&snapshot).env("SNAPDEX_HTTP_TOKEN", TOKEN), scratch.path());
    let ask = || {
        let replicas = [replica()?, replica()?];
        let nginx = Server::nginx(&replicas, scratch.path())?;
        process::output(Node::install()?.script("mcp").arg(mcp_url(&nginx)).env("BEARER_TOKEN", TOKEN))?;
        anyhow::Ok([replicas[0].log()?, replicas[1].log()?].map(|log| log.matches(r#""tool":"search""#).count()))
    };
    change_mode(&snapshot, "a-w")?;
    let searches = ask();
    change_mode(&snapshot, "u+w")?;
    let [first, second] = searches?;
    ensure!(first > 0 && second > 0, "nginx sent the replicas {first} and {second} searches");
    // Permissions don't bind root.
    ensure!(workspace::files(&snapshot)? == files, "a replica wrote to the snapshot's folder");
    process::output(Command::new("sha256sum").args(["-c", "SHA256SUMS"]).current_dir(&snapshot))?;
    Ok(format!("the replicas answered {first} and {second} searches"))
}

fn over_both_transports(sample: &Sample, client: impl Fn() -> Command) -> Result<String> {
    let (scratch, snapshot) = (TempDir::new()?, sample.snapshot()?);
    let stdio = process::output(client().arg(sample.program()).arg(snapshot))?;
    let server = Server::snapdex(&mut sample.serve(snapshot), scratch.path())?;
    let http = process::output(client().arg(mcp_url(&server)).env("no_proxy", "127.0.0.1"))?;
    Ok(format!("{} over stdio; {} over HTTP", stdio.trim(), http.trim()))
}

fn mcp_url(server: &Server) -> String {
    server.url() + "/mcp"
}

fn change_mode(folder: &Path, mode: &str) -> Result<()> {
    process::output(Command::new("chmod").args(["-R", mode]).arg(folder)).map(drop)
}
