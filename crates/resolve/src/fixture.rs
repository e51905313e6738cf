//! Checks edges against annotations in source text.
//!
//! A line `//- PATH` starts a file. A comment, in any language, that starts with carets says what the name above its
//! first caret leads to; any letter of the name will do. It is one of
//!
//! - `Type.name` for a symbol of the same file, or `path:Type.name`; `name#2` is the second of several namesakes;
//! - the same followed by ` inferred`, when that is the edge's confidence;
//! - the same after `extends `, `implements ` or `overrides `; several edges are joined by `, `;
//! - the same after `reads `, for the variable that a call goes through;
//! - the same after `runs `, for all the calls on that line whose names are not written;
//! - `stored in NAME of SYMBOL`, for the slots that a function is put in, or `stored in nothing`;
//! - `external`, `unresolved`, or `none` where there is no reference;
//! - `unresolved NAME` for a candidate under another name than the one that is written;
//! - `imports PATH`, or `imports external`, for the imports on that line.

mod listed;

use rustc_hash::FxHashMap;
use snapdex_frameworks::FileWirer;
use snapdex_model::wiring::Route;
use snapdex_model::{
    Body, Confidence, FileEdges, LookupKey, Outline, ParseStatus, Reference, ReferenceKind, SymbolKey, Target, Wire,
};
use snapdex_syntax::{Extraction, Extractor, Limits, detect};

pub(crate) use self::listed::check_listed;
use crate::{Definitions, FileNumber, Resolver, RouteTable, changed_lookups, hub_lookup, index_keys};

const COMMENT_MARKS: [&str; 8] = ["#", "//", "--", ";", "%", "\"", "/*", "(*"];
/// Editing a file line by line costs the square of its size.
const MAX_EDITED_SIZE: usize = 2_000;

/// Asserts every annotation, and that the recorded lookups notice the removal of any file or line that matters.
#[track_caller]
pub(crate) fn check(fixture: &str) {
    let project = Project::parse(fixture);
    let edges = project.resolve();
    let (mut annotations, mut failures) = (0, Vec::new());
    for (file, edges) in project.files.iter().zip(&edges) {
        assert_ne!(file.facts.status, ParseStatus::Partial, "{} has errors at {:?}", file.path, file.facts.error_lines);
        for annotation in file.annotations() {
            annotations += 1;
            let actual = project.describe(file, edges, &annotation);
            if actual != annotation.expected {
                let Annotation { line, code, expected, .. } = annotation;
                failures.push(format!(
                    "{}:{line}: {}\n  expected {expected}\n  found    {actual}",
                    file.path,
                    code.trim()
                ));
            }
        }
    }
    assert!(annotations > 0, "the fixture has no annotations");
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    project.assert_lookups_cover_edits();
}

/// Asserts, in both directions, that a file whose edges differ between two projects recorded a changed lookup.
#[track_caller]
pub(crate) fn assert_lookups_cover(left: &Project, right: &Project) {
    let all = left.files.iter().chain(&right.files);
    let mut changed: Vec<_> = all
        .flat_map(|file| changed_lookups(&file.path, left.outline_at(&file.path), right.outline_at(&file.path)))
        .collect();
    let right_edges = right.resolve();
    let left_edges = left.resolve();
    while let Some(hub) = left.files.iter().zip(&left_edges).find_map(|(file, edges)| {
        let is_affected = || edges.lookups.iter().any(|key| changed.contains(key));
        hub_lookup(&file.path, &file.facts.outline).filter(|key| !changed.contains(key) && is_affected())
    }) {
        changed.push(hub);
    }
    // The routes are compared only if a file that has routing is edited, or is resolved again.
    let is_touched = |one: &Project, other: &Project| {
        let is_edited = |file: &File| !other.files.iter().any(|it| it.path == file.path && it.text == file.text);
        let asks = |number| Resolver::new(one).resolve(number, &one.files[number as usize].facts.body).lookups;
        let mut routing = (0..).zip(&one.files).filter(|(_, file)| file.facts.outline.has_routing());
        routing.any(|(number, file)| is_edited(file) || asks(number).iter().any(|key| changed.contains(key)))
    };
    if (is_touched(left, right) || is_touched(right, left))
        && Resolver::new(left).routes() != Resolver::new(right).routes()
    {
        changed.push(RouteTable::lookup());
    }
    for (file, before) in left.files.iter().zip(left_edges) {
        let same = right.files.iter().position(|other| other.path == file.path && other.text == file.text);
        let Some(after) = same.map(|position| &right_edges[position]).filter(|after| **after != before) else {
            continue;
        };
        let is_noticed = |edges: &FileEdges| edges.lookups.iter().any(|key| changed.contains(key));
        assert!(is_noticed(&before) && is_noticed(after), "the edges of {} change unnoticed", file.path);
    }
}

