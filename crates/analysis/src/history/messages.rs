//! Finds commits by the words of their messages.

use rustc_hash::FxHashMap;
use snapdex_snapshot::history::History;
use snapdex_snapshot::text::{Lexicon, words};

use crate::Result;

/// These bound the work of a process's first ranking, whatever the window.
const MAX_COMMITS: usize = 2_000;
const MAX_WORDS: usize = 80;
/// A commit to more files is a sweep, whose message describes none of them.
const MAX_FILES: u32 = 12;
/// What a word of the body is worth beside one of the subject.
const IN_BODY: f32 = 0.6;

/// A commit that has a term.
#[derive(Debug, Clone, Copy)]
pub struct Holder {
    /// How many commits came after it.
    pub age: u32,
    /// 1 if its subject has the term, and less if only its body does.
    pub prominence: f32,
}

/// The commits for each term of the text index's kind, newest first.
#[derive(Debug)]
pub(super) struct MessageIndex {
    ages: Vec<u32>,
    holders: FxHashMap<Box<str>, Vec<Holder>>,
}

/// The messages of the commits from some age back.
pub struct Messages<'a> {
    index: &'a MessageIndex,
    horizon: u32,
}

impl MessageIndex {
    pub fn of(history: &History) -> Result<Self> {
        let (mut lexicon, mut ages) = (Lexicon::default(), Vec::new());
        let mut holders: FxHashMap<u32, Vec<Holder>> = FxHashMap::default();
        for age in history.ages().take(MAX_COMMITS) {
            let commit = history.commit(age)?;
            if !(1..=MAX_FILES).contains(&commit.files) {
                continue;
            }
            ages.push(age);
            let lines = own_words(commit.message).zip(std::iter::once(1.0).chain(std::iter::repeat(IN_BODY)));
            let all = lines.flat_map(|(line, prominence)| words(line).map(move |(_, word)| (word, prominence)));
            for (word, prominence) in all.take(MAX_WORDS) {
                for token in lexicon.tokens(word).iter().filter(|token| !token.is_stop) {
                    let list = holders.entry(token.term).or_default();
                    if list.last().is_none_or(|last| last.age != age) {
                        list.push(Holder { age, prominence });
                    }
                }
            }
        }
        Ok(Self { ages, holders: holders.into_iter().map(|(term, list)| (lexicon.text(term).into(), list)).collect() })
    }

    pub fn from(&self, horizon: u32) -> Messages<'_> {
        Messages { index: self, horizon }
    }
}

impl<'a> Messages<'a> {
    /// How many commits there are.
    pub fn count(&self) -> u64 {
        (self.index.ages.len() - self.index.ages.partition_point(|&age| age < self.horizon)) as u64
    }

    /// Those that have a term, newest first.
    pub fn holding(&self, term: &str) -> &'a [Holder] {
        let holders = self.index.holders.get(term).map_or(&[][..], Vec::as_slice);
        &holders[holders.partition_point(|holder| holder.age < self.horizon)..]
    }
}

/// The lines of a message that its author wrote about the change: no trailers, and not the line that a merge adds.
pub fn own_words(message: &str) -> impl Iterator<Item = &str> {
    let is_trailer = |line: &str| {
        line.split_once(": ").is_some_and(|(key, _)| {
            !key.contains(' ') && ["-by", "-By", "-Id", "-URL"].iter().any(|end| key.ends_with(end))
        })
    };
    let is_merge =
        |line: &str| ["Merge pull request ", "Merge branch ", "Merge \""].iter().any(|it| line.starts_with(it));
    message.lines().filter(move |line| !line.trim().is_empty() && !is_trailer(line) && !is_merge(line))
}
