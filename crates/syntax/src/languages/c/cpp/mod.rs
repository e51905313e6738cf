//! C++.
//!
//! The walker leaves directives and hidden macros to C's. A namespace is a module. So is the qualifier of a
//! definition, as in `Cart::total`, whose `ty` is what it names. A pointer is the built-in template `__pointer`, and
//! a reference is what it refers to.

mod classes;
mod constness;
mod declarations;
mod declarators;
mod detection;
mod expressions;
mod functions;
mod names;
mod operators;
#[cfg(test)]
mod tests;
mod vocabulary;

use rustc_hash::FxHashSet;
use snapdex_model::facts::{DefId, ExprId, Family, Flags};
use snapdex_model::{Span, Visibility};

use super::prepare::cpp::prepare;
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(in crate::languages) static CPP: Language = row(Files {
    extensions: &["cpp", "cc", "cxx", "c++", "hpp", "hh", "hxx", "h++", "inl", "ipp", "tcc", "tpp", "cu", "cuh"],
    ..Files::NONE
});

pub(in crate::languages) static CPP_HEADER: Language =
    row(Files { extensions: &["h"], content: detection::is_cpp, ..Files::NONE });

const fn row(files: Files) -> Language {
    let method = Method::walker_of(Input::Prepared(prepare), tree_sitter_cpp::LANGUAGE, &vocabulary::VOCABULARY, walk);
    Language { name: "cpp", family: Family::C, profile: &profiles::CPP, files, method }
}

struct Walker<'b, 't> {
    c: super::Walker<'b, 't>,
    place: Place,
    /// Where the `template` before the next declaration starts, and its parameters.
    template: Option<(u32, Node<'t>)>,
    /// The variables and parameters that are declared `const`.
    constants: FxHashSet<DefId>,
}

/// Where the walker is.
#[derive(Clone, Copy)]
struct Place {
    namespace: DefId,
    /// The type that `this` points to.
    this: ExprId,
    /// That of the next declaration: private in a namespace that has no name.
    visibility: Visibility,
    /// Whether it is in a `const` method.
    is_const: bool,
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.has_overloads = true;
    builder.set("language", "cpp");
    let place =
        Place { namespace: DefId::ROOT, this: ExprId::UNKNOWN, visibility: Visibility::Public, is_const: false };
    let mut walker = Walker { c: super::Walker::new(builder), place, template: None, constants: FxHashSet::default() };
    walker.c.preprocessor.assume_cpp();
    walker.visit_children(root);
    walker.c.catch_up(u32::MAX);
}

impl<'t> Walker<'_, 't> {
    /// The span of a declaration with all that leads up to it, and its template parameters.
    fn whole(&mut self, node: Node<'t>) -> (Span, Option<Node<'t>>) {
        let template = self.template.take();
        let start = template.map_or_else(|| self.c.start_with_prefix(node.start()), |(start, _)| start);
        (Span { start, end: node.end() }, template.map(|(_, parameters)| parameters))
    }

    /// What holds for anything that is declared here.
    fn flags(&self) -> Flags {
        Flags::FALLBACK.when(self.c.preprocessor.untaken().is_some())
    }

    fn is_in_namespace(&self) -> bool {
        self.c.b.is_among_members() && self.c.b.owner() == self.place.namespace
    }
}
