//! The Claude Code plugin: the skill, and a server entry for the `snapdex` on the PATH. Its folder is also a marketplace.

use anyhow::Result;
use serde_json::json;

use super::packing::{Entry, tarball};
use super::release::{LICENSE, Release, SUMMARY, VERSION};
use crate::workspace;

const SKILL: &str = "crates/snapdex/src/commands/setup/SKILL.md";

pub fn write(release: &Release) -> Result<()> {
    let plugin = json!({"name": "snapdex", "version": VERSION, "description": SUMMARY, "license": LICENSE});
    let listed = json!({"name": "snapdex", "source": "./", "description": SUMMARY});
    let marketplace = json!({"name": "snapdex", "owner": {"name": "Snapdex"}, "plugins": [listed]});
    let entries = [
        Entry::json(".claude-plugin/plugin.json", &plugin),
        Entry::json(".claude-plugin/marketplace.json", &marketplace),
        Entry::json(".mcp.json", &json!({"mcpServers": {"snapdex": {"command": "snapdex", "args": ["serve"]}}})),
        Entry::text("skills/snapdex/SKILL.md", workspace::read(&workspace::root().join(SKILL))?),
        Entry::ours("LICENSE")?,
    ];
    tarball(release, "snapdex-claude-plugin.tar.gz", "snapdex-claude-plugin", &entries)
}
