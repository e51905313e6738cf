//! The steps from a query to its results.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::scan::Selection;
use snapdex_snapshot::{FileId, View};

use super::flow::Flow;
use super::indexes::{Candidate, Indexes};
use super::question::Question;
use super::ranked::Ranked;
use super::reading::Reader;
use super::report::Clues;
use super::signals::{Signal, Signals};
use super::{company, judge, readers, verbatim};
use crate::{Context, Result};

/// How much work a query gets. Reading is most of it.
struct Effort {
    /// How many candidates are read for their words alone.
    read: usize,
    /// How many results have their edges followed, and how many more functions that may bring.
    followed: usize,
    reached: usize,
}

const FOR_QUESTION: Effort = Effort { read: 40, followed: 8, reached: 6 };
const FOR_REPORT: Effort = Effort { read: 80, followed: 25, reached: 20 };
/// Before a candidate is read, BM25 stands in with this weight for the signals that reading gives.
const UNREAD_WEIGHT: f32 = 4.0;

/// Reads the likelier candidates, follows the best to what they use, and gives them all in order.
/// A report comes with its clues, and the text score that counts as 1.
pub(super) fn results<'a>(
    context: &Context,
    (selection, indexes): (&Selection<'a>, &Indexes),
    reader: &mut Reader,
    mut candidates: Vec<Candidate>,
    mut report: Option<(Clues<'a, '_>, f32)>,
) -> Result<Vec<Ranked<'a>>> {
    let (view, question) = (selection.view, reader.question);
    let mut named = report.as_ref().map(|(clues, _)| clues.mentioned.clone()).unwrap_or_default();
    let effort = if question.is_report { FOR_REPORT } else { FOR_QUESTION };
    let mut glance = |candidate: &Candidate| -> Result<Ranked<'a>> {
        let mut ranked = judge::glance(view, question, candidate)?;
        if let Some((clues, best)) = &mut report {
            clues.measure(indexes, *best, candidate, &mut ranked)?;
        }
        Ok(ranked)
    };
    let mut results = candidates.iter().map(&mut glance).collect::<Result<Vec<_>>>()?;
    company::measure_files(question, &mut results, &[]);
    sort_by(view, &mut results, |signals| signals.score(question) + UNREAD_WEIGHT * signals.get(Signal::Text));
    let mut unread = Vec::from_iter(results.extract_if(effort.read.min(results.len()).., |it| !it.is_called_for));
    readers::read_all(context, reader, &mut results)?;
    company::measure_callers(view, question, &mut results)?;
    verbatim::put_sources_first(view, &mut results)?;
    if question.identifier.is_none() {
        sort(view, question, &mut results);
        let frames = results.iter().filter_map(|ranked| Some((ranked.symbol?, ranked.signals.get(Signal::Frame))));
        named.extend(frames.filter(|&(_, depth)| depth > 0.5));
        let (flow, mut reached) =
            (Flow::new(view, &results[..effort.followed.min(results.len())], &named)?, Vec::new());
        for id in flow.functions()? {
            let known = candidates.len();
            if reached.len() == effort.reached {
                break;
            } else if let Some(position) = unread.iter().position(|it| it.symbol.is_some_and(|own| own.id == id)) {
                reached.push(unread.remove(position));
            } else if indexes.add(&mut candidates, view.file_of(id)?, Some(id))?.is_some() {
                reached.extend(candidates.get(known).map(&mut glance).transpose()?);
            }
        }
        readers::read_all(context, reader, &mut reached)?;
        // A report describes a symptom, whose cause may share no word with it. A question's answer does.
        results.extend(reached.into_iter().filter(|ranked| question.is_report || ranked.terms != 0));
        results.iter_mut().for_each(|ranked| flow.measure(ranked));
        company::measure_files(question, &mut results, &unread);
    }
    put_in_order(view, question, &mut results)?;
    Ok(results)
}

fn sort(view: &View, question: &Question, results: &mut [Ranked]) {
    sort_by(view, results, |signals| signals.score(question));
}

/// Scores the results. Ties go by place, which is the same whatever layer a file is in.
fn sort_by(view: &View, results: &mut [Ranked], score: impl Fn(&Signals) -> f32) {
    results.iter_mut().for_each(|ranked| ranked.score = score(&ranked.signals));
    let place = |ranked: &Ranked| (view.path(ranked.file).ok(), ranked.symbol.map(|symbol| symbol.line));
    results.sort_by(|left, right| right.score.total_cmp(&left.score).then_with(|| place(left).cmp(&place(right))));
}

/// Leaves the best passage of each symbol, and lowers a result that adds little to those before it.
fn put_in_order(view: &View, question: &Question, results: &mut Vec<Ranked>) -> Result<()> {
    sort(view, question, results);
    let (mut symbols, mut names) = (FxHashSet::default(), FxHashSet::default());
    let mut counts: FxHashMap<FileId, f32> = FxHashMap::default();
    results.retain(|ranked| symbols.insert((ranked.file, ranked.symbol.map(|symbol| symbol.id))));
    for ranked in results.iter_mut() {
        // A compiled copy or a header has the same path but for its extension.
        let path = view.path(ranked.file)?;
        let module = (view.layer(ranked.file.layer)?.repository, path.rsplit_once('.').map_or(path, |(stem, _)| stem));
        let is_new = names.insert((module, ranked.symbol.map(|symbol| symbol.name)));
        ranked.signals.set(Signal::Repeat, !is_new);
        let count = counts.entry(ranked.file).or_default();
        ranked.signals.set(Signal::Crowd, count.ln_1p() / 3.0);
        *count += 1.0;
    }
    sort(view, question, results);
    Ok(())
}
