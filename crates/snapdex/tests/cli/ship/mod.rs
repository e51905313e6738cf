//! Signing snapshots, and moving them through registries and bundles.

mod bases;
mod bundles;
mod crash;
mod dirty;
mod fuzz;
mod host;
mod lineage;
mod logins;
mod refusals;
mod registries;
mod remote;
mod replacing;
mod signing;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use ssh_key::private::Ed25519Keypair;
use ssh_key::{LineEnding, PrivateKey};

use crate::support::{CART, Project, Run, files_under, manifest};

/// A checkout that signs and publishes. Beside it are `key`, `other-key`, `signers` (with the first) and `registry`.
struct Builder {
    project: Project,
    registry: String,
    signers: String,
}

impl Builder {
    fn new() -> Self {
        let project = Project::committed(CART);
        for (name, seed) in [("other-key", 2), ("key", 1)] {
            let key = PrivateKey::from(Ed25519Keypair::from_seed(&[seed; 32]));
            fs::write(project.beside(name), key.to_openssh(LineEnding::LF).unwrap()).unwrap();
            fs::write(project.beside("signers"), format!("ci@example.com {}\n", key.public_key().to_string())).unwrap();
        }
        Self { registry: text(&project.beside("registry")), signers: text(&project.beside("signers")), project }
    }

    /// Commits a new function with this name.
    fn commit(&self, function: &str) {
        self.project.write(format!("{function}.py"), format!("def {function}(): pass\n"));
        self.project.git(&["add", "."]);
        self.project.git(&["commit", "-m", function]);
    }

    /// Indexes and signs, and gives the snapshot's folder.
    fn sign(&self) -> PathBuf {
        let folder = path_in(&self.project.json(&["index", "--model", "none"]));
        self.project.stdout(&["sign", "--key", "../key"]);
        folder
    }

    fn publish(&self) -> Value {
        self.sign();
        self.project.json(&["publish", "--to", &self.registry])
    }

    /// Another machine's clone, with a store of its own. It has no remote, so its name is that of its folder.
    fn clone_elsewhere(&self) -> Project {
        let clone = Project::new("");
        clone.git(&["clone", &text(&self.project.root()), "."]);
        clone.git(&["remote", "remove", "origin"]);
        clone
    }

    fn fetch(&self) -> [&str; 5] {
        ["fetch", "--from", &self.registry, "--allowed-signers", &self.signers]
    }

    /// The file of the pointer that leads to this snapshot's commit.
    fn pointer(&self, snapshot: &Path) -> PathBuf {
        let commit = &manifest(snapshot)["repositories"][0]["commit"];
        Path::new(&self.registry).join(format!("repositories/repo/commits/{}.json", commit.as_str().unwrap()))
    }

    /// The first object of the snapshot's last file whose path ends this way.
    fn object(&self, snapshot: &Path, ending: &str) -> PathBuf {
        let files = manifest(snapshot)["files"].as_array().unwrap().clone();
        let file = files.iter().rfind(|file| file["path"].as_str().unwrap().ends_with(ending)).unwrap();
        Path::new(&self.registry).join(format!("objects/{}.0.zst", file["sha256"].as_str().unwrap()))
    }
}

fn text(path: &Path) -> String {
    path.to_str().unwrap().to_owned()
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    zstd::bulk::compress(bytes, 1).unwrap()
}

fn path_in(report: &Value) -> PathBuf {
    report["path"].as_str().unwrap().into()
}

/// A folder that is no checkout, whose store has a snapshot that shares no file with a builder's.
fn unrelated() -> Project {
    Project::indexed(&CART.replace("Cart", "Basket"))
}

/// Runs a command that must fail with this code and cause, and leave the store's files as they were.
#[track_caller]
fn assert_refused(project: &Project, arguments: &[&str], code: i32, cause: &str) {
    let before = files_under(&project.beside("store"));
    assert_failed(&project.run(arguments), code, cause);
    assert_eq!(files_under(&project.beside("store")), before);
    project.stdout(&["verify"]);
}

#[track_caller]
fn assert_failed(run: &Run, code: i32, cause: &str) {
    assert!(run.code == code && run.stdout.is_empty() && run.stderr.contains(cause), "{cause}: {run:#?}");
}
