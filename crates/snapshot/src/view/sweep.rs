//! The references to many symbols at once, read a file at a time straight from the columns.
//!
//! Looking one symbol's references up costs about a hundred times what it does to pass over as many rows.

use std::iter::zip;
use std::ops::Range;

use snapdex_model::{Confidence, ReferenceKind, SymbolKey};

use super::{FileId, Numbering, StoredReference, SymbolId, View, ViewLayer};
use crate::Result;
use crate::layer::flags::unpack_reference;
use crate::table::GROUP;

/// With this many symbols for each key that is wanted, searching for each is quicker than reading them all.
const SYMBOLS_PER_SEARCH: usize = 64;
const ROWS_AT_ONCE: u32 = 1 << 14;

/// A pass over the references of a view. Its files can be read in any order, on any thread.
pub struct Sweep<'a> {
    view: &'a View,
    /// What the targets of edges go by.
    pub numbering: Numbering,
    /// The files that it covers.
    pub files: Vec<SweptFile<'a>>,
    /// For each row of each layer's `targets`, one more than the number of its symbol; 0 for one to pass over.
    leads: Vec<Vec<u32>>,
}

/// A file with its current references.
pub struct SweptFile<'a> {
    /// The file.
    pub id: FileId,
    /// The numbers of its symbols.
    pub numbers: Range<u32>,
    place: &'a ViewLayer,
    rows: Range<u32>,
}

/// A reference or a hint that leads into the view.
#[derive(Debug, Clone, Copy)]
pub struct Edge {
    /// Its position among all the references of its file.
    pub position: u32,
    /// The number of its symbol, which may be hidden. A key that no layer has gets a number past the last.
    pub target: u32,
    /// The same for the edges of one [layer](SweptFile::layer) that call one symbol by one name.
    pub spelling: u32,
    /// How it is used.
    pub kind: ReferenceKind,
    /// How far to trust the target.
    pub confidence: Confidence,
    /// Whether it is written after a receiver or qualifier.
    pub is_member: bool,
}

impl View {
    /// A sweep of every file, and of the references to every symbol.
    pub fn sweep(&self) -> Result<Sweep<'_>> {
        let mut sweep = Sweep::new(self)?;
        let mut unknown = sweep.numbering.count;
        for place in self.layers() {
            for repository in 0..self.repositories().len() {
                let Some(scope) = self.scope_of(place, repository)? else { continue };
                let rows = place.layer.targets_in(scope)?;
                let keys = place.layer.targets.key.read(rows.clone())?;
                let leads = &mut sweep.leads[place.index as usize][rows.start as usize..][..keys.len()];
                for home in self.layers_of(repository) {
                    find_keys(home, sweep.numbering.of(SymbolId { layer: home.index, row: 0 }), &keys, leads)?;
                }
                for (position, lead) in leads.iter_mut().enumerate().filter(|(_, lead)| **lead == 0) {
                    unknown = unknown.saturating_add((position == 0 || keys[position - 1] != keys[position]).into());
                    *lead = unknown;
                }
            }
            sweep.add_files(place, |_| true)?;
        }
        Ok(sweep)
    }

    /// A sweep of the references to these symbols, in the files that may have some.
    pub fn sweep_to(&self, symbols: &[SymbolId]) -> Result<Sweep<'_>> {
        let mut sweep = Sweep::new(self)?;
        let no_group = |place: &ViewLayer| vec![false; place.layer.references.rows.div_ceil(GROUP) as usize];
        let mut groups = Vec::from_iter(self.layers().iter().map(no_group));
        for &symbol in symbols {
            self.for_targets_of(symbol, |place, target| {
                sweep.leads[place.index as usize][target as usize] = sweep.numbering.of(symbol) + 1;
                for group in place.layer.targets.groups.list(target)? {
                    groups[place.index as usize].get_mut(group as usize).into_iter().for_each(|it| *it = true);
                }
                Ok(())
            })?;
        }
        for (place, groups) in zip(self.layers(), groups) {
            let holding = |rows: &Range<u32>| (rows.start / GROUP) as usize..rows.end.div_ceil(GROUP) as usize;
            sweep.add_files(place, |rows| groups[holding(rows)].contains(&true))?;
        }
        Ok(sweep)
    }
}

