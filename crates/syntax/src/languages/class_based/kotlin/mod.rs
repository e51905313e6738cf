//! Kotlin.

mod declarations;
mod expressions;
mod prepare;
mod tokens;
mod vocabulary;

use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space, class_based as keys};

use super::operators::Operators;
use super::{JVM_BUILTINS, Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Input, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static KOTLIN: Language = Language {
    name: "kotlin",
    family: Family::Java,
    profile: &profiles::KOTLIN,
    files: Files { extensions: &["kt", "kts"], interpreters: &["kotlin"], ..Files::NONE },
    method: Method::walker_of(
        Input::Prepared(prepare::prepare),
        tree_sitter_kotlin_ng::LANGUAGE,
        &vocabulary::VOCABULARY,
        walk,
    ),
};

static SYNTAX: Syntax = Syntax {
    visit: expressions::visit,
    generics: declarations::generics,
    arguments: super::calls::each_child,
    annotation: vocabulary::ANNOTATION,
    annotation_list: vocabulary::MODIFIERS,
    top_level_visibility: Visibility::Public,
    member_visibility: Visibility::Public,
    is_private_by_underscore: false,
    functions: Space::METHOD,
    call_method: "invoke",
    builtins: JVM_BUILTINS,
    boolean: "boolean",
    operators: OPERATORS,
    explicit_interface: None,
};

#[rustfmt::skip]
const OPERATORS: Operators = Operators {
    binary: &[
        ("+", "plus"), ("-", "minus"), ("*", "times"), ("/", "div"), ("%", "rem"), ("..", "rangeTo"),
        ("..<", "rangeUntil"), ("in", "contains"), ("!in", "contains"), ("==", "equals"), ("!=", "equals"),
        ("<", "compareTo"), (">", "compareTo"), ("<=", "compareTo"), (">=", "compareTo"), ("+=", "plusAssign"),
        ("-=", "minusAssign"), ("*=", "timesAssign"), ("/=", "divAssign"), ("%=", "remAssign"),
    ],
    unary: &[("+", "unaryPlus"), ("-", "unaryMinus"), ("!", "not"), ("++", "inc"), ("--", "dec")],
    are_static: false,
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.set(keys::LANGUAGE, KOTLIN.name);
    Walker::new(builder, &SYNTAX).sequence(root.children());
}
