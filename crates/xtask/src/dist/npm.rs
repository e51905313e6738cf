//! The npm packages: a launcher, whose optional dependencies hold each platform's binary. None has an install script.

use anyhow::Result;
use serde_json::{Map, Value, json};

use super::packing::{Entry, tarball};
use super::platform::{PLATFORMS, Platform};
use super::release::{LICENSE, Release, SUMMARY, VERSION};
use crate::workspace;

pub fn write_platform(release: &Release, platform: &Platform, program: &Entry, notices: &[Entry]) -> Result<()> {
    let mut fields = json!({"os": [platform.node_os], "cpu": [platform.node_arch], "preferUnplugged": true});
    if platform.os == "linux" {
        fields["libc"] = json!(["glibc"]);
    }
    pack(release, &platform.npm_name(), fields, [notices, &[program.within("bin")]].concat())
}

pub fn write_launcher(release: &Release) -> Result<()> {
    let binaries = Map::from_iter(PLATFORMS.iter().map(|platform| (platform.npm_name(), VERSION.into())));
    let fields = json!({
        "type": "module",
        "bin": {"snapdex": "launcher.js"},
        "engines": {"node": ">=18"},
        "optionalDependencies": binaries,
    });
    let launcher = Entry::program("launcher.js", &workspace::root().join("crates/xtask/dist/launcher.js"));
    pack(release, "snapdex", fields, vec![launcher, Entry::ours("README.md")?, Entry::ours("LICENSE")?])
}

fn pack(release: &Release, name: &str, mut manifest: Value, mut entries: Vec<Entry>) -> Result<()> {
    for (field, value) in [("name", name), ("version", VERSION), ("description", SUMMARY), ("license", LICENSE)] {
        manifest[field] = value.into();
    }
    if let Some(url) = &release.repository {
        // npm takes a package from a workflow only if it names that workflow's repository.
        manifest["repository"] = json!({"type": "git", "url": format!("git+{url}.git")});
    }
    entries.insert(0, Entry::json("package.json", &manifest));
    tarball(release, &format!("{name}-{VERSION}.tgz"), "package", &entries)
}
