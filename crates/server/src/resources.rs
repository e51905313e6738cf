//! What a client can read besides answers: the manifest, and the JSON Schema of each tool's answer.

use std::sync::Arc;

use rmcp::ErrorData;
use rmcp::model::{ReadResourceResult, Resource, ResourceContents};
use snapdex_query::Definition;
use snapdex_query::text::clip;

use crate::Provider;
use crate::error::explain;

const MANIFEST: &str = "snapdex://manifest";
const JSON: &str = "application/json";
const JSON_SCHEMA: &str = "application/schema+json";

pub(crate) fn list(tools: &[&Definition]) -> Vec<Resource> {
    let manifest = Resource::new(MANIFEST, "manifest.json")
        .with_description("What was indexed: each snapshot's id, repositories, commits, counts and checksums")
        .with_mime_type(JSON);
    let schemas = tools.iter().map(|tool| {
        Resource::new(schema_uri(tool), format!("{}.answer.schema.json", tool.name))
            .with_description(format!("The answer of `{}` with format=json", tool.name))
            .with_mime_type(JSON_SCHEMA)
    });
    std::iter::once(manifest).chain(schemas).collect()
}

pub(crate) async fn read(
    uri: &str,
    tools: &[&Definition],
    provider: Arc<dyn Provider>,
) -> Result<ReadResourceResult, ErrorData> {
    let (texts, kind) = if uri == MANIFEST {
        let opened = tokio::task::spawn_blocking(move || provider.manifests()).await;
        let manifests = opened.unwrap_or_else(|panic| Err(panic.into()));
        (manifests.map_err(|error| ErrorData::internal_error(explain(error.as_ref()), None))?, JSON)
    } else if let Some(tool) = tools.iter().find(|tool| schema_uri(tool) == uri) {
        (vec![tool.answer_schema().to_value().to_string()], JSON_SCHEMA)
    } else {
        let problem = format!("no resource `{}`. resources/list names them all.", clip(uri, 200));
        return Err(ErrorData::resource_not_found(problem, None));
    };
    let contents = texts.into_iter().map(|text| ResourceContents::text(text, uri).with_mime_type(kind));
    Ok(ReadResourceResult::new(contents.collect()))
}

fn schema_uri(tool: &Definition) -> String {
    format!("snapdex://schemas/{}.answer.schema.json", tool.name)
}
