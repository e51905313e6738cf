//! The one door to other files, where every question is recorded.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use snapdex_model::facts::{DefId, Facts, ImportSite};
use snapdex_model::wiring::Provided;
use snapdex_model::{Body, LookupKey, Outline};

use super::{DefRef, Engine, FileId};
use crate::keys::{Parts, Question};
use crate::shared::{MemberTable, Namesakes, Neighbours, Shared};
use crate::{Definitions, FileNumber, paths};

/// The most files that one question leads to. Those whose paths sort next to the asker's are kept.
const MAX_PROVIDERS: usize = 64;

pub(crate) type FileIds = SmallVec<[FileId; 4]>;

pub(super) struct File<'a> {
    pub path: &'a str,
    pub facts: Facts<'a>,
    outline: Option<&'a Outline>,
    /// The prelude has none.
    number: Option<FileNumber>,
    members: Option<&'a MemberTable>,
    parts: Parts,
}

impl<'a> File<'a> {
    fn new(number: Option<FileNumber>, path: &'a str, facts: Facts<'a>, outline: Option<&'a Outline>) -> Self {
        Self { path, facts, outline, number, members: None, parts: Parts::of(path) }
    }

    /// Its number, if what is worked out from its facts holds for all files. One of another family shows no facts.
    fn number_to_share(&self) -> Option<FileNumber> {
        self.number.filter(|_| self.facts.is_visible(DefId::ROOT))
    }

    fn member_position(&mut self, owner: DefId, name: &str, shared: &'a Shared) -> usize {
        let facts = self.facts;
        match self.number.filter(|_| MemberTable::covers(facts, owner)) {
            Some(number) => {
                let table =
                    self.members.get_or_insert_with(|| shared.members.get_or(number, || MemberTable::new(facts)));
                table.position(facts, owner, name)
            }
            None => facts.member_position(owner, name),
        }
    }

    fn members_anywhere(&self, name: &str, shared: &Shared) -> SmallVec<[DefId; 4]> {
        let make = || Namesakes::new(self.facts);
        match self.number_to_share() {
            Some(number) => shared.namesakes.get_or(number, make).called(self.facts, name).collect(),
            None => make().called(self.facts, name).collect(),
        }
    }
}

pub(super) struct Files<'a> {
    definitions: &'a dyn Definitions,
    pub shared: &'a Shared,
    home: &'a Outline,
    imports: &'a [ImportSite],
    met: Vec<File<'a>>,
    ids: FxHashMap<FileNumber, FileId>,
    providers: FxHashMap<LookupKey, Vec<FileNumber>>,
    read: FxHashSet<LookupKey>,
    /// Whether its answers are for other files, which then depend on the parts of its home too.
    is_aside: bool,
}

impl<'a> Files<'a> {
    pub fn new(
        definitions: &'a dyn Definitions,
        shared: &'a Shared,
        number: FileNumber,
        home: &'a Outline,
        body: &'a Body,
        prelude: &'a Outline,
    ) -> Self {
        let file = |number, path, facts, outline| File::new(number, path, facts, Some(outline));
        let met = vec![
            file(Some(number), definitions.path(number), Facts::of(home).with_body(body), home),
            file(None, "", Facts::of(prelude), prelude),
        ];
        let ids = FxHashMap::from_iter([(number, FileId::HOME)]);
        Self {
            definitions,
            shared,
            home,
            imports: &body.imports,
            met,
            ids,
            providers: FxHashMap::default(),
            read: FxHashSet::default(),
            is_aside: false,
        }
    }

    /// The same project with another file as its home, and no question asked yet.
    pub fn seen_from(&self, file: FileId, body: &'a Body) -> Option<Self> {
        let (home, prelude) = (self.get(file), self.get(FileId::PRELUDE).outline?);
        Some(Self {
            is_aside: true,
            ..Self::new(self.definitions, self.shared, home.number?, home.outline?, body, prelude)
        })
    }

