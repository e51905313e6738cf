//! Finds the rules that hold for a call, and follows routers through the calls that none explains.

use smallvec::SmallVec;
use snapdex_model::facts::Family;
use snapdex_model::wiring::{Cell, Form, Pointer, Start, Term};

use super::value::{Held, Value};
use super::{Reader, pointer_to};
use crate::rules::{Argument, Framework, Rule};

/// A call or a decorator whose receiver and arguments have been read, but for the functions among them.
pub(super) struct Call<'a> {
    pub term: &'a Term<'a>,
    pub callee: &'a Term<'a>,
    /// The callee's last name, or that of what it was imported as.
    pub name: &'a str,
    pub receiver: Value<'a>,
    pub arguments: &'a [Term<'a>],
    pub values: SmallVec<[Value<'a>; 2]>,
    /// The definition that it decorates.
    pub decorated: Option<&'a Term<'a>>,
    /// The argument whose body a rule has read.
    pub read_body: Option<usize>,
}

impl<'a> Call<'a> {
    pub fn argument(&self, argument: &Argument) -> Option<&'a Term<'a>> {
        argument.of(self.arguments)
    }

    pub fn receiver_name(&self) -> &'a str {
        self.callee.receiver().map_or("", Term::last_name)
    }
}

/// The specifier in `require("…")` or `import("…")`.
fn required<'a>(term: &Term<'a>) -> Option<&'a str> {
    match &term.form {
        Form::Call(callee, arguments) if matches!(callee.form, Form::Name("require")) => arguments.first()?.text(),
        // What compilers put around it.
        Form::Call(callee, arguments)
            if callee.last_name().starts_with("__import") || callee.last_name().starts_with("_interopRequire") =>
        {
            required(arguments.first()?)
        }
        _ => None,
    }
}

pub(super) fn callee_of(call: &Term) -> Pointer {
    let callee = call.call_parts().0;
    required(callee).map_or_else(|| pointer_to(callee), |specifier| Start::Module(specifier.into()).into())
}

