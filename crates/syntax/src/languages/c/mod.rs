//! C.
//!
//! The parser reads the text as `prepare` rewrites it. The walker visits that tree, and as it goes it reads what
//! was hidden from the parser: `directives`, the `loose` tokens of macros, and the names in plain statements.
//! Pointers and arrays have the type of what they hold, which is all that finding a field takes.

mod conditions;
pub(super) mod cpp;
mod declarations;
mod directives;
mod expressions;
mod handlers;
pub(super) mod lexer;
mod loose;
mod prepare;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use snapdex_model::Span;
use snapdex_model::facts::{ExprId, Family};

use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::prepared::Step;
use crate::profile::languages as profiles;
use crate::tree::Node;
use crate::visit::Visit;

pub(super) static C: Language = Language {
    name: "c",
    family: Family::C,
    profile: &profiles::C,
    files: Files { extensions: &["c", "h"], ..Files::NONE },
    method: Method::walker_of(
        Input::Abridged(prepare::prepare),
        tree_sitter_c::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk,
    ),
};

struct Walker<'b, 't> {
    b: &'b mut Builder<'t>,
    source: &'t str,
    /// What was hidden from the parser and is yet to be read.
    hidden: &'t [Span],
    steps: &'t [Step],
    /// The value of the last step at each depth.
    chains: Vec<ExprId>,
    /// Where the hidden code that has been read ends.
    read_until: u32,
    /// The macros just read, which belong to a declaration if one follows at once.
    prefix: Span,
    preprocessor: directives::Preprocessor<'t>,
    initialised: handlers::Initialised,
    /// How many fields the struct being read has so far.
    fields: u32,
}

impl<'b, 't> Walker<'b, 't> {
    fn new(builder: &'b mut Builder<'t>) -> Self {
        let (source, hidden, steps) = (builder.source(), builder.hidden(), builder.steps());
        let (chains, prefix, preprocessor, initialised) = Default::default();
        Self { b: builder, source, hidden, steps, chains, read_until: 0, prefix, preprocessor, initialised, fields: 0 }
    }
}

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    let mut walker = Walker::new(builder);
    walker.visit_children(root);
    walker.catch_up(u32::MAX);
}
