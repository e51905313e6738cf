//! The paths that the server answers on.

pub(super) const MCP: &str = "/mcp";
pub(super) const HEALTH: &str = "/healthz";
pub(super) const READINESS: &str = "/readyz";
pub(super) const METRICS: &str = "/metrics";
