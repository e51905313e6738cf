//! One client of the load run.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use crate::interop::Server;

/// Has a connection of its own, and sends its next request when the last is answered.
pub struct Client {
    agent: ureq::Agent,
    url: String,
}

impl Client {
    pub fn of(server: &Server) -> Self {
        Self { agent: ureq::Agent::config_builder().proxy(None).build().new_agent(), url: server.url() + "/mcp" }
    }

    /// The body of an answer that is no error, and how long it took.
    pub fn ask(&self, request: &str) -> Result<(String, Duration)> {
        let (body, time) = self.send(request)?;
        let result = &serde_json::from_str::<Value>(&body)?["result"];
        ensure!(result.is_object() && result["isError"] != true, "{request} got {body}");
        Ok((body, time))
    }

    pub fn send(&self, request: &str) -> Result<(String, Duration)> {
        let post = self.agent.post(&self.url).content_type("application/json");
        let start = Instant::now();
        let body =
            post.header("accept", "application/json, text/event-stream").send(request)?.into_body().read_to_string()?;
        Ok((body, start.elapsed()))
    }
}

pub fn call(tool: &str, arguments: Value) -> String {
    let parameters = json!({"name": tool, "arguments": arguments});
    json!({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": parameters}).to_string()
}
