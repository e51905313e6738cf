//! The relations between files.

use rustc_hash::FxHashSet;
use snapdex_analysis::code::{imported_files, shown_path, split_path};
use snapdex_analysis::lookup::{Place, Subject};
use snapdex_analysis::walk::Following;
use snapdex_model::ReferenceKind;
use snapdex_snapshot::{FileId, StoredImport};

use super::Relation;
use super::findings::{Findings, Found};
use super::question::Question;
use crate::Result;

impl<'a> Question<'a> {
    pub(super) fn imports(&self) -> Result<Findings<'a>> {
        let mut findings = Findings::default();
        let meant = self.meant.clone().map(Subject::Symbol);
        let place = match meant.map_or_else(|| self.lookup.place_or_symbol(&self.request.symbol), Ok)? {
            Subject::Place(place) => place,
            Subject::Symbol(chosen) => {
                findings.notes.extend(chosen.note);
                if self.request.relation == Relation::Importers {
                    let mut links = self.walker.users(&chosen.overloads, Following::Everything, 1)?.links;
                    links.retain(|link| link.site.kind == ReferenceKind::Import);
                    if !links.is_empty() {
                        findings.notes.push("Code that reaches it through its module is not listed.".to_owned());
                        let certain = self.in_order(links.into_iter().map(Found::Link).collect(), None)?;
                        let (subject, next) = (self.subject(&chosen.symbol)?, Some(self.step("references")));
                        return Ok(Findings { subject, certain, next, ..findings });
                    }
                }
                let path = shown_path(self.view, chosen.symbol.file)?;
                findings.notes.push(format!("This is about {path}, which defines `{}`.", chosen.symbol.name));
                Place::File(chosen.symbol.file)
            }
        };
        findings.certain = self.in_order(self.walk_imports(&place)?, None)?;
        if let (Relation::Importers, &Place::File(file)) = (self.request.relation, &place) {
            let file = self.view.file(file)?;
            self.add_doubts(self.usages.of_path(file.repository, file.path)?, Following::Everything, &mut findings)?;
        }
        if findings.certain.is_empty() && self.request.relation == Relation::Importers {
            findings.notes.push("Files of one package need no import.".to_owned());
            findings.next = Some(self.step("references"));
        }
        Ok(Findings { subject: self.place_subject(&place)?, ..findings })
    }

    /// Imports between the files of a folder that was asked about are left out.
    fn walk_imports(&self, place: &Place) -> Result<Vec<Found<'a>>> {
        let is_outgoing = self.request.relation.is_outgoing();
        let inside: FxHashSet<FileId> = place.files().iter().copied().collect();
        let (mut seen, mut level, mut found) = (inside.clone(), place.files().to_vec(), Vec::new());
        let mut packages = FxHashSet::default();
        for depth in 1..=self.depth {
            for file in std::mem::take(&mut level) {
                self.walker.check_stop()?;
                let imports =
                    if is_outgoing { self.view.imports_in(file)? } else { self.importers(file, &mut packages)? };
                for import in imports {
                    let ends = if is_outgoing { imported_files(self.view, &import)? } else { vec![import.file] };
                    if !ends.iter().any(|end| inside.contains(end)) {
                        found.push(Found::Import { import, depth });
                        level.extend(ends.into_iter().filter(|&end| seen.insert(end)));
                    }
                }
            }
        }
        Ok(found)
    }

    /// The imports of a file, and those of its package unless that is among `packages` already.
    fn importers(&self, file: FileId, packages: &mut FxHashSet<(usize, &'a str)>) -> Result<Vec<StoredImport<'a>>> {
        let file = self.view.file(file)?;
        let mut imports = self.view.importers_of(file.repository, file.path)?;
        let folder = split_path(file.path).0;
        if self.view.symbols_in(file.id)?.len() > 0 && packages.insert((file.repository, folder)) {
            imports.extend(self.view.importers_of(file.repository, folder)?);
        }
        Ok(imports)
    }
}
