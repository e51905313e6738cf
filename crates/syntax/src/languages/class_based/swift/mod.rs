//! Swift.

mod declarations;
mod expressions;
mod patterns;
mod types;
mod vocabulary;

use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space};

use super::operators::{AS_WRITTEN, Operators};
use super::{Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static SWIFT: Language = Language {
    name: "swift",
    family: Family::Swift,
    profile: &profiles::SWIFT,
    files: Files { extensions: &["swift"], interpreters: &["swift"], ..Files::NONE },
    method: Method::walker(tree_sitter_swift::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

static SYNTAX: Syntax = Syntax {
    visit: expressions::visit,
    generics: declarations::generics,
    arguments: super::calls::each_child,
    annotation: vocabulary::ATTRIBUTE,
    annotation_list: vocabulary::MODIFIERS,
    top_level_visibility: Visibility::Internal,
    member_visibility: Visibility::Internal,
    is_private_by_underscore: false,
    functions: Space::VALUE.with(Space::METHOD),
    call_method: "callAsFunction",
    builtins: &[],
    boolean: "Bool",
    operators: Operators { binary: AS_WRITTEN, unary: &[], are_static: true },
    explicit_interface: None,
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    Walker::new(builder, &SYNTAX).sequence(root.children());
}
