//! What a definition may be called.

use snapdex_model::SymbolKind;

use super::scoping::Sharing;

/// The identifiers and keywords of a language.
#[derive(Clone, Copy)]
pub struct Names {
    /// Lists of the words that no definition may have, with spaces between.
    pub(super) reserved: &'static [&'static str],
    /// Whether methods and fields may have those all the same.
    pub(super) members_take_any_word: bool,
    /// Whether names that differ only in the case of their letters are one.
    pub ignores_case: bool,
    pub(super) alphabet: Alphabet,
    /// What goes before and after a word so that it is a name even if it is reserved, as in `r#type`.
    pub(super) raw: Option<[&'static str; 2]>,
    /// Why a definition of this kind can't change from the first name to the second, though both are identifiers.
    pub(super) objection: fn(SymbolKind, &str, &str) -> Option<&'static str>,
    /// How far a definition can be seen at most, by its name alone.
    pub confines: fn(&str) -> Sharing,
    /// How code in this language may write a name otherwise, as `Cached` for `CachedAttribute`. Each gives `None` for a
    /// name that has no such form.
    pub short_forms: &'static [fn(&str) -> Option<String>],
}

/// What a name may hold besides ASCII letters, `_` and, after its start, digits.
#[derive(Clone, Copy)]
pub(super) struct Alphabet {
    /// Whether it may hold what Unicode allows in identifiers.
    pub is_unicode: bool,
    pub at_start: &'static str,
    pub within: &'static str,
    /// One of these may be added at the end.
    pub at_end: &'static str,
}

impl Alphabet {
    pub const ASCII: Self = Self { is_unicode: false, at_start: "", within: "", at_end: "" };
    pub const UNICODE: Self = Self { is_unicode: true, at_start: "", within: "", at_end: "" };
    pub const WITH_DOLLAR: Self = Self { is_unicode: true, at_start: "$", within: "$", at_end: "" };
    pub const WITH_HYPHEN: Self = Self { is_unicode: true, at_start: "", within: "-", at_end: "" };
}

impl Names {
    /// Those of a language that reserves these words everywhere, and has no other rule.
    pub(super) const fn simple(alphabet: Alphabet, reserved: &'static [&'static str]) -> Self {
        Self {
            reserved,
            members_take_any_word: false,
            ignores_case: false,
            alphabet,
            raw: None,
            objection: |_, _, _| None,
            confines: |_| Sharing::Repository,
            short_forms: &[],
        }
    }

    /// Whether a character can continue a name.
    pub fn is_in_name(&self, letter: char) -> bool {
        letter.is_ascii_alphanumeric()
            || letter == '_'
            || self.alphabet.within.contains(letter)
            || (self.alphabet.is_unicode && unicode_ident::is_xid_continue(letter))
    }

    /// Whether `name` has the shape of a name, reserved or not.
    pub fn is_identifier(&self, name: &str) -> bool {
        let (alphabet, word) = (&self.alphabet, self.without_escape(name));
        // What is closed by a mark of its own may hold spaces too.
        if word.len() + 1 < name.len() && name.ends_with('`') {
            return word.chars().all(|letter| self.is_in_name(letter) || " -".contains(letter));
        }
        let word = word.strip_suffix(|last| alphabet.at_end.contains(last)).unwrap_or(word);
        let can_start = |first: char| {
            first.is_ascii_alphabetic()
                || first == '_'
                || alphabet.at_start.contains(first)
                || (alphabet.is_unicode && unicode_ident::is_xid_start(first))
        };
        word != "#" && word.strip_prefix(can_start).is_some_and(|rest| rest.chars().all(|it| self.is_in_name(it)))
    }

    /// Whether no function or variable may be called `word`.
    pub fn is_reserved(&self, word: &str) -> bool {
        let mut words = self.reserved.iter().flat_map(|list| list.split(' '));
        words.any(|known| known == word || (self.ignores_case && known.eq_ignore_ascii_case(word)))
    }

    /// `word` as a raw identifier, if the language has those.
    pub fn escaped(&self, word: &str) -> Option<String> {
        self.raw.map(|[open, close]| format!("{open}{word}{close}"))
    }

    /// The word that a raw identifier stands for; else the name itself.
    pub fn without_escape<'a>(&self, name: &'a str) -> &'a str {
        let inner = self.raw.and_then(|[open, close]| name.strip_prefix(open)?.strip_suffix(close));
        inner.filter(|word| !word.is_empty()).unwrap_or(name)
    }

    /// Why a definition of this kind that is called `old` can't be called `new`: the end of a sentence about `new`.
    pub fn objection(&self, kind: SymbolKind, old: &str, new: &str) -> Option<String> {
        let is_free = self.members_take_any_word && matches!(kind, SymbolKind::Method | SymbolKind::Field);
        if !self.is_identifier(new) {
            Some("is not an identifier. Give the bare name, without its type or module".to_owned())
        } else if let Some(problem) = (self.objection)(kind, old, new) {
            Some(format!("{problem}. Give another"))
        } else if self.is_reserved(new) && !is_free {
            let escaped = self.escaped(new).filter(|escaped| (self.objection)(kind, old, escaped).is_none());
            Some(format!(
                "is a reserved word. Give another{}",
                escaped.map_or_else(String::new, |it| format!(", or {it}"))
            ))
        } else {
            None
        }
    }
}

/// For languages in which the first letter's case says what sort of thing is named.
pub(super) fn keeps_its_case(_: SymbolKind, old: &str, new: &str) -> Option<&'static str> {
    match [old, new].map(|name| name.starts_with(char::is_uppercase)) {
        [true, false] => Some("must start with a capital, as the old name does"),
        [false, true] => Some("can't start with a capital, which marks another sort of name"),
        _ => None,
    }
}
