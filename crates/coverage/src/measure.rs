//! From the lines of some reports to what ran of each function.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_model::{OneLine, ParseStatus, SymbolKind};
use snapdex_snapshot::coverage::{CoverageCounts, MeasuredFile, MeasuredFunction, Measurement, path_key, text_key};
use snapdex_snapshot::history::fingerprint;
use snapdex_snapshot::{FileId, RepositoryId, StoredFile, StoredSymbol, View};
use snapdex_syntax::Profile;
use snapdex_syntax::source::is_named_for_a_runner;

use crate::error::Result;
use crate::fit::fits;
use crate::paths::{Paths, normal};
use crate::report::{FileReport, Report};
use crate::test_names::{Test, TestNames};
use crate::{Error, Problem};

/// When more of a file's tests than this ran a function, the file stands for them. That keeps the tables small.
const MOST_TESTS_OF_A_FILE: usize = 8;

/// What some reports say of one repository.
#[derive(Debug, Default)]
pub struct Measured {
    /// What to store.
    pub measurement: Measurement,
    /// How much of the reports that is.
    pub counts: CoverageCounts,
    /// What was passed over, with an example of each sort.
    pub warnings: Vec<String>,
}

/// What all the reports say of one indexed file.
#[derive(Default)]
struct Merged<'a> {
    /// Its tests are positions in [`Measurer::tests`].
    report: FileReport,
    watchers: BTreeSet<&'a str>,
    /// Whether a report names no test, and so is taken to be of all.
    has_plain_report: bool,
    lists_what_did_not_run: bool,
}

struct Measurer<'a> {
    view: &'a View,
    paths: &'a Paths<'a>,
    names: TestNames<'a>,
    tests: Vec<Test<'a>>,
    positions: FxHashMap<Test<'a>, u32>,
    files: BTreeMap<FileId, Merged<'a>>,
    measured: Measured,
}

/// Credits the lines of `reports` to the functions of a repository, whose folder is `root`.
pub fn measure(view: &View, repository: RepositoryId, root: Option<&Path>, reports: &[Report]) -> Result<Measured> {
    let files = view.files_with_prefix(repository, "")?.into_iter().map(|(_, id)| view.file(id));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let paths = &Paths::new(&files);
    let (tests, positions, merged, measured) = Default::default();
    let mut measurer =
        Measurer { view, paths, names: TestNames::new(view, paths), tests, positions, files: merged, measured };
    reports.iter().try_for_each(|report| measurer.add(report, root))?;
    measurer.finish()
}

impl<'a> Measurer<'a> {
    fn add(&mut self, report: &Report, root: Option<&Path>) -> Result<()> {
        let fitting = self.fitting_files(report, root)?;
        let (credited, named) = self.tests_of(report)?;
        let watchers = credited.iter().chain(named.values()).map(|&position| self.tests[position as usize].0);
        let watchers = BTreeSet::from_iter(watchers);
        for (file, lines) in fitting {
            let merged = self.files.entry(file).or_default();
            merged.watchers.extend(&watchers);
            merged.has_plain_report |= watchers.is_empty();
            merged.lists_what_did_not_run |= !report.lists_only_what_ran;
            merged.report.functions.extend(lines.functions.iter().cloned());
            for (&number, line) in &lines.lines {
                let known = merged.report.lines.entry(number).or_default();
                known.ran |= line.ran;
                known.tests.extend(line.tests.iter().filter_map(|test| named.get(test)));
                known.tests.extend(credited.iter().filter(|_| line.ran));
            }
        }
        Ok(())
    }

