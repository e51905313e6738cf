//! What the readers share.

use rustc_hash::FxHashMap;
use snapdex_model::Span;

use crate::lines::Lines;
use crate::manifest::Unreadable;
use crate::packages::Manifest;
use crate::profile::{Part, Profile};

pub(super) type Read = Result<Manifest, Unreadable>;

/// Finds the lines of names, in a format whose parser keeps none.
pub(super) struct Places<'t> {
    lines: Lines,
    words: FxHashMap<&'t str, Vec<u32>>,
}

impl<'t> Places<'t> {
    pub fn of(text: &'t str) -> Self {
        let mut words = FxHashMap::<_, Vec<_>>::default();
        for word in crate::pattern!(r"[\w@/.-]+").find_iter(text) {
            // A key of TOML may be a part of a dotted one.
            let parts = word.as_str().split('.').filter(|part| part.len() < word.len());
            parts.chain([word.as_str()]).for_each(|key| words.entry(key).or_default().push(word.start() as u32));
        }
        Self { lines: Lines::of(text), words }
    }

    /// The first line that has `name` after the first `section`.
    pub fn line(&self, section: &str, name: &str) -> u32 {
        let start = self.words.get(section).map_or(0, |offsets| offsets[0]);
        let offsets = self.words.get(name).map_or(&[][..], Vec::as_slice);
        self.lines.at(offsets.iter().copied().find(|&offset| offset >= start).unwrap_or(start))
    }
}

/// A build script with blanks in place of its comments.
pub(super) fn without_comments(language: &str, text: &str) -> String {
    let (mut regions, mut code) = (Profile::of(language).lexis.regions(text), String::with_capacity(text.len()));
    for (offset, letter) in text.char_indices() {
        let is_kept = letter == '\n' || regions.part_at(offset as u32) != Part::Comment;
        code.push(if is_kept { letter } else { ' ' });
    }
    code
}

/// The texts between quotes, with their places.
pub(super) fn strings(code: &str) -> impl Iterator<Item = (Span, &str)> {
    crate::pattern!(r#""[^"\n]*"|'[^'\n]*'"#).find_iter(code).map(|found| {
        (Span { start: found.start() as u32, end: found.end() as u32 }, &found.as_str()[1..found.len() - 1])
    })
}

/// The text of the child element with this name.
pub(super) fn child_text<'d>(element: roxmltree::Node<'d, '_>, name: &str) -> Option<&'d str> {
    children(element, name).next()?.text().map(str::trim)
}

/// The child elements with this name, in any namespace.
pub(super) fn children<'d, 't>(
    element: roxmltree::Node<'d, 't>,
    name: &str,
) -> impl Iterator<Item = roxmltree::Node<'d, 't>> {
    element.children().filter(move |child| child.tag_name().name() == name)
}

/// The names and texts of an element's children.
pub(super) fn properties(element: roxmltree::Node) -> Vec<(String, String)> {
    let property = |child: roxmltree::Node| Some((child.tag_name().name().to_owned(), child.text()?.trim().to_owned()));
    element.children().filter(roxmltree::Node::is_element).filter_map(property).collect()
}