#[derive(Clone)]
struct File {
    path: String,
    text: String,
    facts: Extraction,
}

struct Annotation<'t> {
    line: u32,
    offset: u32,
    code: &'t str,
    expected: &'t str,
}

impl File {
    fn new(path: &str, text: String) -> Self {
        let facts = match detect(path, &text) {
            Some(language) => {
                Extractor::new().extract_wired(language, &text, &Limits::default(), Some(&FileWirer(path)))
            }
            None => Extraction::empty(ParseStatus::Text),
        };
        Self { path: path.to_owned(), text, facts }
    }

    /// The file without each of its lines in turn.
    fn edits(&self) -> impl Iterator<Item = Self> {
        let lines: Vec<_> = self.text.split_inclusive('\n').collect();
        let is_edited = self.text.len() <= MAX_EDITED_SIZE;
        (0..lines.len()).filter_map(move |line| {
            let text =
                (is_edited && !lines[line].contains('^')).then(|| [&lines[..line], &lines[line + 1..]].concat())?;
            Some(Self::new(&self.path, text.concat()))
        })
    }

    fn annotations(&self) -> Vec<Annotation<'_>> {
        let (mut annotations, mut start, mut code) = (Vec::new(), 0, (0, 0, ""));
        for (number, line) in (1..).zip(self.text.split_inclusive('\n')) {
            let comment = COMMENT_MARKS.iter().find_map(|mark| line.trim_start().strip_prefix(mark));
            match comment.map(str::trim_start).filter(|comment| comment.starts_with('^')) {
                Some(carets) => annotations.push(Annotation {
                    line: code.0,
                    offset: (code.1 + line.len() - carets.len()) as u32,
                    code: code.2,
                    expected: carets.trim_start_matches('^').trim().trim_end_matches(" */").trim_end_matches(" *)"),
                }),
                None => code = (number, start, line),
            }
            start += line.len();
        }
        annotations
    }
}

/// Files in memory.
pub(crate) struct Project {
    files: Vec<File>,
    providers: FxHashMap<LookupKey, Vec<FileNumber>>,
}

impl Project {
    pub fn parse(fixture: &str) -> Self {
        let file = |section: &str| {
            let (path, text) = section.split_once('\n').unwrap_or((section, ""));
            File::new(path.trim().trim_start_matches('/'), format!("{text}\n"))
        };
        Self::of(format!("\n{fixture}").split("\n//- ").skip(1).map(file).collect())
    }

    fn of(mut files: Vec<File>) -> Self {
        files.sort_by(|left, right| left.path.cmp(&right.path));
        let mut providers = FxHashMap::<_, Vec<_>>::default();
        for (number, file) in (0..).zip(&files) {
            for key in index_keys(&file.path, &file.facts.outline) {
                providers.entry(key).or_default().push(number);
            }
        }
        Self { files, providers }
    }

    /// The project with each file in turn edited or removed.
    fn edits(&self) -> impl Iterator<Item = Self> {
        self.files.iter().flat_map(move |file| {
            let rest = self.files.iter().filter(move |other| other.path != file.path).cloned();
            file.edits().map(Some).chain([None]).map(move |edited| Self::of(rest.clone().chain(edited).collect()))
        })
    }

    #[track_caller]
    pub fn assert_lookups_cover_edits(&self) {
        self.edits().for_each(|edited| assert_lookups_cover(self, &edited));
    }

