//! What trigrams a text must hold for a regular expression to match in it.

use std::collections::BTreeSet;

use regex_syntax::hir::{Class, Hir, HirKind};

/// The most alternatives that are spelled out. Beyond that, less is asked of a text.
const MAX_STRINGS: usize = 16;

/// A condition on the trigrams of a text, whose ASCII letters are in lower case.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plan {
    /// The text has these three bytes.
    Trigram([u8; 3]),
    /// The text has these two bytes, on a line with more.
    Pair([u8; 2]),
    /// With no member, every text meets it.
    All(BTreeSet<Plan>),
    /// With no member, no text meets it.
    Any(BTreeSet<Plan>),
}

type Strings = BTreeSet<Vec<u8>>;

impl Plan {
    /// The condition that every text meets.
    pub const EVERY_TEXT: Self = Self::All(BTreeSet::new());

    /// The condition for `pattern`, whose depth its parser has bounded.
    pub fn of(pattern: &Hir) -> Self {
        if let Some(strings) = strings(pattern) {
            return Self::one_of(&strings);
        }
        match pattern.kind() {
            HirKind::Capture(capture) => Self::of(&capture.sub),
            HirKind::Repetition(repetition) if repetition.min > 0 => Self::of(&repetition.sub),
            HirKind::Alternation(branches) => Self::any(branches.iter().map(Self::of)),
            HirKind::Concat(items) => Self::sequence(items),
            _ => Self::EVERY_TEXT,
        }
    }

    /// The same for a pattern whose matches are never all of a line, so that an operator of two bytes narrows it too.
    pub fn within_lines(pattern: &Hir) -> Self {
        let HirKind::Concat(items) = pattern.kind() else { return Self::of(pattern) };
        let pair = |item: &Hir| match item.kind() {
            HirKind::Literal(literal) => {
                <[u8; 2]>::try_from(&*literal.0).ok().filter(|it| it.iter().all(u8::is_ascii_punctuation))
            }
            _ => None,
        };
        Self::all(items.iter().filter_map(pair).map(Self::Pair).chain([Self::of(pattern)]))
    }

    /// Neighbours that can be spelled out are joined, since trigrams span them.
    fn sequence(items: &[Hir]) -> Self {
        let mut required = Vec::new();
        let mut run = empty_string();
        for item in items {
            let next = strings(item);
            if let Some(longer) = next.as_ref().and_then(|next| product(&run, next)) {
                run = longer;
                continue;
            }
            required.push(Self::one_of(&run));
            if next.is_none() {
                required.push(Self::of(item));
            }
            run = next.unwrap_or_else(empty_string);
        }
        required.push(Self::one_of(&run));
        Self::all(required)
    }

    fn one_of(strings: &Strings) -> Self {
        let trigrams = |string: &Vec<u8>| string.array_windows().copied().collect::<BTreeSet<[u8; 3]>>();
        let sets: Vec<_> = strings.iter().map(trigrams).collect();
        let Some(shared) = sets.iter().cloned().reduce(|shared, set| &shared & &set) else {
            return Self::Any(BTreeSet::new());
        };
        let own = sets.iter().map(|set| Self::all(set.difference(&shared).copied().map(Self::Trigram)));
        Self::all(shared.iter().copied().map(Self::Trigram).chain([Self::any(own)]))
    }

    fn all(members: impl IntoIterator<Item = Self>) -> Self {
        let mut flat = BTreeSet::new();
        for member in members {
            match member {
                Self::All(inner) => flat.extend(inner),
                other => flat.extend([other]),
            }
        }
        Self::All(flat)
    }

    /// The condition that one of these is met.
    pub fn any(members: impl IntoIterator<Item = Self>) -> Self {
        let members: BTreeSet<Self> = members.into_iter().collect();
        if members.contains(&Self::EVERY_TEXT) { Self::EVERY_TEXT } else { Self::Any(members) }
    }
}

/// Every string that `pattern` can match, if they are few.
fn strings(pattern: &Hir) -> Option<Strings> {
    let found: Strings = match pattern.kind() {
        HirKind::Empty | HirKind::Look(_) => empty_string(),
        HirKind::Literal(literal) => [literal.0.to_ascii_lowercase()].into(),
        HirKind::Class(Class::Unicode(class)) => {
            let letters = class.iter().flat_map(|range| range.start()..=range.end());
            few(letters)?.into_iter().map(|letter| letter.to_ascii_lowercase().to_string().into_bytes()).collect()
        }
        HirKind::Class(Class::Bytes(class)) => {
            let bytes = class.iter().flat_map(|range| range.start()..=range.end());
            few(bytes)?.into_iter().map(|byte| vec![byte.to_ascii_lowercase()]).collect()
        }
        HirKind::Capture(capture) => strings(&capture.sub)?,
        HirKind::Repetition(repetition) if (repetition.min, repetition.max) == (0, Some(1)) => {
            &strings(&repetition.sub)? | &empty_string()
        }
        HirKind::Repetition(_) => return None,
        HirKind::Concat(items) => items.iter().try_fold(empty_string(), |run, item| product(&run, &strings(item)?))?,
        HirKind::Alternation(branches) => {
            few(branches.iter())?.into_iter().try_fold(Strings::new(), |all, branch| Some(&all | &strings(branch)?))?
        }
    };
    (found.len() <= MAX_STRINGS).then_some(found)
}

fn few<T>(items: impl Iterator<Item = T>) -> Option<Vec<T>> {
    Some(items.take(MAX_STRINGS + 1).collect::<Vec<T>>()).filter(|items| items.len() <= MAX_STRINGS)
}

fn empty_string() -> Strings {
    [Vec::new()].into()
}

fn product(heads: &Strings, tails: &Strings) -> Option<Strings> {
    let joined = heads.iter().flat_map(|head| tails.iter().map(move |tail| [head.as_slice(), tail].concat()));
    (heads.len() * tails.len() <= MAX_STRINGS).then(|| joined.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn describe(plan: &Plan) -> String {
        let join = |members: &BTreeSet<Plan>, by| members.iter().map(describe).collect::<Vec<_>>().join(by);
        match plan {
            Plan::Trigram(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Plan::Pair(bytes) => String::from_utf8_lossy(bytes).into_owned(),
            Plan::All(members) => join(members, " "),
            Plan::Any(members) => format!("({})", join(members, "|")),
        }
    }

    #[test]
    fn plans_ask_for_what_every_match_holds() {
        for (pattern, expected) in [
            (r"\bGet_\w+\(id\)", "(id et_ get id)"),
            ("(?i)head(er|ing)", "ead hea (ade der|adi din ing)"),
            ("(abc)+x*|def.", "(abc|def)"),
            ("abc|d", ""),
            ("(abc)*", ""),
        ] {
            assert_eq!(describe(&Plan::of(&regex_syntax::parse(pattern).unwrap())), expected, "{pattern}");
        }
        assert_eq!(describe(&Plan::within_lines(&regex_syntax::parse(r"\bget_\s*##").unwrap())), "et_ get ##");
    }
}
