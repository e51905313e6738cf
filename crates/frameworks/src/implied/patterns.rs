//! The patterns that make keys and names.

use heck::{ToKebabCase, ToSnakeCase, ToUpperCamelCase};

/// The nouns whose plural follows no rule, and the endings that follow one of their own.
const PLURALS: [(&str, &str); 12] = [
    ("person", "people"),
    ("child", "children"),
    ("news", "news"),
    ("series", "series"),
    ("movie", "movies"),
    ("status", "statuses"),
    ("alias", "aliases"),
    ("cache", "caches"),
    ("ss", "sses"),
    ("x", "xes"),
    ("ch", "ches"),
    ("sh", "shes"),
];

/// Fills in a pattern such as `{folder}/{name|partial}`. `None` if a variable has no value, or a filter refuses it.
pub(super) fn fill(pattern: &str, variable: &dyn Fn(&str) -> Option<String>) -> Option<String> {
    let (mut filled, mut rest) = (String::new(), pattern);
    while let Some((before, (hole, after))) = rest.split_once('{').and_then(|it| Some((it.0, it.1.split_once('}')?))) {
        let mut filters = hole.split('|');
        let value = variable(filters.next()?)?;
        filled.extend([before, &filters.try_fold(value, |value, name| filter(name, &value))?]);
        rest = after;
    }
    Some(filled + rest)
}

/// A key is a path, which may follow a word and a space. Takes its empty parts, `.` and `..` out.
pub(super) fn tidy(key: &str) -> String {
    let (kind, path) = key.split_at(key.rfind(' ').map_or(0, |space| space + 1));
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    format!("{kind}{}", parts.join("/"))
}

/// Changes a text, or refuses it. `-x` takes `x` off either end, and `=x` takes only `x`, and leaves nothing of it.
pub(super) fn filter(name: &str, text: &str) -> Option<String> {
    let each_part = |change: fn(&str) -> String, joint| Vec::from_iter(text.split('/').map(change)).join(joint);
    let with_first =
        |change: fn(&char) -> char| text.chars().take(1).map(move |it| change(&it)).chain(text.chars().skip(1));
    Some(match name {
        "lower" => text.to_lowercase(),
        "snake" => text.to_snake_case(),
        "kebab" => each_part(str::to_kebab_case, "/"),
        "pascal" => each_part(str::to_upper_camel_case, "::"),
        "capital" => with_first(char::to_ascii_uppercase).collect(),
        "small" => with_first(char::to_ascii_lowercase).collect(),
        "plural" => plural(text),
        "singular" => singular(text),
        "slashes" => text.rsplit("::").next()?.replace('.', "/"),
        "partial" => text.rsplit_once('/').map_or(format!("_{text}"), |(folder, name)| format!("{folder}/_{name}")),
        "stem" => without_extensions(text).to_owned(),
        "last" => text.rsplit(['.', '/']).next()?.to_owned(),
        "tail" => text.rmatch_indices('.').nth(2).map_or(text, |(dot, _)| &text[dot + 1..]).to_owned(),
        "module" => text.rsplit_once('.').filter(|_| is_dotted_path(text))?.0.to_owned(),
        "plain" => (!text.contains('/')).then_some(text)?.to_owned(),
        "relative" => (!text.starts_with(['/', '~'])).then_some(text)?.to_owned(),
        "dotted" => text.starts_with('.').then_some(text)?.to_owned(),
        "some" => (!text.is_empty()).then_some(text)?.to_owned(),
        "mailer" => text.ends_with("mailer").then_some(text)?.to_owned(),
        "view" => without_extensions(text.split("::").next()?.trim()).to_owned(),
        _ if name.starts_with('=') => (text == &name[1..]).then(String::new)?,
        _ => {
            let affix = name.strip_prefix('-')?;
            text.strip_suffix(affix).or(text.strip_prefix(affix)).unwrap_or(text).to_owned()
        }
    })
}

pub(super) fn without_extensions(path: &str) -> &str {
    let name = path.rfind('/').map_or(0, |slash| slash + 1);
    &path[..path[name..].find('.').map_or(path.len(), |dot| name + dot)]
}

fn is_dotted_path(text: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    text.split('.').all(is_name)
}

/// The singular and the plural of a word that ends as one of [`PLURALS`] does.
fn listed_forms(word: &str) -> Option<[String; 2]> {
    PLURALS.iter().find_map(|&(one, many)| {
        let stem = word.strip_suffix(many).or(word.strip_suffix(one))?;
        Some([one, many].map(|ending| format!("{stem}{ending}")))
    })
}

fn plural(word: &str) -> String {
    match (listed_forms(word), word.strip_suffix('y')) {
        (Some([_, many]), _) => many,
        (None, Some(stem)) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if word.ends_with('s') => word.to_owned(),
        _ => format!("{word}s"),
    }
}

fn singular(word: &str) -> String {
    match (listed_forms(word), word.strip_suffix("ies")) {
        (Some([one, _]), _) => one,
        (None, Some(stem)) => format!("{stem}y"),
        (None, None) => word.strip_suffix('s').unwrap_or(word).to_owned(),
    }
}
