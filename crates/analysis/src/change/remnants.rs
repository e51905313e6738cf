//! What still names a symbol or a file that the view no longer has. No edge leads there, so the names decide.

use snapdex_model::{Confidence, ReferenceKind, Symbol};
use snapdex_snapshot::{StoredFile, StoredReference};
use snapdex_syntax::detect;

use super::users::Finder;
use super::{Edit, Status, parse};
use crate::Result;
use crate::code::{family, split_path, stem};
use crate::text::trailing_name;

const MOST_SITES: usize = 2_000;
/// How many of a moved file's symbols have their imports looked for.
const MOST_MOVED_SYMBOLS: usize = 100;

pub(super) type Found<'a> = Vec<(StoredReference<'a>, Status, Confidence)>;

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
            (Some(symbol), Some(path)) if !edit.is_rebound => self.unbound_uses(symbol, path),
            _ => Ok(Vec::new()),
        }
    }

    /// The imports that look for a moved file's symbols where they were.
    pub(super) fn stale_imports(&mut self, edit: &Edit) -> Result<Found<'a>> {
        let (Some(path), Ok(texts)) = (&edit.file.old_path, &edit.file.texts) else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        if self.view.file_at(self.repository, path)?.is_some() {
            for import in self.view.importers_of(self.repository, path)? {
                let sites = self.view.references_in(import.file)?.into_iter();
                for site in sites.filter(|site| site.line == import.line).take(1) {
                    found.extend(self.survives(&site)?.then_some((site, Status::Broken, site.confidence)));
                }
            }
            return Ok(found);
        }
        let symbols = parse(&mut self.extractor, path, &texts.old).symbols;
        for symbol in symbols.iter().filter(|symbol| symbol.container.is_empty()).take(MOST_MOVED_SYMBOLS) {
            found.extend(self.unbound_uses(symbol, path)?.into_iter().filter(|found| found.1 == Status::Broken));
        }
        Ok(found)
    }

    fn unbound_uses(&mut self, symbol: &Symbol, path: &str) -> Result<Found<'a>> {
        let language = family(detect(path, "").map_or("", |language| language.name));
        let has_namesake = !self.view.symbols_named(&symbol.name)?.is_empty();
        let mut sites = self.view.unresolved_named(&symbol.name, MOST_SITES)?;
        sites.extend(self.view.external_named(&symbol.name, MOST_SITES)?);
        sites.sort_by_key(|site| (site.file, site.offset));
        let holder = symbol.container.rsplit('.').next().filter(|name| !name.is_empty());
        let mut found = Vec::new();
        for in_file in sites.chunk_by(|left, right| left.file == right.file) {
            let file = self.view.file(in_file[0].file)?;
            if family(file.language) != language {
                continue;
            }
            let tie = self.tie(&file, path, language)?;
            let is_imported = in_file.iter().any(|site| site.kind == ReferenceKind::Import);
            for site in in_file {
                let is_unresolved = site.confidence == Confidence::Candidate;
                let is_broken = if site.is_member && site.kind != ReferenceKind::Import {
                    let before = self.walker.text_before(site)?;
                    let receiver = trailing_name(&before);
                    let is_own = holder.is_some() && file.path == path && matches!(receiver, "self" | "this" | "Self");
                    let is_named = receiver.eq_ignore_ascii_case(holder.unwrap_or(module_name(path, language)));
                    (is_unresolved || tie == Tie::ImportsInVain) && (is_own || (is_named && tie != Tie::None))
                } else if holder.is_some() && tie != Tie::Inside {
                    false
                } else if is_unresolved {
                    tie != Tie::None || (is_imported && !has_namesake)
                } else {
                    // A name that nothing binds is taken for a built-in.
                    let is_bare = tie == Tie::Inside && !is_imported && site.kind == ReferenceKind::Call;
                    holder.is_none() && (is_bare || tie == Tie::ImportsInVain)
                };
                let is_plausible = is_unresolved && (tie != Tie::None || !has_namesake);
                if (is_broken || is_plausible) && self.survives(site)? {
                    found.push(match is_broken {
                        true => (*site, Status::Broken, Confidence::Inferred),
                        false => (*site, Status::Candidate, Confidence::Candidate),
                    });
                }
            }
        }
        Ok(found)
    }

    fn tie(&self, file: &StoredFile, path: &str, language: &str) -> Result<Tie> {
        let (folder, is_near) = (split_path(path).0, file.repository == self.repository);
        let shares_names = language == "c" || (matches!(language, "go" | "java") && split_path(file.path).0 == folder);
        if is_near && (file.path == path || shares_names) {
            return Ok(Tie::Inside);
        }
        let (imports, module) = (self.view.imports_in(file.id)?, module_name(path, language));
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
fn module_name<'p>(path: &'p str, language: &str) -> &'p str {
    let is_named_by_folder = language == "go" || matches!(stem(path), "__init__" | "mod" | "index");
    if is_named_by_folder { split_path(split_path(path).0).1 } else { stem(path) }
}
