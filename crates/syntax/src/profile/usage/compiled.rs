//! C, C++, Go and Rust.

use snapdex_model::{SymbolKind, Visibility};

use super::alternatives;
use super::conventions::{Conventions, Definition, FileUse, Reach};
use super::shared::{field_spellings, first};

const COMPILED: Conventions = Conventions {
    are_complete: true,
    privacy_holds: true,
    is_published: |_, is_open| is_open,
    is_alternative: alternatives::never,
    overrides_silently: false,
    inherits_constructors: true,
    finds_heirs: false,
    names_file: |_, _, _| false,
    files: FileUse::Module,
    reach: go_reach,
    spellings: field_spellings,
    inert_bases: &[],
    joins: &[],
    lookups: &[],
    loaders: &[],
    listers: &[],
};

pub static GO: Conventions = Conventions {
    is_published: |path, is_open| is_open && !path.split('/').any(|folder| folder == "internal"),
    ..COMPILED
};
pub static RUST: Conventions = Conventions {
    is_alternative: alternatives::in_conditional_modules,
    reach: rust_reach,
    joins: &[r"\[<\s*START\s", r"\sEND\s*>\]"],
    ..COMPILED
};

pub static C: Conventions = Conventions {
    // A file can be included in another, and a private method can still be virtual.
    privacy_holds: false,
    overrides_silently: true,
    is_alternative: alternatives::linked_by_name,
    is_published: |path, is_open| is_open || path.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with('h')),
    reach: c_reach,
    spellings: |_| Vec::new(),
    joins: &[r"\bSTART\s*##", r"##\s*END\b"],
    ..COMPILED
};

/// Methods of the interfaces in Go's standard library that types most often satisfy.
const GO_STANDARD_METHODS: &str = "Close Error Flush Format GoString Is Len Less MarshalJSON MarshalText Pop Push \
    Read ReadFrom RoundTrip Scan Seek ServeHTTP String Swap UnmarshalJSON UnmarshalText Unwrap Value Write WriteTo";

fn go_reach(it: &Definition) -> Option<Reach> {
    let is_exported = it.visibility == Visibility::Public;
    let mut comment = it.lead.lines().rev().take_while(|line| line.starts_with("//"));
    first([
        (it.kind == SymbolKind::Function && it.is_among("main init") || it.name == "_", Reach::Language),
        (comment.any(|line| line.starts_with("//export ") || line.starts_with("//go:linkname ")), Reach::Foreign),
        (it.kind == SymbolKind::Method && it.is_among(GO_STANDARD_METHODS), Reach::KnownInterface),
        (it.kind == SymbolKind::Method && is_exported, Reach::AnyInterface),
        (it.kind == SymbolKind::Field && is_exported, Reach::Data),
    ])
}

fn rust_reach(it: &Definition) -> Option<Reach> {
    let is_part = matches!(it.kind, SymbolKind::Field | SymbolKind::Variant);
    // What is public without saying so belongs to a trait, or is exported by an attribute.
    let is_made_public = it.visibility == Visibility::Public && !it.has_modifier(&["pub"]) && !is_part;
    first([
        (it.name == "main" && it.kind == SymbolKind::Function || it.name.starts_with('_'), Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (is_made_public, Reach::Value),
        (is_part, Reach::Data),
    ])
}

fn c_reach(it: &Definition) -> Option<Reach> {
    let is_range_hook = it.kind == SymbolKind::Method && it.is_among("begin end swap");
    first([
        (it.is_among("main wmain WinMain DllMain _start") || is_range_hook, Reach::Language),
        (it.is_decorated, Reach::Decorator),
        (it.has_modifier(&["JNIEXPORT", "PyMODINIT_FUNC"]), Reach::Foreign),
        // Their places and their order matter too.
        (matches!(it.kind, SymbolKind::Field | SymbolKind::Variant), Reach::Data),
    ])
}
