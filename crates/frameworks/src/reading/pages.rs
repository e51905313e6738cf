//! Routes that come from the place of a file.

use snapdex_model::Span;
use snapdex_model::wiring::{
    Definition, Form, Handler, Pattern, Place, Pointer, RouteDeclaration, Router, Start, Term,
};

use super::Reader;
use super::drafts::Draft;
use super::texts::literal;
use crate::rules::{Framework, PageRule};
use crate::urls::METHODS;

impl Reader<'_> {
    pub(super) fn add_pages(&mut self) {
        for &framework in &self.catalogue.frameworks {
            let holds = |rule: &&PageRule| {
                rule.under.iter().any(|it| self.path.contains(it))
                    && rule.files.hold(self.path)
                    && !rule.except.hold(self.path)
            };
            for rule in framework.routing.pages.iter().filter(holds).collect::<Vec<_>>() {
                // Which of the folders around it is the project's, the resolver finds out.
                for start in [0].into_iter().chain(self.path.match_indices('/').map(|(slash, _)| slash + 1)) {
                    let rest = &self.path[start..];
                    if let Some(inner) =
                        rule.under.iter().find_map(|folder| rest.strip_prefix(folder)?.strip_prefix('/'))
                    {
                        self.add_page(framework, rule, inner, rest.matches('/').count());
                    }
                }
            }
        }
    }

    fn add_page(&mut self, framework: &'static Framework, rule: &'static PageRule, inner: &str, height: usize) {
        let (folder, file) = inner.rsplit_once('/').unwrap_or(("", inner));
        let stem = file.split_once(".cshtml").or(file.rsplit_once('.')).map(|(stem, _)| stem);
        let last = stem.filter(|stem| rule.names_segment && !stem.eq_ignore_ascii_case("index"));
        let pattern = folder.split('/').chain(last).filter_map(segment).collect::<Vec<_>>().join("/");
        let mut handlers = Vec::new();
        let methods = METHODS.into_iter().filter(|_| rule.exports_methods).map(|method| (method, method));
        for (export, method) in rule.exports.iter().map(|(export, method)| (&**export, &**method)).chain(methods) {
            let candidates = vec![Pointer::from(Start::Module("".into())).member(export)];
            let handler = Handler { candidates, is_needed: export != "default", ..Handler::default() };
            // A component's file is its default export.
            let offset = find_export(self.code.text, export).or((export == "default").then_some(0));
            handlers.extend(offset.map(|offset| (offset, method, handler)));
        }
        for (term, function) in functions(&self.code.terms) {
            let method = rule.functions.iter().find(|(start, _)| function.name.starts_with(start.as_str()));
            let offset = term.span.start + function.opening.len() as u32;
            handlers.extend(method.map(|(_, method)| (offset, &**method, self.decorated_handler(framework, term))));
        }
        for (offset, method, handler) in handlers {
            // A page's markup may add to the pattern of the functions behind it.
            let root = self.add_router(Router { is_root: rule.functions.is_empty(), ..Router::default() });
            let declaration = RouteDeclaration {
                place: Place::at(offset),
                framework: framework.name.into(),
                sign_height: u8::try_from(height).ok().filter(|_| rule.functions.is_empty()),
                routers: self.sources(&root),
                is_assured: true,
                pattern: Pattern { text: literal(&pattern), is_regex: false },
                handler,
                ..RouteDeclaration::default()
            };
            let mut draft = Draft::new(declaration, Span { start: offset, end: offset }, framework);
            draft.methods.extend(Some(method).filter(|method| !method.is_empty()));
            self.drafts.push(draft);
        }
    }
}

/// The functions and methods among some terms.
fn functions<'a>(terms: &'a [Term<'a>]) -> Vec<(&'a Term<'a>, &'a Definition<'a>)> {
    let within = |term: &'a Term<'a>| match &term.form {
        Form::Definition(class) if class.is_class => functions(&class.body),
        Form::Definition(function) => vec![(term, &**function)],
        Form::Block(parts) => functions(parts),
        _ => Vec::new(),
    };
    terms.iter().flat_map(within).collect()
}

/// Where a word first stands on a line that exports.
fn find_export(text: &str, word: &str) -> Option<u32> {
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_alone = |&at: &usize| !text[..at].ends_with(is_in_name) && !text[at + word.len()..].starts_with(is_in_name);
    let mut places = text.match_indices(word).map(|(at, _)| at).filter(is_alone);
    let first = places.clone().next().filter(|_| word != "default");
    places
        .find(|&at| text[..at].rsplit('\n').next().is_some_and(|line| line.starts_with("export")))
        .or(first)
        .map(|at| at as u32)
}

/// A folder's part of the pattern. Groups and slots have none.
fn segment(name: &str) -> Option<String> {
    if name.is_empty()
        || (name.starts_with('@') && !name.contains('['))
        || (name.starts_with('(') && name.ends_with(')'))
    {
        return None;
    }
    let (mut written, mut rest) = (String::new(), name.rsplit(')').next().unwrap_or(name));
    while let Some((before, inner)) = rest.split_once('[') {
        let (parameter, after) = inner.split_once(']').unwrap_or((inner, ""));
        let (is_optional, parameter) = (parameter.starts_with('['), parameter.trim_start_matches('['));
        let parameter = parameter.split('=').next().unwrap_or_default().replace("...", "*");
        written.extend([before, "{", &parameter, if is_optional { "?}" } else { "}" }]);
        rest = after.trim_start_matches(']');
    }
    Some(written + rest)
}
