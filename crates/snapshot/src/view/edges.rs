//! References and imports, in both directions.

use std::ops::Range;

use snapdex_model::{Confidence, FileEdges, Import, Reference, ReferenceKind, SymbolKey, Target, Wire};

use super::{FileId, RepositoryId, SymbolId, View, ViewLayer};
use crate::Result;
use crate::layer::flags::{SCOPE_EXTERNAL, SCOPE_FIRST_LINKED, SCOPE_OWN, SCOPE_UNRESOLVED, unpack_reference};
use crate::table::{NO_ROW, partition_point};

/// One use of a name.
#[derive(Debug, Clone, Copy)]
pub struct StoredReference<'a> {
    /// The file of the use.
    pub file: FileId,
    /// The name as written.
    pub name: &'a str,
    /// Where the name starts.
    pub offset: u32,
    /// The line of the name.
    pub line: u32,
    /// How it is used.
    pub kind: ReferenceKind,
    /// How far to trust the target; `Candidate` when it is unresolved.
    pub confidence: Confidence,
    /// Whether it is written after a receiver or qualifier.
    pub is_member: bool,
    /// The symbol that the edge comes from; `None` at a file's top level.
    pub from: Option<SymbolId>,
    /// The target's repository and key; `None` when it is external or unresolved. See [`View::target_of`].
    pub target: Option<(RepositoryId, SymbolKey)>,
    /// What it goes by, if the target's name is not what is written there.
    pub via: Option<Wire>,
}

impl<'a> StoredReference<'a> {
    /// A name that is read at the top level of a file, and leads to no symbol.
    pub fn unresolved(file: FileId, name: &'a str, offset: u32, line: u32) -> Self {
        let (kind, confidence) = (ReferenceKind::Value, Confidence::Candidate);
        Self { file, name, offset, line, kind, confidence, is_member: false, from: None, target: None, via: None }
    }
}

/// One module that a file imports.
#[derive(Debug, Clone, Copy)]
pub struct StoredImport<'a> {
    /// The importing file.
    pub file: FileId,
    /// The module as written.
    pub module: &'a str,
    /// The line of the statement.
    pub line: u32,
    /// The repository and path of the file or folder that it leads to; `None` when it is external.
    pub target: Option<(RepositoryId, &'a str)>,
}

