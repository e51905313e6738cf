//! Finds the language of a file, and the profile of a language.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::language::{Files, Language};
use crate::languages::LANGUAGES;
use crate::profile::Profile;
use crate::profile::languages::PLAIN;

/// The names that people and Linguist use, in lower case and with hyphens, where they are not ours.
const OTHER_NAMES: &[(&str, &[&str])] = &[
    ("bash", &["shell", "sh", "shell-script", "zsh"]),
    ("cpp", &["c++", "cuda"]),
    ("csharp", &["c#", "cake"]),
    ("dockerfile", &["containerfile"]),
    ("fsharp", &["f#"]),
    ("go", &["golang"]),
    ("groovy", &["gradle"]),
    ("erb", &["html+erb"]),
    ("html", &["xhtml", "html+django"]),
    ("javascript", &["js", "node", "jsx"]),
    ("json", &["jsonc", "json5", "json-with-comments"]),
    ("make", &["makefile", "bsdmake"]),
    ("markdown", &["md", "mdx"]),
    ("notebook", &["jupyter-notebook", "ipython-notebook"]),
    ("powershell", &["pwsh", "posh"]),
    ("python", &["py", "python3", "starlark"]),
    ("r", &["rscript"]),
    ("razor", &["html+razor"]),
    ("ruby", &["rb"]),
    ("rust", &["rs"]),
    ("typescript", &["ts"]),
    ("vim", &["vim-script", "viml", "vimscript"]),
    ("yaml", &["yml"]),
];

type Profiles = LazyLock<FxHashMap<&'static str, &'static Profile>>;

static BY_NAME: Profiles = LazyLock::new(|| Language::all().map(|row| (row.name, row.profile)).collect());
static BY_EXTENSION: Profiles = LazyLock::new(|| {
    let rows = LANGUAGES.iter().rev();
    rows.flat_map(|row| row.files.extensions.iter().map(|&extension| (extension, row.profile))).collect()
});

impl Profile {
    /// The profile of the language that a snapshot stores under this name. Other files get a plain one, in which all
    /// text is code.
    pub fn of(language: &str) -> &'static Self {
        BY_NAME.get(language).copied().unwrap_or(&PLAIN)
    }

    /// The same by the extension of `path`, where a file's text is not at hand.
    pub fn of_path(path: &str) -> &'static Self {
        let extension = path.rsplit_once('.').map_or("", |(_, extension)| extension);
        let in_other_case = || BY_EXTENSION.get(&*extension.to_ascii_lowercase());
        BY_EXTENSION.get(extension).or_else(in_other_case).copied().unwrap_or(&PLAIN)
    }

    /// Whether the file at `path` goes by its folder's name, as a package's own module does.
    pub fn stands_for_folder(path: &str) -> bool {
        let stem = path.rsplit('/').next().and_then(|name| name.split('.').next());
        stem.is_some_and(|stem| Self::of_path(path).modules.folder_files.contains(&stem))
    }
}

impl Language {
    /// Every row.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        LANGUAGES.iter().copied()
    }

    /// The language with this name, other than a package manifest's.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|language| language.name == name && !language.is_manifest())
    }

    /// The language that a `linguist-language` attribute names, such as `C++` or `Shell`.
    pub fn marked(name: &str, path: &str, text: &str) -> Option<&'static Self> {
        let name = Self::stored_name(name);
        // Of the rows that share the name, the file's own fits best.
        let rows = || Self::all().filter(|row| row.name == name && !row.is_manifest());
        let detected = detect(path, text).filter(|detected| detected.name == name);
        detected.or_else(|| rows().find(|row| (row.files.content)(text))).or_else(|| rows().next())
    }

    /// The stored name of the language that a user writes so, as `cpp` for `C++`.
    pub fn stored_name(written: &str) -> String {
        let written = written.to_lowercase().replace(['_', ' '], "-");
        OTHER_NAMES.iter().find(|(_, names)| names.contains(&&*written)).map_or(written, |row| row.0.to_owned())
    }

    /// Whether the files of the language with this stored name define remote calls.
    pub fn defines_services(language: &str) -> bool {
        language == "protobuf"
    }

    /// Whether asking for the language `wanted` takes in the files of `language`. Both are stored names.
    pub fn includes(wanted: &str, language: &str) -> bool {
        wanted == language || matches!((wanted, language), ("typescript", "tsx") | ("php", "blade") | ("jinja", "html"))
    }
}

/// The language of a file, by its name, else its extension in any letter case, else its shebang.
pub fn detect(path: &str, text: &str) -> Option<&'static Language> {
    let file_name = path.rsplit('/').next().unwrap_or(path);
    let extension = file_name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let stem = file_name.split('.').next().filter(|_| !extension.ends_with("ignore")).unwrap_or_default();
    let find = |matches: &dyn Fn(&Files) -> bool| {
        Language::all().find(|language| matches(&language.files) && (language.files.content)(text))
    };
    find(&|files| files.names.contains(&file_name) || files.path.is_some_and(|is_one| is_one(path)))
        .or_else(|| find(&|files| files.extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))))
        .or_else(|| find(&|files| files.names.iter().any(|name| name.strip_suffix(".*") == Some(stem))))
        .or_else(|| interpreter(text).and_then(|program| find(&|files| files.interpreters.contains(&program))))
}

fn interpreter(text: &str) -> Option<&str> {
    let words = text.strip_prefix("#!")?.lines().next()?.split_whitespace();
    let mut programs = words.filter_map(|word| word.rsplit('/').next());
    let program = programs.find(|word| *word != "env" && !word.starts_with('-') && !word.contains('='))?;
    Some(program.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.'))
}
