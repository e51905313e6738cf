//! The template languages of Django and Jinja, which are close enough for one reader.

use rustc_hash::FxHashMap;
use snapdex_model::wiring::MarkupRole;
use snapdex_model::{Span, SymbolKind};

use super::chains::{Head, Variables};
use super::declare_part;
use super::holes::{is_word, literal, word};
use crate::builder::Builder;
use crate::marks::span_in;
use crate::prepared::Prepared;

/// The tags that are an error without their end.
const PAIRED: [&str; 5] = ["block", "for", "if", "macro", "with"];
/// The tags that no application registers, and the words of expressions that are no variables.
const KEYWORDS: &str = "and as autoescape by call csrf_token elif else empty filter for if import in is not only or \
    recursive reversed set with";
/// The functions whose first argument names a route.
const ROUTE_FUNCTIONS: [&str; 2] = ["url_for", "url"];

enum Piece<'t> {
    Comment,
    Expression(&'t str),
    /// Its name, and the rest.
    Tag(&'t str, &'t str),
    Unclosed,
}

fn pieces(text: &str) -> impl Iterator<Item = (Span, Piece<'_>)> {
    let (mut position, mut is_closed) = (0, [true; 3]);
    std::iter::from_fn(move || {
        loop {
            let start = position + text[position..].find('{')?;
            position = start + 1;
            let Some(kind) = b"%{#".iter().position(|sign| text.as_bytes().get(position) == Some(sign)) else {
                continue;
            };
            let (close, rest) = (["%}", "}}", "#}"][kind], &text[start + 2..]);
            let Some(length) = is_closed[kind].then(|| rest.find(close)).flatten() else {
                // Scripts and style sheets have the other two by chance.
                if std::mem::take(&mut is_closed[kind]) && kind == 0 {
                    return Some((Span::from(start..position), Piece::Unclosed));
                }
                continue;
            };
            let inside = rest[..length].trim_matches(['-', '+', '~']).trim();
            if kind == 0 && inside.contains("{%") && !inside.contains(['"', '\'']) {
                return Some((Span::from(start..position), Piece::Unclosed));
            }
            position = start + length + 4;
            let piece = match (kind, word(inside)) {
                (0, name @ ("comment" | "raw" | "verbatim")) => {
                    let end = text[position..].find(&format!("end{name}")).map_or(text.len(), |end| position + end);
                    position = text[end..].find("%}").map_or(text.len(), |length| end + length + 2);
                    if name != "comment" {
                        continue;
                    }
                    Piece::Comment
                }
                (0, name) => Piece::Tag(name, inside[name.len()..].trim_start()),
                (1, _) => Piece::Expression(inside),
                _ => Piece::Comment,
            };
            return Some((Span::from(start..position), piece));
        }
    })
}

pub(in crate::languages) fn is_in(text: &str) -> bool {
    text.contains("{%") || text.contains("{{")
}

/// Notes where the template's own code, its comments and its errors are.
pub(in crate::languages) fn find_holes(text: &str, page: &mut Prepared) {
    let mut open = Vec::new();
    for (span, piece) in pieces(text) {
        match piece {
            Piece::Comment => page.comments.push(span),
            Piece::Unclosed => page.errors.push(span.start),
            Piece::Tag(name, _) if PAIRED.contains(&name) => open.push((name, span.start)),
            Piece::Tag(name, _) => {
                let ended = name.strip_prefix("end").filter(|ended| PAIRED.contains(ended));
                if ended.is_some_and(|ended| open.pop_if(|(name, _)| *name == ended).is_none()) {
                    page.errors.push(span.start);
                }
            }
            Piece::Expression(_) => {}
        }
        page.hidden.push(span);
    }
    page.errors.extend(open.into_iter().map(|(_, start)| start));
}

#[derive(Default)]
struct Reader<'t> {
    variables: Variables<'t>,
    /// The template behind each name that `import` gave, with the macro's own name if it is one. That of the file's own
    /// macros is empty.
    imports: FxHashMap<&'t str, (&'t str, Option<&'t str>)>,
    /// The tags that await their end: each with its place, its first word, and the number of variables outside it.
    open: Vec<(&'t str, Span, &'t str, usize)>,
}

pub(in crate::languages) fn read(builder: &mut Builder) {
    builder.markup.dialect = "jinja";
    let (text, mut reader) = (builder.source(), Reader::default());
    for (span, piece) in pieces(text) {
        match piece {
            Piece::Expression(expression) => _ = reader.expression(builder, expression),
            Piece::Tag(name, rest) => reader.tag(builder, span, name, rest),
            Piece::Comment | Piece::Unclosed => {}
        }
    }
    while !reader.open.is_empty() {
        reader.close(builder, text.len() as u32);
    }
}

fn is_keyword(name: &str) -> bool {
    KEYWORDS.split(' ').any(|keyword| keyword == name)
}

fn add(builder: &mut Builder, role: MarkupRole, name: &str) {
    builder.markup.add(role, name, span_in(builder.source(), name));
}

