//! The platforms that a release is made for, and what each ecosystem calls them.

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use crate::process;

pub struct Platform {
    /// As Rust calls it.
    pub os: &'static str,
    pub arch: &'static str,
    /// As Node calls it.
    pub node_os: &'static str,
    pub node_arch: &'static str,
}

pub const PLATFORMS: [Platform; 5] = [
    Platform { os: "linux", arch: "x86_64", node_os: "linux", node_arch: "x64" },
    Platform { os: "linux", arch: "aarch64", node_os: "linux", node_arch: "arm64" },
    Platform { os: "macos", arch: "x86_64", node_os: "darwin", node_arch: "x64" },
    Platform { os: "macos", arch: "aarch64", node_os: "darwin", node_arch: "arm64" },
    Platform { os: "windows", arch: "x86_64", node_os: "win32", node_arch: "x64" },
];

impl Platform {
    pub fn this_one() -> Result<&'static Self> {
        let found = PLATFORMS.iter().find(|platform| (platform.os, platform.arch) == (OS, ARCH));
        found.with_context(|| format!("no release is made for {OS} on {ARCH}"))
    }

    /// It has no version, so that a link to the latest release stays the same.
    pub fn name(&self) -> String {
        format!("snapdex-{}-{}", self.os, self.arch)
    }

    pub fn archive(&self) -> String {
        format!("{}.tar.gz", self.name())
    }

    pub fn npm_name(&self) -> String {
        format!("snapdex-{}-{}", self.node_os, self.node_arch)
    }

    /// Names the oldest system that `binary` runs on, so that pip installs it on no older one.
    pub fn wheel_tag(&self, binary: &Path) -> Result<String> {
        Ok(match self.os {
            "linux" => {
                let needs = process::output(Command::new("objdump").arg("-p").arg(binary))?;
                format!(
                    "manylinux_2_{}_{}",
                    glibc_minor(&needs).context("the binary is not linked to glibc")?,
                    self.arch
                )
            }
            "macos" => {
                let build = process::output(Command::new("otool").arg("-l").arg(binary))?;
                let major = build.lines().find_map(|line| line.trim().strip_prefix("minos ")?.split('.').next());
                let major = major.context("build with MACOSX_DEPLOYMENT_TARGET set to 11.0 or later")?;
                format!("macosx_{major}_0_{}", self.arch.replace("aarch64", "arm64"))
            }
            _ => "win_amd64".to_owned(),
        })
    }
}

fn glibc_minor(needs: &str) -> Option<u32> {
    let minor = |word: &str| match word.strip_prefix("GLIBC_")? {
        "ABI_DT_RELR" => Some(36),
        version => version.split('.').nth(1)?.parse().ok(),
    };
    needs.split_whitespace().filter_map(minor).max()
}

#[cfg(test)]
mod tests {
    use super::glibc_minor;

    #[test]
    fn the_newest_need_decides() {
        assert_eq!(glibc_minor("0x01 GLIBC_2.3.4\n0x02 GLIBC_2.28\n0x03 GCC_4.2.0 GLIBC_2.9"), Some(28));
        assert_eq!(glibc_minor("GLIBC_2.34 GLIBC_ABI_DT_RELR"), Some(36));
    }
}
