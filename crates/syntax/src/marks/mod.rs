//! Languages that need no walker: a query, or a small scanner, marks what the spans of a text are.
//!
//! Marks nest as their spans do, and name each other by span: a call's `object` is the span of a reference. In a
//! query, a capture such as `@call` gives a mark of that [`Role`], captures such as `@name` fill its fields, and
//! `(#set! private)` gives it a [`Trait`]. `build` then tells the shared builder what a walker would.

mod build;
mod compile;
mod definitions;
mod query;
mod symbols;
#[cfg(test)]
mod tests;
mod uses;

use std::mem::take;

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};

pub(crate) use build::build;
pub(crate) use query::Queries;

use crate::tree::Tree;

/// The namespace of modules' names.
pub(crate) const MODULE: Space = Space::TAG;

/// What a span is. Of marks with the same span, the earlier role lies outside the later.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Role {
    /// Belongs to the definition that follows, as an attribute does, and may hold its `doc`.
    Preamble,
    /// Defines `name`, as a member of `object` if there is one. In a query, `@definition.KIND`.
    Definition,
    /// Holds members and is no symbol, as an implementation of an interface for the type `name` does.
    Container,
    /// Holds locals.
    Scope,
    /// The references inside it are none.
    Ignored,
    /// The plain references inside it declare locals.
    Pattern,
    /// The references and calls inside it name types.
    Types,
    /// Declares the local `name`, from its end on.
    Local,
    /// Makes `name` stand for `value`, or for the member `original` or `name` of `object`.
    Alias,
    /// Imports all the members of `value`, or else of itself.
    Glob,
    /// Is a type that the definition around it inherits from.
    Base,
    /// Is a name that the file exports. If there is any, the other functions are private.
    Export,
    /// Imports the module that `value` names, or else the one that `module` or its own text specifies.
    Import,
    /// Has the value of `value`, as parentheses do.
    Same,
    /// Is a value of the type `ty`.
    Instance,
    /// Is the type or module around it.
    This,
    /// Calls `object`.
    Call,
    /// Uses `name`, as a member of `object` if there is one.
    Reference,
}

/// A property of a mark.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Trait {
    /// Other files cannot see it.
    Private,
    /// Other files can see it, though it is an alias, a glob or `private` by another pattern.
    Public,
    /// Only other files can see it. On an export: it may be something that the file imports.
    Exported,
    /// It belongs to the file, wherever it stands.
    Global,
    /// It can be named only after its end, or from the start of `recursive`.
    Sequential,
    /// No bare name leads to it, unless it is a member.
    Unbound,
    /// It can also be named without its owner, as the constructors of many languages can.
    Spills,
    /// The code inside it sees its members.
    Open,
    /// It is a variable that holds members.
    Table,
    /// It continues a definition of the same name and arity just before it.
    Clause,
    /// It has no body.
    Declaration,
    Test,
    /// Its name is a path with dots.
    Dotted,
    /// It says which module the whole file is.
    Header,
    /// It is a module that many files share.
    Namespace,
    /// The call cannot reach a function of this file that takes another number of arguments.
    Exact,
}

/// How many arguments a call passes, or a function takes.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Arity {
    pub count: usize,
    pub optional: usize,
    pub is_variadic: bool,
}

/// An empty span means that there is no such part.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Mark {
    pub role: Role,
    pub kind: SymbolKind,
    pub whole: Span,
    pub name: Span,
    /// A word to put before the name, such as `test`.
    pub keyword: Span,
    pub object: Span,
    pub original: Span,
    pub module: Span,
    pub value: Span,
    pub ty: Span,
    pub doc: Span,
    pub parameters: Span,
    pub recursive: Span,
    /// What a method calls its object, where the text does not declare that.
    pub receiver: &'static str,
    /// The namespace of `name`, unless it is the usual one for the role and kind.
    pub space: Option<Space>,
    pub arity: Option<Arity>,
    traits: u16,
}

impl Mark {
    /// A mark whose name is all of it.
    pub fn new(role: Role, whole: impl Into<Span>) -> Self {
        let (whole, none) = (whole.into(), Span::default());
        Self {
            role,
            kind: SymbolKind::Variable,
            whole,
            name: whole,
            keyword: none,
            object: none,
            original: none,
            module: none,
            value: none,
            ty: none,
            doc: none,
            parameters: none,
            recursive: none,
            receiver: "",
            space: None,
            arity: None,
            traits: 0,
        }
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits & (1 << wanted as u16) != 0
    }

    pub fn with(&mut self, added: Trait) -> &mut Self {
        self.when(added, true)
    }

    pub fn when(&mut self, added: Trait, condition: bool) -> &mut Self {
        self.traits |= u16::from(condition) << added as u16;
        self
    }

    pub fn within(&mut self, space: Space) -> &mut Self {
        self.space = Some(space);
        self
    }

    fn is_private(&self) -> bool {
        self.has(Trait::Private) && !self.has(Trait::Public)
    }
}

/// What is known of a text, in any order.
#[derive(Default)]
pub(crate) struct Marks {
    pub all: Vec<Mark>,
    pub comments: Vec<Span>,
    pub strings: Vec<Span>,
    /// The statements that only import, where they are more than their marks.
    pub import_statements: Vec<Span>,
    /// Where control flow forks.
    pub branches: Vec<u32>,
    /// Where the syntax errors start.
    pub errors: Vec<u32>,
}

impl Marks {
    /// A tree without nodes, which takes over what the marks say of the text as a whole.
    pub fn take_tree(&mut self) -> Tree {
        self.comments.sort_by_key(|span| span.start);
        self.strings.sort_by_key(|span| span.start);
        self.errors.sort_unstable();
        let mut tree = Tree::default();
        (tree.comments, tree.strings) = (take(&mut self.comments), take(&mut self.strings));
        (tree.branches, tree.errors) = (take(&mut self.branches), take(&mut self.errors));
        tree
    }

    pub fn add(&mut self, role: Role, whole: impl Into<Span>) -> &mut Mark {
        self.all.push_mut(Mark::new(role, whole))
    }

    pub fn define(&mut self, kind: SymbolKind, whole: impl Into<Span>, name: impl Into<Span>) -> &mut Mark {
        self.all.push_mut(Mark { kind, name: name.into(), ..Mark::new(Role::Definition, whole) })
    }

    pub fn refer(&mut self, name: impl Into<Span>, space: Space) -> &mut Mark {
        self.add(Role::Reference, name).within(space)
    }

    /// Marks the reference at `callee` as called.
    pub fn call(&mut self, callee: impl Into<Span>) -> &mut Mark {
        let call = self.add(Role::Call, callee);
        call.object = call.whole;
        call
    }

    /// Marks the name of a file whose definitions become this one's.
    pub fn include(&mut self, path: impl Into<Span>) {
        let path = path.into();
        self.add(Role::Import, path);
        self.add(Role::Glob, path).with(Trait::Public);
    }
}

/// The span of `part`, which is a slice of `text`.
pub(crate) fn span_in(text: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::from(start..start + part.len())
}
