//! Kotlin.

mod declarations;
mod expressions;
mod vocabulary;

use std::borrow::Cow;

use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space, class_based as keys};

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
    method: Method::walker_of(Input::Repaired(repair), tree_sitter_kotlin_ng::LANGUAGE, &vocabulary::VOCABULARY, walk),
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
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.set(keys::LANGUAGE, KOTLIN.name);
    Walker::new(builder, &SYNTAX).sequence(root.children());
}

/// What the grammar misreads, each with what it is given instead. Names and modifiers are taken from the original.
const RESPELLINGS: [(&str, &str); 2] = [("annotation class ", "open       class "), ("dynamic", "Dynamic")];

/// The grammar also wants a line break after a class's last member. It replaces the space before the brace.
fn repair(text: &str) -> Cow<'_, str> {
    let (mut repaired, mut start) = (Cow::Borrowed(text), 0);
    for line in text.split('\n') {
        let code = line.trim_end().trim_end_matches([')', ',']);
        let opens_class = || ["class ", "interface ", "object "].iter().any(|keyword| code.contains(keyword));
        if code.ends_with(" }") && !code.contains("//") && opens_class() {
            let space = start + code.len() - 2;
            repaired.to_mut().replace_range(space..=space, "\n");
        }
        start += line.len() + 1;
    }
    for (written, readable) in RESPELLINGS.into_iter().filter(|(written, _)| text.contains(written)) {
        repaired = repaired.replace(written, readable).into();
    }
    repaired
}
