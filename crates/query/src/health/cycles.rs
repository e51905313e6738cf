//! Groups of files that import one another as they load.

use std::cmp::Reverse;
use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{parse_as, split_path};
use snapdex_snapshot::FileId;
use snapdex_syntax::Profile;

use super::Check;
use super::dependency::{Dependencies, Dependency};
use super::finding::{Finding, Outcome, Related};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

/// Each edge holds the line of its first import.
type Imports = DiGraphMap<FileId, u32>;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let dependencies = survey.dependencies()?;
    let imports = |file: FileId| dependencies.of(file).iter().filter(|dependency| dependency.is_file_import);
    let mut all = Imports::new();
    for file in survey.everything()? {
        all.extend(imports(file.id).map(|import| (file.id, import.target, import.line)));
    }
    // When an import runs is known only by parsing its file, so that is asked only where it could break a cycle.
    let mut loading = Imports::new();
    for (file, import) in survey.gather(&tangles(&all).concat(), |&file| loaded_with(survey, dependencies, file))? {
        if !loading.contains_edge(file, import.target) {
            loading.add_edge(file, import.target, import.line);
        }
    }
    let selected: FxHashSet<FileId> = survey.code().map(|file| file.id).collect();
    let mut findings = Vec::new();
    for tangle in tangles(&loading) {
        findings.extend(finding(survey, &loading, &tangle, &selected)?);
    }
    findings
        .sort_by_cached_key(|finding| (Reverse(finding.count("files")), finding.repo.clone(), finding.path.clone()));
    let files = findings.iter().map(|finding| finding.count("files")).sum();
    let headline = format!("{}, with {}", counted(findings.len(), "import cycle"), counted(files, "file"));
    let note =
        "Imports inside functions, imports of types alone and a module's use of its own submodules do not count.";
    Ok(Outcome::new(headline, findings, vec![note.to_owned()]))
}

fn tangles(imports: &Imports) -> Vec<Vec<FileId>> {
    kosaraju_scc(imports).into_iter().filter(|group| group.len() > 1).collect()
}

/// The imports that run as a file is loaded, each with that file.
fn loaded_with(survey: &Survey, dependencies: &Dependencies, id: FileId) -> Result<Vec<(FileId, Dependency)>> {
    let (view, file) = (survey.view, survey.view.file(id)?);
    let modules = &Profile::of(file.language).modules;
    let deferred =
        if modules.defers_imports { parse_as(&file, &view.text(id)?).imports.deferred_lines } else { Vec::new() };
    let mut loaded = Vec::new();
    for on_line in dependencies.of(id).chunk_by(|left, right| left.line == right.line) {
        let around = view.symbol_at_line(id, on_line[0].line)?.map(|id| view.symbol_kind(id)).transpose()?;
        if around.is_some_and(|kind| kind.is_callable()) || deferred.contains(&on_line[0].line) {
            continue;
        }
        for import in on_line.iter().filter(|import| import.is_file_import) {
            let imports_another = on_line.iter().any(|other| other.target != import.target);
            if !(modules.is_nesting)(file.path, view.path(import.target)?, imports_another) {
                loaded.push((id, *import));
            }
        }
    }
    Ok(loaded)
}

/// It stands at the tangle's most imported file that is selected, and shows a shortest way round.
fn finding(
    survey: &Survey,
    imports: &Imports,
    tangle: &[FileId],
    selected: &FxHashSet<FileId>,
) -> Result<Option<Finding>> {
    let (view, members) = (survey.view, FxHashSet::from_iter(tangle.iter().copied()));
    let mut by_path = tangle.iter().map(|&file| Ok((view.path(file)?, file))).collect::<Result<Vec<_>>>()?;
    by_path.sort_unstable();
    let importers =
        |file| imports.neighbors_directed(file, petgraph::Incoming).filter(|other| members.contains(other)).count();
    let starts = by_path.iter().map(|&(_, file)| file).filter(|file| selected.contains(file));
    let Some(start) = starts.min_by_key(|&file| Reverse(importers(file))) else { return Ok(None) };
    let round = shortest_round(imports, start);
    let line_in = |step: usize| imports.edge_weight(round[step], round[(step + 1) % round.len()]).copied();
    let mut related =
        (1..round.len()).map(|step| Related::new(view, round[step], line_in(step))).collect::<Result<Vec<_>>>()?;
    for &(_, file) in by_path.iter().filter(|(_, file)| !round.contains(file)) {
        related.push(Related::new(view, file, None)?);
    }
    let names =
        round.iter().chain([&start]).map(|&file| Ok(short_name(view.path(file)?))).collect::<Result<Vec<_>>>()?;
    let example = if round.len() < tangle.len() { ", such as" } else { ":" };
    let text = format!("cycle of {}{example} {}", counted(tangle.len(), "file"), names.join(" → "));
    let subject = Vec::from_iter(by_path.iter().map(|&(path, _)| path)).join("\n");
    let finding = Finding { related, subject, ..Finding::of_file(Check::Cycles, view, start, line_in(0), text)? };
    Ok(Some(finding.with_count("files", tangle.len())))
}

/// A file's name, after its folder's if it stands for that.
fn short_name(path: &str) -> &str {
    let (folder, name) = split_path(path);
    if Profile::stands_for_folder(path) { &path[folder.rfind('/').map_or(0, |slash| slash + 1)..] } else { name }
}

/// The files on a shortest way from `start` back to it, `start` first.
fn shortest_round(imports: &Imports, start: FileId) -> Vec<FileId> {
    let (mut came_from, mut queue) = (FxHashMap::default(), VecDeque::from([start]));
    while let Some(file) = queue.pop_front() {
        if imports.contains_edge(file, start) {
            let mut round = Vec::from_iter(std::iter::successors(Some(file), |file| came_from.get(file).copied()));
            round.reverse();
            return round;
        }
        for next in imports.neighbors(file) {
            came_from.entry(next).or_insert_with(|| {
                queue.push_back(next);
                file
            });
        }
    }
    vec![start]
}
