//! Rails' language of routes, whose blocks carry more than a prefix: a module, a controller, a resource.

mod resources;
mod scope;

use cruet::Inflector;
use rustc_hash::FxHashMap;
use snapdex_model::wiring::{
    Cell, Form, Handler, Mount, Pattern, Piece, Place, Pointer, RouteDeclaration, Router, Source, Start, Term,
};
use snapdex_model::{Name, Wire};

use self::scope::{Level, Scope, join};
use super::drafts::Draft;
use super::handlers::{controller_key, short_controller_key};
use super::texts::literal;
use super::value::Value;
use super::{Reader, pointer_to};
use crate::rules::Framework;
use crate::urls::{UNKNOWN, method_in};

/// How deep blocks and concerns may nest.
const MAX_DEPTH: usize = 32;
/// The most statements that are read, with loops and concerns written out.
const MAX_STATEMENTS: usize = 50_000;

struct Drawer<'r, 'a> {
    reader: &'r mut Reader<'a>,
    framework: &'static Framework,
    router: Value<'a>,
    /// Whether a module that this file does not name may lie around its controllers.
    has_outer_module: bool,
    concerns: FxHashMap<String, &'a [Term<'a>]>,
    statements_left: usize,
}

/// One call of the language.
#[derive(Clone, Copy)]
struct Statement<'a> {
    term: &'a Term<'a>,
    arguments: &'a [Term<'a>],
}

impl<'a> Statement<'a> {
    fn option(self, name: &str) -> Option<&'a Term<'a>> {
        let mut pairs = self.arguments.iter().flat_map(Term::items).filter_map(Term::pair);
        pairs.find(|(key, _)| key.word() == name).map(|(_, value)| value)
    }

    fn plain(self) -> impl Iterator<Item = &'a Term<'a>> {
        self.arguments.iter().filter(|it| it.function().is_none() && it.items().iter().all(|it| it.pair().is_none()))
    }

    fn block(self) -> &'a [Term<'a>] {
        self.arguments.last().and_then(Term::function).map_or(&[], |block| &block.body)
    }

    fn is_set(self, name: &str) -> Option<bool> {
        self.option(name).map(|value| value.last_name() == "true")
    }
}

impl<'a> Reader<'a> {
    /// Reads a call if it is `routes.draw`, and says whether it was.
    pub(super) fn draw(&mut self, term: &'a Term<'a>) -> bool {
        let (callee, arguments) = term.call_parts();
        let routes = callee.receiver().filter(|routes| routes.last_name() == "routes");
        let Some((routes, framework)) = routes.and_then(|routes| Some((routes, self.drawing_framework()?))) else {
            return false;
        };
        if !matches!(callee.last_name(), "draw" | "append" | "prepend") {
            return false;
        }
        let engine = routes.call_parts().0.receiver().filter(|owner| owner.last_name() == "Engine");
        let router = self.add_router(Router { is_root: engine.is_none(), ..Router::default() });
        let mut scope = Scope::default();
        if let Some(engine) = engine {
            self.store(Cell::Variable(pointer_to(engine)), &router);
            let owner = engine.receiver().map_or("", |owner| owner.span.of(self.code.text));
            scope.module = owner.replace("::", "/");
        }
        Drawer::new(self, framework, router, engine.is_some()).block(Statement { term, arguments }.block(), &scope);
        true
    }

    /// Reads the file if another draws it, so that all of it is in the language, and says whether it did.
    pub(super) fn draw_file(&mut self) -> bool {
        let is_drawn = |framework: &&Framework| framework.routing.drawn.hold(self.path);
        let Some(framework) =
            self.drawing_framework().filter(|it| is_drawn(it) && !self.code.text.contains("routes.draw"))
        else {
            return false;
        };
        let (router, terms) = (self.scope(framework), &self.code.terms);
        Drawer::new(self, framework, router, true).block(terms, &Scope::default());
        true
    }

    fn drawing_framework(&self) -> Option<&'static Framework> {
        self.catalogue.frameworks.iter().copied().find(|framework| !framework.routing.drawn.is_empty())
    }
}

impl<'r, 'a> Drawer<'r, 'a> {
    fn new(
        reader: &'r mut Reader<'a>,
        framework: &'static Framework,
        router: Value<'a>,
        has_outer_module: bool,
    ) -> Self {
        Self {
            reader,
            framework,
            router,
            has_outer_module,
            concerns: FxHashMap::default(),
            statements_left: MAX_STATEMENTS,
        }
    }

    fn text(&self, term: &'a Term<'a>) -> String {
        let pieces = self.reader.text(term);
        let text = pieces.iter().map(|piece| if let Piece::Literal(text) = piece { text } else { UNKNOWN });
        if term.last_name() == "nil" || matches!(term.form, Form::Block(_)) { String::new() } else { text.collect() }
    }

