//! From the string in an import to a file.

use super::tsconfig::Config;
use super::{globals, packages, sources, workspace};
use crate::engine::{Engine, FileId, Origin, Trusted, Type};
use crate::paths;

const SCHEMES: [&str; 7] = ["bun", "cloudflare", "http", "https", "jsr", "node", "npm"];
/// Without `constants` and `domain`, which are as a rule a project's own.
const NODE_MODULES: &str = "assert assert/strict async_hooks buffer child_process cluster console crypto dgram \
    diagnostics_channel dns dns/promises events fs fs/promises http http2 https inspector module net os path \
    path/posix path/win32 perf_hooks process punycode querystring readline readline/promises repl stream \
    stream/consumers stream/promises stream/web string_decoder timers timers/promises tls tty url util util/types \
    v8 vm wasi worker_threads zlib";

pub(super) fn module<'a>(engine: &mut Engine<'a>, file: FileId, specifier: &'a str) -> Type {
    // Bundlers take options after a question mark.
    let specifier = specifier.split('?').next().unwrap_or(specifier);
    let folder = paths::folder(engine.path(file));
    let is_relative = matches!(specifier.split('/').next(), Some("." | ".."));
    let found = match is_relative {
        true => paths::join(folder, specifier).and_then(|path| match specifier.ends_with(['/', '.']) {
            true => packages::in_folder(engine, &path),
            false => packages::file_or_folder(engine, &path),
        }),
        false => mapped(engine, folder, specifier),
    };
    let is_by_convention = found.is_none() && packages::usual_alias(specifier).is_some();
    match found.or_else(|| (!is_relative).then(|| packages::imported(engine, file, specifier))?) {
        Some(found) => engine.module_of(found).inferred_if(is_by_convention),
        None if is_relative || ["@/", "~", "#", "/"].iter().any(|start| specifier.starts_with(start)) => Type::UNKNOWN,
        None => globals::ambient_module(engine, file, specifier).unwrap_or_else(|| {
            let origin = origin_of(engine, specifier);
            engine.outside(specifier, origin)
        }),
    }
}

/// A bundler's settings can make any name an alias, so only the platform and the manifests account for one.
fn origin_of(engine: &mut Engine, specifier: &str) -> Origin {
    let is_address = specifier.split_once(':').is_some_and(|(scheme, _)| SCHEMES.contains(&scheme));
    let (package, _) = workspace::split(specifier);
    match () {
        _ if is_address || NODE_MODULES.split_whitespace().any(|module| module == specifier) => Origin::Known,
        _ if engine.is_dependency(package) => Origin::Dependency,
        _ => Origin::Assumed,
    }
}

/// What the nearest configuration around `folder` that maps `specifier` maps it to.
fn mapped(engine: &mut Engine, folder: &str, specifier: &str) -> Option<FileId> {
    paths::outwards(folder).find_map(|folder| {
        let config = Config::in_folder(engine, folder)?;
        mapped_by(engine, &config, specifier).or_else(|| {
            config.siblings(engine).iter().find_map(|path| {
                let file = engine.file_at(path)?;
                let sibling = Config::of(engine, file);
                mapped_by(engine, &sibling, specifier)
            })
        })
    })
}

fn mapped_by(engine: &mut Engine, config: &Config, specifier: &str) -> Option<FileId> {
    let by_paths = config.targets(engine, specifier).iter().find_map(|path| packages::file_or_folder(engine, path));
    by_paths.or_else(|| {
        let path = paths::join(&config.folder(engine, "baseUrl")?, specifier)?;
        sources::source_file(engine, &path).or_else(|| sources::index_file(engine, &path))
    })
}
