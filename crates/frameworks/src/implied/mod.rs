//! Templates, keys and implied members: what a framework makes of code besides its routes.

mod apply;
mod found;
mod patterns;
mod templates;
#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use snapdex_model::Span;
use snapdex_model::facts::Family;
use snapdex_model::wiring::{Additions, Code, Definition, Form, Term, Wirer};

use self::found::{Around, Class, Found, Location};
use crate::rules::Catalogue;
use crate::rules::implied::{Implication, Occasion, Within};

/// A rule that may hold in the file at hand.
#[derive(Clone, Copy)]
struct Active<'c> {
    rule: &'static Implication,
    /// The framework of which the project must show a sign, if the file itself shows none.
    framework: &'static str,
    location: Location<'c>,
}

struct Reader<'c, 't> {
    code: &'c Code<'t>,
    rules: [Vec<Active<'c>>; Occasion::COUNT],
    /// The names that are given a string outside any function.
    constants: FxHashMap<&'t str, &'t str>,
}

/// The frameworks' reading of the file at one path, but for its routes and its requests.
pub struct WithoutRoutes<'p>(pub &'p str);

impl Wirer for WithoutRoutes<'_> {
    fn reads(&self, family: Family) -> bool {
        Catalogue::of(family).is_some()
    }

    fn wire(&self, code: &Code) -> Additions {
        let mut additions = Additions::default();
        Catalogue::of(code.family).into_iter().for_each(|catalogue| add(catalogue, self.0, code, &mut additions));
        additions
    }
}

/// Adds what the rules make of a file.
pub(crate) fn add(catalogue: &Catalogue, path: &str, code: &Code, additions: &mut Additions) {
    if !code.markup.dialect.is_empty() {
        templates::add_template(path, code, additions);
    }
    let mut reader = Reader { code, rules: Default::default(), constants: FxHashMap::default() };
    let is_imported = |module: &str| {
        let is_within = |rest: &str| rest.is_empty() || rest.starts_with(['.', '/', '\\']);
        code.modules.iter().any(|imported| imported.strip_prefix(module).is_some_and(is_within))
    };
    for (framework, rule) in catalogue.frameworks.iter().flat_map(|&it| it.implies.iter().map(move |rule| (it, rule))) {
        if rule.imports.as_deref().is_none_or(is_imported) && rule.files.as_ref().is_none_or(|files| files.hold(path)) {
            let framework = if rule.imports.is_some() || framework.signs.is_none() { "" } else { framework.name };
            reader.rules[rule.on as usize].push(Active { rule, framework, location: Location::new(path, &rule.root) });
        }
    }
    if reader.rules.iter().any(|rules| !rules.is_empty()) {
        reader.meet(Occasion::File, Found::default(), additions);
        reader.read_all(&code.terms, Around::default(), additions);
    }
}

impl<'c, 't> Reader<'c, 't> {
    /// Where a part of the file's text is. Terms have a few names that are not written.
    fn span_of(&self, part: &str) -> Option<Span> {
        let start = part.as_ptr().addr().checked_sub(self.code.text.as_ptr().addr())?;
        (start + part.len() <= self.code.text.len()).then(|| Span::from(start..start + part.len()))
    }

