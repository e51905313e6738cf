//! The questions that can be asked about files, and which of them an edit answers differently.

use snapdex_model::facts::{Def, DefId, DefKind, Expr, Facts, Family, Flags};
use snapdex_model::{LookupKey, Outline};

use crate::fingerprint::fingerprints;
use crate::languages::rules_of;

/// The kinds of question. Each family of languages has its own answers.
#[derive(Clone, Copy)]
pub(crate) enum Question<'a> {
    /// Which file has this path?
    Path(&'a str),
    /// Which files declare this name at the top of this package?
    PackageMember(&'a str, &'a str),
    /// Which files in this scope extend a type of this name?
    Extension(&'a str, &'a str),
    /// Which files outside tests have a method of this name?
    Method(&'a str),
    /// Which files did the language's rules list under this topic and name?
    Listed(&'a str, &'a str),
}

impl Question<'_> {
    pub fn key(self, family: Family) -> LookupKey {
        let kind = |number: u16| family as u16 * 8 + number;
        match self {
            Self::Path(path) => LookupKey::new(0, &[path]),
            Self::PackageMember(package, name) => LookupKey::new(kind(2), &[package, name]),
            Self::Extension(scope, name) => LookupKey::new(kind(3), &[scope, name]),
            Self::Method(name) => LookupKey::new(kind(4), &[name]),
            Self::Listed(topic, name) => LookupKey::new(kind(5), &[topic, name]),
        }
    }
}

/// Names the parts of one file's outline that can be read separately.
#[derive(Clone, Copy)]
pub(crate) struct Parts(u64);

impl Parts {
    /// Stands for the settings and the root's header, in place of a name.
    pub const HEAD: &'static str = "\0head";
    /// Stands for the whole outline, in place of a name.
    pub const WHOLE: &'static str = "\0whole";

    pub fn of(path: &str) -> Self {
        Self(LookupKey::new(1, &[path]).0)
    }

    /// The key of the members and extensions with this name, at any depth.
    pub fn named(self, name: &str) -> LookupKey {
        LookupKey(self.0 ^ LookupKey::new(6, &[name]).0)
    }
}

/// Whether a call on a receiver of unknown type may be guessed to mean this declaration.
pub(crate) fn is_guessable(facts: Facts, def: &Def) -> bool {
    def.kind == DefKind::Function
        && def.is_symbol()
        && def.flags.has(Flags::MEMBER)
        && !def.flags.has(Flags::TEST | Flags::CONSTRUCTOR)
        && facts.def(def.parent).kind != DefKind::Module
}

/// The name of the type that an extension extends, through an alias or a renaming import beside it.
pub(crate) fn extended_name<'a>(facts: Facts<'a>, extension: DefId) -> &'a str {
    let (extension, last_name) = (facts.def(extension), |path| match facts.expr(path) {
        Expr::Name(name, ..) | Expr::Member(_, name, _) => Some(facts.name(name)),
        _ => None,
    });
    let written = facts.name(extension.name);
    let original = facts.members_named(extension.parent, written).map(|def| facts.def(def)).find_map(|def| {
        match (def.kind, facts.expr(def.ty)) {
            (DefKind::Alias, Expr::Apply(generic, _)) => last_name(generic),
            (DefKind::Alias, _) => last_name(def.ty),
            (DefKind::Import, _) => last_name(def.value),
            _ => None,
        }
    });
    original.unwrap_or(written)
}

/// The keys under which a file is found, sorted and distinct.
pub fn index_keys(path: &str, outline: &Outline) -> Vec<LookupKey> {
    let mut keys = vec![Question::Path(path).key(outline.family)];
    let Some(rules) = rules_of(outline) else { return keys };
    let facts = Facts::of(outline);
    let mut add = |question: Question| keys.push(question.key(outline.family));
    rules.list(path, outline, &mut |topic, name| add(Question::Listed(topic, name)));
    if let Some(package) = rules.package_of(path, outline) {
        let members = facts.defs(facts.def(DefId::ROOT).members).map(|member| facts.def(member));
        for member in members.filter(|member| !member.flags.has(Flags::PRIVATE)) {
            add(Question::PackageMember(package, facts.name(member.name)));
        }
    }
    for extension in facts.extensions() {
        add(Question::Extension(rules.extension_scope(path), extended_name(facts, extension)));
    }
    if rules.dialect().guesses_by_name && !snapdex_syntax::source::is_test_path(path) {
        for (_, method) in facts.visible_defs().filter(|(_, def)| is_guessable(facts, def)) {
            add(Question::Method(facts.name(method.name)));
        }
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

/// The lookups whose answers may differ after a file is added, edited or removed, sorted and distinct.
pub fn changed_lookups(path: &str, old: Option<&Outline>, new: Option<&Outline>) -> Vec<LookupKey> {
    if old == new {
        return Vec::new();
    }
    let parts = Parts::of(path);
    let answers = |outline: &Outline| {
        let listed = index_keys(path, outline).into_iter().map(|key| (key, 0));
        let read = fingerprints(outline).into_iter().map(|(name, hash)| (parts.named(name), hash));
        listed.chain(read).collect::<rustc_hash::FxHashSet<_>>()
    };
    let (before, after) = (old.map(answers).unwrap_or_default(), new.map(answers).unwrap_or_default());
    let mut keys: Vec<_> = before.symmetric_difference(&after).map(|&(key, _)| key).collect();
    keys.push(parts.named(Parts::WHOLE));
    keys.sort_unstable();
    keys.dedup();
    keys
}
