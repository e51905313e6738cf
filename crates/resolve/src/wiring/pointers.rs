//! Follows pointers and keys to definitions.

use snapdex_model::facts::{DefKind, Expr, Space};
use snapdex_model::wiring::{Pointer, Start, Topic};
use snapdex_model::{Name, Wire};
use snapdex_syntax::source::is_test_path;

use crate::engine::{DefRef, Engine, FileId, Found};
use crate::keys::Question;
use crate::paths;

/// Of some things with paths, those nearest to `home`. Code outside tests never gets a test's.
pub(super) fn nearest<'p, T>(home: &str, mut all: Vec<T>, path: impl Fn(&T) -> &'p str) -> Vec<T> {
    let is_test = is_test_path(home);
    all.retain(|item| is_test || path(item) == home || !is_test_path(path(item)));
    let best = all.iter().map(|item| paths::shared_depth(home, path(item))).max();
    all.retain(|item| Some(paths::shared_depth(home, path(item))) == best);
    all
}

impl<'a> Engine<'a> {
    /// Whether the project shows a sign of a framework; true for the empty name.
    pub(crate) fn is_in_use(&mut self, framework: &str) -> bool {
        framework.is_empty() || self.count(Question::Provided(Topic::Framework, framework)) > 0
    }

    /// The files and the local keys of the symbols that provide a key, as far as they are nearest to this file.
    pub(crate) fn providers_of(&mut self, wire: Wire, key: &str) -> Vec<(FileId, u64)> {
        let (topic, mut found) = (Topic::Key(wire), Vec::new());
        for file in self.ask(Question::Provided(topic, key)) {
            let provided = self.provided_by(file).iter().filter(|it| it.topic == topic && it.key == key);
            found.extend(provided.map(|provided| (file, provided.symbol)));
        }
        nearest(self.path(FileId::HOME), found, |&(file, _)| self.path(file))
    }

    /// What a pointer starts at, without its member.
    pub(crate) fn start_of(&mut self, pointer: &Pointer) -> Found {
        match &pointer.start {
            Start::Expr(expr) => self.found(FileId::HOME, *expr),
            Start::Provider(wire, key) => {
                let provider = self.providers_of(*wire, key).into_iter().find_map(|(file, symbol)| {
                    self.read_whole(file);
                    let mut defs = self.facts(file).visible_defs();
                    defs.find(|(_, def)| def.key == symbol).map(|(id, _)| DefRef { file, id })
                });
                provider.map_or(Found::Unknown, Found::of)
            }
            Start::Written(_) | Start::Defined(_) | Start::Module(_) => Found::Unknown,
        }
    }

    pub(crate) fn pointed_at(&mut self, pointer: &'a Pointer) -> Found {
        self.start_site();
        let start = self.start_of(pointer);
        if pointer.member.is_empty() { start } else { self.member_of(&start, &pointer.member) }
    }

    /// A member of a module, of a value, or of the instances of a class.
    pub(crate) fn member_of(&mut self, owner: &Found, name: &'a str) -> Found {
        let ty = match owner.hits().first().map(|hit| hit.def) {
            Some(class) if self.def(class).kind == DefKind::Class => self.instance(class, &[]),
            Some(module) if module == module.file.root() => self.module_of(module.file),
            _ => self.type_of(owner),
        };
        self.member(ty, name, Space::VALUE | Space::METHOD)
    }

    /// The text of the constant that a pointer leads to.
    pub(crate) fn constant(&mut self, pointer: &Pointer) -> Option<Name> {
        self.start_site();
        let def = match self.start_of(pointer).hits() {
            [only] => only.def,
            _ => return None,
        };
        self.read_whole(def.file);
        let declared = self.def(def);
        // One that is set in several places has no one text.
        let is_set_once = !matches!(self.facts(def.file).expr(declared.value), Expr::Union(_));
        let mut texts =
            self.provided_by(def.file).iter().filter(|it| it.topic == Topic::Text && it.symbol == declared.key);
        texts.next().filter(|_| is_set_once && texts.next().is_none()).map(|text| text.key.clone())
    }

    /// Whether a class has one of these among its bases from outside the project.
    pub(crate) fn has_outside_base(&mut self, class: &Found, bases: &[Name]) -> bool {
        let Some(class) = class.hits().first().map(|hit| hit.def).filter(|&it| self.def(it).kind == DefKind::Class)
        else {
            return false;
        };
        let ty = self.instance(class, &[]);
        let ancestry = self.ancestry(ty);
        let holders = ancestry.holders.iter().map(|holder| holder.ty);
        let mut names = ancestry.opaque.iter().copied().chain(holders).filter_map(|base| self.class_name(base));
        names.any(|name| bases.iter().any(|base| name.rsplit('.').next() == Some(base)))
    }
}
