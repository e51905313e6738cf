//! Build constraints, which decide among namesakes in one package.

use crate::engine::{Engine, FileId};
use crate::paths;

/// The usual one comes first. That is fixed, so that an index does not depend on the machine that made it.
const SYSTEMS: &[&str] = &[
    "linux",
    "darwin",
    "windows",
    "freebsd",
    "netbsd",
    "openbsd",
    "dragonfly",
    "solaris",
    "illumos",
    "aix",
    "android",
    "ios",
    "plan9",
    "js",
    "wasip1",
    "zos",
];
const ARCHITECTURES: &[&str] = &[
    "amd64", "arm64", "386", "arm", "wasm", "ppc64le", "ppc64", "s390x", "riscv64", "loong64", "mips", "mipsle",
    "mips64", "mips64le",
];
const MAX_NESTING: usize = 16;

/// What a file asks of a build.
#[derive(Clone, Copy)]
struct Constraints<'a> {
    system: Option<&'a str>,
    architecture: Option<&'a str>,
    /// As in a `//go:build` line; may be empty.
    expression: &'a str,
}

#[derive(Clone, Copy)]
struct Build<'a> {
    system: &'a str,
    architecture: &'a str,
    /// A tag given on the command line, or nothing.
    tag: &'a str,
}

/// Whether `file` is part of the first build that the file being resolved is part of.
pub(super) fn is_built_with_home(engine: &mut Engine, file: FileId) -> bool {
    let other = Constraints::of(engine, file);
    if other.system.is_none() && other.architecture.is_none() && other.expression.is_empty() {
        return true;
    }
    let home = Constraints::of(engine, FileId::HOME);
    let usual = Build {
        system: home.system.unwrap_or(SYSTEMS[0]),
        architecture: home.architecture.unwrap_or(ARCHITECTURES[0]),
        tag: "",
    };
    let words = home.expression.split(|letter| !is_in_tag(letter)).filter(|word| !word.is_empty());
    let variants = words.chain(SYSTEMS.iter().copied()).map(|word| match word {
        _ if SYSTEMS.contains(&word) => Build { system: word, ..usual },
        _ if ARCHITECTURES.contains(&word) => Build { architecture: word, ..usual },
        _ => Build { tag: word, ..usual },
    });
    [usual].into_iter().chain(variants).find(|build| build.includes(home)).unwrap_or(usual).includes(other)
}

impl<'a> Constraints<'a> {
    fn of(engine: &mut Engine<'a>, file: FileId) -> Self {
        let stem = paths::file_name(engine.path(file)).trim_end_matches(".go").trim_end_matches("_test");
        let mut suffixes = stem.split_once('_').map_or("", |(_, rest)| rest).rsplit('_').peekable();
        let architecture = suffixes.next_if(|suffix| ARCHITECTURES.contains(suffix));
        let system = suffixes.next_if(|suffix| SYSTEMS.contains(suffix));
        Self { system, architecture, expression: engine.settings(file, "build").next().unwrap_or_default() }
    }
}

impl Build<'_> {
    fn includes(self, file: Constraints) -> bool {
        file.system.into_iter().chain(file.architecture).all(|tag| self.has(tag))
            && (file.expression.is_empty() || self.any(&mut { file.expression }, 0))
    }

    fn has(self, tag: &str) -> bool {
        match tag {
            "unix" => !matches!(self.system, "windows" | "plan9" | "js" | "wasip1" | "zos"),
            "gc" | "cgo" => true,
            _ => tag.starts_with("go1.") || [self.system, self.architecture, self.tag].contains(&tag),
        }
    }

    /// Reads alternatives joined by `||`, each of terms joined by `&&`.
    fn any(self, text: &mut &str, depth: usize) -> bool {
        let (mut any, mut all) = (false, self.term(text, depth));
        loop {
            if take(text, "&&") {
                all &= self.term(text, depth);
            } else if take(text, "||") {
                (any, all) = (any || all, self.term(text, depth));
            } else {
                return any || all;
            }
        }
    }

    fn term(self, text: &mut &str, depth: usize) -> bool {
        let is_negated = take(text, "!");
        if depth < MAX_NESTING && take(text, "(") {
            let holds = self.any(text, depth + 1);
            return take(text, ")") && holds != is_negated;
        }
        let (tag, rest) = text.split_at(text.find(|letter| !is_in_tag(letter)).unwrap_or(text.len()));
        *text = rest;
        self.has(tag) != is_negated
    }
}

fn take(text: &mut &str, mark: &str) -> bool {
    *text = text.trim_start();
    text.strip_prefix(mark).map(|rest| *text = rest).is_some()
}

fn is_in_tag(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '.')
}
