//! The protocol's requests, whatever carries them.

use std::sync::Arc;
use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, GetPromptRequestParams, GetPromptResponse,
    Implementation, ListPromptsResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ReadResourceRequestParams, ReadResourceResponse, ServerCapabilities, ServerConfig, Tool, ToolAnnotations,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use snapdex_query::text::{clip, harmless};
use snapdex_query::{Definition, Format, Reply};

use crate::calls::{Calls, Failure};
use crate::prompts::{TEMPLATES, Template};
use crate::{Provider, resources};

const INSTRUCTIONS: &str = "\
A read-only index of this code. Prefer it to grep and to opening files: answers are ranked, quote the lines, and take \
milliseconds. A symbol is written name, Type.name, path:name or path:line. Every tool takes repo, limit, max_tokens \
(default 2000), format, and cursor (from the last answer, with the same arguments). An answer's first line says how \
fresh it is: fresh, overlay (has uncommitted edits), stale, snapshot (no worktree compared) or unknown. An unmarked \
edge is resolved by scope, import or type; `inferred` is likely; a candidate only shares the name, so check it before \
you rely on it or rule it out.";

/// The tools as an MCP service. Clones share everything.
#[derive(Clone)]
pub struct Server {
    pub(crate) provider: Arc<dyn Provider>,
    pub(crate) tools: Arc<[&'static Definition]>,
    pub(crate) time_limit: Duration,
    calls: Arc<Calls>,
}

impl Server {
    /// Offers these tools, and stops a call that has had no answer for `time_limit`.
    pub fn new(provider: Arc<dyn Provider>, tools: Vec<&'static Definition>, time_limit: Duration) -> Self {
        let calls = Arc::new(Calls::new(Arc::clone(&provider), time_limit));
        Self { provider, tools: tools.into(), time_limit, calls }
    }

    fn prompts(&self) -> impl Iterator<Item = &'static Template> {
        TEMPLATES.iter().filter(|template| template.is_offered(&self.tools))
    }

    fn tool(&self, name: &str) -> Result<&'static Definition, ErrorData> {
        self.tools.iter().copied().find(|tool| tool.name == name).ok_or_else(|| {
            let names: Vec<&str> = self.tools.iter().map(|tool| tool.name).collect();
            ErrorData::invalid_params(format!("no tool `{}`. Use {}.", clip(name, 60), names.join(", ")), None)
        })
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
            .with_server_info(Implementation::new("snapdex", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.tools.iter().copied().map(describe).collect()))
    }

    async fn list_resources(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(resources::list(&self.tools)))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        Ok(resources::read(&request.uri, &self.tools, Arc::clone(&self.provider)).await?.into())
    }

    async fn list_prompts(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(self.prompts().map(Template::describe).collect()))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        _context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let template = self.prompts().find(|template| template.name == request.name).ok_or_else(|| {
            let names: Vec<&str> = self.prompts().map(|template| template.name).collect();
            let problem = format!("no prompt `{}`. Use {}.", clip(&request.name, 60), names.join(", "));
            ErrorData::invalid_params(problem, None)
        })?;
        Ok(template.fill(&request.arguments.unwrap_or_default(), &self.tools)?.into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = self.tool(&request.name)?;
        let answer = self.calls.answer(tool, request.arguments.unwrap_or_default());
        let cancelled = || Err(snapdex_analysis::Error::Cancelled.into());
        match context.ct.run_until_cancelled(answer).await.unwrap_or_else(cancelled) {
            Ok(reply) => Ok(success(reply).into()),
            // A tool's failure is a result, so that the model reads it and can do better.
            Err(Failure::Explained(why)) => Ok(CallToolResult::error(vec![ContentBlock::text(harmless(&why))]).into()),
            Err(Failure::Lost) => {
                Err(ErrorData::internal_error("the call ended with no answer. See the server's log.", None))
            }
        }
    }
}

fn describe(tool: &Definition) -> Tool {
    Tool::new(tool.name, tool.description, tool.input_schema())
        .with_annotations(ToolAnnotations::new().read_only(true).open_world(false))
}

/// Some clients show a model only the structured content when there is any, so text goes alone.
fn success(reply: Reply) -> CallToolResult {
    let structured = (reply.format == Format::Json).then(|| serde_json::from_str(&reply.text).ok()).flatten();
    let mut result = CallToolResult::success(vec![ContentBlock::text(reply.text)]);
    result.structured_content = structured;
    result
}
