//! Measures candidates by the others: those in their files, and those that call them.

use rustc_hash::FxHashMap;
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::text::Role;
use snapdex_snapshot::{FileId, View};

use super::question::Question;
use super::ranked::Ranked;
use super::signals::Signal;
use crate::Result;

/// Only the candidates that match best are followed to what they call.
const CALLERS_FOLLOWED: usize = 60;

/// A file with several strong matches is about the query. The `unread` count too.
pub(super) fn measure_files(question: &Question, results: &mut [Ranked], unread: &[Ranked]) {
    let mut masses: FxHashMap<FileId, (f32, f32)> = FxHashMap::default();
    for ranked in results.iter().chain(unread) {
        let strength = ranked.signals.get(Signal::Text) * question.discount(ranked.passage.role);
        let (mass, best) = masses.entry(ranked.file).or_default();
        (*mass, *best) = (*mass + strength.powi(4), best.max(strength));
    }
    let heaviest = masses.values().map(|&(mass, _)| mass).fold(f32::MIN_POSITIVE, f32::max);
    for ranked in results {
        let (mass, best) = masses.get(&ranked.file).copied().unwrap_or_default();
        ranked.signals.set(Signal::File, (mass / heaviest).sqrt());
        ranked.signals.set(Signal::FileBest, best);
    }
}

/// A question names the feature and a detail of it, and the detail is often in a helper of the feature's code.
pub(super) fn measure_callers(view: &View, question: &Question, results: &mut [Ranked]) -> Result<()> {
    let mut by_name: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    for (position, ranked) in results.iter().enumerate() {
        ranked.symbol.into_iter().for_each(|symbol| by_name.entry(symbol.name).or_default().push(position));
    }
    let mut gains = vec![0f32; results.len()];
    for caller in results.iter().take(CALLERS_FOLLOWED).filter(|ranked| ranked.passage.role == Role::Code) {
        let Some(from) = caller.symbol.filter(|symbol| symbol.kind.is_callable()) else { continue };
        let Some((first, last)) = caller.passage.pieces.first().zip(caller.passage.pieces.last()) else { continue };
        for reference in view.references_between(caller.file, first.start..last.end)? {
            let Some(namesakes) = by_name.get(reference.name).filter(|_| reference.name != from.name) else { continue };
            let is_likely = reference.confidence == Confidence::Candidate
                && reference.kind == ReferenceKind::Call
                && namesakes.len() == 1;
            for &position in namesakes {
                let callee = &results[position];
                if is_likely || reference.target.map(|(_, key)| key) == callee.symbol.map(|symbol| symbol.key) {
                    gains[position] = gains[position].max(question.weight(caller.terms & !callee.terms));
                }
            }
        }
    }
    for (ranked, gain) in results.iter_mut().zip(gains) {
        ranked.signals.set(Signal::Caller, gain);
    }
    Ok(())
}