impl View {
    /// The references that leave a file, by offset.
    pub fn references_in(&self, file: FileId) -> Result<Vec<StoredReference<'_>>> {
        self.references_between(file, 0..u32::MAX)
    }

    /// The references of a file whose names start within `offsets`.
    pub fn references_between(&self, file: FileId, offsets: Range<u32>) -> Result<Vec<StoredReference<'_>>> {
        Ok(without_hints(self.references_and_hints_between(file, offsets)?))
    }

    /// Like [`Self::references_between`], with the [hints](ReferenceKind::is_hint).
    pub fn references_and_hints_between(&self, file: FileId, offsets: Range<u32>) -> Result<Vec<StoredReference<'_>>> {
        let Some((place, edge_file)) = self.edges_of(file)? else { return Ok(Vec::new()) };
        let (rows, column) = (place.layer.references_of(edge_file)?, &place.layer.references.offset);
        let first_from = |offset: u32| {
            let before = partition_point(rows.len() as u32, |index| Ok(column.get(rows.start + index)? < offset));
            before.map(|before| rows.start + before)
        };
        (first_from(offsets.start)?..first_from(offsets.end)?).map(|row| self.reference(place, file, row)).collect()
    }

    /// The references that lead to a symbol, from every repository.
    pub fn references_to(&self, symbol: SymbolId) -> Result<Vec<StoredReference<'_>>> {
        Ok(without_hints(self.references_and_hints_to(symbol)?))
    }

    /// Like [`Self::references_to`], with the [hints](ReferenceKind::is_hint).
    pub fn references_and_hints_to(&self, symbol: SymbolId) -> Result<Vec<StoredReference<'_>>> {
        let mut found = Vec::new();
        self.for_targets_of(symbol, |place, target| self.push_references(place, target, usize::MAX, &mut found))?;
        Ok(found)
    }

    /// About how many references lead to a symbol: cheap, since hidden ones count too.
    pub fn estimate_references_to(&self, symbol: SymbolId) -> Result<usize> {
        let mut count = 0;
        self.for_targets_of(symbol, |place, target| {
            count += place.layer.targets.uses.get(target)? as usize;
            Ok(())
        })?;
        Ok(count)
    }

    /// Up to `limit` of the unresolved references written as `name`: the candidates for any symbol of that name.
    pub fn unresolved_named(&self, name: &str, limit: usize) -> Result<Vec<StoredReference<'_>>> {
        self.unbound_named(SCOPE_UNRESOLVED, name, limit)
    }

    /// Up to `limit` of the references written as `name` that are known to lead outside the index.
    pub fn external_named(&self, name: &str, limit: usize) -> Result<Vec<StoredReference<'_>>> {
        self.unbound_named(SCOPE_EXTERNAL, name, limit)
    }

    /// The symbol that a reference leads to, if it is in the view.
    pub fn target_of(&self, reference: &StoredReference<'_>) -> Result<Option<SymbolId>> {
        reference.target.map_or(Ok(None), |(repository, key)| self.symbol_with_key(repository, key))
    }

    /// A file's imports, by line.
    pub fn imports_in(&self, file: FileId) -> Result<Vec<StoredImport<'_>>> {
        let Some((place, edge_file)) = self.edges_of(file)? else { return Ok(Vec::new()) };
        place
            .layer
            .edge_files
            .imports_end
            .range_ending_at(edge_file)?
            .map(|row| self.import(place, file, row))
            .collect()
    }

    /// The [targets](StoredImport::target) alone of those of a file's imports that have one.
    pub fn import_targets_in(&self, file: FileId) -> Result<Vec<(RepositoryId, &str)>> {
        let Some((place, edge_file)) = self.edges_of(file)? else { return Ok(Vec::new()) };
        let (table, rows) = (&place.layer.imports, place.layer.edge_files.imports_end.range_ending_at(edge_file)?);
        let mut targets = Vec::new();
        for (scope, path) in std::iter::zip(table.scope.read(rows.clone())?, table.target.read(rows)?) {
            if let Some(repository) = self.repository_in_scope(place, scope)? {
                targets.push((repository, place.layer.names.text.get(path)?));
            }
        }
        Ok(targets)
    }

    /// The imports that lead to exactly `path`, a file or a package's folder, from every repository.
    pub fn importers_of(&self, repository: RepositoryId, path: &str) -> Result<Vec<StoredImport<'_>>> {
        let mut found = Vec::new();
        for place in self.layers() {
            let (Some(scope), Some(name)) = (self.scope_of(place, repository)?, place.layer.find_name(path)?) else {
                continue;
            };
            let table = &place.layer.imports;
            let first = partition_point(table.rows, |index| Ok(table.target.get(table.by_target.get(index)?)? < name))?;
            for index in first..table.rows {
                let row = table.by_target.get(index)?;
                if table.target.get(row)? != name {
                    break;
                }
                if table.scope.get(row)? == scope
                    && let Some(file) =
                        self.current_file(place, place.layer.edge_files.imports_end.row_holding(row)?)?
                {
                    found.push(self.import(place, file, row)?);
                }
            }
        }
        Ok(found)
    }

    /// A file's references and imports as the resolver gave them, without its lookups.
    pub fn resolved_edges(&self, file: FileId) -> Result<FileEdges> {
        let own = self.layer(file.layer)?.repository;
        let first = self.symbols_in(file)?.next().map_or(0, |id| id.row);
        let other =
            |repository: RepositoryId| (repository != own).then(|| self.repositories[repository].as_str().into());
        let reference = |stored: StoredReference<'_>| Reference {
            name: stored.name.into(),
            offset: stored.offset,
            line: stored.line,
            kind: stored.kind,
            is_member: stored.is_member,
            from: stored.from.map(|from| from.row - first),
            target: match stored.target {
                Some((repository, key)) => {
                    other(repository).map_or(Target::Symbol(key), |name| Target::Linked(Box::new((name, key))))
                }
                None if stored.confidence == Confidence::Candidate => Target::Unresolved,
                None => Target::External,
            },
            confidence: stored.confidence,
            via: stored.via,
        };
        let import = |stored: StoredImport<'_>| Import {
            module: stored.module.into(),
            line: stored.line,
            target_path: stored.target.map(|(_, path)| path.to_owned()),
            target_repository: stored.target.and_then(|(repository, _)| other(repository)),
        };
        Ok(FileEdges {
            references: self.references_and_hints_between(file, 0..u32::MAX)?.into_iter().map(reference).collect(),
            imports: self.imports_in(file)?.into_iter().map(import).collect(),
            outside: self.resolved_outside_uses(file, first)?,
            annotations: self.annotations_in(file)?,
            routes: self.routes_in(file)?.into_iter().map(|route| route.resolved(first)).collect(),
            lookups: Vec::new(),
            has_failed: self.has_failed_edges(file)?,
        })
    }

    /// The files of a repository whose resolution failed.
    pub fn failed_files(&self, repository: RepositoryId) -> Result<Vec<FileId>> {
        let mut files = Vec::new();
        for place in self.layers_of(repository) {
            let Some(failed) = &place.layer.failed_files else { continue };
            for row in 0..failed.rows {
                files.extend(self.current_file(place, failed.edge_file.get(row)?)?);
            }
        }
        Ok(files)
    }

    pub(super) fn has_failed_edges(&self, file: FileId) -> Result<bool> {
        if self.has_failures
            && let Some((place, row)) = self.edges_of(file)?
            && let Some(failed) = &place.layer.failed_files
        {
            return Ok(failed.edge_file.find(row)?.is_some());
        }
        Ok(false)
    }

    /// The file in `row` of a layer's `edge_files`, if those edges are current.
    pub fn current_file(&self, place: &ViewLayer, row: u32) -> Result<Option<FileId>> {
        if !place.shows_edges(row)? {
            return Ok(None);
        }
        match place.layer.edge_files.file.get(row)? {
            NO_ROW => self.file_at(place.repository, place.layer.edge_files.path.get(row)?),
            row => Ok(Some(FileId { layer: place.index, row })),
        }
    }

    /// The layer that holds a file's edges, and its row in `edge_files` there.
    pub fn edges_of(&self, file: FileId) -> Result<Option<(&ViewLayer, u32)>> {
        for place in self.layers_of(self.layer(file.layer)?.repository).rev() {
            let table = &place.layer.edge_files;
            // In a base, the two tables have the same rows.
            if place.index == file.layer && file.row < table.rows && table.file.get(file.row)? == file.row {
                return Ok(Some((place, file.row)));
            }
            if let Some(row) = table.path.find(self.path(file)?)? {
                return Ok(Some((place, row)));
            }
        }
        Ok(None)
    }

    pub(super) fn for_targets_of<'a>(
        &'a self,
        symbol: SymbolId,
        mut each: impl FnMut(&'a ViewLayer, u32) -> Result<()>,
    ) -> Result<()> {
        let home = self.layer(symbol.layer)?;
        let key = home.layer.symbols.key.get(symbol.row)?;
        for place in self.layers() {
            if let Some(scope) = self.scope_of(place, home.repository)? {
                place.layer.targets_with_key(scope, key)?.try_for_each(|target| each(place, target))?;
            }
        }
        Ok(())
    }

    fn unbound_named(&self, scope: u16, name: &str, limit: usize) -> Result<Vec<StoredReference<'_>>> {
        let mut found = Vec::new();
        for place in self.layers().iter().rev() {
            // Edits in memory are resolved within their repository, so what leads out of that may lead into another.
            let is_unlinked = self.repositories().len() > 1 && place.layer.part().is_loose;
            let scopes: &[u16] = match (is_unlinked, scope) {
                (false, _) => &[scope],
                (true, SCOPE_UNRESOLVED) => &[SCOPE_UNRESOLVED, SCOPE_EXTERNAL],
                (true, _) => &[],
            };
            let (Some(name), start) = (place.layer.find_name(name)?, found.len()) else { continue };
            for &scope in scopes {
                if let Some(target) = place.layer.target_named(scope, name)? {
                    self.push_references(place, target, limit, &mut found)?;
                }
            }
            if is_unlinked {
                found[start..].iter_mut().for_each(|site| site.confidence = Confidence::Candidate);
                found[start..].sort_by_key(|site| (site.file, site.offset));
            }
        }
        for doubted in found.iter_mut().filter(|site| site.kind == ReferenceKind::Presumes) {
            doubted.kind = ReferenceKind::Call;
        }
        Ok(found)
    }

    fn push_references<'a>(
        &'a self,
        place: &'a ViewLayer,
        target: u32,
        limit: usize,
        found: &mut Vec<StoredReference<'a>>,
    ) -> Result<()> {
        let ends = &place.layer.edge_files.references_end;
        let (mut file, mut file_end) = (None, 0);
        for group in place.layer.targets.groups.list(target)? {
            for row in place.layer.references.target.rows_holding(group, target)? {
                if found.len() >= limit {
                    return Ok(());
                }
                if row >= file_end {
                    let edge_file = ends.row_holding(row)?;
                    (file, file_end) = (self.current_file(place, edge_file)?, ends.get(edge_file)?);
                }
                if let Some(file) = file {
                    found.push(self.reference(place, file, row)?);
                }
            }
        }
        Ok(())
    }

    pub(super) fn reference<'a>(&'a self, place: &'a ViewLayer, file: FileId, row: u32) -> Result<StoredReference<'a>> {
        let (table, targets) = (&place.layer.references, &place.layer.targets);
        let (target, flags) = (table.target.get(row)?, unpack_reference(table.flags.get(row)?));
        let (kind, confidence, is_member) =
            flags.ok_or_else(|| table.flags.malformed("a reference's kind is unknown"))?;
        let key = SymbolKey(targets.key.get(target)?);
        Ok(StoredReference {
            file,
            name: place.layer.names.text.get(targets.name.get(target)?)?,
            offset: table.offset.get(row)?,
            line: table.line.get(row)?,
            kind,
            confidence,
            is_member,
            from: self.nth_symbol(file, table.from.get(row)?.wrapping_sub(1))?,
            target: self.repository_in_scope(place, targets.scope.get(target)?)?.map(|repository| (repository, key)),
            via: table.via.as_ref().map(|via| via.get(row)).transpose()?.and_then(Wire::from_code),
        })
    }

    fn import<'a>(&'a self, place: &'a ViewLayer, file: FileId, row: u32) -> Result<StoredImport<'a>> {
        let (table, names) = (&place.layer.imports, &place.layer.names.text);
        let path = names.get(table.target.get(row)?)?;
        Ok(StoredImport {
            file,
            module: names.get(table.module.get(row)?)?,
            line: table.line.get(row)?,
            target: self.repository_in_scope(place, table.scope.get(row)?)?.map(|repository| (repository, path)),
        })
    }

    fn repository_in_scope(&self, place: &ViewLayer, scope: u16) -> Result<Option<RepositoryId>> {
        Ok(match scope {
            SCOPE_OWN => Some(place.repository),
            SCOPE_EXTERNAL | SCOPE_UNRESOLVED => None,
            linked => self.repository_named(place.layer.linked.name.get((linked - SCOPE_FIRST_LINKED).into())?),
        })
    }

    /// What a layer calls `repository`, if it has any edge that leads there.
    pub(super) fn scope_of(&self, place: &ViewLayer, repository: RepositoryId) -> Result<Option<u16>> {
        if place.repository == repository {
            return Ok(Some(SCOPE_OWN));
        }
        for (scope, row) in (SCOPE_FIRST_LINKED..=u16::MAX).zip(0..place.layer.linked.rows) {
            if self.repository_named(place.layer.linked.name.get(row)?) == Some(repository) {
                return Ok(Some(scope));
            }
        }
        Ok(None)
    }
}

fn without_hints(mut references: Vec<StoredReference<'_>>) -> Vec<StoredReference<'_>> {
    references.retain(|reference| !reference.kind.is_hint());
    references
}
