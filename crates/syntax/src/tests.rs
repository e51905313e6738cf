//! What holds in every language.

use snapdex_model::{ParseStatus, Symbol};

use crate::{Extraction, Extractor, Language, Limits, detect};

fn python(text: &str, limits: &Limits) -> Extraction {
    Extractor::new().extract(Language::named("python").unwrap(), text, limits)
}

/// A line for each symbol: its visibility, kind, name and lines.
pub(crate) fn outline(symbols: &[Symbol]) -> Vec<String> {
    let describe = |symbol: &Symbol| {
        let Symbol { kind, visibility, start_line, end_line, .. } = symbol;
        let test = if symbol.is_test { " test" } else { "" };
        format!("{visibility} {kind} {} {start_line}-{end_line}{test}", symbol.qualified_name())
    };
    symbols.iter().map(describe).collect()
}

/// Reads every beginning of a text, as an editor would hand it over, and asserts that no symbol lies beyond it.
pub(crate) fn assert_prefixes_are_read(language: &Language, text: &str) {
    let mut extractor = Extractor::new();
    for (end, _) in text.char_indices() {
        let facts = extractor.extract(language, &text[..end], &Limits::default());
        assert!(facts.symbols.iter().all(|symbol| symbol.span.end as usize <= end), "{}", &text[..end]);
    }
}

#[test]
fn a_language_is_known_by_name_extension_or_shebang() {
    let name = |path, text| detect(path, text).map(|language| language.name);
    assert_eq!(name("a/B.PY", ""), Some("python"));
    assert_eq!(name("bin/tool", "#!/usr/bin/env -S python3.12 -u\n"), Some("python"));
    assert_eq!(name("pyproject.toml", ""), Some("toml"));
    assert_eq!(name("bin/tool", "python"), None);
}

#[test]
fn a_syntax_error_keeps_the_definitions_around_it() {
    let facts = python("def before(): ...\nx = = 1\ndef after(): ...\n", &Limits::default());
    let names: Vec<_> = facts.symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    assert!(names.contains(&"before") && names.contains(&"after"), "{names:?}");
    assert_eq!((facts.status, facts.error_lines), (ParseStatus::Partial, vec![2]));
}

#[test]
fn deep_nesting_is_read_or_cut_without_overflowing_the_stack() {
    let nested = |depth| format!("x = {}1{}\ndef after(): ...\n", "[\n".repeat(depth), "]\n".repeat(depth));
    assert_eq!(python(&nested(3_000), &Limits::default()).status, ParseStatus::Parsed);
    let cut = python(&nested(16_000), &Limits::default());
    assert_eq!((cut.status, cut.symbols.len()), (ParseStatus::TooDeep, 2));
}

#[test]
fn each_limit_gives_its_reason() {
    let text = "def function(): ...\n";
    assert_eq!(python(text, &Limits { size: 10, ..Limits::default() }).status, ParseStatus::TooLarge);
    assert_eq!(python(text, &Limits { line_length: 10, ..Limits::default() }).status, ParseStatus::LineTooLong);
    let for_the_grammar = format!("print a\n{}", text.repeat(20_000));
    assert_eq!(python(&for_the_grammar, &Limits { effort: 0, ..Limits::default() }).status, ParseStatus::TooCostly);
    let comments = |lines: usize| format!("x = 1\n{}{text}", "# a line of a long comment, é\n".repeat(lines));
    assert_eq!(python(&comments(20_000), &Limits::default()).status, ParseStatus::Parsed);
    // Only a file with an error reaches the parser with its comments, over which the parser reads far ahead.
    assert_eq!(python(&(comments(1_000) + ")"), &Limits::default()).status, ParseStatus::Partial);
    assert_eq!(python(&(comments(20_000) + ")"), &Limits::default()).status, ParseStatus::TooCostly);
}

#[test]
fn moving_lines_and_editing_statements_leaves_the_outline_alone() {
    let before = python("def total(items) -> int:\n    return sum(items)\n", &Limits::default());
    // What a call passes is part of the outline, for it tells the callee's types.
    let edited = "\n\ndef total(items) -> int:\n    if not items:\n        return 0\n    return sum(items)\n";
    let after = python(edited, &Limits::default());
    assert_eq!(before.outline, after.outline);
    assert_eq!(before.symbols[0].local_key, after.symbols[0].local_key);
    assert_ne!(before.body, after.body);
}