/// Sets the leads of those of some ascending keys that a layer defines.
fn find_keys(home: &ViewLayer, first_number: u32, keys: &[u64], leads: &mut [u32]) -> Result<()> {
    let table = &home.layer.symbols;
    if keys.len() * SYMBOLS_PER_SEARCH < table.rows as usize {
        for (&key, lead) in zip(keys, leads) {
            *lead = home.layer.find_symbol(SymbolKey(key))?.map_or(*lead, |row| first_number + row + 1);
        }
        return Ok(());
    }
    let (defined, mut next) = (table.key.read(0..table.rows)?, 0);
    for start in (0..table.rows).step_by(ROWS_AT_ONCE as usize) {
        let rows = table.by_key.read(start..table.rows.min(start.saturating_add(ROWS_AT_ONCE)))?;
        if rows.iter().any(|&row| row >= table.rows) {
            return Err(table.by_key.malformed("a row number is out of range"));
        }
        // On its own, this loop lets the processor wait for many scattered reads at once.
        let sorted = Vec::from_iter(rows.iter().map(|&row| defined[row as usize]));
        let mut position = 0;
        while next < keys.len() && position < sorted.len() {
            let (wanted, found) = (keys[next], sorted[position]);
            leads[next] = if wanted == found { first_number + rows[position] + 1 } else { leads[next] };
            (next, position) = (next + usize::from(wanted <= found), position + usize::from(wanted > found));
        }
    }
    Ok(())
}

impl<'a> Sweep<'a> {
    fn new(view: &'a View) -> Result<Self> {
        let leads = view.layers().iter().map(|place| vec![0; place.layer.targets.rows as usize]).collect();
        Ok(Self { view, numbering: view.numbering()?, files: Vec::new(), leads })
    }

    fn add_files(&mut self, place: &'a ViewLayer, is_wanted: impl Fn(&Range<u32>) -> bool) -> Result<()> {
        for row in 0..place.layer.edge_files.rows {
            let rows = place.layer.references_of(row)?;
            if is_wanted(&rows)
                && let Some(id) = self.view.current_file(place, row)?
            {
                let symbols = self.view.layer(id.layer)?.layer.symbols_of(id.row)?;
                let number = |row| self.numbering.of(SymbolId { layer: id.layer, row });
                self.files.push(SweptFile { id, numbers: number(symbols.start)..number(symbols.end), place, rows });
            }
        }
        Ok(())
    }

    /// The edges that leave a file, by offset.
    pub fn edges(&self, file: &SweptFile) -> Result<Vec<Edge>> {
        let (table, leads) = (&file.place.layer.references, &self.leads[file.place.index as usize]);
        let (spellings, flags) = (table.target.read(file.rows.clone())?, table.flags.read(file.rows.clone())?);
        // Which rows are kept can't be predicted, so each is written, and only then counted or not.
        let (mut kept, mut count) = (vec![(0, 0); spellings.len()], 0);
        for (position, &spelling) in (0..).zip(&spellings) {
            let lead = leads.get(spelling as usize);
            kept[count] = (position, *lead.ok_or_else(|| table.target.malformed("a row number is out of range"))?);
            count += usize::from(kept[count].1 != 0);
        }
        let mut edges = Vec::with_capacity(count);
        for &(position, lead) in &kept[..count] {
            let (spelling, flags) = (spellings[position as usize], unpack_reference(flags[position as usize]));
            let (kind, confidence, is_member) =
                flags.ok_or_else(|| table.flags.malformed("a reference's kind is unknown"))?;
            edges.push(Edge { position, target: lead - 1, spelling, kind, confidence, is_member });
        }
        Ok(edges)
    }

    /// All that is known of the reference at a position.
    pub fn reference(&self, file: &SweptFile<'a>, position: u32) -> Result<StoredReference<'a>> {
        self.view.reference(file.place, file.id, file.rows.start + position)
    }
}

impl SweptFile<'_> {
    /// The layer that holds its references.
    pub fn layer(&self) -> u32 {
        self.place.index
    }

    /// Where the name of the reference at each position starts.
    pub fn offsets(&self) -> Result<Vec<u32>> {
        self.place.layer.references.offset.read(self.rows.clone())
    }

    /// The same for one position.
    pub fn offset(&self, position: u32) -> Result<u32> {
        self.place.layer.references.offset.get(self.rows.start + position)
    }

    /// Tells which of the file's symbols an edge comes from, by its position among them.
    pub fn origins(&self) -> Result<impl Fn(&Edge) -> Option<usize> + use<>> {
        let (origins, count) = (self.place.layer.references.from.read(self.rows.clone())?, self.numbers.len());
        Ok(move |edge: &Edge| Some((origins[edge.position as usize] as usize).wrapping_sub(1)).filter(|&it| it < count))
    }
}
