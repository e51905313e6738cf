//! `index --lsp` with a real language server.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::binary::Snapdex;
use crate::{process, workspace};

/// The line of the field that the fixture's call goes through.
const TARGET_LINE: u64 = 6;

pub fn check() -> Result<String> {
    let (snapdex, scratch) = (Snapdex::locate("dev")?, TempDir::new()?);
    let source = scratch.path().join("source");
    workspace::copy(&workspace::root().join("fixtures/clangd"), &source)?;
    let run = |arguments: &[&str]| {
        process::output(snapdex.command(&scratch.path().join("home")).args(arguments).current_dir(&source))
    };
    let call_after = |flags: &[&str]| -> Result<Value> {
        run(&[&["index", "--model", "none"], flags].concat())?;
        let calls = run(&["export", "calls"])?;
        Ok(serde_json::from_str(
            calls.lines().find(|call| call.contains(r#""name":"total""#)).context("no call was found")?,
        )?)
    };
    let alone = call_after(&[])?;
    ensure!(alone["confidence"] == "candidate", "the fixture's call needs no server: {alone}");
    let helped = call_after(&["--lsp", "c=clangd"])?;
    ensure!(
        helped["confidence"] == "compiler" && helped["target_line"] == TARGET_LINE,
        "is clangd installed? {helped}"
    );
    Ok("it resolved a call that the syntax could not".to_owned())
}
