//! Which uses of a symbol or a file that is gone are surely broken. No edge may lead there, so the names decide.

use rustc_hash::FxHashSet;
use snapdex_model::wiring::Topic;
use snapdex_model::{Confidence, ReferenceKind, Symbol, SymbolKind, Wire};
use snapdex_snapshot::StoredFile;
use snapdex_syntax::Profile;
use snapdex_syntax::profile::Sharing;

use super::users::{Finder, Found};
use super::{Change, Edit, Status, parse};
use crate::Result;
use crate::code::{split_path, stem};
use crate::text::trailing_name;
use crate::usage::{Usage, Why};

const MOST_SITES: usize = 2_000;
/// How many of a moved file's symbols have their imports looked for.
const MOST_MOVED_SYMBOLS: usize = 100;

/// How a file stands to the one that a symbol left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tie {
    /// It is that file, or shares its names.
    Inside,
    Imports,
    /// It imports a module of that name, which is not found.
    ImportsInVain,
    None,
}

impl<'a> Finder<'a> {
    pub(super) fn remnants(&mut self, edit: &Edit) -> Result<Found<'a>> {
        match (&edit.symbol, &edit.file.old_path) {
            (Some(symbol), Some(path)) if !edit.is_rebound => {
                Ok([self.unbound_uses(symbol, path)?, self.unwired_uses(edit, symbol, path)?].concat())
            }
            _ => Ok(Vec::new()),
        }
    }

    /// The places where a framework looks for a removed template or model, and now finds nothing.
    fn unwired_uses(&mut self, edit: &Edit, symbol: &Symbol, path: &str) -> Result<Found<'a>> {
        let (wire, names) = match &edit.file.texts {
            Ok(texts) if symbol.kind == SymbolKind::Template => {
                let facts = parse(&mut self.extractor, path, &texts.old);
                let keys = facts.outline.provided.iter().filter(|it| it.topic == Topic::Key(Wire::Template));
                (Wire::Template, keys.map(|it| it.key.clone()).collect())
            }
            _ => (Wire::Model, Vec::from_iter(symbol.kind.is_type().then(|| symbol.name.clone()))),
        };
        let mut found = Vec::new();
        for name in names {
            for site in self.view.unresolved_named(&format!("{wire} {name}"), MOST_SITES)? {
                let file = self.view.file(site.file)?;
                let is_near = file.repository == self.repository
                    && (wire == Wire::Template || Profile::of(file.language).group == Profile::of_path(path).group);
                if is_near && self.survives(&site)? {
                    found.push((site, Status::Broken, Confidence::Inferred));
                }
            }
        }
        Ok(found)
    }

    /// The imports that look for a file, or for a moved file's symbols, where they were.
    pub(super) fn stale_imports(&mut self, edit: &Edit, usage: &Usage<'a>) -> Result<Found<'a>> {
        let lost = usage.mentions.iter().filter(|it| it.why == Why::Import).map(|it| (it.site, Confidence::Inferred));
        let mut found = Vec::new();
        for (site, confidence) in usage.edges.iter().map(|link| (link.site, link.confidence)).chain(lost) {
            found.extend(self.survives(&site)?.then_some((site, Status::Broken, confidence)));
        }
        let (Some(path), Ok(texts), Change::Moved) = (&edit.file.old_path, &edit.file.texts, edit.change) else {
            return Ok(found);
        };
        if self.view.file_at(self.repository, path)?.is_some() {
            return Ok(found);
        }
        let symbols = parse(&mut self.extractor, path, &texts.old).symbols;
        for symbol in symbols.iter().filter(|symbol| symbol.container.is_empty()).take(MOST_MOVED_SYMBOLS) {
            found.extend(self.unbound_uses(symbol, path)?);
        }
        let mut lines = FxHashSet::default();
        found.retain(|(site, ..)| lines.insert((site.file, site.line)));
        Ok(found)
    }

    fn unbound_uses(&mut self, symbol: &Symbol, path: &str) -> Result<Found<'a>> {
        let profile = Profile::of_path(path);
        let has_namesake = !self.view.symbols_named(&symbol.name)?.is_empty();
        let mut sites = self.view.unresolved_named(&symbol.name, MOST_SITES)?;
        sites.extend(self.view.external_named(&symbol.name, MOST_SITES)?);
        sites.sort_by_key(|site| (site.file, site.offset));
        let holder = symbol.container.rsplit('.').next().filter(|name| !name.is_empty());
        let mut found = Vec::new();
        for in_file in sites.chunk_by(|left, right| left.file == right.file) {
            let file = self.view.file(in_file[0].file)?;
            if Profile::of(file.language).group != profile.group {
                continue;
            }
            let tie = self.tie(&file, path, profile)?;
            let is_imported = in_file.iter().any(|site| site.kind == ReferenceKind::Import);
            let is_known_everywhere = symbol.kind.is_type()
                && profile.scoping.sharing == Sharing::Repository
                && file.repository == self.repository;
            for site in in_file {
                let is_unresolved = site.confidence == Confidence::Candidate;
                let is_broken = if site.is_member && site.kind != ReferenceKind::Import {
                    let before = self.walker.text_before(site)?;
                    let receiver = trailing_name(&before);
                    let is_own = holder.is_some()
                        && file.path == path
                        && profile.scoping.own_object.iter().any(|word| word.eq_ignore_ascii_case(receiver));
                    let is_named = receiver.eq_ignore_ascii_case(holder.unwrap_or(module_name(path)));
                    (is_unresolved || tie == Tie::ImportsInVain) && (is_own || (is_named && tie != Tie::None))
                } else if holder.is_some() && tie != Tie::Inside {
                    false
                } else if is_unresolved {
                    tie != Tie::None || ((is_imported || is_known_everywhere) && !has_namesake)
                } else {
                    // A name that nothing binds is taken for a built-in.
                    let is_bare = tie == Tie::Inside && !is_imported && site.kind == ReferenceKind::Call;
                    holder.is_none() && (is_bare || tie == Tie::ImportsInVain)
                };
                if is_broken && self.survives(site)? {
                    found.push((*site, Status::Broken, Confidence::Inferred));
                }
            }
        }
        Ok(found)
    }

    fn tie(&self, file: &StoredFile, path: &str, profile: &Profile) -> Result<Tie> {
        let (folder, is_near) = (split_path(path).0, file.repository == self.repository);
        let shares_names = match profile.scoping.sharing {
            Sharing::File => false,
            Sharing::Folder => split_path(file.path).0 == folder,
            // In a language with classes, a bare name far away is likelier a method of whatever holds it.
            Sharing::Repository => !profile.scoping.is_duck_typed,
        };
        if is_near && (file.path == path || shares_names) {
            return Ok(Tie::Inside);
        }
        let (imports, module) = (self.view.imports_in(file.id)?, module_name(path));
        let is_gone = self.view.file_at(self.repository, path)?.is_none();
        for import in imports {
            match import.target {
                Some((repository, target)) if repository == self.repository && [path, folder].contains(&target) => {
                    return Ok(Tie::Imports);
                }
                _ if is_gone && import.module.rsplit(['/', '.', ':']).take(2).any(|part| part == module) => {
                    return Ok(if import.target.is_none() { Tie::ImportsInVain } else { Tie::Imports });
                }
                _ => {}
            }
        }
        Ok(Tie::None)
    }
}

/// What other files call the module at `path`.
fn module_name(path: &str) -> &str {
    let profile = Profile::of_path(path);
    let is_package = profile.scoping.sharing == Sharing::Folder && profile.modules.needs_imports;
    if is_package || Profile::stands_for_folder(path) { split_path(split_path(path).0).1 } else { stem(path) }
}
