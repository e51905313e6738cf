//! Rust.
//!
//! References are erased, an `impl` block is an extension, and a variant is a subclass of its enum. Fields and locals
//! are in the value namespace alone; what a path can end in is in the method namespace too.

mod attributes;
mod control;
mod definitions;
mod expansion;
mod expressions;
mod functions;
mod imports;
mod items;
mod macro_rules;
mod macros;
mod manifest;
mod operators;
mod patterns;
#[cfg(test)]
mod tests;
mod tokens;
mod types;
mod vocabulary;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, ExprId, Family, Flags, Space};

use crate::builder::{Builder, Reach};
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(super) static RUST: Language = Language {
    name: "rust",
    family: Family::Rust,
    profile: &profiles::RUST,
    files: Files { extensions: &["rs"], interpreters: &["rust-script"], ..Files::NONE },
    method: Method::walker(tree_sitter_rust::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

pub(super) static CARGO: Language = Language {
    name: "toml",
    family: Family::Rust,
    profile: &profiles::TOML,
    files: Files { names: &["Cargo.toml"], ..Files::NONE },
    method: Method::Manifest(manifest::read),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    /// The inline modules around the walker, outermost first.
    modules: Vec<DefId>,
    /// The type, trait or `impl` block that `Self` stands for.
    this: Option<DefId>,
    /// The formatting trait that the `impl` block around the walker implements.
    formatting_trait: Option<&'static str>,
    /// The type parameters in scope, to which `where` clauses add bounds.
    generics: Vec<(&'t str, DefId)>,
    /// The locals that start out empty, and take their type from what is first put in them.
    empty_locals: FxHashMap<&'t str, (DefId, &'static str)>,
    /// What the attributes say of the macro invocations whose bodies are being read as code, outermost first.
    expansions: Vec<Flags>,
    /// The macros whose bodies are being read as items, each with the owner of those. Any may add a `cfg` to them.
    wrappers: Vec<(DefId, ExprId)>,
    /// The rules of this file's macros that declare items.
    rules: FxHashMap<&'t str, Vec<expansion::Rule<'t>>>,
    expansion: Option<expansion::Expansion>,
    /// How many more bytes the file's macros may expand to.
    expansion_room: usize,
    /// Whether the statics being read are in `thread_local!`.
    is_thread_local: bool,
    parser: Option<tree_sitter::Parser>,
}

/// The namespaces of functions, constants and constructors.
fn item_space() -> Space {
    Space::VALUE | Space::METHOD
}

/// An item in a block is seen throughout it, but one for other builds only where it has no namesake.
fn item_reach(flags: Flags) -> Reach {
    Reach::Hoisted(if flags.has(Flags::FALLBACK) { u32::MAX } else { 0 })
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    let expansion_room = expansion::FREE_BYTES + expansion::GROWTH * builder.source().len();
    let mut walker = Walker {
        b: builder,
        modules: Vec::new(),
        this: None,
        formatting_trait: None,
        generics: Vec::new(),
        empty_locals: FxHashMap::default(),
        expansions: Vec::new(),
        wrappers: Vec::new(),
        rules: FxHashMap::default(),
        expansion: None,
        expansion_room,
        is_thread_local: false,
        parser: None,
    };
    walker.statements(root);
}
