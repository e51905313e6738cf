//! Finds the tests that a report, or the user, names.

use rustc_hash::FxHashMap;
use snapdex_model::{SymbolKey, is_within};
use snapdex_snapshot::{StoredFile, StoredSymbol, View};
use snapdex_syntax::source::is_named_for_a_runner;

use crate::error::Result;
use crate::paths::{Paths, endings, normal};

/// A test's file, and its symbol unless the whole file is meant.
pub(crate) type Test<'a> = (&'a str, Option<SymbolKey>);

pub(crate) struct TestNames<'a> {
    view: &'a View,
    paths: &'a Paths<'a>,
    /// The test files, by the endings of their paths with and without the extension, as [`plain`] writes them.
    by_words: FxHashMap<String, Vec<&'a StoredFile<'a>>>,
}

/// lcov allows only letters, digits and `_` in a test's name, and a module has dots for slashes.
fn plain(name: &str) -> String {
    name.replace(|sign: char| !sign.is_alphanumeric(), "_")
}

impl<'a> TestNames<'a> {
    pub fn new(view: &'a View, paths: &'a Paths<'a>) -> Self {
        let mut by_words = FxHashMap::<_, Vec<_>>::default();
        for file in paths.files.iter().filter(|file| file.traits.is_test && !file.language.is_empty()) {
            let module = file.path.rsplit_once('.').map(|(module, _)| module);
            for ending in endings(file.path).chain(module.into_iter().flat_map(endings)) {
                by_words.entry(plain(ending)).or_default().push(file);
            }
        }
        Self { view, paths, by_words }
    }

    /// What a report's name for a test means. coverage.py joins contexts with `|`, as in `a.py::test_b[1]|run`.
    pub fn of_report(&self, name: &str) -> Result<Option<Test<'a>>> {
        let name = ["|run", "|setup", "|teardown"].iter().find_map(|phase| name.strip_suffix(phase)).unwrap_or(name);
        let after_each_bar = name.match_indices('|').map(|(bar, _)| &name[bar + 1..]);
        for name in [name].into_iter().chain(after_each_bar) {
            if let Some(test) = self.one(name)? {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    /// What the user's `TEST` means: one test, or all of a package.
    pub fn of_user(&self, name: &str) -> Result<Vec<Test<'a>>> {
        let folder = normal(name.trim_end_matches("..."));
        // A Go package's name starts with that of its module.
        let is_import_path = folder.split_once('/').is_some_and(|(host, _)| host.contains('.'));
        for folder in endings(&folder).filter(|ending| !name.is_empty() && (is_import_path || *ending == folder)) {
            let mut files = Vec::new();
            for file in self.paths.files.iter().filter(|file| file.path != folder && is_within(file.path, folder)) {
                files.extend(self.holds_tests(file)?.then_some(file.path));
            }
            // `go test` runs a package without those below it.
            let is_own = |path: &&str| path.rsplit_once('/').map_or("", |(parent, _)| parent) == folder;
            let is_package = |path: &&str| is_own(path) && path.ends_with(".go");
            if !name.ends_with("...") && files.iter().any(is_package) {
                files.retain(is_own);
            }
            if !files.is_empty() {
                return Ok(files.into_iter().map(|path| (path, None)).collect());
            }
        }
        Ok(Vec::from_iter(self.one(name)?))
    }

    /// `path::Class::name`, `module.Class.name`, `Class#name`, a path alone or a name alone.
    fn one(&self, written: &str) -> Result<Option<Test<'a>>> {
        let (place, inside) = written.split_once("::").unwrap_or((written, ""));
        let path = normal(place);
        let mut files = endings(&path).map(|ending| self.paths.ending_with(ending)).find(|files| !files.is_empty());
        files =
            files.filter(|files| files.iter().any(|file| endings(&path).any(|it| it == file.path)) || files.len() == 1);
        if let Some(files) = files {
            let file = files.iter().min_by_key(|file| file.path.len()).unwrap_or(&files[0]);
            return Ok(self.holds_tests(file)?.then_some((file.path, self.symbol_in(file, inside)?)));
        }
        let name = written.split(['[', '(']).next().unwrap_or_default().replace("::", ".").replace(['#', '\\'], ".");
        let cuts = name.rmatch_indices('.').map(|(dot, _)| (&name[..dot], &name[dot + 1..]));
        for (module, inside) in [(name.as_str(), "")].into_iter().chain(cuts) {
            let mut found = Vec::new();
            for file in self.by_words.get(&plain(module)).into_iter().flatten() {
                found.push((file.path, self.symbol_in(file, inside)?));
            }
            if found.len() > 1 {
                found.retain(|(_, symbol)| symbol.is_some());
            }
            if let [only] = found[..] {
                return Ok(Some(only));
            }
        }
        self.by_name_alone(&name)
    }

    fn by_name_alone(&self, name: &str) -> Result<Option<Test<'a>>> {
        let mut found = Vec::new();
        for id in self.view.symbols_named(name.rsplit('.').next().unwrap_or_default())? {
            let symbol = self.view.symbol(id)?;
            let file = self.view.file(symbol.file)?;
            let is_ours = self.paths.files.first().is_some_and(|own| own.repository == file.repository);
            if is_ours && symbol.is_test && agrees(&symbol, name) {
                found.push((file.path, symbol.kind.is_callable().then_some(symbol.key)));
            }
        }
        Ok(found.pop().filter(|_| found.is_empty()))
    }

    /// The one function of a file that a name means. An inherited test has none.
    fn symbol_in(&self, file: &StoredFile, name: &str) -> Result<Option<SymbolKey>> {
        let (name, mut found) = (name.split('[').next().unwrap_or_default().replace("::", "."), Vec::new());
        for id in self.view.symbols_named(name.rsplit('.').next().unwrap_or_default())? {
            if self.view.file_of(id)? == file.id {
                found.extend(Some(self.view.symbol(id)?).filter(|it| it.kind.is_callable() && agrees(it, &name)));
            }
        }
        if found.len() > 1 {
            found.retain(|symbol| symbol.qualified_name() == name);
        }
        Ok(found.pop().filter(|_| found.is_empty()).map(|symbol| symbol.key))
    }

    pub fn holds_tests(&self, file: &StoredFile) -> Result<bool> {
        if file.traits.is_test && is_named_for_a_runner(file.path) {
            return Ok(true);
        }
        for id in self.view.symbols_in(file.id)? {
            if self.view.symbol(id)?.is_test {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Whether a symbol's qualified name and a written one are the same, as far back as both go.
fn agrees(symbol: &StoredSymbol, written: &str) -> bool {
    std::iter::zip(symbol.qualified_name().rsplit('.'), written.rsplit('.')).all(|(own, other)| own == other)
}
