//! C#.

mod conditions;
mod declarations;
mod expressions;
pub(crate) mod project;
mod razor;
mod vocabulary;

use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space};

pub(crate) use razor::RAZOR;

use super::operators::{AS_WRITTEN, Operators};
use super::{Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static CSHARP: Language = Language {
    name: "csharp",
    family: Family::CSharp,
    profile: &profiles::CSHARP,
    files: Files { extensions: &["cs", "csx"], ..Files::NONE },
    method: Method::walker_of(
        Input::Repaired(conditions::repair),
        tree_sitter_c_sharp::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk,
    ),
};

static SYNTAX: Syntax = Syntax {
    visit: expressions::visit,
    generics: declarations::generics,
    arguments: super::calls::each_child,
    annotation: vocabulary::ATTRIBUTE,
    annotation_list: vocabulary::ATTRIBUTES,
    top_level_visibility: Visibility::Internal,
    member_visibility: Visibility::Private,
    is_private_by_underscore: false,
    functions: Space::VALUE.with(Space::METHOD),
    call_method: "",
    builtins: &[
        ("string", "String"),
        ("int", "Int32"),
        ("bool", "Boolean"),
        ("object", "Object"),
        ("long", "Int64"),
        ("double", "Double"),
        ("float", "Single"),
        ("char", "Char"),
        ("byte", "Byte"),
        ("sbyte", "SByte"),
        ("short", "Int16"),
        ("ushort", "UInt16"),
        ("uint", "UInt32"),
        ("ulong", "UInt64"),
        ("decimal", "Decimal"),
    ],
    boolean: "Boolean",
    operators: Operators { binary: AS_WRITTEN, unary: AS_WRITTEN, are_static: true },
    explicit_interface: Some(vocabulary::EXPLICIT_INTERFACE),
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    conditions::note_names(builder);
    Walker::new(builder, &SYNTAX).sequence(root.children());
}
