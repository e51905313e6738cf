//! Dart, and the manifest of its packages.

mod declarations;
mod directives;
mod expressions;
mod vocabulary;

use snapdex_model::facts::{Family, Space, class_based as keys};
use snapdex_model::{Name, Visibility};

use super::{Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;
use crate::tree::Node;

pub(crate) static DART: Language = Language {
    name: "dart",
    family: Family::Dart,
    profile: &profiles::DART,
    files: Files { extensions: &["dart"], interpreters: &["dart"], ..Files::NONE },
    method: Method::walker(tree_sitter_dart::LANGUAGE, &vocabulary::VOCABULARY, walk),
};

pub(crate) static PUBSPEC: Language = Language {
    name: "yaml",
    family: Family::Dart,
    profile: &profiles::YAML,
    files: Files { names: &["pubspec.yaml"], ..Files::NONE },
    method: Method::Manifest(package_name),
};

static SYNTAX: Syntax = Syntax {
    visit: expressions::visit,
    generics: declarations::generics,
    arguments: super::calls::each_child,
    annotation: vocabulary::ANNOTATION,
    annotation_list: vocabulary::METHOD,
    top_level_visibility: Visibility::Public,
    member_visibility: Visibility::Public,
    is_private_by_underscore: true,
    functions: Space::VALUE.with(Space::METHOD),
    call_method: "call",
    builtins: &[],
    boolean: "bool",
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    Walker::new(builder, &SYNTAX).sequence(root.children());
}

fn package_name(pubspec: &str) -> Vec<(Name, Name)> {
    let name = pubspec.lines().find_map(|line| line.strip_prefix("name:")?.split_whitespace().next());
    name.map(|name| (keys::NAME.into(), name.trim_matches(['"', '\'']).into())).into_iter().collect()
}
