//! Layers must never change an answer: a delta and an overlay are compared with a full build after random edits.

mod edits;
mod sweeps;

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};

use snapdex_index::{Build, Checkout, Mode, Monitor, view_of};
use snapdex_snapshot::{Counts, Snapshot, View, trigram};
use snapdex_syntax::EXTRACTOR_VERSION;
use tempfile::TempDir;

use crate::{Drift, MAX_OVERLAY_FILES, Overlay, Standing, Tracking};

struct Project {
    folder: TempDir,
}

impl Project {
    fn new() -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        fs::create_dir(project.root()).unwrap();
        project
    }

    fn root(&self) -> PathBuf {
        self.folder.path().join("repo")
    }

    fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = self.root().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn index(&self, previous: Option<&Snapshot>) -> (Snapshot, Mode) {
        let folder = TempDir::new_in(self.folder.path()).unwrap().keep();
        let monitor = Monitor::default();
        let build = Build {
            previous,
            embedding: None,
            has_lost_vectors: false,
            is_outgoing: false,
            skip_folders: &[],
            is_shard: false,
            jobs: 2,
            monitor: &monitor,
        };
        let checkout = Checkout { root: self.root(), ..Checkout::default() };
        let built = build.run(&mut [checkout], &folder).unwrap();
        assert_eq!(monitor.take_warnings(), [""; 0]);
        (Snapshot::open(&folder).unwrap(), built.reports[0].mode)
    }
}

fn overlay(root: &Path, snapshot: &Snapshot, extractor_version: u32) -> Overlay {
    Overlay::new(Drift::new(root, Vec::new(), snapshot.view().clone(), Tracking::Watch), extractor_version)
}

fn current_view(overlay: &mut Overlay, snapshot: &Snapshot) -> View {
    let mut layers = snapshot.view().stacks().remove(0).1;
    match overlay.current().unwrap() {
        Standing::Fresh => {}
        Standing::Overlaid { layer, .. } => layers.push(layer),
        stale => panic!("{stale:?}"),
    }
    view_of(&layers)
}

/// All that a view says, in both directions, in terms that do not depend on its layers.
fn describe(view: &View) -> Vec<String> {
    let mut lines = Vec::new();
    for (path, file) in view.files_with_prefix(0, "").unwrap() {
        let text = view.text(file).unwrap();
        lines.push(format!("{path} {text:?}"));
        let layer = &view.layer(file.layer).unwrap().layer;
        for window in text.as_bytes().array_windows().step_by(7).filter(|window| !window.contains(&b'\n')) {
            let frames = layer.files.frames_end.range_ending_at(file.row).unwrap();
            assert!(
                layer.frames_with_trigram(trigram(*window), |mut rows| rows.any(|row| frames.contains(&row))).unwrap()
            );
        }
        lines.extend(view.parsed_symbols(file).unwrap().iter().map(|symbol| format!("{path} {symbol:?}")));
        let edges = view.resolved_edges(file).unwrap();
        lines.extend(edges.references.iter().map(|reference| format!("{path} {reference:?}")));
        lines.extend(edges.routes.iter().map(|route| format!("{path} {route:?}")));
        lines.extend(edges.imports.iter().map(|import| format!("{path} {import:?}")));
        lines.extend(edges.outside.iter().map(|used| format!("{path} {used:?}")));
        for id in view.symbols_in(file).unwrap() {
            let (name, uses) = (view.symbol(id).unwrap().name, view.references_to(id).unwrap());
            let mut uses: Vec<_> = uses.iter().map(|each| (view.path(each.file).unwrap(), each.offset)).collect();
            uses.sort_unstable();
            let mut line = format!("{path} {name} is used at {uses:?}");
            write!(line, ", and has {} namesakes", view.symbols_named(name).unwrap().len()).unwrap();
            lines.push(line);
        }
    }
    let mut routes = Vec::from_iter(view.routes().unwrap().iter().map(|route| route.label));
    routes.sort_unstable();
    lines.push(format!("{routes:?}"));
    // A skipped file that comes or goes is no reason for an overlay.
    lines.push(format!("{:?}", Counts { skipped: 0, ..view.count(0).unwrap() }));
    lines
}

#[track_caller]
fn assert_same(view: &View, expected: &[String], context: &str) {
    let found = describe(view);
    let only = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|line| !those.contains(line)).cloned().collect()
    };
    assert!(
        found == expected,
        "{context}\nextra: {:#?}\nmissing: {:#?}",
        only(&found, expected),
        only(expected, &found)
    );
}

