//! Our entry in a host's list of servers.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// The entry's name.
pub(super) const SERVER: &str = "snapdex";
/// The keys under which hosts keep the address of a server that they do not start.
pub(super) const ADDRESS_KEYS: [&str; 3] = ["url", "httpUrl", "serverUrl"];

/// How a host starts the server.
#[derive(Debug, Clone, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub command: String,
    pub args: Vec<String>,
    /// Variables that it sets. Some hosts also take a number, or null to remove one.
    pub env: BTreeMap<String, Value>,
    /// The names of its own variables that Codex passes on.
    #[serde(skip)]
    pub env_vars: Vec<String>,
    pub cwd: Option<String>,
    /// The host connects to an address instead.
    #[serde(skip)]
    pub is_remote: bool,
}
