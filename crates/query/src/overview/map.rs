//! A folder's map. Its sections take turns in the ranking, so that any budget shows the best of each.

use snapdex_analysis::code::split_path;
use snapdex_analysis::lookup::Lookup;
use snapdex_model::OneLine;
use snapdex_snapshot::FileId;

use super::coverage::{self, Coverage};
use super::file_graph::FileGraph;
use super::{Entry, Overview, Section, Summary, entry_points, key_symbols, modules};
use crate::text::{clip, counted, listed, push_line};
use crate::{Answer, Context, Page, Result, Scope};

const DEPENDENCIES_LISTED: usize = 4;
const LONGEST_SIGNATURE: usize = 100;

pub(super) fn answer(
    context: &Context,
    lookup: &Lookup,
    path: String,
    files: &[FileId],
    scope: &Scope,
) -> Result<Answer<Overview>> {
    let view = &context.view;
    let files = files.iter().map(|&file| view.file(file)).collect::<Result<Vec<_>, _>>()?;
    let mut repositories = Vec::from_iter(files.iter().map(|file| file.repository));
    repositories.dedup();
    if repositories.is_empty() {
        repositories.extend(lookup.repositories());
    }
    let skipped = repositories.iter().map(|&repository| coverage::skipped(view, repository, &path));
    let (counts, skipped): (Vec<usize>, Vec<Vec<Entry>>) = skipped.collect::<Result<_>>()?;
    let coverage = Coverage { skipped: counts.iter().sum(), ..Coverage::of(view, &files)? };
    let graph = FileGraph::new(context, &files)?;
    let [main_modules, other_folders] = modules::entries(view, &path, &files, &graph)?;
    let sections = [
        (4, entry_points::entries(view, &files)?),
        (1, main_modules),
        (1, key_symbols::entries(context, &files, &graph)?),
        (4, other_folders),
    ];
    let mut ranked: Vec<(usize, Entry)> =
        sections.into_iter().flat_map(|(stride, entries)| (0..).step_by(stride).zip(entries)).collect();
    ranked.sort_by_key(|&(turn, _)| turn);
    let gaps = coverage::incomplete(view, &files)?.into_iter().chain(skipped.concat());
    let entries: Vec<Entry> = ranked.into_iter().map(|(_, entry)| entry).chain(gaps).collect();
    let names = Vec::from_iter(repositories.iter().map(|&repository| &view.repositories()[repository]));
    let title = if path.is_empty() { listed(&names, 8) } else { format!("{}/", path.one_line()) };
    let (summary, total) = (Summary { path, coverage, title, is_outline: false }, entries.len());
    Ok(Answer::new(summary, scope.page(entries).collect(), total))
}

pub(super) fn text(page: &Page<Overview>) -> String {
    let mut text = format!("{}\n{}", page.summary.title, page.summary.coverage.text());
    for (section, heading) in [
        (Section::EntryPoint, "entry points"),
        (Section::Module, "modules → what they use most"),
        (Section::KeySymbol, "key symbols"),
        (Section::Gap, "not indexed in full"),
    ] {
        let mut entries = Vec::from_iter(page.results.iter().filter(|entry| entry.section == section));
        if section == Section::Module {
            entries.sort_by_key(|entry| entry.depends_on.as_ref().is_some_and(Vec::is_empty));
        }
        if !entries.is_empty() {
            push_line!(text, "{heading}");
        }
        for entry in entries {
            let line = entry.line.map(|line| format!(":{line}")).unwrap_or_default();
            let (path, about) = (page.path(&entry.repo, &entry.path), clip(&entry.text, LONGEST_SIGNATURE));
            push_line!(text, "  {path}{line}  {about}{}", relations(entry));
        }
    }
    text
}

/// What uses a symbol, or what a module uses. A neighbour goes by its last part alone.
fn relations(entry: &Entry) -> String {
    if let Some(users) = entry.used_by.filter(|&users| users > 0) {
        return format!("  (used in {})", counted(users, "file"));
    }
    let parent = |path: &'_ str| split_path(path.trim_end_matches('/')).0.len();
    let prefix = &entry.path[..parent(&entry.path) + usize::from(parent(&entry.path) > 0)];
    let used = Vec::from_iter(entry.depends_on.iter().flatten().map(|path| path.strip_prefix(prefix).unwrap_or(path)));
    if used.is_empty() { String::new() } else { format!(" → {}", listed(&used, DEPENDENCIES_LISTED)) }
}