/// Notes the name that `text` starts with, or that it is computed. Gives it, and what follows.
fn add_literal<'t>(builder: &mut Builder, role: MarkupRole, text: &'t str) -> Option<(&'t str, &'t str)> {
    let found = literal(text).filter(|(_, after)| !after.starts_with(['|', '+', '~', '%']));
    add(builder, role, found.map_or(&text[..0], |(name, _)| name));
    found
}

impl<'t> Reader<'t> {
    fn tag(&mut self, builder: &mut Builder, span: Span, name: &'t str, rest: &'t str) {
        if matches!(name, "block" | "macro" | "for" | "with") {
            self.open.push((name, span, rest.split([' ', '(', '\n']).next().unwrap_or(rest), self.variables.count()));
        }
        match name {
            "block" => return,
            "macro" => {
                self.imports.insert(word(rest), ("", Some(word(rest))));
                return;
            }
            "extends" => _ = add_literal(builder, MarkupRole::Parent, rest),
            "include" => self.include(builder, rest),
            "import" | "from" => return self.import(builder, rest),
            "url" => _ = add_literal(builder, MarkupRole::Route, rest),
            "load" => {
                let libraries = rest.rsplit(" from ").next().unwrap_or(rest).split_whitespace();
                return libraries.for_each(|library| add(builder, MarkupRole::Library, library));
            }
            "for" => {
                let Some((names, sequence)) = rest.split_once(" in ") else { return };
                let chain = self.expression(builder, sequence).filter(|_| !names.contains(','));
                return names.split(',').for_each(|name| self.variables.bind(name.trim(), chain.clone(), true));
            }
            "with" | "set" => return self.assign(builder, rest),
            _ => match name.strip_prefix("end") {
                Some(ended) if self.open.last().is_some_and(|open| open.0 == ended) => self.close(builder, span.end),
                None if !is_keyword(name) && !name.is_empty() => add(builder, MarkupRole::Tag, name),
                _ => {}
            },
        }
        self.expression(builder, rest);
    }

    fn close(&mut self, builder: &mut Builder, end: u32) {
        let Some((tag, start, name, variables)) = self.open.pop() else { return };
        self.variables.keep(variables);
        match tag {
            "block" => {
                declare_part(builder, SymbolKind::Section, Span { end, ..start }, name);
                add(builder, MarkupRole::Block, name);
            }
            "macro" => declare_part(builder, SymbolKind::Macro, Span { end, ..start }, name),
            _ => {}
        }
    }

    /// Jinja may list several templates, of which the first that exists is taken.
    fn include(&self, builder: &mut Builder, rest: &str) {
        let mut list = rest.trim_start_matches('[');
        while let Some((_, after)) = add_literal(builder, MarkupRole::Include, list)
            && let Some(more) = after.strip_prefix(',').filter(|_| rest.starts_with('['))
        {
            list = more;
        }
    }

    fn import(&mut self, builder: &mut Builder, rest: &'t str) {
        let Some((template, after)) = add_literal(builder, MarkupRole::Include, rest) else { return };
        if let Some(alias) = after.strip_prefix("as ") {
            self.imports.insert(word(alias.trim_start()), (template, None));
        }
        for item in after.strip_prefix("import ").into_iter().flat_map(|list| list.split(',')) {
            let name = word(item.trim_start());
            let alias = item.split_once(" as ").map_or(name, |(_, alias)| word(alias.trim_start()));
            self.imports.insert(alias, (template, Some(name)));
            add(builder, MarkupRole::PartOf(template.to_owned()), name);
        }
    }

    /// Reads `name = value`, or Django's `value as name`.
    fn assign(&mut self, builder: &mut Builder, rest: &'t str) {
        let assigned = rest.split_once('=').or(rest.split_once(" as ").map(|(value, name)| (name, value)));
        let (name, value) = assigned.unwrap_or((rest, ""));
        let chain = self.expression(builder, value).filter(|_| !value.contains('|'));
        if name.trim().chars().all(is_word) {
            self.variables.bind(name.trim(), chain, false);
        }
    }

    fn expression(&self, builder: &mut Builder, expression: &'t str) -> Option<String> {
        self.variables.read(builder, expression, None, |builder, Head { name, before, after }| {
            let arguments = after.strip_prefix('(');
            match (self.imports.get(name), arguments) {
                _ if is_keyword(name) => {}
                _ if before.trim_end().ends_with('|') => add(builder, MarkupRole::Tag, name),
                (Some(&(template, Some(original))), _) => {
                    let span = span_in(builder.source(), name);
                    builder.markup.add(MarkupRole::PartOf(template.to_owned()), original, span);
                }
                (Some(&(template, None)), _) => {
                    let member = after.strip_prefix('.').map(word);
                    member.into_iter().for_each(|member| add(builder, MarkupRole::PartOf(template.to_owned()), member));
                }
                (None, Some(arguments)) if ROUTE_FUNCTIONS.contains(&name) => {
                    add_literal(builder, MarkupRole::Route, arguments);
                }
                (None, Some(_)) => add(builder, MarkupRole::Tag, name),
                (None, None) => return !after.starts_with('=') || after.starts_with("=="),
            }
            false
        })
    }
}
