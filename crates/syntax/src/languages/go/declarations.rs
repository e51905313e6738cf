//! Imports, functions, methods, variables and constants.

use snapdex_model::facts::{DefId, DefKind, Expr, ExprId, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

use super::Walker;
use super::vocabulary::*;
use crate::builder::{Exprs, Reach};
use crate::tree::Node;
use crate::visit::Visit;

/// The prefixes of the functions that `go test` runs, and what each takes.
const TEST_SIGNATURES: [(&str, &[&str]); 4] =
    [("Test", &[".T)", ".M)"]), ("Benchmark", &[".B)"]), ("Fuzz", &[".F)"]), ("Example", &["()"])];

impl<'t> Walker<'_, 't> {
    /// Makes a symbol of a declaration whose comments stand before `whole`.
    pub(super) fn symbol(&mut self, def: DefId, kind: SymbolKind, whole: Node<'t>, name: Node<'t>) {
        let visibility = match self.b.text(name).starts_with(char::is_uppercase) {
            _ if !self.b.def(def).flags.has(Flags::MEMBER) => Visibility::Private,
            true => Visibility::Public,
            false => Visibility::Internal,
        };
        let doc = self.b.comments_before(whole.start());
        let signature = whole.field(field::BODY).map(|body| self.b.header(whole.start(), body.start()));
        let symbol = self.b.symbol(def, kind, whole, name);
        (symbol.doc, symbol.visibility, symbol.signature) = (doc, visibility, signature.unwrap_or(symbol.signature));
    }

    /// Imports are locals of the file, since the other files of its package do not see them.
    pub(super) fn import(&mut self, node: Node<'t>) -> Option<()> {
        let path = self.b.text(node.field(field::PATH)?).trim_matches(['"', '`']);
        let specifier = self.b.intern(path);
        let module = self.b.add(Expr::Module(specifier));
        self.b.import(specifier, module, node.start());
        let name = match node.field(field::NAME) {
            Some(dot) if dot.kind() == DOT => {
                self.b.glob(module, Flags::PRIVATE);
                return None;
            }
            Some(alias) => self.b.text(alias),
            None => {
                self.b.set("import", path);
                assumed_package_name(path)
            }
        };
        self.packages.insert(name);
        let name = self.b.intern(name);
        let import = self.b.declare_local(DefKind::Import, name, Space::ALL, Reach::Hoisted(0));
        self.b.def(import).value = module;
        Some(())
    }

    pub(super) fn function(&mut self, node: Node<'t>) -> Option<DefId> {
        let name = node.field(field::NAME)?;
        let id = self.b.name_of(name);
        let function = self.b.declare(DefKind::Function, id, Space::ALL, Reach::Hoisted(0));
        let is_free = node.kind() == FUNCTION;
        let is_test = is_free && is_test(self.b.text(name), self.b.text(node.field(field::PARAMETERS)?));
        self.b.def(function).flags |= Flags::TEST.when(is_test) | Flags::DECLARATION.when(!node.has(BLOCK));
        self.symbol(function, if is_free { SymbolKind::Function } else { SymbolKind::Method }, node, name);
        self.callable(function, node);
        Some(function)
    }

    pub(super) fn method(&mut self, node: Node<'t>) -> Option<()> {
        let mut ty = node.field(field::RECEIVER)?.first()?.field(field::TYPE)?;
        while matches!(ty.kind(), POINTER_TYPE | PARENTHESIZED_TYPE) {
            ty = ty.first()?;
        }
        let name = self.b.name_of(ty.field(field::TYPE).unwrap_or(ty));
        let extension =
            *self.extensions.entry(self.b.text(ty)).or_insert_with(|| self.b.create(DefKind::Extension, name));
        self.b.enter(extension);
        for generic in ty.field(field::TYPE_ARGUMENTS).into_iter().flat_map(Node::children) {
            let name = self.b.name_of(generic);
            let first = *self
                .receiver_generics
                .entry((extension, name))
                .or_insert_with(|| self.b.declare_in_header(DefKind::Generic, name));
            let again = self.b.declare_local(DefKind::Generic, name, Space::ALL, Reach::Hoisted(0));
            self.b.def(again).value = self.b.add(Expr::Def(first));
        }
        self.b.def(extension).ty = self.ty(ty);
        if let Some((method, name)) = self.function(node).zip(node.field(field::NAME)) {
            self.b.may_override(method, name.start());
        }
        self.b.leave();
        Some(())
    }

    /// A function literal or a function type.
    pub(super) fn anonymous_function(&mut self, node: Node<'t>) -> ExprId {
        let function = self.b.create(DefKind::Function, NameId::EMPTY);
        self.callable(function, node);
        self.b.add(Expr::Def(function))
    }

    fn callable(&mut self, function: DefId, node: Node<'t>) {
        let owner = self.b.owner();
        self.b.enter(function);
        self.type_parameters(node);
        // Parameters do not shadow what the signature names, as in `func(url *url.URL)`.
        let body = node.field(field::BODY);
        let reach = Reach::From(body.map_or(node.end(), Node::start));
        if matches!(node.kind(), METHOD | METHOD_ELEMENT) {
            let name = node.field(field::RECEIVER).and_then(|list| list.first()?.field(field::NAME));
            let this = self.b.add(Expr::This(owner));
            self.parameter(name, this, Flags::RECEIVER, reach);
        }
        for (name, ty, flags) in self.parameter_list(node.field(field::PARAMETERS)) {
            self.parameter(name, ty, flags, reach);
        }
        self.b.def(function).ty = self.result(node.field(field::RESULT), reach);
        if let Some(body) = body {
            self.visit_children(body);
        }
        self.b.leave();
    }

    fn parameter(&mut self, name: Option<Node<'t>>, ty: ExprId, flags: Flags, reach: Reach) {
        let parameter = self.b.unnamed_parameter(ty, flags);
        if let Some(local) = name.and_then(|name| self.local(name, ty, ExprId::UNKNOWN, reach)) {
            self.b.def(parameter).name = self.b.def(local).name;
            let passed = self.b.add(Expr::Def(parameter));
            self.b.keep_in_variable(local, passed);
        }
    }

    fn parameter_list(&mut self, list: Option<Node<'t>>) -> Vec<(Option<Node<'t>>, ExprId, Flags)> {
        let mut parameters = Vec::new();
        for group in list.into_iter().flat_map(Node::children) {
            let is_variadic = group.kind() == VARIADIC_PARAMETER;
            let ty = self.type_in(group.field(field::TYPE));
            let ty = if is_variadic { self.b.builtin("__slice", &[ty]) } else { ty };
            let unnamed = group.field(field::NAME).is_none().then_some(None);
            let names = group.fields(field::NAME).map(Some).chain(unnamed);
            parameters.extend(names.map(|name| (name, ty, Flags::VARIADIC.when(is_variadic))));
        }
        parameters
    }

    fn result(&mut self, node: Option<Node<'t>>, reach: Reach) -> ExprId {
        if node.is_none_or(|node| node.kind() != PARAMETER_LIST) {
            return self.type_in(node);
        }
        let mut types = Exprs::new();
        for (name, ty, _) in self.parameter_list(node) {
            types.push(ty);
            if let Some(name) = name {
                self.local(name, ty, ExprId::UNKNOWN, reach);
            }
        }
        if let [only] = types[..] { only } else { self.b.join(Expr::Tuple, &types) }
    }

    /// Declares a variable: a local, or at the top level a member of the package.
    pub(super) fn local(&mut self, name: Node<'t>, ty: ExprId, value: ExprId, reach: Reach) -> Option<DefId> {
        let name = Some(self.b.text(name)).filter(|&name| name != "_").map(|name| self.b.intern(name))?;
        let variable = self.b.declare(DefKind::Variable, name, Space::ALL, reach);
        self.b.assign(variable, ty, value);
        Some(variable)
    }

    pub(super) fn variables(&mut self, declaration: Node<'t>) {
        let is_constant = declaration.kind() == CONST_DECLARATION;
        let kind = if is_constant { SymbolKind::Constant } else { SymbolKind::Variable };
        let (mut ty, mut values) = (ExprId::UNKNOWN, Exprs::new());
        for spec in declaration.child(VAR_SPEC_LIST).unwrap_or(declaration).children() {
            // A constant with no value repeats the one before it.
            if !is_constant || spec.field(field::VALUE).is_some() {
                ty = self.type_in(spec.field(field::TYPE));
                values = self.values(spec.field(field::VALUE), spec.fields(field::NAME).count());
            }
            for (position, name) in spec.fields(field::NAME).enumerate() {
                let value = values.get(position).copied().unwrap_or_default();
                let variable = self.local(name, ty, value, Reach::From(spec.end()));
                if let Some(variable) = variable.filter(|_| self.b.is_among_members()) {
                    self.symbol(variable, kind, self.whole(declaration, spec), name);
                }
            }
        }
    }

    /// A declaration with its keyword, or one entry of a group.
    pub(super) fn whole(&self, declaration: Node<'t>, spec: Node<'t>) -> Node<'t> {
        let is_grouped = self.b.text(Span { start: declaration.start(), end: spec.start() }).contains('(');
        if is_grouped { spec } else { declaration }
    }
}

fn is_test(name: &str, parameters: &str) -> bool {
    TEST_SIGNATURES.iter().any(|(prefix, endings)| {
        name.strip_prefix(prefix).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
            && endings.iter().any(|ending| parameters.ends_with(ending))
    })
}

/// The name that a package has by convention: `yaml` for `gopkg.in/yaml.v3`, `redis` for `x/go-redis/v9`.
fn assumed_package_name(path: &str) -> &str {
    let is_major_version = |part: &str| part.strip_prefix('v').is_some_and(|n| n.parse::<u32>().is_ok_and(|n| n > 1));
    let last = path.rsplit('/').find(|part| !is_major_version(part)).unwrap_or(path);
    let name = last.strip_prefix("go-").unwrap_or(last);
    name.split(['.', '-']).next().unwrap_or(name)
}
