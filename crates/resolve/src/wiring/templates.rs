//! The edges to templates and their parts, and to whatever else goes by one of several keys.

use snapdex_model::facts::Space;
use snapdex_model::wiring::{Keys, Topic, Use, page};
use snapdex_model::{Confidence, Name, ReferenceKind, SymbolKey, Target, Wire};

use super::edges::Wirer;
use super::pointers::nearest;
use crate::engine::{Engine, FileId};
use crate::keys::Question;

/// How many parents are searched for a block, which also ends a cycle of them.
const MAX_PARENTS: usize = 16;

/// The first of the keys that something provides, with the files and the local keys of those symbols.
fn providers<'k>(
    engine: &mut Engine,
    wire: Wire,
    keys: &'k [Name],
    reaches_all: bool,
) -> Option<(&'k str, Vec<(FileId, u64)>)> {
    let (topic, home) = (Topic::Key(wire), engine.path(FileId::HOME));
    keys.iter().find_map(|key| {
        let mut found = Vec::new();
        for file in engine.ask(Question::Provided(topic, key)) {
            let provided = engine.provided_by(file).iter().filter(|it| it.topic == topic && it.key == *key);
            found.extend(provided.map(|provided| (file, provided.symbol)));
        }
        found.dedup();
        // A template that replaces another of its name may extend that one, and a setting may be set again elsewhere.
        let is_elsewhere = |&(file, _): &(FileId, u64)| file != FileId::HOME;
        if wire == Wire::Template && found.iter().any(is_elsewhere) {
            found.retain(is_elsewhere);
        }
        let is_test = snapdex_syntax::source::is_test_path;
        match reaches_all {
            true => found.retain(|&(file, _)| is_test(home) || !is_test(engine.path(file))),
            false => found = nearest(home, found, |&(file, _)| engine.path(file)),
        }
        (!found.is_empty()).then_some((key.as_str(), found))
    })
}

impl<'a> Wirer<'_, 'a> {
    pub(super) fn add_keys(&mut self, used: &Use, &Keys { wire, ref keys, reaches_all }: &Keys) {
        let Some((key, found)) = providers(&mut self.engine, wire, keys, reaches_all) else {
            // A key that starts with a word is tried for every tag, and most tags are built in.
            let names = keys.iter().filter(|key| wire == Wire::Template && !key.contains(' '));
            return names.for_each(|key| self.add_miss(used, wire, key));
        };
        let confidence = if found.len() == 1 && !reaches_all { Confidence::Resolved } else { Confidence::Inferred };
        // A key may start with a word that says what it is.
        let name = key.rsplit(' ').next().unwrap_or(key);
        for (file, symbol) in found {
            let target = Target::Symbol(SymbolKey::new(self.engine.path(file), symbol));
            self.add(used.place, used.kind, wire, name, target, confidence);
        }
    }

    pub(super) fn add_part(&mut self, used: &Use, templates: &[Name], name: &'a str) {
        let mut keys = templates.to_vec();
        for _ in 0..MAX_PARENTS {
            let found = providers(&mut self.engine, Wire::Template, &keys, false).map(|(_, found)| found[0].0);
            let Some(file) = found.or(templates.is_empty().then_some(FileId::HOME)) else { return };
            let is_overriding = used.kind == ReferenceKind::Overrides;
            let part =
                self.engine.members_named(file.root(), name).find(|&def| self.engine.def(def).space == Space::MACRO);
            if let Some(part) = part.filter(|_| !is_overriding || file != FileId::HOME) {
                return self.add(
                    used.place,
                    used.kind,
                    Wire::Template,
                    name,
                    self.engine.target(part),
                    Confidence::Resolved,
                );
            }
            keys = self.engine.settings(file, page::PARENT).filter(|_| is_overriding).map(Name::from).collect();
        }
    }
}
