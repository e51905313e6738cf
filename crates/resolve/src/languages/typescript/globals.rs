//! What scripts, declaration files and `declare global` put in the one global scope.

use snapdex_model::Outline;
use snapdex_model::facts::script::GLOBAL;
use snapdex_model::facts::{DefId, DefKind, Facts, Flags, Space};
use snapdex_syntax::source::is_test_path;

use crate::engine::{Engine, FileId, Found, Trusted, Type};
use crate::paths;

/// Lists a file by each global that it declares.
const DECLARES: &str = "global";
/// Lists a file by each module that it describes with `declare module "name"`.
const DESCRIBES: &str = "ambient";
const QUOTES: [char; 2] = ['"', '\''];

fn is_script(outline: &Outline) -> bool {
    outline.setting("script").is_some()
}

pub(super) fn list(outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
    let facts = Facts::of(outline);
    let scopes = facts.members_named(DefId::ROOT, GLOBAL).chain(is_script(outline).then_some(DefId::ROOT));
    for member in scopes.flat_map(|scope| facts.defs(facts.def(scope).members)).map(|member| facts.def(member)) {
        match facts.name(member.name) {
            _ if member.flags.has(Flags::PRIVATE) => {}
            name if name.starts_with(QUOTES) => add(DESCRIBES, name.trim_matches(QUOTES)),
            name => add(DECLARES, name),
        }
    }
}

/// The global that `user` means by a name.
///
/// Which scripts share a page is not written down. So a module sees only what is declared to be global, and a
/// script sees the nearest other script too.
pub(super) fn find<'a>(engine: &mut Engine<'a>, user: FileId, name: &'a str, space: Space) -> Found {
    let home = engine.path(user);
    let mut candidates = Vec::new();
    for file in engine.listed(DECLARES, name, user).into_iter().filter(|_| user != FileId::PRELUDE) {
        let path = engine.path(file);
        let is_declaration = path.contains(".d.");
        if is_test_path(path) && !is_test_path(home) {
            continue;
        }
        let scope = engine.members_named(file.root(), GLOBAL).find(|&scope| engine.def(scope).kind == DefKind::Module);
        let mut found = scope.map_or(Found::Missing, |scope| engine.declared_outside(scope, name, space));
        if engine.head(file).is_some_and(is_script) && (is_declaration || engine.head(user).is_some_and(is_script)) {
            found = found.or_else(|| engine.declared_outside(file.root(), name, space));
        }
        if found != Found::Missing {
            candidates.push((paths::shared_depth(home, path), is_declaration || !path.ends_with("js"), found));
        }
    }
    candidates.sort_by_key(|&(nearness, ..)| std::cmp::Reverse(nearness));
    match candidates.as_slice() {
        [] => Found::Missing,
        [(nearness, false, _), (next, ..), ..] if nearness == next => Found::Unknown,
        [(_, is_typed, found), ..] => found.clone().inferred_if(!is_typed),
    }
}

/// The module that some `declare module "specifier"` describes.
pub(super) fn ambient_module(engine: &mut Engine, user: FileId, specifier: &str) -> Option<Type> {
    let file = *engine.listed(DESCRIBES, specifier, user).first()?;
    let mut names = QUOTES.into_iter().map(|quote| format!("{quote}{specifier}{quote}"));
    let module = names.find_map(|name| engine.members_named(file.root(), &name).next())?;
    // With no body, it says that the module is outside and untyped.
    let is_described = engine.def(module).flags.has(Flags::OPEN);
    is_described.then(|| engine.type_of_hit(module.into()))
}
