//! What speaks for a test file besides a path through the graph: its name, and what else it uses.

use rustc_hash::{FxHashMap, FxHashSet};
use snapdex_snapshot::text::{parts, stem as word_stem, words};
use snapdex_snapshot::{FileId, StoredSymbol};
use snapdex_syntax::Profile;

use super::finder::TestFinder;
use super::subject::Subject;
use crate::Result;
use crate::code::{split_path, stem};

/// Words of paths that say what sort of file it is, and not what it is about.
const PLAIN_WORDS: [&str; 11] =
    ["test", "spec", "src", "lib", "app", "main", "unit", "integr", "function", "init", "index"];
/// Of the other symbols of a subject's file, this many have their users read, and only if those are this few.
const MOST_NEIGHBOURS: usize = 50;
const MOST_NEIGHBOUR_USES: usize = 300;

/// The words that a subject goes by.
pub(super) struct Names<'a> {
    path: &'a str,
    file: Vec<String>,
    folders: Vec<String>,
    symbol: Vec<String>,
}

/// How much a test file's path is like a subject's names. Each is between 0 and 1.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Likeness {
    /// Whether it has the name of the subject's file.
    pub same: f32,
    /// The share of its name's words that the subject or its file has.
    pub name: f32,
    /// The share of the words of both paths that they have in common.
    pub path: f32,
}

fn telling_words(text: &str) -> Vec<String> {
    let stems = words(text).flat_map(|(_, word)| parts(word)).map(|part| word_stem(&part.to_lowercase()).to_string());
    let mut telling = Vec::from_iter(stems.filter(|word| word.len() > 1 && !PLAIN_WORDS.contains(&word.as_str())));
    telling.sort();
    telling.dedup();
    telling
}

/// The words of a file's name, and of its folders. One such as `tests.py` or `index.ts` goes by its folder.
fn words_of_path(path: &str) -> (Vec<String>, Vec<String>) {
    let folder = split_path(path).0;
    let is_folders_own = Profile::of_path(path).modules.folder_files.contains(&stem(path));
    let own = [stem(path)].into_iter().filter(|_| !is_folders_own);
    let mut names = own.chain(folder.rsplit('/')).map(telling_words);
    (names.find(|words| !words.is_empty()).unwrap_or_default(), telling_words(folder))
}

impl<'a> Names<'a> {
    pub fn of(path: &'a str, symbol: Option<&StoredSymbol>) -> Self {
        let ((file, folders), name) = (words_of_path(path), symbol.map(StoredSymbol::qualified_name));
        Self { path, file, folders, symbol: telling_words(&name.unwrap_or_default()) }
    }

    pub fn likeness(&self, Self { path, file, folders, .. }: &Self) -> Likeness {
        if *path == self.path {
            return Likeness { same: 1.0, name: 1.0, path: 1.0 };
        }
        let credit = |word: &String| match self.file.contains(word) || self.symbol.contains(word) {
            true => 1.0,
            false => 0.5 * f32::from(self.folders.contains(word)),
        };
        let ours = FxHashSet::from_iter(self.file.iter().chain(&self.folders));
        let theirs = FxHashSet::from_iter(file.iter().chain(folders));
        Likeness {
            same: f32::from(!file.is_empty() && file.concat() == self.file.concat()),
            name: file.iter().map(credit).sum::<f32>() / file.len().max(1) as f32,
            path: ours.intersection(&theirs).count() as f32 / ours.union(&theirs).count().max(1) as f32,
        }
    }

    /// A quick test that passes the paths whose likeness may be high.
    fn may_be_like(&self, path: &str) -> bool {
        let end = path.rmatch_indices('/').nth(1).map_or(path, |(slash, _)| &path[slash..]).to_lowercase();
        // A stem may end in a letter that the word does not have there.
        let is_there = |word: &String| end.contains(&word[..word.floor_char_boundary((word.len() - 1).max(3))]);
        self.file.iter().chain(&self.symbol).any(is_there)
    }
}

impl<'a> TestFinder<'a> {
    /// The test files that are named like a subject.
    pub(super) fn named_like(&self, names: &Names<'a>) -> Result<Vec<FileId>> {
        let alike = self.test_files()?.iter().filter(|file| names.may_be_like(file.path));
        Ok(alike.filter(|file| names.likeness(&Names::of(file.path, None)).name >= 0.3).map(|file| file.id).collect())
    }

    /// The files whose tests import a subject's file or use what it defines, each with how many of its symbols they use.
    pub(super) fn users_of_file(&self, subject: &Subject<'a>) -> Result<FxHashMap<FileId, u32>> {
        let mut users = FxHashMap::default();
        for import in self.view.importers_of(subject.repository, subject.path)? {
            users.extend(self.view.traits(import.file)?.is_test.then_some((import.file, 1)));
        }
        let Some(file) = self.view.file_at(subject.repository, subject.path)? else { return Ok(users) };
        for id in self.view.symbols_in(file)?.take(MOST_NEIGHBOURS) {
            if (1..=MOST_NEIGHBOUR_USES).contains(&self.view.estimate_references_to(id)?) {
                for in_file in self.view.references_to(id)?.chunk_by(|left, right| left.file == right.file) {
                    if self.walker.is_in_test(&in_file[in_file.len() - 1])? {
                        *users.entry(in_file[0].file).or_default() += 1;
                    }
                }
            }
        }
        Ok(users)
    }
}
