//! Which new names a language allows.

use snapdex_model::SymbolKind;
use snapdex_snapshot::StoredSymbol;

use crate::text::{clip, is_in_name};
use crate::{Error, Result};

const LONGEST_NAME: usize = 200;

const RESERVED: &[(&str, &str)] = &[
    (
        "python",
        "False None True and as assert async await break class continue def del elif else except finally for from \
        global if import in is lambda nonlocal not or pass raise return try while with yield",
    ),
    (
        "javascript",
        "await break case catch class const continue debugger default delete do else enum export extends false finally \
        for function if implements import in instanceof interface let new null package private protected public return \
        static super switch this throw true try typeof var void while with yield",
    ),
    (
        "rust",
        "_ Self abstract as async await become box break const continue crate do dyn else enum extern false final fn \
        for gen if impl in let loop macro match mod move mut override priv pub ref return self static struct super \
        trait true try type typeof unsafe unsized use virtual where while yield",
    ),
    (
        "go",
        "_ break case chan const continue default defer else fallthrough for func go goto if import interface map \
        package range return select struct switch type var",
    ),
    (
        "java",
        "abstract assert boolean break byte case catch char class const continue default do double else enum extends \
        false final finally float for goto if implements import instanceof int interface long native new null package \
        private protected public return short static super switch synchronized this throw throws transient true try \
        void volatile while",
    ),
    (
        "c",
        "auto break case char const continue default do double else enum extern float for goto if inline int long \
        register restrict return short signed sizeof static struct switch typedef union unsigned void volatile while",
    ),
];

pub(super) fn is_member(symbol: &StoredSymbol) -> bool {
    matches!(symbol.kind, SymbolKind::Method | SymbolKind::Field)
}

pub(super) fn is_identifier(name: &str, language: &str) -> bool {
    let is_script = language == "javascript";
    let name = name.strip_prefix('#').filter(|_| is_script).unwrap_or(name);
    let is_part = |it: char| is_in_name(it) || (it == '$' && (is_script || language == "java"));
    name.starts_with(|first: char| !first.is_numeric()) && name.chars().all(is_part)
}

/// Fails unless a symbol of this family of languages can be called `name`.
pub(super) fn check(name: &str, symbol: &StoredSymbol, language: &str) -> Result<()> {
    let mut reserved =
        RESERVED.iter().filter(|(family, _)| *family == language).flat_map(|(_, words)| words.split(' '));
    let problem = if name.len() > LONGEST_NAME || !is_identifier(name, language) {
        "is not an identifier. Give the bare name, without its type or module"
    } else if name == symbol.name {
        "is its name already. Give another"
    } else if !(language == "javascript" && is_member(symbol)) && reserved.any(|word| word == name) {
        "is a reserved word. Give another"
    } else {
        return Ok(());
    };
    Err(Error::argument("new_name", format!("`{}` {problem}.", clip(name, 60))))
}
