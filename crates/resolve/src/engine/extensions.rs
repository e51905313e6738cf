//! Finds the extensions that apply to a type.

use std::rc::Rc;

use snapdex_model::facts::DefKind;

use super::ancestry::{Holder, MAX_HOLDERS};
use super::{DefRef, Engine, FileId, Shape, Type};
use crate::keys::{Question, extended_name};
use crate::paths;

/// The name of an extension that applies to any type.
const ANY_TYPE: &str = "*";

impl<'a> Engine<'a> {
    /// The extensions of exactly this type, those that implement nothing first.
    pub(super) fn extensions_of(&mut self, ty: Type) -> Vec<DefRef> {
        let Some(name) = self.class_name(ty).filter(|name| self.dialect.has_extensions && !name.is_empty()) else {
            return Vec::new();
        };
        let near = match self.shape(ty) {
            Shape::Instance(class, _) if class.file != FileId::PRELUDE => class.file,
            _ => FileId::HOME,
        };
        let (rules, mut extensions) = (self.rules, self.extensions_named(name, near).to_vec());
        extensions.retain(|&extension| {
            let extended = self.this(extension);
            self.extends(extended, ty)
        });
        extensions.sort_by_cached_key(|&def| {
            let implements = self.facts(def.file).header(def.id, DefKind::Base).next().is_some();
            (rules.is_fallback(self, def), implements)
        });
        extensions
    }

    /// Whether an extension of `extended` applies to `ty`, as far as the type arguments of both are known.
    fn extends(&self, extended: Type, ty: Type) -> bool {
        match (self.shape(extended), self.shape(ty)) {
            (Shape::Instance(left, wanted), Shape::Instance(right, actual)) => {
                let is_named = |ty: &Type| matches!(self.shape(*ty), Shape::Instance(..) | Shape::External { .. });
                let mut pairs = std::iter::zip(self.slice(wanted), self.slice(actual));
                left == right
                    && pairs.all(|(wanted, actual)| {
                        !is_named(wanted) || !is_named(actual) || self.class_name(*wanted) == self.class_name(*actual)
                    })
            }
            (Shape::Intersection(namesakes), _) => self.slice(namesakes).iter().any(|&each| self.extends(each, ty)),
            (Shape::External { .. }, Shape::External { .. }) => true,
            _ => false,
        }
    }

    /// The extensions of types with this name. Of very many, those near a file are given.
    fn extensions_named(&mut self, name: &'a str, near: FileId) -> Rc<[DefRef]> {
        self.remembered(
            |memos| &mut memos.extensions,
            (name, near),
            |engine| {
                let outline = engine.head(near);
                let scope = outline.and_then(|outline| engine.rules.package_of(engine.path(near), outline));
                let scope = scope.unwrap_or_default();
                let mut files = engine.files.ask(Question::Extension(scope, name), near);
                // Past the limit they are as a rule those of namesakes, unless the scope is one that has none.
                engine.budget.is_cut |= scope == paths::folder(engine.path(near))
                    && engine.files.count(Question::Extension(scope, name)) > files.len();
                // Those of any type often arrive through a package that only re-exports them.
                let (rules, is_blanket) = (engine.rules, name == ANY_TYPE);
                let users = [FileId::HOME, near].into_iter().filter(|&user| user != FileId::PRELUDE);
                files.retain(|&mut file| {
                    file != FileId::HOME
                        && (is_blanket || users.clone().any(|user| rules.sees_extensions(engine, user, file)))
                });
                let mut extensions = Vec::new();
                for file in [FileId::HOME].into_iter().chain(files).chain([FileId::PRELUDE]) {
                    engine.files.read(file, name);
                    let facts = engine.facts(file);
                    let all = engine.memos.extensions_in.entry(file).or_insert_with(|| {
                        let mut all: Vec<_> = facts.extensions().map(|id| (extended_name(facts, id), id)).collect();
                        all.sort_by_key(|&(name, _)| name);
                        all
                    });
                    let named = all[all.partition_point(|&(other, _)| other < name)..].iter();
                    let named = named.take_while(|&&(other, _)| other == name).take(MAX_HOLDERS);
                    extensions.extend(named.map(|&(_, id)| DefRef { file, id }));
                }
                extensions.into()
            },
        )
    }

    /// The extensions of any type that give `ty` a member `name`, each followed by what it implements.
    pub(super) fn blanket_holders(&mut self, receiver: Type, ty: Type, name: &str) -> Vec<Holder> {
        let (rules, mut holders) = (self.rules, Vec::new());
        for &def in self.extensions_named(ANY_TYPE, FileId::HOME).iter().take(MAX_HOLDERS) {
            let start = holders.len();
            holders.push(Holder { def, ty });
            for base in self.bases(Holder { def, ty }) {
                holders.extend(self.ancestry(base).holders.first());
            }
            let has_member =
                holders[start..].iter().any(|holder| self.members_named(holder.def, name).next().is_some());
            if !has_member || !rules.is_within_bounds(self, def, receiver, name) {
                holders.truncate(start);
            }
        }
        holders
    }
}
