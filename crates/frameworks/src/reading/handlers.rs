//! What may serve a route, from the argument that says so.

use snapdex_model::wiring::{Form, Handler, Pointer, Start, Term, Topic};
use snapdex_model::{Name, Wire};

use super::value::Value;
use super::{Reader, pointer_to};
use crate::rules::Framework;

const MAX_WRAPPERS: usize = 4;

/// The key of a controller, from its path or its qualified name in any letter case.
pub(super) fn controller_key(path: &str) -> Name {
    let key = path.to_lowercase().replace('_', "").replace('\\', "/");
    key.trim_start_matches('/').trim_end_matches("controller").into()
}

/// The key of a controller whose folder is not known.
pub(super) fn short_controller_key(path: &str) -> Name {
    format!("*/{}", controller_key(path).rsplit('/').next().unwrap_or_default()).into()
}

impl<'a> Reader<'a> {
    /// `before` is the argument before it, and `group` what the route is declared on.
    pub(super) fn handler(
        &self,
        framework: &Framework,
        term: &'a Term<'a>,
        before: Option<&'a Term<'a>>,
        group: &Value<'a>,
    ) -> Handler {
        let mut handler = Self::empty_handler(framework);
        let limit = framework.routing.error_parameters.map(usize::from);
        let handles_errors = term.function().is_some_and(|function| Some(function.parameters.len()) == limit);
        let (term, before) = before.filter(|_| handles_errors).map_or((term, before), |before| (before, None));
        match (term.text(), group.controller) {
            (Some(member), Some(class)) => handler.candidates.push(class_pointer(class).member(member)),
            _ => handler.is_inline = self.add_candidates(term, MAX_WRAPPERS, &mut handler.candidates),
        }
        if let Some(before) = before.filter(|_| limit.is_some()) {
            handler.is_inline |= self.add_candidates(before, MAX_WRAPPERS, &mut handler.before)
                && term.last_name().to_lowercase().contains("error");
        }
        handler
    }

    pub(super) fn decorated_handler(&self, framework: &Framework, definition: &Term) -> Handler {
        Handler { candidates: vec![Start::Defined(definition.span).into()], ..Self::empty_handler(framework) }
    }

    fn empty_handler(framework: &Framework) -> Handler {
        let members = framework.routing.class_methods.iter().map(Name::from).collect();
        Handler { members, error_parameters: framework.routing.error_parameters, ..Handler::default() }
    }

    /// What is wrapped comes before what wraps it. Says whether that is a function written in place.
    fn add_candidates(&self, term: &'a Term<'a>, depth: usize, candidates: &mut Vec<Pointer>) -> bool {
        match &term.form {
            Form::Definition(_) => return true,
            Form::Name(_) | Form::Member(_) => {
                let followed = self.followed(term);
                if depth > 0
                    && !std::ptr::eq(followed, term)
                    && followed.function().is_none()
                    && !self.functions.is_empty()
                {
                    self.add_candidates(followed, depth - 1, candidates);
                }
                candidates.push(class_pointer(term));
            }
            Form::Text(text) => {
                let (class, member) = text.split_once('@').unwrap_or((text, ""));
                candidates
                    .push(Pointer::from(Start::Provider(Wire::Route, short_controller_key(class))).member(member));
            }
            Form::List(items) => match items.as_slice() {
                [class, Term { form: Form::Text(member), .. }] => candidates.push(class_pointer(class).member(member)),
                [.., last] if depth > 0 => return self.add_candidates(last, depth - 1, candidates),
                _ => {}
            },
            Form::Call(callee, arguments) if depth > 0 => {
                let wrapped =
                    arguments.iter().rev().filter(|it| it.text().is_none() && !matches!(it.form, Form::List(_)));
                if wrapped.into_iter().any(|argument| self.add_candidates(argument, depth - 1, candidates)) {
                    return true;
                }
                // `View.as_view()` is the class's, wherever `as_view` comes from; `h.list.bind(h)` the method's.
                let is_about_receiver = matches!(callee.last_name(), "as_view" | "bind");
                let named = callee.receiver().filter(|_| is_about_receiver).unwrap_or(callee);
                if is_about_receiver {
                    candidates.clear();
                }
                self.add_candidates(named, depth - 1, candidates);
            }
            _ => {}
        }
        false
    }

    /// Lets routes name a class by its place.
    pub(super) fn provide_controller(&mut self, class: &'a Term<'a>, name: &str) {
        for folder in self.catalogue.frameworks.iter().map(|framework| &framework.routing.controllers) {
            if let Some((_, inner)) = self.path.rsplit_once(folder.as_str()).filter(|_| !folder.is_empty())
                && let Some((stem, _)) = inner.rsplit_once('.')
                && short_controller_key(stem) == short_controller_key(name.rsplit(':').next().unwrap_or(name))
            {
                for key in [controller_key(stem), short_controller_key(stem)] {
                    self.out.provided.push((Topic::Key(Wire::Route), key, Some(Start::Defined(class.span).into())));
                }
            }
        }
    }
}

/// `Users::class` names the class.
fn class_pointer(term: &Term) -> Pointer {
    pointer_to(term.receiver().filter(|_| term.last_name() == "class").unwrap_or(term))
}
