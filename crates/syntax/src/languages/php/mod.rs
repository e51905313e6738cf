//! PHP.
//!
//! Methods and functions are in [`Space::METHOD`](snapdex_model::facts::Space::METHOD), apart from properties and
//! constants. A variable keeps its `$`, and a property does not.

mod classes;
mod comments;
mod composer;
mod expressions;
mod functions;
mod names;
mod statements;
#[cfg(test)]
mod tests;
mod vocabulary;

use rustc_hash::FxHashMap;
use snapdex_model::facts::{DefId, ExprId, Family};

pub(super) use composer::COMPOSER;

use super::templates::blade;
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static PHP: Language = Language {
    name: "php",
    family: Family::Php,
    profile: &profiles::PHP,
    files: Files { extensions: &["php", "phtml"], interpreters: &["php"], ..Files::NONE },
    method: Method::walker(tree_sitter_php::LANGUAGE_PHP, &vocabulary::VOCABULARY, |builder, root| {
        walk(builder, root, false)
    }),
};

pub(super) static BLADE: Language = Language {
    name: "blade",
    family: Family::Php,
    profile: &profiles::BLADE,
    files: Files { path: Some(|path| path.ends_with(".blade.php")), ..Files::NONE },
    method: Method::walker_of(
        Input::Embedded(blade::code),
        tree_sitter_php::LANGUAGE_PHP,
        &vocabulary::VOCABULARY,
        |builder, root| {
            walk(builder, root, true);
            blade::read_markup(builder);
        },
    ),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    /// Whether the file is a template, whose variables come from what renders it.
    is_page: bool,
    namespace: &'t str,
    /// The full name behind each class or namespace that `use` has named.
    aliases: FxHashMap<&'t str, String>,
    class: Option<Class>,
}

/// The class that the walker is inside.
#[derive(Clone, Copy)]
struct Class {
    def: DefId,
    parent: ExprId,
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>, is_page: bool) {
    builder.has_flows = true;
    Walker { b: builder, is_page, namespace: "", aliases: FxHashMap::default(), class: None }.visit_children(root);
}
