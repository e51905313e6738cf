//! `report` in a real browser.

use std::fs;

use anyhow::Result;
use tempfile::TempDir;

use super::programs::Node;
use super::sample::Sample;
use crate::binary::Snapdex;
use crate::{process, workspace};

/// A file whose name and faulty line would be markup. Windows allows no `<` in a name.
const MARKUP: (&str, &str) = (
    if cfg!(windows) { "&lt;i&gt;.py" } else { "<img src=x>&lt;i&gt;.py" },
    "def broken(: </td><script>document.title = 'ran'</script>\n",
);

pub fn check(_: &Sample) -> Result<String> {
    let (snapdex, scratch) = (Snapdex::locate("dev")?, TempDir::new()?);
    let [home, source, page] = ["home", "source", "report.html"].map(|name| scratch.path().join(name));
    workspace::copy(&workspace::root().join("fixtures/interop"), &source)?;
    fs::write(source.join(MARKUP.0), MARKUP.1)?;
    process::output(snapdex.command(&home).args(["index", "--model", "none"]).current_dir(&source))?;
    process::output(snapdex.command(&home).args(["report", "--out"]).arg(&page).current_dir(&source))?;
    process::output(Node::install()?.script("report").arg(page).arg(MARKUP.0))
}
