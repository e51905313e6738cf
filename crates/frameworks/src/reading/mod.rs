//! Reads one file's terms by the rules, in order and once, keeping track of the strings and routers in its variables.

mod calls;
mod decorators;
mod drafts;
mod handlers;
mod pages;
mod rails;
mod routers;
mod routes;
mod rpc;
mod texts;
mod uses;
mod value;
mod variables;

use rustc_hash::FxHashMap;
use snapdex_model::facts::Family;
use snapdex_model::wiring::{Additions, Cell, Code, Definition, Form, Pointer, Start, Term, Topic, Wirer};
use snapdex_model::{Name, Span};

use self::decorators::Class;
use self::drafts::Draft;
use self::value::{Held, Value};
use self::variables::Variables;
use crate::rules::{Catalogue, Framework};

/// The frameworks' reading of the file at one path.
pub struct FileWirer<'p>(pub &'p str);

/// The key of the sign that a manifest or a settings file gives, which also shows where a project lies.
pub fn project_sign(framework: &str) -> Name {
    format!("{framework}/").into()
}

impl Wirer for FileWirer<'_> {
    fn reads(&self, family: Family) -> bool {
        Catalogue::of(family).is_some()
    }

    fn wire(&self, code: &Code) -> Additions {
        let Some(catalogue) = Catalogue::of(code.family) else { return Additions::default() };
        let mut reader = Reader::new(self.0, code, catalogue);
        reader.provide_signs();
        reader.add_pages();
        if !reader.draw_file() {
            reader.sequence(&code.terms);
        }
        let mut additions = reader.finish();
        crate::implied::add(catalogue, self.0, code, &mut additions);
        additions
    }
}

struct Reader<'a> {
    path: &'a str,
    code: &'a Code<'a>,
    catalogue: &'static Catalogue,
    /// The frameworks of which this file shows a sign.
    shown: Vec<&'static Framework>,
    imports: FxHashMap<&'a str, &'a str>,
    variables: Variables<'a>,
    /// The span of each function around the term that is being read.
    functions: Vec<Span>,
    class: Class<'a>,
    /// The group around that term.
    group: Option<Value<'a>>,
    /// The router of the file's own scope, once something is declared on it.
    file_router: Option<u32>,
    /// The router that each call gives, by where the call ends, once it is used as one.
    call_routers: FxHashMap<u32, u32>,
    /// Variables that other files may see, and that held no router when they were set.
    pending: Vec<(&'a Term<'a>, Value<'a>)>,
    drafts: Vec<Draft<'a>>,
    /// How many more times the bodies of loops may be read again.
    repeats_left: usize,
    out: Additions,
}

impl<'a> Reader<'a> {
    const MAX_REPEATS: usize = 512;

    fn new(path: &'a str, code: &'a Code<'a>, catalogue: &'static Catalogue) -> Self {
        Self {
            path,
            code,
            catalogue,
            shown: catalogue.frameworks.iter().copied().filter(|framework| framework.is_shown_by(code)).collect(),
            imports: code.imports.iter().map(|(name, path)| (*name, path.as_str())).collect(),
            variables: Variables::default(),
            functions: Vec::new(),
            class: Class::default(),
            group: None,
            file_router: None,
            call_routers: FxHashMap::default(),
            pending: Vec::new(),
            drafts: Vec::new(),
            repeats_left: Self::MAX_REPEATS,
            out: Additions::default(),
        }
    }

    fn shows(&self, framework: &Framework) -> bool {
        self.shown.iter().any(|shown| shown.name == framework.name)
    }

    fn provide_signs(&mut self) {
        let file_name = self.path.rsplit('/').next().unwrap_or_default();
        for framework in &self.catalogue.frameworks {
            let is_settings =
                framework.signs.iter().any(|signs| signs.files.get(file_name).is_some_and(String::is_empty));
            if is_settings || self.shows(framework) {
                self.out.provided.push((Topic::Framework, framework.name.into(), None));
            }
            if is_settings || (self.shows(framework) && self.code.terms.is_empty()) {
                self.out.provided.push((Topic::Framework, project_sign(framework.name), None));
            }
        }
    }

    /// Gives the value of the last.
    fn sequence(&mut self, terms: &'a [Term<'a>]) -> Value<'a> {
        terms.iter().fold(Value::default(), |_, term| self.visit(term))
    }

    fn union(&mut self, terms: &'a [Term<'a>]) -> Value<'a> {
        terms.iter().fold(Value::default(), |all, term| all.with(self.visit(term)))
    }

    fn visit(&mut self, term: &'a Term<'a>) -> Value<'a> {
        match &term.form {
            Form::Name(name) => self.name(term, name),
            Form::Text(_) | Form::Regex(_) => Value::default(),
            Form::Member(parts) => self.member(term, &parts[0]),
            Form::Call(..) => self.call(term),
            Form::Pair(parts) => self.visit(&parts[1]),
            Form::Joined(parts) | Form::List(parts) => self.union(parts),
            Form::Block(parts) => self.sequence(parts),
            Form::Decorator(_) => Value::default(),
            Form::Assign(parts) => self.assign(&parts[0], &parts[1]),
            Form::Extend(parts) => self.extend(&parts[0], &parts[1]),
            Form::Return(value) => {
                let value = self.visit(value);
                self.give_back(&value);
                Value::default()
            }
            Form::Each(parts) => {
                let [variable, over, body] = &**parts;
                let items = self.visit(over);
                self.repeat(variable, over, items, |reader| _ = reader.visit(body));
                Value::default()
            }
            Form::Choice(parts) => {
                self.variables.choices += 1;
                let value = self.union(parts);
                self.variables.choices -= 1;
                value
            }
            Form::Definition(definition) if definition.is_class => {
                self.class(term, definition);
                Value::default()
            }
            Form::Definition(definition) => {
                self.decorate_function(term, definition);
                self.function(term, definition, None);
                Value::default()
            }
        }
    }

    /// `first` is what its first parameter is known to be.
    fn function(&mut self, term: &'a Term<'a>, function: &'a Definition<'a>, mut first: Option<Value<'a>>) {
        let outer = self.variables.enter();
        self.functions.push(term.span);
        for (position, parameter) in (0..).zip(&function.parameters) {
            let value = first.take().unwrap_or_else(|| Value {
                is_typed: self.is_router_type(parameter.ty),
                ..Value::of(Held::Parameter(term.span, position, parameter.binds.last_name()))
            });
            self.variables.bind(&parameter.binds, value, None);
        }
        let last = self.sequence(&function.body);
        self.give_back(&last);
        self.functions.pop();
        self.variables.leave(outer);
    }

    fn give_back(&mut self, value: &Value<'a>) {
        if let Some(&function) = self.functions.last()
            && self.holds_router(value)
        {
            self.store(Cell::Result(Start::Defined(function).into()), value);
        }
    }
}

/// Leads to what the last name of a term means.
fn pointer_to(term: &Term) -> Pointer {
    match term.last_name_term() {
        Some(name) if matches!(name.form, Form::Name("")) => Start::Defined(name.span).into(),
        name => Start::Written(name.map_or(term.span, |name| name.span)).into(),
    }
}
