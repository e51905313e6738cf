//! A piece of code that a rule may be about, and what patterns can say of it.

use snapdex_model::wiring::{Definition, Form, Term, Value};
use snapdex_model::{Name, Span};

use super::patterns::{fill, tidy, without_extensions};
use crate::rules::Names;

/// The class around some code.
#[derive(Clone, Copy)]
pub(super) struct Class<'c, 't> {
    pub name: &'t str,
    /// A table has none.
    pub definition: Option<&'c Definition<'t>>,
}

/// What lies around some code.
#[derive(Clone, Copy, Default)]
pub(super) struct Around<'c, 't> {
    pub class: Option<Class<'c, 't>>,
    /// The name of the function, if that lies within the class.
    pub function: Option<&'t str>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Found<'c, 't> {
    pub around: Around<'c, 't>,
    pub whole: Span,
    pub name: &'t str,
    pub receiver: Option<&'c Term<'t>>,
    pub arguments: &'c [Term<'t>],
    /// What is assigned or returned.
    pub value: Option<&'c Term<'t>>,
    /// The name of the definition that it is, or that it decorates or assigns to.
    pub defined: Option<&'t str>,
    /// The type of a function's first parameter.
    pub parameter: Option<&'t str>,
    /// The text before the name of a field.
    pub opening: &'t str,
}

/// What a rule has taken from some code.
#[derive(Clone, Copy)]
pub(super) struct Taken<'t> {
    /// A string or a name of the occasion's own.
    pub name: Option<&'t str>,
    /// Otherwise, the last name of what is written.
    pub word: Option<&'t str>,
    pub span: Span,
}

/// Where a file lies, for patterns.
#[derive(Clone, Copy)]
pub(super) struct Location<'p> {
    pub path: &'p str,
    /// The path from the rule's root on, if the file has one above it.
    pub below_root: Option<&'p str>,
}

impl<'p> Location<'p> {
    pub fn new(path: &'p str, root: &Names) -> Self {
        let mut folders = path.rmatch_indices('/').map(|(slash, _)| path.split_at(slash));
        let found = folders.find(|(above, _)| root.hold(above.rsplit('/').next().unwrap_or(above)));
        Self { path, below_root: found.map(|(_, below)| &below[1..]) }
    }

    /// For `shop/templates/cart/list.html`: `path` is all of it, `parent` is `cart`, `stem` is `list`, and from the
    /// root on, `file` is `cart/list.html`, `place` is `cart/list` and `folder` is `cart`.
    pub fn variable(self, name: &str) -> Option<&'p str> {
        match name {
            "path" => Some(self.path),
            "parent" => self.path.rsplit('/').nth(1),
            "stem" => without_extensions(self.path).rsplit('/').next(),
            "file" => self.below_root,
            "place" => self.below_root.map(without_extensions),
            "folder" => self.below_root.map(|file| file.rsplit_once('/').map_or("", |(folder, _)| folder)),
            _ => None,
        }
    }
}

impl<'c, 't> Found<'c, 't> {
    /// The terms that a selector picks: a position, `*` for all positions, a keyword, `keywords` for those themselves,
    /// `receiver`, `origin` for what a chain of calls starts from, `new` for what the first argument calls, or `value`.
    /// Of `a/b`, the first that there is.
    pub fn select(&self, selector: &str) -> Vec<&'c Term<'t>> {
        // Ruby and JavaScript may put the options in braces.
        let is_options = |term: &&Term| term.items().first().is_some_and(|first| first.pair().is_some());
        let plain = self.arguments.iter().filter(|term| !is_options(term) && term.function().is_none());
        let pairs = self.arguments.iter().flat_map(Term::items).filter_map(Term::pair);
        let one = |selector: &str| match (selector, selector.parse::<usize>()) {
            (_, Ok(position)) => Vec::from_iter(plain.clone().nth(position)),
            ("*", _) => plain.clone().collect(),
            ("keywords", _) => pairs.clone().map(|(key, _)| key).collect(),
            ("receiver", _) => Vec::from_iter(self.receiver),
            ("origin", _) => {
                let inner = |term: &&'c Term<'t>| match &term.form {
                    Form::Call(callee, _) => callee.receiver(),
                    _ => None,
                };
                Vec::from_iter(std::iter::successors(self.receiver, inner).last())
            }
            ("new", _) => Vec::from_iter(plain.clone().next().map(|first| first.call_parts().0)),
            ("value", _) => Vec::from_iter(self.value),
            _ => pairs.clone().filter(|(key, _)| key.word() == selector).map(|(_, value)| value).collect(),
        };
        selector.split('/').map(one).find(|terms| !terms.is_empty()).unwrap_or_default()
    }

