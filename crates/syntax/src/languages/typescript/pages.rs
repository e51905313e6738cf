//! The scripts inside HTML pages and Vue, Svelte and Astro components, and the names that their markup uses.

use std::sync::LazyLock;

use regex::Regex;
use snapdex_model::facts::script::DEFAULT_EXPORT;
use snapdex_model::facts::{DefId, DefKind, Family, Flags, Space};
use snapdex_model::{ReferenceKind, Span};

use super::vocabulary::VOCABULARY;
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::languages::templates::{astro, html, jinja, thymeleaf};
use crate::marks::span_in;
use crate::prepared::Prepared;
use crate::profile::Profile;
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static HTML: Language =
    page("html", &profiles::PAGE, Files { extensions: &["html", "htm", "xhtml"], ..Files::NONE });
pub(crate) static JINJA: Language =
    page("jinja", &profiles::JINJA, Files { extensions: &["jinja", "jinja2", "j2", "djhtml"], ..Files::NONE });
/// Mail and feeds, which only their folder tells from other text.
pub(crate) static TEXT_TEMPLATE: Language = page(
    "jinja",
    &profiles::JINJA,
    Files {
        path: Some(|path| (path.ends_with(".txt") || path.ends_with(".xml")) && path.contains("templates/")),
        content: jinja::is_in,
        ..Files::NONE
    },
);

pub(crate) static VUE: Language = component("vue", &["vue"], |text| code(text, false), walk_component);
pub(crate) static SVELTE: Language = component("svelte", &["svelte"], |text| code(text, false), walk_component);
pub(crate) static ASTRO: Language = component("astro", &["astro"], astro::code, walk_astro);

const fn page(name: &'static str, profile: &'static Profile, files: Files) -> Language {
    let method =
        Method::walker_of(Input::Embedded(page_code), tree_sitter_javascript::LANGUAGE, &VOCABULARY, walk_page);
    Language { name, family: Family::Script, profile, files, method }
}

const fn component(
    name: &'static str,
    extensions: &'static [&'static str],
    code: fn(&str) -> Prepared,
    walk: for<'t> fn(&mut Builder<'t>, Node<'t>),
) -> Language {
    let method =
        Method::walker_of(Input::Embedded(code), tree_sitter_typescript::LANGUAGE_TYPESCRIPT, &VOCABULARY, walk);
    Language {
        name,
        family: Family::Script,
        profile: &profiles::PAGE,
        files: Files { extensions, ..Files::NONE },
        method,
    }
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// A comment, or the tag that opens a script or a style sheet.
static OPENING: LazyLock<Regex> =
    LazyLock::new(|| regex(r#"(?i-u)<!--|<(script|style)(?u:(\s(?:"[^"]*"|'[^']*'|[^'">])*)?)>"#));
static ATTRIBUTE: LazyLock<Regex> = LazyLock::new(|| regex(r#"([a-zA-Z-]+) *= *(?:"([^"]*)"|'([^']*)'|([^ \n>]+))"#));
/// What a server's template engine replaces in a page.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| regex(r"\{%.*?%\}|\{#.*?#\}|\{\{.*?\}\}|<%.*?%>|<\?.*?\?>"));
/// The handlers of a page's events.
static HANDLER: LazyLock<Regex> = LazyLock::new(|| regex(r#" on[a-z]+="([^"]*)""#));
/// A directive's value or name, or an expression in braces.
static TEMPLATE: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"[ \t\n](?:[@:#]|v-)[^ ="]*="([^"]*)"|\{([^}]*)|[ \t\n](?:use|transition|in|out|animate):([A-Za-z_]+)"#)
});
/// A tag that may be a component's, with the name after its dot; or a directive of Vue's.
static TAG: LazyLock<Regex> =
    LazyLock::new(|| regex(r"<([A-Za-z][A-Za-z0-9_-]*)(?:\.([A-Za-z0-9_]+))?|[ \t\n](v-[a-z-]+)"));
/// A string, a member, or a name.
static WORD: LazyLock<Regex> = LazyLock::new(|| regex(r#"'[^']*'|"[^"]*"|\.*[A-Za-z_$][A-Za-z0-9_$]*"#));

/// A stretch of a page that is not markup.
struct Element<'t> {
    whole: Span,
    /// Its attributes and its content, if it is a script.
    script: Option<(&'t str, &'t str)>,
}

fn elements(text: &str) -> impl Iterator<Item = Element<'_>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let opening = OPENING.captures_at(text, position)?;
        let (tag, name) = (opening.get_match(), opening.get(1).map(|name| name.as_str()));
        let (attributes, rest) = (opening.get(2).map_or("", |found| found.as_str()), &text[tag.end()..]);
        let closes = |&(at, _): &(usize, &str)| {
            name.is_some_and(|name| {
                rest.get(at + 2..at + 2 + name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name))
            })
        };
        let length = match name {
            None => rest.find("-->"),
            Some(_) if attributes.ends_with('/') => Some(0),
            Some(_) => rest.match_indices("</").find(closes).map(|(at, _)| at),
        };
        let content = &rest[..length.unwrap_or(rest.len())];
        position = tag.end() + content.len();
        let is_script = name.is_some_and(|name| name.eq_ignore_ascii_case("script"));
        Some(Element { whole: Span::from(tag.start()..position), script: is_script.then_some((attributes, content)) })
    })
}

