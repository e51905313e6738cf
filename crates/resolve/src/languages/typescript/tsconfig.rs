//! The `paths` and `baseUrl` of `tsconfig.json` and `jsconfig.json`.

use super::{sources, workspace};
use crate::engine::{Engine, FileId};
use crate::paths;

/// The most files that one configuration is spread over.
const MAX_EXTENDED: usize = 16;
/// The most referenced projects that are tried.
const MAX_REFERENCES: usize = 8;

/// A configuration, and then those that it extends, each before those that it overrides.
pub(super) struct Config(Vec<FileId>);

impl Config {
    pub fn in_folder(engine: &mut Engine, folder: &str) -> Option<Self> {
        let mut names = ["tsconfig.json", "jsconfig.json"].into_iter();
        let file = names.find_map(|name| engine.file_at(&paths::join(folder, name)?))?;
        Some(Self::of(engine, file))
    }

    pub fn of(engine: &mut Engine, file: FileId) -> Self {
        let (mut files, mut pending) = (Vec::new(), vec![file]);
        while let Some(file) = pending.pop().filter(|_| files.len() < MAX_EXTENDED) {
            if !files.contains(&file) {
                files.push(file);
                let extended = engine.settings(file, "extends");
                pending.extend(extended.filter_map(|specifier| extended_file(engine, file, specifier)));
            }
        }
        Self(files)
    }

    /// The file whose value of an option applies.
    fn setting(&self, engine: &mut Engine, key: &str) -> Option<FileId> {
        self.0.iter().copied().find(|&file| engine.settings(file, key).next().is_some())
    }

    /// The folder that an option names.
    pub fn folder(&self, engine: &mut Engine, key: &str) -> Option<String> {
        let file = self.setting(engine, key)?;
        let value = engine.settings(file, key).next()?;
        self.join(engine, paths::folder(engine.path(file)), value)
    }

    /// The paths that its `paths` give for a specifier.
    pub fn targets(&self, engine: &mut Engine, specifier: &str) -> Vec<String> {
        let Some(file) = self.setting(engine, "paths") else { return Vec::new() };
        let base_url = self.folder(engine, "baseUrl");
        let base = base_url.as_deref().unwrap_or(paths::folder(engine.path(file)));
        let targets = sources::map(engine.settings(file, "paths"), specifier);
        targets.iter().filter_map(|target| self.join(engine, base, target)).collect()
    }

    /// The settings of a folder's files may be in `tsconfig.app.json`, which `tsconfig.json` only refers to.
    pub fn siblings(&self, engine: &mut Engine) -> Vec<String> {
        let folder = paths::folder(engine.path(self.0[0]));
        let references = engine.settings(self.0[0], "references").filter_map(|path| paths::join(folder, path));
        references.filter(|path| paths::folder(path) == folder).take(MAX_REFERENCES).collect()
    }

    fn join(&self, engine: &Engine, base: &str, path: &str) -> Option<String> {
        match path.strip_prefix("${configDir}") {
            Some(path) => paths::join(paths::folder(engine.path(self.0[0])), path),
            None => paths::join(base, path),
        }
    }
}

fn extended_file(engine: &mut Engine, file: FileId, specifier: &str) -> Option<FileId> {
    let (from, path) = match specifier.starts_with('.') {
        true => (file, specifier),
        false => workspace::named_by(engine, file, specifier)?,
    };
    let path = paths::join(paths::folder(engine.path(from)), path)?;
    let candidates = [Some(format!("{path}.json")), paths::join(&path, "tsconfig.json")];
    engine.file_at(&path).or_else(|| candidates.iter().flatten().find_map(|path| engine.file_at(path)))
}
