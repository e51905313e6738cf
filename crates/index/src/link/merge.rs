//! Adds to a file's own edges what the other repositories show. What its own repository settled stays as it is.

use std::collections::BTreeSet;

use snapdex_model::{
    AnnotationKind, Confidence, FileEdges, Import, Name, OutsideUse, Reference, SymbolKey, Target, Wire,
};
use snapdex_snapshot::RepositoryId;

use super::monorepo::Monorepo;

/// The edges of one repository's files.
pub(super) struct Merger<'a> {
    pub monorepo: &'a Monorepo,
    pub names: &'a [String],
    pub own: RepositoryId,
}

impl Merger<'_> {
    /// The repositories that a file names outright. Only those may be led to by an inference.
    pub fn dependencies(&self, across: &FileEdges) -> impl Iterator<Item = RepositoryId> {
        let imported =
            across.imports.iter().filter_map(|import| Some(self.monorepo.place(import.target_path.as_ref()?)?.0));
        let certain = across.references.iter().filter(|it| it.confidence == Confidence::Resolved && it.via.is_none());
        imported.chain(certain.filter_map(|reference| Some(self.real_target(reference)?.0)))
    }

    /// `across` is what the resolver made of the same file in the monorepo. Returns whether it added anything.
    pub fn merge(&self, edges: &mut FileEdges, across: FileEdges, dependencies: &BTreeSet<RepositoryId>) -> bool {
        let before = edges.clone();
        edges.has_failed |= across.has_failed;
        for found in across.references {
            // Services call one another without depending on one another's code.
            let is_remote = matches!(found.via, Some(Wire::Request | Wire::Rpc | Wire::Task));
            let is_near = |other: &RepositoryId| is_remote || *other == self.own || dependencies.contains(other);
            let known = self.real_target(&found).filter(|(other, _)| is_near(other));
            if let Some((repository, key)) = known {
                self.add_reference(&mut edges.references, Reference { target: self.target(repository, key), ..found });
            }
        }
        across.imports.into_iter().for_each(|import| self.add_import(&mut edges.imports, import));
        across.outside.into_iter().for_each(|found| add_passed_on(&mut edges.outside, found));
        for used in edges.annotations.iter().filter(|note| note.kind == AnnotationKind::Uses) {
            if let Some((repository, key)) = self.monorepo.scip_symbol(used.key) {
                for site in sites_at(&mut edges.references, used.offset) {
                    (site.target, site.confidence) = (self.target(repository, key), Confidence::Compiler);
                }
            }
        }
        *edges != before
    }

    fn real_target(&self, reference: &Reference) -> Option<(RepositoryId, SymbolKey)> {
        if let Target::Symbol(key) = reference.target { self.monorepo.symbol(key) } else { None }
    }

    fn name(&self, repository: RepositoryId) -> Option<Name> {
        (repository != self.own).then(|| self.names[repository].as_str().into())
    }

    fn target(&self, repository: RepositoryId, key: SymbolKey) -> Target {
        self.name(repository).map_or(Target::Symbol(key), |name| Target::Linked(Box::new((name, key))))
    }

    fn add_reference(&self, references: &mut Vec<Reference>, found: Reference) {
        let is_linked = matches!(found.target, Target::Linked(_));
        // A method may override several others, all at one place.
        let is_same_site = |site: &&mut Reference| {
            (site.kind, site.via) == (found.kind, found.via) && !matches!(site.target, Target::Linked(_))
        };
        match sites_at(references, found.offset).iter_mut().find(is_same_site) {
            Some(site) if site.target == Target::Unresolved || is_linked && site.target == Target::External => {
                *site = found
            }
            Some(site)
                if is_linked && site.confidence == Confidence::Inferred && found.confidence == Confidence::Resolved =>
            {
                *site = found;
            }
            // A repository's own copy of a service does not keep its calls from the one that others share.
            Some(site) if is_linked && site.via == Some(Wire::Rpc) => {
                references.insert(references.partition_point(|site| site.offset <= found.offset), found)
            }
            None if is_linked => {
                references.insert(references.partition_point(|site| site.offset <= found.offset), found)
            }
            _ => {}
        }
    }

    fn add_import(&self, imports: &mut Vec<Import>, found: Import) {
        let place = found.target_path.as_deref().and_then(|path| self.monorepo.place(path));
        let Some((repository, path)) = place.filter(|&(repository, _)| repository != self.own) else { return };
        let linked =
            Import { target_path: Some(path.to_owned()), target_repository: self.name(repository), ..found.clone() };
        let is_outside = |own: &Import| (own.line, &own.module, &own.target_path) == (found.line, &found.module, &None);
        match imports.iter().position(is_outside) {
            Some(position) => imports[position] = linked,
            None => imports.insert(imports.partition_point(|own| own.line <= found.line), linked),
        }
    }
}

/// Where a name of another repository is that one's re-export of a package's, the file uses both.
fn add_passed_on(uses: &mut Vec<OutsideUse>, found: OutsideUse) {
    let place = |it: &OutsideUse| (it.line, it.offset);
    let end = uses.partition_point(|own| place(own) <= place(&found));
    let own = uses[..end].last().filter(|own| own.offset > 0 && place(own) == place(&found));
    if own.is_some_and(|own| own.module != found.module) {
        uses.insert(end, found);
    }
}

fn sites_at(references: &mut [Reference], offset: u32) -> &mut [Reference] {
    let start = references.partition_point(|site| site.offset < offset);
    let count = references[start..].iter().take_while(|site| site.offset == offset).count();
    &mut references[start..start + count]
}
