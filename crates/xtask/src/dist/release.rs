//! What all the packages of a release say about it.

use std::path::PathBuf;

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const LICENSE: &str = env!("CARGO_PKG_LICENSE");
pub const SUMMARY: &str = "Code index for AI coding agents: search, call graph and history over MCP";

pub struct Release {
    /// The folder of its files, as an absolute path.
    pub out: PathBuf,
    /// The address of the repository on GitHub that will hold them.
    pub repository: Option<String>,
    /// From 0 to 9, as gzip counts.
    pub compression: u32,
}
