//! Paths in documents that lead nowhere.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_analysis::code::{split_path, stem};
use snapdex_model::is_within;
use snapdex_snapshot::{RepositoryId, StoredFile};
use snapdex_syntax::prose::{self, Line, PAGE_ENDINGS, is_markup};

use super::Check;
use super::finding::{Finding, Likelihood, Outcome};
use super::survey::Survey;
use crate::Result;
use crate::text::counted;

pub(super) fn check(survey: &Survey) -> Result<Outcome> {
    let documents =
        survey.files.iter().filter(|file| is_markup(file.path) && !file.traits.is_test && !is_a_record(file.path));
    let (documents, mut findings) = (Vec::from_iter(documents), Vec::new());
    for of_one_repository in documents.chunk_by(|left, right| left.repository == right.repository) {
        let tree = Tree::new(survey, of_one_repository[0].repository)?;
        findings.extend(survey.gather(of_one_repository, |file| missing_paths(survey, &tree, file))?);
    }
    findings.sort_by_key(|finding| finding.confidence);
    let headline = format!("{} in {}", counted(findings.len(), "missing path"), counted(documents.len(), "document"));
    let note = "Changelogs and code blocks are not checked. Ignored and excluded files count as missing.";
    Ok(Outcome::new(headline, findings, vec![note.to_owned()]))
}

/// A record of the past rightly names files that are gone.
fn is_a_record(path: &str) -> bool {
    let is_so_named = |part: &str| {
        let name = stem(part).to_ascii_lowercase();
        matches!(name.as_str(), "changelog" | "changes" | "history" | "news" | "releases" | "release-notes")
    };
    path.split('/').any(is_so_named)
}

/// Every path that a repository is known to have.
struct Tree<'a> {
    /// Of files and folders.
    paths: FxHashSet<&'a str>,
    by_name: FxHashMap<&'a str, Vec<&'a str>>,
    /// The submodules that are not checked out, and so may hold any path.
    absent: Vec<&'a str>,
}

impl<'a> Tree<'a> {
    fn new(survey: &Survey<'a>, repository: RepositoryId) -> Result<Self> {
        let indexed = survey.everything()?.iter().filter(|file| file.repository == repository).map(|file| file.path);
        let skipped = survey.view.skipped(repository)?;
        let absent =
            skipped.iter().filter(|(_, reason)| *reason == "absent_submodule").map(|(path, _)| *path).collect();
        let mut tree = Self { paths: FxHashSet::from_iter([""]), by_name: FxHashMap::default(), absent };
        for mut path in indexed.chain(skipped.into_iter().map(|(path, _)| path)) {
            while tree.paths.insert(path) {
                let (folder, name) = split_path(path);
                tree.by_name.entry(name).or_default().push(path);
                path = folder;
            }
        }
        Ok(tree)
    }

    /// What lies outside the repository gets the benefit of the doubt.
    fn has(&self, folder: &str, path: &str) -> bool {
        let Some(path) = joined(folder, path) else { return true };
        PAGE_ENDINGS.iter().any(|ending| self.paths.contains(format!("{path}{ending}").as_str()))
            || self.absent.iter().any(|submodule| is_within(&path, submodule))
    }

    fn namesakes(&self, path: &str) -> &[&'a str] {
        self.by_name.get(split_path(path.trim_end_matches('/')).1).map_or(&[], Vec::as_slice)
    }

    /// A link to a page may be meant for a generated site. So may one from the root, unless it starts at a real folder.
    fn lacks_link(&self, folder: &str, path: &str) -> bool {
        match path.strip_prefix('/') {
            _ if path.ends_with(".html") => false,
            Some(rooted) => self.starts_here("", rooted) && !self.has("", rooted) && !self.has_ending(rooted),
            None => !self.has(folder, path),
        }
    }

    /// Prose often leaves out a path's first folders, and has slashes in much that is no path.
    fn lacks_mention(&self, folder: &str, path: &str) -> bool {
        let is_path = path.ends_with('/') || split_path(path).1.contains('.');
        let bases = [folder, ""];
        is_path
            && bases.iter().any(|base| self.starts_here(base, path))
            && !bases.iter().any(|base| self.has(base, path))
            && !self.has_ending(path)
    }

    fn starts_here(&self, folder: &str, path: &str) -> bool {
        let first = path
            .trim_start_matches("./")
            .split_once('/')
            .map(|(first, _)| first)
            .filter(|first| !matches!(*first, "" | ".."));
        first.and_then(|first| joined(folder, first)).is_some_and(|start| self.paths.contains(start.as_str()))
    }

    fn has_ending(&self, path: &str) -> bool {
        let ending = format!("/{}", path.trim_start_matches("./").trim_end_matches('/'));
        self.namesakes(path).iter().any(|known| known.ends_with(&ending))
    }
}

fn missing_paths(survey: &Survey, tree: &Tree, file: &StoredFile) -> Result<Vec<Finding>> {
    let (text, folder) = (survey.view.text(file.id)?, split_path(file.path).0);
    let mut findings = Vec::new();
    for Line { number, links, spans } in prose::lines(file.path, &text) {
        let links = paths(links).filter(|path| tree.lacks_link(folder, path));
        let mentions = paths(spans).filter(|path| !path.contains(' ') && tree.lacks_mention(folder, path));
        let mut missing = Vec::from_iter(
            links.map(|path| (path, Likelihood::High)).chain(mentions.map(|path| (path, Likelihood::Medium))),
        );
        missing.dedup_by(|later, earlier| later.0 == earlier.0);
        for (path, confidence) in missing {
            let text = match tree.namesakes(&path) {
                [moved] => format!("{path} does not exist; {moved} does"),
                _ => format!("{path} does not exist"),
            };
            let finding = Finding::of_file(Check::Docs, survey.view, file.id, Some(number), text)?;
            findings.push(Finding { confidence: Some(confidence), subject: path, ..finding });
        }
    }
    Ok(findings)
}

/// The paths among some targets, without their anchors and line numbers. URLs and placeholders are left out.
fn paths(targets: Vec<String>) -> impl Iterator<Item = String> {
    targets.into_iter().filter_map(|target| {
        let path = target.split(['#', '?']).next()?;
        let numbered = path.split_once(':').filter(|(_, line)| line.starts_with(|first: char| first.is_ascii_digit()));
        let path = percent_encoding::percent_decode_str(numbered.map_or(path, |(path, _)| path)).decode_utf8().ok()?;
        let is_plain = path.chars().all(|character| character.is_alphanumeric() || " ./_-+".contains(character));
        (is_plain && !path.is_empty() && !path.starts_with("//") && !path.contains("...")).then(|| path.into_owned())
    })
}

/// `None` if it leaves the repository.
fn joined(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split('/')) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}
