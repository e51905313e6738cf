//! Ruby.
//!
//! Each `class` or `module` statement is a class of its own, and the resolver joins those of one full name. The
//! methods of instances are in [`Space::METHOD`] and those of a class in [`Space::SINGLETON`]. A module's are in
//! both, since it may be included or extended.

mod calls;
mod classes;
mod collections;
mod comments;
mod conditions;
mod expressions;
mod macros;
mod methods;
mod operators;
mod parameters;
#[cfg(test)]
mod tests;
mod variables;
mod vocabulary;

use rustc_hash::FxHashMap;
use snapdex_model::Visibility;
use snapdex_model::facts::{DefId, ExprId, Family, Space};
use snapdex_model::wiring::page;

use super::templates::{erb, html};
use crate::builder::{Builder, Exprs};
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static RUBY: Language = Language {
    name: "ruby",
    family: Family::Ruby,
    profile: &profiles::RUBY,
    files: Files {
        names: &["Gemfile", "Guardfile", "Podfile", "Rakefile", "Vagrantfile"],
        extensions: &["rb", "rake", "gemspec", "ru"],
        interpreters: &["ruby"],
        ..Files::NONE
    },
    method: Method::walker(tree_sitter_ruby::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

pub(super) static ERB: Language = Language {
    name: "erb",
    family: Family::Ruby,
    profile: &profiles::ERB,
    files: Files { extensions: &["erb", "rhtml"], ..Files::NONE },
    method: Method::walker_of(
        Input::Embedded(erb::code),
        tree_sitter_ruby::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk_page,
    ),
};

/// Templates that are all Ruby.
pub(super) static VIEW_BUILDER: Language = Language {
    name: "ruby",
    family: Family::Ruby,
    profile: &profiles::RUBY,
    files: Files { extensions: &["jbuilder", "builder"], ..Files::NONE },
    method: Method::walker(tree_sitter_ruby::LANGUAGE, &vocabulary::VOCABULARY, walk_page),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    /// Whether the file is a template, whose variables come from what renders it.
    is_page: bool,
    place: Place,
    /// What the class being read includes, prepends or extends, in order.
    mixins: Vec<ExprId>,
    /// What statements such as `private :name` say of the methods of a class.
    visibilities: FxHashMap<(DefId, &'t str), Visibility>,
    /// What a bare `super` passes.
    own_arguments: Exprs,
}

/// Where the walker is.
#[derive(Clone, Copy)]
struct Place {
    /// The root, outside any class.
    class: DefId,
    method: Option<DefId>,
    /// Locals that were declared before this are out of sight.
    horizon: DefId,
    /// Which side of the class `self` is.
    side: Space,
    /// Which side `def` adds to.
    defines: Space,
    visibility: Visibility,
    /// Whether this is a branch that only an old or unusual Ruby takes.
    is_fallback: bool,
    /// The local that holds the method's block.
    block: ExprId,
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    walk_as(builder, root, false);
}

fn walk_page<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.set(page::PAGE, "");
    builder.markup.dialect = "erb";
    walk_as(builder, root, true);
    html::read_tags(builder, |_, _, _| {});
}

fn walk_as<'t>(builder: &mut Builder<'t>, root: Node<'t>, is_page: bool) {
    let (class, side, visibility) = (DefId::ROOT, Space::METHOD, Visibility::Public);
    let place = Place {
        class,
        method: None,
        horizon: class,
        side,
        defines: side,
        visibility,
        is_fallback: false,
        block: ExprId::UNKNOWN,
    };
    builder.has_flows = true;
    Walker {
        b: builder,
        is_page,
        place,
        mixins: Vec::new(),
        own_arguments: Exprs::new(),
        visibilities: FxHashMap::default(),
    }
    .visit_children(root);
}
