//! Syntax errors, and what compilers reported through SCIP.

use snapdex_analysis::code::{parse_as, snippet};
use snapdex_model::{AnnotationKind, ParseStatus};
use snapdex_snapshot::{StoredFile, View};

use super::Check;
use super::finding::{Finding, Outcome, Severity};
use super::survey::Survey;
use crate::Result;
use crate::text::{clip, counted, single_spaced};

/// A file's later syntax errors tend to follow from its first.
const MOST_SYNTAX_ERRORS: usize = 5;
const LONGEST_MESSAGE: usize = 300;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let view = survey.view;
    let mut findings =
        survey.gather(&survey.files, |file| Ok([syntax_errors(view, file)?, reported(view, file)?].concat()))?;
    findings.sort_by_key(|finding| finding.severity);
    let count = |severity| findings.iter().filter(|finding| finding.severity == Some(severity)).count();
    let kinds = [(Severity::Error, "error"), (Severity::Warning, "warning"), (Severity::Hint, "hint")];
    let headline = kinds.map(|(severity, noun)| counted(count(severity), noun)).join(", ");
    let mut notes = vec!["Nothing was compiled: only a SCIP index brings a compiler's messages.".to_owned()];
    if survey.files.iter().any(|file| file.status == ParseStatus::Partial) {
        notes.push(format!(
            "A syntax error may be valid code that the grammar lacks. A file shows its first {MOST_SYNTAX_ERRORS}."
        ));
    }
    let unparsed =
        survey.files.iter().filter(|file| file.status.is_incomplete() && file.status != ParseStatus::Partial).count();
    notes
        .extend((unparsed > 0).then(|| format!("Not checked: {} over a limit on parsing.", counted(unparsed, "file"))));
    Ok(Outcome::new(headline, findings, notes))
}

/// A snapshot says only that a file has errors, so it is parsed again.
fn syntax_errors(view: &View, file: &StoredFile) -> Result<Vec<Finding>> {
    if file.status != ParseStatus::Partial {
        return Ok(Vec::new());
    }
    let lines = parse_as(file, &view.text(file.id)?).error_lines;
    if lines.is_empty() {
        return Ok(vec![diagnostic(view, file, None, Severity::Error, "syntax error".to_owned())?]);
    }
    let at_line = |&line: &u32| {
        diagnostic(
            view,
            file,
            Some(line),
            Severity::Error,
            format!("syntax error: {}", snippet(view, file.id, line, 0)?),
        )
    };
    lines.iter().take(MOST_SYNTAX_ERRORS).map(at_line).collect()
}

fn reported(view: &View, file: &StoredFile) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    for annotation in view.annotations_in(file.id)? {
        let severity = match annotation.kind {
            AnnotationKind::Error => Severity::Error,
            AnnotationKind::Warning => Severity::Warning,
            AnnotationKind::Hint => Severity::Hint,
            _ => continue,
        };
        let message = single_spaced(&annotation.text);
        let text = format!("{}: {}", annotation.kind, clip(&message, LONGEST_MESSAGE));
        findings.push(diagnostic(view, file, Some(annotation.line), severity, text)?);
    }
    Ok(findings)
}

fn diagnostic(view: &View, file: &StoredFile, line: Option<u32>, severity: Severity, text: String) -> Result<Finding> {
    let subject = text.clone();
    Ok(Finding {
        severity: Some(severity),
        subject,
        ..Finding::of_file(Check::Diagnostics, view, file.id, line, text)?
    })
}
