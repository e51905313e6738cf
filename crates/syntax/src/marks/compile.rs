//! The words that a query may use for its captures and properties.
//!
//! Besides the roles and fields of [`Mark`], a query may capture `@comment`, `@string` and `@branch`; a
//! `@statement` that only imports; `@arguments` or `@parameters`, whose children are counted, or `@arity`, which is a number; `@optional` and `@variadic`
//! parameters; `@bindings`, which are names and values in turn;
//! and a call that has one `@more` argument than it lists. Names that start with `_` are for predicates.
//! `(#set! space type)` and `(#set! receiver self)` fill those fields, and `(#set! after ":")` drops the start of a
//! name up to one of those characters.

use snapdex_model::facts::Space;
use snapdex_model::{Span, SymbolKind};
use tree_sitter::{Query, QueryError, QueryProperty};

use super::{MODULE, Mark, Role, Trait};

type Field = fn(&mut Mark) -> &mut Span;

pub(super) const FIELDS: [(&str, Field); 8] = [
    ("keyword", |mark| &mut mark.keyword),
    ("object", |mark| &mut mark.object),
    ("original", |mark| &mut mark.original),
    ("module", |mark| &mut mark.module),
    ("value", |mark| &mut mark.value),
    ("type", |mark| &mut mark.ty),
    ("doc", |mark| &mut mark.doc),
    ("recursive", |mark| &mut mark.recursive),
];

/// Why a query cannot be used.
#[derive(Debug, thiserror::Error)]
pub(super) enum CompileError {
    #[error(transparent)]
    Syntax(#[from] QueryError),
    #[error("@{0} means nothing")]
    UnknownCapture(String),
    #[error("(#set! {key} {value}) means nothing")]
    UnknownProperty { key: String, value: String },
}

pub(super) struct Compiled {
    pub language: tree_sitter::Language,
    pub query: Query,
    pub captures: Vec<Capture>,
    pub patterns: Vec<Pattern>,
}

#[derive(Clone, Copy)]
pub(super) enum Capture {
    Role(Role, SymbolKind),
    Field(Field),
    Name,
    Arguments,
    Parameters,
    Arity,
    Bindings,
    More,
    Optional,
    Variadic,
    Comment,
    Statement,
    String,
    Branch,
    Unused,
}

/// What a pattern's properties say.
pub(super) struct Pattern {
    pub template: Mark,
    pub after: Vec<char>,
}

impl Compiled {
    pub fn new(language: tree_sitter::Language, source: &str) -> Result<Self, CompileError> {
        let query = Query::new(&language, source)?;
        let capture = |&name: &&str| Capture::named(name).ok_or_else(|| CompileError::UnknownCapture(name.to_owned()));
        let captures = query.capture_names().iter().map(capture).collect::<Result<_, _>>()?;
        let patterns = (0..query.pattern_count()).map(|index| Pattern::new(query.property_settings(index)));
        let patterns = patterns.collect::<Result<_, _>>()?;
        Ok(Self { language, query, captures, patterns })
    }
}

impl Capture {
    fn named(name: &str) -> Option<Self> {
        if let Some(kind) = name.strip_prefix("definition.") {
            return Some(Self::Role(Role::Definition, SymbolKind::from_name(kind)?));
        }
        let role = |role| Self::Role(role, SymbolKind::Variable);
        Some(match name {
            "preamble" => role(Role::Preamble),
            "container" => role(Role::Container),
            "scope" => role(Role::Scope),
            "ignored" => role(Role::Ignored),
            "pattern" => role(Role::Pattern),
            "types" => role(Role::Types),
            "local" => role(Role::Local),
            "alias" => role(Role::Alias),
            "glob" => role(Role::Glob),
            "base" => role(Role::Base),
            "export" => role(Role::Export),
            "import" => role(Role::Import),
            "same" => role(Role::Same),
            "instance" => role(Role::Instance),
            "this" => role(Role::This),
            "call" => role(Role::Call),
            "reference" => role(Role::Reference),
            "name" => Self::Name,
            "arguments" => Self::Arguments,
            "parameters" => Self::Parameters,
            "arity" => Self::Arity,
            "bindings" => Self::Bindings,
            "more" => Self::More,
            "optional" => Self::Optional,
            "variadic" => Self::Variadic,
            "comment" => Self::Comment,
            "statement" => Self::Statement,
            "string" => Self::String,
            "branch" => Self::Branch,
            _ if name.starts_with('_') => Self::Unused,
            _ => Self::Field(FIELDS.iter().find(|field| field.0 == name)?.1),
        })
    }
}

impl Pattern {
    fn new(properties: &[QueryProperty]) -> Result<Self, CompileError> {
        let mut pattern = Self { template: Mark::new(Role::Reference, Span::default()), after: Vec::new() };
        for QueryProperty { key, value, .. } in properties {
            let value = value.as_deref().unwrap_or_default();
            let unknown = || CompileError::UnknownProperty { key: key.to_string(), value: value.to_owned() };
            pattern.set(key, value).ok_or_else(unknown)?;
        }
        Ok(pattern)
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "after" => self.after = value.chars().collect(),
            "receiver" => self.template.receiver = ["self", "this", "$this"].into_iter().find(|word| *word == value)?,
            "space" => self.template.space = Some(space_named(value)?),
            _ => _ = self.template.with(trait_named(key)?),
        }
        Some(())
    }
}

fn space_named(name: &str) -> Option<Space> {
    Some(match name {
        "value" => Space::VALUE,
        "type" => Space::TYPE,
        "module" => MODULE,
        "macro" | "constructor" => Space::MACRO,
        // One more, for records, attributes or variables that are apart from functions.
        "other" => Space::METHOD,
        "member" => Space::VALUE | Space::METHOD,
        "any" => Space::VALUE | Space::TYPE | MODULE,
        _ => return None,
    })
}

fn trait_named(name: &str) -> Option<Trait> {
    Some(match name {
        "private" => Trait::Private,
        "public" => Trait::Public,
        "exported" => Trait::Exported,
        "global" => Trait::Global,
        "sequential" => Trait::Sequential,
        "unbound" => Trait::Unbound,
        "spills" => Trait::Spills,
        "open" => Trait::Open,
        "table" => Trait::Table,
        "clause" => Trait::Clause,
        "declaration" => Trait::Declaration,
        "test" => Trait::Test,
        "dotted" => Trait::Dotted,
        "header" => Trait::Header,
        "namespace" => Trait::Namespace,
        "exact" => Trait::Exact,
        _ => return None,
    })
}
