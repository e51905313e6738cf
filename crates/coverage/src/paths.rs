//! Finds the indexed files that the paths of another machine mean.
//!
//! The two may start differently: `/ci/venv/shop/cart.py` and `src/shop/cart.py` differ by the **shift** from
//! `/ci/venv` to `src`. Most paths of a report share one shift, which decides between files of the same name.

use rustc_hash::FxHashMap;
use snapdex_model::is_within;
use snapdex_snapshot::StoredFile;

/// An ending that more files than this have tells nothing.
const MOST_NAMESAKES: usize = 64;

/// The files of a repository, by every ending of their paths.
pub(crate) struct Paths<'a> {
    pub files: &'a [StoredFile<'a>],
    by_ending: FxHashMap<&'a str, Vec<&'a StoredFile<'a>>>,
}

/// A file that a reported path may mean.
struct Match<'a, 'p> {
    file: &'a StoredFile<'a>,
    /// What comes before their common ending: in the report, and in the repository.
    shift: (&'p str, &'a str),
    /// Whether they have a folder in common, and not only a name.
    shares_folder: bool,
}

impl Match<'_, '_> {
    /// Whether one of the paths is the other's ending.
    fn is_whole(&self) -> bool {
        self.shift.0.is_empty() || self.shift.1.is_empty()
    }
}

/// A path with `/`, and without a drive's slashes, `.` or `..`.
pub(crate) fn normal(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.trim().split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")) {
        match part {
            ".." => parts.truncate(parts.len().saturating_sub(1)),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}

/// A path's endings, the longest first.
pub(crate) fn endings(path: &str) -> impl Iterator<Item = &str> {
    [path].into_iter().chain(path.match_indices('/').map(|(slash, _)| &path[slash + 1..]))
}

impl<'a> Paths<'a> {
    pub fn new(files: &'a [StoredFile<'a>]) -> Self {
        let mut by_ending = FxHashMap::<_, Vec<_>>::default();
        for file in files {
            endings(file.path).for_each(|ending| by_ending.entry(ending).or_default().push(file));
        }
        Self { files, by_ending }
    }

    /// The files whose paths end so.
    pub fn ending_with(&self, ending: &str) -> &[&'a StoredFile<'a>] {
        self.by_ending.get(ending).map_or(&[], Vec::as_slice)
    }

    /// The file of each reported path, given in all the [`normal`] ways that it may be read. `place` is where the
    /// report lies in the repository.
    pub fn find_all(&self, reported: &[Vec<String>], place: Option<&str>) -> Vec<Option<&'a StoredFile<'a>>> {
        let matches = |readings| Vec::from_iter(<&Vec<String>>::into_iter(readings).flat_map(|it| self.matches(it)));
        let all = Vec::from_iter(reported.iter().map(matches));
        let mut shifts = FxHashMap::<_, (usize, bool)>::default();
        for found in all.iter().flatten() {
            let (votes, is_telling) = shifts.entry(found.shift).or_default();
            *votes += 1;
            *is_telling |= found.is_whole() || found.shares_folder;
        }
        let most = shifts.values().filter(|shift| shift.1).map(|shift| shift.0).max();
        let rank = |found: &Match| {
            let (votes, is_telling) = shifts[&found.shift];
            let is_likely = Some(votes) == most || (found.shares_folder && (found.is_whole() || votes > 1));
            let package = found.shift.1.trim_end_matches('/');
            let is_near = !package.is_empty() && place.is_some_and(|place| is_within(place, package));
            (is_telling && is_likely).then_some((
                is_near,
                votes,
                found.shift.1.is_empty(),
                usize::MAX - found.shift.0.len(),
            ))
        };
        let choose = |found: &Vec<Match<'a, '_>>| {
            let best = found.iter().filter_map(rank).max()?;
            let mut tied = found.iter().filter(|it| rank(it) == Some(best)).map(|it| it.file);
            tied.next().filter(|first| tied.all(|other| other.id == first.id))
        };
        all.iter().map(choose).collect()
    }

    /// The files that have the longest ending in common with `path`, and those whose whole path is one of its endings.
    fn matches<'p>(&self, path: &'p str) -> Vec<Match<'a, 'p>> {
        let mut found = Vec::<Match>::new();
        for ending in endings(path) {
            let files = self.ending_with(ending);
            let takes_all = found.is_empty() && files.len() <= MOST_NAMESAKES;
            for &file in files.iter().filter(|file| takes_all || file.path == ending) {
                let shift = (&path[..path.len() - ending.len()], &file.path[..file.path.len() - ending.len()]);
                found.push(Match { file, shift, shares_folder: ending.contains('/') });
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use snapdex_model::ParseStatus;
    use snapdex_snapshot::FileId;

    use super::*;

    #[test]
    fn the_shift_that_most_paths_share_decides() {
        for (indexed, reported, place, expected) in [
            ("src/shop/a.py src/shop/b.py", "/venv/shop/a.py /venv/shop/b.py", None, "src/shop/a.py src/shop/b.py"),
            (
                "a.py shop/b.py shop/c.py",
                "C:\\ci\\shop\\b.py C:\\ci\\shop\\c.py /lib/a.py",
                None,
                "shop/b.py shop/c.py -",
            ),
            ("shop/util.py", "/ci/other/util.py", None, "-"),
            ("app.py b.py src/web/app.py", "/ci/web/app.py /ci/web/b.py", None, "app.py b.py"),
            ("x/src/a.ts y/src/a.ts", "src/a.ts", None, "-"),
            ("x/src/a.ts y/src/a.ts src/a.ts", "./src/a.ts", Some("y/coverage/lcov.info"), "y/src/a.ts"),
            ("x/src/a.ts y/src/a.ts y/src/b.ts", "src/a.ts src/b.ts", None, "y/src/a.ts y/src/b.ts"),
            ("api/a.go api/db/b.go", "example.com/m/a.go example.com/m/db/b.go", None, "api/a.go api/db/b.go"),
        ] {
            let file = |(path, row)| StoredFile {
                id: FileId { layer: 0, row },
                repository: 0,
                path,
                language: "",
                size: 0,
                lines: 0,
                status: ParseStatus::Parsed,
                traits: Default::default(),
            };
            let files = Vec::from_iter(indexed.split(' ').zip(0..).map(file));
            let readings = Vec::from_iter(reported.split(' ').map(|path| vec![normal(path)]));
            let found = Paths::new(&files).find_all(&readings, place);
            assert_eq!(Vec::from_iter(found.iter().map(|it| it.map_or("-", |it| it.path))).join(" "), expected);
        }
    }
}
