//! The languages that are marked by a scanner of our own, since their grammars fail on many real files, or
//! would add nothing.

mod dockerfile;
mod groovy;
mod make;
mod stylesheet;
mod vim;

use snapdex_model::facts::Family;

use crate::language::{Files, Language, Method};
use crate::profile::languages as profiles;

pub(super) static CSS: Language = Language {
    name: "css",
    family: Family::Stylesheet,
    profile: &profiles::CSS,
    files: Files { extensions: &["css"], ..Files::NONE },
    method: Method::Scanner(|text, marks| stylesheet::scan(text, marks, false)),
};

pub(super) static SCSS: Language = Language {
    name: "scss",
    family: Family::Stylesheet,
    profile: &profiles::SCSS,
    files: Files { extensions: &["scss"], ..Files::NONE },
    method: Method::Scanner(|text, marks| stylesheet::scan(text, marks, true)),
};

pub(super) static DOCKERFILE: Language = Language {
    name: "dockerfile",
    family: Family::Dockerfile,
    profile: &profiles::DOCKERFILE,
    files: Files { names: &["Dockerfile.*", "Containerfile.*"], extensions: &["dockerfile"], ..Files::NONE },
    method: Method::Scanner(dockerfile::scan),
};

pub(super) static GROOVY: Language = Language {
    name: "groovy",
    family: Family::Groovy,
    profile: &profiles::GROOVY,
    files: Files {
        names: &["Jenkinsfile.*"],
        extensions: &["groovy", "gvy", "gradle"],
        interpreters: &["groovy"],
        ..Files::NONE
    },
    method: Method::Scanner(groovy::scan),
};

pub(super) static MAKE: Language = Language {
    name: "make",
    family: Family::Make,
    profile: &profiles::MAKE,
    files: Files {
        names: &["Makefile.*", "makefile", "GNUmakefile", "Kbuild"],
        extensions: &["mk", "mak"],
        interpreters: &["make"],
        ..Files::NONE
    },
    method: Method::Scanner(make::scan),
};

pub(super) static VIM: Language = Language {
    name: "vim",
    family: Family::Vim,
    profile: &profiles::VIM,
    files: Files { names: &[".vimrc", "vimrc", "_vimrc", ".gvimrc"], extensions: &["vim"], ..Files::NONE },
    method: Method::Scanner(vim::scan),
};

/// The lines of a text, each with those that a backslash at its end joins to it.
fn continued_lines(text: &str) -> impl Iterator<Item = &str> {
    let mut previous = ' ';
    text.split(move |letter| std::mem::replace(&mut previous, letter) != '\\' && letter == '\n')
}

/// The longest start of `text` whose letters all pass a test, and the rest.
fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|letter| !test(letter)).unwrap_or(text.len()))
}

/// The first word of `text`, and the rest from the next word on.
fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = split_while(text.trim_start(), |letter| !letter.is_whitespace());
    (word, rest.trim_start())
}

fn is_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the string that `text` starts with. If it is not closed, it ends with its line, or with the text if
/// the quote is triple.
fn string_length(text: &str, quote: &str) -> usize {
    let (bytes, mut position) = (text.as_bytes(), quote.len());
    while let Some(&byte) = bytes.get(position) {
        match byte {
            b'\\' => position += 2,
            b'\n' if quote.len() == 1 => return position,
            _ if bytes[position..].starts_with(quote.as_bytes()) => return position + quote.len(),
            _ => position += 1,
        }
    }
    text.len()
}

/// The length of the comment in C's style that `text` starts with, if it does.
fn comment_length(text: &str) -> Option<usize> {
    match text.get(..2)? {
        "//" => Some(text.find('\n').unwrap_or(text.len())),
        "/*" => Some(text[2..].find("*/").map_or(text.len(), |end| end + 4)),
        _ => None,
    }
}
