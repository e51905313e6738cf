//! Where words stand in the text: one through the trigram index, or many in one pass.

use memchr::memmem::Finder;
use regex_syntax::hir::Hir;
use rustc_hash::FxHashMap;
use snapdex_snapshot::{FileId, Frame, StoredFile};

use super::holders::{Holder, holders, keep_those_with_word};
use super::selection::Selection;
use super::sieve::Sieve;
use super::trigrams::Plan;
use crate::text::is_in_name;
use crate::{Codebase, Filter, Result, Spot, parallel};

const FILES_AT_ONCE: usize = 512;
/// Fewer frames than this are read sooner than another thread wakes.
const FRAMES_WORTH_SHARING: usize = 64;
/// A wider scan would only empty the cache of frames.
const MOST_FRAMES_KEPT: usize = 400;

/// How much a scan may read and find.
#[derive(Clone, Copy)]
pub struct Bounds {
    /// The most frames to read.
    pub frames: usize,
    /// It ends soon after it has found this many things.
    pub finds: usize,
    /// Whether it may ask the text index which files have a word. That passes over translations and huge data.
    pub trusts_text_index: bool,
}

/// What a scan found, by file: the product's first.
#[derive(Debug, Clone)]
pub struct Found<T> {
    /// In order of offset within each file.
    pub items: Vec<T>,
    /// Whether it met a bound with text left to read.
    pub is_cut: bool,
}

/// What `each` finds in the frames that may meet a plan, of the files that are wanted.
pub fn scan<T: Send>(
    codebase: &Codebase,
    plan: &Plan,
    bounds: Bounds,
    is_wanted: impl Fn(&StoredFile) -> bool,
    each: impl Fn(FileId, &Frame) -> Vec<T> + Sync,
) -> Result<Found<T>> {
    read_frames(codebase, all_holders(codebase, plan)?, bounds, is_wanted, each)
}

fn all_holders(codebase: &Codebase, plan: &Plan) -> Result<Vec<Holder>> {
    holders(&Selection::new(codebase, None, Filter::default())?, plan)
}

fn read_frames<T: Send>(
    codebase: &Codebase,
    holders: Vec<Holder>,
    bounds: Bounds,
    is_wanted: impl Fn(&StoredFile) -> bool,
    each: impl Fn(FileId, &Frame) -> Vec<T> + Sync,
) -> Result<Found<T>> {
    let (view, mut files, mut frames, mut is_cut) = (&codebase.view, Vec::new(), 0, false);
    for holder in holders {
        if is_wanted(&view.file(holder.file)?) {
            is_cut = frames >= bounds.frames;
            if is_cut {
                break;
            }
            frames += holder.frames.len();
            files.push(holder);
        }
    }
    let read = |holder: &Holder| -> Result<Vec<T>> {
        codebase.stop.check()?;
        let (layer, mut found) = (&view.layer(holder.file.layer)?.layer, Vec::new());
        for &row in &holder.frames {
            found.extend(each(holder.file, &layer.frame(row, frames <= MOST_FRAMES_KEPT)?));
        }
        Ok(found)
    };
    let mut items = Vec::new();
    for batch in files.chunks(FILES_AT_ONCE) {
        if items.len() >= bounds.finds {
            return Ok(Found { items, is_cut: true });
        }
        let found =
            if frames < FRAMES_WORTH_SHARING { batch.iter().map(read).collect() } else { parallel::map(batch, read) };
        items.extend(found?.into_iter().flatten());
    }
    Ok(Found { items, is_cut })
}

/// Where `word` stands on its own. `keeps` is given the text of its line before it and after it.
pub fn find_word(
    codebase: &Codebase,
    word: &str,
    bounds: Bounds,
    is_wanted: impl Fn(&StoredFile) -> bool,
    keeps: impl Fn(&str, &str) -> bool + Sync,
) -> Result<Found<Spot>> {
    let finder = Finder::new(word);
    let mut holders = all_holders(codebase, &Plan::of(&Hir::literal(word.as_bytes())))?;
    if bounds.trusts_text_index && holders.len() >= FRAMES_WORTH_SHARING {
        keep_those_with_word(&codebase.view, word, &mut holders)?;
    }
    read_frames(codebase, holders, bounds, is_wanted, |file, frame| {
        let text = frame.text.as_str();
        let is_kept = |&start: &usize| {
            stands_alone(text, start, word) && {
                let (before, after) = line_around(text, start, word.len());
                keeps(before, after)
            }
        };
        let mut lines = Lines::of(file, frame);
        finder.find_iter(text.as_bytes()).filter(is_kept).map(|start| lines.spot(start)).collect()
    })
}

