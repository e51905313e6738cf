use std::path::Path;

use crate::{Problem, Report};

const LCOV: &str = "TN:adds\nSF:a.c\nFN:1,3,f\nFNDA:1,f\nDA:2,4,hash\nDA:3,0\nend_of_record\n";
const GO: &str = "mode: set\nexample.com/m/a.go:2.14,2.30 1 1\nexample.com/m/a.go:3.2,3.9 1 0\n";
const COBERTURA: &str = r#"<?xml version="1.0"?><!DOCTYPE coverage SYSTEM "coverage-04.dtd"><coverage>
    <class filename="a.py"><lines><line number="2" hits="1e3"/><line number="3" hits="0"/></lines></class></coverage>"#;
const JACOCO: &str = r#"<report name="r"><package name="p"><sourcefile name="A.java">
    <line nr="2" mi="1" ci="2"/><line nr="3" mi="2" ci="0"/></sourcefile></package></report>"#;
const ISTANBUL: &str = r#"{"a.js": {"statementMap": {"0": {"start": {"line": 2}}, "1": {"start": {"line": 3}}},
    "s": {"0": 1, "1": 0}}}"#;
const PYTHON: &str = r#"{"meta": {}, "files": {"a.py": {"executed_lines": [2], "missing_lines": [3],
    "contexts": {"2": ["", "adds"]}}}}"#;

fn read(bytes: impl Into<Vec<u8>>) -> Result<Report, Problem> {
    super::read(Path::new(""), bytes.into())
}

fn lines(report: &Report) -> Vec<(u32, bool, usize)> {
    report.files.values().flat_map(|file| &file.lines).map(|(&at, line)| (at, line.ran, line.tests.len())).collect()
}

#[test]
fn each_format_tells_what_ran_however_it_was_saved() {
    for (text, tests) in [(LCOV, 1), (GO, 0), (COBERTURA, 0), (JACOCO, 0), (ISTANBUL, 0), (PYTHON, 1)] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        for bytes in [text.into(), windows.into_bytes(), wide] {
            assert_eq!(lines(&read(bytes).unwrap()), [(2, true, tests), (3, false, 0)], "{text}");
        }
    }
}

#[test]
fn a_report_that_is_cut_short_says_so() {
    for (text, first) in [(LCOV, 4), (COBERTURA, 75), (JACOCO, 1), (ISTANBUL, 1), (PYTHON, 1), (GO, 44)] {
        for end in first..text.trim_end().len() {
            assert!(matches!(read(&text[..end]), Err(Problem::Truncated)), "{}", &text[..end]);
        }
    }
    assert!(matches!(read(format!("SF:b.c\nDA:1,1\n{LCOV}")), Err(Problem::Truncated)));
    assert!(matches!(read(*b"SQLite format 3\0\x10\0........\0\0\0\0\0\x02"), Err(Problem::Truncated)));
}

#[test]
fn other_files_are_refused() {
    for text in ["hello", "<html></html>", "<coverage><project/></coverage>", r#"{"total": {}}"#, "\x01\u{c0}\0\0\x10"]
    {
        assert!(matches!(read(text), Err(Problem::Unknown)), "{text}");
    }
    for text in ["", "mode: set\n", "{}", "<coverage/>", "TN:\n"] {
        assert!(matches!(read(text), Err(Problem::Empty)), "{text}");
    }
    for text in ["SF:a\nDA:x\nend_of_record", "mode: set\na.go:9.1,2.1 1 1\n", "<coverage><a></coverage>"] {
        assert!(matches!(read(text), Err(Problem::Malformed(_))), "{text}");
    }
}
