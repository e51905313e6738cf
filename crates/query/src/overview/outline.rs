//! A file's symbols. When they do not all fit, the inner, private and little used ones give way.

use std::cmp::Reverse;

use snapdex_analysis::code::shown_path;
use snapdex_model::{SymbolKind, Visibility};
use snapdex_snapshot::{FileId, StoredSymbol, View};

use super::coverage::Coverage;
use super::{Entry, Overview, Section, Summary};
use crate::read::Read;
use crate::text::{counted, push_line};
use crate::{Answer, Page, Result, Scope, Step};

pub(super) fn answer(view: &View, file: FileId, scope: &Scope) -> Result<Answer<Overview>> {
    let file = view.file(file)?;
    let mut ranked = Vec::new();
    for symbol in view.shown_symbols(file.id)? {
        let obscurity = obscurity(view, &symbol)?;
        let uses = if obscurity == 0 { 0 } else { view.estimate_references_to(symbol.id)? };
        ranked.push(((obscurity, Reverse(uses)), symbol));
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    let entries = scope.page(&ranked).map(|(_, symbol)| Entry::of_symbol(Section::Outline, view, symbol));
    let (title, coverage) = (shown_path(view, file.id)?, Coverage::of(view, &[file])?);
    let next = ranked.is_empty().then(|| Step::new::<Read>(&[("target", &title)]));
    let summary = Summary { path: file.path.to_owned(), coverage, title, is_outline: true };
    let mut answer = Answer { next, ..Answer::new(summary, entries.collect::<Result<_>>()?, ranked.len()) };
    let notes = [
        file.status.is_incomplete().then(|| format!("It was not parsed whole ({}), so symbols may lack.", file.status)),
        file.traits.is_generated.then(|| "It is generated.".to_owned()),
        file.traits.is_vendored.then(|| "It is a copy of another project's code.".to_owned()),
    ];
    answer.notes.extend(notes.into_iter().flatten());
    Ok(answer)
}

/// 0 for what a reader wants first. A symbol never ranks before the one that holds it.
fn obscurity(view: &View, symbol: &StoredSymbol) -> Result<usize> {
    const LOCAL: usize = 8;
    let (mut obscurity, mut next) = (0, Some(*symbol));
    while let Some(step) = next.filter(|_| obscurity < LOCAL) {
        obscurity += usize::from(!step.container.is_empty() || step.parent.is_some())
            + 2 * usize::from(step.kind.is_value())
            + usize::from(step.visibility == Visibility::Private && step.kind != SymbolKind::Constructor)
            + LOCAL * usize::from(step.id != symbol.id && step.kind.is_callable());
        next = step.parent.map(|parent| view.symbol(parent)).transpose()?;
    }
    Ok(obscurity.min(LOCAL))
}

pub(super) fn text(page: &Page<Overview>) -> String {
    let coverage = &page.summary.coverage;
    let sizes = [counted(coverage.lines, "line"), counted(coverage.symbols, "symbol")];
    let facts = Vec::from_iter(coverage.languages.keys().cloned().chain(sizes));
    let mut text = format!("{}  {}\n", page.summary.title, facts.join(", "));
    let mut entries = Vec::from_iter(page.results);
    entries.sort_by_key(|entry| entry.line);
    // The qualified names that the last line stands under, and its own.
    let mut open: Vec<&str> = Vec::new();
    for entry in entries {
        let holder = open.iter().rposition(|&name| name == entry.container);
        open.truncate(holder.map_or(0, |holder| holder + 1));
        if holder.is_none() && !entry.container.is_empty() {
            push_line!(text, "in {}", entry.container);
            open.push(&entry.container);
        }
        let (line, end) = (entry.line.unwrap_or_default(), entry.end_line.unwrap_or_default());
        let lines = if end > line { format!("{line}-{end}") } else { line.to_string() };
        push_line!(text, "{}{lines}  {}", "  ".repeat(open.len()), entry.text);
        open.extend(entry.qualified_name.as_deref());
    }
    text
}
