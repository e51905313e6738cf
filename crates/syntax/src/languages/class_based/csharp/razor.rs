//! Razor's views, pages and components.

use snapdex_model::ReferenceKind;
use snapdex_model::facts::{ExprId, Family, Space};
use snapdex_model::wiring::page;

use super::super::classes::Base;
use super::super::{Walker, inside};
use super::SYNTAX;
use super::vocabulary::*;
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::languages::templates::{razor, tag_helpers};
use crate::profile::languages as profiles;
use crate::tree::Node;

/// What every page inherits, and so names no class of the project.
const PROPERTIES: [&str; 11] =
    ["Component", "Context", "Html", "Json", "Layout", "Request", "TempData", "Url", "User", "ViewBag", "ViewData"];

pub(crate) static RAZOR: Language = Language {
    name: "razor",
    family: Family::CSharp,
    profile: &profiles::RAZOR,
    files: Files { extensions: &["cshtml", "razor"], ..Files::NONE },
    method: Method::walker_of(Input::Embedded(razor::code), tree_sitter_c_sharp::LANGUAGE, &VOCABULARY, walk),
};

/// The class and the last method of [`razor::code`] have no names in the file, so only what they hold is read.
fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.set(page::PAGE, "");
    builder.markup.dialect = "razor";
    let w = &mut Walker::new(builder, &SYNTAX);
    let is_component = !w.b.source().contains("@model ") && w.b.source().contains("@code");
    for name in PROPERTIES.into_iter().filter(|_| !is_component) {
        w.bind_from(name, 0, ExprId::UNKNOWN, ExprId::UNKNOWN);
    }
    for node in root.children() {
        if node.kind() != CLASS {
            w.value(node);
            continue;
        }
        let name = w.b.intern("model");
        let model = w.b.declared(name, Space::VALUE, u32::MAX - 1).map(|model| w.b.def(model).ty);
        // An attribute that names a member is written with the directive's own word.
        for name in ["Model", "model"] {
            w.bind_from(name, 0, model.unwrap_or_default(), ExprId::UNKNOWN);
        }
        let bases = inside(node.child(BASES)).map(|ty| Base { ty, kind: ReferenceKind::Extends, arguments: None });
        let mut members = Vec::from_iter(inside(node.field(field::BODY)));
        let statements = members.pop_if(|last| last.kind() == METHOD).and_then(|last| last.field(field::BODY));
        w.unnamed_class(ExprId::UNKNOWN, &Vec::from_iter(bases), |w| {
            w.sequence(members);
            w.scoped(|w| w.sequence(inside(statements)));
        });
    }
    tag_helpers::read_markup(builder);
}
