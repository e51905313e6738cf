//! Pieces that the conventions of several languages are made of.

use heck::{ToLowerCamelCase, ToSnakeCase};
use snapdex_model::SymbolKind;

use super::conventions::{Definition, OtherSpelling, Reach};

/// `"visit_" + kind`, `kind + "_done"`, and strings with holes such as `%s`, `{}`, `${…}` and `#{…}`.
pub(super) const STRING_JOINS: &[&str] = &[
    r#"["'`]START["'`]\s*(?:\+|\.\.?\s*[$ ]|<<)"#,
    r#"["'`]START(?:%s|%\(\w+\)s|[#$]?\{[^}]*\}|\$\w+)(?<rest>\w*)[?!=]?["'`]"#,
    r#"["'`](?:%s|%\(\w+\)s|[#$]?\{[^}]*\})END[?!=]?["'`]"#,
    r#"[+.]\s*["'`]END["'`]"#,
    r#"(?i:starts?_?with\??)\(\s*["'`]START["'`]"#,
];

/// The first of these that holds.
pub(super) fn first<const N: usize>(rules: [(bool, Reach); N]) -> Option<Reach> {
    rules.into_iter().find_map(|(holds, reach)| holds.then_some(reach))
}

/// A word that only strings, templates and other languages write.
pub(super) fn elsewhere(word: String) -> OtherSpelling {
    OtherSpelling { word, is_in_code: false }
}

pub(super) fn in_code(word: String) -> OtherSpelling {
    OtherSpelling { word, is_in_code: true }
}

/// What follows `get`, `set` or one of their like, if that starts with a capital.
pub(super) fn accessed<'a>(definition: &Definition<'a>) -> Option<&'a str> {
    let rest = ["get", "set", "is", "has"].iter().find_map(|verb| definition.name.strip_prefix(verb))?;
    (definition.kind == SymbolKind::Method && rest.starts_with(char::is_uppercase)).then_some(rest)
}

/// A field's name as the other side of an API or a database would write it.
pub(super) fn field_spellings(definition: &Definition) -> Vec<OtherSpelling> {
    let is_field = definition.kind == SymbolKind::Field && definition.is_open();
    let words = is_field.then(|| [definition.name.to_snake_case(), definition.name.to_lower_camel_case()]);
    words.into_iter().flatten().map(elsewhere).collect()
}

pub(super) fn with_first(word: &str, change: fn(&char) -> char) -> String {
    word.chars().take(1).map(|first| change(&first)).chain(word.chars().skip(1)).collect()
}

/// The regular plural of an English word.
pub(super) fn plural(word: &str) -> String {
    match word.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "ch", "sh"].iter().any(|end| word.ends_with(end)) => format!("{word}es"),
        _ => format!("{word}s"),
    }
}
