//! The SCIP indexers that are known, and where and how each has to be run.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use snapdex_model::is_within;
use snapdex_syntax::source::is_vendored;

use crate::walk::Walk;

pub(super) struct Indexer {
    pub program: &'static str,
    /// The names, or with `*` the ends of the names, of the files that mark a project's folder.
    markers: &'static [&'static str],
    reach: Reach,
    /// [`OUTPUT`] stands for the file to write, and [`MARKER`] for the marker's path.
    arguments: &'static [&'static str],
}

/// What one run of an indexer covers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// The marker's folder, with the projects inside it.
    Nested,
    /// The marker's folder, without those.
    Module,
    /// What the marker lists. It lies in a build's folder, and the indexer has to run at the root.
    Listed,
}

/// One run of an indexer.
pub(super) struct Run {
    /// From the repository's root.
    pub folder: String,
    marker: String,
}

const OUTPUT: &str = "{output}";
const MARKER: &str = "{marker}";
const RUBY: &str = "scip-ruby";

#[rustfmt::skip]
pub(super) const INDEXERS: &[Indexer] = &[
    Indexer::new("rust-analyzer", &["Cargo.toml"], Reach::Nested, &["scip", ".", "--output", OUTPUT]),
    Indexer::new("scip-typescript", &["tsconfig.json"], Reach::Nested, &["index", "--output", OUTPUT]),
    Indexer::new(
        "scip-python", &["pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"],
        Reach::Nested, &["index", ".", "--project-version", "0", "--output", OUTPUT],
    ),
    Indexer::new("scip-go", &["go.mod"], Reach::Module, &["--output", OUTPUT]),
    Indexer::new(
        "scip-java", &["pom.xml", "settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts"],
        Reach::Nested, &["index", "--output", OUTPUT],
    ),
    Indexer::new(
        "scip-clang", &["compile_commands.json"],
        Reach::Listed, &["--compdb-path", MARKER, "--index-output-path", OUTPUT],
    ),
    Indexer::new(RUBY, &["Gemfile"], Reach::Nested, &["--index-file", OUTPUT]),
    Indexer::new("scip-dotnet", &["*.sln", "*.csproj"], Reach::Nested, &["index", "--output", OUTPUT]),
];

impl Indexer {
    const fn new(
        program: &'static str,
        markers: &'static [&'static str],
        reach: Reach,
        arguments: &'static [&'static str],
    ) -> Self {
        Self { program, markers, reach, arguments }
    }

    /// The runs that cover the repository.
    pub fn runs(&self, root: &Path, walk: &Walk) -> Vec<Run> {
        let marks = |name: &str| {
            let fits = |marker: &&str| marker.strip_prefix('*').map_or(name == *marker, |end| name.ends_with(end));
            self.markers.iter().any(fits)
        };
        let files = walk.files.iter().map(|file| file.path.rsplit_once('/').unwrap_or(("", &file.path)));
        let mut folders: Vec<_> = files.filter(|(_, name)| marks(name)).map(|(folder, _)| folder.to_owned()).collect();
        // A marker that a build writes is usually ignored by git, and so not in the walk.
        let is_marked = |folder: &String| self.markers.iter().any(|marker| root.join(folder).join(marker).is_file());
        folders.extend(Some(String::new()).filter(is_marked));
        if self.reach == Reach::Listed && folders.is_empty() {
            let near = subfolders(root, "");
            let deeper = near.iter().flat_map(|folder| subfolders(root, folder));
            folders.extend(near.iter().cloned().chain(deeper).find(is_marked));
        }
        folders.sort_by(|left, right| left.split('/').cmp(right.split('/')));
        folders.dedup();
        if self.reach == Reach::Module {
            folders
                .retain(|folder| !is_vendored(&format!("{folder}/")) && !folder.split('/').any(|it| it == "testdata"));
        } else {
            folders.dedup_by(|inner, outer| is_within(inner, outer) || outer.is_empty());
        }
        let run = |folder: String| match self.reach {
            Reach::Listed => Run { marker: joined(&folder, self.markers[0]), folder: String::new() },
            Reach::Nested | Reach::Module => Run { folder, marker: String::new() },
        };
        folders.into_iter().map(run).collect()
    }

    /// The program of a run, and its arguments.
    pub fn command_line(&self, root: &Path, run: &Run, output: &Path) -> (&'static str, Vec<OsString>) {
        let word = |&word: &&str| match word {
            OUTPUT => output.into(),
            MARKER => run.marker.clone().into(),
            word => OsString::from(word),
        };
        let (mut arguments, folder) = (Vec::from_iter(self.arguments.iter().map(word)), root.join(&run.folder));
        if self.program == RUBY {
            // Sorbet's settings name the folders themselves.
            arguments.extend((!folder.join("sorbet/config").is_file()).then(|| ".".into()));
            let lists_it = |name: &str| fs::read_to_string(folder.join(name)).is_ok_and(|text| text.contains(RUBY));
            if lists_it("Gemfile") || lists_it("Gemfile.lock") {
                return ("bundle", ["exec".into(), RUBY.into()].into_iter().chain(arguments).collect());
            }
        }
        (self.program, arguments)
    }
}

/// In order, ignored or not, but for hidden ones and those of other people's code.
fn subfolders(root: &Path, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
    let names = entries.filter(|entry| entry.path().is_dir()).filter_map(|entry| entry.file_name().into_string().ok());
    let own = names.filter(|name| !name.starts_with('.') && !is_vendored(&format!("{name}/")));
    let mut folders = Vec::from_iter(own.map(|name| joined(folder, &name)));
    folders.sort();
    folders
}

fn joined(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
