//! The results of a search as plain text, grouped by file.

use snapdex_model::SymbolKind;

use super::{Hit, Mode, Search};
use crate::Page;
use crate::text::{clip, counted, push_line};

const MAX_SHOWN_CHARACTERS: usize = 140;

pub(super) fn write(page: &Page<Search>) -> String {
    let is_exact = matches!(page.summary.mode, Mode::Text | Mode::Regex);
    let mut text = match page.summary.mode {
        _ if page.total == 0 => "no matches".to_owned(),
        _ if page.summary.uncounted => format!("over {}", counted(page.total, if is_exact { "line" } else { "match" })),
        Mode::Text | Mode::Regex => counted(page.total, "line"),
        Mode::Symbol => counted(page.total, "definition"),
        _ => "best matches first".to_owned(),
    };
    text.push('\n');
    let mut previous: Option<&Hit> = None;
    for hit in page.results {
        let neighbour =
            previous.replace(hit).filter(|previous| (&previous.repo, &previous.path) == (&hit.repo, &hit.path));
        if neighbour.is_none() {
            push_line!(text, "{}", page.path(&hit.repo, &hit.path));
        }
        if is_exact { write_line(&mut text, hit, neighbour) } else { write_definition(&mut text, hit) }
    }
    text
}

/// Lines of one definition name it once.
fn write_line(text: &mut String, hit: &Hit, neighbour: Option<&Hit>) {
    let is_new = neighbour.is_none_or(|neighbour| neighbour.qualified_name != hit.qualified_name);
    match &hit.qualified_name {
        Some(name) if is_new => push_line!(text, "  {}  {name}  {}", hit.line, hit.text.trim()),
        Some(_) => push_line!(text, "    {}  {}", hit.line, hit.text.trim()),
        None => push_line!(text, "  {}  {}", hit.line, hit.text.trim()),
    }
}

fn write_definition(text: &mut String, hit: &Hit) {
    let end = if hit.end_line > hit.line { format!("-{}", hit.end_line) } else { String::new() };
    let source = clip(hit.text.trim(), MAX_SHOWN_CHARACTERS);
    match (&hit.qualified_name, hit.kind) {
        (Some(name), Some(SymbolKind::Section)) => push_line!(text, "  {}{end}  section {name}", hit.line),
        (Some(name), _) if hit.name.as_ref() != Some(name) || !source.contains(name.as_str()) => {
            push_line!(text, "  {}{end}  {name}  {source}", hit.line);
        }
        _ => push_line!(text, "  {}{end}  {source}", hit.line),
    }
    for line in &hit.matches {
        push_line!(text, "    {}  {}", line.line, clip(line.text.trim(), MAX_SHOWN_CHARACTERS));
    }
    if !hit.signals.is_empty() {
        let shares: Vec<_> = hit.signals.iter().map(|share| format!("{} {:+.2}", share.signal, share.share)).collect();
        push_line!(text, "    score {:.2}: {}", hit.score, shares.join(", "));
    }
}
