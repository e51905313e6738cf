//! What sets one of these languages apart from the others.

use snapdex_model::Outline;
use snapdex_model::facts::Space;

use crate::dialect::Dialect;
use crate::engine::{Engine, FileId, Found, Type};
use crate::prelude::Prelude;

pub(in crate::languages) struct ClassBased {
    pub(super) dialect: &'static Dialect,
    pub(super) prelude: &'static Prelude,
    pub(super) modules: &'static dyn Modules,
    /// Whether naming a method that takes no arguments calls it.
    pub(super) calls_without_parentheses: bool,
}

/// The part of [`Rules`](crate::engine::Rules) in which these languages differ.
pub(super) trait Modules: Sync {
    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str));

    fn package_of<'o>(&self, outline: &'o Outline) -> Option<&'o str>;

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type;

    fn package_folder(&self, _engine: &mut Engine, _package: &str) -> Option<String> {
        None
    }

    fn package_member<'a>(&self, _engine: &mut Engine<'a>, _package: &str, _name: &'a str, _space: Space) -> Found {
        Found::Missing
    }

    /// What a name means at the top level of `file`, if that neither declares it nor imports it by name.
    fn in_other_files<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found;
}
