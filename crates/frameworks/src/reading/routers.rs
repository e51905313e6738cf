//! Carries out the rules that make routers and mount them.

use snapdex_model::Name;
use snapdex_model::wiring::{Cell, Form, Mount, Pattern, Pointer, Router, Source, Start, Term};

use super::Reader;
use super::calls::{Call, callee_of};
use super::texts::{names_url, written_as};
use super::value::{Held, Value};
use crate::rules::{CallRule, Does, Framework, On, Rule};

impl<'a> Reader<'a> {
    /// The value of the call, if the rule holds for it.
    pub(super) fn apply_routing(
        &mut self,
        framework: &'static Framework,
        rule: &'static CallRule,
        call: &mut Call<'a>,
    ) -> Option<Value<'a>> {
        let is_in_use = rule.anywhere || self.shows(framework) || framework.is_implicit();
        let is_on_class = call.decorated.is_some_and(|term| term.function().is_none());
        let fits = match rule.on {
            On::Receiver => !call.receiver.held.is_empty() && call.callee.receiver().is_some(),
            On::Nothing => is_in_use && !call.receiver.is_router(),
            On::Scope | On::Class => is_in_use && is_on_class == (rule.on == On::Class),
        };
        let is_true = |term: &Term| term.last_name().eq_ignore_ascii_case("true");
        let lacks_route = rule.follows_route && call.receiver.routes.is_empty();
        if !fits || lacks_route || (rule.when.is_given() && !call.argument(&rule.when).is_some_and(is_true)) {
            return None;
        }
        let is_plausible = rule.on != On::Receiver || rule.anywhere || self.is_called_on_router(framework, call);
        match rule.does {
            Does::Route => self.declare_route(framework, rule, call, is_plausible),
            _ if !is_plausible && !self.shows(framework) => None,
            Does::Resource => self.declare_resource(framework, rule, call),
            Does::Router => self.make_router(framework, rule, call),
            Does::Mount => self.mount(framework, rule, call),
            Does::Change => self.change(rule, call),
            Does::Client => {
                self.class.client = Some(call.argument(&rule.pattern).map(|it| self.text(it)).unwrap_or_default());
                Some(Value::default())
            }
        }
    }

    pub(super) fn is_called_on_router(&self, framework: &Framework, call: &Call<'a>) -> bool {
        call.receiver.is_router() || framework.routing.variables.hold_variable(call.receiver_name())
    }

    pub(super) fn add_router(&mut self, router: Router) -> Value<'a> {
        self.out.wiring.routing.routers.push(router);
        Value::of(Held::Router(self.out.wiring.routing.routers.len() as u32 - 1))
    }

    pub(super) fn add_mount(&mut self, parent: &Value<'a>, children: Vec<Source>, mount: Mount) {
        let parents = self.sources(parent);
        self.out.wiring.routing.mounts.push(Mount { parents, children, ..mount });
    }

    /// What a rule acts on.
    pub(super) fn subject(&mut self, framework: &Framework, rule: &CallRule, call: &Call<'a>) -> Value<'a> {
        match rule.on {
            On::Receiver => call.receiver.clone(),
            On::Nothing => self.add_router(Router { is_root: rule.is_root, ..Router::default() }),
            On::Scope if call.decorated.is_some() => self.class_router(framework),
            On::Scope if call.receiver.is_router() => call.receiver.clone(),
            On::Scope | On::Class => self.scope(framework),
        }
    }

    /// The router of the group or the file around the term.
    pub(super) fn scope(&mut self, framework: &Framework) -> Value<'a> {
        if let Some(scope) = self.group.clone().or(self.file_router.map(|index| Value::of(Held::Router(index)))) {
            return scope;
        }
        let root = framework.routing.roots.iter().find(|(file, _)| self.path.ends_with(file.as_str()));
        let router = self.add_router(Router {
            is_root: root.is_some() || framework.routing.scope_is_root,
            usual_prefix: root.map(|(_, prefix)| prefix.into()).unwrap_or_default(),
            ..Router::default()
        });
        let is_gathered = framework.routing.calls.iter().any(|rule| rule.gathers);
        self.store(Cell::Shared(if is_gathered { framework.name } else { self.path }.into()), &router);
        self.file_router = router.own_routers().next().map(|index| index as u32);
        router
    }

    /// A rule's prefixes, of which there is at least one.
    fn prefixes(&self, rule: &CallRule, term: Option<&'a Term<'a>>) -> Vec<Pattern> {
        let mut prefixes = term.map(|term| self.patterns(term, rule.is_regex)).unwrap_or_default();
        if prefixes.is_empty() {
            prefixes.push(Pattern::default());
        }
        for (prefix, template) in prefixes.iter_mut().zip(rule.writes.iter().cycle()) {
            prefix.text = written_as(template, std::mem::take(&mut prefix.text));
        }
        prefixes
    }

    fn qualifier(&self, rule: &CallRule, call: &Call<'a>) -> Name {
        call.argument(&rule.name).and_then(|name| self.known_text(name)).unwrap_or_default().into()
    }

    fn make_router(&mut self, framework: &Framework, rule: &CallRule, call: &mut Call<'a>) -> Option<Value<'a>> {
        let parent = match rule.parent.find(call.arguments) {
            Some((index, _)) => Some(call.values[index].clone()),
            None => (rule.on != On::Nothing).then(|| self.subject(framework, rule, call)),
        };
        let is_heir = !rule.heirs_of.is_empty();
        // Which framework's router a class extends, only the resolver can tell.
        let heirs_of =
            |(_, rule): (_, Rule)| if let Rule::Routing(rule) = rule { Some(rule.heirs_of.iter()) } else { None };
        let bases: Vec<_> = self
            .catalogue
            .rules_for(call.name)
            .filter(|_| is_heir)
            .filter_map(heirs_of)
            .flatten()
            .map(Name::from)
            .collect();
        let mut made = Value::default();
        for mut prefix in self.prefixes(rule, call.argument(&rule.pattern)) {
            framework.routing.drop_slash(&mut prefix);
            made = made.with(self.add_router(Router {
                prefix,
                name: self.qualifier(rule, call),
                is_root: rule.is_root,
                made_by: is_heir.then(|| callee_of(call.term)),
                bases: bases.clone(),
                ..Router::default()
            }));
        }
        made.is_endpoint = rule.is_endpoint;
        made.controller = call.argument(&rule.handler).or(parent.as_ref().and_then(|parent| parent.controller));
        if let Some(parent) = &parent {
            let children = self.sources(&made);
            self.add_mount(parent, children, Mount::default());
        }
        if rule.gathers {
            self.add_mount(&made, vec![Source::Cell(Cell::Shared(framework.name.into()))], Mount::default());
        }
        let Some((index, body)) = rule
            .body
            .find(call.arguments)
            .filter(|&(index, _)| rule.pattern.find(call.arguments).is_none_or(|(pattern, _)| pattern != index))
        else {
            return Some(made);
        };
        if let Some(function) = body.function() {
            let outer = self.group.replace(made.clone());
            self.function(body, function, Some(made.clone()));
            (self.group, call.read_body) = (outer, Some(index));
        } else if let Some(file) = self.named_file(body) {
            self.add_mount(&made, vec![file], Mount::default());
        } else {
            self.store(Cell::Parameter(super::pointer_to(body), 0), &made);
        }
        // What gives its group back to the caller, as `configure` does, has no prefix of its own.
        parent.filter(|_| !rule.pattern.is_given()).or(Some(made))
    }

    /// The scope of the file whose path a term ends in, as in `__DIR__ . '/auth.php'` or `base_path('api.php')`.
    fn named_file(&self, term: &'a Term<'a>) -> Option<Source> {
        let path = match &term.form {
            Form::Joined(parts) | Form::Call(_, parts) => parts.last()?.text()?,
            _ => term.text()?,
        };
        let is_like_this_file = path.rsplit('.').next() == self.path.rsplit('.').next();
        is_like_this_file.then(|| Source::Cell(Cell::Shared(path.trim_start_matches(['.', '/']).into())))
    }

    fn mount(&mut self, framework: &Framework, rule: &CallRule, call: &Call<'a>) -> Option<Value<'a>> {
        let (first, _) = rule.child.find(call.arguments).or_else(|| rule.children.find(call.arguments))?;
        if rule.child.is_given() && !self.holds_router(&call.values[first]) {
            return None;
        }
        let prefix = rule.pattern.find(call.arguments).filter(|&(index, it)| index != first || self.may_be_prefix(it));
        let mut children = Vec::new();
        for (index, argument) in call.arguments.iter().enumerate().skip(first) {
            let is_option = index != first && (rule.child.is_given() || argument.pair().is_some());
            if !is_option && prefix.is_none_or(|(prefix, _)| prefix != index) {
                children.extend(self.mounted(
                    framework,
                    argument.pair().map_or(argument, |it| it.1),
                    &call.values[index],
                ));
            }
        }
        if children.is_empty() && rule.on != On::Nothing {
            return None;
        }
        let parent = self.subject(framework, rule, call);
        for mut pattern in self.prefixes(rule, prefix.map(|(_, term)| term)) {
            framework.routing.drop_slash(&mut pattern);
            let (name, replaces_prefix) = (self.qualifier(rule, call), rule.replaces_prefix && prefix.is_some());
            self.add_mount(
                &parent,
                children.clone(),
                Mount { prefix: pattern, name, replaces_prefix, ..Mount::default() },
            );
        }
        Some(Value { routes: 0..0, ..parent })
    }

    /// Whether an argument that may be a prefix or a router is a prefix.
    fn may_be_prefix(&self, term: &'a Term<'a>) -> bool {
        let term = self.followed(term);
        match &term.form {
            Form::Text(_) | Form::Regex(_) | Form::Joined(_) => true,
            Form::List(items) | Form::Choice(items) => items.iter().any(|item| self.followed(item).text().is_some()),
            Form::Name(_) | Form::Member(_) => {
                let name = term.last_name();
                let is_constant = !name.contains(char::is_lowercase);
                let ends_like_prefix =
                    ["base", "path", "prefix", "root", "url"].iter().any(|end| name.to_lowercase().ends_with(end));
                ends_like_prefix || (is_constant && names_url(name))
            }
            _ => false,
        }
    }

    /// Where the routers that an argument names come from. A module stands for its variable of routes.
    fn mounted(&mut self, framework: &Framework, term: &'a Term<'a>, value: &Value<'a>) -> Vec<Source> {
        let (mut sources, variable) = (self.sources(value), &framework.routing.module_variable);
        sources.extend(self.named_file(term).filter(|_| !framework.routing.roots.is_empty()));
        if !variable.is_empty() {
            let named = term.items().first().and_then(|first| first.text()).map(|it| Start::Module(it.into()).into());
            let held = value.held.iter().filter_map(|held| match held {
                Held::Variable(module) => Some(super::pointer_to(module)),
                _ => None,
            });
            sources
                .extend(held.chain(named).map(|module: Pointer| Source::Cell(Cell::Variable(module.member(variable)))));
        }
        sources
    }

    pub(super) fn note_root_setting(&mut self, target: &'a Term<'a>, value: &'a Term<'a>) {
        let mut frameworks = self.catalogue.frameworks.iter();
        if let Some(module) = value.text()
            && let Some(framework) = frameworks.find(|it| it.routing.root_setting == target.last_name())
            && !framework.routing.root_setting.is_empty()
        {
            let routes = Pointer::from(Start::Module(module.into())).member(&framework.routing.module_variable);
            let root = self.add_router(Router { is_root: true, ..Router::default() });
            self.add_mount(&root, vec![Source::Cell(Cell::Variable(routes))], Mount::default());
        }
    }

    /// Gives the file's own routers in a value another prefix.
    pub(super) fn set_prefix(&mut self, routers: &Value<'a>, term: &'a Term<'a>) {
        let text = self.text(term);
        for index in routers.own_routers() {
            self.out.wiring.routing.routers[index].prefix.text = text.clone();
        }
    }
}
