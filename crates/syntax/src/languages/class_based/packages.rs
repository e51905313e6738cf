//! Packages and namespaces, and the imports that name them.

use rustc_hash::FxHashSet;
use snapdex_model::facts::{DefId, DefKind, ExprId, Flags, NameId, Space, class_based as keys};
use snapdex_model::{ReferenceKind, qualify};

use super::{VALUE, Walker};
use crate::builder::Reach;
use crate::tree::Node;

/// The longest name of a package, in bytes. What nests deeper stays in the package around it.
const MAX_PACKAGE: usize = 500;

#[derive(Default)]
pub(super) struct Packages {
    /// The one that the walker is in.
    pub current: String,
    /// The one that the file's first declaration is in.
    first: Option<String>,
    noted: FxHashSet<(&'static str, String)>,
}

impl<'t> Walker<'_, 't> {
    pub(super) fn dotted(&self, names: &[Node<'t>]) -> String {
        names.iter().map(|&name| self.b.text(name).trim_matches('`')).collect::<Vec<_>>().join(".")
    }

    /// Adds a setting, unless the file has it.
    pub(super) fn note(&mut self, key: &'static str, value: &str) {
        if self.packages.noted.insert((key, value.to_owned())) {
            self.b.set(key, value);
        }
    }

    /// Goes into a package inside the current one, whose names stay in sight.
    pub(super) fn enter_package(&mut self, name: &str) {
        let (outer, inner) = (self.packages.current.clone(), qualify(&self.packages.current, name));
        if inner.len() <= MAX_PACKAGE {
            self.note(keys::OUTER_PACKAGE, &outer);
            self.packages.current = inner;
        }
    }

    /// Says which package a declaration at the top level is in.
    pub(super) fn place_in_package(&mut self, def: DefId) {
        let declaration = *self.b.def(def);
        if declaration.parent != DefId::ROOT || self.packages.current.is_empty() && self.packages.first.is_none() {
            return;
        }
        let package = self.packages.current.clone();
        self.note(keys::PACKAGE, &package);
        if *self.packages.first.get_or_insert_with(|| package.clone()) != package {
            self.note(keys::STRAY_MEMBER, &qualify(&package, self.b.spelling(declaration.name)));
        }
    }

    /// What the path of an import leads to. Its package is told by small first letters.
    pub(super) fn imported(&mut self, names: &[Node<'t>], is_wildcard: bool) -> ExprId {
        let Some(&first) = names.first() else { return ExprId::UNKNOWN };
        let longest = names.len() - usize::from(!is_wildcard);
        let capital = names.iter().position(|&name| self.b.text(name).starts_with(char::is_uppercase));
        let id = self.b.name_of(first);
        // In a class or a block, a short path as a rule starts from a value.
        let is_short = names.len() <= 2 && capital.is_none() && !keys::STANDARD_PACKAGES.contains(&self.b.text(first));
        let is_local =
            self.b.owner() != DefId::ROOT && (is_short || self.b.declared(id, VALUE, first.start()).is_some());
        let (package, rest) = names.split_at(if is_local { 0 } else { capital.unwrap_or(longest).min(longest) });
        let last = if is_wildcard { VALUE } else { Space::ALL };
        let target = match package {
            [] if is_wildcard || rest.len() > 1 => self.path(rest.iter().copied(), VALUE, last),
            _ => {
                let package = self.b.module(self.dotted(package));
                let space = |position| if position + 1 == rest.len() { last } else { VALUE };
                rest.iter()
                    .enumerate()
                    .fold(package, |outer, (position, &name)| self.member(outer, name, space(position)))
            }
        };
        self.note_import(self.dotted(names), target, names[names.len() - 1]);
        target
    }

    pub(super) fn note_import(&mut self, written: String, target: ExprId, place: Node<'t>) {
        self.b.mark(target, ReferenceKind::Import);
        let written = self.b.intern(written);
        self.b.import(written, target, place.start());
    }

    /// Makes `name` stand for `target`.
    pub(super) fn import_as(&mut self, name: Node<'t>, target: ExprId, flags: Flags) {
        let id = self.b.name_of(name);
        let import = match self.b.owner() == DefId::ROOT && self.b.is_among_members() {
            true => self.b.declare(DefKind::Import, id, Space::ALL, Reach::Hoisted(0)),
            false => self.b.declare_local(DefKind::Import, id, Space::ALL, Reach::From(name.end())),
        };
        self.b.def(import).value = target;
        self.b.def(import).flags |= flags;
    }

    /// Imports every member of what `names` lead to, for the rest of the block if it is in one.
    pub(super) fn import_all(&mut self, names: &[Node<'t>]) {
        let source = self.imported(names, true);
        // The prelude does not tell the standard packages apart, so they are searched last.
        let is_standard = names.first().is_some_and(|&first| keys::STANDARD_PACKAGES.contains(&self.b.text(first)));
        let flags = Flags::PRIVATE | Flags::FALLBACK.when(is_standard);
        if self.b.is_among_members() {
            return self.b.glob(source, flags);
        }
        let scope = self.b.create(DefKind::Module, NameId::EMPTY);
        self.b.def(scope).flags |= Flags::OPEN;
        self.b.enter(scope);
        self.b.glob(source, flags);
        self.b.enter_block();
        self.import_scopes += 2;
    }
}
