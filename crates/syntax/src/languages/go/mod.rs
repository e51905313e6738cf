//! Go.
//!
//! Pointers are erased. A defined type inherits from its underlying type, and a struct from what it embeds.

mod declarations;
mod expressions;
pub(crate) mod manifest;
mod statements;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::facts::{DefId, Family, NameId};

use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static GO: Language = Language {
    name: "go",
    family: Family::Go,
    profile: &profiles::GO,
    files: Files { extensions: &["go"], ..Files::NONE },
    method: Method::walker(tree_sitter_go::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

pub(super) static GO_MODULE: Language = Language {
    name: "gomod",
    family: Family::Go,
    profile: &profiles::GO_MODULE,
    files: Files { names: &["go.mod", "go.work"], ..Files::NONE },
    method: Method::Manifest(manifest::read),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    /// The names that the imports go by.
    packages: FxHashSet<&'t str>,
    /// What holds the methods of each receiver type, as written.
    extensions: FxHashMap<&'t str, DefId>,
    /// The type parameters of those, which each method declares again.
    receiver_generics: FxHashMap<(DefId, NameId), DefId>,
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    if let Some(constraint) = build_constraint(builder.text(root)) {
        builder.set("build", &constraint);
    }
    Walker {
        b: builder,
        packages: FxHashSet::default(),
        extensions: FxHashMap::default(),
        receiver_generics: FxHashMap::default(),
    }
    .visit_children(root);
}

/// The expression of a `//go:build` line, or one made of the `// +build` lines that came before those.
fn build_constraint(text: &str) -> Option<String> {
    let header = text.lines().take_while(|line| !line.starts_with("package "));
    header.clone().find_map(|line| line.strip_prefix("//go:build ")).map(str::to_owned).or_else(|| {
        let lines = header.filter_map(|line| line.strip_prefix("// +build "));
        let terms = lines.map(|line| format!("({})", line.trim().replace(' ', "||").replace(',', "&&")));
        terms.reduce(|left, right| format!("{left}&&{right}"))
    })
}