    /// A line for each route, and for each other edge that a framework makes.
    pub fn wiring(&self) -> String {
        let mut lines = Vec::new();
        for (file, edges) in self.files.iter().zip(self.resolve()) {
            let is_from = |site: &Reference, route: &Route| {
                site.from == Some(route.symbol) && matches!(site.via, Some(Wire::Route | Wire::Hook))
            };
            for route in &edges.routes {
                let targets = edges.references.iter().filter(|site| is_from(site, route));
                let targets =
                    targets.map(|site| self.describe_edge(file, site)).chain(route.is_inline.then(|| "inline".into()));
                let (line, mark) =
                    (file.facts.symbols[route.symbol as usize].line, if route.is_whole { "" } else { "… " });
                lines.push(format!(
                    "{}:{line} {mark}{} → {}",
                    file.path,
                    route.label,
                    Vec::from_iter(targets).join(", ")
                ));
            }
            for site in edges.references.iter().filter(|site| !edges.routes.iter().any(|route| is_from(site, route))) {
                lines.extend(
                    site.via.map(|via| {
                        format!("{}:{} by {via} → {}", file.path, site.line, self.describe_edge(file, site))
                    }),
                );
            }
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    /// The edges of each file, in order of path.
    pub fn resolve(&self) -> Vec<FileEdges> {
        (0..).zip(&self.files).map(|(number, file)| Resolver::new(self).resolve(number, &file.facts.body)).collect()
    }

    pub fn outline_at(&self, path: &str) -> Option<&Outline> {
        self.files.iter().find(|file| file.path == path).map(|file| &file.facts.outline)
    }

    fn describe(&self, file: &File, edges: &FileEdges, annotation: &Annotation) -> String {
        if annotation.expected.starts_with("imports") {
            let imports = edges.imports.iter().filter(|import| import.line == annotation.line);
            let paths: Vec<_> = imports.map(|import| import.target_path.as_deref().unwrap_or("external")).collect();
            return format!("imports {}", paths.join(", "));
        }
        let is_written = |site: &Reference| file.text[site.offset as usize..].starts_with(site.name.as_str());
        if annotation.expected.starts_with("runs ") {
            let calls = edges.references.iter().filter(|site| site.kind == ReferenceKind::Call && !is_written(site));
            let calls = calls.filter(|site| site.line == annotation.line).map(|site| self.describe_edge(file, site));
            let found = Vec::from_iter(calls).join(", ");
            return format!("runs {}", if found.is_empty() { "nothing" } else { &found });
        }
        if annotation.expected.starts_with("stored in ") {
            let stores = edges.references.iter().filter(|site| site.kind == ReferenceKind::Stores);
            let describe = |site: &Reference| format!("{} of {}", site.name, self.describe_edge(file, site));
            let mut found = Vec::from_iter(stores.filter(|site| site.offset == annotation.offset).map(describe));
            found.dedup();
            let found = found.join(", ").replace(" inferred", "");
            return format!("stored in {}", if found.is_empty() { "nothing" } else { &found });
        }
        let is_marked = |site: &&Reference| {
            let is_aside = site.kind.is_hint() || (site.target == Target::External && !is_written(site));
            !is_aside && (site.offset..site.offset + site.name.len() as u32).contains(&annotation.offset)
        };
        let wants_values = annotation.expected.starts_with("reads ");
        let mut marked: Vec<_> = edges.references.iter().filter(is_marked).collect();
        if marked.iter().any(|site| site.kind == ReferenceKind::Call) {
            marked.retain(|site| (site.kind == ReferenceKind::Value) == wants_values);
        }
        let prefix = if wants_values { "reads " } else { "" };
        let found: Vec<_> = marked.into_iter().map(|site| self.describe_edge(file, site)).collect();
        if found.is_empty() { "none".to_owned() } else { format!("{prefix}{}", found.join(", ")) }
    }

    fn describe_edge(&self, home: &File, reference: &Reference) -> String {
        let key = match reference.target {
            Target::Symbol(key) => key,
            Target::Unresolved if home.text[reference.offset as usize..].starts_with(reference.name.as_str()) => {
                return "unresolved".to_owned();
            }
            Target::Unresolved => return format!("unresolved {}", reference.name),
            _ => return "external".to_owned(),
        };
        let mut all = self.files.iter().flat_map(|file| file.facts.symbols.iter().map(move |symbol| (file, symbol)));
        let (file, symbol) = all
            .find(|(file, symbol)| SymbolKey::new(&file.path, symbol.local_key) == key)
            .expect("an edge leads to a symbol");
        let name = symbol.qualified_name();
        let namesakes: Vec<_> = file.facts.symbols.iter().filter(|other| other.qualified_name() == name).collect();
        let ordinal =
            namesakes.iter().position(|other| other.local_key == symbol.local_key).filter(|_| namesakes.len() > 1);
        let is_inheritance =
            matches!(reference.kind, ReferenceKind::Extends | ReferenceKind::Implements | ReferenceKind::Overrides);
        [
            is_inheritance.then(|| format!("{} ", reference.kind)),
            (file.path != home.path).then(|| format!("{}:", file.path)),
            Some(name),
            ordinal.map(|ordinal| format!("#{}", ordinal + 1)),
            (reference.confidence == Confidence::Inferred).then(|| " inferred".to_owned()),
        ]
        .into_iter()
        .flatten()
        .collect()
    }
}

impl Definitions for Project {
    fn providers(&self, key: LookupKey) -> Vec<FileNumber> {
        self.providers.get(&key).cloned().unwrap_or_default()
    }

    fn path(&self, file: FileNumber) -> &str {
        &self.files[file as usize].path
    }

    fn body(&self, file: FileNumber) -> Option<Body> {
        Some(self.files[file as usize].facts.body.clone())
    }

    fn outline(&self, file: FileNumber) -> Option<&Outline> {
        Some(&self.files[file as usize].facts.outline)
    }
}
