//! TypeScript, TSX and JavaScript, which one walker reads.

mod assignments;
mod calls;
mod classes;
mod expressions;
mod functions;
mod jsdoc;
mod manifests;
mod modules;
mod namespaces;
mod objects;
mod pages;
mod repair;
#[cfg(test)]
mod tests;
mod types;
mod variables;
mod vocabulary;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::facts::{DefId, DefKind, ExprId, Family, Flags, NameId, Space};
use snapdex_model::{Span, SymbolKind, Visibility};

pub(super) use manifests::{PACKAGE_JSON, SHARED_TSCONFIG, TSCONFIG};
pub(super) use pages::{ASTRO, HTML, JINJA, SVELTE, TEXT_TEMPLATE, VUE};

use crate::builder::{Builder, Draft, Reach};
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;
use vocabulary::VOCABULARY;

pub(super) static TYPESCRIPT: Language = Language {
    name: "typescript",
    family: Family::Script,
    profile: &profiles::SCRIPT,
    files: Files {
        extensions: &["ts", "mts", "cts"],
        interpreters: &["deno", "ts-node", "tsx"],
        // Qt's translations share the extension.
        content: |text| !text.starts_with("<?xml"),
        ..Files::NONE
    },
    method: Method::walker_of(
        Input::Repaired(repair::repair),
        tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
        &VOCABULARY,
        walk_typed,
    ),
};

pub(super) static TSX: Language = Language {
    name: "tsx",
    family: Family::Script,
    profile: &profiles::SCRIPT,
    files: Files { extensions: &["tsx"], ..Files::NONE },
    method: Method::walker_of(
        Input::Repaired(repair::repair),
        tree_sitter_typescript::LANGUAGE_TSX,
        &VOCABULARY,
        walk_typed,
    ),
};

const JAVASCRIPT_FILES: Files =
    Files { extensions: &["js", "jsx", "mjs", "cjs"], interpreters: &["node", "nodejs", "bun"], ..Files::NONE };

pub(super) static JAVASCRIPT: Language = Language {
    name: "javascript",
    family: Family::Script,
    profile: &profiles::SCRIPT,
    files: Files { content: |text| !has_flow_types(text), ..JAVASCRIPT_FILES },
    method: Method::walker_of(
        Input::Repaired(repair::exported_keywords),
        tree_sitter_javascript::LANGUAGE,
        &VOCABULARY,
        |builder, root| walk(builder, root, false),
    ),
};

/// JavaScript with Flow's annotations, most of which the TSX grammar reads.
pub(super) static FLOW: Language = Language {
    name: "javascript",
    family: Family::Script,
    profile: &profiles::SCRIPT,
    files: JAVASCRIPT_FILES,
    method: Method::walker(tree_sitter_typescript::LANGUAGE_TSX, &VOCABULARY, walk_typed),
};

fn has_flow_types(text: &str) -> bool {
    const HEADER: usize = 1_000;
    ["* @flow", "// @flow"].iter().any(|pragma| text[..text.floor_char_boundary(HEADER)].contains(pragma))
}

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    context: Context,
    /// Whether types are written in the code, and not in comments.
    is_typed: bool,
    /// Whether the file has a scope of its own; a plain script declares globals.
    is_module: bool,
    /// The top-level names that a statement other than their declaration exports.
    exported: FxHashSet<&'t str>,
    /// The names whose `prototype` the file mentions.
    prototypes: FxHashSet<&'t str>,
    /// What takes the members that are assigned to a variable.
    holders: FxHashMap<DefId, DefId>,
    /// What has been assigned to `module.exports`.
    whole_export: ExprId,
    /// The variable and the type of each `instanceof` and each call of a type guard, by its span.
    type_tests: FxHashMap<Span, (NameId, ExprId)>,
    /// The `import()` or `require()` about to be read, if its module is not passed on whole.
    unpacked: Span,
}

/// What the walker knows of where it is.
#[derive(Clone, Copy, Default)]
struct Context {
    /// What `this` is.
    this: ExprId,
    /// The class whose bases `super` reaches.
    class: Option<DefId>,
    /// What an assignment to a member of `this` adds a field to.
    instance: Option<DefId>,
    /// In a function, other than one that only wraps a module.
    is_in_function: bool,
    /// In an argument of a call that a function makes, where the methods of objects are mere callbacks.
    is_in_argument: bool,
    /// Where everything declared is exported without saying so.
    is_ambient: bool,
    /// In the definition of a named type, whose properties are symbols.
    is_in_named_type: bool,
    yielded: ExprId,
}

/// The statement that a declaration stands in.
#[derive(Clone, Copy)]
struct Statement {
    span: Span,
    export: Export,
    is_decorated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Export {
    No,
    Named,
    Default,
}

impl Statement {
    fn plain(span: impl Into<Span>) -> Self {
        Self { span: span.into(), export: Export::No, is_decorated: false }
    }
}

fn walk_typed<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    walk(builder, root, true);
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>, is_typed: bool) {
    (builder.has_overloads, builder.has_flows) = (is_typed, !is_typed);
    let prototypes = if is_typed { FxHashSet::default() } else { assignments::prototype_owners(builder.text(root)) };
    let mut walker = Walker {
        b: builder,
        context: Context::default(),
        is_typed,
        is_module: false,
        exported: FxHashSet::default(),
        prototypes,
        holders: FxHashMap::default(),
        whole_export: ExprId::UNKNOWN,
        type_tests: FxHashMap::default(),
        unpacked: Span::default(),
    };
    walker.survey_exports(root);
    if !is_typed {
        walker.documented_declarations();
    }
    walker.visit_children(root);
    if !walker.is_module {
        walker.b.set("script", "");
    }
}

impl<'t> Walker<'_, 't> {
    /// Declares a name in the innermost block, and exports it if its statement does.
    fn declare(&mut self, kind: DefKind, name: Span, space: Space, statement: Statement) -> DefId {
        let id = self.b.name_of(name);
        let def = self.b.declare(kind, id, space, Reach::Hoisted(statement.span.start));
        self.export_as_stated(def, statement);
        def
    }

    /// Makes a symbol of what a statement declares.
    fn symbol(&mut self, def: DefId, kind: SymbolKind, statement: Statement, name: Span) -> &mut Draft {
        let (flags, parent) = (self.b.def(def).flags, self.b.def(def).parent);
        let is_exported = statement.export != Export::No
            || (parent == DefId::ROOT && flags.has(Flags::MEMBER) && self.exported.contains(self.b.text(name)));
        let is_public = is_exported || (flags.has(Flags::MEMBER) && !flags.has(Flags::PRIVATE));
        let doc = self.b.comments_before(statement.span.start);
        let symbol = self.b.symbol(def, kind, statement.span, name);
        (symbol.doc, symbol.is_decorated) = (doc, statement.is_decorated);
        symbol.visibility = if is_public { Visibility::Public } else { Visibility::Private };
        symbol
    }

    fn within<T>(&mut self, context: Context, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = walk(self);
        self.context = outer;
        result
    }
}

/// A name without the quotes that it may be written in.
fn unquoted(node: Node) -> Span {
    match node.kind() {
        vocabulary::STRING | vocabulary::TEMPLATE if node.end() > node.start() + 1 => {
            Span { start: node.start() + 1, end: node.end() - 1 }
        }
        _ => node.span(),
    }
}
