//! The tables of references, imports and lookups.

use rustc_hash::FxHashMap;
use snapdex_model::{Confidence, FileEdges, LookupKey, Name, Target, Wire};

use super::names::Interner;
use super::outside::OutsideTables;
use super::{order_by, ranks, renumber, row};
use crate::layer::flags::{
    SCOPE_EXTERNAL, SCOPE_FIRST_LINKED, SCOPE_OWN, SCOPE_UNRESOLVED, pack_reference, pack_route,
};
use crate::postings::invert;
use crate::rows::RowsBuilder;
use crate::table::{GROUP, NO_ROW};
use crate::tables::{
    AnnotationsBuilder, EdgeFilesBuilder, FailedFilesBuilder, ImportsBuilder, LinkedRepositoriesBuilder,
    LookupsBuilder, ReferencesBuilder, RoutesBuilder, TargetsBuilder,
};
use crate::{Error, PartWriter, PostingsBuilder, Result};

#[derive(Debug, Default)]
pub(super) struct EdgeTables {
    files: EdgeFilesBuilder,
    failed: FailedFilesBuilder,
    references: ReferencesBuilder,
    imports: ImportsBuilder,
    /// The columns of those two that wait until all targets and names are known.
    reference_targets: Vec<u32>,
    import_modules: Vec<u32>,
    import_targets: Vec<u32>,
    outside: OutsideTables,
    annotations: AnnotationsBuilder,
    routes: RoutesBuilder,
    has_compiler_edges: bool,
    /// The scope, key and name of each target, in the order in which they arrive.
    targets: Vec<(u16, u64, u32)>,
    /// Their numbers, by a hash of the three. As bytes it needs no padding.
    target_numbers: FxHashMap<[u8; 8], u32>,
    linked: Vec<Name>,
    lookups: PostingsBuilder<u32>,
}

impl EdgeTables {
    pub(super) fn add(&mut self, path: &str, file: Option<u32>, edges: &FileEdges, names: &mut Interner) -> Result<()> {
        for reference in &edges.references {
            let (scope, key) = match &reference.target {
                Target::Symbol(key) => (SCOPE_OWN, key.0),
                Target::Linked(linked) => (self.linked_scope(&linked.0)?, linked.1.0),
                Target::External => (SCOPE_EXTERNAL, 0),
                Target::Unresolved => (SCOPE_UNRESOLVED, 0),
            };
            self.has_compiler_edges |= reference.confidence == Confidence::Compiler;
            let hash = key ^ LookupKey::new(scope, &[&reference.name]).0;
            let target = *self.target_numbers.entry(hash.to_le_bytes()).or_insert_with(|| {
                self.targets.push((scope, key, names.number(&reference.name)));
                self.targets.len() as u32 - 1
            });
            self.reference_targets.push(target);
            self.references.offset.push(reference.offset);
            self.references.line.push(reference.line);
            self.references.from.push(reference.from.map_or(0, |position| position + 1));
            self.references.flags.push(pack_reference(reference));
            self.references.via.push(reference.via.map_or(0, Wire::code));
        }
        for import in &edges.imports {
            let scope = match (&import.target_path, &import.target_repository) {
                (None, _) => SCOPE_EXTERNAL,
                (Some(_), None) => SCOPE_OWN,
                (Some(_), Some(repository)) => self.linked_scope(repository)?,
            };
            self.import_modules.push(names.number(&import.module));
            self.imports.line.push(import.line);
            self.imports.scope.push(scope);
            self.import_targets.push(names.number(import.target_path.as_deref().unwrap_or_default()));
        }
        let edge_file = row(self.files.file.len(), "files")?;
        self.outside.add(edge_file, &edges.outside)?;
        for annotation in &edges.annotations {
            self.annotations.edge_file.push(edge_file);
            self.annotations.kind.push(annotation.kind.code());
            self.annotations.offset.push(annotation.offset);
            self.annotations.line.push(annotation.line);
            self.annotations.key.push(annotation.key);
            self.annotations.text.push(&annotation.text);
        }
        for route in &edges.routes {
            self.routes.edge_file.push(edge_file);
            self.routes.symbol.push(route.symbol);
            self.routes.label.push(&route.label);
            self.routes.flags.push(pack_route(route));
        }
        edges.lookups.iter().for_each(|key| self.lookups.push(key.0 as u32, edge_file));
        self.failed.edge_file.extend(edges.has_failed.then_some(edge_file));
        self.files.path.push(path);
        self.files.file.push(file.unwrap_or(NO_ROW));
        self.files.references_end.push(row(self.reference_targets.len(), "references")?);
        self.files.imports_end.push(row(self.import_modules.len(), "imports")?);
        Ok(())
    }

    fn linked_scope(&mut self, repository: &Name) -> Result<u16> {
        let position = self.linked.iter().position(|name| name == repository).unwrap_or_else(|| {
            self.linked.push(repository.clone());
            self.linked.len() - 1
        });
        u16::try_from(position + usize::from(SCOPE_FIRST_LINKED)).map_err(|_| Error::TooLarge("linked repositories"))
    }

    /// Writes the tables, given the row that each name's number has become.
    pub(super) fn write(self, part: &PartWriter, name_rows: &[u32]) -> Result<()> {
        let Self {
            files,
            failed,
            mut references,
            mut imports,
            mut reference_targets,
            mut import_modules,
            mut import_targets,
            outside,
            annotations,
            routes,
            has_compiler_edges,
            targets,
            target_numbers,
            linked,
            lookups,
        } = self;
        drop(target_numbers);
        part.write_table(files)?;
        outside.write(part)?;
        if !failed.edge_file.is_empty() {
            part.write_table(failed)?;
        }
        if has_compiler_edges || !annotations.kind.is_empty() {
            part.write_table(annotations)?;
        }
        if !routes.symbol.is_empty() {
            part.write_table(routes)?;
        }

        let (key, edge_files) = lookups.into_columns();
        part.write_table(LookupsBuilder { key: key.into_iter().collect(), edge_files })?;

        let mut sorted: Vec<_> = targets
            .into_iter()
            .zip(0..)
            .map(|((scope, key, name), number)| (scope, key, name_rows[name as usize], number))
            .collect();
        sorted.sort_unstable();
        renumber(&mut reference_targets, &ranks(&sorted.iter().map(|target| target.3).collect::<Vec<_>>()));
        let mut table = TargetsBuilder::default();
        invert(&reference_targets, sorted.len(), |rows| {
            table.uses.push(rows.len() as u32);
            table.groups.push(RowsBuilder::from_iter(rows.iter().map(|row| row / GROUP)).bytes());
        });
        for (scope, key, name, _) in sorted {
            table.scope.push(scope);
            table.key.push(key);
            table.name.push(name);
        }
        part.write_table(table)?;
        references.target = reference_targets.into_iter().collect();
        part.write_table(references)?;

        renumber(&mut import_modules, name_rows);
        renumber(&mut import_targets, name_rows);
        imports.by_target = order_by(import_targets.len(), |row| import_targets[row]).into_iter().collect();
        imports.module = import_modules.into_iter().collect();
        imports.target = import_targets.into_iter().collect();
        part.write_table(imports)?;

        let mut table = LinkedRepositoriesBuilder::default();
        linked.iter().for_each(|name| table.name.push(name));
        part.write_table(table)
    }
}
