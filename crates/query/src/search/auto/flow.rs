//! Moves score along the graph, from what a query describes or names to the code that does the work for it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use snapdex_analysis::code::is_product;
use snapdex_model::{Confidence, ReferenceKind, Span};
use snapdex_snapshot::text::Role;
use snapdex_snapshot::{StoredReference, StoredSymbol, SymbolId, View};

use super::ranked::Ranked;
use super::signals::Signal;
use crate::Result;

/// How fast a result's say falls with its distance from the best score.
const FALL: f32 = 0.7;
/// An unresolved call is shared among the functions of its name, if they are no more than this many.
const MAX_NAMESAKES: usize = 5;
const SIGNALS: [Signal; 2] = [Signal::Callee, Signal::Reached];

/// What has flowed to each symbol, for each of [`SIGNALS`].
pub(super) struct Flow<'a> {
    view: &'a View,
    gains: BTreeMap<SymbolId, [f32; 2]>,
    namesakes: FxHashMap<&'a str, Vec<SymbolId>>,
}

impl<'a> Flow<'a> {
    /// Follows the edges that leave the `best` results, which are in order, and the symbols that the query names.
    pub fn new(view: &'a View, best: &[Ranked<'a>], named: &[(StoredSymbol<'a>, f32)]) -> Result<Self> {
        let mut flow = Self { view, gains: BTreeMap::new(), namesakes: FxHashMap::default() };
        for ranked in best.iter().filter(|ranked| ranked.passage.role == Role::Code) {
            let Some(symbol) = &ranked.symbol else { continue };
            flow.leave(symbol, &ranked.passage.pieces, 0, (FALL * (ranked.score - best[0].score)).exp())?;
        }
        for (symbol, weight) in named.iter().filter(|(symbol, _)| !symbol.kind.is_type()) {
            flow.leave(symbol, &[symbol.span], 1, *weight)?;
        }
        // What everything uses says little about this query.
        for (&id, gains) in &mut flow.gains {
            let damping = (1.0 + view.estimate_references_to(id)? as f32).sqrt();
            *gains = gains.map(|gain| (gain / damping).sqrt().min(1.5));
        }
        Ok(flow)
    }

    /// The functions that gained, those that gained most first.
    pub fn functions(&self) -> Result<Vec<SymbolId>> {
        let mut functions = Vec::new();
        for (&id, gains) in &self.gains {
            if self.view.symbol_kind(id)?.is_callable() {
                functions.push((id, gains.iter().sum::<f32>()));
            }
        }
        functions.sort_by(|left, right| right.1.total_cmp(&left.1));
        Ok(functions.into_iter().map(|(id, _)| id).collect())
    }

    pub fn measure(&self, ranked: &mut Ranked) {
        let gains = ranked.symbol.and_then(|symbol| self.gains.get(&symbol.id)).copied().unwrap_or_default();
        SIGNALS.into_iter().zip(gains).for_each(|(signal, gain)| ranked.signals.set(signal, gain));
    }

    fn leave(&mut self, from: &StoredSymbol<'a>, pieces: &[Span], signal: usize, strength: f32) -> Result<()> {
        let mut shares: FxHashMap<SymbolId, f32> = FxHashMap::default();
        for piece in pieces {
            for reference in self.view.references_between(from.file, piece.start..piece.end)? {
                match self.view.target_of(&reference)? {
                    // Neither hands any work on.
                    Some(_) if matches!(reference.kind, ReferenceKind::Import | ReferenceKind::Overrides) => {}
                    Some(target) => *shares.entry(target).or_default() = 1.0,
                    None => {
                        let guesses = self.guesses(&reference)?;
                        for &guess in guesses {
                            shares.entry(guess).or_insert(1.0 / guesses.len() as f32);
                        }
                    }
                }
            }
        }
        for (target, share) in shares.into_iter().filter(|&(target, _)| target != from.id) {
            self.gains.entry(target).or_default()[signal] += strength * share;
        }
        Ok(())
    }

    /// The functions that an unresolved call may run.
    fn guesses(&mut self, reference: &StoredReference<'a>) -> Result<&[SymbolId]> {
        if reference.kind != ReferenceKind::Call || reference.confidence != Confidence::Candidate {
            return Ok(&[]);
        }
        if !self.namesakes.contains_key(reference.name) {
            let mut functions = Vec::new();
            for id in self.view.symbols_named(reference.name)? {
                if self.view.symbol_kind(id)?.is_callable() && is_product(self.view.traits(self.view.file_of(id)?)?) {
                    functions.push(id);
                }
                if functions.len() > MAX_NAMESAKES {
                    functions.clear();
                    break;
                }
            }
            self.namesakes.insert(reference.name, functions);
        }
        Ok(&self.namesakes[reference.name])
    }
}
