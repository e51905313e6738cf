//! Blade, as the PHP in its echoes and directives, and the templates and components that it names.

use snapdex_model::wiring::MarkupRole;
use snapdex_model::{Span, SymbolKind};

use super::holes::{bracketed_length, is_word, literal, word};
use super::{declare_part, html};
use crate::builder::Builder;
use crate::marks::span_in;
use crate::prepared::Prepared;

/// What opens and closes an expression to print.
const ECHOES: [(&str, &str); 3] = [("{{{", "}}}"), ("{{", "}}"), ("{!!", "!!}")];
/// These look like directives, and are a style sheet's.
const AT_RULES: [&str; 5] = ["media", "supports", "container", "import", "scope"];
const SECTION_ENDS: [&str; 5] = ["endsection", "stop", "show", "overwrite", "append"];

enum Piece<'t> {
    Comment,
    Expression(&'t str),
    Statements(&'t str),
    /// Its name, and what lies between its parentheses.
    Directive(&'t str, Option<&'t str>),
    /// Text that Blade leaves as it is.
    Verbatim,
    Unclosed,
}

fn pieces(text: &str) -> impl Iterator<Item = (Span, Piece<'_>)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        loop {
            let start = position + text[position..].find(['{', '@', '<'])?;
            position = start + 1;
            if let Some((length, piece)) = piece(&text[start..], text[..start].ends_with(is_word)) {
                position = start + length;
                return Some((Span::from(start..position), piece));
            }
        }
    })
}