    fn read_all(&mut self, terms: &'c [Term<'t>], around: Around<'c, 't>, additions: &mut Additions) {
        terms.iter().for_each(|term| self.read(term, around, additions));
    }

    fn read(&mut self, term: &'c Term<'t>, mut around: Around<'c, 't>, additions: &mut Additions) {
        let found = Found { around, whole: term.span, ..Found::default() };
        let parts = match &term.form {
            Form::Name(_) | Form::Regex(_) => return,
            Form::Text(name) => {
                self.meet(Occasion::String, Found { name, ..found }, additions);
                return;
            }
            Form::Definition(definition) => return self.read_definition(definition, found, additions),
            Form::Member(parts) => {
                let found = Found { name: parts[1].last_name(), receiver: Some(&parts[0]), ..found };
                self.meet(Occasion::Member, found, additions);
                &parts[..1]
            }
            Form::Call(callee, arguments) => {
                // The callee of a chained call was a call of its own.
                let name = if matches!(callee.form, Form::Call(..)) { "" } else { callee.last_name() };
                let table = self.meet(Occasion::Call, Found { name, ..called(term, found) }, additions);
                self.read(callee, around, additions);
                if let Some(name) = table {
                    around = Around { class: Some(Class { name, definition: None }), function: None };
                }
                arguments
            }
            Form::Assign(parts) | Form::Extend(parts) => {
                let [target, value] = &**parts;
                let name = target.last_name();
                self.constants.extend(value.text().filter(|_| around.function.is_none()).map(|text| (name, text)));
                // `filters["money"] = money` assigns to `filters`, with a key.
                let found = match target.call_parts() {
                    (callee, [_, ..]) => {
                        Found { name: callee.receiver().map_or("", Term::last_name), ..called(target, found) }
                    }
                    _ => Found { name, defined: Some(name), ..called(value, found) },
                };
                self.meet(Occasion::Assignment, Found { value: Some(value), ..found }, additions);
                &parts[..]
            }
            Form::Return(value) => {
                self.meet(Occasion::Return, Found { value: Some(value), ..found }, additions);
                std::slice::from_ref(&**value)
            }
            Form::Decorator(inner) => std::slice::from_ref(&**inner),
            Form::Pair(parts) => {
                self.meet(Occasion::Pair, Found { name: parts[0].word(), value: Some(&parts[1]), ..found }, additions);
                &parts[..]
            }
            Form::Each(parts) => &parts[..],
            Form::Joined(parts) | Form::List(parts) | Form::Choice(parts) | Form::Block(parts) => parts,
        };
        self.read_all(parts, around, additions);
    }

    fn read_definition(&mut self, definition: &'c Definition<'t>, found: Found<'c, 't>, additions: &mut Additions) {
        let name = definition.name;
        let around = match definition.is_class {
            true => Around { class: Some(Class { name, definition: Some(definition) }), function: None },
            false if name.is_empty() => found.around,
            false => Around { function: Some(name), ..found.around },
        };
        let parameter = definition.parameters.first().map(|first| first.ty);
        let found = Found { around, name, defined: Some(name), parameter, ..found };
        if !name.is_empty() {
            self.meet(if definition.is_class { Occasion::Class } else { Occasion::Function }, found, additions);
            for (occasion, terms) in
                [(Occasion::Decorator, &definition.decorators), (Occasion::Base, &definition.bases)]
            {
                for term in terms {
                    self.meet(occasion, Found { name: term.last_name(), ..called(term, found) }, additions);
                }
            }
        }
        if definition.is_class && !self.rules[Occasion::Field as usize].is_empty() {
            self.read_fields(found, additions);
        }
        self.read_all(&definition.decorators, around, additions);
        self.read_all(&definition.body, around, additions);
    }

    fn read_fields(&mut self, class: Found<'c, 't>, additions: &mut Additions) {
        let (code, offset) = (self.code, self.span_of(class.name).map(|name| name.start));
        let own = &code.fields[code.fields.partition_point(|field| Some(field.class) < offset)..];
        for field in own.iter().take_while(|field| Some(field.class) == offset) {
            let (name, opening) = (field.name.of(code.text), field.opening.of(code.text));
            self.meet(Occasion::Field, Found { name, defined: Some(name), opening, ..class }, additions);
        }
    }

    /// Applies the rules that hold. Gives the name of the table that the code defines, if it does.
    fn meet(&self, occasion: Occasion, found: Found<'c, 't>, additions: &mut Additions) -> Option<&'t str> {
        let rules = self.rules[occasion as usize].iter().filter(|active| self.holds(active.rule, &found));
        rules.fold(None, |table, active| self.apply(active, &found, additions).or(table))
    }

    fn holds(&self, rule: &Implication, found: &Found<'c, 't>) -> bool {
        let within = match found.around {
            Around { function: Some(_), .. } => Within::Function,
            Around { class: Some(_), .. } => Within::Class,
            Around { .. } => Within::File,
        };
        let marks = || {
            let class = found.around.class.and_then(|class| class.definition).into_iter();
            let of_class = class.flat_map(|class| class.bases.iter().chain(&class.decorators)).map(Term::last_name);
            let decorators = found.opening.split('@').skip(1);
            of_class.chain(decorators.filter_map(|rest| rest.split([' ', '(', '\n']).next()?.rsplit('.').next()))
        };
        let is_there = |selector: &str| {
            let is_position = selector.parse::<usize>().is_ok();
            found
                .select(selector)
                .iter()
                .any(|term| !is_position || term.text().is_some() || term.last_name() == "nameof")
        };
        let assigns = |class: Class| {
            let is_it =
                |term: &Term| matches!(&term.form, Form::Assign(it) if it[0].last_name() == rule.unless_assigned);
            class.definition.is_some_and(|class| class.body.iter().any(is_it))
        };
        rule.named.as_ref().is_none_or(|words| words.hold(found.name))
            && (!rule.in_capitals
                || found.name.starts_with(char::is_uppercase) && !found.name.contains(char::is_lowercase))
            && rule.within.is_none_or(|wanted| wanted == within)
            && rule.is.as_ref().is_none_or(|words| found.value.is_some_and(|value| words.hold(value.last_name())))
            && rule.of.as_ref().is_none_or(|words| self.receivers(found).any(|name| words.hold(name)))
            && rule.owner.as_ref().is_none_or(|words| marks().any(|name| words.hold(name)))
            && !rule.unless.split_whitespace().any(is_there)
            && (rule.unless_assigned.is_empty() || !found.around.class.is_some_and(assigns))
    }

    /// The last name of the receiver, or `-` if there is none; and the path that it was imported by.
    fn receivers(&self, found: &Found<'c, 't>) -> impl Iterator<Item = &'c str> {
        let name: &'c str = found.receiver.map_or("-", Term::last_name);
        let imported = self.code.imports.iter().filter(move |(bound, _)| *bound == name);
        [name].into_iter().chain(imported.map(|(_, path)| path.as_str()))
    }
}

/// With the receiver and the arguments of a call. Of `a.b(c)()`, those of `b`.
fn called<'c, 't>(mut term: &'c Term<'t>, found: Found<'c, 't>) -> Found<'c, 't> {
    while let (inner @ Term { form: Form::Call(..), .. }, _) = term.call_parts() {
        term = inner;
    }
    let (callee, arguments) = term.call_parts();
    Found { receiver: callee.receiver(), arguments, ..found }
}
