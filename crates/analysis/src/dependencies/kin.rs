//! Gathers the uses that have to do with a name, by their paths and by their packages.

use std::collections::BTreeSet;

use snapdex_snapshot::{OutsideName, StoredFile, StoredOutsideUse, View};
use snapdex_syntax::packages::Ecosystem;

use super::packages::{Package, Packages};
use super::wanted::{Kinship, Wanted, parts};
use crate::{Codebase, Result};

/// A use that has to do with the request.
pub(super) struct Kin<'a> {
    pub kinship: Kinship,
    pub used: StoredOutsideUse<'a>,
    pub file: StoredFile<'a>,
}

pub(super) struct Search<'a> {
    pub codebase: &'a Codebase,
    pub view: &'a View,
    pub packages: Packages<'a>,
    pub names: Vec<OutsideName<'a>>,
    pub written: &'a str,
    pub wanted: Wanted<'a>,
}

impl<'a> Search<'a> {
    /// The packages that the longest start of the request names, and the rest of it.
    pub fn named_packages(&self) -> Result<(Vec<Package>, Wanted<'a>)> {
        let ends = self.written.rmatch_indices(['.', ':', '#']).map(|(end, _)| end);
        for end in [self.written.len()].into_iter().chain(ends) {
            let named = self.packages.named(&self.written[..end])?;
            if !named.is_empty() {
                return Ok((named, Wanted(parts(&self.written[end..]))));
            }
        }
        Ok((Vec::new(), Wanted(Vec::new())))
    }

    pub fn kin(&self, named: &[Package], rest: &Wanted) -> Result<Vec<Kin<'a>>> {
        let spellings = BTreeSet::from_iter(named.iter().map(|it| (it.ecosystem, it.name_in_code.as_str())));
        // Only a lock file may tell which modules such a package holds.
        let may_be_any = spellings.iter().any(|&(ecosystem, _)| ecosystem == Ecosystem::Composer);
        let mut kin = Vec::new();
        for name in &self.names {
            self.codebase.stop.check()?;
            let by_path = self.wanted.kinship(name);
            let may_fit = may_be_any
                || spellings.iter().any(|(ecosystem, it)| ecosystem.fit(it, name.module, name.member).is_some());
            for used in if by_path.is_some() || may_fit { self.view.outside_uses(*name)? } else { Vec::new() } {
                let file = self.view.file(used.site.file)?;
                let package = may_fit.then(|| self.packages.holding(&file, name)).transpose()?.flatten();
                let is_named = package.is_some_and(|package| named.iter().any(|it| it.name == package.name));
                // `socket` is no start of `socket.io`.
                let is_other = self.packages.ecosystem(&file) == Some(Ecosystem::Npm)
                    && name.module.strip_prefix(self.written).is_some_and(|rest| rest.starts_with('.'));
                let readings = [by_path.filter(|_| !is_other), is_named.then(|| rest.kinship_in_package(name))];
                kin.extend(readings.into_iter().flatten().min().map(|kinship| Kin { kinship, used, file }));
            }
        }
        kin.sort_by_key(|it| (it.file.repository, it.file.path, it.used.site.line, it.used.site.offset));
        Ok(kin)
    }
}