    fn option(&self, statement: Statement<'a>, name: &str) -> Option<String> {
        statement.option(name).map(|value| self.text(value))
    }

    fn block(&mut self, terms: &'a [Term<'a>], scope: &Scope) {
        let inner = Scope { depth: scope.depth + 1, ..scope.clone() };
        for term in terms.iter().filter(|_| scope.depth < MAX_DEPTH) {
            let Some(left) = self.statements_left.checked_sub(1) else { return };
            self.statements_left = left;
            match &term.form {
                Form::Call(callee, arguments) => self.statement(callee, Statement { term, arguments }, &inner),
                Form::Block(parts) | Form::Choice(parts) => self.block(parts, scope),
                _ => _ = self.reader.visit(term),
            }
        }
    }

    fn statement(&mut self, callee: &'a Term<'a>, statement: Statement<'a>, scope: &Scope) {
        let first = statement.plain().next().map(|first| self.text(first));
        match (callee.last_name(), callee.receiver()) {
            ("each", Some(list)) => self.each(list, statement, scope),
            ("get" | "post" | "put" | "patch" | "delete" | "options" | "match", None) => {
                self.verb(callee.last_name(), statement, scope)
            }
            ("root", None) => self.root(first, statement, scope),
            (kind @ ("resources" | "resource"), None) => {
                for name in statement.plain().flat_map(Term::items) {
                    self.resource(&self.text(name), kind == "resource", statement, scope);
                }
            }
            ("namespace", None) => {
                let name = first.unwrap_or_default();
                let given = |option| self.option(statement, option).unwrap_or_else(|| name.clone());
                let inner = scope.nested().within(&given("path"), &given("module"), &given("as"));
                self.block(statement.block(), &inner);
            }
            ("member", None) => self.block(statement.block(), &scope.on(Level::Member)),
            ("collection", None) => self.block(statement.block(), &scope.on(Level::Collection)),
            ("new", None) => self.block(statement.block(), &scope.on(Level::New)),
            ("nested", None) => self.block(statement.block(), &scope.nested()),
            ("shallow", None) => self.block(statement.block(), &Scope { is_shallow: true, ..scope.clone() }),
            ("controller", None) => self.block(statement.block(), &Scope { controller: first, ..scope.clone() }),
            ("concern", None) => _ = self.concerns.insert(first.unwrap_or_default(), statement.block()),
            ("concerns", None) => statement.plain().for_each(|names| self.concerns(names, scope)),
            ("draw", None) => {
                self.mount(Cell::Shared(format!("routes/{}.rb", first.unwrap_or_default()).into()), &scope.path)
            }
            ("mount", None) => self.mount_engine(statement, scope),
            ("scope", None) => {
                let path = self.option(statement, "path").or(first).unwrap_or_default();
                let inner = self.scoped(statement, if path.is_empty() { scope.clone() } else { scope.nested() }, &path);
                self.block(statement.block(), &inner);
            }
            ("defaults" | "with_options", _) => {
                self.block(statement.block(), &self.scoped(statement, scope.clone(), ""))
            }
            _ => self.block(statement.block(), scope),
        }
    }

    fn scoped(&self, statement: Statement<'a>, scope: Scope, path: &str) -> Scope {
        let given = |option| self.option(statement, option);
        let mut inner = scope.within(path, &given("module").unwrap_or_default(), &given("as").unwrap_or_default());
        inner.controller = given("controller").or(inner.controller);
        inner.action = given("action").or(inner.action);
        inner.is_shallow = statement.is_set("shallow").unwrap_or(inner.is_shallow);
        inner.shallow_path = given("shallow_path").map_or(inner.shallow_path, |path| join(&scope.shallow_path, &path));
        inner
    }

    fn each(&mut self, list: &'a Term<'a>, statement: Statement<'a>, scope: &Scope) {
        let variable = statement.arguments.last().and_then(Term::function).and_then(|block| block.parameters.first());
        for item in self.reader.followed(list).items() {
            if let Some(variable) = variable {
                self.reader.variables.bind(&variable.binds, Value::default(), item.text().map(|_| item));
            }
            self.block(statement.block(), scope);
        }
    }

    fn concerns(&mut self, names: &'a Term<'a>, scope: &Scope) {
        for name in names.items() {
            self.block(self.concerns.get(name.word()).copied().unwrap_or_default(), scope);
        }
    }

    fn mount(&mut self, cell: Cell, path: &str) {
        let mount = Mount { prefix: Pattern { text: literal(path), is_regex: false }, ..Mount::default() };
        self.reader.add_mount(&self.router, vec![Source::Cell(cell)], mount);
    }

    fn mount_engine(&mut self, statement: Statement<'a>, scope: &Scope) {
        let short = statement.arguments.first().and_then(Term::pair);
        if let Some((engine, path)) = short.or(statement.plain().next().zip(statement.option("at"))) {
            self.mount(Cell::Variable(pointer_to(engine)), &join(&scope.nested().path, &self.text(path)));
        }
    }

    fn root(&mut self, first: Option<String>, statement: Statement<'a>, scope: &Scope) {
        let to = self.option(statement, "to").or(first).unwrap_or_default();
        let (controller, action) = self.target(&to, statement, scope);
        let name = scope.named(&self.option(statement, "as").unwrap_or_else(|| "root".to_owned()));
        self.add(
            statement,
            &scope.path,
            vec!["GET"],
            scope.controller_path(controller),
            &action.unwrap_or_default(),
            name,
        );
    }

    /// The controller and the action, from `users#show` or from options.
    fn target(&self, to: &str, statement: Statement<'a>, scope: &Scope) -> (Option<String>, Option<String>) {
        let controller = self.option(statement, "controller").or_else(|| scope.controller.clone());
        match to.split_once('#') {
            Some((named, action)) => {
                (Some(named.to_owned()).filter(|it| !it.is_empty()).or(controller), Some(action.to_owned()))
            }
            None if to.contains(UNKNOWN) => (None, Some(String::new())),
            None if !to.is_empty() => (controller, Some(to.to_owned())),
            None => (controller, self.option(statement, "action").or_else(|| scope.action.clone())),
        }
    }

    fn verb(&mut self, verb: &str, statement: Statement<'a>, scope: &Scope) {
        let short = statement.arguments.first().and_then(Term::pair).filter(|_| statement.plain().next().is_none());
        let to = short.map(|(_, to)| to).or(statement.option("to")).map(|to| self.text(to)).unwrap_or_default();
        let mut scope = match statement.option("on").map(Term::word) {
            Some("member") => scope.on(Level::Member),
            Some("collection") => scope.on(Level::Collection),
            Some("new") => scope.on(Level::New),
            _ => scope.nested(),
        };
        scope.module = join(&scope.module, &self.option(statement, "module").unwrap_or_default());
        let methods = statement
            .option("via")
            .map_or_else(|| method_in(verb).into_iter().collect(), |via| self.reader.methods_in(via));
        for written in short.map(|(path, _)| path).into_iter().chain(statement.plain()) {
            let written = self.text(written);
            let word = written.trim_matches('/').replace('-', "_");
            let is_plain = word.chars().all(|letter| letter.is_alphanumeric() || matches!(letter, '_' | '/'));
            let (controller, action) = match (self.target(&to, statement, &scope), word.rsplit_once('/')) {
                ((_, None), Some((controller, action))) if is_plain => (Some(controller.to_owned()), action.to_owned()),
                ((controller, action), _) => (controller, action.unwrap_or_else(|| word.clone())),
            };
            let name =
                self.option(statement, "as").or(is_plain.then(|| word.to_snake_case())).filter(|it| !it.is_empty());
            let path = join(&scope.path, &self.option(statement, "path").filter(|_| is_plain).unwrap_or(written));
            let name = name.map(|name| scope.named(&name)).unwrap_or_default();
            self.add(statement, &path, methods.clone(), scope.controller_path(controller), &action, name);
        }
    }

    fn add(
        &mut self,
        statement: Statement<'a>,
        path: &str,
        methods: Vec<&'static str>,
        controller: Option<String>,
        action: &str,
        name: String,
    ) {
        let short = controller.as_deref().filter(|_| self.has_outer_module).map(short_controller_key);
        let keys = controller.as_deref().map(controller_key).into_iter().chain(short);
        let candidates = keys.map(|key| Pointer::from(Start::Provider(Wire::Route, key)).member(action)).collect();
        let declaration = RouteDeclaration {
            place: Place::at(statement.term.span.start),
            routers: self.reader.sources(&self.router),
            pattern: Pattern { text: literal(path), is_regex: false },
            names: Some(name).filter(|name| !name.is_empty()).map(Name::from).into_iter().collect(),
            handler: Handler { candidates, ..Handler::default() },
            ..RouteDeclaration::default()
        };
        let mut span = statement.term.span;
        if let Some(block) = statement.arguments.last().filter(|last| last.function().is_some()) {
            span.end = block.span.start;
        }
        self.reader.drafts.push(Draft { methods, ..Draft::new(declaration, span, self.framework) });
    }
}
