//! `search`: where is it?

pub(crate) mod auto;
mod exact;
mod hit;
mod meaning;
mod paste;
mod routes;
mod symbol;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::Filter;
use snapdex_analysis::scan::Selection;

pub(crate) use self::hit::{Hit, Line, shorten};
pub(crate) use self::paste::Query;
use crate::{Answer, Context, Page, Result, Scope, Tool};

const DEFAULT_RANKED_RESULTS: usize = 10;

pub(crate) struct Search;

#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// A name, a question, an error, a stack trace or a whole issue; or the pattern for `text` and `regex`.
    query: String,
    /// How to read the query. Default: auto.
    #[serde(default)]
    mode: Mode,
    /// Only these folders or globs, with commas between them; `!` excludes one.
    path: Option<String>,
    /// Only these languages, with commas between them.
    language: Option<String>,
    /// Only these kinds of symbol, such as function,method,class,section.
    kind: Option<String>,
    /// For `text` and `regex`: match upper and lower case alike.
    #[serde(default)]
    ignore_case: bool,
    /// For `auto`: show what each signal adds to a score.
    #[serde(default)]
    explain: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mode {
    /// Definitions and sections, ranked by their names and text.
    #[default]
    Auto,
    /// Definitions by name: `name`, `Type.name`, `path:name`, or a pattern with `*`.
    Symbol,
    /// Every line that holds this very text.
    Text,
    /// Every line that matches this regular expression, in ripgrep's syntax.
    Regex,
    /// Functions, types and sections by meaning alone, for when the code may use other words.
    Semantic,
    /// Definitions like the symbol that the query names, or like a pasted piece of code.
    Similar,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    /// How the query was read.
    mode: Mode,
    /// Whether counting stopped early, so that there are more results than `omitted` says.
    #[serde(skip_serializing_if = "crate::text::is_false")]
    uncounted: bool,
}

impl Summary {
    fn of(mode: Mode) -> Self {
        Self { mode, uncounted: false }
    }
}

impl Tool for Search {
    const NAME: &str = "search";
    const DESCRIPTION: &str = "Find where something is in the code, docs and settings. Ask in your own words, by a \
        whole or half-remembered name, or paste an error, a trace or an issue. Use mode=text or regex in place of grep: \
        each line comes with its enclosing definition.";
    const POSITIONAL: &[&str] = &["query"];
    const PASTED: Option<&str> = Some("query");
    const EXAMPLES: &[&str] = &[
        "'where are expired sessions removed'",
        "--file issue.md",
        "Cart.total --mode symbol",
        r"'fn \w+_timeout' --mode regex --path 'src/**/*.rs'",
    ];

    type Request = Request;
    type Summary = Summary;
    type Item = Hit;

    fn default_limit(request: &Request) -> usize {
        if matches!(request.mode, Mode::Symbol | Mode::Text | Mode::Regex) {
            usize::MAX
        } else {
            DEFAULT_RANKED_RESULTS
        }
    }

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let query = match request.mode {
            Mode::Text | Mode::Regex => Query::whole("query", &request.query),
            Mode::Symbol => Query::whole("query", request.query.trim()),
            Mode::Auto | Mode::Semantic | Mode::Similar => Query::ranked("query", &request.query),
        }?;
        let request = &Request { query: query.text.into_owned(), ..request.clone() };
        let filter = Filter::new(request.path.as_deref(), request.language.as_deref(), request.kind.as_deref())?;
        let selection = Selection::new(context, scope.repo.as_deref(), filter)?;
        let mut answer = match request.mode {
            Mode::Auto => {
                routes::before(context, &selection, request, scope, |it| auto::search(context, &selection, request, it))
            }
            Mode::Symbol => routes::before(context, &selection, request, scope, |it| {
                symbol::search(context, &selection, request.query.trim(), it)
            }),
            Mode::Text | Mode::Regex => exact::search(context, &selection, request, scope),
            Mode::Semantic | Mode::Similar => meaning::search(context, &selection, request, scope),
        }?;
        answer.notes.extend(query.note);
        if answer.total == 0 && !selection.has_files()? {
            answer.notes.push("no indexed file passes the path and language filters".to_owned());
        }
        Ok(answer)
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn path(hit: &Hit) -> Option<&str> {
        Some(&hit.path)
    }
}
