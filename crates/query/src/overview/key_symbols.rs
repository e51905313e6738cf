//! The types and functions that the rest of the code leans on most.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use snapdex_analysis::census::Census;
use snapdex_analysis::parallel;
use snapdex_model::{SymbolKind, Visibility};
use snapdex_snapshot::{StoredFile, StoredSymbol};

use super::file_graph::FileGraph;
use super::{Entry, Section};
use crate::{Context, Result};

/// Only the most central files have their symbols weighed, and only the most named symbols their users counted.
const MOST_FILES: usize = 1_500;
const MOST_WEIGHED: usize = 300;
const MOST_SHOWN: usize = 40;
/// A test that uses a symbol shows that it is part of an interface, but counts for less than the product's own use.
const TEST_WEIGHT: f64 = 0.3;
/// What only the project itself may use counts for this much less.
const HIDDEN_FACTOR: f64 = 0.6;
/// Each symbol from a file makes the next from it count for this much less, so that the map covers more ground.
const REPEAT_FACTOR: f64 = 0.6;

pub(super) fn entries(context: &Context, files: &[StoredFile], graph: &FileGraph) -> Result<Vec<Entry>> {
    let view = &context.view;
    let mut central = Vec::from_iter((0..files.len()).filter(|&file| graph.counts[file]));
    central.sort_by(|&left, &right| graph.rank[right].total_cmp(&graph.rank[left]));
    central.truncate(MOST_FILES);
    let named = parallel::map(&central, |&file| -> Result<_> {
        context.stop.check()?;
        let mut named = Vec::new();
        for (id, shape) in view.symbols_in(files[file].id)?.zip(view.shapes_in(files[file].id)?) {
            if shape.kind.is_type() || shape.kind == SymbolKind::Function {
                named.push((Reverse(view.estimate_references_to(id)?), id));
            }
        }
        Ok(named)
    });
    let (mut named, mut symbols) = (named?.concat(), Vec::new());
    named.sort_by_key(|&(uses, _)| uses);
    for &(_, id) in named.iter().take_while(|(uses, _)| uses.0 > 0).take(MOST_WEIGHED) {
        let symbol = view.symbol(id)?;
        symbols.extend((!symbol.is_test || view.traits(symbol.file)?.is_test).then_some(symbol));
    }
    let mut weighed = Census::new(context).using_files(&symbols, |symbol, users| {
        let (mut product, mut tests) = (0, 0);
        for user in users.filter(|&user| user != symbol.file) {
            if view.traits(user)?.is_test { tests += 1 } else { product += 1 }
        }
        Ok((weight(symbol, product, tests), product, *symbol))
    })?;
    weighed.sort_by(|left, right| right.0.total_cmp(&left.0));
    let mut factors = FxHashMap::default();
    for (weight, _, symbol) in &mut weighed {
        let factor = factors.entry(symbol.file).or_insert(1.0);
        *weight *= *factor;
        *factor *= REPEAT_FACTOR;
    }
    weighed.sort_by(|left, right| right.0.total_cmp(&left.0));
    let entry = |(_, product, symbol): &(f64, usize, StoredSymbol)| {
        Ok(Entry { used_by: Some(*product), ..Entry::of_symbol(Section::KeySymbol, view, symbol)? })
    };
    weighed.iter().take(MOST_SHOWN).map(entry).collect()
}

/// Size counts too: a one-line helper that everything calls says little about the design.
fn weight(symbol: &StoredSymbol, product_users: usize, test_users: usize) -> f64 {
    let lines = f64::from(symbol.end_line.saturating_sub(symbol.start_line));
    let openness = if symbol.visibility == Visibility::Public { 1.0 } else { HIDDEN_FACTOR };
    openness * (1.0 + product_users as f64 + TEST_WEIGHT * test_users as f64).sqrt() * (2.0 + lines).ln()
}
