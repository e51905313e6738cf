//! Carries out the rules that declare routes and change them.

use cruet::Inflector;
use snapdex_model::wiring::{
    Cell, Form, Handler, Mount, Pattern, Place, RouteDeclaration, Router, Source, Start, Term,
};
use snapdex_model::{Name, Span};

use super::Reader;
use super::calls::Call;
use super::drafts::Draft;
use super::texts::{first_literal, literal, written_as};
use super::value::Value;
use crate::rules::{CallRule, Framework, On};
use crate::urls::{METHODS, method_in};

impl<'a> Reader<'a> {
    /// `is_plausible` says that the receiver is a router or is called like one.
    pub(super) fn declare_route(
        &mut self,
        framework: &'static Framework,
        rule: &'static CallRule,
        call: &Call<'a>,
        is_plausible: bool,
    ) -> Option<Value<'a>> {
        let pattern = rule.pattern.find(call.arguments).filter(|_| !call.receiver.is_endpoint);
        let handler = rule.handler.find(call.arguments).filter(|(index, _)| pattern.is_none_or(|it| it.0 != *index));
        let is_sure = rule.on != On::Receiver || call.receiver.is_router();
        let lacks_pattern = pattern.is_none() && rule.pattern.is_given() && !call.receiver.is_endpoint;
        let lacks_handler = call.decorated.is_none() && handler.is_none() && rule.handler.is_given();
        let only_decorates = rule.pattern.is_given() && !rule.handler.is_given() && call.decorated.is_none();
        if lacks_handler || only_decorates || (lacks_pattern && (call.decorated.is_none() || !is_sure)) {
            return None;
        }
        let mut patterns = pattern.map(|(_, term)| self.patterns(term, rule.is_regex)).unwrap_or_default();
        if !is_sure {
            let is_path = |it: &Pattern| it.is_regex || first_literal(&it.text).is_some_and(|it| it.contains('/'));
            let has_function = call.decorated.is_some() || handler.is_some_and(|(_, it)| it.function().is_some());
            let is_likely = usize::from(is_plausible) + usize::from(has_function) + usize::from(self.shows(framework));
            if is_likely + usize::from(patterns.iter().any(is_path)) < 2 || patterns.is_empty() {
                return None;
            }
        }
        let function = call.decorated.and_then(Term::function).map_or("", |function| function.name);
        if patterns.is_empty() {
            patterns.push(Pattern {
                text: literal(if rule.writes.is_some() { function } else { "" }),
                is_regex: rule.is_regex,
            });
        }
        let subject = self.subject(framework, rule, call);
        let handler = match (call.decorated, handler) {
            (Some(decorated), _) => self.decorated_handler(framework, decorated),
            (None, Some((index, term))) => self.handler(framework, term, call.arguments[..index].last(), &subject),
            (None, None) => Handler::default(),
        };
        let start = self.drafts.len();
        for mut pattern in patterns {
            let mut routers = self.sources(&subject);
            if rule.may_be_absolute && first_literal(&pattern.text).is_some_and(|it| it.starts_with(['/', '~'])) {
                let root = self.add_router(Router { is_root: true, ..Router::default() });
                routers = self.sources(&root);
            }
            if let Some(template) = &rule.writes {
                pattern.text = written_as(template, pattern.text);
            }
            let mut draft = self.draft(framework, call, routers, pattern, handler.clone());
            draft.declaration.is_assured =
                is_sure && !self.may_be_no_router(&subject) || is_plausible && self.is_parameter(&subject);
            draft.methods = self.methods(rule, call);
            draft.has_pattern = !lacks_pattern;
            if lacks_pattern {
                draft.declaration.usual_pattern = framework.routing.usual_pattern.as_str().into();
            }
            self.name_route(&mut draft.declaration, rule, call);
            self.drafts.push(draft);
        }
        if let (On::Nothing, Some(decorated)) = (rule.on, call.decorated) {
            self.store(Cell::Variable(Start::Defined(decorated.span).into()), &subject);
        }
        Some(Value { routes: start..self.drafts.len(), ..subject })
    }

    /// Whether it was made by a class that is only called like a router's.
    fn may_be_no_router(&self, value: &Value<'a>) -> bool {
        value.own_routers().any(|index| self.out.wiring.routing.routers[index].made_by.is_some())
    }

    fn is_parameter(&self, value: &Value<'a>) -> bool {
        value.held.iter().all(|held| matches!(held, super::value::Held::Parameter(..)))
    }

    /// Declares the route of a controller's method that has no decorator for one.
    pub(super) fn declare_action(&mut self, framework: &'static Framework, method: &'a Term<'a>, name: &str) {
        let (router, controller) = (self.class_router(framework), self.class.name.trim_end_matches("Controller"));
        let action = name.trim_end_matches("Async");
        let offset = method.span.start + method.function().map_or(0, |function| function.opening.len() as u32);
        let declaration = RouteDeclaration {
            place: Place::at(offset),
            framework: framework.name.into(),
            routers: self.sources(&router),
            is_assured: true,
            usual_pattern: framework.routing.usual_pattern.as_str().into(),
            tokens: vec![("[controller]".into(), controller.into()), ("[action]".into(), action.into())],
            names: vec![format!("{controller}.{action}").into()],
            handler: self.decorated_handler(framework, method),
            ..RouteDeclaration::default()
        };
        self.drafts.push(Draft::new(declaration, Span { start: offset, end: offset }, framework));
    }

    fn draft(
        &self,
        framework: &'static Framework,
        call: &Call<'a>,
        routers: Vec<Source>,
        pattern: Pattern,
        handler: Handler,
    ) -> Draft<'a> {
        // One call of a chain starts at its own name.
        let name = call.callee.last_name_term().map_or(call.term.span, |name| name.span);
        let is_chained = call.callee.receiver().is_some_and(|receiver| matches!(receiver.form, Form::Call(..)));
        let span = if is_chained { Span { start: name.start, ..call.term.span } } else { call.term.span };
        let place = Place::at(name.start);
        let declaration = RouteDeclaration {
            place,
            framework: framework.name.into(),
            routers,
            pattern,
            handler,
            ..Default::default()
        };
        Draft::new(declaration, span, framework)
    }

    /// The methods in an argument, which may be a list of strings or of constants such as `http.MethodPost`.
    pub(super) fn methods_in(&self, term: &'a Term<'a>) -> Vec<&'static str> {
        let items = self.followed(term).items().iter().map(|item| self.followed(item).word());
        let named =
            |word: &str| METHODS.into_iter().find(|it| it.eq_ignore_ascii_case(word.trim_start_matches("Method")));
        items.filter_map(named).collect()
    }

    fn methods(&self, rule: &'static CallRule, call: &Call<'a>) -> Vec<&'static str> {
        match (call.argument(&rule.methods), &rule.method) {
            (Some(given), _) => self.methods_in(given),
            (None, Some(method)) => vec![method.as_str()],
            (None, None) => method_in(call.name).into_iter().collect(),
        }
    }

    fn name_route(&self, route: &mut RouteDeclaration, rule: &CallRule, call: &Call<'a>) {
        let handler = call.argument(&rule.handler).map_or("", Term::last_name);
        let action = call.decorated.and_then(Term::function).map_or(handler, |function| function.name);
        let tokens = [("[controller]", self.class.name.trim_end_matches("Controller")), ("[action]", action)];
        let given = call.argument(&rule.name).and_then(|name| self.known_text(name));
        let usual = rule.named.iter().map(|named| tokens.iter().fold(named.clone(), |it, (a, b)| it.replace(a, b)));
        route.names = given.into_iter().chain(usual).map(Name::from).collect();
        if rule.may_be_absolute {
            route.tokens = tokens.map(|(token, text)| (token.into(), text.trim_end_matches("Async").into())).into();
        }
    }

    pub(super) fn declare_resource(
        &mut self,
        framework: &'static Framework,
        rule: &'static CallRule,
        call: &Call<'a>,
    ) -> Option<Value<'a>> {
        let (written, class) = (call.argument(&rule.pattern)?, call.argument(&rule.handler)?);
        if !matches!(self.followed(written).form, Form::Text(_) | Form::Joined(_)) {
            return None;
        }
        let (subject, known) = (self.subject(framework, rule, call), self.known_text(written));
        let class = self.handler(framework, class, None, &Value::default()).candidates.into_iter().next()?;
        let name = match rule.name.is_given() {
            true => call.argument(&rule.name).and_then(|name| self.known_text(name)),
            false => known.as_ref().and_then(|known| known.rsplit('/').next()).map(str::to_owned),
        };
        let (text, parameter) = match known.filter(|_| !rule.is_regex) {
            Some(known) => (literal(&nested_path(&known)), parameter_of(&known)),
            None => (self.text(written), String::new()),
        };
        let group = self.add_router(Router { prefix: Pattern { text, is_regex: rule.is_regex }, ..Router::default() });
        let routers = self.sources(&group);
        self.add_mount(&subject, routers.clone(), Mount::default());
        self.add_mount(&group, vec![Source::Cell(Cell::Variable(class.clone()))], Mount::default());
        let start = self.drafts.len();
        for action in &rule.actions {
            let pattern = Pattern { text: literal(&action.writes.replace('%', &parameter)), is_regex: false };
            let handler = Handler {
                candidates: vec![class.clone().member(&action.member)],
                is_needed: !action.bases.is_empty(),
                bases: action.bases.iter().map(Name::from).collect(),
                ..Handler::default()
            };
            let mut draft = self.draft(framework, call, routers.clone(), pattern, handler);
            draft.declaration.names = name.iter().map(|name| action.named.replace('$', name).into()).collect();
            (draft.methods, draft.action) = (action.methods.iter().collect(), &action.member);
            self.drafts.push(draft);
        }
        let resource = Value { routes: start..self.drafts.len(), ..subject };
        self.narrow(rule, call, &resource);
        Some(resource)
    }

    fn narrow(&mut self, rule: &CallRule, call: &Call<'a>, resource: &Value<'a>) {
        for (argument, is_kept) in [(&rule.only, true), (&rule.except, false)] {
            let Some((first, list)) = argument.find(call.arguments) else { continue };
            let listed = if list.text().is_some() { &call.arguments[first..] } else { self.followed(list).items() };
            for draft in &mut self.drafts[resource.routes.clone()] {
                draft.is_dropped |= listed.iter().any(|item| item.word() == draft.action) != is_kept;
            }
        }
    }

    pub(super) fn change(&mut self, rule: &'static CallRule, call: &Call<'a>) -> Option<Value<'a>> {
        let receiver = &call.receiver;
        if let Some(prefix) = call.argument(&rule.pattern) {
            self.set_prefix(receiver, prefix);
            return Some(receiver.clone());
        }
        let framework = self.drafts[receiver.routes.clone()].first()?.framework;
        self.narrow(rule, call, receiver);
        let listed = call.arguments.iter().filter(|_| rule.methods.is_given());
        let methods: Vec<_> = listed.flat_map(|argument| self.methods_in(argument)).collect();
        let name = call.argument(&rule.name).and_then(|name| self.known_text(name));
        let handler = call.argument(&rule.handler).map(|term| self.handler(framework, term, None, receiver));
        for draft in &mut self.drafts[receiver.routes.clone()] {
            draft.declaration.names.extend(name.as_deref().map(Name::from));
            if !methods.is_empty() {
                draft.methods.clone_from(&methods);
            }
            if let Some(handler) = &handler {
                (draft.declaration.handler, draft.span.end) = (handler.clone(), call.term.span.end);
            }
        }
        Some(receiver.clone())
    }
}

fn parameter_of(resource: &str) -> String {
    resource.rsplit(['.', '/']).next().unwrap_or_default().replace('-', "_").to_singular()
}

/// `photos.comments` is `photos/{photo}/comments`.
fn nested_path(resource: &str) -> String {
    match resource.rsplit_once('.') {
        Some((outer, last)) => format!("{}/{{{}}}/{last}", nested_path(outer), parameter_of(outer)),
        None => resource.to_owned(),
    }
}
