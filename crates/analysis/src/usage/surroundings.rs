//! What the text on either side of a word says about it, in any language.

use snapdex_syntax::Profile;

use crate::text::is_in_name;

/// A word's line, without the word.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    pub before: &'a str,
    pub after: &'a str,
}

impl Surroundings<'_> {
    /// Whether a receiver or a qualifier comes before it.
    pub fn is_qualified(self) -> bool {
        let mut qualifiers = [".", "::", "->", "#"].iter().filter_map(|mark| self.before.strip_suffix(mark));
        qualifiers
            .any(|rest| rest.trim().is_empty() || rest.ends_with(|last| is_in_name(last) || ")]?!&".contains(last)))
    }

    /// Whether it is written as a symbol's literal is, as in `:name`.
    pub fn is_literal(self) -> bool {
        self.before
            .strip_suffix(':')
            .is_some_and(|rest| !rest.ends_with(|last| is_in_name(last) || ":)]\"'".contains(last)))
    }

    /// Whether it is all of a string, or the last part of one that has no blanks.
    pub fn ends_a_string(self) -> bool {
        let start = self.before.trim_end_matches(|letter| is_in_name(letter) || ".:#@\\".contains(letter));
        self.after.starts_with(QUOTES) && start.ends_with(QUOTES)
    }

    /// Whether it is followed by its value, as a key or a named argument is.
    pub fn is_key(self) -> bool {
        let after = self.after.strip_prefix('?').unwrap_or(self.after).trim_start();
        after.starts_with([':', '=']) && !after.starts_with("::") && !after.starts_with("==")
    }

    /// Whether it is an entry on its own between braces, as in `{ size, colour }`.
    pub fn may_be_shorthand(self) -> bool {
        let (before, after) = (self.before.trim_end(), self.after.trim_start());
        (before.is_empty() || before.ends_with(['{', ','])) && (after.is_empty() || after.starts_with([',', '}']))
    }

    /// Whether it is called, or stands within what templates use to set code apart.
    pub fn looks_like_code(self) -> bool {
        let latest = |marks: &[&str]| marks.iter().filter_map(|mark| self.before.rfind(mark)).max();
        let is_in_template = latest(&["{{", "{%", "<%", "${", "#{", "*{", "<?"]) > latest(&["}", "%>", "?>"]);
        let is_in_text = self.before.matches('"').count() % 2 == 1 && self.before.ends_with(' ');
        (is_in_template && !is_in_text)
            || self.is_qualified()
            || self.after.starts_with('(')
            || self.before.ends_with(['@', '{', '<'])
            || self.before.ends_with("</")
    }

    /// Whether it is one of three or more words in a row, with only a blank between each two.
    pub fn is_in_a_sentence(self) -> bool {
        let is_plain = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphabetic);
        let trim = |word| str::trim_matches(word, ['"', '\'', '.', ',', '!', '?']);
        let before = self.before.strip_suffix(' ').into_iter().flat_map(|text| text.rsplit([' ', '>', '(']).take(2));
        let after = self.after.strip_prefix(' ').into_iter().flat_map(|text| text.split([' ', '<', ')']).take(2));
        let neighbours = before.map(trim).take_while(is_plain).count() + after.map(trim).take_while(is_plain).count();
        // A list of names may be written as a sentence, and cut up.
        neighbours >= 2 && !self.before.contains("%w") && !self.before.contains("%i") && !self.after.contains("split")
    }

    /// Whether it names a folder or a file in some path.
    pub fn is_in_a_path(self) -> bool {
        let extension = self.after.strip_prefix('.').and_then(|rest| rest.split(|letter| !is_in_name(letter)).next());
        let is_file = extension.is_some_and(|it| Profile::of_path(&format!(".{it}")).group != Profile::of("").group);
        is_file
            || (self.before.ends_with('/') && !self.before.ends_with("</"))
            || (self.after.starts_with('/') && !self.after.starts_with("/>"))
    }

    /// Whether it is only a part of a hyphenated word, such as a class in a style sheet.
    pub fn is_hyphenated(self) -> bool {
        self.before.strip_suffix('-').is_some_and(|rest| rest.ends_with(is_in_name))
            || self.after.strip_prefix('-').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
    }
}

pub(super) const QUOTES: [char; 3] = ['"', '\'', '`'];
