//! The mode `symbol`: definitions by name, from the sorted table of names alone.

use std::cmp::Reverse;
use std::ops::Range;

use memchr::memmem::Finder;
use snapdex_analysis::lookup::{Letters, Mistaken, Qualified, Written, names_like};
use snapdex_analysis::scan::Selection;
use snapdex_model::SymbolKind;
use snapdex_snapshot::text::words;
use snapdex_snapshot::{Layer, StoredSymbol, View};

use super::{Hit, Mode, Search, Summary};
use crate::{Answer, Context, Result, Scope};

/// A partial name stops gathering here.
const MAX_GATHERED: usize = 5_000;

/// The ways in which a name can be like the query without being it, in the order in which they are tried.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    ButForCase,
    Prefixed,
    Partial,
    Misspelled,
}

pub(super) fn search(context: &Context, selection: &Selection, query: &str, scope: &Scope) -> Result<Answer<Search>> {
    let mut answer = Answer::<Search>::new(Summary::of(Mode::Symbol), Vec::new(), 0);
    let exact = if query.ends_with('*') || query.starts_with('*') { Vec::new() } else { selection.symbols(query)? };
    let mut ranked: Vec<_> = exact.into_iter().map(|symbol| (1.0, symbol)).collect();
    if let (true, Written::Name(mut written)) = (ranked.is_empty(), Written::parse(query)) {
        // Parsing takes a star for a pointer's.
        if written.whole.contains('*') {
            written.name = written.whole.rsplit(['.', ':']).next().unwrap_or(written.name);
        }
        for (likeness, relation) in [
            (Likeness::ButForCase, "are the nearest"),
            (Likeness::Partial, "contain it"),
            (Likeness::Misspelled, "are spelled like it"),
        ] {
            context.stop.check()?;
            let symbols = gather(selection, &written, likeness, MAX_GATHERED)?;
            if !symbols.is_empty() {
                answer.summary.uncounted = symbols.len() >= MAX_GATHERED;
                answer
                    .notes
                    .extend((!query.contains('*')).then(|| format!("nothing has this very name; these {relation}")));
                ranked = rank(selection.view, &written, symbols)?;
                break;
            }
        }
    }
    let page = scope.page(&ranked).map(|(score, symbol)| Hit::of_symbol(selection.view, symbol, *score));
    (answer.results, answer.total) = (page.collect::<Result<_>>()?, ranked.len());
    Ok(answer)
}

/// The symbols whose names are alike in this way and whose qualifiers fit. It stops at about `most`.
pub(super) fn gather<'a>(
    selection: &Selection<'a>,
    written: &Qualified,
    likeness: Likeness,
    most: usize,
) -> Result<Vec<StoredSymbol<'a>>> {
    let wanted = written.name.to_ascii_lowercase();
    let (mistaken, finder, letters) = (Mistaken::new(&wanted), Finder::new(&wanted), Letters::of(wanted.as_bytes()));
    let (has_wildcards, mut symbols) = (wanted.contains('*'), Vec::new());
    let may_match = |name: Letters| match likeness {
        Likeness::Misspelled => mistaken.may_be_near(name),
        _ => name.may_hold(letters),
    };
    let matching = |row, name: &[u8]| {
        let is_match = match likeness {
            Likeness::ButForCase | Likeness::Prefixed => true,
            Likeness::Partial if has_wildcards => fits_wildcards(&name.to_ascii_lowercase(), &wanted),
            Likeness::Partial => finder.find(&name.to_ascii_lowercase()).is_some(),
            Likeness::Misspelled => could_be_misspelled(name, wanted.as_bytes()) && mistaken.distance(name).is_some(),
        };
        is_match.then_some(row)
    };
    for place in selection.layers() {
        // Says whether more are wanted.
        let mut add = |row: Option<u32>| -> Result<bool> {
            let Some(row) = row.filter(|_| symbols.len() < most) else { return Ok(symbols.len() < most) };
            for symbol in selection.symbols_with_name(place, row)? {
                let is_qualified = written.path.is_some() || !written.qualifiers.is_empty();
                if !is_qualified || fit(written, &symbol, selection.view.path(symbol.file)?) > 0.0 {
                    symbols.push(symbol);
                }
            }
            Ok(symbols.len() < most)
        };
        if let Some(rows) = rows_to_try(&place.layer, &wanted, likeness)? {
            let each = |row, name: &[u8]| -> Result<bool> { Ok(row < rows.end && add(matching(row, name))?) };
            place.layer.names.text.scan(rows.start, each)?;
            continue;
        }
        for rows in names_like(&place.layer, selection.stop, may_match, matching)? {
            if !rows?.into_iter().try_fold(true, |_, row| add(Some(row)))? {
                break;
            }
        }
    }
    Ok(symbols)
}

