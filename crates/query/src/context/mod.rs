//! `context`: the code that a task needs, packed to a budget.

mod excerpt;
mod neighbours;
mod text;

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use snapdex_analysis::Filter;
use snapdex_analysis::scan::Selection;
use snapdex_model::{Confidence, SymbolKind};
use snapdex_snapshot::text::Role as PassageRole;
use snapdex_snapshot::{FileId, SymbolId, View};

use self::excerpt::Excerpt;
use self::neighbours::Neighbours;
use crate::notes::{self, TeamNote, Topic};
use crate::search::auto::{self, Ranked, Ranking};
use crate::search::{Hit, Line, check_query};
use crate::{Answer, Context, Page, Result, Scope, Tool};

const MAX_DEFINITIONS: usize = 10;
/// Only the best definitions bring their neighbours.
const DEFINITIONS_WITH_NEIGHBOURS: usize = 4;
/// What scores this far below the best match is left to `search`.
const SCORE_MARGIN: f32 = 1.5;

pub(crate) struct Briefing;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// What you want to do or understand, in your own words. Names, an error or a stack trace help.
    task: String,
    /// Take definitions only from these folders or globs, with commas between them; `!` excludes one.
    path: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Summary {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    team_notes: Vec<TeamNote>,
}

/// Why a result is there. Each definition is followed by its neighbours.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Role {
    /// It matches the task.
    Definition,
    /// It calls or uses the definition.
    Caller,
    /// The definition calls it.
    Callee,
    /// The definition names this type.
    Type,
    /// A test that reaches the definition, directly or through one caller.
    Test,
}

#[derive(Clone, Serialize, JsonSchema)]
pub(crate) struct Item {
    role: Role,
    /// For a neighbour, `text` is its signature.
    #[serde(flatten)]
    hit: Hit,
    /// For a neighbour: how far to trust the edge that leads to it.
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<Confidence>,
    /// For a definition: its lines. Numbers are missing where a long one was shortened.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    source: Vec<Line>,
    /// For a definition whose neighbours follow: how much there is beyond those.
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<Uses>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
struct Uses {
    /// The number of known references to it.
    references: usize,
    /// The number of references with its name that could not be resolved.
    unresolved: usize,
    /// The number of other places that seem to name it, such as strings and templates.
    mentions: usize,
    /// Whether something may reach it without naming it, or not every place was looked at.
    may_have_more: bool,
}

impl Tool for Briefing {
    const NAME: &str = "context";
    const DESCRIPTION: &str = "Get the code that a task needs in one call. Start here: it gives the best-matching \
        definitions with their source, the signatures of their nearest callers, callees and types, and their tests.";
    const POSITIONAL: &[&str] = &["task"];
    const EXAMPLES: &[&str] = &["'retry a failed upload with a growing delay'"];
    const DEFAULT_MAX_TOKENS: usize = 6_000;

    type Request = Request;
    type Summary = Summary;
    type Item = Item;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        check_query("task", request.task.trim())?;
        let filter = Filter::new(request.path.as_deref(), None, None)?;
        let selection = Selection::new(context, scope.repo.as_deref(), filter)?;
        auto::rank(context, &selection, request.task.trim(), |mut ranking| {
            // No one definition may take more than a third of the budget.
            let allowance = scope.max_tokens.unwrap_or(Self::DEFAULT_MAX_TOKENS) / 3;
            let items = gather(context, &mut ranking, allowance)?;
            let total = items.len();
            let hits = items.iter().filter(|item| item.role == Role::Definition).map(|item| &item.hit);
            let topics = Vec::from_iter(hits.map(|hit| Topic::lines(&hit.repo, &hit.path, hit.line..=hit.end_line)));
            let mut notes = Vec::from_iter(ranking.notes());
            let summary = Summary { team_notes: notes::about(context, scope, &topics, &mut notes)? };
            Ok(Answer { notes, ..Answer::new(summary, scope.page(items).collect(), total) })
        })
    }

    fn text(page: &Page<Self>) -> String {
        text::write(page)
    }

    fn path(item: &Item) -> Option<&str> {
        Some(&item.hit.path)
    }
}

/// The list does not depend on `allowance`, so that a cursor holds when the budget changes.
fn gather<'a>(context: &'a Context, ranking: &mut Ranking<'a, '_>, allowance: usize) -> Result<Vec<Item>> {
    let results = std::mem::take(&mut ranking.results);
    let scores: FxHashMap<SymbolId, f32> =
        results.iter().filter_map(|ranked| Some((ranked.symbol?.id, ranked.score))).collect();
    let (chosen, mut taken) = choose(&context.view, ranking, &results)?;
    let mut items = Vec::new();
    for (position, (ranked, excerpt)) in chosen.into_iter().enumerate() {
        let (hit, source) = (ranking.place(ranked)?, excerpt.within(allowance));
        let symbol =
            ranked.symbol.filter(|symbol| symbol.kind != SymbolKind::Section && position < DEFINITIONS_WITH_NEIGHBOURS);
        let neighbours = symbol.map(|symbol| Neighbours::of(context, &symbol, &scores, &mut taken)).transpose()?;
        let uses = neighbours.as_ref().map(|neighbours| neighbours.uses);
        items.push(Item { role: Role::Definition, hit, confidence: None, source, uses });
        items.extend(neighbours.into_iter().flat_map(|neighbours| neighbours.items));
    }
    Ok(items)
}

/// The lines that an answer shows.
type Taken = FxHashSet<(FileId, u32)>;

/// The best results whose lines do not overlap.
fn choose<'a, 'v>(
    view: &View,
    ranking: &mut Ranking,
    results: &'a [Ranked<'v>],
) -> Result<(Vec<(&'a Ranked<'v>, Excerpt)>, Taken)> {
    let least = results.first().map_or(0.0, |best| best.score - SCORE_MARGIN);
    // Tests come as neighbours, unless the task is about them.
    let is_wanted = |ranked: &&Ranked| {
        matches!(ranked.passage.role, PassageRole::Code | PassageRole::Prose)
            || ranked.passage.role == results[0].passage.role
    };
    let (mut chosen, mut taken) = (Vec::new(), Taken::default());
    for ranked in results.iter().take_while(|ranked| ranked.score >= least).filter(is_wanted).take(MAX_DEFINITIONS) {
        let matched: Vec<u32> = ranking.matched_lines(ranked)?.iter().map(|line| line.line).collect();
        let mut excerpt = Excerpt::of(view, ranked, &matched)?;
        excerpt.retain(|line| taken.insert((ranked.file, line)));
        if excerpt.has_text() {
            chosen.push((ranked, excerpt));
        }
    }
    Ok((chosen, taken))
}
