//! The definitions and files that a report names, and what else only a report tells of a candidate.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{is_product, split_path, stem};
use snapdex_analysis::scan::Selection;
use snapdex_model::SymbolKind;
use snapdex_snapshot::text::{parts, words};
use snapdex_snapshot::{FileId, StoredSymbol};

use super::keywords::Keywords;
use super::parts::{Part, Report};
use crate::Result;
use crate::search::auto::indexes::{Candidate, Indexes};
use crate::search::auto::ranked::Ranked;
use crate::search::auto::signals::Signal;
use crate::text::is_in_name;

const MAX_NAMES: usize = 200;
/// A name with more definitions than this points at none of them.
const MAX_NAMESAKES: usize = 200;
const MAX_MENTIONED: usize = 24;
/// What a file's name is worth where the report has it in another folder.
const ELSEWHERE: f32 = 0.3;

pub struct Clues<'a, 'r> {
    /// As it was pasted, with its links and frames.
    text: &'r str,
    keywords: &'r Keywords,
    is_bare: bool,
    /// What the report names, each with how surely, the surest first.
    pub mentioned: Vec<(StoredSymbol<'a>, f32)>,
    /// For each file so far: how well it matches the title, and how surely the report names it.
    files: FxHashMap<FileId, (f32, f32)>,
}

impl<'a, 'r> Clues<'a, 'r> {
    pub fn new(selection: &Selection<'a>, text: &'r str, report: &Report, keywords: &'r Keywords) -> Result<Self> {
        let written: FxHashSet<&str> = words(text).map(|(_, word)| word).collect();
        let mut mentioned = Vec::new();
        for (name, weight) in names(report) {
            let definitions = definitions(selection, name)?;
            // `save` is `Model.save` in a report that speaks of `Model`.
            let is_owned =
                |symbol: &StoredSymbol| symbol.container.rsplit('.').next().is_some_and(|it| written.contains(it));
            let owned = definitions.iter().filter(|symbol| is_owned(symbol)).count();
            let rivals = |symbol: &StoredSymbol| if is_owned(symbol) { owned } else { definitions.len() };
            mentioned.extend(definitions.iter().map(|symbol| (*symbol, weight / (rivals(symbol) as f32).sqrt())));
        }
        mentioned.sort_by(|left, right| right.1.total_cmp(&left.1));
        mentioned.truncate(MAX_MENTIONED);
        Ok(Self { text, keywords, is_bare: report.is_bare(), mentioned, files: FxHashMap::default() })
    }

    /// `best` is the text score that counts as 1.
    pub fn measure(&mut self, indexes: &Indexes, best: f32, candidate: &Candidate, ranked: &mut Ranked) -> Result<()> {
        let Some(layer) = indexes.position_of(ranked.file) else { return Ok(()) };
        let score = |row: u32| self.keywords.scores[layer].get(row as usize).copied().unwrap_or_default();
        let signals = &mut ranked.signals;
        signals.set(Signal::Text, score(candidate.row) / best);
        if let Some(parent) = ranked.symbol.and_then(|symbol| symbol.parent) {
            let rows = indexes.rows_of(ranked.file, Some(parent))?;
            signals.set(Signal::Owner, rows.map(score).fold(0.0, f32::max) / best);
        }
        if self.is_bare {
            signals.set(Signal::Trace, signals.get(Signal::Frame).powi(2));
        }
        let own = ranked.symbol.map(|symbol| symbol.id);
        let mention = self.mentioned.iter().find(|(symbol, _)| Some(symbol.id) == own);
        signals.set(Signal::Mention, mention.map_or(0.0, |&(_, weight)| weight));
        let (title, named) = match self.files.get(&ranked.file) {
            Some(&known) => known,
            None => {
                let file = indexes.selection.view.file(ranked.file)?;
                let title = self.keywords.title_score(layer, indexes.rows_in(ranked.file)?, file.size);
                *self.files.entry(ranked.file).or_insert((title, names_file(self.text, file.path)))
            }
        };
        signals.set(Signal::FileTitle, title);
        signals.set(Signal::FileMention, named);
        Ok(())
    }
}

/// The words that are written as names, each once, with what its best place in the report is worth.
fn names(report: &Report) -> Vec<(&str, f32)> {
    let (mut names, mut seen) = (Vec::new(), FxHashSet::default());
    for (part, text) in report.parts() {
        let weight = match part {
            Part::Title => 1.0,
            Part::Quoted => 0.6,
            Part::Prose => 0.5,
            Part::Code => 0.3,
        };
        for (offset, word) in words(text) {
            let (before, after) = (&text[..offset], &text[offset + word.len()..]);
            let is_name = part == Part::Quoted
                || parts(word).next() != Some(word)
                || before.ends_with(['.', '`'])
                || after.starts_with(['(', '`'])
                || word.starts_with(char::is_uppercase) && offset > 0;
            if is_name && word.len() > 1 && names.len() < MAX_NAMES && seen.insert(word) {
                names.push((word, weight));
            }
        }
    }
    names
}

/// Those in the project's own code. The names of a reporter's code are often those of some test too.
fn definitions<'a>(selection: &Selection<'a>, name: &str) -> Result<Vec<StoredSymbol<'a>>> {
    let (view, mut found) = (selection.view, Vec::new());
    for id in view.symbols_named(name)? {
        let file = view.file_of(id)?;
        if is_product(view.traits(file)?) && selection.covers(file)? {
            found.extend(Some(view.symbol(id)?).filter(|symbol| !symbol.is_test && symbol.kind != SymbolKind::Section));
        }
        if found.len() > MAX_NAMESAKES {
            return Ok(Vec::new());
        }
    }
    Ok(found)
}

/// How surely `text` names a file: as `folder/name.ext`, as the module `folder.name`, or by a name of several words.
fn names_file(text: &str, path: &str) -> f32 {
    let (folders, name) = split_path(path);
    let (folder, stem) = (folders.trim_end_matches('/').rsplit('/').next().unwrap_or_default(), stem(path));
    let is_distinctive = stem.split(['-', '.']).flat_map(parts).nth(1).is_some();
    let is_inside = |letter| is_in_name(letter) || letter == '-';
    let sureness = |offset: usize| {
        let (before, after) = (&text[..offset], &text[offset + stem.len()..]);
        let (is_whole, owner) = (text[offset..].starts_with(name), before.trim_end_matches(['/', '\\', '.', ':']));
        let is_in_folder = !folder.is_empty() && owner.len() < before.len() && owner.ends_with(folder);
        match () {
            _ if before.ends_with(is_inside) || after.starts_with(is_inside) => 0.0,
            _ if is_in_folder || is_distinctive => 1.0,
            _ if is_whole && before.ends_with(['/', '\\']) && !folder.is_empty() => ELSEWHERE,
            _ => f32::from(is_whole),
        }
    };
    text.match_indices(stem).filter(|_| !stem.is_empty()).map(|(offset, _)| sureness(offset)).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_is_named_by_its_path_its_module_or_a_distinctive_name() {
        let texts = ["in C:\\shop\\cart.x", "use shop.cart", "see cart.x", "/lib/other/cart.x", "a cart", "my_cart.x"];
        assert_eq!(texts.map(|text| names_file(text, "src/shop/cart.x")), [1.0, 1.0, 1.0, ELSEWHERE, 0.0, 0.0]);
        let texts = ["the rule no-tabs fails", "the rule no-tabs-here fails"];
        assert_eq!(texts.map(|text| names_file(text, "rules/no-tabs.x")), [1.0, 0.0]);
    }
}
