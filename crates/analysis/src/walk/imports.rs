//! Imports of whole files as links, for what depends on a file and names none of its symbols.

use rustc_hash::FxHashSet;
use snapdex_model::{Confidence, ReferenceKind};
use snapdex_snapshot::{FileId, RepositoryId, StoredReference};
use snapdex_syntax::profile::FileUse;

use super::{Link, Walk, Walker};
use crate::code::profile_of;
use crate::{Result, Spot};

impl<'a> Walker<'a> {
    /// A place with no edge, as an unresolved use of this kind would be stored.
    pub fn site_at(&self, Spot { file, offset, line }: Spot, kind: ReferenceKind) -> Result<StoredReference<'a>> {
        let (from, confidence) = (self.view.symbol_at_offset(file, offset)?, Confidence::Candidate);
        Ok(StoredReference {
            file,
            name: "",
            offset,
            line,
            kind,
            confidence,
            is_member: false,
            from,
            target: None,
            via: None,
        })
    }

    /// The imports of the file at `path`, each at the start of its line.
    pub fn import_links(&self, repository: RepositoryId, path: &str) -> Result<Vec<Link<'a>>> {
        let mut links = Vec::new();
        for import in self.view.importers_of(repository, path)? {
            let spot =
                Spot { file: import.file, offset: self.view.line(import.file, import.line)?.0, line: import.line };
            let site =
                StoredReference { confidence: Confidence::Resolved, ..self.site_at(spot, ReferenceKind::Import)? };
            links.push(Link::new(site, None));
        }
        Ok(links)
    }

    /// Adds to a walk the importers of `changed`, and those of each component that it reaches, unless it has them.
    pub(super) fn pass_on_to_importers(&self, changed: &[FileId], depth: u32, walk: &mut Walk<'a>) -> Result<()> {
        let mut reached = FxHashSet::from_iter(changed.iter().copied());
        let mut level = Vec::from_iter(changed.iter().map(|&file| (file, Confidence::Resolved)));
        for depth in 1..=depth {
            let known = walk.links.iter().filter(|link| link.depth <= depth).map(|link| link.site.file);
            let mut known = FxHashSet::from_iter(known.chain(changed.iter().copied()));
            for (file, trust) in std::mem::take(&mut level) {
                self.stop.check()?;
                let file = self.view.file(file)?;
                let links = self.import_links(file.repository, file.path)?.into_iter();
                let fresh = links.filter(|link| known.insert(link.site.file));
                walk.links.extend(fresh.map(|link| Link { depth, confidence: link.confidence.max(trust), ..link }));
            }
            for link in walk.links.iter().filter(|link| link.depth == depth && reached.insert(link.site.file)) {
                level.extend(self.is_component(link.site.file)?.then_some((link.site.file, link.confidence)));
            }
        }
        walk.goes_deeper |= !level.is_empty();
        walk.links.sort_by_key(|link| link.depth);
        Ok(())
    }

    /// Whether a change to any part of a file is one to the thing that its importers use.
    pub(super) fn is_component(&self, file: FileId) -> Result<bool> {
        Ok(profile_of(self.view, file)?.usage.files == FileUse::Component)
    }
}
