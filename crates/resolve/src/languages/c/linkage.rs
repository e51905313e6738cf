//! Which definition a name means.
//!
//! The search starts from the name, not from the includes, so its cost does not grow with their number. Includes
//! are only followed to choose among several definitions.

use std::cmp::Reverse;

use smallvec::SmallVec;
use snapdex_model::Outline;
use snapdex_model::facts::{Def, DefId, DefKind, Facts, Flags, Space};
use snapdex_syntax::source::is_test_path;

use super::{includes, platform, standard};
use crate::engine::{DefRef, Engine, FileId, Found, Trusted};
use crate::paths;

/// Lists a header by all that it declares, and a source file by what the linker sees of it.
pub(super) const NAME: &str = "name";
/// The most namesakes that are read from one file.
const MAX_VARIANTS: usize = 16;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    at: DefRef,
    def: Def,
    path: &'a str,
}

type Candidates<'a> = SmallVec<[Candidate<'a>; 4]>;

pub(super) fn is_header(path: &str) -> bool {
    let extension = path.bytes().rposition(|byte| byte == b'.').map_or(&[][..], |dot| &path.as_bytes()[dot + 1..]);
    matches!(extension, [b'h' | b'H', ..] | b"inl" | b"ipp" | b"tcc" | b"tpp")
}

/// Whether other files can use it without including the file that it is in.
pub(super) fn is_linked(def: &Def) -> bool {
    matches!(def.kind, DefKind::Function | DefKind::Variable)
        && !def.flags.has(Flags::PRIVATE | Flags::DECLARATION)
        && !def.space.has(Space::MACRO)
}

pub(super) fn list(path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let (facts, is_header) = (Facts::of(outline), is_header(path));
    let members = facts.defs(facts.def(DefId::ROOT).members).map(|member| facts.def(member));
    members.filter(|def| is_header || is_linked(def)).for_each(|def| add(NAME, facts.name(def.name)));
}

impl Candidate<'_> {
    fn is_declaration(&self) -> bool {
        self.def.flags.has(Flags::DECLARATION)
    }

    fn is_unlikely(&self) -> bool {
        self.def.flags.has(Flags::FALLBACK)
    }

    fn is_macro(&self) -> bool {
        self.def.space.has(Space::MACRO)
    }

    /// Whether it is a macro with no parameters, which as a rule only renames a function of the same name.
    fn is_rename(&self) -> bool {
        self.is_macro() && self.def.kind == DefKind::Variable
    }

    fn is_linked(&self) -> bool {
        is_linked(&self.def) && !is_header(self.path)
    }
}

fn candidates_in<'a>(engine: &mut Engine<'a>, file: FileId, name: &str, space: Space) -> Candidates<'a> {
    let (path, members) = (engine.path(file), engine.members_named(file.root(), name).take(MAX_VARIANTS));
    members.map(|at| Candidate { at, def: engine.def(at), path }).filter(|found| found.def.space.has(space)).collect()
}

pub(super) fn find<'a>(engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
    let mut all = candidates_in(engine, file, name, space);
    let definitions = all.iter().filter(|own| !own.is_declaration());
    let own = definitions.min_by_key(|own| (own.is_rename(), own.is_unlikely()));
    if let Some(own) = own.filter(|own| !(own.is_unlikely() && own.is_macro())) {
        return Found::of(own.at);
    }
    let listed = engine.listed(NAME, name, FileId::HOME);
    for &other in listed.iter().filter(|&&other| other != file) {
        let found = candidates_in(engine, other, name, space);
        all.extend(found.into_iter().filter(|found| is_header(found.path) || found.is_linked()));
    }
    if let Some(only) = only_definition(engine, &all).filter(|_| !standard::is_name(name)) {
        return Found::of(only);
    }
    // A source file that is included lends all that it has.
    let included = includes::included(engine);
    for &source in included.iter().filter(|&&source| source != file) {
        if !is_header(engine.path(source)) {
            all.retain(|known| known.at.file != source);
            all.extend(candidates_in(engine, source, name, space));
        }
    }
    let distance = |found: &Candidate| match found.at.file == file {
        true => Some(0),
        false => included.iter().position(|&other| other == found.at.file),
    };
    let mut visible: Candidates = all.iter().copied().filter(|found| distance(found).is_some()).collect();
    let home = engine.path(FileId::HOME);
    visible.sort_by_key(|found| (platform::mismatch(found.path, home), found.is_unlikely(), distance(found)));
    choose(engine, name, &visible, &all)
}

