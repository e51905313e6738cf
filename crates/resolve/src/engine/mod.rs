//! Resolves the sites of one file.
//!
//! An expression is read in one of three ways, each lazily and once: what it names ([`Engine::found`]), the type
//! of its value ([`Engine::value`]), or the type that it spells ([`Engine::spelled`]). A declaration's type is
//! worked out with its type parameters left open, and a [`Hit`] carries the arguments to put in their place.
//! Types and hits also carry their [`Trust`], which becomes the confidence of an edge.
//!
//! An engine lives for one file and visits its sites in order. So what it remembers, even an answer that a cycle
//! or a limit cut short, depends only on that file and on the lookups that it records.

mod ancestry;
mod arguments;
mod aside;
mod budget;
mod calls;
mod candidates;
mod conventions;
mod edges;
mod extensions;
mod files;
mod found;
mod generics;
mod globs;
mod guesses;
mod handles;
mod hints;
mod hubs;
mod inference;
mod leads;
mod members;
mod names;
mod nearby;
mod outside;
mod overloads;
mod overrides;
mod presume;
mod rules;
mod targets;
mod trust;
mod types;
mod unnamed;
mod values;

use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{Def, DefId, ExprId, Facts, Site, Space};
use snapdex_model::{Body, Outline};

pub(crate) use arguments::receiver_parameter;
pub(crate) use conventions::list_classes;
pub(crate) use found::Found;
pub(crate) use guesses::is_compound;
pub(crate) use handles::{Arguments, DefRef, FileId, Hit, Hits, Origin, Type, TypeList, Types};
pub use hubs::hub_lookup;
pub(crate) use overloads::Fit;
pub(crate) use rules::Rules;
pub(crate) use trust::{Trust, Trusted};
pub(crate) use types::Shape;

use crate::dialect::Dialect;
use crate::shared::Shared;
use crate::{Definitions, FileNumber};

/// Answers. One that is being worked out holds its default.
type Memo<K, V> = FxHashMap<K, Answer<V>>;

/// How many more calls or assignments a value may be followed back through, to presume its type. With none, nothing
/// is presumed. It is a part of each question that it bears on.
type Hops = u8;

#[derive(Default)]
struct Answer<V> {
    value: V,
    is_cut: bool,
}

#[derive(Default)]
struct Memos<'a> {
    found: Memo<(FileId, ExprId, Space, Hops), Found>,
    values: Memo<(FileId, ExprId, Hops), Type>,
    spelled: Memo<(FileId, ExprId, Hops), Type>,
    members: Memo<(Type, &'a str, Space), Found>,
    ancestries: Memo<Type, ancestry::Ancestry>,
    extensions: Memo<(&'a str, FileId), std::rc::Rc<[DefRef]>>,
    /// Each file's extensions, by the name of what they extend.
    extensions_in: FxHashMap<FileId, Vec<(&'a str, DefId)>>,
    implicit_supertypes: Memo<Type, Types>,
    guesses: Memo<&'a str, Option<DefRef>>,
    presumed: Memo<(DefRef, Hops), Type>,
    declarers: Memo<&'a str, Option<Types>>,
    in_sight: Memo<(), std::rc::Rc<[FileId]>>,
    /// The modules that a scope imports everything from, so far.
    globs: FxHashMap<DefRef, globs::Globs>,
}

pub(crate) struct Engine<'a> {
    rules: &'static dyn Rules,
    dialect: &'static Dialect,
    files: files::Files<'a>,
    types: types::Interner<'a>,
    memos: Memos<'a>,
    budget: budget::Budget,
    /// The sites that wait until all have been tried, each with the position of its unresolved reference.
    postponed: Vec<(Site, Option<usize>)>,
    evidence: presume::Evidence<'a>,
    hops: Hops,
    /// Whether it works out a hub, and so goes through other hubs glob by glob.
    searches_hub: bool,
}

impl<'a> Engine<'a> {
    pub fn new(
        rules: &'static dyn Rules,
        definitions: &'a dyn Definitions,
        shared: &'a Shared,
        file: FileNumber,
        outline: &'a Outline,
        body: &'a Body,
    ) -> Self {
        let files = files::Files::new(definitions, shared, file, outline, body, rules.prelude().outline());
        Self::over(rules, files, body.sites.len())
    }

    fn over(rules: &'static dyn Rules, files: files::Files<'a>, sites: usize) -> Self {
        let mut memos = Memos::default();
        memos.found.reserve(sites);
        memos.values.reserve(sites / 2);
        Self {
            rules,
            dialect: rules.dialect(),
            files,
            types: types::Interner::new(),
            memos,
            budget: budget::Budget::new(),
            postponed: Vec::new(),
            evidence: presume::Evidence::default(),
            hops: 0,
            searches_hub: false,
        }
    }

    /// The facts of a file, for following numbers. Members are found with [`Self::members_named`].
    pub fn facts(&self, file: FileId) -> Facts<'a> {
        self.files.get(file).facts
    }

    pub fn def(&self, def: DefRef) -> Def {
        self.facts(def.file).def(def.id)
    }

    pub fn name_of(&self, def: DefRef) -> &'a str {
        self.facts(def.file).name(self.def(def).name)
    }

    pub fn parent(&self, def: DefRef) -> DefRef {
        def.with(self.def(def).parent)
    }

    /// Gives the site the steps of one more, since it may have one more edge.
    pub fn allow_another_edge(&mut self) {
        self.budget.renew();
    }

    /// Does work that may recur, unless a limit has been reached.
    pub fn nested<T: Default>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        if !self.budget.descend() {
            return T::default();
        }
        let result = work(self);
        self.budget.ascend();
        result
    }

    /// Answers a question once. Asking it again on the way to its answer gives the default.
    fn remembered<K: Copy + Eq + Hash, V: Clone + Default>(
        &mut self,
        memo: impl for<'m> Fn(&'m mut Memos<'a>) -> &'m mut Memo<K, V>,
        key: K,
        work: impl FnOnce(&mut Self) -> V,
    ) -> V {
        let is_exhausted = self.budget.is_exhausted();
        match memo(&mut self.memos).entry(key) {
            Entry::Occupied(known) => {
                let known = known.get();
                self.budget.is_cut |= known.is_cut;
                return known.value.clone();
            }
            Entry::Vacant(_) if is_exhausted => {
                self.budget.is_cut = true;
                return V::default();
            }
            Entry::Vacant(vacant) => _ = vacant.insert(Default::default()),
        }
        let was_cut = std::mem::take(&mut self.budget.is_cut);
        let value = self.nested(work);
        let answer = Answer { value: value.clone(), is_cut: self.budget.is_cut };
        memo(&mut self.memos).insert(key, answer);
        self.budget.is_cut |= was_cut;
        value
    }
}
