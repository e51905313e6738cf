//! The languages of which only the common customs are known, and files that are no code.

use snapdex_model::SymbolKind;

use super::alternatives;
use super::conventions::{Conventions, Definition, FileUse, Reach};
use super::shared::{STRING_JOINS, first};

const COMMON: Conventions = Conventions {
    are_complete: false,
    privacy_holds: false,
    is_published: |_, is_open| is_open,
    is_alternative: alternatives::never,
    overrides_silently: true,
    inherits_constructors: true,
    finds_heirs: false,
    names_file: |_, _, _| false,
    files: FileUse::Module,
    reach,
    spellings: |_| Vec::new(),
    inert_bases: &[],
    joins: STRING_JOINS,
    lookups: &[],
    loaders: &["require", "include", "source"],
    listers: &[],
};

pub static LITTLE_KNOWN: Conventions = COMMON;
pub static RUN_BY_PATH: Conventions = Conventions { files: FileUse::ByPath, ..COMMON };
pub static DATA: Conventions = Conventions { files: FileUse::Data, reach: |_| None, joins: &[], ..COMMON };

/// Elixir and Erlang, whose behaviours call their callbacks by name.
pub static BEAM: Conventions = Conventions {
    reach: |it| {
        let is_callback = it.name.starts_with("handle_") || it.is_among(BEAM_CALLBACKS);
        reach(it).or(first([(is_callback, Reach::Language), (it.lead.contains("@impl"), Reach::Override)]))
    },
    ..COMMON
};

const BEAM_CALLBACKS: &str =
    "init start start_link stop terminate code_change child_spec call mount render update perform run";

/// Names with two leading underscores are metamethods, and a dot makes a method of a generic function.
fn reach(it: &Definition) -> Option<Reach> {
    first([
        (it.is_among("main -main") || it.name.starts_with("__") || it.name.contains('.'), Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (it.has_modifier(&["override"]), Reach::Override),
        (it.has_modifier(&["export", "extern"]) && it.kind.is_callable(), Reach::Foreign),
        (it.kind == SymbolKind::Method, Reach::AnyInterface),
        (matches!(it.kind, SymbolKind::Field | SymbolKind::Variant), Reach::Data),
    ])
}
