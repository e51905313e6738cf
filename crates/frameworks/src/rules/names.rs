//! How rules name calls and pick their arguments.

use serde::Deserialize;
use snapdex_model::wiring::{Form, Term};

/// Names with white space between them. A `*` in one stands for any text. One with dots matches the end of a path.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Names(Vec<String>);

impl From<String> for Names {
    fn from(written: String) -> Self {
        Self(written.split_whitespace().map(str::to_owned).collect())
    }
}

impl Names {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn hold(&self, path: &str) -> bool {
        // This is asked of every call in a file, and the last letter rules most names out.
        let may_match =
            |name: &&str| name.as_bytes().last() == path.as_bytes().last() || name.as_bytes().last() == Some(&b'*');
        self.iter().filter(may_match).any(|name| match (name.strip_prefix('*'), name.strip_suffix('*')) {
            (Some(rest), Some(_)) => path.contains(rest.trim_end_matches('*')),
            (Some(end), None) => path.ends_with(end),
            (None, Some(start)) => path.starts_with(start),
            (None, None) if name.contains('*') => name
                .split_once('*')
                .is_some_and(|(start, end)| path.strip_prefix(start).is_some_and(|rest| rest.ends_with(end))),
            (None, None) => path.strip_suffix(name).is_some_and(|it| it.is_empty() || it.ends_with(['.', '/', '\\'])),
        })
    }

    /// For names of variables, in any letter case and after any `$`, `@` or `_`. Only their starts may be `*`.
    pub fn hold_variable(&self, name: &str) -> bool {
        let name = name.trim_start_matches(['$', '@', '_', '#']);
        self.0.iter().any(|listed| match listed.strip_prefix('*') {
            Some(end) => {
                name.len() >= end.len()
                    && name.as_bytes()[name.len() - end.len()..].eq_ignore_ascii_case(end.as_bytes())
            }
            None => name.eq_ignore_ascii_case(listed),
        })
    }
}

/// The ways in which an argument may be passed, with white space between them: a position, which counts from the end
/// if it is negative, or a keyword, which may also be a key in an object of options.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub(crate) struct Argument {
    position: Option<isize>,
    keywords: Vec<String>,
}

impl From<String> for Argument {
    fn from(written: String) -> Self {
        let keywords = written.split_whitespace().filter(|word| word.parse::<isize>().is_err()).map(str::to_owned);
        Self { position: written.split_whitespace().find_map(|word| word.parse().ok()), keywords: keywords.collect() }
    }
}

impl Argument {
    pub fn is_given(&self) -> bool {
        self.position.is_some() || !self.keywords.is_empty()
    }

    pub fn of<'a, 't>(&self, arguments: &'a [Term<'t>]) -> Option<&'a Term<'t>> {
        self.find(arguments).map(|(_, term)| term)
    }

    /// Its term, and the index of the argument that holds it.
    pub fn find<'a, 't>(&self, arguments: &'a [Term<'t>]) -> Option<(usize, &'a Term<'t>)> {
        let named = |(index, argument): (usize, &'a Term<'t>)| {
            let mut pairs = argument.items().iter().filter_map(Term::pair);
            pairs.find(|(key, _)| self.keywords.iter().any(|it| it == key.word())).map(|(_, value)| (index, value))
        };
        let by_keyword = arguments.iter().enumerate().filter(|_| !self.keywords.is_empty()).find_map(named);
        by_keyword.or_else(|| {
            let plain = arguments.iter().enumerate().filter(|(_, argument)| argument.pair().is_none());
            let position = self.position?;
            let found = usize::try_from(position)
                .map_or_else(|_| plain.clone().nth_back(position.unsigned_abs() - 1), |at| plain.clone().nth(at));
            found.filter(
                |(_, term)| !matches!(&term.form, Form::List(items) if items.iter().any(|it| it.pair().is_some())),
            )
        })
    }
}