    /// The prelude has none.
    pub fn number(&self, file: FileId) -> Option<FileNumber> {
        self.get(file).number
    }

    /// Records questions that were answered without being asked here.
    pub fn record(&mut self, lookups: impl IntoIterator<Item = LookupKey>) {
        self.read.extend(lookups);
    }

    pub fn get(&self, file: FileId) -> &File<'a> {
        &self.met[file.0 as usize]
    }

    /// Records that a part of a file is read.
    pub fn read(&mut self, file: FileId, part: &str) {
        if (file != FileId::HOME || self.is_aside) && file != FileId::PRELUDE {
            self.read.insert(self.get(file).parts.named(part));
        }
    }

    fn providers(&mut self, question: Question) -> &[FileNumber] {
        let key = question.key(self.home.family);
        self.providers.entry(key).or_insert_with(|| self.definitions.providers(key))
    }

    pub fn count(&mut self, question: Question) -> usize {
        self.providers(question).len()
    }

    /// The files that answer a question, in order of path.
    pub fn ask(&mut self, question: Question, asker: FileId) -> FileIds {
        let (definitions, near) = (self.definitions, self.get(asker).path);
        let mut numbers = self.providers(question);
        if numbers.len() > MAX_PROVIDERS {
            let middle = numbers.partition_point(|&number| definitions.path(number) < near);
            let start = middle.saturating_sub(MAX_PROVIDERS / 2).min(numbers.len() - MAX_PROVIDERS);
            numbers = &numbers[start..][..MAX_PROVIDERS];
        }
        SmallVec::<[FileNumber; 4]>::from_slice(numbers).into_iter().map(|number| self.meet(number)).collect()
    }

    pub fn meet(&mut self, number: FileNumber) -> FileId {
        *self.ids.entry(number).or_insert_with(|| {
            let (path, outline) = (self.definitions.path(number), self.definitions.outline(number));
            let facts = outline.filter(|outline| outline.family == self.home.family).map(Facts::of).unwrap_or_default();
            self.met.push(File::new(Some(number), path, facts, outline));
            FileId(self.met.len() as u32 - 1)
        })
    }

    pub fn into_lookups(self) -> Vec<LookupKey> {
        let mut lookups = Vec::from_iter(self.read.into_iter().chain(self.providers.into_keys()));
        lookups.sort_unstable();
        lookups.dedup();
        lookups.shrink_to_fit();
        lookups
    }
}

