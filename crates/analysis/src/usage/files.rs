//! The usage of files: that of their paths, and of all that they define.

use rustc_hash::FxHashSet;
use snapdex_model::{ReferenceKind, SymbolKind, Visibility, Wire};
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredSymbol};
use snapdex_syntax::Profile;
use snapdex_syntax::profile::{FileUse, Reach};
use snapdex_syntax::source::is_test_path;

use super::account::{BlindSpot, Entry, Mention, Usage, Weight, Why};
use super::finder::{Effort, Usages};
use super::mentions::is_for_readers;
use super::project::Repository;
use super::thing::is_telling;
use crate::Result;
use crate::code::{folder_prefix, split_path};
use crate::walk::Following;

/// Further files, and further symbols, are judged by their edges alone.
const MOST_FILES_SEARCHED: usize = 50;
const MOST_SYMBOLS_SEARCHED: usize = 300;

impl<'a> Usages<'a> {
    /// What would miss these files. What they do with one another is left out.
    pub fn of_files(&self, files: &[FileId]) -> Result<Usage<'a>> {
        let (mut usage, doomed) = (Usage::default(), FxHashSet::from_iter(files));
        let (mut searched, mut is_cut) = (0, files.len() > MOST_FILES_SEARCHED);
        for (position, &id) in files.iter().enumerate() {
            let file = self.view.file(id)?;
            let mut part = match position < MOST_FILES_SEARCHED {
                true => self.of_path(file.repository, file.path)?,
                false => Usage { edges: self.walker.import_links(file.repository, file.path)?, ..Usage::default() },
            };
            part.entries.extend(self.runs(&file)?.then_some(Entry::Runs).filter(|_| part.edges.is_empty()));
            for symbol in self.view.shown_symbols(id)? {
                self.codebase.stop.check()?;
                let links = self.walker.links_to(symbol.id, &symbol, Following::Everything)?;
                part.edges.extend(links.into_iter().filter(|link| !doomed.contains(&link.site.file)));
                if symbol.kind == SymbolKind::Template {
                    self.add_template_spots(&self.thing(&symbol)?, &mut part)?;
                } else if self.is_offered(&symbol)? {
                    searched += 1;
                    is_cut |= searched > MOST_SYMBOLS_SEARCHED;
                    if searched <= MOST_SYMBOLS_SEARCHED {
                        self.add_definition(&symbol, &mut part)?;
                    }
                }
            }
            // A template's name is also the end of its path.
            let named = part.edges.iter().filter(|link| link.site.via == Some(Wire::Template));
            let lines = FxHashSet::from_iter(named.map(|link| (link.site.file, link.site.line)));
            part.mentions.retain(|mention| !lines.contains(&(mention.site.file, mention.site.line)));
            part.retain(|site| !doomed.contains(&site.file));
            usage.append(part);
        }
        usage.blind_spots.extend(is_cut.then_some(BlindSpot::TooMany));
        usage.mentions.sort_by_key(|mention| mention.weight);
        Ok(usage)
    }

    /// What uses a file by its path, which the view need not have.
    pub fn of_path(&self, repository: RepositoryId, path: &str) -> Result<Usage<'a>> {
        let (mut usage, profile) = (self.path_mentions(repository, path)?, Profile::of_path(path));
        usage.edges = self.walker.import_links(repository, path)?;
        usage.mentions.extend(self.lister(repository, path, profile)?);
        if is_for_readers(path) {
            return Ok(usage);
        }
        let file = self.view.file_at(repository, path)?.map(|id| self.view.file(id)).transpose()?;
        let role = snapdex_frameworks::file_role(&Repository(self.view, repository), path)?;
        let language = file.map(|file| file.language).or(snapdex_syntax::detect(path, "").map(|it| it.name));
        let is_module = match language.map_or(FileUse::Data, |language| Profile::of(language).usage.files) {
            FileUse::Module => true,
            // A page is served, or rendered by a name that may be computed.
            FileUse::Component => !path.rsplit('.').next().is_some_and(|extension| extension.contains("htm")),
            FileUse::ByPath | FileUse::Data => false,
        };
        let is_test = file.map_or_else(|| is_test_path(path), |file| file.traits.is_test);
        let entry = role.map(Entry::Place).or(is_test.then_some(Entry::Test));
        usage.entries.extend(entry.or((!is_module).then_some(Entry::NoModule)));
        usage.blind_spots.extend(self.left_out(repository, "", profile)?);
        usage.blind_spots.extend(self.unread_manifests(repository, path, profile)?);
        Ok(usage)
    }

    /// Whether other files could name a symbol without first naming another of its file.
    fn is_offered(&self, symbol: &StoredSymbol) -> Result<bool> {
        let parent = symbol.parent.map(|parent| self.view.symbol_kind(parent)).transpose()?;
        Ok(parent.is_none_or(|kind| matches!(kind, SymbolKind::Module | SymbolKind::Template))
            && symbol.kind != SymbolKind::Section)
    }

    /// A name that other files define too says little of this one, unless it is used with nothing to qualify it.
    fn add_definition(&self, symbol: &StoredSymbol<'a>, usage: &mut Usage<'a>) -> Result<()> {
        let has_namesakes = self.walker.namesakes(symbol)? > 0;
        let effort = if usage.edges.is_empty() { Effort::Thorough } else { Effort::Glance };
        let mut part = match effort {
            Effort::Thorough => self.of_deletion(&[*symbol])?,
            Effort::Glance => self.of_symbol(&[*symbol], Following::Everything, effort)?,
        };
        let is_hidden = symbol.visibility == Visibility::Private;
        part.edges.clear();
        part.candidates.retain(|link| !(link.site.is_member && (has_namesakes || is_hidden)));
        let is_clear = !has_namesakes && (!symbol.kind.is_value() || is_telling(symbol.name));
        part.mentions.retain(|mention| is_clear && mention.weight == Weight::Likely);
        part.blind_spots.retain(|_| is_clear && effort == Effort::Thorough);
        // What is handed over where it stands, or read with its module, is reached only if the file is loaded.
        part.entries.retain(|entry| match entry {
            Entry::Written(Reach::Language) => !symbol.kind.is_value() && !symbol.name.starts_with('_'),
            entry => !matches!(entry, Entry::Written(Reach::Value | Reach::Data) | Entry::InLoadedModule(_)),
        });
        part.entries.truncate(usize::from(usage.entries.is_empty()));
        usage.append(part);
        Ok(())
    }

    /// Whether a file is a script: it names its interpreter, or calls something outside any definition.
    fn runs(&self, file: &StoredFile) -> Result<bool> {
        let imports = self.view.imports_in(file.id)?;
        let mut calls = self.view.references_in(file.id)?.into_iter().filter(|site| site.kind == ReferenceKind::Call);
        let is_module = Profile::of(file.language).usage.files == FileUse::Module;
        Ok(self.view.line(file.id, 1)?.1.starts_with("#!/")
            || is_module && calls.any(|site| site.from.is_none() && imports.iter().all(|it| it.line != site.line)))
    }

    /// Where the file that stands for a module's folder lists that folder, to load all that is in it.
    fn lister(&self, repository: RepositoryId, path: &str, profile: &Profile) -> Result<Option<Mention<'a>>> {
        let prefix = folder_prefix(split_path(path).0);
        for name in profile.modules.folder_files.iter().filter(|_| !profile.usage.listers.is_empty()) {
            for (other, file) in self.view.files_with_prefix(repository, &format!("{prefix}{name}."))? {
                let sites = self.view.references_in(file)?;
                let lists = |name: &str| profile.usage.listers.iter().any(|lister| name.starts_with(lister));
                if let Some(site) =
                    sites.iter().find(|site| other != path && site.kind == ReferenceKind::Call && lists(site.name))
                {
                    let site = self.walker.site_at(site.into(), ReferenceKind::Value)?;
                    return Ok(Some(Mention { site, why: Why::Folder, weight: Weight::Likely }));
                }
            }
        }
        Ok(None)
    }
}