#[test]
fn a_delta_and_an_overlay_say_what_a_full_build_says() {
    let mut modes = Vec::new();
    for seed in 0..2 * edits::FAMILIES.len() as u64 {
        let (project, mut random) = (Project::new(), fastrand::Rng::with_seed(seed));
        // One language at a time, so that edits meet.
        let files = edits::FAMILIES[seed as usize % edits::FAMILIES.len()];
        files.iter().filter(|(_, texts)| !texts[0].is_empty()).for_each(|(path, texts)| project.write(path, texts[0]));
        let first = project.index(None).0;
        let mut over_first = overlay(&project.root(), &first, EXTRACTOR_VERSION);
        let (mut last, mut history) = (project.index(Some(&first)).0, Vec::new());
        for _ in 0..14 {
            for _ in 0..random.usize(1..=2) {
                history.push(edits::apply(&project, files, &mut random));
            }
            let context = |what: &str| format!("{what}, seed {seed}, after {history:#?}");
            let full = project.index(None).0;
            let expected = describe(full.view());
            assert_same(&current_view(&mut over_first, &first), &expected, &context("an overlay on the base"));
            let mut over_last = overlay(&project.root(), &last, EXTRACTOR_VERSION);
            assert_same(&current_view(&mut over_last, &last), &expected, &context("an overlay on a delta"));
            let (next, mode) = project.index(Some(&last));
            assert_same(next.view(), &expected, &context("an incremental build"));
            assert_eq!(next.view().skipped(0).unwrap(), full.view().skipped(0).unwrap());
            assert_eq!(next.manifest().id, full.manifest().id, "{}", context("the id"));
            modes.push(mode);
            last = next;
        }
    }
    assert!(modes.contains(&Mode::Delta) && modes.contains(&Mode::Compacted), "{modes:?}");
}

#[test]
fn line_ends_and_times_are_no_change() {
    let project = Project::new();
    project.write("a.py", "def a():\n    pass\n");
    let snapshot = project.index(None).0;
    project.write("a.py", "def a():\r\n    pass\r\n");
    assert!(matches!(overlay(&project.root(), &snapshot, EXTRACTOR_VERSION).current(), Ok(Standing::Fresh)));
    assert_eq!(project.index(Some(&snapshot)).1, Mode::Unchanged);
}

#[test]
fn folders_and_rules_that_change_under_a_watcher_are_followed() {
    let project = Project::new();
    project.write("old/deep/a.py", "def a(): pass\n");
    let snapshot = project.index(None).0;
    let mut overlay = overlay(&project.root(), &snapshot, EXTRACTOR_VERSION);
    let mut paths = || {
        let view = current_view(&mut overlay, &snapshot);
        view.files_with_prefix(0, "").unwrap().iter().map(|(path, _)| *path).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(paths(), "old/deep/a.py");
    fs::rename(project.root().join("old"), project.root().join("new")).unwrap();
    assert_eq!(paths(), "new/deep/a.py");
    project.write("new/deep/deeper/b.py", "");
    assert_eq!(paths(), "new/deep/a.py new/deep/deeper/b.py");
    project.write("new/.snapdexignore", "deeper/\n.snapdexignore\n");
    assert_eq!(paths(), "new/deep/a.py");
    project.write("snapdex.toml", "exclude = ['a.py']\n");
    assert_eq!(paths(), "snapdex.toml");
    fs::remove_dir_all(project.root()).unwrap();
    assert!(overlay.current().is_err());
    project.write("old/deep/a.py", "def a(): pass\n");
    assert!(matches!(overlay.current(), Ok(Standing::Fresh)));
}

#[test]
fn too_many_changes_or_another_extractor_are_stale() {
    let project = Project::new();
    let snapshot = project.index(None).0;
    let stale_count = |version| match overlay(&project.root(), &snapshot, version).current().unwrap() {
        Standing::Stale { paths, .. } => Some(paths.len()),
        _ => None,
    };
    (0..MAX_OVERLAY_FILES).for_each(|number| project.write(&format!("{number}.txt"), "text"));
    assert_eq!(stale_count(EXTRACTOR_VERSION), None);
    assert_eq!(stale_count(EXTRACTOR_VERSION + 1), Some(MAX_OVERLAY_FILES));
    project.write("one more.txt", "text");
    assert_eq!(stale_count(EXTRACTOR_VERSION), Some(MAX_OVERLAY_FILES + 1));
}

#[cfg(unix)]
#[test]
fn a_request_whose_snapshot_is_cut_short_under_it_starts_over() {
    use std::cell::Cell;
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use crate::Follower;

    let project = Project::new();
    project.write("a.py", "def a(): pass\n");
    let snapshot = project.index(None).0;
    let files = snapshot.manifest().files.iter().map(|file| snapshot.folder().join(&file.path));
    let files = Vec::from_iter(files.map(|path| (fs::read(&path).unwrap(), path)));
    let follower = Follower::new(vec![snapshot.folder().to_owned()], None, None, Tracking::Watch);
    let attempts = Cell::new(0);
    let read = follower.read(|opened| {
        let whole = describe(&opened.view);
        if attempts.replace(attempts.get() + 1) == 0 {
            files.iter().for_each(|(_, path)| fs::write(path, "").unwrap());
            let misread = catch_unwind(AssertUnwindSafe(|| describe(&opened.view)));
            files.iter().for_each(|(bytes, path)| fs::write(path, bytes).unwrap());
            return misread.unwrap();
        }
        whole
    });
    assert_eq!((read.unwrap(), attempts.get()), (describe(snapshot.view()), 2));
}