    /// The indexed files that a report is about, as they are now.
    fn fitting_files<'r>(&mut self, report: &'r Report, root: Option<&Path>) -> Result<Vec<(FileId, &'r FileReport)>> {
        let readings = |path: &String| match report.roots.is_empty() || path.starts_with('/') || path.contains(':') {
            true => vec![normal(path)],
            false => report.roots.iter().map(|root| normal(&format!("{root}/{path}"))).collect(),
        };
        let place =
            root.and_then(|root| Some(normal(report.path.canonicalize().ok()?.strip_prefix(root).ok()?.to_str()?)));
        let found = self.paths.find_all(&Vec::from_iter(report.files.keys().map(readings)), place.as_deref());
        let (mut fitting, mut stale, mut unmatched, mut checked) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for ((path, lines), file) in report.files.iter().zip(found) {
            let Some(file) = file else {
                unmatched.push(path.as_str());
                continue;
            };
            let functions = functions_in(self.view, file.id)?;
            checked += usize::from(!functions.is_empty());
            if functions.is_empty() || fits(lines, &self.view.text(file.id)?, Profile::of(file.language), &functions) {
                fitting.push((file.id, lines));
            } else {
                stale.push(file.path);
            }
        }
        if checked == 0 {
            let example = unmatched.first().copied().or(report.files.keys().next().map(String::as_str));
            return Err(refusal(report, Problem::OtherCode(example.unwrap_or_default().to_owned())));
        }
        if 2 * stale.len() > checked {
            let example = stale[0].to_owned();
            return Err(refusal(report, Problem::OtherCommit { stale: stale.len(), all: checked, example }));
        }
        self.measured.counts.stale += self.warn(report, "files whose lines do not fit their text", &stale);
        self.measured.counts.unmatched += self.warn(report, "paths of no indexed file", &unmatched);
        Ok(fitting)
    }

    /// The positions of the tests that all of a report is credited to, and of those that it names, by their numbers.
    fn tests_of(&mut self, report: &Report) -> Result<(Vec<u32>, FxHashMap<u32, u32>)> {
        let (mut named, mut unknown) = (FxHashMap::default(), Vec::new());
        if let Some(name) = &report.credited {
            return match self.names.of_user(name)? {
                tests if tests.is_empty() => Err(refusal(report, Problem::NoSuchTest(name.clone()))),
                tests => Ok((tests.into_iter().map(|test| self.position(test)).collect(), named)),
            };
        }
        for (name, &number) in &report.tests.0 {
            match self.names.of_report(name)? {
                Some(test) => named.extend([(number, self.position(test))]),
                None => unknown.push(name.as_str()),
            }
        }
        self.measured.counts.unmatched_tests += self.warn(report, "names of no indexed test", &unknown);
        Ok((Vec::new(), named))
    }

    fn warn(&mut self, report: &Report, what: &str, examples: &[&str]) -> usize {
        let (path, count) = (report.path.one_line(), examples.len());
        let warning = |first: &&str| format!("{path}: passed over {what}: {count}, such as {}", first.one_line());
        self.measured.warnings.extend(examples.iter().min().map(warning));
        count
    }

    fn position(&mut self, test: Test<'a>) -> u32 {
        *self.positions.entry(test).or_insert_with(|| {
            self.tests.push(test);
            self.tests.len() as u32 - 1
        })
    }

    fn finish(mut self) -> Result<Measured> {
        let (view, mut files, mut measurement) = (self.view, std::mem::take(&mut self.files), Measurement::default());
        let credited = FxHashSet::from_iter(self.tests.iter().map(|test| test.0));
        (self.measured.counts.matched, self.measured.counts.test_files) = (files.len(), credited.len());
        // A run that names most test files of a language is taken to be of all: the rest were skipped, or hold no test.
        let mut lead = FxHashMap::<_, isize>::default();
        for file in self.paths.files.iter().filter(|file| is_test_file(file, &credited)) {
            let vote =
                if credited.contains(file.path) { 1 } else { -3 * isize::from(is_named_for_a_runner(file.path)) };
            *lead.entry(Profile::of(file.language).group).or_default() += vote;
        }
        for file in self.paths.files {
            // The digests of other code show later whether a path through it is new.
            let is_code = file.status != ParseStatus::Text || credited.contains(file.path);
            let Some(merged) = files.remove(&file.id).or_else(|| is_code.then(Merged::default)) else { continue };
            if !(file.traits.is_test || merged.watchers.is_empty() && !merged.has_plain_report) {
                let text = view.text(file.id)?;
                for symbol in functions_in(view, file.id)?.iter().filter(|symbol| !symbol.is_test) {
                    let function = self.function(symbol, &text, &merged);
                    measurement.functions.extend(function.map(|function| (symbol.key.0, function)));
                }
            }
            let is_whole_run =
                merged.has_plain_report || lead.get(&Profile::of(file.language).group).is_some_and(|&lead| lead >= 0);
            let watchers = merged.watchers.iter().map(|&path| self.position((path, None))).collect();
            let text = fingerprint(view.text_digest(file.id)?);
            measurement.files.insert(path_key(file.path), MeasuredFile { text, is_whole_run, watchers });
        }
        measurement.tests = self.tests.iter().map(|&(path, symbol)| Some((path.to_owned(), symbol))).collect();
        Ok(Measured { measurement, ..self.measured })
    }

    /// `None` if the reports say nothing of it. Its header does not count, as that may run when its file loads.
    fn function(&mut self, symbol: &StoredSymbol, text: &str, merged: &Merged) -> Option<MeasuredFunction> {
        let header = text.get(symbol.span.start as usize..symbol.signature.end as usize).unwrap_or_default();
        let header_end = (symbol.start_line + header.trim_end().matches('\n').count() as u32).max(symbol.line);
        let body = |first: u32| merged.report.lines.range(first.min(symbol.end_line)..=symbol.end_line);
        let mut lines = Vec::from_iter(body(header_end + 1).map(|(_, line)| line));
        // A body that is one expression may be counted with its header, which then runs whether or not it is called.
        let entries =
            merged.report.functions.iter().filter(|it| (symbol.start_line..=symbol.end_line).contains(&it.line));
        let was_entered = entries.filter_map(|function| function.ran).max();
        if lines.is_empty() && was_entered.is_some() {
            lines.extend(body(symbol.start_line).map(|(_, line)| line));
        }
        if lines.is_empty() && merged.lists_what_did_not_run {
            return None;
        }
        let count = if merged.lists_what_did_not_run { lines.len() as u32 } else { 0 };
        lines.retain(|line| line.ran && was_entered != Some(false));
        let positions = FxHashSet::from_iter(lines.iter().flat_map(|line| &line.tests));
        let mut tests = Vec::from_iter(positions.into_iter().map(|&position| self.tests[position as usize]));
        tests.sort_unstable();
        let mut kept = Vec::new();
        for of_file in tests.chunk_by(|left, right| left.0 == right.0) {
            let (path, first) = of_file[0];
            match first.is_none() || of_file.len() > MOST_TESTS_OF_A_FILE {
                true => kept.push(self.position((path, None))),
                false => kept.extend(of_file.iter().map(|&test| self.position(test))),
            }
        }
        Some(MeasuredFunction {
            text: text_key(symbol.span.of(text)),
            ran: lines.len() as u32,
            lines: count,
            tests: kept,
        })
    }
}

fn is_test_file(file: &StoredFile, credited: &FxHashSet<&str>) -> bool {
    (file.traits.is_test && file.status != ParseStatus::Text) || credited.contains(file.path)
}

fn functions_in(view: &View, file: FileId) -> Result<Vec<StoredSymbol<'_>>> {
    let mut functions = view.symbols_in(file)?.map(|id| view.symbol(id)).collect::<Result<Vec<_>, _>>()?;
    functions.retain(|it| it.kind.is_callable() && it.kind != SymbolKind::Macro && !it.is_declaration);
    Ok(functions)
}

fn refusal(report: &Report, problem: Problem) -> Error {
    Error::Report { path: report.path.clone(), problem }
}
