//! SCIP's symbols, each parsed once and then known by number.

use rustc_hash::FxHashMap;
use scip::symbol::{is_local_symbol, parse_symbol};
use scip::types::descriptor::Suffix;
use snapdex_model::Name;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

pub(super) type SymbolNumber = u32;

#[derive(Debug, Default)]
pub(super) struct Symbols {
    /// By the text of a global symbol; `None` for a malformed one.
    by_text: FxHashMap<String, Option<SymbolNumber>>,
    by_hash: FxHashMap<u64, SymbolNumber>,
    /// Those of the document that is being read.
    locals: FxHashMap<String, SymbolNumber>,
    symbols: Vec<ScipSymbol>,
}

#[derive(Debug, Default)]
pub(super) struct ScipSymbol {
    /// Absent for a local one.
    pub global: Option<Global>,
    /// What its occurrences should read as; empty where that is not known, as for a module.
    pub name: Name,
    pub documentation: String,
    pub implements: Vec<SymbolNumber>,
}

/// Hashes that leave out the package's version, which differs between a library's own index and its users'.
#[derive(Debug, Clone, Copy)]
pub(super) struct Global {
    pub symbol: u64,
    pub package: u64,
}

impl Symbols {
    pub fn start_document(&mut self) {
        self.locals.clear();
    }

    pub fn number(&mut self, text: &str) -> Option<SymbolNumber> {
        let symbols = &mut self.symbols;
        let mut add = |symbol| {
            symbols.push(symbol);
            symbols.len() as SymbolNumber - 1
        };
        if is_local_symbol(text) {
            return Some(*self.locals.entry(text.to_owned()).or_insert_with(|| add(ScipSymbol::default())));
        }
        if let Some(&known) = self.by_text.get(text) {
            return known;
        }
        let number = parse(text).map(|(global, name)| {
            let symbol = ScipSymbol { global: Some(global), name, ..ScipSymbol::default() };
            *self.by_hash.entry(global.symbol).or_insert_with(|| add(symbol))
        });
        self.by_text.insert(text.to_owned(), number);
        number
    }

    pub fn get(&self, number: SymbolNumber) -> &ScipSymbol {
        &self.symbols[number as usize]
    }

    pub fn get_mut(&mut self, number: SymbolNumber) -> &mut ScipSymbol {
        &mut self.symbols[number as usize]
    }
}

fn parse(text: &str) -> Option<(Global, Name)> {
    let symbol = parse_symbol(text).ok()?;
    let package = xxh3_64([&*symbol.scheme, &symbol.package.manager, &symbol.package.name].join("\0").as_bytes());
    let mut hasher = Xxh3::with_seed(package);
    for part in &symbol.descriptors {
        hasher.update(format!("{}\0{}\0{}\0", part.name, part.disambiguator, part.suffix.value()).as_bytes());
    }
    let last = symbol.descriptors.last()?;
    let is_written =
        matches!(last.suffix.enum_value(), Ok(Suffix::Type | Suffix::Term | Suffix::Method | Suffix::Macro));
    let name = if is_written && is_identifier(&last.name) { last.name.as_str() } else { "" };
    Some((Global { symbol: hasher.digest(), package }, name.into()))
}

pub(super) fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_numeric()) && text.chars().all(is_word_character)
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}
