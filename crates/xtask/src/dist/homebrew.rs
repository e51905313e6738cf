//! The Homebrew formula, which installs the release's archives.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use super::platform::PLATFORMS;
use super::release::{LICENSE, Release, SUMMARY, VERSION};

const INSTALL: &str = r##"  def install
    bin.install "snapdex"
    doc.install Dir["docs/*"], "THIRD-PARTY-LICENSES.txt", "sbom.cdx.json"
    generate_completions_from_executable(bin/"snapdex", "completions")
  end

  test do
    (testpath/"project/a.py").write "def greet(): pass\n"
    system bin/"snapdex", "index", "project", "--model", "none", "--out", "snapshot"
    assert_match "a.py", shell_output("#{bin}/snapdex search greet --snapshot snapshot")
  end
"##;

/// It covers the platforms whose checksums are in the release's folder.
pub fn write(release: &Release) -> Result<()> {
    let (homepage, downloads) = match &release.repository {
        Some(url) => (format!("  homepage \"{url}\"\n"), format!("{url}/releases/download/v{VERSION}")),
        None => (String::new(), format!("file://{}", release.out.display())),
    };
    let mut sources = String::new();
    for os in ["macos", "linux"] {
        let mut blocks = String::new();
        for platform in PLATFORMS.iter().filter(|platform| platform.os == os) {
            let archive = platform.archive();
            let Ok(line) = fs::read_to_string(release.out.join(format!("{archive}.sha256"))) else { continue };
            let digest = line.split(' ').next().context("a checksum is empty")?;
            let cpu = if platform.arch == "aarch64" { "arm" } else { "intel" };
            writeln!(
                blocks,
                "    on_{cpu} do\n      url \"{downloads}/{archive}\"\n      sha256 \"{digest}\"\n    end"
            )?;
        }
        if !blocks.is_empty() {
            writeln!(sources, "  on_{os} do\n{blocks}  end\n")?;
        }
    }
    if cfg!(windows) && sources.is_empty() {
        return Ok(());
    }
    ensure!(!sources.is_empty(), "{} has no archive for macOS or Linux; put them there first", release.out.display());
    let head = format!("  desc \"{SUMMARY}\"\n{homepage}  version \"{VERSION}\"\n  license \"{LICENSE}\"\n");
    Ok(fs::write(release.out.join("snapdex.rb"), format!("class Snapdex < Formula\n{head}\n{sources}{INSTALL}end\n"))?)
}
