//! The `preflight` tool: what an edit, a rename or a deletion would do. It changes nothing.

mod delete;
mod edit;
mod hazards;
mod rename;
mod report;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::lookup::Lookup;

use self::report::{Report, Row, Summary, Verdict};
use crate::{Answer, Context, Error, Format, Page, Result, Scope, Tool};

pub(crate) struct Preflight;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    action: Action,
    /// What to rename or delete
    ///
    /// A symbol is written name, Type.name, Type::name, path:name or path:line. A file or folder can be deleted too.
    symbol: Option<String>,
    /// For edit: a unified diff
    ///
    /// On the command line, give a file, or `-` for standard input.
    patch: Option<String>,
    /// For edit: the SHA-256 that the file should have
    ///
    /// At least its first 8 digits, as `sha256sum` or `read --json` gives it. For several files, write PATH=HASH,PATH=HASH.
    expected_hash: Option<String>,
    /// For rename
    new_name: Option<String>,
}

/// What to check
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    /// Whether a patch applies, parses and leaves its callers working
    Edit,
    /// The patch that renames a symbol, and what it may miss
    Rename,
    /// What still refers to a symbol or a file
    Delete,
}

impl Tool for Preflight {
    const NAME: &str = "preflight";
    const DESCRIPTION: &str = "Check an edit, rename or deletion before you make it. The verdict is ready, caution or \
        blocked. rename gives a patch for git apply, and lists uncertain sites apart.";
    const POSITIONAL: &[&str] = &["action", "symbol"];
    const FROM_FILE: &[&str] = &["patch"];
    const EXAMPLES: &[&str] = &[
        "edit --patch change.patch",
        "rename Cart.total --new-name amount --format patch | git apply",
        "delete Cart.total",
    ];
    const EXTRA_FORMATS: &[Format] = &[Format::Patch];

    type Request = Request;
    type Summary = Summary;
    type Item = Row;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        request.check()?;
        let (lookup, mut report) = (Lookup::new(context, scope.repo.as_deref())?, Report::new(&context.view));
        let symbol = || needed("symbol", &request.symbol);
        match request.action {
            Action::Edit => {
                let (patch, hashes) = (needed("patch", &request.patch)?, request.expected_hash.as_deref());
                edit::check(context, &lookup, patch, hashes, &mut report)?;
            }
            Action::Rename => {
                let new_name = needed("new_name", &request.new_name)?.trim();
                rename::plan(context, &lookup.symbol(symbol()?)?, new_name, &mut report)?;
            }
            Action::Delete => delete::check(context, lookup.symbol_or_place(symbol()?)?, &mut report)?,
        }
        if !context.evidence.freshness.is_current() {
            report.add(Verdict::Caution, "the index is not current, so uses may be missed");
        }
        report.into_answer(request.action, scope)
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn extra_format(page: &Page<Self>, _format: Format) -> Result<String> {
        text::patch(page)
    }

    fn aside(page: &Page<Self>) -> String {
        text::left_out(page)
    }

    fn path(row: &Row) -> Option<&str> {
        Some(&row.path)
    }
}

impl Request {
    /// An argument that the action would pass over is a misunderstanding.
    fn check(&self) -> Result<()> {
        let is_edit = self.action == Action::Edit;
        let arguments = [
            ("symbol", &self.symbol, !is_edit),
            ("patch", &self.patch, is_edit),
            ("expected_hash", &self.expected_hash, is_edit),
            ("new_name", &self.new_name, self.action == Action::Rename),
        ];
        match arguments.into_iter().find(|(_, value, is_taken)| value.is_some() && !is_taken) {
            Some((name, ..)) => Err(Error::argument(name, "this action does not take it. Leave it out.")),
            None => Ok(()),
        }
    }
}

fn needed<'a>(name: &str, value: &'a Option<String>) -> Result<&'a str> {
    let value = value.as_deref().filter(|value| !value.trim().is_empty());
    value.ok_or_else(|| Error::argument(name, "this action needs it, and it is missing or empty."))
}
