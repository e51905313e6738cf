//! Dart's libraries, which are files, and the packages that `pubspec.yaml` names.

use snapdex_model::Outline;
use snapdex_model::facts::{DefId, DefKind, Expr, Space, class_based as keys};

use super::language::Modules;
use crate::engine::{Engine, FileId, Found, Origin, Type};
use crate::paths;

const PACKAGE: &str = "package";
const LIBRARY: &str = "library";

pub(super) struct Libraries;

impl Modules for Libraries {
    fn list(&self, path: &str, outline: &Outline, add: &mut dyn FnMut(&str, &str)) {
        let topic = if paths::file_name(path) == "pubspec.yaml" { PACKAGE } else { LIBRARY };
        outline.settings_named(keys::NAME).for_each(|name| add(topic, name));
    }

    fn package_of<'o>(&self, _: &'o Outline) -> Option<&'o str> {
        None
    }

    fn module<'a>(&self, engine: &mut Engine<'a>, file: FileId, uri: &'a str) -> Type {
        if uri.starts_with("dart:") {
            return engine.standard(uri);
        }
        let target = match uri.strip_prefix("package:").and_then(|rest| rest.split_once('/')) {
            Some((package, rest)) => {
                let Some(manifest) = nearest(engine, PACKAGE, package, file) else {
                    let origin = if engine.is_dependency(package) { Origin::Dependency } else { Origin::Assumed };
                    return engine.outside(uri, origin);
                };
                engine.file_beside(manifest, &format!("lib/{rest}"))
            }
            None => engine.file_beside(file, uri).or_else(|| nearest(engine, LIBRARY, uri, file)),
        };
        target.map_or(Type::UNKNOWN, |target| engine.module_of(target))
    }

    fn in_other_files<'a>(&self, engine: &mut Engine<'a>, file: FileId, name: &'a str, space: Space) -> Found {
        let hiding = |setting: &'a str| setting.strip_prefix(name)?.strip_prefix(' ');
        let hidden: Vec<_> = engine.settings(file, keys::HIDDEN).filter_map(hiding).collect();
        if hidden.is_empty() {
            return engine.globbed_inside(file.root(), name, space);
        }
        let facts = engine.facts(file);
        let sources = facts.header(DefId::ROOT, DefKind::Glob).map(|glob| facts.def(glob).value);
        let shows = |&source: &_| !matches!(facts.expr(source), Expr::Module(uri) if hidden.contains(&facts.name(uri)));
        let declared = sources.filter(shows).find_map(|source| {
            let library = engine.value(file, source);
            Some(engine.member(library, name, space)).filter(|found| !found.hits().is_empty())
        });
        declared.unwrap_or_default()
    }
}

fn nearest(engine: &mut Engine, topic: &str, name: &str, asker: FileId) -> Option<FileId> {
    let files = engine.listed(topic, name, asker);
    engine.nearest(asker, files)
}