/// What `text` starts with, and its length.
fn piece<'t>(text: &'t str, follows_word: bool) -> Option<(usize, Piece<'t>)> {
    let between = |open: &str, close: &str, make: fn(&'t str) -> Piece<'t>| {
        let rest = text.strip_prefix(open)?;
        Some(match rest.find(close) {
            Some(length) => (open.len() + length + close.len(), make(&rest[..length])),
            None if close == "?>" => (text.len(), make(rest)),
            None => (text.len(), Piece::Unclosed),
        })
    };
    if !text.starts_with('@') {
        return between("{{--", "--}}", |_| Piece::Comment)
            .or_else(|| ECHOES.iter().find_map(|(open, close)| between(open, close, Piece::Expression)))
            .or_else(|| between("<?php", "?>", Piece::Statements))
            .or_else(|| between("<?=", "?>", Piece::Statements));
    }
    if let Some(escape) = ["@{{", "@{!!", "@@"].into_iter().find(|escape| text.starts_with(escape)) {
        return Some((escape.len(), Piece::Verbatim));
    }
    let name = word(&text[1..]);
    if follows_word || name.is_empty() || AT_RULES.contains(&name) {
        return None;
    }
    let rest = text[1 + name.len()..].trim_start_matches([' ', '\t']);
    match name {
        _ if rest.starts_with('(') => Some(match bracketed_length(rest) {
            Some(length) => (text.len() - rest.len() + length, Piece::Directive(name, Some(&rest[1..length - 1]))),
            None => (text.len(), Piece::Unclosed),
        }),
        "php" => between("@php", "@endphp", Piece::Statements),
        "verbatim" => between("@verbatim", "@endverbatim", |_| Piece::Verbatim),
        _ => Some((1 + name.len(), Piece::Directive(name, None))),
    }
}

/// One statement for each piece of code. Branches and loops are left flat, so one that is never closed does no harm.
pub(in crate::languages) fn code(text: &str) -> Prepared {
    let mut code = Prepared::default();
    code.push(if text.is_empty() { "" } else { "<?php " }, 0);
    let mut statements = Vec::new();
    for (span, piece) in pieces(text) {
        match piece {
            Piece::Comment => code.comments.push(span),
            Piece::Expression(php) => {
                statements.push(("[", span_in(text, php.trim_end().trim_end_matches(';')), "\n];"))
            }
            Piece::Statements(php) | Piece::Directive("php", Some(php)) => {
                statements.push(("", span_in(text, php), "\n;"))
            }
            Piece::Directive("foreach" | "forelse", Some(head)) => {
                statements.push(("foreach(", span_in(text, head), ");"))
            }
            Piece::Directive("for", Some(head)) => statements.push(("for(", span_in(text, head), ");")),
            Piece::Directive(_, Some(arguments)) => statements.push(("[", span_in(text, arguments), "\n];")),
            Piece::Directive(_, None) | Piece::Verbatim => continue,
            Piece::Unclosed => code.errors.push(span.start),
        }
        code.hidden.push(span);
    }
    // A component's attribute whose name starts with a colon is an expression.
    let page = html::masked(text, &code.hidden);
    for tag in html::tags(&page).filter(|tag| component(tag.name).is_some()) {
        let is_bound = |key: &str| key.starts_with(':') && !key.starts_with("::");
        let bound = tag.attributes.iter().filter(|(key, _)| is_bound(key)).filter_map(|(key, _)| tag.literal(key));
        statements.extend(bound.map(|php| ("[", span_in(&page, php), "];")));
    }
    statements.sort_by_key(|statement| statement.1.start);
    statements.into_iter().for_each(|(before, php, after)| code.wrap(text, before, php, after));
    code
}

fn component(tag: &str) -> Option<&str> {
    let name = tag.strip_prefix("x-").or(tag.strip_prefix("x:")).or(tag.strip_prefix("livewire:"));
    name.filter(|name| !name.starts_with("slot") && *name != "dynamic-component")
}

pub(in crate::languages) fn read_markup(builder: &mut Builder) {
    builder.markup.dialect = "blade";
    let (text, mut open_sections) = (builder.source(), Vec::new());
    for (span, piece) in pieces(text) {
        let Piece::Directive(directive, arguments) = piece else { continue };
        let first = arguments.and_then(literal);
        match (directive, arguments, first) {
            ("section", _, Some((name, ""))) => open_sections.push((span, name)),
            ("section", _, Some((name, _))) => add_section(builder, span, name),
            ("yield", _, Some((name, _))) => declare_part(builder, SymbolKind::Section, span, name),
            (_, None, _) if SECTION_ENDS.contains(&directive) => {
                if let Some((start, name)) = open_sections.pop() {
                    add_section(builder, Span { end: span.end, ..start }, name);
                }
            }
            (_, Some(arguments), _) => add_names(builder, directive, arguments),
            _ => {}
        }
    }
    open_sections.into_iter().for_each(|(span, name)| add_section(builder, span, name));
    html::read_tags(builder, |builder, page, tag| {
        if let Some(name) = component(tag.name) {
            builder.markup.add(MarkupRole::Component, name, span_in(page, name));
        }
    });
}

fn add_section(builder: &mut Builder, whole: Span, name: &str) {
    declare_part(builder, SymbolKind::Section, whole, name);
    builder.markup.add(MarkupRole::Block, name, span_in(builder.source(), name));
}

fn add_names(builder: &mut Builder, directive: &str, arguments: &str) {
    let text = builder.source();
    let (role, mut rest) = match directive {
        "extends" => (MarkupRole::Parent, arguments),
        "include" | "includeIf" | "component" | "each" => (MarkupRole::Include, arguments),
        "includeFirst" => (MarkupRole::Include, arguments.trim_start().trim_start_matches('[')),
        "includeWhen" | "includeUnless" => (MarkupRole::Include, after_first_argument(arguments)),
        "livewire" => (MarkupRole::Component, arguments),
        _ => return builder.markup.add(MarkupRole::Tag, directive, span_in(text, directive)),
    };
    loop {
        let is_whole = |(name, after): &(&str, &str)| !name.contains('$') && !after.starts_with('.');
        let Some((name, after)) = literal(rest).filter(is_whole) else {
            return builder.markup.add(role, "", span_in(text, rest));
        };
        builder.markup.add(role.clone(), name, span_in(text, name));
        match after.strip_prefix(',').filter(|_| directive == "includeFirst") {
            Some(more) => rest = more,
            None => return,
        }
    }
}

fn after_first_argument(arguments: &str) -> &str {
    let mut rest = arguments;
    while let Some(found) = rest.find([',', '(', '[']) {
        rest = &rest[found..];
        match rest.strip_prefix(',') {
            Some(second) => return second,
            None => rest = &rest[bracketed_length(rest).unwrap_or(rest.len())..],
        }
    }
    rest
}