/// Where each of many words stands on its own. Those that stand in more than `most` places are left out.
pub fn find_words<'w>(codebase: &Codebase, words: &[&'w str], most: usize) -> Result<FxHashMap<&'w str, Vec<Spot>>> {
    let mut found: FxHashMap<&str, Vec<Spot>> = words.iter().map(|&word| (word, Vec::new())).collect();
    // Each is looked for by its first run of letters, which is all of it as a rule.
    let mut by_run = FxHashMap::<&str, Vec<(usize, &str)>>::default();
    found.retain(|&word, _| {
        runs(word).next().map(|(at, run)| by_run.entry(run).or_default().push((at, word))).is_some()
    });
    let view = &codebase.view;
    let files = all_holders(codebase, &Plan::EVERY_TEXT)?;
    let mut sieve = Sieve::new(codebase, &Vec::from_iter(found.keys().copied()))?;
    for batch in files.chunks(FILES_AT_ONCE).take_while(|_| !words.is_empty()) {
        let read = |holder: &Holder| -> Result<Vec<(&'w str, Spot)>> {
            codebase.stop.check()?;
            let mut spots = Vec::new();
            for &row in &holder.frames {
                let test = match sieve.as_ref().map(|sieve| sieve.test(holder.file.layer, row)) {
                    Some(None) => continue,
                    test => test.flatten(),
                };
                let frame = view.layer(holder.file.layer)?.layer.frame(row, false)?;
                if test.is_some_and(|may_have_one| !may_have_one(&frame.text)) {
                    continue;
                }
                let (text, mut lines) = (frame.text.as_str(), Lines::of(holder.file, &frame));
                for (offset, run) in runs(text) {
                    for &(lead, word) in by_run.get(run).into_iter().flatten() {
                        let start = offset.checked_sub(lead).filter(|&start| stands_alone(text, start, word));
                        spots.extend(start.map(|start| (word, lines.spot(start))));
                    }
                }
            }
            Ok(spots)
        };
        for (word, spot) in parallel::map(batch, read)?.into_iter().flatten() {
            if found.get_mut(word).is_some_and(|spots| {
                spots.push(spot);
                spots.len() > most
            }) {
                found.remove(word);
                sieve.iter_mut().for_each(|sieve| sieve.give_up(word));
                let run = runs(word).next().and_then(|(_, run)| by_run.get_mut(run));
                run.into_iter().for_each(|words| words.retain(|&(_, other)| other != word));
            }
        }
    }
    Ok(found)
}

/// The text of a line before some of its bytes, and after them. Of a long line, only what is near.
pub fn line_around(text: &str, start: usize, length: usize) -> (&str, &str) {
    const NEAR: usize = 200;
    let (before, after) = (text.get(..start).unwrap_or_default(), text.get(start + length..).unwrap_or_default());
    let before = &before[before.ceil_char_boundary(before.len().saturating_sub(NEAR))..];
    let after = &after[..after.floor_char_boundary(NEAR)];
    (before.rsplit('\n').next().unwrap_or_default(), after.split('\n').next().unwrap_or_default())
}

/// Whether `word` is at `start`, and is no part of a longer one.
fn stands_alone(text: &str, start: usize, word: &str) -> bool {
    let Some(after) = text.get(start..).and_then(|rest| rest.strip_prefix(word)) else { return false };
    let before = &text[..start];
    // In a notebook or other JSON, a line may start right after `\n`.
    let is_continued = before.ends_with(is_in_name) && !before.ends_with("\\n") && !before.ends_with("\\t");
    !(word.starts_with(is_in_name) && is_continued || word.ends_with(is_in_name) && after.starts_with(is_in_name))
}

/// The runs of ASCII letters, digits and `_`, with their offsets. The letter of a `\n` or `\t` is no part of one.
fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric() && *byte != b'_').filter_map(move |run| {
        let is_escape = matches!(run, [b'n' | b't', ..]) && text.as_bytes()[..end].ends_with(b"\\");
        let (start, stop) = (end + usize::from(is_escape), end + run.len());
        end = stop + 1;
        (start < stop).then(|| (start, &text[start..stop]))
    })
}

/// Counts the lines of a frame, for offsets that ascend.
struct Lines<'a> {
    frame: &'a Frame,
    latest: Spot,
}

impl<'a> Lines<'a> {
    fn of(file: FileId, frame: &'a Frame) -> Self {
        Self { frame, latest: Spot { file, offset: frame.offset, line: frame.line } }
    }

    fn spot(&mut self, start: usize) -> Spot {
        let passed = self.frame.text.as_bytes().get((self.latest.offset - self.frame.offset) as usize..start);
        self.latest.line += memchr::memchr_iter(b'\n', passed.unwrap_or_default()).count() as u32;
        self.latest.offset = self.frame.offset.saturating_add(start as u32);
        self.latest
    }
}
