//! Definitions.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::coded::coded_enum;

/// A range of bytes in a file's stored text.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    /// The first byte.
    pub start: u32,
    /// One past the last byte.
    pub end: u32,
}

impl Span {
    /// The span as an index.
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Whether it covers no byte.
    pub fn is_empty(self) -> bool {
        self.end <= self.start
    }

    /// Whether it covers the byte at `offset`.
    pub fn contains(self, offset: u32) -> bool {
        self.start <= offset && offset < self.end
    }

    /// What it covers of `text`; empty if it does not fit.
    pub fn of(self, text: &str) -> &str {
        text.get(self.range()).unwrap_or_default()
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start as u32, end: range.end as u32 }
    }
}

coded_enum! {
    /// What a symbol is.
    SymbolKind {
        /// A function that belongs to no type.
        Function = 0 "function",
        /// A function of a type.
        Method = 1 "method",
        /// What initialises a new instance of its type.
        Constructor = 2 "constructor",
        /// A class or record.
        Class = 3 "class",
        /// A struct or union.
        Struct = 4 "struct",
        /// An interface or protocol.
        Interface = 5 "interface",
        /// A trait or mixin.
        Trait = 6 "trait",
        /// An enumeration.
        Enum = 7 "enum",
        /// A member of an enumeration.
        Variant = 8 "variant",
        /// An alias or another named type.
        Type = 9 "type",
        /// A field or property.
        Field = 10 "field",
        /// A variable outside any function.
        Variable = 11 "variable",
        /// A constant.
        Constant = 12 "constant",
        /// A module or namespace.
        Module = 13 "module",
        /// A macro.
        Macro = 14 "macro",
        /// A section of a document or of a settings file.
        Section = 15 "section",
        /// A URL pattern that an application serves.
        Route = 16 "route",
        /// A file that a server fills in.
        Template = 17 "template",
    }
}

impl SymbolKind {
    /// Whether it has a body that runs when called.
    pub fn is_callable(self) -> bool {
        matches!(self, Self::Function | Self::Method | Self::Constructor | Self::Macro)
    }

    /// Whether it names a type.
    pub fn is_type(self) -> bool {
        matches!(self, Self::Class | Self::Struct | Self::Interface | Self::Trait | Self::Enum | Self::Type)
    }

    /// Whether it names a value.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Variant | Self::Field | Self::Variable | Self::Constant)
    }
}

coded_enum! {
    /// Who may use a symbol, by the language's rules or conventions.
    Visibility {
        /// Anyone.
        Public = 0 "public",
        /// Subtypes.
        Protected = 1 "protected",
        /// Its package or crate.
        Internal = 2 "internal",
        /// Its type, function or file.
        Private = 3 "private",
    }
}

/// A definition. A file lists its symbols by start, each after its parent.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symbol {
    /// From [`SymbolKey::local`](crate::SymbolKey::local); unique in the file.
    pub local_key: u64,
    /// The bare name.
    pub name: Name,
    /// The names that qualify it within its file, joined by `.` in every language; empty at the top level.
    pub container: Name,
    /// What it is.
    pub kind: SymbolKind,
    /// Who may use it.
    pub visibility: Visibility,
    /// Whether the text marks it as a test, or it lies inside one.
    pub is_test: bool,
    /// Whether it only declares what is defined elsewhere: a prototype, an overload's signature, an abstract method.
    pub is_declaration: bool,
    /// Whether a decorator, attribute or annotation is applied to it.
    pub is_decorated: bool,
    /// The position, in the file's list, of the symbol whose span encloses this one.
    pub parent: Option<u32>,
    /// The whole definition, with its decorators.
    pub span: Span,
    /// Where the name starts.
    pub name_offset: u32,
    /// The header, without the body.
    pub signature: Span,
    /// The doc comment or docstring with its markers; empty if there is none.
    pub doc: Span,
    /// The line of the name.
    pub line: u32,
    /// The first line of `span`.
    pub start_line: u32,
    /// The last line of `span`.
    pub end_line: u32,
    /// Cyclomatic complexity; 0 for what has no body to run.
    pub complexity: u16,
}

impl Symbol {
    /// A public symbol with no text, which stands for something on a line.
    pub fn named(name: Name, kind: SymbolKind, line: u32) -> Self {
        Self {
            local_key: crate::SymbolKey::local(&name, ""),
            name,
            container: Name::default(),
            kind,
            visibility: Visibility::Public,
            is_test: false,
            is_declaration: false,
            is_decorated: false,
            parent: None,
            span: Span::default(),
            name_offset: 0,
            signature: Span::default(),
            doc: Span::default(),
            line,
            start_line: line,
            end_line: line,
            complexity: 0,
        }
    }

    /// The container and the name.
    pub fn qualified_name(&self) -> String {
        qualify(&self.container, &self.name)
    }
}

/// Joins a container, which may be empty, and a name.
pub fn qualify(container: &str, name: &str) -> String {
    if container.is_empty() { name.to_owned() } else { format!("{container}.{name}") }
}
