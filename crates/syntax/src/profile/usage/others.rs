//! The languages of which only the common customs are known, and files that are no code.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};
use snapdex_model::SymbolKind;

use super::alternatives;
use super::conventions::{Conventions, Definition, FileUse, OtherSpelling, Reach};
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

/// A schema, from which code is generated in other languages and other projects.
pub static SCHEMA: Conventions = Conventions {
    files: FileUse::ByPath,
    reach: |_| Some(Reach::Foreign),
    spellings: generated_names,
    joins: &[],
    ..COMMON
};

fn generated_names(it: &Definition) -> Vec<OtherSpelling> {
    let (upper, lower) = (it.name.to_upper_camel_case(), it.name.to_lower_camel_case());
    let mut words = match it.kind {
        SymbolKind::Field => Vec::from(["Get", "get", "set", "has", "add"].map(|verb| format!("{verb}{upper}"))),
        SymbolKind::Method => vec![format!("{upper}Async"), it.name.to_snake_case()],
        _ => return Vec::new(),
    };
    words.extend([upper, lower]);
    words.into_iter().filter(|word| word != it.name).map(|word| OtherSpelling { word, is_in_code: false }).collect()
}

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
