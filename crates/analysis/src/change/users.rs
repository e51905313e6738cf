//! The uses of what changed, and whether the change saw to each.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;
use snapdex_model::{Confidence, ReferenceKind, Span, SymbolKind, Wire};
use snapdex_snapshot::{FileId, RepositoryId, StoredReference, StoredSymbol, SymbolId, View};
use snapdex_syntax::{Arguments, Extractor, Limits, Spellings, detect};

use super::occurrences::Occurrences;
use super::{Change, Edit, FileChange, Texts};
use crate::usage::{BlindSpot, Effort, Entry, Removed, Usage, Usages, Weight, Why};
use crate::walk::{Following, Link, Walker};
use crate::{Codebase, Result};

/// Calls in further files are judged by their line alone, and their arguments are not counted.
const MOST_PARSED_FILES: usize = 300;
/// What a change removes or reshapes beyond this many things is judged by its edges, and said to be.
const MOST_SEARCHES: usize = 2_000;

/// What a change means for one use. The graver come first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// What it names is gone, or its arguments no longer fit the parameters.
    Broken,
    /// The signature changed and this use did not.
    NotUpdated,
    /// It runs the changed code.
    Affected,
    /// The change edits it too.
    Updated,
    /// Only the name matches.
    Candidate,
}

/// A place that uses what changed.
#[derive(Debug, Clone, Copy)]
pub struct Use<'a> {
    /// The place, in the view.
    pub site: StoredReference<'a>,
    /// What the change means for it.
    pub status: Status,
    /// How sure it is that the place means what changed.
    pub confidence: Confidence,
    /// Whether it lies in a test or its support.
    pub is_in_test: bool,
    /// For a mention, what stands there.
    pub why: Option<Why>,
}

pub(super) type Found<'a> = Vec<(StoredReference<'a>, Status, Confidence)>;

/// A route both names its handler and runs it. That is one use, with the graver status of the two.
fn keep_one_for_each_route(found: &mut Found) {
    let handled = found.iter().filter(|(site, ..)| site.via == Some(Wire::Route));
    let mut gravest =
        FxHashMap::from_iter(handled.filter_map(|&(site, status, _)| Some((site.from?, (status, site.offset)))));
    for &(site, status, _) in found.iter() {
        if let Some(known) = site.from.and_then(|route| gravest.get_mut(&route)) {
            *known = (status, site.offset).min(*known);
        }
    }
    found.retain(|(site, ..)| site.from.and_then(|route| gravest.get(&route)).is_none_or(|it| it.1 == site.offset));
}

/// The usage of what changed, with each use judged.
#[derive(Default)]
pub(super) struct Users<'a> {
    pub uses: Vec<Use<'a>>,
    pub entries: Vec<Entry<'a>>,
    pub blind_spots: Vec<BlindSpot<'a>>,
}

pub(super) struct Finder<'a> {
    pub view: &'a View,
    pub walker: Walker<'a>,
    usages: Usages<'a>,
    pub repository: RepositoryId,
    /// By old path and by new.
    changed: FxHashMap<&'a str, &'a FileChange>,
    /// The titles of what is added.
    added: FxHashSet<String>,
    /// What has more than its body changed.
    reshaped: FxHashSet<Option<SymbolId>>,
    /// The old and the new text of the changed files that hold uses.
    versions: FxHashMap<FileId, [Occurrences<'a>; 2]>,
    pub extractor: Extractor,
    parsed: FxHashMap<FileId, (String, Option<Spellings>)>,
    /// How many things were searched for thoroughly.
    searches: usize,
}

/// A use as the view's text has it.
struct Written {
    arguments: Option<Arguments>,
    /// Whether the old version has it too.
    is_old: bool,
    /// Whether the new version has it too.
    is_new: bool,
}

