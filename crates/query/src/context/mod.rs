//! `context`: the code that a task needs, packed to a budget.

mod budget;
mod excerpt;
mod links;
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
use self::links::{Link, links};
use self::neighbours::Neighbours;
use crate::notes::{self, TeamNote, Topic};
use crate::search::auto::{self, Ranked, Ranking};
use crate::search::{Hit, Line, Query};
use crate::{Answer, Context, Page, Result, Scope, Tool, count_tokens};

/// How widely an answer spreads.
struct Spread {
    definitions: usize,
    /// Only this many of the best bring their neighbours.
    with_neighbours: usize,
    /// What scores this far below the best match is left to `search`.
    margin: f32,
}

const FOR_QUESTION: Spread = Spread { definitions: 10, with_neighbours: 4, margin: 1.5 };
/// A report says what went wrong and not where, so more places are likely.
const FOR_REPORT: Spread = Spread { definitions: 16, with_neighbours: 3, margin: 9.0 };
/// What the headline, the notes and a miscount may take of the budget.
const RESERVE: f32 = 0.06;

pub(crate) struct Briefing;

#[derive(Serialize, Deserialize, JsonSchema)]
pub(crate) struct Request {
    /// What you want to do or understand, in your own words. Or paste an error, a trace or an issue.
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
    /// For a test: why its file is listed.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    /// For a definition: its lines. Numbers are missing where a long one was shortened.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    source: Vec<Line>,
    /// For a definition: its edges to the other definitions of the answer.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<Link>,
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
    const PASTED: Option<&str> = Some("task");
    const EXAMPLES: &[&str] = &["'retry a failed upload with a growing delay'", "--file issue.md"];
    const DEFAULT_MAX_TOKENS: usize = 6_000;

    type Request = Request;
    type Summary = Summary;
    type Item = Item;

    fn run(context: &Context, request: &Request, scope: &Scope) -> Result<Answer<Self>> {
        let task = Query::ranked("task", &request.task)?;
        let filter = Filter::new(request.path.as_deref(), None, None)?;
        let selection = Selection::new(context, scope.repo.as_deref(), filter)?;
        auto::rank(context, &selection, &task.text, |mut ranking| {
            let items = gather(context, &mut ranking, scope.max_tokens)?;
            let total = items.len();
            let hits = items.iter().filter(|item| item.role == Role::Definition).map(|item| &item.hit);
            let topics = Vec::from_iter(hits.map(|hit| Topic::lines(&hit.repo, &hit.path, hit.line..=hit.end_line)));
            let mut notes = Vec::from_iter(ranking.notes().chain(task.note));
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

/// The list does not depend on the budget, so that a cursor holds when that changes.
fn gather<'a>(context: &'a Context, ranking: &mut Ranking<'a, '_>, budget: Option<usize>) -> Result<Vec<Item>> {
    let spread = if ranking.is_of_report() { FOR_REPORT } else { FOR_QUESTION };
    let results = std::mem::take(&mut ranking.results);
    let scores: FxHashMap<SymbolId, f32> =
        results.iter().filter_map(|ranked| Some((ranked.symbol?.id, ranked.score))).collect();
    let (chosen, mut taken) = choose(&context.view, ranking, &results, &spread)?;
    let shown = Vec::from_iter(chosen.iter().filter_map(|(ranked, _)| ranked.symbol));
    let (mut items, mut excerpts) = (Vec::new(), Vec::new());
    for (position, (ranked, mut excerpt)) in chosen.into_iter().enumerate() {
        let hit = ranking.place(ranked)?;
        let links = ranked.symbol.map(|symbol| links(&context.view, &symbol, &shown)).transpose()?.unwrap_or_default();
        excerpt.favour(links.iter().map(|link| link.line));
        excerpts.push(excerpt);
        let symbol =
            ranked.symbol.filter(|symbol| symbol.kind != SymbolKind::Section && position < spread.with_neighbours);
        let neighbours = symbol.map(|symbol| Neighbours::of(context, &symbol, &scores, &mut taken)).transpose()?;
        let uses = neighbours.as_ref().map(|neighbours| neighbours.uses);
        items.push(Item { role: Role::Definition, hit, confidence: None, why: None, source: Vec::new(), links, uses });
        items.extend(neighbours.into_iter().flat_map(|neighbours| neighbours.items));
    }
    fill_in(&mut items, excerpts, budget);
    Ok(items)
}

/// Gives each definition as much of its source as lets all the items fit.
fn fill_in(items: &mut [Item], excerpts: Vec<Excerpt>, budget: Option<usize>) {
    let mut frame = String::new();
    items.iter().for_each(|item| item.write(&item.hit.path, &mut frame));
    let spare = budget.map_or(u32::MAX as usize, |budget| {
        ((budget as f32 * (1.0 - RESERVE)) as usize).saturating_sub(count_tokens(&frame))
    });
    let sizes = Vec::from_iter(excerpts.iter().map(Excerpt::tokens));
    let allowances = budget::allowances(&sizes, spare, budget.unwrap_or(Briefing::DEFAULT_MAX_TOKENS));
    let definitions = items.iter_mut().filter(|item| item.role == Role::Definition);
    for ((item, excerpt), allowance) in definitions.zip(excerpts).zip(allowances) {
        item.source = excerpt.within(allowance);
    }
}

/// The lines that an answer shows.
type Taken = FxHashSet<(FileId, u32)>;

/// The best results whose lines do not overlap.
fn choose<'a, 'v>(
    view: &View,
    ranking: &mut Ranking,
    results: &'a [Ranked<'v>],
    spread: &Spread,
) -> Result<(Vec<(&'a Ranked<'v>, Excerpt)>, Taken)> {
    let least = results.first().map_or(0.0, |best| best.score - spread.margin);
    // Tests come as neighbours, unless the task is about them.
    let is_wanted = |ranked: &&Ranked| {
        matches!(ranked.passage.role, PassageRole::Code | PassageRole::Prose)
            || ranked.passage.role == results[0].passage.role
    };
    let (mut chosen, mut taken) = (Vec::new(), Taken::default());
    for ranked in results.iter().take_while(|ranked| ranked.score >= least).filter(is_wanted).take(spread.definitions) {
        let matched: Vec<u32> = ranking.matched_lines(ranked)?.iter().map(|line| line.line).collect();
        let mut excerpt = Excerpt::of(view, ranked, &matched)?;
        excerpt.retain(|line| taken.insert((ranked.file, line)));
        if excerpt.has_text() {
            chosen.push((ranked, excerpt));
        }
    }
    Ok((chosen, taken))
}
