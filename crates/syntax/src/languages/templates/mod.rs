//! The languages of templates.
//!
//! ERB, Blade, Razor and Astro hold code of a host language. Each is rewritten as that code, which the host's own walker
//! reads. Django, Jinja and Thymeleaf have small languages of their own, which are scanned. What the markup itself names
//! goes into the builder's [`Markup`](snapdex_model::wiring::Markup).

pub(super) mod astro;
pub(super) mod blade;
mod chains;
pub(super) mod erb;
mod holes;
pub(super) mod html;
pub(super) mod jinja;
pub(super) mod razor;
pub(super) mod tag_helpers;
#[cfg(test)]
mod tests;
pub(super) mod thymeleaf;

use snapdex_model::facts::{DefId, DefKind, Space};
use snapdex_model::{Span, SymbolKind};

use crate::builder::Builder;
use crate::marks::span_in;

/// Markup and code that lie deeper in each other than this are a syntax error.
const MAX_DEPTH: usize = 64;

/// Declares a block, fragment or macro, whose name is a part of the file's text. No name of the host language leads to it.
fn declare_part(builder: &mut Builder, kind: SymbolKind, whole: Span, name: &str) {
    let name = span_in(builder.source(), name);
    let id = builder.name_of(name);
    let def = builder.declare_member(DefId::ROOT, DefKind::Variable, id);
    builder.def(def).space = Space::MACRO;
    builder.symbol(def, kind, whole, name);
}
