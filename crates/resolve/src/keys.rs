//! The questions that can be asked about files.

use snapdex_model::LookupKey;
use snapdex_model::facts::{Def, DefId, DefKind, Expr, Facts, Family, Flags};
use snapdex_model::wiring::Topic;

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
    /// Which files, in any language, declare a type of this name?
    Type(&'a str),
    /// Which manifests depend on a package of this name?
    Requirer(&'a str),
    /// Which manifests outside tests are those of a package of this name?
    Provider(&'a str),
    /// Which files did the language's rules list under this topic and name?
    Listed(&'a str, &'a str),
    /// Which files, in any language, provide this key?
    Provided(Topic, &'a str),
}

impl Question<'_> {
    pub fn key(self, family: Family) -> LookupKey {
        let kind = |number: u16| family as u16 * 8 + number;
        match self {
            Self::Path(path) => LookupKey::new(0, &[path]),
            Self::PackageMember(package, name) => LookupKey::new(kind(2), &[package, name]),
            Self::Extension(scope, name) => LookupKey::new(kind(3), &[scope, name]),
            Self::Method(name) => LookupKey::new(kind(4), &[name]),
            Self::Type(name) => LookupKey::new(7, &[name]),
            Self::Requirer(package) => LookupKey::new(kind(6), &[&normalised(package)]),
            Self::Provider(package) => LookupKey::new(kind(7), &[&normalised(package)]),
            Self::Listed(topic, name) => LookupKey::new(kind(5), &[topic, name]),
            Self::Provided(Topic::Key(wire), key) => LookupKey::new(5, &[wire.as_str(), key]),
            Self::Provided(Topic::Framework, key) => LookupKey::new(5, &["\0framework", key]),
            Self::Provided(Topic::Text, key) => LookupKey::new(5, &["\0text", key]),
            Self::Provided(Topic::Routing, key) => LookupKey::new(5, &["\0routing", key]),
        }
    }
}

/// Code and manifests spell a package's name with different letter case and punctuation.
fn normalised(package: &str) -> String {
    package.to_lowercase().replace(['-', '.'], "_")
}

/// Names the parts of one file's outline that can be read separately.
#[derive(Clone, Copy)]
pub(crate) struct Parts(u64);

impl Parts {
    /// Stands for the settings and the root's header, in place of a name.
    pub const HEAD: &'static str = "\0head";
    /// Stands for the whole outline, in place of a name.
    pub const WHOLE: &'static str = "\0whole";

    /// Stands for all that its globs lead to, in place of a name.
    pub const HUB: &'static str = "\0hub";
    /// The parts of every file at once.
    pub const ANYWHERE: Self = Self(0);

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
