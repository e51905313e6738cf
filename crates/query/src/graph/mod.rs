//! The `graph` tool: how a symbol or a file stands to the rest of the code.

mod caveats;
mod findings;
mod imports;
mod mermaid;
mod order;
mod outside;
mod packages;
mod question;
mod relations;
mod row;
mod test_files;
mod text;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::lookup::Lookup;
use snapdex_analysis::usage::Usages;
use snapdex_analysis::walk::Walker;
use snapdex_model::SymbolKind;

use self::findings::Summary;
use self::question::Question;
use self::row::Row;
use crate::{Answer, Context, Error, Format, Page, Result, Scope, Tool};

const MOST_DEPTH: u32 = 32;
/// Beside certain results, a first page has one candidate for this many tokens of its budget.
const TOKENS_PER_CANDIDATE: usize = 200;
const FEWEST_CANDIDATES: usize = 5;
/// Code takes fewer bytes than this for each token, so rows beyond it could not be shown and are not read.
const MOST_BYTES_PER_TOKEN: usize = 5;

pub(crate) struct Graph;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    relation: Relation,
    /// A symbol, or a file or folder for all that it defines
    ///
    /// A symbol is written name, Type.name, Type::name, path:name or path:line. So is a dependency, as in jwt.decode
    /// or pkg:redis, and env:NAME is an environment variable.
    symbol: String,
    /// For path: the symbol to reach
    to: Option<String>,
    /// How many steps to follow
    ///
    /// The default is 3 for impact, 12 for path, implementations and supertypes, 32 for tests, and 1 for the rest.
    depth: Option<u32>,
}

/// What to find
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Relation {
    /// Every definition of the name, with its signature
    Definition,
    /// Every place that names it
    References,
    /// What calls it, directly or through what it overrides
    Callers,
    /// What it calls
    Callees,
    /// What extends, implements or overrides it
    Implementations,
    /// What it extends, implements or overrides
    Supertypes,
    /// What a file or folder imports
    Imports,
    /// What imports a file, a folder or a symbol
    Importers,
    /// The tests that run it, the likeliest first
    Tests,
    /// What depends on it, by distance
    Impact,
    /// A shortest chain of calls from it to another symbol
    Path,
}

impl Relation {
    fn default_depth(self) -> u32 {
        match self {
            Self::Impact => 3,
            Self::Tests => MOST_DEPTH,
            Self::Path | Self::Implementations | Self::Supertypes => 12,
            _ => 1,
        }
    }

    /// Whether a result is about what a place names, as opposed to the symbol around that place.
    fn is_outgoing(self) -> bool {
        matches!(self, Self::Callees | Self::Supertypes | Self::Imports | Self::Path)
    }

    /// Whether the relation is usually asked of this kind of symbol. Among namesakes, those that it is are chosen.
    fn suits(self) -> fn(SymbolKind) -> bool {
        match self {
            Self::Implementations | Self::Supertypes => SymbolKind::is_type,
            Self::Callers | Self::Callees | Self::Path | Self::Tests => |kind| !kind.is_value(),
            _ => |_| true,
        }
    }

    /// What one result is.
    fn noun(self) -> &'static str {
        match self {
            Self::Definition => "definition",
            Self::References => "reference",
            Self::Callers => "caller",
            Self::Callees => "call",
            Self::Implementations => "implementation",
            Self::Supertypes => "supertype",
            Self::Imports => "import",
            Self::Importers => "importer",
            Self::Tests => "test",
            Self::Impact => "dependent",
            Self::Path => "step",
        }
    }
}

impl Request {
    fn checked_depth(&self) -> Result<u32> {
        if self.symbol.trim().is_empty() {
            return Err(Error::argument("symbol", "it is empty. Give a name, Type.name, path:line or a path."));
        }
        if self.to.is_some() && self.relation != Relation::Path {
            return Err(Error::argument("to", "only the relation `path` takes it. Ask for that, or leave it out."));
        }
        match self.depth.unwrap_or(self.relation.default_depth()) {
            depth @ 1..=MOST_DEPTH => Ok(depth),
            depth => Err(Error::argument("depth", format!("{depth} is not between 1 and {MOST_DEPTH}."))),
        }
    }
}

impl Tool for Graph {
    const NAME: &str = "graph";
    const DESCRIPTION: &str = "Callers, references, tests and other relations of a symbol or file. Use it in place of \
        grep before you change code: it follows imports, types and overrides, quotes each line, and lists unresolved \
        uses and mentions apart. impact is everything that depends on it; path is how it comes to call `to`.";
    const POSITIONAL: &[&str] = &["relation", "symbol"];
    const EXAMPLES: &[&str] = &[
        "callers QuerySet.get_or_create",
        "impact src/walk.rs --depth 2",
        "path main --to Walk::next --format mermaid",
    ];
    const EXTRA_FORMATS: &[Format] = &[Format::Mermaid];

    type Request = Request;
    type Summary = Summary;
    type Item = Row;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let (view, walker) = (&context.view, Walker::new(context));
        let lookup = Lookup::new(context, scope.repo.as_deref())?.preferring(request.relation.suits());
        let (usages, depth) = (Usages::new(context), request.checked_depth()?);
        let mut question = Question { codebase: context, view, walker, usages, lookup, request, meant: None, depth };
        let meanings = question.find_each()?;
        let candidates = order::pooled(&meanings);
        let order = match request.relation {
            Relation::Tests => test_files::order(&meanings),
            _ => question.order(&meanings, &candidates)?,
        };
        let (total, certain) = (order.all.len(), order.all.len() - candidates.len());
        let is_aside = scope.offset == 0 && certain > 0 && request.relation != Relation::Tests;
        let share = |budget: usize| certain + (budget / TOKENS_PER_CANDIDATE).max(FEWEST_CANDIDATES);
        let ranked =
            order.all.iter().take(scope.max_tokens.filter(|_| is_aside).map_or(total, share).max(order.leading));
        let mut room = scope.max_tokens.map_or(usize::MAX, |most| most.saturating_mul(MOST_BYTES_PER_TOKEN));
        let mut rows = Vec::new();
        for ranked in scope.page(ranked) {
            context.stop.check()?;
            let row = Row { meaning: ranked.meaning, is_aside: ranked.is_aside, ..question.row(&ranked.found)? };
            let row = test_files::explained(row, ranked, &meanings);
            room = room.saturating_sub(row.size());
            rows.push(row);
            if room == 0 {
                break;
            }
        }
        let (summary, mut notes) = (question.summary(&meanings, &candidates)?, Vec::new());
        for (findings, note) in
            meanings.iter().flat_map(|findings| findings.notes.iter().map(move |note| (findings, note)))
        {
            let is_common = meanings.iter().all(|other| other.notes.contains(note));
            let note = if is_common { note.clone() } else { format!("{}: {note}", findings.subject.name) };
            notes.extend((!notes.contains(&note)).then_some(note));
        }
        let next = meanings.into_iter().next().and_then(|findings| findings.next);
        Ok(Answer { notes, next, ..Answer::new(summary, rows, total) })
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn extra_format(page: &Page<Self>, _format: Format) -> Result<String> {
        Ok(mermaid::write(page))
    }

    fn path(row: &Row) -> Option<&str> {
        Some(&row.path)
    }
}