    /// Besides those of [`Location::variable`]: `name` or `word` for what was taken, `class`, `method`, `defined` for
    /// the definition at hand, `parameter` for the type of its first, and `@selector` for an argument that is a string,
    /// or `$selector` for any by its last name.
    pub fn variable(&self, name: &str, taken: Taken<'t>) -> Option<&'t str> {
        match name {
            "name" => taken.name,
            "word" => taken.word,
            "class" => self.around.class.map(|class| class.name),
            "method" => self.around.function,
            "defined" => self.defined,
            "parameter" => self.parameter,
            _ => match name.split_at_checked(1)? {
                ("@", selector) => self.select(selector).first()?.text(),
                ("$", selector) => Some(self.select(selector).first()?.word()).filter(|word| !word.is_empty()),
                _ => None,
            },
        }
    }
}

/// The keys that these patterns give.
pub(super) fn keys(patterns: &[String], variable: &dyn Fn(&str) -> Option<String>) -> Vec<Name> {
    let mut keys = Vec::from_iter(patterns.iter().filter_map(|pattern| Some(tidy(&fill(pattern, variable)?).into())));
    keys.dedup();
    keys
}

/// A rule's value, with its patterns and selectors filled in. A part that can't be is unknown.
pub(super) fn value(written: &Value<String>, found: &Found, variable: &dyn Fn(&str) -> Option<String>) -> Value {
    let name = |pattern: &Name| fill(pattern, variable).filter(|name| !name.is_empty()).map(Name::from);
    let known = |inner| Some(value(inner, found, variable)).filter(|it| !matches!(it, Value::Unknown)).map(Box::new);
    let each = |values: &[Value<String>]| values.iter().map(|it| value(it, found, variable)).collect();
    let filled = || {
        Some(match written {
            Value::Unknown => Value::Unknown,
            Value::Own => Value::Own,
            Value::Field => Value::Field,
            Value::Written(selector) => {
                let term = *found.select(selector).first()?;
                // PHP writes a class as a value with `::class`.
                let term = term.receiver().filter(|_| term.last_name() == "class").unwrap_or(term);
                Value::Written(term.last_name_term().filter(|_| !matches!(term.form, Form::Call(..)))?.span)
            }
            Value::Constant(path) => Value::Constant(name(path)?),
            Value::Anywhere(class) => Value::Anywhere(name(class)?),
            Value::Module(specifier) => Value::Module(name(specifier)?),
            Value::Holder(class) => Value::Holder(name(class)?),
            Value::Described(class, arguments) => Value::Described(class.clone(), each(arguments)),
            Value::Member(object, member) => Value::Member(known(object)?, name(member)?),
            Value::Method(object, member) => Value::Method(known(object)?, name(member)?),
            Value::Result(callee) => Value::Result(known(callee)?),
            Value::Instance(class) => Value::Instance(known(class)?),
            Value::Class(instance) => Value::Class(known(instance)?),
            Value::All(values) => Value::All(each(values)),
            Value::First(values) => *values.iter().find_map(known)?,
        })
    };
    filled().unwrap_or_default()
}