/// The definition of a name that has no other, if a header offers it. Since the program compiles, that is the one.
fn only_definition(engine: &Engine, all: &[Candidate]) -> Option<DefRef> {
    let mut definitions = all.iter().filter(|found| !found.is_declaration());
    let only = definitions.next().filter(|_| definitions.next().is_none())?;
    let is_offered = is_header(only.path) || all.len() > 1;
    let is_foreign = platform::mismatch(only.path, engine.path(FileId::HOME)) > 1;
    (is_offered && !is_foreign && !only.is_unlikely() && !is_mock(engine, only)).then_some(only.at)
}

/// Whether it belongs to the tests, and the file being resolved does not.
fn is_mock(engine: &Engine, found: &Candidate) -> bool {
    is_test_path(found.path) && !is_test_path(engine.path(FileId::HOME))
}

fn choose(engine: &mut Engine, name: &str, visible: &[Candidate], all: &[Candidate]) -> Found {
    let prototype = visible.iter().find(|found| found.is_declaration());
    let defined = visible.iter().find(|found| !found.is_declaration());
    let is_standard = standard::is_name(name);
    let linked: Candidates = all.iter().copied().filter(|found| found.is_linked() && !is_mock(engine, found)).collect();
    let is_linked_in = prototype.is_some() && !linked.is_empty();
    match defined {
        Some(defined) if is_linked_in && (defined.is_unlikely() || defined.is_rename()) => {}
        Some(defined) if is_standard && defined.is_unlikely() => return Found::Missing,
        Some(defined) => return Found::of(defined.at),
        None => {}
    }
    match prototype {
        Some(prototype) if is_standard && (!is_linked_in || prototype.is_unlikely()) => Found::Missing,
        Some(prototype) if is_linked_in => nearest(engine, &linked, prototype.path),
        Some(prototype) => Found::of(prototype.at),
        None if is_standard && !includes::are_cut(engine) => Found::Missing,
        None => {
            // Only a function can be used undeclared.
            let is_declared = all.iter().any(Candidate::is_declaration);
            let is_usable =
                |found: &&Candidate| is_declared || is_header(found.path) || found.def.kind == DefKind::Function;
            let is_built = |found: &Candidate| platform::mismatch(found.path, engine.path(FileId::HOME)) < 2;
            let unseen =
                all.iter().filter(|found| !found.is_declaration() && !is_mock(engine, found) && is_built(found));
            let unseen: Candidates = unseen.filter(is_usable).copied().collect();
            nearest(engine, &unseen, "").inferred()
        }
    }
}

/// The definition that is built with the file being resolved, going by paths. It is unknown if two files tie.
fn nearest(engine: &Engine, definitions: &[Candidate], header: &str) -> Found {
    let home = engine.path(FileId::HOME);
    let rank = |found: &Candidate| {
        let mismatch = platform::mismatch(found.path, home);
        let nearness = [home, header].map(|path| paths::shared_depth(path, found.path));
        let is_apart = is_header(found.path) && !is_offered_to(found.path, home);
        let place = (mismatch, is_apart, Reverse(nearness[0].max(nearness[1])), stem(found.path) != stem(header));
        // Of the rest, what lies higher up is the more general.
        (place, found.is_unlikely(), Reverse(nearness), found.path.matches('/').count())
    };
    let Some(best) = definitions.iter().min_by_key(|found| rank(found)) else { return Found::Missing };
    let mut rivals = definitions.iter().filter(|other| other.at.file != best.at.file).peekable();
    let is_likely = rivals.peek().is_some() && stem(best.path) != stem(header);
    if rivals.any(|other| rank(other) == rank(best)) {
        Found::Unknown
    } else {
        Found::of(best.at).inferred_if(is_likely)
    }
}

/// Whether a file lies under the folder of a header, or beside the `include` folder that the header is in.
fn is_offered_to(header: &str, path: &str) -> bool {
    let mut folders = paths::outwards(paths::folder(header));
    let root = paths::folder(folders.find(|folder| paths::file_name(folder) == "include").unwrap_or(header));
    paths::outwards(paths::folder(path)).any(|folder| folder == root)
}

pub(super) fn stem(path: &str) -> &str {
    paths::file_name(path).split('.').next().unwrap_or_default()
}
