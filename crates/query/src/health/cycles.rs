//! Groups of files that import one another as they load.

use std::cmp::Reverse;
use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graphmap::DiGraphMap;
use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{family, split_path, stem};
use snapdex_model::is_within;
use snapdex_snapshot::{FileId, StoredFile};

use super::Check;
use super::dependencies::Dependency;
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
    for file in &survey.everything {
        all.extend(imports(file.id).map(|import| (file.id, import.target, import.line)));
    }
    // Reading an import's text is slow, so it is done only where it could break a cycle.
    let mut loading = Imports::new();
    for id in tangles(&all).into_iter().flatten() {
        survey.context.stop.check()?;
        let (file, text) = (survey.view.file(id)?, survey.view.text(id)?);
        let lines = Vec::from_iter(text.lines());
        for import in imports(id) {
            if !loading.contains_edge(id, import.target) && ties_at_load(survey, &file, &lines, import)? {
                loading.add_edge(id, import.target, import.line);
            }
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
    let note = "Imports inside functions, imports of types alone and a Rust module's use of its children do not count.";
    Ok(Outcome::new(headline, findings, vec![note.to_owned()]))
}

fn tangles(imports: &Imports) -> Vec<Vec<FileId>> {
    kosaraju_scc(imports).into_iter().filter(|group| group.len() > 1).collect()
}

fn ties_at_load(survey: &Survey, file: &StoredFile, lines: &[&str], import: &Dependency) -> Result<bool> {
    let view = survey.view;
    let around = view.symbol_at_line(file.id, import.line)?.map(|id| view.symbol_kind(id)).transpose()?;
    let Some((line, above)) = lines.get(..import.line as usize).and_then(<[_]>::split_last) else { return Ok(false) };
    let target = view.path(import.target)?;
    let is_excused = match family(file.language) {
        "python" => {
            // `from . import sibling` names the package only on the way to the sibling.
            let mut beside = survey.dependencies()?.of(file.id).iter().filter(|other| other.line == import.line);
            let is_on_the_way = target.ends_with("__init__.py") && beside.any(|other| other.target != import.target);
            is_on_the_way || is_guarded(line, above)
        }
        "javascript" => {
            let mut upwards = [line].into_iter().chain(above.iter().rev()).map(|line| line.trim_start());
            let start = upwards.find(|line| line.starts_with("import") || line.starts_with("export"));
            let is_for_types = start.is_some_and(|start| start.split_whitespace().nth(1) == Some("type"));
            line.contains("import(") || (is_for_types && !line.contains("require("))
        }
        "rust" => {
            let (folder, name) = split_path(file.path);
            let is_root = matches!(name, "mod.rs" | "lib.rs" | "main.rs");
            is_within(target, if is_root { folder } else { file.path.trim_end_matches(".rs") })
        }
        _ => false,
    };
    Ok(!is_excused && !around.is_some_and(|kind| kind.is_callable()))
}

/// Whether a Python import is only for type checkers, or for when its file runs as a program.
fn is_guarded(line: &str, above: &[&str]) -> bool {
    let indentation = |line: &str| line.len() - line.trim_start().len();
    let mut outer = above.iter().rev().filter(|other| indentation(other) < indentation(line));
    let opener = outer.find(|other| !other.trim().is_empty() && !other.trim().starts_with('#'));
    opener.is_some_and(|opener| opener.contains("TYPE_CHECKING") || opener.contains("__main__"))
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
    let stands_for_folder = matches!(stem(name), "__init__" | "index" | "mod");
    if stands_for_folder { &path[folder.rfind('/').map_or(0, |slash| slash + 1)..] } else { name }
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
