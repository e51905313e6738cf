//! What each framework's rules give, for the manual.

use snapdex_model::Wire;

use crate::rules::{Does, FRAMEWORKS, Framework};

/// What one file of rules gives.
pub struct Summary {
    /// The framework's name.
    pub title: &'static str,
    /// That of its file, without the extension.
    pub file: &'static str,
    /// In plain words.
    pub gives: Vec<&'static str>,
}

/// The frameworks that have a title, in order of that.
pub fn summaries() -> Vec<Summary> {
    let summary =
        |it: &'static Framework| Some(Summary { title: it.title.as_deref()?, file: it.name, gives: gives(it) });
    let mut all: Vec<_> = FRAMEWORKS.iter().filter_map(summary).collect();
    all.sort_by_key(|summary| summary.title.to_lowercase());
    all
}

fn gives(framework: &Framework) -> Vec<&'static str> {
    let routing = &framework.routing;
    let does = |action: Does| routing.calls.iter().any(|rule| rule.does == action);
    let uses = |wire: Wire| framework.uses.iter().any(|rule| rule.wire == wire);
    let implies = |wire: Wire| framework.implies.iter().any(|rule| [rule.uses, rule.via].contains(&Some(wire)));
    let is_drawn = !routing.drawn.is_empty();
    let parts = [
        ("routes", does(Does::Route) || is_drawn),
        ("routes from files", !routing.pages.is_empty()),
        ("prefixes", does(Does::Router) || does(Does::Mount) || is_drawn),
        ("resources", does(Does::Resource) || is_drawn),
        ("named routes", uses(Wire::RouteName)),
        ("requests", !framework.requests.is_empty()),
        ("remote calls", !framework.rpc.clients.is_empty()),
        ("templates", implies(Wire::Template) || !framework.templates.is_empty()),
        ("implied members", framework.implies.iter().any(|rule| !rule.declares.is_empty())),
        ("settings", implies(Wire::Setting)),
        ("tasks", implies(Wire::Task)),
        ("events", implies(Wire::Hook)),
        ("entry points", !framework.places.is_empty()),
    ];
    parts.into_iter().filter_map(|(part, is_given)| is_given.then_some(part)).collect()
}