impl<'a> Reader<'a> {
    pub(super) fn call(&mut self, term: &'a Term<'a>) -> Value<'a> {
        if let Some(specifier) = required(term).filter(|_| self.code.family == Family::Script) {
            return Value::of(Held::Module(specifier, ""));
        }
        if self.draw(term) {
            return Value::default();
        }
        let mut call = self.read_call(term, None);
        let value = self.apply_rules(&mut call).unwrap_or_else(|| self.follow_call(&mut call));
        for (_, argument) in call.arguments.iter().enumerate().filter(|&(index, _)| Some(index) != call.read_body) {
            if argument.function().is_some() {
                self.visit(argument);
            }
        }
        value
    }

    pub(super) fn read_call(&mut self, term: &'a Term<'a>, decorated: Option<&'a Term<'a>>) -> Call<'a> {
        let (callee, arguments) = term.call_parts();
        let (name, receiver) = match &callee.form {
            Form::Name(name) => (self.imports.get(name).map_or(*name, |path| last_segment(path)), Value::default()),
            Form::Member(parts)
                if parts[1].last_name() == "default"
                    && let Some(module) = required(self.followed(&parts[0])) =>
            {
                (module, Value::default())
            }
            Form::Member(parts) => (parts[1].last_name(), self.visit(&parts[0])),
            _ => (required(callee).unwrap_or_default(), self.visit(callee)),
        };
        let value = |argument: &'a Term<'a>| {
            if argument.function().is_some() { Value::default() } else { self.visit(argument) }
        };
        let values = arguments.iter().map(value).collect();
        Call { term, callee, name, receiver, arguments, values, decorated, read_body: None }
    }

    /// The value of the call, if a rule of routing holds for it.
    pub(super) fn apply_rules(&mut self, call: &mut Call<'a>) -> Option<Value<'a>> {
        let mut rules: SmallVec<[(&'static Framework, Rule); 8]> = self.catalogue.rules_for(call.name).collect();
        if rules.is_empty() {
            return None;
        }
        let path = self.path_of(call.callee);
        rules.retain(|(_, rule)| rule.call().hold(&path) || rule.call().hold(call.name));
        rules.sort_by_key(|(framework, rule)| (!matches!(rule, Rule::Routing(_)), !self.shows(framework)));
        let (mut routed, mut is_used) = (None, false);
        for (framework, rule) in rules {
            // What is surely a route is no request. Otherwise the resolver tells which it is.
            is_used |= routed.as_ref().is_some_and(Value::is_router) || call.decorated.is_some();
            match rule {
                Rule::Routing(rule) if routed.is_none() => routed = self.apply_routing(framework, rule, call),
                Rule::Use(rule) if !is_used => is_used = self.use_key(framework, rule, call),
                Rule::Request(rule) if !is_used => is_used = self.request(framework, rule, call),
                Rule::Registration(rule) => is_used |= self.register(framework, rule, call),
                Rule::Routing(_) | Rule::Use(_) | Rule::Request(_) => {}
            }
        }
        routed
    }

    /// A callee's names joined by `.`, with what the first was imported as in its place.
    fn path_of(&self, mut term: &'a Term<'a>) -> String {
        let mut names = SmallVec::<[&str; 4]>::new();
        while let Form::Member(parts) = &term.form {
            names.push(parts[1].last_name());
            term = &parts[0];
        }
        if self.code.family == Family::Script && names.last() == Some(&"default") {
            names.pop();
        }
        names.push(match term.form {
            _ if let Some(module) = required(self.followed(term)) => module,
            Form::Name(name) => self.imports.get(name).map_or(name, |path| without_version(path)),
            _ => "()",
        });
        names.reverse();
        names.join(".")
    }

    fn follow_call(&mut self, call: &mut Call<'a>) -> Value<'a> {
        let receiver = call.callee.receiver();
        match (call.name, receiver, call.arguments) {
            ("append" | "extend" | "insert" | "push", Some(list), [.., _]) => {
                self.add_to(list, call.values.last().cloned().unwrap_or_default());
                return Value::default();
            }
            ("forEach" | "each", Some(list), [body]) => {
                if let Some((function, parameter)) = body.function().and_then(|it| Some((it, it.parameters.first()?))) {
                    let outer = self.variables.enter();
                    self.repeat(&parameter.binds, list, call.receiver.clone(), |it| _ = it.sequence(&function.body));
                    self.variables.leave(outer);
                    call.read_body = Some(0);
                    return Value::default();
                }
            }
            _ => {}
        }
        let mut result = Value::of(Held::Call(call.term));
        let are_values = self.shown.iter().any(|framework| framework.routing.are_values);
        for (position, (argument, value)) in (0..).zip(call.arguments.iter().zip(&call.values)) {
            if !self.is_handed_router(value) {
                continue;
            }
            match argument.pair() {
                Some((field, _)) => self.store(Cell::Variable(pointer_to(field)), value),
                None => self.store(Cell::Parameter(callee_of(call.term), position), value),
            }
            if are_values {
                result = result.with(value.clone());
            }
        }
        match call.receiver.is_router() {
            // An extension method takes its receiver as its first argument.
            true if self.code.family == Family::CSharp => {
                self.store(Cell::Parameter(callee_of(call.term), 0), &call.receiver);
                call.receiver.clone()
            }
            true => call.receiver.clone(),
            false if are_values => result.with(call.receiver.clone()),
            false => result,
        }
    }

    /// A name alone is too little reason to follow an argument, unless it is a parameter that is passed on.
    fn is_handed_router(&self, value: &Value<'a>) -> bool {
        let is_only_named = value.held.iter().all(|held| matches!(held, Held::Variable(_)));
        let is_among_routes = !self.drafts.is_empty() || !self.out.wiring.routing.is_empty();
        (is_among_routes || !is_only_named) && !value.held.is_empty() && self.holds_router(value)
    }
}

/// A Go module's path may end in its major version.
fn without_version(path: &str) -> &str {
    path.rsplit_once("/v").filter(|(_, version)| version.parse::<u8>().is_ok()).map_or(path, |(path, _)| path)
}

fn last_segment(path: &str) -> &str {
    path.rsplit(['.', '/']).next().unwrap_or(path)
}