fn attribute<'t>(attributes: &'t str, name: &str) -> Option<&'t str> {
    let found = ATTRIBUTE.captures_iter(attributes).find(|found| found[1].eq_ignore_ascii_case(name))?;
    found.iter().skip(2).flatten().next().map(|value| value.as_str())
}

/// The scripts one after another. In a page, which may be a template, placeholders are left out.
fn code(text: &str, is_page: bool) -> Prepared {
    let mut code = Prepared::default();
    for (attributes, content) in elements(text).filter_map(|element| element.script) {
        let is_code = |kind: &str| matches!(kind, "" | "module" | "text/babel") || kind.ends_with("script");
        if !attribute(attributes, "type").is_none_or(is_code) {
            continue;
        }
        let mut rest = span_in(text, content);
        for found in is_page.then(|| PLACEHOLDER.find_iter(content)).into_iter().flatten() {
            let placeholder = span_in(text, found.as_str());
            code.copy(text, Span { end: placeholder.start, ..rest });
            let is_value = ["{{", "<%=", "<?="].iter().any(|start| found.as_str().starts_with(start));
            code.push(if is_value { "0" } else { " " }, placeholder.start);
            rest.start = placeholder.end;
        }
        code.copy(text, rest);
        code.push("\n", rest.end.saturating_sub(1));
    }
    code
}

fn page_code(text: &str) -> Prepared {
    let mut code = code(text, true);
    match thymeleaf::is_in(text) {
        true => code.errors = thymeleaf::errors(text),
        false => jinja::find_holes(text, &mut code),
    }
    code
}

fn walk_page<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    super::walk(builder, root, false);
    read_markup(builder, |builder, markup| read_expressions(builder, markup, &HANDLER));
    builder.markup.dialect = "html";
    if thymeleaf::is_in(builder.source()) {
        return thymeleaf::read(builder);
    }
    if jinja::is_in(builder.source()) {
        jinja::read(builder);
    }
    html::read_tags(builder, |_, _, _| {});
}

fn walk_astro<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    super::walk_typed(builder, root);
    builder.unset("script");
    builder.markup.dialect = "astro";
    let name = builder.intern(DEFAULT_EXPORT);
    let component = builder.declare_member(DefId::ROOT, DefKind::Function, name);
    builder.def(component).flags |= Flags::IMPLIED | Flags::EXPORT_ONLY;
    let text = builder.source();
    html::read_tags(builder, |builder, _, tag| {
        let name = Span { end: tag.span.start + 1 + tag.name.len() as u32, ..tag.span };
        // Only a capital makes a component.
        if tag.name.starts_with(char::is_uppercase) {
            read_tags(builder, name.of(text));
        }
    });
}

