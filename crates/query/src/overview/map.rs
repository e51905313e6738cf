//! A folder's map. Its sections take turns in the ranking, so that any budget shows the best of each.

use snapdex_analysis::code::split_path;
use snapdex_analysis::dependencies::Packages;
use snapdex_analysis::lookup::Lookup;
use snapdex_analysis::projects::{Projects, Role};
use snapdex_model::OneLine;
use snapdex_snapshot::FileId;

use super::coverage::{self, Coverage};
use super::file_graph::FileGraph;
use super::{Entry, Overview, Section, Summary, entry_points, key_symbols, modules, projects, routes};
use crate::text::{clip, counted, listed, push_line};
use crate::{Answer, Context, Page, Result, Scope};

const DEPENDENCIES_LISTED: usize = 4;
const LONGEST_SIGNATURE: usize = 100;
const LONGEST_ROUTES: usize = 180;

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
    let packages = Packages::new(view, lookup.repositories())?;
    let found = Projects::find(context, &packages.manifests, &files)?;
    let is_for_tests = |project: &Entry| project.role == Some(Role::Tests);
    let (test_projects, projects): (Vec<Entry>, Vec<Entry>) =
        projects::entries(view, &found)?.into_iter().partition(is_for_tests);
    let is_project =
        |module: &Entry| projects.iter().any(|project| (&project.repo, &project.path) == (&module.repo, &module.path));
    let (said_already, main_modules): (Vec<Entry>, Vec<Entry>) = main_modules.into_iter().partition(is_project);
    // The parts of an application say more than its types do.
    let stride = if projects.is_empty() { 1 } else { 3 };
    let sections = [
        (1, projects),
        (if stride > 1 { 2 } else { 4 }, entry_points::entries(view, &found, &files)?),
        (2, routes::entries(view, &found, &files)?),
        (stride, main_modules),
        (stride, key_symbols::entries(context, &files, &graph)?),
        (3, projects::dependencies(context, &packages, &files)?),
        (4 * stride * stride, other_folders),
    ];
    let mut ranked: Vec<(usize, Entry)> =
        sections.into_iter().flat_map(|(stride, entries)| (0..).step_by(stride).zip(entries)).collect();
    ranked.sort_by_key(|&(turn, _)| turn);
    let gaps = coverage::incomplete(view, &files)?.into_iter().chain(skipped.concat());
    let entries: Vec<Entry> =
        ranked.into_iter().map(|(_, entry)| entry).chain(test_projects).chain(said_already).chain(gaps).collect();
    let names = Vec::from_iter(repositories.iter().map(|&repository| &view.repositories()[repository]));
    let title = if path.is_empty() { listed(&names, 8) } else { format!("{}/", path.one_line()) };
    let (summary, total) = (Summary { path, coverage, title, is_outline: false }, entries.len());
    Ok(Answer::new(summary, scope.page(entries).collect(), total))
}

pub(super) fn text(page: &Page<Overview>) -> String {
    let mut text = format!("{}\n{}", page.summary.title, page.summary.coverage.text());
    for (section, heading) in [
        (Section::Project, "services and projects → what they use"),
        (Section::EntryPoint, "entry points"),
        (Section::Route, "routes"),
        (Section::Module, "modules → what they use most"),
        (Section::KeySymbol, "key symbols"),
        (Section::Dependency, "main dependencies"),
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
            let (path, about) = (
                page.path(&entry.repo, &entry.path),
                clip(&entry.text, if section == Section::Route { LONGEST_ROUTES } else { LONGEST_SIGNATURE }),
            );
            let name = entry.name.as_deref().unwrap_or_default().one_line();
            let subject = match section {
                Section::Dependency => name,
                Section::Project if entry.role == Some(Role::Container) => name,
                Section::Project if !path.contains(&name) => format!("{path} ({name})"),
                _ => format!("{path}{line}"),
            };
            push_line!(text, "{}{}", format!("  {subject}  {}", about.one_line()).trim_end(), relations(entry));
        }
    }
    text
}

/// What uses a symbol, or what a module uses. A neighbour goes by its last part alone.
fn relations(entry: &Entry) -> String {
    if let Some(users) = entry.used_by.filter(|&users| users > 0) {
        return format!("  (used in {})", counted(users, "file"));
    }
    if let Some(uses) = entry.uses.as_ref().filter(|uses| !uses.is_empty()) {
        return format!(" → {}", projects::describe(uses).one_line());
    }
    let parent = |path: &'_ str| split_path(path.trim_end_matches('/')).0.len();
    let prefix = &entry.path[..parent(&entry.path) + usize::from(parent(&entry.path) > 0)];
    let used = Vec::from_iter(entry.depends_on.iter().flatten().map(|path| path.strip_prefix(prefix).unwrap_or(path)));
    if used.is_empty() { String::new() } else { format!(" → {}", listed(&used, DEPENDENCIES_LISTED)) }
}
