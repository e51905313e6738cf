//! C#, Kotlin, Scala, Swift and Dart, which have one shape and so one walker.
//!
//! A language's [`Syntax`] says where its grammar keeps the parts of a class, a function, a variable or a call. What
//! those parts mean is written once, in the methods of [`Walker`].

mod calls;
mod classes;
pub(super) mod csharp;
pub(super) mod dart;
mod expressions;
mod functions;
pub(super) mod kotlin;
mod modifiers;
mod operators;
mod packages;
mod parameters;
pub(super) mod scala;
pub(super) mod swift;
#[cfg(test)]
mod tests;
mod variables;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, ExprId, Space};
use snapdex_model::{Span, Visibility};

use crate::builder::{Builder, Exprs};
use crate::grammar::Kind;
use crate::tree::Node;

/// Where a name is looked up if it is neither called nor known to be a type.
const VALUE: Space = Space::VALUE.with(Space::TYPE);
/// Where a name that is called is looked up.
const CALLEE: Space = VALUE.with(Space::METHOD);

/// Kotlin's and Scala's names for the types that Java spells otherwise, so that the three agree on a signature.
const JVM_BUILTINS: &[(&str, &str)] = &[
    ("Int", "int"),
    ("Long", "long"),
    ("Boolean", "boolean"),
    ("Double", "double"),
    ("Float", "float"),
    ("Char", "char"),
    ("Byte", "byte"),
    ("Any", "Object"),
    ("AnyRef", "Object"),
];

/// What sets one language apart.
struct Syntax {
    /// Gives the value of an expression or the type that a type names. A name is looked up in the given space.
    visit: for<'t> fn(&mut Walker<'_, 't>, Node<'t>, Space) -> Option<ExprId>,
    /// Declares the type parameters among a declaration's children.
    generics: for<'t> fn(&mut Walker<'_, 't>, Node<'t>),
    /// Gives the arguments in a list.
    arguments: for<'t> fn(&mut Walker<'_, 't>, Node<'t>) -> Exprs,
    annotation: Kind,
    /// The child of a declaration that may hold its annotations.
    annotation_list: Kind,
    /// That of what has no modifier, outside a class.
    top_level_visibility: Visibility,
    /// That of what has no modifier, inside a class.
    member_visibility: Visibility,
    is_private_by_underscore: bool,
    /// Where the names of functions are.
    functions: Space,
    /// The method that lets an instance be called.
    call_method: &'static str,
    /// The type names that always mean a built-in, each with the prelude's name for it.
    builtins: &'static [(&'static str, &'static str)],
    /// The prelude's name for the type of a condition.
    boolean: &'static str,
    operators: operators::Operators,
    /// The child of a member that names the interface through which alone it is reached.
    explicit_interface: Option<Kind>,
}

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    syntax: &'static Syntax,
    /// The classes around the node being visited, outermost first.
    classes: Vec<classes::Frame>,
    /// The functions around it.
    functions: Vec<DefId>,
    /// What `this` is.
    this: ExprId,
    /// The type that the functions declared here extend.
    extended: ExprId,
    /// What the innermost `switch` chooses by, or what an accessor is given.
    subject: ExprId,
    /// The branch that the condition being visited guards.
    guarded: Span,
    /// How many scopes the imports of the innermost block have opened.
    import_scopes: usize,
    /// The expressions that start from a type which only their context tells, each with what stands for that type.
    awaiting_type: FxHashMap<ExprId, DefId>,
    /// The primary constructor of each class that has one.
    primary_constructors: Vec<(DefId, DefId)>,
    /// The named objects, which may be the companions of those classes.
    objects: Vec<DefId>,
    packages: packages::Packages,
}

impl<'b, 't> Walker<'b, 't> {
    fn new(builder: &'b mut Builder<'t>, syntax: &'static Syntax) -> Self {
        builder.has_overloads = true;
        Self {
            b: builder,
            syntax,
            classes: Vec::new(),
            functions: Vec::new(),
            this: ExprId::UNKNOWN,
            extended: ExprId::UNKNOWN,
            subject: ExprId::UNKNOWN,
            guarded: Span::default(),
            import_scopes: 0,
            awaiting_type: FxHashMap::default(),
            primary_constructors: Vec::new(),
            objects: Vec::new(),
            packages: packages::Packages::default(),
        }
    }

    fn visit(&mut self, node: impl Into<Option<Node<'t>>>, space: Space) -> ExprId {
        node.into().and_then(|node| (self.syntax.visit)(self, node, space)).unwrap_or_default()
    }

    fn value(&mut self, node: impl Into<Option<Node<'t>>>) -> ExprId {
        self.visit(node, VALUE)
    }

    fn ty(&mut self, node: impl Into<Option<Node<'t>>>) -> ExprId {
        self.visit(node, Space::TYPE)
    }

    /// Visits nodes in turn, and gives the value of the last.
    fn sequence(&mut self, nodes: impl IntoIterator<Item = Node<'t>>) -> ExprId {
        nodes.into_iter().fold(ExprId::UNKNOWN, |_, node| self.value(node))
    }

    /// Visits a node that has no rule. One that only wraps another stands for it.
    fn other(&mut self, node: Node<'t>, space: Space) -> ExprId {
        let mut parts = node.children_and_tokens();
        if let (Some(only), None) = (parts.next(), parts.next()) {
            return self.visit(only, space);
        }
        self.sequence(node.children_and_tokens());
        ExprId::UNKNOWN
    }

    fn scoped<T>(&mut self, visit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::take(&mut self.import_scopes);
        self.b.enter_block();
        let result = visit(self);
        (0..=std::mem::replace(&mut self.import_scopes, outer)).for_each(|_| self.b.leave());
        result
    }

    /// Visits a node's children in a scope of their own, and gives the value of the last.
    fn block(&mut self, node: Node<'t>) -> ExprId {
        self.scoped(|walker| walker.sequence(node.children_and_tokens()))
    }

    /// The text between two offsets, less the space around it.
    fn between(&self, start: u32, end: u32) -> Span {
        let text = self.b.text(Span { start, end });
        let start = start + (text.len() - text.trim_start().len()) as u32;
        Span { start, end: start + text.trim().len() as u32 }
    }

    /// The operator or keyword between two nodes.
    fn gap(&self, left: Node<'t>, right: Node<'t>) -> &'t str {
        self.b.text(self.between(left.end(), right.start()))
    }

    /// The name `C` in `a.b.C<D>(e)` or `@C`.
    fn last_name(&self, node: Node<'t>) -> Span {
        let path = self.b.text(node).split(['<', '[', '(', '{']).next().unwrap_or_default().trim_end();
        let name = path.rsplit(['.', '@', ':']).next().unwrap_or(path);
        let end = node.start() + path.len() as u32;
        Span { start: end - name.len() as u32, end }
    }
}

/// The children of one kind.
fn all(node: Node<'_>, kind: Kind) -> impl Iterator<Item = Node<'_>> + Clone {
    node.children().filter(move |child| child.kind() == kind)
}

/// The children of a node that may be missing.
fn inside(node: Option<Node<'_>>) -> impl Iterator<Item = Node<'_>> + Clone {
    node.into_iter().flat_map(Node::children)
}
