//! What a tool is, and what all tools share: arguments, paging, budgets and the shape of a reply.

mod answer;
mod arguments;
mod call;
mod context;
mod cursor;
mod parameter;
mod reply;
#[cfg(test)]
mod tests;
mod warnings;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::answer::{Answer, Page, Scope, Step};
pub use self::call::{Call, Definition, Weight};
pub use self::context::{Attachments, Context, Evidence, Freshness};
pub use self::parameter::{Choice, Parameter, ParameterKind};
pub use self::reply::Reply;
use crate::Result;

/// One question that can be put to a snapshot. Listing it in [`tools`](crate::tools) makes it a subcommand and an
/// MCP tool.
pub trait Tool: Sized + 'static {
    /// The name of the subcommand and of the MCP tool.
    const NAME: &str;
    /// Tells an agent when to use it. The first sentence is the subcommand's summary.
    const DESCRIPTION: &str;
    /// The arguments that the command line takes by position, in order.
    const POSITIONAL: &[&str];
    /// The arguments whose text the command line reads from a file. No other caller can name a file to read.
    const FROM_FILE: &[&str] = &[];
    /// The argument that may be too long for a command line, which `--file` then reads.
    const PASTED: Option<&str> = None;
    /// Command lines for `--help`, without `snapdex NAME`.
    const EXAMPLES: &[&str];
    /// The formats that it offers besides text and JSON.
    const EXTRA_FORMATS: &[Format] = &[];
    /// The budget when the request gives none.
    const DEFAULT_MAX_TOKENS: usize = 2_000;

    /// Its own arguments: a struct of strings, numbers, booleans, plain enums and lists of strings, optional or
    /// not. The first paragraph of a field's doc comment describes it to agents, and all of it is `--help`.
    type Request: Serialize + DeserializeOwned + JsonSchema + Send + 'static;
    /// A struct of what is said once for the whole answer. Its fields join those of the JSON envelope.
    type Summary: Serialize + JsonSchema;
    /// A struct for one of the `results`.
    type Item: Serialize + JsonSchema + Clone;

    /// The most results on a page when the request gives no limit.
    fn default_limit(_request: &Self::Request) -> usize {
        usize::MAX
    }

    /// Finds the results that `scope` asks for, best first. The same request must give the same order.
    fn run(context: &Context, request: &Self::Request, scope: &Scope) -> Result<Answer<Self>>;

    /// Writes a headline and then the page's results, each line with its end. It may be called several times, to
    /// find how many results fit. Freshness, notes and the cursor are added to it.
    fn text(page: &Page<Self>) -> String;

    /// Writes a page in one of the [extra formats](Self::EXTRA_FORMATS).
    fn extra_format(page: &Page<Self>, _format: Format) -> Result<String> {
        Ok(Self::text(page))
    }

    /// What a person should be told beside a patch, which goes unread into another program. It may be empty.
    fn aside(_page: &Page<Self>) -> String {
        String::new()
    }

    /// The file that a result comes from, so that it can be marked when that file is stale.
    fn path(item: &Self::Item) -> Option<&str>;

    /// For results that a page may end within, such as excerpts of source: how many parts this one has. Limits,
    /// offsets and totals then count parts.
    fn parts(_item: &Self::Item) -> usize {
        1
    }

    /// Keeps the first `count` [parts](Self::parts) of a result.
    fn keep_parts(_item: &mut Self::Item, _count: usize) {}
}

/// Who asks. It decides how a next step is spelled, and whether JSON has a budget by default.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    /// A client of the server.
    Agent,
    /// A person or a script.
    CommandLine,
}

/// How an answer is written.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    /// Compact plain text.
    #[default]
    Text,
    /// The envelope with its results.
    Json,
    /// A flowchart.
    Mermaid,
    /// For a comment on a pull request.
    Markdown,
    /// For code scanning services.
    Sarif,
    /// For `git apply`.
    Patch,
}

impl Format {
    /// The name that requests use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Json => "json",
            Self::Mermaid => "mermaid",
            Self::Markdown => "markdown",
            Self::Sarif => "sarif",
            Self::Patch => "patch",
        }
    }

    /// Whether programs read it, so that it cannot be cut short.
    pub fn is_for_programs(self) -> bool {
        matches!(self, Self::Json | Self::Sarif | Self::Patch)
    }
}
