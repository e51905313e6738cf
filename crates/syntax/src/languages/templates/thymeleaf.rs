//! Thymeleaf, whose code lies in attributes such as `th:text`.

use snapdex_model::wiring::MarkupRole;
use snapdex_model::{Span, SymbolKind};

use super::chains::{Head, Variables};
use super::holes::{bracketed_length, is_word, word};
use super::html::{self, Tag};
use super::{MAX_DEPTH, declare_part};
use crate::builder::Builder;
use crate::marks::span_in;

/// The variable that holds what `th:object` selects.
const SELECTION: &str = "*";
const KEYWORDS: [&str; 15] =
    ["T", "and", "eq", "false", "ge", "gt", "instanceof", "le", "lt", "ne", "new", "not", "null", "or", "true"];

/// An element that has not ended yet.
struct Open<'t> {
    name: &'t str,
    start: u32,
    fragment: Option<&'t str>,
    /// How many variables there are outside it.
    variables: usize,
}

pub(in crate::languages) fn is_in(text: &str) -> bool {
    let is_attribute = |at: usize| text[..at].ends_with([' ', '\t', '\n', '<']) || text[..at].ends_with("xmlns:");
    let has_prefix = |prefix: &str| memchr::memmem::find_iter(text.as_bytes(), prefix).any(is_attribute);
    has_prefix("th:") || has_prefix("data-th-") || has_prefix("layout:decorate")
}

/// Gives where its expressions are not closed.
pub(in crate::languages) fn errors(text: &str) -> Vec<u32> {
    let values = html::tags(text).flat_map(|tag| tag.attributes).filter(|(key, _)| processor(key).is_some());
    let is_broken = |value: &&str| value.matches('{').count() > value.matches('}').count();
    values.map(|(_, value)| value).filter(is_broken).map(|value| span_in(text, value).start).collect()
}

fn processor(attribute: &str) -> Option<&str> {
    ["th:", "data-th-", "layout:", "data-layout-"].iter().find_map(|prefix| attribute.strip_prefix(prefix))
}

pub(in crate::languages) fn read(builder: &mut Builder) {
    builder.markup.dialect = "thymeleaf";
    let (text, mut variables, mut open, mut end) = (builder.source(), Variables::default(), Vec::<Open>::new(), 0);
    for tag in html::tags(text) {
        let between = Span { start: end, end: tag.span.start }.of(text);
        if between.contains("[[") || between.contains("[(") {
            read_value(builder, &variables, between, Some("GET"));
        }
        end = tag.span.end;
        if !tag.is_closing {
            let count = variables.count();
            let fragment = read_attributes(builder, &mut variables, &tag);
            open.push(Open { name: tag.name, start: tag.span.start, fragment, variables: count });
        }
        // HTML lets some elements end with the one around them.
        let ended = open.iter().rev().take(MAX_DEPTH).position(|element| element.name == tag.name);
        for _ in 0..ended.filter(|_| tag.is_closing || tag.is_empty).map_or(0, |inner| inner + 1) {
            open.pop().into_iter().for_each(|element| close(builder, &mut variables, &element, end));
        }
    }
    open.iter().rev().for_each(|element| close(builder, &mut variables, element, end));
}

fn close(builder: &mut Builder, variables: &mut Variables, element: &Open, end: u32) {
    variables.keep(element.variables);
    if let Some(name) = element.fragment {
        declare_part(builder, SymbolKind::Section, Span { start: element.start, end }, name);
    }
}