impl<'a> Engine<'a> {
    pub fn path(&self, file: FileId) -> &'a str {
        self.files.get(file).path
    }

    /// The files that answer a question. Of very many, only those near the file being resolved are given.
    pub fn ask(&mut self, question: Question) -> FileIds {
        self.files.ask(question, FileId::HOME)
    }

    pub fn count(&mut self, question: Question) -> usize {
        self.files.count(question)
    }

    /// The keys that a file provides. The question that led to the file is the lookup that covers them.
    pub fn provided_by(&self, file: FileId) -> &'a [Provided] {
        self.files.get(file).outline.map_or(&[], |outline| &outline.provided)
    }

    pub fn into_lookups(self) -> Vec<LookupKey> {
        self.files.into_lookups()
    }

    /// What the file being resolved imports, in any of its scopes.
    pub fn imports(&self) -> &'a [ImportSite] {
        self.files.imports
    }

    /// Whether a folder is the top of a repository.
    pub fn is_repository(&self, folder: &str) -> bool {
        self.files.definitions.is_repository(folder)
    }

    /// The file at exactly this path.
    pub fn file_at(&mut self, path: &str) -> Option<FileId> {
        self.files.ask(Question::Path(path), FileId::HOME).first().copied()
    }

    /// The file of this name in `folder`, or else in the closest folder around it.
    pub fn closest_file(&mut self, folder: &str, name: &str) -> Option<FileId> {
        paths::outwards(folder).find_map(|folder| self.file_at(&paths::join(folder, name)?))
    }

    /// The files that the rules [list](super::Rules::list) under a topic and name, in order of path. Of
    /// very many, only those near `asker` are given.
    pub fn listed(&mut self, topic: &str, name: &str, asker: FileId) -> FileIds {
        self.files.ask(Question::Listed(topic, name), asker)
    }

    /// Whether any file is listed under a topic and name.
    pub fn is_listed(&mut self, topic: &str, name: &str) -> bool {
        self.count_listed(topic, name) > 0
    }

    pub fn count_listed(&mut self, topic: &str, name: &str) -> usize {
        self.files.count(Question::Listed(topic, name))
    }

    /// Like [`Self::listed`], where each file may give an edge of its own, so that none can be left out.
    pub fn all_listed(&mut self, topic: &str, name: &str) -> Vec<FileId> {
        let numbers = self.files.providers(Question::Listed(topic, name)).to_vec();
        numbers.into_iter().map(|number| self.files.meet(number)).collect()
    }

    /// The files whose names the file being resolved sees, as `work` lists them when first asked.
    pub fn files_in_sight(&mut self, work: impl FnOnce(&mut Self) -> Vec<FileId>) -> std::rc::Rc<[FileId]> {
        self.remembered(|memos| &mut memos.in_sight, (), |engine| work(engine).into())
    }

    /// The files that `file` leads to, as `find` lists them when any file first asks. It must not look at the file
    /// being resolved, nor use what the engine remembers.
    pub fn neighbours(
        &mut self,
        file: FileId,
        find: impl FnOnce(&mut Self) -> Vec<(FileId, usize)>,
    ) -> Vec<(FileId, usize)> {
        let Some(number) = self.files.get(file).number.filter(|_| file != FileId::HOME) else { return find(self) };
        let known = self.files.shared.neighbours.get_or(number, || {
            let (asked, read) = (std::mem::take(&mut self.files.providers), std::mem::take(&mut self.files.read));
            let numbered = |(file, setting): (FileId, _), files: &Files| Some((files.get(file).number?, setting));
            let files = find(self).into_iter().filter_map(|found| numbered(found, &self.files)).collect();
            let mut lookups = Vec::from_iter(std::mem::replace(&mut self.files.read, read));
            lookups.extend(std::mem::replace(&mut self.files.providers, asked).into_keys());
            Neighbours { files, lookups }
        });
        self.files.read.extend(&known.lookups);
        known.files.iter().map(|&(number, setting)| (self.files.meet(number), setting)).collect()
    }

    /// A file's outline, for reading its family, its settings and its root's header.
    pub fn head(&mut self, file: FileId) -> Option<&'a Outline> {
        self.files.read(file, Parts::HEAD);
        self.files.get(file).outline
    }

    /// The values of a file's settings with this key, in order.
    pub fn settings<'k>(&mut self, file: FileId, key: &'k str) -> impl Iterator<Item = &'a str> + use<'a, 'k> {
        let settings = self.head(file).into_iter().flat_map(|outline| &outline.settings);
        settings.filter(move |(name, _)| name == key).map(|(_, value)| value.as_str())
    }

    /// Records that anything in a file's outline may be read.
    pub fn read_whole(&mut self, file: FileId) {
        self.files.read(file, Parts::WHOLE);
    }

    /// The members with this name at any depth of a file.
    pub fn members_anywhere(&mut self, file: FileId, name: &'a str) -> impl Iterator<Item = DefRef> + use<'a> {
        self.files.read(file, name);
        self.files.get(file).members_anywhere(name, self.files.shared).into_iter().map(move |id| DefRef { file, id })
    }

    /// The members that `owner` itself declares with this name, in the order written.
    pub fn members_named(&mut self, owner: DefRef, name: &str) -> impl Iterator<Item = DefRef> + use<'a> {
        self.files.read(owner.file, name);
        let position = self.files.met[owner.file.0 as usize].member_position(owner.id, name, self.files.shared);
        self.facts(owner.file).members_from(owner.id, position, name).map(move |id| owner.with(id))
    }
}