impl<'a> Finder<'a> {
    /// One for all the edits of some files.
    pub fn new(
        codebase: &'a Codebase,
        repository: RepositoryId,
        files: &'a [FileChange],
        edits: &[Edit<'a>],
        extractor: Extractor,
    ) -> Result<Self> {
        let mut usages = Usages::new(codebase);
        usages
            .prepare(&Vec::from_iter(edits.iter().filter(|edit| edit.is_searched()).filter_map(|edit| edit.stored)))?;
        let by_path =
            files.iter().flat_map(|file| file.old_path.iter().chain(&file.new_path).map(move |path| (&**path, file)));
        Ok(Self {
            view: &codebase.view,
            walker: Walker::new(codebase),
            usages,
            repository,
            changed: by_path.collect(),
            added: edits.iter().filter(|edit| edit.change == Change::Added).map(Edit::title).collect(),
            reshaped: edits.iter().filter(|it| it.change < Change::Body).map(|it| it.stored.map(|it| it.id)).collect(),
            versions: FxHashMap::default(),
            extractor,
            parsed: FxHashMap::default(),
            searches: 0,
        })
    }

    pub fn users_of(&mut self, edit: &Edit<'a>) -> Result<Users<'a>> {
        self.walker.check_stop()?;
        let is_gone = matches!(edit.change, Change::Removed | Change::Moved);
        let is_rare = |stored| self.walker.has_rare_name(&stored);
        let is_telling = edit.is_reshaped() || edit.stored.filter(|_| edit.is_searched()).map_or(Ok(false), is_rare)?;
        let usage = if edit.former.is_some() { Usage::default() } else { self.usage(edit, is_telling)? };
        let mut found = match (&edit.symbol, &edit.stored) {
            _ if let Some(former) = &edit.former => self.stranded(edit, former)?,
            (_, Some(stored)) => self.judge_edges(edit, stored, &usage.edges)?,
            (Some(_), None) if is_gone => {
                let redirected =
                    usage.edges.iter().map(|link| (link.site, edit.status_if_redirected(), link.confidence));
                self.remnants(edit)?.into_iter().chain(redirected).collect()
            }
            (None, _) if is_gone => self.stale_imports(edit, &usage)?,
            _ => Vec::new(),
        };
        let candidates = usage.candidates.iter().filter(|_| is_telling).map(|link| (link.site, None));
        // Where a symbol went to another file, its name goes on being used, and rightly.
        let takes_faint = is_gone && !self.added.contains(&edit.title());
        let mentions = usage.doubts().filter(|it| is_telling && (it.weight == Weight::Likely || takes_faint));
        let mut whys = FxHashMap::default();
        for (site, why) in candidates.chain(mentions.map(|it| (it.site, Some(it.why)))) {
            if !is_gone || self.survives(&site)? {
                found.push((site, Status::Candidate, Confidence::Candidate));
                whys.insert((site.file, site.offset), why);
            }
        }
        let mut seen = FxHashSet::default();
        found.retain(|(site, ..)| seen.insert((site.file, site.offset)));
        keep_one_for_each_route(&mut found);
        let described = |(site, status, confidence): (StoredReference<'a>, _, _)| {
            let why = whys.get(&(site.file, site.offset)).copied().flatten();
            Ok(Use { site, status, confidence, is_in_test: self.walker.is_in_test(&site)?, why })
        };
        let uses = found.into_iter().map(described).collect::<Result<_>>()?;
        let Usage { mut entries, blind_spots, .. } = usage;
        // The callers of what a method overrides are among its uses, and an unknown file is said to be so.
        entries.retain(|entry| {
            !matches!(entry, Entry::Test | Entry::NoModule) && (is_gone || !matches!(entry, Entry::Overrides(Some(_))))
        });
        Ok(Users { uses, entries, blind_spots })
    }

    /// A name that is not telling has too many namesakes for its other places to say anything.
    fn usage(&mut self, edit: &Edit<'a>, is_telling: bool) -> Result<Usage<'a>> {
        let following = if edit.change == Change::Removed { Following::Everything } else { Following::Dependence };
        self.searches += usize::from(edit.is_reshaped());
        let is_cut = edit.is_reshaped() && self.searches > MOST_SEARCHES;
        if !edit.is_searched() || is_cut {
            let edges = edit.stored.map(|stored| self.walker.uses(&stored, following)).transpose()?.unwrap_or_default();
            return Ok(Usage {
                edges,
                blind_spots: Vec::from_iter(is_cut.then_some(BlindSpot::TooMany)),
                ..Usage::default()
            });
        }
        let (repository, path) = (self.repository, edit.file.old_path.as_deref().unwrap_or_default());
        match (&edit.symbol, edit.stored, &edit.file.texts) {
            (_, Some(stored), _) if edit.change == Change::Removed => self.usages.of_deletion(&[stored]),
            (_, Some(stored), _) if edit.is_reshaped() => self.usages.of_symbol(&[stored], following, Effort::Thorough),
            (_, Some(stored), _) => {
                let mut usage = match is_telling {
                    true => self.usages.of_symbol(&[stored], following, Effort::Glance)?,
                    false => Usage { edges: self.usages.edges(&[stored], following)?, ..Usage::default() },
                };
                if usage.edges.is_empty() {
                    usage.entries = self.usages.own_entries(&stored)?;
                }
                // Whatever its other users are, they still fit.
                Ok(Usage { blind_spots: Vec::new(), ..usage })
            }
            (Some(symbol), None, Ok(texts)) if edit.change == Change::Removed && !edit.is_rebound => {
                self.usages.of_removed(Removed { repository, path, symbol, text: &texts.old })
            }
            (None, None, _) if edit.is_reshaped() => self.usages.of_path(repository, path),
            _ => Ok(Usage::default()),
        }
    }

    fn judge_edges(&mut self, edit: &Edit, stored: &StoredSymbol<'a>, edges: &[Link<'a>]) -> Result<Found<'a>> {
        let (change, mut found) = (edit.change, Vec::new());
        let is_replaced = change == Change::Removed && self.is_replaced(edit, stored)?;
        for link in edges {
            let status = match change {
                // The framework makes the arguments from the request.
                Change::Signature if link.site.via == Some(Wire::Route) => Status::Affected,
                Change::Removed if !is_replaced && link.via.is_none() => self.after_removal(edit, link)?,
                Change::Signature if !edit.is_extension => self.after_signature(edit, link)?,
                Change::Removed => edit.status_if_redirected(),
                _ => Status::Affected,
            };
            // What calls a new symbol by its own name is new too.
            let is_news = change != Change::Added || link.via.is_some();
            let is_recursion = link.site.from == Some(stored.id) && status > Status::NotUpdated;
            found.extend((is_news && !is_recursion).then_some((link.site, status, link.confidence)));
        }
        Ok(found)
    }

    /// Whether the name of a removed symbol still leads somewhere: within its file, or to what it overrode.
    fn is_replaced(&self, edit: &Edit, stored: &StoredSymbol<'a>) -> Result<bool> {
        Ok(edit.is_rebound || (!stored.kind.is_type() && !self.walker.supertypes(&[*stored], 1)?.links.is_empty()))
    }

    fn after_removal(&mut self, edit: &Edit, link: &Link<'a>) -> Result<Status> {
        if !self.written(&link.site)?.is_new {
            return Ok(Status::Updated);
        }
        // Of a symbol that went to another file, only imports go wrong.
        let follows_it = link.site.kind != ReferenceKind::Import && self.added.contains(&edit.title());
        Ok(if follows_it || link.site.kind == ReferenceKind::Overrides { Status::Affected } else { Status::Broken })
    }

    fn after_signature(&mut self, edit: &Edit, link: &Link<'a>) -> Result<Status> {
        if link.site.kind == ReferenceKind::Overrides {
            let differs = edit.parameters.as_ref().is_some_and(|[old, new]| old.count() != new.count());
            return Ok(match (self.reshaped.contains(&link.site.from), differs) {
                (true, _) => Status::Updated,
                (false, true) => Status::Broken,
                (false, false) => Status::NotUpdated,
            });
        }
        let Written { arguments, is_old, is_new } = self.written(&link.site)?;
        let text = self.parsed.get(&link.site.file).map_or("", |(text, _)| text);
        let is_refused = match (&edit.parameters, &arguments) {
            (Some([old, new]), Some(call)) => new.refuse(call, text, is_old.then_some(old)),
            _ => false,
        };
        Ok(match (is_new, is_refused, is_old) {
            (true, true, _) => Status::Broken,
            (true, false, true) => Status::NotUpdated,
            _ => Status::Updated,
        })
    }

    /// Whether the new version of its file has a use.
    pub fn survives(&mut self, site: &StoredReference) -> Result<bool> {
        Ok(self.written(site)?.is_new)
    }

    /// A use is known in either version by its text, which for a call runs to the end of its arguments.
    fn written(&mut self, site: &StoredReference) -> Result<Written> {
        self.walker.check_stop()?;
        let file = self.view.file(site.file)?;
        let name = Span { start: site.offset, end: site.offset.saturating_add(site.name.len() as u32) };
        let is_call = site.kind == ReferenceKind::Call && site.via.is_none();
        if is_call && self.parsed.len() < MOST_PARSED_FILES && !self.parsed.contains_key(&site.file) {
            let text = self.view.text(site.file)?;
            let tree = detect(file.path, &text).and_then(|it| self.extractor.spellings(it, &text, &Limits::default()));
            self.parsed.insert(site.file, (text, tree));
        }
        let tree = self.parsed.get(&site.file).and_then(|(_, tree)| tree.as_ref());
        let arguments = tree.filter(|_| is_call).and_then(|tree| tree.arguments(name));
        let change = self.changed.get(file.path).filter(|_| file.repository == self.repository);
        let Some(Ok(Texts { old, new })) = change.map(|change| &change.texts) else {
            return Ok(Written { arguments, is_old: true, is_new: true });
        };
        let (start, line) = self.view.line(site.file, site.line)?;
        let (short, long) = match &arguments {
            Some(call) => {
                let up_to_the_end = |start| self.view.span_text(site.file, Span { start, end: call.span.end });
                (up_to_the_end(name.start)?, up_to_the_end(start)?)
            }
            None => (line.trim().to_owned(), format!("{line}\n")),
        };
        let [old, new] = self.versions.entry(site.file).or_insert_with(|| [old, new].map(|it| Occurrences::new(it)));
        let (in_old, in_new) = (old.count(&short), new.count(&short));
        // Where only some of several alike were edited, more of the line tells which.
        let is_old = in_old > 0 && (in_old >= in_new || old.count(&long) > 0);
        let is_new = in_new > 0 && (in_new >= in_old || new.count(&long) > 0);
        Ok(Written { arguments, is_old, is_new })
    }
}

impl Edit<'_> {
    /// For a use that ran what was removed, and now runs something else. Another constructor takes other arguments.
    fn status_if_redirected(&self) -> Status {
        let is_constructor = self.symbol.as_ref().is_some_and(|symbol| symbol.kind == SymbolKind::Constructor);
        if is_constructor { Status::NotUpdated } else { Status::Affected }
    }
}

impl Status {
    /// The words that answers use.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Broken => "broken",
            Self::NotUpdated => "not updated",
            Self::Affected => "affected",
            Self::Updated => "updated",
            Self::Candidate => "candidate",
        }
    }
}
