//! Finds a class by its bare name, as frameworks and templates do.

use snapdex_model::facts::{DefId, DefKind, Facts, Family};
use snapdex_syntax::source::is_test_path;

use super::{DefRef, Engine, FileId, Found, Trusted};

/// Lists a file by the names of its classes.
const CLASS: &str = "class called";

/// Lists the classes that [`Engine::class_called`] finds.
pub(crate) fn list_classes(family: Family, facts: Facts, add: &mut dyn FnMut(&str, &str)) {
    if matches!(family, Family::Python | Family::Ruby | Family::Php | Family::Java | Family::CSharp) {
        let classes = facts.defs(facts.def(DefId::ROOT).members).map(|member| facts.def(member));
        classes
            .filter(|def| def.kind == DefKind::Class && def.is_symbol())
            .for_each(|def| add(CLASS, facts.name(def.name)));
    }
}

impl<'a> Engine<'a> {
    /// The one class of this name that is nearest to `user`. In `shop.Order`, it must lie in a folder `shop`, unless it is
    /// the only one.
    pub fn class_called(&mut self, user: FileId, path: &'a str) -> Found {
        let (folder, name) = path.rsplit_once('.').unwrap_or(("", path));
        let mut files = self.listed(CLASS, name, user);
        if files.len() > 1 && !folder.is_empty() {
            files.retain(|file| self.path(*file).split('/').any(|part| part == folder));
        }
        let [file] = self.likeliest(user, files)[..] else { return Found::Unknown };
        let class = self.members_named(file.root(), name).find(|&def: &DefRef| self.def(def).kind == DefKind::Class);
        class.map_or(Found::Unknown, Found::of).inferred()
    }

    /// Of the files that offer something, those that are nearest to `user`. Only tests mean what tests offer.
    pub fn likeliest(&self, user: FileId, files: impl IntoIterator<Item = FileId>) -> Vec<FileId> {
        let is_test = is_test_path(self.path(user));
        self.all_nearest(user, files.into_iter().filter(|&file| is_test || !is_test_path(self.path(file))))
    }
}
