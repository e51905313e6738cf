//! Routes while later calls may still change them, and their symbols.

use rustc_hash::FxHashMap;
use snapdex_model::Span;
use snapdex_model::wiring::{Additions, Form, Pattern, Piece, RouteDeclaration, Routing, Source};

use super::Reader;
use crate::rules::Framework;
use crate::urls::{Shape, label, split_method};

/// The most routers whose prefixes go into the name of a route's symbol.
const MAX_NAMED_ROUTERS: usize = 8;

pub(super) struct Draft<'a> {
    pub declaration: RouteDeclaration,
    pub span: Span,
    pub framework: &'static Framework,
    /// Empty for any.
    pub methods: Vec<&'static str>,
    /// Its name among those of a resource.
    pub action: &'a str,
    pub has_pattern: bool,
    pub is_dropped: bool,
}

impl Draft<'_> {
    pub fn new(mut declaration: RouteDeclaration, span: Span, framework: &'static Framework) -> Self {
        framework.routing.drop_slash(&mut declaration.pattern);
        Self { declaration, span, framework, methods: Vec::new(), action: "", has_pattern: true, is_dropped: false }
    }
}

impl Reader<'_> {
    pub(super) fn finish(mut self) -> Additions {
        self.store_pending();
        let namespace = self.namespace();
        let routing = &mut self.out.wiring.routing;
        routing.mounts.iter_mut().for_each(|mount| mount.name = format!("{namespace}{}", mount.name).into());
        let mounts = mounts_by_child(routing);
        for Draft { mut declaration, span, mut methods, .. } in self.drafts.into_iter().filter(|it| !it.is_dropped) {
            if let Some(Piece::Literal(first)) = declaration.pattern.text.first_mut()
                && let (Some(method), rest) = split_method(first)
            {
                (methods, *first) = (vec![method], rest.into());
            }
            declaration.names.iter_mut().for_each(|name| *name = format!("{namespace}{name}").into());
            let pattern = pattern_in_file(routing, &mounts, &declaration);
            for method in if methods.is_empty() { vec![""] } else { methods } {
                self.out.route_symbols.push((label(method, &pattern).into(), span));
                routing.routes.push(RouteDeclaration { method: method.into(), ..declaration.clone() });
            }
        }
        self.out
    }

    /// What the file puts before the names of its routes.
    fn namespace(&self) -> String {
        let is_namespace =
            |name: &str| self.shown.iter().any(|it| !name.is_empty() && it.routing.namespace_variable == name);
        let named = self.code.terms.iter().find_map(|term| match &term.form {
            Form::Assign(parts) if is_namespace(parts[0].last_name()) => parts[1].text(),
            _ => None,
        });
        named.map(|name| format!("{name}:")).unwrap_or_default()
    }
}

fn own_router(sources: &[Source]) -> Option<u32> {
    sources.iter().find_map(|source| if let Source::Router(index) = source { Some(*index) } else { None })
}

/// The first mount of each of the file's routers.
fn mounts_by_child(routing: &Routing) -> FxHashMap<u32, usize> {
    let mounts = routing.mounts.iter().enumerate().rev();
    let children =
        mounts.flat_map(|(at, mount)| mount.children.chunks(1).filter_map(move |it| Some((own_router(it)?, at))));
    children.collect()
}

/// As much of a route's pattern as its own file gives. It names the symbol, whose key then survives edits around it.
fn pattern_in_file(routing: &Routing, mounts: &FxHashMap<u32, usize>, route: &RouteDeclaration) -> String {
    let shape = |pattern: &Pattern| Shape::all_of(pattern, |_| None).pop().unwrap_or_default();
    let (mut whole, mut next) = (shape(&route.pattern), own_router(&route.routers));
    for _ in 0..MAX_NAMED_ROUTERS {
        let Some(router) = next else { break };
        let mount = mounts.get(&router).map(|&at| &routing.mounts[at]);
        whole = shape(&routing.routers[router as usize].prefix).then(&whole);
        whole = mount.map(|mount| shape(&mount.prefix)).unwrap_or_default().then(&whole);
        next = mount.and_then(|mount| own_router(&mount.parents));
    }
    if whole.text.is_empty() {
        whole.text = route.usual_pattern.to_string();
    }
    whole.with_tokens(&route.tokens).text
}
