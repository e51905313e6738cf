//! The crates that are linked into the binary, as a bill of materials and as licence texts.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write as _;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{process, workspace};

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
}

#[derive(Deserialize)]
struct Resolve {
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Edge>,
}

#[derive(Deserialize)]
struct Edge {
    pkg: String,
    dep_kinds: Vec<Value>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    version: String,
    license: Option<String>,
    repository: Option<String>,
    /// Absent for our own crates.
    source: Option<String>,
    manifest_path: PathBuf,
}

/// The binary first, and then each crate that it needs at run time, with the references of those that it uses.
pub(super) struct Dependencies(Vec<(Package, BTreeSet<String>)>);

impl Dependencies {
    pub fn read() -> Result<Self> {
        let mut cargo = process::cargo();
        cargo.args(["metadata", "--format-version", "1", "--filter-platform", "host-tuple"]);
        let Metadata { packages, resolve } = serde_json::from_str(&process::output(&mut cargo)?)?;
        let references: BTreeMap<_, _> =
            packages.iter().map(|package| (package.id.clone(), package.reference())).collect();
        let mut pending =
            vec![packages.iter().find(|package| package.name == "snapdex").context("no snapdex")?.id.clone()];
        let mut unseen: BTreeMap<_, _> = packages.into_iter().map(|package| (package.id.clone(), package)).collect();
        let mut found = Vec::new();
        while let Some(id) = pending.pop() {
            let Some(package) = unseen.remove(&id) else { continue };
            let edges = resolve.nodes.iter().filter(|node| node.id == id).flat_map(|node| &node.deps);
            let used: Vec<_> = edges.filter(|edge| edge.dep_kinds.iter().any(|kind| kind["kind"].is_null())).collect();
            pending.extend(used.iter().map(|edge| edge.pkg.clone()));
            found.push((package, used.iter().map(|edge| references[&edge.pkg].clone()).collect()));
        }
        found[1..].sort_by_key(|(package, _)| package.reference());
        Ok(Self(found))
    }

    pub fn cyclonedx(&self) -> Value {
        let libraries = self.0[1..].iter().map(|(package, _)| package.component("library"));
        let edges = self.0.iter().map(|(package, used)| json!({"ref": package.reference(), "dependsOn": used}));
        json!({
            "bomFormat": "CycloneDX",
            "specVersion": "1.5",
            "version": 1,
            "metadata": {"component": self.0[0].0.component("application")},
            "components": Vec::from_iter(libraries),
            "dependencies": Vec::from_iter(edges),
        })
    }

    /// Each crate with its licence's name, and then each distinct text with the crates that carry it.
    pub fn licences(&self) -> Result<String> {
        let (mut listing, mut texts) =
            (String::from("Snapdex includes these crates.\n\n"), BTreeMap::<_, BTreeSet<_>>::new());
        for (package, _) in self.0.iter().filter(|(package, _)| package.source.is_some()) {
            let Package { name, version, license, repository, .. } = package;
            let (license, repository) =
                (license.as_deref().unwrap_or("see its text"), repository.as_deref().unwrap_or_default());
            writeln!(listing, "{name} {version}: {license} {repository}")?;
            // Crates that bundle a C library keep its licence in a subfolder.
            let folder = package.manifest_path.parent().context("a manifest has no folder")?;
            for path in workspace::files(folder)? {
                let file = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
                let is_notice = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"]
                    .iter()
                    .any(|start| file.starts_with(start));
                if is_notice && !file.ends_with(".RS") {
                    let text = String::from_utf8_lossy(&fs::read(folder.join(path))?).trim().replace("\r\n", "\n");
                    texts.entry(text).or_default().insert(name.as_str());
                }
            }
        }
        for (text, names) in texts {
            write!(listing, "\n{:=<80}\n{}\n\n{text}\n", "", Vec::from_iter(names).join(", "))?;
        }
        Ok(listing)
    }
}

impl Package {
    fn reference(&self) -> String {
        format!("pkg:cargo/{}@{}", self.name, self.version.replace('+', "%2B"))
    }

    fn component(&self, kind: &str) -> Value {
        let reference = self.reference();
        let mut component = json!({"type": kind, "bom-ref": reference, "name": self.name, "version": self.version});
        if self.source.is_some() {
            component["purl"] = json!(reference);
        }
        if let Some(license) = &self.license {
            // Older crates write `/` for a choice.
            component["licenses"] =
                json!([{"expression": Vec::from_iter(license.split('/').map(str::trim)).join(" OR ")}]);
        }
        component
    }
}
