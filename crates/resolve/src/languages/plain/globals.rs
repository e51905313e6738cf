//! The top-level names that other files can use without importing them.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};
use snapdex_syntax::source::is_test_path;

use crate::engine::{Engine, FileId, Found, Hit, Hits, Trusted};

/// Lists a file by each name that it offers.
pub(super) const OFFERS: &str = "global";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Globals {
    /// There are none.
    None,
    /// All of them, in every file.
    Shared,
    /// The types only.
    Types,
    /// All of them, if something else has loaded their file. The edge is inferred.
    Likely,
    /// The same, in any letter case.
    AnyCase,
    /// The same, with the members of modules, whose other files are included in them.
    Included,
    /// The same, if the name has several words. Many files have a `usage` or a `clean`, and some a `git`.
    Distinctive,
}

impl Globals {
    fn offered(self, facts: Facts) -> impl Iterator<Item = DefId> {
        let members = move |owner| facts.defs(facts.def(owner).members);
        let is_open = move |&def: &DefId| self == Self::Included && facts.def(def).kind == DefKind::Module;
        members(DefId::ROOT).chain(members(DefId::ROOT).filter(is_open).flat_map(members)).filter(move |&def| {
            let def = facts.def(def);
            (def.is_symbol() || (self == Self::Included && def.kind == DefKind::Import))
                && (self == Self::Included || !def.flags.has(Flags::PRIVATE | Flags::EXPORT_ONLY))
                && (self != Self::Types || def.kind == DefKind::Class)
                && def.space != Space::NONE
        })
    }

    fn key(self, name: &str) -> std::borrow::Cow<'_, str> {
        if self == Self::AnyCase { name.to_lowercase().into() } else { name.into() }
    }

    pub fn list(self, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        let facts = Facts::of(outline);
        if self != Self::None {
            self.offered(facts).for_each(|def| add(OFFERS, &self.key(facts.name(facts.def(def).name))));
        }
    }

    pub fn find<'a>(self, engine: &mut Engine<'a>, user: FileId, name: &'a str, space: Space) -> Found {
        if self == Self::None {
            return Found::Missing;
        }
        let mut found = Vec::new();
        for file in engine.listed(OFFERS, &self.key(name), user) {
            if is_test_path(engine.path(user)) || !is_test_path(engine.path(file)) {
                found.push((file, self.declared(engine, file, name, space)));
            }
        }
        found.retain(|(_, found)| *found != Found::Missing);
        let files = engine.all_nearest(user, found.iter().map(|(file, _)| *file));
        found.retain(|(file, _)| files.contains(file));
        let is_ambiguous = files.len() > 1 && self != Self::Included;
        let is_common = self == Self::Distinctive && !name.trim_start_matches('-').contains(['_', '-', ':', '.', '$']);
        if files.is_empty() {
            return Found::Missing;
        } else if is_ambiguous || is_common {
            return Found::Unknown;
        }
        let is_likely = !matches!(self, Self::Shared | Self::Types) && files != [user];
        let hits: Hits = found.iter().flat_map(|(_, found)| found.hits()).copied().collect();
        Found::among(hits).or_else(|| found.swap_remove(0).1).inferred_if(is_likely)
    }

    fn declared<'a>(self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let (root, facts) = (file.root(), engine.facts(file));
        match self {
            Self::AnyCase => {
                engine.read_whole(file);
                let is_it = |&def: &DefId| facts.name(facts.def(def).name).eq_ignore_ascii_case(name);
                let defs = self.offered(facts).filter(|def| facts.def(*def).space.has(space) && is_it(def));
                Found::among(defs.map(|def| Hit::from(root.with(def))).collect())
            }
            Self::Included => {
                let owners = engine.members_anywhere(file, name).map(|member| root.with(facts.def(member.id).parent));
                let mut modules = owners.filter(|owner| facts.def(owner.id).kind == DefKind::Module);
                modules.next().map_or(Found::Missing, |module| engine.declared_inside(module, name, space))
            }
            _ => engine.declared(root, name, space, Flags::PRIVATE | Flags::EXPORT_ONLY),
        }
    }
}
