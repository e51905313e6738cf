//! The uses of what lies outside the project, by name and by file.

use snapdex_model::{Confidence, OutsideUse, ReferenceKind, Supplier};

use super::{FileId, RepositoryId, StoredReference, View, ViewLayer};
use crate::Result;
use crate::table::partition_point;
use crate::tables::{OutsideNames, OutsideUses};

/// A name from outside the project, as one layer holds it. See [`OutsideUse`] for its parts.
#[derive(Debug, Clone, Copy)]
pub struct OutsideName<'a> {
    /// The module as an import writes it; empty where none names one.
    pub module: &'a str,
    /// The names that lead on from the module, joined by `.`.
    pub member: &'a str,
    /// What accounts for it.
    pub supplier: Supplier,
    layer: u32,
    row: u32,
}

/// One use of a name from outside the project.
#[derive(Debug, Clone, Copy)]
pub struct StoredOutsideUse<'a> {
    /// What is used.
    pub name: OutsideName<'a>,
    /// Where and how. Its name is the last of the path, whichever alias stands there.
    pub site: StoredReference<'a>,
}

impl View {
    /// The outside names of a repository whose modules start with `prefix`. A name comes once for each layer that
    /// has it, and all of its uses there may be hidden.
    pub fn outside_names(&self, repository: RepositoryId, prefix: &str) -> Result<Vec<OutsideName<'_>>> {
        let mut found = Vec::new();
        for place in self.layers_of(repository) {
            let Some((names, _)) = &place.layer.outside else { continue };
            for row in names.module.partition_point(|module| module < prefix.as_bytes())?..names.rows {
                match name_in(place, names, row)? {
                    name if name.module.starts_with(prefix) => found.push(name),
                    _ => break,
                }
            }
        }
        Ok(found)
    }

    /// The current uses of a name, by file and then by line.
    pub fn outside_uses<'a>(&'a self, name: OutsideName<'a>) -> Result<Vec<StoredOutsideUse<'a>>> {
        let (place, mut found) = (self.layer(name.layer)?, Vec::new());
        let Some((names, uses)) = &place.layer.outside else { return Ok(found) };
        for group in names.groups.list(name.row)? {
            for row in uses.name.rows_holding(group, name.row)? {
                if let Some(file) = self.current_file(place, uses.edge_file.get(row)?)? {
                    found.push(self.outside_use(name, file, uses, row)?);
                }
            }
        }
        Ok(found)
    }

    /// What a file uses of the outside, by line.
    pub fn outside_uses_in(&self, file: FileId) -> Result<Vec<StoredOutsideUse<'_>>> {
        let Some((place, edge_file)) = self.edges_of(file)? else { return Ok(Vec::new()) };
        let Some((names, uses)) = &place.layer.outside else { return Ok(Vec::new()) };
        let first_from = |wanted: u32| partition_point(uses.rows, |row| Ok(uses.edge_file.get(row)? < wanted));
        let read = |row| self.outside_use(name_in(place, names, uses.name.get(row)?)?, file, uses, row);
        (first_from(edge_file)?..first_from(edge_file + 1)?).map(read).collect()
    }

    /// The same as the resolver gave it. `first_symbol` is the row of the file's first symbol.
    pub(super) fn resolved_outside_uses(&self, file: FileId, first_symbol: u32) -> Result<Vec<OutsideUse>> {
        let resolved = |StoredOutsideUse { name, site }| OutsideUse {
            module: name.module.into(),
            member: name.member.into(),
            supplier: name.supplier,
            offset: site.offset,
            line: site.line,
            kind: site.kind,
            from: site.from.map(|from| from.row - first_symbol),
            confidence: site.confidence,
        };
        Ok(self.outside_uses_in(file)?.into_iter().map(resolved).collect())
    }

    fn outside_use<'a>(
        &self,
        name: OutsideName<'a>,
        file: FileId,
        uses: &OutsideUses,
        row: u32,
    ) -> Result<StoredOutsideUse<'a>> {
        let unknown = || uses.kind.malformed("a use's kind or confidence is unknown");
        let last = name.member.rsplit('.').next().filter(|last| !last.is_empty()).unwrap_or(name.module);
        let site = StoredReference {
            kind: ReferenceKind::from_code(uses.kind.get(row)?).ok_or_else(unknown)?,
            confidence: Confidence::from_code(uses.confidence.get(row)?).ok_or_else(unknown)?,
            from: self.nth_symbol(file, uses.from.get(row)?.wrapping_sub(1))?,
            ..StoredReference::unresolved(file, last, uses.offset.get(row)?, uses.line.get(row)?)
        };
        Ok(StoredOutsideUse { name, site })
    }
}

fn name_in<'a>(place: &ViewLayer, names: &'a OutsideNames, row: u32) -> Result<OutsideName<'a>> {
    let supplier = Supplier::from_code(names.supplier.get(row)?);
    Ok(OutsideName {
        module: names.module.get(row)?,
        member: names.member.get(row)?,
        supplier: supplier.ok_or_else(|| names.supplier.malformed("a supplier is unknown"))?,
        layer: place.index,
        row,
    })
}
