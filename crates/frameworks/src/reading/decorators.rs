//! Routes that are declared on classes and their methods.

use snapdex_model::wiring::{Cell, Definition, Mount, Piece, Router, Source, Start, Term, Text, Wanted};
use snapdex_model::{ReferenceKind, Span};

use super::texts::{first_literal, literal};
use super::value::Value;
use super::{Reader, pointer_to};
use crate::rules::Framework;

/// The class around the term that is being read.
#[derive(Default)]
pub(super) struct Class<'a> {
    pub name: &'a str,
    span: Span,
    bases: &'a [Term<'a>],
    /// What the routes of its methods are declared on, once there is any.
    router: Option<Value<'a>>,
    /// If its methods are requests, the start of their URLs.
    pub client: Option<Text>,
}

impl<'a> Reader<'a> {
    pub(super) fn class(&mut self, term: &'a Term<'a>, class: &'a Definition<'a>) {
        let inner = Class { name: class.name, span: term.span, bases: &class.bases, ..Class::default() };
        let outer = std::mem::replace(&mut self.class, inner);
        self.provide_controller(term, class.name);
        let start = self.drafts.len();
        for decorator in &class.decorators {
            let mut call = self.read_call(decorator, Some(term));
            if let Some(router) = self.apply_rules(&mut call).filter(|_| self.drafts.len() == start) {
                self.store(Cell::Variable(Start::Defined(term.span).into()), &router);
                self.class.router = Some(self.class.router.take().unwrap_or_default().with(router));
            }
        }
        let variables = self.variables.enter();
        self.sequence(&class.body);
        self.variables.leave(variables);
        self.class = outer;
    }

    /// A class with no prefix of its own gets one from its base, or from whatever mounts the class.
    pub(super) fn class_router(&mut self, framework: &Framework) -> Value<'a> {
        if let Some(router) = self.class.router.clone().filter(Value::is_router) {
            return router;
        }
        let router = self.add_router(Router { is_root: framework.routing.scope_is_root, ..Router::default() });
        self.store(Cell::Variable(Start::Defined(self.class.span).into()), &router);
        if framework.routing.inherits_prefix {
            let parents = self.class.bases.iter().map(|base| Source::Cell(Cell::Variable(pointer_to(base)))).collect();
            let children = self.sources(&router);
            self.out.wiring.routing.mounts.push(Mount { parents, children, ..Mount::default() });
        }
        self.class.router.insert(router).clone()
    }

    pub(super) fn decorate_function(&mut self, term: &'a Term<'a>, function: &'a Definition<'a>) {
        let start = self.drafts.len();
        for decorator in &function.decorators {
            let mut call = self.read_call(decorator, Some(term));
            self.apply_rules(&mut call);
        }
        self.merge_halves(start);
        let has = |word: &str| function.opening.split(|letter: char| !letter.is_alphanumeric()).any(|it| it == word);
        let is_action = || has("public") && !["static", "override", "NonAction"].into_iter().any(has);
        if let Some(framework) =
            self.catalogue.frameworks.iter().find(|it| it.routing.action_classes.hold(self.class.name))
            && self.drafts.len() == start
            && self.functions.is_empty()
            && function.name != self.class.name
            && is_action()
        {
            self.declare_action(framework, term, function.name);
        }
        if let Some(base) = self.class.client.clone() {
            self.turn_into_requests(start, &base);
        }
    }

    /// Of `[HttpGet]` and `[Route("a")]`, one gives the method and the other the pattern.
    fn merge_halves(&mut self, start: usize) {
        let drafts = &mut self.drafts[start..];
        let methods: Vec<_> = drafts.iter().filter(|it| !it.has_pattern).flat_map(|it| it.methods.clone()).collect();
        if methods.is_empty() || !drafts.iter().any(|draft| draft.has_pattern && draft.methods.is_empty()) {
            return;
        }
        for draft in drafts {
            draft.is_dropped = !draft.has_pattern;
            if draft.methods.is_empty() {
                draft.methods.clone_from(&methods);
            }
        }
    }

    fn turn_into_requests(&mut self, start: usize, base: &[Piece]) {
        let own = self.class.router.iter().flat_map(Value::own_routers).next();
        let prefix = own.map(|index| self.out.wiring.routing.routers[index].prefix.text.clone()).unwrap_or_default();
        for draft in self.drafts.split_off(start) {
            let route = draft.declaration;
            let mut url = Vec::new();
            for part in [base, &prefix, &route.pattern.text].into_iter().filter(|part| !part.is_empty()) {
                let has_slash = first_literal(part).is_none_or(|text| text.starts_with('/'));
                url.extend(literal(if has_slash { "" } else { "/" }).into_iter().chain(part.iter().cloned()));
            }
            let wanted = Wanted::Url(draft.methods.first().copied().unwrap_or_default().into(), url);
            self.add_use(draft.framework, route.place.offset, ReferenceKind::Call, wanted);
        }
    }
}
