//! Checks that neither this crate nor `analysis` knows a programming language by name.

use std::fs;
use std::path::{Path, PathBuf};

use snapdex_syntax::profile::Part;
use snapdex_syntax::{Language, Profile};

/// The HTML report is written in these.
const OUTPUT_LANGUAGES: [&str; 2] = ["html", "css"];
/// These are ordinary words too, so only a string that is nothing else counts.
const ORDINARY_WORDS: [&str; 5] = ["c", "r", "go", "make", "notebook"];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let is_product = |path: &PathBuf| {
        path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") && !path.ends_with("neutrality.rs")
    };
    paths
        .flat_map(|path| if path.is_dir() { sources(&path) } else { Vec::from_iter(Some(path).filter(is_product)) })
        .collect()
}

/// The names and extensions of languages in a source text, outside its comments and its tests.
fn languages_in(text: &str) -> Vec<String> {
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let (mut code, mut strings, mut end) = (String::new(), Vec::new(), 0);
    for (part, span) in Profile::of("rust").lexis.regions(text) {
        code += &text[end..if part == Part::Comment { span.start } else { span.end } as usize];
        strings.extend(span.of(text).strip_prefix('"').and_then(|string| string.strip_suffix('"')));
        end = span.end as usize;
    }
    let code = (code + &text[end..]).to_lowercase().replace("xxhash_rust", "");
    let words = Vec::from_iter(code.split(|letter: char| !letter.is_alphanumeric()));
    let mut found = Vec::from_iter(code.contains("family::").then(|| "Family".to_owned()));
    for language in Language::all().filter(|it| it.has_names() && !it.is_manifest()) {
        let name = language.name;
        if !OUTPUT_LANGUAGES.contains(&name) {
            let is_named = strings.contains(&name) || (!ORDINARY_WORDS.contains(&name) && words.contains(&name));
            found.extend(is_named.then(|| name.to_owned()));
            // A path in an example is no rule.
            let is_written =
                |pattern: &String| strings.iter().any(|it| it.ends_with(pattern) && !it.contains([' ', '/']));
            found.extend(language.patterns().filter(is_written));
        }
    }
    found.dedup();
    found
}

#[test]
fn no_language_is_named_outside_its_profile() {
    assert_eq!(
        languages_in("const JAVA_HOOKS = a == \"go\" || b.ends_with(\".pyi\"); // Ruby"),
        [".pyi", "go", "java"]
    );
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let files = [sources(&crates.join("analysis/src")), sources(&crates.join("query/src"))].concat();
    let named = files.iter().map(|path| (path, languages_in(&fs::read_to_string(path).unwrap())));
    let named = Vec::from_iter(named.filter(|(_, languages)| !languages.is_empty()));
    assert!(named.is_empty(), "ask the language's profile instead: {named:#?}");
}
