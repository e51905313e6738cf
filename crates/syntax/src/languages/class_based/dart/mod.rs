//! Dart, and the manifest of its packages.

mod declarations;
mod directives;
mod expressions;
mod vocabulary;

use snapdex_model::Visibility;
use snapdex_model::facts::{Family, Space, class_based as keys};

use super::operators::{AS_WRITTEN, Operators};
use super::{Syntax, Walker};
use crate::builder::Builder;
use crate::language::{Files, Language, Method};
use crate::manifest::{self, PROVIDES, REQUIRES, Settings, Unreadable};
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
    method: Method::Manifest(read_pubspec),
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
    operators: Operators { binary: AS_WRITTEN, unary: &[], are_static: false },
    explicit_interface: None,
};

fn walk<'t>(builder: &mut Builder<'t>, root: Node<'t>) {
    Walker::new(builder, &SYNTAX).sequence(root.children());
}

fn read_pubspec(text: &str) -> Result<Settings, Unreadable> {
    let pubspec = manifest::yaml(text)?;
    let own = pubspec["name"].as_str().into_iter().flat_map(|name| [(keys::NAME, name), (PROVIDES, name)]);
    let tables = ["dependencies", "dev_dependencies"].into_iter().filter_map(|kind| pubspec[kind].as_mapping());
    let required = tables.flat_map(|table| table.keys()).filter_map(|name| Some((REQUIRES, name.as_str()?)));
    Ok(own.chain(required).map(|(key, value)| (key.into(), value.into())).collect())
}
