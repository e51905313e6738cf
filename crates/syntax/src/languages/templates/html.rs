//! The tags of a page whose code has been masked, and the links among them.

use snapdex_model::Span;
use snapdex_model::wiring::MarkupRole;

use crate::builder::Builder;
use crate::marks::span_in;

/// Stands for each byte of a template's code.
const MASK: char = '\u{1}';
const VOID_ELEMENTS: [&str; 14] =
    ["area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source", "track", "wbr"];
/// The attributes that hold a URL to request, each with its method. A form's is in an attribute of its own.
const LINKS: [(&str, &str); 7] = [
    ("href", "GET"),
    ("formaction", "POST"),
    ("hx-get", "GET"),
    ("hx-post", "POST"),
    ("hx-put", "PUT"),
    ("hx-patch", "PATCH"),
    ("hx-delete", "DELETE"),
];

/// A tag. Its texts are parts of the masked page, and so stand where they do in the file.
pub(in crate::languages) struct Tag<'m> {
    pub name: &'m str,
    pub attributes: Vec<(&'m str, &'m str)>,
    pub span: Span,
    pub is_closing: bool,
    /// Whether no closing tag follows it.
    pub is_empty: bool,
}

impl<'m> Tag<'m> {
    pub fn attribute(&self, name: &str) -> Option<&'m str> {
        self.attributes.iter().find(|(written, _)| written.eq_ignore_ascii_case(name)).map(|&(_, value)| value)
    }

    /// The value of an attribute that has no code in it.
    pub fn literal(&self, name: &str) -> Option<&'m str> {
        self.attribute(name).filter(|value| !value.contains(MASK))
    }

    /// The method of a form.
    pub fn method(&self) -> &'static str {
        let written = self.attribute("method").or(self.attribute("th:method")).unwrap_or("GET");
        ["GET", "POST", "PUT", "PATCH", "DELETE"].into_iter().find(|it| it.eq_ignore_ascii_case(written)).unwrap_or("")
    }
}

pub(super) fn is_void(element: &str) -> bool {
    VOID_ELEMENTS.contains(&element)
}

/// The name that the rest of a tag starts with.
pub(super) fn tag_name(text: &str) -> &str {
    &text[..text.find(|letter: char| !letter.is_alphanumeric() && !"-_.:".contains(letter)).unwrap_or(text.len())]
}

/// The text with each of the `holes` masked. They are in order of start.
pub(in crate::languages) fn masked(text: &str, holes: &[Span]) -> String {
    let mut page = String::with_capacity(text.len());
    for hole in holes {
        page.push_str(text.get(page.len()..hole.start as usize).unwrap_or_default());
        page.extend(std::iter::repeat_n(MASK, (hole.end as usize).saturating_sub(page.len())));
    }
    page.push_str(text.get(page.len()..).unwrap_or_default());
    page
}

/// The tags of a page, but for those in comments, scripts and style sheets.
pub(in crate::languages) fn tags(page: &str) -> impl Iterator<Item = Tag<'_>> {
    let mut rest = page;
    std::iter::from_fn(move || {
        loop {
            rest = &rest[rest.find('<')? + 1..];
            if rest.starts_with("!--") {
                rest = rest.split_once("-->")?.1;
            } else if rest.strip_prefix('/').unwrap_or(rest).starts_with(|first: char| first.is_ascii_alphabetic()) {
                let tag = read_tag(page, rest);
                rest = &page[tag.span.end as usize..];
                if matches!(tag.name, "script" | "style") && !tag.is_closing && !tag.is_empty {
                    rest = &rest[rest.find(&format!("</{}", tag.name)).unwrap_or(rest.len())..];
                }
                return Some(tag);
            }
        }
    })
}

/// Reads the tag whose `<` comes just before `text`.
fn read_tag<'m>(page: &'m str, text: &'m str) -> Tag<'m> {
    let is_closing = text.starts_with('/');
    let name = tag_name(&text[usize::from(is_closing)..]);
    let (mut rest, mut attributes) = (&page[span_in(page, name).end as usize..], Vec::new());
    let until = |text: &'m str, ends: fn(char) -> bool| text.split_at(text.find(ends).unwrap_or(text.len()));
    loop {
        rest = rest.trim_start_matches(|letter: char| letter.is_whitespace() || ['/', '=', MASK].contains(&letter));
        let (key, after) = until(rest, |letter| letter.is_whitespace() || ['/', '=', '>', MASK].contains(&letter));
        if key.is_empty() {
            break;
        }
        let value;
        (value, rest) = match after.trim_start().strip_prefix('=').map(str::trim_start) {
            Some(quoted) if quoted.starts_with(['"', '\'']) => {
                quoted[1..].split_once(&quoted[..1]).unwrap_or(quoted.split_at(quoted.len()))
            }
            Some(bare) => until(bare, |letter| letter.is_whitespace() || letter == '>'),
            None => after.split_at(0),
        };
        attributes.push((key, value));
    }
    let end = span_in(page, rest).start as usize;
    let span = Span::from(span_in(page, text).start as usize - 1..page.len().min(end + 1));
    Tag { name, attributes, span, is_closing, is_empty: is_void(name) || page[..end].ends_with('/') }
}

/// Notes the links of a template whose code lies in the builder's hidden spans, and hands each tag to `read`.
pub(in crate::languages) fn read_tags(builder: &mut Builder, mut read: impl FnMut(&mut Builder, &str, &Tag)) {
    let page = masked(builder.source(), builder.hidden());
    for tag in tags(&page).filter(|tag| !tag.is_closing) {
        add_links(builder, &page, &tag);
        read(builder, &page, &tag);
    }
}

fn add_links(builder: &mut Builder, page: &str, tag: &Tag) {
    for &(key, url) in tag.attributes.iter().filter(|_| !matches!(tag.name, "link" | "base" | "use")) {
        let method = match key {
            "action" if tag.name == "form" => tag.method(),
            _ => match LINKS.iter().find(|link| link.0 == key) {
                Some(&(_, method)) => method,
                None => continue,
            },
        };
        // Razor writes the application's root as `~`.
        let path = url.strip_prefix('~').unwrap_or(url);
        if path.starts_with('/') && !path.starts_with("//") {
            builder.markup.add(MarkupRole::Link(method), with_gaps(path), span_in(page, url));
        }
    }
}

/// A URL with `{}` for each run of masked bytes.
fn with_gaps(url: &str) -> String {
    let mut letters: Vec<char> = url.chars().collect();
    letters.dedup_by(|next, last| *next == MASK && *last == MASK);
    String::from_iter(letters).replace(MASK, "{}")
}