fn walk_component<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    super::walk_typed(builder, root);
    // A component is a module, even if it imports nothing.
    builder.unset("script");
    read_markup(builder, |builder, markup| {
        read_tags(builder, markup);
        read_expressions(builder, markup, &TEMPLATE);
    });
}

/// Notes the scripts that are loaded, and has `read` read what lies between them.
fn read_markup(builder: &mut Builder, read: fn(&mut Builder, &str)) {
    let (text, mut start) = (builder.source(), 0);
    let end = Element { whole: Span::from(text.len()..text.len()), script: None };
    for element in elements(text).chain([end]) {
        read(builder, Span { start, end: element.whole.start }.of(text));
        let source = element.script.and_then(|(attributes, _)| attribute(attributes, "src"));
        if let Some(source) = source.filter(|source| !source.is_empty() && !source.contains(['{', '<'])) {
            let is_bare = !source.starts_with(['.', '/']) && !source.contains(':');
            let written = builder.intern(source);
            let module = builder.module(format!("{}{source}", if is_bare { "./" } else { "" }));
            builder.import(written, module, element.whole.start);
        }
        start = element.whole.end;
    }
}

/// Notes where expressions name what the file's own scripts declare.
fn read_expressions(builder: &mut Builder, markup: &str, expressions: &Regex) {
    for found in expressions.captures_iter(markup) {
        let expression = found.iter().skip(1).flatten().next().map_or("", |group| group.as_str());
        WORD.find_iter(expression).for_each(|word| mention(builder, word.as_str()));
    }
}

/// `<PriceTag>` and `<price-tag>` both use `PriceTag`, and `v-focus` uses `vFocus`. A component that the file does not
/// declare is registered elsewhere, so its tag is a use all the same.
fn read_tags(builder: &mut Builder, markup: &str) {
    for found in TAG.captures_iter(markup) {
        let Some(written) = found.get(1).or(found.get(3)).map(|name| name.as_str()) else { continue };
        let (is_tag, member) = (found.get(1).is_some(), found.get(2));
        let is_element = written.starts_with(char::is_lowercase) && !written.contains('-');
        if is_element && member.is_none() {
            continue;
        }
        let mut words = written.split('-');
        let first = words.next().unwrap_or_default();
        let rest: String = words.map(capitalised).collect();
        let [camel, pascal] = [first.to_owned(), capitalised(first)].map(|first| builder.intern(first + &rest));
        let declared = [is_tag.then_some(pascal), Some(camel)]
            .into_iter()
            .flatten()
            .find(|&name| builder.member_named(DefId::ROOT, name).is_some());
        let Some(name) = declared.or(is_tag.then_some(pascal)) else { continue };
        let offset = span_in(builder.source(), written).start;
        let head = builder.lookup(name, Space::VALUE, offset);
        let mut used = builder.mention(head, Space::VALUE, offset);
        if let Some(member) = member {
            used = builder.member(used, span_in(builder.source(), member.as_str()), Space::VALUE);
        }
        if is_tag {
            builder.mark(used, ReferenceKind::Call);
        }
    }
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
}

fn mention(builder: &mut Builder, word: &str) {
    let word = word.strip_prefix("...").unwrap_or(word);
    // Svelte reads the store `count` as `$count`.
    for spelling in [Some(word), word.strip_prefix('$')].into_iter().flatten() {
        let span = span_in(builder.source(), spelling);
        let name = builder.name_of(span);
        if builder.member_named(DefId::ROOT, name).is_some() {
            let used = builder.name(span, Space::VALUE);
            if builder.source()[span.end as usize..].starts_with('(') {
                builder.mark(used, ReferenceKind::Call);
            }
            return;
        }
    }
}
