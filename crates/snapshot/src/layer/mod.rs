//! One layer's tables, without regard to the layers around it.

mod content;
pub(crate) mod flags;

use std::any::{Any, TypeId};
use std::ops::Range;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use snapdex_model::{LookupKey, SymbolKey};

use crate::table::{Table, first_hash_from, partition_point};
use crate::tables::{self, EdgeFiles, Files, Imports, Lookups, Masks, Names, Providers, References, Symbols, Targets};
use crate::{Packed, Part, Result};
use content::Content;
pub use content::Frame;
use flags::{SCOPE_OWN, compare_folded};

/// The tables of one layer. Row numbers are this layer's own, and masks are not applied: see [`View`](crate::View).
#[derive(Debug)]
pub struct Layer {
    part: Part,
    /// The files whose content it holds.
    pub files: Files,
    /// What was left out.
    pub skipped: tables::Skipped,
    /// What it hides in the layers below.
    pub masks: Masks,
    /// The interned strings.
    pub names: Names,
    /// The definitions.
    pub symbols: Symbols,
    /// The files whose edges it holds.
    pub edge_files: EdgeFiles,
    /// Those of them whose resolution failed, if any did.
    pub failed_files: Option<tables::FailedFiles>,
    /// The uses of names.
    pub references: References,
    /// What they stand for.
    pub targets: Targets,
    /// The imported modules.
    pub imports: Imports,
    pub(crate) routes: Option<tables::Routes>,
    pub(crate) outside: Option<(tables::OutsideNames, tables::OutsideUses)>,
    pub(crate) linked: tables::LinkedRepositories,
    pub(crate) content: Content,
    /// Where the rows of `targets` that lead into its own repository end.
    own_targets_end: OnceLock<u32>,
    cache: RwLock<Vec<(TypeId, Arc<dyn Any + Send + Sync>)>>,
}

impl Layer {
    /// Reads the metadata of the tables that most questions need.
    pub fn open(part: Part) -> Result<Self> {
        fn open<T: Table>(part: &Part) -> Result<T> {
            T::open(part.blob(T::FILE)?)
        }
        Ok(Self {
            files: open(&part)?,
            skipped: open(&part)?,
            masks: open(&part)?,
            names: open(&part)?,
            symbols: open(&part)?,
            edge_files: open(&part)?,
            failed_files: part.get(tables::FailedFiles::FILE).map(tables::FailedFiles::open).transpose()?,
            references: open(&part)?,
            targets: open(&part)?,
            imports: open(&part)?,
            routes: part.get(tables::Routes::FILE).map(tables::Routes::open).transpose()?,
            outside: match part.get(tables::OutsideNames::FILE) {
                Some(_) => Some((open(&part)?, open(&part)?)),
                None => None,
            },
            linked: open(&part)?,
            content: Content::new(open(&part)?, part.blob(tables::CONTENT)?.clone()),
            own_targets_end: OnceLock::new(),
            cache: RwLock::default(),
            part,
        })
    }

    /// Its files.
    pub fn part(&self) -> &Part {
        &self.part
    }

    /// Whether a compiler gave it any edge or annotation.
    pub fn has_compiler_edges(&self) -> bool {
        self.part.get(tables::Annotations::FILE).is_some()
    }