/// `None` if the start of a name does not narrow them.
fn rows_to_try(layer: &Layer, wanted: &str, likeness: Likeness) -> Result<Option<Range<u32>>> {
    Ok(Some(match (likeness, wanted.split_once('*')) {
        (Likeness::ButForCase, _) => layer.names_ignoring_case(wanted)?,
        (Likeness::Prefixed, _) => layer.names_with_prefix(wanted)?,
        (Likeness::Misspelled, Some(_)) => 0..0,
        (_, None | Some(("", _))) => return Ok(None),
        (Likeness::Partial, Some((prefix, _))) => layer.names_with_prefix(prefix)?,
    }))
}

fn fits_wildcards(name: &[u8], pattern: &str) -> bool {
    let name = str::from_utf8(name).unwrap_or_default();
    let mut pieces = pattern.split('*');
    let (first, last) = (pieces.next().unwrap_or_default(), pieces.next_back().unwrap_or_default());
    let middle = name.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    middle.and_then(|middle| pieces.try_fold(middle, |rest, piece| Some(rest.split_once(piece)?.1))).is_some()
}

/// Spares most names the edit distance: two slips change the length little, and at most four of the letters used.
fn could_be_misspelled(name: &[u8], wanted: &[u8]) -> bool {
    let letters = |name: &[u8]| {
        name.iter()
            .map(u8::to_ascii_lowercase)
            .filter(u8::is_ascii_lowercase)
            .fold(0u32, |set, byte| set | 1 << (byte - b'a'))
    };
    name.len().abs_diff(wanted.len()) <= 4 && (letters(name) ^ letters(wanted)).count_ones() <= 4
}

/// 1 if the qualifiers end in the symbol's container, a half if they are in its path, else 0.
pub(super) fn fit(written: &Qualified, symbol: &StoredSymbol, path: &str) -> f32 {
    let holds = |text: &str, wanted: &str| words(text).any(|(_, word)| word.eq_ignore_ascii_case(wanted));
    let is_in_place = written.path.is_none_or(|written| path.contains(written))
        && written.qualifiers.iter().all(|word| holds(symbol.container, word) || holds(path, word));
    match written.qualifiers.last() {
        Some(last) if is_in_place && holds(symbol.container, last) => 1.0,
        last if is_in_place && (last.is_some() || written.path.is_some()) => 0.5,
        _ => 0.0,
    }
}

/// Orders by [`standing`] and by how much of the name was written, then by use.
pub(super) fn rank<'a>(
    view: &'a View,
    written: &Qualified,
    symbols: Vec<StoredSymbol<'a>>,
) -> Result<Vec<(f32, StoredSymbol<'a>)>> {
    let mut keyed = Vec::with_capacity(symbols.len());
    for symbol in symbols {
        let (path, uses) = (view.path(symbol.file)?, view.estimate_references_to(symbol.id)?);
        let [own, other] = [symbol.name, written.name].map(|name| name.len().max(1) as f32);
        let score =
            own.min(other) / own.max(other) * standing(view, &symbol)? * (1.0 + fit(written, &symbol, path)) / 2.0;
        keyed.push(((Reverse(score.to_bits()), Reverse(uses), path, symbol.line), score, symbol));
    }
    keyed.sort_by_key(|&(key, ..)| key);
    Ok(keyed.into_iter().map(|(_, score, symbol)| (score, symbol)).collect())
}

/// Among namesakes, how likely this one is meant: 1 for a function or type of the project's own code.
pub(super) fn standing(view: &View, symbol: &StoredSymbol) -> Result<f32> {
    let traits = view.traits(symbol.file)?;
    let discounts = [
        (symbol.kind == SymbolKind::Section, 0.3),
        (traits.is_test || symbol.is_test, 0.5),
        (traits.is_generated || traits.is_vendored, 0.5),
        (symbol.kind.is_value() || symbol.kind == SymbolKind::Module, 0.8),
        (symbol.is_declaration, 0.9),
    ];
    Ok(discounts.into_iter().filter(|&(applies, _)| applies).map(|(_, factor)| factor).product())
}
