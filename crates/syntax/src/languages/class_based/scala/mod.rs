//! Scala 2 and 3.

mod declarations;
mod expressions;
mod patterns;
mod vocabulary;

use rustc_hash::FxHashMap;
use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space, class_based as keys};

use super::functions::CALL_MEMBER;
use super::operators::{AS_WRITTEN, Operators};
use super::{JVM_BUILTINS, Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static SCALA: Language = Language {
    name: "scala",
    family: Family::Java,
    profile: &profiles::SCALA,
    files: Files { extensions: &["scala", "sc", "sbt"], interpreters: &["scala"], ..Files::NONE },
    method: Method::walker(tree_sitter_scala::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

static SYNTAX: Syntax = Syntax {
    visit: expressions::visit,
    generics: declarations::generics,
    arguments: expressions::arguments,
    annotation: vocabulary::ANNOTATION,
    annotation_list: vocabulary::MODIFIERS,
    top_level_visibility: Visibility::Public,
    member_visibility: Visibility::Public,
    is_private_by_underscore: false,
    functions: Space::VALUE.with(Space::METHOD),
    call_method: "apply",
    builtins: JVM_BUILTINS,
    boolean: "boolean",
    operators: Operators { binary: AS_WRITTEN, unary: &[], are_static: false },
    explicit_interface: None,
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    builder.set(keys::LANGUAGE, SCALA.name);
    let mut w = Walker::new(builder, &SYNTAX);
    w.sequence(root.children());

    // A call of a companion makes an instance of its class, where no `apply` of its own fits.
    let mut place = |def| (w.b.def(def).parent, w.b.def(def).name);
    let objects: FxHashMap<_, _> = w.objects.iter().map(|&object| (place(object), object)).collect();
    let pairs: Vec<_> =
        w.primary_constructors.iter().filter_map(|&(class, made)| Some((*objects.get(&place(class))?, made))).collect();
    for (object, constructor) in pairs {
        w.second_name(object, SYNTAX.call_method, constructor);
        w.second_name(object, CALL_MEMBER, constructor);
    }
}