    /// A further table, opened on first use.
    pub fn table<T: Table + Send + Sync + 'static>(&self) -> Result<Arc<T>> {
        self.cached(|| T::open(self.part.blob(T::FILE)?))
    }

    /// As [`table`](Self::table), for one that a layer need not have.
    pub fn optional_table<T: Table + Send + Sync + 'static>(&self) -> Result<Option<Arc<T>>> {
        self.part.get(T::FILE).map(|_| self.table()).transpose()
    }

    /// The layer's one value of type `T`, made on first use and kept for as long as the layer is open.
    pub fn cached<T: Send + Sync + 'static, E>(&self, make: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let find = |cache: &[(TypeId, Arc<dyn Any + Send + Sync>)]| {
            cache.iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.clone().downcast().ok()
        };
        if let Some(value) = find(&self.cache.read().unwrap_or_else(PoisonError::into_inner)) {
            return Ok(value);
        }
        let value = Arc::new(make()?);
        let mut cache = self.cache.write().unwrap_or_else(PoisonError::into_inner);
        Ok(find(&cache).unwrap_or_else(|| {
            cache.push((TypeId::of::<T>(), value.clone()));
            value
        }))
    }

    /// The row of `names` that holds exactly `name`.
    pub fn find_name(&self, name: &str) -> Result<Option<u32>> {
        let (names, wanted) = (&self.names.text, name.as_bytes());
        let row =
            names.partition_point(|found| compare_folded(found, wanted).then_with(|| found.cmp(wanted)).is_lt())?;
        Ok((row < self.names.rows && names.get(row)? == name).then_some(row))
    }

    /// The rows of `names` that equal `name` but for ASCII case.
    pub fn names_ignoring_case(&self, name: &str) -> Result<Range<u32>> {
        self.names_matching(name, usize::MAX)
    }

    /// The rows of `names` that start with `prefix`, ignoring ASCII case.
    pub fn names_with_prefix(&self, prefix: &str) -> Result<Range<u32>> {
        self.names_matching(prefix, prefix.len())
    }

    fn names_matching(&self, text: &str, compared: usize) -> Result<Range<u32>> {
        let order = |name: &[u8]| compare_folded(&name[..name.len().min(compared)], text.as_bytes());
        let names = &self.names.text;
        Ok(names.partition_point(|name| order(name).is_lt())?..names.partition_point(|name| order(name).is_le())?)
    }

    /// The row of the symbol with `key`.
    pub fn find_symbol(&self, key: SymbolKey) -> Result<Option<u32>> {
        let symbols = &self.symbols;
        let place = first_hash_from(0..symbols.rows, key.0, |place| symbols.key.get(symbols.by_key.get(place)?))?;
        if place == symbols.rows {
            return Ok(None);
        }
        let row = symbols.by_key.get(place)?;
        Ok((symbols.key.get(row)? == key.0).then_some(row))
    }

    /// The rows of `targets` with this scope.
    pub(crate) fn targets_in(&self, scope: u16) -> Result<Range<u32>> {
        let table = &self.targets;
        let end = || partition_point(table.rows, |row| Ok(table.scope.get(row)? <= scope));
        match (scope, self.own_targets_end.get()) {
            (SCOPE_OWN, Some(&end)) => Ok(0..end),
            (SCOPE_OWN, None) => end().map(|end| 0..*self.own_targets_end.get_or_init(|| end)),
            _ => Ok(partition_point(table.rows, |row| Ok(table.scope.get(row)? < scope))?..end()?),
        }
    }

    /// The rows of `targets` that stand for one symbol: one for each name that it goes by.
    pub(crate) fn targets_with_key(&self, scope: u16, key: u64) -> Result<Range<u32>> {
        let (rows, keys) = (self.targets_in(scope)?, &self.targets.key);
        let start = first_hash_from(rows.clone(), key, |row| keys.get(row))?;
        let mut end = start;
        while end < rows.end && keys.get(end)? == key {
            end += 1;
        }
        Ok(start..end)
    }

    /// The row of `targets` with this name, in a scope that has no keys.
    pub(crate) fn target_named(&self, scope: u16, name: u32) -> Result<Option<u32>> {
        let table = &self.targets;
        let pair = |row| Ok((table.scope.get(row)?, table.name.get(row)?));
        let row = partition_point(table.rows, |row| pair(row).map(|found| found < (scope, name)))?;
        Ok((row < table.rows && pair(row)? == (scope, name)).then_some(row))
    }

    /// The rows of `symbols` that the file in `row` defines.
    pub fn symbols_of(&self, row: u32) -> Result<Range<u32>> {
        within(self.files.symbols_end.range_ending_at(row)?, self.symbols.rows, &self.files.symbols_end)
    }

    /// The number of frames of text.
    pub fn frame_count(&self) -> u32 {
        self.content.frame_count()
    }

    /// The text in `row` of `frames`. With `keep`, it is likely to be read again soon.
    pub fn frame(&self, row: u32, keep: bool) -> Result<Frame> {
        self.content.frame(row, keep)
    }

    /// The rows of `references` that leave the edge file in `row`.
    pub fn references_of(&self, row: u32) -> Result<Range<u32>> {
        let ends = &self.edge_files.references_end;
        within(ends.range_ending_at(row)?, self.references.rows, ends)
    }

    /// The rows of `files` that the resolver finds under `key`.
    pub fn providers(&self, key: LookupKey) -> Result<Vec<u32>> {
        let table = self.table::<Providers>()?;
        table.key.find(key.0)?.map_or(Ok(Vec::new()), |row| Ok(table.files.list(row)?.collect()))
    }

    /// The rows of `edge_files` that may have looked `key` up.
    pub fn dependents(&self, key: LookupKey) -> Result<Vec<u32>> {
        let table = self.table::<Lookups>()?;
        table.key.find(key.0 as u32)?.map_or(Ok(Vec::new()), |row| Ok(table.edge_files.list(row)?.collect()))
    }

    /// The facts that other files can see of the file in `row`.
    pub fn outline(&self, row: u32) -> Result<Packed> {
        self.facts(row).map(|(outline, _)| Packed(outline.into()))
    }

    /// The rest of its facts.
    pub fn body(&self, row: u32) -> Result<Packed> {
        self.facts(row).map(|(_, body)| Packed(body.into()))
    }

    fn facts(&self, row: u32) -> Result<(&[u8], &[u8])> {
        let (blob, range) = (self.part.blob(tables::FACTS)?, self.files.facts_end.range_ending_at(row)?);
        let facts = blob.slice(range.start as usize..range.end as usize)?;
        let outline_size = self.files.outline_size.get(row)? as usize;
        facts.split_at_checked(outline_size).ok_or_else(|| blob.malformed("an outline is longer than its facts"))
    }
}

/// Checks a range before anyone sizes a collection by it.
fn within(range: Range<u32>, rows: u32, source: &crate::table::Column<u32>) -> Result<Range<u32>> {
    if range.end <= rows { Ok(range) } else { Err(source.malformed("a range of rows is out of bounds")) }
}