/// Gives the name of the fragment that the tag starts.
fn read_attributes<'t>(builder: &mut Builder, variables: &mut Variables<'t>, tag: &Tag<'t>) -> Option<&'t str> {
    let mut attributes =
        Vec::from_iter(tag.attributes.iter().filter_map(|&(key, value)| Some((processor(key)?, value))));
    // Those that make variables take effect first, wherever they are written.
    attributes.sort_by_key(|(key, _)| ["each", "object", "with"].iter().position(|first| first == key).unwrap_or(3));
    let mut fragment = None;
    for (key, value) in attributes {
        let method = match key {
            "action" => Some(tag.method()),
            "formaction" => Some("POST"),
            "href" if tag.name != "link" => Some("GET"),
            _ => None,
        };
        let chain = read_value(builder, variables, value, method);
        let name = word(value.trim_start());
        match key {
            "each" => variables.bind(name, chain, true),
            "with" => variables.bind(name, chain, false),
            "object" => variables.bind(SELECTION, chain, false),
            "fragment" => fragment = Some(html::tag_name(value.trim_start())),
            "decorate" | "decorator" => add_fragment(builder, MarkupRole::Parent, value),
            "replace" | "insert" | "include" => add_fragment(builder, MarkupRole::Include, value),
            _ => {}
        }
    }
    if let Some(name) = fragment.filter(|_| tag.attribute("layout:fragment").is_some()) {
        builder.markup.add(MarkupRole::Block, name, span_in(builder.source(), name));
    }
    fragment
}

/// Reads `~{template :: fragment(…)}`, in which all but one of the names may be left out.
fn add_fragment(builder: &mut Builder, role: MarkupRole, value: &str) {
    let written = value.split_once("~{").map_or(value, |(_, inside)| inside);
    let (template, rest) = written.split_at(written.find([':', '(', '}']).unwrap_or(written.len()));
    let (source, template) = (builder.source(), template.trim().trim_matches('\''));
    let is_own = matches!(template, "" | "this");
    let is_literal = template.chars().all(|letter| is_word(letter) || "/-.".contains(letter));
    // A fragment that was passed as an argument is named where it was passed.
    if !is_own && (is_literal || rest.contains("::")) {
        builder.markup.add(role, if is_literal { template } else { "" }, span_in(source, template));
    }
    if let Some(name) = rest.strip_prefix("::").map(|rest| html::tag_name(rest.trim_start()))
        && is_literal
        && !name.is_empty()
    {
        let template = if is_own { "" } else { template };
        builder.markup.add(MarkupRole::PartOf(template.to_owned()), name, span_in(source, name));
    }
}

/// Notes the members in a value, and its links if they have a method, and gives its first chain.
fn read_value<'t>(
    builder: &mut Builder,
    variables: &Variables<'t>,
    value: &'t str,
    method: Option<&'static str>,
) -> Option<String> {
    let (mut position, mut first) = (0, None);
    while let Some(brace) = value[position..].find('{').map(|distance| position + distance) {
        let length = bracketed_length(&value[brace..])?;
        let inside = &value[brace + 1..brace + length - 1];
        position = brace + 1;
        let object = match value[..brace].chars().next_back() {
            Some('$') => None,
            Some('*') => variables.chain_of(SELECTION).filter(|&chain| chain != SELECTION),
            Some('@') => {
                method.into_iter().for_each(|method| add_link(builder, inside, method));
                continue;
            }
            _ => continue,
        };
        position = brace + length;
        let is_variable = |_: &mut Builder, Head { name, before, .. }: Head| {
            !KEYWORDS.contains(&name) && !before.ends_with('#') && !before.ends_with("T(")
        };
        let chain = variables.read(builder, inside, object, is_variable);
        first = first.or(chain);
    }
    first
}

/// Reads `/owners/{id}(id=…)`, `|/owners/${id}|` or `'/owners/' + ${id}`.
fn add_link(builder: &mut Builder, written: &str, method: &'static str) {
    let (mut url, mut rest) = (String::new(), written);
    while let Some(first) = rest.chars().next().filter(|&first| first != '(') {
        let hole = rest.trim_start_matches("__").trim_start_matches(['$', '*']);
        match hole.starts_with('{').then(|| bracketed_length(hole)).flatten() {
            Some(length) => {
                url.push_str("{}");
                rest = hole[length..].trim_start_matches("__");
            }
            None => {
                url.extend((!"|'+ \n".contains(first)).then_some(first));
                rest = &rest[first.len_utf8()..];
            }
        }
    }
    if url.starts_with('/') && !url.starts_with("//") {
        builder.markup.add(MarkupRole::Link(method), url, span_in(builder.source(), written));
    }
}
